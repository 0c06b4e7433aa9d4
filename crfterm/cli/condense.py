"""`crfterm condense`."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from crfterm.cli import options, printing

if TYPE_CHECKING:
    from crfterm.domains.layers import Condensed


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1)
@options.model
@click.option("--keep", metavar="FRACTION", type=float, help="Give only the layer of this size, such as 0.25.")
@options.as_json
@options.output
@options.reading
def condense(
    paths: tuple[str, ...], model: str | None, keep: float | None, as_json: bool, output: str | None, **how: Any
) -> None:
    """Shorten documents to the sentences that carry their terms, in nested layers or to a given size."""
    from crfterm.domains import layers

    if (output or "").lower().endswith((".docx", ".pdf", ".xlsx", ".html")):
        raise click.UsageError("the output is plain text, or JSON")
    corpus = options.corpus(paths, how)
    printing.guard(output, [*corpus.paths, model])
    tagger = None if model is None else options.tagger(model)
    found = layers.condense(corpus, tagger, keep=keep, language=how["language"])
    as_json = as_json or (output or "").lower().endswith(".json")
    printing.result(list(map(_record, found)), as_json, _blocks(found, keep is None), output)


def _record(condensed: "Condensed") -> dict[str, Any]:
    layers = [
        {
            "size": layer.size,
            "terms": layer.terms,
            "sentences": [{"start": span.start, "end": span.end, "text": span.text} for span in layer.sentences],
        }
        for layer in condensed.layers
    ]
    return {"id": condensed.document.id, "layers": layers}


def _blocks(found: Sequence["Condensed"], layered: bool) -> Iterator[str]:
    """A layer shows what it adds to the one before."""
    from crfterm.languages.forms import on_one_line

    for condensed in found:
        if len(found) > 1:
            yield f"# {condensed.document.id}"
        shown: set[Any] = set()
        for number, layer in enumerate(condensed.layers, 1):
            terms = "; ".join(term for term in layer.terms if term not in shown)
            head = [f"## Layer {number}, {layer.size:.0%} of the text: {terms}"] * layered
            yield "\n".join([*head, *(on_one_line(span.text) for span in layer.sentences if span not in shown)])
            shown.update(layer.terms, layer.sentences)
