"""The measures that rank candidates. The formulas are in `crfterm.measures`; here each is fed its counts."""

import math
from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np

from crfterm.document import Floats, Ints
from crfterm.errors import CrftermError
from crfterm.integers import chained
from crfterm.languages import general
from crfterm.languages.forms import has_letter_or_digit
from crfterm.languages.word_classes import ADJECTIVE, CONTENT, NOUN
from crfterm.measures import termhood, unithood
from crfterm.measures.counts import values_at
from crfterm.terms.collection import Collection
from crfterm.terms.filters import reference_for
from crfterm.terms.methods.candidates import Candidates, Part
from crfterm.terms.settings import Settings
from crfterm.terms.shards import Spread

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
    shards, c_values = candidates.shards, c_value(candidates, settings)
    if settings.seeds:
        seeds = np.flatnonzero(list(map(set(map(shards.variants.key, settings.seeds)).__contains__, candidates.keys())))
        if not len(seeds):
            raise CrftermError("none of the seeds is among the candidates")
    else:
        seeds = np.argsort(-c_values, kind="stable")[:_SEEDS]

    def beside(part: Part) -> Ints:
        """For each side and each occurrence, the content word there, or -1."""
        collection, table = part.collection, part.collection.table
        content = collection.classes.among(NOUN, ADJECTIVE, CONTENT)
        words = np.append(np.where(content, collection.keys.recode(shards.vocabulary), -1), -1)
        rows = [part.firsts - 1, part.lasts + 1]
        return np.where([table.before[part.firsts] > 0, table.after[part.lasts] > 0], words[np.array(rows)], -1)

    pairs = chained(
        np.unique((beside(part) * len(candidates) + part.numbers)[:, np.isin(part.numbers, seeds)])
        for part in candidates.parts()
    )
    weights = np.bincount(np.unique(pairs[pairs >= 0]) // max(len(candidates), 1), minlength=len(shards.vocabulary) + 1)
    return termhood.nc_value(
        c_values, candidates.total(lambda part: weights[beside(part)].sum(axis=0)) / max(len(seeds), 1)
    )


def tf_idf(candidates: Candidates, settings: Settings) -> Floats:
    if not settings.reference:
        return termhood.tf_idf(candidates.frequency, *_spread(candidates))
    reference, there = reference_for(candidates.shards, settings.reference), Spread(len(candidates))
    found = reference.find_keys(candidates.keys())
    there.add(found.strings, reference.owners[found.firsts])
    holding = candidates.spread(_documents) + there.counts
    return termhood.tf_idf(candidates.frequency, holding, candidates.shards.documents + len(reference.documents))


def weirdness(candidates: Candidates, settings: Settings) -> Floats:
    """The mean over a candidate's words."""
    zipfs = general_zipfs(candidates, settings)
    return np.asarray(np.nanmean(word_weirdness(candidates, candidates.over_words(lambda own, _: zipfs(own))), axis=1))


def branching_entropy(candidates: Candidates, settings: Settings) -> Floats:
    """The lower of the left and the right."""
    lengths = range(1, len(candidates.chosen) + 1)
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
    if candidates.shards.documents > 1:
        return candidates.spread(_documents), candidates.shards.documents
    return candidates.spread(_sentences), candidates.shards.sentences


def _documents(part: Part) -> Ints:
    return part.collection.numbers[part.collection.owners[part.firsts]]


def _sentences(part: Part) -> Ints:
    return part.collection.sentences_before + np.searchsorted(part.collection.table.bounds, part.firsts, side="right")


def word_weirdness(candidates: Candidates, zipfs: Floats) -> Floats:
    """That of each word of each candidate, given their general frequencies."""
    counts = candidates.over_words(lambda _, located: values_at(candidates.counts.counts[0], located[0]))
    return termhood.weirdness(counts, max(candidates.counts.total, 1), zipfs)


def general_zipfs(candidates: Candidates, settings: Settings) -> Callable[[Collection], Floats]:
    """A function that says how common each row's word is in the reference corpus, or else in the language at large."""
    language = candidates.shards.rules.language
    there = Counter(reference_for(candidates.shards, settings.reference).keys.strings() if settings.reference else ())
    words = sum(count for key, count in there.items() if has_letter_or_digit(key))
    if not settings.reference:
        general.require_frequencies(language, " Or give --reference, a corpus of general text.")

    @cache
    def zipf(word: str) -> float:
        return (
            math.log10(1e9 * (there[word] + 1) / (words + 1))
            if settings.reference
            else general.zipf(word.lower(), language)
        )

    def zipfs(collection: Collection) -> Floats:
        column = collection.keys if settings.reference else collection.sheet.tokens
        return np.array(list(map(zipf, column.values)), np.float64)[column.codes]

    return zipfs
