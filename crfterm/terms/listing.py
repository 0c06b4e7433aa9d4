"""From scored terms to a ranking: filtered, counted and described."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from crfterm.document import Bools, Ints
from crfterm.languages.abbreviations import abbreviates
from crfterm.languages.forms import written
from crfterm.measures.matching import Matches
from crfterm.terms.abbreviations import definitions
from crfterm.terms.collection import Collection
from crfterm.terms.describing import Occurrence, fitness, occurrence, whole
from crfterm.terms.filters import passes
from crfterm.terms.settings import Found, Settings
from crfterm.terms.shards import Spread


@dataclass(frozen=True)
class Term:
    term: str
    """As it is most often written."""
    score: float
    frequency: int
    """Occurrences of any variant, those inside longer terms included."""
    documents: int
    variants: tuple[str, ...]
    abbreviation: str
    example: str
    file: str
    """Where the example is from."""
    language: str


class Ranking:
    """The terms that pass the filters, best first. Its arrays have one entry for each.

    Each method goes over all the shards, so ask about many terms at once.
    """

    def __init__(self, found: Found, settings: Settings) -> None:
        self.shards, self._occurrences = found.occurrences.shards, found.occurrences
        self._order = found.order[passes(found, settings)[found.order]]
        self.scores, self.kept = found.scores[self._order], found.kept[self._order]
        self.frequency = found.occurrences.frequency[self._order]
        self.keys = [found.occurrences.keys[number] for number in self._order.tolist()]

    def __len__(self) -> int:
        return len(self.scores)

    def matches(self, numbers: Ints, among: Bools | None = None) -> Iterator[tuple[Collection, Matches]]:
        """The occurrences of some terms, in the documents that `among` marks. `strings` are places in `numbers`."""
        places = np.full(len(self._occurrences.keys), -1)
        places[self._order[numbers]] = np.arange(len(numbers))
        for collection, found in self._occurrences:
            found = found._replace(strings=places[found.strings])
            found = found.where(found.strings >= 0)
            yield collection, found if among is None else found.where(among[collection.owners[found.firsts]])

    def forms(self, numbers: Ints) -> list[list[str]]:
        """The ways in which each is written, commonest first."""
        counts: Counter[tuple[int, str, bool]] = Counter()
        for collection, found in self.matches(numbers):
            opens = (collection.table.before[found.firsts] == 0).tolist()
            counts.update(zip(found.strings.tolist(), collection.texts(found.firsts, found.stops), opens, strict=True))
        votes: list[dict[str, int]] = [{} for _ in numbers]
        for (place, text, at_start), count in counts.items():
            form = whole(text, self.shards.rules.language)
            # A capital that may only start a sentence says little about how the term is written.
            doubtful = at_start and text[0].isupper() and text[1:].islower()
            votes[place][form] = votes[place].get(form, 0) + count * (1 if doubtful else 1000)
        return [sorted(own, key=own.__getitem__, reverse=True) for own in votes]

    def terms(self, numbers: Ints, among: Bools | None = None) -> list[Term]:
        frequency, documents = np.zeros(len(numbers), np.int64), Spread(len(numbers))
        best, examples = np.full(len(numbers), -1), {}
        for collection, found in self.matches(numbers, among):
            frequency += np.bincount(found.strings, minlength=len(numbers))
            documents.add(found.strings, collection.numbers[collection.owners[found.firsts]])
            fit = fitness(collection, found)
            order = np.lexsort((-fit, found.strings))
            heads = order[np.diff(found.strings[order], prepend=-1) != 0]
            for row in heads[fit[heads] > best[found.strings[heads]]].tolist():
                best[found.strings[row]] = fit[row]
                examples[int(found.strings[row])] = occurrence(collection, found.firsts[row], found.stops[row])
        return [
            Term(
                usual,
                float(self.scores[number]),
                int(frequency[place]),
                int(documents.counts[place]),
                tuple(variants),
                self._abbreviations.get(number, ""),
                "".join(examples[place][:3]),
                examples[place].file,
                self.shards.rules.language,
            )
            for place, (number, (usual, *variants)) in enumerate(
                zip(numbers.tolist(), self.forms(numbers), strict=True)
            )
        ]

    def in_context(self, numbers: Ints, limit: int) -> list[list[Occurrence]]:
        """Each one's occurrences; if there are too many, some from all over the text."""
        contexts: list[list[Occurrence]] = [[] for _ in numbers]
        seen = np.zeros(len(numbers), np.int64)
        for collection, found in self.matches(numbers):
            rows, total = np.arange(len(found.strings)), self.frequency[numbers][found.strings]
            ranks = seen[found.strings] + rows - np.maximum.accumulate(rows * (np.diff(found.strings, prepend=-1) != 0))
            for place, first, stop in zip(*found.where(ranks * limit % total < limit), strict=True):
                contexts[place].append(occurrence(collection, first, stop))
            seen += np.bincount(found.strings, minlength=len(numbers))
        return contexts

    @cached_property
    def _abbreviations(self) -> dict[int, str]:
        """Each goes to one of the terms that end just before it: the longest that is kept, else the best."""
        votes: dict[int, Counter[str]] = {}
        for collection, found in self.matches(np.arange(len(self))):
            defined = dict(definitions(collection))
            before = found.where(np.isin(found.stops, list(defined)))
            kept = self.kept[before.strings]
            before = before.where(np.lexsort((before.strings, before.firsts * kept, ~kept, before.stops)))
            texts = collection.texts(before.firsts, before.stops)
            for number, stop, text in zip(before.strings.tolist(), before.stops.tolist(), texts, strict=True):
                if stop in defined and abbreviates(defined[stop], written(text)):
                    votes.setdefault(number, Counter())[defined.pop(stop)] += 1
        return {number: shorts.most_common(1)[0][0] for number, shorts in votes.items()}
