"""A suffix stripper for Kazakh in Cyrillic.

A noun is stem + plural + possessive + case, and a verb is stem + negation + tense + person; a participle goes on
like a noun. Suffixes are taken off from the right, each only after a sound that it can follow and only if its
vowels agree with the stem's. Derivational suffixes stay, as they do in a dictionary.
"""

import regex

_V = "аәеиоөуұүыіэюя"
_VOWEL, _CONSONANT, _HARD = f"[{_V}]", f"[^{_V}]", "[кқпстфхцчшщбвгд]"
_SOFT = f"[{_V}жзйлмнңрь]"

FUNCTION_WORDS = frozenset(
    "және мен бен пен да де та те ал әрі бірақ алайда немесе не я яғни егер өйткені себебі сондықтан үшін туралы "  # noqa: SIM905
    "бойынша арқылы сияқты дейін шейін кейін соң бері бұрын қарай гөрі сайын бірге ғана қана тек ғой қой ма ме ба бе "
    "па пе ең өте тым тағы енді қазір әлі бар жоқ емес керек қажет тиіс мүмкін бұл осы сол ол мына ана сен сіз біз "
    "олар өз әр барлық бүкіл көп аз кім қай қандай қалай қайда қашан неге неше қанша мұндай осындай сондай".split()
)
_WHOLE = {
    form: stem
    for stem, forms in {
        "мен": "менің маған мені менде менен",
        "сен": "сенің саған сені сенде сенен",
        "ол": "оның оған оны онда одан онымен",
        "бұл": "бұның бұған бұны бұдан мұның мұны мұнда мұнан",
        "сол": "соның соған соны содан сонымен",
        "е": "еді екен едім едің едік",
        "де": "деп деді деген дейді десе деу",
        "жат": "жатыр",
    }.items()
    for form in forms.split()
}


def _rule(*choices: tuple[str, str]) -> regex.Pattern[str]:
    return regex.compile("(?:" + "|".join(f"(?<={after})(?:{suffixes})" for after, suffixes in choices) + ")$")


_FINITE = _rule(
    (_CONSONANT, "[ае](?:д[ыі]|м[ыі][нз]|с[ыі][ңз]|т[ыі]н)|[ыі]п(?:т[ыі])?"),
    (_VOWEL, "й(?:д[ыі]|м[ыі][нз]|с[ыі][ңз]|т[ыі]н)|п(?:т[ыі])?"),
    (_SOFT, "д[ыі][мң]|д[ыі]ң[ыі]з"),
    (_HARD, "т[ыі]ң[ыі]з|п[ае]д[ыі]"),
    ("[жзйлмнңру]", "[мб][ае]д[ыі]"),
    (".", "с[ае][мңқк]?|с[ыі]н(?<=[^аеиоөұүыі]с.н)"),
    ("[мбп][ае]", "д[ыі]|й|ған|ген"),
)
_CASE = _rule(
    ("[аеыі]", "д[ае]й"),
    ("[ыі]", "н(?:[ае]н?|д[ае](?:[ғг][ыі])?)?"),
    (f"[{_V}мнң]", "н[ыі]ң"),
    (_VOWEL, "н[ыі]"),
    ("[мнң]", "н[ае]н"),
    (_SOFT, "д[ыі]ң?|ға|ге|д[ае](?:н|[ғг][ыі])?|[мб]ен"),
    (_HARD, "т[ыі]ң?|қа|ке|т[ае](?:н|[ғг][ыі])?|пен"),
)
_POSSESSIVE = _rule((_VOWEL, "с[ыі]|м[ыі]з|ң[ыі]з"), (f"[^{_V}ш]|у|\\b.ш", "[ыі](?:м[ыі]з|ң[ыі]з)?"))
_PLURAL = _rule((f"[{_V}рй]", "л[ае]р"), ("[жзлмнң]", "д[ае]р"), (_HARD, "т[ае]р"))
_PARTICIPLE = _rule((_SOFT, "ған|ген"), (_HARD, "қан|кен"), (_CONSONANT, "у"))
_NEGATION = _rule((_SOFT, "[мб][ае]"), (_HARD, "п[ае]"))
_DEVOICED = {"б": "п", "ғ": "қ", "г": "к"}


def stem(word: str) -> str:
    """The stem of a word in lower case."""
    if word in FUNCTION_WORDS or word in _WHOLE:
        return _WHOLE.get(word, word)
    verb = _without(_FINITE, word)
    if verb == word:
        noun = _without(_PLURAL, _without(_POSSESSIVE, _without(_CASE, word)))
        verb = _without(_PARTICIPLE, noun)
        if verb == noun:
            return _devoiced(noun, word)
    return _devoiced(_without(_NEGATION, verb), word)


def _without(rule: regex.Pattern[str], word: str) -> str:
    """The word without the longest suffix of the rule that leaves a likely stem."""
    for start in range(max(2, len(word) - 7), len(word)):
        rest, suffix = word[:start], word[start:]
        # Few stems have two letters, and those start with a vowel: ел, ат, үй.
        likely = regex.search(_VOWEL, rest) and (start > 2 or rest[0] in _V)
        if rule.match(word, start) and likely and _agree(rest, suffix):
            return rest
    return word


def _agree(rest: str, suffix: str) -> bool:
    last, first = regex.findall("[аоұыәеөүі]", rest)[-1:], regex.findall("[аыеі]", suffix)[:1]
    return (
        not (last and first)
        or suffix in ("мен", "бен", "пен")
        or (last[0] in "аоұы") == (first[0] in "аы")
        or last == ["ә"]
    )


def _devoiced(rest: str, word: str) -> str:
    """кітабы is кітап: a stem's last consonant is voiced before a vowel."""
    before_vowel = len(rest) < len(word) and word[len(rest)] in _V and rest[-2] in _V
    return rest[:-1] + _DEVOICED.get(rest[-1], rest[-1]) if before_vowel else rest
