"""Columns that come from n-gram counts. CRFsuite mishandles large numbers, so each is binned into a string."""

from abc import abstractmethod
from typing import Literal

import numpy as np
from pydantic import Field

from crfterm.document import Floats, Ints
from crfterm.measures import termhood, unithood
from crfterm.measures.counts import NgramCounts, values_at
from crfterm.table import Column
from crfterm.templates.columns.base import Bins, Derived, binned
from crfterm.templates.sheet import TOKENS, Sheet

MAX_NGRAM = 16


class Statistic(Derived):
    bins: Bins

    @property
    def counted(self) -> str:
        """The name of the counts that it needs."""
        return self.of or TOKENS

    @property
    @abstractmethod
    def longest(self) -> int:
        """The longest n-gram that it needs."""

    @abstractmethod
    def measure(self, counts: NgramCounts, rows: list[Ints], by_words: bool) -> Floats:
        """A number for each unit, given for each length the row of the n-gram that starts there."""

    def compute(self, sheet: Sheet, name: str) -> Column:
        by_words = sheet.rules.unit == "word" or self.source(sheet).words is not None
        numbers = self.measure(sheet.resources.counts[self.counted], sheet.located(self.counted), by_words)
        return sheet.spread(self.counted, binned(numbers, self.bins))


class Frequency(Statistic):
    """The count of the n-gram that starts here."""

    kind: Literal["frequency"]
    length: int = Field(default=1, ge=1, le=MAX_NGRAM)
    bins: Bins = Field(default=[1, 2, 4, 16, 64, 256])

    @property
    def longest(self) -> int:
        return self.length

    def measure(self, counts: NgramCounts, rows: list[Ints], by_words: bool) -> Floats:
        return values_at(counts.counts[self.length - 1], rows[self.length - 1], missing=0)


class Pmi(Statistic):
    """The PMI of this token and the next."""

    kind: Literal["pmi"]
    bins: Bins = Field(default=[0, 2, 4, 6, 8])

    @property
    def longest(self) -> int:
        return 2

    def measure(self, counts: NgramCounts, rows: list[Ints], by_words: bool) -> Floats:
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

    def measure(self, counts: NgramCounts, rows: list[Ints], by_words: bool) -> Floats:
        best = np.full(len(rows[0]), np.nan)
        for length, values in enumerate(counts.derived(termhood.c_values, self.max_length, by_words), 1):
            starting = values_at(values, rows[length - 1])
            # No n-gram runs off the end, so what np.roll carries round to the front is NaN.
            for shift in {"start": [0], "end": [length - 1], "cover": range(length)}[self.at]:
                best = np.fmax(best, np.roll(starting, shift))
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

    def measure(self, counts: NgramCounts, rows: list[Ints], by_words: bool) -> Floats:
        entropy = counts.derived(unithood.branching_entropy, self.length, self.side)
        return np.roll(values_at(entropy, rows[self.length - 1]), self.length - 1 if self.side == "right" else 0)
