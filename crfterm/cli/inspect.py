"""`crfterm inspect`."""

import os
from collections.abc import Iterator
from typing import Any

import click

from crfterm.cli import options, printing
from crfterm.cli.printing import table, visible


@click.command()
@click.argument("model", metavar="MODEL")
@click.option("--explain", metavar="TEXT", help="Say why each token of this text gets its tag.")
@click.option("--top", metavar="N", type=click.IntRange(0), default=5, help="Features for each tag or token (5).")
@click.option("--from", "format", type=click.Choice(["text", "tokens"]), help="With tokens, TEXT is lines of columns.")
@options.decoding
@options.as_json
@options.output
def inspect(
    model: str,
    explain: str | None,
    top: int,
    format: str | None,
    threshold: float | None,
    best_path: bool,
    as_json: bool,
    output: str | None,
) -> None:
    """Show what a model holds, or why it tags a text as it does."""
    from crfterm.document import Document
    from crfterm.formats.annotations import bio, brackets
    from crfterm.formats.annotations.target import Target
    from crfterm.tagging import contents

    tagger = options.tagger(model, threshold, best_path)
    printing.guard(output, [model])
    if explain is None:
        held = contents.summary(tagger.model)
        strongest = contents.strongest(tagger.model, top)
        held["strongest"] = {tag: [reason._asdict() for reason in reasons] for tag, reasons in strongest.items()}
        held["transitions"] = contents.transitions(tagger.model)
        printing.result(held, as_json, _overview(held), output)
        return
    if any("\udc80" <= character <= "\udcff" for character in explain):  # bytes that the C locale left undecoded
        explain = os.fsencode(explain).decode("utf-8", "replace")
    columns = bio.read(explain, "--explain", tagger.language, tagged=False) if format == "tokens" else []
    document = columns[0] if columns else Document(explain, source="--explain")
    tokens = [
        {**vars(decision), "reasons": [reason._asdict() for reason in decision.reasons]}
        for decision in tagger.explain(document)
    ]
    marked = brackets.write(tagger.tag(document), Target(tagger.labels, predicted=True)).rstrip("\n")
    printing.result({"text": marked, "tokens": tokens}, as_json, [marked, *(_why(t, top) for t in tokens)], output)


def _overview(held: dict[str, Any]) -> Iterator[str]:
    provenance, settings = held["provenance"], held["feature_set"]
    decoding = "best path" if held["threshold"] is None else f"threshold {held['threshold']}"
    yield table(
        [
            ("feature set", provenance["features"]),
            ("language", held["language"]),
            ("tokens", held["tokens"]),
            ("labels", ", ".join(held["labels"])),
            ("tags", _pairs({key: settings[key] for key in ("scheme", "constraints")})),
            ("decoding", f"{decoding} ({provenance['decoding']})"),
            ("trained on", _pairs({**provenance["corpus"], "labels from": provenance["labels"]})),
            ("training", _pairs(settings["training"])),
            ("holds", _pairs({key: held[key] for key in ("features", "weights", "training_terms", "ngrams")})),
            *((f"glossary {name}", f"{size} terms") for name, size in held["glossaries"].items()),
            ("versions", _pairs(provenance["versions"])),
        ]
    )
    columns = [("", name, spec["kind"], _pairs(spec, but="kind")) for name, spec in settings["columns"].items()]
    yield "columns\n" + table(columns)
    yield "templates\n" + table(("", template) for template in settings["templates"])
    for tag, reasons in held["strongest"].items():
        if reasons:
            yield f"strongest for {visible(tag)}\n{_weights(reasons)}"
    if review := held["review"]:
        ranked = [{"feature": name, "weight": weight} for name, weight in review["weights"].items()]
        ranked.sort(key=lambda reason: -reason["weight"])
        extremes = ranked[:10] + ranked[10:][-10:]
        yield f"strongest corrections from {len(review['decisions'])} decisions\n{_weights(extremes)}"


def _why(token: dict[str, Any], top: int) -> str:
    def chance(probability: float | None) -> str:
        return "" if probability is None else f" ({probability:.3f})"

    shown, others = token["reasons"][:top], token["reasons"][top:]
    if others:
        shown.append({"feature": f"{len(others)} more features", "weight": sum(r["weight"] for r in others)})
    shown.append({"feature": "the tokens around it", "weight": token["neighbours"]})
    head = f"{token['token']}  {token['tag']}{chance(token['probability'])}"
    return visible(f"{head}, against {token['rival']}{chance(token['rival_probability'])}") + "\n" + _weights(shown)


def _weights(reasons: list[dict[str, Any]]) -> str:
    return table((("", f"{reason['weight']:+.3f}", reason["feature"]) for reason in reasons), "<>")


def _pairs(values: dict[str, Any], but: str = "") -> str:
    return ", ".join(f"{key} {value}" for key, value in values.items() if key != but)
