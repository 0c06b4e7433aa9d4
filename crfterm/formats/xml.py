"""XML, read safely."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from crfterm.formats.files import Source, UnreadableError, open_zip

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

_ENTITIES = "XML that declares entities is not read. Write them out."


def parse(text: str | bytes, source: str) -> Element:
    try:
        return ElementTree.fromstring(text.lstrip())
    except ParseError as error:
        raise UnreadableError(f"{source}:{error.position[0]}: not well-formed XML") from None
    except DefusedXmlException:
        raise UnreadableError(f"{source}: {_ENTITIES}") from None


def allowed(text: str) -> str:
    """Text with a space for each character that XML cannot hold."""
    return re.sub("[\0-\b\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)


def name(element: Element) -> str:
    """The element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


@contextmanager
def package(source: Source, kind: str) -> Iterator[BytesIO]:
    """A zip of XML, such as docx or xlsx, that is within the limits. Damage met in the block is reported."""
    file = BytesIO(source.data())
    if file.getvalue().startswith(b"\xd0\xcf\x11\xe0"):
        raise UnreadableError(f"{source.name}: has a password, or is of an old format. Save it as {kind} with none.")
    try:
        with open_zip(file, source.name) as archive:
            if archive.testzip():  # in small steps, and so finds a part that is larger than it claims
                raise zipfile.BadZipFile
            for member in archive.infolist():
                if member.filename.endswith((".xml", ".rels")) and member.file_size:
                    with archive.open(member) as part:
                        next(ElementTree.iterparse(part, ["start"]))
        yield file
    except DefusedXmlException:
        raise UnreadableError(f"{source.name}: {_ENTITIES}") from None
    except (OSError, LookupError, ValueError, SyntaxError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise UnreadableError(f"{source.name}: not {kind}, or a damaged one. Save it again.") from None
