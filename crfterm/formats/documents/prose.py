"""The text of a formatted document, gathered run by run."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import accumulate, compress

import regex

from crfterm.document import Document, Range
from crfterm.formats.documents import verbatim
from crfterm.languages.forms import CJK

_TYPEWRITER = regex.compile(r"(?i)mono(?!type)|courier|consol|menlo|monaco|cmtt|sftt|typewriter|(?<!uni)code|等宽")
_MATHEMATICAL = regex.compile(r"(?i)math(?!jax_main)|mathjax|katex|cm(?:mi|sy|ex)|ms[ab]m|[tp]x(?:mi|sy)|mt.?extra")
_WIDE = rf"[{CJK}\u3000-\u303f\uff01-\uff60“”]"
_WRAP = regex.compile(rf"(?<={_WIDE})[ ]?\r[ ]?|[ ]?\r[ ]?(?={_WIDE})")
_SPACE = regex.compile(r"[ \t\r\n\f\xa0]+")
_IDLE = regex.compile(r"\A\s+|(?<!\s)\s++\Z|(?<=[ \r\n])[ \r]+")
_NARROW = regex.compile(rf"(?:(?!{_WIDE}).)+", regex.DOTALL)
_LETTER = regex.compile(rf"(?![{CJK}])\p{{L}}")
_WORD = regex.compile(rf"\p{{L}}{{4}}|\p{{Lu}}{{2}}|[{CJK}]")
_COMMENTED = regex.compile(r"""#|//|/\*|["']""")


class Kind(Enum):
    PROSE = auto()
    VERBATIM = auto()
    TYPEWRITTEN = auto()
    """Code, unless the whole document is in such a font."""
    ITALIC = auto()
    """A formula, if it holds no word."""


def kind_of_font(name: str) -> Kind:
    if _MATHEMATICAL.search(name):
        return Kind.VERBATIM
    return Kind.TYPEWRITTEN if _TYPEWRITER.search(name) else Kind.PROSE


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
        letters = dict.fromkeys(Kind, 0)
        for text, kind in (run for paragraph in self._paragraphs for run in paragraph if run):
            letters[kind] += len(_LETTER.findall(text))
        all_typed = letters[Kind.TYPEWRITTEN] > 30 * letters[Kind.PROSE] + 200
        pieces, pages, length = [], [], 0
        ranges: list[Range] = []
        for paragraph in self._paragraphs:
            text, own, starts = _joined(paragraph, all_typed)
            own = verbatim.merged([*own, *verbatim.inline(text)])
            if any(map(str.isalnum, Document(text, verbatim=own).masked())):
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
            own = _code(*run, raw[done + len(run[0]) : done + len(run[0]) + 1], all_typed)
            ranges += [(offsets[done + start], offsets[done + end]) for start, end in own]
            done += len(run[0])
    text, ranges = "".join(compress(raw, kept)).replace("\r", " "), verbatim.merged(ranges)
    if ranges and ranges[0][0] == 0 and _COMMENTED.search(text, 0, ranges[0][1]) and not text.endswith(("。", ".")):
        ranges = [(0, len(text))]  # the Chinese of a comment or a string is set in another font
    return text, ranges, pages


def _code(text: str, kind: Kind, following: str, all_typed: bool) -> Iterator[Range]:
    if kind is Kind.VERBATIM or (kind is Kind.ITALIC and not _WORD.search(text) and following[:1] != "-"):
        yield 0, len(text)
    elif kind is Kind.TYPEWRITTEN and not all_typed:
        yield from (match.span() for match in _NARROW.finditer(text))
