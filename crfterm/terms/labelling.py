"""Labels from a term list, for training where nobody has annotated.

Plain matches teach a CRF that half a term is a term, and that the terms which the list lacks are not. So each
match grows to its whole run of nominal words, and sentences with no match are left out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import regex

from crfterm.document import Bools, Document, Span
from crfterm.errors import CrftermError
from crfterm.integers import covered
from crfterm.languages.word_classes import ADJECTIVE, CONTENT, NOUN
from crfterm.terms.collection import Collection

# How much commoner than in the text a word must be in the list, to be taken for a part of terms.
_NOUN_LIFT = 0.16
_VERB_LIFT = 0.55
KEYWORD_LINE = regex.compile(
    r"""(?imx)^[^\w\n]*(?:[关關]\s*[键鍵]\s*[词詞字]|key\s?words|index\ terms|mots[-\ ]clés)
    (?:[]】*\ \u3000]*[:：—\]】]|(?=\h.*[;；]))[*\h]*
    (.*(?:(?<=[;；,，、·]\h*\r?)\n.+)*)  # it goes on to the next line after a separator"""
)
_KEYWORD_GAP = regex.compile(r"中[图圖]分[类類][号號].*|[;；、，_|•\t\n]|\s·\s|,(?!\d)|(?<=\p{Han})\s+(?=\p{Han})")


def keywords_of(document: Document) -> list[str]:
    """A document's `keywords` key, as a list or a string; else its line that starts `关键词：` or `Keywords:`."""
    given = document.meta.get("keywords") or ";".join(KEYWORD_LINE.findall(document.text))
    keywords = _KEYWORD_GAP.split(given) if isinstance(given, str) else given
    if not isinstance(keywords, list) or not all(isinstance(keyword, str) for keyword in keywords):
        raise CrftermError(f'{document.where()}: "keywords" must be a list of strings, or one string')
    return [stripped for keyword in keywords if (stripped := keyword.strip(" .。\r"))]


def labelled(
    collection: Collection, terms: Sequence[str], keywords: Sequence[Sequence[str]], rejected: Sequence[str] = ()
) -> Iterator[Document]:
    """Each document that has a match, cut down to the sentences that do.

    `terms` are looked for everywhere, and each document's `keywords` in that document alone.
    A run that is one of the `rejected` is no term, and keeps its sentence in as a match does.
    """
    numbers = {
        term: number for number, term in enumerate(dict.fromkeys([*terms, *(k for own in keywords for k in own)]))
    }
    found = collection.find(list(numbers))
    own = [owner * len(numbers) + numbers[keyword] for owner, listed in enumerate(keywords) for keyword in listed]
    found = found.where(
        (found.strings < len(set(terms))) | np.isin(collection.owners[found.firsts] * len(numbers) + found.strings, own)
    )
    words = collection.word_numbers
    matched = np.isin(words, words[covered(found.firsts, found.stops, len(words))])
    inside = matched | _nominal(collection, [*terms, *(keyword for listed in keywords for keyword in listed)])
    firsts = np.flatnonzero(inside & (~np.roll(inside, 1) | (collection.table.before == 0)))
    stops = np.flatnonzero(inside & (~np.roll(inside, -1) | (collection.table.after == 0))) + 1
    totals = np.cumsum(np.append(0, matched))
    hit = totals[stops] > totals[firsts]
    wrong = collection.find(rejected)
    hit &= ~np.isin(firsts * len(totals) + stops, wrong.firsts * len(totals) + wrong.stops)
    right, shown = collection.spans(firsts[hit], stops[hit]), collection.spans(wrong.firsts, wrong.stops)
    for document, spans, others in zip(collection.documents, right, shown, strict=True):
        if spans:
            yield _marked_sentences(replace(document, spans=spans), others)


def _nominal(collection: Collection, terms: Sequence[str]) -> Bools:
    """Nouns, but for those that the list shuns (本文, 结果); and verbs and adjectives that it favours (识别, 优化)."""
    listed = Collection([Document("\n\n".join(terms))], collection.rules)
    in_list, in_text = (_word_counts(each) for each in (listed, collection))
    rate = in_list.total() / max(in_text.total(), 1)
    words = collection.words.map(str.lower)
    seen = np.array([in_list[word] for word in words.values])[words.codes]
    expected = rate * (np.array([in_text[word] for word in words.values])[words.codes] + 1)
    if collection.sheet.parts_of_speech is None:  # then a verb passes for a noun, and only the list can tell
        return np.asarray(collection.classes.among(NOUN) & (seen > 0))
    classes = collection.classes.recode({NOUN: 0, ADJECTIVE: 0, CONTENT: 1})
    return np.asarray(
        ((classes == 0) & (seen + 0.5 >= _NOUN_LIFT * expected)) | ((classes == 1) & (seen >= _VERB_LIFT * expected))
    )


def _word_counts(collection: Collection) -> Counter[str]:
    heads = np.flatnonzero(np.diff(collection.word_numbers, prepend=-1))
    return Counter(collection.words.take(heads).map(str.lower).strings())


def _marked_sentences(document: Document, others: Sequence[Span]) -> Document:
    tokens = document.tokens
    assert tokens is not None
    sentences = np.searchsorted(tokens.bounds, tokens.covering([*document.spans, *others])[0], side="right") - 1
    text, spans, shifts = [], [], {}
    length = 0
    for number in np.unique(sentences).tolist():
        start, end = int(tokens.starts[tokens.bounds[number]]), int(tokens.ends[tokens.bounds[number + 1] - 1])
        shifts[number] = length - start
        text.append(document.text[start:end])
        length += end - start + 2
    for span, number in zip(document.spans, sentences.tolist(), strict=False):
        spans.append(replace(span, start=span.start + shifts[number], end=span.end + shifts[number]))
    return replace(document, text="\n\n".join(text), spans=spans, tokens=None, problems=())
