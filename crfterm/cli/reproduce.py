"""`crfterm reproduce`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import percent, table
from crfterm.workers import Workers

if TYPE_CHECKING:
    from crfterm.experiments.reproducing import Result


@click.command()
@click.argument("names", metavar="[NAME|FILE]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Run every shipped experiment.")
@options.feature_set
@click.option("--save", metavar="MODEL", help="Keep the one experiment's model, for `crfterm compare`.")
@click.option("--markdown", is_flag=True, help="Print the table as Markdown.")
@options.data
@options.jobs
@options.as_json
@options.output
def reproduce(
    names: tuple[str, ...],
    everything: bool,
    features: str | None,
    overrides: dict[str, str],
    save: str | None,
    markdown: bool,
    jobs: int,
    as_json: bool,
    output: str | None,
) -> None:
    """Run experiments, and print each figure beside the published one. With no name, list the experiments."""
    from crfterm.experiments import reproducing

    asked = list(dict.fromkeys([*names, *(reproducing.shipped() if everything else ())]))
    if save and len(asked) != 1:
        raise click.UsageError("--save keeps one model, so name one experiment")
    if save == "-":
        raise click.UsageError("a model is written to a file, not to standard output")
    if not asked:
        listed = {name: reproducing.load(name) for name in reproducing.shipped()}
        rows = [{"name": n, **each.model_dump(include={"title", "metric", "published"})} for n, each in listed.items()]
        return printing.result(rows, as_json, [table((name, each.title) for name, each in listed.items())], output)
    experiments = [reproducing.load(name).varied(features, overrides) for name in asked]
    # Finding the files also downloads them, so that no experiment fails for want of one after others have run.
    inputs = [p for e in experiments for p in (*options.files(*e.inputs), *options.feature_files(e.features, e.set))]
    printing.guard_all([output, save], [*inputs, *asked])
    alone = jobs == 1 or len(asked) == 1
    results = []
    with printing.progress("" if alone else "experiments") as progress:
        tasks = [
            partial(reproducing.run, Path(n).stem, e, *[progress] * alone)
            for n, e in zip(asked, experiments, strict=True)
        ]
        for result, tagger in Workers(jobs).run(tasks):
            results.append(result)
            if save:
                tagger.save(save)
            if not alone:
                progress("experiments", len(results), len(tasks))
    printing.result(list(map(asdict, results)), as_json, (_markdown if markdown else _plain)(results), output)


def _plain(results: Sequence["Result"]) -> Iterator[str]:
    rows = [(r.name, r.metric, percent(r.measured), percent(r.published), _comparable(r)) for r in results]
    yield table([("experiment", "metric", "measured", "published", "comparable"), *rows], "<<>><")
    for result in results:
        notes = {"published by": result.source, "differences": result.differences, "signature": result.signature}
        yield "\n".join([result.name, *(f"  {key}: {printing.visible(text)}" for key, text in notes.items() if text)])


def _markdown(results: Sequence["Result"]) -> Iterator[str]:
    rows = [("Experiment", "Metric", "Measured", "Published", "Source", "Comparable"), ("---",) * 6]
    for r in results:
        verdict = f"{_comparable(r)}. {r.differences}".removesuffix(". ").removeprefix("-. ")
        rows.append(
            (f"`{r.name}`", f"`{r.metric}`", f"**{percent(r.measured)}**", percent(r.published), r.source, verdict)
        )
    yield "\n".join(
        "| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in row) + " |" for row in rows
    )


def _comparable(result: "Result") -> str:
    return "-" if result.published is None else "yes" if result.comparable else "no"
