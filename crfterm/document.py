"""Documents. A term is a span of characters in the user's own text; tokens and tags are views of that."""

import hashlib
import json
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat
from operator import attrgetter
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crfterm.errors import CrftermError, quote

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Range = tuple[int, int]

UNTYPED = "TERM"
"""The label of a span that has no type."""
MASK = "\ufffc"
"""What taggers and counters see in place of a token that is verbatim."""


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `start` to `end` of a document, counted in code points, `end` excluded."""

    start: int
    end: int
    text: str
    label: str = UNTYPED
    probability: float | None = None

    @classmethod
    def of(
        cls, text: str, starts: Ints, ends: Ints, labels: Sequence[str], probabilities: Sequence[float] | None = None
    ) -> list["Span"]:
        """Parts of a text."""
        edges = starts.tolist(), ends.tolist()
        texts = list(map(text.__getitem__, map(slice, *edges)))
        return cls.many(*edges, texts, labels, probabilities or [None] * len(texts))

    @classmethod
    def many(cls, *columns: Sequence[Any]) -> list["Span"]:
        """From a sequence for each field. It is over twice as quick as making them one by one."""
        spans = list(map(object.__new__, repeat(cls, len(columns[0]))))
        for name, values in zip(cls.__slots__, columns, strict=True):
            deque(map(getattr(cls, name).__set__, spans, values), 0)
        return spans

    def __reduce__(self) -> tuple[Any, ...]:
        return Span, (self.start, self.end, self.text, self.label, self.probability)  # the default is slow


@dataclass(frozen=True, eq=False)
class Tokens:
    """A text cut into sentences of tokens. Sentence i holds the tokens `bounds[i]` to `bounds[i + 1]`."""

    starts: Ints
    ends: Ints
    bounds: Ints
    given: bool = False
    """They came with the corpus, and so are never cut again."""
    undivided: bool = False
    """They are a whole corpus file with no document marks, which may hold many real documents."""
    columns: Sequence[Sequence[str]] = ()
    """The corpus's columns between the token and the tag."""
    tags: Sequence[str] = ()
    """The tags in the corpus's own scheme, ill-formed ones included."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Each tag as the corpus wrote it, such as M_X for I-X."""
    lines: Sequence[int] = ()
    """Each token's line in its file."""

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def sentence_count(self) -> int:
        return len(self.bounds) - 1

    def texts(self, text: str, limit: int | None = None) -> list[str]:
        return [
            text[start:end] for start, end in zip(self.starts[:limit].tolist(), self.ends[:limit].tolist(), strict=True)
        ]

    def covering(self, spans: Sequence[Span]) -> tuple[Ints, Ints]:
        """For each span, the first token that it touches and the token after its last."""
        return (
            np.searchsorted(self.ends, [span.start for span in spans], side="right"),
            np.searchsorted(self.starts, [span.end for span in spans], side="left"),
        )


class Problem(NamedTuple):
    """Something irregular in a corpus that does not stop it from being read."""

    kind: str
    where: str
    text: str
    lost: bool = False
    """The span is not among the document's."""


