"""Column corpora: a token a line, then any extra columns, then its tag; a blank line after each sentence."""

import io
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, groupby, pairwise
from typing import NamedTuple

import numpy as np

from crfterm.document import Document, Ints, Labels, Problem, Span, Tokens
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations.target import Target
from crfterm.formats.files import LINE_END
from crfterm.joining import join
from crfterm.languages.forms import plain
from crfterm.languages.identify import UNSPACED, unspaced_language
from crfterm.schemes import column_of, decode, parse_tag, show_tag, written_scheme
from crfterm.table import Column, Table

_COMMENT = re.compile(r"# (?:[\w.]+ )+= |# (?:newdoc|newpar)\b")
_DIVIDING = re.compile(r"[\t\r\n]")
_DOCUMENT_MARK = "-DOCSTART-"
_ROW, _BLANK, _OPENING, _REMARK = range(4)


class Row(NamedTuple):
    line: int
    """0 if the source names it."""
    fields: list[str]
    gap: str | None = None
    """The text after the token, if the corpus says."""


Sentence = list[Row]


class _Rows(NamedTuple):
    """All the rows of a file. Most lines of a corpus come again and again, and each is taken apart only once."""

    distinct: list[list[str]]
    """Their fields, in the order in which they first come."""
    codes: Ints
    lines: Ints
    bounds: Ints
    """Of the sentences, in rows."""
    parts: Ints
    """Of the documents, in sentences."""
    gaps: Sequence[str | None] = ()

    def column(self, number: int) -> Column:
        return Column(self.codes, [fields[number] for fields in self.distinct])

    def line_of(self, code: int) -> int:
        return int(self.lines[np.argmax(self.codes == code)])


def looks_like_columns(text: str) -> bool:
    """Whether most of the first lines end in a tag, and not merely as `Plan B` does."""
    lines = [line for line in LINE_END.split(text[:20_000]) if line.strip(" \t")]
    tagged = [row for row in map(_fields, lines) if len(row) > 1 and parse_tag(row[-1])]
    telling = any(row[-1] in "Oo" or len(row[-1]) > 1 or len(row[0]) == 1 for row in tagged)
    return 2 * len(tagged) > len(lines) and (telling or "\t" in lines[0])


def read(text: str, source: str, language: str | None = None, *, tagged: bool = True) -> list[Document]:
    """The documents of a file: those that `-DOCSTART-` opens, or else one."""
    rows = _rows(text)
    if not rows.distinct:
        return []
    _check_widths(rows, source, tagged)
    return _documents(rows, source, language, tagged)


def of_rows(parts: Sequence[list[Sentence]], source: str, language: str | None) -> list[Document]:
    """A document for each list of sentences."""
    sentences = list(chain.from_iterable(parts))
    if not sentences:
        return []
    lines, fields, gaps = zip(*chain.from_iterable(sentences), strict=True)
    bounds, edges = (np.cumsum([0, *map(len, each)]) for each in (sentences, parts))
    return _documents(
        _Rows(list(fields), np.arange(len(lines)), np.array(lines), bounds, edges, gaps), source, language
    )


def token_texts(document: Document) -> list[str]:
    """The tokens, each fit for a line of a column file."""
    assert document.tokens is not None
    return _fit(Table.of([document], masked=False).tokens, document.tokens.given).strings()


def lines_of(table: Table, given: bool) -> Column:
    """Each token's line without its tag. `given` tokens came with their corpus."""
    lines = _fit(table.tokens, given)
    for column in table.inputs:
        lines = lines.followed_by(column.map("\t".__add__))
    return lines


def _fit(tokens: Column, given: bool) -> Column:
    return tokens.map(lambda text: text if given and not _DIVIDING.search(text) else _on_one_line(text))


@lru_cache(1 << 14)
def _on_one_line(token: str) -> str:
    return " " if token.isspace() else plain(token).replace("\t", " ")


