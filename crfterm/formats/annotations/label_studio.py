"""Label Studio's tasks, in its JSON and JSON-MIN exports."""

from typing import Any

from crfterm.document import Document, Problem
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations.standoff import Entry, label_of, place
from crfterm.formats.annotations.target import Target, json_line
from crfterm.version import VERSION


def fits(record: dict[str, Any]) -> bool:
    return (isinstance(record.get("data"), dict) and "text" not in record) or _short_key(record) is not None


def read(record: dict[str, Any], where: str) -> Document:
    problems = []
    if isinstance(record.get("data"), dict):
        data, values = record["data"], []
        given = _objects(record.get("annotations") or record.get("completions"))
        finished = sorted((a for a in given if not a.get("was_cancelled")), key=lambda a: bool(a.get("ground_truth")))
        if len(finished) > 1:
            problems.append("texts annotated more than once, of which the ground truth or else the last is read")
        if not finished:
            finished = _objects(record.get("predictions"))
            problems.append("texts with no annotation, read " + ("as predicted" if finished else "as having no terms"))
        for result in _objects(finished[-1].get("result")) if finished else ():
            if isinstance(value := result.get("value"), dict) and "labels" in value:
                values.append({"score": result.get("score"), **value})
            else:
                problems.append("relations, events and notes, passed over")
    else:
        data, values = record, record.pop(_short_key(record) or "", [])
    names = [name for name, value in data.items() if isinstance(value, str) and name != "id"]
    if not names or not isinstance(data.get("text", ""), str):
        raise CrftermError(
            f'{where}: no text. A task of Label Studio is {{"data": {{"text": "…"}}, "annotations": […]}}.'
        )
    text = data.pop("text" if "text" in names else max(names, key=lambda name: len(data[name])))
    spans = place(text, [entry for value in values for entry in _entries(value, where)])
    spans.problems += [Problem(kind, where, text) for kind in problems]
    return spans.document(text, data.pop("id", record.get("id")), data, where)


def write(document: Document, target: Target) -> str:
    """One task, for a project with `<Labels name="label" toName="text">` and `<Text name="text" value="$text"/>`."""
    results = [
        {
            "id": f"T{number}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {"start": span.start, "end": span.end, "text": span.text, "labels": [span.label]},
            **({} if span.probability is None else {"score": span.probability}),
        }
        for number, span in enumerate(document.spans, 1)
    ]
    task: dict[str, Any] = {"data": {**document.meta, "id": document.id, "text": document.text}}
    if target.predicted:
        score = {"score": sure} if isinstance(sure := document.meta.get("confidence"), float) else {}
        task["predictions"] = [{"model_version": f"crfterm {VERSION}", **score, "result": results}]
    else:
        task["annotations"] = [{"result": results}]
    return json_line(task)


def _short_key(record: dict[str, Any]) -> str | None:
    """JSON-MIN has the spans under the name of the project's Labels tag."""
    for key, value in record.items():
        match value:
            case [{"start": _, "labels": _}, *_]:
                return key
    return None


def _objects(given: Any) -> list[dict[str, Any]]:
    return [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []


def _entries(value: Any, where: str) -> list[Entry]:
    match value:
        case {"start": int(start), "end": int(end), "labels": list(labels)}:
            # It quotes a line end as a backslash and an n.
            text = quoted.replace("\\n", " ") if isinstance(quoted := value.get("text"), str) else None
            text = None if text is None or (text != quoted and len(quoted) == end - start) else text
            score = score if isinstance(score := value.get("score"), int | float) else None
            return [Entry([(start, end)], text, label_of(label, where), where, score) for label in labels or [None]]
    raise CrftermError(f"{where}: {quote(json_line(value))} is not a span of a Text tag, with offsets and labels")
