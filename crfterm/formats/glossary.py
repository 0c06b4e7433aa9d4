"""Term lists as people keep them: text, TSV, CSV, xlsx or TBX; or the terms of an annotated corpus."""

from itertools import zip_longest

import regex

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats import grids, reading
from crfterm.formats.files import NotTextError, PathLike, Source, sources
from crfterm.languages.forms import fold, written
from crfterm.languages.identify import UNSPACED

_LANGUAGE_NAMES = {
    "zh": r"zh(?:[-_]\w+)?|chinese|中文|汉语",
    "en": r"en(?:[-_]\w+)?|english|英文|英语",
    "fr": r"fr(?:[-_]\w+)?|french|français|法文|法语",
    "de": r"de[-_]\w+|german|deutsch|德文|德语",
    "es": r"es[-_]\w+|spanish|español|西班牙语",
}
_LANGUAGE = "|".join(f"(?P<{code}>{names})" for code, names in _LANGUAGE_NAMES.items())
# `English term` and `术语(中文)` are headers, and `term frequency` and `术语抽取` are entries.
_TERM_HEAD = regex.compile(
    rf"""(?x) (?:(?:{_LANGUAGE}|source|target|preferred|technical|专业|规范|标准)[\ _]?)?
    (?:terms?|termes?|término|benennung|keywords?|术语|词条|关键词|词语|用词|名词)(?:\ name|名称)?
    (?:[\ _(]*(?:{_LANGUAGE})\)?)? | (?:{_LANGUAGE})(?:名称?|\ name)?"""
)
_OTHER_HEADS = {"id", "no.", "序号", "编号", "frequency", "freq", "词频", "频次", "definition", "定义", "note", "notes"}
_OTHER_HEADS |= {"备注", "source", "target", "translation", "原文", "译文", "word", "score", "domain", "类别", "领域"}
_TITLE = regex.compile(r"(?i)(?:术语表|词汇表|对照表|\bglossary|\bterm list)\W*$|^glossary\b|^#\s")
_HAN = regex.compile(r"\p{Han}")
# In `poly(A)`, `铁(III)` and `聚(乳酸)纤维` the brackets are part of the term.
_GLOSS = regex.compile(r"(?:(?<=\S\S)\s*+（|(?<=\S)\s++\(|(?<=\S\p{Han})\()[^()（）]*+[)）](?=\s*(?:$|[;；、，|/]))")
_ALTERNATIVES = regex.compile(r"[;；、|\r\n]|(?<!\d)，|\s/\s|(?<=\p{Han}{2})[/,](?=\s*\p{Han}{2})")


def read_terms(
    path: PathLike,
    column: str | int | None = None,
    sheet: str | int | None = None,
    language: str | None = None,
    *,
    verbatim: bool = False,
    encoding: str | None = None,
) -> list[str]:
    """The distinct terms of a file or a folder. Unless `verbatim`, alternatives are split and glosses dropped."""
    column, sheet = (None if name is None else str(name) for name in (column, sheet))
    try:
        cells = [cell for source in sources(path) for cell in _cells(source, column, sheet, language, encoding)]
    except NotTextError as error:
        raise CrftermError(str(error).replace("--encoding", "--list-encoding")) from None
    if not verbatim:
        cells = [term for cell in cells for term in _ALTERNATIVES.split(_GLOSS.sub("", cell))]
    terms = list(dict.fromkeys(filter(None, map(str.strip, cells))))
    if not terms:
        raise CrftermError(f"{path}: the list has no terms")
    return terms


