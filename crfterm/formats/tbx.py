"""The terms of a TBX termbase, of any version."""

from crfterm.errors import CrftermError
from crfterm.formats import xml
from crfterm.formats.files import Source
from crfterm.languages.identify import OTHER

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read(source: Source, language: str | None = None) -> list[str]:
    """The terms in one language, or in all."""
    root = xml.parse(source.text(), source.name)
    terms = [
        ((section.get(_LANGUAGE) or section.get("lang") or "").lower(), " ".join("".join(term.itertext()).split()))
        for section in (*root.iterfind(".//{*}langSet"), *root.iterfind(".//{*}langSec"))
        for term in section.iterfind(".//{*}term")
    ]
    codes = [code.replace("_", "-").partition("-")[0] for code, _ in terms]
    if language in (None, OTHER) or not any(codes):
        return [term for _, term in terms]
    if language not in codes:
        raise CrftermError(f"{source.name}: has no terms in {language}, only in {', '.join(sorted(set(codes)))}")
    return [term for code, (_, term) in zip(codes, terms, strict=True) if code == language]
