"""CoNLL-U, with spans as tags in the MISC column: `NER=B-TERM`."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from crfterm.document import Document, Tokens
from crfterm.errors import CrftermError, quote
from crfterm.formats.annotations import bio
from crfterm.formats.annotations.target import Target
from crfterm.formats.files import LINE_END
from crfterm.schemes import parse_tag, tags_of

# As Stanza, GiNZA, NorNE and others name it.
_TAG_KEYS = ("ner", "ne", "name", "namedentity", "term")
_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": r"\\"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")


def looks_like_conllu(text: str) -> bool:
    return re.match(r"(?:\s*#.*\n)*+\s*1(?:-\d+)?(?:\t[^\t\n]+){9}\r?\n", text[:20_000]) is not None


def read(text: str, source: str, language: str | None) -> list[Document]:
    """A multiword token is one token. LEMMA, UPOS and XPOS are the extra columns."""
    parts: list[list[bio.Sentence]] = [[]]
    identifiers: list[str] = [""]
    sentence: bio.Sentence = []
    first_word = last_word = 0  # those of the multiword token that is open
    for number, line in enumerate(LINE_END.split(text), 1):
        if not line.strip():
            sentence, last_word = [], 0
        elif opening := re.match(r"#\s*newdoc\b(?: id\s*=)?(.*)", line):
            parts.append([])
            identifiers.append(opening[1].strip())
        elif re.match(r"#\s*newpar\b", line) and parts[-1]:
            parts[-1][-1][-1] = parts[-1][-1][-1]._replace(gap="\n\n")
        elif not line.startswith("#"):
            fields = line.rstrip("\t").split("\t")
            if len(fields) != 10 or not (place := _ID.fullmatch(fields[0])) or not fields[1]:
                raise CrftermError(
                    f"{source}:{number}: expected CoNLL-U's 10 columns with TABs, but found {quote(line)}"
                )
            row = _row(number, fields, source)
            if place[2] is None and 0 < int(place[1]) <= last_word:
                token = sentence[-1].fields
                token[1:4] = row.fields[1:4] if int(place[1]) == first_word else token[1:4]
                token[4] = row.fields[4] if token[4] == "O" else token[4]
            elif place[2] != ".":
                first_word, last_word = int(place[1]), int(place[3] or 0)
                parts[-1] += [] if sentence else [sentence]
                sentence.append(row)
    for own in parts[0]:  # outside a document, sentences need not belong together
        own[-1] = own[-1]._replace(gap=None)
    for own in (part[-1] for part in parts if part and part[-1][-1].gap == " "):
        own[-1] = own[-1]._replace(gap=None)
    documents = bio.of_rows([part for part in parts if part], source, language)
    named = [identifier for identifier, part in zip(identifiers, parts, strict=True) if part]
    return [replace(document, id=name or document.id) for document, name in zip(documents, named, strict=True)]


def _row(number: int, fields: list[str], source: str) -> bio.Row:
    misc = {key.lower(): value for key, _, value in (item.partition("=") for item in fields[9].split("|"))}
    tag = next((misc[key] for key in _TAG_KEYS if key in misc), "O")
    gap = re.sub(r"\\.", lambda match: _UNESCAPES.get(match[0], match[0]), misc.get("spacesafter", ""))
    if parse_tag(tag) is None:
        raise CrftermError(f"{source}:{number}: {quote(tag)} in MISC is not a tag, such as NER=B-TERM")
    return bio.Row(number, [*fields[1:5], tag], gap or " " * (misc.get("spaceafter") != "No"))


def write(document: Document, target: Target) -> str:
    tokens = _solid(document)
    document = replace(document, tokens=tokens)
    text, forms, tags = document.text, bio.token_texts(document), tags_of(document, "bio")
    unfit = [span for span in document.spans if _label(span.label) != span.label]
    target.cannot_hold("labels with a space, | or =, written with _", document, unfit)
    starts, ends = [*tokens.starts.tolist(), len(text)], tokens.ends.tolist()
    name = " ".join(str(document.id).split())
    lines = [f"# newdoc id = {name}"] * bool(ends)
    for number, (first, stop) in enumerate(pairwise(tokens.bounds.tolist()), 1):
        gaps = [text[ends[n] : starts[n + 1]] for n in range(first, stop)]
        shown = "".join(form + " " * bool(gap) for form, gap in zip(forms[first:stop], gaps, strict=True))
        lines += [f"# sent_id = {name.replace(' ', '_')}-{number}", f"# text = {shown.strip()}"]
        for place, (form, tag, gap) in enumerate(zip(forms[first:stop], tags[first:stop], gaps, strict=True), 1):
            after = (
                ""
                if gap == " "
                else "|SpacesAfter=" + gap.translate(str.maketrans(_ESCAPES))
                if gap
                else "|SpaceAfter=No"
            )
            lines.append("\t".join([str(place), form, *"_" * 7, f"NER={_label(tag)}{after}"]))
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _label(text: str) -> str:
    return re.sub(r"[\s|=]", "_", text)


def _solid(document: Document) -> Tokens:
    """The tokens but for spaces, which cannot be a FORM."""
    tokens = document.tokens
    assert tokens is not None
    solid = np.array([not text.isspace() for text in tokens.texts(document.text)], bool)
    bounds = np.unique(np.cumsum(np.append(0, solid))[tokens.bounds])
    return Tokens(tokens.starts[solid], tokens.ends[solid], bounds, tokens.given)
