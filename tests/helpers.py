import io
import os
import random
import re
import subprocess
import sys
from itertools import pairwise

import numpy as np
from click.testing import CliRunner

from crfterm import Document, Span, read
from crfterm.cli import main
from crfterm.document import MASK
from crfterm.languages.cutting import cut
from crfterm.languages.rules import TokenRules
from crfterm.schemes import decode
from crfterm.table import Column

ENGLISH = [
    "The [beta-blocker] was given to patients with [heart failure].",
    "We wrote the [parser] in [C++] and ran it over [TCP/IP].",
    "Patients with [Crohn's disease] were seen in the clinic.",
    "A low [ejection fraction] is a sign of [heart failure].",
]
AWKWARD = [
    *"词法分析的程序詞術語。，.!? \t\n\n1aBβé-'/[]#",
    "ＣＲＦ",
    "😀",
    "𠀀",
    "e\u0301",
    "\0",
    "\u2028",
    "\r\n",
    "\u3000",
]
AWKWARD += ["\ud83d", "\u200b", "\xad", "…", "㎎", "3.5", "¨"]


def annotated(*marked):
    """Documents from texts with terms in brackets, as in `[词法|label]分析`."""
    documents = []
    for line in marked:
        text, spans = "", []
        for number, piece in enumerate(re.split(r"[\[\]]", line)):
            if number % 2:
                piece, _, label = piece.partition("|")
                spans.append(Span(len(text), len(text) + len(piece), piece, label or "TERM"))
            text += piece
        documents.append(Document(text, spans))
    return documents


def terms(document):
    return [span.text for span in document.spans]


def sentences(text, language="zh", unit="char", **rules):
    tokens = cut(Document(text), TokenRules(language, unit, **rules)).tokens
    texts = tokens.texts(text)
    return [texts[first:stop] for first, stop in pairwise(tokens.bounds)]


def awkward_texts(count, seed=0):
    rng = random.Random(seed)
    return ["".join(rng.choices(AWKWARD, k=rng.randrange(40))) for _ in range(count)]


def columns_text(rows):
    """A column file from sentences of (token, tag)."""
    return "".join("".join(f"{token}\t{tag}\n" for token, tag in sentence) + "\n" for sentence in rows)


def process(*arguments, stdin=b"", env=None, **options):
    """Run the command as a user does."""
    command = [sys.executable, "-m", "crfterm", *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, env={**os.environ, **(env or {})}, **options)


def run(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    assert status == 0 or result.stdout == ""
    return result.stderr if status else result.stdout_bytes.decode()


def prose(path):
    """A document's text, with ▇ for each run that is verbatim."""
    (document,) = read(path)
    return re.sub(f"{MASK}+", "▇", document.masked())


def word(*paragraphs):
    import docx

    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file := io.BytesIO())
    return file.getvalue()


def pdf(pages, **options):
    """A PDF from pages of lines, each (y, text) with perhaps a font and an x."""
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(file := io.BytesIO(), **options)
    for lines in pages:
        for y, text, *rest in lines:
            font, x = [*rest, *("STSong-Light", 60)[len(rest) :]]
            canvas.setFont(font, 11)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def encode(chunks, length, scheme):
    """The tags of tokens that hold these chunks."""
    tags = ["O"] * length
    for first, stop, label in chunks:
        tags[first:stop] = [f"B-{label}", *[f"I-{label}"] * (stop - first - 1)]
        if scheme == "bioes":
            tags[stop - 1] = f"{'E' if stop - first > 1 else 'S'}-{label}"
    return tags


def chunks_in(tags, bounds=()):
    """What crfterm reads in a run of tags."""
    firsts, stops, labels = decode(Column.of(tags), np.array(bounds, int))
    return list(zip(firsts.tolist(), stops.tolist(), labels.strings(), strict=True))
