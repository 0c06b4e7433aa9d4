"""`crfterm check`."""

from collections.abc import Iterator
from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import table
from crfterm.errors import quote


@click.command()
@click.argument("paths", metavar="CORPUS...", nargs=-1)
@options.feature_set
@click.option("--sentences", metavar="N", type=click.IntRange(0), default=1, help="Show the features of this many (1).")
@options.untyped
@options.as_json
@options.output
@options.reading
def check(
    paths: tuple[str, ...],
    features: str | None,
    overrides: dict[str, str],
    sentences: int,
    untyped: bool,
    as_json: bool,
    output: str | None,
    **how: Any,
) -> None:
    """Show what a corpus holds and what is wrong with it.

    With --features, also show each token's columns and features. For plain text, add --from text.
    """
    from crfterm.experiments import checking
    from crfterm.tagging.preparing import Options, prepare

    corpus = options.corpus(paths, how, annotated=True)
    printing.guard(output, [*corpus.paths, *options.feature_files(features, overrides)])
    prepared = prepare(corpus, Options(features, overrides, how["language"], untyped))
    found = checking.survey(prepared)
    if features or overrides:
        found |= checking.features(prepared, sentences)
    printing.result(found, as_json, _blocks(found), output)


def _blocks(found: dict[str, Any]) -> Iterator[str]:
    yield table((key.replace("_", " "), value) for key, value in found.items() if isinstance(value, str | int))
    yield (table([("label", "spans"), *found["labels"].items()], "<>") if found["spans"] else "no term is marked")
    for problem in found["problems"]:
        examples = table(("", example["where"], quote(example["text"])) for example in problem["examples"])
        yield f"{problem['kind']}: {problem['count']}\n{examples}"
    if found["spans"] and not found["problems"]:
        yield "no problems found"
    if "templates" in found:
        yield table([("template", "features"), *found["templates"].items()], "<>")
    for sentence in found.get("examples", ()):
        rows = [(token["token"], token["tag"], *token["columns"].values()) for token in sentence]
        yield table([("token", "tag", *sentence[0]["columns"]), *rows])
        yield table((token["token"], token["tag"], " | ".join(token["features"])) for token in sentence)
