"""Candidate terms, with all that the measures need to know of them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from crfterm.document import Bools, Floats, Ints
from crfterm.languages.word_classes import CLASSES
from crfterm.measures import termhood
from crfterm.measures.counts import NgramCounts, Units, values_at
from crfterm.table import Column
from crfterm.terms.collection import Collection

PATTERNS = {
    "ngram": ".+",
    "stoplist": "[NAV]|[NAV][NAVP]*[NAV]",
    "pattern": "[AN]*(?:NP)?[AN]*N",  # Justeson and Katz's, and a noun alone
}
"""Each is matched against the classes of a candidate's words."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Distinct n-grams, ordered by length. `firsts`, `lengths` and the measures have one entry for each."""

    collection: Collection
    counts: NgramCounts
    located: Sequence[Ints]
    """For each length, the counter's row for the n-gram that starts at each token."""
    chosen: Sequence[Bools]
    """For each length, which of the counter's n-grams are candidates."""
    firsts: Ints
    """Where one occurrence starts."""
    lengths: Ints

    @classmethod
    def of(cls, collection: Collection, units: Column, max_length: int, min_frequency: int) -> "Candidates":
        """All the n-grams that are frequent enough."""
        text = Units(units, collection.table.after)
        counts = NgramCounts.of(text, max_length + 1, singletons=min_frequency == 1)
        located = counts.locate(text, max_length)
        chosen = [frequency >= min_frequency for frequency in counts.counts[:max_length]]
        # The -1 in front gives every level one row to drop: that of the places where no n-gram starts.
        firsts = [
            np.unique(np.append(-1, rows), return_index=True)[1][1:][kept] - 1
            for rows, kept in zip(located, chosen, strict=True)
        ]
        lengths = np.repeat(np.arange(1, max_length + 1), list(map(len, firsts)))
        return cls(collection, counts, located, chosen, np.concatenate(firsts), lengths)

    def only(self, kept: Bools) -> "Candidates":
        return replace(self, chosen=self.by_length(kept), firsts=self.firsts[kept], lengths=self.lengths[kept])

    def by_length(self, marked: Bools) -> list[Bools]:
        """A mark for each candidate, as marks on the counter's n-grams."""
        levels = [chosen.copy() for chosen in self.chosen]
        for length, level in enumerate(levels, 1):
            level[level] = marked[self.lengths == length]
        return levels

    def matching(self, pattern: str) -> Bools:
        """Whether the classes of a candidate's words match a pattern at any of its occurrences."""
        classes = self.collection.classes.recode({name: code for code, name in enumerate(CLASSES, 1)})
        numbers, firsts = self.occurrences
        base, runs = len(CLASSES) + 1, np.zeros(len(numbers), np.int64)
        for offset in range(len(self.located)):
            longer = self.lengths[numbers] > offset
            runs[longer] = runs[longer] * base + classes[firsts[longer] + offset]
        distinct, inverse = np.unique(runs, return_inverse=True)
        spelt = ("".join(CLASSES[int(digit) - 1] for digit in np.base_repr(run, base)) for run in distinct.tolist())
        matched = np.array([re.fullmatch(pattern, run) is not None for run in spelt], bool)[inverse]
        return np.bincount(numbers[matched], minlength=len(self)) > 0

    @cached_property
    def frequency(self) -> Floats:
        return self.select(self.counts.counts)

    def __len__(self) -> int:
        return len(self.firsts)

    def select(self, by_length: Sequence[Floats | Ints | Bools]) -> Floats:
        """The candidates' values, from arrays with a value for each of the counter's n-grams."""
        return np.concatenate([values[kept] for values, kept in zip(by_length, self.chosen, strict=False)], dtype=float)

    def frequency_of(self, firsts: Ints, lengths: Ints) -> Floats:
        """The counts of the n-grams of these lengths that start at these rows."""
        frequency = np.full(len(firsts), np.nan)
        for length, rows in enumerate(self.located, 1):
            here = lengths == length
            frequency[here] = values_at(self.counts.counts[length - 1], rows[firsts[here]])
        return frequency

    def over_cuts(self, function: Callable[[Floats, Floats], Floats]) -> Floats:
        """The mean, over the ways to cut each in two, of a function of the parts' counts; NaN for a single word."""
        total = np.zeros(len(self))
        for cut in range(1, len(self.located)):
            longer = self.lengths > cut
            firsts, lengths = self.firsts[longer], self.lengths[longer]
            left = self.frequency_of(firsts, np.full(len(firsts), cut))
            total[longer] += function(left, self.frequency_of(firsts + cut, lengths - cut))
        return np.where(self.lengths > 1, total / np.maximum(self.lengths - 1, 1), np.nan)

    def over_words(self, per_row: Floats) -> Floats:
        """A row for each candidate with the values of its words, padded with NaN."""
        offsets = np.arange(len(self.located))
        return values_at(per_row, np.where(offsets < self.lengths[:, None], self.firsts[:, None] + offsets, -1))

    @cached_property
    def occurrences(self) -> tuple[Ints, Ints]:
        """The candidate and the first row of every occurrence."""
        numbers, places, done = [], [], 0
        for rows, chosen in zip(self.located, self.chosen, strict=True):
            places.append(np.flatnonzero(np.append(chosen, False)[rows]))
            numbers.append(done + (np.cumsum(chosen) - 1)[rows[places[-1]]])
            done += int(chosen.sum())
        return np.concatenate(numbers), np.concatenate(places)

    @cached_property
    def nesting(self) -> list[Floats]:
        """The summed frequency and the number of the candidates that contain each, and the number inside it."""
        sums = termhood.nesting(self.counts, self.chosen)
        return [self.select([level[row] for level in sums]) for row in range(3)]
