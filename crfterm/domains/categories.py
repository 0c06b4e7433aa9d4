"""Documents with their categories, titles and keywords."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.formats.documents.verbatim import merged
from crfterm.terms.labelling import KEYWORD_LINE, keywords_of


def categories_of(documents: Sequence[Document], key: str = "category") -> list[str]:
    """Each document's key; else its folder: one of several that were given, or one inside the only one."""
    several = len({document.collection for document in documents}) > 1
    categories = []
    for document in documents:
        given, folder = document.meta.get(key), PurePath(document.collection)
        if given is None and document.collection:
            inside = PurePath(document.source).relative_to(folder).parts
            given = Path(folder).resolve().name if several else inside[0] if len(inside) > 1 else None
        if not isinstance(given, str | int) or not str(given).strip():
            raise CrftermError(
                f'{document.where()}: has no category. Give a folder for each of two or more, give JSONL a "{key}" '
                "that is one string, or name another key with --category-key."
            )
        categories.append(str(given).strip())
    return categories


def with_headings(document: Document) -> tuple[Document, int, int]:
    """The document with its title and then its keywords after its text, and where each of the two starts."""
    title = document.meta.get("title") or ""
    keywords = keywords_of(document)
    if not isinstance(title, str):
        raise CrftermError(f'{document.where()}: "title" must be a string')
    if not title and not keywords:
        return document, len(document.text), len(document.text)
    if not document.meta.get("keywords"):  # their line is not counted as text too
        lines = [match.span() for match in KEYWORD_LINE.finditer(document.text)]
        document = document.having(verbatim=merged([*document.verbatim, *lines]))
    text = f"{document.text}\n\n{title}"
    whole = replace(document, text="\n\n".join([text, *keywords]), tokens=None, spans=[])
    return whole, len(document.text), len(text)
