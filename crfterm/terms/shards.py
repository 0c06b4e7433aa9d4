"""All the documents of one call, as collections that are each small enough for memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from crfterm.document import Document, Ints
from crfterm.languages.batches import in_batches
from crfterm.languages.general import has_frequencies
from crfterm.languages.rules import TokenRules
from crfterm.measures.matching import Matches
from crfterm.spool import Spool
from crfterm.terms.collection import Collection, searcher
from crfterm.terms.variants import Variants
from crfterm.workers import Workers


def shards_of(
    documents: Iterable[Document],
    work: Callable[[Any, list[Document]], Collection],
    shared: Any,
    workers: Workers,
    listed: Sequence[str],
) -> "Shards":
    """`work(shared, pieces)` makes a collection of some pieces of documents, wherever the workers are."""
    parts = in_batches(documents)
    return Shards(workers.map(work, shared, chain([next(parts, [])], parts)), listed)


class Shards:
    """They share their keys, and know their places in the whole. If there are several, they are kept on disk."""

    def __init__(
        self, collections: Iterable[Collection], listed: Iterable[str] = (), *, of_pieces: bool = True
    ) -> None:
        self._of_pieces = of_pieces
        rest = iter(collections)
        first, second = next(rest), next(rest, None)
        self.rules: TokenRules = first.rules
        self.documents = self.rows = self.sentences = 0
        self.reference: Collection | None = None
        self._counts: Counter[str] = Counter()
        self._collections: Iterable[Collection] = [first]
        if second is None:
            self._placed(first)
        else:
            self._collections = Spool(map(self._placed, chain([first, second], rest)))
        self.variants = Variants(self.rules, [*self._counts, *listed])
        self._lower: Counter[str] = Counter()
        for word, count in () if has_frequencies(self.rules.language) else self._counts.items():
            self._lower[word.lower()] += count

    def _placed(self, collection: Collection) -> Collection:
        opens = [document.id == 0 or not self._of_pieces for document in collection.documents]
        collection.numbers = self.documents - 1 + np.cumsum(opens, dtype=np.int64)
        collection.rows_before, collection.sentences_before = self.rows, self.sentences
        self.documents += sum(opens)
        self.rows += len(collection.table)
        self.sentences += len(collection.table.bounds) - 1
        tokens = collection.sheet.tokens
        self._counts.update(
            dict(zip(tokens.values, np.bincount(tokens.codes, minlength=len(tokens.values)).tolist(), strict=True))
        )
        return collection

    def __iter__(self) -> Iterator[Collection]:
        for collection in self._collections:
            collection.variants, collection.word_counts = self.variants, self._lower
            yield collection

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        """A number for the key of each token."""
        return {key: code for code, key in enumerate(sorted({"-", *map(self.variants.key, self._counts)}))}


def spelt(shards: Shards, places: Ints, lengths: Ints) -> tuple[list[str], list[str]]:
    """The keys and the texts of runs of rows, which are counted through all the shards."""
    keys, texts = np.empty((2, len(places)), object)
    for shard in shards:
        own = np.flatnonzero((places >= shard.rows_before) & (places < shard.rows_before + len(shard.table)))
        firsts = places[own] - shard.rows_before
        keys[own], texts[own] = (
            np.array(of(firsts, firsts + lengths[own]), object) for of in (shard.keyed.keys, shard.texts)
        )
    return keys.tolist(), texts.tolist()


class Occurrences:
    """Where some keys occur."""

    def __init__(self, shards: Shards, keys: Sequence[str]) -> None:
        self.shards, self.keys = shards, keys
        self.frequency = np.zeros(len(keys), np.int64)
        self._matches: Spool[Matches] = Spool()
        for found in map(searcher(keys), shards):
            self._matches.append(found.where(np.lexsort((found.firsts, found.strings))))
            self.frequency += np.bincount(found.strings, minlength=len(keys))

    def __iter__(self) -> Iterator[tuple[Collection, Matches]]:
        """Ordered by key, and then by place."""
        return zip(self.shards, self._matches, strict=True)


class Spread:
    """Counts the distinct places, such as documents, of each of some things. A place may run on into the next shard."""

    def __init__(self, count: int) -> None:
        self.counts, self._last = np.zeros(count, np.int64), np.full(count, -1)

    def add(self, numbers: Ints, places: Ints) -> None:
        width = int(places.max(initial=0)) + 1
        numbers, places = np.divmod(np.unique(numbers * width + places), width)
        self.counts += np.bincount(numbers[places != self._last[numbers]], minlength=len(self.counts))
        np.maximum.at(self._last, numbers, places)
