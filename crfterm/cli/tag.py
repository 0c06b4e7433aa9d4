"""`crfterm tag`."""

from typing import Any

import click

from crfterm.cli import options, printing


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1)
@options.model
@click.option(
    "--to",
    type=click.Choice(["brackets", "bio", "jsonl"]),
    help="The output's format. By default as its extension says, or else brackets.",
)
@options.output
@options.decoding
@click.option("--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Tag in this many processes.")
@options.reading
def tag(
    paths: tuple[str, ...],
    model: str | None,
    to: str | None,
    output: str | None,
    threshold: float | None,
    best_path: bool,
    jobs: int,
    **how: Any,
) -> None:
    """Mark the terms in files, folders or standard input."""
    from crfterm.formats.writing import WRITERS, format_for

    if model is None:
        raise click.UsageError("give a model with -m. To make one: crfterm train sample:train -o sample.crfterm")
    tagger = options.tagger(model, threshold, best_path)
    corpus = options.corpus(paths, {**how, "language": how["language"] or tagger.language})
    printing.guard(output, [*corpus.paths, model])
    write = WRITERS[to or format_for(output)]
    printing.emit((write(document, tagger.labels) for document in tagger.tag_all(corpus, jobs)), output)
