"""Cutting text into characters, with arrays and not a token at a time."""

from functools import cache

import numpy as np
import regex
from numpy.typing import NDArray

from crfterm.document import Ints, code_points
from crfterm.languages.forms import CJK, PINYIN_GLOSS, QUOTE_MARKS
from crfterm.languages.rules import TokenRules

SPACED = rf"[^\s{CJK}。，、；：！？“”‘’（）《》]"

_CLASSES = [r"[^\s\p{Cf}]", r"\p{M}", r"[\p{Latin}\d]", r"\s", r"[\r\n]", f"[{CJK}]", SPACED, r"(?s:.)"]
_SOLID, _MARK, _LATIN, _SPACE, _LINE_END, _UNSPACED, _SPACED = (1 << bit for bit in range(7))
_SKIPPED = {">": regex.compile(QUOTE_MARKS), "(": regex.compile(PINYIN_GLOSS)}


def tokens(text: str, rules: TokenRules, breaks: Ints) -> tuple[Ints, Ints]:
    """Where they start and end. A token is a character with its combining marks, or a run of spaces that separates.

    `breaks` are the edges of the sentences, in order.
    """
    points = code_points(text)
    kinds = np.concatenate([[0], _kinds(points), [0]], dtype=np.uint8, casting="unsafe")
    skipped = np.zeros(len(kinds), bool)
    for opening, pattern in _SKIPPED.items():
        for place in np.flatnonzero(points == ord(opening)).tolist():
            if match := pattern.match(text, place):
                skipped[place + 1 : match.end() + 1] = True
    solid = (kinds & _SOLID > 0) & ~skipped
    joins = solid[:-1] & solid[1:] & (kinds[1:] & _MARK > 0)  # at each offset, whether a token runs across it
    if rules.runs:
        bases = np.maximum.accumulate(np.where(joins, 0, np.arange(1, len(kinds))))
        joins[1:] |= solid[1:-1] & solid[2:] & (kinds[bases[:-1]] & kinds[2:] & _LATIN > 0)
    opens, closes = solid[1:] & ~joins, solid[:-1] & ~joins
    # Between Chinese characters a space separates, and is kept. In `T 细胞` it is only typography.
    starts, ends = np.flatnonzero(np.diff(kinds & _SPACE > 0)).reshape(-1, 2).T
    around, line_ends = kinds[starts] & kinds[ends + 1], np.flatnonzero(kinds & _LINE_END) - 1
    on_one_line = np.searchsorted(line_ends, starts) == np.searchsorted(line_ends, ends)
    kept = (((around & _UNSPACED > 0) & on_one_line) | ((around & _SPACED > 0) & rules.spaces)) & ~skipped[starts + 1]
    starts, ends, firsts, lasts = starts[kept], ends[kept], np.flatnonzero(opens), np.flatnonzero(closes)
    if not len(starts):
        return firsts, lasts
    # A space is a token only between two others of its sentence.
    places = np.searchsorted(firsts, starts)
    before, after = np.append(0, lasts)[places], np.append(firsts, len(text))[places]
    inside = np.searchsorted(breaks, before) == np.searchsorted(breaks, after, side="right")
    return np.insert(firsts, places[inside], starts[inside]), np.insert(lasts, places[inside], ends[inside])


def _kinds(points: NDArray[np.uint32]) -> NDArray[np.uint8]:
    table = _table()
    kinds = table.take(points)
    if len(new := np.unique(points[kinds == 0])):
        patterns = list(map(regex.compile, _CLASSES))
        table[new] = [
            sum(bool(each.match(chr(point))) << bit for bit, each in enumerate(patterns)) for point in new.tolist()
        ]
        kinds = table.take(points)
    return kinds


@cache
def _table() -> NDArray[np.uint8]:
    """The classes of each code point that has been met."""
    return np.zeros(0x110000, np.uint8)
