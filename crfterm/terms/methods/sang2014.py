"""Sang, Altenbek, Sun and Chen (2014): fixed phrases by rank aggregation."""

import numpy as np

from crfterm.document import Bools
from crfterm.errors import require_named
from crfterm.measures.termhood import without_fragments
from crfterm.terms.methods.aggregation import AGGREGATIONS, local_kemeny, ranks_of
from crfterm.terms.methods.candidates import Candidates
from crfterm.terms.methods.measures import MEASURES
from crfterm.terms.settings import Found, Settings

RANKINGS = ("frequency", "c-value", "pmi", "log-likelihood")
KEMENY_TOP = 5000
"""Local Kemeny takes quadratic time."""
MIN_PMI = 1.0
MIN_LOG_LIKELIHOOD = 10.83
"""Significant at 0.001."""


def phrases(ngrams: Candidates, allowed: Bools, settings: Settings) -> Found:
    """`--aggregate` may also name one of the four rankings, to see it alone on the same phrases."""
    name = settings.aggregate or "borda"
    require_named("aggregation", name, [*AGGREGATIONS, *RANKINGS])
    candidates = ngrams.only(pruned(ngrams, allowed, settings))
    scores = np.array([MEASURES[measure](candidates, settings) for measure in RANKINGS])
    if name in RANKINGS:
        final = scores[RANKINGS.index(name)]
        order = np.argsort(-final, kind="stable")
    else:
        ranks = np.array([ranks_of(row) for row in scores])
        final = AGGREGATIONS[name](ranks, candidates.lengths)
        order = np.argsort(-final, kind="stable")
        order[:KEMENY_TOP] = local_kemeny(order[:KEMENY_TOP], ranks)
    # Local Kemeny moves phrases and not places, so the scores still fall from first to last.
    return candidates.found(order, -np.sort(-final), np.ones(len(order), bool))


def pruned(ngrams: Candidates, allowed: Bools, settings: Settings) -> Bools:
    """The phrases that pass the thresholds, hold none that fails, and are not always part of one a word longer."""
    counts = ngrams.counts
    pmi, likelihood = (MEASURES[name](ngrams, settings) for name in ("pmi", "log-likelihood"))
    alive = ngrams.by_length((ngrams.lengths == 1) | ((pmi >= MIN_PMI) & (likelihood >= MIN_LOG_LIKELIHOOD)))
    for length in range(2, len(alive) + 1):
        alive[length - 1] &= alive[length - 2][counts.prefixes(length)] & alive[length - 2][counts.suffixes(length)]
    wanted = [level & kept for level, kept in zip(alive, ngrams.by_length(allowed), strict=True)]
    return (ngrams.select(without_fragments(counts, wanted)) > 0) & (ngrams.lengths > 1)
