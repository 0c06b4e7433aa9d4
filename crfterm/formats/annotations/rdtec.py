"""ACL RD-TEC's inline XML: Paper > Section > S, with `<term class="…">` in the text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from crfterm.document import UNTYPED, Document, Problem, Span
from crfterm.errors import CrftermError
from crfterm.formats import xml

_HEADINGS = ("Title", "SectionTitle")


def looks_like_rdtec(text: str) -> bool:
    return re.match(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*-->\s*)*<Paper\b", text) is not None


def read(text: str, source: str) -> Document:
    """Each sentence is a paragraph of the text. Headings were not annotated, and are left out."""
    root = xml.parse(text, source)
    if root.tag != "Paper":
        raise CrftermError(f"{source}: RD-TEC's XML starts with <Paper>, and this with <{root.tag}>")
    whole, spans = "", []
    try:
        pieces = list(_pieces(root))
    except RecursionError:
        raise CrftermError(f"{source}: its elements are nested too deeply") from None
    for piece, label in pieces:
        if piece is None:
            whole = whole.rstrip() + "\n\n" * bool(whole.strip())
            continue
        piece = re.sub(r"\s+", " ", piece)
        piece = piece.lstrip() if not whole or whole[-1].isspace() else piece
        if label and (term := piece.strip()):
            start = len(whole) + piece.index(term)
            spans.append(Span(start, start + len(term), term, label))
        whole += piece
    title = " ".join("".join(text for each in root.iter("Title") for text in each.itertext()).split())
    lost = ["".join(term.itertext()) for heading in _HEADINGS for term in root.iterfind(f".//{heading}//term")]
    problems = [Problem("terms in a heading, left out", source, term, lost=True) for term in lost]
    inner = ["".join(term.itertext()) for term in root.iterfind(".//term//term")]
    problems += [Problem("terms inside a term, left out", source, term, lost=True) for term in inner]
    return Document(
        whole.rstrip(), spans, root.get("acl-id", source), {"title": title}, source=source, problems=problems
    )


def _pieces(element: Element) -> Iterator[tuple[str | None, str]]:
    """Runs of text, each with its label if it is a term; None where a sentence ends."""
    if element.tag == "term":
        yield "".join(element.itertext()), element.get("class") or UNTYPED
    elif element.tag not in _HEADINGS:
        edge: list[tuple[str | None, str]] = [(None, "")] * (element.tag in ("Section", "S"))
        yield from [*edge, (element.text or "", "")]
        for child in element:
            yield from _pieces(child)
            yield child.tail or "", ""
        yield from edge
