"""Laying predictions over gold, whatever format each came in and however it is divided into documents."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from crfterm.document import Document, Span, Tokens
from crfterm.errors import CrftermError, quote
from crfterm.evaluation.scores import Pair


class _Stream:
    """A corpus as one run of units: its tokens, or else the characters that are not white space."""

    def __init__(self, documents: Sequence[Document], by_tokens: bool) -> None:
        self.documents = documents
        self.cuts = [d.tokens if by_tokens and d.tokens is not None else _characters(d.text) for d in documents]
        self.units = [unit for d, cut in zip(documents, self.cuts, strict=True) for unit in cut.texts(d.text)]
        self.firsts = np.cumsum([0, *map(len, self.cuts)])

    def place(self, unit: int) -> tuple[int, int, int]:
        """A unit's document, start and end."""
        number = int(np.searchsorted(self.firsts, unit, side="right")) - 1
        cut, index = self.cuts[number], unit - self.firsts[number]
        return number, int(cut.starts[index]), int(cut.ends[index])

    def describe(self, unit: int, name: str) -> str:
        if unit == len(self.units):
            last = self.documents[-1] if self.documents else None
            return f"{name} ends" + (f" at {last.where(len(last.text))}" if last else " at once")
        number, start, _ = self.place(unit)
        return f"{name} has {quote(self.units[unit])} at {self.documents[number].where(start)}"


def align(gold: Sequence[Document], predicted: Sequence[Document]) -> list[Pair]:
    """Each gold document with the predictions for its text. Any difference in the text is an error."""
    by_tokens = all(document.given_tokens is not None for document in (*gold, *predicted))
    if not by_tokens and [d.text for d in gold] == [d.text for d in predicted]:
        return list(zip(gold, predicted, strict=True))
    ours, theirs = _Stream(gold, by_tokens), _Stream(predicted, by_tokens)
    if ours.units != theirs.units:
        unit = next(i for i, (a, b) in enumerate(zip_longest(ours.units, theirs.units)) if a != b)
        raise CrftermError(
            f"the prediction differs from gold: {theirs.describe(unit, 'it')}, but {ours.describe(unit, 'gold')}. "
            "Both must hold the same text in the same order."
        )
    spans: list[list[Span]] = [[] for _ in gold]
    for document, cut, shift in zip(predicted, theirs.cuts, theirs.firsts, strict=False):
        for span, first, stop in zip(document.spans, *cut.covering(document.spans), strict=True):
            if first == stop:  # only white space, which has no place in the other text
                continue
            (number, start, _), (last, _, end) = ours.place(shift + first), ours.place(shift + stop - 1)
            if last != number:
                raise CrftermError(f"{document.where(span.start)}: {quote(span.text)} runs over two gold documents")
            spans[number].append(replace(span, start=start, end=end, text=gold[number].text[start:end]))
    tags = [tag for document in predicted if by_tokens and document.tokens for tag in document.tokens.tags]
    return [
        (document, replace(document, spans=found, tokens=replace(cut, tags=tags[first:stop]) if by_tokens else None))
        for document, found, cut, first, stop in zip(gold, spans, ours.cuts, ours.firsts, ours.firsts[1:], strict=False)
    ]


def _characters(text: str) -> Tokens:
    starts = np.flatnonzero([not character.isspace() for character in text])
    return Tokens(starts, starts + 1, np.array([0, len(starts)]))
