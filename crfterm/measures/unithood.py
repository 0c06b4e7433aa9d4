"""How firmly the parts of a string hold together. f is a frequency, and N the length of the corpus."""

from typing import Literal

import numpy as np

from crfterm.document import Floats
from crfterm.measures.counts import NgramCounts


def pmi(joint: Floats, left: Floats, right: Floats, total: int) -> Floats:
    """Pointwise mutual information: log2 of p(ab) / (p(a)·p(b)), with p = f/N."""
    return np.asarray(np.log2(joint * total / (left * right)))


def branching_entropy(counts: NgramCounts, length: int, side: Literal["left", "right"]) -> Floats:
    """For each n-gram of this length, -Σ p·log2 p over the units seen on one side of it.

    Each time that it stands beside punctuation or a sentence's end counts as a neighbour of its own.
    """
    own, longer = counts.counts[length - 1], counts.counts[length]
    parents = counts.prefixes(length + 1) if side == "right" else counts.suffixes(length + 1)
    # H = log2 f - Σ c·log2 c / f, in which neighbours seen once, and so not stored, add nothing.
    return np.asarray(np.log2(own) - np.bincount(parents, longer * np.log2(longer), len(own)) / own)
