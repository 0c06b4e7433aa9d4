"""The glossary behind a column."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from crfterm.document import UNTYPED, Ints
from crfterm.languages.forms import fold, plain
from crfterm.languages.rules import TokenRules
from crfterm.measures.matching import KeyedText, automaton, spaced
from crfterm.schemes import Chunk
from crfterm.table import Column


class Glossary:
    """Terms are matched whatever their case, width and script."""

    def __init__(self, terms: Iterable[str], rules: TokenRules) -> None:
        self._rules = rules
        self.terms = sorted({self._key(term) for term in terms} - {""})

    def __reduce__(self) -> tuple[Any, ...]:
        return Glossary, (self.terms, self._rules)

    def matches(self, tokens: Column, bounds: Ints) -> list[Chunk]:
        """The leftmost and longest matches, each inside a sentence."""
        found = KeyedText(tokens.map(self._key), bounds, self._rules).find(self._automaton).leftmost_longest()
        return [
            Chunk(first, stop, UNTYPED) for first, stop in zip(found.firsts.tolist(), found.stops.tolist(), strict=True)
        ]

    def _key(self, text: str) -> str:
        return spaced(fold(plain(text)).casefold().split(), self._rules)

    @cached_property
    def _automaton(self) -> Any:
        return automaton(self.terms)
