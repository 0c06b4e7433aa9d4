"""Finding input files and turning their bytes into text."""

import codecs
import gzip
import math
import os
import re
import shutil
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib import resources
from pathlib import Path, PurePath
from typing import BinaryIO, cast

from crfterm.errors import CrftermError, quote

PathLike = str | os.PathLike[str]

MAX_UNPACKED = 1 << 30
LINE_END = re.compile(r"\r*\n|\r")
"""Not str.splitlines, since U+2028 may be a token or part of a text."""

_HEAD = 1 << 22
_SAMPLES = {"sample:train": "sample-train.jsonl", "sample:test": "sample-test.jsonl"}
_UNICODE = ["ascii", "utf_8", "utf_16", "utf_32"]
# Each with how much more like text it must look than the Chinese ones.
_LEGACY = {"gb18030": 0, "big5": 0, "cp932": 0.05, "cp949": 0.05, "cp1252": 0.05, "cp1251": 0.06, "cp1250": 0.08}
_OFFICE = frozenset(".doc .epub .odt .pages .ppt .pptx .rtf .wps".split())  # noqa: SIM905
_NOT_TEXT = frozenset(
    ".7z .bmp .bz2 .crfterm .docx .exe .gif .heic .ico .jpeg .jpg .mov .mp3 .mp4 .npy .pdf "  # noqa: SIM905
    ".png .psd .rar .svg .tar .tif .tiff .wav .webp .xls .xlsx .xz .zip".split()
)


class UnreadableError(CrftermError):
    """A file from which no text can be had."""


