"""A term list as a file."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from crfterm.formats.lists import review, writing
from crfterm.terms.listing import Term
from crfterm.terms.term_list import TermList


def write(terms: TermList, format: str, *, by_concept: bool = False) -> Iterator[str | bytes]:
    """A workbook also has an empty column for a reviewer's decisions."""
    extra = ["decision"] * (format == "xlsx")
    header = [field.name for field in fields(Term)]
    rows = [(*vars(term).values(), *[""] * len(extra)) for term in terms]
    return writing.write([*header, *extra], rows, format, by_concept=by_concept)


def review_page(terms: TermList, earlier: Iterable[Mapping[str, Any]], name: str) -> str:
    """Pages made from the same texts share their decisions, and no others do."""
    pieces = (piece.text for ranking in terms.rankings for shard in ranking.shards for piece in shard.documents)
    key = hashlib.sha256(
        b"".join(sorted(hashlib.sha256(text.encode("utf-8", "replace")).digest() for text in pieces))
    ).hexdigest()[:12]
    rows = ({**vars(term), "occurrences": places} for term, places in zip(terms, terms.occurrences(), strict=True))
    return review.page(rows, earlier, key, name)
