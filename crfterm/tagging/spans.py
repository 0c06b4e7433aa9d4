"""Applying a model: from documents to their spans."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from crfterm.crf.lattice import Lattice
from crfterm.document import Bools, Document, Floats, Ints, Span, without_overlaps
from crfterm.joining import Findings, join_alike, marked
from crfterm.languages.cutting import cut
from crfterm.languages.forms import written
from crfterm.table import Column, Table
from crfterm.tagging.model import Model
from crfterm.tagging.review import Review
from crfterm.tagging.tidying import is_term, tidied

BATCH_TOKENS = 300_000
_BATCH_CELLS = 4_000_000


class Wanted(NamedTuple):
    """What tagging gives beside spans. Each takes time."""

    tokens: bool = True
    probabilities: bool = True
    documents: bool = True
    """Without, they come out joined or divided anyhow between sentences, and with no tags of `scheme: given`."""


EVERYTHING = Wanted()


def tagged(model: Model, document: Document, wanted: Wanted = EVERYTHING) -> Document:
    """The document with the model's spans in place of its own. The model must have its counts."""
    floor = model.threshold and model.threshold / (5 if model.review else 1)  # a review may raise a span
    return chosen(model, _with_candidates(model, document, floor, wanted), model.threshold)


def chosen(model: Model, document: Document, threshold: float | None) -> Document:
    """The document with those of its candidates that are terms."""
    if model.review:
        document = document.having(spans=list(_reviewed(model.review, document.spans)))
    if threshold is not None:
        document = above(document, threshold)
    if model.provenance.labels == "annotations":
        return document
    # No annotator showed this model where terms end, so its spans are held to the rules of a term list.
    language, review = model.featurizer.rules.language, model.review
    spans = [span for span in tidied(document, language) if is_term(written(span.text), language)]
    return document.having(spans=[span for span in spans if not review or review.log_odds(span.text) > -math.inf])


def _reviewed(review: Review, spans: Iterable[Span]) -> Iterator[Span]:
    factor = cache(lambda text: math.exp(review.log_odds(text)))
    for span in spans:
        if raised := (span.probability or 0) * factor(span.text):
            yield replace(span, probability=round(raised / (raised + 1 - (span.probability or 0)), 6))


def above(document: Document, threshold: float) -> Document:
    """Keep the spans that reach a threshold, likeliest first, skipping any that overlaps one already kept."""
    likely = [span for span in document.spans if (span.probability or 0) >= threshold]
    likely.sort(key=attrgetter("start", "end", "label"))
    likely.sort(key=attrgetter("probability"), reverse=True)
    return document.having(spans=without_overlaps(likely, len(document.text)))


class Runs(NamedTuple):
    """Spans as the rows of a table, `stops` excluded."""

    firsts: Ints
    stops: Ints
    labels: Ints
    probabilities: Floats
    """NaN where they are not known."""
    path: Ints
    """Each token's tag on the best path, if that was taken."""


def likely_runs(model: Model, table: Table, floor: float | None, *, probabilities: bool = True) -> Runs:
    """Every span that is at least as likely as `floor`, and holds nothing verbatim; with None, the best path's."""
    parts = [Runs(*[np.zeros(0, np.int64)] * 5)]  # type: ignore[arg-type]
    for shift, lattice in lattices(model, table):
        if floor is not None:
            (chunks, exact), path = lattice.likely_chunks(floor - 1e-6), parts[0].path
        else:
            chunks, path = lattice.best_chunks(), lattice.path
            known = probabilities and model.feature_set.training.probabilistic
            exact = lattice.probabilities(chunks) if known else np.full(len(chunks.firsts), np.nan)
        parts.append(Runs(chunks.firsts + shift, chunks.stops + shift, chunks.labels, exact.round(6), path))
    *spans, path = map(np.concatenate, zip(*parts, strict=True))
    clear = table.masks[spans[0]] == table.masks[spans[1]]
    return Runs._make([*(column[clear] for column in spans), path])


def candidates(model: Model, documents: Sequence[Document], floor: float | None) -> list[Document]:
    """The documents with the spans of `likely_runs`."""
    model = model.for_collection([documents])
    for document in documents:
        model.featurizer.check(document)
    found = (Findings.of(_with_candidates(model, whole, floor, EVERYTHING)) for whole in join_alike(documents))
    return [marked(d, [marks]) for d, marks in zip(documents, chain.from_iterable(found), strict=True)]


def _with_candidates(model: Model, document: Document, floor: float | None, wanted: Wanted) -> Document:
    document = cut(document, model.featurizer.rules)
    tokens = document.tokens
    assert tokens is not None
    runs = likely_runs(model, Table.of([document]), floor, probabilities=wanted.probabilities)
    order = np.argsort(runs.firsts, kind="stable")
    starts, ends = tokens.starts[runs.firsts[order]], tokens.ends[runs.stops[order] - 1]
    chances = None if np.isnan(runs.probabilities).any() else runs.probabilities[order].tolist()
    spans = Span.of(document.text, starts, ends, Column(runs.labels[order], model.chain.labels).strings(), chances)
    if not tokens.given and any(span.text != span.text.strip() for span in spans):
        spans = [_stripped(span) for span in spans if span.text.strip()]
    as_given = model.feature_set.scheme == "given" and wanted.tokens and wanted.documents
    path = Column(runs.path, model.weights.tags).strings() if as_given else []
    return document.having(spans=spans, tokens=replace(tokens, tags=path))


def _stripped(span: Span) -> Span:
    """A term in raw text neither starts nor ends with a space."""
    if (text := span.text.strip()) == span.text:
        return span
    start = span.start + span.text.index(text)
    return Span(start, start + len(text), text, span.label, span.probability)


def lattices(model: Model, table: Table, *, outside: Bools | None = None) -> Iterator[tuple[int, Lattice]]:
    """Runs of sentences that are small enough to decode at once, each with the number of its first token.

    The tokens that `outside` marks can only be O.
    """
    tags, bounds, reach = len(model.weights.tags), table.bounds, model.feature_set.reach
    max_tokens, max_sentences = min(BATCH_TOKENS, _BATCH_CELLS // tags), max(_BATCH_CELLS // tags**2, 1)
    first = 0
    while first < len(bounds) - 1:
        fitting = int(np.searchsorted(bounds, bounds[first] + max_tokens, side="right")) - 1
        stop = max(first + 1, min(fitting, first + max_sentences))
        # Columns are computed with the sentences around, so that it does not matter where a batch ends.
        low = max(int(np.searchsorted(bounds, bounds[first] - reach, side="right")) - 1, 0)
        high = min(int(np.searchsorted(bounds, bounds[stop] + reach)), len(bounds) - 1)
        scores = model.scores(table.sentences(low, high))[:, bounds[first] - bounds[low] : bounds[stop] - bounds[low]]
        if outside is not None and "O" in model.weights.tags:
            scores[np.ix_(model.chain.label_of >= 0, outside[bounds[first] : bounds[stop]])] = -np.inf
        yield int(bounds[first]), Lattice(model.chain, scores, bounds[first : stop + 1] - bounds[first])
        first = stop
