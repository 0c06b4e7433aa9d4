"""Cross-validation. Token rules, counts, weights and the threshold are all fitted afresh in each fold."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from statistics import mean, stdev
from typing import Any

from crfterm.document import Document, labels_of
from crfterm.errors import CrftermError
from crfterm.evaluation.report import Report
from crfterm.evaluation.scores import Pair, Score
from crfterm.experiments.scoring import tagged_pairs, tagger_report
from crfterm.formats.files import PathLike
from crfterm.tagger import Tagger
from crfterm.tagging import problems, splitting, training
from crfterm.tagging.preparing import Options, prepare

LEVELS = ("token", "span", "term")


@dataclass(frozen=True)
class CrossValidation:
    folds: Sequence[Report]
    pooled: Report
    """The predictions of all the folds, scored together."""
    split: str
    """`documents` or `sentences`."""

    @property
    def mean(self) -> dict[str, Score]:
        """By level: token, span and term. The support is the folds' total."""
        return self._across(mean)

    @property
    def deviation(self) -> dict[str, Score]:
        """The sample standard deviation."""
        return self._across(stdev)

    def as_dict(self, errors: int = 5) -> dict[str, Any]:
        return {
            **self.pooled.as_dict(errors),
            **{level: asdict(score) for level, score in self.mean.items()},
            "deviation": {level: asdict(score) for level, score in self.deviation.items()},
            "folds": [fold.as_dict(0) for fold in self.folds],
        }

    def _across(self, statistic: Callable[[Sequence[float]], float]) -> dict[str, Score]:
        def of(scores: list[Score]) -> Score:
            precision, recall, f1, support = zip(*map(astuple, scores), strict=True)
            return Score(statistic(precision), statistic(recall), statistic(f1), sum(support))

        return {level: of([getattr(fold, level) for fold in self.folds]) for level in LEVELS}


def cross_validate(
    documents: Iterable[Document],
    folds: int,
    features: PathLike | None = None,
    *,
    untyped: bool = False,
    overrides: Mapping[str, Any] | None = None,
    language: str | None = None,
    progress: training.Progress = lambda stage, done, total: None,
) -> CrossValidation:
    """Folds are runs of whole documents if there are at least `folds` documents, else runs of sentences."""
    if folds < 2:
        raise CrftermError(f"cross-validation needs at least 2 folds, not {folds}")
    options = Options(features, overrides, language, untyped)
    whole = prepare(documents, options)
    problems.require_spans(whole.documents, "the corpus")
    problems.warn(whole.documents)
    blocks = splitting.split(whole.documents, folds)
    if len(blocks) < folds:
        raise CrftermError(f"the corpus has only {len(blocks)} sentences, too few for {folds} folds")
    for number, block in enumerate(blocks, 1):
        if not labels_of(block):
            raise CrftermError(f"fold {number} of {folds} has no terms, so it has no score. Use fewer folds.")
    options = replace(options, features=features or whole.name, language=whole.featurizer.rules.language)
    reports, everything = [], list[Pair]()
    for number, block in enumerate(blocks):
        prepared = prepare(splitting.rest(blocks, number), options)
        tagger = Tagger(training.train(prepared, None, _within(f"fold {number + 1} of {folds}", progress)))
        pairs = tagged_pairs(tagger, block)
        reports.append(tagger_report(tagger, pairs, untyped))
        everything += pairs
    split = "documents" if len(whole.documents) >= folds else "sentences"
    unseen = [report.unseen_recall for report in reports if report.unseen_recall is not None]
    pooled = tagger_report(tagger, everything, untyped, folds=f"{folds}-by-{split}")
    return CrossValidation(reports, replace(pooled, unseen_recall=mean(unseen) if unseen else None), split)


def _within(fold: str, progress: training.Progress) -> training.Progress:
    return lambda stage, done, total: progress(f"{fold}, {stage}", done, total)
