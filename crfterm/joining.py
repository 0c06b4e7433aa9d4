"""Many short documents as one, which is much quicker to work on, and the way back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby, pairwise, repeat
from operator import add, attrgetter
from typing import Any

import numpy as np

from crfterm.document import Document, Ints, Span, Tokens
from crfterm.integers import chained

Marks = tuple[list[Span], Tokens | None]
"""What was found in a document, or in a piece of one."""

_GAP = "\n\n"


def join(documents: Sequence[Document], *, spans: bool = False) -> Document:
    """It is cut if they all are, and has the columns that they all have."""
    texts = [document.text for document in documents]
    parts = list(accumulate([len(text) + len(_GAP) for text in texts[:-1]], initial=0))
    placed = list(zip(parts, documents, strict=False))
    verbatim = [(at + start, at + end) for at, document in placed for start, end in document.verbatim]
    own = _moved([document.spans for document in documents], parts) if spans else []
    cuts, tokens = [document.tokens for document in documents if document.tokens is not None], None
    if len(cuts) == len(documents):
        columns = [[*chain.from_iterable(each)] for each in zip(*(c.columns for c in cuts if len(c)), strict=False)]
        tokens = replace(_concatenated(cuts, parts[: len(cuts)]), given=all(c.given for c in cuts), columns=columns)
    return Document(_GAP.join(texts), tokens=tokens, verbatim=verbatim, parts=parts).having(spans=own)


def join_alike(documents: Iterable[Document]) -> Iterator[Document]:
    """Each run of raw text as one, and each run of documents that came cut."""
    return (join(list(run)) for _, run in groupby(documents, lambda document: document.given_tokens is None))


@dataclass(frozen=True)
class Findings:
    """The spans and tokens of documents that were joined, in a form that is quick to send to another process."""

    parts: Sequence[int]
    starts: Ints
    ends: Ints
    others: list[list[Any]]
    """The spans' texts, labels and probabilities."""
    tokens: Tokens | None

    @classmethod
    def of(cls, whole: Document) -> "Findings":
        starts, ends, *others = _fields(whole.spans)
        return cls(whole.parts, np.array(starts, np.int64), np.array(ends, np.int64), others, whole.tokens)

    def __iter__(self) -> Iterator[Marks]:
        """Those of each document, counted from its own start."""
        edges, shifts = _divided(self.starts, self.parts)
        starts, ends = (self.starts - shifts).tolist(), (self.ends - shifts).tolist()
        spans = Span.many(starts, ends, *self.others)
        cuts = repeat(None) if self.tokens is None else tokens_apart(self.tokens, self.parts)
        return zip(map(spans.__getitem__, map(slice, edges, edges[1:])), cuts, strict=False)


def tokens_apart(whole: Tokens, parts: Sequence[int]) -> Iterator[Tokens]:
    """Those of each document that was joined."""
    edges, shifts = _divided(whole.starts, parts)
    starts, ends = whole.starts - shifts, whole.ends - shifts
    for (a, b), (c, d) in zip(pairwise(edges), pairwise(np.searchsorted(whole.bounds, edges).tolist()), strict=True):
        yield Tokens(starts[a:b], ends[a:b], whole.bounds[c : d + 1] - a, tags=whole.tags[a:b])


def marked(document: Document, marks: Sequence[Marks], shifts: Sequence[int] = (0,)) -> Document:
    """The document with the marks of its pieces, which start at `shifts`, in place of its own."""
    spans, tokens = marks[0]
    if len(marks) > 1:
        spans = _moved([own for own, _ in marks], shifts)
        if cuts := [cut for _, cut in marks if cut is not None]:
            tokens = replace(_concatenated(cuts, shifts), tags=[tag for cut in cuts for tag in cut.tags])
    if tokens is not None and (given := document.given_tokens) is not None:
        tokens = replace(given, tags=tokens.tags)
    return document.having(spans=spans, tokens=tokens, problems=(), discontinuous=())


def _moved(groups: Sequence[Sequence[Span]], shifts: Sequence[int]) -> list[Span]:
    starts, ends, *others = _fields([*chain.from_iterable(groups)])
    each = [shift for shift, group in zip(shifts, groups, strict=False) for _ in group]
    return Span.many([*map(add, starts, each)], [*map(add, ends, each)], *others)


def _fields(spans: Sequence[Span]) -> list[list[Any]]:
    return [[*map(attrgetter(name), spans)] for name in Span.__slots__]


def _concatenated(cuts: Sequence[Tokens], shifts: Sequence[int]) -> Tokens:
    sizes = np.array([len(cut.starts) for cut in cuts], np.int64)
    moved = np.repeat(np.array(shifts, np.int64), sizes)
    firsts = np.repeat(np.cumsum(sizes) - sizes, [cut.sentence_count for cut in cuts])
    bounds = np.append(0, chained(cut.bounds[1:] for cut in cuts) + firsts)
    return Tokens(chained(cut.starts for cut in cuts) + moved, chained(cut.ends for cut in cuts) + moved, bounds)


def _divided(starts: Ints, parts: Sequence[int]) -> tuple[list[int], Ints]:
    """For offsets that rise: how many come before each part and the end, and where the part of each starts."""
    edges = np.append(np.searchsorted(starts, parts), len(starts))
    return edges.tolist(), np.repeat(parts, np.diff(edges))
