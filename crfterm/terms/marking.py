"""Tagging where there is no trained model, and marking a glossary's terms."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from crfterm.document import Document, without_overlaps
from crfterm.languages.forms import written
from crfterm.languages.identify import UNSPACED, identify, language_code
from crfterm.languages.rules import TokenRules
from crfterm.tagger import Tagger
from crfterm.tagging.workers import batches
from crfterm.terms.collection import Collection
from crfterm.terms.extraction import extract
from crfterm.terms.from_model import tidied
from crfterm.terms.tidying import is_term


def language_of(documents: Iterable[Document], language: str | None) -> tuple[str, Iterator[Document]]:
    """The language, as given or as the first documents look, and all the documents, still unread beyond those."""
    parts = batches(documents)
    first = next(parts, [])
    language = language_code(language) if language else identify([document.text for document in first])
    return language, chain(first, chain.from_iterable(parts))


def with_builtin(tagger: Tagger, documents: Iterable[Document], jobs: int) -> Iterator[Document]:
    """The built-in model's spans, held to the same rules as a term list."""
    for document in tagger.tag_all(documents, jobs):
        yield replace(document, spans=[span for span in tidied(document, "zh") if is_term(written(span.text), "zh")])


def with_method(documents: Iterable[Document], language: str) -> Iterator[Document]:
    """Every occurrence of the terms that `extract` keeps, the longest where they overlap."""
    ranking = extract(documents, language=language).ranking
    found = ranking.occurrences.where(ranking.kept[ranking.occurrences.strings]).leftmost_longest()
    for document, spans in zip(ranking.collection.documents, ranking.collection.spans(*found[1:]), strict=True):
        yield replace(document, spans=spans, tokens=document.tokens and replace(document.tokens, tags=()))


def with_glossary(documents: Iterable[Document], terms: Sequence[str], language: str) -> Iterator[Document]:
    """Tagged documents with the glossary's terms marked, in place of any span that they overlap."""
    rules = TokenRules(language, "char" if language in UNSPACED else "word")
    for batch in batches(documents):
        collection = Collection([Document(document.text) for document in batch], rules, terms)
        found = collection.find(terms).leftmost_longest()
        for document, spans in zip(batch, collection.spans(found.firsts, found.stops), strict=True):
            own = {(span.start, span.end): span for span in document.spans}
            marked = [own.get((span.start, span.end), span) for span in spans]
            yield replace(document, spans=without_overlaps(marked + document.spans, len(document.text)))
