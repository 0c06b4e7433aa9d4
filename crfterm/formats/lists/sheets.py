"""Rows going out: TSV, CSV for Excel, JSON or xlsx."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

from crfterm.errors import CrftermError
from crfterm.formats import xml
from crfterm.formats.lists.grids import cell_of
from crfterm.formats.lists.table import ACCEPTED, REJECTED

Rows = Sequence[Sequence[Any]]

_MAX_ROWS, _MAX_CELL = 1_048_575, 32_767
_FORMULA = ("=", "+", "-", "@")


def write(header: Sequence[str], rows: Rows, format: str) -> Iterator[str | bytes]:
    if format == "xlsx":
        yield _workbook(header, rows)
    elif format == "json":
        yield json.dumps([_object(header, row) for row in rows], ensure_ascii=False, indent=2) + "\n"
    else:
        text = io.StringIO()
        writer = csv.writer(text) if format == "csv" else csv.writer(text, delimiter="\t", lineterminator="\n")
        gap = str.maketrans("\t\r\n", "   ") if format == "tsv" else {}  # a row of TSV is one line
        writer.writerows([_guarded(cell).translate(gap) for cell in row] for row in [*[header] * any(header), *rows])
        # Without the mark, Excel does not read a CSV file as UTF-8.
        yield "\ufeff" * (format == "csv") + text.getvalue()


def _object(header: Sequence[str], row: Sequence[Any]) -> dict[str, Any]:
    """Columns of one name become one."""
    merged: dict[str, Any] = {}
    for number, (name, value) in enumerate(zip(header, row, strict=True), 1):
        name = name or ("term" if number == 1 else f"column {number}")
        merged[name] = " | ".join(filter(None, [merged[name], value])) if name in merged else value
    return merged


def _guarded(value: Any) -> str:
    text = cell_of(value).replace("\0", "")
    return "'" * (text.startswith(_FORMULA) and not isinstance(value, int | float)) + text


def _workbook(header: Sequence[str], rows: Rows) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation
    from rich.cells import cell_len

    if len(rows) > _MAX_ROWS:
        raise CrftermError(f"{len(rows)} rows, and the limit of xlsx is {_MAX_ROWS}. Give --top, or write TSV.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Terms")

    def cell(value: Any) -> Any:
        if isinstance(value, int | float):
            return float(cell_of(value)) if isinstance(value, float) else value
        if len(text := xml.allowed(cell_of(value))) > _MAX_CELL:
            raise CrftermError(f"a cell has {len(text)} characters, and the limit of xlsx is {_MAX_CELL}. Write TSV.")
        made = WriteOnlyCell(sheet, text or None)
        if text.startswith((*_FORMULA, "#")):
            made.data_type, made.quotePrefix = "s", True
        return made

    body, titles = [list(map(cell, row)) for row in rows], list(map(cell, header))
    for number, name in enumerate(header):
        letter = get_column_letter(number + 1)
        widths = sorted(cell_len(cell_of(row[number])) for row in rows[:2000]) or [0]
        sheet.column_dimensions[letter].width = min(max(widths[len(widths) * 98 // 100] + 2, cell_len(name) + 5), 80)
        titles[number].font, titles[number].fill = Font(bold=True), PatternFill("solid", fgColor="DDE5F0")
        if name == "decision":
            choice = DataValidation("list", formula1=f'"{ACCEPTED},{REJECTED}"', allow_blank=True)
            choice.add(f"{letter}2:{letter}{len(rows) + 2}")
            sheet.data_validations.append(choice)
    if any(header):
        sheet.freeze_panes = "A2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
    for row in [*[titles] * any(header), *body]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
