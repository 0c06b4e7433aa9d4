"""Documents with their categories, titles and keywords."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.terms.labelling import keywords_of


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
                f'{document.where()}: has no category. Put each category\'s files in a folder, give JSONL a "{key}" '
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
    text = f"{document.text}\n\n{title}"
    whole = replace(document, text="\n\n".join([text, *keywords]), tokens=None, spans=[])
    return whole, len(document.text), len(text)
