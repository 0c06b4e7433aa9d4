"""Scores of a ranked term list against a gold list."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Any

from crfterm.evaluation.scores import Score
from crfterm.languages.forms import loose_key

CUTS = (10, 50, 100, 500, 1000)
_BANDS = {"0": 0, "1": 1, "2-4": 4, "5-9": 9, "10+": float("inf")}


@dataclass(frozen=True)
class ListReport:
    term: Score
    """Of the terms that were listed. The other figures, but for the last, are of the whole ranking."""
    listed: int
    f1_at_gold_length: float
    precision_at: Mapping[int, float]
    average_precision: float
    recall_by_frequency: Mapping[str, Mapping[str, float]]

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def list_report(
    ranking: Sequence[Sequence[str]], listed: Iterable[int], gold: Iterable[str], occurrences: Iterable[tuple[str, str]]
) -> ListReport:
    """`ranking` has each term's written forms, and `occurrences` a gold term with the text at each place it matched.

    Published lists hold a plural beside its singular, so every form is an entry of its own, at its term's rank.
    """
    spellings = {loose_key(term): term for term in gold}
    right = set(spellings)
    entries = list(dict.fromkeys(loose_key(form) for forms in ranking for form in forms))
    shown = {loose_key(form) for number in listed for form in ranking[number]}
    hits = [0, *accumulate(entry in right for entry in entries)]
    counts = Counter(
        key for term, text in occurrences if spellings[key := loose_key(term)] == term and key == loose_key(text)
    )
    bands: dict[str, set[str]] = {name: set() for name in _BANDS}
    for term in right:
        bands[next(name for name, most in _BANDS.items() if counts[term] <= most)].add(term)
    return ListReport(
        term=Score.of_sets(right, shown),
        listed=len(shown),
        f1_at_gold_length=Score.of_sets(right, set(entries[: len(right)])).f1,
        precision_at={k: hits[min(k, len(entries))] / k for k in CUTS},
        average_precision=sum(hits[k] / k for k, entry in enumerate(entries, 1) if entry in right) / (len(right) or 1),
        recall_by_frequency={
            name: {"recall": Score.of_sets(terms, shown).recall, "support": len(terms)} for name, terms in bands.items()
        },
    )
