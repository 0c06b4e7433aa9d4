"""Training a model, and choosing on held-out data between the best path and a threshold."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from crfterm.crf import crfsuite
from crfterm.document import UNTYPED, Document, Labels, corpus_hash, labels_of
from crfterm.errors import CrftermError
from crfterm.evaluation.scores import span_score, terms_of
from crfterm.schemes import tags_of
from crfterm.table import Table
from crfterm.tagging import splitting
from crfterm.tagging.model import Model, Provenance
from crfterm.tagging.preparing import Prepared
from crfterm.tagging.spans import above, candidates
from crfterm.templates.features import FeatureIndex
from crfterm.version import VERSION

MAX_LABELS = 500
THRESHOLDS = (0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1)

Progress = Callable[[str, int, int], None]
"""Called with the name of a stage, the iterations done, and the most that there will be."""

_Trial = tuple[Model, Sequence[Document]]


def train(prepared: Prepared, dev: Sequence[Document] | None, progress: Progress) -> Model:
    """The model is fitted on all of the training data, and `dev` only chooses its decoding."""
    require_spans(prepared.documents, "the corpus")
    if len(labels := labels_of(prepared.documents)) > MAX_LABELS:
        raise CrftermError(f"the corpus has {len(labels)} labels, and the limit is {MAX_LABELS}. Try --untyped.")
    feature_set = prepared.featurizer.feature_set
    model = _fit(prepared, partial(progress, "training"))
    if feature_set.decoding != "auto":
        return replace(model, threshold=None if feature_set.decoding == "best_path" else feature_set.decoding)
    if not feature_set.training.probabilistic:
        return _decided(model, None, f"{feature_set.training.algorithm} gives no probabilities")
    if dev is not None:
        return _choose_decoding(model, iter([(model, dev)]), "the dev set")
    blocks, held_out, name = _held_out(prepared.documents)
    trials = (
        (_fit(replace(prepared, documents=others), partial(progress, f"held-out run {run}")), blocks[number])
        for run, number in enumerate(held_out, 1)
        if labels_of(blocks[number]) and labels_of(others := splitting.rest(blocks, number))
    )
    return _choose_decoding(model, trials, name)


def require_spans(documents: Sequence[Document], name: str) -> None:
    if not any(document.text.strip() for document in documents):
        raise CrftermError(f"{name} has no sentences")
    if not labels_of(documents):
        raise CrftermError(
            f"{documents[0].source or name}: no term is marked anywhere in {name}. "
            'A column file needs tags other than O, and JSONL needs "spans".'
        )


def _fit(prepared: Prepared, progress: Callable[[int, int], None]) -> Model:
    documents, feature_set = prepared.documents, prepared.featurizer.feature_set
    settings = feature_set.training
    progress(0, settings.max_iterations)
    table, columns = Table.of(documents), prepared.columns()
    index = FeatureIndex.collect(feature_set.expanded, columns, table, settings.min_count)
    gold = [tag for document in documents for tag in gold_tags(document, feature_set.scheme)]
    weights, kept = crfsuite.fit(
        index.lookup(columns, table),
        len(index),
        gold,
        table.bounds,
        settings,
        lambda done: progress(done, settings.max_iterations),
    ).compacted()
    featurizer = prepared.featurizer.counted_over(documents + prepared.raw)
    corpus = {
        "hash": corpus_hash(documents),
        "documents": len(documents),
        "sentences": len(table.bounds) - 1,
        "tokens": len(table),
        "spans": sum(len(document.spans) for document in documents),
        **({"raw text hash": corpus_hash(prepared.raw)} if prepared.raw else {}),
    }
    provenance = Provenance(prepared.name, corpus, {"crfterm": VERSION, **featurizer.libraries()})
    return Model(featurizer, index.only(kept), weights, None, sorted(terms_of(documents)), provenance)


def gold_tags(document: Document, scheme: str) -> Sequence[str]:
    if scheme == "given" and document.given_tokens is not None and document.given_tokens.tags:
        return document.given_tokens.tags
    return tags_of(document, "bioes" if scheme == "bioes" else "bio")


def _held_out(documents: Sequence[Document]) -> tuple[list[list[Document]], Sequence[int], str]:
    """Blocks of the data, which of them to leave out in turn, and what to call that."""
    collections = list(dict.fromkeys(document.collection for document in documents))
    if len(collections) > 1:
        folds = min(3, len(collections))
        blocks = [[d for d in documents if d.collection in collections[fold::folds]] for fold in range(folds)]
        return blocks, range(folds), "collections left out in turn"
    blocks = splitting.split(documents, 10)
    return blocks, [len(blocks) - 1], "the last tenth of the training data"


def _choose_decoding(model: Model, trials: Iterator[_Trial], name: str) -> Model:
    """Take the decoding with the best span F over the trials; on a tie, the best path."""
    spellings = Labels(untyped=model.chain.labels == [UNTYPED])
    gold: list[Document] = []
    best_paths: list[Document] = []
    likely: list[Document] = []
    for trial, documents in trials:
        best_paths += [d.relabelled(spellings) for d in candidates(trial, documents, None)]
        likely += [d.relabelled(spellings) for d in candidates(trial, documents, min(THRESHOLDS))]
        gold += [document.relabelled(spellings) for document in documents]
    if not gold:
        return _decided(model, None, "too few terms to hold any out")
    choices: dict[float | None, list[Document]] = {None: best_paths}
    choices |= {threshold: [above(document, threshold) for document in likely] for threshold in THRESHOLDS}
    f1 = {choice: span_score(list(zip(gold, found, strict=True))).f1 for choice, found in choices.items()}
    best = max(f1, key=f1.__getitem__)
    against = "" if best is None else f", against {100 * f1[None]:.1f} for the best path"
    return _decided(model, best, f"chosen on {name}: span F {100 * f1[best]:.1f}{against}")


def _decided(model: Model, threshold: float | None, reason: str) -> Model:
    return replace(model, threshold=threshold, provenance=replace(model.provenance, decoding=reason))