@dataclass(frozen=True)
class Document:
    """A text and its terms. `text[span.start:span.end]` is always `span.text`."""

    text: str
    spans: list[Span] = field(default_factory=list)
    id: str | int = ""
    meta: Mapping[str, Any] = field(default_factory=dict)
    """The other keys of a JSONL document, carried through to the output."""
    tokens: Tokens | None = field(default=None, compare=False, repr=False)
    source: str = field(default="", compare=False, repr=False)
    """Where it was read from, for messages."""
    collection: str = field(default="", compare=False, repr=False)
    """The folder that it was read as part of. Loose files share the empty name."""
    problems: Sequence[Problem] = field(default=(), compare=False, repr=False)
    discontinuous: Sequence[Sequence[Span]] = field(default=(), compare=False, repr=False)
    """The fragments of each term that is not one run of text. They are only kept to be written out again."""
    verbatim: Sequence[Range] = field(default=(), compare=False, repr=False)
    """Code, formulas and the like, in order. No term is found in them."""
    pages: Sequence[int] = field(default=(), compare=False, repr=False)
    """Where each page starts."""
    parts: Sequence[int] = field(default=(0,), compare=False, repr=False)
    """If it is several documents joined, where each starts."""

    def __post_init__(self) -> None:
        for span in self.spans:
            if not 0 <= span.start < span.end <= len(self.text) or self.text[span.start : span.end] != span.text:
                raise CrftermError(f"{self.where()}: characters {span.start} to {span.end} are not {quote(span.text)}")

    def having(self, **fields: Any) -> "Document":
        """As `dataclasses.replace`, but quick, for spans that are known to fit."""
        copy = object.__new__(Document)
        object.__setattr__(copy, "__dict__", self.__dict__ | fields)
        return copy

    @property
    def given_tokens(self) -> Tokens | None:
        """The tokens of a corpus that came already cut; None for raw text."""
        return self.tokens if self.tokens is not None and self.tokens.given else None

    def where(self, offset: int = 0) -> str:
        """The file, and the line if it is known, of a character."""
        if self.tokens is not None and self.tokens.lines:
            token = min(int(np.searchsorted(self.tokens.ends, offset, side="right")), len(self.tokens) - 1)
            return f"{self.source}:{self.tokens.lines[token]}"
        return self.source or f"document {self.id or quote(self.text, 20)}"

    def citation(self, offset: int) -> str:
        """The source of a character, for a list that is handed on: with its page, and without the user's folders."""
        path = PurePath(self.source)
        inside = self.collection and path.is_relative_to(self.collection)
        name = path.relative_to(self.collection).as_posix() if inside else path.name
        return f"{name}, p. {bisect_right(self.pages, offset)}" if self.pages else name

    def masked(self) -> str:
        """The text with MASK for each character that is verbatim."""
        if not self.verbatim:
            return self.text
        pieces, done = [], 0
        for start, end in self.verbatim:
            pieces += [self.text[done:start], MASK * (end - start)]
            done = end
        return "".join([*pieces, self.text[done:]])

    def sentences(self, first: int, stop: int) -> "Document":
        """The sentences `first` to `stop` of a document that is cut, as a document of their own."""
        tokens = self.tokens
        assert tokens is not None
        if first == 0 and stop == tokens.sentence_count:
            return self
        low, high = int(tokens.bounds[first]), int(tokens.bounds[stop])
        start = int(tokens.starts[low]) if low else 0
        end = int(tokens.starts[high]) if high < len(tokens) else len(self.text)
        part = replace(
            tokens,
            starts=tokens.starts[low:high] - start,
            ends=tokens.ends[low:high] - start,
            bounds=tokens.bounds[first : stop + 1] - low,
            columns=[column[low:high] for column in tokens.columns],
            tags=tokens.tags[low:high],
            lines=tokens.lines[low:high],
        )
        spans = [
            replace(span, start=span.start - start, end=span.end - start)
            for span in self.spans
            if start <= span.start and span.end <= end
        ]
        return self.part(start, end).having(spans=spans, tokens=part)

    def part(self, start: int, end: int) -> "Document":
        """Some of the text as a document of its own, with no spans or tokens."""
        near = self.verbatim[
            max(bisect_right(self.verbatim, (start, 0)) - 1, 0) : bisect_right(self.verbatim, (end, 0))
        ]
        verbatim = [(max(a, start) - start, min(b, end) - start) for a, b in near if b > start]
        pages = [page - start for page in self.pages]
        return self.having(
            text=self.text[start:end],
            spans=[],
            tokens=None,
            problems=(),
            discontinuous=(),
            verbatim=verbatim,
            pages=pages,
            parts=(0,),
        )

    def relabelled(self, labels: Mapping[str, str]) -> "Document":
        """The document with each label replaced by its value in `labels`."""
        if all(labels[span.label] == span.label for own in (self.spans, *self.discontinuous) for span in own):
            return self
        tokens = self.tokens
        if tokens is not None:
            tags = [tag if tag == "O" else tag[:2] + labels[tag[2:]] for tag in tokens.tags]
            for first in tokens.covering(self.spans)[0].tolist() if tags else ():
                # In IOB1, only their labels may have kept two spans apart.
                if first and tags[first - 1][0] in "BI" and tags[first - 1][2:] == tags[first][2:]:
                    tags[first] = {"I": "B", "E": "S"}.get(tags[first][0], tags[first][0]) + tags[first][1:]
            tokens = replace(tokens, tags=tags)
        spans, *others = ([replace(s, label=labels[s.label]) for s in own] for own in (self.spans, *self.discontinuous))
        return replace(self, spans=spans, discontinuous=others, tokens=tokens)


class Labels(dict[str, str]):
    """Maps each label to its first spelling, since `B-Drug` and `b-drug` are one tag; or all to UNTYPED."""

    def __init__(self, untyped: bool = False) -> None:
        self._untyped = untyped
        self._spellings = {UNTYPED.casefold(): UNTYPED}

    def __missing__(self, label: str) -> str:
        self[label] = UNTYPED if self._untyped else self._spellings.setdefault(label.casefold(), label)
        return self[label]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def labels_of(documents: Iterable[Document]) -> list[str]:
    return sorted({span.label for document in documents for span in document.spans})


def one_is_untyped(labels: Sequence[str], others: Sequence[str]) -> bool:
    """Whether labels must be ignored in comparing two sides, because one of them has none."""
    return [UNTYPED] in (list(labels), list(others))


def documents_of(given: Iterable[Document]) -> list[Document]:
    """A caller's documents as a list. A path in their place is the commonest slip."""
    documents = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(document, Document) for document in documents):
        raise CrftermError(f"expected documents, as read(path) gives them, but got {quote(repr(given))}")
    return documents


def texts_of(given: Iterable[str | Document] | str | Document) -> Iterator[Document]:
    """A caller's texts as documents, lazily."""
    for text in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        if isinstance(text, Document):
            yield text
        else:
            yield Document(text) if isinstance(text, str) else documents_of([text])[0]


def without_overlaps(spans: Iterable[Span], length: int) -> list[Span]:
    """Take spans in the order given, skipping any that overlaps one already taken; return them in text order."""
    taken = bytearray(length)
    kept = []
    for span in spans:
        if taken.find(1, span.start, span.end) < 0:
            taken[span.start : span.end] = b"\1" * (span.end - span.start)
            kept.append(span)
    return sorted(kept, key=attrgetter("start"))


def corpus_hash(documents: Iterable[Document]) -> str:
    """A hash of texts, spans and extra columns. A file's name, encoding and tag scheme do not change it."""
    digest = hashlib.sha256()
    for document in documents:
        spans = sorted((span.start, span.end, span.label.casefold()) for span in document.spans)
        columns = document.tokens.columns if document.tokens is not None else ()
        digest.update(json.dumps([document.text, spans, columns]).encode())
    return digest.hexdigest()[:12]
