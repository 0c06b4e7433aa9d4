import csv
import json

import pytest
from helpers import run

from crfterm import read_terms

PAPER = "本文采用支持向量机进行文本分类。"
ENGLISH = "The ejection fraction is low in cardiomyopathy, and the ejection fraction of the patient falls with it."


def test_chinese_needs_no_model():
    header, *rows = (line.split("\t") for line in run("extract", stdin=PAPER).splitlines())
    assert header == [
        "term",
        "score",
        "frequency",
        "documents",
        "variants",
        "abbreviation",
        "example",
        "file",
        "language",
    ]
    assert "支持向量机" in [row[0] for row in rows]
    assert "[支持向量机]" in run("tag", stdin=PAPER)


def test_another_language_is_tagged_with_the_terms_that_extract_keeps():
    assert "ejection fraction" in [row["term"] for row in json.loads(run("extract", "--json", stdin=ENGLISH))]
    assert run("tag", stdin=ENGLISH).startswith("The [ejection fraction] is low in [cardiomyopathy], and the [ejection")


def test_no_text_gives_no_terms():
    assert run("extract", stdin="").count("\n") == 1
    assert run("tag", stdin="") == ""


def test_a_glossarys_terms_are_always_marked(write):
    assert "[采用支持]向量机" in run("tag", "--glossary", write("g.txt", "採用支持"), stdin=PAPER)
    assert "the [patient] " in run("tag", "--glossary", write("g.txt", "Patients\npat"), stdin=ENGLISH)


def test_csv_is_safe_in_excel_and_reads_back(tmp_path):
    run("extract", "-o", path := tmp_path / "t.csv", stdin="=" + PAPER)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    assert rows[0]["example"] == "'=" + PAPER
    assert read_terms(path) == [row["term"] for row in rows]


def test_gold(write):
    options = ["--method", "frequency", "--min-length", 2, "--gold", write("g.txt", "Ejection Fraction\nheart")]
    scores = json.loads(run("extract", *options, "--json", stdin=ENGLISH))
    assert scores["term"] == pytest.approx({"precision": 1, "recall": 0.5, "f1": 2 / 3, "support": 2})
    assert "average precision" in run("extract", *options, stdin=ENGLISH)


def test_training_from_a_glossary(tmp_path):
    run("train", "sample:train", "--glossary", "sample:train", "-o", tmp_path / "m")
    assert "[词法分析]" in run("tag", "-m", tmp_path / "m", stdin="进行词法分析的程序。")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("extract a.txt -o a.txt", "also an input"),
        ("extract a.txt --known g.txt -o g.txt", "also an input"),
        ("extract a.txt --gold g.txt -o g.txt", "also an input"),
        ("tag a.txt --glossary g.txt -o g.txt", "also an input"),
        ("extract a.txt -m builtin --method pmi", "not both"),
        ("extract a.txt --rerank pmi", "no meaning with a model"),
        ("extract a.txt --top 0", "at least 1"),
    ],
)
def test_bad_calls(write, tmp_path, monkeypatch, command, message):
    write("a.txt", PAPER), write("g.txt", "词法")
    monkeypatch.chdir(tmp_path)
    assert message in run(*command.split(), status=2)
