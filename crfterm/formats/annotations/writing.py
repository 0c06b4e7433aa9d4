"""The formats that annotated documents go out in."""

from collections.abc import Iterable, Iterator

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.formats import MARKED_FORMATS
from crfterm.formats.annotations import (
    bio,
    brackets,
    brat,
    conllu,
    doccano,
    highlighted,
    huggingface,
    jsonl,
    label_studio,
)
from crfterm.formats.annotations.standoff import DISCONTINUOUS
from crfterm.formats.annotations.target import Target
from crfterm.formats.output import suffix_of
from crfterm.formats.reading import FORMAT_OF_SUFFIX
from crfterm.languages.batches import batches
from crfterm.languages.cutting import cut_for_spans
from crfterm.schemes import chunks_of

_BY_DOCUMENT = {
    "brackets": brackets.write,
    "jsonl": jsonl.write,
    "doccano": doccano.write,
    "conllu": conllu.write,
    "huggingface": huggingface.write,
}
AS_TAGS = ("bio", "conllu", "huggingface")


def format_for(path: str | None) -> str:
    suffix = suffix_of(path)
    if suffix in (".ann", ".docx", ".pdf", ".xlsx", ".tbx"):
        raise CrftermError(
            f"{path}: marked text cannot be written as {suffix}. --to takes: {', '.join(MARKED_FORMATS)}."
        )
    return {**FORMAT_OF_SUFFIX, ".tsv": "bio", ".html": "html", ".htm": "html"}.get(suffix, "brackets")


def write(documents: Iterable[Document], format: str, target: Target, language: str | None = None) -> Iterator[str]:
    """The text of a file, piece by piece. What it cannot hold is logged at the end."""
    documents = _fitted(documents, format, target, language)
    if format == "html":
        yield from highlighted.page(documents, target)
    elif format == "bio":
        yield from (text for batch in batches(documents) for text in bio.write(batch, target))
    elif format == "label-studio":
        yield "["
        yield from ("," * (n > 0) + "\n" + label_studio.write(document, target) for n, document in enumerate(documents))
        yield "\n]\n"
    else:
        yield from (_BY_DOCUMENT[format](document, target) for document in documents)


def brat_files(documents: Iterable[Document], target: Target) -> Iterator[tuple[str, str]]:
    return brat.files(_fitted(documents, "brat", target, None), target)


def _fitted(documents: Iterable[Document], format: str, target: Target, language: str | None) -> Iterator[Document]:
    for document in documents:
        for problem in document.problems:
            if problem.kind != DISCONTINUOUS or format not in ("jsonl", "brat"):
                target.note(problem)
        if format in AS_TAGS and not target.predicted:
            _check_tags(document := cut_for_spans(document, language), target)
        yield document
    target.warn()


def _check_tags(document: Document, target: Target) -> None:
    chunks = chunks_of(document)
    unheld = [span for span in document.spans if span not in chunks]
    target.cannot_hold("spans nested in or overlapping a longer one, which tags cannot hold", document, unheld)
