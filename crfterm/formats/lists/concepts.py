"""A termbase's entries, and their form as a spreadsheet: a concept a row, with columns named by language."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import regex

from crfterm.errors import CrftermError, quote
from crfterm.formats.lists.grids import Grid
from crfterm.formats.lists.heads import Head, head_of
from crfterm.formats.lists.table import ListTable, alternatives
from crfterm.languages.identify import OTHER, identify_terms

_TERMS = ("term", "synonym", "abbreviation", "forbidden")
_TAG = regex.compile(r"[A-Za-z]{2,3}(?:[-_][A-Za-z\d]{2,8})*")


@dataclass
class Designation:
    language: str
    text: str
    kind: str = "term"
    """Or `abbreviation`, or `forbidden`."""
    context: str = ""
    source: str = ""


@dataclass
class Concept:
    terms: list[Designation] = field(default_factory=list)
    definition: str = ""
    subject: str = ""
    notes: list[str] = field(default_factory=list)


def of_table(table: ListTable, column: str | None = None, language: str | None = None) -> list[Concept]:
    """Rejected rows and figures are left out, and columns of the user's own become notes."""
    table = table.without_rejected()
    heads = _heads(table, column, language)
    stated = [_language(cell, table) for cell in table.column("language") or [""] * len(table.rows)]
    # A column of terms that no header gives a language has the one that it looks like.
    guessed = {
        number: identify_terms([row[number] for row in table.rows], table.column("context") or ())
        for number, head in enumerate(heads)
        if head == Head("term") and not all(stated)
    }
    if language and len(guessed) == 1 == sum(head.role == "term" for head in heads):
        guessed = dict.fromkeys(guessed, language)
    if own := [name for name, head in zip(table.header, heads, strict=True) if name and head.role in ("", "status")]:
        logging.getLogger(__name__).warning("%s: these columns become notes: %s", table.source, ", ".join(own))
    found = []
    for row, code in zip(table.rows, stated, strict=True):
        languages = {n: head.language or code or guessed[n] for n, head in enumerate(heads) if head.role == "term"}
        if (concept := _concept(table.header, heads, row, languages)).terms:
            found.append(concept)
    return found


def distinct(found: Iterable[Concept]) -> list[Concept]:
    """Of those that differ only in their contexts, as in the exports of two rounds of a review, the last."""
    return list(
        {repr([[(t.language, t.text) for t in c.terms], c.definition, c.subject, c.notes]): c for c in found}.values()
    )


def as_rows(found: Sequence[Concept]) -> tuple[list[str], Grid]:
    """A header and rows. A language has as many columns as any concept has terms in it."""
    languages = list(dict.fromkeys(term.language for concept in found for term in concept.terms))
    cells = [_cells(concept, len(languages) > 1) for concept in found]
    widths: Counter[str] = Counter()
    for own in cells:
        widths |= Counter({name: len(values) for name, values in own.items()})
    order = ["forbidden", "context", "source", "definition", "subject", "note"]
    names = sorted(widths, key=lambda name: order.index(role) if (role := name.split()[0]) in order else -1)
    header = [name for name in names for _ in range(widths[name])]
    return header, [
        [cell for n in names for cell in [*own.get(n, ()), *[""] * widths[n]][: widths[n]]] for own in cells
    ]


def _cells(concept: Concept, several_languages: bool) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = {}
    for term in concept.terms:
        tag = "id-ID" if term.language == "id" else term.language
        suffix = f" ({tag})" * several_languages
        cells.setdefault("forbidden" + suffix if term.kind == "forbidden" else tag, []).append(term.text)
        for name, value in (("context", term.context), ("source", term.source)):
            if value:
                cells.setdefault(name + suffix, []).append(value)
    others = {"definition": concept.definition, "subject": concept.subject, "note": "\n".join(concept.notes)}
    return cells | {name: [value] for name, value in others.items() if value}


def _heads(table: ListTable, column: str | None, language: str | None) -> list[Head]:
    """With at least one column of terms."""
    heads = list(table.heads)
    roles = [head.role for head in heads]
    for number, head in enumerate(heads):
        original = table.header[number].lower() == "source" and "target" in roles and "term" not in roles
        if head.role in ("target", "word") or original:
            heads[number] = Head("term", head.language)
    if column is not None or not any(head.role == "term" for head in heads):
        first = table.term_columns(column, language)
        # With no header, a column in another script is the translation.
        others = [] if any(table.header) else table.wordy()
        scripts = {identify_terms([row[n] for row in table.rows]) == "zh": n for n in [*reversed(others), *first]}
        for number in {*first, *scripts.values()}:
            heads[number] = Head("term", heads[number].language)
    return heads


def _concept(header: list[str], heads: list[Head], row: list[str], languages: dict[int, str]) -> Concept:
    concept = Concept()
    current = next(iter(languages.values()), OTHER)
    details = []
    for number, (head, cell) in enumerate(zip(heads, row, strict=True)):
        if cell and head.role in _TERMS:
            current = languages.get(number, current)
            kind = "term" if head.role == "synonym" else head.role
            concept.terms += [Designation(head.language or current, t, kind) for t in alternatives(cell, glosses=True)]
        elif cell and head.role in ("context", "source"):
            details.append((head, cell))
        elif cell and head.role in ("definition", "subject") and not getattr(concept, head.role):
            setattr(concept, head.role, cell)
        elif cell and head.role not in ("figure", "language", "decision"):
            concept.notes.append(cell if head.role == "note" or not header[number] else f"{header[number]}: {cell}")
    concept.terms.sort(key=lambda term: term.kind != "term")
    for head, cell in details:
        free = [t for t in concept.terms if head.language in ("", t.language) and not getattr(t, head.role)]
        holding = [term for term in free if term.text.casefold() in cell.casefold() or term.context]
        if free:
            setattr((holding or free)[0], head.role, cell)
        else:
            concept.notes.append(f"{head.role}: {cell}")
    return concept if any(term.kind == "term" for term in concept.terms) else Concept()


def _language(cell: str, table: ListTable) -> str:
    if cell and not head_of(cell).language and not _TAG.fullmatch(cell):
        raise CrftermError(f"{table.source}: {quote(cell)} is not a language. Write a code such as zh or en-GB.")
    return head_of(cell).language or cell.replace("_", "-")
