"""Precision, recall and F, for tokens, spans and terms."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from crfterm.document import Document
from crfterm.languages.forms import loose_key, term_key

Pair = tuple[Document, Document]
"""A gold document, and the same text with the predicted spans."""


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    support: int
    """How many there are in gold."""

    @classmethod
    def of(cls, right: int, predicted: int, gold: int) -> "Score":
        return cls(right / (predicted or 1), right / (gold or 1), 2 * right / (predicted + gold or 1), gold)

    @classmethod
    def of_sets(cls, gold: Set[Any], predicted: Set[Any]) -> "Score":
        return cls.of(len(gold & predicted), len(predicted), len(gold))


def span_score(pairs: Sequence[Pair]) -> Score:
    """A span is right if its start, end and label are."""
    return Score.of_sets(*_span_sets(pairs))


def label_scores(pairs: Sequence[Pair]) -> dict[str, Score]:
    gold, predicted = _span_sets(pairs)
    return _by_class(*(Counter(span[-1] for span in spans) for spans in (gold & predicted, predicted, gold)))


def terms_of(documents: Iterable[Document]) -> set[str]:
    return {term_key(text) for text in {span.text for document in documents for span in document.spans}}


def term_score(pairs: Sequence[Pair]) -> Score:
    """Over distinct terms, without labels."""
    return Score.of_sets(terms_of(gold for gold, _ in pairs), terms_of(predicted for _, predicted in pairs))


def unseen_recall(pairs: Sequence[Pair], seen: Iterable[str]) -> float | None:
    """Span recall over the gold terms that are not in `seen`; None if there are no such terms."""
    gold, predicted = _span_sets(pairs)
    known = set(map(loose_key, seen))
    unseen = {span for span in gold if loose_key(pairs[span[0]][0].text[span[1] : span[2]]) not in known}
    return Score.of_sets(unseen, predicted).recall if unseen else None


def token_score(gold: Sequence[str], predicted: Sequence[str]) -> Score:
    """Micro-averaged over the tags other than O."""
    right = sum(tag == other != "O" for tag, other in zip(gold, predicted, strict=True))
    return Score.of(right, len(predicted) - predicted.count("O"), len(gold) - gold.count("O"))


def tag_scores(gold: Sequence[str], predicted: Sequence[str]) -> dict[str, Score]:
    right = Counter(tag for tag, other in zip(gold, predicted, strict=True) if tag == other)
    return _by_class(right, Counter(predicted), Counter(gold))


def weighted(scores: Iterable[Score]) -> Score:
    """The mean of each figure, weighted by support."""
    scores = list(scores)
    total = sum(score.support for score in scores)

    def mean(name: str) -> float:
        return float(sum(getattr(score, name) * score.support for score in scores) / (total or 1))

    return Score(mean("precision"), mean("recall"), mean("f1"), total)


def _span_sets(pairs: Sequence[Pair]) -> tuple[set[tuple[int, int, int, str]], set[tuple[int, int, int, str]]]:
    gold, predicted = (
        {(number, span.start, span.end, span.label) for number, pair in enumerate(pairs) for span in pair[side].spans}
        for side in (0, 1)
    )
    return gold, predicted


def _by_class(right: Mapping[str, int], predicted: Mapping[str, int], gold: Mapping[str, int]) -> dict[str, Score]:
    return {name: Score.of(right[name], predicted[name], gold[name]) for name in sorted({*gold, *predicted})}
