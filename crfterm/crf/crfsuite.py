"""Training with CRFsuite, and reading the weights out of the file that it writes.

CRFsuite sees only numbers as the names of features and tags, so no text can upset it. Its tagger is never
opened, since a damaged file would crash the process.
"""

import os
import re
import struct
import tempfile
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from crfterm.crf.weights import Weights
from crfterm.document import Ints
from crfterm.errors import CrftermError
from crfterm.templates.feature_set import Training

_HEADER = struct.Struct("<4sI4s9I")
_WEIGHT = np.dtype([("transition", "<u4"), ("source", "<u4"), ("target", "<u4"), ("value", "<f8")])
_ITERATION = re.compile(r"\*+ (?:Iteration|Epoch) #(\d+)")


def fit(
    features: Ints,
    shared: Ints,
    gold: Sequence[str],
    tags: Sequence[str],
    bounds: Ints,
    settings: Training,
    on_iteration: Callable[[int], None] = lambda _: None,
) -> Weights:
    """Train on a row of feature numbers (-1 for none) and a gold tag for each token.

    Feature i gets the weights of feature `shared[i]`.
    """
    if not len(features) == len(gold) == bounds[-1] > 0:
        raise ValueError("there must be tokens, and a row of features and a tag for each")
    numbers = {tag: str(number) for number, tag in enumerate(tags)}
    names = np.array([*map(str, shared.tolist()), ""], object)
    sentences = list(pairwise(bounds.tolist()))

    def items() -> Iterator[list[list[str]]]:
        for first, stop in sentences:
            rows = names[features[first:stop]].tolist()
            yield rows if features[first:stop].min() >= 0 else [list(filter(None, row)) for row in rows]

    try:
        with tempfile.TemporaryDirectory(prefix="crfterm-") as folder:
            path = Path(folder, "model")
            answers = ([numbers[tag] for tag in gold[first:stop]] for first, stop in sentences)
            _estimator(settings, path, on_iteration).fit(items(), answers)
            weights = read_weights(path.read_bytes(), tags, len(shared))
    except (OSError, struct.error, EOFError):
        # CRFsuite reports success even when it could not write its file.
        raise CrftermError(
            "CRFsuite could not write its model to the temporary folder. Free some space there, "
            "or name another folder in TMPDIR."
        ) from None
    if not weights.is_sound():
        raise CrftermError("training diverged. Raise training.c2, or use the lbfgs algorithm.")
    return weights.spread(shared)


def read_weights(data: bytes, tags: Sequence[str], feature_count: int) -> Weights:
    """The weights, at full precision, in a CRFsuite model whose features and tags are named by their numbers."""
    _, size, _, _, _, tag_total, name_total, weights_at, tags_at, names_at, _, last_at = _HEADER.unpack_from(data)
    # On a full disk the header still gets the file's true size, so look for the last chunk as well.
    if size != len(data) or not data.startswith(b"AFRF", last_at):
        raise EOFError("the model file is incomplete")
    (total,) = struct.unpack_from("<I", data, weights_at + 8)
    weights = np.frombuffer(data, _WEIGHT, total, weights_at + 12)
    tag_of, feature_of = _numbers(data, tags_at, tag_total), _numbers(data, names_at, name_total)
    moves, states = weights[weights["transition"] == 1], weights[weights["transition"] == 0]
    transitions = np.zeros((len(tags), len(tags)))
    transitions[tag_of[moves["source"]], tag_of[moves["target"]]] = moves["value"]
    features, targets = feature_of[states["source"]], tag_of[states["target"]]
    return Weights(tags, transitions, feature_count, features, targets, states["value"].astype(np.float64))


def _numbers(data: bytes, start: int, total: int) -> Ints:
    """The names in one of the file's string tables, in the order of CRFsuite's own numbering."""
    (index_at,) = struct.unpack_from("<I", data, start + 20)
    # A record is its number, its length, and its name with a NUL at the end.
    names = (start + record + 8 for record in struct.unpack_from(f"<{total}I", data, start + index_at))
    return np.array([int(data[name : data.index(0, name)]) for name in names], np.int64)


def _estimator(settings: Training, path: Path, on_iteration: Callable[[int], None]) -> Any:
    import pycrfsuite
    import sklearn_crfsuite

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if match := _ITERATION.match(message):
                on_iteration(int(match[1]))

    return sklearn_crfsuite.CRF(
        algorithm=settings.algorithm,
        c1=settings.c1 if settings.algorithm == "lbfgs" else None,
        c2=settings.c2 if settings.probabilistic else None,
        delta=settings.tolerance if settings.algorithm == "lbfgs" else None,
        max_iterations=settings.max_iterations,
        all_possible_states=settings.all_possible_states,
        all_possible_transitions=settings.all_possible_transitions,
        # As bytes, because CRFsuite would encode a string as UTF-8 whatever the system's encoding is.
        model_filename=str(path).encode("mbcs") if os.name == "nt" else os.fsencode(path),
        trainer_cls=Trainer,
    )
