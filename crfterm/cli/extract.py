"""`crfterm extract`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import percent, table
from crfterm.errors import CrftermError
from crfterm.formats import LIST_FORMATS

if TYPE_CHECKING:
    from crfterm.evaluation.lists import ListReport


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@options.model
@click.option(
    "--method",
    metavar="NAME",
    help="Rank with no model, by: specificity, frequency, pmi, weighted-pmi, t, chi-square, log-likelihood, dice, "
    "tf-idf, c-value, nc-value, weirdness, ridf, combo-basic, branching-entropy, zhang2005 or sang2014.",
)
@click.option("--top", metavar="N", type=int, help="List the first N of the whole ranking.")
@click.option("--percent", metavar="P", type=float, help="List the first P per cent of it.")
@click.option("--min-score", metavar="S", type=float, help="List the terms that score at least this.")
@click.option("--min-length", metavar="N", type=int, help="In characters for Chinese, otherwise in words.")
@click.option("--max-length", metavar="N", type=int)
@click.option("--min-frequency", metavar="N", type=int)
@click.option("--max-frequency", metavar="N", type=int)
@click.option("--stop", metavar="LIST", multiple=True, help="Leave out terms that start or end with one of these.")
@click.option("--known", metavar="LIST", multiple=True, help="Leave out these terms and their variants.")
@click.option("--decisions", metavar="FILE", multiple=True, help="Leave out the terms that a review decided on.")
@click.option("--reference", metavar="PATH", multiple=True, help="Other text, whose terms are not wanted.")
@click.option("--candidates", type=click.Choice(["ngram", "stoplist", "pattern"]), help="What a method ranks.")
@click.option("--rerank", metavar="NAME", help="A second measure, to order the first one's best.")
@click.option("--rerank-top", metavar="N", type=int, help="How many it orders (1000).")
@click.option("--seeds", metavar="LIST", multiple=True, help="For nc-value: terms whose contexts are typical.")
@click.option("--aggregate", metavar="NAME", help="For sang2014: borda, length, mean, geometric or kicker.")
@click.option("--rules", metavar="FILE", help="For zhang2005: your own lists and rules, as YAML.")
@click.option("--gold", metavar="LIST", help="Print scores against this list. The terms then go only to -o.")
@options.workers
@options.term_lists
@click.option("--to", type=click.Choice([*LIST_FORMATS, "html"]), help="By default as the output's extension says.")
@options.concepts
@options.as_json
@options.output
@options.on_error
@options.reading
def extract(
    paths: tuple[str, ...],
    model: str | None,
    gold: str | None,
    lists: options.TermLists,
    decisions: tuple[str, ...],
    to: str | None,
    concepts: bool,
    as_json: bool,
    output: str | None,
    **settings: Any,
) -> None:
    """List the terms of files, folders or standard input, best first.

    With neither a model nor a method, Chinese goes to the built-in model, and another language to specificity.
    """
    from crfterm.formats.reading import read
    from crfterm.languages.batches import Documents
    from crfterm.terms import exporting, extraction, runs
    from crfterm.terms.languages import by_language

    how = {name: settings.pop(name) for name in (*options.READING, "on_error")}
    to = options.list_format(to, as_json and not gold, output, [*LIST_FORMATS, "html"])
    if concepts and to == "html":
        raise click.UsageError("--concepts is for a spreadsheet, not for the review page")
    tagger = None if model is None else options.tagger(model)
    given, how["language"] = how["language"], how["language"] or (tagger and tagger.language)
    corpus = options.corpus(paths, how)
    corpus = corpus if settings["method"] else runs.for_model(corpus, tagger)
    reference = settings["reference"] = read(settings["reference"], language=how["language"], encoding=how["encoding"])
    others = options.files(
        gold, settings["rules"], *settings["stop"], *settings["known"], *settings["seeds"], *decisions
    )
    printing.guard(output, [*corpus.paths, *reference.paths, *others, model], to)
    decided = lists.decided(decisions)
    if decisions and not decided:
        raise CrftermError(f"{decisions[0]}: no row has a decision. For a plain list of terms, give --known.")
    listed = gold or any(settings[name] for name in ("stop", "known", "seeds"))
    documents = Documents(corpus) if listed else corpus
    languages = list(by_language(documents, given, tagger)) if listed else []
    settings |= {
        name: lists.read(settings[name], *languages, rejected=name != "seeds") for name in ("stop", "known", "seeds")
    }
    settings["known"] += [row["term"] for row in decided]
    right = lists.read([gold], *languages, verbatim=True) if gold else []
    terms = extraction.extract(documents, tagger, language=given, **settings)
    if not terms:
        more = "Try --top N, for the best of the ranking." if terms.ranked else "Most methods need a term twice."
        click.echo(f"no terms. {more}" if terms.ranked or settings["method"] else "no terms", err=True)
    if to == "html":
        printing.emit([exporting.review_page(terms, decided, Path(output or "terms").stem)], output)
    elif output or not gold:
        printing.emit(exporting.write(terms, to, by_concept=concepts), output)
    if gold:
        report = terms.evaluate(right)
        printing.result(report.as_dict(), as_json, _scores(report), None)


def _scores(report: "ListReport") -> Iterator[str]:
    term = report.term
    head = ("listed", "gold", "precision", "recall", "F")
    yield table([head, (report.listed, term.support, *map(percent, (term.precision, term.recall, term.f1)))], ">>>>>")
    whole = {"F at the gold list's length": report.f1_at_gold_length, "average precision": report.average_precision}
    whole |= {f"precision in the top {k}": precision for k, precision in report.precision_at.items()}
    yield table(((name, percent(figure)) for name, figure in whole.items()), "<>")
    bands = [(name, percent(band["recall"]), band["support"]) for name, band in report.recall_by_frequency.items()]
    yield table([("frequency in the text", "recall", "support"), *bands], "<>>")
