import pytest
from helpers import columns_text, terms

from crfterm import CrftermError, read

TEXT = "进行词法分析器或者函数的栈"
BIO = "O O B I I I I O O B I O B"


def corpus(tags=BIO, form="{}-X"):
    written = [tag if tag == "O" else form.format(tag) for tag in tags.split()]
    return columns_text([list(zip(TEXT, written, strict=True))] * 3)


def spans(path, **options):
    return [(s.start, s.text, s.label) for document in read(path, **options) for s in document.spans]


EXPECTED = [
    (14 * line + at, text, "X") for line in range(3) for at, text in [(2, "词法分析器"), (9, "函数"), (12, "栈")]
]
CLEAN = corpus()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "gbk", "utf-16", "utf-32")),
        CLEAN.replace("\n", "\r\n").encode("gbk"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.rstrip().encode(),
        ("\n\n" + CLEAN.replace("\n\n", "\n \n\t\n\n")).encode(),
        CLEAN.replace("\t", " ").encode(),
        CLEAN.replace("\t", "   ").replace("\n", " \n").encode(),
        CLEAN.replace("\t", " \t ").encode(),
        CLEAN.replace("\t", " ", 4).encode(),
        ("-DOCSTART- -X- -X- O\n\n" + CLEAN).encode(),
        ("# sent_id = 1\n" + CLEAN).encode(),
        corpus(form="{}_X").encode(),
        corpus("O O I I I I I O O I I O I").encode(),
        corpus("O O B I I I E O O B E O S").encode(),
        corpus("O O B M M M E O O B E O S").encode(),
        corpus("O O B I I I L O O B L O U").encode(),
        CLEAN.replace("I-X", "i-x").encode(),
    ],
    ids=lambda content: str(len(content)),
)
@pytest.mark.parametrize("name", ["a.bio", "a.txt"])
def test_a_file_as_people_save_it_is_the_clean_file(write, name, content):
    assert spans(write(name, content)) == EXPECTED
    assert not any(document.problems for document in read(write(name, content)))


def test_bare_tags_are_untyped(write):
    assert spans(write("a.txt", corpus(form="{}"))) == [(start, text, "TERM") for start, text, _ in EXPECTED]


@pytest.mark.parametrize("separator", ["\t", " "])
@pytest.mark.parametrize("token", [" ", "\u3000", "#", "\xa0", "\u2028", "\0"])
def test_odd_tokens_are_kept(write, token, separator):
    rows = [(token, "O"), ("词", "B"), (token, "I"), ("法", "I")]
    (document,) = read(write("a.bio", columns_text([rows]).replace("\t", separator)))
    assert (document.text, terms(document)) == (f"{token}词{token}法", [f"词{token}法"])


def test_adjacent_spans_and_a_span_that_starts_with_i(write):
    rows = [zip("词法分析", "BEBE", strict=True), zip("的函数", "OIE", strict=True)]
    (document,) = read(write("a.bio", columns_text(rows)))
    assert terms(document) == ["词法", "分析", "函数"]
    assert [(problem.where[-7:], problem.text) for problem in document.problems] == [("a.bio:7", "函数")]


def test_documents_words_and_extra_columns(write):
    path = write("a.conll", "-DOCSTART- X O\n\nheart NN B\nfailure NN I\n\n-DOCSTART- X O\nit PRP O\n")
    first, second = read(path)
    assert (first.text, terms(first), first.tokens.columns) == ("heart failure", ["heart failure"], [("NN", "NN")])
    assert second.text == "it"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("词\tB\n法\tI\n析\n", r'a.txt:3: expected 2 columns, as on line 1, but found 1: "析"'),
        ("析\n词\tB\n法\tI\n", r"a.txt:1: expected 2 columns, as on line 2"),
        ("词 n B\n法 n I\n析 I\n", r"a.txt:3: expected 3 columns"),
        ("词\tB\n法\tI\n析\tQ-X\n", r'a.txt:3: "Q-X" is not a tag'),
        ("\n这是一段没有标注的文字。\n", r"a.txt:2: expected a token and its tag"),
    ],
)
def test_errors_name_the_line(write, content, message):
    with pytest.raises(CrftermError, match=message):
        list(read(write("a.txt", content), annotated=True))


def test_prose_is_not_taken_for_columns(write):
    (document,) = read(write("a.txt", "Plan B\nVitamin E\n"))
    assert (document.text, document.spans) == ("Plan B\nVitamin E\n", [])


def test_an_empty_field_keeps_its_place(write):
    (document,) = read(write("a.bio", "a\t\tn\tO\nb\tx\t\tB\n"))
    assert document.tokens.columns == [("", "x"), ("n", "")]
