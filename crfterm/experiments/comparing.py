"""Whether one system is better than another."""

import logging
from collections.abc import Iterable

from crfterm.document import UNTYPED, Document, documents_of, labels_of
from crfterm.evaluation import significance
from crfterm.experiments.scoring import paired
from crfterm.tagger import Tagger
from crfterm.tagging import problems


def compare(
    gold: Iterable[Document],
    first: Tagger | Iterable[Document],
    second: Tagger | Iterable[Document],
    *,
    metric: str = "span",
    untyped: bool = False,
    language: str | None = None,
) -> significance.Comparison:
    """A paired bootstrap test of two taggers, or sets of predictions, on the same gold."""
    gold = documents_of(gold)
    unit = significance.unit_for(metric, len(gold))
    one, other = (paired(gold, system, language)[0] for system in (first, second))
    other = [(document, guess) for (document, _), (_, guess) in zip(one, other, strict=True)]  # the same sentences
    problems.warn(document for document, _ in one)
    labels = [labels_of(gold), *(labels_of(guess for _, guess in pairs) for pairs in (one, other))]
    if not untyped and [UNTYPED] in labels and any(own not in ([UNTYPED], []) for own in labels):
        logging.getLogger(__name__).warning("gold or one system has no labels, so both are scored without them")
        untyped = True
    return significance.bootstrap(significance.tallies(one, unit, untyped), significance.tallies(other, unit, untyped))
