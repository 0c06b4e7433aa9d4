"""Corpora by name, downloaded from a server on loopback."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from helpers import run, terms

from crfterm import CrftermError, read
from crfterm.formats import manifests

BIO = "词\tB\n法\tI\n".encode()
SUM = hashlib.sha256(BIO).hexdigest()
LISTING = hashlib.sha256(f"{SUM}  a.bio\n{SUM}  b.bio\n".encode()).hexdigest()


def archive():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        for name in ("top/a.bio", "top/b.bio", "top/notes.md", "top/../c.bio"):
            file.writestr(name, BIO)
    return packed.getvalue()


@pytest.fixture
def served(write, tmp_path, monkeypatch):
    files = {"/train.bio": BIO, "/all.zip": archive()}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = files.get(self.path)
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Length", str(99 if body == b"cut short" else len(body or b"")))
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}/"
        manifest = f"""
        title: A toy
        credit: Nobody
        licence: CC0
        downloads:
          - {{url: "{url}", files: {{train.bio: {SUM}}}}}
          - {{url: "{url}all.zip", inside: top/, folder: test, files: {{"*.bio": {LISTING}}}}}
        splits: {{train: train.bio, test: test}}
        """
        monkeypatch.setattr(manifests, "shipped", lambda: {"toy": write("toy.yaml", manifest)})
        monkeypatch.setenv("CRFTERM_DATA", "")
        monkeypatch.setenv("CRFTERM_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield files
        server.shutdown()


def test_a_corpus_is_fetched_once_with_its_licence_shown(served, caplog, tmp_path):
    assert list(map(terms, read("toy:test"))) == [["词法"], ["词法"]]
    assert "Licence: CC0" in caplog.text
    served.clear()
    assert list(map(terms, read("toy:train"))) == [["词法"]]
    assert sorted(path.name for path in (tmp_path / "cache").rglob("*.*")) == ["a.bio", "b.bio", "train.bio"]


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("/train.bio", None, "HTTP 404"),
        ("/train.bio", b"cut short", "cannot be downloaded"),
        ("/train.bio", b"<html>Log in</html>", "published checksum"),
        ("/all.zip", archive()[:100], "download is broken"),
    ],
)
def test_a_broken_download_leaves_nothing_and_can_be_tried_again(served, tmp_path, name, body, message):
    right, served[name] = served[name], body
    with pytest.raises(CrftermError, match=message):
        read("toy:train")
    assert list((tmp_path / "cache").iterdir()) == []
    served[name] = right
    assert len(list(read("toy:train"))) == 1


def test_a_data_folder_is_checked_and_nothing_is_fetched(served, write, tmp_path):
    served.clear()
    for name in ("train.bio", "test/a.bio", "test/b.bio"):
        write(f"data/toy/{name}", BIO)
    assert "no problems" in run("check", "toy:train", "--data", tmp_path / "data")
    assert 'Did you mean "toy:train"' in run("check", "toy:trian", status=2)
    write("data/toy/train.bio", "词\tB\n")
    assert "published checksum" in run("check", "toy:train", "--data", tmp_path / "data", status=2)


@pytest.mark.parametrize("name", manifests.shipped())
def test_every_split_of_a_shipped_manifest_has_files(data, name):
    assert all(manifests.paths_of(f"{name}:{split}") for split in manifests.load(manifests.shipped()[name]).splits)
