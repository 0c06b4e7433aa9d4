"""Rows of cells, from a spreadsheet or from delimited text."""

import csv
import io
import warnings
import zipfile
import zlib
from collections import Counter
from contextlib import closing

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats.files import Source

MAX_UNPACKED = 1 << 30

Grid = list[list[str]]


def read(source: Source, sheet: str | None = None, encoding: str | None = None) -> Grid:
    """The rows that are not blank, with their cells stripped."""
    rows = _workbook(source, sheet) if source.suffix in (".xlsx", ".xlsm") else _delimited(source, encoding)
    return [cells for row in rows if any(cells := [cell.strip() for cell in row])]


def _delimited(source: Source, encoding: str | None) -> Grid:
    text = source.text(encoding)
    lines = text.splitlines()
    if source.suffix != ".csv":  # a term may hold a comma or start with a quote, so only TABs divide
        return [[_unquoted(cell) for cell in line.split("\t")] for line in lines]
    delimiter = Counter({mark: sum(mark in line for line in lines) for mark in "\t;,"}).most_common(1)[0][0]
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [row for row in reader if row[:1] != ["sep="]]
    except csv.Error as error:
        raise CrftermError(f"{source.name}:{reader.line_num}: not CSV: {error}. Check its quotes.") from None


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _workbook(source: Source, sheet: str | None) -> Grid:
    import openpyxl

    try:
        with zipfile.ZipFile(str(source.path)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise CrftermError(f"{source.name}: too large: the limit for a workbook is 1 GB unpacked")
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(str(source.path), True, data_only=True)) as book,
        ):
            numbered = {str(number): each for number, each in enumerate(book.worksheets, 1)}
            sheets = numbered | {each.title: each for each in book.worksheets}
            if sheet is not None and sheet not in sheets:
                raise CrftermError(f"{source.name}: no sheet named {quote(sheet)}. {suggest(sheet, book.sheetnames)}")
            for each in book.worksheets if sheet is None else [sheets[sheet]]:
                each.reset_dimensions()
                rows = [["" if cell is None else str(cell) for cell in row] for row in each.iter_rows(values_only=True)]
                if any(map(any, rows)):
                    return rows
            return []
    except (OSError, LookupError, ValueError, SyntaxError, EOFError, zipfile.BadZipFile, zlib.error):
        raise CrftermError(f"{source.name}: not an xlsx workbook, or a damaged one. Save it again.") from None
