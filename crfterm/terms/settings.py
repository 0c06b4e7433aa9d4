"""What a user can ask of a term list, and what any way of finding terms hands back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crfterm.document import Bools, Document, Floats, Ints
from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike
from crfterm.terms.shards import Occurrences

MAX_LENGTH = 16
MAX_RANKED = 1_000_000


@dataclass(frozen=True)
class Settings:
    """Lengths are in characters for Chinese, and otherwise in words."""

    top: int | None = None
    percent: float | None = None
    min_score: float | None = None
    min_length: int | None = None
    max_length: int | None = None
    min_frequency: int | None = None
    max_frequency: int | None = None
    stop: Sequence[str] = ()
    known: Sequence[str] = ()
    reference: Sequence[Document] = ()
    candidates: str | None = None
    seeds: Sequence[str] = ()
    rerank: str | None = None
    rerank_top: int | None = None
    aggregate: str | None = None
    rules: PathLike | None = None

    def __post_init__(self) -> None:
        for name in ("top", "min_length", "max_length", "min_frequency", "max_frequency", "rerank_top"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise CrftermError(f"--{name.replace('_', '-')} must be at least 1, not {value}")
        for name in ("length", "frequency"):
            low, high = getattr(self, f"min_{name}"), getattr(self, f"max_{name}")
            if low and high and low > high:
                raise CrftermError(f"--min-{name} is above --max-{name}, so no term could be listed")
        if self.percent is not None and not 0 < self.percent <= 100:
            raise CrftermError(f"--percent must be above 0 and at most 100, not {self.percent}")
        if self.rerank_top and not self.rerank:
            raise CrftermError("--rerank-top goes with --rerank")
        for name in ("stop", "known", "seeds"):
            require_terms(name, getattr(self, name))


def require_terms(name: str, terms: object) -> None:
    if not isinstance(terms, list | tuple) or not all(isinstance(term, str) for term in terms):
        raise CrftermError(f"{name} must be a list of terms, as read_terms(path) gives")


class Found(NamedTuple):
    """Distinct terms. `order` has the numbers of those that are ranked, best first."""

    occurrences: Occurrences
    texts: Sequence[str]
    """Each as it was written in one place."""
    scores: Floats
    kept: Bools
    """Whether each is listed when the user sets no cut."""
    order: Ints
