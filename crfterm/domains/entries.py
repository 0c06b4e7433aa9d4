"""The words and terms of a collection, which vocabularies and layers are made of."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crfterm.document import Bools, Document, Floats, Ints
from crfterm.languages.identify import UNSPACED
from crfterm.languages.word_classes import ADJECTIVE, CONTENT, NOUN
from crfterm.measures.matching import Matches
from crfterm.table import Column
from crfterm.tagger import Tagger
from crfterm.terms.collection import Collection, word_rules
from crfterm.terms.extraction import ranking
from crfterm.terms.listing import Ranking
from crfterm.terms.settings import Found, Settings
from crfterm.terms.shards import Occurrences, Shards


class Entries(NamedTuple):
    """The arrays have a value for each entry of the ranking."""

    ranking: Ranking
    collection: Collection
    occurrences: Matches
    is_word: Bools
    is_given: Bools
    termhood: Floats
    """Its score over that of the weakest term that `extract` keeps; 0 if that does not rank it."""


def ranked(collection: Collection, firsts: Ints, stops: Ints) -> tuple[Ranking, Matches]:
    """The distinct runs of rows that can be terms, all with one score; and all their occurrences."""
    keys = Column.of(collection.keyed.keys(firsts, stops))
    ones = np.unique(keys.codes, return_index=True)[1]
    occurrences, every = (
        Occurrences(Shards([collection], collection.listed, of_pieces=False), keys.values),
        np.ones(len(ones), bool),
    )
    found = Found(occurrences, collection.texts(firsts[ones], stops[ones]), 1.0 * every, every, np.arange(len(ones)))
    listed = Ranking(found, Settings())
    return listed, next(listed.matches(np.arange(len(listed))))[1]


def content_words(collection: Collection) -> Ints:
    """The rows of the words that can stand in a vocabulary."""
    long_enough = collection.keys.where(lambda key: len(key) > (2 if key.isascii() else 1))
    return np.flatnonzero(collection.classes.among(NOUN, ADJECTIVE, CONTENT) & long_enough)


def in_words(documents: Sequence[Document], language: str) -> Collection:
    """A corpus of characters is cut again."""
    return Collection([replace(d, tokens=None) if language in UNSPACED else d for d in documents], word_rules(language))


def entries(documents: Sequence[Document], language: str, tagger: Tagger | None, given: Sequence[str] = ()) -> Entries:
    """Terms count only where they start and end with a word."""
    terms, collection = ranking(documents, language, Settings(), tagger), in_words(documents, language)
    scores = terms.scores / (terms.scores[terms.kept].min() if terms.kept.any() else terms.scores.max(initial=1))
    forms = [own[0] for own in terms.forms(np.flatnonzero(scores > 0.15))]
    found, words = collection.find([*forms, *given]), content_words(collection)
    firsts = np.unique(found.strings, return_index=True)[1]
    words = words[np.unique(collection.keys.codes[words], return_index=True)[1]]
    listed, occurrences = ranked(
        collection, np.append(found.firsts[firsts], words), np.append(found.stops[firsts], words + 1)
    )
    key = collection.variants.key
    termhood = dict(zip(map(key, reversed(forms)), reversed(scores[scores > 0.15].tolist()), strict=True))
    sets = set(collection.keyed.keys(words, words + 1)), set(map(key, given))
    is_word, is_given = (np.array([own in keys for own in listed.keys], bool) for keys in sets)
    return Entries(
        listed, collection, occurrences, is_word, is_given, np.array([termhood.get(own, 0.0) for own in listed.keys])
    )
