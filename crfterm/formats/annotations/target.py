"""What a writer of annotations is told, and its account of what the format cannot hold."""

import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from crfterm.document import Document, Problem, Span
from crfterm.errors import quote

# Valid inside a JSON string, but some readers end a line at them.
_ESCAPES = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass
class Target:
    labels: Sequence[str]
    """All that the documents may have."""
    predicted: bool = False
    _problems: dict[str, tuple[Problem, int]] = field(default_factory=dict)

    def note(self, problem: Problem) -> None:
        first, count = self._problems.get(problem.kind, (problem, 0))
        self._problems[problem.kind] = first, count + 1

    def cannot_hold(self, kind: str, document: Document, spans: Iterable[Span]) -> None:
        for span in spans:
            self.note(Problem(kind, document.where(span.start), span.text))

    def warn(self) -> None:
        for kind, (first, count) in self._problems.items():
            logging.getLogger(__name__).warning(
                "%s: %d, the first at %s: %s", kind, count, first.where, quote(first.text)
            )


def json_line(record: Any) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return line.translate(_ESCAPES) if any(chr(code) in line for code in _ESCAPES) else line
