"""From paths to parallel text."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from crfterm.errors import CrftermError, quote
from crfterm.formats.files import LINE_END, PathLike, Source, UnreadableError, sources
from crfterm.formats.lists import grids, heads
from crfterm.formats.lists.table import ListTable
from crfterm.formats.parallel import gettext, memories, moses
from crfterm.formats.parallel.pairs import Pairs, Phrase
from crfterm.languages.identify import fitting

_XML = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<(?:tmx|xliff)\b")
_QUOTED = re.compile(r'(?<![^\t\r\n])"(?:[^"\t]|"")*+"(?![^\t\r\n])')
_KINDS = "TMX, XLIFF, PO, two columns, or two files with a sentence a line"

_log = logging.getLogger(__name__)


class Parallel(NamedTuple):
    files: list[Pairs]
    phrases: list[Phrase]


def read(
    paths: Iterable[PathLike], wanted: Sequence[str] = (), encoding: str | None = None, sheet: str | None = None
) -> Parallel:
    """`wanted` are the languages to take from a file that has more than two."""
    found, single = Parallel([], []), []
    for source in chain.from_iterable(map(sources, paths)):
        try:
            text = "" if source.suffix in (".xlsx", ".xlsm") else source.text(encoding)
        except UnreadableError as error:
            if not source.folder:
                raise
            _log.warning("skipped %s", error)
            continue
        if source.suffix in (".po", ".pot") or re.match(r'(?:\s*#.*\n)*+\s*msg(?:id|ctxt) "', text[:20_000]):
            found.files.append(gettext.read(text, source.name))
        elif source.suffix.endswith(("tmx", "xlf", "xliff")) or _XML.match(text):
            found.files.append(memories.read(text, source.name, wanted))
        elif moses.looks_like_table(text):
            found.phrases.extend(moses.table(text, source.name))
        elif source.suffix in (".xlsx", ".xlsm", ".csv"):
            found.files.append(_columns(grids.read(source, sheet, encoding), source.name, wanted))
        elif rows := _divided(text, source):
            found.files.append(_columns(rows, source.name, wanted))
        else:
            single.append((source, LINE_END.split(text.removesuffix("\n").removesuffix("\r"))))
    found.files.extend(_line_aligned(single))
    return found


def _divided(text: str, source: Source) -> grids.Grid:
    """The lines' cells, if most have a TAB or ` ||| `."""
    lines = [(number, line) for number, line in enumerate(LINE_END.split(_rejoined(text)), 1) if line.strip()]
    for mark in ("\t", " ||| "):
        if 2 * sum(mark in line for _, line in lines) > len(lines):
            rows = [[grids.unquoted(cell.strip()) for cell in line.split(mark)] for _, line in lines]
            width = sorted(map(len, rows))[len(rows) // 2]
            for (number, line), row in zip(lines, rows, strict=True):
                if any(row[width:]):
                    raise CrftermError(
                        f"{source.name}:{number}: expected {width} columns, but found more: {quote(line)}"
                    )
            return rows
    return []


def _rejoined(text: str) -> str:
    """A spreadsheet quotes a cell that has a line break. Such cells are put on one line if that evens out the rows."""

    def is_even(own: str) -> bool:
        return len({line.count("\t") for line in LINE_END.split(own) if line.strip()}) == 1

    if "\t" not in text or is_even(text):
        return text
    joined = _QUOTED.sub(lambda cell: LINE_END.sub(" ", cell[0]), text)
    return joined if is_even(joined) else text


def _columns(rows: grids.Grid, name: str, wanted: Sequence[str]) -> Pairs:
    table = ListTable.of(name, *heads.split(rows))
    stated = {number: head.language for number, head in enumerate(table.heads) if head.language}
    if len(stated) == 2 and len(set(stated.values())) == 1:  # `English TAB 英语` is a pair, and no header
        table, stated = ListTable.of(name, [], rows), {}
    named = [n for role in ("source", "word", "target") for n, head in enumerate(table.heads) if head.role == role]
    asked = [
        n for n, tag in stated.items() if any(fitting(each, list(stated.values()))[:1] == [tag] for each in wanted)
    ]
    asked = sorted({*asked, *list(stated)[: len(asked) == 1]})
    choices = [asked, list(stated), named, list(range(len(table.header))), table.wordy()]
    numbers = next((choice for choice in choices if len(choice) == 2), None)
    if numbers is None:
        raise CrftermError(f"{name}: expected two columns of text. Of more, head them by language, and name two.")
    return Pairs.of(name, [stated.get(n, "") for n in numbers], [[row[n] for n in numbers] for row in table.rows])


def _line_aligned(single: Sequence[tuple[Source, list[str]]]) -> Iterator[Pairs]:
    """Two files are a pair. Of more, those are whose names differ only in a language, as in dev.en and dev.zh."""
    groups: dict[str, list[tuple[Source, list[str], str]]] = {}
    for source, lines in single:
        path = PurePath(source.name)
        pieces = re.split(r"(?<!\bzh)[._](?![A-Z]{2}\b)|(?<=\bzh)\.", path.name)
        number = max((n for n, piece in enumerate(pieces) if heads.head_of(piece).language), default=None)
        language = "" if number is None else heads.head_of(pieces.pop(number)).language
        groups.setdefault("" if len(single) == 2 else str(path.parent / ".".join(pieces)), []).append(
            (source, lines, language)
        )
    for group in groups.values():
        if len(group) != 2:
            problem = f"{group[0][0].name}: is not parallel text, which is {_KINDS}"
            if not group[0][0].folder or len(group) > 2 or group[0][2]:
                raise CrftermError(problem)
            _log.warning("skipped %s", problem)
            continue
        (one, first, language), (other, second, translated) = group
        shorter = min(len(first), len(second))
        if any(map(str.strip, first[shorter:] + second[shorter:])):
            raise CrftermError(
                f"{one.name} has {len(first)} lines, and {other.name} has {len(second)}. They must have as many."
            )
        yield Pairs(one.name, (language, translated), (first[:shorter], second[:shorter]))
