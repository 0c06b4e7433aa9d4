"""Features as numbers. A feature is a template with one value in each of its cells."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from crfterm.document import Bools, Ints
from crfterm.errors import quote
from crfterm.table import Column, Finder, Table, pair_keys
from crfterm.templates.template import MAX_OFFSET, Cell, Template, show_template

# Beyond the sentence, a cell says how far beyond, as in CRF++. These take the lowest codes of every column,
# in stored models too, so MAX_OFFSET is part of the model format.
_PADS = [f"_B{distance:+}" for distance in range(-MAX_OFFSET, MAX_OFFSET + 1) if distance]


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
        codes_at = empty._reader(columns, table)
        rows = {}
        for first in set(ties):
            tied = [template for template, tie in zip(templates, ties, strict=True) if tie == first]
            parts = [
                np.array([codes_at(cell) for cell in each], np.int64).reshape(len(each), len(table)) for each in tied
            ]
            cells = np.hstack(parts).T
            _, numbers = empty._trie(templates[first], cells)
            _, firsts, counts = np.unique(numbers, return_index=True, return_counts=True)
            rows[first] = cells[firsts[counts >= min_count]]
        return cls(templates, vocabularies, [rows[tie] for tie in ties])

    def shared(self, ties: Sequence[int]) -> Ints:
        """For each feature, the one whose weights it has: itself, or its like in the first template of its tie."""
        return np.concatenate([np.arange(self._starts[tie], self._starts[tie + 1]) for tie in ties])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def lookup(self, columns: Mapping[str, Column], table: Table) -> Ints:
        """A row for each token and a column for each template: the feature's number, or -1 if it is unknown."""
        features = np.empty((len(table), len(self.templates)), np.int32)
        for t, (first, numbers) in enumerate(self.each(columns, table)):
            features[:, t] = np.where(numbers < 0, -1, numbers + first)
        return features  # type: ignore[return-value]

    def each(self, columns: Mapping[str, Column], table: Table) -> Iterator[tuple[int, Ints]]:
        """For each template, the number of its first feature, and each token's feature counted from that, or -1."""
        codes_at = self._reader(columns, table)
        for t, (template, levels) in enumerate(zip(self.templates, self._tries, strict=True)):
            numbers = levels[0](codes_at(template[0])) if template else np.full(len(table), len(self.rows[t]) - 1)
            for cell, level in zip(template[1:], levels[1:], strict=True):
                if 2 * np.count_nonzero(numbers < 0) > len(numbers):
                    known = np.flatnonzero(numbers >= 0)
                    numbers[known] = level(pair_keys(numbers[known], codes_at(cell)[known], self._size(cell)))
                else:
                    numbers = level(pair_keys(numbers, codes_at(cell), self._size(cell)))
            yield int(self._starts[t]), numbers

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
            and np.array_equal(self._trie(template, rows)[1], np.arange(len(rows)))
            for template, rows in zip(self.templates, self.rows, strict=True)
        )

    def _reader(self, columns: Mapping[str, Column], table: Table) -> Callable[[Cell], Ints]:
        """A function that gives a cell's code at every token."""
        own = {name: column.recode(self._codes[name]) for name, column in columns.items()}

        @cache
        def beyond(offset: int) -> tuple[Ints, Ints]:
            """The tokens for which an offset lies outside the sentence, and their pads."""
            rows = np.flatnonzero((table.before if offset < 0 else table.after) < abs(offset))
            return rows, MAX_OFFSET + offset + (table.before[rows] if offset < 0 else -1 - table.after[rows])

        @lru_cache(8)
        def codes_at(cell: Cell) -> Ints:
            codes, (rows, pads) = np.roll(own[cell.column], -cell.offset), beyond(cell.offset)
            codes[rows] = pads
            return codes

        return codes_at

    def _trie(self, template: Template, cells: Ints) -> tuple[list[Ints], Ints]:
        """The sorted keys of each level of a trie over rows of codes, and each row's number in the last level.

        Numbering afresh at each level keeps the keys within 64 bits, however many cells there are.
        """
        levels = []
        numbers = np.zeros(len(cells), np.int64)
        for cell, codes in zip(template, cells.T, strict=True):
            level, numbers = np.unique(pair_keys(numbers, codes, self._size(cell)), return_inverse=True)
            levels.append(level)
        return levels, numbers

    def _size(self, cell: Cell) -> int:
        return len(_PADS) + len(self.vocabularies[cell.column])

    @cached_property
    def _tries(self) -> list[list[Finder]]:
        return [list(map(Finder, self._trie(*pair)[0])) for pair in zip(self.templates, self.rows, strict=True)]

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([0, *map(len, self.rows)])

    @cached_property
    def _codes(self) -> dict[str, dict[str, int]]:
        return {
            name: {value: code for code, value in enumerate(values, len(_PADS))}
            for name, values in self.vocabularies.items()
        }
