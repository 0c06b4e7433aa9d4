"""Language codes, and telling languages apart."""

from collections.abc import Sequence

import regex

from crfterm.errors import CrftermError, quote
from crfterm.languages.forms import CJK
from crfterm.languages.general import commonest_words, zipf

OTHER = "und"
"""ISO 639's "undetermined": some language that is written with spaces."""

UNSPACED = ("zh", "ja")
"""Languages whose tokens are joined by nothing."""

_CODE = regex.compile(r"([A-Za-z]{2,3})(?:[-_][A-Za-z0-9]+)*")
_ALIASES = {"zho": "zh", "chi": "zh", "cmn": "zh", "cn": "zh", "eng": "en"}
# Words that other languages in the Latin alphabet seldom use.
_ENGLISH = {"the", "of", "and", "with", "that", "this", "is", "are", "were", "from", "by", "which", "to", "for"}
_UNSPACED = regex.compile(f"[{CJK}]")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_KAZAKH = set("әғқңөұүһ")


def language_code(name: str) -> str:
    """`zh` for zh, zh-CN, zh_TW and so on."""
    match = _CODE.fullmatch(name)
    if match is None:
        raise CrftermError(f"{quote(name)} is not a language code. Give one such as zh, en or fr.")
    code = match[1].lower()
    return _ALIASES.get(code, code)


def primary(tag: str) -> str:
    """`zh` for `zh-CN`."""
    return tag.replace("_", "-").partition("-")[0].lower()


def usual_tag(tag: str) -> str:
    """`zh-Hant-TW` for `ZH_hant_tw`."""
    code, *rest = tag.replace("_", "-").split("-")
    return "-".join([code.lower(), *(part.upper() if len(part) == 2 else part.title() for part in rest)])


def variety(tag: str) -> str:
    """The language; but traditional Chinese, which has other terms, is one of its own."""
    return "zh-Hant" if regex.match(r"(?i)zh[-_](?:hant|tw|hk|mo)", tag) else primary(tag)


def fitting(wanted: str, tags: Sequence[str]) -> list[str]:
    """The tags that can stand for a language, the nearest first. A bare `zh` is either kind of Chinese."""
    own = [tag for tag in tags if variety(tag) == variety(wanted)]
    own = own or [tag for tag in tags if primary(tag) == primary(wanted) and primary(tag) in (tag, wanted)]
    return sorted(own, key=lambda tag: tag.lower() != wanted.lower().replace("_", "-"))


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
    shares = _common(words)
    best = max(shares, key=shares.__getitem__)
    if 5 * shares[best] > len(words) and shares[best] >= 3:
        return best
    return _by_frequency(words, 3) if len(words) >= 20 else OTHER  # tables have no such words


def identify_among(text: str, usual: str) -> str:
    """The language of one document of a collection: the collection's, unless it is clearly another."""
    sample = _sample([text]) if len(text) > 5000 else text
    if usual in UNSPACED and len(sample) < 300 and _UNSPACED.search(sample):
        return usual
    if own := unspaced_language([sample]):
        return own if own != "zh" or usual != "ja" or not _KANA.search(sample) else usual
    words = regex.findall(r"\p{L}+", sample.lower())
    if len(words) < 6 or (usual in UNSPACED and 4 * len(_UNSPACED.findall(sample)) > len(words)):
        return usual
    own = identify([sample])
    if usual in UNSPACED:
        return usual if own == OTHER and len(words) < 50 else own
    if own in (usual, OTHER):
        return usual
    shares = _common(words)
    return own if own == "kk" or shares[own] >= 2 * shares.get(usual, 0) + 2 else usual


def identify_terms(terms: Sequence[str], examples: Sequence[str] = ()) -> str:
    """The language of a term list, which has none of the common words that `identify` goes by."""
    if language := unspaced_language(terms):
        return language
    if (stated := identify(examples)) not in (OTHER, *UNSPACED):
        return stated
    return _by_frequency(regex.findall(r"\p{L}+", _sample(terms).lower()), 1.5)


def _by_frequency(words: Sequence[str], least: float) -> str:
    """The one of the commonest languages in which the words have the highest mean Zipf frequency, if it is enough."""
    words = [word for word in words if len(word) > 2][:200]
    totals = {
        code: sum(zipf(word, code) for word in words) for code in ("en", "fr", "de", "es", "it", "pt", "nl", "ru")
    }
    best = max(totals, key=lambda code: totals[code] * (1.1 if code == "en" else 1))  # every language borrows from it
    return best if totals[best] > least * len(words) else OTHER


def _common(words: Sequence[str]) -> dict[str, int]:
    return {code: sum(map(common.__contains__, words)) for code, common in commonest_words().items()}


def unspaced_language(texts: Sequence[str]) -> str | None:
    """zh or ja, if the texts are in one of them."""
    sample = _sample(texts)
    han = len(regex.findall(r"\p{Han}", sample))
    kana = len(_KANA.findall(sample))
    # Technical Chinese is full of Latin letters, and one character says as much as four of them.
    if 5 * (han + kana) <= len(regex.findall(r"\p{L}", sample)):
        return None
    return "ja" if 3 * kana > han else "zh"


def _sample(texts: Sequence[str]) -> str:
    whole = "\n".join(texts)
    return " ".join(whole[start : start + 500] for start in range(0, len(whole), max(500, len(whole) // 100)))
