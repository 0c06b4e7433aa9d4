"""Abbreviations that a text defines in brackets: `heart failure (HF)`, `条件随机场（CRF）`."""

from collections.abc import Iterator

import numpy as np
import regex

from crfterm.languages.forms import fold
from crfterm.terms.collection import Collection

_BRACKETS = regex.compile(r"[ *”]*+[(（]([^()（）\n]{2,100})[)）]")
_SHORT = regex.compile(r"(?=(?:.*\p{Lu}){2})[\p{Latin}\p{Greek}][\p{Latin}\p{Greek}\d&/+.-]{1,11}")
_CALLED = regex.compile(r'(?:简称|簡稱|缩写|縮寫)[为為]?[:\s"]*+([\w-]{2,12})')


def definitions(collection: Collection) -> Iterator[tuple[int, str]]:
    """The row after the term that each abbreviation follows, and the abbreviation."""
    for document, tokens, shift in zip(collection.documents, collection.cuts, collection.firsts, strict=False):
        for opening in regex.finditer(r"(?<![ *”])" + _BRACKETS.pattern, document.text):
            parts = [part.strip() for part in regex.split("[,;]", fold(opening[1]))]
            called = _CALLED.search(opening[1].replace("“", '"').replace("：", ":"))
            if short := called[1] if called else next(filter(_SHORT.fullmatch, parts), None):
                yield int(shift + np.searchsorted(tokens.ends, opening.start(), side="right")), short


def abbreviates(short: str, term: str) -> bool:
    """Schwartz and Hearst's test: its letters occur in the term in order, and the first starts the term.

    A Chinese term cannot be compared with Latin letters, and passes.
    """
    if regex.search(r"\p{Han}", term) and not regex.search(r"\p{Han}", short):
        return True
    letters, rest = [c for c in short.removesuffix("s").lower() if c.isalnum()], iter(term.lower())
    starts = term[0].lower() == letters[0] or not short.isascii()
    return starts and len(term) > len(short) and all(letter in rest for letter in letters)
