"""Streams, folders of results, worker processes and a cluster."""

import gzip
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from helpers import process, run

from crfterm import read
from crfterm.formats.mirror import Mirror
from crfterm.terms.runs import into_folder

COMMAND = [sys.executable, "-m", "crfterm"]


def jsonl(texts, key="text"):
    return "".join(json.dumps({key: text}, ensure_ascii=False) + "\n" for text in texts)


def until(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Several batches, and no document twice."""
    sentences = [line for document in read("sample:train") for line in document.text.split("\n")]
    path = tmp_path_factory.mktemp("large") / "corpus.jsonl"
    texts, size = [], 0
    while size < 1_100_000:
        texts.append(f"第{len(texts)}篇。" + "".join(sentences[len(texts) % 31 :][:8]))
        size += len(texts[-1])
    path.write_text(jsonl(texts), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def local(corpus, model):
    return {
        "tag": process("tag", corpus, "-m", model, "--to", "jsonl").stdout,
        "extract": process("extract", corpus).stdout,
    }


def test_jobs_give_the_same_output_in_order(corpus, model, local):
    texts = [json.loads(line)["text"] for line in local["tag"].splitlines()]
    assert texts == [document.text for document in read(corpus)]
    assert process("tag", corpus, "-m", model, "--to", "jsonl", "--jobs", 3).stdout == local["tag"]
    assert "支持向量机".encode() in local["extract"]
    assert process("extract", corpus, "--jobs", 2).stdout == local["extract"]


def test_a_cluster_that_loses_a_worker_gives_the_local_output(corpus, model, local, tmp_path):
    import distributed

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{free.getsockname()[1]}"
    with ExitStack() as stack:

        def start(*arguments):
            dask = [sys.executable, "-m", "dask", *arguments, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            started = stack.enter_context(subprocess.Popen(dask, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(started.kill)
            return started

        start("scheduler", "--host", address)
        workers = [start("worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        client = stack.enter_context(distributed.Client(address, timeout=60, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        (doomed,) = (name for name, pid in client.run(os.getpid).items() if pid == workers[0].pid)
        command = [*COMMAND, "tag", corpus, "-m", model, "--to", "jsonl", "--cluster", address, "-o", tmp_path / "out"]
        with subprocess.Popen(command) as running:
            until(lambda: any("call_there" in str(task) for task in client.processing().get(doomed, ())))
            workers[0].kill()
            assert running.wait(120) == 0
        assert (tmp_path / "out").read_bytes() == local["tag"]
        assert process("extract", corpus, "--cluster", address).stdout == local["extract"]


def test_a_cluster_needs_an_address():
    assert "needs the address" in run("tag", "--cluster", "", stdin="词法分析。", status=2)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_output_and_no_worker(corpus, model, tmp_path, stop):
    command = [*COMMAND, "tag", *[corpus] * 9, "-m", model, "--jobs", "2", "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as running:
        parent = psutil.Process(running.pid)
        until(lambda: any("spawn_main" in " ".join(child.cmdline()) for child in parent.children()))
        children = parent.children()
        assert not any(each.net_connections() for each in (parent, *children))
        running.send_signal(stop)
        assert running.wait(60) == (130 if stop == signal.SIGINT else -stop)
    assert not (tmp_path / "out.jsonl").exists()

    def is_gone(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert until(lambda: all(map(is_gone, children)))


def test_a_full_disk_keeps_the_old_output(corpus, model, write):
    old = write("out.jsonl", "old")
    limit = resource.RLIMIT_FSIZE, (100_000, 100_000)
    done = process("tag", corpus, "-m", model, "-o", old, preexec_fn=lambda: resource.setrlimit(*limit))
    assert (done.returncode, old.read_text(), list(old.parent.iterdir())) == (2, "old", [old])
    assert b"Traceback" not in done.stderr


def test_gzip_and_another_key(model, write, tmp_path):
    given = write("in.jsonl.gz", gzip.compress(jsonl(["进行词法分析。"], "body").encode()))
    run("tag", given, "-m", model, "--text-key", "body", "-o", tmp_path / "out.txt.gz")
    assert gzip.decompress((tmp_path / "out.txt.gz").read_bytes()).decode() == "进行[词法分析]。\n"


def test_bad_lines_stop_the_run_or_are_logged(model, write):
    given = write("in.jsonl", jsonl(["进行词法分析。"]) + '{"text": \n{"other": 1}\n' + jsonl(["好。"]))
    assert b"in.jsonl:2" in (failed := process("tag", given, "-m", model)).stderr and failed.returncode == 2
    done = process("tag", given, "-m", model, "--on-error", "skip")
    assert (done.returncode, done.stdout.decode().split()) == (0, ["进行[词法分析]。", "好。"])
    assert b"in.jsonl:2" in done.stderr and b"in.jsonl:3" in done.stderr


def test_a_folder_of_results_resumes(model, write, tmp_path):
    for name in ("a.txt", "b.txt", "deep/a.txt"):
        write(f"in/{name}", "进行词法分析。")
    out = tmp_path / "out"
    command = ("tag", tmp_path / "in", "-m", model, "-o", f"{out}/")
    run(*command)
    (out / "b.txt").unlink()
    (out / "a.txt").write_text("kept")
    run(*command)
    found = [(out / name).read_text(encoding="utf-8") for name in ("a.txt", "b.txt", "deep/a.txt")]
    assert found == ["kept", "进行[词法分析]。\n", "进行[词法分析]。\n"]
    assert "other options" in run(*command, "--threshold", 0.9, status=2)


@pytest.mark.parametrize("text", ["进行词法分析。\n" * 900, jsonl(["进行词法分析。"] * 900)], ids=["text", "jsonl"])
def test_a_pipe_that_is_named_as_a_file(model, text):
    assert process("tag", "/dev/stdin", "-m", model, stdin=text.encode()).stdout.decode().count("[词法分析]") == 900


def test_a_folder_that_lacks_skipped_lines_is_not_done_for_a_strict_run(model, write, tmp_path):
    command = ("tag", write("a.jsonl", "[INFO] started\n" + jsonl(["好。"])), "-m", model, "-o", f"{tmp_path}/out/")
    assert "a.jsonl:1" in run(*command, status=2)
    run(*command, "--on-error", "skip")
    assert (tmp_path / "out/a.jsonl.txt").read_text(encoding="utf-8") == "好。\n"
    assert "other options" in run(*command, status=2)


def test_an_input_that_changes_during_the_run_is_done_again(write, tmp_path):
    given = write("a.txt", "old")
    corpus = read(given)

    def changing(documents):
        for document in documents:
            time.sleep(0.05)  # past a tick of the file system's clock
            given.write_text("new")
            yield document

    for tag in (changing, iter):
        mirror = Mirror(str(tmp_path / "out"), corpus.sources, "brackets", {}, skipping=False)
        into_folder(corpus, mirror, tag, lambda own: (document.text for document in own), None)
    assert (tmp_path / "out/a.txt").read_text() == "new"


def test_a_mixed_folder_resumes_in_its_own_language(write, tmp_path):
    write("in/a.txt", "本文采用支持向量机进行文本分类。" * 9)
    write("in/b.txt", "The heart is a pump, and it is in the chest of the patient.")
    run(*(command := ("tag", tmp_path / "in", "--threshold", 0.3, "-o", f"{tmp_path}/out/")))
    first = (path := tmp_path / "out/b.txt").read_bytes()
    path.unlink()
    run(*command)
    assert path.read_bytes() == first


def test_another_input_of_the_same_name_is_not_taken_for_done(model, write, tmp_path):
    monday, tuesday = write("mon/x.txt", "好。"), write("tue/x.txt", "不好。")
    run("tag", monday, "-m", model, "-o", f"{tmp_path}/out/")
    assert "was not made from" in run("tag", tuesday, "-m", model, "-o", f"{tmp_path}/out/", status=2)


def test_skipping_every_line_is_an_error_and_keeps_the_old_output(model, write):
    old, given = write("old.jsonl", "old"), write("in.jsonl", jsonl(["好。"] * 2))
    run("tag", given, "-m", model, "--text-key", "body", "--on-error", "skip", "-o", old, status=2)
    assert old.read_text() == "old"


@pytest.mark.parametrize("command", ["tag", "extract"])
def test_a_file_that_the_model_refuses_can_be_skipped(write, command):
    good, words = write("a.txt", "本文采用支持向量机。"), write("b.bio", "本文\tO\n采用\tO\n程序\tB\n")
    assert process(command, words, good).returncode == 2
    done = process(command, words, good, "--on-error", "skip")
    assert (done.returncode, done.stdout) == (0, process(command, good).stdout)
    assert b"skipped" in done.stderr and b"b.bio" in done.stderr


def test_an_output_that_could_not_be_renewed_is_named(model, write, tmp_path):
    files = [write(name, '{"text": "词法分析"}\n') for name in ("a.jsonl", "b.jsonl")]
    command = ["tag", *files, "-m", model, "--on-error", "skip", "-o", f"{tmp_path}/out/"]
    assert b"earlier" not in process(*command).stderr
    write("a.jsonl", "{bad")
    assert b"a.jsonl.txt is left from an earlier" in process(*command).stderr
