"""Abbreviations that a text defines in brackets: `heart failure (HF)`, `条件随机场（CRF）`."""

from collections.abc import Iterator

import numpy as np
import regex

from crfterm.languages.abbreviations import is_short_form
from crfterm.languages.forms import fold
from crfterm.terms.collection import Collection

_BRACKETS = regex.compile(r"[(（]([^()（）\n]{2,100})[)）]")
_CALLED = regex.compile(r'(?:简称|簡稱|缩写|縮寫)[为為]?[:\s"]*+([\w-]{2,12})')


def definitions(collection: Collection) -> Iterator[tuple[int, str]]:
    """The row after the term that each abbreviation follows, and the abbreviation."""
    for document, tokens, shift in zip(collection.documents, collection.cuts, collection.firsts, strict=False):
        for opening in _BRACKETS.finditer(document.text):
            parts = [part.strip() for part in regex.split("[,;]", fold(opening[1]))]
            called = _CALLED.search(opening[1].replace("“", '"').replace("：", ":"))
            if short := called[1] if called else next(filter(is_short_form, parts), None):
                before = document.text[max(opening.start() - 8, 0) : opening.start()]
                end = opening.start() - len(before) + len(before.rstrip(" *”"))
                yield int(shift + np.searchsorted(tokens.ends, end, side="right")), short
