"""How common a word is in the language at large."""

from collections.abc import Callable
from functools import cache
from itertools import chain, islice

from crfterm.errors import CrftermError, quote
from crfterm.languages import chinese
from crfterm.languages.forms import broken_word


def zipf(word: str, language: str) -> float:
    """log10 of the word's frequency in a billion words; 0 if it is unknown."""
    return zipf_in(language)(word)


@cache
def zipf_in(language: str) -> Callable[[str], float]:
    if language == "zh":
        return chinese.zipf
    import wordfreq

    return lambda word: float(wordfreq.zipf_frequency(word, language))


def lemma(word: str, language: str) -> str | None:
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    known = language in SUPPORTED_LANGUAGES and word.strip() and simplemma.is_known(word, language)
    return simplemma.lemmatize(word, language).lower() if known else None


def mended(token: str, language: str) -> str:
    """A word that was hyphenated at a line's end, made whole: `dystrophy`, but `beta-blocker`."""
    parts = broken_word(token)
    if len(parts) == 1:
        return token
    whole = "".join(parts)
    if language in _known():
        apart = min(zipf(part, language) for part in parts)
        together, words = zipf(whole, language), min(map(len, parts)) >= 4
        if (apart >= 3 and together < 2) or (
            words and ((apart >= 2 and not together) or (apart >= 4.5 and together < 3))
        ):
            return "-".join(parts)
    return whole if whole[len(parts[0]) - 1 :][:2].islower() else "-".join(parts)


@cache
def commonest_words() -> dict[str, frozenset[str]]:
    """The hundred commonest words of each language that is written with spaces."""
    import wordfreq

    files = wordfreq.available_languages("small")
    lists = {code: wordfreq.read_cBpack(files[code]) for code in _known() if code != "zh"}
    return {code: frozenset(islice(chain.from_iterable(bands), 100)) for code, bands in lists.items()}


def has_frequencies(language: str) -> bool:
    return language == "zh" or language in _known()


@cache
def _known() -> list[str]:
    import wordfreq

    # For Japanese and Korean, wordfreq needs a segmenter that is not installed with it.
    return sorted(set(wordfreq.available_languages()) - {"ja", "ko"})


def require_frequencies(language: str, other_fix: str = "") -> None:
    if not has_frequencies(language):
        raise CrftermError(
            f"there are no general word frequencies for the language {quote(language)}. "
            f"Give --language, one of: {', '.join(_known())}.{other_fix}"
        )
