"""Dividing a corpus into contiguous blocks, for folds and for held-out data."""

from collections.abc import Sequence
from itertools import accumulate, chain, cycle, pairwise, takewhile

import numpy as np

from crfterm.document import Document

_ABSTRACT = 250  # tokens


def by_documents(documents: Sequence[Document], count: int) -> list[list[Document]]:
    """Up to `count` runs of whole documents, as even in tokens as they can be."""
    edges = _edges([len(document.tokens or ()) for document in documents], count)
    return [list(documents[first:stop]) for first, stop in pairwise(edges)]


def by_sentences(documents: Sequence[Document], count: int) -> list[list[Document]]:
    """Up to `count` runs of sentences, as even in tokens as they can be."""
    lengths = [np.diff(document.tokens.bounds) for document in documents if document.tokens is not None]
    firsts = np.cumsum([0, *map(len, lengths)]).tolist()
    return [
        [
            document.sentences(max(first, low) - low, min(stop, high) - low)
            for document, (low, high) in zip(documents, pairwise(firsts), strict=True)
            if max(first, low) < min(stop, high)
        ]
        for first, stop in pairwise(_edges(np.concatenate(lengths).tolist(), count))
    ]


def split(documents: Sequence[Document], count: int) -> list[list[Document]]:
    """`count` blocks: of whole documents if there are enough, else of sentences."""
    return (by_documents if len(documents) >= count else by_sentences)(documents, count)


def by_collections(documents: Sequence[Document]) -> list[list[Document]]:
    collections: dict[str, list[Document]] = {}
    for document in documents:
        collections.setdefault(document.collection, []).append(document)
    return list(collections.values())


def dealt(collections: Sequence[Sequence[Document]], count: int) -> list[list[Document]]:
    """`count` blocks, to which the collections go in turn."""
    return [list(chain.from_iterable(collections[block::count])) for block in range(count)]


def first_share(documents: Sequence[Document], share: float) -> list[Document]:
    """That share of each collection's sentences. Only the last document that is taken from each is cut short."""
    taken = []
    for collection in by_collections(documents):
        counts = [document.tokens.sentence_count if document.tokens else 0 for document in collection]
        wanted = max(round(share * sum(counts)), 1)
        for document, count, before in zip(collection, counts, accumulate(counts, initial=0), strict=False):
            if count and before < wanted:
                taken.append(document.sentences(0, min(count, wanted - before)))
    return taken


def short_texts(documents: Sequence[Document]) -> list[list[Document]]:
    """Runs of sentences of an abstract's length and of a paper's, in turn."""
    blocks = by_sentences(documents, 1 + sum(len(document.tokens or ()) for document in documents) // _ABSTRACT)
    sizes = cycle([1, 1, 1, 1, 2, 2, 8])
    edges = list(takewhile(lambda edge: edge < len(blocks), accumulate(sizes, initial=0)))
    return [list(chain.from_iterable(blocks[first:stop])) for first, stop in pairwise([*edges, len(blocks)])]


def rest(blocks: Sequence[Sequence[Document]], left_out: int) -> list[Document]:
    return [document for number, block in enumerate(blocks) if number != left_out for document in block]


def _edges(sizes: Sequence[int], count: int) -> list[int]:
    count = min(count, len(sizes))
    totals = np.cumsum([0, *sizes])
    edges = [0]
    for left in range(count, 1, -1):
        goal = totals[edges[-1]] + (totals[-1] - totals[edges[-1]]) / left
        nearest = int(np.abs(totals - goal).argmin())
        edges.append(min(max(nearest, edges[-1] + 1), len(sizes) - left + 1))
    return [*edges, len(sizes)]
