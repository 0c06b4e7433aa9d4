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
    def __init__(
        self, folder: str, sources: Sequence[Source], format: str, settings: Mapping[str, Any], *, skipping: bool
    ) -> None:
        """Outputs count as done only if they were made with these `settings`. A run may go on by `skipping`."""
        self._folder = Path(folder)
        self.paths = {source: self._folder / _name(source, _SUFFIXES.get(format, ".jsonl")) for source in sources}
        self._check_names()
        record, wanted = self._folder / _RECORD, json.dumps({"format": format, **settings}, sort_keys=True)
        try:
            before: Any = json.loads(record.read_bytes()) if record.exists() else {"settings": wanted, "inputs": {}}
            same, inputs = before["settings"] == wanted and before.get("skipping", False) <= skipping, before["inputs"]
        except (ValueError, KeyError, TypeError):
            raise CrftermError(f"{record}: is damaged. Name a new folder.") from None
        if not same:
            raise CrftermError(f"{folder}: holds the results of another model or other options. Name a new folder.")
        for source, path in self.paths.items():
            name, given = path.relative_to(folder).as_posix(), str(Path(str(source.path)).resolve())
            if path.exists() and inputs.get(name) != given:
                raise CrftermError(f"{path}: is there already, and was not made from {source.name}. Name a new folder.")
            inputs[name] = given
        self._folder.mkdir(parents=True, exist_ok=True)
        write(record, [json.dumps({"settings": wanted, "skipping": skipping, "inputs": inputs}).encode()])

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
    if source.path is None or not source.path.is_file():
        raise CrftermError(f"{source.name}: is no file, so its output has no name. Give files, or a file as -o.")
    name = source.path.relative_to(source.folder).as_posix() if source.folder else source.path.name
    packed = name[-3:] if name.lower().endswith(".gz") else ""
    return name.removesuffix(packed) + suffix * (source.suffix != suffix) + packed
