"""brat standoff: a text file, and beside it an .ann file of offsets."""

import re

from crfterm.document import Document, Problem
from crfterm.errors import CrftermError, quote
from crfterm.formats.standoff import Entry, placed

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+)\s+(\d+)\s+(\d+)((?:; ?\d+ \d+)*)(?:[\t ](.*))?")
_OTHER = re.compile(r"[REAMN#*]\S*\s")


def read(text: str, annotations: str, source: str, annotations_source: str) -> Document:
    """Relations, events, attributes and notes are passed over."""
    entries, problems = [], []
    for number, line in enumerate(re.split(r"\r*\n|\r", annotations), 1):
        where = f"{annotations_source}:{number}"
        if match := _TEXT_BOUND.fullmatch(line.strip()):
            label, start, end, fragments, quoted = match.groups()
            if fragments:
                problems.append(Problem("discontinuous spans, left out", where, quoted or "", lost=True))
            else:
                entries.append(Entry(int(start), int(end), quoted, label, where))
        elif line.strip() and not _OTHER.match(line.strip()):
            raise CrftermError(
                f"{where}: {quote(line)} is not a brat line, such as T1, TAB, `Term 0 4`, TAB, the text. "
                "To read the text alone, add --from text."
            )
    spans, misplaced = placed(text, entries)
    return Document(text, spans, source, source=source, problems=problems + misplaced)
