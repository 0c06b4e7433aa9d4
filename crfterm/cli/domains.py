"""`crfterm domains`."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import percent, table


def _floors(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> dict[str, float]:
    try:
        return {name: float(score) for name, _, score in (each.rpartition("=") for each in given)}
    except ValueError:
        raise click.BadParameter("write a number, or CATEGORY=NUMBER") from None


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1)
@options.model
@click.option("--method", metavar="NAME", default="distinctive", help="distinctive, zhang-li, tf-idf or frequency.")
@click.option("--top", metavar="N", type=int, help="List this many for each category (200).")
@click.option("--min-score", metavar="[CATEGORY=]S", multiple=True, callback=_floors, help="List those that reach S.")
@click.option("--root", metavar="N", type=float, help="For zhang-li: 1 favours everyday words, 6 specialist ones (2).")
@click.option("--words", metavar="LIST", multiple=True, help="More words and terms to look for.")
@click.option("--category-key", metavar="KEY", default="category", help="In JSONL, the key that holds the category.")
@click.option("--gold", metavar="LISTS", help="Print scores against an expert's lists. The terms then go only to -o.")
@click.option(
    "--test", metavar="CORPUS", multiple=True, help="Print how well the lists tell these documents' categories."
)
@options.term_lists
@options.list_output
@options.reading
def domains(
    paths: tuple[str, ...],
    model: str | None,
    gold: str | None,
    test: tuple[str, ...],
    words: tuple[str, ...],
    lists: options.TermLists,
    to: str | None,
    concepts: bool,
    as_json: bool,
    output: str | None,
    **settings: Any,
) -> None:
    """List each category's vocabulary, from a folder for each category or from JSONL with a `category` key."""
    from dataclasses import astuple, fields

    from crfterm.domains import scoring
    from crfterm.domains.categories import categories_of
    from crfterm.domains.vocabularies import vocabularies
    from crfterm.formats.lists import glossary, writing
    from crfterm.formats.reading import read
    from crfterm.languages.batches import language_of
    from crfterm.terms.listing import Term

    how, scored = {name: settings.pop(name) for name in options.READING}, bool(gold or test)
    to = options.list_format(to, as_json and not scored, output)
    tagger = None if model is None else options.tagger(model)
    corpus, held_out = options.corpus(paths, how), read(test, **how)
    printing.guard(output, [*corpus.paths, *held_out.paths, *options.files(gold, *words), model], to)
    language, documents = language_of(corpus, how["language"])
    expert = glossary.read_by_category(gold, language, lists.column, lists.sheet, lists.encoding) if gold else {}
    tests = list(held_out)
    answers = categories_of(tests, settings["category_key"])
    found = vocabularies(documents, tagger, words=lists.read(words, language), language=how["language"], **settings)
    if output or not scored:
        header = ["category", *(field.name for field in fields(Term))]
        rows = [(name, *astuple(term)) for name, terms in found.items() for term in terms]
        printing.emit(writing.write(header, rows, to, by_concept=concepts), output)
    if scored:
        terms = {name: [term.term for term in own] for name, own in found.items()}
        scores: dict[str, Any] = {"accuracy": scoring.vote(terms, tests, answers)} if test else {}
        if gold:
            scores["categories"] = {name: own._asdict() for name, own in scoring.agreement(terms, expert).items()}
        printing.result(scores, as_json, _blocks(scores), None)


def _blocks(scores: dict[str, Any]) -> Iterator[str]:
    if "categories" in scores:
        head = ("category", "listed", "gold", "shared", "precision", "recall", "top 10", "top 100")
        rows = [
            (name, own["listed"], own["gold"], own["shared"], *map(percent, figures))
            for name, own in scores["categories"].items()
            for figures in [(own["precision"], own["recall"], *map(own["precision_at"].get, (10, 100)))]
        ]
        yield table([head, *rows], "<>>>>>>>")
    if "accuracy" in scores:
        yield f"accuracy of the vote  {percent(scores['accuracy'])}"
