"""`crfterm tag`."""

import hashlib
import os
from functools import partial
from pathlib import Path
from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.formats import MARKED_FORMATS
from crfterm.version import VERSION


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1)
@options.model
@click.option(
    "--to",
    type=click.Choice([*MARKED_FORMATS, "crfpp"]),
    help="The output's format. By default as its extension says, or else brackets.",
)
@click.option("-o", "--output", metavar="FILE|FOLDER/", help="Write here; in a folder, a file for each input.")
@options.decoding
@options.workers
@click.option("--glossary", metavar="LIST", multiple=True, help="Always mark the terms of this list.")
@click.option("--least-sure-first", is_flag=True, help="Give sentences, in the order best for annotating them.")
@click.option("-v", "--marginals", type=click.IntRange(0, 2), default=0, help="With --to crfpp: as crf_test's -v.")
@click.option("-n", "--nbest", metavar="N", type=click.IntRange(0, 1000), default=0, help="With --to crfpp: N paths.")
@options.term_lists
@options.on_error
@options.reading
def tag(
    paths: tuple[str, ...],
    model: str | None,
    to: str | None,
    output: str | None,
    threshold: float | None,
    best_path: bool,
    jobs: int,
    cluster: str | None,
    glossary: tuple[str, ...],
    least_sure_first: bool,
    marginals: int,
    nbest: int,
    lists: options.TermLists,
    **how: Any,
) -> None:
    """Mark the terms in files, folders or standard input.

    With no model, Chinese is tagged by the built-in one, and another language gets the terms that `extract` keeps.
    """
    from crfterm.document import UNTYPED
    from crfterm.formats.annotations import writing
    from crfterm.formats.annotations.target import Target
    from crfterm.formats.mirror import Mirror
    from crfterm.languages.identify import identify_among
    from crfterm.tagging import crf_test
    from crfterm.tagging.spans import Wanted
    from crfterm.terms import marking, runs

    to_folder = to != "brat" and output is not None and (output.endswith(("/", os.sep)) or Path(output).is_dir())
    if to != "crfpp" and (marginals or nbest):
        raise click.UsageError("--marginals and --nbest go with --to crfpp")
    if to == "crfpp" and (
        model is None or threshold is not None or any([glossary, jobs > 1, cluster, least_sure_first, to_folder])
    ):
        raise click.UsageError(
            "--to crfpp prints a model's best paths, from one process: give -m, and no --threshold, --glossary, "
            "--least-sure-first, --jobs, --cluster or folder"
        )
    if to_folder and least_sure_first:
        raise click.UsageError("--least-sure-first orders all the sentences, so give a file as -o")
    tagger = None if model is None else options.tagger(model, threshold, best_path)
    chinese = (
        options.tagger(None, threshold, best_path) if not tagger and (best_path or threshold is not None) else None
    )
    corpus = options.corpus(paths, {**how, "language": how["language"] or (tagger and tagger.language)})
    corpus = runs.for_model(corpus, tagger)
    format = to or ("brackets" if to_folder else writing.format_for(output))
    others = [path for path in (model, *options.files(*glossary)) if path and Path(path).exists()]
    printing.guard(None if to_folder else output, [*corpus.paths, *others], format)
    if tagger and format == "crfpp":
        return printing.emit(crf_test.lines(tagger.model, corpus, marginals, nbest), output)
    languages: list[str] = []

    def terms_in(language: str) -> list[str]:
        """A termbase need not have every language of a mixed folder."""
        languages.append(language)
        return lists.read(glossary, language, languages[0])

    wanted = Wanted(
        tokens=format in writing.AS_TAGS,
        probabilities=format in ("jsonl", "label-studio", "html"),
        documents=format != "bio" or to_folder,
    )
    tagged = partial(
        marking.tag,
        tagger=tagger,
        glossary=terms_in,
        language=how["language"],
        jobs=jobs,
        cluster=cluster,
        least_sure_first=least_sure_first,
        wanted=wanted,
        chinese=chinese,
    )
    target = partial(Target, tagger.labels if tagger else [UNTYPED], predicted=True)
    if not to_folder:
        return printing.marked(tagged(corpus), format, target(), output)
    hashes = [hashlib.sha256(Path(path).read_bytes()).hexdigest() for path in others]
    settings = {"version": VERSION, "files": hashes, "decoding": [threshold, best_path], "lists": vars(lists)}
    settings["input"] = [how[name] for name in options.READING]
    mirror = Mirror(str(output), corpus.sources, format, settings, skipping=corpus.on_error == "skip")
    needed = (
        (lambda d: bool(tagger) or identify_among(d.masked(), "zh") != "zh")
        if not tagger or tagger.model.needs_counts
        else None
    )
    written, done = runs.into_folder(corpus, mirror, tagged, lambda own: writing.write(own, format, target()), needed)
    click.echo(f"files written in {output}: {written}" + f"; done before: {done}" * bool(done), err=True)
