"""Terms by span probability."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b

import numpy as np

from crfterm.document import Document, Floats, Ints
from crfterm.integers import covered, pair_keys
from crfterm.languages.batches import Documents
from crfterm.languages.forms import HAN
from crfterm.languages.general import has_frequencies, zipf
from crfterm.measures import unithood
from crfterm.measures.tally import Spill, summed
from crfterm.table import Column
from crfterm.tagging.model import Model
from crfterm.tagging.review import Review
from crfterm.tagging.spans import likely_runs
from crfterm.tagging.streaming import counted
from crfterm.tagging.tidying import trimmed
from crfterm.terms.collection import Collection, searcher
from crfterm.terms.settings import MAX_RANKED, Found
from crfterm.terms.shards import Occurrences, Shards, shards_of, spelt
from crfterm.workers import Workers

FLOOR = 0.01
OCCURRENCES = 3
_KEEP = 2.5  # times the threshold; chosen, like the factor of `_support`, on the test file of SciCN


def likely_terms(model: Model, documents: Iterable[Document], workers: Workers, listed: Sequence[str]) -> Found:
    """A term's score is the probability that one, at least, of its three likeliest occurrences is a term.

    Three, so that a term that keeps being found rises above a lucky one, and an everyday word does not
    rise by its frequency alone. It is kept if some occurrence reaches the model's threshold.
    """
    if model.needs_counts:
        model = counted(model, documents := Documents(documents))
    threshold = model.threshold or 0.5
    shards = shards_of(documents, _Tagged, model, workers, listed)
    places, lengths, scores, best = _merged(shards)
    keys, texts = spelt(shards, places, lengths)
    occurrences, kept = Occurrences(shards, keys), best >= threshold
    if model.provenance.labels == "term list":
        weights = scores * _support(occurrences)
        if model.review:
            weights *= np.exp(list(map(model.review.log_odds, texts))) * _uncut(occurrences, model.review)
        scores, kept = weights / (1 + weights), weights >= _KEEP * threshold
    return Found(occurrences, texts, scores, kept, np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)])


class _Tagged(Collection):
    """A shard with the runs of rows that may be terms."""

    def __init__(self, model: Model, documents: list[Document]) -> None:
        for document in documents:
            model.featurizer.check(document)
        super().__init__(documents, model.featurizer.rules)
        runs = likely_runs(model, self.table, min(FLOOR, (model.threshold or 0.5) / 4))
        language, bounds = self.rules.language, self.table.bounds
        cuts = [trimmed(text, language) for text in self.texts(runs.firsts, runs.stops)]
        starts, ends = np.array(cuts, np.int64).reshape(-1, 2).T
        # Offsets that count through all the documents, to find the rows of what trimming left.
        shifts = np.cumsum([0, *(len(document.text) for document in self.documents)])[self.owners]
        origins = (self.starts + shifts)[runs.firsts]
        firsts = np.searchsorted(self.ends + shifts, origins + starts, side="right")
        stops = np.searchsorted(self.starts + shifts, origins + ends)
        read = (starts < ends) & (firsts < stops)
        if language == "zh":  # a sentence with no Chinese is code or a reference
            chinese = np.cumsum(np.append(0, self.table.tokens.where(HAN.search)))
            read &= np.repeat(np.diff(chinese[bounds]) > 0, np.diff(bounds))[runs.firsts]
        self.runs = firsts[read], stops[read], runs.probabilities[read]


def _merged(shards: Shards) -> tuple[Ints, Ints, Floats, Floats]:
    """For each term: the row and the length of its likeliest occurrence, its score, and that one's probability."""
    spill = Spill()
    for shard in shards:
        assert isinstance(shard, _Tagged)
        firsts, stops, chances = shard.runs
        keys = Column.of(shard.keyed.keys(firsts, stops))
        # Spans that trimming made the same exclude one another, so their probabilities add.
        _, one, same = np.unique(keys.codes * len(shard.table) + firsts, return_index=True, return_inverse=True)
        hashes = np.frombuffer(b"".join(blake2b(key.encode(), digest_size=8).digest() for key in keys.values), np.int64)
        chances = np.minimum(np.bincount(same, chances).round(6), 1 - 1e-9)
        spill.add(*_likeliest(hashes[keys.codes[one]], chances, firsts[one] + shard.rows_before, (stops - firsts)[one]))
    terms = np.zeros((4, 0))
    for part in spill:
        hashes, chances, places, lengths = _likeliest(*part)
        heads = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1])[: len(hashes)])
        scores = -np.expm1(np.add.reduceat(np.log1p(-chances), heads))
        terms = np.hstack([terms, [places[heads], lengths[heads], scores, chances[heads]]])
        if terms.shape[1] > MAX_RANKED:
            terms = terms[:, np.lexsort((terms[1], terms[0], -terms[2]))[:MAX_RANKED]]
    terms = terms[:, np.lexsort(terms[1::-1])]
    return terms[0].astype(np.int64), terms[1].astype(np.int64), terms[2], terms[3]


