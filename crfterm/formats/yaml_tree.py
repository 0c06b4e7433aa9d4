"""YAML as dicts, lists and strings that remember their lines.

Every scalar stays a string for the schema to interpret, so `no` is Norwegian and `1e-3` a number where one
is wanted. Duplicate keys and aliases are errors.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from crfterm.errors import CrftermError, quote, suggest

_MAX_NESTING = 20

T = TypeVar("T", bound=BaseModel)
Place = tuple[str | int, ...]
Explain = Callable[[ErrorDetails], tuple[Place, str]]


class Settings(BaseModel):
    """A mapping in a YAML file."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)


@dataclass
class Node:
    value: "str | list[Node] | dict[str, Node]"
    where: str

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    def locate(self, place: Place) -> str:
        """The file and line of the deepest node on a path. Steps that lead nowhere are passed over."""
        node = self
        for step in place:
            if isinstance(node.value, dict) and isinstance(step, str):
                node = node.value.get(step, node)
            elif isinstance(node.value, list) and isinstance(step, int):
                node = node.value[step]
        return node.where


def validated(schema: type[T], tree: Node, explain: Explain | None = None) -> T:
    """The settings in a file, or an error with the line of the first that is wrong."""
    try:
        return schema.model_validate(tree.plain())
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling says more.
        first = min(error.errors(), key=lambda details: details["type"] == "missing")
        place, message = explain(first) if explain else fault(first, [*schema.model_fields] * (len(first["loc"]) == 1))
        raise CrftermError(f"{tree.locate(place)}: {message}") from None


def fault(details: ErrorDetails, keys: Sequence[str]) -> tuple[Place, str]:
    """Where pydantic found a fault, and what it is. `keys` are those that may stand there, if known."""
    place, key = details["loc"], key_of(details)
    if (cause := details.get("ctx", {}).get("error")) is not None:
        return place + getattr(cause, "place", ()), str(cause)
    match details["type"]:
        case "extra_forbidden":
            return place, f"no key named {quote(key)} here." + f" {suggest(key, keys)}" * bool(keys)
        case "missing":
            return place, f"the key {quote(key)} is missing"
        case "model_type" | "dict_type":
            return place, f"{key} must hold keys with values"
    wanted = details["msg"].removeprefix("Input ").removeprefix("List ").partition(", unable")[0]
    return place, f"{key} {wanted.removesuffix(' after validation, not 0')}, but is {quote(str(details['input']))}"


def key_of(details: ErrorDetails) -> str:
    return next((step for step in reversed(details["loc"]) if isinstance(step, str)), "the file")


def parse(text: str, source: str, *, lines: bool = True) -> Node:
    def where(mark: Any) -> str:
        return f"{source}:{mark.line + 1}" if lines and mark else source

    def convert(node: yaml.Node, at: str) -> Node:
        if isinstance(node, yaml.SequenceNode):
            return Node([convert(item, where(item.start_mark)) for item in node.value], at)
        if not isinstance(node, yaml.MappingNode):
            return Node(node.value, at)
        entries: dict[str, Node] = {}
        for key, value in node.value:
            if not isinstance(key.value, str):
                raise CrftermError(f"{where(key.start_mark)}: a key must be a plain name")
            if key.value in entries:
                raise CrftermError(f"{where(key.start_mark)}: {quote(key.value)} is given twice. Keep one.")
            entries[key.value] = convert(value, where(key.start_mark))
        return Node(entries, at)

    try:
        depth = 0
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent):
                raise CrftermError(f"{where(event.start_mark)}: YAML aliases are not allowed. Write the value out.")
            if depth > _MAX_NESTING:
                raise CrftermError(f"{where(event.start_mark)}: the limit for nesting is {_MAX_NESTING} deep")
        root = yaml.compose(text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise CrftermError(
            f"{where(getattr(error, 'problem_mark', None))}: not valid YAML: {problem}. Indent with spaces, "
            "and put in quotes a value that starts with % or that has brackets and stands inside [ ] or { }."
        ) from None
    return Node("", source) if root is None else convert(root, where(root.start_mark))
