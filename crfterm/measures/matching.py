"""Finding strings among tokens, however the tokens were cut."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import regex

from crfterm.document import Bools, Ints
from crfterm.languages.forms import CJK
from crfterm.languages.identify import UNSPACED
from crfterm.languages.rules import TokenRules
from crfterm.table import Column

if TYPE_CHECKING:
    from ahocorasick_rs import AhoCorasick

_LETTER = rf"[^\W{CJK}]"
_starts_with_letter, _ends_in_letter = regex.compile(_LETTER).match, regex.compile(rf"(?r){_LETTER}").match
_IDLE_SPACE = regex.compile(rf"(?<!{_LETTER}) | (?!{_LETTER})")


class Matches(NamedTuple):
    """Which string was found, and at which tokens, `stops` excluded."""

    strings: Ints
    firsts: Ints
    stops: Ints

    def where(self, kept: Bools | Ints) -> "Matches":
        return Matches(self.strings[kept], self.firsts[kept], self.stops[kept])

    def leftmost_longest(self) -> "Matches":
        order = np.lexsort((-self.stops, self.firsts))
        kept, done = [], 0
        for number, first, stop in zip(
            order.tolist(), self.firsts[order].tolist(), self.stops[order].tolist(), strict=True
        ):
            if first >= done:
                kept.append(number)
                done = stop
        return self.where(np.array(kept, np.int64))


def spaced(words: Sequence[str], rules: TokenRules) -> str:
    """Words as a string to look for. Only a space between two letters counts, and in Chinese none does."""
    return _IDLE_SPACE.sub("", " ".join(filter(None, words))) if _by_words(rules) else "".join(words)


def nest(one: str, other: str, language: str) -> bool:
    """Whether one key is the other with words more or less."""
    gap = "" if language in UNSPACED else " "
    return f"{gap}{one}{gap}" in f"{gap}{other}{gap}" or f"{gap}{other}{gap}" in f"{gap}{one}{gap}"


def automaton(strings: Sequence[str]) -> "AhoCorasick":
    from ahocorasick_rs import AhoCorasick

    return AhoCorasick(strings)


class KeyedText:
    """Tokens as one string of their keys, spaced as `spaced` does. A token with an empty key is passed over."""

    def __init__(self, keys: Column, bounds: Ints, rules: TokenRules) -> None:
        self._solid = solid = np.flatnonzero(keys.lengths)
        keys, crosses = Column(keys.codes.take(solid), keys.values), np.zeros(len(solid) + 1, bool)
        crosses[np.searchsorted(solid, bounds)] = True
        crosses = crosses[1:]
        # touching[i]: a letter ends solid token i, and another starts the next.
        touching = keys.where(_ends_in_letter) & np.roll(keys.where(_starts_with_letter), -1) & ~crosses
        gaps = Column(crosses + 2 * (touching & _by_words(rules)), ["", "\n", " "])
        pieces = keys.followed_by(gaps)
        self._text = pieces.text()
        self._starts = np.cumsum(np.append(0, pieces.lengths))
        self._ends = np.append(0, self._starts[1:] - gaps.lengths)
        # At each offset of the text, the solid token that starts there and the one that ends there, or -1.
        self._opening, self._closing = np.full((2, len(self._text) + 1), -1, np.int32)
        self._opening[self._starts[:-1]] = self._closing[self._ends[1:]] = np.arange(len(solid))
        self._mid_word = touching & (np.diff(solid, append=-1) == 1) & (rules.unit == "char")

    def keys(self, firsts: Ints, stops: Ints) -> list[str]:
        """The strings of runs of tokens."""
        starts = self._starts[np.searchsorted(self._solid, firsts)]
        ends = self._ends[np.searchsorted(self._solid, stops)]
        return [self._text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    def find(self, strings: "AhoCorasick") -> Matches:
        """Every match that starts and ends with a token, and not inside a Latin word. They may overlap."""
        parts, start = [self._found(strings, 0, 0)], 0
        while start < len(self._text):  # a piece at a time, since each match comes as Python objects
            stop = self._text.find("\n", start + 100_000) + 1 or len(self._text)
            parts.append(self._found(strings, start, stop))
            start = stop
        return Matches(*map(np.concatenate, zip(*parts, strict=True)))

    def _found(self, strings: "AhoCorasick", start: int, stop: int) -> Matches:
        matches = strings.find_matches_as_indexes(self._text[start:stop], overlapping=True)
        found = np.fromiter(chain.from_iterable(matches), np.int64, 3 * len(matches)).reshape(-1, 3) + np.array(
            [0, start, start]
        )
        firsts, lasts = self._opening[found[:, 1]], self._closing[found[:, 2]]
        whole = (firsts >= 0) & (lasts >= 0)
        whole[whole] = ~self._mid_word[firsts[whole] - 1] & ~self._mid_word[lasts[whole]]
        return Matches(found[whole, 0], self._solid[firsts[whole]], self._solid[lasts[whole]] + 1)


def _by_words(rules: TokenRules) -> bool:
    return rules.unit == "word" and rules.language not in UNSPACED
