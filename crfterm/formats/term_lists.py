"""Term lists going out: TSV, CSV for Excel, or JSON."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from crfterm.errors import CrftermError

FORMATS = ("tsv", "csv", "json")


def format_for(path: str | None) -> str:
    suffix = Path(path or "").suffix.lower()[1:]
    if suffix in ("xlsx", "xls", "tbx", "html", "docx", "jsonl"):
        raise CrftermError(f"{path}: a term list cannot be written as .{suffix}. Use .tsv, .csv or .json.")
    return suffix if suffix in FORMATS else "tsv"


def write(header: Sequence[str], rows: Iterable[Mapping[str, Any]], format: str) -> Iterator[str]:
    if format == "json":
        yield json.dumps(list(rows), ensure_ascii=False, indent=2) + "\n"
        return
    text = io.StringIO()
    writer = csv.writer(text) if format == "csv" else csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(header)
    writer.writerows([_cell(row[name]) for name in header] for row in rows)
    # Without the mark, Excel does not read a CSV file as UTF-8.
    yield "\ufeff" * (format == "csv") + text.getvalue()


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float):
        return f"{value:.6g}" if isinstance(value, float) else str(value)
    text = value if isinstance(value, str) else " | ".join(value)
    return "'" * text.startswith(("=", "+", "-", "@")) + text.replace("\0", "")  # so that it is no formula
