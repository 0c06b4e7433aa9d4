"""`domains`: the vocabulary of each category of documents."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csc_array, hstack

from crfterm.document import Document, Floats, Ints, documents_of
from crfterm.domains import zhang_li
from crfterm.domains.categories import categories_of, with_headings
from crfterm.domains.entries import content_words, entries, in_words, ranked
from crfterm.errors import CrftermError, require_named
from crfterm.languages.identify import UNSPACED
from crfterm.languages.rules import TokenRules
from crfterm.measures import categories as measures
from crfterm.measures.matching import Matches
from crfterm.table import Column
from crfterm.tagger import Tagger
from crfterm.terms.collection import Collection
from crfterm.terms.labelling import keywords_of
from crfterm.terms.languages import in_main_language
from crfterm.terms.listing import Ranking, Term
from crfterm.terms.settings import require_terms

METHODS = ("distinctive", "zhang-li", "tf-idf", "frequency")
TOP = 200

Sparse = Any
"""A row for each category or document, and a column for each entry."""


def vocabularies(
    documents: Iterable[Document],
    tagger: Tagger | None = None,
    *,
    method: str = METHODS[0],
    top: int | None = None,
    min_score: float | Mapping[str, float] | None = None,
    root: float | None = None,
    words: Sequence[str] = (),
    category_key: str = "category",
    language: str | None = None,
) -> dict[str, list[Term]]:
    """Each category's entries, best first. In `min_score`, the key "" stands for the categories that are not named."""
    _check(method, tagger, top, root, words)
    language, documents = in_main_language(documents_of(documents), tagger.language if tagger else language)
    categories = Column.of(categories_of(documents, category_key))
    if len(categories.values) < 2:
        raise CrftermError("a vocabulary is what sets a category apart, so give at least two. For one, use `extract`.")
    floors = min_score if isinstance(min_score, Mapping) else {} if min_score is None else {"": min_score}
    for name in filter(None, floors):
        require_named("category", name, categories.values)
    parts = list(map(with_headings, documents))
    given = [*words, *(keyword for document in documents for keyword in keywords_of(document))]
    if method == "zhang-li":
        listed, numbers, owners, weights = zhang_li.counted(parts, language, given)
        counts = _summed(weights, categories.codes[owners], numbers, (len(categories.values), len(listed)))
        sizes = counts.sum(axis=1)
        scores = _in_blocks(counts, lambda block, _: measures.zhang_li(block, sizes, root or 2))
    elif method == "distinctive":
        listed, scores = _distinctive([part[0] for part in parts], language, tagger, given, categories)
    else:
        collection = in_words([part[0] for part in parts], language)
        listed, matches = ranked(collection, rows := content_words(collection), rows + 1)
        counts = _by_category(_by_document(collection, matches, len(listed)), categories)
        scores = counts if method == "frequency" else _in_blocks(counts, lambda block, _: measures.tf_idf(block))
    scores, found = scores.tocsr(), {}
    for code, name in sorted(enumerate(categories.values), key=lambda pair: pair[1]):
        own, among, floor = scores[[code]].toarray()[0], categories.codes == code, floors.get(name, floors.get(""))
        order = np.argsort(-own, kind="stable")[: top or (TOP if floor is None else None)]
        order = order[(own[order] > 0) & (own[order] >= (floor or 0))]
        found[name] = [
            replace(t, score=s) for t, s in zip(listed.terms(order, among), own[order].tolist(), strict=True)
        ]
    return found


def _check(method: str, tagger: Tagger | None, top: int | None, root: float | None, words: Sequence[str]) -> None:
    require_terms("words", words)
    require_named("method", method, METHODS)
    if (top is not None and top < 1) or (root is not None and not root >= 1):
        raise CrftermError("--top and --root must be at least 1")
    unused = {"-m": tagger and method != METHODS[0], "--root": root and method != "zhang-li"}
    for option, wrong in (unused | {"--words": words and method not in METHODS[:2]}).items():
        if wrong:
            raise CrftermError(f"{option} has no meaning with {method}. Leave it out, or choose another --method.")


def _distinctive(
    documents: Sequence[Document], language: str, tagger: Tagger | None, given: Sequence[str], categories: Column
) -> tuple[Ranking, Sparse]:
    listed, collection, matches, is_word, is_given, _ = entries(documents, language, tagger, given)
    # In Chinese, 养殖业 counts for 养殖 too; but an entry is listed only where it also stands by itself.
    letters = Collection(documents, TokenRules(language, "char")) if language in UNSPACED else collection
    by_document = _by_document(letters, letters.find_keys(listed.keys), len(listed))
    stands = _by_category(_by_document(collection, matches, len(listed)), categories) > 0
    holding = _by_category(by_document > 0, categories)
    # A document counts once, and repeats add little. A term is often a stray span if only one
    # document has it, or if it mostly starts or ends inside a word.
    counts = holding + (_by_category(by_document, categories) - holding).log1p() / 2
    wanted = is_word | is_given | ((holding.sum(axis=0) > 1) & (3 * listed.frequency > by_document.sum(axis=0)))
    counts = csc_array(counts * stands * (wanted & np.array([len(key) > 1 for key in listed.keys], bool)))
    parts = [set(key) if language in UNSPACED and not key.isascii() else set(key.split()) for key in listed.keys]
    codes = Column.of(part for own in parts for part in sorted(own))
    lengths = np.array(list(map(len, parts)), np.int64)
    made_of = _summed(1, codes.codes, np.repeat(np.arange(len(parts)), lengths), (len(codes.values), len(parts)))
    affinity = measures.affinity(((counts * is_word) @ made_of.T).toarray())
    sizes = np.bincount(categories.codes).astype(float)
    return listed, _in_blocks(
        counts, lambda block, at: measures.distinctive(block, sizes, affinity @ made_of[:, at] / np.sqrt(lengths[at]))
    )


def _by_document(collection: Collection, found: Matches, entries: int) -> Sparse:
    return _summed(1, collection.owners[found.firsts], found.strings, (len(collection.documents), entries))


def _by_category(by_document: Sparse, categories: Column) -> Sparse:
    shape = len(categories.values), len(categories.codes)
    return _summed(1, categories.codes, np.arange(shape[1]), shape) @ by_document


def _summed(weights: Floats | int, rows: Ints, columns: Ints, shape: tuple[int, int]) -> Sparse:
    return csc_array((np.ones(len(rows)) * weights, (rows, columns)), shape=shape)


def _in_blocks(counts: Sparse, measure: Callable[[Floats, slice], Floats]) -> Sparse:
    """A measure of dense counts, taken over a few entries at a time."""
    step = max(2_000_000 // counts.shape[0], 1)
    blocks = [slice(start, start + step) for start in range(0, counts.shape[1], step)]
    return hstack([csc_array(measure(counts[:, at].toarray(), at)) for at in blocks]) if blocks else counts
