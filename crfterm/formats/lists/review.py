"""The page on which a term list is reviewed. It needs no other file, and no network."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from crfterm.formats.files import packaged


def page(terms: Iterable[Mapping[str, Any]], earlier: Iterable[Mapping[str, Any]], key: str, name: str) -> str:
    """`terms` have a list's columns and `occurrences`. The `earlier` decisions go into the page's export.

    The browser keeps the decisions under `key`, and `name` starts the name of the file that they are exported to.
    """
    folder = packaged("data/review")
    parts = {part: (folder / f"page.{part}").read_text(encoding="utf-8") for part in ("html", "css", "js")}
    data = json.dumps({"key": key, "name": name, "earlier": list(earlier), "terms": list(terms)}, ensure_ascii=False)
    whole = parts["html"].replace("/* page.css */", parts["css"]).replace("/* page.js */", parts["js"])
    return whole.replace('"the data"', data.replace("<", "\\u003c"))
