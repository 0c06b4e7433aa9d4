"""Parallel text, cut into words and aligned."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import regex

from crfterm.bilingual import hmm
from crfterm.document import MASK, Bools, Document, Ints, Range, Tokens
from crfterm.formats.parallel import markup
from crfterm.formats.parallel.pairs import Phrase
from crfterm.joining import join
from crfterm.languages.identify import primary
from crfterm.table import Column
from crfterm.terms.collection import Collection, word_rules


class Side:
    """The segments of one language, as one text."""

    def __init__(self, segments: Sequence[str], tag: str, *, tokenised: bool = False) -> None:
        """With `tokenised`, the words are those between its spaces."""
        self.tag, self.language = tag, primary(tag)
        cleaned = list(map(markup.cleaned, segments))
        self.segments = [text for text, _ in cleaned]
        self.prose, offsets = _joined(cleaned)
        document = self.prose
        if tokenised:
            document, offsets = _joined([(" ".join(segment.split()), []) for segment in segments])
            starts, ends = np.array([match.span() for match in regex.finditer(r"\S+", document.text)]).reshape(-1, 2).T
            document = Document(
                document.text, tokens=Tokens(starts, ends, np.unique(np.searchsorted(starts, offsets)), True)
            )
        self.collection = Collection([document], word_rules(self.language))
        self.bounds: Ints = np.searchsorted(self.collection.starts, offsets)
        """Segment i has the rows `bounds[i]` to `bounds[i + 1]`."""

    def segment_of(self, rows: Ints) -> Ints:
        return np.searchsorted(self.bounds, rows, side="right") - 1

    @cached_property
    def masked(self) -> Bools:
        return self.collection.table.tokens.among(MASK)

    def words(self) -> tuple[Ints, Column]:
        """The rows that are aligned, and their forms. A piece of code is one word."""
        rows = np.flatnonzero(~(self.masked & np.roll(self.masked, 1) & (self.collection.table.before > 0)))
        forms = self.collection.keys.take(rows).strings()
        ends, starts = dict(self.prose.verbatim), self.collection.starts[rows]
        for number in np.flatnonzero(self.masked[rows]).tolist():
            forms[number] = self.prose.text[starts[number] : ends.get(starts[number], 0)]
        return rows, Column.of(forms)


@dataclass(frozen=True)
class Bitext:
    source: Side
    target: Side
    files: Sequence[str]
    """For each segment, the name of its file."""
    phrases: Sequence[Phrase] = ()
    """A phrase table that the user gave."""
    given_links: tuple[Ints, Ints] | None = None
    has_text: bool = True
    """If not, the segments are those phrases."""

    @cached_property
    def links(self) -> tuple[Ints, Ints]:
        """The source row and the target row of each."""
        if self.given_links is not None:
            return self.given_links
        (source_rows, source_words), (target_rows, target_words) = self.source.words(), self.target.words()
        codes = np.split(Column.join([source_words, target_words]).codes, [len(source_rows)])
        bounds = _sentences([self.source, self.target], [source_rows, target_rows])
        lengths = np.diff(bounds)
        usable = lengths.min(axis=0) > 0
        kept = [np.flatnonzero(np.repeat(usable, own)) for own in lengths]
        links = hmm.align(*(hmm.Sentences(codes[n][kept[n]], np.cumsum([0, *lengths[n, usable]])) for n in (0, 1)))
        return source_rows[kept[0][links[0]]], target_rows[kept[1][links[1]]]


def _joined(segments: Sequence[tuple[str, list[Range]]]) -> tuple[Document, Sequence[int]]:
    """As one document; and where each starts, and the end."""
    whole = join([*(Document(text, verbatim=ranges) for text, ranges in segments), Document("")])
    return whole.having(parts=(0,)), whole.parts


def _sentences(sides: Sequence[Side], rows: Sequence[Ints]) -> Ints:
    """For each side, where among its `rows` the pieces start that are aligned with one another.

    A segment is cut into its sentences if both sides have as many, of like lengths. A long piece is cut evenly.
    """
    segments = [np.searchsorted(own, side.bounds) for side, own in zip(sides, rows, strict=True)]
    sentences = [np.searchsorted(own, side.collection.table.bounds) for side, own in zip(sides, rows, strict=True)]
    firsts = [np.searchsorted(*pair).tolist() for pair in zip(sentences, segments, strict=True)]
    edges = [np.array(segments)]
    for (a, b), (c, d) in zip(*map(pairwise, firsts), strict=True):
        if b - a == d - c > 1:
            own = np.array([sentences[0][a : b + 1], sentences[1][c : d + 1]])
            lengths = np.diff(own) + 4
            edges += [own[:, 1:-1]] * bool((lengths.max(axis=0) < 2 * lengths.min(axis=0)).all())
    bounds = np.sort(np.hstack(edges))
    parts = np.diff(bounds).max(axis=0) // hmm.MAX_WORDS + 1
    even = [np.linspace(bounds[:, n], bounds[:, n + 1], parts[n] + 1)[1:-1].T for n in np.flatnonzero(parts > 1)]
    return np.sort(np.hstack([bounds, *even]).astype(np.int64))
