"""`crfterm tag`."""

from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.formats import MARKED_FORMATS


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1)
@options.model
@click.option(
    "--to",
    type=click.Choice([*MARKED_FORMATS, "crfpp"]),
    help="The output's format. By default as its extension says, or else brackets.",
)
@options.output
@options.decoding
@click.option("--jobs", metavar="N", type=click.IntRange(1, 256), default=1, help="Tag in this many processes.")
@click.option("--glossary", metavar="LIST", multiple=True, help="Always mark the terms of this list.")
@click.option("--least-sure-first", is_flag=True, help="Give sentences, in the order best for annotating them.")
@click.option("-v", "--marginals", type=click.IntRange(0, 2), default=0, help="With --to crfpp: as crf_test's -v.")
@click.option("-n", "--nbest", metavar="N", type=click.IntRange(0, 1000), default=0, help="With --to crfpp: N paths.")
@options.term_lists
@options.reading
def tag(
    paths: tuple[str, ...],
    model: str | None,
    to: str | None,
    output: str | None,
    threshold: float | None,
    best_path: bool,
    jobs: int,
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
    from crfterm.formats.annotations.target import Target
    from crfterm.formats.annotations.writing import format_for
    from crfterm.tagging import crf_test
    from crfterm.tagging.workers import language_of
    from crfterm.terms import marking

    if to != "crfpp" and (marginals or nbest):
        raise click.UsageError("--marginals and --nbest go with --to crfpp")
    if to == "crfpp" and (model is None or glossary or threshold is not None or jobs > 1 or least_sure_first):
        raise click.UsageError(
            "--to crfpp prints a model's best paths: give -m, and no --glossary, --threshold, --jobs or order"
        )
    tagger = None if model is None else options.tagger(model, threshold, best_path)
    corpus = options.corpus(paths, {**how, "language": how["language"] or (tagger and tagger.language)})
    to = to or format_for(output)
    printing.guard(output, [*corpus.paths, model, *options.files(*glossary)], to)
    if tagger and to == "crfpp":
        return printing.emit(crf_test.lines(tagger.model, corpus, marginals, nbest), output)
    language, documents = language_of(corpus, tagger.language if tagger else how["language"])
    chinese = None
    if tagger is None and (best_path or threshold is not None):
        if language != "zh":
            raise click.UsageError("--threshold and --best-path need a model, and the built-in one is for Chinese")
        chinese = options.tagger(None, threshold, best_path)
    usual = lists.read(glossary, language)
    tagged = marking.tag(
        documents,
        tagger,
        glossary=lambda code: usual if code == language else lists.read(glossary, code, language),
        language=how["language"],
        jobs=jobs,
        least_sure_first=least_sure_first,
        chinese=chinese,
    )
    printing.marked(tagged, to, Target(tagger.labels if tagger else [UNTYPED], predicted=True), output)
