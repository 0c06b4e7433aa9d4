"""Public corpora by name. A manifest in corpora/ says where one comes from, and which files make each split."""

import hashlib
import os
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

from crfterm.errors import CrftermError, quote, suggest
from crfterm.formats import yaml_tree
from crfterm.formats.files import packaged
from crfterm.formats.yaml_tree import OneOrMore, Settings


class Download(Settings):
    url: str
    """What each file's name is added to; or, with `inside`, a zip archive."""
    inside: str | None = None
    """The folder of the archive that holds the files."""
    folder: str = ""
    """The folder of the corpus that they go to."""
    files: dict[str, str]
    """Names, or for an archive patterns, each with its `checksum`."""


class Manifest(Settings):
    title: str
    credit: str
    licence: str
    downloads: list[Download]
    splits: dict[str, Annotated[list[str], OneOrMore]]
    """Files, folders or patterns."""

    def check(self, root: Path, advice: str) -> None:
        for download in self.downloads:
            for pattern, expected in download.files.items():
                if (found := checksum(root / download.folder, pattern)) != expected:
                    fault = "is missing" if found is None else "does not have the published checksum"
                    raise CrftermError(f"{root / download.folder / pattern} {fault}. {advice}")


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(packaged("", "crfterm.corpora").glob("*.yaml"))}


def load(path: Path) -> Manifest:
    return yaml_tree.validated(Manifest, yaml_tree.parse(path.read_text(encoding="utf-8"), str(path)))


def checksum(root: Path, pattern: str) -> str | None:
    """A file's SHA-256; for a pattern, that of what `sha256sum` prints for its files, in order of their names."""
    paths = {path.relative_to(root).as_posix(): path for path in root.glob(pattern) if path.is_file()}
    sums = {name: hashlib.sha256(paths[name].read_bytes()).hexdigest() for name in sorted(paths)}
    if not sums or "*" not in pattern:
        return sums.get(pattern)
    return hashlib.sha256("".join(f"{digest}  {name}\n" for name, digest in sums.items()).encode()).hexdigest()


def is_split(name: str) -> bool:
    return ":" in name and name.partition(":")[0] in shipped()


def paths_of(name: str) -> list[Path]:
    """The files and folders of `corpus:split`, downloaded if need be; none if there is no such corpus."""
    corpus, _, split = name.partition(":")
    if corpus not in shipped():
        if split and (near := get_close_matches(corpus.lower(), shipped(), n=1)):
            raise CrftermError(f"{name}: no such file, folder or corpus. Did you mean {near[0]}:{split}?")
        return []
    manifest = load(shipped()[corpus])
    if split not in manifest.splits:
        names = [f"{corpus}:{each}" for each in manifest.splits]
        advice = suggest(name, names) if split else f"Name a split: {', '.join(names)}."
        raise CrftermError(f"no file, folder or split of a corpus is named {quote(name)}. {advice}")
    if data := os.environ.get("CRFTERM_DATA"):
        root = Path(data, corpus)
        manifest.check(root, "Mend the data folder, or unset --data and CRFTERM_DATA to download the corpus.")
    else:
        from crfterm.formats.downloading import cached

        root = cached(corpus, manifest)
    return [path for pattern in manifest.splits[split] for path in sorted(root.glob(pattern))]
