"""The model file: one zip of JSON and `.npy` arrays, with no pickle and no path. docs/model.md has the layout."""

import io
import json
import logging
import zipfile
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from pydantic import TypeAdapter

from crfterm.crf.weights import Weights
from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike, open_zip
from crfterm.formats.output import replacing
from crfterm.languages.rules import TokenRules
from crfterm.measures.counts import NgramCounts
from crfterm.measures.glossary import Glossary
from crfterm.schemes import parse_tag
from crfterm.tagging.model import Model, Provenance
from crfterm.tagging.review import Review
from crfterm.templates.columns.lexical import GlossaryHit
from crfterm.templates.feature_set import MIN_THRESHOLD, FeatureSet
from crfterm.templates.features import FeatureIndex
from crfterm.templates.featurizer import Featurizer
from crfterm.templates.sheet import Resources

FORMAT = 1

# What zipfile, json, NumPy and pydantic raise on a file that is damaged, or that is not a model at all.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    LookupError,
    TypeError,
    ValueError,
    MemoryError,
)

_log = logging.getLogger(__name__)


def save(model: Model, path: PathLike) -> None:
    """The bytes are read back before they take the name."""
    data = to_bytes(model)
    with replacing(path) as file:
        file.write(data)
        _read(file if file.readable() else io.BytesIO(data), path)


def load(path: PathLike) -> Model:
    try:
        with Path(path).open("rb") as file:
            return from_file(file, path)
    except OSError as error:
        raise CrftermError(f"{path}: cannot be read as a model: {error.strerror}") from None


def to_bytes(model: Model) -> bytes:
    """The same model always gives the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, value in _entries(model).items():
            archive.writestr(zipfile.ZipInfo(name), _bytes(value), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def from_file(file: BinaryIO, path: PathLike) -> Model:
    model = _read(file, path)
    for name, installed in model.featurizer.libraries().items():
        if (trained := model.provenance.versions.get(name, installed)) != installed:
            _log.warning(
                "%s was trained with %s %s, but %s is installed, which may give other features. "
                "Install that version, or train again.", path, name, trained, installed,
            )  # fmt: skip
    return model


def _entries(model: Model) -> dict[str, Any]:
    weights, resources = model.weights, model.featurizer.resources
    entries: dict[str, Any] = {
        "model.json": {
            "format": FORMAT,
            "feature_set": model.feature_set.model_dump(mode="json"),
            "token_rules": asdict(model.featurizer.rules),
            "tags": weights.tags,
            "spellings": model.spellings,
            "threshold": model.threshold,
            "provenance": asdict(model.provenance),
        },
        "terms.json": model.terms,
        "glossaries.json": {name: glossary.terms for name, glossary in resources.glossaries.items()},
        "vocabularies.json": model.index.vocabularies,
        "counts.json": {name: counts.vocabulary for name, counts in resources.counts.items()},
        **{f"weights/{name}.npy": getattr(weights, name) for name in ("transitions", "features", "targets", "values")},
        **{f"features/{number}.npy": rows for number, rows in enumerate(model.index.rows)},
    }
    if model.review:
        entries["review.json"] = asdict(model.review)
    if resources.known:
        entries["known.json"] = resources.known.labels
    for number, counts in enumerate(resources.counts.values()):
        for length, level in enumerate(zip(counts.keys, counts.counts, strict=True), 1):
            entries[f"counts/{number}/{length}.npy"] = np.array(level)
    return entries


def _bytes(value: Any) -> bytes:
    if not isinstance(value, np.ndarray):
        return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace")
    file = io.BytesIO()
    np.save(file, np.ascontiguousarray(value), allow_pickle=False)
    return file.getvalue()


def _read(file: BinaryIO, path: PathLike) -> Model:
    try:
        with open_zip(file, path) as archive:
            header = json.loads(archive.read("model.json"))
            if header["format"] > FORMAT:
                raise CrftermError(
                    f"{path}: a model of format {header['format']}, and this crfterm reads up to {FORMAT}. Upgrade it."
                )
            return _model(archive, header)
    except _DAMAGE:
        raise CrftermError(
            f"{path}: not a crfterm model (those of CRF++ are not), or a damaged one, or one that needs a newer crfterm"
        ) from None


def _model(archive: zipfile.ZipFile, header: dict[str, Any]) -> Model:
    def array(name: str, dtype: type = np.int64) -> Any:
        return np.load(io.BytesIO(archive.read(f"{name}.npy")), allow_pickle=False).astype(dtype, casting="safe")

    def strings(name: str) -> Any:
        return json.loads(archive.read(f"{name}.json"))

    feature_set = FeatureSet.model_validate(header["feature_set"])
    rules = TypeAdapter(TokenRules).validate_python(header["token_rules"])
    lengths = Featurizer(feature_set, rules, Resources()).ngram_lengths if feature_set.statistics == "training" else {}
    counted, listed, vocabularies = strings("counts"), strings("glossaries"), strings("vocabularies")
    counts = {}
    for number, (name, longest) in enumerate(lengths.items()):
        keys, frequencies = zip(*(array(f"counts/{number}/{n}") for n in range(1, longest + 1)), strict=True)
        counts[name] = NgramCounts(_texts(counted[name]), keys, frequencies)
    glossaries = {
        name: Glossary(_texts(listed[name]), rules)
        for name, kind in feature_set.needed.items()
        if isinstance(kind, GlossaryHit)
    }
    index = FeatureIndex(
        feature_set.expanded,
        {name: _texts(vocabularies[name]) for name in feature_set.seen},
        [array(f"features/{number}") for number in range(len(feature_set.expanded))],
    )
    weights = Weights(
        _texts(header["tags"]),
        array("weights/transitions", np.float64),
        len(index),
        array("weights/features"),
        array("weights/targets"),
        array("weights/values", np.float64),
    )
    threshold = header["threshold"]
    if not (
        index.is_sound()
        and weights.is_sound()
        and all(table.is_sound() for table in counts.values())
        and ("O" in weights.tags if feature_set.constraints else len(weights.tags) > 1)
        and all(parse_tag(tag) == tag for tag in weights.tags)
        and (threshold is None or MIN_THRESHOLD <= threshold <= 1)
    ):
        raise ValueError("the parts of the model do not fit together")
    known = TypeAdapter(dict[str, str]).validate_python(strings("known")) if feature_set.reads_terms else None
    featurizer = Featurizer(
        feature_set, rules, Resources(glossaries, counts, None if known is None else Glossary(known, rules))
    )
    provenance = TypeAdapter(Provenance).validate_python(header["provenance"])
    return Model(
        featurizer,
        index,
        weights,
        threshold,
        None if (terms := strings("terms")) is None else _texts(terms),
        provenance,
        TypeAdapter(dict[str, str]).validate_python(header.get("spellings", {})),
        TypeAdapter(Review).validate_python(strings("review")) if "review.json" in archive.namelist() else None,
    )


def _texts(value: Any) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise TypeError("not a list of strings")
    return value
