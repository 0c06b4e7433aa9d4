"""The template notation: `char[-1] char[0]` joins two cells, and `char[-2..2]` stands for five templates."""

import re
from collections.abc import Collection, Iterable
from itertools import product
from math import prod
from typing import NamedTuple

from crfterm.errors import quote, suggest

MAX_OFFSET = 16
MAX_CELLS = 16
MAX_TEMPLATES = 1000
BIAS = "bias"

_CELL = re.compile(r"[\s/]*([^\s/\[\]]+)\s*\[\s*([-+]?\d{1,9})\s*(?:\.\.\s*([-+]?\d{1,9})\s*)?\]\s*")


class Cell(NamedTuple):
    column: str
    offset: int

    def __str__(self) -> str:
        return f"{self.column}[{self.offset}]"


Template = tuple[Cell, ...]
"""The template with no cells is the bias, which every token has."""


def show_template(template: Template) -> str:
    return " ".join(map(str, template)) or BIAS


def reach_of(templates: Iterable[Template]) -> int:
    return max((abs(cell.offset) for template in templates for cell in template), default=0)


def expand(line: str, columns: Collection[str]) -> list[Template]:
    """The templates that a line stands for: every combination of its ranges. Raises ValueError."""
    if line.strip() == BIAS:
        return [()]
    choices: list[list[Cell]] = []
    position = 0
    while position < len(line) or not choices:
        match = _CELL.match(line, position)
        if match is None:
            raise ValueError(
                f"cannot read the template {quote(line)}. Write a column with an offset or a range, "
                "as in char[0] or char[-2..2], and join several with spaces."
            )
        name, low, high = match[1], int(match[2]), int(match[3] or match[2])
        if name not in columns:
            raise ValueError(f"no column named {quote(name)}. {suggest(name, columns)}")
        if max(abs(low), abs(high)) > MAX_OFFSET:
            raise ValueError(f"{match[0].strip()} reaches too far: the limit for an offset is ±{MAX_OFFSET}")
        if low > high:
            raise ValueError(f"the range in {match[0].strip()} runs backwards. Write {name}[{high}..{low}].")
        choices.append([Cell(name, offset) for offset in range(low, high + 1)])
        if len(choices) > MAX_CELLS:
            raise ValueError(f"too many cells: the limit is {MAX_CELLS} in one template")
        position = match.end()
    if prod(map(len, choices)) > MAX_TEMPLATES:
        raise ValueError(f"too many templates: the limit is {MAX_TEMPLATES}")
    return list(product(*choices))
