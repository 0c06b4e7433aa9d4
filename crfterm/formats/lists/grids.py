"""Rows of cells, from a spreadsheet or from delimited text."""

import csv
import io
import logging
import warnings
from contextlib import closing
from typing import Any

import regex

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats import xml
from crfterm.formats.annotations import records
from crfterm.formats.files import Source

Grid = list[list[str]]

_log = logging.getLogger(__name__)
_GUARD = regex.compile(r"^'(?=[-=+@])")
"""The apostrophe that keeps a spreadsheet from taking a cell for a formula."""
_LOCANTS = regex.compile(r"\d'?(?:,\d+'?)++-")
# Columns in a text file with no TABs, where nearly every line has the same form.
_LAYOUTS = [
    regex.compile(pattern)
    for pattern in (
        r"\d+[.、)）](?!\d)\s*+(.+)",  # numbered
        r"(?=\S*?\p{Han})(\S++) (\d+)(?: [a-zA-Z]+)?",  # a dictionary for jieba
        r"(.*\p{Han})[\s,，]++(\p{Latin}\P{Han}{2,})",
        r"(\P{Han}{2,}\p{Latin})[\s,，]++(\p{Han}.*)",
    )
]


def read(source: Source, sheet: str | None = None, encoding: str | None = None) -> Grid:
    """The rows that are not blank, with their cells stripped."""
    if source.suffix in (".xlsx", ".xlsm"):
        rows = _workbook(source, sheet)
    else:
        rows = (_objects if source.suffix == ".json" else _delimited)(source, encoding)
    return [cells for row in rows if any(cells := [_GUARD.sub("", cell.strip()) for cell in row])]


def cell_of(value: Any) -> str:
    if isinstance(value, list | tuple):
        return " | ".join(map(cell_of, value))
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def _objects(source: Source, encoding: str | None) -> Grid:
    """JSON: a list of terms, or of rows."""
    given = [value for value, _ in records.values(source.text(encoding), source.name)]
    rows = [value if isinstance(value, dict) else {"term": value} for value in given]
    header = list(dict.fromkeys(name for row in rows for name in row))
    if not source.text(encoding).lstrip().startswith("["):
        raise CrftermError(f'{source.name}: a term list in JSON must be a list, such as [{{"term": "…"}}]')
    return [header, *([cell_of(row.get(name)) for name in header] for row in rows)]


def _delimited(source: Source, encoding: str | None) -> Grid:
    text = source.text(encoding)
    lines = [line for line in text.splitlines() if line.strip()]
    if source.suffix != ".csv":  # a term may hold a comma or start with a quote, so little but a TAB divides
        for pattern in _LAYOUTS if len(lines) > 1 and "\t" not in text else ():
            matches = [pattern.fullmatch(line.strip()) if len(line) < 500 else None for line in lines]
            if sum(map(bool, matches)) >= 0.9 * len(lines):
                return [list(match.groups()) if match else [line] for line, match in zip(lines, matches, strict=True)]
        return [[unquoted(cell) for cell in line.split("\t")] for line in lines]
    # A mark divides if most lines have it, or the first does. The comma of `1,3-丁二烯` is no sign.
    held = {mark: [mark in _LOCANTS.sub("", line) for line in lines] for mark in "\t;,"}
    delimiter = max(held, key=lambda mark: sum(held[mark]) * (2 * sum(held[mark]) > len(lines) or any(held[mark][:1])))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [row for row in reader if row[:1] != ["sep="]]
    except csv.Error as error:
        raise CrftermError(f"{source.name}:{reader.line_num}: not CSV: {error}. Check its quotes.") from None


def unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _workbook(source: Source, sheet: str | None) -> Grid:
    import openpyxl

    with (
        xml.package(source, "an xlsx workbook") as file,
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(file, True, data_only=True)) as book,
    ):
        numbered = {str(number): each for number, each in enumerate(book.worksheets, 1)}
        sheets = numbered | {each.title: each for each in book.worksheets}
        if sheet is not None and sheet not in sheets:
            raise CrftermError(f"{source.name}: no sheet named {quote(sheet)}. {suggest(sheet, book.sheetnames)}")
        grids = []
        for each in book.worksheets if sheet is None else [sheets[sheet]]:
            each.reset_dimensions()
            rows = (["" if cell is None else str(cell) for cell in row] for row in each.iter_rows(values_only=True))
            grids.append([row for row in rows if any(row)])
        longest = max(grids, key=len, default=[])  # not the first, which is often a cover
        if sum(len(grid) > 2 for grid in grids) > 1:
            name = book.worksheets[grids.index(longest)].title
            _log.warning(
                "%s: only the sheet %s is read. Name another with --sheet or --memory-sheet.", source.name, quote(name)
            )
        return longest
