"""From files to a Bitext, in the direction that is asked for."""

import logging
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

import numpy as np

from crfterm.bilingual.bitext import Bitext, Side
from crfterm.document import Ints
from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike, flattened, sources
from crfterm.formats.parallel import moses, reading
from crfterm.formats.parallel.pairs import Pairs, Phrase
from crfterm.languages.identify import OTHER, UNSPACED, fitting, identify, language_code, primary


def read_parallel(
    *paths: PathLike | Iterable[PathLike],
    source: str | None = None,
    target: str | None = None,
    alignments: PathLike | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Bitext:
    """Parallel text, in the direction that is asked for, or else in that of its first file."""
    flat = flattened(paths)
    asked = ["-".join([language_code(tag), *re.split("[-_]", tag)[1:]]) if tag else "" for tag in (source, target)]
    files, phrases = reading.read(flat, list(filter(None, asked)), encoding, sheet)
    table = Pairs.of("the phrase table", ("", ""), [phrase[:2] for phrase in phrases])
    has_text, files = bool(files), [own for own in files or [table] if any(map(_translated, *own.sides))]
    if not files:
        raise CrftermError(f"{flat[0]}: holds no translated text")
    tags = _tags(files[0], asked)
    rows = [
        (pair[::-1] if turned else pair, PurePath(own.name).name, turned)
        for own in files
        for turned in [_is_turned(own, tags)]
        for pair in zip(*own.sides, strict=True)
        if alignments or _translated(*pair)
    ]
    if len(rows) < 200 and not alignments and not phrases:
        logging.getLogger(__name__).warning("%d pairs are too few to align well: check every row", len(rows))
    sides = [Side([pair[n] for pair, _, _ in rows], tags[n], tokenised=alignments is not None) for n in (0, 1)]
    if phrases and _is_turned(table, tags):
        phrases = [Phrase(phrase.target, phrase.source, phrase.weight) for phrase in phrases]
    links = None if alignments is None else _given_links(alignments, sides, [turned for _, _, turned in rows])
    return Bitext(sides[0], sides[1], [name for _, name, _ in rows], phrases, links, has_text)


def _translated(source: str, target: str) -> bool:
    return bool(source.strip() and target.strip()) and source.strip() != target.strip()


def _languages(pairs: Pairs) -> list[str]:
    """As the file states them, or as they look."""
    found = [tag or identify(side) for tag, side in zip(pairs.languages, pairs.sides, strict=True)]
    if found[0] == found[1] and (all(pairs.languages) or found[0] == "en"):
        raise CrftermError(f"{pairs.name}: both of its sides are in {found[0]}")
    return found


def _tags(first: Pairs, asked: Sequence[str]) -> list[str]:
    """Those of the source and the target: as asked for, and with the region that the first file gives."""
    order = slice(None, None, -1 if _is_turned(first, asked) else 1)
    tags = []
    for wanted, tag, side in zip(asked, _languages(first)[order], first.sides[order], strict=True):
        tag = "en" if tag == OTHER and "".join(side).isascii() else tag
        tags.append(tag if wanted in ("", primary(tag)) else wanted)
    return tags


def _is_turned(pairs: Pairs, wanted: Sequence[str]) -> bool:
    found = _languages(pairs)
    straight, across = (sum(map(_agreement, order, found, pairs.languages)) for order in (wanted, wanted[::-1]))
    if max(straight, across) < -5:
        raise CrftermError(f"{pairs.name}: is in {' and '.join(found)}, not in {' and '.join(filter(None, wanted))}")
    return across > straight


def _agreement(wanted: str, tag: str, stated: str) -> int:
    """A language that was only guessed is wrong for certain only if its script is: a short text may be misjudged."""
    if wanted in ("", OTHER) or fitting(wanted, [tag]):
        return int(wanted not in ("", OTHER))
    return -10 if stated or (primary(wanted) in UNSPACED) != (tag in UNSPACED) else 0


def _given_links(path: PathLike, sides: Sequence[Side], turned: Sequence[bool]) -> tuple[Ints, Ints]:
    lines = [
        (file.name, number, line)
        for file in sources(path)
        for number, line in enumerate(moses.alignments(file.text(), file.name), 1)
    ]
    if len(lines) != len(turned):
        raise CrftermError(f"{path}: has {len(lines)} lines, but there are {len(turned)} pairs of sentences")
    links, bounds = [], [side.bounds.tolist() for side in sides]
    for segment, ((name, number, line), turn) in enumerate(zip(lines, turned, strict=True)):
        for link in line:
            rows = [own[segment] + place for own, place in zip(bounds, link[::-1] if turn else link, strict=True)]
            if any(row >= own[segment + 1] for row, own in zip(rows, bounds, strict=True)):
                raise CrftermError(
                    f"{name}:{number}: the link {link[0]}-{link[1]} lies beyond its sentence. Positions count the "
                    "words between spaces from 0, in the order of the text's own sides."
                )
            links.append(rows)
    found = np.unique(np.array(links, np.int64).reshape(-1, 2), axis=0)
    return found[:, 0], found[:, 1]
