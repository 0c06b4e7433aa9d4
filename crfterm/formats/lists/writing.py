"""Term lists going out: as they are, or as a termbase."""

from collections.abc import Iterator, Sequence

from crfterm.errors import CrftermError
from crfterm.formats import LIST_FORMATS
from crfterm.formats.lists import concepts, sheets, tbx
from crfterm.formats.lists.concepts import Concept
from crfterm.formats.lists.grids import cell_of
from crfterm.formats.lists.table import ListTable
from crfterm.formats.output import suffix_of

TERMBASES = {"tbx": 2, "tbx3": 3}


def format_for(path: str | None, formats: Sequence[str] = LIST_FORMATS) -> str:
    suffix = suffix_of(path)[1:]
    suffix = {"htm": "html"}.get(suffix, suffix)
    if suffix not in formats and suffix in ("xls", "xlsx", "ods", "tbx", "html", "docx", "pdf", "jsonl", "xml"):
        usable = ", ".join(f".{name}" for name in formats if name != "tbx3")
        raise CrftermError(f"{path}: this list cannot be written as .{suffix}. Use one of: {usable}.")
    return suffix if suffix in formats else "tsv"


def write(header: Sequence[str], rows: sheets.Rows, format: str, *, by_concept: bool = False) -> Iterator[str | bytes]:
    if format not in TERMBASES and not by_concept:
        return sheets.write(header, rows, format)
    table = ListTable.of("the list", header, [list(map(cell_of, row)) for row in rows])
    return write_concepts(concepts.of_table(table), format)


def write_concepts(found: Sequence[Concept], format: str) -> Iterator[str | bytes]:
    return (
        tbx.write(found, TERMBASES[format]) if format in TERMBASES else sheets.write(*concepts.as_rows(found), format)
    )
