"""What is irregular in a corpus. Nothing is changed or left out without being counted here."""

import logging
from collections.abc import Iterable, Iterator, Sequence

from crfterm.document import Document, Problem, labels_of
from crfterm.errors import CrftermError, quote
from crfterm.languages.cutting import across_sentences
from crfterm.schemes import chunks_of

_log = logging.getLogger(__name__)


def problems(documents: Iterable[Document]) -> dict[str, list[Problem]]:
    """The problems of documents that are cut, by kind."""
    kinds: dict[str, list[Problem]] = {}
    for document in documents:
        for problem in (*document.problems, *_beyond_tags(document)):
            kinds.setdefault(problem.kind, []).append(problem)
    return kinds


def warn(documents: Iterable[Document]) -> None:
    for kind, found in problems(documents).items():
        _log.warning("%s: %d, the first at %s: %s", kind, len(found), found[0].where, quote(found[0].text))


def shared(training: Iterable[Document], held_out: Iterable[Document]) -> int:
    """How many held-out documents are training documents too; 0 if so few that it may be chance."""
    texts = {document.text for document in training}
    held_out = list(held_out)
    count = sum(document.text in texts for document in held_out)
    return count if 10 * count > len(held_out) else 0


def check_dev(training: Iterable[Document], dev: Sequence[Document]) -> None:
    require_spans(dev, "the dev set")
    if count := shared(training, dev):
        _log.warning("%d of the dev documents are also training documents, so its scores are too high", count)


def require_spans(documents: Sequence[Document], name: str) -> None:
    if not any(document.text.strip() for document in documents):
        raise CrftermError(f"{name} has no sentences")
    if not labels_of(documents):
        raise CrftermError(
            f"{documents[0].source or name}: no term is marked anywhere in {name}. "
            'A column file needs tags other than O, and JSONL needs "spans".'
        )


def _beyond_tags(document: Document) -> Iterator[Problem]:
    """Spans that tags cannot hold as they are. Scoring counts them all the same."""
    tokens = document.tokens
    if tokens is None or not document.spans:
        return
    yield from across_sentences(document, tokens)
    chunks = chunks_of(document)
    for span in document.spans:
        if span not in chunks:
            kind = "spans nested in or overlapping a longer one, scored but not trained on"
        elif (tokens.starts[chunks[span].first], tokens.ends[chunks[span].stop - 1]) != (span.start, span.end):
            kind = "spans whose edges are not those of tokens, scored as given but trained on as whole tokens"
        else:
            continue
        yield Problem(kind, document.where(span.start), span.text)