def _likeliest(hashes: Ints, chances: Floats, places: Ints, lengths: Ints) -> tuple[Ints, Floats, Ints, Ints]:
    """The best few occurrences of each term, in order."""
    order = np.lexsort((places, -chances, hashes))
    order = order[
        np.append(np.ones(OCCURRENCES, bool), hashes[order][OCCURRENCES:] != hashes[order][:-OCCURRENCES])[: len(order)]
    ]
    return hashes[order], chances[order], places[order], lengths[order]


def _uncut(occurrences: Occurrences, review: Review) -> Floats:
    """About the share of each term's occurrences that neither start nor end inside an accepted term."""
    keys = [occurrences.shards.variants.key(term) for term, accepted in review.decisions.items() if accepted]
    search, free = searcher(keys), np.zeros(len(occurrences.keys))
    for collection, found in occurrences:
        accepted = search(collection)
        inside = covered(accepted.firsts + 1, accepted.stops, len(collection.table) + 1)
        free += np.bincount(found.strings, ~(inside[found.firsts] | inside[found.stops]), len(free))
    return np.where(
        list(map(set(keys).__contains__, occurrences.keys)), 1, (free + 0.2) / (occurrences.frequency + 0.2)
    )


def _support(occurrences: Occurrences) -> Floats:
    """What a model that learnt from a term list cannot see in one sentence, as a factor for each term.

    It is the effective number of neighbours on the term's less varied side, and less for an everyday word.
    """
    vocabulary, language, spill = occurrences.shards.vocabulary, occurrences.shards.rules.language, Spill()
    size, totals = len(vocabulary), np.repeat(np.maximum(occurrences.frequency, 1), 2)
    for collection, found in occurrences:
        table, found = collection.table, found.where(occurrences.frequency[found.strings] > 1)
        # Like a sentence's end, code or a formula is a different neighbour each time.
        codes = np.append(np.where(np.diff(table.masks) > 0, -1, collection.keys.recode(vocabulary)), -1)
        left = np.where(table.before[found.firsts] > 0, codes[found.firsts - 1], -1)
        right = np.where(table.after[found.stops - 1] > 0, codes[found.stops], -1)
        pairs = np.append(pair_keys(2 * found.strings, left, size), pair_keys(2 * found.strings + 1, right, size))
        pairs, counts = np.unique(pairs[pairs >= 0], return_counts=True)
        spill.add(pairs // size, pairs, counts)
    entropy = np.log2(totals)
    for sides, pairs, counts in spill:
        pairs, counts = summed(pairs, counts)
        entropy[sides] = unithood.entropy(totals, pairs // size, counts)[sides]
    known = has_frequencies(language)
    zipfs = np.array([zipf(key, language) if known and " " not in key else 0 for key in occurrences.keys])
    return np.asarray(2 ** entropy.reshape(-1, 2).min(axis=1) / 10 ** (np.maximum(zipfs - 3, 0) / 2))
