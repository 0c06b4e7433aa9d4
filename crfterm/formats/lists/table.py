"""A term list as rows under a header, whatever file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import regex

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats.lists import heads
from crfterm.formats.lists.grids import Grid, cell_of
from crfterm.languages.identify import UNSPACED, fitting, identify_terms, primary

ACCEPTED, REJECTED = "accepted", "rejected"

_DECISIONS = {
    "": None,
    **dict.fromkeys((ACCEPTED, "accept", "a", "yes", "y", "ok", "true", "1", "✓", "√", "是", "接受", "保留"), True),
    **dict.fromkeys((REJECTED, "reject", "r", "no", "n", "false", "0", "✗", "×", "否", "拒绝", "删除"), False),
}
_UNWANTED = (REJECTED, "deprecated", "forbidden", "obsolete", "禁用", "弃用", "拒绝")
# In `poly(A)`, `铁(III)` and `聚(乳酸)纤维` the brackets are part of the term.
_GLOSS = regex.compile(r"(?:(?<=\S\S)\s*+（|(?<=\S)\s++\(|(?<=\S\p{Han})\()[^()（）]*+[)）](?=\s*(?:$|[;；、，|/]))")
_ALTERNATIVES = regex.compile(
    r"[(（][^()（）\n]{0,60}+[)）](*SKIP)(*FAIL)|[;；、|\r\n]|(?<!\d)，|\s/\s|(?<=\p{Han}{2})[/,](?=\s*\p{Han}{2})"
)


def alternatives(cell: str, *, glosses: bool = False) -> list[str]:
    return list(filter(None, map(str.strip, _ALTERNATIVES.split(cell if glosses else _GLOSS.sub("", cell)))))


@dataclass(frozen=True)
class ListTable:
    source: str
    header: list[str]
    """Empty strings if the list has none."""
    rows: Grid
    """Each as long as the header."""

    @classmethod
    def of(cls, source: str, header: Sequence[str], rows: Grid) -> "ListTable":
        width = max(map(len, [header, *rows]))
        return cls(source, [*header, *[""] * (width - len(header))], [row + [""] * (width - len(row)) for row in rows])

    @cached_property
    def heads(self) -> list[heads.Head]:
        return [heads.head_of(cell) for cell in self.header]

    def column(self, role: str) -> list[str] | None:
        number = next((n for n, head in enumerate(self.heads) if head.role == role), None)
        return None if number is None else [row[number] for row in self.rows]

    def decisions(self) -> list[bool | None]:
        """For each row, whether it was accepted; None if it is undecided."""
        cells = self.column("decision") or [""] * len(self.rows)
        for cell, row in zip(cells, self.rows, strict=True):
            if heads.name_of(cell) not in _DECISIONS:
                raise CrftermError(
                    f"{self.source}: the decision on {quote(row[0])} is {quote(cell)}. "
                    f"Write {ACCEPTED} or {REJECTED}, or leave it empty."
                )
        statuses = map(heads.name_of, self.column("status") or cells)
        return [
            False if own in _UNWANTED else _DECISIONS[heads.name_of(cell)]
            for cell, own in zip(cells, statuses, strict=True)
        ]

    def typed_rows(self) -> list[list[str | float]]:
        """With numbers for scores and counts, so that a spreadsheet can sort them."""
        figures = [
            head.role == "figure" and name != "variants" for head, name in zip(self.heads, self.header, strict=True)
        ]
        return [
            [_number(cell) if figure else cell for cell, figure in zip(row, figures, strict=True)] for row in self.rows
        ]

    def without_rejected(self) -> "ListTable":
        return replace(
            self, rows=[row for row, kept in zip(self.rows, self.decisions(), strict=True) if kept is not False]
        )

    def in_language(self, language: str | None) -> "ListTable":
        """Without the rows that say they are in another language, unless all do."""
        stated = [primary(cell) for cell in self.column("language") or ()]
        if language not in stated:
            return self
        return replace(self, rows=[row for row, own in zip(self.rows, stated, strict=True) if own in (language, "")])

    def term_columns(self, column: str | None, language: str | None) -> list[int]:
        """The one that is named; else those that the header gives to the language; else the likeliest."""
        if len(self.header) <= 1:
            return list(range(len(self.header)))
        if column is not None:
            return [self._named(column)]
        stated = {n: head.language for n, head in enumerate(self.heads) if head.role == "term"}
        if exact := [n for n, tag in stated.items() if tag and language in (primary(tag), None)]:
            return [n for n in exact if stated[n] == stated[exact[0]]]
        wordy = self.wordy()
        in_script = [n for n in wordy if language and (self._share(n, r"\p{Han}") > 0.5) == (language in UNSPACED)]
        named = [n for n, tag in stated.items() if not tag]
        return [*(n for n in named if n in in_script), *named, *in_script, *wordy, 0][:1]

    def pair_columns(self, source: str, target: str) -> list[list[int]]:
        """Those of each of two languages: as the header says; else as two columns of words look, or in their order."""
        tags = [head.language if head.role == "term" else "" for head in self.heads]
        stated = [[n for n, tag in enumerate(tags) if tag in fitting(wanted, tags)] for wanted in (source, target)]
        source, target = primary(source), primary(target)
        if all(stated):
            return stated
        named = [n for n, head in enumerate(self.heads) if head.role in ("term", "source", "word", "target")]
        numbers = (named if len(named) > 1 else self.wordy())[:2]
        if len(numbers) < 2 or any(tags[n] and n not in stated[0] + stated[1] for n in numbers):
            raise CrftermError(f"{self.source}: expected a column in {source} and one in {target}. Head them so.")
        looks = [primary(self.heads[n].language) or identify_terms([row[n] for row in self.rows]) for n in numbers]
        turned = (looks[0] == target) + (looks[1] == source) > (looks[0] == source) + (looks[1] == target)
        return [[n] for n in (numbers[::-1] if turned else numbers)]

    def wordy(self) -> list[int]:
        """The columns that hold words, and are no categories."""
        numbers = [n for n in range(len(self.header)) if self._share(n, r"^(?!\p{L}*[-_]?\d{3,}$).*\p{L}") > 0.5]
        return [n for n in numbers if 2 * len({row[n] for row in self.rows}) > len(self.rows)] or numbers

    def _share(self, number: int, pattern: str) -> float:
        return sum(regex.search(pattern, row[number]) is not None for row in self.rows) / max(len(self.rows), 1)

    def _named(self, column: str) -> int:
        """A column by its header, its number from 1, or its letter."""
        width = len(self.header)
        names = {name: n for n in range(width) for name in (str(n + 1), chr(ord("a") + n) if n < 26 else "")}
        names |= {heads.name_of(cell): number for number, cell in enumerate(self.header)}
        if heads.name_of(column) not in names or not column.strip():
            choices = list(filter(None, self.header)) or [str(number + 1) for number in range(width)]
            raise CrftermError(f"{self.source}: no column named {quote(column)}. {suggest(column, choices)}")
        return names[heads.name_of(column)]


def _number(cell: str) -> str | float:
    if regex.fullmatch(r"0|-?[1-9][0-9]{0,14}", cell):
        return int(cell)
    return float(cell) if regex.fullmatch(r"-?[0-9]+\.[0-9]*[1-9]", cell) and cell == cell_of(float(cell)) else cell
