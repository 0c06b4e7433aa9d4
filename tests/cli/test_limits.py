"""Input at and past the stated limits, each under a cap on memory and time."""

import io
import zipfile

import pytest
from helpers import process, word

resource = pytest.importorskip("resource")

ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "x"}">' for n in range(12))
BOMB = f"<!DOCTYPE a [{ENTITIES}]><a>&e11;</a>"
SET = "language: zh\ncolumns: {char: {kind: text}}\ntemplates: ['char[OFFSET]']\n"


def capped(*arguments, cwd):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    return process(*arguments, cwd=cwd, preexec_fn=cap, env={"OPENBLAS_NUM_THREADS": "1"})


def package(chunks, claimed=None):
    """A docx whose main part is these chunks."""
    with (
        zipfile.ZipFile(io.BytesIO(word("文"))) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", 8, True, 1) as made,
    ):
        for name in set(source.namelist()) - {"word/document.xml"}:
            made.writestr(name, source.read(name))
        with made.open("word/document.xml", "w") as part:
            part.writelines(chunks)
        if claimed:
            made.getinfo("word/document.xml").file_size = claimed
    return file.getvalue()


def past_a_gigabyte(claimed=None):
    return package([b"<a>", *[b" " * (1 << 20)] * 1025], claimed)


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("train sample:test -o m --features x.yaml", lambda: "#" * (2 << 20), "1 MB"),
        ("train sample:test -o m --features x.yaml", lambda: "a: &a [x]\nb: [*a, *a]", "aliases"),
        ("train sample:test -o m --features x.yaml", lambda: SET.replace("OFFSET", "-99999999..99999999"), "16"),
        ("train -o m x.bio", lambda: "".join(f"词\tB-{n}\n\n" for n in range(501)), "limit is 500"),
        ("extract x.docx", past_a_gigabyte, "1 GB"),
        ("extract x.docx", lambda: past_a_gigabyte(claimed=100_000), "damaged"),
        ("check x.zip", lambda: package([b"x"], claimed=2 << 30), "1 GB"),
        ("convert --to tbx x.xlsx", lambda: package([b"x"], claimed=2 << 30), "1 GB"),
        ("extract x.docx", lambda: package([BOMB.encode()]), "entities"),
        ("convert --to tbx x.xlsx", lambda: package([BOMB.encode()]), "entities"),
        ("convert --to csv x.tbx", lambda: BOMB, "entities"),
    ],
)
def test_past_a_limit(write, tmp_path, command, content, message):
    write(command.split()[-1], content())
    result = capped(*command.split(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, b"")
    assert message in result.stderr.decode()


def test_a_megabyte_with_no_punctuation_is_tagged(write, tmp_path):
    text = "我们采用支持向量机进行文本分类和" * 21_900
    write("a.txt", text)
    output = capped("tag", "a.txt", cwd=tmp_path).stdout.decode()
    assert output.replace("[", "").replace("]", "") == text + "\n" and output.count("[") > 20_000
