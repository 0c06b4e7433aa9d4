"""The prose of a Word document, with its changes accepted: body, tables, text boxes and notes."""

import re
from collections.abc import Mapping
from typing import Any

from docx.opc.package import OpcPackage
from docx.oxml.parser import parse_xml

from crfterm.document import Document
from crfterm.formats import xml
from crfterm.formats.documents.prose import Kind, Prose, kind_of_font
from crfterm.formats.files import Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Deleted text; the copy of a text box for old versions of Word; a phonetic guide; properties.
_UNREAD = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "sectPr"}
_CODE_STYLE = re.compile(
    r"(?i)^(?:source |html |inline )?code ?(?:block|char|listing|snippet)?$"
    r"|verbatim|^(?:源|程序)?代码块?$|^公式$|note reference"
)
# The font Symbol draws Greek letters for these codes.
_GREEK = {
    0xF000 + ord(code): letter
    for codes, letters in [("abgdezhqiklmnxoprstufcyw", "αβγδεζηθικλμνξοπρστυφχψω"), ("GDQLXPSFYW", "ΓΔΘΛΞΠΣΦΨΩ")]
    for code, letter in zip(codes, letters, strict=True)
}
_CONTENTS_STYLE = re.compile(r"(?i)toc \d|目录 ?\d")


def read(source: Source) -> Document:
    with xml.package(source, "a Word document") as file:
        package = OpcPackage.open(file)
        main = package.main_document_part
        parts = {rel.reltype.rpartition("/")[2]: rel.target_part for rel in main.rels.values() if not rel.is_external}
        reader = _Reader(_styles(parse_xml(parts["styles"].blob)) if "styles" in parts else {})
        for part in (main, *(parts[name] for name in ("footnotes", "endnotes") if name in parts)):
            root = parse_xml(part.blob)
            if not root.tag.startswith(_W):
                raise ValueError("not WordprocessingML")
            reader.read(root, Kind.PROSE)
    return reader.prose.document(source.name)


def _styles(root: Any) -> dict[str, Kind | None]:
    """What text in each style is; None for a table of contents, which only repeats headings."""
    kinds: dict[str, Kind | None] = {}
    for style in root.iterfind(f"{_W}style"):
        name, parent = _value(style, "name"), kinds.get(_value(style, "basedOn"), Kind.PROSE)
        own = Kind.VERBATIM if _CODE_STYLE.search(name) else _font(style) or parent
        kinds[style.get(f"{_W}styleId")] = None if _CONTENTS_STYLE.match(name) else own
    return {name: kind for name, kind in kinds.items() if kind is not Kind.PROSE}


class _Reader:
    """python-docx's own `text` leaves out inserted text and text boxes, so its elements are walked here."""

    def __init__(self, styles: Mapping[str, Kind | None]) -> None:
        self.prose, self._styles = Prose(), styles
        self._boxes: list[Any] = []

    def read(self, parent: Any, kind: Kind) -> None:
        for element in parent:
            name = xml.name(element)
            if name == "p":
                self._paragraph(element)
            elif name == "r" and element.tag.startswith(_W):
                if _value(element, "rPr/vanish", "0") in ("0", "false"):
                    styled = self._styles.get(_value(element, "rPr/rStyle"))
                    styled = Kind.RAISED if _value(element, "rPr/vertAlign") == "superscript" else styled
                    self.read(element, kind if kind is Kind.VERBATIM else styled or _font(element) or kind)
            elif name == "t":
                self.prose.add((element.text or "").translate(_GREEK), kind)
            elif name == "sym":
                code = int(element.get(f"{_W}char", "20"), 16) | 0xF000
                self.prose.add(_GREEK.get(code, "□") if element.get(f"{_W}font") == "Symbol" else "□", kind)
            elif name in ("tab", "br", "cr"):
                self.prose.gap("\t" if name == "tab" else "\n")
            elif name == "noBreakHyphen":
                self.prose.add("-", kind)
            elif name == "object":  # such as a formula of MathType
                self.prose.add("□", Kind.VERBATIM)
            elif name == "txbxContent":
                self._boxes.append(element)
            elif name not in _UNREAD:
                self.read(element, Kind.VERBATIM if name == "oMath" else kind)

    def _paragraph(self, element: Any) -> None:
        if kind := self._styles.get(_value(element, "pPr/pStyle"), Kind.PROSE):
            self.read(element, kind)
        if element.find(f"{_W}pPr/{_W}rPr/{_W}del") is None:  # else its end was deleted, and the next one joins it
            self.prose.end_paragraph()
        boxes, self._boxes = self._boxes, []
        for box in boxes:  # after the paragraph, since the anchor may be in the middle of a term
            self.read(box, Kind.PROSE)


def _font(element: Any) -> Kind | None:
    fonts = element.find(f"{_W}rPr/{_W}rFonts")
    return kind_of_font(name) if fonts is not None and (name := fonts.get(f"{_W}ascii")) else None


def _value(element: Any, path: str, default: str = "") -> str:
    child = element.find("/".join(_W + step for step in path.split("/")))
    return default if child is None else str(child.get(f"{_W}val", "1"))
