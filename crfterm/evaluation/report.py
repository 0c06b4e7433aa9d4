"""All the scores of one set of predictions."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from crfterm.document import UNTYPED, Document, Labels, corpus_hash, labels_of
from crfterm.errors import require_named
from crfterm.evaluation import scores
from crfterm.evaluation.mistakes import KINDS, Mistake, mistakes
from crfterm.evaluation.scores import Pair, Score
from crfterm.schemes import Scheme, show_tag, tags_of, written_scheme
from crfterm.version import VERSION


@dataclass(frozen=True)
class Report:
    token: Score
    span: Score
    term: Score
    labels: Mapping[str, Score]
    tags: Mapping[str, Score]
    """By tag, O included, in the scheme that gold is written in."""
    unseen_recall: float | None
    mistakes: Sequence[Mistake]
    signature: str

    @property
    def weighted_tags(self) -> Score:
        """The mean of `tags`, weighted by support: the figure that many CRF baselines publish."""
        return scores.weighted(self.tags.values())

    @property
    def weighted_tags_without_o(self) -> Score:
        return scores.weighted(score for tag, score in self.tags.items() if tag != "O")

    def errors(self, kind: str) -> list[Mistake]:
        require_named("kind of error", kind, KINDS)
        return [mistake for mistake in self.mistakes if mistake.kind == kind]

    def as_dict(self, errors: int = 5) -> dict[str, Any]:
        """What `evaluate --json` prints, with this many errors of each kind."""
        return {
            **{name: asdict(getattr(self, name)) for name in ("token", "span", "term")},
            "labels": {label: asdict(score) for label, score in self.labels.items()},
            "tags": {tag: asdict(score) for tag, score in self.tags.items()},
            "weighted_tags": asdict(self.weighted_tags),
            "unseen_recall": self.unseen_recall,
            "errors": {
                kind: {
                    "count": sum(mistake.count for mistake in self.errors(kind)),
                    "commonest": [mistake.as_dict() for mistake in self.errors(kind)[:errors]],
                }
                for kind in KINDS
            },
            "signature": self.signature,
        }


def report(
    pairs: Sequence[Pair], *, untyped: bool, level: str, system: Mapping[str, str], seen: Sequence[str] | None = None
) -> Report:
    """Score pairs whose gold side is cut. `system` is what the signature says of the predictions."""
    corpus = corpus_hash(gold for gold, _ in pairs)
    spellings = Labels(untyped)
    golds = [gold.relabelled(spellings) for gold, _ in pairs]
    guesses = [
        _on_tokens(predicted.relabelled(spellings), gold) for gold, (_, predicted) in zip(golds, pairs, strict=True)
    ]
    pairs = list(zip(golds, guesses, strict=True))
    labels = labels_of(golds + guesses)
    if labels_of(guesses) and not set(labels_of(golds)) & set(labels_of(guesses)):
        logging.getLogger(__name__).warning("gold and the predictions have no label in common. Try --untyped.")
    by_tag = scores.tag_scores(*_tags_as_written(golds, guesses))
    typed = "untyped" if set(labels) <= {UNTYPED} else "typed"
    signature = {"corpus": corpus, **system, "level": level, "labels": typed}
    return Report(
        token=scores.token_score(_tags(golds, "bio"), _tags(guesses, "bio")),
        span=scores.span_score(pairs),
        term=scores.term_score(pairs),
        labels=scores.label_scores(pairs),
        tags={show_tag(tag, labels): by_tag[tag] for tag in sorted(by_tag, key=_tag_order)},
        unseen_recall=None if seen is None else scores.unseen_recall(pairs, seen),
        mistakes=mistakes(pairs),
        signature=signed(signature),
    )


def signed(parts: Mapping[str, str]) -> str:
    return "|".join(f"{key}:{value}" for key, value in {**parts, "version": VERSION}.items())


def _on_tokens(predicted: Document, gold: Document) -> Document:
    """The prediction over gold's tokens. It keeps its own tags only if it was cut in the same way."""
    assert gold.tokens is not None
    own = predicted.given_tokens
    same = own is not None and len(own) == len(gold.tokens)
    return replace(predicted, tokens=replace(gold.tokens, tags=own.tags if own and same else ()))


def _tags(documents: Sequence[Document], scheme: Scheme) -> list[str]:
    return [tag for document in documents for tag in tags_of(document, scheme)]


def _tags_as_written(golds: Sequence[Document], guesses: Sequence[Document]) -> tuple[list[str], list[str]]:
    """Both sides' own tags if they are in one scheme; else the spans, written in gold's scheme or in BIO."""
    written = written_scheme(golds)
    if written is not None and written == written_scheme(guesses):
        gold, guess = ([t for d in side if d.tokens for t in d.tokens.tags] for side in (golds, guesses))
        return gold, guess
    scheme: Scheme = "bioes" if written == "bioes" else "bio"
    return _tags(golds, scheme), _tags(guesses, scheme)


def _tag_order(tag: str) -> tuple[bool, str, int]:
    return tag == "O", tag[2:], "BIESO".index(tag[0])
