"""Features as numbers. A feature is a template with one value in each of its cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from crfterm.document import Bools, Ints
from crfterm.errors import quote
from crfterm.integers import renumbered
from crfterm.table import Column, Table
from crfterm.templates.template import MAX_OFFSET, Cell, Template, reach_of, show_template
from crfterm.templates.trie import Trie

# Beyond the sentence, a cell says how far beyond, as in CRF++. These take the lowest codes of every column,
# in stored models too, so MAX_OFFSET is part of the model format.
_PADS = [f"_B{distance:+}" for distance in range(-MAX_OFFSET, MAX_OFFSET + 1) if distance]
_BLOCK = 1 << 15  # places whose arrays stay in the processor's cache


@dataclass(frozen=True, eq=False)
class FeatureIndex:
    """The known features, numbered template by template.

    `rows[t]` has a row for each feature of template t, in sorted order, holding the code of each cell's value.
    """

    templates: Sequence[Template]
    vocabularies: Mapping[str, Sequence[str]]
    rows: Sequence[Ints]

    @classmethod
    def collect(
        cls,
        templates: Sequence[Template],
        columns: Mapping[str, Column],
        table: Table,
        min_count: int = 1,
        ties: Sequence[int] = (),
    ) -> "FeatureIndex":
        """The features that occur at least `min_count` times. Templates that are tied count and keep them together."""
        ties = ties or range(len(templates))
        vocabularies = {name: sorted(set(column.values)) for name, column in columns.items()}
        if len(set(ties)) < len(ties):  # then a value must have one code in every column
            vocabularies = dict.fromkeys(columns, sorted({value for own in vocabularies.values() for value in own}))
        empty = cls(templates, vocabularies, [])
        codes, places = empty._padded(columns, table, reach_of(templates))
        rows = {}
        for first in set(ties):
            tied = [template for template, tie in zip(templates, ties, strict=True) if tie == first]
            cells = [
                np.concatenate([codes[column][places + offset] - 1 for column, offset in alike])
                for alike in zip(*tied, strict=True)
            ]
            # Numbering afresh at each cell keeps the keys within 64 bits, however many cells there are.
            numbers = np.zeros(len(table) * len(tied), np.int64)
            for cell, own in zip(templates[first], cells, strict=True):
                numbers = renumbered(
                    numbers * empty._size(cell) + own, (int(numbers.max(initial=0)) + 1) * empty._size(cell)
                )[1]
            counts = np.bincount(numbers)
            examples = np.empty(len(counts), np.int64)
            examples[numbers] = np.arange(len(numbers))
            examples = examples[counts >= min_count]
            rows[first] = np.array([own[examples] for own in cells], np.int64).reshape(len(cells), len(examples)).T
        return cls(templates, vocabularies, [rows[tie] for tie in ties])

    def shared(self, ties: Sequence[int]) -> Ints:
        """For each feature, the one whose weights it has: itself, or its like in the first template of its tie."""
        return np.concatenate([np.arange(self._starts[tie], self._starts[tie + 1]) for tie in ties])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def lookup(self, columns: Mapping[str, Column], table: Table) -> Ints:
        """A row for each token and a column for each template: the feature's number, or -1 if it is unknown."""
        features = np.empty((len(table), len(self.templates)), np.int32)
        for tokens, places, found in self.blocks(columns, table):
            for t, rows in found:
                features[tokens, t] = self.trie.features[t][rows[places]]
        return features  # type: ignore[return-value]

    def blocks(
        self, columns: Mapping[str, Column], table: Table
    ) -> Iterator[tuple[slice, Ints, Iterator[tuple[int, Ints]]]]:
        """Runs of tokens, each with its tokens' places among the rows that the trie gives for it, and those."""
        codes, places = self._padded(columns, table, self.trie.reach)
        edges = np.unique(np.searchsorted(places, range(0, int(places.max(initial=0)) + _BLOCK + 1, _BLOCK)))
        for first, stop in pairwise(edges.tolist()):
            own = places[first:stop]
            yield slice(first, stop), own - own[0], self.trie.rows(codes, int(own[0]), int(own[-1]) + 1)

    def only(self, kept: Bools) -> "FeatureIndex":
        """The index of some of the features, in the same order, with no value that they do not use."""
        rows = [rows[mask] for rows, mask in zip(self.rows, np.split(kept, self._starts[1:-1]), strict=True)]
        vocabularies = {}
        for name, values in self.vocabularies.items():
            cells = [
                codes
                for template, own in zip(self.templates, rows, strict=True)
                for cell, codes in zip(template, own.T, strict=True)
                if cell.column == name
            ]
            used = np.unique(np.concatenate([np.arange(len(_PADS)), *cells]))
            vocabularies[name] = [values[code] for code in (used[len(_PADS) :] - len(_PADS)).tolist()]
            for codes in cells:
                codes[:] = np.searchsorted(used, codes)
        return FeatureIndex(self.templates, vocabularies, rows)

    def describe(self, feature: int) -> str:
        """A feature in its template's own words, as in `char[-1]="分" char[0]="析"`."""
        t = int(np.searchsorted(self._starts, feature, side="right")) - 1
        template, codes = self.templates[t], self.rows[t][feature - self._starts[t]].tolist()
        values = [
            _PADS[code] if code < len(_PADS) else quote(self.vocabularies[cell.column][code - len(_PADS)])
            for cell, code in zip(template, codes, strict=True)
        ]
        return " ".join(map("{}={}".format, template, values)) or show_template(template)

    def is_sound(self) -> bool:
        """Whether every code is in range, and each template's features are sorted and distinct."""
        return all(
            rows.shape[1:] == (len(template),)
            and bool(((rows >= 0) & (rows < [self._size(cell) for cell in template])).all())
            and bool((np.sign(np.diff(rows, axis=0)) @ 2 ** np.arange(len(template))[::-1] > 0).all())
            for template, rows in zip(self.templates, self.rows, strict=True)
        )

    def _padded(self, columns: Mapping[str, Column], table: Table, reach: int) -> tuple[dict[str, Ints], Ints]:
        """Each column's codes counted from 1, with `reach` pads round each sentence; and the tokens' places."""
        shifts = reach * (2 * np.arange(len(table.bounds) - 1) + 1)
        places, distances = np.arange(len(table)) + np.repeat(shifts, np.diff(table.bounds)), np.arange(reach)
        pads = np.zeros(len(table) + 2 * reach * len(shifts), np.int64)
        pads[(table.bounds[:-1] + shifts - 1)[:, None] - distances] = MAX_OFFSET - distances
        pads[(table.bounds[1:] + shifts)[:, None] + distances] = MAX_OFFSET + 1 + distances
        codes = {name: pads.copy() for name in columns}
        for name, column in columns.items():
            codes[name][places] = column.recode(self._codes[name], missing=0)
        return codes, places

    def _size(self, cell: Cell) -> int:
        return len(_PADS) + len(self.vocabularies[cell.column])

    @cached_property
    def trie(self) -> Trie:
        return Trie(
            self.templates, self.rows, {cell.column: self._size(cell) for own in self.templates for cell in own}
        )

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([0, *map(len, self.rows)])

    @cached_property
    def _codes(self) -> dict[str, dict[str, int]]:
        return {
            name: {value: code for code, value in enumerate(values, len(_PADS) + 1)}
            for name, values in self.vocabularies.items()
        }
