"""The one exception that bad input raises, and the wording that its messages share."""

import json
from collections.abc import Collection, Iterable
from difflib import get_close_matches


class CrftermError(Exception):
    """Bad input or a wrong call. The message names the place and the fix."""


def quote(text: str, limit: int = 60) -> str:
    """A user's text in double quotes, on one line, cut short if it is long."""
    return json.dumps(text if len(text) <= limit else text[:limit] + "…", ensure_ascii=False)


def suggest(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest right name, or all of them if none is near."""
    names = list(names)
    if nearest := get_close_matches(name, names, n=1):
        return f"Did you mean {quote(nearest[0])}?"
    return f"Choose from: {', '.join(names)}."


def require_named(what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise CrftermError(f"no {what} named {quote(name)}. {suggest(name, names)}")
