"""The forms under which text is compared. Output always keeps the user's own characters."""

import re
import unicodedata
from functools import cache
from typing import Any

import regex

CJK = r"\p{Han}\p{Hiragana}\p{Katakana}"
"""For use inside a character class: the scripts that are written without spaces."""

PINYIN_GLOSS = (
    r"(?<=[^\s\p{Latin}])\((?:[zcs]h|[bcdfghj-np-tw-z])?[iuü]?[aeio]?[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ][iou]?(?:ng?|r)?\)"
)
"""One syllable with its tone, as web pages put it after a character: `術(shù)語`."""

QUOTE_MARKS = r"(?<![^\r\n])>[> ]*+"
"""What a mail program puts before the lines that it quotes."""

_SURROGATE = regex.compile("[\ud800-\udfff]")
_LINE_BREAK = regex.compile(r"[\r\n][\s>]*+")
_HYPHENATION = regex.compile(r"[-‐][\r\n][\s>]*+")
_INVISIBLE = regex.compile(r"\p{Cf}")
HAN = regex.compile(r"\p{Han}")
has_letter_or_digit = re.compile(r"[^\W_]").search
_MARKS = regex.compile(f"{PINYIN_GLOSS}|{QUOTE_MARKS}")
_IDLE = regex.compile(rf"(?<=[{CJK}])\s+|(?<!\s)\s++(?=[{CJK}])|(?<=\w-)[\r\n]\s*")
_ONLY_HAN = regex.compile("[\u4e00-\u9fff]*").fullmatch
_TYPOGRAPHIC = str.maketrans("‘’“”‐", "''\"\"-")

# PDF gives these for the characters that they look like. NFKC knows the Kangxi radicals, but not the others.
_RADICALS = str.maketrans(
    "⺁⺂⺃⺄⺅⺆⺈⺉⺊⺌⺍⺎⺏⺐⺒⺓⺔⺖⺗⺘⺙⺛⺜⺝⺞⺟⺠⺡⺢⺣⺤⺥⺦⺧⺨⺩⺫⺬⺭⺯⺰⺱⺲⺴⺶⺹⺺⺻⺼⺾⺿⻀⻁⻂"
    "⻃⻄⻅⻆⻈⻉⻋⻌⻍⻎⻏⻐⻑⻒⻓⻔⻖⻗⻘⻙⻚⻛⻜⻝⻟⻠⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
    "厂乛乚乙亻冂刀刂卜小小兀尣尢巳幺彑忄心扌攵旡日月歺母民氵氺灬爫爫丬牛犭王目示礻糹纟罓罒冗羊耂肀聿肉艹艹艹虎衤"
    "覀西见角讠贝车辶辶辶邑钅長镸长门阝雨青韦页风飞食飠饣马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
)
_GLYPH = regex.compile("[\u2e80-\u2fdf\uf900-\ufaff\ufb00-\ufb06]")


def characters(text: str) -> str:
    """Text with the characters that its radicals and ligatures stand for: `⽅法` is `方法`, and `ﬁlter` is `filter`."""
    return _GLYPH.sub(lambda match: unicodedata.normalize("NFKC", match[0].translate(_RADICALS)), text)


def plain(token: str) -> str:
    """A token on one line, and free of the lone surrogates that compiled libraries refuse."""
    return _LINE_BREAK.sub("", _SURROGATE.sub("\ufffd", token)) or " "


def broken_word(token: str) -> list[str]:
    """The parts of a word that was hyphenated at a line's end; else just the token."""
    return _HYPHENATION.split(token) if "\n" in token or "\r" in token else [token]


def fold(token: str) -> str:
    """The usual form of a token: half-width, composed, simplified, with nothing invisible in it."""
    if token.isspace():
        return " "
    if token.isascii():
        return token
    normal = unicodedata.normalize("NFKC", characters(_INVISIBLE.sub("", token) or token)).translate(_TYPOGRAPHIC)
    return normal.translate(_SIMPLIFIED)


def written(text: str) -> str:
    """A term as it is listed: without line breaks, pinyin glosses, or spaces beside Chinese characters."""
    if _ONLY_HAN(text):
        return text
    return " ".join(_IDLE.sub("", _MARKS.sub("", characters(text).replace("\xad", ""))).split())


def on_one_line(text: str) -> str:
    """A sentence as it is, but for its line breaks."""
    return _LINE_BREAK.sub(lambda at: " " * (text[at.start() - 1] < "\u2e80" > text[at.end() :][:1]), text)


def term_key(text: str) -> str:
    """What makes two spans one term in a score."""
    return written(text).casefold()


def loose_key(text: str) -> str:
    """The same, whatever the term's width and script."""
    return fold(plain(written(text))).casefold()


class _Simplified(dict[int, str]):
    """One character at a time, so that a traditional text and its simplified form fold alike in any context."""

    def __missing__(self, code: int) -> str:
        own = chr(code)
        # Twice, because a few simplified characters are the traditional forms of others.
        self[code] = _converter().convert(_converter().convert(own)) if HAN.match(own) else own
        return self[code]


_SIMPLIFIED = _Simplified()


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
