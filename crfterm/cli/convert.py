"""`crfterm convert`."""

from collections.abc import Sequence
from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.errors import CrftermError
from crfterm.formats import LIST_FORMATS, MARKED_FORMATS

_TOLD_BY_SUFFIX = ("bio", "jsonl", "conllu", "html", "csv", "xlsx", "tbx")


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@click.option(
    "--to",
    type=click.Choice([*MARKED_FORMATS, "text", *LIST_FORMATS]),
    help="The output's format, unless its extension says.",
)
@options.concepts
@options.output
@options.untyped
@options.term_lists
@options.reading
def convert(
    paths: tuple[str, ...],
    to: str | None,
    concepts: bool,
    output: str | None,
    untyped: bool,
    lists: options.TermLists,
    **how: Any,
) -> None:
    """Turn annotations, or a term list, into another format. What that cannot hold is reported."""
    from crfterm.formats.output import suffix_of

    suffix = suffix_of(output)[1:]
    if to is None and suffix not in _TOLD_BY_SUFFIX:
        raise click.UsageError("give the output's format with --to")
    to = to or suffix
    if to in LIST_FORMATS:
        _term_list(options.inputs(paths), to, concepts, output, lists, how)
    elif concepts:
        raise click.UsageError("--concepts is for a term list")
    else:
        _annotations(paths, to, output, untyped, how)


def _annotations(paths: Sequence[str], to: str, output: str | None, untyped: bool, how: dict[str, Any]) -> None:
    from crfterm.document import Labels, labels_of
    from crfterm.formats.annotations.target import Target

    corpus = options.corpus(paths, how, annotated=None)
    printing.guard(output, corpus.paths, to)
    documents = [document.relabelled(Labels(True)) if untyped else document for document in corpus]
    if to == "text":
        return printing.emit((d.text + "\n" * (not d.text.endswith("\n")) for d in documents), output)
    labels = sorted({*labels_of(documents), *(parts[0].label for d in documents for parts in d.discontinuous)})
    printing.marked(documents, to, Target(labels), output, corpus.language)
    click.echo(f"read {len(documents)} documents with {sum(len(d.spans) for d in documents)} spans", err=True)


def _term_list(
    paths: Sequence[str], to: str, by_concept: bool, output: str | None, lists: options.TermLists, how: dict[str, Any]
) -> None:
    from crfterm.formats.files import sources
    from crfterm.formats.lists import concepts, glossary, sheets, writing
    from crfterm.languages.identify import language_code

    printing.guard(output, options.files(*paths), to)
    language, encoding = how["language"] and language_code(how["language"]), lists.encoding or how["encoding"]
    given = [(source, lists.column, lists.sheet, language, encoding) for path in paths for source in sources(path)]
    if len(given) == 1 and not by_concept and to not in writing.TERMBASES:
        table = glossary.read_table(*given[0])
        return printing.emit(sheets.write(table.header, table.typed_rows(), to), output)
    found = concepts.distinct(concept for arguments in given for concept in glossary.read_concepts(*arguments))
    decisions = lists.decisions(paths)
    found = [concept for concept in found if decisions.get(concept.terms[0].text, True)]
    if not found:
        raise CrftermError(f"{paths[0]}: the list has no terms")
    printing.emit(writing.write_concepts(found, to), output)
    languages = dict.fromkeys(term.language for concept in found for term in concept.terms)
    click.echo(f"wrote {len(found)} concepts in {', '.join(languages)}", err=True)
