"""Columns that come from n-gram counts. CRFsuite mishandles large numbers, so each is binned into a string."""

from abc import abstractmethod
from typing import Literal, NamedTuple

import numpy as np
from pydantic import Field

from crfterm.document import Floats, Ints
from crfterm.measures import termhood, unithood
from crfterm.measures.counts import NgramCounts, values_at
from crfterm.table import Column
from crfterm.templates.columns.base import Bins, Derived, binned
from crfterm.templates.columns.lexical import OfGeneralLanguage
from crfterm.templates.sheet import TOKENS, Sheet

MAX_NGRAM = 16


class Reading(NamedTuple):
    language: str
    by_words: bool
    """The units that were counted are words, not characters."""


class Counted(Derived):
    """A column that needs n-gram counts."""

    @property
    def counted(self) -> str:
        """The name of the counts that it needs."""
        return self.of or TOKENS

    @property
    @abstractmethod
    def longest(self) -> int:
        """The longest n-gram that it needs."""


class Statistic(Counted):
    bins: Bins

    @abstractmethod
    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        """A number for each unit, given for each length the row of the n-gram that starts there."""

    def compute(self, sheet: Sheet, name: str) -> Column:
        reading = Reading(sheet.rules.language, sheet.rules.unit == "word" or self.source(sheet).words is not None)
        numbers = self.measure(sheet.resources.counts[self.counted], sheet.located(self.counted), reading)
        return sheet.spread(self.counted, binned(numbers, self.bins))


class Frequency(Statistic):
    """The count of the n-gram that starts here."""

    kind: Literal["frequency"]
    length: int = Field(default=1, ge=1, le=MAX_NGRAM)
    bins: Bins = Field(default=[1, 2, 4, 16, 64, 256])

    @property
    def longest(self) -> int:
        return self.length

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        return values_at(counts.counts[self.length - 1], rows[self.length - 1], missing=0)


class Pmi(Statistic):
    """The PMI of this token and the next."""

    kind: Literal["pmi"]
    bins: Bins = Field(default=[0, 2, 4, 6, 8])

    @property
    def longest(self) -> int:
        return 2

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        single = values_at(counts.counts[0], rows[0])
        return unithood.pmi(values_at(counts.counts[1], rows[1]), single, np.roll(single, -1), counts.total)


class CValue(Statistic):
    """The highest C-value among the candidates that start at, end at or cover this token."""

    kind: Literal["c_value"]
    at: Literal["start", "end", "cover"] = "start"
    max_length: int = Field(default=8, ge=2, le=MAX_NGRAM)
    bins: Bins = Field(default=[1, 4, 16, 64])

    @property
    def longest(self) -> int:
        return self.max_length

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        best = np.full(len(rows[0]), np.nan)
        for length, values in enumerate(counts.derived(termhood.c_values, self.max_length, reading.by_words), 1):
            places = np.flatnonzero(rows[length - 1] >= 0)
            own = values.take(rows[length - 1].take(places))
            for shift in {"start": [0], "end": [length - 1], "cover": range(length)}[self.at]:
                best[places + shift] = np.fmax(best.take(places + shift), own)
        return best


class BranchingEntropy(Statistic):
    """How varied the text is after the n-gram that ends here (right), or before the one that starts here."""

    kind: Literal["branching_entropy"]
    side: Literal["left", "right"] = "right"
    length: int = Field(default=2, ge=1, le=MAX_NGRAM - 1)
    bins: Bins = Field(default=[0.5, 1, 2, 3, 4])

    @property
    def longest(self) -> int:
        return self.length + 1

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        entropy = counts.derived(unithood.branching_entropy, self.length, self.side)
        return np.roll(values_at(entropy, rows[self.length - 1]), self.length - 1 if self.side == "right" else 0)


class Weirdness(Statistic, OfGeneralLanguage):
    """log10 of how many times commoner the word is here than in the language at large."""

    kind: Literal["weirdness"]
    bins: Bins = Field(default=[0, 0.5, 1, 1.5, 2, 2.5, 3, 4])

    @property
    def longest(self) -> int:
        return 1

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        return values_at(counts.derived(termhood.word_weirdness, reading.language), rows[0])


class CollectionSize(Statistic):
    """How many units were counted. Joined to another statistic, it lets a short text's count mean less."""

    kind: Literal["collection_size"]
    bins: Bins = Field(default=[1000, 10000])

    @property
    def longest(self) -> int:
        return 1

    def measure(self, counts: NgramCounts, rows: list[Ints], reading: Reading) -> Floats:
        return np.full(len(rows[0]), float(counts.total))
