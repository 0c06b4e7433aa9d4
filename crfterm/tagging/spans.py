"""Applying a model: from documents to their spans."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

import numpy as np

from crfterm.crf.lattice import Lattice
from crfterm.document import MASK, Document, Span, without_overlaps
from crfterm.languages.forms import written
from crfterm.table import Table
from crfterm.tagging.model import Model
from crfterm.tagging.review import Review
from crfterm.tagging.tidying import is_term, tidied

BATCH_TOKENS = 100_000
_BATCH_CELLS = 8_000_000


def tagged(model: Model, documents: Sequence[Document]) -> list[Document]:
    """The documents with the model's spans in place of their own."""
    floor = model.threshold and model.threshold / (5 if model.review else 1)  # a review may raise a span
    return [chosen(model, document, model.threshold) for document in candidates(model, documents, floor)]


def chosen(model: Model, document: Document, threshold: float | None) -> Document:
    """The document with those of its candidates that are terms."""
    if model.review:
        document = replace(document, spans=list(_reviewed(model.review, document.spans)))
    if threshold is not None:
        document = above(document, threshold)
    if model.provenance.labels == "annotations":
        return document
    # No annotator showed this model where terms end, so its spans are held to the rules of a term list.
    language, review = model.featurizer.rules.language, model.review
    spans = [span for span in tidied(document, language) if is_term(written(span.text), language)]
    return replace(document, spans=[span for span in spans if not review or review.log_odds(span.text) > -math.inf])


def _reviewed(review: Review, spans: Iterable[Span]) -> Iterator[Span]:
    factor = cache(lambda text: math.exp(review.log_odds(text)))
    for span in spans:
        if raised := (span.probability or 0) * factor(span.text):
            yield replace(span, probability=round(raised / (raised + 1 - (span.probability or 0)), 6))


def above(document: Document, threshold: float) -> Document:
    """Keep the spans that reach a threshold, likeliest first, skipping any that overlaps one already kept."""
    likely = [span for span in document.spans if (span.probability or 0) >= threshold]
    likely.sort(key=lambda span: (-(span.probability or 0), span.start, span.end, span.label))
    return replace(document, spans=without_overlaps(likely, len(document.text)))


def candidates(model: Model, documents: Sequence[Document], floor: float | None) -> list[Document]:
    """The documents with every span that is at least as likely as `floor`; with None, the best path's."""
    model = model.for_collection(documents)
    documents = [model.featurizer.cut(document) for document in documents]
    cuts = [document.tokens for document in documents if document.tokens is not None]
    table = Table.of(documents)
    starts, ends = (
        np.concatenate([np.zeros(0, np.int64), *side]) for side in ([c.starts for c in cuts], [c.ends for c in cuts])
    )
    owners = np.repeat(np.arange(len(cuts)), list(map(len, cuts)))
    spans: list[list[Span]] = [[] for _ in documents]
    path: list[str] = []
    masks = np.cumsum(np.append(0, table.tokens.recode({MASK: 1}) > 0))
    for shift, lattice in lattices(model, table):
        probabilities: Iterable[float | None]
        if floor is not None:
            chunks, exact = lattice.likely_chunks(floor - 1e-6)
            probabilities = exact.round(6).tolist()
        else:
            chunks = lattice.best_chunks()
            known = model.feature_set.training.probabilistic
            probabilities = lattice.probabilities(chunks).round(6).tolist() if known else [None] * len(chunks.firsts)
            if model.feature_set.scheme == "given":
                path += map(model.weights.tags.__getitem__, lattice.path.tolist())
        firsts, lasts = chunks.firsts + shift, chunks.stops + shift - 1
        places = (owners[firsts].tolist(), starts[firsts].tolist(), ends[lasts].tolist(), chunks.labels.tolist())
        clear = (masks[lasts + 1] == masks[firsts]).tolist()
        for owner, start, end, label, probability in compress(zip(*places, probabilities, strict=True), clear):
            spans[owner] += _span(documents[owner], start, end, model.chain.labels[label], probability)
    stops = np.cumsum(list(map(len, cuts))).tolist()
    return [
        replace(
            document, spans=found, tokens=replace(cut, tags=path[stop - len(cut) : stop]), problems=(), discontinuous=()
        )
        for document, cut, found, stop in zip(documents, cuts, spans, stops, strict=True)
    ]


def _span(document: Document, start: int, end: int, label: str, probability: float | None) -> list[Span]:
    text = document.text[start:end]
    if document.given_tokens is None:  # a term in raw text neither starts nor ends with a space
        start += len(text) - len(text.lstrip())
        text = text.strip()
    return [Span(start, start + len(text), text, label, probability)] if text else []


def lattices(model: Model, table: Table) -> Iterator[tuple[int, Lattice]]:
    """Runs of sentences that are small enough to decode at once, each with the number of its first token."""
    tags, bounds, reach = len(model.weights.tags), table.bounds, model.feature_set.reach
    max_tokens = min(BATCH_TOKENS, _BATCH_CELLS // max(tags, len(model.index.templates)))
    max_sentences = _BATCH_CELLS // tags**2
    first = 0
    while first < len(bounds) - 1:
        fitting = int(np.searchsorted(bounds, bounds[first] + max_tokens, side="right")) - 1
        stop = max(first + 1, min(fitting, first + max_sentences))
        # Columns are computed with the sentences around, so that it does not matter where a batch ends.
        low = max(int(np.searchsorted(bounds, bounds[first] - reach, side="right")) - 1, 0)
        high = min(int(np.searchsorted(bounds, bounds[stop] + reach)), len(bounds) - 1)
        features = model.features(table.sentences(low, high))[bounds[first] - bounds[low] : bounds[stop] - bounds[low]]
        yield int(bounds[first]), model.lattice(features, bounds[first : stop + 1] - bounds[first])
        first = stop
