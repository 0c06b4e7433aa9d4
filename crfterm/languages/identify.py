"""Language codes, and telling Chinese and English from the rest."""

from collections.abc import Sequence

import regex

from crfterm.errors import CrftermError, quote
from crfterm.languages.general import commonest_words

OTHER = "und"
"""ISO 639's "undetermined": some language that is written with spaces."""

UNSPACED = ("zh", "ja")
"""Languages whose tokens are joined by nothing."""

_CODE = regex.compile(r"([A-Za-z]{2,3})(?:[-_][A-Za-z0-9]+)*")
_ALIASES = {"zho": "zh", "chi": "zh", "cmn": "zh", "cn": "zh", "eng": "en"}
# Words that other languages in the Latin alphabet seldom use.
_ENGLISH = {"the", "of", "and", "with", "that", "this", "is", "are", "were", "from", "by", "which", "to", "for"}
_KAZAKH = set("әғқңөұүһ")


def language_code(name: str) -> str:
    """`zh` for zh, zh-CN, zh_TW and so on."""
    match = _CODE.fullmatch(name)
    if match is None:
        raise CrftermError(f"{quote(name)} is not a language code. Give one such as zh, en or fr.")
    code = match[1].lower()
    return _ALIASES.get(code, code)


def identify(texts: Sequence[str]) -> str:
    """Guess the language: zh, ja, kk, one of those that have general frequencies, or OTHER."""
    if language := unspaced_language(texts):
        return language
    words = regex.findall(r"\p{L}+", _sample(texts).lower())
    english = [word for word in words if word in _ENGLISH]
    if 14 * len(english) > len(words) and 2 * english.count("is") < len(english) + 2:
        return "en"
    if 10 * sum(not _KAZAKH.isdisjoint(word) for word in words) > 2 * len(words):
        return "kk"
    # Its hundred commonest words make up a third to a half of any text in a language.
    shares = {code: sum(map(common.__contains__, words)) for code, common in commonest_words().items()}
    best = max(shares, key=shares.__getitem__)
    return best if 5 * shares[best] > len(words) and shares[best] >= 3 else OTHER


def unspaced_language(texts: Sequence[str]) -> str | None:
    """zh or ja, if the texts are in one of them."""
    sample = _sample(texts)
    han = len(regex.findall(r"\p{Han}", sample))
    kana = len(regex.findall(r"[\p{Hiragana}\p{Katakana}]", sample))
    # Technical Chinese is full of Latin letters, and one character says as much as four of them.
    if 5 * (han + kana) <= len(regex.findall(r"\p{L}", sample)):
        return None
    return "ja" if 3 * kana > han else "zh"


def _sample(texts: Sequence[str]) -> str:
    whole = "\n".join(texts)
    return " ".join(whole[start : start + 500] for start in range(0, len(whole), max(500, len(whole) // 100)))
