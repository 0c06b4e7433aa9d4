"""What is irregular in a corpus. Nothing is changed or left out without being counted here."""

import logging
from collections.abc import Iterable, Iterator

from crfterm.document import Document, Problem, without_overlaps
from crfterm.errors import quote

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


def _beyond_tags(document: Document) -> Iterator[Problem]:
    """Spans that tags cannot hold as they are. Scoring counts them all the same."""
    tokens = document.tokens
    if tokens is None or not document.spans:
        return
    longest_first = sorted(document.spans, key=lambda span: (span.start - span.end, span.start, span.label))
    flat = set(without_overlaps(longest_first, len(document.text)))
    for span, first, stop in zip(document.spans, *tokens.covering(document.spans), strict=True):
        if span not in flat:
            kind = "spans nested in or overlapping a longer one, scored but not trained on"
        elif first >= stop or (tokens.starts[first], tokens.ends[stop - 1]) != (span.start, span.end):
            kind = "spans whose edges are not those of tokens, scored as given but trained on as whole tokens"
        else:
            continue
        yield Problem(kind, document.where(span.start), span.text)
