"""Tag schemes: from tags to spans and back.

Inside crfterm a tag is `O`, or one of B, I, E and S with a hyphen and a label. IOB1, BIO, IOE, BIOES, BMES
and BILOU are all read by one rule, conlleval's, so a scheme never has to be named.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from crfterm.document import UNTYPED, Document, Ints, Span, without_overlaps
from crfterm.integers import renumbered
from crfterm.table import Column

Scheme = Literal["bio", "bioes"]

_WRITTEN = re.compile(r"([BIESMLUW])(?:[-_](.+))?", re.IGNORECASE | re.ASCII)
_POSITIONS = {"M": "I", "L": "E", "U": "S", "W": "S"}


class Chunk(NamedTuple):
    """A span counted in tokens, `stop` excluded."""

    first: int
    stop: int
    label: str


def parse_tag(written: str) -> str | None:
    """The inside form of a tag as a corpus writes it, or None if it is of no scheme."""
    if written in ("O", "o"):
        return "O"
    match = _WRITTEN.fullmatch(written)
    if match is None:
        return None
    position = match[1].upper()
    return f"{_POSITIONS.get(position, position)}-{match[2] or UNTYPED}"


def show_tag(tag: str, labels: Sequence[str]) -> str:
    """A tag as it is written out: bare, if the corpus or the model with these labels is untyped."""
    return tag[0] if set(labels) <= {UNTYPED} else tag


def continues(previous: str, tag: str) -> bool:
    """Whether a token with `tag` belongs to the same span as the token before it."""
    return previous[0] in "BI" and tag[0] in "IE" and previous[2:] == tag[2:]


def may_follow(previous: str, tag: str, scheme: Scheme) -> bool:
    """Whether two tags are well formed side by side. The ends of a sentence count as `O`."""
    must_continue = tag[0] in "IE" or (scheme == "bioes" and previous[0] in "BI")
    return continues(previous, tag) or not must_continue


def decode(column: Column, bounds: Ints) -> tuple[Ints, Ints, Column]:
    """Where the chunks of some sentences' tags start and stop, and their labels."""
    labels, inside = column.map(lambda tag: tag[2:]), column.where("O".__ne__)
    tags, joins = column.values, np.zeros(len(column.codes) + 1, bool)
    pairs, codes = renumbered(column.codes[:-1] * len(tags) + column.codes[1:], len(tags) ** 2)
    joins[1:-1] = np.array([continues(tags[n // len(tags)], tags[n % len(tags)]) for n in pairs.tolist()], bool)[codes]
    joins[bounds] = False
    firsts, stops = np.flatnonzero(inside & ~joins[:-1]), np.flatnonzero(inside & ~joins[1:]) + 1
    return firsts, stops, labels.take(firsts)


def tag_column(firsts: Ints, stops: Ints, labels: Column, length: int, scheme: Scheme) -> Column:
    """The tags of `length` tokens that hold these chunks, which must not overlap."""
    steps, inside = np.zeros(length + 1, np.int64), 1 + 4 * labels.codes
    steps[firsts] = inside
    steps[stops] -= inside
    codes = np.cumsum(steps[:-1])
    codes[firsts] += 1
    codes[stops - 1] += 2 * (scheme == "bioes")
    return Column(codes, ["O", *(f"{position}-{label}" for label in labels.values for position in "IBES")])


def _scheme_of(tags: set[str], openers: Sequence[str]) -> str:
    """Name the scheme that these tags are in, given the first tag of each of their chunks."""
    opens_with_i = 2 * sum(tag[0] in "IE" for tag in openers) > len(openers)
    if any(tag[0] in "ES" for tag in tags):
        return "ioe" if opens_with_i else "bioes"
    return "iob1" if opens_with_i else "bio"


def written_scheme(documents: Iterable[Document]) -> str | None:
    """The scheme of the documents' own tags, or None if some have none."""
    tags: set[str] = set()
    openers: list[str] = []
    for document in documents:
        if document.tokens is None or len(document.tokens.tags) != len(document.tokens):
            return None
        own = document.tokens.tags
        tags.update(own)
        openers += map(own.__getitem__, document.tokens.covering(document.spans)[0].tolist())
    return _scheme_of(tags, openers)


def tags_of(document: Document, scheme: Scheme) -> list[str]:
    """The tags of a document that is cut."""
    return column_of(document, scheme).strings()


def column_of(document: Document, scheme: Scheme) -> Column:
    """The same, as a column."""
    assert document.tokens is not None
    (firsts, stops), labels = document.tokens.covering(document.spans), [span.label for span in document.spans]
    if not ((firsts < stops).all() and (stops[:-1] <= firsts[1:]).all()):
        chunks = list(chunks_of(document).values())
        firsts, stops = np.array([chunk[:2] for chunk in chunks], np.int64).reshape(-1, 2).T
        labels = [chunk.label for chunk in chunks]
    return tag_column(firsts, stops, Column.of(labels), len(document.tokens), scheme)


def chunks_of(document: Document) -> dict[Span, Chunk]:
    """The spans of a document that is cut, as far as tags can hold them.

    Tags hold neither parts of tokens nor overlaps, so a span grows to whole tokens, and of spans that then
    overlap the longest wins.
    """
    tokens = document.tokens
    assert tokens is not None
    firsts, stops = tokens.covering(document.spans)
    in_tokens = {
        replace(span, start=first, end=stop): span
        for span, first, stop in zip(document.spans, firsts.tolist(), stops.tolist(), strict=True)
        if first < stop
    }
    longest_first = sorted(in_tokens, key=lambda span: (span.start - span.end, span.start, span.label))
    return {in_tokens[s]: Chunk(s.start, s.end, s.label) for s in without_overlaps(longest_first, len(tokens))}


def gold_tags(document: Document, scheme: str) -> Sequence[str]:
    """The tags to train on, in a feature set's scheme."""
    if scheme == "given" and document.given_tokens is not None and document.given_tokens.tags:
        return document.given_tokens.tags
    return tags_of(document, "bioes" if scheme == "bioes" else "bio")
