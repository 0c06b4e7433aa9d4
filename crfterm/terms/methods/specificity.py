"""The default method: a term is made of words that are rare elsewhere, and keeps standing by itself here.

The weights are those of a logistic regression on ACTER's corp, equi and wind, in English and French, rounded.
"""

import numpy as np
import regex

from crfterm.document import Bools, Floats
from crfterm.languages.general import has_frequencies
from crfterm.languages.word_classes import LINK, NOUN
from crfterm.measures import termhood
from crfterm.terms.collection import Collection
from crfterm.terms.methods.candidates import PATTERNS, Candidates, Part
from crfterm.terms.methods.measures import general_zipfs, word_weirdness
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
    shards, frequency = candidates.shards, candidates.frequency
    if settings.reference or has_frequencies(shards.rules.language):
        general = general_zipfs(candidates, settings)

        def of_words(collection: Collection, *_: object) -> Floats:
            return np.where(collection.classes.among(LINK), np.nan, general(collection))

        zipfs = candidates.over_words(of_words)
        solid = np.minimum(word_weirdness(candidates, zipfs), _MAX_WEIRDNESS)
        weirdness = np.nansum(solid, axis=1) / np.maximum(np.isfinite(solid).sum(axis=1), 1)
        # A small reference corpus cannot show that a word is rare, so its rarest word sets the scale.
        rare = max(_EVERYDAY, min(np.fmin.reduce(of_words(shard), initial=9) for shard in shards))
        everyday = np.clip(np.fmin.reduce(zipfs, axis=1, initial=9) - rare, 0, 2)
    else:  # with nothing to compare to, a phrase is likelier than a word
        weirdness, everyday = np.minimum(candidates.lengths, 2) - 0.5, np.zeros(len(candidates))
    passages = candidates.spread(lambda part: (part.collection.rows_before + part.firsts) // _PASSAGE)
    noise = candidates.over_words(
        lambda own, _: np.where(own.sheet.tokens.where(_NOISE.fullmatch) & ~own.classes.among(LINK), 1.0, 0.0)
    )
    return np.asarray(
        weirdness
        + 2 * np.log10(1 + candidates.total(_free))
        + np.log10(frequency) * (1.25 - (candidates.lengths == 1) - 0.8 * everyday)
        + 0.7 * termhood.ridf(frequency, passages, shards.rows // _PASSAGE + 1)
        - 0.8 * np.maximum(candidates.lengths - 2, 0)
        - 0.7 * candidates.total(_named) / frequency
        - 2 * (noise == 1).any(axis=1)
        - 0.6 * ~candidates.matching(PATTERNS["pattern"])
    )


def _free(part: Part) -> Bools:
    """Whether no noun is beside it."""
    noun, table = part.collection.classes.among(NOUN), part.collection.table
    return np.asarray(
        ~(np.roll(noun, 1) & (table.before > 0))[part.firsts] & ~(np.roll(noun, -1) & (table.after > 0))[part.lasts]
    )


def _named(part: Part) -> Bools:
    name = part.collection.sheet.tokens.where(_NAME.fullmatch) & (part.collection.table.before > 0)
    return np.asarray(name[part.firsts] | name[part.lasts])
