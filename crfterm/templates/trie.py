"""Finding each token's features.

`char[-1] char[0]` and `char[0] char[1]` have one shape, and `char[0] char[1] char[2]` only adds a cell to it. So the
features of all templates are kept in one trie of shapes, and each shape is looked up once. Codes and rows count from 1
here, and 0 is for what is unknown.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from crfterm.document import Ints
from crfterm.integers import Finder
from crfterm.templates.template import Cell, Template, reach_of


class Trie:
    def __init__(self, templates: Sequence[Template], rows: Sequence[Ints], sizes: Mapping[str, int]) -> None:
        """`rows` are those of a FeatureIndex, and `sizes` says how many codes each column has."""
        self.reach = reach_of(templates)
        self._widths = {name: size + 1 for name, size in sizes.items()}
        self._shifts = [min((cell.offset for cell in template), default=0) for template in templates]
        orders = [sorted(range(len(template)), key=lambda n: template[n][::-1]) for template in templates]
        self._shapes = [
            tuple(Cell(template[n].column, template[n].offset - shift) for n in order)
            for template, order, shift in zip(templates, orders, self._shifts, strict=True)
        ]
        self._finders: dict[Template, Finder] = {}
        counts: dict[Template, int] = {(): 1}
        nodes = [np.ones(len(own), np.int64) for own in rows]
        for shape in sorted({own[:length] for own in self._shapes for length in range(1, len(own) + 1)}):
            members = [t for t, own in enumerate(self._shapes) if own[: len(shape)] == shape]
            found = np.concatenate([rows[t][:, orders[t][len(shape) - 1]] for t in members]) + 1
            counts[shape] = sizes[shape[-1].column]
            if len(shape) > 1:
                keys = np.concatenate([nodes[t] for t in members]) * self._widths[shape[-1].column] + found
                keys, found = np.unique(keys, return_inverse=True)
                self._finders[shape], counts[shape], found = Finder(keys), len(keys), found + 1
            for t, own in zip(members, np.split(found, np.cumsum([len(rows[t]) for t in members])), strict=False):
                nodes[t] = own
        self.features = [np.full(counts[shape] + 1, -1) for shape in self._shapes]
        """For each template, and each row of its shape, the number of the feature, or -1."""
        for features, own, first in zip(self.features, nodes, np.cumsum([0, *map(len, rows)]), strict=False):
            features[own] = np.arange(first, first + len(own))

    def rows(self, codes: Mapping[str, Ints], start: int, stop: int) -> Iterator[tuple[int, Ints]]:
        """Each template's number, and its rows at the places `start` to `stop`. The codes go `reach` beyond those."""
        low, high = start - self.reach, stop + self.reach
        path: dict[Template, Ints] = {(): np.ones(high - low, np.int64)}
        for t in sorted(range(len(self._shapes)), key=self._shapes.__getitem__):
            whole = self._shapes[t]
            path = {shape: found for shape, found in path.items() if whole[: len(shape)] == shape}
            for length in range(len(path), len(whole) + 1):
                column, offset = whole[length - 1]
                found = codes[column][low + offset : high]
                if length > 1:
                    keys = path[whole[: length - 1]][: len(found)] * self._widths[column]
                    keys += found
                    found = self._finders[whole[:length]].numbers(keys)
                path[whole[:length]] = found
            yield t, path[whole][self.reach + self._shifts[t] :][: stop - start]
