"""What only a real process shows."""

import resource
import signal
import subprocess
import sys

import pytest
from helpers import process

COMMAND = [sys.executable, "-m", "crfterm"]
C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "gbk"}


def test_a_c_locale_a_gbk_console_and_chinese_paths(tmp_path):
    folder = tmp_path / "临时"
    folder.mkdir()
    env, model = {**C_LOCALE, "TMPDIR": str(folder)}, folder / "模型.crfterm"
    assert process("train", "sample:train", "-o", model, env=env).returncode == 0
    assert list(folder.iterdir()) == [model]
    text = "本文采用支持向量机进行分类。"
    assert "[支持向量机]" in process("tag", "-m", model, stdin=text.encode(), env=env).stdout.decode()
    assert "[支持向量机]" in process("inspect", model, "--explain", text, env=env).stdout.decode()


def test_a_closed_pipe_ends_quietly(model, write):
    command = [*COMMAND, "tag", write("big.txt", "进行词法分析的程序。\n" * 20_000), "-m", model, "--to", "bio"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.readline()
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 0)


@pytest.mark.parametrize("room", [0, 5_000, 300_000])
def test_a_full_disk_is_an_error_and_the_old_model_survives(write, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    old = write("m", "old")
    done = process("train", "sample:train", "-o", old, preexec_fn=limit)
    assert (done.returncode, old.read_text()) == (2, "old")
    assert b"temporary folder" in done.stderr and b"Traceback" not in done.stderr


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_stopping_training_leaves_nothing(tmp_path, write, monkeypatch, stop, status):
    corpus = write("a.bio", "词\tB\n\n词\tO\n\n" * 5000)  # a perceptron never settles on this
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    slow = ["--set", "training.algorithm=ap", "--set", "training.c1=0", "--set", "training.max_iterations=1000"]
    command = [*COMMAND, "train", corpus, "-o", tmp_path / "m", *slow]

    def default_signal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=default_signal) as running:
        assert any(b"iteration" in line for line in running.stderr)
        running.send_signal(stop)
        assert (b"Traceback" in running.stderr.read(), running.wait()) == (False, status)
    assert list(tmp_path.iterdir()) == [corpus]
