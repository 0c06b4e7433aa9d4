"""What a model holds."""

from dataclasses import asdict
from typing import Any

import numpy as np

from crfterm.schemes import show_tag
from crfterm.tagging.explaining import Reason
from crfterm.tagging.model import Model


def summary(model: Model) -> dict[str, Any]:
    resources = model.featurizer.resources
    return {
        "language": model.featurizer.rules.language,
        "tokens": str(model.featurizer.rules),
        "labels": model.chain.labels,
        "threshold": model.threshold,
        "templates": len(model.index.templates),
        "features": len(model.index),
        "weights": len(model.weights.values),
        "training_terms": len(model.terms or ()),
        "ngrams": sum(len(keys) for counts in resources.counts.values() for keys in counts.keys),
        "glossaries": {name: len(glossary.terms) for name, glossary in resources.glossaries.items()},
        "review": model.review and asdict(model.review),
        "feature_set": model.feature_set.model_dump(mode="json", exclude_none=True),
        "provenance": asdict(model.provenance),
    }


def strongest(model: Model, count: int) -> dict[str, list[Reason]]:
    """For each tag, the features that speak most for it."""
    weights = model.weights
    order = np.argsort(-weights.values, kind="stable")
    order = order[weights.values[order] > 0]
    return {
        show_tag(tag, model.chain.labels): [
            Reason(model.index.describe(int(weights.features[i])), float(weights.values[i]))
            for i in order[weights.targets[order] == number][:count]
        ]
        for number, tag in enumerate(weights.tags)
    }


def transitions(model: Model) -> dict[str, dict[str, float]]:
    """The weight of each pair of tags that is allowed."""
    names = [show_tag(tag, model.chain.labels) for tag in model.weights.tags]
    return {
        name: {other: float(weight) for other, weight in zip(names, row, strict=True) if np.isfinite(weight)}
        for name, row in zip(names, model.chain.transitions, strict=True)
    }
