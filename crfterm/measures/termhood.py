"""How much a string behaves like a term."""

from collections.abc import Sequence

import numpy as np

from crfterm.document import Bools, Floats, Ints
from crfterm.languages.general import zipf
from crfterm.measures.counts import NgramCounts


def c_value(weight: float | Floats, frequency: Ints | Floats, nesting_total: Floats, nesting_count: Floats) -> Floats:
    """C-value (Frantzi, Ananiadou and Mima 2000): weight·(f(t) - mean f of the candidates that contain t)."""
    return weight * (frequency - nesting_total / np.maximum(nesting_count, 1))


def weirdness(frequency: Floats | Ints, total: int, general_zipf: Floats) -> Floats:
    """Weirdness (Ahmad, Gillam and Tostevin 1999), as a log10: f/N here over the same share in general language.

    A word that general language lacks is taken to occur ten times in a billion, as its rarest words do.
    """
    return np.asarray(np.log10(1e9 * frequency / total) - np.maximum(general_zipf, 1))


def word_weirdness(counts: NgramCounts, language: str) -> Floats:
    return weirdness(counts.counts[0], counts.total, np.array([zipf(word, language) for word in counts.vocabulary]))


def tf_idf(frequency: Floats, holding: Floats, documents: int) -> Floats:
    """f·log2(|D|/df), where df is the number of documents holding the term."""
    return frequency * np.log2(documents / holding)


def ridf(frequency: Floats, holding: Floats, documents: int) -> Floats:
    """Residual IDF (Church and Gale 1995): IDF, less the IDF that a Poisson process would give."""
    return np.asarray(np.log2(documents / holding) + np.log2(-np.expm1(-frequency / documents)))


def nc_value(c_values: Floats, context: Floats) -> Floats:
    """0.8·C-value + 0.2·Σ f_t(b)·weight(b), over the context words b."""
    return 0.8 * c_values + 0.2 * context


def combo_basic(length: Ints, frequency: Floats, containing: Floats, contained: Floats) -> Floats:
    """ComboBasic (Astrakhantsev 2016): |t|·ln f + 0.75·(candidates that contain t) + 0.1·(candidates inside t)."""
    return length * np.log(frequency) + 0.75 * containing + 0.1 * contained


def c_values(counts: NgramCounts, max_length: int, single_units: bool) -> list[Floats]:
    """For each length from 1 up, the C-value of each n-gram; NaN for those that are not candidates.

    The weight is log2|t|, or 1 + log2|t| where single units can be terms.
    """
    candidates = repeated_strings(counts, max_length)
    if not single_units:
        candidates[0][:] = False
    return [
        np.where(chosen, c_value(single_units + np.log2(length), counts.counts[length - 1], *sums[:2]), np.nan)
        for length, (chosen, sums) in enumerate(zip(candidates, nesting(counts, candidates), strict=True), 1)
    ]


def repeated_strings(counts: NgramCounts, max_length: int) -> list[Bools]:
    """The n-grams seen twice or more that are not always part of the same longer one."""
    return without_fragments(counts, [counts.counts[level] >= 2 for level in range(max_length)])


def without_fragments(counts: NgramCounts, chosen: Sequence[Bools]) -> list[Bools]:
    """The chosen n-grams, less each that a chosen one, a unit longer and as frequent, contains."""
    kept = [level.copy() for level in chosen]
    for length in range(2, len(chosen) + 1):
        for parts in (counts.prefixes(length), counts.suffixes(length)):
            as_frequent = counts.counts[length - 1] == counts.counts[length - 2][parts]
            kept[length - 2][parts[as_frequent & chosen[length - 1]]] = False
    return kept


def nesting(counts: NgramCounts, candidates: Sequence[Bools]) -> list[Floats]:
    """For each length, three rows with a column for each n-gram.

    They hold the summed frequency of the longer candidates that contain it, their number, and the number of
    shorter candidates that it contains.
    """
    sums = [np.zeros((3, len(chosen))) for chosen in candidates]
    for length in range(2, len(candidates) + 1):
        parts = np.flatnonzero(candidates[length - 1])[:, None]  # one row a candidate
        frequency = counts.counts[length - 1][parts]
        for inner in range(length - 1, 0, -1):
            parts = np.hstack([counts.prefixes(inner + 1)[parts], counts.suffixes(inner + 1)[parts[:, -1:]]])
            ordered = np.sort(parts, axis=1)
            distinct = np.diff(ordered, axis=1, prepend=-1) != 0  # a candidate that holds t twice counts once
            total, number, _ = sums[inner - 1]
            sums[length - 1][2, candidates[length - 1]] += (distinct & candidates[inner - 1][ordered]).sum(axis=1)
            total += np.bincount(ordered[distinct], np.broadcast_to(frequency, parts.shape)[distinct], len(total))
            number += np.bincount(ordered[distinct], minlength=len(number))
    return sums
