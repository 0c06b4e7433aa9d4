"""Parallel text, cut into words and aligned."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import PurePath

import numpy as np
import regex

from crfterm.bilingual import hmm
from crfterm.document import MASK, Bools, Document, Ints, Range, Tokens
from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike, sources
from crfterm.formats.lists.table import primary
from crfterm.formats.parallel import markup, moses, reading
from crfterm.formats.parallel.pairs import Pairs, Phrase
from crfterm.languages.identify import OTHER, UNSPACED, identify, language_code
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
        return self.collection.table.tokens.recode({MASK: 1}) > 0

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


def read_parallel(
    *paths: PathLike | Iterable[PathLike],
    source: str | None = None,
    target: str | None = None,
    alignments: PathLike | None = None,
    encoding: str | None = None,
) -> Bitext:
    """Parallel text, in the direction that is asked for, or else in that of its first file."""
    flat = [path for item in paths for path in ([item] if isinstance(item, str | os.PathLike) else item)]
    asked = [language and language_code(language) for language in (source, target)]
    if asked[0] and asked[0] == asked[1]:
        raise CrftermError("--source and --target must be two languages")
    files, phrases = reading.read(flat, [tag for tag in (source, target) if tag], encoding)
    if not (has_text := bool(files)):
        files = [Pairs.of("the phrase table", ("", ""), [phrase[:2] for phrase in phrases])]
    files = [own for own in files if any(map(_translated, *own.sides))]
    if not files:
        raise CrftermError(f"{flat[0]}: holds no translated text")
    tags, turned = _directions(files, asked)
    rows = [
        (*(pair[::-1] if turn else pair), PurePath(own.name).name)
        for own, turn in zip(files, turned, strict=True)
        for pair in zip(*own.sides, strict=True)
        if alignments or _translated(*pair)
    ]
    sides = [Side([row[n] for row in rows], tags[n], tokenised=alignments is not None) for n in (0, 1)]
    if (
        phrases
        and _directions([Pairs.of("the phrase table", ("", ""), [p[:2] for p in phrases])], list(map(primary, tags)))[
            1
        ][0]
    ):
        phrases = [Phrase(phrase.target, phrase.source, phrase.weight) for phrase in phrases]
    turns = [turn for own, turn in zip(files, turned, strict=True) for _ in own.sides[0]]
    links = None if alignments is None else _given_links(alignments, sides, turns)
    return Bitext(sides[0], sides[1], [row[2] for row in rows], phrases, links, has_text)


def _translated(source: str, target: str) -> bool:
    return bool(source.strip() and target.strip()) and source.strip() != target.strip()


def _directions(files: Sequence[Pairs], asked: Sequence[str | None]) -> tuple[list[str], list[bool]]:
    """The tags of the source and the target, and whether each file runs the other way."""
    tags: list[str] = []
    turned = []
    for own in files:
        found = [tag or identify(side) for tag, side in zip(own.languages, own.sides, strict=True)]
        codes = list(map(primary, found))
        # Only a language that the file states, or its script, can be wrong for certain: a short text may be misjudged.
        straight, across = (
            sum(_agreement(want, code, bool(tag)) for want, code, tag in zip(order, codes, own.languages, strict=True))
            for order in (asked, asked[::-1])
        )
        if max(straight, across) < -5:
            wanted = " and ".join(filter(None, asked))
            raise CrftermError(
                f"{own.name}: is in {found[0]} and {found[1]}, not in {wanted}. Check --source and --target."
            )
        turned.append(across > straight)
        if not tags:
            ordered = zip(asked, found[::-1] if turned[0] else found, strict=True)
            tags = [want if want and want != primary(tag) else tag for want, tag in ordered]
            tags = [
                "en" if tag == OTHER and "".join(side).isascii() else tag
                for tag, side in zip(tags, own.sides[::-1] if turned[0] else own.sides, strict=True)
            ]
            asked = list(map(primary, tags))
    return tags, turned


def _agreement(wanted: str | None, code: str, stated: bool) -> int:
    if wanted in (None, "", OTHER) or wanted == code:
        return int(wanted == code)
    return -10 if stated or (wanted in UNSPACED) != (code in UNSPACED) else 0


def _joined(segments: Sequence[tuple[str, list[Range]]]) -> tuple[Document, list[int]]:
    offsets = list(accumulate((len(text) + 2 for text, _ in segments), initial=0))
    ranges = [(at + start, at + end) for at, (_, own) in zip(offsets, segments, strict=False) for start, end in own]
    return Document("".join(f"{text}\n\n" for text, _ in segments), verbatim=ranges), offsets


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


def _given_links(path: PathLike, sides: Sequence[Side], turned: Sequence[bool]) -> tuple[Ints, Ints]:
    lines = [
        (file.name, number, line)
        for file in sources(path)
        for number, line in enumerate(moses.alignments(file.text(), file.name), 1)
    ]
    if len(lines) != len(turned):
        raise CrftermError(f"{path}: has {len(lines)} lines, but there are {len(turned)} pairs of sentences")
    links, bounds = [], [side.bounds.tolist() for side in sides]
    for segment, ((name, number, line), turn) in enumerate(zip(lines, turned, strict=True)):
        for link in line:
            rows = [own[segment] + place for own, place in zip(bounds, link[::-1] if turn else link, strict=True)]
            if any(row >= own[segment + 1] for row, own in zip(rows, bounds, strict=True)):
                raise CrftermError(
                    f"{name}:{number}: the link {link[0]}-{link[1]} lies beyond its sentence. Positions count the "
                    "words between spaces from 0, in the order of the text's own sides."
                )
            links.append(rows)
    found = np.unique(np.array(links, np.int64).reshape(-1, 2), axis=0)
    return found[:, 0], found[:, 1]
