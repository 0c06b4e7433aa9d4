"""What the kinds of column share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from crfterm.document import Floats
from crfterm.formats.yaml_tree import OneOrMore, Settings
from crfterm.languages.rules import TokenRules
from crfterm.table import Column
from crfterm.templates.sheet import Sheet

NONE = "none"
"""The value of a column that has nothing to say about a token."""


class Kind(Settings):
    @abstractmethod
    def compute(self, sheet: Sheet, name: str) -> Column:
        """The column's value for every token."""

    def check(self, rules: TokenRules) -> None:
        """Raise CrftermError if the column cannot be had for this language and unit."""

    def libraries(self, rules: TokenRules) -> Sequence[str]:
        """The packages whose data the values depend on."""
        return ()


class Derived(Kind):
    """A column that is made from the token, or from the column that `of` names."""

    of: str | None = None

    def source(self, sheet: Sheet) -> Column:
        return sheet.tokens if self.of is None else sheet[self.of]


def _rising(edges: list[float]) -> list[float]:
    if any(low >= high for low, high in pairwise(edges)):
        raise ValueError("bins must rise from left to right")
    return edges


Bins = Annotated[list[float], OneOrMore, Field(min_length=1, max_length=100), AfterValidator(_rising)]


def binned(numbers: Floats, edges: Sequence[float]) -> Column:
    """Numbers as the names of their bins, each of which holds its lower edge. NaN is NONE."""
    shown = [f"{edge:.12g}" for edge in edges]
    names = [f"<{shown[0]}", *(f"{low}..{high}" for low, high in pairwise(shown)), f">={shown[-1]}", NONE]
    bins = np.isnan(numbers) * np.uint8(len(names) - 1)
    for edge in edges:  # lowered a little, so that a value that is on it falls on the same side on every machine
        bins += numbers >= edge - 5e-10
    return Column(bins.astype(np.int64), names)


def binned_values(column: Column, measure: Callable[[str], float], edges: Sequence[float]) -> Column:
    """The bin of a number that depends on nothing but a token's value."""
    per_value = binned(np.fromiter(map(measure, column.values), np.float64), edges)
    return Column(per_value.codes.take(column.codes), per_value.values, column.words)
