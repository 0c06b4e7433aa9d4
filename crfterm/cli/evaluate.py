"""`crfterm evaluate`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import percent, table

if TYPE_CHECKING:
    from crfterm.evaluation.report import Report
    from crfterm.evaluation.scores import Score
    from crfterm.experiments.cross_validation import CrossValidation


@click.command()
@click.argument("paths", metavar="GOLD...", nargs=-1)
@options.model
@click.option("--predicted", metavar="FILE", help="Score these predictions, as columns or JSONL.")
@click.option("--folds", metavar="K", type=int, help="Cross-validate a feature set on the corpus.")
@options.feature_set
@options.untyped
@options.decoding
@click.option("--errors", metavar="N", type=click.IntRange(0), default=5, help="Errors to show of each kind (5).")
@click.option(
    "--report", "page", metavar="FILE.html", help="Also write the errors in context; and, but for --folds, a curve."
)
@options.as_json
@options.output
@options.reading
def evaluate(
    paths: tuple[str, ...],
    model: str | None,
    predicted: str | None,
    folds: int | None,
    features: str | None,
    overrides: dict[str, str],
    untyped: bool,
    threshold: float | None,
    best_path: bool,
    errors: int,
    page: str | None,
    as_json: bool,
    output: str | None,
    **how: Any,
) -> None:
    """Score a model, a file of predictions or a feature set against gold."""
    from crfterm.experiments import curves, scoring
    from crfterm.experiments.cross_validation import cross_validate
    from crfterm.formats.reading import read

    if [model, predicted, folds].count(None) != 2:
        raise click.UsageError("give one of -m MODEL, --predicted FILE and --folds K")
    if folds is None and (features or overrides):
        raise click.UsageError("--features and --set go with --folds; a model has its own feature set")
    if model is None and (best_path or threshold is not None):
        raise click.UsageError("--threshold and --best-path go with -m; with --folds, use --set decoding=…")
    if page and not page.lower().endswith((".html", ".htm")):
        raise click.UsageError("--report writes HTML, so name a file that ends in .html")
    tagger = None if model is None else options.tagger(model, threshold, best_path)
    how["language"] = how["language"] or (tagger and tagger.language)
    gold = options.corpus(paths, how, annotated=True)
    guesses = read([predicted] if predicted else [], annotated=True, **options.any_format(how))
    inputs = [*gold.paths, *guesses.paths, model, *options.feature_files(features, overrides)]
    printing.guard_all([output, page], inputs)
    curve: Mapping[float, Score] = {}
    if folds is not None:
        with printing.progress() as progress:
            result = cross_validate(
                gold, folds, features, untyped=untyped, overrides=overrides, language=how["language"], progress=progress
            )
        report = result.pooled
        printing.result(result.as_dict(errors), as_json, _folds(result, errors), output)
    else:
        report = scoring.evaluate(gold, tagger or guesses, untyped=untyped, language=how["language"])
        levels = _scores("", {"token": report.token, "span": report.span, "term": report.term})
        printing.result(report.as_dict(errors), as_json, [levels, *_details(report, errors)], output)
        if page:
            curve = curves.precision_recall(list(gold), tagger or guesses, untyped)
    if page:
        from crfterm.experiments import report_page

        printing.emit([report_page.page(report, curve)], page)


def _scores(title: str, scores: Mapping[str, "Score"]) -> str:
    rows = [(name, *map(percent, (s.precision, s.recall, s.f1)), s.support) for name, s in scores.items()]
    return table([(title, "precision", "recall", "F", "support"), *rows], "<>>>>")


def _folds(result: "CrossValidation", errors: int) -> Iterator[str]:
    named: dict[str, Mapping[str, Score]] = {str(number): vars(fold) for number, fold in enumerate(result.folds, 1)}
    named |= {"mean": result.mean, "deviation": result.deviation}
    rows = [
        (name, *map(percent, (s["token"].f1, s["span"].precision, s["span"].recall, s["span"].f1, s["term"].f1)))
        for name, s in named.items()
    ]
    yield table([(f"fold (by {result.split})", "token F", "span P", "span R", "span F", "term F"), *rows], "<>>>>>")
    yield from _details(result.pooled, errors)


def _details(report: "Report", errors: int) -> Iterator[str]:
    from crfterm.evaluation.mistakes import KINDS

    if report.unseen_recall is not None:
        yield f"recall of terms not seen in training: {percent(report.unseen_recall)}"
    yield _scores("label", report.labels)
    yield _scores("tag", {**report.tags, "weighted mean": report.weighted_tags})
    for kind in KINDS:
        if found := report.errors(kind):
            rows = [("", m.count, " → ".join(filter(None, (m.gold, m.predicted))), m.context) for m in found[:errors]]
            yield f"{kind}: {sum(mistake.count for mistake in found)}\n{table(rows, '<>')}".rstrip()
    yield f"signature: {report.signature}"
