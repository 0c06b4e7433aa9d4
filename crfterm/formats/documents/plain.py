"""Plain text. It is kept whole, with its code, formulas and running headers marked."""

import re

from crfterm.document import Document, Range
from crfterm.formats.documents import pages, verbatim

_LINE = re.compile(r"\S[^\r\n\f]*")


def read(text: str, source: str) -> Document:
    starts = [0, *(match.end() for match in re.finditer("\f", text))] if "\f" in text else []
    ranges = verbatim.merged([*verbatim.find(text), *_running(text, starts)])
    return Document(text, id=source, source=source, verbatim=ranges, pages=starts)


def _running(text: str, starts: list[int]) -> list[Range]:
    """In text with form feeds, as pdftotext gives it."""
    lines = [
        list(_LINE.finditer(text, start, end)) for start, end in zip(starts, [*starts[1:], len(text)], strict=False)
    ]
    ranges = []
    for edges in ([page[:2] for page in lines if len(page) > 2], [page[:-3:-1] for page in lines if len(page) > 2]):
        counts = pages.running([[(line[0], None) for line in edge] for edge in edges])
        ranges += [line.span() for edge, count in zip(edges, counts, strict=True) for line in edge[:count]]
    return ranges
