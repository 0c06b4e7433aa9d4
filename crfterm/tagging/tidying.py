"""What cannot be a term, or part of one, whatever a model or a measure says."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
import regex

from crfterm.document import Document, Span
from crfterm.formats.files import packaged
from crfterm.languages.forms import HAN, fold

_EDGES = r"\s\p{Po}\p{Pd}\p{Pi}\p{Pf}\p{Sm}\p{Sk}\p{Sc}\p{Pc}"
_LEAD = regex.compile(rf"[{_EDGES}\p{{Pe}}]*+")
_TRAIL = regex.compile(rf"(?r)(?:(?![+#＋＃])[{_EDGES}\p{{Ps}}])*+\Z")
_PAIRS = regex.compile(r'\([^()]*+\)|\[[^][]*+\]|"[^"]*+"|《[^《》]*+》')
_BROKEN = regex.compile(r'[][(){}<>"《》【】\\$`=;:。、!?|]|,(?!\d)')


def tidied(document: Document, language: str) -> Iterator[Span]:
    """A tagged document's spans, trimmed. In Chinese, a sentence with no Chinese is code or a reference."""
    tokens = document.tokens
    assert tokens is not None
    edges = [*tokens.starts[tokens.bounds[:-1]].tolist(), len(document.text)]
    sentences = np.searchsorted(edges, [span.start for span in document.spans], side="right").tolist()
    read = {n: language != "zh" or HAN.search(document.text, edges[n - 1], edges[n]) for n in set(sentences)}
    for span, sentence in zip(document.spans, sentences, strict=True):
        start, end = trimmed(span.text, language)
        if start < end and read[sentence]:
            yield Span(span.start + start, span.start + end, span.text[start:end], span.label, span.probability)


@lru_cache(1 << 16)
def trimmed(text: str, language: str) -> tuple[int, int]:
    """The part of a span that is left without stray punctuation and a patent's `所述` and `(6)`."""
    start, end = 0, len(text)
    for lead, trail in [(_LEAD, _TRAIL), *([_chinese()[:2], (_LEAD, _TRAIL)] if language == "zh" else [])]:
        if match := lead.match(text, start, end):
            start = match.end()
        if match := trail.search(text, start, end):
            end = match.start()
    return start, end


@lru_cache(1 << 16)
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

    patterns = yaml.safe_load(packaged("data/boilerplate-zh.yaml").read_text(encoding="utf-8"))
    lead, trail, never = ("|".join(patterns[key]) for key in ("lead", "trail", "never"))
    return regex.compile(f"(?:{lead})*+"), regex.compile(rf"(?:{trail})\Z"), regex.compile(never)
