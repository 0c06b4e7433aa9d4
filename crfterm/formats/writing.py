"""The formats that tagged documents go out in."""

from collections.abc import Callable, Sequence
from pathlib import Path

from crfterm.document import Document
from crfterm.formats import bio, brackets, jsonl
from crfterm.formats.reading import FORMAT_OF_SUFFIX

WRITERS: dict[str, Callable[[Document, Sequence[str]], str]] = {
    "brackets": brackets.write,
    "bio": bio.write,
    "jsonl": jsonl.write,
}
"""Each takes a tagged document and all the labels that its tagger can give."""


def format_for(path: str | None) -> str:
    return {**FORMAT_OF_SUFFIX, ".tsv": "bio"}.get(Path(path or "").suffix.lower(), "brackets")
