"""Terms by span probability."""

from collections.abc import Iterator

import numpy as np
import regex

from crfterm.document import Document, Span
from crfterm.table import Column
from crfterm.tagging.model import Model
from crfterm.tagging.spans import candidates
from crfterm.tagging.workers import batches
from crfterm.terms.collection import Collection
from crfterm.terms.settings import Found
from crfterm.terms.tidying import trimmed

FLOOR = 0.01
OCCURRENCES = 3
_HAN = regex.compile(r"\p{Han}")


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
    ranking = np.argsort(-scores, kind="stable")
    best = order[heads][ranking]
    return Found(firsts[best], stops[best], scores[ranking], chances[best] >= threshold)


def tidied(document: Document, language: str) -> Iterator[Span]:
    """A tagged document's spans, trimmed. In Chinese, a sentence with no Chinese is code or a reference."""
    tokens = document.tokens
    assert tokens is not None
    edges = [*tokens.starts[tokens.bounds[:-1]].tolist(), len(document.text)]
    sentences = np.searchsorted(edges, [span.start for span in document.spans], side="right").tolist()
    read = {n: language != "zh" or _HAN.search(document.text, edges[n - 1], edges[n]) for n in set(sentences)}
    for span, sentence in zip(document.spans, sentences, strict=True):
        start, end = trimmed(span.text, language)
        if start < end and read[sentence]:
            yield Span(span.start + start, span.start + end, span.text[start:end], span.label, span.probability)
