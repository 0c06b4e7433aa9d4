"""The one n-gram counter.

N-grams are kept as a trie of sorted arrays, one level for each length. An n-gram's key joins the row of its
first n-1 units, on the level above, with the code of its last. None crosses punctuation or a sentence's end.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from typing import Any, TypeVar

import numpy as np

from crfterm.document import Floats, Ints
from crfterm.integers import Finder, chained, pair_keys
from crfterm.languages.forms import has_letter_or_digit
from crfterm.measures.tally import Spill, summed
from crfterm.spool import Spool
from crfterm.table import Column

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Units:
    """Text to count in or to look up: a column, and how many units follow each in its sentence."""

    column: Column
    after: Ints


@dataclass(frozen=True, eq=False)
class NgramCounts:
    """`keys[n - 1]` and `counts[n - 1]` describe the n-grams."""

    vocabulary: Sequence[str]
    keys: Sequence[Ints]
    counts: Sequence[Ints]
    _derived: dict[Any, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of_shards(cls, shards: Iterable[Units], max_length: int, *, singletons: bool = False) -> "NgramCounts":
        """A length at a time, so that n-grams are left out only by their counts in all the shards together.

        Without `singletons`, n-grams of 3 units or more that occur once are left out.
        """
        spool = Spool(
            Units(units.column.take(np.arange(len(units.after))), units.after.astype(np.int32)) for units in shards
        )
        seen = {value for units in spool for value in units.column.values}
        vocabulary = sorted(filter(has_letter_or_digit, seen))
        numbers = {value: code for code, value in enumerate(vocabulary)}
        # For each shard: its codes, and where the n-grams that can still grow start, and their rows.
        states = Spool(_start(units.column.recode(numbers), units.after) for units in spool)
        levels, counts = [], []
        for length in range(1, max_length + 1):
            spill, least = Spill(), 1 if singletons or length <= 2 else 2
            for state in states:
                spill.add(*np.unique(_extended(*state, length, len(vocabulary))[1], return_counts=True))
            parts = [(keys[totals >= least], totals[totals >= least]) for keys, totals in starmap(summed, spill)]
            keys = chained(keys for keys, _ in parts)
            order = np.argsort(keys, kind="stable")
            levels.append(keys[order])
            counts.append(chained(totals for _, totals in parts)[order])
            if length < max_length:
                finder = Finder(levels[-1])
                states = Spool((*state[:2], *_grown(*state, length, len(vocabulary), finder)) for state in states)
        return cls(vocabulary, levels, counts)

    @property
    def max_length(self) -> int:
        return len(self.keys)

    @property
    def total(self) -> int:
        return int(self.counts[0].sum())

    def locate(self, units: Units, max_length: int) -> list[Ints]:
        """For each length from 1 up, the row of the n-gram that starts at each unit, or -1."""
        codes, after, places, rows = _start(units.column.recode(self._codes), units.after)
        found = []
        for length in range(1, max_length + 1):
            finder = self.derived(_finder, length)
            places, rows = _grown(codes, after, places, rows, length, len(self.vocabulary), finder)
            found.append(np.full(len(codes), -1))
            found[-1][places] = rows
        return found

    def prefixes(self, length: int) -> Ints:
        """The row, one level up, of each n-gram without its last unit."""
        return self.keys[length - 1] // max(len(self.vocabulary), 1)

    def suffixes(self, length: int) -> Ints:
        """The row, one level up, of each n-gram without its first unit."""
        return self._suffixes[length - 1]

    def derived(self, measure: Callable[..., T], *arguments: Any) -> T:
        """`measure(self, *arguments)`, computed once."""
        key = (measure, arguments)
        if key not in self._derived:
            self._derived[key] = measure(self, *arguments)
        result: T = self._derived[key]
        return result

    def is_sound(self) -> bool:
        """Whether the keys are sorted, the counts positive, and both parts of each n-gram are there."""
        size, above = len(self.vocabulary), [1, *map(len, self.keys)]
        return all(
            bool((np.diff(keys, prepend=-1) > 0).all() and (keys < rows * size).all() and (counts > 0).all())
            for keys, counts, rows in zip(self.keys, self.counts, above, strict=False)
        ) and all((links >= 0).all() for links in self._suffixes)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {value: code for code, value in enumerate(self.vocabulary)}

    @cached_property
    def _suffixes(self) -> list[Ints]:
        size = max(len(self.vocabulary), 1)
        links = [np.zeros(len(self.keys[0]), np.int64)]
        for length in range(2, self.max_length + 1):
            keys = pair_keys(links[-1][self.prefixes(length)], self.keys[length - 1] % size, size)
            links.append(np.where(keys < 0, -1, self.derived(_finder, length - 1).numbers(np.abs(keys)) - 1))
        return links


def values_at(values: Floats | Ints, rows: Ints, missing: float = np.nan) -> Floats:
    """The value of each row, and `missing` for the row -1."""
    return np.concatenate([[missing], values], dtype=np.float64).take(rows + 1)


def _start(codes: Ints, after: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    return codes, after, np.arange(len(codes)), np.zeros(len(codes), np.int64)


def _extended(codes: Ints, after: Ints, places: Ints, rows: Ints, length: int, size: int) -> tuple[Ints, Ints]:
    """From where (n-1)-grams start and their rows, where n-grams do and their keys."""
    last = codes.take(places + (length - 1), mode="clip")
    fits = np.flatnonzero((after.take(places) >= length - 1) & (last >= 0))
    return places.take(fits), rows.take(fits) * size + last.take(fits)


def _grown(
    codes: Ints, after: Ints, places: Ints, rows: Ints, length: int, size: int, finder: Finder
) -> tuple[Ints, Ints]:
    places, keys = _extended(codes, after, places, rows, length, size)
    numbers = finder.numbers(keys)
    found = np.flatnonzero(numbers > 0)
    return places.take(found), numbers.take(found) - 1


def _finder(counts: NgramCounts, length: int) -> Finder:
    return Finder(counts.keys[length - 1])
