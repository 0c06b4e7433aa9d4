"""What a CRF's tags mean side by side: their scores, which pairs are allowed, and which make one span."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crfterm.document import Bools, Floats, Ints
from crfterm.schemes import Scheme, continues, may_follow


@dataclass(frozen=True, eq=False)
class Chain:
    tags: Sequence[str]
    labels: Sequence[str]
    label_of: Ints
    """Each tag's index in `labels`; -1 for O."""
    joins: Bools
    """Whether the column's tag continues the span of the row's."""
    transitions: Floats
    """-inf where the column's tag may not follow the row's."""
    opening: Floats
    """0 for the tags that may start a sentence, else -inf."""
    closing: Floats

    @classmethod
    def of(cls, tags: Sequence[str], transitions: Floats, constraints: Scheme | None) -> "Chain":
        def barrier(previous: str, tag: str) -> float:
            return 0 if constraints is None or may_follow(previous, tag, constraints) else -np.inf

        labels = sorted({tag[2:] for tag in tags if tag != "O"})
        return cls(
            tags,
            labels,
            np.array([-1 if tag == "O" else labels.index(tag[2:]) for tag in tags], np.int64),
            np.array([[continues(previous, tag) for tag in tags] for previous in tags]),
            transitions + np.array([[barrier(previous, tag) for tag in tags] for previous in tags]),
            np.array([barrier("O", tag) for tag in tags], np.float64),
            np.array([barrier(tag, "O") for tag in tags], np.float64),
        )
