"""A term list as a file."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, fields
from typing import Any

from crfterm.formats.lists import review, writing
from crfterm.terms.listing import Term
from crfterm.terms.term_list import TermList


def write(terms: TermList, format: str, *, by_concept: bool = False) -> Iterator[str | bytes]:
    """A workbook also has an empty column for a reviewer's decisions."""
    extra = ["decision"] * (format == "xlsx")
    header = [field.name for field in fields(Term)]
    rows = [(*astuple(term), *[""] * len(extra)) for term in terms]
    return writing.write([*header, *extra], rows, format, by_concept=by_concept)


def review_page(terms: TermList, earlier: Iterable[Mapping[str, Any]], name: str) -> str:
    """Pages made from the same texts share their decisions, and no others do."""
    texts = sorted(document.text for ranking in terms.rankings for document in ranking.collection.documents)
    key = hashlib.sha256("\0".join(texts).encode("utf-8", "replace")).hexdigest()[:12]
    rows = ({**vars(term), "occurrences": terms.occurrences(index)} for index, term in enumerate(terms))
    return review.page(rows, earlier, key, name)
