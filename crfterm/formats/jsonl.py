"""JSONL: one document a line, with `text`, and optionally `id`, `spans` and any other keys."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from crfterm.document import UNTYPED, Document, Span
from crfterm.errors import CrftermError, quote
from crfterm.formats.files import LINE_END
from crfterm.formats.standoff import Spans

_SHAPE = 'Each line must be an object such as {"text": "…", "spans": [{"start": 0, "end": 4}]}.'
# Valid inside a JSON string, but some readers end a line at them.
_ESCAPES = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def looks_like_jsonl(text: str) -> bool:
    return re.match(r'\s*\{\s*"[^"\n]*"\s*:', text) is not None


def read(text: str, source: str) -> Iterator[Document]:
    for number, line in enumerate(LINE_END.split(text), 1):
        if not line.strip():
            continue
        where = f"{source}:{number}"
        try:
            record = json.loads(line.removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "too deep or too long")
            raise CrftermError(f"{where}: not JSON ({reason}). {_SHAPE}") from None
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise CrftermError(f'{where}: no "text" string. {_SHAPE}')
        yield _document(record, where)


def write(document: Document, labels: Sequence[str]) -> str:
    spans = [
        {"start": s.start, "end": s.end, "text": s.text, "label": s.label, "probability": s.probability}
        for s in document.spans
    ]
    record = {"id": document.id, "text": document.text, "spans": spans, **document.meta}
    return json.dumps(record, ensure_ascii=False).translate(_ESCAPES) + "\n"


def _document(record: dict[str, Any], where: str) -> Document:
    text, identifier, entries = record.pop("text"), record.pop("id", None), record.pop("spans", None)
    if not isinstance(entries, list | None):
        raise CrftermError(f'{where}: "spans" is not a list. {_SHAPE}')
    spans = Spans()
    for entry in entries or []:
        span = _span(entry, text, where)
        if text[span.start : span.end] != span.text or span.end > len(text):
            spans.misplaced(span.text, where)
        elif entry.get("fragments"):
            spans.discontinuous(span.text, where)
        else:
            spans.add(span, where)
    identifier = where if identifier is None else identifier
    return Document(text, spans.ordered(), identifier, record, source=where, problems=spans.problems)


def _span(entry: Any, text: str, where: str) -> Span:
    if not isinstance(entry, dict) or not all(type(entry.get(key)) is int for key in ("start", "end")):
        shown = quote(json.dumps(entry, ensure_ascii=False))
        raise CrftermError(f'{where}: the span {shown} needs whole numbers as "start" and "end". {_SHAPE}')
    start, end, quoted, label = entry["start"], entry["end"], entry.get("text"), entry.get("label", entry.get("type"))
    if not 0 <= start < end or (quoted is None and end > len(text)):
        raise CrftermError(
            f"{where}: no span runs from {start} to {end} in a text of {len(text)} characters. "
            "Offsets count code points from 0, and the end is excluded."
        )
    label = UNTYPED if label in (None, "") else str(label) if type(label) is int else label
    if not isinstance(label, str) or not label.isprintable() or not label.strip():
        raise CrftermError(f'{where}: the "label" of the span from {start} to {end} must be one line of text')
    probability = entry.get("probability")
    return Span(
        start,
        end,
        text[start:end] if quoted is None else str(quoted),
        label.strip(),
        probability if isinstance(probability, int | float) else None,
    )
