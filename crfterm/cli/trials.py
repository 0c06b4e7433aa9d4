"""`crfterm tune` and `crfterm ablate`, which differ only in what they try."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import percent, signed, table

if TYPE_CHECKING:
    from crfterm.experiments.trials import Bench, Outcome, Variant

_shared = options.together(
    click.argument("paths", metavar="CORPUS...", nargs=-1),
    options.feature_set,
    click.option("--folds", metavar="K", type=int, help="Cross-validate in this many folds (3)."),
    click.option("--dev", metavar="CORPUS", multiple=True, help="Score on this, in place of folds."),
    options.metric,
    options.untyped,
    options.jobs,
    options.as_json,
    options.output,
    options.reading,
)


@dataclass
class _Call:
    paths: tuple[str, ...]
    features: str | None
    overrides: dict[str, str]
    folds: int | None
    dev: tuple[str, ...]
    metric: str | None
    untyped: bool
    jobs: int
    as_json: bool
    output: str | None
    format: str | None
    encoding: str | None
    language: str | None
    tag_names: list[str]
    text_key: str

    def run(
        self, variants: Callable[["Bench"], Sequence["Variant"]], plot: str | None = None
    ) -> tuple["Bench", list["Outcome"]]:
        from crfterm.experiments.trials import FOLDS, Bench
        from crfterm.formats.reading import read
        from crfterm.tagging.preparing import Options

        if self.dev and self.folds is not None:
            raise click.UsageError("give --folds or --dev, not both")
        how = {name: getattr(self, name) for name in options.READING}
        corpus = options.corpus(self.paths, how, annotated=True)
        dev = read(self.dev, annotated=True, **how)
        inputs = [*corpus.paths, *dev.paths, *options.feature_files(self.features, self.overrides)]
        printing.guard_all([self.output, plot], inputs)
        chosen = Options(self.features, self.overrides, self.language, self.untyped)
        bench = Bench(
            corpus, chosen, FOLDS if self.folds is None else self.folds, dev if self.dev else None, self.metric
        )
        with printing.progress("trainings") as progress:
            return bench, bench.run(variants(bench), self.jobs, progress)

    def show(self, bench: "Bench", outcomes: Sequence["Outcome"], *notes: str) -> None:
        from crfterm.formats.lists import sheets

        rows = [outcome.as_dict() for outcome in outcomes]
        if (suffix := Path(self.output or "").suffix.lower()[1:]) in ("csv", "tsv") and not self.as_json:
            return printing.emit(sheets.write(list(rows[0]), [list(row.values()) for row in rows], suffix), self.output)
        head = ("", f"{bench.metric} F", "deviation", "change", "95% interval", "p")
        cells = [
            (
                o.variant.name,
                percent(o.f1),
                percent(o.deviation),
                signed(o.difference),
                f"{signed(o.low)} to {signed(o.high)}",
                f"{o.p_value:.3f}",
            )
            for o in outcomes
        ]
        method = f"On {bench.protocol}; intervals by a paired bootstrap over {bench.unit}."
        value = {"metric": bench.metric, "protocol": bench.protocol, "unit": bench.unit, "variants": rows}
        blocks = [table([head, *cells], "<>>>>>"), "\n".join([method, *notes])]
        printing.result(value, self.as_json or suffix == "json", blocks, self.output)


@click.command()
@click.option("--grid", metavar="KEY=A,B,…", multiple=True, help="Values to try. By default, of training.c1 and c2.")
@_shared
def tune(grid: tuple[str, ...], **given: Any) -> None:
    """Search for the best training settings, by cross-validation."""
    from crfterm.experiments import variants

    values = {
        key.strip(): [v.strip() for v in own.split(",")] for key, _, own in (each.partition("=") for each in grid)
    }
    if any("" in own for own in values.values()) or len(values) < len(grid):
        raise click.UsageError("write --grid KEY=A,B once for each key, as in --grid training.c2=0.1,1,10")
    if any(value.startswith(("[", "{")) for own in values.values() for value in own):
        raise click.UsageError("--grid takes single values, not lists")
    call = _Call(**given)
    bench, outcomes = call.run(lambda bench: variants.grid(bench.feature_set, values))
    ranked = sorted(outcomes, key=lambda outcome: -outcome.f1)
    best = shlex.join(
        word for key, value in ranked[0].variant.overrides.items() for word in ("--set", f"{key}={value}")
    )
    call.show(bench, ranked, f"Best: {best or 'as given'}")


@click.command()
@click.option("--columns", metavar="A,B,…", help="Leave out each of these in turn. By default, every column.")
@click.option("--combine", metavar="A,B,…", help="Leave out every combination of these.")
@click.option("--curve", is_flag=True, help="Leave out training data instead, for a learning curve.")
@click.option("--plot", metavar="FILE", help="Also draw the result, as .svg, .png or .pdf.")
@_shared
def ablate(columns: str | None, combine: str | None, curve: bool, plot: str | None, **given: Any) -> None:
    """Measure what each column is worth, by training without it on the same folds.

    A name is a column or a kind of column, and `+` joins names that go together: --combine pmi,cstart+cend
    """
    from crfterm.experiments import plots, variants

    if sum(map(bool, (columns, combine, curve))) > 1:
        raise click.UsageError("give only one of --columns, --combine and --curve")
    format = plot and plots.format_for(plot)
    names = [name.strip() for name in (columns or combine or "").split(",") if name.strip()]
    call = _Call(**given)
    bench, outcomes = call.run(
        lambda b: variants.learning_curve() if curve else variants.left_out(b.feature_set, names, bool(combine)), plot
    )
    call.show(bench, outcomes)
    if format:
        printing.emit([(plots.learning_curve if curve else plots.differences)(outcomes, bench.metric, format)], plot)