def _cells(
    source: Source, column: str | None, sheet: str | None, language: str | None, encoding: str | None
) -> list[str]:
    if source.suffix in (".tbx", ".xml"):
        from crfterm.formats import tbx

        return tbx.read(source, language)
    if source.suffix in reading.FORMAT_OF_SUFFIX and source.suffix != ".json":
        corpus = reading.Corpus([source], None, encoding, language, annotated=True)
        return [written(span.text) for document in corpus for span in document.spans]
    if source.suffix in (".json", ".yaml", ".md", ".html"):
        raise CrftermError(f"{source.name}: a term list must be text, TSV, CSV, xlsx or TBX. Save it as one of those.")
    head, rows = _head(grids.read(source, sheet, encoding), column)
    columns = [list(cells) for cells in zip_longest(*rows, fillvalue="")]
    if len(columns) <= 1:
        return [cell for cells in columns for cell in _unguarded(cells)]
    number = _likeliest(head, columns, language) if column is None else _named(head, column, len(columns), source)
    return _unguarded(columns[number]) if number < len(columns) else []


def _head(rows: grids.Grid, column: str | None) -> tuple[list[str], grids.Grid]:
    """The header, if there is one, and the rows below it and below any title."""
    asked = {_name(column)} if column and len(column) > 1 and not column.isdigit() else set()
    for number, row in enumerate(rows[:5]):
        names = [_name(cell) for cell in row if cell]
        naming = sum(name in asked or _TERM_HEAD.fullmatch(name) is not None for name in names)
        known = naming + sum(name in _OTHER_HEADS for name in names)
        narrow = all(sum(map(bool, above)) < max(len(names), 2) for above in rows[:number])
        titles = sum(not _TITLE.search("".join(above)) for above in rows[:number]) <= (len(names) > 1)
        # `frequency TAB 频率` is an entry, but `id TAB term TAB owner` and `source TAB target` are headers.
        numbered = len(rows) > number + 2 and all(below[0].isdigit() for below in rows[number + 1 : number + 4])
        if narrow and (known >= 2 or (titles and (naming or (numbered and len(names) > 1 and not row[0].isdigit())))):
            return row, rows[number + 1 :]
    return [], rows[1:] if len(rows) > 1 and _TITLE.search("".join(rows[0])) else rows


def _named(head: list[str], column: str, width: int, source: Source) -> int:
    """A column by its header, its number from 1, or its letter."""
    names = {name: n for n in range(width) for name in (str(n + 1), chr(ord("a") + n) if n < 26 else "")}
    names |= {_name(cell): number for number, cell in enumerate(head)}
    if _name(column) not in names or not column.strip():
        choices = list(filter(None, head)) or [str(number + 1) for number in range(width)]
        raise CrftermError(f"{source.name}: no column named {quote(column)}. {suggest(column, choices)}")
    return names[_name(column)]


def _likeliest(head: list[str], columns: list[list[str]], language: str | None) -> int:
    """The column that the header names; else the first that holds words in the text's script."""
    matches = {n: match for n, cell in enumerate(head) if (match := _TERM_HEAD.fullmatch(_name(cell)))}
    stated = {n: next(filter(match.group, _LANGUAGE_NAMES), None) for n, match in matches.items()}
    if exact := [n for n, code in stated.items() if code and language in (code, None)]:
        return exact[0]

    def share(cells: list[str], pattern: str) -> float:
        return sum(regex.search(pattern, cell) is not None for cell in cells) / len(cells)

    wordy = [n for n, cells in enumerate(columns) if share(cells, r"^(?!\p{L}*[-_]?\d{3,}$).*\p{L}") > 0.5]
    wordy = [n for n in wordy if 2 * len(set(columns[n])) > len(columns[n])] or wordy  # not a category
    in_script = [n for n in wordy if (share(columns[n], _HAN.pattern) > 0.5) == (language in UNSPACED)]
    named = [n for n, code in stated.items() if code is None]
    in_script = in_script if language else []
    return [*(n for n in named if n in in_script), *named, *in_script, *wordy, 0][0]


def _name(cell: str) -> str:
    return fold(cell).strip().casefold()


def _unguarded(cells: list[str]) -> list[str]:
    """Without the apostrophe that keeps a spreadsheet from taking a cell for a formula."""
    return [regex.sub(r"^'(?=[-=+@])", "", cell) for cell in cells]
