"""The terms of a TBX termbase, of any version."""

from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException, ElementTree

from crfterm.errors import CrftermError
from crfterm.formats.files import Source

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def read(source: Source, language: str | None = None) -> list[str]:
    """The terms in one language; all of them if the termbase does not have that language."""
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
    wanted = [term for code, term in terms if code.replace("_", "-").partition("-")[0] == language]
    return wanted or [term for _, term in terms]
