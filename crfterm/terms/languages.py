"""Collections that hold documents in more than one language."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import regex

from crfterm.document import Document
from crfterm.formats.documents.verbatim import merged
from crfterm.languages.batches import Documents, language_of
from crfterm.languages.forms import CJK
from crfterm.languages.identify import OTHER, UNSPACED, identify_among, language_code
from crfterm.tagger import Tagger

_UNSPACED = regex.compile(f"[{CJK}]")
_SPACED_LINE = regex.compile(rf"(?<![^\n\t])[^\n\t{CJK}]{{4,}}+(?![^\n\t])")


def each_language(
    documents: Iterable[Document], given: str | None, tagger: Tagger | None, *, split: bool
) -> Iterator[tuple[str, Document]]:
    """A language that is given is that of all. A model takes all that is written in its kind of script.

    With `split`, a bilingual document goes to both of its languages.
    """
    usual, documents = language_of(documents, tagger.language if tagger else given)
    for document in chain.from_iterable(map(_by_script, documents)) if split and not given else documents:
        own = usual if given or (document.given_tokens and tagger) else identify_among(document.masked(), usual)
        yield usual if tagger and (own in UNSPACED) == (usual in UNSPACED) else own, document


def by_language(
    documents: Iterable[Document], given: str | None = None, tagger: Tagger | None = None, *, split: bool = True
) -> dict[str, Documents]:
    """The documents of each language: a model's first, or else the one with the most text."""
    groups: dict[str, Documents] = defaultdict(Documents)
    sizes: Counter[str] = Counter()
    for code, document in each_language(documents, given, tagger, split=split):
        groups[code].append(document)
        # A Chinese character says as much as three letters.
        sizes[code] += (len(document.text) - sum(b - a for a, b in document.verbatim)) * (3 if code in UNSPACED else 1)
    first = tagger.language if tagger else language_code(given) if given else None
    order = sorted(groups, key=lambda code: (code != first, -sizes[code]))
    return {code: groups[code] for code in order} or {first or OTHER: Documents()}


def in_main_language(documents: Sequence[Document], given: str | None = None) -> tuple[str, list[Document]]:
    """For a job that has one language: the one with the most text, and its documents."""
    (language, own), *others = by_language(documents, given, split=False).items()
    for code, left in others:
        logging.getLogger(__name__).warning(
            "the language is %s, so %d documents in %s are left out, such as %s",
            language,
            len(list(left)),
            code,
            next(iter(left)).where(),
        )
    return language, list(own)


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
