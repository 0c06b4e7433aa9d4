"""Column corpora: a token a line, then any extra columns, then its tag; a blank line after each sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from crfterm.document import Document, Labels, Problem, Span, Tokens
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations.target import Target
from crfterm.formats.files import LINE_END
from crfterm.languages.forms import plain
from crfterm.languages.identify import UNSPACED, unspaced_language
from crfterm.schemes import decode, parse_tag, show_tag, tags_of_all, written_scheme
from crfterm.table import Column, Table

_COMMENT = re.compile(r"# (?:[\w.]+ )+= |# (?:newdoc|newpar)\b")
_DIVIDING = re.compile(r"[\t\r\n]")
_DOCUMENT_MARK = "-DOCSTART-"


class Row(NamedTuple):
    line: int
    """0 if the source names it."""
    fields: list[str]
    gap: str | None = None
    """The text after the token, if the corpus says."""


Sentence = list[Row]


def looks_like_columns(text: str) -> bool:
    """Whether most of the first lines end in a tag, and not merely as `Plan B` does."""
    lines = [line for line in LINE_END.split(text[:20_000]) if line.strip(" \t")]
    tagged = [row for row in map(_fields, lines) if len(row) > 1 and parse_tag(row[-1])]
    telling = any(row[-1] in "Oo" or len(row[-1]) > 1 or len(row[0]) == 1 for row in tagged)
    return 2 * len(tagged) > len(lines) and (telling or "\t" in lines[0])


def read(text: str, source: str, language: str | None = None, *, tagged: bool = True) -> list[Document]:
    """The documents of a file: those that `-DOCSTART-` opens, or else one."""
    parts = [part for part in _sentences(text) if part]
    if parts:
        _check_widths([row for part in parts for sentence in part for row in sentence], source, tagged)
    return of_rows(parts, source, language, tagged=tagged)


def of_rows(
    parts: Sequence[list[Sentence]], source: str, language: str | None, *, tagged: bool = True
) -> list[Document]:
    """A document for each list of sentences."""
    rows = [row for part in parts for sentence in part for row in sentence]
    spellings = _parse_tags(rows, source) if tagged else {}
    language = language or unspaced_language([" ".join(row.fields[0] for row in rows)])
    gap = "" if language in UNSPACED else " "
    documents = [
        _document(part, source, gap, spellings, number if len(parts) > 1 else None)
        for number, part in enumerate(parts, 1)
    ]
    scheme = written_scheme(documents)
    return [replace(document, problems=list(_ill_formed(document, scheme))) for document in documents]


def token_texts(document: Document) -> list[str]:
    """The tokens, each fit for a line of a column file."""
    assert document.tokens is not None
    return _fit(Table.of([document], masked=False).tokens, document.tokens.given).strings()


def _fit(tokens: Column, given: bool) -> Column:
    return tokens.map(lambda text: text if given and not _DIVIDING.search(text) else _on_one_line(text))


@lru_cache(1 << 14)
def _on_one_line(token: str) -> str:
    return " " if token.isspace() else plain(token).replace("\t", " ")


def write(documents: Sequence[Document], target: Target) -> Iterator[str]:
    for (given, _), group in groupby(
        documents, lambda d: (d.given_tokens is not None, len(d.tokens.columns if d.tokens else ()))
    ):
        table = Table.of(own := list(group), masked=False)
        ends = Column(np.bincount(table.bounds[1:], minlength=len(table) + 1)[1:], ["\n", "\n\n"])
        lines = _fit(table.tokens, given)
        for column in () if target.predicted else table.inputs:
            lines = lines.followed_by(column.map("\t".__add__))
        tags = tags_of_all(own, "bio").map(lambda tag: "\t" + show_tag(tag, target.labels))
        yield "".join(lines.followed_by(tags.followed_by(ends)).strings())


def _fields(line: str) -> list[str]:
    """Only ASCII spaces and TABs divide: U+3000 is a token."""
    line = line.rstrip(" \t")
    if "\t" in line:
        return [field.strip(" ") or field[:1] for field in line.lstrip("\t").split("\t")]
    return [field for field in line.split(" ") if field]


def _sentences(text: str) -> list[list[Sentence]]:
    """The sentences of each document."""
    lines = LINE_END.split(text)
    rows = [_fields(line.removeprefix("\ufeff")) if len(line) > 3 else _fields(line) for line in lines]
    width = _usual_width(rows)
    documents: list[list[Sentence]] = [[]]
    sentence: Sentence = []
    for number, (line, fields) in enumerate(zip(lines, rows, strict=True), 1):
        if not fields:
            sentence = []
        elif fields[0].split(" ")[0] == _DOCUMENT_MARK:
            documents.append([])
            sentence = []
        elif sentence or not _COMMENT.match(line) or (len(fields) == width and parse_tag(fields[-1])):
            if len(fields) == width - 1 and line[0] == " ":
                fields = [" ", *fields]  # the token is a space, and so is the separator
            elif len(fields) != width:
                fields = _regrouped(line, fields, width)
            if not sentence:
                documents[-1].append(sentence)
            sentence.append(Row(number, fields))
    return documents


def _regrouped(line: str, fields: list[str], width: int) -> list[str]:
    """A line's fields, if their number is wrong only because it mixes spaces with TABs or doubles them."""
    mixed = _fields(line.replace("\t", " "))
    return mixed if len(mixed) == width else fields


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    widths = Counter(len(row) for row in rows if row)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _check_widths(rows: list[Row], source: str, tagged: bool) -> None:
    width = _usual_width([row.fields for row in rows])
    if tagged and not any(len(row.fields) > 1 and parse_tag(row.fields[-1]) for row in rows):
        raise CrftermError(
            f"{source}:{rows[0].line}: expected a token and its tag (such as B-X, I-X or O), separated by a TAB or "
            f"a space, but found {quote(' '.join(rows[0].fields))}. No line of it ends in a tag."
        )
    width = max(width, 2) if tagged else width
    for row in rows:
        if len(row.fields) != width:
            model = next((f", as on line {other.line}" for other in rows if len(other.fields) == width), "")
            raise CrftermError(
                f"{source}:{row.line}: expected {width} columns{model}, "
                f"but found {len(row.fields)}: {quote(' '.join(row.fields))}"
            )


