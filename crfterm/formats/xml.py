"""XML, read safely."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from crfterm.errors import CrftermError


def parse(text: str, source: str) -> Element:
    try:
        return ElementTree.fromstring(text.lstrip())
    except ParseError as error:
        raise CrftermError(f"{source}:{error.position[0]}: not well-formed XML") from None
    except DefusedXmlException:
        raise CrftermError(f"{source}: XML that declares entities is not read. Write them out.") from None
