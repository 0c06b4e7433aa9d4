"""Training a model."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from crfterm.crf import crfsuite
from crfterm.document import Document, corpus_hash, labels_of
from crfterm.errors import CrftermError
from crfterm.evaluation.scores import terms_of
from crfterm.schemes import gold_tags
from crfterm.table import Table
from crfterm.tagging import splitting, thresholds
from crfterm.tagging.model import Model, Provenance
from crfterm.tagging.preparing import Prepared
from crfterm.tagging.problems import require_spans
from crfterm.templates.features import FeatureIndex
from crfterm.version import VERSION

MAX_LABELS = 500

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the iterations done, and the most that there will be."""

_log = logging.getLogger(__name__)


def silent(stage: str, done: int, total: int) -> None:
    """The Progress that shows none."""


def train(
    prepared: Prepared,
    dev: Sequence[Document] | None,
    progress: Progress,
    choose: thresholds.Chooser = thresholds.choose,
) -> Model:
    """The model is fitted on all of the training data, and `dev` only chooses its decoding."""
    require_spans(prepared.documents, "the corpus")
    if len(labels := labels_of(prepared.documents)) > MAX_LABELS:
        raise CrftermError(f"the corpus has {len(labels)} labels, and the limit is {MAX_LABELS}. Try --untyped.")
    feature_set = prepared.featurizer.feature_set
    model = _fit(prepared, partial(progress, "training"))
    if not len(model.index):
        _log.warning("no feature has any weight. Lower training.c1 or training.min_count.")
    if feature_set.decoding != "auto":
        return replace(model, threshold=None if feature_set.decoding == "best_path" else feature_set.decoding)
    if not feature_set.training.probabilistic:
        return thresholds.decided(model, None, f"{feature_set.training.algorithm} gives no probabilities")
    if dev is not None:
        return choose(model, iter([(model, dev)]), "the dev set")
    blocks, held_out, name = thresholds.held_out(prepared.documents)
    trials = (
        (_fit(replace(prepared, documents=others), partial(progress, f"held-out run {run}")), blocks[number])
        for run, number in enumerate(held_out, 1)
        if labels_of(blocks[number]) and labels_of(others := splitting.rest(blocks, number))
    )
    return choose(model, trials, name)


def _fit(prepared: Prepared, progress: Callable[[int, int], None]) -> Model:
    documents, feature_set = prepared.documents, prepared.featurizer.feature_set
    settings = feature_set.training
    progress(0, settings.max_iterations)
    examples, columns = prepared.examples()
    table = Table.of(examples)
    index = FeatureIndex.collect(feature_set.expanded, columns, table, settings.min_count, feature_set.ties)
    gold = [tag for document in examples for tag in gold_tags(document, feature_set.scheme)]
    weights, kept = crfsuite.fit(
        index.lookup(columns, table),
        index.shared(feature_set.ties),
        gold,
        # With constraints, O makes sure that some path is allowed. Without, it would take a share of the probability.
        sorted({*gold, *"O" * (feature_set.constraints or len(set(gold)) == 1)}),
        table.bounds,
        settings,
        lambda done: progress(done, settings.max_iterations),
    ).compacted()
    featurizer = prepared.featurizer
    if not featurizer.counts_input:
        featurizer = featurizer.fitted(documents, prepared.raw)
    cuts = [document.tokens for document in documents if document.tokens]
    corpus = {
        "hash": corpus_hash(documents),
        "documents": len(documents),
        "sentences": sum(cut.sentence_count for cut in cuts),
        "tokens": sum(map(len, cuts)),
        "spans": sum(len(document.spans) for document in documents),
        **({"raw text hash": corpus_hash(prepared.raw)} if prepared.raw else {}),
    }
    spellings = {tag: text for cut in cuts if feature_set.scheme == "given" for tag, text in cut.spellings.items()}
    provenance = Provenance(prepared.name, corpus, {"crfterm": VERSION, **featurizer.libraries()})
    return Model(featurizer, index.only(kept), weights, None, sorted(terms_of(documents)), provenance, spellings)
