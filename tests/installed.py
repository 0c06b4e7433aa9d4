"""Installs the wheel in the given folder into a new environment, and runs the main job there."""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

(wheel,) = Path(sys.argv[1]).resolve().glob("*.whl")

with tempfile.TemporaryDirectory() as folder:

    def run(program, *arguments, stdin=""):
        command = [Path(folder, "env", "Scripts" if sys.platform == "win32" else "bin", program), *arguments]
        return subprocess.check_output(command, cwd=folder, input=stdin, encoding="utf-8")

    venv.create(Path(folder, "env"), with_pip=True)
    run("pip", "install", wheel)
    assert "支持向量机\t" in run("crfterm", "extract", stdin="本文采用支持向量机进行分类。")
    run("crfterm", "train", "sample:train", "-o", "m")
    assert "[支持向量机]" in run("crfterm", "tag", "-m", "m", stdin="本文采用支持向量机进行分类。")
    assert json.loads(run("crfterm", "evaluate", "sample:test", "-m", "m", "--json"))["span"]["f1"] > 0.6
    assert "NN" in run("crfterm", "check", "--from", "text", "--features", "en", stdin="The heart is a pump.")
    assert "localStorage" in run("crfterm", "extract", "sample:test", "--to", "html")
    assert "[支持向量机]" in run("crfterm", "tag", "--from", "markdown", stdin="本文采用**支持向量机**进行分类。")
    assert "conll2000" in run("crfterm", "reproduce")
    run("crfterm", "evaluate", "sample:test", "-m", "m", "--report", "report.html")
    assert "<svg" in Path(folder, "report.html").read_text(encoding="utf-8")
