"""Which of the terms that were found may be listed."""

from collections.abc import Sequence

import numpy as np

from crfterm.document import Bools, Document
from crfterm.languages.forms import written
from crfterm.languages.identify import UNSPACED
from crfterm.measures.matching import Matches
from crfterm.tagging.tidying import is_term
from crfterm.terms.collection import Collection, searcher
from crfterm.terms.settings import Found, Settings
from crfterm.terms.shards import Occurrences, Shards


def passes(found: Found, settings: Settings) -> Bools:
    shards, keys, frequency = found.occurrences.shards, found.occurrences.keys, found.occurrences.frequency
    language, texts = shards.rules.language, list(map(written, found.texts))
    lengths = np.array([len(text if language in UNSPACED else text.split()) for text in texts])
    known = set(map(shards.variants.key, settings.known))
    passed = np.array([is_term(t, language) and key not in known for t, key in zip(texts, keys, strict=True)], bool)
    passed &= (lengths >= (settings.min_length or 0)) & (lengths <= (settings.max_length or np.inf))
    passed &= (frequency >= (settings.min_frequency or 1)) & (frequency <= (settings.max_frequency or np.inf))
    if settings.stop:
        passed &= ~_stopped(found.occurrences, settings.stop)
    if settings.reference:
        reference = reference_for(shards, settings.reference)
        there = np.bincount(reference.find_keys(keys).strings, minlength=len(keys))
        passed &= (there == 0) | (frequency * len(reference.table) > 2 * there * shards.rows)
    return passed


def reference_for(shards: Shards, documents: Sequence[Document]) -> Collection:
    """The text that these are compared with, cut and keyed alike, and only once."""
    if shards.reference is None:
        shards.reference = Collection(documents, shards.rules)
        shards.reference.variants = shards.variants
    return shards.reference


def _stopped(occurrences: Occurrences, entries: Sequence[str]) -> Bools:
    """Whether each, where it first occurs, starts or ends with an entry of the stop list."""
    search = searcher(list(map(occurrences.shards.variants.key, entries)))
    stopped, seen = np.zeros((2, len(occurrences.keys)), bool)
    for collection, found in occurrences:
        found = found.where((np.diff(found.strings, prepend=-1) != 0) & ~seen[found.strings])
        stopped[found.strings], seen[found.strings] = _at_an_end(collection, search(collection), found), True
    return np.asarray(stopped)


def _at_an_end(collection: Collection, stops: Matches, found: Matches) -> Bools:
    """As whole words."""
    edges = np.diff(collection.word_numbers, prepend=-1, append=-1) != 0
    whole = np.isin(found.firsts * len(edges) + found.stops, stops.firsts * len(edges) + stops.stops)
    stops = stops.where(edges[stops.firsts] & edges[stops.stops])
    soonest_stop, latest_first = np.full(len(edges), len(edges)), np.full(len(edges), -1)
    np.minimum.at(soonest_stop, stops.firsts, stops.stops)
    np.maximum.at(latest_first, stops.stops, stops.firsts)
    return np.asarray(whole | (soonest_stop[found.firsts] <= found.stops) | (latest_first[found.stops] >= found.firsts))
