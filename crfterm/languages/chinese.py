"""Chinese words, parts of speech and general frequencies, all from jieba's dictionary.

rjieba cuts as jieba does with its HMM off, ten times as fast. jieba itself is never imported: it is slow to
start, writes to standard error and shares one cache file among all users. Only its dictionary is read.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from crfterm.document import Ints
from crfterm.table import Column

_TOTAL = 60_101_964
"""The sum of the dictionary's frequencies."""


def segment(tokens: Column, bounds: Ints) -> Column:
    """The word that each token starts in. No word crosses the end of a sentence."""
    pieces = tokens.followed_by(Column(np.bincount(bounds[1:], minlength=len(tokens.codes) + 1)[1:], ["", "\n"]))
    cut, lengths = Column.of(words(pieces.text())), pieces.lengths
    opens = np.zeros(lengths.sum() + 1, np.int64)
    opens[np.cumsum(cut.lengths)] = 1
    numbers = np.cumsum(opens).take(np.cumsum(lengths) - lengths)
    return Column(cut.codes.take(numbers), cut.values, numbers)


def words(text: str) -> list[str]:
    import rjieba

    cut: list[str] = rjieba.cut(text, False)
    return cut


@lru_cache(1 << 17)
def part_of_speech(word: str) -> str:
    """The dictionary's tag; else `eng` for Latin letters, `m` for a number and `x` for anything else."""
    if entry := _entry(word):
        return entry[1]
    if word.isascii() and word.replace(".", "").isdigit():
        return "m"
    return "eng" if word.isascii() and any(map(str.isalpha, word)) else "x"


def known_words() -> Iterable[str]:
    return (line.partition(" ")[0] for line in _dictionary())


@lru_cache(1 << 17)
def zipf(word: str) -> float:
    """log10 of the word's frequency in a billion words; 0 if the dictionary lacks it."""
    entry = _entry(word)
    return math.log10(1e9 * int(entry[0]) / _TOTAL) if entry else 0.0


def _entry(word: str) -> list[str]:
    """Its frequency and tag, or nothing."""
    lines, head = _dictionary(), f"{word} "
    line = lines[min(bisect_left(lines, head), len(lines) - 1)]
    return line.split(" ")[1:] if line.startswith(head) and " " not in word else []


@cache
def _dictionary() -> list[str]:
    """Its lines, in order."""
    return sorted(Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text("utf-8").splitlines())
