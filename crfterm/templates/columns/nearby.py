"""Columns that look beyond the sentence, at the text around it in the same document."""

from typing import Literal

import numpy as np
from pydantic import Field

from crfterm.document import Ints
from crfterm.languages.abbreviations import abbreviates, is_short_form
from crfterm.languages.forms import has_letter_or_digit
from crfterm.table import Column
from crfterm.templates.columns.base import NONE, Derived, Kind
from crfterm.templates.columns.statistical import MAX_NGRAM
from crfterm.templates.sheet import Sheet

MAX_REACH = 5000


class Nearby(Kind):
    reach: int = Field(default=300, ge=1, le=MAX_REACH)
    """How many tokens away it looks."""


class Repeat(Nearby, Derived):
    """The length of the longest string that starts or ends here and occurs again nearby; else 0."""

    kind: Literal["repeat"]
    at: Literal["start", "end"] = "start"
    max_length: int = Field(default=8, ge=1, le=MAX_NGRAM)

    def compute(self, sheet: Sheet, name: str) -> Column:
        longest = np.zeros(len(sheet.table), np.int64)
        for length, places in enumerate(sheet.shared(_repeats, self.of, self.max_length, self.reach), 1):
            longest[places + (length - 1) * (self.at == "end")] = length
        return Column(longest, list(map(str, range(self.max_length + 1))))


class Abbreviation(Kind):
    """In `heart failure (HF)`: B, I and E on the words that are abbreviated, and `short` on HF."""

    kind: Literal["abbreviation"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        values = [NONE] * len(sheet.table)
        for first, stop in sheet.shared(_definitions):
            length = stop - first
            values[first : stop + 2] = ["B", *"I" * (length - 2), *"E" * (length > 1), NONE, "short"]
        return Column.of(values)


class LongForm(Nearby, Derived):
    """On an abbreviation that was defined shortly before, the value at the last or first word of its long form."""

    kind: Literal["long_form"]
    at: Literal["start", "end"] = "end"
    reach: int = Field(default=500, ge=1, le=MAX_REACH)

    def compute(self, sheet: Sheet, name: str) -> Column:
        source, codes, owners = self.source(sheet), sheet.tokens.codes, sheet.table.owners
        values = np.full(len(codes), len(source.values))
        for first, stop in sheet.shared(_definitions):
            rows = np.arange(stop + 1, min(stop + 1 + self.reach, len(codes)))
            same = rows[(codes[rows] == codes[stop + 1]) & (owners[rows] == owners[stop])]
            values[same] = source.codes[first if self.at == "start" else stop - 1]
        return Column(values, [*source.values, NONE])


def _definitions(sheet: Sheet) -> list[tuple[int, int]]:
    """The rows of each long form. A bracket follows it, and then its abbreviation."""
    tokens, table, found = sheet.tokens.strings(), sheet.table, []
    for row in np.flatnonzero(sheet.tokens.among("(") & (table.after > 1)).tolist():
        if is_short_form(short := tokens[row + 1]):
            lengths = range(1, min(table.before[row], 2 * len(short) + 2) + 1)
            if length := next((n for n in lengths if abbreviates(short, " ".join(tokens[row - n : row]))), 0):
                found.append((row - length, row))
    return found


def _repeats(sheet: Sheet, of: str | None, max_length: int, reach: int) -> list[Ints]:
    """For each length, where the strings start that occur again nearby. Only those can grow into longer ones."""
    table, column = sheet.table, (sheet.tokens if of is None else sheet[of]).map(str.lower)
    codes = (column.codes + 1) * column.where(has_letter_or_digit) - 1
    apart = np.arange(len(table)) + table.owners * reach  # so that no two documents are near
    places, levels, bits = np.flatnonzero(codes >= 0), [], len(table).bit_length()
    keys = codes.take(places)
    for length in range(1, max_length + 1):
        packed = np.sort(keys << bits | places)
        places, near = packed & ((1 << bits) - 1), np.zeros(len(packed) + 1, bool)
        near[1:-1] = (np.diff(packed >> bits) == 0) & (np.diff(apart.take(places)) <= reach)
        kept = np.flatnonzero(near[:-1] | near[1:])
        places, groups = places.take(kept), np.cumsum(~near.take(kept))
        levels.append(places)
        following = codes.take(places + length, mode="clip")
        fits = np.flatnonzero((table.after.take(places) >= length) & (following >= 0))
        places, keys = places.take(fits), (groups * len(column.values) + following).take(fits)
    return levels
