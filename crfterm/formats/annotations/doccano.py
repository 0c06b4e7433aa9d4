"""doccano's JSONL: `label` triples or `entities` objects, with offsets in UTF-16 units, as JavaScript counts."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from crfterm.document import Document, Problem
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations.standoff import Entry, label_of, place, utf16_offsets
from crfterm.formats.annotations.target import Target, json_line

_KEYS = ("entities", "label", "labels", "annotations")
_FIELDS = ("start_offset", "end_offset", "label")


def fits(record: dict[str, Any]) -> bool:
    return _key(record) is not None or ([] in map(record.get, _KEYS[:3]) and "spans" not in record)


def read(record: dict[str, Any], where: str) -> Document:
    text = record.pop("text" if "text" in record else "data", None)
    if not isinstance(text, str):
        raise CrftermError(f'{where}: no "text" string. doccano writes {{"text": "…", "label": [[0, 4, "TERM"]]}}.')
    key = _key(record)
    spans = place(text, [_entry(each, where) for each in (record.pop(key) if key else ())], utf16=True)
    if key is None:
        spans.problems.append(Problem("texts with no label, read as having no terms", where, text))
    for relation in relations if isinstance(relations := record.pop("relations", None), list) else ():
        spans.problems.append(Problem("relations, events and notes, passed over", where, json_line(relation)))
    return spans.document(text, record.pop("id", None), record, where)


def merged(documents: Iterable[Document]) -> Iterator[Document]:
    """An export holds every text once for each member of the project. The copies that add nothing are left out."""
    copies: dict[tuple[str, str], list[Document]] = {}
    for document in documents:
        copies.setdefault((str(document.id), document.text), []).append(document)
    for own in copies.values():
        first, *others = {tuple(d.spans): d for d in own if d.spans}.values() or own[:1]
        yield first
        for other in others:
            problem = Problem("texts that members labelled differently, read once for each", other.source, other.text)
            yield replace(other, problems=[*other.problems, problem])


def write(document: Document, target: Target) -> str:
    offsets = utf16_offsets(document.text)
    triples = [[offsets[span.start], offsets[span.end], span.label] for span in document.spans]
    if document.meta.get("label"):
        target.note(Problem('"label" keys, which the spans replace', document.where(), str(document.meta["label"])))
    own = {"id": document.id, "text": document.text, "label": triples}
    return json_line(own | {key: value for key, value in document.meta.items() if key not in own}) + "\n"


def _key(record: dict[str, Any]) -> str | None:
    for key in _KEYS:
        match record.get(key):
            case [{"start_offset": _}, *_] | [[int(), int(), _], *_]:
                return key
    return None


def _entry(given: Any, where: str) -> Entry:
    match [given.get(field) for field in _FIELDS] if isinstance(given, dict) else given:
        case [int(start), int(end), label]:
            return Entry([(start, end)], None, label_of(label, where), where)
    raise CrftermError(f"{where}: {quote(json.dumps(given, ensure_ascii=False))} is not a start, an end and a label")
