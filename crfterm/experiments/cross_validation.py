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
from crfterm.tagging.preparing import Options, Prepared, prepare

LEVELS = ("token", "span", "term")


@dataclass(frozen=True)
class CrossValidation:
    folds: Sequence[Report]
    pooled: Report
    """The predictions of all the folds, scored together."""
    split: str
    """`collections`, `documents` or `sentences`."""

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
    progress: training.Progress = training.silent,
) -> CrossValidation:
    """Score a feature set on each fold in turn, having trained on the others."""
    options = Options(features, overrides, language, untyped)
    whole = prepare(documents, options)
    blocks, split = folds_of(whole, folds)
    reports, everything = [], list[Pair]()
    for number, block in enumerate(blocks):
        stages = _within(f"fold {number + 1} of {folds}", progress)
        tagger, pairs = trial(splitting.rest(blocks, number), block, settled(options, whole), stages)
        reports.append(tagger_report(tagger, pairs, untyped))
        everything += pairs
    unseen = [report.unseen_recall for report in reports if report.unseen_recall is not None]
    pooled = tagger_report(tagger, everything, untyped, folds=f"{folds}-by-{split}")
    return CrossValidation(reports, replace(pooled, unseen_recall=mean(unseen) if unseen else None), split)


def settled(options: Options, whole: Prepared) -> Options:
    """With the feature set and the language that the whole corpus gave, so that no fold guesses others."""
    return replace(options, features=options.features or whole.name, language=whole.featurizer.rules.language)


def trial(
    documents: Sequence[Document],
    held: Sequence[Document],
    options: Options,
    progress: training.Progress = training.silent,
) -> tuple[Tagger, list[Pair]]:
    """Train on some documents, and tag others: each collection by itself, as it was counted in training."""
    tagger = Tagger(training.train(prepare(documents, options), None, progress))
    return tagger, [pair for collection in splitting.by_collections(held) for pair in tagged_pairs(tagger, collection)]


def folds_of(whole: Prepared, count: int) -> tuple[list[list[Document]], str]:
    """The blocks, and what they are runs of: the largest of collections, documents and sentences that will do.

    Collections count only for a feature set that is meant for new fields.
    """
    if count < 2:
        raise CrftermError(f"cross-validation needs at least 2 folds, not {count}")
    problems.require_spans(whole.documents, "the corpus")
    problems.warn(whole.documents)
    collections = splitting.by_collections(whole.documents)
    if whole.featurizer.counts_input and len(collections) >= count:
        blocks, split = splitting.dealt(collections, count), "collections"
    else:
        blocks = splitting.split(whole.documents, count)
        split = "documents" if len(whole.documents) >= count else "sentences"
    if len(blocks) < count:
        raise CrftermError(f"the corpus has only {len(blocks)} sentences, too few for {count} folds")
    for number, block in enumerate(blocks, 1):
        if not labels_of(block):
            raise CrftermError(f"fold {number} of {count} has no terms, so it has no score. Use fewer folds.")
    return blocks, split


def _within(fold: str, progress: training.Progress) -> training.Progress:
    return lambda stage, done, total: progress(f"{fold}, {stage}", done, total)
