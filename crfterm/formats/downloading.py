"""Fetching a corpus into the user's cache, whole and checked or not at all."""

import logging
import os
import shutil
import tempfile
import zipfile
import zlib
from fnmatch import fnmatchcase
from pathlib import Path

import pooch

from crfterm.errors import CrftermError
from crfterm.formats.files import open_zip
from crfterm.formats.manifests import Download, Manifest

_log = logging.getLogger(__name__)


def cached(name: str, manifest: Manifest) -> Path:
    root = Path(os.environ.get("CRFTERM_CACHE") or pooch.os_cache("crfterm"), name)
    if root.exists():
        manifest.check(root, f"Delete {root} to download it again.")
        return root
    _log.warning(
        "downloading %s to %s\n  By: %s\n  Licence: %s", manifest.title, root, manifest.credit, manifest.licence
    )
    root.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".part-", dir=root.parent) as scratch:
        draft = Path(scratch, name)
        for download in manifest.downloads:
            if download.inside is None:
                for file in download.files:
                    _fetch(download.url + file, draft / download.folder / file)
            else:
                _fetch(download.url, archive := Path(scratch, "download.zip"))
                _unpack(archive, download, draft / download.folder)
        manifest.check(draft, "The download is broken, and nothing was kept. Try again, or give --data.")
        if not root.exists():  # another process may have been quicker
            draft.rename(root)
    return root


def _fetch(url: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        pooch.HTTPDownloader(timeout=30)(url, str(path), None)
    except OSError as error:  # which the errors of requests are too
        status = getattr(getattr(error, "response", None), "status_code", None)
        reason = f"HTTP {status}" if status else error.strerror or type(error).__name__
        raise CrftermError(f"{url}: cannot be downloaded ({reason}). Try again, or give --data.") from None


def _unpack(path: Path, download: Download, folder: Path) -> None:
    try:
        with open_zip(path, download.url) as archive:
            for member in archive.namelist():
                name = member.removeprefix(download.inside or "")
                if member.startswith(download.inside or "") and any(_matches(name, each) for each in download.files):
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as packed, (folder / name).open("wb") as file:
                        shutil.copyfileobj(packed, file)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise CrftermError(f"{download.url}: the download is broken. Try again, or give --data.") from None


def _matches(name: str, pattern: str) -> bool:
    """As Path.glob matches, and never a name that leads out of the folder."""
    parts, wanted = name.split("/"), pattern.split("/")
    plain = all(part not in ("", "..") and "\\" not in part and ":" not in part for part in parts)
    return plain and len(parts) == len(wanted) and all(map(fnmatchcase, parts, wanted))
