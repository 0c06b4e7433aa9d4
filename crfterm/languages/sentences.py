"""Where sentences end, and which line breaks are only wrapping."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import NDArray

from crfterm.document import Bools, code_points
from crfterm.languages.forms import CJK, QUOTE_MARKS

_CLOSERS = r"""[\p{Pe}\p{Pf}"']*+"""
_ABBREVIATIONS = (
    r"\p{Lu}|\p{L}\.\p{L}|(?i:al|approx|ca|cf|dr|eqs?|ex|figs?|inc|ltd|mme|mrs?|ms|pp?|prof|refs?|sec|sra?|st|"
    r"tab|viz|vol|vs)|Nos?"
)
_END = regex.compile(
    rf"""
      [。｡！？।؟։]++ {_CLOSERS}
    | (?<![!?]) [!?]++ {_CLOSERS} (?=[\s{CJK}])
    | (?<=[{CJK}]) [!?]++ {_CLOSERS}
    | [.．] (?<=[{CJK}].) {_CLOSERS} (?![\d.．]|[a-z]{{1,4}}+(?![a-z]))
    | [.．] (?<!(?<![\p{{Latin}}\d])(?:{_ABBREVIATIONS}).) {_CLOSERS} (?=[{CJK}]|\s++[^\p{{Ll}},;:])
    | (?<![^\r\n]) \d\d?(?:\.\d\d?)*+ [ \u3000]++ (?=[{CJK}][^\r\n。，,]{{0,30}}(?:[\r\n]|\Z))  # a heading's number
    | (?<![^\r\n]) [ ]{{0,12}}+ (?:\#{{1,6}}+|[*•●]) [ ]++  # the mark of a heading or of an item
    | [\t\v\f\x85\u2028\u2029]
    """,
    regex.VERBOSE,
)
_MAY_END = [ord(mark) for mark in "。｡！？।؟։!?.．\t\v\f\x85\u2028\u2029"]
_LINE = re.compile(rf"(?:{QUOTE_MARKS})?([^\r\n]*)(?:\r\n?|\n|\Z)")
_FINISHED = regex.compile(rf"[。｡！？!?.．：:；;]{_CLOSERS}\Z")
_PROSE = regex.compile(rf"[。｡！？，]|[.．!?](?:[\s{CJK}]|\Z)")
_OPENS_BLOCK = regex.compile(r"\s*(?:[-*•·#|]+\s|[(（]?\d{1,2}(?:[)）、]|\.\s))|\u3000")
_WIDE = regex.compile(rf"[{CJK}\u3000-\u303f\uff01-\uff60]")
_WIDE_RUN = regex.compile(f"{_WIDE.pattern}++")
_WIDEST_PAGE = 200


def sentence_ends(text: str) -> list[int]:
    """The offsets after which a new sentence may start, in no order."""
    ends, start = _marked_ends(text), 0
    for block in text.split("\n\n"):
        if "\n" in block or "\r" in block:
            for paragraph in _paragraphs(block):
                wrapped = _wrapped([line for line, _ in paragraph]) if len(paragraph) > 1 else ()
                ends += [start + end for number, (_, end) in enumerate(paragraph) if number not in wrapped]
        ends.append(start + len(block))
        start += len(block) + 2
    return ends


def _marked_ends(text: str) -> list[int]:
    """Where the matches of `_END` end. It is too slow to try everywhere, or on the plainest full stops."""
    points = code_points(f"\n{text}\n")
    places = np.flatnonzero(np.isin(points[1:-1], _MAY_END, kind="table") | (points[:-2] == 10) | (points[:-2] == 13))
    before, here, after = points[places], points[places + 1], points[places + 2]
    plain = (_han(after) | (after == 10)) & ((here == ord("。")) | ((here == ord(".")) & _han(before)))
    idle = _han(here) | (here == 10) | ((here == ord(".")) & (before < 128) & (after >= ord("0")) & (after <= ord("9")))
    ends, done = [], 0
    for place in places[~plain & ~idle].tolist():
        if place >= done and (match := _END.match(text, place)):
            ends.append(done := match.end())
    return [*ends, *(places[plain] + 1).tolist()]


def _han(points: NDArray[np.uint32]) -> Bools:
    return (points >= 0x4E00) & (points <= 0x9FA5)


def _paragraphs(text: str) -> Iterator[list[tuple[str, int]]]:
    """Runs of lines that are not blank, each line with the offset of its end."""
    paragraph: list[tuple[str, int]] = []
    for match in _LINE.finditer(text):
        if line := match[1].rstrip():
            paragraph.append((line, match.end(1)))
        elif paragraph:
            yield paragraph
            paragraph = []


def _wrapped(lines: list[str]) -> set[int]:
    """The lines of a paragraph that stop only because the page does.

    Such a line is unfinished and about as wide as the widest, and most unfinished lines of its paragraph
    are like it. That leaves out headings, lists of terms, and text with one sentence a line.
    A line that ends in a Chinese comma goes on too.
    """
    unfinished = [
        number
        for number, (line, following) in enumerate(pairwise(lines))
        if not _FINISHED.search(line[-8:]) and not _OPENS_BLOCK.match(following) and not line.startswith("#")
    ]
    if not unfinished or not any(map(_PROSE.search, lines)):
        return set()
    widths = [len(line) + (len(line) <= _WIDEST_PAGE and len(line) - len(_WIDE_RUN.sub("", line))) for line in lines]
    page = sorted(widths)[len(widths) * 4 // 5]
    after_comma = {number for number in unfinished if lines[number].endswith(("，", "、"))}
    if page > _WIDEST_PAGE:
        return after_comma
    full = {n for n in unfinished if widths[n] + _first_word(lines[n + 1]) >= 0.75 * page}
    return (full if 2 * len(full) >= len(unfinished) else set()) | after_comma


def _first_word(line: str) -> int:
    """The room that the start of a line would have needed on the line before."""
    match = regex.match(r"\s*([\p{L}\d-]*)", _WIDE.sub("。", line[:40]))
    return len(match[1]) + 2 if match else 0
