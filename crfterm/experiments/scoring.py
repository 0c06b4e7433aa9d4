"""Scoring a tagger, or a file of predictions, against gold."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from crfterm.document import UNTYPED, Document, Labels, corpus_hash, documents_of, labels_of, one_is_untyped
from crfterm.errors import CrftermError, quote
from crfterm.evaluation import significance
from crfterm.evaluation.alignment import align
from crfterm.evaluation.report import Report, report
from crfterm.evaluation.scores import Pair, Score, span_score
from crfterm.languages.cutting import cut
from crfterm.languages.identify import identify, language_code
from crfterm.languages.rules import TokenRules
from crfterm.tagger import Tagger
from crfterm.tagging import problems
from crfterm.tagging.preparing import token_rules
from crfterm.tagging.problems import require_spans
from crfterm.tagging.spans import above, candidates, chosen

CURVE = (0.02, *(step / 20 for step in range(1, 20)), 0.98)


def evaluate(
    gold: Iterable[Document],
    predicted: Tagger | Iterable[Document],
    *,
    untyped: bool = False,
    language: str | None = None,
) -> Report:
    """Score a tagger, or documents that are already tagged.

    Labels are ignored with `untyped`, and also when only one side has any. `language` says how to cut gold
    that is raw text, for the token scores, when there is no tagger to say so.
    """
    pairs, predicted = paired(gold, predicted, language)
    problems.warn(document for document, _ in pairs)
    if isinstance(predicted, Tagger):
        return tagger_report(predicted, pairs, untyped)
    untyped = untyped or one_is_untyped(labels_of(gold for gold, _ in pairs), labels_of(predicted))
    level = _rules([gold for gold, _ in pairs], predicted, language).unit
    return report(pairs, untyped=untyped, level=level, system={"predicted": corpus_hash(predicted)})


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
    untyped = untyped or [UNTYPED] in labels
    return significance.bootstrap(significance.tallies(one, unit, untyped), significance.tallies(other, unit, untyped))


def paired(
    gold: Iterable[Document], predicted: Tagger | Iterable[Document], language: str | None
) -> tuple[list[Pair], Tagger | list[Document]]:
    """Each gold document, cut, with its prediction; and `predicted`, read."""
    gold = documents_of(gold)
    require_spans(gold, "the gold corpus")
    if isinstance(predicted, Tagger):
        return tagged_pairs(predicted, gold), predicted
    predicted = documents_of(predicted)
    for lost in (problem for document in predicted for problem in document.problems if problem.lost):
        # Leaving a prediction out would raise the precision.
        raise CrftermError(f"{lost.where}: {quote(lost.text)} cannot be scored. Make its offsets those of its text.")
    problems.warn(replace(document, spans=[]) for document in predicted)
    rules = _rules(gold, predicted, language)
    return [(cut(document, rules), guess) for document, guess in align(gold, predicted)], predicted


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
    spellings = Labels(untyped or one_is_untyped(labels_of(gold), labels_of(likely)))
    gold = [document.relabelled(spellings) for document in gold]
    kept = partial(chosen, predicted.model) if isinstance(predicted, Tagger) else above
    return {
        at: span_score([(g, kept(d, at).relabelled(spellings)) for g, d in zip(gold, likely, strict=True)])
        for at in CURVE
    }


def _rules(gold: Sequence[Document], predicted: Sequence[Document], language: str | None) -> TokenRules:
    return token_rules([*gold, *predicted], language_code(language) if language else identify([d.text for d in gold]))


def tagged_pairs(tagger: Tagger, gold: Sequence[Document]) -> list[Pair]:
    """Each gold document, cut as the tagger cuts it, with the tagger's version of it."""
    return [
        (document if document.given_tokens is not None else replace(document, tokens=guess.tokens), guess)
        for document, guess in zip(gold, tagger.tag_all(gold), strict=True)
    ]


def tagger_report(tagger: Tagger, pairs: Sequence[Pair], untyped: bool, **system: str) -> Report:
    model = tagger.model
    return report(
        pairs,
        untyped=untyped or one_is_untyped(labels_of(document for document, _ in pairs), tagger.labels),
        level=model.featurizer.rules.unit,
        system={"features": system_of(tagger)["features"], **system} if system else system_of(tagger),
        seen=model.terms,
    )


def system_of(tagger: Tagger) -> dict[str, str]:
    """What a signature says of a tagger."""
    model = tagger.model
    features = f"{model.provenance.features}-{model.feature_set.hash}"
    return {"features": features, "weights": model.weights.hash, "decoding": model.decoding}
