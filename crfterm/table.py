"""Many sentences as one table: a row a token, and columns of integer codes.

Work on a column is done once for each distinct value, and the rest is array indexing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, repeat
from typing import Any

import numpy as np

from crfterm.document import MASK, Bools, Document, Ints, code_points
from crfterm.integers import renumbered
from crfterm.joining import join


@dataclass(frozen=True, eq=False)
class Column:
    """One string a token: token i has the value `values[codes[i]]`."""

    codes: Ints
    values: Sequence[str]
    words: Ints | None = None
    """Where the values describe words and the tokens are characters, the number of each token's word."""

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Column":
        codes: dict[str, int] = defaultdict(count().__next__)
        return cls(np.fromiter(map(codes.__getitem__, strings), np.int64), list(codes))

    @classmethod
    def of_slices(cls, text: str, starts: Ints, ends: Ints) -> "Column":
        """Single characters, which are most tokens of Chinese, never become strings of their own."""
        longer = np.flatnonzero(ends - starts != 1)
        others = cls.of(map(text.__getitem__, map(slice, starts[longer].tolist(), ends[longer].tolist())))
        points = code_points(text).take(starts).astype(np.int64) + len(others.values)
        points[longer] = others.codes
        used, codes = renumbered(points, int(points.max(initial=0)) + 1)
        return cls(codes, [*others.values, *map(chr, (used[len(others.values) :] - len(others.values)).tolist())])

    @classmethod
    def join(cls, columns: Sequence["Column"]) -> "Column":
        """The columns one after another."""
        merged = cls.of(chain.from_iterable(column.values for column in columns))
        shifts = np.cumsum([0] + [len(column.values) for column in columns])
        codes = [column.codes + shift for column, shift in zip(columns, shifts, strict=False)]
        return merged.take(np.concatenate([np.zeros(0, np.int64), *codes]))

    def map(self, function: Callable[[str], str]) -> "Column":
        mapped = Column.of(map(function, self.values))
        return Column(mapped.codes.take(self.codes), mapped.values, self.words)

    def take(self, rows: Ints) -> "Column":
        used, codes = renumbered(self.codes[rows], len(self.values))
        return Column(codes, [self.values[code] for code in used.tolist()])

    def recode(self, codes: dict[str, int], missing: int = -1) -> Ints:
        """Each token's code in another vocabulary."""
        return np.fromiter(map(codes.get, self.values, repeat(missing)), np.int64, len(self.values)).take(self.codes)

    def where(self, test: Callable[[str], Any]) -> Bools:
        return np.fromiter(map(bool, map(test, self.values)), bool, len(self.values)).take(self.codes)

    def among(self, *values: str) -> Bools:
        return self.where(set(values).__contains__)

    def strings(self) -> list[str]:
        strings: list[str] = np.array(self.values, object).take(self.codes).tolist()
        return strings

    def text(self) -> str:
        """The tokens' values, joined."""
        sizes = np.fromiter(map(len, self.values), np.int64, len(self.values))
        ends = np.cumsum(self.lengths)
        places = np.repeat(np.cumsum(sizes).take(self.codes) - ends, self.lengths)
        places += np.arange(len(places))
        return str(code_points("".join(self.values)).take(places).data, "utf-32-le", "surrogatepass")

    def followed_by(self, endings: "Column") -> "Column":
        """Each value with another column's after it."""
        size = len(endings.values)
        used, codes = renumbered(self.codes * size + endings.codes, len(self.values) * size)
        return Column(codes, [self.values[both // size] + endings.values[both % size] for both in used.tolist()])

    @cached_property
    def lengths(self) -> Ints:
        return np.fromiter(map(len, self.values), np.int64, len(self.values)).take(self.codes)


@dataclass(frozen=True, eq=False)
class Table:
    """Sentences of tokens. Sentence i holds the rows `bounds[i]` to `bounds[i + 1]`."""

    tokens: Column
    bounds: Ints
    inputs: Sequence[Column] = ()
    """The extra columns that every one of the documents brought."""
    openings: Ints = field(default_factory=lambda: np.zeros(1, np.int64))
    """The first row of each document."""

    @classmethod
    def of(cls, documents: Iterable[Document], *, masked: bool = True) -> "Table":
        """The table of documents that are cut."""
        cut = [d for d in documents if d.tokens is not None and len(d.tokens)]
        whole = cut[0] if len(cut) == 1 else join(cut)
        text, tokens = whole.masked() if masked else whole.text, whole.tokens
        assert tokens is not None
        texts = Column.of_slices(text, tokens.starts, tokens.ends)
        return cls(
            texts.map(lambda text: MASK if MASK in text else text) if masked and MASK in text else texts,
            tokens.bounds,
            list(map(Column.of, tokens.columns)),
            np.searchsorted(tokens.starts, whole.parts),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.tokens, self.bounds, self.inputs, self.openings)  # without what is cached

    def __len__(self) -> int:
        return len(self.tokens.codes)

    def sentences(self, first: int, stop: int) -> "Table":
        if (first, stop) == (0, len(self.bounds) - 1):
            return self
        low, high = self.bounds[first], self.bounds[stop]
        rows, inner = np.arange(low, high), self.openings[(self.openings > low) & (self.openings < high)]
        inputs = [column.take(rows) for column in self.inputs]
        return Table(self.tokens.take(rows), self.bounds[first : stop + 1] - low, inputs, np.append(0, inner - low))

    def at_ends(self, value: str, otherwise: str = "") -> Column:
        """`value` for the last token of each sentence."""
        return Column(np.bincount(self.bounds[1:], minlength=len(self) + 1)[1:], [otherwise, value])

    @cached_property
    def owners(self) -> Ints:
        """For each token, the number of its document."""
        return np.repeat(np.arange(len(self.openings)), np.diff(self.openings, append=len(self)))

    @cached_property
    def masks(self) -> Ints:
        """For each row and the end, how many tokens before it are verbatim."""
        if MASK not in self.tokens.values:
            return np.zeros(len(self) + 1, np.int64)
        return np.cumsum(np.append(0, self.tokens.among(MASK)))

    @cached_property
    def before(self) -> Ints:
        """For each token, how many come before it in its sentence."""
        return np.arange(len(self)) - np.repeat(self.bounds[:-1], np.diff(self.bounds))

    @cached_property
    def after(self) -> Ints:
        """For each token, how many come after it in its sentence."""
        return np.repeat(self.bounds[1:], np.diff(self.bounds)) - np.arange(len(self)) - 1
