"""brat standoff: a text file, and beside it an .ann file of offsets."""

import re

from crfterm.document import Document
from crfterm.errors import CrftermError, quote
from crfterm.formats.files import LINE_END
from crfterm.formats.standoff import Entry, Spans, place

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+)\s+(\d+)\s+(\d+)((?:; ?\d+ \d+)*)(?:[\t ](.*))?")
_OTHER = re.compile(r"[REAMN#*]\S*\s")


def read(text: str, annotations: str, source: str, annotations_source: str) -> Document:
    """Relations, events, attributes and notes are passed over."""
    entries, spans = [], Spans()
    for number, line in enumerate(LINE_END.split(annotations), 1):
        where = f"{annotations_source}:{number}"
        if match := _TEXT_BOUND.fullmatch(line.strip()):
            label, start, end, fragments, quoted = match.groups()
            if fragments:
                spans.discontinuous(quoted or "", where)
            else:
                entries.append(Entry(int(start), int(end), quoted, label, where))
        elif line.strip() and not _OTHER.match(line.strip()):
            raise CrftermError(
                f"{where}: {quote(line)} is not a brat line, such as T1, TAB, `Term 0 4`, TAB, the text. "
                "To read the text alone, add --from text."
            )
    place(text, entries, spans)
    return Document(text, spans.ordered(), source, source=source, problems=spans.problems)
