"""Token classification as Hugging Face's datasets keep it: a sentence a line, as `tokens` and `ner_tags`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import regex

from crfterm.document import Document
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations import bio
from crfterm.formats.annotations.target import Target, json_line
from crfterm.languages.identify import OTHER
from crfterm.schemes import tags_of

_KEYS = ("ner_tags", "tags", "labels")


def fits(record: dict[str, Any]) -> bool:
    return isinstance(record.get("tokens"), list) and ("ner_tags" in record or "text" not in record)


def read(record: dict[str, Any], where: str, names: Sequence[str], language: str | None) -> Document:
    """`names` are the tags that numbers stand for."""
    tokens = record.pop("tokens", None)
    if not isinstance(tokens, list) or not all(isinstance(token, str) for token in tokens):
        raise CrftermError(f'{where}: "tokens" must be a list of strings')
    key = next((key for key in _KEYS if key in record), None)
    tags = record.pop(key) if key else ["O"] * len(tokens)
    if not isinstance(tags, list) or len(tags) != len(tokens):
        raise CrftermError(f'{where}: "{key}" must be a list with a tag for each of the {len(tokens)} tokens')
    rows = [bio.Row(0, [token or " ", _name(tag, names, where)]) for token, tag in zip(tokens, tags, strict=True)]
    language = language or ("zh" if regex.search(r"\p{Han}", "".join(tokens)) else OTHER)
    for number, (token, following) in enumerate(pairwise(tokens)):  # among Chinese, `support vector` keeps its space
        if len(token + following) > 2 and regex.fullmatch(r"\p{Latin}{2}", token[-1:] + following[:1]):
            rows[number] = rows[number]._replace(gap=" ")
    document = bio.of_rows([[rows]], where, language)[0] if rows else Document("", source=where)
    record.pop("text", None)
    return replace(document, id=record.pop("id", where), meta=record)


def write(document: Document, target: Target) -> str:
    assert document.tokens is not None
    texts, tags = bio.token_texts(document), tags_of(document, "bio")
    bounds = list(pairwise(document.tokens.bounds.tolist()))
    # Ids are strings, since a column of a dataset has one type.
    ids = [str(document.id)] if len(bounds) == 1 else [f"{document.id}#{n}" for n, _ in enumerate(bounds, 1)]
    return "".join(
        json_line({"id": identifier, "tokens": texts[first:stop], "ner_tags": tags[first:stop]}) + "\n"
        for identifier, (first, stop) in zip(ids, bounds, strict=True)
    )


def _name(tag: Any, names: Sequence[str], where: str) -> str:
    if isinstance(tag, str):
        return tag
    if type(tag) is int and 0 <= tag < len(names):
        return names[tag]
    raise CrftermError(
        f"{where}: the tag {quote(json_line(tag))} has no name. Give the dataset's names in the order of their "
        "numbers, as in --tag-names O,B-TERM,I-TERM."
    )
