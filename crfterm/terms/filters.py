"""Which of the terms that were found may be listed."""

from collections.abc import Sequence

import numpy as np

from crfterm.document import Bools, Ints
from crfterm.languages.forms import written
from crfterm.languages.identify import UNSPACED
from crfterm.tagging.tidying import is_term
from crfterm.terms.collection import Collection
from crfterm.terms.settings import Found, Settings


def passes(collection: Collection, settings: Settings, keys: Sequence[str], found: Found, frequency: Ints) -> Bools:
    language = collection.rules.language
    texts = [written(text) for text in collection.texts(found.firsts, found.stops)]
    lengths = np.array([len(text if language in UNSPACED else text.split()) for text in texts])
    known = set(map(collection.variants.key, settings.known))
    passed = np.array([is_term(t, language) and key not in known for t, key in zip(texts, keys, strict=True)], bool)
    passed &= (lengths >= (settings.min_length or 0)) & (lengths <= (settings.max_length or np.inf))
    passed &= (frequency >= (settings.min_frequency or 0)) & (frequency <= (settings.max_frequency or np.inf))
    if settings.stop:
        passed &= ~_stopped(collection, settings.stop, found)
    if settings.reference:
        reference = collection.reference(settings.reference)
        there = np.bincount(reference.find(texts).strings, minlength=len(texts))
        passed &= (there == 0) | (frequency * len(reference.table) > 2 * there * len(collection.table))
    return passed


def _stopped(collection: Collection, entries: Sequence[str], found: Found) -> Bools:
    """Whether each starts or ends with an entry of the stop list, as whole words."""
    stops = collection.find(entries)
    edges = np.diff(collection.word_numbers, prepend=-1, append=-1) != 0
    exact = set(zip(stops.firsts.tolist(), stops.stops.tolist(), strict=True))
    stops = stops.where(edges[stops.firsts] & edges[stops.stops])
    soonest_stop, latest_first = np.full(len(edges), len(edges)), np.full(len(edges), -1)
    np.minimum.at(soonest_stop, stops.firsts, stops.stops)
    np.maximum.at(latest_first, stops.stops, stops.firsts)
    whole = np.array([run in exact for run in zip(found.firsts.tolist(), found.stops.tolist(), strict=True)], bool)
    return np.asarray(whole | (soonest_stop[found.firsts] <= found.stops) | (latest_first[found.stops] >= found.firsts))
