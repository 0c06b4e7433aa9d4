"""Chinese words, parts of speech and general frequencies, all from jieba's dictionary.

rjieba cuts as jieba does with its HMM off, ten times as fast. jieba itself is never imported: it is slow to
start, writes to standard error and shares one cache file among all users. Only its dictionary is read.
"""

import math
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from crfterm.document import Ints
from crfterm.table import Column


def segment(tokens: Column, bounds: Ints) -> Column:
    """The word that each token starts in. No word crosses the end of a sentence."""
    pieces = tokens.strings()
    for end in bounds[1:].tolist():
        pieces[end - 1] += "\n"
    cut = Column.of(words("".join(pieces)))
    word_ends = np.cumsum(np.array([len(word) for word in cut.values], np.int64)[cut.codes])
    lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
    numbers = np.searchsorted(word_ends, np.cumsum(lengths) - lengths, side="right")
    return Column(cut.codes[numbers], cut.values, numbers)


def words(text: str) -> list[str]:
    import rjieba

    return list(rjieba.cut(text, False))


def part_of_speech(word: str) -> str:
    """The dictionary's tag; else `eng` for Latin letters, `m` for a number and `x` for anything else."""
    if entry := _dictionary().get(word):
        return entry.partition(" ")[2]
    if word.isascii() and word.replace(".", "").isdigit():
        return "m"
    return "eng" if word.isascii() and any(map(str.isalpha, word)) else "x"


def known_words() -> Iterable[str]:
    return _dictionary().keys()


def zipf(word: str) -> float:
    """log10 of the word's frequency in a billion words; 0 if the dictionary lacks it."""
    entry = _dictionary().get(word)
    return math.log10(1e9 * int(entry.partition(" ")[0]) / _total()) if entry else 0.0


@cache
def _dictionary() -> dict[str, str]:
    """Each word's "frequency tag"."""
    lines = Path(str(distribution("jieba").locate_file("jieba/dict.txt"))).read_text(encoding="utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines)


@cache
def _total() -> int:
    return sum(int(entry.partition(" ")[0]) for entry in _dictionary().values())
