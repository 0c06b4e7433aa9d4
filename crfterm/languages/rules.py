"""How a corpus was cut into tokens, so that raw text can be cut the same way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import regex

from crfterm.languages.forms import CJK
from crfterm.languages.identify import UNSPACED

Unit = Literal["char", "word"]
Apostrophe = Literal["split", "keep", "left", "right"]

_APOSTROPHES: dict[Apostrophe, str] = {
    "split": r"\p{L} ['’] \p{L}",
    "keep": r"\p{L}(?<! n)['’]\p{L}",
    "left": r"\p{L}['’] \p{L}",
    "right": r"\p{L} ['’]\p{L}",
}


@dataclass(frozen=True)
class TokenRules:
    """The defaults are for a corpus of raw text, where finer tokens fit more of the gold spans."""

    language: str
    unit: Unit
    spaces: bool = True
    """Characters: the space in `Edu Trust` is a token."""
    runs: bool = False
    """Characters: a run of Latin letters or digits is one token."""
    hyphen: bool = False
    """Words: `follow-up` is one token."""
    slash: bool = False
    """Words: `TCP/IP` is one token."""
    decimal: bool = True
    """Words: `3.5` is one token."""
    period: bool = True
    """Words: `e.g.` is one token."""
    apostrophe: Apostrophe = "split"
    """Words: `l'eau` is three tokens or one, or the apostrophe goes with the left or the right part."""

    def __str__(self) -> str:
        if self.unit == "char":
            runs = ", Latin runs whole" if self.runs else ""
            return f"characters{runs}, {'with' if self.spaces else 'without'} spaces"
        if self.language == "zh":
            return "words"
        joined = {"follow-up": self.hyphen, "TCP/IP": self.slash, "3.5": self.decimal, "e.g.": self.period}
        examples = [text if whole else " ".join(regex.findall(r"\w+|\W", text)) for text, whole in joined.items()]
        examples.append({"split": "l ' eau", "keep": "l'eau", "left": "l' eau", "right": "it 's"}[self.apostrophe])
        return "words, cut as in: " + " | ".join(examples)


def default_unit(language: str) -> Unit:
    return "char" if language in UNSPACED else "word"


def unit_of(tokens: Sequence[str], language: str) -> Unit | None:
    """Whether tokens are characters or words; None if they are too few to tell."""
    letter = regex.compile(f"[{CJK}]" if language in UNSPACED else r"\p{L}")
    lengths: Counter[int] = Counter()
    for token, count in Counter(tokens[:5000]).items():
        lengths[min(len(letter.findall(token)), 2)] += count
    if 9 * lengths[2] > lengths[1]:
        return "word"
    return "char" if lengths[1] + lengths[2] >= 30 else None


def learn_rules(tokens: Sequence[str], language: str, unit: Unit) -> TokenRules:
    """The rules that the tokens of a corpus show."""
    if unit == "char":
        runs = any(len(token) > 1 and token.isascii() and token.isalnum() for token in set(tokens))
        return TokenRules(language, unit, spaces=any(map(str.isspace, tokens)), runs=runs)
    text = " ".join(tokens)

    def count(pattern: str) -> int:
        return len(regex.findall(pattern, text))

    def joins(side: str, mark: str, default: bool) -> bool:
        # A mark also stands alone as a dash or a full stop, so a fifth of its uses inside tokens is proof enough.
        inside, apart = count(side + mark + side), count(f"{side} {mark} {side}")
        return 4 * inside > apart if inside or apart else default

    return TokenRules(
        language,
        unit,
        hyphen=joins(r"\p{L}", "-", False),
        slash=joins(r"\p{L}", "/", False),
        decimal=joins(r"\d", r"\.", True),
        period=joins(r"\b\p{L}\b", r"\.", True),
        apostrophe=max(_APOSTROPHES, key=lambda name: count(_APOSTROPHES[name])),
    )
