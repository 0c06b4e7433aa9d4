"""The weights of a trained CRF."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from crfterm.document import Bools, Floats, Ints

_MAX_DENSE = 1 << 24


@dataclass(frozen=True, eq=False)
class Weights:
    """The feature `features[i]` adds `values[i]` to the score of the tag `targets[i]`. The rest are 0."""

    tags: Sequence[str]
    transitions: Floats
    """From the row's tag to the column's."""
    feature_count: int
    features: Ints
    targets: Ints
    values: Floats

    def of(self, features: Ints) -> Floats:
        """A row for each of these features, with its weight for each tag. Those of -1 are 0."""
        dense = isinstance(self._matrix, np.ndarray)
        return np.asarray(self._matrix.take(features, 0) if dense else self._matrix[features].toarray())

    def spread(self, shared: Ints) -> "Weights":
        """The weights, with those of feature `shared[i]` copied to feature i."""
        from scipy.sparse import csr_array

        if np.array_equal(shared, np.arange(self.feature_count)):
            return self
        shape = (self.feature_count, len(self.tags))
        copied = csr_array((self.values, (self.features, self.targets)), shape=shape)[shared].tocoo()
        return replace(
            self, features=copied.row.astype(np.int64), targets=copied.col.astype(np.int64), values=copied.data
        )

    def compacted(self) -> tuple["Weights", Bools]:
        """The weights with features that have none left out of the numbering, and which features remain."""
        kept = np.bincount(self.features, minlength=self.feature_count) > 0
        return replace(self, feature_count=int(kept.sum()), features=(np.cumsum(kept) - 1)[self.features]), kept

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.transitions.tobytes() + self.values.tobytes()).hexdigest()[:8]

    def is_sound(self) -> bool:
        return bool(
            self.transitions.shape == (len(self.tags), len(self.tags))
            and self.features.shape == self.targets.shape == self.values.shape == (len(self.values),)
            and ((self.features >= 0) & (self.features < self.feature_count)).all()
            and ((self.targets >= 0) & (self.targets < len(self.tags))).all()
            and np.isfinite(self.values).all()
            and np.isfinite(self.transitions).all()
        )

    @cached_property
    def _matrix(self) -> Any:
        shape = (self.feature_count + 1, len(self.tags))
        if shape[0] * shape[1] <= _MAX_DENSE:
            cells = np.bincount(self.features * shape[1] + self.targets, self.values, shape[0] * shape[1])
            return cells.reshape(shape).astype(float, copy=False)
        from scipy.sparse import csr_array

        return csr_array((self.values, (self.features, self.targets)), shape=shape)


class Adder:
    """Adds up the weights of features, which it is given as rows of some lists of them.

    Only differences between tags matter, so the first tag's weight is taken off the others, and is left out.
    """

    def __init__(self, weights: Weights, lists: Sequence[Ints]) -> None:
        self._weights, self._lists, others = weights, lists, len(weights.tags) - 1
        self._width = 4 if others == 3 else others  # NumPy is quickest to gather rows of 1, 2 or 4 numbers
        fitting = sum(map(len, lists)) * len(weights.tags) <= 2 * _MAX_DENSE
        self._tables = list(map(self._leads, lists)) if fitting else []

    def __call__(self, parts: Iterable[tuple[int, Ints]], places: Ints) -> Floats:
        """A row for each tag but the first, and a column for each place. A part is a list's number and rows of it."""
        total, spare = np.zeros((2, places[-1] + 1, self._width))
        for number, rows in parts:
            if self._tables:
                total += self._tables[number].take(rows, 0, spare, "clip")
            else:
                total += self._leads(self._lists[number][rows])
        return np.asarray(total.take(places, 0).T[: len(self._weights.tags) - 1])

    def _leads(self, features: Ints) -> Floats:
        own, leads = self._weights.of(features), np.zeros((len(features), self._width))
        np.subtract(own[:, 1:], own[:, :1], out=leads[:, : own.shape[1] - 1])
        return leads
