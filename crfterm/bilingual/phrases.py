"""The phrase table: all pairs of phrases that are consistent with the word alignment."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from crfterm.bilingual.bitext import Bitext, Side
from crfterm.document import Bools, Floats, Ints
from crfterm.table import Column

MAX_WORDS = 4

Test = Callable[[str, str], bool]
"""Whether a word of a language may be part of a phrase."""


class PhrasePairs(NamedTuple):
    """The keys of the two phrases of each pair, and its weight."""

    sources: Column
    targets: Column
    weights: Floats


def phrase_pairs(bitext: Bitext, allowed: Test) -> PhrasePairs:
    if bitext.phrases:
        return _of_table(bitext, allowed)
    runs = consistent(*bitext.links, bitext.source.collection.table.after, len(bitext.target.masked))
    kept = _clean(bitext.source, runs[0], runs[1], allowed) & _clean(bitext.target, runs[2], runs[3], allowed)
    sources, targets = (
        Column.of(side.collection.keyed.keys(firsts[kept], stops[kept]))
        for side, (firsts, stops) in ((bitext.source, runs[:2]), (bitext.target, runs[2:]))
    )
    return PhrasePairs(sources, targets, np.ones(len(sources.codes)))


def consistent(sources: Ints, targets: Ints, after: Ints, size: int) -> Ints:
    """Where the source and the target phrases start and stop. No link leaves a pair, and each end has one."""
    lowest, highest = np.full(len(after), size), np.full(len(after), -1)
    np.minimum.at(lowest, sources, targets)
    np.maximum.at(highest, sources, targets)
    before = [
        np.cumsum(np.append(0, np.bincount(own, minlength=n))) for own, n in ((sources, len(after)), (targets, size))
    ]
    firsts = np.flatnonzero(highest >= 0)
    low, high, found = lowest[firsts], highest[firsts], []
    for length in range(1, MAX_WORDS + 1):
        fits = after[firsts] >= length - 1
        firsts = firsts[fits]
        lasts = firsts + length - 1
        low, high = np.minimum(low[fits], lowest[lasts]), np.maximum(high[fits], highest[lasts])
        closed = before[0][lasts + 1] - before[0][firsts] == before[1][high + 1] - before[1][low]
        found.append(
            np.array([firsts, lasts + 1, low, high + 1])[:, closed & (highest[lasts] >= 0) & (high - low < MAX_WORDS)]
        )
    return np.hstack(found)


def _clean(side: Side, firsts: Ints, stops: Ints, allowed: Test) -> Bools:
    tokens = side.collection.sheet.tokens
    wrong = np.array([not allowed(word, side.language) for word in tokens.values], bool)[tokens.codes] | side.masked
    totals = np.cumsum(np.append(0, wrong))
    return np.asarray((totals[stops] == totals[firsts]) & (stops - firsts <= side.collection.table.after[firsts] + 1))


def _of_table(bitext: Bitext, allowed: Test) -> PhrasePairs:
    sides = bitext.source, bitext.target
    kept = [
        phrase
        for phrase in bitext.phrases
        if phrase.weight > 0
        and all(allowed(word, sides[n].language) for n in (0, 1) for word in str(phrase[n]).split())
    ]
    sources, targets = (Column.of(str(p[n]) for p in kept).map(sides[n].collection.variants.key) for n in (0, 1))
    return PhrasePairs(sources, targets, np.array([phrase.weight for phrase in kept], float))
