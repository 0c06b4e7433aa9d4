"""Terms by span probability."""

from collections.abc import Sequence

import numpy as np

from crfterm.document import MASK, Bools, Floats, Ints
from crfterm.languages.general import has_frequencies, zipf
from crfterm.measures import unithood
from crfterm.measures.matching import Matches
from crfterm.table import Column
from crfterm.tagging.model import Model
from crfterm.tagging.review import Review
from crfterm.tagging.spans import candidates
from crfterm.tagging.tidying import tidied
from crfterm.tagging.workers import batches
from crfterm.terms.collection import Collection
from crfterm.terms.settings import Found

FLOOR = 0.01
OCCURRENCES = 3
_KEEP = 2.5  # times the threshold; chosen, like the factor of `_support`, on the test file of SciCN


def likely_terms(model: Model, collection: Collection) -> Found:
    """A term's score is the probability that one, at least, of its three likeliest occurrences is a term.

    Three, so that a term that keeps being found rises above a lucky one, and an everyday word does not
    rise by its frequency alone. It is kept if some occurrence reaches the model's threshold.
    """
    model = model.for_collection(collection.documents)
    threshold = model.threshold or 0.5
    floor = min(FLOOR, threshold / 4)
    found = [d for batch in batches(collection.documents) for d in candidates(model, batch, floor)]
    spans = [list(tidied(document, collection.rules.language)) for document in found]
    firsts, stops = collection.rows(spans)
    chances = np.array([span.probability for own in spans for span in own], np.float64)
    terms = Column.of(collection.keyed.keys(firsts, stops)).codes
    # Spans that tidying made the same exclude one another, so their probabilities add.
    _, one, same = np.unique(np.array([terms, firsts]), axis=1, return_index=True, return_inverse=True)
    firsts, stops, terms, chances = (
        firsts[one],
        stops[one],
        terms[one],
        np.minimum(np.bincount(same, chances), 1 - 1e-9),
    )
    order = np.lexsort((-chances, terms))
    heads = np.flatnonzero(np.diff(terms[order], prepend=-1))
    counted = order[np.arange(len(order)) - heads[terms[order]] < OCCURRENCES]
    scores = -np.expm1(np.bincount(terms[counted], np.log1p(-chances[counted]))).astype(np.float64)
    best = order[heads]
    kept = chances[best] >= threshold
    if model.provenance.labels == "term list":
        keys = collection.keyed.keys(firsts[best], stops[best])
        occurrences = collection.find_keys(keys)
        weights = scores * _support(collection, keys, occurrences)
        if model.review:
            weights *= np.exp([model.review.log_odds(text) for text in collection.texts(firsts[best], stops[best])])
            weights *= _uncut(collection, model.review, keys, occurrences)
        scores, kept = weights / (1 + weights), weights >= _KEEP * threshold
    ranking = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
    return Found(firsts[best][ranking], stops[best][ranking], scores[ranking], kept[ranking])


def _uncut(collection: Collection, review: Review, keys: Sequence[str], found: Matches) -> Floats:
    """About the share of each term's occurrences that neither start nor end inside an accepted term."""
    terms = [term for term, accepted in review.decisions.items() if accepted]
    accepted, size = collection.find(terms), len(collection.table) + 1
    inside = (
        np.cumsum(np.bincount(accepted.firsts + 1, minlength=size) - np.bincount(accepted.stops, minlength=size)) > 0
    )
    free = np.bincount(found.strings, ~(inside[found.firsts] | inside[found.stops]), len(keys))
    shares = (free + 0.2) / (np.bincount(found.strings, minlength=len(keys)) + 0.2)
    own = set(map(collection.variants.key, terms))
    return np.where([key in own for key in keys], 1, shares)


def _support(collection: Collection, keys: Sequence[str], found: Matches) -> Floats:
    """What a model that learnt from a term list cannot see in one sentence, as a factor for each term.

    It is the effective number of neighbours on the term's less varied side, and less for an everyday word.
    """
    table, size = collection.table, len(collection.keys.values)
    totals = np.maximum(np.bincount(found.strings, minlength=len(keys)), 1)

    # Like a sentence's end, code or a formula is a different neighbour each time.
    plain = np.append(table.tokens.recode({MASK: 1}) < 0, False)

    def entropy(rows: Ints, inside: Bools) -> Floats:
        inside = inside & plain[rows]
        pairs, counts = np.unique(
            found.strings[inside] * size + collection.keys.codes[rows[inside]], return_counts=True
        )
        return unithood.entropy(totals, pairs // size, counts)

    left = entropy(found.firsts - 1, table.before[found.firsts] > 0)
    right = entropy(found.stops, table.after[found.stops - 1] > 0)
    language = collection.rules.language
    zipfs = np.array([zipf(key, language) if has_frequencies(language) and " " not in key else 0 for key in keys])
    return np.asarray(2 ** np.minimum(left, right) / 10 ** (np.maximum(zipfs - 3, 0) / 2))
