"""Experiments: a corpus, a feature set, a metric and a published figure, in one YAML file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from crfterm.document import Document, corpus_hash
from crfterm.errors import CrftermError, quote, suggest
from crfterm.evaluation.report import signed
from crfterm.experiments.scoring import evaluate, system_of
from crfterm.formats import yaml_tree
from crfterm.formats.files import PathLike, Source, packaged
from crfterm.formats.lists.glossary import read_terms
from crfterm.formats.manifests import is_split
from crfterm.formats.reading import read
from crfterm.tagger import Tagger
from crfterm.tagging.problems import shared
from crfterm.tagging.training import Progress, silent
from crfterm.templates import loading
from crfterm.terms.extraction import extract

Paths = Annotated[list[str], yaml_tree.OneOrMore]


class Experiment(yaml_tree.Settings):
    """docs/experiments.md says what each key means."""

    title: str = ""
    train: Paths = Field(min_length=1)
    dev: Paths = Field(default=[])
    test: Paths = Field(min_length=1)
    gold: str | None = None
    language: str | None = None
    features: str | None = None
    set: dict[str, str | list[str] | dict[str, str]] = Field(default={})
    untyped: bool = False
    metric: Literal["span", "token", "term", "weighted_tags", "weighted_tags_without_o", "list"] = "span"
    published: float | None = Field(default=None, ge=0, le=1)
    source: str = ""
    differences: str = ""

    @model_validator(mode="after")
    def _gold_goes_with_list(self) -> Self:
        if (self.metric == "list") != (self.gold is not None):
            raise ValueError("`metric: list` and `gold` go together")
        return self

    @property
    def inputs(self) -> list[str]:
        return [*self.train, *self.dev, *self.test, *filter(None, [self.gold])]

    def varied(self, features: PathLike | None, overrides: Mapping[str, Any]) -> "Experiment":
        """The experiment with a user's own features or settings."""
        if features is None and not overrides:
            return self
        return self.model_copy(
            update={
                "features": self.features if features is None else os.fspath(features),
                "set": {**(self.set if features is None else {}), **overrides},
                "differences": f"Run with other features or settings than the experiment's. {self.differences}".strip(),
            }
        )


@dataclass(frozen=True)
class Result:
    name: str
    metric: str
    measured: float
    published: float | None
    source: str
    comparable: bool
    differences: str
    signature: str


def shipped() -> dict[str, Path]:
    return {p.stem: p for p in sorted(packaged("experiments", "crfterm.corpora").glob("*.yaml"))}


def load(name: PathLike) -> Experiment:
    """A shipped experiment, or a file, in which paths are relative to that file."""
    path = shipped().get(os.fspath(name), Path(name))
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it takes any name)
        raise CrftermError(f"no experiment or file named {quote(str(name), 200)}. {suggest(str(name), shipped())}")
    experiment = yaml_tree.validated(Experiment, yaml_tree.parse(Source(str(path), path).text(), str(path)))

    def beside(given: str) -> str:
        return given if is_split(given) or given.startswith("sample:") else str(path.parent / given)

    paths: dict[str, Any] = {key: list(map(beside, getattr(experiment, key))) for key in ("train", "dev", "test")}
    if experiment.features and experiment.features not in loading.shipped():
        paths["features"] = beside(experiment.features)

    def anchored(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {inner: anchored(inner, each) for inner, each in value.items()}
        return [*map(beside, [value] if isinstance(value, str) else value)] if key.endswith("files") else value

    settings = anchored("", experiment.set)
    return experiment.model_copy(update={**paths, "set": settings, "gold": experiment.gold and beside(experiment.gold)})


def run(name: str, experiment: Experiment, progress: Progress = silent) -> tuple[Result, Tagger]:
    def corpus(paths: list[str], annotated: bool = True) -> list[Document]:
        return list(read(paths, language=experiment.language, annotated=annotated))

    train, dev, test = corpus(experiment.train), corpus(experiment.dev), corpus(experiment.test, not experiment.gold)
    if seen := shared([*train, *dev], test):
        differences = f"{seen} of the test documents are also in train or dev. {experiment.differences}".strip()
        experiment = experiment.model_copy(update={"differences": differences})
    tagger = Tagger.train(
        train,
        experiment.features,
        dev=dev or None,
        untyped=experiment.untyped,
        overrides=experiment.set,
        language=experiment.language,
        progress=progress,
    )
    if experiment.gold is not None:
        gold = read_terms(experiment.gold, language=tagger.language, verbatim=True)
        measured = extract(test, tagger).evaluate(gold).term.f1
        listed = corpus_hash(map(Document, sorted(gold)))
        signature = signed({"corpus": corpus_hash(test), "list": listed, **system_of(tagger), "level": "list"})
    else:
        report = evaluate(test, tagger, untyped=experiment.untyped)
        measured, signature = getattr(report, experiment.metric).f1, report.signature
    comparable = experiment.published is not None and not experiment.differences
    about = (experiment.published, experiment.source, comparable, experiment.differences)
    return Result(name, experiment.metric, measured, *about, signature), tagger


def reproduce(name: PathLike, features: PathLike | None = None, overrides: Mapping[str, Any] | None = None) -> Result:
    """Run a shipped experiment or a file."""
    return run(Path(name).stem, load(name).varied(features, overrides or {}))[0]
