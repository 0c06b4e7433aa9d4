"""From scored runs of tokens to a ranked list of terms: merged, filtered, cut and described."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
import regex

from crfterm.document import MASK, Bools, Ints
from crfterm.languages.abbreviations import abbreviates
from crfterm.languages.forms import written
from crfterm.languages.general import mended
from crfterm.languages.identify import UNSPACED
from crfterm.measures.matching import Matches
from crfterm.table import Column
from crfterm.terms.abbreviations import definitions
from crfterm.terms.collection import Collection
from crfterm.terms.filters import passes
from crfterm.terms.settings import Found, Settings

_HYPHENATED = regex.compile(r"\b\p{L}++[-‐][\r\n][\s>]*+\p{L}++")
_EXAMPLE = 80
"""How many characters of a long sentence are shown on each side of the term; twice that in spaced text."""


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


class Occurrence(NamedTuple):
    before: str
    text: str
    after: str
    file: str


class Ranking:
    """The distinct terms that pass the filters, best first. Its arrays have one entry for each."""

    def __init__(self, collection: Collection, found: Found, settings: Settings) -> None:
        self.collection = collection
        keys = Column.of(collection.keyed.keys(found.firsts, found.stops))
        best = np.unique(keys.codes, return_index=True)[1]  # codes are in order of first appearance
        matches = collection.find_keys(keys.values)
        frequency = np.bincount(matches.strings, minlength=len(best))
        passed = (frequency > 0) & passes(
            collection, settings, keys.values, Found._make(part[best] for part in found), frequency
        )
        matches = matches.where(passed[matches.strings])
        matches = matches.where(np.lexsort((matches.firsts, matches.strings)))
        self.occurrences = matches._replace(strings=(np.cumsum(passed) - 1)[matches.strings])
        """Ordered by term, and then by place."""
        self.scores, self.kept, self.frequency = found.scores[best][passed], found.kept[best][passed], frequency[passed]
        self.keys = list(compress(keys.values, passed))
        self._edges = np.cumsum([0, *self.frequency]).tolist()

    @classmethod
    def of_runs(cls, collection: Collection, firsts: Ints, stops: Ints) -> "Ranking":
        """Runs of rows as terms, all with one score."""
        return cls(collection, Found(firsts, stops, np.ones(len(firsts)), np.ones(len(firsts), bool)), Settings())

    def __len__(self) -> int:
        return len(self.scores)

    def forms(self, number: int) -> list[str]:
        """The ways in which a term is written, commonest first."""
        own = self._of(number)
        texts = self.collection.texts(own.firsts, own.stops)
        votes: Counter[str] = Counter()
        for (text, opens), count in Counter(
            zip(texts, self.collection.table.before[own.firsts] == 0, strict=True)
        ).items():
            # A capital that may only start a sentence says little about how the term is written.
            votes[self._written(text)] += count * (1 if opens and text[0].isupper() and text[1:].islower() else 1000)
        return [form for form, _ in votes.most_common()]

    def term(self, number: int, among: Bools | None = None) -> Term:
        """With `among`, as it is in the documents that are marked there."""
        own = self._of(number)
        own = own if among is None else own.where(among[self.collection.owners[own.firsts]])
        usual, *variants = self.forms(number)
        holding = len(np.unique(self.collection.owners[own.firsts]))
        short = self._abbreviations.get(number, "")
        example = self._occurrence(own, self._exemplary(own))
        return Term(
            usual,
            float(self.scores[number]),
            len(own.firsts),
            holding,
            tuple(variants),
            short,
            "".join(example[:3]),
            example.file,
            self.collection.rules.language,
        )

    def in_context(self, number: int, limit: int) -> list[Occurrence]:
        """A term's occurrences; if there are too many, some from all over the text."""
        own = self._of(number)
        count = len(own.firsts)
        return [self._occurrence(own, n * count // min(count, limit)) for n in range(min(count, limit))]

    def _of(self, number: int) -> Matches:
        return Matches(*(part[self._edges[number] : self._edges[number + 1]] for part in self.occurrences))

    def _written(self, text: str) -> str:
        if "\n" in text or "\r" in text:
            text = _HYPHENATED.sub(lambda match: mended(match[0], self.collection.rules.language), text)
        return written(text)

    @cached_property
    def _abbreviations(self) -> dict[int, str]:
        """Each goes to one of the terms that end just before it: the longest that is kept, else the best."""
        defined = dict(definitions(self.collection))
        before = self.occurrences.where(np.isin(self.occurrences.stops, list(defined)))
        before = before.where(
            np.lexsort((before.strings, before.firsts * self.kept[before.strings], ~self.kept[before.strings]))
        )
        votes: dict[int, Counter[str]] = {}
        texts = self.collection.texts(before.firsts, before.stops)
        for number, stop, text in zip(before.strings.tolist(), before.stops.tolist(), texts, strict=True):
            if stop in defined and abbreviates(defined[stop], written(text)):
                votes.setdefault(number, Counter())[defined.pop(stop)] += 1
        return {number: shorts.most_common(1)[0][0] for number, shorts in votes.items()}

    def _exemplary(self, own: Matches) -> int:
        """The first whose sentence says a little more than the term, is not too long, and has no code or formula."""
        collection, table = self.collection, self.collection.table
        firsts, lasts = own.firsts - table.before[own.firsts], own.firsts + table.after[own.firsts]
        term = collection.ends[own.stops - 1] - collection.starts[own.firsts]
        context = collection.ends[lasts] - collection.starts[firsts] - term
        fitting = (context >= self._reach // 6) & (context <= 1.5 * self._reach)
        return int((fitting * (2 + (self._masks[lasts + 1] == self._masks[firsts]))).argmax())

    def _occurrence(self, own: Matches, n: int) -> Occurrence:
        collection, first, last = self.collection, own.firsts[n], own.stops[n] - 1
        document = collection.documents[collection.owners[first]]
        opening, closing = (
            collection.starts[first - collection.table.before[first]],
            collection.ends[last + collection.table.after[last]],
        )
        start, end = int(collection.starts[first]), int(collection.ends[last])
        low, high = max(opening, start - self._reach), min(closing, end + self._reach)
        whole, term = self._written(document.text[low:high]), self._written(document.text[start:end])
        at = max(whole.find(term, len(self._written(document.text[low:start]))), 0)
        before, after = "…" * bool(low > opening) + whole[:at], whole[at + len(term) :] + "…" * bool(high < closing)
        return Occurrence(before, whole[at : at + len(term)], after, document.citation(start))

    @cached_property
    def _masks(self) -> Ints:
        return np.cumsum(np.append(0, self.collection.table.tokens.recode({MASK: 1}) > 0))

    @property
    def _reach(self) -> int:
        return _EXAMPLE * (1 if self.collection.rules.language in UNSPACED else 2)
