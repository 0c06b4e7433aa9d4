"""Many sentences as one table: a row a token, and columns of integer codes.

Work on a column is done once for each distinct value, and the rest is array indexing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from crfterm.document import MASK, Document, Ints


@dataclass(frozen=True, eq=False)
class Column:
    """One string a token: token i has the value `values[codes[i]]`."""

    codes: Ints
    values: Sequence[str]
    words: Ints | None = None
    """Where the values describe words and the tokens are characters, the number of each token's word."""

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Column":
        strings = list(strings)
        codes = {value: code for code, value in enumerate(dict.fromkeys(strings))}
        return cls(np.fromiter(map(codes.__getitem__, strings), np.int64, len(strings)), list(codes))

    @classmethod
    def join(cls, columns: Sequence["Column"]) -> "Column":
        """The columns one after another."""
        merged = cls.of(chain.from_iterable(column.values for column in columns))
        shifts = np.cumsum([0] + [len(column.values) for column in columns])
        codes = [column.codes + shift for column, shift in zip(columns, shifts, strict=False)]
        return merged.take(np.concatenate([np.zeros(0, np.int64), *codes]))

    def map(self, function: Callable[[str], str]) -> "Column":
        mapped = Column.of(map(function, self.values))
        return Column(mapped.codes[self.codes], mapped.values, self.words)

    def take(self, rows: Ints) -> "Column":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Column(codes, [self.values[code] for code in used.tolist()])

    def recode(self, codes: dict[str, int]) -> Ints:
        """Each token's code in another vocabulary, or -1."""
        return np.array([codes.get(value, -1) for value in self.values], np.int64)[self.codes]

    def strings(self) -> list[str]:
        return list(map(self.values.__getitem__, self.codes.tolist()))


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
    def of(cls, documents: Iterable[Document]) -> "Table":
        """The table of documents that are cut."""
        cut = [(d.masked(), d.tokens) for d in documents if d.tokens is not None and len(d.tokens)]
        lengths = np.concatenate([np.zeros(1, np.int64), *(np.diff(tokens.bounds) for _, tokens in cut)])
        width = min((len(tokens.columns) for _, tokens in cut), default=0)
        texts = Column.of(chain.from_iterable(tokens.texts(text) for text, tokens in cut))
        return cls(
            texts.map(lambda text: MASK if MASK in text else text),
            np.cumsum(lengths),
            [Column.of(chain.from_iterable(tokens.columns[i] for _, tokens in cut)) for i in range(width)],
            np.cumsum([0, *(len(tokens) for _, tokens in cut[:-1])]),
        )

    def __len__(self) -> int:
        return len(self.tokens.codes)

    def sentences(self, first: int, stop: int) -> "Table":
        low, high = self.bounds[first], self.bounds[stop]
        rows, inner = np.arange(low, high), self.openings[(self.openings > low) & (self.openings < high)]
        inputs = [column.take(rows) for column in self.inputs]
        return Table(self.tokens.take(rows), self.bounds[first : stop + 1] - low, inputs, np.append(0, inner - low))

    @cached_property
    def owners(self) -> Ints:
        """For each token, the number of its document."""
        return np.searchsorted(self.openings, np.arange(len(self)), side="right") - 1

    @cached_property
    def before(self) -> Ints:
        """For each token, how many come before it in its sentence."""
        return np.arange(len(self)) - np.repeat(self.bounds[:-1], np.diff(self.bounds))

    @cached_property
    def after(self) -> Ints:
        """For each token, how many come after it in its sentence."""
        return np.repeat(self.bounds[1:], np.diff(self.bounds)) - np.arange(len(self)) - 1


def find(sorted_keys: Ints, keys: Ints) -> Ints:
    """The index of each key in `sorted_keys`, or -1."""
    if not len(sorted_keys):
        return np.full(len(keys), -1, np.int64)
    rows = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return np.where(sorted_keys[rows] == keys, rows, -1)


def pair_keys(left: Ints, right: Ints, size: int) -> Ints:
    """One integer for each pair of codes, `right` being under `size`; -1 where either is -1."""
    return np.where((left < 0) | (right < 0), -1, left * size + right)
