"""Precision and recall as the threshold moves."""

from collections.abc import Iterable, Sequence
from functools import partial

from crfterm.document import Document, Labels, documents_of, labels_of, one_is_untyped
from crfterm.evaluation.alignment import align
from crfterm.evaluation.scores import Score, span_score
from crfterm.tagger import Tagger
from crfterm.tagging.spans import above, candidates, chosen

CURVE = (0.02, *(step / 20 for step in range(1, 20)), 0.98)


def precision_recall(
    gold: Sequence[Document], predicted: Tagger | Iterable[Document], untyped: bool
) -> dict[float, Score]:
    """The span score at each threshold; nothing if there are no probabilities."""
    if not isinstance(predicted, Tagger):
        likely = [guess for _, guess in align(gold, documents_of(predicted))]
    elif predicted.model.feature_set.training.probabilistic:
        likely = candidates(predicted.model, gold, CURVE[0])
    else:
        return {}
    if any(span.probability is None for document in likely for span in document.spans):
        return {}
    # A file holds no span below the threshold that it was tagged at, so it says nothing of lower ones.
    lowest = (
        0 if isinstance(predicted, Tagger) else min((s.probability or 0 for d in likely for s in d.spans), default=1)
    )
    spellings = Labels(untyped or one_is_untyped(labels_of(gold), labels_of(likely)))
    gold = [document.relabelled(spellings) for document in gold]
    kept = partial(chosen, predicted.model) if isinstance(predicted, Tagger) else above
    return {
        at: span_score([(g, kept(d, at).relabelled(spellings)) for g, d in zip(gold, likely, strict=True)])
        for at in CURVE
        if at > lowest - 0.01
    }
