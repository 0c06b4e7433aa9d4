"""Variants of a feature set, all scored on the same folds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import stdev
from typing import Any

from crfterm.document import Document, documents_of
from crfterm.evaluation import significance
from crfterm.evaluation.significance import Tallies
from crfterm.experiments.cross_validation import folds_of, settled, trial
from crfterm.tagging import problems, splitting, training
from crfterm.tagging.preparing import Options, prepare
from crfterm.workers import Workers

FOLDS = 3


@dataclass(frozen=True)
class Variant:
    name: str
    overrides: Mapping[str, Any] = field(default_factory=dict)
    share: float = 1
    """How much of the training data it gets."""


@dataclass(frozen=True)
class Outcome:
    variant: Variant
    f1: float
    """Of all the folds' predictions together."""
    deviation: float | None
    """Between the folds."""
    difference: float
    """From the first variant, with the ends of its 95% interval and its p-value."""
    low: float
    high: float
    p_value: float

    def as_dict(self) -> dict[str, Any]:
        return {"name": self.variant.name, **{key: value for key, value in vars(self).items() if key != "variant"}}


class Bench:
    """A corpus in folds, or with a dev set, and the feature set that is to be varied."""

    def __init__(
        self,
        documents: Iterable[Document],
        options: Options,
        folds: int = FOLDS,
        dev: Iterable[Document] | None = None,
        metric: str | None = None,
    ) -> None:
        whole = prepare(documents, options)
        self.feature_set = whole.featurizer.feature_set
        self.metric = metric or ("term" if whole.featurizer.counts_input else "span")
        self._options = settled(options, whole)
        if dev is None:
            blocks, split = folds_of(whole, folds)
            self._folds = [(splitting.rest(blocks, number), block) for number, block in enumerate(blocks)]
            self.protocol = f"{folds} folds by {split}"
        else:
            self._folds, self.protocol = [(whole.documents, documents_of(dev))], "the dev set"
            problems.check_dev(*self._folds[0])
        self.unit = significance.unit_for(self.metric, sum(len(held) for _, held in self._folds))

    def run(
        self, variants: Sequence[Variant], jobs: int = 1, progress: training.Progress = training.silent
    ) -> list[Outcome]:
        tasks = []
        for variant in variants:
            options = replace(self._options, overrides={**(self._options.overrides or {}), **variant.overrides})
            options.feature_set_for(self._folds[0][0])  # a wrong setting is refused before any training
            tasks += [
                partial(_tallies, splitting.first_share(rest, variant.share), held, options, self.unit)
                for rest, held in self._folds
            ]
        done: list[Tallies] = []
        progress("trainings", 0, len(tasks))
        for counted in Workers(jobs).run(tasks):
            done.append(counted)
            progress("trainings", len(done), len(tasks))
        by_variant = [done[first : first + len(self._folds)] for first in range(0, len(done), len(self._folds))]
        pooled = [significance.pooled(own, self.unit) for own in by_variant]
        outcomes = []
        for variant, own, counted in zip(variants, by_variant, pooled, strict=True):
            test = significance.bootstrap(pooled[0], counted)
            deviation = stdev(map(significance.f1, own)) if len(own) > 1 else None
            outcomes.append(
                Outcome(variant, test.second, deviation, test.difference, test.low, test.high, test.p_value)
            )
        return outcomes


def _tallies(documents: list[Document], held: list[Document], options: Options, unit: str) -> Tallies:
    return significance.tallies(trial(documents, held, options)[1], unit, options.untyped)
