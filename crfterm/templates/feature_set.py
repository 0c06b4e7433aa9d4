"""The schema of a feature set. Each setting is declared here once, with its default."""

import hashlib
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats.yaml_tree import Place, Settings
from crfterm.languages.identify import language_code
from crfterm.languages.rules import Unit
from crfterm.templates.columns import AnyKind
from crfterm.templates.columns.base import Derived, Kind
from crfterm.templates.columns.lexical import KnownTerm
from crfterm.templates.columns.nearby import Nearby
from crfterm.templates.columns.spelling import Input
from crfterm.templates.columns.statistical import Counted
from crfterm.templates.template import MAX_TEMPLATES, Template, expand

MIN_THRESHOLD = 0.001
MAX_DEPTH = 20


class SettingError(ValueError):
    """A setting that is wrong in the light of the others."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


class Training(Settings):
    algorithm: Literal["lbfgs", "l2sgd", "ap", "pa", "arow"] = "lbfgs"
    c1: float = Field(default=0.0, ge=0, le=1e6)
    c2: float = Field(default=1.0, ge=0, le=1e6)
    max_iterations: int = Field(default=100, ge=1, le=1_000_000)
    tolerance: float = Field(default=1e-5, ge=0, le=1)
    min_count: int = Field(default=1, ge=1, le=1_000_000_000)
    all_possible_states: bool = False
    all_possible_transitions: bool = True

    @property
    def probabilistic(self) -> bool:
        """Whether the weights define probabilities. The other algorithms only rank paths."""
        return self.algorithm in ("lbfgs", "l2sgd")

    @model_validator(mode="after")
    def _fits_the_algorithm(self) -> Self:
        if self.c1 and self.algorithm != "lbfgs":
            raise SettingError(("c1",), f"only lbfgs takes c1. With {self.algorithm}, set training.c1 to 0.")
        if not self.c2 and self.algorithm == "l2sgd":
            raise SettingError(("c2",), "l2sgd needs c2 above 0")
        return self


class FeatureSet(Settings):
    language: str | None = None
    unit: Unit | None = None
    scheme: Literal["bioes", "bio", "given"] = "bioes"
    fold: bool = True
    constraints: bool = True
    decoding: Literal["auto", "best_path"] | float = "auto"
    statistics: Literal["training", "input"] = "training"
    columns: dict[str, AnyKind] = Field(default={})
    templates: Annotated[list[str], Field(min_length=1)]
    names: list[str] = Field(default=[])
    """CRF++'s names for the first templates. Those that have one name share their features."""
    training: Training = Field(default_factory=Training)

    @cached_property
    def expanded(self) -> list[Template]:
        """The distinct templates that the lines of `templates` stand for."""
        templates: list[Template] = []
        for number, line in enumerate(self.templates):
            try:
                own = expand(line, self.columns)
                if number < len(self.names) and len(own) > 1:
                    raise ValueError("a template that has a name cannot hold a range")
                templates += own if number < len(self.names) else [each for each in own if each not in templates]
            except ValueError as error:
                raise SettingError(("templates", number), str(error)) from None
            if len(templates) > MAX_TEMPLATES:
                raise SettingError(("templates", number), f"too many templates: the limit is {MAX_TEMPLATES}")
        return templates

    @cached_property
    def ties(self) -> list[int]:
        """For each template, the first one that shares its features."""
        keys = [(name, len(template)) for name, template in zip(self.names, self.expanded, strict=False)]
        return [*map(keys.index, keys), *range(len(keys), len(self.expanded))]

    @cached_property
    def seen(self) -> list[str]:
        """The columns that the templates name."""
        named = {cell.column for template in self.expanded for cell in template}
        return [name for name in self.columns if name in named]

    @cached_property
    def needed(self) -> dict[str, Kind]:
        """The columns that the templates name, and those that they are made of."""
        names = {name for column in self.seen for name in self.lineage(column)}
        return {name: kind for name, kind in self.columns.items() if name in names}

    @cached_property
    def input_columns(self) -> int:
        """How many columns a corpus must have between the token and the tag."""
        return max((kind.index for kind in self.needed.values() if isinstance(kind, Input)), default=0)

    @property
    def reads_terms(self) -> bool:
        return any(isinstance(kind, KnownTerm) for kind in self.needed.values())

    @property
    def reach(self) -> int:
        """How many tokens of the text around a sentence its columns may depend on."""
        return sum(kind.reach for kind in self.needed.values() if isinstance(kind, Nearby))

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:8]

    @field_validator("language")
    @classmethod
    def _code(cls, name: str | None) -> str | None:
        try:
            return name and language_code(name)
        except CrftermError as error:
            raise ValueError(str(error)) from None

    @field_validator("decoding", mode="before")
    @classmethod
    def _rule_or_threshold(cls, value: Any) -> Any:
        if value in ("auto", "best_path"):
            return value
        try:
            if MIN_THRESHOLD <= float(value) <= 1:
                return float(value)
        except (TypeError, ValueError):
            pass
        raise ValueError(f"decoding must be auto, best_path, or a threshold from {MIN_THRESHOLD} to 1")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for name, kind in self.columns.items():
            sources = [self.columns[source] for source in self.lineage(name)[1:]]
            if isinstance(kind, Counted) and any(isinstance(source, Counted) for source in sources):
                raise SettingError(("columns", name, "of"), "a column of counts cannot be made of another")
        assert self.expanded
        if self.reads_terms and self.statistics == "input":
            raise SettingError(("statistics",), "a known_term column is for one field, so use `statistics: training`")
        if self.scheme == "given" and self.constraints:
            raise SettingError(("scheme",), "tags as given may be ill formed, so add `constraints: false`")
        if isinstance(self.decoding, float) and not self.training.probabilistic:
            raise SettingError(("decoding",), "a threshold needs probabilities, which only lbfgs and l2sgd give")
        return self

    def lineage(self, name: str) -> list[str]:
        """A column, the one that it is made of, and so on."""
        names = [name]
        while isinstance(kind := self.columns[names[-1]], Derived) and kind.of is not None:
            place = ("columns", names[-1], "of")
            if kind.of not in self.columns:
                raise SettingError(place, f"no column named {quote(kind.of)}. {suggest(kind.of, self.columns)}")
            if kind.of in names:
                raise SettingError(place, f"the column {quote(kind.of)} is made of itself")
            if len(names) > MAX_DEPTH:
                raise SettingError(place, f"the limit for columns made of columns is {MAX_DEPTH} deep")
            names.append(kind.of)
        return names
