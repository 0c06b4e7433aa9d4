"""Everything that a trained tagger knows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from crfterm.crf.chain import Chain
from crfterm.crf.weights import Adder, Weights
from crfterm.document import Document, Floats, Ints
from crfterm.schemes import Scheme
from crfterm.table import Table
from crfterm.tagging.review import Review
from crfterm.templates.feature_set import FeatureSet
from crfterm.templates.features import FeatureIndex
from crfterm.templates.featurizer import Featurizer


@dataclass(frozen=True)
class Provenance:
    features: str
    """The name of the feature set."""
    corpus: Mapping[str, Any]
    """The hash and size of the training data."""
    versions: Mapping[str, str]
    decoding: str = "fixed by the feature set"
    """How the threshold, or the best path, was chosen."""
    labels: Literal["annotations", "term list"] = "annotations"
    """Where the spans that it learnt from came from."""


@dataclass(frozen=True, eq=False)
class Model:
    featurizer: Featurizer
    index: FeatureIndex
    weights: Weights
    threshold: float | None
    """Spans at least this likely are terms. None takes the spans of the best path."""
    terms: Sequence[str] | None
    """The terms of the training data, for unseen-term recall; None if they were not kept."""
    provenance: Provenance
    spellings: Mapping[str, str] = field(default_factory=dict)
    """With `scheme: given`, each tag as the corpus wrote it."""
    review: Review | None = None
    """What it learnt from accepted and rejected terms."""

    @property
    def feature_set(self) -> FeatureSet:
        return self.featurizer.feature_set

    @property
    def scheme(self) -> Scheme:
        """The scheme in which its spans are written with its own tags."""
        return "bioes" if any(tag[0] in "ES" for tag in self.weights.tags) else "bio"

    @property
    def decoding(self) -> str:
        return "best_path" if self.threshold is None else f"{self.threshold:g}"

    @cached_property
    def chain(self) -> Chain:
        return Chain.of(
            self.weights.tags, self.weights.transitions, self.scheme if self.feature_set.constraints else None
        )

    def for_collection(self, batches: Iterable[Sequence[Document]]) -> "Model":
        """The model with the counts of these documents, if it takes its counts from its input and has none yet."""
        if not self.needs_counts:
            return self
        counted = replace(self, featurizer=self.featurizer.counted_over(map(self.featurizer.cut_all, batches)))
        vars(counted).update(_adder=self._adder, chain=self.chain)  # too slow to make again for each short text
        return counted

    @property
    def needs_counts(self) -> bool:
        return self.featurizer.counts_input and not self.featurizer.resources.counts

    def features(self, table: Table) -> Ints:
        return self.index.lookup(self.featurizer.columns(table), table)

    def scores(self, table: Table) -> Floats:
        """A row for each tag, with its score at each token: the features' weights for it, less those for the first."""
        scores = np.zeros((len(self.weights.tags), len(table)))
        for tokens, places, found in self.index.blocks(self.featurizer.columns(table), table):
            scores[1:, tokens] = self._adder(found, places)
        return scores

    @cached_property
    def _adder(self) -> Adder:
        return Adder(self.weights, self.index.trie.features)
