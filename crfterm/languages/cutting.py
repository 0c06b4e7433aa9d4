"""Cut raw text into sentences of tokens."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, compress

import numpy as np
import regex

from crfterm.document import Document, Ints, Problem, Tokens
from crfterm.integers import covered
from crfterm.joining import join, tokens_apart
from crfterm.languages import characters, chinese
from crfterm.languages.forms import QUOTE_MARKS, fold, plain
from crfterm.languages.identify import OTHER, unspaced_language
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.languages.sentences import sentence_ends
from crfterm.table import Column

_CHARACTER = r"[^\s\p{Cf}]\p{M}*+"
_WORD = r"[\p{L}\p{N}_][\p{L}\p{N}\p{M}_\xad\u200c\u200d]*+"


def cut(document: Document, rules: TokenRules, *, around_spans: bool = False) -> Document:
    """The document with tokens: its own if it came cut, else those that the rules give.

    With `around_spans`, no sentence ends inside one of its spans, so that tags can hold them.
    """
    if document.given_tokens is not None:
        return document
    text = document.text
    tokens = _chinese_words(text) if rules.language == "zh" and rules.unit == "word" else _tokens(text, rules)
    if document.verbatim:
        tokens = _split(tokens, chain.from_iterable(document.verbatim))
    return _around_spans(document.having(tokens=tokens)) if around_spans else document.having(tokens=tokens)


def cut_all(documents: Sequence[Document], rules: TokenRules, *, around_spans: bool = False) -> list[Document]:
    """As `cut` cuts each, but as one text, which is much quicker for short ones."""
    whole = cut(join([document for document in documents if document.given_tokens is None]), rules)
    assert whole.tokens is not None
    cuts = tokens_apart(whole.tokens, whole.parts)
    done = [
        document if document.given_tokens is not None else document.having(tokens=next(cuts)) for document in documents
    ]
    return list(map(_around_spans, done)) if around_spans else done


def _around_spans(document: Document) -> Document:
    tokens = document.tokens
    if tokens is None or tokens.given or not document.spans:
        return document
    problems = [*document.problems, *across_sentences(document, tokens)]
    return document.having(tokens=_unbroken(tokens, document), problems=problems)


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
    firsts, stops = tokens.covering(document.spans)
    inside = covered(firsts[firsts < stops] + 1, stops[firsts < stops], len(tokens) + 1)
    return replace(tokens, bounds=tokens.bounds[~inside[tokens.bounds]])


def across_sentences(document: Document, tokens: Tokens) -> Iterator[Problem]:
    firsts, stops = tokens.covering(document.spans)
    crossing = np.searchsorted(tokens.bounds, firsts, side="right") < np.searchsorted(tokens.bounds, stops)
    for span in compress(document.spans, crossing):
        yield Problem("spans that cross a sentence's end, which tagging cannot find", document.where(), span.text)


def _tokens(text: str, rules: TokenRules) -> Tokens:
    breaks = np.sort(np.array([0, *sentence_ends(text), len(text)], np.int64))
    if rules.unit == "char":
        starts, ends = characters.tokens(text, rules, breaks)
    else:
        offsets = np.fromiter(chain.from_iterable(match.span() for match in _words(rules).finditer(text)), np.int64)
        starts, ends = offsets[0::2], offsets[1::2]
    return Tokens(starts, ends, _bounds(starts, breaks))


def _bounds(starts: Ints, breaks: Ints) -> Ints:
    return np.unique(np.concatenate([[0, len(starts)], np.searchsorted(starts, breaks)]))


def _chinese_words(text: str) -> Tokens:
    letters = _tokens(text, TokenRules("zh", "char"))
    forms = Column.of_slices(text, letters.starts, letters.ends).map(lambda token: fold(plain(token)))
    words = chinese.segment(forms, letters.bounds).words
    assert words is not None
    solid = forms.recode({" ": 0}) < 0
    starts = letters.starts[solid & (np.diff(words, prepend=-1) != 0)]
    ends = letters.ends[solid & (np.diff(words, append=-1) != 0)]
    return Tokens(starts, ends, _bounds(starts, letters.starts[letters.bounds[:-1]]))


@cache
def _words(rules: TokenRules) -> regex.Pattern[str]:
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
    abbreviation = [r"(?:\p{L}\.){2,}+"] * rules.period
    return regex.compile("|".join([f"{QUOTE_MARKS}(*SKIP)(*FAIL)", *abbreviation, word, _CHARACTER]))