@dataclass(frozen=True)
class Source:
    """One input: a file, or standard input if there is no path."""

    name: str
    path: Path | None = None
    folder: str = ""
    """The folder that the user named, if the file was found in one."""

    @property
    def suffix(self) -> str:
        """That of the file inside, if it is compressed."""
        return PurePath(self.path.name.lower().removesuffix(".gz")).suffix if self.path else ""

    def data(self, limit: int = -1) -> bytes:
        with self.opened() as file:
            return file.read(limit)

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        try:
            with nullcontext(self._copy) if self._copy else Path(str(self.path)).open("rb") as raw:
                raw.seek(0)
                packed = self.path is not None and self.path.suffix.lower() == ".gz"
                with gzip.open(raw) if packed else nullcontext(raw) as file:
                    yield cast(BinaryIO, file)
        except (OSError, EOFError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or "not gzip, or cut short"
            raise UnreadableError(f"{self.name}: cannot be read: {reason}") from None

    @cached_property
    def _copy(self) -> BinaryIO | None:
        """Of standard input or a pipe, which give their bytes only once."""
        if self.path is None:
            return _standard_input(sys.stdin.buffer)
        if self.path.is_file():
            return None
        with self.path.open("rb") as pipe:
            return _copied(pipe)

    def text(self, encoding: str | None = None) -> str:
        self._check(encoding)
        data = self.data()
        codec = encoding or _encoding(data)
        try:
            return data.decode(codec).removeprefix("\ufeff")
        except UnicodeError as error:
            raise self.undecodable(data.count(b"\n", 0, getattr(error, "start", 0)) + 1, codec) from None

    def lines(self, encoding: str | None, on_error: Callable[[CrftermError], None]) -> Iterator[str]:
        """One at a time, in the encoding of the first few MB. A line that is not text is reported, and comes empty."""
        self._check(encoding)
        head = self.data(_HEAD)
        codec = encoding or _encoding(head if len(head) < _HEAD else _whole_lines(head))
        if codecs.lookup(codec).name.startswith(("utf-16", "utf-32")) or b"\n" not in head:
            yield from LINE_END.split(self.text(codec))
            return
        with self.opened() as file:
            for number, data in enumerate(file, 1):
                try:
                    yield data.decode(codec).removeprefix("\ufeff").rstrip("\r\n")
                except UnicodeError:
                    on_error(self.undecodable(number, codec))
                    yield ""

    def undecodable(self, line: int, codec: str) -> "UnreadableError":
        return UnreadableError(
            f"{self.name}:{line}: not {codec} text. Mend the line, or name the file's encoding with --encoding."
        )

    def _check(self, encoding: str | None) -> None:
        if self.suffix in _OFFICE:
            raise UnreadableError(f"{self.name}: a {self.suffix} file cannot be read. Save it as docx or PDF.")
        if self.suffix in _NOT_TEXT:
            raise UnreadableError(f"{self.name}: a {self.suffix} file cannot be read as text")
        try:
            b"0000".decode(encoding or "utf-8", "replace")
        except LookupError:
            raise CrftermError(f"no encoding named {quote(str(encoding))}. Try utf-8, gb18030 or big5.") from None


def _whole_lines(head: bytes) -> bytes:
    return head if b"\0" in head[:100] else head[: head.rfind(b"\n") + 1] or head


def _copied(stream: BinaryIO) -> BinaryIO:
    copy = cast(BinaryIO, tempfile.SpooledTemporaryFile(1 << 24))  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    return copy


_standard_input = lru_cache(1)(_copied)


def _encoding(data: bytes) -> str:
    # Not `.best()`, which takes some short UTF-8 texts for GBK and gives up on many GBK corpora.
    loose = data.decode("utf-8", "replace")
    if 3 * loose.count("\ufffd") <= len(loose) - len(loose.encode("ascii", "ignore")) and "\0" not in loose[:2]:
        return "utf-8"  # if only in the main: then its bad line is reported
    from charset_normalizer import from_bytes

    names = [*_UNICODE, *_LEGACY]
    matches = from_bytes(data, cp_isolation=names, threshold=math.inf, preemptive_behaviour=False)
    ranks = {m.encoding: m.chaos - 0.3 * m.coherence + _LEGACY.get(m.encoding, -9) for m in matches}
    ranks.setdefault("utf_8", 0.2)
    return min((name for name in names if name in ranks), key=ranks.__getitem__).replace("_", "-")


def sources(path: PathLike) -> list[Source]:
    """The inputs that a path stands for: itself, the files under a folder, a corpus's split, or `-`."""
    name = os.fspath(path)
    if name == "-":
        return [Source("<stdin>")]
    try:
        if name and Path(name).is_dir():
            return [Source(str(file), file, name) for file in _walk(Path(name), frozenset())]
        if name and Path(name).exists():
            return [Source(name, Path(name))]
    except OSError as error:
        raise CrftermError(f"{error.filename or name}: cannot be read: {error.strerror}") from None
    if name in _SAMPLES:
        return [Source(name, packaged(_SAMPLES[name], "crfterm.corpora"))]
    from crfterm.formats.manifests import paths_of

    if paths := paths_of(name):
        return [source for path in paths for source in sources(path)]
    raise CrftermError(f"{name}: no such file or folder")


def packaged(name: str, package: str = "crfterm") -> Path:
    """A file or folder that is installed with crfterm."""
    return Path(str(resources.files(package)), name)


def flattened(paths: Iterable[PathLike | Iterable[PathLike]]) -> list[PathLike]:
    return [path for item in paths for path in ([item] if isinstance(item, str | os.PathLike) else item)]


def open_zip(file: Path | BinaryIO, name: PathLike) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
        archive.close()
        raise UnreadableError(f"{name}: too large: the limit is 1 GB unpacked")
    return archive


def _walk(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    """The files under a folder in sorted order, without hidden ones, and never round a loop of links."""
    real = folder.resolve()
    for path in sorted(folder.iterdir()) if real not in above else ():
        if path.name.startswith((".", "~$")):  # the second is Word's mark on a file that is open
            continue
        if path.is_dir():
            yield from _walk(path, above | {real})
        elif path.is_file():
            yield path
