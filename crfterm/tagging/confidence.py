"""Sentences in the order in which an annotator would teach a model most."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from crfterm.document import Document, Span
from crfterm.errors import CrftermError
from crfterm.table import Table
from crfterm.tagging.model import Model
from crfterm.tagging.spans import lattices


def by_confidence(model: Model, tagged: Sequence[Document]) -> Iterator[Document]:
    """Each sentence as a document, lowest first by the probability of its best path."""
    if not model.feature_set.training.probabilistic:
        raise CrftermError("this model gives no probabilities to sort by. Train it with lbfgs.")
    parts = lattices(model.for_collection([tagged]), Table.of(tagged))
    chances = [paths[0][1] for _, lattice in parts for paths in lattice.best_paths(1)]
    sentences = [sentence for document in tagged for sentence in _sentences(document)]
    for number in np.argsort(chances, kind="stable").tolist():
        yield replace(sentences[number], meta={**sentences[number].meta, "confidence": float(f"{chances[number]:.6g}")})


def _sentences(document: Document) -> Iterator[Document]:
    tokens = document.tokens
    assert tokens is not None
    spans: list[list[Span]] = [[] for _ in range(tokens.sentence_count)]
    holders = np.searchsorted(tokens.bounds, tokens.covering(document.spans)[0], side="right") - 1
    for span, number in zip(document.spans, holders.tolist(), strict=True):
        spans[number].append(span)
    for number, own in enumerate(spans):
        sentence = replace(document, spans=own).sentences(number, number + 1)
        assert sentence.tokens is not None
        meta = {
            **document.meta,
            "document": document.id,
            "offset": int(tokens.starts[tokens.bounds[number]]) if number else 0,
        }
        yield replace(
            sentence, text=sentence.text[: sentence.tokens.ends[-1]], id=f"{document.id}#{number + 1}", meta=meta
        )
