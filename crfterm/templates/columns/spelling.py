"""Columns that follow from how a token, or another column's value, is written."""

import re
import unicodedata
from bisect import bisect
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Literal

import regex
from pydantic import Field, field_validator

from crfterm.errors import CrftermError, quote
from crfterm.table import Column
from crfterm.templates.columns.base import NONE, Bins, Derived, Kind, binned_values
from crfterm.templates.sheet import Sheet

_SHAPES = {"Lu": "X", "Lt": "X", "Ll": "x", "Lo": "H", "Lm": "H", "Nd": "d", "Mn": "", "Mc": ""}
_REGEX_SECONDS = 2


class Text(Derived):
    kind: Literal["text"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        return self.source(sheet)


class Lower(Derived):
    kind: Literal["lower"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        return self.source(sheet).map(str.lower)


class Prefix(Derived):
    kind: Literal["prefix"]
    length: int = Field(ge=1)

    def compute(self, sheet: Sheet, name: str) -> Column:
        return self.source(sheet).map(itemgetter(slice(self.length)))


class Suffix(Derived):
    kind: Literal["suffix"]
    length: int = Field(ge=1)

    def compute(self, sheet: Sheet, name: str) -> Column:
        return self.source(sheet).map(itemgetter(slice(-self.length, None)))


class Shape(Derived):
    """X for a capital, x for a small letter, H for a letter with no case, d for a digit."""

    kind: Literal["shape"]
    max_run: int = Field(default=1, ge=1)

    def compute(self, sheet: Sheet, name: str) -> Column:
        return self.source(sheet).map(partial(_shape, self.max_run))


@lru_cache(1 << 16)
def _shape(max_run: int, value: str) -> str:
    marks = "".join(_SHAPES.get(unicodedata.category(character), character) for character in value)
    return "".join("".join(run)[:max_run] for _, run in groupby(marks))


class Regex(Derived):
    """What the pattern's first group matched; if it has no group, yes or no."""

    kind: Literal["regex"]
    pattern: str

    @field_validator("pattern")
    @classmethod
    def _compiles(cls, pattern: str) -> str:
        if re.search(r"\{\d*,?\d{5}", pattern):
            raise ValueError("the limit for a count in a regular expression is 9999")
        try:
            regex.compile(pattern)
        except (regex.error, RecursionError) as error:
            raise ValueError(f"not a regular expression: {error}") from None
        return pattern

    def compute(self, sheet: Sheet, name: str) -> Column:
        pattern = regex.compile(self.pattern)

        def result(value: str) -> str:
            try:
                match = pattern.search(value, timeout=_REGEX_SECONDS)
            except TimeoutError:
                raise CrftermError(
                    f"the pattern of the column {quote(name)} takes over {_REGEX_SECONDS} seconds on "
                    f"{quote(value)}. Simplify it."
                ) from None
            if not pattern.groups:
                return "yes" if match else "no"
            return match[1] if match and match[1] is not None else NONE

        return self.source(sheet).map(result)


class Length(Derived):
    kind: Literal["length"]
    bins: Bins = Field(default=[2, 3, 4, 5])

    def compute(self, sheet: Sheet, name: str) -> Column:
        return binned_values(self.source(sheet), len, self.bins)


class Input(Kind):
    """A column of the corpus file. The token is column 0, and the tag cannot be had."""

    kind: Literal["input"]
    index: int = Field(ge=1)

    def compute(self, sheet: Sheet, name: str) -> Column:
        return sheet.table.inputs[self.index - 1]


class Radical(Derived):
    """The Kangxi radical of the first character, if it is one of the 20,902 usual Chinese ones."""

    kind: Literal["radical"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        # Unicode orders those characters by radical, and each radical is the first of its own.
        radicals = [unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)]
        return self.source(sheet).map(
            lambda value: radicals[bisect(radicals, value[0]) - 1] if "\u4e00" <= value[:1] <= "\u9fa5" else NONE
        )
