"""Finding a glossary's terms among tokens, however the tokens were cut."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import regex

from crfterm.document import UNTYPED, Bools, Ints
from crfterm.languages.forms import CJK, fold, plain
from crfterm.languages.identify import UNSPACED
from crfterm.languages.rules import TokenRules
from crfterm.schemes import Chunk
from crfterm.table import Column, find

if TYPE_CHECKING:
    from ahocorasick_rs import AhoCorasick

_LETTER = rf"[^\W{CJK}]"
_IDLE_SPACE = regex.compile(rf"(?<!{_LETTER}) | (?!{_LETTER})")


class Glossary:
    """Terms are matched whatever their case, width and script, and never inside a Latin word.

    Among words, a space between two letters counts, so that `a typical` is not `atypical`.
    """

    def __init__(self, terms: Iterable[str], rules: TokenRules) -> None:
        self._rules = rules
        self._by_words = rules.unit == "word" and rules.language not in UNSPACED
        self.terms = sorted({self._key(term) for term in terms} - {""})

    def __reduce__(self) -> tuple[Any, ...]:
        return Glossary, (self.terms, self._rules)

    def matches(self, tokens: Column, bounds: Ints) -> list[Chunk]:
        """The leftmost and longest matches that start and end with a token, inside a sentence."""
        keys = tokens.map(self._key)
        pieces = keys.strings()
        opens = np.zeros(len(pieces) + 1, bool)
        opens[bounds] = True
        # touching[i]: a letter ends token i-1 and another starts token i.
        touching = np.append(False, _test(keys, rf"{_LETTER}\Z")) & np.append(_test(keys, rf"\A{_LETTER}"), False)
        touching &= ~opens
        gaps = np.where(opens[1:], "\n", np.where(touching[1:] & self._by_words, " ", "")).tolist()
        lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
        spaced = lengths + np.fromiter(map(len, gaps), np.int64, len(gaps))
        starts = np.cumsum(spaced) - spaced
        text = "".join(map(str.__add__, pieces, gaps))
        found = np.array(self._automaton.find_matches_as_indexes(text, overlapping=True), np.int64).reshape(-1, 3)
        solid = np.flatnonzero(lengths)  # a space token has an empty key, and no match starts or ends with it
        firsts, lasts = find(starts[solid], found[:, 1]), find((starts + lengths)[solid], found[:, 2])
        whole = (firsts >= 0) & (lasts >= 0)
        firsts, stops = solid[firsts[whole]], solid[lasts[whole]] + 1
        if not self._by_words:
            outside = ~touching[firsts] & ~touching[stops]
            firsts, stops = firsts[outside], stops[outside]
        chunks: list[Chunk] = []
        order = np.lexsort((-stops, firsts))
        for first, stop in zip(firsts[order].tolist(), stops[order].tolist(), strict=True):
            if not chunks or first >= chunks[-1].stop:
                chunks.append(Chunk(first, stop, UNTYPED))
        return chunks

    def _key(self, text: str) -> str:
        words = fold(plain(text)).casefold().split()
        return _IDLE_SPACE.sub("", " ".join(words)) if self._by_words else "".join(words)

    @cached_property
    def _automaton(self) -> "AhoCorasick":
        from ahocorasick_rs import AhoCorasick

        return AhoCorasick(self.terms)


def _test(column: Column, pattern: str) -> Bools:
    compiled = regex.compile(pattern)
    return np.array([compiled.search(value) is not None for value in column.values], bool)[column.codes]
