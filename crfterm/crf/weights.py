"""The weights of a trained CRF."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from crfterm.document import Bools, Floats, Ints

_MAX_DENSE = 1 << 24
_BLOCK = 8192  # rows that stay in the processor's cache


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

    def scores(self, parts: Iterable[tuple[int, Ints]], tokens: int) -> Floats:
        """Each token's score for each tag. A part is a feature's number, and each token's feature from there, or -1."""
        total, rows = np.zeros((tokens, len(self.tags))), np.empty((min(tokens, _BLOCK), len(self.tags)))
        for first, numbers in parts:
            if not isinstance(self._matrix, np.ndarray):
                some = self._matrix[np.where(numbers < 0, self.feature_count, numbers + first)].tocoo()
                total[some.row, some.col] += some.data
                continue
            matrix = self._matrix[first:]  # -1 takes its last row, which is all 0
            for start in range(0, tokens, _BLOCK):
                own = numbers[start : start + _BLOCK]
                total[start : start + _BLOCK] += matrix.take(own, 0, rows[: len(own)], "wrap")
        return np.asarray(total)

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
            return (
                np.bincount(self.features * shape[1] + self.targets, self.values, shape[0] * shape[1])
                .reshape(shape)
                .astype(float)
            )
        from scipy.sparse import csr_array

        return csr_array((self.values, (self.features, self.targets)), shape=shape)
