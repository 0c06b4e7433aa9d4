"""A CRF++ template file, as the settings of a feature set."""

import json
import re

from crfterm.errors import CrftermError, quote
from crfterm.formats import yaml_tree
from crfterm.formats.files import LINE_END
from crfterm.formats.yaml_tree import Node

_MACRO = re.compile(r"%x\[([-+]?\d{1,9}),(\d{1,4})\]")
_YAML_KEY = re.compile(r"(?:templates|extends)\s*:")
# crf_learn's defaults, with none of crfterm's conveniences.
_AS_CRFPP = {
    "scheme": "given",
    "fold": "false",
    "constraints": "false",
    "decoding": "best_path",
    "training": {"c2": 0.5, "max_iterations": 10000, "tolerance": 1e-4, "all_possible_states": "true"},
}


def is_template(text: str) -> bool:
    """Whether a file is CRF++'s and not YAML, whose keys are all in lower case."""
    lines = text.splitlines()
    return any(line.startswith(("U", "B")) for line in lines) and not any(map(_YAML_KEY.match, lines))


def settings(text: str, source: str) -> Node:
    templates: list[Node] = []
    names: list[Node] = []
    indexes: set[int] = set()
    bigrams = 0
    for number, line in enumerate(LINE_END.split(text), 1):
        where, line = f"{source}:{number}", line.rstrip()
        if line.startswith("B"):
            if "%" in line:
                raise CrftermError(f"{where}: CRFsuite cannot train a B line with %x. Keep one plain B line.")
            if (bigrams := bigrams + 1) > 1:
                raise CrftermError(f"{where}: CRFsuite cannot train a second B line. Keep one.")
        elif line.startswith("U"):
            if "%" in _MACRO.sub("", line):
                raise CrftermError(f"{where}: cannot read {quote(line)}. A macro is %x[row,column], with no spaces.")
            cells = [(int(row), int(column)) for row, column in _MACRO.findall(line)]
            templates.append(Node(" ".join(f"x{column}[{row}]" for row, column in cells) or "bias", where))
            names.append(Node(_MACRO.sub("%x", line), where))
            indexes |= {column for _, column in cells}
    if not bigrams:
        raise CrftermError(f"{source}: CRFsuite cannot train a model with no B line. Add a line that holds only B.")
    if not templates:
        raise CrftermError(f"{source}: there is no U line, such as U00:%x[0,0]")
    columns = {f"x{n}": {"kind": "input", "index": n} if n else {"kind": "text"} for n in sorted(indexes)}
    tree = yaml_tree.parse(json.dumps({**_AS_CRFPP, "columns": columns}), source, lines=False)
    assert isinstance(tree.value, dict)
    return Node({**tree.value, "templates": Node(templates, source), "names": Node(names, source)}, source)
