"""From paths to documents."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from crfterm.document import Document
from crfterm.errors import CrftermError, quote, require_named
from crfterm.formats import INPUT_FORMATS
from crfterm.formats.annotations import bio, brackets, brat, conllu, rdtec, records
from crfterm.formats.documents import plain
from crfterm.formats.files import PathLike, Source, UnreadableError, flattened, sources
from crfterm.languages.identify import language_code

_DOCUMENTS = {
    **{".docx": "docx", ".docm": "docx", ".pdf": "pdf", ".md": "markdown", ".markdown": "markdown"},
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
}
FORMAT_OF_SUFFIX = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".bio", ".iob", ".iob1", ".iob2", ".bioes", ".bmes", ".bilou", ".conll"), "bio"),
    ".conllu": "conllu",
}
"""Of annotated files."""

_PAGE = re.compile(r"(?i)\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*-->\s*)*<(?:!doctype html|html)\b")

_OWN_OUTPUT = re.compile(
    r'\A(?:category[,\t])?term[,\t]score[,\t]|\Asource[,\t]target[,\t]score|"generator" content="crfterm"'
)

_log = logging.getLogger(__name__)


class _NoDocumentsError(UnreadableError):
    """JSON of some other kind."""


@dataclass(frozen=True)
class Corpus:
    """Documents that are read, a file at a time, whenever they are iterated over."""

    sources: list[Source]
    format: str | None
    encoding: str | None
    language: str | None
    annotated: bool | None
    """Whether the files must be annotated. With None, text that has terms in brackets is taken to be."""
    tag_names: Sequence[str] = ()
    text_key: str = "text"
    on_error: str = "fail"
    partial: bool = False
    """Whether these are only some of the inputs."""
    check: Callable[[Document], None] | None = None
    """Raises for a document that cannot be used, which makes its file a bad one."""

    @property
    def paths(self) -> list[Path]:
        paths = [source.path for source in self.sources if source.path]
        return paths + [other for path in paths if (other := _annotations(path))]

    def __iter__(self) -> Iterator[Document]:
        return (document for _, document in self.by_source() if document is not None)

    def by_source(self) -> Iterator[tuple[Source, Document | None]]:
        """Each document with its file; and after a file that was read, that with None."""
        skipped = 0
        for source in self.sources:
            try:
                for document in self._documents(source):
                    if self.check:
                        self.check(document)
                    yield source, document.having(collection=source.folder) if source.folder else document
                yield source, None
            except CrftermError as error:
                # A stray picture is no loss, but a corpus must not quietly lack a file that is only damaged.
                of_corpus = source.suffix in FORMAT_OF_SUFFIX or (self.annotated and source.suffix in (".txt", ".tsv"))
                stray = isinstance(error, UnreadableError) and source.folder and not of_corpus
                if not (stray or isinstance(error, _NoDocumentsError) or self.on_error == "skip"):
                    raise
                _log.warning("skipped %s", error)
                skipped += 1
        if skipped and skipped == len(self.sources) and not self.partial:
            folder = self.sources[0].folder
            raise CrftermError(f"{folder}: none of its files can be read" if folder else "no input can be read")

    def _rejected(self, error: CrftermError) -> None:
        if self.on_error != "skip":
            raise error
        _log.warning("skipped %s", error)

    def _records(self, format: str | None) -> records.Reader:
        return records.Reader(format, self.language, self.tag_names, self.text_key, self._rejected)

    def _documents(self, source: Source) -> Iterable[Document]:
        format = self.format or _DOCUMENTS.get(source.suffix)
        if not self.format and not source.path:
            format = {b"%PDF": "pdf", b"PK\3\4": "docx"}.get(source.data(4))
        if format and not self.format and self.annotated:
            raise UnreadableError(f"{source.name}: holds no annotations. To train on documents, add --glossary.")
        if format == "pdf":
            from crfterm.formats.documents import pdf

            return [pdf.read(source)]
        if format == "docx":
            from crfterm.formats.documents import word

            return [word.read(source)]
        if source.suffix == ".zip" and format in (None, *records.FORMATS):
            return self._records(format).read_zip(source)
        if format in (None, *records.FORMATS) and self._is_json_lines(source):
            return self._json_lines(source, format)
        text = source.text(self.encoding)
        if source.folder and (source.suffix == ".tbx" or _OWN_OUTPUT.search(text, 0, 200)):
            raise UnreadableError(f"{source.name}: holds a list of terms or crfterm's own output, and is no document")
        return self._of_text(source, text, format or self._guess(source, text))

    def _json_lines(self, source: Source, format: str | None) -> Iterator[Document]:
        good = bad = 0

        def rejected(error: CrftermError) -> None:
            nonlocal bad
            self._rejected(error)
            bad += 1

        reader = replace(self._records(format), on_error=rejected)
        for document in reader.read_lines(source.lines(self.encoding, rejected), source.name):
            good += 1
            yield document
        if bad and not good:
            raise CrftermError(f"{source.name}: none of its lines can be read")
        if bad:
            _log.warning("%s: skipped %d of %d lines", source.name, bad, good + bad)

    def _is_json_lines(self, source: Source) -> bool:
        """These are read a line at a time, however many there are."""
        start = source.data(4096).decode("utf-8", "ignore").removeprefix("\ufeff")
        named = source.suffix in (".jsonl", ".ndjson")
        if not named and (source.suffix == ".txt" or (source.folder and not records.holds_documents(start))):
            return False
        return (named or records.looks_like_json(start)) and not records.is_one_value(start.replace("\0", ""))

    def _of_text(self, source: Source, text: str, format: str) -> Iterable[Document]:
        if format == "text":
            return [plain.read(text, source.name)]
        if format in ("html", "markdown"):
            from crfterm.formats.documents import html, markdown

            return [(html.read if format == "html" else markdown.read)(text, source.name)]
        if format == "brat":
            if not (annotations := source.path and _annotations(source.path)):
                raise CrftermError(
                    f"{source.name}: brat needs a .txt file with an .ann file of the same name beside it"
                )
            other = Source(str(annotations), annotations)
            return [brat.read(text, other.text(self.encoding), source.name, other.name)]
        if format in ("rdtec", "brackets"):
            return [(rdtec.read if format == "rdtec" else brackets.read)(text, source.name)]
        if format == "conllu":
            return conllu.read(text, source.name, self.language)
        if format in records.FORMATS:
            if (
                source.folder
                and source.suffix == ".json"
                and self.text_key == "text"
                and not records.holds_documents(text)
            ):
                raise _NoDocumentsError(f'{source.name}: JSON with no "text" holds no documents')
            return self._records(self.format).read(text, source.name)
        return self._columns(source, text, tagged=format == "bio")

    def _columns(self, source: Source, text: str, *, tagged: bool) -> list[Document]:
        try:
            return bio.read(text, source.name, self.language, tagged=tagged)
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

    def _guess(self, source: Source, text: str) -> str:
        if source.path and _annotations(source.path):
            return "brat"
        if conllu.looks_like_conllu(text):
            return "conllu"
        if source.suffix in FORMAT_OF_SUFFIX:
            return FORMAT_OF_SUFFIX[source.suffix]
        if records.looks_like_json(text):
            return "jsonl"
        if rdtec.looks_like_rdtec(text):
            return "rdtec"
        if bio.looks_like_columns(text):
            return "bio"
        if self.annotated is not False and brackets.looks_like_brackets(text):
            return "brackets"
        return "bio" if self.annotated else "html" if _PAGE.match(text) else "text"


def read(
    *paths: PathLike | Iterable[PathLike],
    format: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    annotated: bool | None = False,
    tag_names: Sequence[str] = (),
    text_key: str = "text",
    on_error: str = "fail",
) -> Corpus:
    """The documents in files and folders; `-` is standard input.

    The format, encoding and language are detected unless they are given. With `annotated`, no file is taken
    for plain text, so a corpus that is too broken to be recognised is still an error.
    """
    if format is not None:
        require_named("input format", format, INPUT_FORMATS)
    if on_error not in ("fail", "skip"):
        raise CrftermError(f"on_error must be fail or skip, not {quote(on_error)}")
    found = _brat_texts([source for path in flattened(paths) for source in sources(path)])
    return Corpus(
        found, format, encoding, language and language_code(language), annotated, tag_names, text_key, on_error
    )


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
