"""The columns of one table of sentences, each computed when it is first asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Any, Protocol, TypeVar

import numpy as np

from crfterm.document import Ints
from crfterm.languages import chinese, english
from crfterm.languages.forms import fold, plain
from crfterm.languages.general import mended
from crfterm.languages.rules import TokenRules
from crfterm.measures.counts import NgramCounts, Units
from crfterm.measures.glossary import Glossary
from crfterm.table import Column, Table

T = TypeVar("T")

TOKENS = ""
"""The name under which counts of the tokens themselves, in lower case, are kept."""


class Recipe(Protocol):
    def compute(self, sheet: "Sheet", name: str) -> Column: ...


@dataclass(frozen=True)
class Resources:
    """What columns know beyond the sentence in front of them."""

    glossaries: Mapping[str, Glossary] = field(default_factory=dict)
    """By the name of the glossary column."""
    counts: Mapping[str, NgramCounts] = field(default_factory=dict)
    """By the name of the column that was counted, or TOKENS."""
    known: Glossary | None = None
    """The terms of the training data, if a column reads them."""


@dataclass
class Sheet:
    table: Table
    recipes: Mapping[str, Recipe]
    rules: TokenRules
    folding: bool
    resources: Resources
    _columns: dict[str, Column] = field(default_factory=dict)
    _shared: dict[Any, Any] = field(default_factory=dict)
    _located: dict[str, list[Ints]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self.recipes[name].compute(self, name)
        return self._columns[name]

    @cached_property
    def tokens(self) -> Column:
        return self.table.tokens.map(partial(_usual, self.rules.language, self.folding))

    @cached_property
    def words(self) -> Column:
        """The word that each token is, or is part of."""
        return chinese.segment(self.tokens, self.table.bounds) if self.rules.unit == "char" else self.tokens

    @cached_property
    def parts_of_speech(self) -> Column | None:
        if self.rules.language == "zh":
            return self.words.map(chinese.part_of_speech)
        return english.parts_of_speech(self.tokens, self.table.bounds) if self.rules.language == "en" else None

    def shared(self, compute: Callable[..., T], *arguments: Any) -> T:
        """`compute(self, *arguments)`, for the columns that need the same work, done once."""
        if (compute, arguments) not in self._shared:
            self._shared[compute, arguments] = compute(self, *arguments)
        result: T = self._shared[compute, arguments]
        return result

    def units(self, name: str) -> Units:
        """A column as text to count. A column that describes words is counted word by word."""
        column = self.tokens.map(str.lower) if name == TOKENS else self[name]
        if column.words is None:
            return Units(column, self.table.after)
        heads = np.flatnonzero(np.diff(column.words, prepend=-1))
        numbers = self._unit_numbers(column.words)
        return Units(column.take(heads), numbers[heads + self.table.after[heads]] - numbers[heads])

    def located(self, name: str) -> list[Ints]:
        """For each length, the row in the counts of the n-gram that starts at each of a column's units."""
        if name not in self._located:
            counts = self.resources.counts[name]
            self._located[name] = counts.locate(self.units(name), counts.max_length)
        return self._located[name]

    def spread(self, name: str, per_unit: Column) -> Column:
        """Give each token the value of the unit of the column `name` that it is part of."""
        words = None if name == TOKENS else self[name].words
        return per_unit if words is None else per_unit.take(self._unit_numbers(words))

    @staticmethod
    def _unit_numbers(words: Ints) -> Ints:
        return np.cumsum(np.diff(words, prepend=-1) != 0, dtype=np.int64) - 1


@lru_cache(1 << 16)
def _usual(language: str, folding: bool, token: str) -> str:
    whole = plain(mended(token, language))
    return fold(whole) if folding else whole
