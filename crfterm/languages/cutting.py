"""Cut raw text into sentences of tokens."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, compress

import numpy as np
import regex

from crfterm.document import Document, Ints, Problem, Tokens
from crfterm.languages import chinese
from crfterm.languages.forms import CJK, PINYIN_GLOSS, QUOTE_MARKS, fold, plain
from crfterm.languages.identify import OTHER, unspaced_language
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.languages.sentences import sentence_ends
from crfterm.table import Column

_CHARACTER = r"[^\s\p{Cf}]\p{M}*+"
_WORD = r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_\xad\u200c\u200d]*+"
_SPACED = rf"[^\s{CJK}。，、；：！？“”‘’（）《》]"


def cut(document: Document, rules: TokenRules, *, around_spans: bool = False) -> Document:
    """The document with tokens: its own if it came cut, else those that the rules give.

    With `around_spans`, no sentence ends inside one of its spans, so that tags can hold them.
    """
    if document.given_tokens is not None:
        return document
    if rules.language == "zh" and rules.unit == "word":
        tokens = _chinese_words(document.text)
    else:
        tokens = _tokens(document.text, rules)
    if document.verbatim:
        tokens = _split(tokens, chain.from_iterable(document.verbatim))
    if around_spans and document.spans:
        document = replace(document, problems=[*document.problems, *across_sentences(document, tokens)])
        tokens = _unbroken(tokens, document)
    return replace(document, tokens=tokens)


def cut_for_spans(document: Document, language: str | None) -> Document:
    """The document cut so that each span is a run of tokens in one sentence. Tokens that it came with are kept."""
    if document.given_tokens is not None:
        return document
    language = language or unspaced_language([document.text]) or OTHER
    tokens = document.tokens or _tokens(document.text, TokenRules(language, default_unit(language)))
    tokens = _split(tokens, (edge for span in document.spans for edge in (span.start, span.end)))
    return replace(document, tokens=_unbroken(tokens, document))


def _split(tokens: Tokens, offsets: Iterable[int]) -> Tokens:
    """With no token running across one of the offsets."""
    edges = np.fromiter(offsets, np.int64)
    holders = np.searchsorted(tokens.ends, edges, side="right")
    inner = np.unique(edges[np.append(tokens.starts, np.iinfo(np.int64).max)[holders] < edges])
    starts, ends = (np.insert(side, np.searchsorted(side, inner), inner) for side in (tokens.starts, tokens.ends))
    return Tokens(starts, ends, _bounds(starts, tokens.starts[tokens.bounds[:-1]]))


def _unbroken(tokens: Tokens, document: Document) -> Tokens:
    """With no sentence's end inside a span."""
    inside = np.zeros(len(tokens) + 1, bool)
    for first, stop in zip(*tokens.covering(document.spans), strict=True):
        inside[first + 1 : stop] = True
    return replace(tokens, bounds=tokens.bounds[~inside[tokens.bounds]])


def across_sentences(document: Document, tokens: Tokens) -> Iterator[Problem]:
    firsts, stops = tokens.covering(document.spans)
    crossing = np.searchsorted(tokens.bounds, firsts, side="right") < np.searchsorted(tokens.bounds, stops)
    for span in compress(document.spans, crossing):
        yield Problem("spans that cross a sentence's end, which tagging cannot find", document.where(), span.text)


def _tokens(text: str, rules: TokenRules) -> Tokens:
    offsets = np.fromiter(chain.from_iterable(m.span() for m in _pattern(rules).finditer(text)), np.int64)
    starts, ends = offsets[0::2], offsets[1::2]
    breaks = np.array(sentence_ends(text), np.int64)
    # A space at which a sentence ends belongs to neither sentence.
    after = np.searchsorted(ends, breaks, side="right")
    near = np.unique(np.clip(np.concatenate([after - 1, after]), 0, None))
    idle = [token for token in near[near < len(starts)].tolist() if text[starts[token]].isspace()]
    starts, ends = np.delete(starts, idle), np.delete(ends, idle)
    return Tokens(starts, ends, _bounds(starts, breaks))


def _bounds(starts: Ints, breaks: Ints) -> Ints:
    return np.unique(np.concatenate([[0, len(starts)], np.searchsorted(starts, breaks)]))


def _chinese_words(text: str) -> Tokens:
    characters = _tokens(text, TokenRules("zh", "char"))
    forms = Column.of(characters.texts(text)).map(lambda token: fold(plain(token)))
    words = chinese.segment(forms, characters.bounds).words
    assert words is not None
    solid = forms.recode({" ": 0}) < 0
    starts = characters.starts[solid & (np.diff(words, prepend=-1) != 0)]
    ends = characters.ends[solid & (np.diff(words, append=-1) != 0)]
    return Tokens(starts, ends, _bounds(starts, characters.starts[characters.bounds[:-1]]))


@cache
def _pattern(rules: TokenRules) -> regex.Pattern[str]:
    choices = _characters(rules) if rules.unit == "char" else _words(rules)
    return regex.compile("|".join([f"{QUOTE_MARKS}(*SKIP)(*FAIL)", *choices]))


def _characters(rules: TokenRules) -> list[str]:
    choices = [f"{PINYIN_GLOSS}(*SKIP)(*FAIL)"]
    if rules.runs:
        choices.append(r"(?:[\p{Latin}\d]\p{M}*+)++")
    # Between Chinese characters a space separates, and is kept. In `T 细胞` it is only typography.
    choices += [_CHARACTER, rf"(?<=[{CJK}])[^\S\r\n]++(?=[{CJK}])"]
    if rules.spaces:
        choices.append(rf"(?<={_SPACED})\s++(?={_SPACED})")
    return choices


def _words(rules: TokenRules) -> list[str]:
    joiners = {
        r"(?<=\p{L})[-‐](?:\r\n?|\n)[ >]*+(?=\p{L})": True,
        r"[-‐‑－]": rules.hyphen,
        r"[/／]": rules.slash,
        r"(?<=\d)[.,](?=\d)": rules.decimal,
        r"['’]": rules.apostrophe == "keep",
    }
    word = f"{_WORD}(?:(?:{'|'.join(joiner for joiner, joins in joiners.items() if joins)}){_WORD})*+"
    if rules.apostrophe == "left":
        word += r"(?:['’](?=\p{L}))?"
    if rules.apostrophe == "right":
        word = r"(?:(?<=[\p{L}\p{M}\d])['’](?=\p{L}))?" + word
    return ([r"(?:\p{L}\.){2,}+"] if rules.period else []) + [word, _CHARACTER]
