"""crfterm beside the plain pipeline, CRF++ and jieba, as whole processes on the same text. It needs the dev extra.

python benchmarks/speed.py DATA [--characters N] [--only tag,zh,train,extract,scale,start] [--work FOLDER]
"""

import argparse
import filecmp
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from peers import OFFSETS

PARTS = ("tag", "zh", "train", "extract", "scale", "start")
CRFTERM = [sys.executable, "-m", "crfterm"]
PEERS = [sys.executable, str(Path(__file__).resolve().with_name("peers.py"))]


class Run(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes} MB"


def run(*command: object, output: str = os.devnull, cores: int = 1) -> Run:
    """The memory is that of the largest process."""
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    with Path(output).open("wb") as file, Path("log").open("ab") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=file, stderr=log, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}\n{Path('log').read_text(encoding='utf-8')[-2000:]}")
    return Run(time.perf_counter() - start, usage.ru_maxrss // 1024)


def median(*command: object, **how: Any) -> Run:
    return sorted(run(*command, **how) for _ in range(3))[1]


def crfpp(program: str) -> list[str]:
    return [str(Path(sys.executable).with_name(program))]


def paragraphs(data: Path) -> Iterator[str]:
    """Abstracts, titles, patents, a textbook and a manual."""
    for path in sorted([*data.glob("csl/kg/*.tsv"), *data.glob("csl/cls_ctg/train.tsv")]):
        yield from (line.split("\t")[1] for line in path.read_text(encoding="utf-8").strip().split("\n"))
    for path in sorted(data.glob("csldcp/*/*.json")):
        records = map(json.loads, path.read_text(encoding="utf-8").strip().split("\n"))
        yield from (record.get("content") or record["abst"] for record in records)
    yield from (record["input"] for record in json.loads((data / "patents-zh/test_data_TAC.json").read_bytes()))
    for path in (
        data / "zh-en-medical/nejm.dev.zh",
        data / "zh-en-medical/nejm.test.zh",
        data / "zh-en-software/pairs.tsv",
    ):
        yield from (line.split("\t")[-1] for line in path.read_text(encoding="utf-8").strip().split("\n"))


def prepare(data: Path, characters: int) -> None:
    """No paragraph comes twice. Spaces are taken out, since CRF++ cannot have them as tokens."""
    kept, size = [], 0
    for text in dict.fromkeys("".join(filter(str.isprintable, "".join(text.split()))) for text in paragraphs(data)):
        if size < characters:
            kept.append(text)
            size += len(text)
    print(f"{size} characters in {len(kept)} documents", flush=True)
    Path("text.txt").write_text("\n\n".join(kept) + "\n", encoding="utf-8")
    Path("text.jsonl").write_text(
        "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in kept), encoding="utf-8"
    )
    cells = ("/".join(f"%x[{offset},0]" for offset in offsets) for offsets in OFFSETS)
    Path("template").write_text("".join(f"U{number}:{own}\n" for number, own in enumerate(cells)) + "B\n")
    Path("one.txt").write_text("本文采用支持向量机进行文本分类。\n", encoding="utf-8")
    if Path("zh.crfterm").exists():
        return
    run(*CRFTERM, "convert", "scicn:train", "--untyped", "--to", "bio", output="train.bio")
    lines = Path("train.bio").read_text(encoding="utf-8").split("\n")
    Path("train.bio").write_text("\n".join(line for line in lines if not line[:1].isspace()), encoding="utf-8")
    # Each is trained until it converges, since only then do they have the same weights.
    settings = "--features template --set training.tolerance=0 --set training.max_iterations=5000"
    run(*CRFTERM, "train", "train.bio", *settings.split(), "-o", "ten.crfterm")
    run(*PEERS, "train", "train.bio", "plain.model", 5000)
    run(*crfpp("crf_learn"), "-p", 1, "-e", "1e-12", "template", "train.bio", "crfpp.model")
    run(*CRFTERM, "train", "train.bio", "--set", "decoding=0.3", "-o", "zh.crfterm")


def report(name: str, ours: Run, other: str, theirs: Run, note: str = "") -> None:
    print(f"| {name} | {ours} | {other} | {theirs} | {theirs.seconds / ours.seconds:.2f} | {note} |", flush=True)


def differing(one: str, other: str) -> str:
    with Path(one).open(encoding="utf-8") as first, Path(other).open(encoding="utf-8") as second:
        return f"{sum(a[-2:] != b[-2:] for a, b in zip(first, second, strict=True))} labels differ"


@cache
def ten() -> Run:
    """Its tokens are what the peers are given, so they do not have to cut the text."""
    return median(*CRFTERM, "tag", "text.jsonl", "-m", "ten.crfterm", "--to", "bio", output="ours.bio")


@cache
def plain() -> Run:
    ten()
    return median(*PEERS, "tag", "ours.bio", "plain.model", output="plain.bio")


def measure(part: str) -> None:
    if part == "tag":
        report("tag, 10 templates", ten(), "plain pipeline", plain(), differing("ours.bio", "plain.bio"))
        theirs = median(*crfpp("crf_test"), "-m", "crfpp.model", "ours.bio", output="crfpp.bio")
        report("tag, 10 templates", ten(), "crf_test", theirs, differing("ours.bio", "crfpp.bio"))
        ours = median(*CRFTERM, "tag", "ours.bio", "-m", "ten.crfterm", "--to", "crfpp", output="columns.bio")
        report("tag, 10 templates, from columns", ours, "crf_test", theirs, differing("columns.bio", "crfpp.bio"))
    elif part == "zh":
        one, two = (
            median(*CRFTERM, "tag", "text.jsonl", "-m", "zh.crfterm", "--jobs", n, output=f"{n}.txt", cores=n)
            for n in (1, 2)
        )
        report("tag, zh", one, "plain pipeline, 10 templates", plain())
        same = filecmp.cmp("1.txt", "2.txt", shallow=False)
        report("tag, zh, --jobs 2", two, "one job", one, "same output" if same else "OTHER OUTPUT")
    elif part == "train":
        ten()
        settings = "--features template --set training.max_iterations=10"
        ours = run(*CRFTERM, "train", "ours.bio", *settings.split(), "-o", "big.crfterm")
        report("train, 10 iterations", ours, "plain pipeline", run(*PEERS, "train", "ours.bio", "big.model", 10))
    elif part == "extract":
        report(
            "extract", run(*CRFTERM, "extract", "text.txt", "--top", 1000), "jieba", run(*PEERS, "tf-idf", "text.txt")
        )
    elif part == "scale":
        run("cat", *["text.jsonl"] * 10, output="tenfold.jsonl")
        for command in (["extract", "--top", "1000"], ["tag", "-m", "zh.crfterm"]):
            once, tenfold = (run(*CRFTERM, *command, name) for name in ("text.jsonl", "tenfold.jsonl"))
            report(command[0], once, "ten times the text", tenfold)
        two = run(*CRFTERM, *command, "tenfold.jsonl", "--jobs", 2, cores=2)
        report("tag, ten times the text, --jobs 2", two, "one job", tenfold)
    else:
        for command in (["--help"], ["tag", "one.txt"]):
            print(f"| {' '.join(command)} | {median(*CRFTERM, *command)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=lambda name: Path(name).resolve())
    parser.add_argument("--characters", type=int, default=5_000_000)
    parser.add_argument("--only", default=",".join(PARTS))
    parser.add_argument("--work", help="a folder in which the models are kept for the next run")
    given = parser.parse_args()
    os.environ["CRFTERM_DATA"] = str(given.data)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(given.work or scratch)
        with ProcessPoolExecutor(1) as pool:  # this process stays small, since its peak counts as each child's too
            pool.submit(prepare, given.data, given.characters).result()
        for part in filter(given.only.split(",").__contains__, PARTS):
            measure(part)
