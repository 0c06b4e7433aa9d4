"""What cannot be a term, or part of one, whatever a model or a measure says."""

from functools import cache
from importlib import resources

import regex

from crfterm.languages.forms import fold

_EDGES = r"\s\p{Po}\p{Pd}\p{Pi}\p{Pf}\p{Sm}\p{Sk}\p{Sc}\p{Pc}"
_LEAD = regex.compile(rf"[{_EDGES}\p{{Pe}}]*+")
_TRAIL = regex.compile(rf"(?r)(?:(?![+#＋＃])[{_EDGES}\p{{Ps}}])*+\Z")
_PAIRS = regex.compile(r'\([^()]*+\)|\[[^][]*+\]|"[^"]*+"|《[^《》]*+》')
_BROKEN = regex.compile(r'[][(){}<>"《》【】\\$`=;:。、!?|]|,(?!\d)')


def trimmed(text: str, language: str) -> tuple[int, int]:
    """The part of a span that is left without stray punctuation and a patent's `所述` and `(6)`."""
    start, end = 0, len(text)
    for lead, trail in [(_LEAD, _TRAIL), *([_chinese()[:2], (_LEAD, _TRAIL)] if language == "zh" else [])]:
        if match := lead.match(text, start, end):
            start = match.end()
        if match := trail.search(text, start, end):
            end = match.start()
    return start, end


def is_term(text: str, language: str) -> bool:
    """Whether a string, as it is listed, could be a term at all."""
    folded = fold(text)
    if not any(map(str.isalpha, folded)) or _BROKEN.search(_PAIRS.sub("", folded)) or _PAIRS.fullmatch(folded):
        return False
    if language == "zh":
        return len(folded) <= 40 and not _chinese()[2].search(folded)
    return len(folded) > 1


@cache
def _chinese() -> tuple[regex.Pattern[str], ...]:
    import yaml

    patterns = yaml.safe_load((resources.files("crfterm") / "data/boilerplate-zh.yaml").read_text(encoding="utf-8"))
    lead, trail, never = ("|".join(patterns[key]) for key in ("lead", "trail", "never"))
    return regex.compile(f"(?:{lead})*+"), regex.compile(rf"(?:{trail})\Z"), regex.compile(never)
