"""How firmly the parts of a string hold together. f is a frequency, and N the length of the corpus."""

from typing import Literal

import numpy as np

from crfterm.document import Floats, Ints
from crfterm.measures.counts import NgramCounts


def pmi(joint: Floats, left: Floats, right: Floats, total: int) -> Floats:
    """Pointwise mutual information: log2 of p(ab) / (p(a)·p(b)), with p = f/N."""
    return np.asarray(np.log2(joint * total / (left * right)))


def weighted_pmi(joint: Floats, information: Floats) -> Floats:
    """f(ab)·PMI."""
    return joint * information


def t_score(joint: Floats, left: Floats, right: Floats, total: int) -> Floats:
    """(P1 - P0) / √(P1·(1 - P1)/N), with P1 = p(ab) and P0 = p(a)·p(b)."""
    seen = joint / total
    return np.asarray((seen - left * right / total**2) / np.sqrt(seen * (1 - seen) / total))


def chi_square(joint: Floats, left: Floats, right: Floats, total: int) -> Floats:
    """Pearson's Σ (O - E)²/E over the two-by-two table."""
    observed, expected = _table(joint, left, right, total)
    return np.asarray(((observed - expected) ** 2 / expected).sum(axis=0))


def log_likelihood(joint: Floats, left: Floats, right: Floats, total: int) -> Floats:
    """Dunning's 2·Σ O·ln(O/E) over the two-by-two table."""
    observed, expected = _table(joint, left, right, total)
    return np.asarray(2 * (observed * np.log(np.where(observed > 0, observed / expected, 1))).sum(axis=0))


def dice(joint: Floats, parts: Floats) -> Floats:
    """2·f(ab) / (f(a) + f(b)), given that sum."""
    return 2 * joint / parts


def branching_entropy(counts: NgramCounts, length: int, side: Literal["left", "right"]) -> Floats:
    """For each n-gram of this length, -Σ p·log2 p over the units seen on one side of it.

    Each time that it stands beside punctuation or a sentence's end counts as a neighbour of its own.
    """
    parents = counts.prefixes(length + 1) if side == "right" else counts.suffixes(length + 1)
    return entropy(counts.counts[length - 1], parents, counts.counts[length])


def entropy(totals: Ints, owners: Ints, counts: Ints) -> Floats:
    """For each total, the entropy of the counts that it owns. Counts of 1 add nothing, and may be left out."""
    return np.asarray(np.log2(totals) - np.bincount(owners, counts * np.log2(counts), len(totals)) / totals)


def _table(joint: Floats, left: Floats, right: Floats, total: int) -> tuple[Floats, Floats]:
    observed = np.array([joint, left - joint, right - joint, total - left - right + joint])
    expected = np.array([a * b / total for a in (left, total - left) for b in (right, total - right)])
    # In a text of one word repeated, a cell can be empty or, as occurrences overlap, below zero.
    return np.maximum(observed, 0), np.maximum(expected, 1e-12)
