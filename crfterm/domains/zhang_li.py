"""Zhang and Li's counts: two-way maximum matching, and more weight for titles and keywords."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from crfterm.document import Document, Floats, Ints
from crfterm.domains.entries import ranked
from crfterm.languages import chinese
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.measures.matching import Matches
from crfterm.table import Column
from crfterm.terms.collection import Collection
from crfterm.terms.listing import Ranking


def counted(
    parts: Sequence[tuple[Document, int, int]], language: str, added: Sequence[str]
) -> tuple[Ranking, Ints, Ints, Floats]:
    """The words; and for each occurrence its word, its document and what it counts for.

    `parts` are documents with the offsets of their titles and keywords, and `added` enlarges the word list.
    """
    documents = [replace(document, tokens=None) for document, _, _ in parts]
    collection = Collection(documents, TokenRules(language, default_unit(language), runs=True), added)
    base = [word.lower() for word in chinese.known_words()] if language == "zh" else []
    firsts, stops = segmented(collection, [*base, *map(collection.variants.key, added)])
    words, found = ranked(collection, firsts, stops)
    numbers = Column.of(collection.keyed.keys(firsts, stops)).recode({key: n for n, key in enumerate(words.keys)})
    size = len(collection.table)  # punctuation is left out, and so is a piece of a word such as βA
    real = np.isin(numbers * size + firsts, found.strings * size + found.firsts)
    real &= np.array([*(any(map(str.isalpha, key)) for key in words.keys), False])[numbers]
    firsts, numbers = firsts[real], numbers[real]
    owners, offsets = collection.owners[firsts], collection.starts[firsts]
    titles, keywords = np.array([part[1:] for part in parts]).T
    in_body, in_keywords = offsets < titles[owners], offsets >= keywords[owners]
    k = np.bincount(owners[in_body], minlength=len(parts)) // 200
    return words, numbers, owners, np.where(in_body, 1.0, 2 + in_keywords + k[owners])


def segmented(collection: Collection, keys: Sequence[str]) -> tuple[Ints, Ints]:
    """Match from each end. A sentence takes the cut with fewer words, then that with fewer of one token."""
    found, rows = collection.find_keys(list(dict.fromkeys(keys))), np.arange(len(collection.table))
    found = found.where(found.stops - found.firsts <= collection.table.after[found.firsts] + 1)
    firsts, stops = np.append(found.firsts, rows), np.append(found.stops, rows + 1)
    numbers = np.arange(len(firsts))
    forward = Matches(numbers, firsts, stops).leftmost_longest().strings
    backward = Matches(numbers, len(rows) - stops, len(rows) - firsts).leftmost_longest().strings
    sentences = np.searchsorted(collection.table.bounds, firsts, side="right")
    costs = [
        np.bincount(sentences[cut], len(rows) + (stops[cut] - firsts[cut] == 1), len(collection.table.bounds))
        for cut in (forward, backward)
    ]
    ahead = costs[0] < costs[1]
    chosen = np.append(forward[ahead[sentences[forward]]], backward[~ahead[sentences[backward]]])
    chosen = chosen[np.argsort(firsts[chosen])]
    return firsts[chosen], stops[chosen]
