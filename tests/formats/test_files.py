import json

import pytest
from helpers import awkward_texts, terms

from crfterm import CrftermError, Document, Span, read
from crfterm.formats.annotations import jsonl
from crfterm.formats.annotations.target import Target
from crfterm.formats.output import replacing

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def test_utf8_is_read_exactly_however_short_and_odd(write):
    for text in awkward_texts(200):
        text = text.replace("\ud83d", "")
        assert [document.text for document in read(write("a.txt", text), format="text")] == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("进行词法分析的程序", "gbk"),
        ("進行詞法分析的程序叫作詞法分析器。", "big5"),
    ],
)
def test_other_encodings(write, text, encoding):
    assert [document.text for document in read(write("a.txt", text, encoding))] == [text]


def test_a_given_encoding(write):
    path = write("a.txt", "ok\nсердце", "cp1251")
    assert [document.text for document in read(path, encoding="cp1251")] == ["ok\nсердце"]
    for encoding, message in [("utf-8", "a.txt:2: not utf-8"), ("klingon", "no encoding named")]:
        with pytest.raises(CrftermError, match=message):
            list(read(path, encoding=encoding))


def test_a_folder_is_read_in_order_and_pictures_are_skipped_with_a_line(write, tmp_path, caplog):
    for name, content in {"b/2.txt": "乙", "a.txt": "甲", "c.txt": "", ".git/x": "丙", "p.png": PNG, "q": PNG}.items():
        write(name, content)
    (tmp_path / "b/loop").symlink_to(tmp_path)
    assert [document.text for document in read(tmp_path)] == ["甲", "乙", ""]
    assert len(caplog.messages) == 2
    with pytest.raises(CrftermError, match=r"p\.png"):
        list(read(tmp_path / "p.png"))


@pytest.mark.parametrize("name", ["进行词法分析", "", "长" * 300])
def test_a_missing_file_is_never_read_as_text(name):
    with pytest.raises(CrftermError):
        read(name)


def test_jsonl_round_trip(write):
    texts = filter(None, awkward_texts(100))
    documents = [Document(t, [Span(0, 1, t[0], "甲", 0.5)], i, {"title": [t]}) for i, t in enumerate(texts)]
    content = "".join(jsonl.write(document, Target(["甲"])) for document in documents)
    assert len(content.splitlines()) == len(documents)
    assert list(read(write("a.txt", content.encode("utf-8", "backslashreplace")))) == documents


def test_spans_that_cannot_be_trusted_are_counted(write):
    spans = [{"start": 0, "end": 2}, {"start": 0, "end": 2}, {"start": 1, "end": 3, "text": "分析"}]
    (document,) = read(write("a.jsonl", json.dumps({"text": "词法分析", "spans": spans})))
    assert terms(document) == ["词法"]
    assert [problem.text for problem in document.problems] == ["词法", "分析"]


@pytest.mark.parametrize(
    "line",
    [
        '{"text": "词',
        "[1]",
        '{"content": "词"}',
        '{"text": "词", "spans": 3}',
        '{"text": "词", "spans": [[0, 1]]}',
        '{"text": "词", "spans": [{"start": 0, "end": 5}]}',
        '{"text": "词", "spans": [{"start": 1, "end": 1}]}',
        '{"text": "词", "spans": [{"start": 0, "end": 1, "label": ["a"]}]}',
        pytest.param("[" * 100_000, id="deep"),
    ],
)
def test_bad_jsonl_names_the_line(write, line):
    with pytest.raises(CrftermError, match=r"a\.jsonl:2: "):
        list(read(write("a.jsonl", '{"text": "好"}\n' + line)))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, tmp_path):
    path = write("out", "old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_one_stray_byte_is_an_error_with_its_line(write):
    with pytest.raises(CrftermError, match=r"a\.txt:2: not utf-8"):
        list(read(write("a.txt", "Sjögren’s syndrome\n".encode() + b"caf\xe9\n")))


def test_json_that_holds_no_documents_does_not_stop_a_folder(write, tmp_path):
    write("meta.json", '{\n"pages": 3\n}')
    write("z.txt", "甲")
    assert [document.text for document in read(tmp_path)] == ["甲"]
