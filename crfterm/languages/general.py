"""How common a word is in the language at large."""

from crfterm.errors import CrftermError, quote
from crfterm.languages import chinese


def zipf(word: str, language: str) -> float:
    """log10 of the word's frequency in a billion words; 0 if it is unknown."""
    if language == "zh":
        return chinese.zipf(word)
    import wordfreq

    return float(wordfreq.zipf_frequency(word, language))


def require_frequencies(language: str) -> None:
    if language == "zh":
        return
    import wordfreq

    # For Japanese and Korean, wordfreq needs a segmenter that is not installed with it.
    known = sorted(set(wordfreq.available_languages()) - {"ja", "ko"})
    if language not in known:
        raise CrftermError(
            f"there are no general word frequencies for the language {quote(language)}. "
            f"Give --language, one of: {', '.join(known)}."
        )
