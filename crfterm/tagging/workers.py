"""Tagging a stream of documents in batches, in this process or in several, always in order."""

import logging
import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain

from crfterm.document import Document
from crfterm.languages.identify import UNSPACED, identify, language_code, unspaced_language
from crfterm.tagging.model import Model
from crfterm.tagging.spans import BATCH_TOKENS, tagged

_model: Model  # in a worker, the model that it tags with


def tag_stream(model: Model, documents: Iterable[Document], jobs: int) -> Iterator[Document]:
    model, parts = in_batches(model, documents)
    if jobs == 1:
        for batch in parts:
            yield from tagged(model, batch)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (model,)) as pool:
        waiting: deque[Future[list[Document]]] = deque()
        for batch in parts:
            waiting.append(pool.submit(_tag, batch))
            if len(waiting) > jobs:
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()


def in_batches(model: Model, documents: Iterable[Document]) -> tuple[Model, Iterator[list[Document]]]:
    """The model, with the counts of all the documents if it needs them, and the documents in batches."""
    if model.featurizer.counts_input:
        documents = list(documents)
        model = model.for_collection(documents)
    return model, _in_its_language(model, batches(documents))


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 1
        if size >= BATCH_TOKENS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def language_of(documents: Iterable[Document], language: str | None) -> tuple[str, Iterator[Document]]:
    """The language, as given or as the first documents look, and all the documents, still unread beyond those."""
    parts = batches(documents)
    first = next(parts, [])
    language = language_code(language) if language else identify([document.masked() for document in first])
    return language, chain(first, chain.from_iterable(parts))


def _in_its_language(model: Model, parts: Iterator[list[Document]]) -> Iterator[list[Document]]:
    language = model.featurizer.rules.language
    for number, batch in enumerate(parts):
        texts = [] if number else [document.text for document in batch]
        if sum(map(len, texts)) > 50 and (unspaced_language(texts) is None) == (language in UNSPACED):
            logging.getLogger(__name__).warning("the model is for %s, and the text seems not to be", language)
        yield batch


def _start(model: Model) -> None:
    global _model
    _model = model
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops the pool


def _tag(batch: list[Document]) -> list[Document]:
    return tagged(_model, batch)
