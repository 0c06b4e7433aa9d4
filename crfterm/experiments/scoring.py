"""Scoring a tagger, or a file of predictions, against gold."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from crfterm.document import Document, corpus_hash, documents_of, labels_of, one_is_untyped
from crfterm.errors import CrftermError, quote
from crfterm.evaluation.alignment import align
from crfterm.evaluation.report import Report, report
from crfterm.evaluation.scores import Pair
from crfterm.languages.cutting import cut
from crfterm.languages.identify import identify, language_code
from crfterm.languages.rules import TokenRules
from crfterm.tagger import Tagger
from crfterm.tagging import problems
from crfterm.tagging.preparing import token_rules
from crfterm.tagging.problems import require_spans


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
    gold = documents_of(gold)
    system = predicted if isinstance(predicted, Tagger) else documents_of(predicted)
    pairs, rules = paired(gold, system, language)
    problems.warn(document for document, _ in pairs)
    if isinstance(system, Tagger):
        return tagger_report(system, pairs, untyped)
    untyped = untyped or one_is_untyped(labels_of(gold), labels_of(system))
    return report(pairs, untyped=untyped, level=rules.unit, system={"predicted": corpus_hash(system)})


def paired(
    gold: Sequence[Document], predicted: Tagger | Iterable[Document], language: str | None
) -> tuple[list[Pair], TokenRules]:
    """Each gold document, cut, with its prediction; and the rules that cut it."""
    require_spans(gold, "the gold corpus")
    if isinstance(predicted, Tagger):
        return tagged_pairs(predicted, gold), predicted.model.featurizer.rules
    predicted = documents_of(predicted)
    for lost in (problem for document in predicted for problem in document.problems if problem.lost):
        # Leaving a prediction out would raise the precision.
        raise CrftermError(f"{lost.where}: {quote(lost.text)} cannot be scored. Make its offsets those of its text.")
    problems.warn(replace(document, spans=[]) for document in predicted)
    rules = token_rules([*gold, *predicted], language_code(language) if language else identify([d.text for d in gold]))
    return [(cut(document, rules), guess) for document, guess in align(gold, predicted)], rules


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
