"""How good vocabularies are: against an expert's, and as a classifier."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import regex

from crfterm.document import Document
from crfterm.errors import CrftermError, quote
from crfterm.evaluation.lists import CUTS
from crfterm.languages.forms import loose_key
from crfterm.measures.matching import automaton

_log = logging.getLogger(__name__)


class Agreement(NamedTuple):
    listed: int
    gold: int
    shared: int
    precision: float
    recall: float
    precision_at: dict[int, float]


def agreement(lists: Mapping[str, Sequence[str]], gold: Mapping[str, Sequence[str]]) -> dict[str, Agreement]:
    """For each category that the expert has a list for."""
    if not lists.keys() & gold.keys():
        raise CrftermError(f"the expert's categories, such as {quote(next(iter(gold), ''))}, are not the documents'")
    if unknown := gold.keys() - lists.keys():
        _log.warning("no documents have these categories of the expert: %s", ", ".join(sorted(unknown)))
    found = {}
    for name in filter(gold.__contains__, lists):
        wanted = set(map(loose_key, gold[name]))
        right = [loose_key(term) in wanted for term in lists[name]]
        tops = {k: sum(right[:k]) / k for k in CUTS if k <= len(right)}
        found[name] = Agreement(
            len(right), len(wanted), sum(right), sum(right) / max(len(right), 1), sum(right) / len(wanted), tops
        )
    return found


def vote(lists: Mapping[str, Sequence[str]], documents: Sequence[Document], categories: Sequence[str]) -> float:
    """The share of documents whose own category has the most of its entries in their text. A tie is shared out."""
    if unknown := set(categories) - lists.keys():
        _log.warning("the vote cannot be right for categories that have no list: %s", ", ".join(sorted(unknown)))
    owners: dict[str, set[str]] = {}
    for name, terms in lists.items():
        for term in terms:
            owners.setdefault(_bounded(term), set()).add(name)
    strings, right = automaton(keys := list(owners)), 0.0
    for document, category in zip(documents, categories, strict=True):
        found = {number for number, _, _ in strings.find_matches_as_indexes(_bounded(document.text), overlapping=True)}
        votes = Counter(name for number in found for name in owners[keys[number]])
        most = max(votes.values(), default=0)
        if category in lists and votes[category] == most:
            right += 1 / sum(votes[name] == most for name in lists)
    return right / max(len(documents), 1)


def _bounded(text: str) -> str:
    """With marks round each Latin word, so that `art` is not found in `heart`."""
    return regex.sub(r"\p{Latin}+", "\0\\g<0>\0", loose_key(text))
