"""The lines of a PDF's pages, with their places and fonts."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from crfterm.formats.documents.prose import Kind, Run, kind_of_font
from crfterm.formats.files import Source, UnreadableError
from crfterm.languages.forms import characters

_PDFIUM = Lock()  # it is not safe in threads
_SOFT_HYPHENS = "\x02\xad\ufffe"


class Box(NamedTuple):
    """In points from the top left of the page as it is shown."""

    left: float
    top: float
    right: float
    bottom: float


class Line(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float
    characters: list[Run]
    sizes: Counter[float]
    size: float
    """That of most of its characters."""

    @property
    def text(self) -> str:
        return "".join(character for character, _ in self.characters)


class Page(NamedTuple):
    lines: list[Line]
    width: float
    height: float
    has_pictures: bool


def read(source: Source) -> list[Page]:
    try:
        with _PDFIUM, pypdfium2.PdfDocument(source.data()) as pdf:
            return [_page(page) for page in pdf]
    except pypdfium2.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        fault = "has a password. Save a copy with none." if locked else "not a PDF, or a damaged one"
        raise UnreadableError(f"{source.name}: {fault}") from None


class _Glyph(NamedTuple):
    character: str
    kind: Kind
    size: float
    box: Box
    space: bool | None
    """Whether the file has a space before it; None if PDFium guesses so."""


def _page(page: Any) -> Page:
    _outline_blanks(page)
    rows: list[list[_Glyph]] = []
    for glyph in _glyphs(page):
        if not rows or not _beside(rows[-1], glyph):
            rows.append([])
        rows[-1].append(glyph)
    pictures = not rows and next(page.get_objects(), None) is not None
    width, height = page.get_size()
    page.close()
    return Page(list(map(_line, rows)), width, height, pictures)


def _outline_blanks(page: Any) -> None:
    """Text in a font that is neither embedded nor installed covers no area, and PDFium would leave some of it out."""
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        left, bottom, right, top = text.get_bounds()
        if min(right - left, top - bottom) < 0.01:
            raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_SetStrokeWidth(text, 1)
            raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)  # so that it is measured again


def _glyphs(page: Any) -> Iterator[_Glyph]:
    text, edges, turns = page.get_textpage(), page.get_bbox(), page.get_rotation() // 90
    fonts: dict[int | None, tuple[Kind, float]] = {}
    space: bool | None = False
    for index in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, index))
        if character.isspace():
            space = True if space or not raw.FPDFText_IsGenerated(text, index) else None
            continue
        run = ctypes.cast(raw.FPDFText_GetTextObject(text, index), ctypes.c_void_p).value
        kind, size = fonts.get(run) or fonts.setdefault(run, _font(text, index))
        box = _shown(text.get_charbox(index, loose=True), edges, turns)
        yield _Glyph("-" if character in _SOFT_HYPHENS else characters(character), kind, size, box, space)
        space = False


def _line(glyphs: list[_Glyph]) -> Line:
    if any(b.box.left < a.box.left - 1.4 * a.size for a, b in pairwise(glyphs)):  # a second font was drawn afterwards
        glyphs.sort(key=lambda glyph: glyph.box.left)
    sizes = Counter(glyph.size for glyph in glyphs)
    size = max(sizes, key=sizes.__getitem__)
    usual = next(glyph.box for glyph in glyphs if glyph.size == size)
    gaps = [(glyph.box.left - last.box.right) / size for last, glyph in pairwise(glyphs)]
    spaces = [gap for gap, glyph in zip(gaps, glyphs[1:], strict=True) if gap > 0.15 and glyph.space is not False]
    # A gap divides the cells of a table if it is wide, and not merely as wide as all those of a justified line.
    justified = spaces and max(spaces) < 1.15 * min(spaces) and (len(spaces) > 1 or any(g.space for g in glyphs))
    widest = (8 if len(spaces) == 1 else 12) if justified else min(max(2.5 * min(spaces, default=1), 0.8), 1.5)
    runs = [(glyphs[0].character, glyphs[0].kind)]
    for (last, glyph), gap in zip(pairwise(glyphs), gaps, strict=True):
        if gap > widest:
            runs.append(("\t", Kind.PROSE))
        elif glyph.space or (glyph.space is None and gap > (0.6 if glyph.character > "\u2e7f" else 0.12)):
            runs.append((" ", glyph.kind if glyph.kind is last.kind else Kind.PROSE))
        raised = glyph.kind is Kind.PROSE and glyph.size < 0.9 * size and glyph.box.bottom < usual.bottom - 0.2 * size
        runs.append((glyph.character, Kind.RAISED if raised else glyph.kind))
    return Line(
        glyphs[0].box.left, max(glyph.box.right for glyph in glyphs), usual.top, usual.bottom, runs, sizes, size
    )


def _font(text: Any, index: int) -> tuple[Kind, float]:
    name, matrix = ctypes.create_string_buffer(256), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    raw.FPDFText_GetMatrix(text, index, matrix)
    size = abs(raw.FPDFText_GetFontSize(text, index)) * (matrix.c**2 + matrix.d**2) ** 0.5
    font = name.value.decode("latin-1").rpartition("+")[2]
    italic = kind_of_font(font) is Kind.PROSE and "italic" in font.lower()
    return Kind.ITALIC if italic else kind_of_font(font), round(size, 1) or 1


def _shown(box: tuple[float, ...], page: tuple[float, ...], turns: int) -> Box:
    width, height = page[2] - page[0], page[3] - page[1]
    shown = Box(box[0] - page[0], page[3] - box[3], box[2] - page[0], page[3] - box[1])
    for _ in range(turns):
        shown = Box(height - shown.bottom, shown.left, height - shown.top, shown.right)
        width, height = height, width
    return shown


def _beside(row: list[_Glyph], glyph: _Glyph) -> bool:
    """Whether a character goes on with a line, if only as a subscript."""
    last, box = row[-1].box, glyph.box
    shared = min(last.bottom, box.bottom) - max(last.top, box.top)
    ahead = box.left > min(last.left - 2 * glyph.size, row[0].box.right)
    return ahead and shared >= 0.35 * min(last.bottom - last.top, box.bottom - box.top)
