"""Documents in JSON: a record a line, a list of records, or a zip of such files. Each record's keys tell its format."""

import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Any

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.formats.annotations import doccano, huggingface, jsonl, label_studio
from crfterm.formats.files import LINE_END, Source, UnreadableError, open_zip

FORMATS = ("jsonl", "doccano", "label-studio", "huggingface")


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:', text) is not None


def holds_documents(text: str) -> bool:
    """Whether JSON has the keys of one of the formats, unlike a term list or a stray file of settings."""
    return re.search(r'"(?:text"\s*:\s*"|data"\s*:\s*[{"]|tokens"\s*:\s*\[)', text) is not None


def is_one_value(start: str) -> bool:
    """Whether a file that starts so is a list, or an object over several lines, and not a record a line."""
    return re.match(r"\ufeff?\s*(?:\[\s*(?:[{\]\x22]|\Z)|\{\s*\n)", start) is not None


def values(text: str, source: str) -> Iterator[tuple[Any, str]]:
    """Each record, and where it is."""
    if is_one_value(text):
        whole = _parsed(text, source)
        listed = whole if isinstance(whole, list) else [whole]
        yield from ((record, f"{source}#{number}") for number, record in enumerate(listed, 1))
        return
    for number, line in enumerate(LINE_END.split(text), 1):
        if line.strip():
            yield _parsed(line.removeprefix("\ufeff"), source, number), f"{source}:{number}"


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
    on_error: Callable[[CrftermError], None]

    def read(self, text: str, source: str) -> Iterator[Document]:
        if not is_one_value(text):
            return self.read_lines(LINE_END.split(text), source)
        return self._each(partial(self._document, record, where) for record, where in values(text, source))

    def read_lines(self, lines: Iterable[str], source: str) -> Iterator[Document]:
        def document(number: int, line: str) -> Document:
            return self._document(_parsed(line.removeprefix("\ufeff"), source, number), f"{source}:{number}")

        return self._each(partial(document, number, line) for number, line in enumerate(lines, 1) if line.strip())

    def _each(self, readings: Iterable[Callable[[], Document]]) -> Iterator[Document]:
        for reading in readings:
            try:
                yield reading()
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
        return {"jsonl": jsonl.read, "doccano": doccano.read, "label-studio": label_studio.read}[format](record, where)


def _format_of(record: dict[str, Any]) -> str:
    if "text" in record and ("spans" in record or not any(isinstance(value, list) for value in record.values())):
        return "jsonl"
    if huggingface.fits(record):
        return "huggingface"
    return "label-studio" if label_studio.fits(record) else "doccano" if doccano.fits(record) else "jsonl"
