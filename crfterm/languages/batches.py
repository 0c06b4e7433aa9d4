"""Documents in batches of about one size, with long ones in pieces."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np

from crfterm.document import Document
from crfterm.languages.identify import identify, language_code
from crfterm.languages.sentences import sentence_ends
from crfterm.spool import Spool

BATCH = 250_000
"""Characters. No result depends on it."""
PIECE = 100_000
"""A long document is tagged in pieces of about this size, and columns that look nearby stop at their ends."""

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def pieces(document: Document) -> list[tuple[int, Document]]:
    """Each with its offset. They end where sentences do, and a short document is its own."""
    if len(text := document.text) <= 1.5 * PIECE:
        return [(0, document)]
    document = document.having(spans=[], source=document.source or str(document.id))
    if (tokens := document.given_tokens) is None:
        places = range(PIECE, len(text) - PIECE // 2, PIECE)
        starts = [0, *(at + end for at in places if (end := _end_in(text[at : at + PIECE // 2])))]
        return [(start, document.part(start, end)) for start, end in pairwise([*starts, len(text)])]
    openings = tokens.starts[tokens.bounds[:-1]]
    edges = np.unique([0, *np.searchsorted(openings, range(PIECE, len(text), PIECE)), len(openings)]).tolist()
    own = [(int(openings[a]) if a else 0, document.sentences(a, b)) for a, b in pairwise(edges)]
    return own or [(0, document)]


def _end_in(text: str) -> int | None:
    """That of a paragraph, or else of a sentence away from the edges, where the text was cut blindly."""
    if blank := _BLANK_LINE.search(text):
        return blank.end()
    ends = sorted(end for end in sentence_ends(text) if end < len(text.rstrip()))
    return ends[len(ends) // 2] if ends else None


def batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        if batch and size + len(document.text) > BATCH:
            yield batch
            batch, size = [], 0
        batch.append(document)
        size += len(document.text) + 20
    if batch:
        yield batch


def in_batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Batches of their pieces, which have no spans, and their offsets as their ids."""
    return batches(
        piece.having(spans=[], meta={}, id=offset, source=document.source or str(document.id))
        for document in documents
        for offset, piece in pieces(document)
    )


class Documents:
    """Documents that can be gone over many times, and are kept on disk when they are many."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._spool: Spool[list[Document]] = Spool()
        self._batch: list[Document] = []
        self._size = 0
        for document in documents:
            self.append(document)

    def append(self, document: Document) -> None:
        if self._size > BATCH:
            self._spool.append(self._batch)
            self._batch, self._size = [], 0
        self._batch.append(document)
        self._size += len(document.text) + 20

    def __iter__(self) -> Iterator[Document]:
        return chain(chain.from_iterable(self._spool), self._batch)


def language_of(documents: Iterable[Document], language: str | None) -> tuple[str, Iterator[Document]]:
    """The language, as given or as the first documents look, and all the documents, still unread beyond those."""
    rest = iter(documents)
    if language:
        return language_code(language), rest
    first, size = [], 0
    for document in rest:
        first.append(document)
        if (size := size + len(document.text) + 1) > PIECE:
            break
    return identify([document.masked() for document in first]), chain(first, rest)
