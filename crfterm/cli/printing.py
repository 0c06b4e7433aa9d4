"""Results on standard output or in a file, and progress on standard error."""

import json
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from crfterm.document import Document
    from crfterm.formats.annotations.target import Target


def guard(output: str | None, inputs: Iterable[str | os.PathLike[str] | None], format: str = "") -> None:
    """Refuse at once an output that cannot be written, or that is one of the inputs."""
    from crfterm.formats.output import check_output

    if output is None or output == "-":
        if format == "brat" or (format == "xlsx" and sys.stdout.isatty()):
            raise click.UsageError(
                f"{format} cannot go to standard output. Name a {'new folder' if format == 'brat' else 'file'} with -o."
            )
    elif format != "brat":
        check_output(output, [path for path in (*inputs, "/dev/stdin") if path])


def guard_all(outputs: Sequence[str | None], inputs: Sequence[str | os.PathLike[str] | None]) -> None:
    given = [os.path.realpath(output) for output in outputs if output]
    if len(set(given)) < len(given):
        raise click.UsageError("two outputs have the same name")
    for output in outputs:
        guard(output, inputs)


def emit(pieces: Iterable[str | bytes], output: str | None) -> None:
    """Write text as UTF-8, with its line ends as they are."""
    from crfterm.formats.output import encoded, write

    if output is None or output == "-":
        sys.stdout.buffer.writelines(encoded(pieces))
    else:
        write(output, encoded(pieces))


def marked(
    documents: Iterable["Document"], format: str, target: "Target", output: str | None, language: str | None = None
) -> None:
    """Write documents with their terms."""
    from crfterm.formats.annotations import writing
    from crfterm.formats.output import write_folder

    if format == "brat":
        write_folder(str(output), writing.brat_files(documents, target))
    else:
        emit(writing.write(documents, format, target, language), output)


def rows(kind: type, found: Sequence[Any], concepts: Callable[[], Any] | None, format: str, output: str | None) -> None:
    """Write a list of dataclasses; or the `concepts` that they make, for a termbase."""
    from dataclasses import astuple, fields

    from crfterm.formats.lists import sheets, writing

    if concepts:
        emit(writing.write_concepts(concepts(), format), output)
    else:
        emit(sheets.write([field.name for field in fields(kind)], list(map(astuple, found)), format), output)


def result(value: Any, as_json: bool, blocks: Iterable[str], output: str | None) -> None:
    """Print a value as JSON, or else the blocks of text that describe it."""
    emit([json.dumps(value, ensure_ascii=False, indent=2) if as_json else "\n\n".join(blocks), "\n"], output)


def table(rows: Iterable[Sequence[Any]], align: str = "") -> str:
    """Rows in columns that line up on a terminal. `align` has `>` for each column that is set to the right."""
    from rich.cells import cell_len

    cells = [[visible(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, number: int) -> str:
        gap = " " * (widths[number] - cell_len(cell))
        return gap + cell if align[number : number + 1] == ">" else cell + gap

    return "\n".join("  ".join(map(padded, row, range(len(row)))).rstrip() for row in cells)


def visible(text: str) -> str:
    """Text with its control characters spelt out, so that they cannot drive the terminal."""
    return "".join(repr(c)[1:-1] if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)


def percent(fraction: float | None) -> str:
    return "-" if fraction is None else f"{100 * fraction:.2f}"


def signed(fraction: float) -> str:
    return f"{100 * fraction:+.2f}"


@contextmanager
def progress(counted: str = "") -> Iterator[Callable[[str, int, int], None]]:
    """A bar for each stage of training on a terminal; elsewhere a line now and then, or for each thing `counted`."""
    if not sys.stderr.isatty():

        def line(stage: str, done: int, total: int) -> None:
            if counted:
                sys.stderr.write(f"{done} of {total} {counted} done\n")
            elif done % min(max(total // 4, 1), 25) == 0:
                sys.stderr.write(f"{stage}: iteration {done} of at most {total}\n" if done else f"{stage}: features\n")

        yield line
        return
    from rich.console import Console
    from rich.progress import Progress

    # CRFsuite holds the GIL, so the bar is drawn from the callback and not by a thread.
    with Progress(console=Console(stderr=True), auto_refresh=False, transient=True) as bar:
        task = bar.add_task("reading", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total, refresh=True)
