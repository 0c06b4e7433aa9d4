"""Documents are tagged many at a time, as one text. Nothing may show it."""

import json

import pytest
from helpers import awkward_texts, columns_text, run

from crfterm import Document, read

ROWS = [[*zip("进行词法分析", "OOBIII", strict=True)], [*zip("的程序", "OBI", strict=True)]]


@pytest.mark.parametrize("threshold", [None, 0.05])
def test_raw_and_cut_documents_in_any_order(tagger, write, threshold):
    tagger = tagger.with_threshold(threshold)
    (cut,) = read(write("a.bio", columns_text(ROWS)))
    code = Document("用`词法分析`做词法分析", verbatim=[(1, 7)])
    documents = [each for text in awkward_texts(20) for each in (Document(text), Document(""), cut, cut, code)]
    for together, document in zip(tagger.tag_all(documents), documents, strict=True):
        alone = tagger.tag(document)
        assert together == alone
        assert together.tokens.texts(document.text) == alone.tokens.texts(document.text)
        assert together.tokens.bounds.tolist() == alone.tokens.bounds.tolist()
    assert [span.start for span in tagger.tag(code).spans][:1] == [8]


@pytest.mark.parametrize("jobs", [1, 2])
def test_columns_go_out_the_same_to_a_file_and_to_a_folder(model, write, tmp_path, monkeypatch, jobs):
    monkeypatch.setattr("crfterm.languages.batches.BATCH", 300)
    monkeypatch.setattr("crfterm.languages.batches.PIECE", 100)
    texts = [*awkward_texts(40), "", "".join(document.text for document in read("sample:test"))]
    inputs = [write("a.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts))]
    inputs.append(write("b.bio", columns_text(ROWS * 30)))
    run("tag", *inputs, "-m", model, "--to", "bio", "--jobs", jobs, "-o", tmp_path / "whole.bio")
    run("tag", *inputs, "-m", model, "--to", "bio", "-o", f"{tmp_path}/each/")
    each = b"".join((tmp_path / "each" / name).read_bytes() for name in ("a.jsonl.bio", "b.bio"))
    assert (tmp_path / "whole.bio").read_bytes() == each
    assert each.count("词\tB\n法\tI\n分\tI\n析\tI\n".encode()) >= 30
