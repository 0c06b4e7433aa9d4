"""crfterm's own JSONL: one document a line, with `text`, and optionally `id`, `spans` and any other keys."""

import json
from collections.abc import Sequence
from typing import Any

from crfterm.document import Document, Span
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations.standoff import Spans, label_of
from crfterm.formats.annotations.target import Target, json_line

SHAPE = 'Each line must be an object such as {"text": "…", "spans": [{"start": 0, "end": 4}]}.'

_BARE = Document("")


def read(record: dict[str, Any], where: str) -> Document:
    text, identifier, entries = record.pop("text", None), record.pop("id", None), record.pop("spans", None)
    if not isinstance(text, str):
        raise CrftermError(f'{where}: no "text" string. {SHAPE} Name another key with --text-key.')
    if entries is None:  # the usual case in a large run, where each microsecond shows
        identifier = where if identifier is None else identifier
        return _BARE.having(text=text, spans=[], id=identifier, meta=record, source=where)
    if not isinstance(entries, list):
        raise CrftermError(f'{where}: "spans" is not a list. {SHAPE}')
    spans = Spans()
    for entry in entries:
        span = _span(entry, text, where)
        if isinstance(fragments := entry.get("fragments"), list) and len(fragments) > 1:
            spans.add_fragments(text, [_span(_fragment(each, span), text, where) for each in fragments], where)
        elif text[span.start : span.end] != span.text or span.end > len(text):
            spans.misplaced(span.text, where)
        else:
            spans.add(span, where)
    return spans.document(text, identifier, record, where)


def write(document: Document, target: Target) -> str:
    spans = [
        {"start": s.start, "end": s.end, "text": s.text, "label": s.label, "probability": s.probability}
        for s in document.spans
    ]
    spans += [_discontinuous(document.text, fragments) for fragments in document.discontinuous]
    own = {"id": document.id, "text": document.text, "spans": spans}
    return json_line(own | {key: value for key, value in document.meta.items() if key not in own}) + "\n"


def _discontinuous(text: str, fragments: Sequence[Span]) -> dict[str, Any]:
    start, end = min(each.start for each in fragments), max(each.end for each in fragments)
    ranges = [[each.start, each.end] for each in fragments]
    return {"start": start, "end": end, "text": text[start:end], "label": fragments[0].label, "fragments": ranges}


def _fragment(given: Any, whole: Span) -> Any:
    pair = dict(zip(("start", "end"), given, strict=False)) if isinstance(given, list) else given
    return {**pair, "text": None, "label": whole.label} if isinstance(pair, dict) else pair


def _span(entry: Any, text: str, where: str) -> Span:
    if not isinstance(entry, dict) or not all(type(entry.get(key)) is int for key in ("start", "end")):
        shown = quote(json.dumps(entry, ensure_ascii=False))
        raise CrftermError(f'{where}: the span {shown} needs whole numbers as "start" and "end". {SHAPE}')
    start, end, quoted, probability = entry["start"], entry["end"], entry.get("text"), entry.get("probability")
    if not 0 <= start < end or (quoted is None and end > len(text)):
        raise CrftermError(
            f"{where}: no span runs from {start} to {end} in a text of {len(text)} characters. "
            "Offsets count code points from 0, and the end is excluded."
        )
    return Span(
        start,
        end,
        text[start:end] if quoted is None else str(quoted),
        label_of(entry.get("label", entry.get("type")), where),
        probability if isinstance(probability, int | float) else None,
    )
