"""The paired bootstrap (Koehn 2004): would one system still beat the other on another sample of such text?"""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass

import numpy as np

from crfterm.document import Labels, labels_of, one_is_untyped
from crfterm.errors import require_named
from crfterm.evaluation.scores import Pair, Score, terms_of

METRICS = ("span", "term")
RESAMPLES = 2000
_ENOUGH_DOCUMENTS = 20

Tallies = dict[Hashable, tuple[int, int, int]]
"""For each unit that is resampled: how many were right, how many predicted, and how many in gold."""


@dataclass(frozen=True)
class Comparison:
    first: float
    second: float
    difference: float
    """The second's F less the first's."""
    low: float
    high: float
    """The ends of the difference's 95% interval."""
    p_value: float
    units: int


def unit_for(metric: str, documents: int) -> str:
    """Errors in one document go together, so documents are resampled if there are enough."""
    require_named("metric", metric, METRICS)
    return "terms" if metric == "term" else "documents" if documents >= _ENOUGH_DOCUMENTS else "sentences"


def tallies(pairs: Sequence[Pair], unit: str, untyped: bool) -> Tallies:
    """Gold must be cut, if the unit is `sentences`."""
    if unit == "terms":
        return _of_terms(terms_of(gold for gold, _ in pairs), terms_of(guess for _, guess in pairs))
    spellings = Labels(untyped or one_is_untyped(*(labels_of(pair[side] for pair in pairs) for side in (0, 1))))
    counted: Tallies = {}
    for number, (gold, guess) in enumerate(pairs):
        tokens = gold.tokens
        edges = tokens.starts[tokens.bounds[1:-1]] if tokens and unit == "sentences" else np.zeros(0, np.int64)
        wanted, given = ({(s.start, s.end, spellings[s.label]) for s in each.spans} for each in (gold, guess))
        places = (np.searchsorted(edges, [s[0] for s in own], side="right") for own in (wanted & given, given, wanted))
        counts = [np.bincount(own, minlength=len(edges) + 1).tolist() for own in places]
        counted |= {(number, sentence): row for sentence, row in enumerate(zip(*counts, strict=True))}
    return counted


def pooled(folds: Sequence[Tallies], unit: str) -> Tallies:
    """The folds as one corpus, in which a term still counts once."""
    if unit != "terms":
        return {(number, key): row for number, fold in enumerate(folds) for key, row in fold.items()}
    found, right = ({term for fold in folds for term, row in fold.items() if row[side]} for side in (1, 2))
    return _of_terms(right, found)


def _of_terms(right: Set[Hashable], found: Set[Hashable]) -> Tallies:
    return {term: (term in right and term in found, term in found, term in right) for term in right | found}


def f1(counted: Tallies) -> float:
    return Score.of(*np.array([*counted.values(), (0, 0, 0)], np.int64).sum(axis=0).tolist()).f1


def bootstrap(first: Tallies, second: Tallies, resamples: int = RESAMPLES, seed: int = 0) -> Comparison:
    units = list(first | second)
    table = np.array([[side.get(unit, (0, 0, 0)) for side in (first, second)] for unit in units], np.int64)
    # Units with the same counts are drawn together, so the time does not grow with the corpus.
    kinds, shares = np.unique(table.reshape(len(units), 6), axis=0, return_counts=True)
    draws = np.random.default_rng(seed).multinomial(len(units), shares / len(units), resamples)
    differences = np.array([Score.of(*row[3:]).f1 - Score.of(*row[:3]).f1 for row in (draws @ kinds).tolist()])
    low, high = np.quantile(differences, [0.025, 0.975]).tolist()
    against = min(int((differences <= 0).sum()), int((differences >= 0).sum()))
    p_value = min(1, 2 * (against + 1) / (resamples + 1))
    return Comparison(f1(first), f1(second), f1(second) - f1(first), low, high, p_value, len(units))
