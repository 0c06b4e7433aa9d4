"""CRF++ templates and output, against the real crf_learn and crf_test."""

import random
import re
import subprocess
import sys

import pytest
from helpers import run

NUMBER = re.compile(r"\d\.\d{6}")
PLAIN = "# a comment\nU00:%x[-2,0]\nU01:%x[0,0]\nU02:%x[0,0]/%x[1,1]\nU03:%x[8,1]\nU04\n\nB\n"
# One name for two templates makes a bag of words; two names for one make two features.
SHARED = "U0:%x[-1,0]\nU0:%x[1,0]\nU0:%x[0,1]\nU1:%x[0,0]\nU2:%x[0,0]\nB\n"


def crfpp(program, *arguments):
    pytest.importorskip("CRFPP")
    command = [sys.executable, "-c", f"from crfpy.{program} import main; main()", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def corpus(seed, sentences, tags):
    rng, lines = random.Random(seed), []
    for _ in range(sentences):
        for word in rng.choices("词法分析#abＡ", k=rng.randint(1, 7)):
            tag = tags[ord(word) % len(tags)] if rng.random() < 0.7 else rng.choice(tags)
            lines.append(f"{word} {rng.choice('abn')} {tag}\n")
        lines.append("\n")
    return "".join(lines)


@pytest.mark.parametrize(
    ("template", "tags", "options"),
    [
        (PLAIN, ["O", "B-X", "I-X"], []),
        (PLAIN, ["B", "M", "E", "S"], ["-c", 4, "-f", 3]),
        (PLAIN, ["O", "B_x", "I_x"], ["-a", "CRF-L1"]),
        (SHARED, ["O", "B", "I"], ["-f", 30]),
    ],
)
def test_the_same_output_as_crf_test(write, tmp_path, template, tags, options):
    template, train, test = (
        write("template", template),
        write("a", corpus(0, 80, tags)),
        write("b", corpus(1, 15, tags)),
    )
    crfpp("learn", "-p", 1, "-e", 1e-10, *options, template, train, tmp_path / "theirs")
    run("train", train, "--features", template, *options, "--set", "training.tolerance=0", "-o", tmp_path / "ours")
    for flags in ([], ["-v1"], ["-v2"], ["-n", 3], ["-n", 1], ["-n", 2, "-v1"]):
        theirs = crfpp("test", "-m", tmp_path / "theirs", *flags, test)
        ours = run("tag", test, "-m", tmp_path / "ours", "--to", "crfpp", *flags)
        assert NUMBER.sub("", ours) == NUMBER.sub("", theirs)
        assert [*map(float, NUMBER.findall(ours))] == pytest.approx([*map(float, NUMBER.findall(theirs))], abs=5e-4)


@pytest.mark.parametrize(
    ("template", "options", "message"),
    [
        ("U0:%x[0,0]\nB1:%x[0,0]", [], "t:2: CRFsuite cannot train a B line with %x"),
        ("U0:%x[0,0]", [], "no B line"),
        ("U0:%x[0,0]\nB", ["-a", "MIRA"], "MIRA"),
        ("B\nU0:%x[0, 0]", [], "t:2: cannot read"),
        ("U0:%x[0,2]\nB", [], "reads input column 2"),
        ("U0:%x[17,0]\nB", [], "t:1: x0[17] reaches too far"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(write, tmp_path, template, options, message):
    train = write("a", corpus(0, 5, ["O", "B"]))
    assert message in run("train", train, "--features", write("t", template), *options, "-o", tmp_path / "m", status=2)


def test_crfpp_lines_keep_each_files_own_columns(model, write):
    files = write("a.bio", "词\tM_X\n\n"), write("b.txt", "法"), write("c.bio", "分\tv\tI-X\n\n")
    lines = run("tag", *files, "-m", model, "--to", "crfpp").split("\n\n")
    assert [line.split("\t")[:-1] for line in lines[:3]] == [["词", "M_X"], ["法"], ["分", "v", "I-X"]]


@pytest.mark.parametrize("more", [[], ["-n", "3", "-v", "2"]])
def test_crfpp_lines_mark_no_code(write, tmp_path, more):
    corpus = write("a.bio", "\ufffc\tB\n的\tO\n\n词\tB\n法\tI\n\n" * 9)
    run("train", corpus, "--features", write("template", "U0:%x[0,0]\nB\n"), "-o", tmp_path / "m")
    lines = run("tag", write("b.txt", "`词法`的词法"), "-m", tmp_path / "m", "--to", "crfpp", *more).splitlines()
    assert [line.split("\t")[1][0] for line in lines if "\t" in line][:7] == [*"OOOOOBI"]
