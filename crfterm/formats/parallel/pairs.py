"""What any file of parallel text gives."""

from collections.abc import Sequence
from typing import NamedTuple


class Pairs(NamedTuple):
    """`sides[0][i]` and `sides[1][i]` say the same. The first side is the file's own source."""

    name: str
    languages: tuple[str, str]
    """As the file states them; else empty."""
    sides: tuple[list[str], list[str]]

    @classmethod
    def of(cls, name: str, languages: Sequence[str], pairs: Sequence[Sequence[str]]) -> "Pairs":
        return cls(name, (languages[0], languages[1]), ([pair[0] for pair in pairs], [pair[1] for pair in pairs]))


class Phrase(NamedTuple):
    """A line of a phrase table."""

    source: str
    target: str
    weight: float
    """Its count; or if the table has none, 100 times p(target | source)."""
