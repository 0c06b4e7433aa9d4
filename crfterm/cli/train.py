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
@click.option("--glossary", metavar="LIST", multiple=True, help="Train on raw text and these terms or decisions.")
@click.option("--keywords", is_flag=True, help="Train on raw documents and their own keywords.")
@options.term_lists
@options.untyped
@options.reading
def train(
    paths: tuple[str, ...],
    output: str,
    features: str | None,
    overrides: dict[str, str],
    dev: tuple[str, ...],
    raw: tuple[str, ...],
    glossary: tuple[str, ...],
    keywords: bool,
    lists: options.TermLists,
    untyped: bool,
    **how: Any,
) -> None:
    """Train a tagger on an annotated corpus, or on raw text and a list of terms."""
    from crfterm.formats.reading import FORMAT_OF_SUFFIX, read
    from crfterm.tagger import Tagger
    from crfterm.terms.languages import by_language
    from crfterm.terms.supervision import train_from_terms

    if output == "-":
        raise click.UsageError("a model is written to a file, not to standard output")
    if Path(output).suffix.lower() in (".txt", ".tsv", *FORMAT_OF_SUFFIX) and Path(output).exists():
        raise click.UsageError(f"{output} looks like a corpus, and would be lost. Name a model, such as my.crfterm.")
    from_terms = bool(glossary) or keywords
    if from_terms and raw:
        raise click.UsageError("with --glossary or --keywords all the text is raw, so give it without --raw")
    corpus = options.corpus(paths, how, annotated=not from_terms)
    held_out = read(dev, annotated=True, **options.any_format(how) if from_terms else how)
    extra = read(raw, language=how["language"], encoding=how["encoding"])
    others = [*options.feature_files(features, overrides), *options.files(*glossary)]
    printing.guard(output, [*corpus.paths, *held_out.paths, *extra.paths, *others])
    with printing.progress() as progress:
        common: dict[str, Any] = {"dev": held_out if dev else None, "overrides": overrides, "progress": progress}
        if from_terms:
            documents = list(corpus)
            language = next(iter(by_language(documents, how["language"])))
            decisions = lists.decisions(glossary)
            # A list that is under review counts only for its decisions.
            terms = lists.read([path for path in glossary if not lists.decisions([path])], language)
            tagger = train_from_terms(
                documents, terms, features, keywords=keywords, decisions=decisions, language=how["language"], **common
            )
        else:
            tagger = Tagger.train(corpus, features, untyped=untyped, language=how["language"], raw=extra, **common)
    tagger.save(output)
    provenance = tagger.model.provenance
    decoding = "best path" if tagger.threshold is None else f"threshold {tagger.threshold}"
    if tagger.model.review:
        accepted = sum(decisions.values())
        made = f"with {accepted} accepted and {len(decisions) - accepted} rejected terms"
    else:
        made = (
            f"feature set {provenance.features}, {provenance.corpus['sentences']} sentences, "
            f"{provenance.corpus['spans']} spans, {len(tagger.model.index)} features\n"
            f"decoding: {decoding} ({provenance.decoding})"
        )
    click.echo(f"wrote {output}: {made}", err=True)
