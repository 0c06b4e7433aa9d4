"""ACL RD-TEC's inline XML: Paper > Section > S, with `<term class="…">` in the text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from crfterm.document import UNTYPED, Document, Span
from crfterm.errors import CrftermError
from crfterm.formats import xml


def looks_like_rdtec(text: str) -> bool:
    return re.match(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*-->\s*)*<Paper\b", text) is not None


def read(text: str, source: str) -> Document:
    """Each sentence is a paragraph of the text. Headings were not annotated, so only one with a term is kept."""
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
    return Document(whole.rstrip(), spans, root.get("acl-id", source), {"title": title}, source=source)


def _pieces(element: Element) -> Iterator[tuple[str | None, str]]:
    """Runs of text, each with its label if it is a term; None where a sentence ends."""
    if element.tag == "term":
        yield "".join(element.itertext()), element.get("class") or UNTYPED
    elif element.tag not in ("Title", "SectionTitle") or element.find(".//term") is not None:
        yield None, ""
        yield element.text or "", ""
        for child in element:
            yield from _pieces(child)
            yield child.tail or "", ""
        yield None, ""
