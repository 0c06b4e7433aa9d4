"""Making one ranking of several. `ranks` has a row for each ranking and a column for each item; 1 is best."""

from collections.abc import Callable

import numpy as np

from crfterm.document import Floats, Ints

_KICKER_TOP = 1000


def ranks_of(scores: Floats) -> Floats:
    """Ties share the mean of their ranks."""
    _, inverse, counts = np.unique(-scores.round(9), return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[inverse])


def borda(ranks: Floats) -> Floats:
    """Σ 1 - (rank - 1)/n, for n items."""
    return np.asarray((1 - (ranks - 1) / max(ranks.shape[1], 1)).sum(axis=0))


def kicker(ranks: Floats, top: int = _KICKER_TOP) -> Floats:
    """Borda, times the number of rankings that have the item in their top."""
    return np.asarray(borda(ranks) * (ranks <= top).sum(axis=0))


AGGREGATIONS: dict[str, Callable[[Floats, Ints], Floats]] = {
    "length": lambda ranks, lengths: borda(ranks) * (1 + np.log2(lengths) / 10),
    "borda": lambda ranks, _: borda(ranks),
    "mean": lambda ranks, _: 1 / ranks.mean(axis=0),
    "geometric": lambda ranks, _: np.exp(-np.log(ranks).mean(axis=0)),
    "kicker": lambda ranks, _: kicker(ranks),
}
"""Each gives a score from the ranks and the items' lengths; higher is better."""


def local_kemeny(order: Ints, ranks: Floats) -> Ints:
    """Swap neighbours until no swap lowers the summed Kendall distance to the rankings.

    A swap lowers it just when more rankings prefer the later item, so each item in turn rises while that holds.
    """
    places = ranks.T.tolist()
    result: list[int] = []
    for item in order.tolist():
        at = len(result)
        while at and sum((a < b) - (a > b) for a, b in zip(places[item], places[result[at - 1]], strict=True)) > 0:
            at -= 1
        result.insert(at, item)
    return np.array(result, np.int64)
