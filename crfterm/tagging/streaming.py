"""Tagging a stream of documents, in order and in bounded memory."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from crfterm.document import Document
from crfterm.joining import Findings, join_alike, marked
from crfterm.languages.batches import Documents, batches, in_batches, pieces
from crfterm.languages.identify import UNSPACED, unspaced_language
from crfterm.tagging.model import Model
from crfterm.tagging.spans import EVERYTHING, Wanted, tagged
from crfterm.workers import Workers


def tag_stream(
    model: Model, documents: Iterable[Document], workers: Workers, wanted: Wanted = EVERYTHING
) -> Iterator[Document]:
    waiting: deque[tuple[Document, list[int]]] = deque()  # each with the offsets of its pieces
    if model.needs_counts:
        model = counted(model, documents := Documents(documents))

    def cut_up() -> Iterator[Document]:
        for document in documents:
            model.featurizer.check(document)
            own = pieces(document)
            if wanted.documents:
                waiting.append((document, [offset for offset, _ in own]))
            for _, piece in own:
                yield piece

    wholes = chain.from_iterable(map(join_alike, in_its_language(model, batches(cut_up()))))
    if not wanted.documents:
        yield from workers.map(_tagged, (model, wanted), wholes)
        return
    results = chain.from_iterable(workers.map(_findings, (model, wanted), wholes))
    for first in results:
        document, offsets = waiting.popleft()
        yield marked(document, [first, *islice(results, len(offsets) - 1)], offsets)


def counted(model: Model, documents: Iterable[Document]) -> Model:
    """The model with the counts of these documents."""
    return model.for_collection(in_batches(documents))


def in_its_language(model: Model, parts: Iterable[list[Document]]) -> Iterator[list[Document]]:
    language = model.featurizer.rules.language
    for number, batch in enumerate(parts):
        texts = [] if number else [document.text for document in batch]
        if sum(map(len, texts)) > 50 and (unspaced_language(texts) is None) == (language in UNSPACED):
            logging.getLogger(__name__).warning("the model is for %s, and the text seems not to be", language)
        yield batch


def _tagged(shared: tuple[Model, Wanted], whole: Document) -> Document:
    model, wanted = shared
    done = tagged(model, whole, wanted)
    return done if wanted.tokens else done.having(tokens=None)


def _findings(shared: tuple[Model, Wanted], whole: Document) -> Findings:
    return Findings.of(_tagged(shared, whole))
