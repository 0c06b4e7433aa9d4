"""Documents in JSON: a record a line, a list of records, or a zip of such files. Each record's keys tell its format."""

import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.formats.annotations import doccano, huggingface, jsonl, label_studio
from crfterm.formats.files import LINE_END, Source, UnreadableError, open_zip

FORMATS = ("jsonl", "doccano", "label-studio", "huggingface")

_READERS = {"jsonl": jsonl.read, "doccano": doccano.read, "label-studio": label_studio.read}

OnError = Callable[[CrftermError], None]


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', text) is not None


def holds_documents(text: str) -> bool:
    """Whether JSON has the keys of one of the formats, unlike a term list or a stray file of settings."""
    return re.search(r'"(?:text"\s*:\s*"|data"\s*:\s*[{"]|tokens"\s*:\s*\[)', text) is not None


def is_one_value(start: str) -> bool:
    """Whether a file that starts so is a list, or an object over several lines, and not a record a line."""
    return re.match(r"\ufeff?\s*(?:\[\s*(?:[{\]\x22]|\Z)|\{\s*\n)", start) is not None


def _fail(error: CrftermError) -> None:
    raise error


def values(text: str, source: str, on_error: OnError = _fail) -> Iterator[tuple[Any, str]]:
    """Each record, and where it is."""
    if not is_one_value(text):
        return _of_lines(LINE_END.split(text), source, on_error)
    whole = _parsed(text, source)
    return ((record, f"{source}#{n}") for n, record in enumerate(whole if isinstance(whole, list) else [whole], 1))


def _of_lines(lines: Iterable[str], source: str, on_error: OnError) -> Iterator[tuple[Any, str]]:
    for number, line in enumerate(lines, 1):
        if line and not line.isspace():
            try:
                yield _parsed(line.removeprefix("\ufeff"), source, number), f"{source}:{number}"
            except CrftermError as error:
                on_error(error)


def _parsed(text: str, source: str, line: int = 1) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        reason, line = getattr(error, "msg", "too deep or too long"), line + getattr(error, "lineno", 1) - 1
        raise CrftermError(f"{source}:{line}: not JSON ({reason}). {jsonl.SHAPE}") from None


@dataclass(frozen=True)
class Reader:
    format: str | None
    language: str | None
    tag_names: Sequence[str]
    text_key: str
    on_error: OnError

    def read(self, text: str, source: str) -> Iterator[Document]:
        return self._each(values(text, source, self.on_error))

    def read_lines(self, lines: Iterable[str], source: str) -> Iterator[Document]:
        return self._each(_of_lines(lines, source, self.on_error))

    def _each(self, records: Iterable[tuple[Any, str]]) -> Iterator[Document]:
        for record, where in records:
            try:
                yield self._document(record, where)
            except CrftermError as error:
                self.on_error(error)

    def read_zip(self, source: Source) -> Iterator[Document]:
        try:
            with open_zip(BytesIO(source.data()), source.name) as archive:
                names = [
                    name for name in sorted(archive.namelist()) if re.fullmatch(r"(?:.*/)?[^./][^/]*\.jsonl?", name)
                ]
                if archive.testzip():
                    raise zipfile.BadZipFile
                texts = {f"{source.name}/{name}": archive.read(name).decode("utf-8-sig") for name in names}
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise UnreadableError(f"{source.name}: not a zip of JSON files, or a damaged one") from None
        if not any(map(holds_documents, texts.values())):
            raise UnreadableError(f"{source.name}: a zip is read only if it is an export of doccano. Unpack it.")
        return doccano.merged(document for name, text in texts.items() for document in self.read(text, name))

    def _document(self, record: Any, where: str) -> Document:
        if not isinstance(record, dict):
            raise CrftermError(f'{where}: no "text" string. {jsonl.SHAPE}')
        if self.text_key != "text":
            if not isinstance(record.get(self.text_key), str) or "text" in record:
                fault = (
                    'has "text" too, which would be lost'
                    if self.text_key in record and "text" in record
                    else "has none"
                )
                raise CrftermError(f'{where}: the text is to be the string "{self.text_key}", but the record {fault}')
            record["text"] = record.pop(self.text_key)
        format = self.format or _format_of(record)
        if format == "huggingface":
            return huggingface.read(record, where, self.tag_names, self.language)
        return _READERS[format](record, where)


def _format_of(record: dict[str, Any]) -> str:
    if "text" in record and ("spans" in record or list not in map(type, record.values())):
        return "jsonl"
    if huggingface.fits(record):
        return "huggingface"
    return "label-studio" if label_studio.fits(record) else "doccano" if doccano.fits(record) else "jsonl"
