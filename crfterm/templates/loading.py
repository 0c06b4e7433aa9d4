"""From a name, a YAML file or a CRF++ template file, and any overrides, to a checked feature set."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import ErrorDetails

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats import yaml_tree
from crfterm.formats.files import PathLike, Source, packaged
from crfterm.formats.manifests import is_split
from crfterm.formats.yaml_tree import Node, Place
from crfterm.templates import crfpp
from crfterm.templates.columns import KINDS
from crfterm.templates.columns.lexical import GlossaryHit
from crfterm.templates.feature_set import FeatureSet, Training

MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class Loaded:
    name: str
    feature_set: FeatureSet
    tree: Node
    """Where each setting was written."""
    paths: list[Path]
    """The files that it was read from, and the glossaries that it names."""


def shipped() -> dict[str, Path]:
    folder = packaged("", "crfterm.features")
    return {path.stem: path for path in sorted(folder.iterdir()) if path.suffix in (".yaml", ".template")}


def default_name(language: str) -> str:
    return {"zh": "zh", "en": "en", "ja": "zh-char"}.get(language, "words")


def load(features: PathLike, overrides: Mapping[str, Any] | None = None) -> Loaded:
    """`overrides` maps keys such as `training.c2` to values, or to strings of YAML."""
    paths: list[Path] = []
    tree = _tree(os.fspath(features), Path(), paths, "")
    for key, value in (overrides or {}).items():
        tree = _merged(tree, _override(key, value), append=False)
    feature_set = yaml_tree.validated(FeatureSet, tree, _explain)
    glossaries = [kind for kind in feature_set.columns.values() if isinstance(kind, GlossaryHit)]
    return Loaded(paths[0].stem, feature_set, tree, paths + [Path(f) for kind in glossaries for f in kind.files])


def _tree(name: str, folder: Path, paths: list[Path], asked_at: str) -> Node:
    """A file's settings, on top of those of the set that it extends."""
    path = shipped().get(name, folder / name)
    if not os.path.isfile(path):  # noqa: PTH113 (unlike Path.is_file, it takes any name)
        raise CrftermError(f"{asked_at}no feature set or file named {quote(name, 200)}. {suggest(name, shipped())}")
    if any(path.samefile(other) for other in paths):
        raise CrftermError(f"{asked_at}{quote(name)} extends itself")
    if path.stat().st_size > MAX_BYTES:
        raise CrftermError(f"{path}: too large: the limit for a feature set is 1 MB")
    paths.append(path)
    shown = path.name if name in shipped() else str(path)
    text = Source(shown, path).text()
    tree = crfpp.settings(text, shown) if crfpp.is_template(text) else yaml_tree.parse(text, shown)
    if not isinstance(tree.value, dict):
        raise CrftermError(f"{tree.where}: a feature set must have the keys `columns` and `templates`")
    _anchor_glossaries(tree.value, path.parent)
    base = tree.value.pop("extends", None)
    if base is None:
        return tree
    return _merged(_tree(str(base.plain()), path.parent, paths, f"{base.where}: "), tree, append=True)


def _anchor_glossaries(settings: dict[str, Node], folder: Path) -> None:
    """A path in a feature set is relative to that file."""
    columns = settings["columns"].value if "columns" in settings else None
    for column in columns.values() if isinstance(columns, dict) else ():
        files = column.value.get("files") if isinstance(column.value, dict) else None
        for file in () if files is None else files.value if isinstance(files.value, list) else [files]:
            if isinstance(file.value, str) and not is_split(file.value):
                file.value = str(folder / file.value)


def _override(key: str, value: Any) -> Node:
    where = f"--set {key}"
    text = os.fspath(value) if isinstance(value, str | os.PathLike) else json.dumps(value, default=str)
    node = yaml_tree.parse(text, where, lines=False) if text.startswith(("[", "{", '"')) else Node(text, where)
    for step in reversed(key.split(".")):
        node = Node({step: node}, where)
    return node


def _merged(base: Node, change: Node, *, append: bool) -> Node:
    """Mappings merge key by key, but a column that is given a kind starts afresh."""
    if not isinstance(base.value, dict) or not isinstance(change.value, dict) or "kind" in change.value:
        return change
    merged = dict(base.value)
    for key, node in change.value.items():
        old = merged.get(key)
        if append and key == "templates" and old and isinstance(old.value, list) and isinstance(node.value, list):
            merged[key] = Node(old.value + node.value, node.where)
        else:
            merged[key] = node if old is None else _merged(old, node, append=append)
    return Node(merged, base.where)


def _explain(details: ErrorDetails) -> tuple[Place, str]:
    place, key, keys = details["loc"], yaml_tree.key_of(details), []
    match details["type"]:
        case "extra_forbidden" if len(place) > 1:
            keys = list((Training if place[0] == "training" else KINDS[str(place[2])]).model_fields)
        case "extra_forbidden" if key in Training.model_fields:
            keys = [f"training.{key}"]
        case "extra_forbidden":
            keys = [*FeatureSet.model_fields, *(f"training.{name}" for name in Training.model_fields)]
            keys += ["extends"] * (key != "extends")
        case "union_tag_invalid":
            kind = str(details["input"]["kind"])
            return (*place, "kind"), f"no kind of column named {quote(kind)}. {suggest(kind, KINDS)}"
        case "union_tag_not_found" | "model_attributes_type":
            return place, f"the column {quote(key)} needs a kind, as in {{kind: text}}"
    return yaml_tree.fault(details, keys)
