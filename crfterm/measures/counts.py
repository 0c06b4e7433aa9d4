"""The one n-gram counter.

N-grams are kept as a trie of sorted arrays, one level for each length. An n-gram's key joins the row of its
first n-1 units, on the level above, with the code of its last. None crosses punctuation or a sentence's end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from crfterm.document import Floats, Ints
from crfterm.table import Column, find, pair_keys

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
    def of(cls, units: Units, max_length: int, *, singletons: bool = False) -> "NgramCounts":
        """Without `singletons`, n-grams of 3 units or more that occur once are left out."""
        seen = (units.column.values[code] for code in np.unique(units.column.codes).tolist())
        vocabulary = sorted(value for value in seen if any(map(str.isalnum, value)))
        codes = units.column.recode({value: code for code, value in enumerate(vocabulary)})
        levels, counts = [], []
        rows = np.zeros(len(codes), np.int64)
        for length in range(1, max_length + 1):
            keys = _extended(rows, codes, units.after, length, len(vocabulary))
            level, count = np.unique(keys[keys >= 0], return_counts=True)
            kept = count >= (1 if singletons or length <= 2 else 2)
            levels.append(level[kept])
            counts.append(count[kept])
            rows = find(levels[-1], keys)
        return cls(vocabulary, levels, counts)

    @property
    def max_length(self) -> int:
        return len(self.keys)

    @property
    def total(self) -> int:
        return int(self.counts[0].sum())

    def locate(self, units: Units, max_length: int) -> list[Ints]:
        """For each length from 1 up, the row of the n-gram that starts at each unit, or -1."""
        codes = units.column.recode(self._codes)
        found = [np.zeros(len(codes), np.int64)]
        for length in range(1, max_length + 1):
            keys = _extended(found[-1], codes, units.after, length, len(self.vocabulary))
            found.append(find(self.keys[length - 1], keys))
        return found[1:]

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
            links.append(find(self.keys[length - 2], keys))
        return links


def values_at(values: Floats | Ints, rows: Ints, missing: float = np.nan) -> Floats:
    """The value of each row, and `missing` for the row -1."""
    return np.append(values.astype(np.float64), missing)[rows]


def _extended(rows: Ints, codes: Ints, after: Ints, length: int, size: int) -> Ints:
    """The key of the n-gram at each position, from the row of the (n-1)-gram there."""
    last = np.where(after >= length - 1, np.roll(codes, 1 - length), -1)
    return pair_keys(rows, last, size)
