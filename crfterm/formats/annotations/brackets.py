"""The text unchanged but for a pair of brackets round each term."""

import re
from collections import Counter
from collections.abc import Sequence

import regex

from crfterm.document import UNTYPED, Document, Problem, Span
from crfterm.formats.annotations.standoff import Spans
from crfterm.formats.annotations.target import Target

_MARK = re.compile(r"[][]|\n\s*\n")
_TERM = regex.compile(r"\[(?:[\u3400-\u9fff]|[^][\n]*?[^\W\d]{2})[^][\n]{0,80}\](?!\()")


def looks_like_brackets(text: str) -> bool:
    """Whether a third of the lines have a word in brackets, which is more than citations account for."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    return 3 * sum(_TERM.search(line[:1000]) is not None for line in lines) >= max(len(lines), 1)


def read(marked: str, source: str) -> Document:
    """Brackets may nest. A pair with no letter inside, as in `[1]`, is text, and so is one that has no partner."""
    pairs, opened, lone = [], [], []
    for mark in _MARK.finditer(marked + "\n\n"):
        if mark[0] == "[":
            opened.append(mark.start())
        elif mark[0] != "]":
            lone += opened
            opened.clear()
        elif not opened:
            lone.append(mark.start())
        elif any(map(str.isalpha, marked[(start := opened.pop()) : min(mark.start(), start + 200)])):
            pairs.append((start, mark.start()))
    removed = {place: count for count, place in enumerate(sorted(place for pair in pairs for place in pair))}
    text = "".join(character for place, character in enumerate(marked) if place not in removed)
    spans = Spans()
    for opening, closing in pairs:
        start, end = opening - removed[opening], closing - removed[closing]
        spans.add(Span(start, end, text[start:end]), source)
    spans.problems += [
        Problem("brackets with no partner, read as text", source, marked[max(place - 10, 0) : place + 10])
        for place in lone
    ]
    return spans.document(text, source, {}, source)


def write(document: Document, target: Target) -> str:
    text = document.text
    if target.predicted:
        starts = [0, *(span.end for span in document.spans)]
        marked = "".join(
            [f"{text[start : span.start]}[{span.text}]" for start, span in zip(starts, document.spans, strict=False)]
        )
    else:
        held = _nested(document.spans)
        marks = sorted([*((span.end, "]") for span in held), *((span.start, "[") for span in held)], key=_closing_first)
        starts = [0, *(place for place, _ in marks)]
        marked = "".join(text[start:place] + mark for start, (place, mark) in zip(starts, marks, strict=False))
    marked += text[starts[-1] :] + ("" if not text or text.endswith(("\n", "\r")) else "\n")
    if not target.predicted:
        _check(document, read(marked, document.source), target)
    return marked


def _closing_first(mark: tuple[int, str]) -> tuple[int, bool]:
    return mark[0], mark[1] == "["


def _nested(spans: Sequence[Span]) -> list[Span]:
    """Without those that cross another's edge."""
    held: list[Span] = []
    ends: list[int] = []
    for span in sorted({(s.start, s.end): s for s in spans}.values(), key=lambda span: (span.start, -span.end)):
        while ends and ends[-1] <= span.start:
            ends.pop()
        if not ends or span.end <= ends[-1]:
            held.append(span)
            ends.append(span.end)
    return held


def _check(document: Document, back: Document, target: Target) -> None:
    target.cannot_hold(
        "labels, which brackets do not show", document, [s for s in document.spans if s.label != UNTYPED]
    )
    own, found = (Counter(span.text for span in each.spans) for each in (document, back))
    for kind, texts in [
        ("spans that cross another, hold no letter or hold a bracket, and will not read back", own - found),
        ("terms that will be read back but were not marked, as where the text has brackets", found - own),
    ]:
        for text in texts.elements():
            target.note(Problem(kind, document.where(), text))
