"""Figures, drawn with Matplotlib and no screen."""

import io
import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from crfterm.errors import CrftermError
from crfterm.evaluation.scores import Score
from crfterm.experiments.trials import Outcome


def format_for(path: str) -> str:
    if (suffix := Path(path).suffix.lower()[1:]) not in ("svg", "png", "pdf"):
        raise CrftermError(f"{path}: a plot must be .svg, .png or .pdf")
    return suffix


def differences(outcomes: Sequence[Outcome], metric: str, format: str) -> bytes:
    base, *rest = outcomes
    figure = Figure((7, 1.2 + 0.3 * len(rest)), layout="constrained")
    axes = figure.subplots()
    rows = range(len(rest), 0, -1)
    axes.axvline(0, color="grey", linewidth=1)
    axes.hlines(rows, [100 * each.low for each in rest], [100 * each.high for each in rest])
    axes.plot([100 * each.difference for each in rest], rows, "o")
    axes.set_yticks(rows, [each.variant.name for each in rest], parse_math=False)
    axes.set(
        xlabel=f"change in {metric} F from {100 * base.f1:.1f}, with its 95% interval", ylim=(0.4, len(rest) + 0.6)
    )
    return _saved(figure, format)


def learning_curve(outcomes: Sequence[Outcome], metric: str, format: str) -> bytes:
    figure = Figure((6, 4), layout="constrained")
    axes = figure.subplots()
    shares, scores = [100 * each.variant.share for each in outcomes], [100 * each.f1 for each in outcomes]
    axes.errorbar(shares, scores, [100 * (each.deviation or 0) for each in outcomes], marker="o")
    axes.set(xlabel="per cent of the training data", ylabel=f"{metric} F, with the folds' deviation", xlim=(0, 105))
    return _saved(figure, format)


def precision_recall(curve: Mapping[float, Score], own: Score) -> bytes:
    figure = Figure((5.5, 4), layout="constrained")
    axes = figure.subplots()
    shown = {at: (100 * score.recall, 100 * score.precision) for at, score in curve.items() if score.recall}
    axes.plot([x for x, _ in shown.values()], [y for _, y in shown.values()], marker=".", label="by threshold")
    for at in shown.keys() & {0.1, 0.5, 0.9}:
        axes.annotate(f"{at:g}", shown[at], (4, 4), textcoords="offset points")
    axes.plot(100 * own.recall, 100 * own.precision, "o", label="as scored")
    axes.set(xlabel="span recall", ylabel="span precision")
    axes.legend(loc="lower left")
    return _saved(figure, "svg")


def _saved(figure: Figure, format: str) -> bytes:
    file = io.BytesIO()
    # Text stays text in SVG, so a browser can show characters that Matplotlib's font lacks.
    with (
        rc_context({"svg.fonttype": "none", "svg.hashsalt": "crfterm"}),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        figure.savefig(file, format=format, dpi=150, metadata={"Date": None} if format == "svg" else None)
    if format != "svg" and any("Glyph" in str(warning.message) for warning in caught):
        logging.getLogger(__name__).warning("the plot's font lacks some characters of the names. Use .svg.")
    return file.getvalue()
