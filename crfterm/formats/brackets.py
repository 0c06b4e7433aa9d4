"""The text unchanged but for a pair of brackets round each term."""

from collections.abc import Sequence

from crfterm.document import Document


def write(document: Document, labels: Sequence[str]) -> str:
    text, done = document.text, 0
    pieces = []
    for span in document.spans:
        pieces += [text[done : span.start], "[", span.text, "]"]
        done = span.end
    ending = "" if not text or text.endswith(("\n", "\r")) else "\n"
    return "".join(pieces) + text[done:] + ending
