"""Columns that describe a word by its other occurrences: how it is written there, and what stands beside it."""

from typing import Literal

import numpy as np
from pydantic import Field

from crfterm.document import Floats, Ints
from crfterm.languages.general import zipf
from crfterm.measures import termhood
from crfterm.measures.counts import NgramCounts, values_at
from crfterm.table import Column
from crfterm.templates.columns.base import NONE, Bins
from crfterm.templates.columns.lexical import OfGeneralLanguage
from crfterm.templates.columns.statistical import Counted, Reading, Statistic
from crfterm.templates.sheet import Sheet

Side = Literal["left", "right"]

_FUNCTION_WORD = 5.5  # on the Zipf scale


class Capitals(Statistic):
    """The share of the word's occurrences that start with a capital. `of` names a column that keeps case."""

    kind: Literal["capitals"]
    of: str
    bins: Bins = Field(default=[0.01, 0.5, 0.99])

    @property
    def longest(self) -> int:
        return 1

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        return values_at(counts.derived(_capitals), rows[0])


class Compounding(Statistic, OfGeneralLanguage):
    """The share of the word's occurrences that have a content word on this side; NONE for a word seen once."""

    kind: Literal["compounding"]
    side: Side = "right"
    bins: Bins = Field(default=[0.1, 0.35, 0.65, 0.9])

    @property
    def longest(self) -> int:
        return 2

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        return values_at(counts.derived(_compounding, self.side, reading.language), rows[0])


class DomainSimilarity(Statistic, OfGeneralLanguage):
    """The mean weirdness of the content words that stand beside the word, over all its occurrences."""

    kind: Literal["domain_similarity"]
    bins: Bins = Field(default=[1, 1.5, 2, 2.5, 3])

    @property
    def longest(self) -> int:
        return 2

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        return values_at(counts.derived(_similarity, reading.language), rows[0])


class UsualNeighbour(Counted):
    """The word that is most often on this side of the word. Words that share it are a cluster of a kind."""

    kind: Literal["usual_neighbour"]
    side: Side = "left"

    @property
    def longest(self) -> int:
        return 2

    def compute(self, sheet: Sheet, name: str) -> Column:
        counts = sheet.resources.counts[self.counted]
        usual = counts.derived(_usual, self.side)[sheet.located(self.counted)[0]]
        return sheet.spread(self.counted, Column(usual, [*counts.vocabulary, NONE]))


def _pairs(counts: NgramCounts, side: Side) -> tuple[Ints, Ints]:
    """For each bigram, the word and its neighbour on this side."""
    return (counts.prefixes(2), counts.suffixes(2)) if side == "right" else (counts.suffixes(2), counts.prefixes(2))


def _content(counts: NgramCounts, language: str) -> Floats:
    return np.array([zipf(word, language) < _FUNCTION_WORD and not word.isdigit() for word in counts.vocabulary], float)


def _capitals(counts: NgramCounts) -> Floats:
    words = Column.of(word.lower() for word in counts.vocabulary).codes
    capital = np.array([word[0].isupper() for word in counts.vocabulary], bool)
    return np.asarray((np.bincount(words, counts.counts[0] * capital) / np.bincount(words, counts.counts[0]))[words])


def _compounding(counts: NgramCounts, side: Side, language: str) -> Floats:
    (words, neighbours), totals = _pairs(counts, side), counts.counts[0]
    beside = np.bincount(words, counts.counts[1] * counts.derived(_content, language)[neighbours], len(totals))
    return np.where(totals > 1, beside / totals, np.nan)


def _similarity(counts: NgramCounts, language: str) -> Floats:
    words, neighbours = np.hstack([_pairs(counts, "left"), _pairs(counts, "right")])
    weights = np.tile(counts.counts[1], 2) * counts.derived(_content, language)[neighbours]
    weirdness, size = counts.derived(termhood.word_weirdness, language), len(counts.vocabulary)
    totals = np.bincount(words, weights, size)
    return np.where(
        totals > 0, np.bincount(words, weights * weirdness[neighbours], size) / np.maximum(totals, 1), np.nan
    )


def _usual(counts: NgramCounts, side: Side) -> Ints:
    """For each word and, last, for an unknown one: the neighbour seen most, if twice or more; else one past the end."""
    words, neighbours = _pairs(counts, side)
    order = np.lexsort((neighbours, -counts.counts[1], words))
    best = order[(np.diff(words[order], prepend=-1) != 0) & (counts.counts[1][order] > 1)]
    usual = np.full(len(counts.vocabulary) + 1, len(counts.vocabulary))
    usual[words[best]] = neighbours[best]
    return usual
