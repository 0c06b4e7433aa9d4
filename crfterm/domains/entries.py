"""The words and terms of a collection, which vocabularies and layers are made of."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from crfterm.document import Bools, Document, Floats, Ints
from crfterm.languages.identify import UNSPACED
from crfterm.languages.word_classes import ADJECTIVE, CONTENT, NOUN
from crfterm.tagger import Tagger
from crfterm.terms.collection import Collection, word_rules
from crfterm.terms.extraction import ranking
from crfterm.terms.listing import Ranking
from crfterm.terms.settings import Settings


class Entries(NamedTuple):
    """The arrays have a value for each entry of the ranking."""

    ranking: Ranking
    is_word: Bools
    is_given: Bools
    termhood: Floats
    """Its score over that of the weakest term that `extract` keeps; 0 if that does not rank it."""


def content_words(collection: Collection) -> Ints:
    """The rows of the words that can stand in a vocabulary."""
    long_enough = collection.keys.map(lambda key: str(len(key) > (2 if key.isascii() else 1))).recode({"True": 1}) > 0
    return np.flatnonzero((collection.classes.recode({NOUN: 1, ADJECTIVE: 1, CONTENT: 1}) > 0) & long_enough)


def in_words(documents: Sequence[Document], language: str) -> Collection:
    """A corpus of characters is cut again."""
    return Collection([replace(d, tokens=None) if language in UNSPACED else d for d in documents], word_rules(language))


def entries(documents: Sequence[Document], language: str, tagger: Tagger | None, given: Sequence[str] = ()) -> Entries:
    """Terms count only where they start and end with a word."""
    terms, collection = ranking(documents, language, Settings(), tagger), in_words(documents, language)
    scores = terms.scores / (terms.scores[terms.kept].min() if terms.kept.any() else terms.scores.max(initial=1))
    forms = [terms.forms(number)[0] for number in np.flatnonzero(scores > 0.15).tolist()]
    found, words = collection.find([*forms, *given]), content_words(collection)
    firsts = np.unique(found.strings, return_index=True)[1]
    words = words[np.unique(collection.keys.codes[words], return_index=True)[1]]
    listed = Ranking.of_runs(
        collection, np.append(found.firsts[firsts], words), np.append(found.stops[firsts], words + 1)
    )
    key = collection.variants.key
    termhood = dict(zip(map(key, reversed(forms)), reversed(scores[scores > 0.15].tolist()), strict=True))
    sets = set(collection.keyed.keys(words, words + 1)), set(map(key, given))
    is_word, is_given = (np.array([own in keys for own in listed.keys], bool) for keys in sets)
    return Entries(listed, is_word, is_given, np.array([termhood.get(own, 0.0) for own in listed.keys]))