def write(documents: Sequence[Document], target: Target) -> Iterator[str]:
    for (given, _), group in groupby(
        documents, lambda d: (d.given_tokens is not None, len(d.tokens.columns if d.tokens else ()))
    ):
        own = list(group)
        whole = own[0] if len(own) == 1 else join(own, spans=True)
        table = Table.of([whole], masked=False)
        ends = table.at_ends("\n\n", otherwise="\n")
        lines = _fit(table.tokens, given) if target.predicted else lines_of(table, given)
        tags = column_of(whole, "bio").map(lambda tag: "\t" + show_tag(tag, target.labels))
        yield lines.followed_by(tags.followed_by(ends)).text()


def _fields(line: str) -> list[str]:
    """Only ASCII spaces and TABs divide: U+3000 is a token."""
    line = line.rstrip(" \t")
    if "\t" in line:
        return [field.strip(" ") or field[:1] for field in line.lstrip("\t").split("\t")]
    return [field for field in line.split(" ") if field]


def _rows(text: str) -> _Rows:
    numbers: dict[str, int] = defaultdict(count().__next__)
    plain_ends = LINE_END.sub("\n", text) if "\r" in text else text
    codes = np.fromiter(map(numbers.__getitem__, io.StringIO(plain_ends, newline="\n")), np.int64)
    lines = [line.removesuffix("\n") for line in numbers]
    split = {line: _fields(line.removeprefix("\ufeff") if len(line) > 3 else line) for line in lines}
    width = _usual_width([split[line] for line in lines], codes)
    kinds = np.array([_kind(line, split[line], width) for line in lines], np.int8)[codes]
    # Inside a sentence, what looks like a comment is a row.
    latest = np.maximum.accumulate(np.where(kinds == _REMARK, 0, np.arange(len(kinds))))
    places = np.flatnonzero(kinds[latest] == _ROW)
    bounds = np.append(np.flatnonzero(np.diff(places, prepend=-2) > 1), len(places))
    marks = np.searchsorted(places[bounds[:-1]], np.flatnonzero(kinds == _OPENING))
    own = Column(codes, lines).take(places)
    distinct = [_regrouped(line, [*split[line]], width) for line in own.values]
    return _Rows(distinct, own.codes, places + 1, bounds, np.unique([0, *marks, len(bounds) - 1]))


def _kind(line: str, fields: list[str], width: int) -> int:
    if not fields:
        return _BLANK
    if fields[0].split(" ")[0] == _DOCUMENT_MARK:
        return _OPENING
    return _REMARK if _COMMENT.match(line) and not (len(fields) == width and parse_tag(fields[-1])) else _ROW


def _regrouped(line: str, fields: list[str], width: int) -> list[str]:
    """A line's fields, if their number is wrong only because it mixes spaces with TABs or doubles them."""
    if len(fields) == width:
        return fields
    if len(fields) == width - 1 and line[0] == " ":
        return [" ", *fields]  # the token is a space, and so is the separator
    mixed = _fields(line.replace("\t", " "))
    return mixed if len(mixed) == width else fields


def _usual_width(distinct: Sequence[Sequence[str]], codes: Ints) -> int:
    times = np.bincount(np.array(list(map(len, distinct)), np.int64)[codes]).tolist()
    return max(range(1, len(times)), key=lambda width: (times[width], width), default=0)


def _check_widths(rows: _Rows, source: str, tagged: bool) -> None:
    if tagged and not any(len(fields) > 1 and parse_tag(fields[-1]) for fields in rows.distinct):
        raise CrftermError(
            f"{source}:{rows.lines[0]}: expected a token and its tag (such as B-X, I-X or O), separated by a TAB or "
            f"a space, but found {quote(' '.join(rows.distinct[rows.codes[0]]))}. No line of it ends in a tag."
        )
    width = max(_usual_width(rows.distinct, rows.codes), 2 if tagged else 1)
    fits = np.array([len(fields) == width for fields in rows.distinct])[rows.codes]
    if not fits.all():
        model = f", as on line {rows.lines[fits.argmax()]}" if fits.any() else ""
        fields = rows.distinct[rows.codes[fits.argmin()]]
        raise CrftermError(
            f"{source}:{rows.lines[fits.argmin()]}: expected {width} columns{model}, "
            f"but found {len(fields)}: {quote(' '.join(fields))}"
        )


