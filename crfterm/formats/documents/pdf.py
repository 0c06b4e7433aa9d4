"""The prose of a PDF: its lines joined into paragraphs, without running headers and page numbers."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

import regex

from crfterm.document import Document
from crfterm.formats.documents import pages, pdf_lines
from crfterm.formats.documents.pdf_lines import Line, Page
from crfterm.formats.documents.prose import Kind, Prose, looks_like_code
from crfterm.formats.files import Source, UnreadableError
from crfterm.languages.general import mended
from crfterm.languages.identify import identify, unspaced_language

_MARGIN = 0.15  # of the page's height
_BULLET = regex.compile(r"[•·●○■▪◦\uf000-\uf0ff]|[-–*] |[(（]?\d{1,2}[)）、]|\d{1,2}\.\s|\[\d+\] ?\S")
_FIRST_WORD = regex.compile(r"\p{Ps}?[!-~\p{Latin}]*")
_BROKEN = regex.compile(r"(?r)[^\W\d\p{Han}]+[-‐]\Z")
_UNMAPPED = regex.compile(r"[\0-\x08\x0e-\x1f\ufffd\p{Co}]")

_log = logging.getLogger(__name__)


def read(source: Source) -> Document:
    sheets = pdf_lines.read(source)
    bodies = _without_running_lines(sheets)
    lines = [(number, line) for number, body in enumerate(bodies) for line in body]
    texts = [line.text for _, line in lines]
    _check(source, sheets, texts)
    pitches = [
        b.bottom - a.bottom for body in bodies for a, b in pairwise(body) if 0 < b.bottom - a.bottom < 3 * a.size
    ]
    # Where most paragraphs are short, the usual step is the one between paragraphs.
    pitch = sorted(pitches)[len(pitches) // 4] if pitches else 0
    compounds = set(regex.findall(r"\b\p{L}++[-‐]\p{L}++", "\n".join(texts).lower(), overlapped=True))
    prose, started, language = Prose(), 0, None
    for index, (number, line) in enumerate(lines):
        for _ in range(started, number + 1):
            prose.start_page()
        started = number + 1
        near = [other for _, other in lines[max(index - 4, 0) : index + 5]]
        wraps = index + 1 < len(lines) and _wraps(line, lines[index + 1][1], near, pitch, sheets[number].width)
        broken = wraps and _BROKEN.search(texts[index])
        if broken and (rest := regex.match(r"[^\W\d\p{Han}]+", texts[index + 1])):
            language = language or ("en" if unspaced_language(texts) else identify(texts))
            hyphenated = (broken[0] + rest[0]).lower() in compounds
            if not hyphenated and "-" not in mended(f"{broken[0]}\n{rest[0]}", language):
                line.characters.pop()
        for kind, run in groupby(line.characters, lambda character: character[1]):
            for cell, text in enumerate(_whole("".join(character for character, _ in run)).split("\t")):
                if cell:
                    prose.gap("\t")
                prose.add(text, kind)
        if not wraps:
            prose.end_paragraph()
        elif not broken:
            prose.add("\n")
    return prose.document(source.name)


def _whole(text: str) -> str:
    """PDFium gives a character beyond U+FFFF as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _check(source: Source, sheets: Sequence[Page], texts: Sequence[str]) -> None:
    text = "".join(texts)
    if 4 * len(_UNMAPPED.findall(text)) > len(text):
        raise UnreadableError(f"{source.name}: its fonts do not say which characters they draw. Run OCR on it first.")
    if not any(map(str.isalpha, text)):
        raise UnreadableError(f"{source.name}: the PDF has no text. If it is a scan, run OCR on it first.")
    if scanned := [number for number, sheet in enumerate(sheets, 1) if sheet.has_pictures]:
        _log.warning(
            "%s: %d of %d pages have no text, the first being page %d. If they are scans, run OCR on them.",
            source.name, len(scanned), len(sheets), scanned[0],
        )  # fmt: skip


def _without_running_lines(sheets: Sequence[Page]) -> list[list[Line]]:
    sizes = sum((line.sizes for sheet in sheets for line in sheet.lines), Counter[float]())
    usual = max(sizes, key=sizes.__getitem__, default=0)
    dropped: set[int] = set()
    for at_top in (True, False):
        # For each page, its lines from one edge inward, each with its distance from that edge.
        inward = [
            sorted(((line.top if at_top else s.height - line.bottom, line) for line in s.lines), key=lambda x: x[0])
            for s in sheets
        ]
        margins = [_margin(lines, sheet.height) for lines, sheet in zip(inward, sheets, strict=True)]
        counts = pages.running([[(line.text, round(line.size)) for line in margin] for margin in margins])
        for margin, count, lines, sheet in zip(margins, counts, inward, sheets, strict=True):
            dropped.update(map(id, margin[:count]))
            # Small print at the very edge need not come again: a section may have a single page.
            edge = [line for distance, line in lines[: len(margin)] if distance < 0.08 * sheet.height]
            if len(edge) == len(margin) < len(lines):
                dropped.update(id(line) for line in edge if line.size < usual)
    return [[line for line in sheet.lines if id(line) not in dropped] for sheet in sheets]


def _margin(inward: Sequence[tuple[float, Line]], height: float) -> list[Line]:
    """The outermost lines, as far as a gap that sets them off from the rest."""
    outer = [line for distance, line in inward[:5] if distance < _MARGIN * height]
    rows = [*(distance for distance, _ in inward[:9]), height, 3 * height]
    apart = []
    for n, line in enumerate(outer, 1):
        step, further = (
            rows[n] - rows[n - 1],
            next(row for row in rows[n:] if row > rows[n] + 3 or row == rows[-1]) - rows[n],
        )
        if step > 1.5 * line.size and abs(step - further) > 1:  # the rows of a table are far apart too, but evenly
            apart.append(n)
    return outer[: max(apart, default=0)]


def _wraps(line: Line, following: Line, near: Sequence[Line], pitch: float, width: float) -> bool:
    """Whether a line stops only because its column does."""
    size, step = line.size, following.bottom - line.bottom
    if abs(following.size - size) > 0.15 * size and following.sizes[size] == 0 and line.sizes[following.size] == 0:
        return False
    if step > max(1.3 * pitch, 1.7 * size) and following.left < line.right:
        return False
    if _BULLET.match(following.text) or _is_code(line, following):
        return False
    column = [other.right for other in near if abs(other.left - line.left) < 4 * size and other.size == size]
    right = max(line.right, median(sorted(column)[-3:]))
    if "\t" in line.text or right - line.left < 0.22 * width:
        return False
    word = _FIRST_WORD.match(following.text)
    return line.right + size * (2.5 + 0.6 * len(word[0] if word else "")) > right


def _is_code(line: Line, following: Line) -> bool:
    """A line in a typewriter font may also be one of a document that is all set so."""
    kinds, later = ({kind for text, kind in each.characters if text.strip()} for each in (line, following))
    if kinds == {Kind.TYPEWRITTEN}:
        return later != kinds or looks_like_code(line.text)
    return kinds <= {Kind.VERBATIM, Kind.TYPEWRITTEN} or (
        line.characters[0][1] is Kind.TYPEWRITTEN and "#" in line.text
    )
