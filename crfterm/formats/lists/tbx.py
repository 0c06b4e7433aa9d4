"""TBX termbases: any version in, and TBX-Basic out, as `martif` (2008) or as version 3 (2019)."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from crfterm.errors import CrftermError
from crfterm.formats import xml
from crfterm.formats.files import Source
from crfterm.formats.lists.concepts import Concept, Designation
from crfterm.languages.identify import OTHER

_ENTRIES, _LANGUAGES = ("termEntry", "conceptEntry", "entry"), ("langSet", "langSec")
_INLINE = ("hi", "foreign", "bpt", "ept", "ph", "sc", "ec")
_ABBREVIATIONS = ("abbreviation", "acronym", "shortForm")


def read(source: Source, *, warn: bool = False) -> list[Concept]:
    """With `warn`, the kinds of data that a Concept has no room for are named."""
    root, lost = xml.parse(source.text(), source.name), Counter[str]()
    concepts = [_concept(entry, lost) for entry in [e for e in root.iter() if xml.name(e) in _ENTRIES] or [root]]
    if warn and lost:
        counts = ", ".join(f"{kind} ({count})" for kind, count in lost.items())
        logging.getLogger(__name__).warning("%s: left out: %s", source.name, counts)
    return [concept for concept in concepts if concept.terms]


def _concept(entry: Element, lost: Counter[str]) -> Concept:
    concept, language = Concept(), OTHER
    term: Designation | None = None
    for element in entry.iter():
        name = xml.name(element)
        kind = element.get("type", name)
        leaf = all(xml.name(child) in _INLINE for child in element)
        text = " ".join("".join(element.itertext()).split()) if leaf else ""
        if name in _LANGUAGES:
            language, term = (element.get(xml.LANGUAGE) or element.get("lang") or OTHER).replace("_", "-"), None
        elif not text or name in _INLINE:
            continue
        elif name == "term":
            concept.terms.append(term := Designation(language, text))
        elif kind in ("definition", "subjectField"):
            field = kind.removesuffix("Field")
            setattr(concept, field, f"{getattr(concept, field)}\n{text}".strip())
        elif kind == "note":
            concept.notes.append(text)
        elif term and kind in ("context", "source") and not getattr(term, kind):
            setattr(term, kind, text)
        elif term and kind == "termType" and text in _ABBREVIATIONS and term.kind == "term":
            term.kind = "abbreviation"
        elif term and text.startswith(("deprecated", "superseded", "notRecommended", "obsolete")):
            term.kind = "forbidden"
        elif term and text.startswith("preferred") and term in concept.terms:
            first = next(number for number, other in enumerate(concept.terms) if other.language == term.language)
            concept.terms.insert(first, concept.terms.pop(concept.terms.index(term)))
        else:
            lost[kind] += 1
    return concept


def write(concepts: Sequence[Concept], version: int) -> Iterator[str]:
    if not concepts:
        raise CrftermError("there are no terms, and TBX cannot be empty")
    v3 = version == 3
    root = Element("tbx" if v3 else "martif", type="TBX-Basic")
    root.attrib |= {"style": "dca", "xmlns": "urn:iso:std:iso:30042:ed-2"} if v3 else {}
    root.set("xml:lang", concepts[0].terms[0].language)
    header = SubElement(root, "tbxHeader" if v3 else "martifHeader")
    _add(SubElement(SubElement(header, "fileDesc"), "sourceDesc"), "p", "Made with crfterm")
    if not v3:
        _add(SubElement(header, "encodingDesc"), "p", "TBXBasicXCSV02.xcs", "XCSURI")
    body = SubElement(SubElement(root, "text"), "body")
    for number, concept in enumerate(concepts, 1):
        entry = SubElement(body, _ENTRIES[v3], id=f"c{number}")
        _add(entry, "descrip", concept.subject, "subjectField")
        _add(entry, "descrip", concept.definition, "definition")
        _add(entry, "note", "\n".join(concept.notes))
        for language in dict.fromkeys(term.language for term in concept.terms):
            section = SubElement(entry, _LANGUAGES[v3], {"xml:lang": language})
            for term in (term for term in concept.terms if term.language == language):
                _term(SubElement(section, "termSec" if v3 else "tig"), term)
    indent(root)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _term(group: Element, term: Designation) -> None:
    _add(group, "term", term.text)
    _add(group, "termNote", "abbreviation" * (term.kind == "abbreviation"), "termType")
    _add(group, "termNote", "deprecatedTerm-admn-sts" * (term.kind == "forbidden"), "administrativeStatus")
    if term.context and term.source:
        group = SubElement(group, "descripGrp")
    _add(group, "descrip", term.context, "context")
    _add(group, "admin", term.source, "source")


def _add(parent: Element, name: str, text: str, kind: str = "") -> None:
    if text:
        SubElement(parent, name, {"type": kind} if kind else {}).text = xml.allowed(text)
