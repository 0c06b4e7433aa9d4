"""Choosing, on held-out data, between the best path and a threshold."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from crfterm.document import Document, Labels, labels_of, one_is_untyped
from crfterm.evaluation.scores import span_score, term_score
from crfterm.tagging import splitting
from crfterm.tagging.model import Model
from crfterm.tagging.spans import above, candidates

THRESHOLDS = (0.6, 0.55, 0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1)

Trial = tuple[Model, Sequence[Document]]
"""A model, and gold documents that it was not trained on."""

Chooser = Callable[[Model, Iterator[Trial], str], Model]
"""Gives a model its decoding, from trials on the held-out data that the string names."""

_log = logging.getLogger(__name__)


def held_out(documents: Sequence[Document]) -> tuple[list[list[Document]], Sequence[int], str]:
    """Blocks of the data, which of them to leave out in turn, and what to call that."""
    collections = splitting.by_collections(documents)
    if len(collections) > 1:
        folds = min(3, len(collections))
        return splitting.dealt(collections, folds), range(folds), "collections left out in turn"
    blocks = splitting.split(documents, 10)
    return blocks, [len(blocks) - 1], "the last tenth of the training data"


def choose(model: Model, trials: Iterator[Trial], name: str, grid: Sequence[float] = THRESHOLDS) -> Model:
    """Take the decoding with the best F over the trials; on a tie, the best path.

    A model for new domains is mostly used for term lists, so it goes by term F, and any other by span F.
    """
    level, score = ("term", term_score) if model.featurizer.counts_input else ("span", span_score)
    gold: list[Document] = []
    best_paths: list[Document] = []
    likely: list[Document] = []
    for trial, documents in ((t, each) for t, held in trials for each in splitting.by_collections(held)):
        spellings = Labels(one_is_untyped(model.chain.labels, labels_of(documents)))
        best_paths += [d.relabelled(spellings) for d in candidates(trial, documents, None)]
        likely += [d.relabelled(spellings) for d in candidates(trial, documents, min(grid))]
        gold += [document.relabelled(spellings) for document in documents]
    if not gold:
        return decided(model, None, "too few terms to hold any out")
    choices: dict[float | None, list[Document]] = {None: best_paths}
    choices |= {threshold: [above(document, threshold) for document in likely] for threshold in grid}
    f1 = {choice: score(list(zip(gold, found, strict=True))).f1 for choice, found in choices.items()}
    best = max(f1, key=f1.__getitem__)
    if not f1[best]:
        _log.warning("no term of %s was found, so the best path is kept. Is it like the training data?", name)
    against = "" if best is None else f", against {100 * f1[None]:.1f} for the best path"
    return decided(model, best, f"chosen on {name}: {level} F {100 * f1[best]:.1f}{against}")


def decided(model: Model, threshold: float | None, reason: str) -> Model:
    return replace(model, threshold=threshold, provenance=replace(model.provenance, decoding=reason))
