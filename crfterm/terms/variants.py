"""The key that a term's variants share: case, width, traditional form, hyphens and plurals do not count."""

from collections.abc import Iterable

import regex

from crfterm.languages import general, kazakh
from crfterm.languages.forms import fold, plain, written
from crfterm.languages.rules import TokenRules
from crfterm.measures.matching import spaced

# Endings of a plural, each with that of its singular.
_PLURALS = {
    "en": "s: ses:s xes:x hes:h oes:o ies:y ses:sis ices:ix ices:ex ae:a ia:ium ia:ion li:lus",
    "fr": "s: x: aux:al",
    "es": "s: es: ces:z ones:ón",
    "pt": "s: es: ões:ão ais:al",
    "nl": "s: en:",
    "de": "s: n: en: e:",
}
_ONLY_SEEM_PLURAL = {"news", "means", "odds", "goods", "does", "lens", "fois", "cours", "fonds", "mais", "sens"}
TELLING_HYPHEN = regex.compile(r"(?<=\d ?)[-‐‑－](?= ?\d)|(?<=\w)[-‐‑－](?![\w\r\n])")
"""`1-2型` is not `12型`, nor `CD4-` the same as `CD4`."""
_IDLE_HYPHEN = regex.compile(f"(?!{TELLING_HYPHEN.pattern})-")
_WORD = regex.compile(r"[\p{L}\p{M}\d]+")


class Variants:
    """A word counts as a plural if the dictionary says so, or lacks it and its singular is among the words given."""

    def __init__(self, rules: TokenRules, words: Iterable[str]) -> None:
        self._rules = rules
        self._keys: dict[str, str] = {}
        self._endings = [pair.split(":") for pair in _PLURALS.get(rules.language, "").split()]
        self._words = set(_WORD.findall(" ".join(words).casefold())) if self._endings else set()

    def key(self, text: str) -> str:
        if (key := self._keys.get(text)) is None:
            key = self._keys[text] = self._key(text)
        return key

    def _key(self, text: str) -> str:
        words = _WORD.sub(lambda match: self._word(match[0]), fold(plain(written(text))))
        return spaced(_IDLE_HYPHEN.sub(" ", words).split(), self._rules)

    def _word(self, word: str) -> str:
        lower, language = word.casefold(), self._rules.language
        if language == "kk":
            return kazakh.stem(lower)
        if not self._endings:
            return lower
        if word.isupper() and 1 < len(word) <= 4:
            return word if general.zipf(lower, language) >= 5.5 else lower  # AS and WHO are not `as` and `who`
        if lower.endswith("ss") or lower in _ONLY_SEEM_PLURAL:
            return lower
        stems = [lower.removesuffix(plural) + singular for plural, singular in self._endings if lower.endswith(plural)]
        if lemma := stems and general.lemma(lower.title() if language == "de" else lower, language):
            return lemma if lemma in stems and len(lemma) > 2 else lower
        return next((stem for stem in stems if len(stem) > 2 and stem in self._words), lower)
