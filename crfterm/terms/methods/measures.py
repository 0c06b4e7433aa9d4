"""The measures that rank candidates. The formulas are in `crfterm.measures`; here each is fed its counts."""

from collections.abc import Callable

import numpy as np

from crfterm.document import Floats, Ints
from crfterm.errors import CrftermError
from crfterm.languages import general
from crfterm.languages.word_classes import ADJECTIVE, CONTENT, NOUN
from crfterm.measures import termhood, unithood
from crfterm.terms.methods.candidates import Candidates
from crfterm.terms.settings import Settings

Measure = Callable[[Candidates, Settings], Floats]
"""A score for each candidate; NaN leaves it out."""

_SEEDS = 200


def association(formula: Callable[[Floats, Floats, Floats, int], Floats]) -> Measure:
    """A measure of two parts, for any length: f(a)·f(b) is its mean over the cuts (Silva and Lopes 1999)."""

    def measure(candidates: Candidates, settings: Settings) -> Floats:
        left = candidates.over_cuts(lambda a, _: a)
        return formula(candidates.frequency, left, candidates.over_cuts(np.multiply) / left, candidates.counts.total)

    return measure


def dice(candidates: Candidates, settings: Settings) -> Floats:
    return unithood.dice(candidates.frequency, candidates.over_cuts(np.add))


pmi = association(unithood.pmi)


def c_value(candidates: Candidates, settings: Settings) -> Floats:
    return termhood.c_value(1 + np.log2(candidates.lengths), candidates.frequency, *candidates.nesting[:2])


def nc_value(candidates: Candidates, settings: Settings) -> Floats:
    """Context words are the nouns, adjectives and verbs just before and after an occurrence."""
    collection, c_values = candidates.collection, c_value(candidates, settings)
    if settings.seeds:
        keys = collection.keyed.keys(candidates.firsts, candidates.firsts + candidates.lengths)
        given = set(map(collection.variants.key, settings.seeds))
        seeds = np.flatnonzero([key in given for key in keys])
        if not len(seeds):
            raise CrftermError("none of the seeds is among the candidates")
    else:
        seeds = np.argsort(-c_values, kind="stable")[:_SEEDS]
    numbers, firsts = candidates.occurrences
    lasts = firsts + candidates.lengths[numbers] - 1
    before, after = collection.table.before[firsts] > 0, collection.table.after[lasts] > 0
    numbers, rows = np.append(numbers[before], numbers[after]), np.append(firsts[before] - 1, lasts[after] + 1)
    content = collection.classes.recode({NOUN: 1, ADJECTIVE: 1, CONTENT: 1})[rows] > 0
    numbers, words = numbers[content], collection.keys.codes[rows[content]]
    beside = np.unique(np.array([words, numbers])[:, np.isin(numbers, seeds)], axis=1)[0]
    weights = np.bincount(beside, minlength=len(collection.keys.values)) / max(len(seeds), 1)
    return termhood.nc_value(c_values, np.bincount(numbers, weights[words], len(candidates)).astype(float))


def tf_idf(candidates: Candidates, settings: Settings) -> Floats:
    if not settings.reference:
        return termhood.tf_idf(candidates.frequency, *_spread(candidates))
    collection = candidates.collection
    reference = collection.reference(settings.reference)
    found = reference.find(collection.texts(candidates.firsts, candidates.firsts + candidates.lengths))
    numbers, firsts = candidates.occurrences
    holding = distinct_places(numbers, collection.owners[firsts], len(candidates))
    holding += distinct_places(found.strings, reference.owners[found.firsts], len(candidates))
    return termhood.tf_idf(candidates.frequency, holding, len(collection.documents) + len(reference.documents))


def weirdness(candidates: Candidates, settings: Settings) -> Floats:
    """The mean over a candidate's words."""
    words = word_weirdness(candidates, word_zipfs(candidates, settings))
    return np.asarray(np.nanmean(candidates.over_words(words), axis=1))


def branching_entropy(candidates: Candidates, settings: Settings) -> Floats:
    """The lower of the left and the right."""
    lengths = range(1, len(candidates.located) + 1)
    left = candidates.select([unithood.branching_entropy(candidates.counts, n, "left") for n in lengths])
    right = candidates.select([unithood.branching_entropy(candidates.counts, n, "right") for n in lengths])
    return np.minimum(left, right)


MEASURES: dict[str, Measure] = {
    "frequency": lambda candidates, _: candidates.frequency,
    "pmi": pmi,
    "weighted-pmi": lambda candidates, settings: unithood.weighted_pmi(candidates.frequency, pmi(candidates, settings)),
    "t": association(unithood.t_score),
    "chi-square": association(unithood.chi_square),
    "log-likelihood": association(unithood.log_likelihood),
    "dice": dice,
    "tf-idf": tf_idf,
    "c-value": c_value,
    "nc-value": nc_value,
    "weirdness": weirdness,
    "ridf": lambda candidates, _: termhood.ridf(candidates.frequency, *_spread(candidates)),
    "combo-basic": lambda each, _: termhood.combo_basic(each.lengths, each.frequency, *each.nesting[1:]),
    "branching-entropy": branching_entropy,
}


def _spread(candidates: Candidates) -> tuple[Floats, int]:
    """How many documents hold each, and how many there are. One document's sentences stand in for documents."""
    collection = candidates.collection
    numbers, firsts = candidates.occurrences
    if len(collection.documents) > 1:
        return distinct_places(numbers, collection.owners[firsts], len(candidates)), len(collection.documents)
    sentences = np.searchsorted(collection.table.bounds, firsts, side="right")
    return distinct_places(numbers, sentences, len(candidates)), len(collection.table.bounds) - 1


def distinct_places(numbers: Ints, places: Ints, count: int) -> Floats:
    width = int(places.max(initial=0)) + 1
    return np.bincount(np.unique(numbers * width + places) // width, minlength=count).astype(float)


def word_weirdness(candidates: Candidates, zipfs: Floats) -> Floats:
    """The weirdness of each row's word."""
    codes = candidates.collection.keys.codes
    return termhood.weirdness(np.bincount(codes)[codes], max(candidates.counts.total, 1), zipfs)


def word_zipfs(candidates: Candidates, settings: Settings) -> Floats:
    """How common each row's word is in the reference corpus, or else in the language at large."""
    collection = candidates.collection
    if settings.reference:
        reference = collection.reference(settings.reference)
        codes = reference.keys.recode({key: code for code, key in enumerate(collection.keys.values)})
        there = np.bincount(codes[codes >= 0], minlength=len(collection.keys.values))
        words = sum(any(map(str.isalnum, key)) for key in reference.keys.strings())
        return np.asarray(np.log10(1e9 * (there + 1) / (words + 1))[collection.keys.codes])
    general.require_frequencies(collection.rules.language, " Or give --reference, a corpus of general text.")
    lower = collection.sheet.tokens.map(str.lower)
    return np.array([general.zipf(word, collection.rules.language) for word in lower.values], np.float64)[lower.codes]
