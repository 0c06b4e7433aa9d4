"""Records that may not fit in memory, kept on disk in parts that do."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from crfterm.document import Ints
from crfterm.spool import Spool

IN_MEMORY = 4_000_000
"""Records."""
_PARTS = 61


class Spill:
    """Columns of records. All that have the same number in their first column come back in one part, in their order."""

    def __init__(self) -> None:
        self._held: list[tuple[Any, ...]] = []
        self._spool: Spool[tuple[Any, ...]] = Spool()

    def add(self, *columns: Any) -> None:
        self._held.append(columns)
        if sum(len(each[0]) for each in self._held) > IN_MEMORY:
            self._write()

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        if not len(self._spool):
            yield from [_joined(self._held)] if self._held else []
            return
        self._write()
        for part in range(_PARTS):
            yield _joined([self._spool[number] for number in range(part, len(self._spool), _PARTS)])

    def _write(self) -> None:
        if self._held:
            columns, self._held = _joined(self._held), []
            parts = (columns[0] % _PARTS).astype(np.uint8)
            for rows in np.split(
                np.argsort(parts, kind="stable"), np.cumsum(np.bincount(parts, minlength=_PARTS))[:-1]
            ):
                self._spool.append(tuple(column[rows] for column in columns))


def summed(keys: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and the sum of the counts of each."""
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, counts, len(distinct)).astype(np.int64)


def _joined(records: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    return tuple(map(np.concatenate, zip(*records, strict=True)))
