"""Tagging where there is no trained model, and marking a glossary's terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from crfterm.document import Document, texts_of, without_overlaps
from crfterm.errors import CrftermError
from crfterm.joining import Marks, marked
from crfterm.languages.batches import Documents, batches, language_of, pieces
from crfterm.languages.cutting import cut_for_spans
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.spool import Spool
from crfterm.tagger import Tagger
from crfterm.tagging.confidence import by_confidence
from crfterm.tagging.spans import EVERYTHING, Wanted
from crfterm.tagging.streaming import tag_stream
from crfterm.terms.collection import Collection, searcher
from crfterm.terms.extraction import ranking
from crfterm.terms.languages import each_language
from crfterm.terms.settings import Settings, require_terms
from crfterm.terms.variants import Variants
from crfterm.workers import Workers


def tag(
    documents: Iterable[str | Document] | str,
    tagger: Tagger | None = None,
    *,
    glossary: Sequence[str] | Callable[[str], Sequence[str]] = (),
    language: str | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    least_sure_first: bool = False,
    wanted: Wanted = EVERYTHING,
    chinese: Tagger | None = None,
) -> Iterator[Document]:
    """Mark terms: the tagger's, else the built-in model's or those that `extract` keeps; and always the glossary's.

    `glossary` may be a function that gives a language's terms, and `chinese` stands in for the built-in model.
    With `least_sure_first`, each sentence comes as a document of its own.
    """
    workers, wanted = Workers(jobs, cluster), EVERYTHING if least_sure_first else wanted
    if not callable(glossary):
        require_terms("glossary", glossary)
    usual, documents = language_of(texts_of(documents), tagger.language if tagger else language)
    if chinese and usual != "zh":
        raise CrftermError("--threshold and --best-path need a model, and the built-in one is for Chinese")
    if least_sure_first and tagger is None:
        if usual != "zh":
            raise CrftermError("--least-sure-first needs a model, and the built-in one is for Chinese")
        tagger = chinese or Tagger.builtin()

    def stream(code: str, own: Iterator[Document]) -> Iterator[Document]:
        for first in own:
            own, terms = chain([first], own), glossary(code) if callable(glossary) else glossary
            model = tagger or (chinese or Tagger.builtin() if code == "zh" else None)
            apart = wanted._replace(documents=True) if terms or not (tagger or language) else wanted
            tagged = (
                tag_stream(model.model, own, workers, apart) if model else _with_method(Documents(own), code, workers)
            )
            yield from with_glossary(tagged, terms, code) if terms else tagged

    tagged = stream(usual, documents) if tagger or language else _each_in_its_language(documents, stream)
    return by_confidence(tagger.model, list(tagged)) if tagger and least_sure_first else tagged


def _each_in_its_language(
    documents: Iterator[Document], stream: Callable[[str, Iterator[Document]], Iterator[Document]]
) -> Iterator[Document]:
    """Chinese is tagged as it comes. Another language needs all its documents, so from its first the rest is read."""
    coded = each_language(documents, None, None, split=False)
    waiting: Spool[tuple[str, Document]] = Spool()

    def until_another() -> Iterator[Document]:
        for code, document in coded:
            if code != "zh":
                return waiting.append((code, document))
            yield document

    def those_in(wanted: str) -> Iterator[Document]:
        return (document for code, document in waiting if code == wanted)

    yield from stream("zh", until_another())
    for pair in coded:
        waiting.append(pair)
    codes = [code for code, _ in waiting]
    streams = {code: stream(code, those_in(code)) for code in set(codes)}
    yield from (next(streams[code]) for code in codes)


def _with_method(documents: Documents, language: str, workers: Workers) -> Iterator[Document]:
    """Every occurrence of the terms that `extract` keeps, the longest where they overlap."""
    terms = ranking(documents, language, Settings(), workers=workers)

    def marks() -> Iterator[Marks]:
        for collection, found in terms.matches(np.flatnonzero(terms.kept)):
            for piece, spans in zip(collection.documents, collection.spans(*found.leftmost_longest()[1:]), strict=True):
                yield spans, piece.tokens and replace(piece.tokens, tags=())

    found = marks()
    for document in documents:
        offsets = [offset for offset, _ in pieces(document)]
        yield marked(document, [next(found) for _ in offsets], offsets)


def with_glossary(documents: Iterable[Document], terms: Sequence[str], language: str) -> Iterator[Document]:
    """Tagged documents with the glossary's terms marked, in place of any span that they overlap."""
    rules = TokenRules(language, default_unit(language))
    variants = Variants(rules, terms)
    # In capitals too, because AIDS is no plural, and so has another key than `aids`.
    search = searcher(list(map(variants.key, [*terms, *map(str.upper, terms)])))
    for batch in batches(documents):
        collection = Collection([document.having(tokens=None) for document in batch], rules)
        collection.variants = variants
        found = search(collection).leftmost_longest()
        for document, spans in zip(batch, collection.spans(found.firsts, found.stops), strict=True):
            own = {(span.start, span.end): span for span in document.spans}
            listed = [own.get((span.start, span.end), span) for span in spans]
            document = document.having(spans=without_overlaps(listed + document.spans, len(document.text)))
            yield cut_for_spans(document, language) if listed and document.tokens else document