def _parse_tags(rows: _Rows, source: str) -> dict[str, str]:
    """Put each row's tag in its inside form, and return how each of those was first written."""
    labels = Labels()
    tags: dict[str, str] = {}
    for code, fields in enumerate(rows.distinct):
        written = fields[-1]
        if written not in tags:
            tag = parse_tag(written.strip())
            if tag is None:
                line = rows.line_of(code)
                raise CrftermError(
                    f"{source}{f':{line}' if line else ''}: {quote(written)} is not a tag. A tag must be O, "
                    "or one of B, I, M, E, L, S and U, alone or with a label as in B-X."
                )
            tags[written] = tag if tag == "O" else tag[:2] + labels[tag[2:]]
        fields[-1] = tags[written]
    return {tag: written.strip() for written, tag in reversed(tags.items())}


def _documents(rows: _Rows, source: str, language: str | None, tagged: bool = True) -> list[Document]:
    spellings = _parse_tags(rows, source) if tagged else {}
    words, *others = map(rows.column, range(len(rows.distinct[0])))
    sample = words.take(np.arange(0, len(rows.codes), len(rows.codes) // 50_000 + 1))
    gap = "" if (language or unspaced_language([" ".join(sample.strings())])) in UNSPACED else " "
    ends = np.zeros(len(rows.codes), np.int64)
    ends[rows.bounds[1:] - 1], ends[rows.bounds[rows.parts[1:]] - 1] = 1, 2
    gaps = Column(ends, [gap, "\n", ""])
    if rows.gaps:
        gaps = Column.of(usual if own is None else own for own, usual in zip(rows.gaps, gaps.strings(), strict=True))
    text, ends = words.followed_by(gaps).text(), np.cumsum(words.lengths + gaps.lengths) - gaps.lengths
    starts, tags = ends - words.lengths, others.pop().map(str) if tagged else Column.of([])
    firsts, stops, labels = decode(tags, rows.bounds[: None if tagged else 0])
    all_tags, all_labels, columns = tags.strings(), labels.strings(), [column.strings() for column in others]
    documents = []
    for number, (first, stop) in enumerate(pairwise(rows.parts.tolist()), 1):
        own, alone = slice(rows.bounds[first], rows.bounds[stop]), len(rows.parts) == 2
        shift, held = starts[own.start], slice(*np.searchsorted(firsts, [own.start, own.stop]))
        tokens = Tokens(
            starts[own] - shift,
            ends[own] - shift,
            rows.bounds[first : stop + 1] - own.start,
            True,
            undivided=alone and stop - first > 1,
            columns=[tuple(column[own]) for column in columns],
            tags=tuple(all_tags[own]),
            spellings=spellings,
            lines=array("q", rows.lines[own].tobytes()) if rows.lines[0] else (),
        )
        part = text[shift : starts[own.stop] if own.stop < len(starts) else None]
        spans = Span.of(part, starts[firsts[held]] - shift, ends[stops[held] - 1] - shift, all_labels[held])
        name = source if alone else f"{source}#{number}"
        documents.append(Document(part, id=name, tokens=tokens, source=source).having(spans=spans))
    scheme = written_scheme(documents)
    return [document.having(problems=list(_ill_formed(document, scheme))) for document in documents]


def _ill_formed(document: Document, scheme: str | None) -> Iterator[Problem]:
    tokens = document.tokens
    assert tokens is not None
    for span, first, stop in zip(document.spans, *map(np.ndarray.tolist, tokens.covering(document.spans)), strict=True):
        if scheme in ("bio", "bioes") and tokens.tags[first][0] in "IE":
            yield Problem("spans that start with I or E, read as if with B", document.where(span.start), span.text)
        elif scheme == "bioes" and tokens.tags[stop - 1][0] in "BI":
            yield Problem("spans that lack their E, read as if they had it", document.where(span.start), span.text)
