"""From paths to documents."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from crfterm.document import Document
from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats import bio, brat, jsonl, rdtec
from crfterm.formats.files import NotTextError, PathLike, Source, sources
from crfterm.languages.identify import language_code

FORMATS = ("text", "bio", "tokens", "jsonl", "brat", "rdtec")
FORMAT_OF_SUFFIX = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".bio", ".iob", ".iob1", ".iob2", ".bioes", ".bmes", ".bilou", ".conll"), "bio"),
}

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Corpus:
    """Documents that are read, a file at a time, whenever they are iterated over."""

    sources: list[Source]
    format: str | None
    encoding: str | None
    language: str | None
    annotated: bool

    @property
    def paths(self) -> list[Path]:
        paths = [source.path for source in self.sources if source.path]
        return paths + [other for path in paths if (other := _annotations(path))]

    def __iter__(self) -> Iterator[Document]:
        for source in self.sources:
            try:
                for document in self._documents(source):
                    yield replace(document, collection=source.folder) if source.folder else document
            except NotTextError as error:
                # A stray picture is no loss, but a corpus must not quietly lack a file that is only damaged.
                if not source.folder or (self.annotated and source.suffix in (".txt", ".tsv", *FORMAT_OF_SUFFIX)):
                    raise
                _log.warning("skipped %s", error)

    @cached_property
    def _standard_input(self) -> str:
        return Source("<stdin>").text(self.encoding)

    def _documents(self, source: Source) -> Iterable[Document]:
        text = source.text(self.encoding) if source.path else self._standard_input
        annotations = source.path and _annotations(source.path)
        format = self.format or ("brat" if annotations else FORMAT_OF_SUFFIX.get(source.suffix) or self._guess(text))
        if format == "brat":
            if not annotations:
                raise CrftermError(
                    f"{source.name}: brat needs a .txt file with an .ann file of the same name beside it"
                )
            other = Source(str(annotations), annotations)
            return [brat.read(text, other.text(self.encoding), source.name, other.name)]
        if format == "rdtec":
            return [rdtec.read(text, source.name)]
        if format == "jsonl":
            if source.folder and source.suffix == ".json" and '"text"' not in text:
                raise NotTextError(f'{source.name}: JSON with no "text" holds no documents')
            return jsonl.read(text, source.name)
        if format == "text":
            return [Document(text, id=source.name, source=source.name)]
        try:
            return bio.read(text, source.name, self.language, tagged=format == "bio")
        except CrftermError as error:
            if self.annotated and any(other.path and _annotations(other.path) for other in self.sources):
                raise CrftermError(f"{source.name}: has no .ann file, as others do. Add one, even if empty.") from None
            if self.format or source.suffix in FORMAT_OF_SUFFIX or (self.annotated and not source.folder):
                raise
            fix = (
                "name the corpus's files, not their folder; to train on it, add --glossary"
                if self.annotated
                else "add --from text"
            )
            raise CrftermError(f"{error}\nIf this file is plain text, {fix}.") from None

    def _guess(self, text: str) -> str:
        if jsonl.looks_like_jsonl(text):
            return "jsonl"
        if rdtec.looks_like_rdtec(text):
            return "rdtec"
        return "bio" if self.annotated or bio.looks_like_columns(text) else "text"


def read(
    *paths: PathLike | Iterable[PathLike],
    format: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    annotated: bool = False,
) -> Corpus:
    """The documents in files and folders; `-` is standard input.

    The format, encoding and language are detected unless they are given. With `annotated`, no file is taken
    for plain text, so a corpus that is too broken to be recognised is still an error.
    """
    if format is not None and format not in FORMATS:
        raise CrftermError(f"no input format named {quote(format)}. {suggest(format, FORMATS)}")
    flat = [path for item in paths for path in ([item] if isinstance(item, str | os.PathLike) else item)]
    found = _brat_texts([source for path in flat for source in sources(path)])
    return Corpus(found, format, encoding, language and language_code(language), annotated)


def _annotations(path: Path) -> Path | None:
    """The .ann file beside a text."""
    return other if path.suffix.lower() == ".txt" and (other := path.with_suffix(".ann")).is_file() else None


def _brat_texts(found: list[Source]) -> list[Source]:
    """An .ann file stands for its text, which is read once; brat's own .conf files are no documents."""
    paths = {source.path for source in found}
    if not any(source.suffix == ".ann" for source in found):
        return found
    texts = []
    for source in found:
        if source.path and source.suffix == ".ann":
            if not (text := source.path.with_suffix(".txt")).is_file():
                raise CrftermError(f"{source.name}: brat's annotations need their text, {text}")
            texts += [replace(source, name=str(text), path=text)] * (text not in paths)
        elif not (source.folder and source.suffix == ".conf"):
            texts.append(source)
    return texts
