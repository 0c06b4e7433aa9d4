"""The terms of a TBX termbase, of any version."""

from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from crfterm.errors import CrftermError
from crfterm.formats.files import Source
from crfterm.languages.identify import OTHER

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read(source: Source, language: str | None = None) -> list[str]:
    """The terms in one language, or in all."""
    try:
        root = ElementTree.fromstring(source.text())
    except ParseError as error:
        raise CrftermError(f"{source.name}:{error.position[0]}: not well-formed XML") from None
    except DefusedXmlException:
        raise CrftermError(f"{source.name}: XML that declares entities is not read. Write them out.") from None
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
