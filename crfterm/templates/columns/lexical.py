"""Columns that come from a dictionary: words, parts of speech, glossaries and general frequencies."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from crfterm.errors import CrftermError, quote
from crfterm.formats.yaml_tree import OneOrMore
from crfterm.languages import general
from crfterm.languages.rules import TokenRules
from crfterm.schemes import tag_column
from crfterm.table import Column
from crfterm.templates.columns.base import NONE, Bins, Derived, Kind, binned_values
from crfterm.templates.sheet import Sheet


class _OfWords(Kind):
    def check(self, rules: TokenRules) -> None:
        if rules.unit == "char" and rules.language != "zh":
            raise CrftermError("characters can be grouped into words only in Chinese. Leave the column out.")

    def libraries(self, rules: TokenRules) -> Sequence[str]:
        return ("rjieba",) if rules.language == "zh" else ()


class Word(_OfWords):
    kind: Literal["word"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        return sheet.words


class WordEdge(_OfWords):
    """Where a token stands in its word: B, I or E, or S if it is the whole of it."""

    kind: Literal["word_edge"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        words = sheet.words.words if sheet.words.words is not None else np.arange(len(sheet.table))
        opens, closes = np.diff(words, prepend=-1) != 0, np.diff(words, append=-1) != 0
        return Column(opens + 2 * closes.astype(np.int64), ["I", "B", "E", "S"])


class Pos(_OfWords):
    kind: Literal["pos"]
    optional: bool = False
    """In a language with no parts of speech, every value is NONE."""

    def compute(self, sheet: Sheet, name: str) -> Column:
        return sheet.parts_of_speech or sheet.tokens.map(lambda _: NONE)

    def check(self, rules: TokenRules) -> None:
        if rules.language not in ("zh", "en") and not self.optional:
            raise CrftermError(
                f"parts of speech exist for zh and en, but the language is {quote(rules.language)}. "
                "Give --language, or take them from the corpus with {kind: input, index: 1}."
            )
        super().check(rules)

    def libraries(self, rules: TokenRules) -> Sequence[str]:
        return {"zh": ("jieba", "rjieba"), "en": ("textblob",)}.get(rules.language, ())


class GlossaryHit(Derived):
    """Where a token stands in a glossary term, with the term's length up to 5 (B3, I3, E3, S1); else O."""

    kind: Literal["glossary"]
    files: Annotated[list[str], OneOrMore] = Field(default=[])
    column: str | None = None
    sheet: str | None = None

    def compute(self, sheet: Sheet, name: str) -> Column:
        firsts, stops, _ = sheet.resources.glossaries[name].matches(self.source(sheet), sheet.table.bounds)
        sizes = Column(np.minimum(stops - firsts, 5) - 1, "12345")
        return tag_column(firsts, stops, sizes, len(sheet.table), "bioes").map(lambda tag: tag.replace("-", ""))


class KnownTerm(Kind):
    """Where a token stands in a term of the training data, with the term's usual label (B-Drug); else O."""

    kind: Literal["known_term"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        if sheet.resources.known is None:
            return sheet.tokens.map(lambda _: "O")
        return tag_column(*sheet.resources.known.matches(sheet.tokens, sheet.table.bounds), len(sheet.table), "bioes")


class OfGeneralLanguage(Derived):
    def check(self, rules: TokenRules) -> None:
        general.require_frequencies(rules.language)

    def libraries(self, rules: TokenRules) -> Sequence[str]:
        return ("jieba",) if rules.language == "zh" else ("wordfreq",)


class GeneralFrequency(OfGeneralLanguage):
    """How common the value is in the language at large, on the Zipf scale: 0 unknown, 3 rare, 6 everyday."""

    kind: Literal["general_frequency"]
    bins: Bins = Field(default=[1, 2, 3, 4, 5, 6])

    def compute(self, sheet: Sheet, name: str) -> Column:
        return binned_values(self.source(sheet), general.zipf_in(sheet.rules.language), self.bins)


class Lemma(Derived):
    """The word's dictionary form, in lower case; NONE if the dictionary lacks the word, or the language."""

    kind: Literal["lemma"]

    def compute(self, sheet: Sheet, name: str) -> Column:
        return self.source(sheet).map(lambda word: general.lemma(word, sheet.rules.language) or NONE)

    def libraries(self, rules: TokenRules) -> Sequence[str]:
        return ("simplemma",)
