"""The scores and errors of an evaluation, as one HTML page that needs no other file."""

from collections.abc import Mapping

import jinja2

from crfterm.evaluation.mistakes import KINDS
from crfterm.evaluation.report import Report
from crfterm.evaluation.scores import Score
from crfterm.experiments import plots
from crfterm.formats.files import packaged

MAX_ERRORS = 1000


def page(report: Report, curve: Mapping[float, Score]) -> str:
    template = packaged("data/report.html").read_text(encoding="utf-8")
    svg = plots.precision_recall(curve, report.span).decode() if curve else ""
    return (
        jinja2.Environment(autoescape=True)
        .from_string(template)
        .render(
            report=report,
            errors={kind: report.errors(kind) for kind in KINDS},
            limit=MAX_ERRORS,
            curve={f"{at:g}": score for at, score in curve.items()},
            svg=svg[svg.find("<svg") :],
        )
    )
