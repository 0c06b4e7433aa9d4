"""Candidate terms, with all that the measures need to know of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from crfterm.document import Bools, Floats, Ints
from crfterm.languages.word_classes import CLASSES
from crfterm.measures import termhood
from crfterm.measures.counts import NgramCounts, Units, values_at
from crfterm.spool import Spool
from crfterm.table import Column
from crfterm.terms.collection import Collection
from crfterm.terms.settings import MAX_RANKED, Found
from crfterm.terms.shards import Occurrences, Shards, Spread, spelt

PATTERNS = {
    "ngram": ".+",
    "stoplist": "[NAV]|[NAV][NAVP]*[NAV]",
    "pattern": "[AN]*(?:NP)?[AN]*N",  # Justeson and Katz's, and a noun alone
}
"""Each is matched against the classes of a candidate's words."""


class Part(NamedTuple):
    """The candidates' occurrences in one shard."""

    collection: Collection
    located: Sequence[Ints]
    """For each length, the counter's row for the n-gram that starts at each token."""
    numbers: Ints
    firsts: Ints
    lasts: Ints


@dataclass(frozen=True, eq=False)
class Candidates:
    """Distinct n-grams, ordered by length. `places`, `lengths` and the measures have one entry for each."""

    shards: Shards
    counts: NgramCounts
    located: Spool[list[Ints]]
    chosen: Sequence[Bools]
    """For each length, which of the counter's n-grams are candidates."""
    places: Ints
    """The row, counted through all the shards, where each first occurs."""
    lengths: Ints

    @classmethod
    def of(
        cls, shards: Shards, units: Callable[[Collection], Column], max_length: int, min_frequency: int
    ) -> "Candidates":
        """All the n-grams that are frequent enough."""
        texts = Spool(Units(units(shard), shard.table.after) for shard in shards)
        counts = NgramCounts.of_shards(texts, max_length + 1, singletons=min_frequency == 1)
        located = Spool(counts.locate(text, max_length) for text in texts)
        chosen = [frequency >= min_frequency for frequency in counts.counts[:max_length]]
        places, done = [np.full(len(level) + 1, shards.rows) for level in chosen], 0
        for levels in located:
            for firsts, rows in zip(places, levels, strict=True):
                np.minimum.at(firsts, rows, np.arange(done, done + len(rows)))
            done += len(levels[0])
        kept = [firsts[:-1][level] for firsts, level in zip(places, chosen, strict=True)]
        lengths = np.repeat(np.arange(1, max_length + 1), list(map(len, kept)))
        return cls(shards, counts, located, chosen, np.concatenate(kept), lengths)

    def only(self, kept: Bools) -> "Candidates":
        return replace(self, chosen=self.by_length(kept), places=self.places[kept], lengths=self.lengths[kept])

    def by_length(self, marked: Bools) -> list[Bools]:
        """A mark for each candidate, as marks on the counter's n-grams."""
        levels = [chosen.copy() for chosen in self.chosen]
        for length, level in enumerate(levels, 1):
            level[level] = marked[self.lengths == length]
        return levels

    def parts(self) -> Iterator[Part]:
        numbering = np.split(np.cumsum(np.concatenate(self.chosen)) - 1, np.cumsum(list(map(len, self.chosen)))[:-1])
        numbering = [
            np.append(np.where(chosen, own, -1), -1) for chosen, own in zip(self.chosen, numbering, strict=True)
        ]
        for collection, located in zip(self.shards, self.located, strict=True):
            found = np.array([own[rows] for own, rows in zip(numbering, located, strict=True)])
            levels, firsts = np.nonzero(found >= 0)
            yield Part(collection, located, found[levels, firsts], firsts, firsts + levels)

    def total(self, weights: Callable[[Part], Floats | Ints | Bools]) -> Floats:
        """For each, the sum of a whole number over its occurrences."""
        total = np.zeros(len(self))
        for part in self.parts():
            np.add.at(total, part.numbers, weights(part).astype(float))
        return total

    def spread(self, places: Callable[[Part], Ints]) -> Floats:
        """For each, the number of distinct places that it occurs in."""
        spread = Spread(len(self))
        for part in self.parts():
            spread.add(part.numbers, places(part))
        return spread.counts.astype(float)

    def matching(self, pattern: str) -> Bools:
        """Whether the classes of a candidate's words match a pattern at any of its occurrences."""
        base = len(CLASSES) + 1

        @cache
        def matches(run: int) -> bool:
            return (
                re.fullmatch(pattern, "".join(CLASSES[int(digit) - 1] for digit in np.base_repr(run, base))) is not None
            )

        def matched(part: Part) -> Bools:
            classes = part.collection.classes.recode({name: code for code, name in enumerate(CLASSES, 1)})
            runs = np.zeros(len(part.numbers), np.int64)
            for offset in range(len(self.chosen)):
                longer = part.firsts + offset <= part.lasts
                runs[longer] = runs[longer] * base + classes[part.firsts[longer] + offset]
            distinct, inverse = np.unique(runs, return_inverse=True)
            return np.array(list(map(matches, distinct.tolist())), bool)[inverse]

        return self.total(matched) > 0

    def found(self, order: Ints, scores: Floats, kept: Bools) -> Found:
        """Some of them, in this order, with the `scores` that go with it. Of those with one key, the first stands."""
        order = order[:MAX_RANKED]
        keys, texts = spelt(self.shards, self.places[order], self.lengths[order])
        distinct = Column.of(keys)
        best = np.unique(distinct.codes, return_index=True)[1]
        texts = [texts[number] for number in best.tolist()]
        return Found(Occurrences(self.shards, distinct.values), texts, scores[best], kept[best], np.arange(len(best)))

    def keys(self) -> list[str]:
        return spelt(self.shards, self.places, self.lengths)[0]

    @cached_property
    def frequency(self) -> Floats:
        return self.select(self.counts.counts)

    def __len__(self) -> int:
        return len(self.places)

    def select(self, by_length: Sequence[Floats | Ints | Bools]) -> Floats:
        """The candidates' values, from arrays with a value for each of the counter's n-grams."""
        return np.concatenate([values[kept] for values, kept in zip(by_length, self.chosen, strict=False)], dtype=float)

    def over_words(self, per_row: Callable[[Collection, Sequence[Ints]], Floats]) -> Floats:
        """A row for each candidate with the values of its words, padded with NaN."""
        offsets, values = np.arange(len(self.chosen)), np.empty((len(self), len(self.chosen)))
        for collection, located, own, firsts in self._first_occurrences():
            rows = np.where(offsets < self.lengths[own, None], firsts[:, None] + offsets, -1)
            values[own] = values_at(per_row(collection, located), rows)
        return values

    @cached_property
    def cuts(self) -> Floats:
        """[side, cut - 1, candidate]: the count of what is left or right of a cut, or NaN."""
        counts = np.full((2, max(len(self.chosen) - 1, 1), len(self)), np.nan)
        for _, located, own, firsts in self._first_occurrences():
            for length in range(2, len(located) + 1):
                here = self.lengths[own] == length
                for cut in range(1, length):
                    for side, (size, shift) in enumerate([(cut, 0), (length - cut, cut)]):
                        counts[side, cut - 1, own[here]] = self.counts.counts[size - 1][
                            located[size - 1][firsts[here] + shift]
                        ]
        return counts

    def over_cuts(self, function: Callable[[Floats, Floats], Floats]) -> Floats:
        """The mean, over the ways to cut each in two, of a function of the parts' counts; NaN for a single word."""
        total = np.nansum(function(self.cuts[0], self.cuts[1]), axis=0)
        return np.where(self.lengths > 1, total / np.maximum(self.lengths - 1, 1), np.nan)

    def _first_occurrences(self) -> Iterator[tuple[Collection, Sequence[Ints], Ints, Ints]]:
        """Each shard, with the candidates that first occur in it, and their rows."""
        for collection, located in zip(self.shards, self.located, strict=True):
            rows = self.places - collection.rows_before
            own = np.flatnonzero((rows >= 0) & (rows < len(collection.table)))
            yield collection, located, own, rows[own]

    @cached_property
    def nesting(self) -> list[Floats]:
        """The summed frequency and the number of the candidates that contain each, and the number inside it."""
        sums = termhood.nesting(self.counts, self.chosen)
        return [self.select([level[row] for level in sums]) for row in range(3)]
