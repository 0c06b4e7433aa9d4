"""`crfterm compare`."""

import zipfile
from dataclasses import asdict
from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import percent, signed, table


@click.command()
@click.argument("paths", metavar="GOLD... FIRST SECOND", nargs=-1)
@options.metric
@options.untyped
@options.as_json
@options.output
@options.reading
def compare(
    paths: tuple[str, ...],
    metric: str | None,
    untyped: bool,
    as_json: bool,
    output: str | None,
    **how: Any,
) -> None:
    """Test whether two systems differ, by the paired bootstrap. FIRST and SECOND are models or files of predictions."""
    from crfterm.evaluation.significance import RESAMPLES, unit_for
    from crfterm.experiments import comparing
    from crfterm.formats.reading import read

    if len(paths) < 3 or paths[0].endswith(".crfterm"):
        raise click.UsageError("give the gold corpus first, and then the two systems")
    *gold_paths, first, second = paths
    models = {
        n: options.tagger(n)
        for n in (first, second)
        if n == "builtin" or n.endswith(".crfterm") or zipfile.is_zipfile(n)
    }
    language = how["language"] = how["language"] or next((tagger.language for tagger in models.values()), None)
    files = {n: read(n, annotated=True, **options.any_format(how)) for n in {first, second} - {*models}}
    corpus = options.corpus(gold_paths, how, annotated=True)
    printing.guard(output, [*models, *(path for each in (corpus, *files.values()) for path in each.paths)])
    gold, metric = list(corpus), metric or "span"
    one, other = (models.get(name) or files[name] for name in (first, second))
    found = comparing.compare(gold, one, other, metric=metric, untyped=untyped, language=language)
    unit = unit_for(metric, len(gold))
    better = second if found.difference > 0 else first
    blocks = [
        table([("", f"{metric} F"), (first, percent(found.first)), (second, percent(found.second))], "<>"),
        f"difference {signed(found.difference)}, 95% interval {signed(found.low)} to {signed(found.high)}, "
        f"p = {found.p_value:.3f} ({RESAMPLES} resamples of {found.units} {unit})\n"
        + (f"{better} is better at the 5% level." if found.p_value < 0.05 else "The difference may be chance."),
    ]
    printing.result({"metric": metric, **asdict(found), "unit": unit}, as_json, blocks, output)
