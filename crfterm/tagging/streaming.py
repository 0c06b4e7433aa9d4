"""Tagging a stream of documents, in order and in bounded memory."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from crfterm.document import Document
from crfterm.languages.batches import Documents, Marks, batches, in_batches, marks_of, pieces, rejoined
from crfterm.languages.identify import UNSPACED, unspaced_language
from crfterm.tagging.model import Model
from crfterm.tagging.spans import tagged
from crfterm.workers import Workers


class Wanted(NamedTuple):
    """What a tagged document has beside its spans. Each takes time."""

    tokens: bool = True
    probabilities: bool = True


EVERYTHING = Wanted()


def tag_stream(
    model: Model, documents: Iterable[Document], workers: Workers, wanted: Wanted = EVERYTHING
) -> Iterator[Document]:
    waiting: deque[tuple[Document, int]] = deque()  # each with the number of its pieces
    if model.needs_counts:
        model = counted(model, documents := Documents(documents))

    def cut_up() -> Iterator[Document]:
        for document in documents:
            own = list(pieces(document))
            waiting.append((document, len(own)))
            yield from own

    results = chain.from_iterable(workers.map(_marks, (model, wanted), in_its_language(model, batches(cut_up()))))
    for first in results:
        document, count = waiting.popleft()
        yield rejoined(document, [first, *islice(results, count - 1)])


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


def _marks(shared: tuple[Model, Wanted], batch: list[Document]) -> list[Marks]:
    model, wanted = shared
    done = tagged(model, batch, probabilities=wanted.probabilities)
    return [marks_of(piece if wanted.tokens else piece.having(tokens=None)) for piece in done]
