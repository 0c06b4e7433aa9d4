"""Documents in batches of about one size, with long ones in pieces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from crfterm.document import Document, Span, Tokens, joined
from crfterm.languages.identify import identify, language_code
from crfterm.languages.sentences import sentence_ends
from crfterm.spool import Spool

BATCH = 250_000
"""Characters. No result depends on it."""
PIECE = 100_000
"""A long document is tagged in pieces of about this size, and columns that look nearby stop at their ends."""

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")

Marks = tuple[list[Span], Tokens | None]
"""What was found in a piece, counted from the start of its document."""


def pieces(document: Document) -> Iterator[Document]:
    """They end where sentences do, and have no spans. Each has its offset as its id."""
    text, tokens = document.text, document.given_tokens
    document = document.having(spans=[], meta={}, id=0, source=document.source or str(document.id))
    if len(text) <= 1.5 * PIECE or (tokens is not None and not len(tokens)):
        yield document
    elif tokens is not None:
        cuts = np.searchsorted(tokens.starts[tokens.bounds[:-1]], range(PIECE, len(text), PIECE))
        for first, stop in pairwise(np.unique([0, *cuts, tokens.sentence_count]).tolist()):
            start = int(tokens.starts[tokens.bounds[first]]) if first else 0
            yield document.sentences(first, stop).having(id=start)
    else:
        start = 0
        for at in range(PIECE, len(text) - PIECE // 2, PIECE):
            if end := _end_in(text[at : at + PIECE // 2]):
                yield document.part(start, at + end).having(id=start)
                start = at + end
        yield document.part(start, len(text)).having(id=start)


def _end_in(text: str) -> int | None:
    """That of a paragraph, or else of a sentence away from the edges, where the text was cut blindly."""
    if blank := _BLANK_LINE.search(text):
        return blank.end()
    ends = sorted(end for end in sentence_ends(text) if end < len(text.rstrip()))
    return ends[len(ends) // 2] if ends else None


def marks_of(piece: Document) -> Marks:
    shift, spans, tokens = int(piece.id), piece.spans, piece.tokens
    if not shift:
        return spans, tokens
    spans = [Span(s.start + shift, s.end + shift, s.text, s.label, s.probability) for s in spans]
    return spans, None if tokens is None else replace(tokens, starts=tokens.starts + shift, ends=tokens.ends + shift)


def rejoined(document: Document, marks: Sequence[Marks]) -> Document:
    """The document with the marks of its pieces in place of its own."""
    spans, tokens = marks[0]
    if len(marks) > 1:
        spans, cuts = [span for own, _ in marks for span in own], [cut for _, cut in marks if cut is not None]
        tags, firsts = [tag for cut in cuts for tag in cut.tags], np.cumsum([0, *map(len, cuts)])
        bounds = np.append(0, joined(cut.bounds[1:] + first for cut, first in zip(cuts, firsts, strict=False)))
        whole = document.given_tokens or Tokens(joined(c.starts for c in cuts), joined(c.ends for c in cuts), bounds)
        tokens = replace(whole, tags=tags) if cuts else None
    return document.having(spans=spans, tokens=tokens, problems=(), discontinuous=())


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
    """Batches of their pieces."""
    return batches(chain.from_iterable(map(pieces, documents)))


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
