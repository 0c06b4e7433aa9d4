"""Why a model tags as it does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from crfterm.crf.lattice import Lattice
from crfterm.document import Document, Floats
from crfterm.schemes import show_tag, tags_of
from crfterm.table import Table
from crfterm.tagging.model import Model
from crfterm.tagging.spans import tagged


class Reason(NamedTuple):
    feature: str
    weight: float


@dataclass(frozen=True)
class Decision:
    """Why a token got its tag and not the likeliest other one."""

    token: str
    start: int
    tag: str
    probability: float | None
    rival: str
    rival_probability: float | None
    reasons: Sequence[Reason]
    """Each feature's weight for the tag less its weight for the rival, largest in size first."""
    neighbours: float
    """The rest of the log-odds of the tag against the rival: what the transitions bring from other tokens."""


def explain(model: Model, document: Document) -> list[Decision]:
    """One decision for each token. The tags are those of the spans that tagging gives."""
    model.featurizer.check(document)
    model = model.for_collection([[document]])
    document = tagged(model, document)
    tokens, table = document.tokens, Table.of([document])
    if not tokens:
        return []
    tags = model.weights.tags
    features = model.features(table)
    lattice = Lattice(model.chain, model.scores(table), table.bounds)
    chosen = lattice.path.tolist()
    if model.threshold is not None:
        written = tags_of(document, model.scheme)
        chosen = [tags.index(tag) if tag in tags else best for tag, best in zip(written, chosen, strict=True)]
    known = model.feature_set.training.probabilistic
    decisions = []
    for text, start, row, tag, marginals in zip(
        tokens.texts(document.text), tokens.starts.tolist(), features, chosen, lattice.marginals, strict=True
    ):
        rival = int(np.where(np.arange(len(tags)) == tag, -1, marginals).argmax())
        present = row[row >= 0]
        scores = model.weights.of(present)
        leads = scores[:, tag] - scores[:, rival]
        order = np.argsort(-np.abs(leads), kind="stable")
        decisions.append(
            Decision(
                text,
                start,
                show_tag(tags[tag], model.chain.labels),
                float(marginals[tag]) if known else None,
                show_tag(tags[rival], model.chain.labels),
                float(marginals[rival]) if known else None,
                [Reason(model.index.describe(int(present[i])), float(leads[i])) for i in order if leads[i]],
                _log_odds(marginals, tag, rival) - float(leads.sum()),
            )
        )
    return decisions


def _log_odds(marginals: Floats, tag: int, rival: int) -> float:
    logs = np.log(np.maximum(marginals, 1e-300))
    return float(logs[tag] - logs[rival])
