"""Collections that hold documents in more than one language."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import regex

from crfterm.document import Document
from crfterm.formats.documents.verbatim import merged
from crfterm.languages.forms import CJK
from crfterm.languages.identify import UNSPACED, identify, identify_among, language_code
from crfterm.tagger import Tagger

_UNSPACED = regex.compile(f"[{CJK}]")
_SPACED_LINE = regex.compile(rf"(?<![^\n\t])[^\n\t{CJK}]{{4,}}+(?![^\n\t])")


def by_language(
    documents: Sequence[Document], given: str | None = None, tagger: Tagger | None = None, *, split: bool = True
) -> dict[str, list[Document]]:
    """The documents of each language, the one with the most text first. A language that is given is that of all.

    A model's language comes first, and takes all that is written in its kind of script.
    With `split`, a bilingual document goes to both of its languages.
    """
    of_model = tagger.language if tagger else None
    if given:
        return {of_model or language_code(given): list(documents)}
    usual = of_model or identify([document.masked() for document in documents])
    groups: dict[str, list[Document]] = {}
    for document in chain.from_iterable(map(_by_script, documents)) if split else documents:
        own = usual if document.given_tokens and of_model else identify_among(document.masked(), usual)
        alike = of_model and (own in UNSPACED) == (usual in UNSPACED)
        groups.setdefault(usual if alike else own, []).append(document)
    # A Chinese character says as much as three letters.
    sizes = {
        code: sum(len(d.text) - sum(b - a for a, b in d.verbatim) for d in own) * (3 if code in UNSPACED else 1)
        for code, own in groups.items()
    }
    return {code: groups[code] for code in sorted(groups, key=lambda c: (c != of_model, -sizes[c]))} or {usual: []}


def in_main_language(documents: Sequence[Document], given: str | None = None) -> tuple[str, list[Document]]:
    """For a job that has one language: the one with the most text, and its documents."""
    (language, own), *others = by_language(documents, given, split=False).items()
    for code, left in others:
        logging.getLogger(__name__).warning(
            "the language is %s, so %d documents in %s are left out, such as %s",
            language,
            len(left),
            code,
            left[0].where(),
        )
    return language, own


def _by_script(document: Document) -> list[Document]:
    """A bilingual document twice: with only its Chinese lines open to view, and with only the others."""
    text = document.masked()
    if (
        document.given_tokens
        or len(text) < 300
        or not (spaced := [match.span() for match in _SPACED_LINE.finditer(text)])
    ):
        return [document]
    unspaced = 3 * len(_UNSPACED.findall(text))
    letters = sum(sum(map(str.isalpha, text[start:end])) for start, end in spaced) if unspaced else 0
    if min(letters, unspaced) <= 0.3 * (letters + unspaced):  # an English abstract or a list of references is less
        return [document]
    rest = zip([0, *(end for _, end in spaced)], [*(start for start, _ in spaced), len(text)], strict=True)
    return [replace(document, verbatim=merged([*document.verbatim, *hidden])) for hidden in (spaced, rest)]
