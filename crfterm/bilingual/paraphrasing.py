"""`paraphrases`: phrases that share their translations (Li et al. 2013)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_array

from crfterm.bilingual.bitext import Bitext, Side
from crfterm.bilingual.phrases import PhrasePairs, phrase_pairs
from crfterm.document import Bools
from crfterm.errors import CrftermError
from crfterm.formats.lists.concepts import Concept, Designation
from crfterm.languages.forms import CJK, has_letter_or_digit, written
from crfterm.languages.identify import UNSPACED
from crfterm.measures.matching import nest
from crfterm.table import Column
from crfterm.tagger import Tagger
from crfterm.terms.marking import tag

RERANKED = 500

_WORD = regex.compile(r"[\p{L}\p{M}\d]+(?:[-'][\p{L}\p{M}\d]+)*")
_UNSPACED = regex.compile(f"[{CJK}]+")
_SPACED = regex.compile(rf"(?:(?![{CJK}])[\p{{L}}\p{{M}}'-])+")


@dataclass(frozen=True)
class Paraphrase:
    phrase: str
    paraphrase: str
    score: float
    probability: float
    """p(paraphrase | phrase), through all their translations."""
    pivot: str
    """The translation that adds most to that."""


class _Pair(NamedTuple):
    phrase: int
    paraphrase: int
    probability: float
    pivot: int


def paraphrases(
    bitext: Bitext,
    tagger: Tagger | None = None,
    *,
    top: int = RERANKED,
    min_count: int = 3,
    filters: bool = True,
    latin: bool = False,
    chunks: bool = True,
    rerank: bool = True,
    context_only: bool = False,
    nested: bool = False,
    window: int = 2,
) -> list[Paraphrase]:
    """Pairs of phrases of the source side, best first. `filters`, `chunks` and `rerank` are the paper's stages.

    The paper reranks the likeliest 500 by `context_only`. Otherwise, the probabilities of both directions count too.
    """
    side = bitext.source
    if min(top, min_count, window) < 1 or window > 50:
        raise CrftermError("--top, --min-count and --window must be at least 1, and --window at most 50")
    if tagger and (not chunks or tagger.language != side.language):
        raise CrftermError(f"the model must be for {side.language}, and is not used with --no-chunks")

    if context_only and not bitext.has_text:
        raise CrftermError("a phrase table has no contexts. Give the parallel text too.")

    def allowed(word: str, language: str) -> bool:
        own = _WORD if latin else _UNSPACED if language in UNSPACED else _SPACED
        return not filters or bool(own.fullmatch(word) and has_letter_or_digit(word))

    pairs = phrase_pairs(bitext, allowed)
    keys = pairs.sources.values
    totals = np.bincount(pairs.sources.codes, pairs.weights, len(keys))
    eligible = (totals >= min_count) & np.array(list(map(bool, keys)), bool)
    if chunks:
        texts = {span.text for document in tag([side.prose], tagger, language=side.language) for span in document.spans}
        eligible &= np.array(list(map(set(map(side.collection.variants.key, texts)).__contains__, keys)), bool)
    best: dict[frozenset[int], _Pair] = {}
    for pair in sorted(
        _pivoted(pairs, eligible, None if nested else side.language), key=lambda pair: -pair.probability
    ):
        best.setdefault(frozenset(pair[:2]), pair)
    chosen = list(best.values())[: None if rerank and not context_only else max(top, RERANKED)]
    numbers = np.array([pair[:2] for pair in chosen], np.int64).reshape(-1, 2)
    scores = np.array([pair.probability for pair in chosen])
    if rerank and not context_only:  # the fourth root of p(e2|e1)·p(e1|e2)
        scores = (scores**2 * totals[numbers[:, 0]] / totals[numbers[:, 1]]) ** 0.25
    if rerank and bitext.has_text:
        used = Column(numbers.ravel(), keys).take(np.arange(numbers.size))
        contexts = _contexts(side, used.values, window, by_rarity=not context_only)
        scores = (contexts[used.codes[::2]] * contexts[used.codes[1::2]]).sum(axis=1) * (1 if context_only else scores)
    order = np.argsort(-scores, kind="stable")[:top].tolist()
    forms = _forms(side, [keys[number] for n in order for number in chosen[n][:2]])
    pivots = _forms(bitext.target, [pairs.targets.values[chosen[n].pivot] for n in order])
    return [
        Paraphrase(forms[2 * rank], forms[2 * rank + 1], float(scores[n]), chosen[n].probability, pivots[rank])
        for rank, n in enumerate(order)
    ]


def _pivoted(pairs: PhrasePairs, eligible: Bools, language: str | None) -> Iterator[_Pair]:
    """Each phrase e1 with its likeliest other phrase e2, by p(e2|e1) = Σ_f p(e2|f)·p(f|e1).

    With a `language`, neither holds the other.
    """
    keys, numbers = pairs.sources.values, np.flatnonzero(eligible)
    counts = csr_array(
        (pairs.weights, (pairs.sources.codes, pairs.targets.codes)), (len(keys), len(pairs.targets.values))
    )
    own = counts[numbers]
    forth, back = csr_array(own / own.sum(axis=1)[:, None]), csr_array(own / np.maximum(counts.sum(axis=0), 1e-300))
    for start in range(0, len(numbers), 1000):
        block = csr_array(forth[start : start + 1000] @ back.T)
        for row, (low, high) in enumerate(pairwise(block.indptr.tolist()), start):
            others, chances = block.indices[low:high], block.data[low:high]
            first = keys[numbers[row]]
            for at in np.lexsort((others, -chances)).tolist():
                second = keys[numbers[others[at]]]
                if first != second and not (language and nest(first, second, language)):
                    pivot = _pivot(forth, back, row, others[at])
                    yield _Pair(int(numbers[row]), int(numbers[others[at]]), float(chances[at]), pivot)
                    break


def _pivot(forth: Any, back: Any, first: int, second: int) -> int:
    one, other = slice(*forth.indptr[first : first + 2]), slice(*back.indptr[second : second + 2])
    shared, here, there = np.intersect1d(forth.indices[one], back.indices[other], True, True)
    return int(shared[(forth.data[one][here] * back.data[other][there]).argmax()])


def _contexts(side: Side, keys: Sequence[str], window: int, *, by_rarity: bool) -> Any:
    """For each phrase, a vector of length 1 with the counts of the words around it."""
    found = side.collection.find_keys(keys)
    table, words = side.collection.table, side.collection.keys
    phrases, rows = [], []
    for distance in range(1, window + 1):
        left, right = table.before[found.firsts] >= distance, table.after[found.stops - 1] >= distance
        phrases += [found.strings[left], found.strings[right]]
        rows += [found.firsts[left] - distance, found.stops[right] + distance - 1]
    codes = words.codes[np.concatenate(rows)]
    weights = np.log(len(table) / np.bincount(words.codes)[codes]) ** by_rarity
    vectors = csr_array((weights, (np.concatenate(phrases), codes)), (len(keys), len(words.values)))
    return csr_array(vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=1)), 1e-300)[:, None])


def _forms(side: Side, keys: Sequence[str]) -> list[str]:
    """How each is most often written."""
    found = side.collection.find_keys(keys)
    forms = list(keys)
    votes = Counter(zip(found.strings.tolist(), side.collection.texts(found.firsts, found.stops), strict=True))
    for (number, text), _ in reversed(votes.most_common()):
        forms[number] = written(text)
    return forms


def as_concepts(found: Sequence[Paraphrase], bitext: Bitext) -> list[Concept]:
    """Each pair as two synonyms."""
    return [Concept([Designation(bitext.source.tag, text) for text in (own.phrase, own.paraphrase)]) for own in found]
