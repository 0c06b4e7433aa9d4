"""Writing a file whole or not at all."""

import gzip
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or that is also an input."""
    target = Path(path)
    try:
        if target.is_dir():
            raise CrftermError(f"{path}: is a folder. Give the name of a file to write.")
        if target.is_file() and any(Path(other).exists() and target.samefile(other) for other in inputs):
            raise CrftermError(f"{path}: is also an input. Give another name for the output.")
        if not target.exists() and not target.resolve().parent.is_dir():
            raise CrftermError(f"{path}: cannot be written: there is no folder {target.parent}")
        if not os.access(target if target.exists() else target.resolve().parent, os.W_OK):
            raise CrftermError(f"{path}: cannot be written: permission denied")
    except OSError as error:
        raise CrftermError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def replacing(path: PathLike, date: Callable[[], int] | None = None) -> Iterator[BinaryIO]:
    """A file that takes the name `path` only when the block has ended well, and then has that `date`, in ns."""
    check_output(path)
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe is written to, not replaced
            with Path(path).open("wb") as device:
                yield device
            return
        target = Path(path).resolve()
        draft = target.with_name(f".crfterm-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("x+b") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            if date:
                os.utime(draft, ns=(date(), date()))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CrftermError(f"{path}: cannot be written: {error.strerror}") from None


def write(path: PathLike, pieces: Iterable[bytes], date: Callable[[], int] | None = None) -> None:
    """A name that ends in .gz is compressed, with no date, so that the same text gives the same bytes."""
    packed = os.fspath(path).lower().endswith(".gz")
    with replacing(path, date) as file, gzip.GzipFile("", "wb", 3, file, 0) if packed else nullcontext(file) as inner:
        inner.writelines(pieces)


def encoded(pieces: Iterable[str | bytes]) -> Iterator[bytes]:
    return (piece.encode("utf-8", "backslashreplace") if isinstance(piece, str) else piece for piece in pieces)


def suffix_of(path: str | None) -> str:
    """The extension that names the format."""
    return Path((path or "").lower().removesuffix(".gz")).suffix


def write_folder(path: PathLike, files: Iterable[tuple[str, str]]) -> None:
    """A new folder, which takes the name `path` only when all its files are there."""
    target = Path(path).resolve()
    draft = target.with_name(f".crfterm-{secrets.token_hex(6)}.tmp")
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise CrftermError(f"{path}: is there already. Name a new folder.")
        try:
            draft.mkdir()
            for name, text in files:
                (draft / name).write_bytes(text.encode())
            if target.exists():
                target.rmdir()
            draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise CrftermError(f"{path}: cannot be written: {error.strerror}") from None
