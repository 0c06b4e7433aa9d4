"""`crfterm train`."""

from pathlib import Path
from typing import Any

import click

from crfterm.cli import options, printing


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1)
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@options.feature_set
@click.option("--dev", metavar="CORPUS", multiple=True, help="Choose the threshold on this, not on held-out data.")
@click.option("--raw", metavar="PATH", multiple=True, help="Text with no annotations, to add to the n-gram counts.")
@options.untyped
@options.reading
def train(
    paths: tuple[str, ...],
    output: str,
    features: str | None,
    overrides: dict[str, str],
    dev: tuple[str, ...],
    raw: tuple[str, ...],
    untyped: bool,
    **how: Any,
) -> None:
    """Train a tagger on an annotated corpus."""
    from crfterm.formats.reading import FORMAT_OF_SUFFIX, read
    from crfterm.tagger import Tagger

    if output == "-":
        raise click.UsageError("a model is written to a file, not to standard output")
    if Path(output).suffix.lower() in (".txt", ".tsv", *FORMAT_OF_SUFFIX) and Path(output).exists():
        raise click.UsageError(f"{output} looks like a corpus, and would be lost. Name a model, such as my.crfterm.")
    corpus = options.corpus(paths, how, annotated=True)
    held_out, extra = read(dev, annotated=True, **how), read(raw, language=how["language"], encoding=how["encoding"])
    printing.guard(output, [*corpus.paths, *held_out.paths, *extra.paths, *options.feature_files(features, overrides)])
    with printing.progress() as progress:
        tagger = Tagger.train(
            corpus,
            features,
            dev=held_out if dev else None,
            untyped=untyped,
            overrides=overrides,
            language=how["language"],
            raw=extra,
            progress=progress,
        )
    tagger.save(output)
    provenance = tagger.model.provenance
    decoding = "best path" if tagger.threshold is None else f"threshold {tagger.threshold}"
    click.echo(
        f"wrote {output}: feature set {provenance.features}, {provenance.corpus['sentences']} sentences, "
        f"{provenance.corpus['spans']} spans, {len(tagger.model.index)} features\n"
        f"decoding: {decoding} ({provenance.decoding})",
        err=True,
    )