def _parse_tags(rows: list[Row], source: str) -> dict[str, str]:
    """Put each row's tag in its inside form, and return how each of those was first written."""
    labels = Labels()
    tags: dict[str, str] = {}
    for row in rows:
        written = row.fields[-1]
        if written not in tags:
            tag = parse_tag(written.strip())
            if tag is None:
                raise CrftermError(
                    f"{source}{f':{row.line}' if row.line else ''}: {quote(written)} is not a tag. A tag must be O, "
                    "or one of B, I, M, E, L, S and U, alone or with a label as in B-X."
                )
            tags[written] = tag if tag == "O" else tag[:2] + labels[tag[2:]]
        row.fields[-1] = tags[written]
    return {tag: written.strip() for written, tag in reversed(tags.items())}


def _document(
    sentences: list[Sentence], source: str, gap: str, spellings: dict[str, str], number: int | None
) -> Document:
    rows = list(chain.from_iterable(sentences))
    words, *columns = zip(*(row.fields for row in rows), strict=True)
    tags = columns.pop() if spellings else ()
    bounds = np.cumsum([0, *map(len, sentences)])
    gaps = [gap] * len(rows)
    for stop in bounds[1:].tolist():
        gaps[stop - 1] = "\n" * (stop < len(rows))
    gaps = [usual if row.gap is None else row.gap for row, usual in zip(rows, gaps, strict=True)]
    text = "".join(map(str.__add__, words, gaps))
    lengths, widths = (np.fromiter(map(len, texts), np.int64, len(rows)) for texts in (words, gaps))
    ends = np.cumsum(lengths + widths) - widths
    starts = ends - lengths
    spans = [
        Span(int(starts[first]), int(ends[stop - 1]), text[starts[first] : ends[stop - 1]], label)
        for first, stop, label in decode(tags, bounds.tolist())
    ]
    lines = [row.line for row in rows if row.line]
    tokens = Tokens(
        starts,
        ends,
        bounds,
        True,
        undivided=number is None and len(sentences) > 1,
        columns=columns,
        tags=tags,
        spellings=spellings,
        lines=lines,
    )
    return Document(text, spans, source if number is None else f"{source}#{number}", tokens=tokens, source=source)


def _ill_formed(document: Document, scheme: str | None) -> Iterator[Problem]:
    tokens = document.tokens
    assert tokens is not None
    for span, first, stop in zip(document.spans, *tokens.covering(document.spans), strict=True):
        if scheme in ("bio", "bioes") and tokens.tags[first][0] in "IE":
            yield Problem("spans that start with I or E, read as if with B", document.where(span.start), span.text)
        elif scheme == "bioes" and tokens.tags[stop - 1][0] in "BI":
            yield Problem("spans that lack their E, read as if they had it", document.where(span.start), span.text)
