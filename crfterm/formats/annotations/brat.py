"""brat standoff: a text file, and beside it an .ann file of offsets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from crfterm.document import Document, Problem, Span
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations.standoff import Entry, place
from crfterm.formats.annotations.target import Target
from crfterm.formats.files import LINE_END

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+)\s+(\d+\s+\d+(?:; ?\d+ \d+)*)(?:[\t ](.*))?")
_OTHER = re.compile(r"[REAMN#*]\S*\s")
_MAY_OVERLAP = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")


def read(text: str, annotations: str, source: str, annotations_source: str) -> Document:
    entries, others = [], []
    for number, line in enumerate(LINE_END.split(annotations), 1):
        where = f"{annotations_source}:{number}"
        if match := _TEXT_BOUND.fullmatch(line.strip()):
            ranges = [(int(start), int(end)) for start, end in map(str.split, match[2].split(";"))]
            entries.append(Entry(ranges, match[3], match[1], where))
        elif _OTHER.match(line.strip()):
            others.append(Problem("relations, events and notes, passed over", where, line))
        elif line.strip():
            raise CrftermError(
                f"{where}: {quote(line)} is not a brat line, such as T1, TAB, `Term 0 4`, TAB, the text. "
                "To read the text alone, add --from text."
            )
    spans = place(text, entries)
    spans.problems += others
    return spans.document(text, source, {}, source)


def files(documents: Iterable[Document], target: Target) -> Iterator[tuple[str, str]]:
    """The name and the content of each file of a collection."""
    taken: dict[str, int] = {}
    for number, document in enumerate(documents, 1):
        name = _name(document)
        while taken.setdefault(name.casefold(), number) != number:
            name += f"-{number}"
        unfit = [span for span in document.spans if _label(span.label) != span.label]
        target.cannot_hold("labels with a space or a symbol, written with _", document, unfit)
        terms = [*([span] for span in document.spans), *document.discontinuous]
        yield f"{name}.txt", document.text.encode("utf-8", "replace").decode()
        yield f"{name}.ann", "".join(_line(number, fragments) for number, fragments in enumerate(terms, 1))
    entities = "".join(f"{label}\n" for label in dict.fromkeys(map(_label, target.labels)))
    yield "annotation.conf", f"[entities]\n{entities}\n[relations]\n{_MAY_OVERLAP}\n\n[events]\n\n[attributes]\n"


def _name(document: Document) -> str:
    name = re.sub(r"\.[A-Za-z]{2,8}(?=$|#|:)", "", PurePath(str(document.id)).name)
    return re.sub(r"[^\w.-]+", "_", name).strip(".")[:60] or "text"


def _label(label: str) -> str:
    return re.sub(r"[^\w-]", "_", label)


def _line(number: int, fragments: Sequence[Span]) -> str:
    """A span that holds a line end goes as one fragment a line."""
    lines = [(span.start, line) for span in fragments for line in _LINE.finditer(span.text)]
    offsets = ";".join(f"{start + line.start()} {start + line.end()}" for start, line in lines)
    text = " ".join(line[0] for _, line in lines).encode("utf-8", "replace").decode()
    return f"T{number}\t{_label(fragments[0].label)} {offsets}\t{text}\n" if lines else ""
