"""`crfterm bilingual` and `crfterm paraphrases`."""

from functools import partial
from typing import Any

import click

from crfterm.cli import options, printing


@click.command()
@click.argument("paths", metavar="PARALLEL...", nargs=-1)
@click.option("--source", metavar="CODE", help="The language of the terms. By default, the file's own source.")
@click.option("--target", metavar="CODE", help="The language of the translations.")
@options.model
@click.option("--terms", metavar="LIST", multiple=True, help="Look up these terms, and list every one.")
@click.option("--glossary", metavar="FILE", multiple=True, help="A client's translations, which win.")
@click.option("--top", metavar="N", type=int, help="List the first N terms.")
@click.option("--inconsistent", is_flag=True, help="List only the terms that are translated in more than one way.")
@click.option("--memory-sheet", metavar="NAME", help="In parallel text that is a workbook: a sheet's name or number.")
@options.term_lists
@options.list_output
@options.parallel
def bilingual(
    paths: tuple[str, ...],
    model: str | None,
    terms: tuple[str, ...],
    glossary: tuple[str, ...],
    top: int | None,
    inconsistent: bool,
    memory_sheet: str | None,
    lists: options.TermLists,
    to: str | None,
    concepts: bool,
    as_json: bool,
    output: str | None,
    **how: Any,
) -> None:
    """List the terms of a translation memory, or other parallel text, with their translations."""
    from crfterm.bilingual import glossaries
    from crfterm.bilingual.loading import read_parallel
    from crfterm.formats.lists.glossary import read_translations

    to, inputs = options.list_format(to, as_json, output), options.inputs(paths)
    printing.guard(output, [*options.files(*inputs, *terms, *glossary, how["alignments"]), model], to)
    tagger = None if model is None else options.tagger(model)
    bitext = read_parallel(inputs, sheet=memory_sheet, **how)
    source, target = bitext.source.language, bitext.target.language
    click.echo(f"{len(bitext.files)} pairs, from {source} into {target}", err=True)
    client: dict[str, list[str]] = {}
    for path in glossary:
        own = read_translations(path, bitext.source.tag, bitext.target.tag, lists.sheet, lists.encoding)
        client |= {term: [*client.get(term, ()), *targets] for term, targets in own.items()}
        click.echo(f"{path}: {len(own)} terms, such as {next(iter(own))} → {next(iter(own.values()))[0]}", err=True)
    asked = lists.read(terms, source, verbatim=True) if terms else None
    found = glossaries.translations(bitext, tagger, terms=asked, glossary=client, top=top, inconsistent=inconsistent)
    termbase = partial(glossaries.as_concepts, found, bitext) if concepts or to.startswith("tbx") else None
    printing.rows(glossaries.Translation, found, termbase, to, output)


@click.command()
@click.argument("paths", metavar="PARALLEL...", nargs=-1)
@click.option("--language", metavar="CODE", help="The language of the phrases. By default, the file's own source.")
@click.option("--pivot", metavar="CODE", help="The other language, in a memory of more than two.")
@click.option("-m", "--model", metavar="MODEL", help="A tagger whose spans are the chunks. By default, as in `tag`.")
@click.option("--top", metavar="N", type=int, default=500, help="List this many pairs (500).")
@click.option("--min-count", metavar="N", type=int, default=3, help="A phrase must be aligned this often (3).")
@click.option("--nested", is_flag=True, help="Allow a pair of which one holds the other.")
@click.option("--latin", is_flag=True, help="Allow digits, and Latin letters in Chinese.")
@click.option("--no-filters", "filters", flag_value=False, default=True, help="Allow punctuation too.")
@click.option("--no-chunks", "chunks", flag_value=False, default=True, help="Allow phrases that no tagger marks.")
@click.option("--no-rerank", "rerank", flag_value=False, default=True, help="Order by probability alone.")
@click.option("--context-only", is_flag=True, help="Rerank as the paper does.")
@click.option("--window", metavar="N", type=int, default=2, help="The words of context on each side (2).")
@options.list_output
@options.parallel
def paraphrases(
    paths: tuple[str, ...],
    language: str | None,
    pivot: str | None,
    model: str | None,
    to: str | None,
    concepts: bool,
    as_json: bool,
    output: str | None,
    alignments: str | None,
    encoding: str | None,
    **settings: Any,
) -> None:
    """List pairs of phrases that say the same, found through their translations."""
    from crfterm.bilingual import paraphrasing
    from crfterm.bilingual.loading import read_parallel

    to, inputs = options.list_format(to, as_json, output), options.inputs(paths)
    printing.guard(output, [*options.files(*inputs, alignments), model], to)
    tagger = None if model is None else options.tagger(model)
    bitext = read_parallel(inputs, source=language, target=pivot, alignments=alignments, encoding=encoding)
    found = paraphrasing.paraphrases(bitext, tagger, **settings)
    if not found:
        click.echo("no paraphrases. With little text, try --min-count 1.", err=True)
    termbase = partial(paraphrasing.as_concepts, found, bitext) if concepts or to.startswith("tbx") else None
    printing.rows(paraphrasing.Paraphrase, found, termbase, to, output)
