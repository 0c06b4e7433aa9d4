"""The translations that parallel text gives a term."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from crfterm.bilingual.bitext import Bitext
from crfterm.bilingual.projection import Projector, Run
from crfterm.document import Ints
from crfterm.languages.forms import has_letter_or_digit, written
from crfterm.measures.matching import Matches

_MAX_TRANSLATIONS = 5
_UNTRANSLATED = 0.3
"""What a vote counts for where the term was left as it is."""


class Rendering(NamedTuple):
    text: str
    score: float
    times: int
    segment: int | None
    """One that shows it."""


class Usage(NamedTuple):
    frequency: int
    segment: int | None
    renderings: list[Rendering]
    """Best first."""


@dataclass
class _Votes:
    weight: float = 0
    forms: dict[str, float] = field(default_factory=dict)
    """How often the translation is written in each way."""

    def add(self, text: str, times: float, weight: float) -> None:
        self.forms[text] = self.forms.get(text, 0) + times
        self.weight += weight


def usages(bitext: Bitext, terms: Sequence[str], expected: Sequence[Sequence[str]]) -> list[Usage]:
    """A translation that is `expected` for a term is taken wherever the other side of the pair has it."""
    found = _by_string(bitext.source.collection.find(terms), len(terms))
    votes = list(_from_table(bitext, terms) if bitext.phrases else _from_links(bitext, terms, found, expected))
    chosen = [_likeliest(own, every=bool(wanted)) for own, wanted in zip(votes, expected, strict=True)]
    keys = list(dict.fromkeys(key for own in chosen for key in own))
    there = _by_string(bitext.target.collection.find_keys(keys), len(keys))
    segments = {key: bitext.target.segment_of(own.firsts) for key, own in zip(keys, there, strict=True)}
    lengths = np.array(list(map(len, bitext.source.segments)))
    results = []
    for occurrences, own, shares in zip(found, votes, chosen, strict=True):
        here = bitext.source.segment_of(occurrences.firsts)
        renderings = [
            Rendering(
                written(max(own[key].forms.items(), key=lambda form: form[1])[0]),
                share,
                round(sum(own[key].forms.values())),
                _example(np.intersect1d(here, segments[key]), lengths),
            )
            for key, share in shares.items()
        ]
        results.append(Usage(len(here), _example(here, lengths), renderings))
    return results


def _likeliest(votes: dict[str, _Votes], *, every: bool) -> dict[str, float]:
    """The best translation, and any other that is more than a slip of the aligner, each with its share of the votes.

    With `every`, one sure vote is enough, since a reviser wants to see a single slip of the translator.
    """
    total = sum(own.weight for own in votes.values())
    ranked = sorted(votes, key=lambda key: -votes[key].weight)[: 2 * _MAX_TRANSLATIONS if every else _MAX_TRANSLATIONS]
    least = 1 if every else max(1.5, total / 20)
    return {key: votes[key].weight / total for key in ranked if key == ranked[0] or votes[key].weight >= least}


def _from_links(
    bitext: Bitext, terms: Sequence[str], found: Sequence[Matches], expected: Sequence[Sequence[str]]
) -> Iterator[dict[str, _Votes]]:
    projector, source, target = Projector(bitext), bitext.source.collection, bitext.target.collection
    wanted = list(chain.from_iterable(expected))
    places = iter(_by_string(target.find(wanted), len(wanted)))
    for term, own, translations in zip(terms, found, expected, strict=True):
        waiting: dict[int, list[Run]] = defaultdict(list)  # the expected translations in each segment
        for there in islice(places, len(translations)):
            for segment, first, stop in zip(bitext.target.segment_of(there.firsts).tolist(), *there[1:], strict=True):
                waiting[segment].append((first, stop, 1))
        occurrences = zip(
            bitext.source.segment_of(own.firsts).tolist(), own.firsts.tolist(), own.stops.tolist(), strict=True
        )
        sure, projected = [], []
        for segment, first, stop in occurrences:
            if waiting.get(segment):
                sure.append(waiting[segment].pop(0))
            elif run := projector.project(first, stop):
                projected.append(run)
        runs = sure + projector.completed(projected)
        firsts, stops = np.array([run[:2] for run in runs], np.int64).reshape(-1, 2).T
        votes: dict[str, _Votes] = defaultdict(_Votes)
        for key, text, (*_, trust) in zip(
            target.keyed.keys(firsts, stops), target.texts(firsts, stops), runs, strict=True
        ):
            votes[key].add(text, 1, trust * (_UNTRANSLATED if key == source.variants.key(term) else 1))
        yield votes


def _from_table(bitext: Bitext, terms: Sequence[str]) -> Iterator[dict[str, _Votes]]:
    source_key, target_key = (cache(side.collection.variants.key) for side in (bitext.source, bitext.target))
    votes: dict[str, dict[str, _Votes]] = {source_key(term): defaultdict(_Votes) for term in terms}
    for source, target, weight in bitext.phrases:
        if (
            (own := votes.get(source_key(source))) is not None
            and weight > 0
            and all(map(has_letter_or_digit, target.split()))
        ):
            own[target_key(target)].add(target, weight, weight)
    return (votes[source_key(term)] for term in terms)


def _by_string(found: Matches, count: int) -> list[Matches]:
    found = found.where(np.argsort(found.strings, kind="stable"))
    edges = np.searchsorted(found.strings, np.arange(count + 1)).tolist()
    return [Matches(*(part[first:stop] for part in found)) for first, stop in pairwise(edges)]


def _example(segments: Ints, lengths: Ints) -> int | None:
    """The one nearest to a sentence in length."""
    return int(segments[np.abs(lengths[segments] - 60).argmin()]) if len(segments) else None
