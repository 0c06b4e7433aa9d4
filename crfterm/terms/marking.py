"""Tagging where there is no trained model, and marking a glossary's terms."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from crfterm.document import Document, texts_of, without_overlaps
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.tagger import Tagger
from crfterm.tagging.workers import batches, language_of
from crfterm.terms.collection import Collection
from crfterm.terms.extraction import extract
from crfterm.terms.settings import require_terms


def tag(
    documents: Iterable[str | Document] | str,
    tagger: Tagger | None = None,
    *,
    glossary: Sequence[str] = (),
    language: str | None = None,
    jobs: int = 1,
) -> Iterator[Document]:
    """Mark terms: the tagger's, else the built-in model's or those that `extract` keeps; and always the glossary's."""
    require_terms("glossary", glossary)
    language, documents = language_of(texts_of(documents), tagger.language if tagger else language)
    if tagger is None and language == "zh":
        tagger = Tagger.builtin()
    tagged = tagger.tag_all(documents, jobs) if tagger else with_method(documents, language)
    return with_glossary(tagged, glossary, language) if glossary else tagged


def with_method(documents: Iterable[Document], language: str) -> Iterator[Document]:
    """Every occurrence of the terms that `extract` keeps, the longest where they overlap."""
    ranking = extract(documents, language=language).ranking
    found = ranking.occurrences.where(ranking.kept[ranking.occurrences.strings]).leftmost_longest()
    for document, spans in zip(ranking.collection.documents, ranking.collection.spans(*found[1:]), strict=True):
        yield replace(document, spans=spans, tokens=document.tokens and replace(document.tokens, tags=()))


def with_glossary(documents: Iterable[Document], terms: Sequence[str], language: str) -> Iterator[Document]:
    """Tagged documents with the glossary's terms marked, in place of any span that they overlap."""
    rules = TokenRules(language, default_unit(language))
    for batch in batches(documents):
        collection = Collection([Document(document.text) for document in batch], rules, terms)
        # In capitals too, because AIDS is no plural, and so has another key than `aids`.
        found = collection.find([*terms, *map(str.upper, terms)]).leftmost_longest()
        for document, spans in zip(batch, collection.spans(found.firsts, found.stops), strict=True):
            own = {(span.start, span.end): span for span in document.spans}
            marked = [own.get((span.start, span.end), span) for span in spans]
            yield replace(document, spans=without_overlaps(marked + document.spans, len(document.text)))
