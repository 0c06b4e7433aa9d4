import json
import re
from pathlib import Path

import pytest
from helpers import run

from crfterm.cli import main
from crfterm.formats import INPUT_FORMATS, LIST_FORMATS
from crfterm.templates.columns import KINDS

SENTENCE = "进行词法分析的程序把字符流切分成一个个记号。"
DOCS = Path(__file__).parents[2] / "docs"


def test_brackets_leave_the_text_unchanged(model):
    assert (
        run("tag", "-m", model, stdin=f"\r\n  {SENTENCE}\r\n")
        == "\r\n  进行[词法分析]的[程序]把[字符流]切分成一个个[记号]。\r\n"
    )
    assert run("tag", "-m", model, stdin="") == ""


def test_bio(model):
    expected = "".join(f"{token}\t{tag}\n" for token, tag in zip(SENTENCE, "OOBIIIOBIOBIIOOOOOOBIO", strict=True))
    assert run("tag", "-m", model, "--to", "bio", stdin=SENTENCE * 2) == (expected + "\n") * 2


def test_jsonl_carries_other_keys_and_replaces_spans(model):
    record = {"id": 7, "text": "[1]😀。" + SENTENCE, "year": 2020, "spans": [{"start": 0, "end": 1}]}
    tagged = json.loads(run("tag", "-m", model, "--to", "jsonl", stdin=json.dumps(record)))
    assert {**tagged, "spans": None} == {**record, "spans": None}
    assert {
        "start": 7,
        "end": 11,
        "text": "词法分析",
        "label": "TERM",
        "probability": pytest.approx(1, abs=0.1),
    } in tagged["spans"]


@pytest.mark.parametrize("name", ["p.bio", "p.jsonl"])
def test_scoring_saved_predictions_equals_scoring_the_model(model, tmp_path, name):
    run("tag", "sample:test", "-m", model, "-o", tmp_path / name)
    direct = json.loads(run("evaluate", "sample:test", "-m", model, "--json"))
    saved = json.loads(run("evaluate", "sample:test", "--predicted", tmp_path / name, "--json"))
    assert all(direct[key] == saved[key] for key in ("token", "span", "term", "labels", "tags"))
    assert direct["span"].keys() == {"precision", "recall", "f1", "support"}
    assert 0 < direct["unseen_recall"] <= direct["span"]["recall"] < 1


def test_evaluate_prints_percentages_and_errors(write):
    gold, predicted = write("g.bio", "词\tB\n法\tB\n"), write("p.bio", "词\tB\n法\tO\n")
    printed = run("evaluate", gold, "--predicted", predicted)
    assert re.search(r"span +100.00 +50.00 +66.67 +2\n", printed)
    assert re.search(r"missed: 1\n +1 +法 +词\[法\]", printed)


def test_folds():
    printed = run("evaluate", "sample:test", "--folds", 2, "--features", "zh-char")
    assert [line.split()[0] for line in printed.splitlines()[:5]] == ["fold", "1", "2", "mean", "deviation"]
    result = json.loads(run("evaluate", "sample:test", "--folds", 2, "--json"))
    assert result["span"]["f1"] == pytest.approx(sum(fold["span"]["f1"] for fold in result["folds"]) / 2)


def test_input_columns_from_training_to_tagging(write, tmp_path):
    features = write("f.yaml", "columns:\n  pos: {kind: input, index: 1}\ntemplates:\n  - pos[0]\n")
    model = tmp_path / "m"
    run("train", write("a.txt", "the DT O\nheart NN B-NP\nbeats VB O\n\n" * 9), "--features", features, "-o", model)
    assert (
        run("tag", "-m", model, "--from", "tokens", "--to", "bio", stdin="a DT\npump NN\nruns VB")
        == "a\tO\npump\tB-NP\nruns\tO\n\n"
    )
    assert "cannot take raw text" in run("tag", "-m", model, stdin="a pump", status=2)
    assert 'pos[0]="NN"' in run("inspect", model, "--from", "tokens", "--explain", "pump NN")


def test_check(write):
    path = write("a.bio", "词\tB-x\n法\tI-x\n\n栈\tI-y\n\n堆\tB-y\n")
    found = json.loads(run("check", path, "--json"))
    assert (found["sentences"], found["tokens"], found["labels"]) == (3, 4, {"x": 1, "y": 2})
    assert [(p["count"], p["examples"][0]["where"]) for p in found["problems"]] == [(1, f"{path}:4")]
    printed = run("check", path, "--features", "zh")
    assert re.search(r"法 +E-x +法 +H +词法 +n +E ", printed)
    assert 'char[-1]="词" char[0]="法"' in printed


def test_inspect(model):
    assert re.search(r"strongest for B\n +\+\d\.\d+ +\w+\[-?\d\]=", run("inspect", model))
    assert json.loads(run("inspect", model, "--json"))["provenance"]["corpus"]["sentences"] == 130
    assert re.search(r"\n词  B \([01]\.\d+\), against", run("inspect", model, "--explain", SENTENCE))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("tag nowhere.txt -m MODEL", "nowhere.txt: no such file"),
        ("tag a.bio -m a.bio", "not a crfterm model"),
        ("tag a.bio -m MODEL -o ./a.bio", "also an input"),
        ("tag . -m MODEL -o a.bio", "also an input"),
        ("tag a.bio -m MODEL -o MODEL", "also an input"),
        ("tag a.bio bad.jsonl -m MODEL -o f.yaml", "bad.jsonl:1"),
        ("train sample:test -o a.bio", "would be lost"),
        (
            "evaluate a.bio --folds 2 --set columns.g.kind=glossary --set columns.g.files=g.txt -o g.txt",
            "also an input",
        ),
        ("train a.bio --features f.yaml -o f.yaml", "also an input"),
        ("train a.bio --features zh-glossary --set columns.glossary.files=f.yaml -o f.yaml", "also an input"),
        ("train a.bio -o nowhere/m", "no folder nowhere"),
        ("train a.bio -o m --set c2", "KEY=VALUE"),
        ("train g.txt -o m", "g.txt:1: expected a token and its tag"),
        ("evaluate a.bio", "give one of"),
        ("evaluate a.bio -m MODEL --features zh", "go with --folds"),
    ],
)
def test_bad_calls_say_why_and_touch_nothing(model, write, tmp_path, monkeypatch, command, message):
    files = {"a.bio": "词\tB\n", "f.yaml": "extends: zh", "g.txt": "词法", "bad.jsonl": "{"}
    for name, content in files.items():
        write(name, content)
    monkeypatch.chdir(tmp_path)
    assert message in run(*(model if word == "MODEL" else word for word in command.split()), status=2)
    assert {path.name: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()} == files


def test_every_command_option_format_and_kind_is_in_the_docs():
    docs = "".join(path.read_text(encoding="utf-8") for path in DOCS.glob("*.md"))
    options = [option for command in main.commands.values() for param in command.params for option in param.opts]
    names = [*(f"crfterm {name}" for name in main.commands), *(o for o in options if o.startswith("-"))]
    assert [
        name for name in [*names, *(f"`{n}`" for n in [*INPUT_FORMATS, *LIST_FORMATS, *KINDS])] if name not in docs
    ] == []
