"""Term lists as people keep them: text, TSV, CSV, xlsx, JSON or TBX; or the terms of an annotated corpus."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from crfterm.errors import CrftermError
from crfterm.formats import reading
from crfterm.formats.annotations import records
from crfterm.formats.files import PathLike, Source, UnreadableError, sources
from crfterm.formats.lists import concepts, grids, heads, tbx
from crfterm.formats.lists.concepts import Concept
from crfterm.formats.lists.table import ACCEPTED, REJECTED, ListTable, alternatives
from crfterm.languages.forms import written
from crfterm.languages.identify import OTHER, fitting, primary

_TERMBASES = (".tbx", ".xml")


def read_terms(
    path: PathLike,
    column: str | int | None = None,
    sheet: str | int | None = None,
    language: str | None = None,
    *,
    verbatim: bool = False,
    encoding: str | None = None,
    rejected: bool = False,
) -> list[str]:
    """The distinct terms of a file or a folder. Unless `verbatim`, alternatives are split and glosses dropped.

    Terms that a review rejected are among them only with `rejected`.
    """
    column, sheet = (None if name is None else str(name) for name in (column, sheet))
    terms: list[str] = []
    for source in sources(path):
        if source.suffix in _TERMBASES:
            terms += _in_language(tbx.read(source), language, source, rejected)
            continue
        table = read_table(source, column, sheet, language, encoding).in_language(language)
        table = table if rejected else table.without_rejected()
        numbers = table.term_columns(column, language)
        cells = [row[number] for row in table.rows for number in numbers]
        terms += cells if verbatim else [term for cell in cells for term in alternatives(cell)]
    if not (distinct := list(dict.fromkeys(filter(None, terms)))):
        raise CrftermError(f"{path}: the list has no terms")
    return distinct


def read_decisions(
    path: PathLike, column: str | int | None = None, sheet: str | int | None = None, *, encoding: str | None = None
) -> dict[str, bool]:
    """Whether each term that a review decided on was accepted."""
    return {row["term"]: row["decision"] == ACCEPTED for row in decided_rows(path, column, sheet, encoding)}


def decided_rows(
    path: PathLike, column: str | int | None, sheet: str | int | None, encoding: str | None
) -> Iterator[dict[str, Any]]:
    """The rows that have a decision, each with `term`, `decision` and its other cells. A termbase has none."""
    column, sheet = (None if name is None else str(name) for name in (column, sheet))
    for source in [source for source in sources(path) if source.suffix not in _TERMBASES]:
        table = read_table(source, column, sheet, None, encoding)
        own = [n for n, head in enumerate(table.heads) if head.role == "term" and column is None]
        for number in (own or table.term_columns(column, None))[:1]:
            for row, accepted in zip(table.rows, table.decisions(), strict=True):
                if accepted is not None and row[number]:
                    others = dict(zip(table.header, row, strict=True))
                    yield others | {"term": row[number], "decision": ACCEPTED if accepted else REJECTED}


def read_by_category(
    path: PathLike, language: str | None, column: str | None, sheet: str | None, encoding: str | None
) -> dict[str, list[str]]:
    """From a folder of lists, each named for its category, or from a list with a `category` column."""
    lists: dict[str, list[str]] = {}
    for source in sources(path):
        table = read_table(source, column, sheet, language, encoding).without_rejected()
        # A category may be written only on the first of its rows.
        stated = table.column("subject") or [Path(source.name).stem] * len(table.rows)
        names = list(accumulate(stated, lambda above, own: str(own or above), initial=""))[1:]
        for number in table.term_columns(column, language):
            for name, row in zip(names, table.rows, strict=True):
                for term in alternatives(row[number]):
                    lists.setdefault(name, []).append(term)
    return lists


def read_translations(
    path: PathLike, source: str, target: str, sheet: str | None = None, encoding: str | None = None
) -> dict[str, list[str]]:
    """Each term in the language `source`, with its translations into `target`."""
    pairs: dict[str, list[str]] = {}
    for file in sources(path):
        if file.suffix in _TERMBASES:
            found = [[term for term in concept.terms if term.kind != "forbidden"] for concept in tbx.read(file)]
            tags = list({term.language for own in found for term in own})
            sides = fitting(source, tags), fitting(target, tags)
            rows = [[[term.text for term in own if term.language in side] for side in sides] for own in found]
        else:
            table = read_table(file, None, sheet, None, encoding).without_rejected()
            columns = table.pair_columns(source, target)
            rows = [[[term for n in own for term in alternatives(row[n])] for own in columns] for row in table.rows]
        for terms, translations in rows:
            for term in terms if translations else ():
                pairs[term] = list(dict.fromkeys([*pairs.get(term, ()), *translations]))
    if not pairs:
        raise CrftermError(f"{path}: holds no translations from {source} into {target}")
    return pairs


def read_concepts(
    source: Source, column: str | None, sheet: str | None, language: str | None, encoding: str | None
) -> list[Concept]:
    if source.suffix in _TERMBASES:
        return tbx.read(source, warn=True)
    return concepts.of_table(read_table(source, column, sheet, language, encoding), column, language)


def read_table(
    source: Source, column: str | None, sheet: str | None, language: str | None, encoding: str | None
) -> ListTable:
    if source.suffix in _TERMBASES:
        return ListTable.of(source.name, *concepts.as_rows(tbx.read(source, warn=True)))
    if source.suffix in (".yaml", ".md", ".html", ".docx", ".pdf"):
        raise CrftermError(
            f"{source.name}: a term list must be text, TSV, CSV, xlsx, JSON or TBX. Save it as one of those; "
            "from a review page, export the decisions."
        )
    try:
        if source.suffix in (*reading.FORMAT_OF_SUFFIX, ".zip", ".ann") and not _is_json_list(source, encoding):
            corpus = reading.read(str(source.path), encoding=encoding, language=language, annotated=True)
            terms = dict.fromkeys(written(span.text) for document in corpus for span in document.spans)
            return ListTable(source.name, ["term"], [[term] for term in terms])
        rows = grids.read(source, sheet, encoding)
    except UnreadableError as error:
        raise CrftermError(str(error).replace("--encoding", "--list-encoding")) from None
    header, body = (rows[0], rows[1:]) if rows and source.suffix == ".json" else heads.split(rows, column)
    return ListTable.of(source.name, header, body)


def _is_json_list(source: Source, encoding: str | None) -> bool:
    return source.suffix == ".json" and not records.holds_documents(source.text(encoding))


def _in_language(found: list[Concept], language: str | None, source: Source, forbidden: bool) -> list[str]:
    terms = [
        (primary(t.language), t.text) for concept in found for t in concept.terms if forbidden or t.kind != "forbidden"
    ]
    codes = {code for code, _ in terms} - {OTHER}
    if language in (None, OTHER) or not codes:
        return [text for _, text in terms]
    if language not in codes:
        raise CrftermError(f"{source.name}: has no terms in {language}, only in {', '.join(sorted(codes))}")
    return [text for code, text in terms if code == language]
