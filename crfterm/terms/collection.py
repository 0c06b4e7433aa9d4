"""Documents as one table whose rows know where they came from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from crfterm.document import Document, Ints, Span
from crfterm.integers import chained
from crfterm.languages.cutting import cut_all
from crfterm.languages.rules import TokenRules
from crfterm.languages.word_classes import word_classes
from crfterm.measures.matching import KeyedText, Matches, automaton
from crfterm.table import Column, Table
from crfterm.templates.sheet import Resources, Sheet
from crfterm.terms.variants import TELLING_HYPHEN, Variants


def word_rules(language: str) -> TokenRules:
    """How text is cut where no model says: into words, with `beta-blocker` and `Crohn's` whole."""
    if language == "ja":
        return TokenRules(language, "char", runs=True)
    return TokenRules(language, "word", hyphen=True, apostrophe="left" if language in ("fr", "it", "ca") else "keep")


class Collection:
    def __init__(self, documents: Iterable[Document], rules: TokenRules, listed: Iterable[str] = ()) -> None:
        """`listed` are terms that will be looked for, so that a plural in the text matches their singular."""
        self.rules, self.listed = rules, list(listed)
        self.documents = cut_all(list(documents), rules)
        self.cuts = [document.tokens for document in self.documents if document.tokens is not None]
        self.table = Table.of(self.documents)
        self.sheet = Sheet(self.table, {}, rules, True, Resources())
        self.firsts = np.cumsum([0, *map(len, self.cuts)])
        """The row of each document's first token."""
        # As one shard of many, it is told the rest.
        self.numbers = np.arange(len(self.documents))
        """For each of `documents`, which may be pieces, the number of the whole document."""
        self.rows_before = self.sentences_before = 0
        self.word_counts: Mapping[str, int] | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Without what is quickly made again, or is shared."""
        passing = ("variants", "owners", "starts", "ends", "keyed")
        return {name: value for name, value in self.__dict__.items() if name not in passing} | {"word_counts": None}

    @cached_property
    def variants(self) -> Variants:
        return Variants(self.rules, [*self.sheet.tokens.values, *self.listed])

    @cached_property
    def owners(self) -> Ints:
        return np.repeat(np.arange(len(self.cuts)), np.diff(self.firsts))

    @cached_property
    def starts(self) -> Ints:
        return chained(tokens.starts for tokens in self.cuts)

    @cached_property
    def ends(self) -> Ints:
        return chained(tokens.ends for tokens in self.cuts)

    @cached_property
    def keys(self) -> Column:
        keys = self.sheet.tokens.map(self.variants.key)
        hyphens = np.flatnonzero(self.sheet.tokens.among("-"))
        places = zip(self.owners[hyphens].tolist(), self.starts[hyphens].tolist(), strict=True)
        telling = [TELLING_HYPHEN.match(self.documents[owner].text, start) is not None for owner, start in places]
        keys.codes[hyphens[np.array(telling, bool)]] = len(keys.values)
        return Column(keys.codes, [*keys.values, "-"])

    @cached_property
    def keyed(self) -> KeyedText:
        """`Staph. Aureus` can be found in it, though a sentence seems to end there."""
        bounds = self.table.bounds
        after_mark = np.append(False, self.sheet.tokens.among(*".!?"))[bounds]
        return KeyedText(self.keys, bounds[~after_mark | np.isin(bounds, self.firsts)], self.rules)

    @cached_property
    def words(self) -> Column:
        return self.sheet.words if self.rules.language == "zh" else self.sheet.tokens

    @cached_property
    def word_numbers(self) -> Ints:
        """For each token, the number of the word that it is part of."""
        return np.arange(len(self.table)) if self.words.words is None else self.words.words

    @cached_property
    def classes(self) -> Column:
        return word_classes(self.words, self.sheet.parts_of_speech, self.rules.language, self.word_counts)

    def find(self, terms: Sequence[str]) -> Matches:
        """Every occurrence of any variant of these terms. `strings` are their indexes."""
        return self.find_keys([self.variants.key(term) for term in terms])

    def find_keys(self, keys: Sequence[str]) -> Matches:
        return searcher(keys)(self)

    def texts(self, firsts: Ints, stops: Ints) -> list[str]:
        places = zip(
            self.owners[firsts].tolist(), self.starts[firsts].tolist(), self.ends[stops - 1].tolist(), strict=True
        )
        return [self.documents[owner].text[start:end] for owner, start, end in places]

    def spans(self, firsts: Ints, stops: Ints) -> list[list[Span]]:
        """Runs of rows as the spans of each document."""
        spans: list[list[Span]] = [[] for _ in self.documents]
        for first, text in zip(firsts.tolist(), self.texts(firsts, stops), strict=True):
            start = int(self.starts[first])
            spans[self.owners[first]].append(Span(start, start + len(text), text))
        return spans


def searcher(keys: Sequence[str]) -> Callable[[Collection], Matches]:
    """A function that finds these keys in any collection. `strings` are their indexes."""
    usable = np.flatnonzero([bool(key) for key in keys])
    strings = automaton([keys[number] for number in usable.tolist()])

    def search(collection: Collection) -> Matches:
        found = collection.keyed.find(strings)
        return found._replace(strings=usable[found.strings])

    return search
