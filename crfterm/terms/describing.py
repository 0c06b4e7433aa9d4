"""How a term is written, and the text around it."""

from typing import NamedTuple

import numpy as np
import regex

from crfterm.document import Ints
from crfterm.languages.forms import written
from crfterm.languages.general import mended
from crfterm.languages.identify import UNSPACED
from crfterm.measures.matching import Matches
from crfterm.terms.collection import Collection

_HYPHENATED = regex.compile(r"\b\p{L}++[-‐][\r\n][\s>]*+\p{L}++")
_REACH = 80
"""How many characters of a long sentence are shown on each side of the term; twice that in spaced text."""


class Occurrence(NamedTuple):
    before: str
    text: str
    after: str
    file: str


def whole(text: str, language: str) -> str:
    """As it is listed, with the words mended that a line's end broke."""
    if "\n" in text or "\r" in text:
        text = _HYPHENATED.sub(lambda match: mended(match[0], language), text)
    return written(text)


def fitness(collection: Collection, found: Matches) -> Ints:
    """As examples: best if the sentence says a little more than the term, is not too long, and has nothing verbatim."""
    table, reach = collection.table, _reach(collection)
    firsts, lasts = found.firsts - table.before[found.firsts], found.firsts + table.after[found.firsts]
    term = collection.ends[found.stops - 1] - collection.starts[found.firsts]
    context = collection.ends[lasts] - collection.starts[firsts] - term
    fitting = (context >= reach // 6) & (context <= 1.5 * reach)
    return np.asarray(fitting * (2 + (table.masks[lasts + 1] == table.masks[firsts])))


def occurrence(collection: Collection, first: int, stop: int) -> Occurrence:
    table, language, reach = collection.table, collection.rules.language, _reach(collection)
    document = collection.documents[collection.owners[first]]
    opening, closing = collection.starts[first - table.before[first]], collection.ends[stop - 1 + table.after[stop - 1]]
    start, end = int(collection.starts[first]), int(collection.ends[stop - 1])
    low, high = max(opening, start - reach), min(closing, end + reach)
    shown, term = whole(document.text[low:high], language), whole(document.text[start:end], language)
    at = max(shown.find(term, len(whole(document.text[low:start], language))), 0)
    before, after = "…" * bool(low > opening) + shown[:at], shown[at + len(term) :] + "…" * bool(high < closing)
    return Occurrence(before, shown[at : at + len(term)], after, document.citation(start))


def _reach(collection: Collection) -> int:
    return _REACH * (1 if collection.rules.language in UNSPACED else 2)
