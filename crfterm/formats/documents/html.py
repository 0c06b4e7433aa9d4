"""The prose of a web page."""

import re
from typing import Any

from lxml import etree

from crfterm.document import Document
from crfterm.formats.documents.prose import Kind, Prose, kind_of_font
from crfterm.formats.files import UnreadableError

_UNREAD = "head script style template noscript svg canvas iframe object nav button select textarea rt rp del annotation"
_BLOCKS = (
    "address article aside blockquote caption center dd details div dl dt figcaption figure footer form h1 h2 h3 h4 h5 "
    "h6 header hr li main ol p pre section summary table td th tr ul"
)
_ROLES = {
    **dict.fromkeys(_UNREAD.split(), "unread"),
    **dict.fromkeys(_BLOCKS.split(), "block"),
    **dict.fromkeys(("code", "kbd", "samp", "tt", "var", "math", "mjx-container"), "verbatim"),
}
_VERBATIM_CLASS = re.compile(
    r"(?i)(?:^|\s)(?:math|katex|mathjax\S*|mwe-math\S*|sourcecode|codehilite|hljs|footnote-ref|linenos)(?:\s|$)"
)
_UNREAD_CLASS = re.compile(r"(?:^|\s)(?:headerlink|katex-html|mw-editsection|breadcrumbs?|sr-only)(?:\s|$)")
_EARLY_END = re.compile(r"(?i)</(?:html|body)\s*>|\0")  # the parser would stop there, and a browser does not
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden")
_FONT = re.compile(r"font-family:([^;,]*)")


def read(text: str, source: str) -> Document:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_EARLY_END.sub("", text).encode("utf-8", "replace") or b" ", parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnreadableError(f"{source}: its HTML cannot be read to the end, as when elements nest 2,000 deep")
    prose, kinds = Prose(), [Kind.PROSE]
    if root is None:
        return prose.document(source)
    walk, has_paragraphs = etree.iterwalk(root, ("start", "end")), root.find(".//p") is not None
    for event, element in walk:
        role = _role(element)
        if _ROLES.get(element.tag) == "block":
            prose.end_paragraph()
        if event == "end":
            kinds.pop()
            prose.add(element.tail or "", kinds[-1])
            continue
        kinds.append(Kind.VERBATIM if role == "verbatim" else _kind(element, kinds[-1], has_paragraphs))
        if role == "unread":
            walk.skip_subtree()
        elif element.tag == "br":
            prose.gap("\n")
        else:
            prose.add(element.text or "", kinds[-1])
    return prose.document(source)


def _role(element: Any) -> str:
    classes = element.get("class", "")
    of_the_site = element.get("role") in ("navigation", "banner", "contentinfo", "search") or (
        element.tag in ("header", "footer")
        and not element.xpath("ancestor::article|ancestor::main|ancestor::section|.//h1")
    )
    if of_the_site or "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        return "unread"
    if _UNREAD_CLASS.search(classes):
        return "unread"
    cites = element.tag == "sup" and element.find("a") is not None
    return "verbatim" if cites or _VERBATIM_CLASS.search(classes) else _ROLES.get(element.tag, "")


def _kind(element: Any, outer: Kind, has_paragraphs: bool) -> Kind:
    """A page that has no paragraphs but `pre` is plain text."""
    if outer is Kind.VERBATIM:
        return outer
    if element.tag == "pre":
        return Kind.VERBATIM if has_paragraphs else Kind.TYPEWRITTEN
    if element.tag == "sup":
        return Kind.RAISED
    font = _FONT.search(element.get("style", ""))
    return kind_of_font(font[1]) if font else outer
