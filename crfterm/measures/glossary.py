"""The glossary behind a column."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from crfterm.document import UNTYPED, Document, Ints
from crfterm.languages.forms import fold, plain, written
from crfterm.languages.rules import TokenRules
from crfterm.measures.matching import KeyedText, automaton, spaced
from crfterm.table import Column


class Glossary:
    """Terms are matched whatever their case, width and script."""

    def __init__(self, terms: Iterable[str], rules: TokenRules) -> None:
        """`terms` may be a mapping, which gives each its label."""
        self._rules, self._key = rules, _keyer(rules)
        given = terms if isinstance(terms, Mapping) else dict.fromkeys(terms, UNTYPED)
        self.labels: dict[str, str] = {self._key(term): given[term] for term in sorted(given)}
        self.terms = sorted(self.labels.keys() - {""})

    @classmethod
    def of_spans(cls, documents: Sequence[Document], rules: TokenRules) -> "Glossary":
        """The terms that are marked in documents, each with its commonest label."""
        votes = Counter((written(span.text).casefold(), span.label) for d in documents for span in d.spans)
        return cls(dict(pair for pair, _ in reversed(votes.most_common())), rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return Glossary, (self.labels, self._rules)

    def matches(self, tokens: Column, bounds: Ints) -> tuple[Ints, Ints, Column]:
        """The leftmost and longest matches, each inside a sentence: where they start and stop, and their labels."""
        found = KeyedText(tokens.map(self._key), bounds, self._rules).find(self._automaton).leftmost_longest()
        return found.firsts, found.stops, self._labels.take(found.strings)

    @cached_property
    def _labels(self) -> Column:
        return Column.of(map(self.labels.__getitem__, self.terms))

    @cached_property
    def _automaton(self) -> Any:
        return automaton(self.terms)


@cache
def _keyer(rules: TokenRules) -> Callable[[str], str]:
    return lru_cache(1 << 14)(lambda text: spaced(fold(plain(text)).casefold().split(), rules))
