"""The text of a formatted document, gathered run by run."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate, compress

import regex

from crfterm.document import Document, Range
from crfterm.formats.documents import verbatim
from crfterm.languages.forms import CJK, has_letter_or_digit

_TYPEWRITER = regex.compile(r"(?i)mono(?!type)|courier|consol|menlo|monaco|cmtt|sftt|typewriter|(?<!uni)code|等宽")
_MATHEMATICAL = regex.compile(r"(?i)math(?!jax_main)|mathjax|katex|cm(?:mi|sy|ex)|ms[ab]m|[tp]x(?:mi|sy)|mt.?extra")
_WIDE = rf"[{CJK}\u3000-\u303f\uff01-\uff60“”]"
_WRAP = regex.compile(rf"(?<={_WIDE})[ ]?\r[ ]?|[ ]?\r[ ]?(?={_WIDE})")
_SPACE = regex.compile(r"[ \t\r\n\f\xa0]+")
_IDLE = regex.compile(r"\A\s+|(?<!\s)\s++\Z|(?<=[ \r\n])[ \r]+")
_NARROW = regex.compile(rf"(?:(?!{_WIDE}).)+", regex.DOTALL)
_LETTER = regex.compile(rf"(?![{CJK}])\p{{L}}")
_WORD = regex.compile(rf"\p{{L}}{{4}}|\p{{Lu}}{{2}}|[{CJK}]")
_OF_CODE = regex.compile(r"[={}#\\]|\w[(\[_]\S")
_CITATION = regex.compile(r"\[?\d[\d,–\- ]*\]?")
_CITED = regex.compile(rf"(?:\p{{L}}{{4}}|[{CJK}])\Z")  # not m², nor ¹³C
_COMMENTED = regex.compile(rf"""(?:[ -~\t]*\s)?(?:\#|//|/\*)\s*{_WIDE}|\#\s|[ -~]*(?:\(\w?|= |"")["'][ -~]*{_WIDE}""")


class Kind(Enum):
    PROSE = auto()
    VERBATIM = auto()
    TYPEWRITTEN = auto()
    """Code, unless most of the document is in such a font and reads as prose."""
    ITALIC = auto()
    """A formula, if it holds no word."""
    RAISED = auto()
    """A citation, if it is a number after a word."""


def kind_of_font(name: str) -> Kind:
    if _MATHEMATICAL.search(name):
        return Kind.VERBATIM
    return Kind.TYPEWRITTEN if _TYPEWRITER.search(name) else Kind.PROSE


def looks_like_code(text: str) -> bool:
    return 100 * len(_OF_CODE.findall(text)) > len(text)


Run = tuple[str, Kind]


class Prose:
    """Paragraphs are set apart by a blank line. One that is all code or formula is left out."""

    def __init__(self) -> None:
        self._paragraphs: list[list[Run | None]] = [[]]

    def add(self, text: str, kind: Kind = Kind.PROSE) -> None:
        """White space counts as one space, and a line end beside a Chinese character as none."""
        if text:
            self._paragraphs[-1].append((_SPACE.sub(lambda gap: "\r" if "\n" in gap[0] else " ", text), kind))

    def gap(self, character: str) -> None:
        """A TAB or a line end that is meant."""
        self._paragraphs[-1].append((character, Kind.PROSE))

    def end_paragraph(self) -> None:
        if self._paragraphs[-1]:
            self._paragraphs.append([])

    def start_page(self) -> None:
        self._paragraphs[-1].append(None)

    def document(self, source: str) -> Document:
        runs = [run for paragraph in self._paragraphs for run in paragraph if run]
        typed, others = ("".join(text for text, own in runs if own is kind) for kind in (Kind.TYPEWRITTEN, Kind.PROSE))
        all_typed = len(_LETTER.findall(typed)) > len(_LETTER.findall(others)) + 100 and not looks_like_code(typed)
        pieces, pages, length = [], [], 0
        ranges: list[Range] = []
        for paragraph in self._paragraphs:
            text, own, starts = _joined(paragraph, all_typed)
            own = verbatim.merged([*own, *verbatim.inline(text)])
            if has_letter_or_digit(Document(text, verbatim=own).masked()):
                pieces.append(text)
                ranges += [(length + start, length + end) for start, end in own]
                pages += [length + start for start in starts]
                length += len(text) + 2
            else:
                pages += [length] * len(starts)
        text = "\n\n".join(pieces) + "\n" * bool(pieces)
        ranges = verbatim.merged([*ranges, *verbatim.find(text)])
        return Document(text, id=source, source=source, verbatim=ranges, pages=pages)


def _joined(paragraph: list[Run | None], all_typed: bool) -> tuple[str, list[Range], list[int]]:
    """A paragraph's text, what of it is verbatim, and where pages start in it."""
    raw = "".join(run[0] for run in paragraph if run)
    kept = [True] * len(raw)
    for match in (*_WRAP.finditer(raw), *_IDLE.finditer(raw)):
        kept[match.start() : match.end()] = [False] * len(match[0])
    offsets = [0, *accumulate(kept)]
    ranges, pages, done = [], [], 0
    for run in paragraph:
        if run is None:
            pages.append(offsets[done])
        else:
            end = done + len(run[0])
            own = _code(*run, raw[max(done - 4, 0) : done], raw[end : end + 1], all_typed)
            ranges += [(offsets[done + start], offsets[done + stop]) for start, stop in own]
            done += len(run[0])
    text, ranges = "".join(compress(raw, kept)).replace("\r", " "), verbatim.merged(ranges)
    # The Chinese of a comment or a string is set in another font than its code.
    typed = next((run[1] for run in paragraph if run and run[0].strip()), None) is Kind.TYPEWRITTEN
    if typed and ranges and _COMMENTED.match(text):
        ranges = [(0, len(text))]
    return text, ranges, pages


def _code(text: str, kind: Kind, before: str, following: str, all_typed: bool) -> Iterator[Range]:
    variable = kind is Kind.ITALIC and not _WORD.search(text) and following != "-"
    citation = kind is Kind.RAISED and _CITATION.fullmatch(text) and _CITED.search(before)
    if kind is Kind.VERBATIM or variable or citation:
        yield 0, len(text)
    elif kind is Kind.TYPEWRITTEN and not all_typed:
        yield from (match.span() for match in _NARROW.finditer(text))
