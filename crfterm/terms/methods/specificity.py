"""The default method: a term is made of words that are rare elsewhere, and keeps standing by itself here.

The weights are those of a logistic regression on ACTER's corp, equi and wind, in English and French, rounded.
"""

import numpy as np
import regex

from crfterm.document import Floats
from crfterm.languages.general import has_frequencies
from crfterm.languages.word_classes import LINK, NOUN
from crfterm.measures import termhood
from crfterm.terms.methods.candidates import PATTERNS, Candidates
from crfterm.terms.methods.measures import distinct_places, word_weirdness, word_zipfs
from crfterm.terms.settings import Settings

PATTERN = "[NAV]|[NAV]*(?:NP)?[NAV]*[NV]"
"""Wider than the usual pattern, because a tagger takes many unknown nouns for verbs or adjectives."""
KEEP = 3

_MAX_WEIRDNESS = 3  # beyond this, a word is as often a misprint or a name as a term
_EVERYDAY = 4  # on the Zipf scale
_PASSAGE = 300  # words
_NAME = regex.compile(r"\p{Lu}\p{Ll}+")
_NOISE = regex.compile(r".*\d.*|(?!\p{Lu}{2})[\p{Latin}\p{Greek}\p{Cyrillic}]{1,2}")


def specificity(candidates: Candidates, settings: Settings) -> Floats:
    collection = candidates.collection
    tokens, table = collection.sheet.tokens, collection.table
    link = collection.classes.recode({LINK: 1}) > 0
    if settings.reference or has_frequencies(collection.rules.language):
        zipfs = np.where(link, np.nan, word_zipfs(candidates, settings))
        solid = candidates.over_words(np.minimum(word_weirdness(candidates, zipfs), _MAX_WEIRDNESS))
        weirdness = np.nansum(solid, axis=1) / np.maximum(np.isfinite(solid).sum(axis=1), 1)
        # A small reference corpus cannot show that a word is rare, so its rarest word sets the scale.
        rare = max(_EVERYDAY, np.fmin.reduce(zipfs, initial=9))
        everyday = np.clip(np.fmin.reduce(candidates.over_words(zipfs), axis=1, initial=9) - rare, 0, 2)
    else:  # with nothing to compare to, a phrase is likelier than a word
        weirdness, everyday = np.minimum(candidates.lengths, 2) - 0.5, np.zeros(len(candidates))
    numbers, firsts = candidates.occurrences
    lasts = firsts + candidates.lengths[numbers] - 1
    noun = collection.classes.recode({NOUN: 1}) > 0
    free = ~(np.roll(noun, 1) & (table.before > 0))[firsts] & ~(np.roll(noun, -1) & (table.after > 0))[lasts]
    name, noise = (np.array([bool(p.fullmatch(v)) for v in tokens.values], bool)[tokens.codes] for p in (_NAME, _NOISE))
    name &= table.before > 0
    passages = distinct_places(numbers, firsts // _PASSAGE, len(candidates))
    return np.asarray(
        weirdness
        + 2 * np.log10(1 + np.bincount(numbers, free, len(candidates)))
        + np.log10(candidates.frequency) * (1.25 - (candidates.lengths == 1) - 0.8 * everyday)
        + 0.7 * termhood.ridf(candidates.frequency, passages, len(table) // _PASSAGE + 1)
        - 0.8 * np.maximum(candidates.lengths - 2, 0)
        - 0.7 * np.bincount(numbers, name[firsts] | name[lasts], len(candidates)) / candidates.frequency
        - 2 * (candidates.over_words((noise & ~link).astype(float)) == 1).any(axis=1)
        - 0.6 * ~candidates.matching(PATTERNS["pattern"])
    )
