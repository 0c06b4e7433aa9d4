"""TMX, and XLIFF 1.2 and 2."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from crfterm.errors import CrftermError
from crfterm.formats import xml
from crfterm.formats.parallel.markup import PLACEHOLDER
from crfterm.formats.parallel.pairs import Pairs
from crfterm.languages.identify import fitting, primary, usual_tag, variety

_FORMATTING = ("bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em")
_PLACEHOLDERS = ("ph", "x", "ut", "cp")


def read(text: str, name: str, wanted: Sequence[str]) -> Pairs:
    """From a memory of more than two languages, the `wanted` ones."""
    root = xml.parse(text, name)
    if xml.name(root) not in ("tmx", "xliff"):
        raise CrftermError(f"{name}: neither TMX nor XLIFF, since it starts with <{xml.name(root)}>")
    try:
        return _tmx(root, name, wanted) if xml.name(root) == "tmx" else _xliff(root, name)
    except RecursionError:
        raise CrftermError(f"{name}: its elements are nested too deeply") from None


def _tmx(root: Element, name: str, wanted: Sequence[str]) -> Pairs:
    units = [
        {
            _language(tuv.get(xml.LANGUAGE) or tuv.get("lang")): _text(tuv.find("{*}seg"))
            for tuv in unit.iterfind("{*}tuv")
        }
        for unit in root.iterfind(".//{*}tu")
    ]
    header = root.find("{*}header")
    own = _language(None if header is None else header.get("srclang"))
    tags = sorted(dict.fromkeys(tag for unit in units for tag in unit), key=lambda tag: primary(tag) != primary(own))
    kinds = {variety(tag): fitting(tag, tags) for tag in reversed(tags)}  # en-US and en-GB are one side
    sides = [kinds[kind] for kind in dict.fromkeys(map(variety, tags))]
    asked = [side for side in (fitting(tag, tags) for tag in wanted) if side]
    if len(sides) > 2:
        chosen = {variety(side[0]) for side in asked} | ({variety(own)} if len(wanted) < 2 else set())
        sides = [side for side in sides if variety(side[0]) in chosen]
        if len(sides) != 2:
            raise CrftermError(f"{name}: holds {', '.join(tags)}. Choose two, by the options that name languages.")
    sides = [next((other for other in asked if set(other) == set(side)), side) for side in sides] + [[""]] * 2
    pairs = [[next(filter(None, map(unit.get, side)), "") for side in sides[:2]] for unit in units]
    return Pairs.of(name, [side[0] for side in sides], pairs)


def _xliff(root: Element, name: str) -> Pairs:
    files = root.findall("{*}file") if root.get("srcLang") is None else [root]
    stated = {
        (
            _language(f.get("srcLang") or f.get("source-language")),
            _language(f.get("trgLang") or f.get("target-language")),
        )
        for f in files
    }
    if len({(primary(source), primary(target)) for source, target in stated if target}) > 1:
        raise CrftermError(f"{name}: its files are in different pairs of languages. Split it.")
    units = (
        unit for unit in root.iter() if xml.name(unit) in ("trans-unit", "segment") and unit.get("translate") != "no"
    )
    return Pairs.of(name, max(stated, default=("", "")), [pair for unit in units for pair in _segments(unit)])


def _segments(unit: Element) -> Iterator[tuple[str, str]]:
    target = unit.find("{*}target")
    if target is None or target.get("state") in ("new", "needs-translation"):
        return
    marks = ".//{*}mrk[@mtype='seg']"
    translated = {mark.get("mid"): mark for mark in target.iterfind(marks)}
    if translated and (segments := unit.findall("{*}seg-source/" + marks)):
        yield from ((_text(mark), _text(translated.get(mark.get("mid")))) for mark in segments)
    else:
        yield _text(unit.find("{*}source")), _text(target)


def _language(tag: str | None) -> str:
    return usual_tag(tag or "")


def _text(element: Element | None) -> str:
    if element is None or xml.name(element) in _FORMATTING or element.get("mtype") == "x-sdl-deleted":
        return ""
    if xml.name(element) in _PLACEHOLDERS:
        return PLACEHOLDER
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
