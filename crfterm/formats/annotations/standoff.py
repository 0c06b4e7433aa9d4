"""Spans whose offsets were counted by another program."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from crfterm.document import UNTYPED, Document, Problem, Range, Span
from crfterm.errors import CrftermError

DISCONTINUOUS = "discontinuous spans, left out"


class Entry(NamedTuple):
    ranges: Sequence[Range]
    text: str | None
    label: str
    where: str
    probability: float | None = None


class Spans:
    """The distinct spans of one document, and an account of those that it cannot hold."""

    def __init__(self) -> None:
        self._spans: dict[tuple[int, int, str], Span] = {}
        self._discontinuous: list[list[Span]] = []
        self.problems: list[Problem] = []

    def add(self, span: Span, where: str) -> None:
        if self._spans.setdefault((span.start, span.end, span.label), span) is not span:
            self.problems.append(Problem("spans given twice, counted once", where, span.text))

    def misplaced(self, text: str, where: str) -> None:
        self.problems.append(Problem("spans whose offsets do not match their text, left out", where, text, lost=True))

    def add_fragments(self, text: str, fragments: Sequence[Span], where: str) -> None:
        """Fragments with only a line end between them are one span, which is how brat writes that."""
        start, end = fragments[0].start, fragments[-1].end
        gaps = [text[one.end : other.start] for one, other in pairwise(fragments)]
        if all(gap.isspace() and ("\n" in gap or "\r" in gap) for gap in gaps):
            self.add(replace(fragments[0], end=end, text=text[start:end]), where)
        else:
            self._discontinuous.append(list(fragments))
            self.problems.append(Problem(DISCONTINUOUS, where, " ".join(each.text for each in fragments), lost=True))

    def document(self, text: str, identifier: Any, meta: Mapping[str, Any], source: str) -> Document:
        spans, identifier = (
            [self._spans[key] for key in sorted(self._spans)],
            source if identifier is None else identifier,
        )
        return Document(
            text, spans, identifier, meta, source=source, problems=self.problems, discontinuous=self._discontinuous
        )


def label_of(given: Any, where: str) -> str:
    label = UNTYPED if given in (None, "") else str(given) if type(given) is int else given
    if not isinstance(label, str) or not label.isprintable() or not label.strip():
        raise CrftermError(f'{where}: a span\'s "label" must be one line of text')
    return label.strip()


def place(text: str, entries: Sequence[Entry], *, utf16: bool = False) -> Spans:
    """The entries as spans, by the way of counting that fits most of their quoted texts."""
    best: list[list[Span]] = []
    for offsets in [_offsets(_utf16_widths(text))] if utf16 else _countings(text):
        found = [_fragments(text, entry, offsets) for entry in entries]
        if not best or found.count([]) < best.count([]):
            best = found
        if [] not in best:
            break
    spans = Spans()
    for entry, fragments in zip(entries, best, strict=True):
        if fragments:
            spans.add_fragments(text, fragments, entry.where)
        else:
            spans.misplaced(entry.text or "{}–{}".format(*entry.ranges[0]), entry.where)
    return spans


def utf16_offsets(text: str) -> list[int]:
    """Each offset as JavaScript counts it."""
    return list(accumulate(_utf16_widths(text), initial=0))


def _countings(text: str) -> Iterator[dict[int, int] | None]:
    """From their offsets to ours: the same; with a BOM; with line ends of one or two characters; in UTF-16."""
    yield None
    yield _offsets([1] * len(text), 1)
    yield _offsets([int(character != "\r") for character in text])
    yield _offsets([2 if character == "\n" else 1 for character in text])
    yield _offsets(_utf16_widths(text))


def _utf16_widths(text: str) -> list[int]:
    return [2 if character > "\uffff" else 1 for character in text]


def _offsets(widths: list[int], start: int = 0) -> dict[int, int]:
    return {theirs: ours for ours, theirs in reversed(list(enumerate(accumulate(widths, initial=start))))}


def _fragments(text: str, entry: Entry, offsets: dict[int, int] | None) -> list[Span]:
    """Empty if the entry does not fit."""
    fragments = []
    for start, end in entry.ranges:
        start, end = (start, end) if offsets is None else (offsets.get(start, -1), offsets.get(end, -1))
        own = text[start:end]
        if not 0 <= start < end <= len(text) or not own.strip():
            return []
        start += len(own) - len(own.lstrip())
        fragments.append(Span(start, start + len(own.strip()), own.strip(), entry.label, entry.probability))
    fits = entry.text is None or [word for each in fragments for word in each.text.split()] == entry.text.split()
    return fragments if fits else []
