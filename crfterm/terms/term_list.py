"""A list of terms: the rankings of one or more languages, joined and cut."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar, overload

import numpy as np

from crfterm.document import Floats, Ints
from crfterm.evaluation.lists import ListReport, list_report
from crfterm.integers import chained
from crfterm.terms.describing import Occurrence
from crfterm.terms.listing import Ranking, Term
from crfterm.terms.settings import Settings, require_terms
from crfterm.terms.shards import Occurrences

T = TypeVar("T")


class TermList(Sequence[Term]):
    """The terms that were listed, best first."""

    def __init__(self, rankings: Sequence[Ranking], settings: Settings) -> None:
        self.rankings = rankings
        scores = np.concatenate([_comparable(each) if len(rankings) > 1 else each.scores for each in rankings])
        order = np.argsort(-scores, kind="stable") if len(rankings) > 1 else np.arange(len(scores))
        self._scores = scores[order]
        self._owners = np.repeat(np.arange(len(rankings)), list(map(len, rankings)))[order]
        self._numbers = chained(np.arange(len(ranking)) for ranking in rankings)[order]
        if (settings.top, settings.percent, settings.min_score) == (None, None, None):
            listed = np.concatenate([ranking.kept for ranking in rankings])[order]
        else:
            count = min(settings.top or len(order), math.ceil(len(order) * (settings.percent or 100) / 100))
            own = np.concatenate([ranking.scores for ranking in rankings])[order]
            listed = own[:count] >= (-np.inf if settings.min_score is None else settings.min_score)
        self._listed = np.flatnonzero(listed)

    def __len__(self) -> int:
        return len(self._listed)

    @overload
    def __getitem__(self, index: int) -> Term: ...
    @overload
    def __getitem__(self, index: slice) -> list[Term]: ...
    def __getitem__(self, index: int | slice) -> Term | list[Term]:
        return self._terms[index]

    @property
    def ranked(self) -> int:
        """The length of the whole ranking."""
        return len(self._scores)

    def texts(self) -> list[str]:
        """Only the terms themselves, which is quicker."""
        return [forms[0] for forms in self._of_each(Ranking.forms, self._listed)]

    def occurrences(self, limit: int = 20) -> list[list[Occurrence]]:
        """For each term, where it occurs, with the text around it."""
        return self._of_each(partial(Ranking.in_context, limit=limit), self._listed)

    def evaluate(self, gold: Sequence[str]) -> ListReport:
        """Score the list, and the whole ranking behind it, against a list of the right terms."""
        require_terms("gold", gold)
        occurrences = []
        for shards in (ranking.shards for ranking in self.rankings):
            for collection, found in Occurrences(shards, list(map(shards.variants.key, gold))):
                texts = collection.texts(found.firsts, found.stops)
                occurrences += [(gold[n], text) for n, text in zip(found.strings.tolist(), texts, strict=True)]
        return list_report(
            self._of_each(Ranking.forms, np.arange(self.ranked)), self._listed.tolist(), gold, occurrences
        )

    @cached_property
    def _terms(self) -> list[Term]:
        terms = self._of_each(Ranking.terms, self._listed)
        return [
            replace(term, score=score) for term, score in zip(terms, self._scores[self._listed].tolist(), strict=True)
        ]

    def _of_each(self, ask: Callable[[Ranking, Ints], list[T]], places: Ints) -> list[T]:
        owners, numbers = self._owners[places], self._numbers[places]
        answers = [iter(ask(ranking, numbers[owners == n])) for n, ranking in enumerate(self.rankings)]
        return [next(answers[owner]) for owner in owners.tolist()]


def _comparable(ranking: Ranking) -> Floats:
    """Each language's scores have a scale of their own, so languages take turns: more for one with more terms."""
    share = math.sqrt(ranking.kept.sum() + 1)
    return share / (share + np.arange(len(ranking)) + 0.5)
