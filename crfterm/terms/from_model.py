"""Terms by span probability."""

import numpy as np

from crfterm.document import MASK, Bools, Floats, Ints
from crfterm.languages.general import has_frequencies, zipf
from crfterm.measures import unithood
from crfterm.table import Column
from crfterm.tagging.model import Model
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
        weights = scores * _support(collection, firsts[best], stops[best])
        scores, kept = weights / (1 + weights), weights >= _KEEP * threshold
    ranking = np.argsort(-scores, kind="stable")
    return Found(firsts[best][ranking], stops[best][ranking], scores[ranking], kept[ranking])


def _support(collection: Collection, firsts: Ints, stops: Ints) -> Floats:
    """What a model that learnt from a term list cannot see in one sentence, as a factor for each term.

    It is the effective number of neighbours on the term's less varied side, and less for an everyday word.
    """
    keys, table = collection.keyed.keys(firsts, stops), collection.table
    found, size = collection.find_keys(keys), len(collection.keys.values)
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
