"""The few classes of word that term patterns need, for any language."""

from collections import Counter
from collections.abc import Mapping

from crfterm.languages import chinese, general, kazakh
from crfterm.table import Column

NOUN, ADJECTIVE, LINK, CONTENT, STOP = CLASSES = ("N", "A", "P", "V", "S")
"""LINK is a preposition that can join two nouns into a term; CONTENT is any other word that is not a stop word."""

_LINKS = {
    "en": {"of"},
    "fr": {"de", "d'", "du", "des", "à"},
    "es": {"de", "del"},
    "pt": {"de", "do", "da"},
    "it": {"di", "del", "della", "d'"},
}
_COMMON = 5.9
"""About the hundred commonest words of a language have this Zipf frequency."""


def word_classes(words: Column, tags: Column | None, language: str, counts: Mapping[str, int] | None = None) -> Column:
    """Each token's class. With no part-of-speech tags, every word that is not a stop word is a noun.

    In a language with no general frequencies, stop words are told by their `counts`, which by default are those here.
    """
    if language == "zh" and tags is not None:
        return words.map(lambda word: _chinese(word, chinese.part_of_speech(word)))
    lower = words.map(str.lower)
    counts = counts or (Counter(lower.strings()) if not general.has_frequencies(language) else {})
    often = 0.003 * max(sum(counts.values()), 5000)

    def plain(word: str) -> str:
        if word in _LINKS.get(language, ()):
            return LINK
        if not any(map(str.isalpha, word)) or word.endswith(("'", ".")):
            return STOP
        if language == "kk":
            return STOP if word in kazakh.FUNCTION_WORDS else NOUN
        if general.has_frequencies(language):
            return STOP if general.zipf(word, language) >= _COMMON else NOUN
        return STOP if len(word) <= 4 and counts[word] > often else NOUN

    classes = lower.map(plain)
    if tags is None:
        return classes
    return Column.of(map(_english, classes.strings(), tags.strings()))


def _english(plain: str, tag: str) -> str:
    if plain != NOUN:
        return plain
    if tag.startswith(("NN", "FW")):
        return NOUN
    return ADJECTIVE if tag == "JJ" else CONTENT if tag.startswith(("VB", "JJ", "RB")) else STOP


def _chinese(word: str, tag: str) -> str:
    if tag[0] == "n" or tag in ("vn", "an", "l", "j", "i", "eng") or (tag == "x" and word.isalpha()):
        return NOUN
    if tag == "b":
        return ADJECTIVE
    return CONTENT if tag[0] in "va" and len(word) > 1 else STOP
