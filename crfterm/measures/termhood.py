"""How much a string behaves like a term."""

from collections.abc import Sequence

import numpy as np

from crfterm.document import Bools, Floats, Ints
from crfterm.measures.counts import NgramCounts


def c_value(weight: float, frequency: Ints, nesting_total: Floats, nesting_count: Floats) -> Floats:
    """C-value (Frantzi, Ananiadou and Mima 2000): weight·(f(t) - mean f of the candidates that contain t)."""
    return weight * (frequency - nesting_total / np.maximum(nesting_count, 1))


def c_values(counts: NgramCounts, max_length: int, single_units: bool) -> list[Floats]:
    """For each length from 1 up, the C-value of each n-gram; NaN for those that are not candidates.

    The weight is log2|t|, or 1 + log2|t| where single units can be terms.
    """
    candidates = repeated_strings(counts, max_length)
    if not single_units:
        candidates[0][:] = False
    return [
        np.where(chosen, c_value(single_units + np.log2(length), counts.counts[length - 1], *nesting), np.nan)
        for length, (chosen, nesting) in enumerate(zip(candidates, _nesting(counts, candidates), strict=True), 1)
    ]


def repeated_strings(counts: NgramCounts, max_length: int) -> list[Bools]:
    """The n-grams seen twice or more that are not always part of the same longer one."""
    chosen = [counts.counts[level] >= 2 for level in range(max_length)]
    for length in range(2, max_length + 1):
        for parts in (counts.prefixes(length), counts.suffixes(length)):
            chosen[length - 2][parts[counts.counts[length - 1] == counts.counts[length - 2][parts]]] = False
    return chosen


def _nesting(counts: NgramCounts, candidates: Sequence[Bools]) -> list[tuple[Floats, Floats]]:
    """For each n-gram, the summed frequency and the number of the longer candidates that contain it."""
    sums = [(np.zeros(len(chosen)), np.zeros(len(chosen))) for chosen in candidates]
    for length in range(2, len(candidates) + 1):
        parts = np.flatnonzero(candidates[length - 1])[:, None]  # one row a candidate
        frequency = counts.counts[length - 1][parts]
        for inner in range(length - 1, 0, -1):
            parts = np.hstack([counts.prefixes(inner + 1)[parts], counts.suffixes(inner + 1)[parts[:, -1:]]])
            ordered = np.sort(parts, axis=1)
            distinct = np.diff(ordered, axis=1, prepend=-1) != 0  # a candidate that holds t twice counts once
            total, number = sums[inner - 1]
            total += np.bincount(ordered[distinct], np.broadcast_to(frequency, parts.shape)[distinct], len(total))
            number += np.bincount(ordered[distinct], minlength=len(number))
    return sums
