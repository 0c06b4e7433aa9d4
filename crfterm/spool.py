"""Going over a stream more than once, without keeping it in memory."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Spool(Generic[T]):
    """Values kept in a temporary file that has no name, and so cannot be left behind or read by another."""

    def __init__(self, values: Iterable[T] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(1 << 24)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._ends = [0]
        for value in values:
            self.append(value)

    def append(self, value: T) -> None:
        self._file.seek(self._ends[-1])
        pickle.dump(value, self._file, pickle.HIGHEST_PROTOCOL)
        self._ends.append(self._file.tell())

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, number: int) -> T:
        self._file.seek(self._ends[number])
        value: T = pickle.load(self._file)
        return value

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))
