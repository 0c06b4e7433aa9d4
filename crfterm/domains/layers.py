"""`condense`: Zhang and Li's layered approximation of a text."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from crfterm.document import Document, Floats, Span, texts_of
from crfterm.domains.entries import Entries, entries
from crfterm.errors import CrftermError
from crfterm.languages.general import has_frequencies, zipf
from crfterm.tagger import Tagger
from crfterm.terms.languages import each_language

_MOST = 0.8
"""A layer's sentences carry this share of its terms' weight."""


@dataclass(frozen=True)
class Layer:
    terms: list[str]
    """Heaviest first."""
    sentences: list[Span]
    """In the order of the text."""
    size: float
    """Their share of the characters of all the sentences."""


@dataclass(frozen=True)
class Condensed:
    document: Document
    layers: list[Layer]
    """Each holds the one before it."""


class _Sentence(NamedTuple):
    span: Span
    entries: set[int]


def condense(
    documents: Iterable[str | Document] | str,
    tagger: Tagger | None = None,
    *,
    keep: float | None = None,
    language: str | None = None,
) -> list[Condensed]:
    """Each document's layers; with `keep`, the one layer that has at most that share of its text, or one sentence."""
    if keep is not None and not 0 < keep <= 1:
        raise CrftermError(f"--keep is a share of the text, above 0 and at most 1, such as 0.25; not {keep}")
    coded = list(each_language(texts_of(documents), language, tagger, split=False))
    done: dict[int, Condensed] = {}
    for code in dict.fromkeys(code for code, _ in coded):
        own = {number: document for number, (other, document) in enumerate(coded) if other == code}
        found = entries(list(own.values()), code, tagger if tagger and tagger.language == code else None)
        worth, forms = _worth(found), [each[0] for each in found.ranking.forms(np.arange(len(found.ranking)))]
        for (number, document), sentences in zip(own.items(), _sentences(found), strict=True):
            weights = {entry: worth[entry] for sentence in sentences for entry in sorted(sentence.entries)}
            done[number] = Condensed(
                document, [_layer(sentences, *layer, forms) for layer in _layers(sentences, weights, keep)]
            )
    return [done[number] for number in range(len(coded))]


def _worth(found: Entries) -> Floats:
    """A term's score; and for any word, a little by its rarity."""
    language = found.collection.rules.language
    keys = zip(found.ranking.keys, found.is_word, strict=True)
    rarity = [
        np.clip(6 - zipf(key, language), 0.5, 4) / 4 if word and has_frequencies(language) else word
        for key, word in keys
    ]
    return np.asarray(found.termhood + 0.1 * np.array(rarity, float))


def _sentences(found: Entries) -> Iterator[list[_Sentence]]:
    """Those of each document."""
    collection, occurrences = found.collection, found.occurrences
    bounds = collection.table.bounds
    held: list[list[int]] = [[] for _ in bounds[1:]]
    holders = np.searchsorted(bounds, occurrences.firsts, side="right") - 1
    for holder, entry in zip(holders.tolist(), occurrences.strings.tolist(), strict=True):
        held[holder].append(entry)
    first = 0
    for spans in collection.spans(bounds[:-1], bounds[1:]):
        own, first = held[first : first + len(spans)], first + len(spans)
        yield list(map(_Sentence, spans, map(set, own)))


def _layers(
    sentences: Sequence[_Sentence], weights: Mapping[int, float], keep: float | None
) -> list[tuple[list[int], list[int]]]:
    """The entries and the sentences of each layer."""
    room = (keep or 1) * sum(len(sentence.span.text) for sentence in sentences)
    ranked = sorted(weights, key=lambda entry: -weights[entry])
    left = dict(weights)  # what no sentence carries yet
    taken: set[int] = set()
    layers: list[tuple[list[int], list[int]]] = []

    def gain(number: int) -> float:
        return sum(left[entry] for entry in sentences[number].entries) / (len(sentences[number].span.text) + 10)

    threshold = max(weights.values(), default=0)
    while threshold > min(weights.values(), default=0) or (weights and not layers):
        threshold /= 2
        above = {entry for entry in ranked if weights[entry] >= threshold}
        wanted = sum(left[entry] for entry in above) - (1 - _MOST) * sum(weights[entry] for entry in above)
        heap = sorted((-gain(n), n) for n, own in enumerate(sentences) if n not in taken and own.entries & above)
        while heap and wanted > 0:
            _, number = heapq.heappop(heap)
            if heap and -gain(number) > heap[0][0]:  # it has lost weight to those taken since
                heapq.heappush(heap, (-gain(number), number))
            elif len(sentences[number].span.text) <= room and any(left[e] for e in sentences[number].entries & above):
                wanted -= sum(left[entry] for entry in sentences[number].entries & above)
                left |= dict.fromkeys(sentences[number].entries, 0.0)
                taken.add(number)
                room -= len(sentences[number].span.text)
        if not layers or len(taken) > len(layers[-1][1]):
            layers.append(([entry for entry in ranked if entry in above and not left[entry]], sorted(taken)))
    if keep is None:
        return layers
    others = sorted((n for n in range(len(sentences)) if n not in taken), key=lambda n: -gain(n))
    for number in others:
        if len(sentences[number].span.text) <= room:
            taken.add(number)
            room -= len(sentences[number].span.text)
    chosen = sorted(taken) or others[:1]
    held = set().union(*(sentences[number].entries for number in chosen))
    return [([entry for entry in ranked if entry in held], chosen)]


def _layer(sentences: Sequence[_Sentence], held: list[int], chosen: list[int], forms: Sequence[str]) -> Layer:
    spans = [sentences[number].span for number in chosen]
    whole = sum(len(sentence.span.text) for sentence in sentences)
    return Layer([forms[entry] for entry in held], spans, sum(len(span.text) for span in spans) / max(whole, 1))
