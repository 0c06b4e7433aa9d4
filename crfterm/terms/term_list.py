"""A list of terms: the rankings of one or more languages, joined and cut."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import overload

import numpy as np

from crfterm.document import Floats
from crfterm.evaluation.lists import ListReport, list_report
from crfterm.terms.listing import Occurrence, Ranking, Term
from crfterm.terms.settings import Settings, require_terms


class TermList(Sequence[Term]):
    """The terms that were listed, best first."""

    def __init__(self, rankings: Sequence[Ranking], settings: Settings) -> None:
        self.rankings = rankings
        scores = np.concatenate([_comparable(each) if len(rankings) > 1 else each.scores for each in rankings])
        order = np.argsort(-scores, kind="stable") if len(rankings) > 1 else np.arange(len(scores))
        places = [(ranking, number) for ranking in rankings for number in range(len(ranking))]
        self._places: list[tuple[Ranking, int]] = [places[n] for n in order.tolist()]
        self._scores = scores[order]
        if (settings.top, settings.percent, settings.min_score) == (None, None, None):
            listed = np.concatenate([ranking.kept for ranking in rankings])[order]
        else:
            count = min(settings.top or len(order), math.ceil(len(order) * (settings.percent or 100) / 100))
            own = np.concatenate([ranking.scores for ranking in rankings])[order]
            listed = own[:count] >= (-np.inf if settings.min_score is None else settings.min_score)
        self._listed: list[int] = np.flatnonzero(listed).tolist()

    def __len__(self) -> int:
        return len(self._listed)

    @overload
    def __getitem__(self, index: int) -> Term: ...
    @overload
    def __getitem__(self, index: slice) -> list[Term]: ...
    def __getitem__(self, index: int | slice) -> Term | list[Term]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        ranking, number = self._places[self._listed[index]]
        return replace(ranking.term(number), score=float(self._scores[self._listed[index]]))

    def texts(self) -> list[str]:
        """Only the terms themselves, which is quicker."""
        return [ranking.forms(number)[0] for ranking, number in map(self._places.__getitem__, self._listed)]

    @property
    def ranked(self) -> int:
        """The length of the whole ranking."""
        return len(self._places)

    def occurrences(self, index: int, limit: int = 20) -> list[Occurrence]:
        """Where the term at this place in the list occurs, with the text around it."""
        ranking, number = self._places[self._listed[index]]
        return ranking.in_context(number, limit)

    def evaluate(self, gold: Sequence[str]) -> ListReport:
        """Score the list, and the whole ranking behind it, against a list of the right terms."""
        require_terms("gold", gold)
        occurrences = []
        for collection in (ranking.collection for ranking in self.rankings):
            found = collection.find(gold)
            texts = collection.texts(found.firsts, found.stops)
            occurrences += [(gold[number], text) for number, text in zip(found.strings.tolist(), texts, strict=True)]
        return list_report([ranking.forms(n) for ranking, n in self._places], self._listed, gold, occurrences)


def _comparable(ranking: Ranking) -> Floats:
    """Each language's scores have a scale of their own, so languages take turns: more for one with more terms."""
    share = math.sqrt(ranking.kept.sum() + 1)
    return share / (share + np.arange(len(ranking)) + 0.5)
