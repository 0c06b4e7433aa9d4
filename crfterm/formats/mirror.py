"""A folder with one output for each input, so that a run that was stopped can go on."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from crfterm.errors import CrftermError
from crfterm.formats.files import Source
from crfterm.formats.output import write

_SUFFIXES = {"brackets": ".txt", "bio": ".bio", "conllu": ".conllu", "label-studio": ".json", "html": ".html"}
_RECORD = ".crfterm-run.json"


class Mirror:
    def __init__(self, folder: str, sources: Sequence[Source], format: str, settings: Mapping[str, Any]) -> None:
        """Outputs count as done only if they were made with these `settings`."""
        self._folder = Path(folder)
        self.paths = {source: self._folder / _name(source, _SUFFIXES.get(format, ".jsonl")) for source in sources}
        self._check_names()
        record, wanted = self._folder / _RECORD, json.dumps({"format": format, **settings}, sort_keys=True).encode()
        if record.exists() and record.read_bytes() != wanted:
            raise CrftermError(f"{folder}: holds the results of another model or other options. Name a new folder.")
        if not record.exists():
            for path in filter(Path.exists, self.paths.values()):
                raise CrftermError(f"{path}: is there already, and crfterm did not write it. Name a new folder.")
            self._folder.mkdir(parents=True, exist_ok=True)
            write(record, [wanted])

    def is_done(self, source: Source) -> bool:
        """Whether its output is there, and it has not been changed or replaced since."""
        path, given = self.paths[source], Path(str(source.path)).stat()
        return path.exists() and path.stat().st_mtime_ns >= max(given.st_mtime_ns, given.st_ctime_ns)

    def _check_names(self) -> None:
        owners: dict[str, Source] = {}
        for source, path in self.paths.items():
            if (other := owners.setdefault(str(path).casefold(), source)) != source:
                raise CrftermError(
                    f"{other.name} and {source.name} would both be written to {path}. Give their parent folder."
                )
            if source.folder and self._folder.resolve().is_relative_to(Path(source.folder).resolve()):
                raise CrftermError(f"{self._folder}: is inside the input. Name a folder outside {source.folder}.")
            if path.resolve() == Path(str(source.path)).resolve():
                raise CrftermError(f"{path}: is also an input. Name another folder.")


def _name(source: Source, suffix: str) -> str:
    if source.path is None:
        raise CrftermError("standard input has no name for its output. Give files, or a file as -o.")
    name = source.path.relative_to(source.folder).as_posix() if source.folder else source.path.name
    packed = name[-3:] if name.lower().endswith(".gz") else ""
    return name.removesuffix(packed) + suffix * (source.suffix != suffix) + packed
