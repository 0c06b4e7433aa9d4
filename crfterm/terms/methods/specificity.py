"""The default method: a term is made of words that are rare elsewhere, and keeps standing by itself here.

The weights are those of a logistic regression on ACTER's corp, equi and wind, in English and French, rounded.
"""

import numpy as np
import regex

from crfterm.document import Floats
from crfterm.languages.general import has_frequencies
from crfterm.languages.word_classes import LINK, NOUN
from crfterm.terms.methods.candidates import PATTERNS, Candidates
from crfterm.terms.methods.measures import word_weirdness
from crfterm.terms.settings import Settings

PATTERN = "[NAV]|[NAV]*(?:NP)?[NAV]*[NV]"
"""Wider than the usual pattern, because a tagger takes many unknown nouns for verbs or adjectives."""
KEEP = 2.5

_MAX_WEIRDNESS = 3  # beyond this, a word is as often a misprint or a name as a term
_NAME = regex.compile(r"\p{Lu}\p{Ll}+")
_NOISE = regex.compile(r".*\d.*|(?!\p{Lu}{2})[\p{Latin}\p{Greek}\p{Cyrillic}]{1,2}")


def specificity(candidates: Candidates, settings: Settings) -> Floats:
    collection = candidates.collection
    tokens, table = collection.sheet.tokens, collection.table
    link = collection.classes.recode({LINK: 1}) > 0
    if settings.reference or has_frequencies(collection.rules.language):
        words = np.minimum(word_weirdness(candidates, settings), _MAX_WEIRDNESS)
        solid = candidates.over_words(np.where(link, np.nan, words))
        weirdness = np.nansum(solid, axis=1) / np.maximum(np.isfinite(solid).sum(axis=1), 1)
    else:
        weirdness = np.minimum(candidates.lengths, 2) - 0.5  # with nothing to compare to, a phrase is likelier
    numbers, firsts = candidates.occurrences
    lasts = firsts + candidates.lengths[numbers] - 1
    noun = collection.classes.recode({NOUN: 1}) > 0
    free = ~(np.roll(noun, 1) & (table.before > 0))[firsts] & ~(np.roll(noun, -1) & (table.after > 0))[lasts]
    name, noise = (np.array([bool(p.fullmatch(v)) for v in tokens.values], bool)[tokens.codes] for p in (_NAME, _NOISE))
    name &= table.before > 0
    return np.asarray(
        weirdness
        + 2 * np.log10(1 + np.bincount(numbers, free, len(candidates)))
        - 0.8 * np.maximum(candidates.lengths - 2, 0)
        - 0.7 * np.bincount(numbers, name[firsts] | name[lasts], len(candidates)) / candidates.frequency
        - 2 * (candidates.over_words((noise & ~link).astype(float)) == 1).any(axis=1)
        - 0.6 * ~candidates.matching(PATTERNS["pattern"])
    )
