"""Spans whose offsets were counted by another program."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from crfterm.document import Problem, Span


class Entry(NamedTuple):
    start: int
    end: int
    text: str | None
    label: str
    where: str


class Spans:
    """The distinct spans of one document, and an account of those that it cannot hold."""

    def __init__(self) -> None:
        self._spans: dict[tuple[int, int, str], Span] = {}
        self.problems: list[Problem] = []

    def add(self, span: Span, where: str) -> None:
        if self._spans.setdefault((span.start, span.end, span.label), span) is not span:
            self.problems.append(Problem("spans given twice, counted once", where, span.text))

    def misplaced(self, text: str, where: str) -> None:
        self.problems.append(Problem("spans whose offsets do not match their text, left out", where, text, lost=True))

    def discontinuous(self, text: str, where: str) -> None:
        self.problems.append(Problem("discontinuous spans, left out", where, text, lost=True))

    def ordered(self) -> list[Span]:
        return [self._spans[key] for key in sorted(self._spans)]


def place(text: str, entries: Sequence[Entry], spans: Spans) -> None:
    """Add the entries, by the way of counting that fits most of their quoted texts."""
    best: list[Span | None] = []
    for offsets in _countings(text):
        found = [_span(text, entry, offsets) for entry in entries]
        if not best or found.count(None) < best.count(None):
            best = found
        if None not in best:
            break
    for entry, span in zip(entries, best, strict=True):
        if span is None:
            spans.misplaced(entry.text or "", entry.where)
        else:
            spans.add(span, entry.where)


def _countings(text: str) -> Iterator[dict[int, int] | None]:
    """From their offsets to ours: the same; with a BOM; with line ends of one or two characters; in UTF-16."""
    yield None
    for start, widths in [
        (1, [1] * len(text)),
        (0, [int(character != "\r") for character in text]),
        (0, [2 if character == "\n" else 1 for character in text]),
        (0, [2 if character > "\uffff" else 1 for character in text]),
    ]:
        yield {theirs: ours for ours, theirs in reversed(list(enumerate(accumulate(widths, initial=start))))}


def _span(text: str, entry: Entry, offsets: dict[int, int] | None) -> Span | None:
    start, end = entry[:2] if offsets is None else (offsets.get(entry.start, -1), offsets.get(entry.end, -1))
    own = text[start:end]
    if not 0 <= start < end <= len(text) or not own.strip():
        return None
    if entry.text is not None and own.split() != entry.text.split():
        return None
    start += len(own) - len(own.lstrip())
    return Span(start, start + len(own.strip()), own.strip(), entry.label)
