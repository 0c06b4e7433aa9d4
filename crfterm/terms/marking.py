"""Tagging where there is no trained model, and marking a glossary's terms."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from crfterm.document import Document, texts_of, without_overlaps
from crfterm.errors import CrftermError
from crfterm.languages.identify import identify_among
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.spool import Spool
from crfterm.tagger import Tagger
from crfterm.tagging.confidence import by_confidence
from crfterm.tagging.workers import batches, language_of
from crfterm.terms.collection import Collection
from crfterm.terms.extraction import ranking
from crfterm.terms.settings import Settings, require_terms


def tag(
    documents: Iterable[str | Document] | str,
    tagger: Tagger | None = None,
    *,
    glossary: Sequence[str] = (),
    language: str | None = None,
    jobs: int = 1,
    least_sure_first: bool = False,
) -> Iterator[Document]:
    """Mark terms: the tagger's, else the built-in model's or those that `extract` keeps; and always the glossary's.

    With `least_sure_first`, each sentence comes as a document of its own.
    """
    require_terms("glossary", glossary)
    usual, documents = language_of(texts_of(documents), tagger.language if tagger else language)
    if tagger is None and usual == "zh" and (language or least_sure_first):
        tagger = Tagger.builtin()
    if tagger:
        tagged = tagger.tag_all(documents, jobs)
    elif least_sure_first:
        raise CrftermError("--least-sure-first needs a model, and the built-in one is for Chinese")
    else:
        tagged = _with_method(list(documents), usual) if language else _each_in_its_language(documents, usual, jobs)
    tagged = with_glossary(tagged, glossary, usual) if glossary else tagged
    return by_confidence(tagger.model, list(tagged)) if tagger and least_sure_first else tagged


def _each_in_its_language(documents: Iterator[Document], usual: str, jobs: int) -> Iterator[Document]:
    """Chinese is tagged as it comes. Another language needs all its documents, so from its first the rest is read."""
    coded = ((identify_among(document.masked(), usual), document) for document in documents)
    waiting: Spool[tuple[str, Document]] = Spool()

    def until_another() -> Iterator[Document]:
        for code, document in coded:
            if code != "zh":
                return waiting.append((code, document))
            yield document

    yield from _builtin(until_another(), jobs)
    for pair in coded:
        waiting.append(pair)
    others: dict[str, list[Document]] = {}
    for code, document in (pair for pair in waiting if pair[0] != "zh"):
        others.setdefault(code, []).append(document)
    streams = {code: _with_method(own, code) for code, own in others.items()}
    streams["zh"] = _builtin((document for code, document in waiting if code == "zh"), jobs)
    yield from (next(streams[code]) for code, _ in waiting)


def _builtin(documents: Iterator[Document], jobs: int) -> Iterator[Document]:
    for first in documents:
        yield from Tagger.builtin().tag_all(chain([first], documents), jobs)


def _with_method(documents: Sequence[Document], language: str) -> Iterator[Document]:
    """Every occurrence of the terms that `extract` keeps, the longest where they overlap."""
    terms = ranking(documents, language, Settings())
    found = terms.occurrences.where(terms.kept[terms.occurrences.strings]).leftmost_longest()
    for document, spans in zip(terms.collection.documents, terms.collection.spans(*found[1:]), strict=True):
        tokens = document.tokens and replace(document.tokens, tags=())
        yield replace(document, spans=spans, tokens=tokens, problems=(), discontinuous=())


def with_glossary(documents: Iterable[Document], terms: Sequence[str], language: str) -> Iterator[Document]:
    """Tagged documents with the glossary's terms marked, in place of any span that they overlap."""
    rules = TokenRules(language, default_unit(language))
    for batch in batches(documents):
        collection = Collection([Document(d.text, verbatim=d.verbatim) for d in batch], rules, terms)
        # In capitals too, because AIDS is no plural, and so has another key than `aids`.
        found = collection.find([*terms, *map(str.upper, terms)]).leftmost_longest()
        for document, spans in zip(batch, collection.spans(found.firsts, found.stops), strict=True):
            own = {(span.start, span.end): span for span in document.spans}
            marked = [own.get((span.start, span.end), span) for span in spans]
            yield replace(document, spans=without_overlaps(marked + document.spans, len(document.text)))
