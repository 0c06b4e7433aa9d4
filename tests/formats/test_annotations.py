"""brat and RD-TEC."""

import pytest
from helpers import terms

from crfterm import CrftermError, Span, read

TEXT = "😀 The heart\nis a pump.\nIt has a valve."


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        (TEXT, (6, 17, 32)),
        (TEXT.replace("\n", "\r\n"), (6, 18, 34)),
        (TEXT.replace("\n", "\r\n"), (6, 17, 32)),
        (TEXT, (6, 18, 34)),
        ("\ufeff" + TEXT, (7, 18, 33)),
    ],
    ids=["plain", "crlf", "crlf added later", "crlf taken out later", "bom counted"],
)
def test_brat(write, tmp_path, text, offsets):
    words = ["heart", "pump", "valve"]
    lines = [f"T{n}\tPart {n} {n + len(word)}\t{word}\r\n" for n, word in zip(offsets, words, strict=True)]
    paths = (
        write("a.txt", text),
        write("a.ann", "".join(lines) + "R1\tHas Arg1:T1 Arg2:T2\n*\tSame T1 T2\n#1\tNote T1\tx"),
    )
    write("annotation.conf", "[entities]")
    for given in ([tmp_path], paths, paths[:1], paths[1:]):
        (document,) = read(given)
        assert (terms(document), document.spans[0].label) == (words, "Part")
        assert [problem.kind for problem in document.problems] == ["relations, events and notes, passed over"] * 3


def test_brat_spans_that_cannot_be_held_are_counted(write):
    write("a.txt", "left and right lung")
    (document,) = read(
        write("a.ann", "T1\tX 0 4;15 19\tleft lung\nT2\tX 0 3\tand\nT3\tX 15 19\tlung\nT4\tX 15 19\tlung")
    )
    assert document.spans == [Span(15, 19, "lung", "X")]
    assert [(problem.where[-7:], problem.lost) for problem in document.problems] == [
        ("a.ann:1", True),
        ("a.ann:2", True),
        ("a.ann:4", False),
    ]


def test_bad_brat(write):
    with pytest.raises(CrftermError, match="need their text"):
        read(write("a.ann", "\nT1\tX four 5\tx"))
    with pytest.raises(CrftermError, match=r"a\.ann:2: .* not a brat line"):
        list(read(write("a.txt", "text")))


def test_rdtec(write):
    xml = """<?xml version="1.0"?><Paper acl-id="P1"><Title>On parsing</Title>
      <Section><SectionTitle>ABSTRACT</SectionTitle>
      <S>  A <term class="tech">chart
      parser </term><i>reads</i> &amp; <!-- no --> writes</S>
      <S><term class="lr">WordNet</term>.</S></Section></Paper>"""
    (document,) = read(write("a.xml", xml))
    assert (document.id, document.text) == ("P1", "A chart parser reads & writes\n\nWordNet.")
    assert document.spans == [Span(2, 14, "chart parser", "tech"), Span(31, 38, "WordNet", "lr")]


@pytest.mark.parametrize(("name", "counts"), [("rdtec:all", (282, 3963)), ("scienceie:test", (100, 2052))])
def test_the_published_counts(data, name, counts):
    documents = list(read(name))
    assert (
        len(documents),
        sum(len(d.spans) + sum("relations" not in p.kind for p in d.problems) for d in documents),
    ) == counts
