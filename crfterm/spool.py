"""Going over a stream more than once, without keeping it in memory."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Generic, TypeVar

import numpy as np

from crfterm.errors import CrftermError

T = TypeVar("T")


class Spool(Generic[T]):
    """Values kept in a temporary file that has no name, and so cannot be left behind or read by another."""

    def __init__(self, values: Iterable[T] = ()) -> None:
        self._file = tempfile.SpooledTemporaryFile(1 << 24)  # noqa: SIM115
        weakref.finalize(self, _close, self._file)
        self._ends = [0]
        for value in values:
            self.append(value)

    def append(self, value: T) -> None:
        self._file.seek(self._ends[-1])
        try:
            _Pickler(self._file, pickle.HIGHEST_PROTOCOL).dump(value)
            self._file.flush()
        except OSError as error:
            raise CrftermError(
                f"cannot write to the temporary folder: {error.strerror}. Free space there, or set TMPDIR."
            ) from None
        self._ends.append(self._file.tell())

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, number: int) -> T:
        self._file.seek(self._ends[number])
        value: T = pickle.load(self._file)
        return value

    def __iter__(self) -> Iterator[T]:
        return map(self.__getitem__, range(len(self)))


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Offsets and codes are stored in the fewest bytes that hold them."""
        if type(value) is np.ndarray and value.dtype == np.int64 and value.size > 1000:
            narrow = np.min_scalar_type(-max(int(value.max()) + 1, -int(value.min()), 1))
            if narrow != np.int64:
                return np.asarray, (value.astype(narrow), "int64")
        return NotImplemented


def _close(file: Any) -> None:
    with suppress(OSError):  # on a full disk it tries once more to write
        file.close()
