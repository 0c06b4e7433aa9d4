import csv
import json
import random
from html.parser import HTMLParser

import pytest
from helpers import run

from crfterm import cross_validate, read

FEATURES = """
decoding: best_path
columns: {signal: {kind: input, index: 1}, noise: {kind: input, index: 2}, word: {kind: text}}
templates: [bias, "signal[0] noise[0]", "word[0]"]
"""


@pytest.fixture
def corpus(write):
    """The first extra column gives the tag away, and nothing else says anything."""
    rng = random.Random(0)
    rows = [f"w {'yn'[tag == 'O']} {rng.choice('ab')} {tag}\n" for tag in rng.choices("BOO", k=600)]
    text = "\n".join("".join(rows[first : first + 5]) for first in range(0, 600, 5))
    return write("a.bio", text), "--features", write("f.yaml", FEATURES)


def variants(*arguments):
    return {row.pop("name"): row for row in json.loads(run(*arguments, "--jobs", 1, "--json"))["variants"]}


def test_ablate_finds_the_column_that_matters(corpus):
    found = variants("ablate", *corpus)
    assert list(found) == ["all columns", "without signal", "without noise", "without word"]
    assert found["all columns"]["f1"] == found["without noise"]["f1"] == 1
    assert (
        found["without signal"]["low"]
        <= found["without signal"]["difference"]
        <= found["without signal"]["high"]
        < -0.5
    )


def test_combinations_as_csv_and_a_plot_in_two_processes(corpus, tmp_path):
    run(
        "ablate",
        *corpus,
        "--combine",
        "input,word",
        "--jobs",
        2,
        "-o",
        tmp_path / "a.csv",
        "--plot",
        tmp_path / "a.svg",
    )
    rows = {row["name"]: row for row in csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())}
    assert list(rows) == ["all columns", "without input", "without word", "without input, word"]
    assert rows["without word"]["f1"] == "1"
    assert "without input, word" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_learning_curve_rises(tmp_path):
    options = ["--dev", "sample:test", "--features", "zh-char", "--set", "decoding=0.3", "--plot", tmp_path / "c.png"]
    found = variants("ablate", "sample:train", "--curve", *options)
    assert found["10%"]["f1"] < found["50%"]["f1"] < found["100%"]["f1"]
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


def test_the_folds_and_scores_are_those_of_cross_validation():
    settings = {"features": "zh-char", "overrides": {"decoding": 0.3}}
    pooled = cross_validate(read("sample:test"), 3, **settings).pooled
    for metric in ("span", "term"):
        found = variants("ablate", "sample:test", "--features", "zh-char", "--set", "decoding=0.3", "--metric", metric)
        assert found["all columns"]["f1"] == pytest.approx(getattr(pooled, metric).f1)


def test_tune_finds_the_setting_that_lets_it_learn(corpus):
    options = [*corpus, "--set", "training.c1=1000", "--grid", "training.c1=0.1,500"]
    assert list(variants("tune", *options)) == ["training.c1=0.1", "as given", "training.c1=500"]
    assert run("tune", *options, "--jobs", 1).endswith("Best: --set training.c1=0.1\n")
    assert len(variants("tune", *corpus)) == 6


def test_a_users_experiment_a_variant_and_the_test_between_them(corpus, write, tmp_path):
    leaky = write("leaky.yaml", "train: a.bio\ntest: a.bio\nfeatures: f.yaml\npublished: 0.9")
    assert "also in train" in run("reproduce", leaky)
    write("b.bio", corpus[0].read_text().partition("\n\n")[2])
    path = write("mine.yaml", "train: b.bio\ntest: a.bio\nfeatures: f.yaml\npublished: 0.9\nsource: a paper")
    (own,) = json.loads(run("reproduce", path, "--json", "--save", tmp_path / "own"))
    assert (
        own.items() >= {"name": "mine", "metric": "span", "measured": 1, "published": 0.9, "comparable": True}.items()
    )
    (varied,) = json.loads(run("reproduce", path, "--json", "--set", "templates=[bias]", "--save", tmp_path / "varied"))
    assert not varied["comparable"]
    run("tag", corpus[0], "-m", tmp_path / "varied", "-o", tmp_path / "varied.bio")
    for first in ("varied", "varied.bio"):
        found = json.loads(run("compare", corpus[0], tmp_path / first, tmp_path / "own", "--json"))
        assert (found["first"], found["second"], found["units"]) == (pytest.approx(varied["measured"]), 1, 120)
    assert "| `mine` | `span` | **100.00** | 90.00 | a paper | yes |" in run("reproduce", path, "--markdown")


def test_the_shipped_experiments_are_listed():
    names = "acter-en acter-fr cmedqaner conll2000 conll2002-es ncbi-disease rdtec resume scicn scienceie"
    assert [line.split()[0] for line in run("reproduce").splitlines()] == names.split()


def test_the_report_keeps_text_as_text(write, model, tmp_path):
    record = {"text": "<script>进行词法分析的程序&", "spans": [{"start": 0, "end": 8}, {"start": 10, "end": 14}]}
    run("evaluate", write("g.jsonl", json.dumps(record)), "-m", model, "--report", tmp_path / "r.html")
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed((tmp_path / "r.html").read_text("utf-8"))
    assert "svg" in tags and "script" not in tags
    assert "<script>" in texts


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("ablate sample:test --columns pmii", 'Did you mean "pmi"'),
        ("ablate sample:test --plot a.gif", "must be .svg"),
        ("ablate sample:test --plot a.svg -o a.svg", "same name"),
        ("tune sample:test --grid training.c3=1,2", 'no key named "c3"'),
        ("tune sample:test --grid training.c2", "KEY=A,B"),
        ("reproduce resme", 'Did you mean "resume"'),
        ("reproduce e.yaml", 'e.yaml:2: no key named "tset"'),
        ("evaluate sample:test -m builtin --report e.html -o e.html", "same name"),
    ],
)
def test_bad_calls(write, tmp_path, monkeypatch, command, message):
    write("e.yaml", "train: a\ntset: b")
    monkeypatch.chdir(tmp_path)
    assert message in run(*command.split(), status=2)


@pytest.mark.parametrize("command", [["train", "-o", "m"], ["tune", "--jobs", 1, "--grid", "training.c2=2"]])
def test_the_format_that_is_given_holds_for_the_dev_set(corpus, write, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    run(*command, *corpus, "--from", "bio", "--dev", write("columns.json", "w y a B\nw n a O\n"))
    assert "not JSON" in run(*command, *corpus, "--dev", "columns.json", status=2)
