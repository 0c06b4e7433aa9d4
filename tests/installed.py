"""Runs the main job with an installed crfterm, in an empty folder. `tox -e wheel` calls it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import crfterm

assert Path(crfterm.__file__).is_relative_to(sys.prefix), "crfterm is not the installed one"

with tempfile.TemporaryDirectory() as folder:

    def run(*arguments, stdin=""):
        command = [Path(sys.executable).with_name("crfterm"), *arguments]
        return subprocess.check_output(command, cwd=folder, input=stdin, encoding="utf-8")

    run("train", "sample:train", "-o", "sample.crfterm")
    assert "[支持向量机]" in run("tag", "-m", "sample.crfterm", stdin="本文采用支持向量机进行分类。")
    assert json.loads(run("evaluate", "sample:test", "-m", "sample.crfterm", "--json"))["span"]["f1"] > 0.6
    assert "NN" in run("check", "--from", "text", "--features", "en", stdin="The heart is a pump.")
