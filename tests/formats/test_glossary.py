import openpyxl
import pytest

from crfterm import CrftermError, read_terms

TERMS = ["K线图", "糖类抗原19-9", "TCP/IP", "Edu Trust认证", "β受体阻滞剂"]


def lines(template, head=""):
    return head + "".join(template.format(term, number=number) + "\n" for number, term in enumerate(TERMS, 1))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", lines("{}\r\n")),
        ("a.txt", lines("{} \t {number}")),
        ("a.txt", lines("{}", "术语\n")),
        ("a.txt", lines("{}", "医学术语表\n\n")),
        ("a.tsv", lines("{number}\t{}\t0.5", "id\tterm\tscore\n")),
        ("a.csv", lines("{},{number}", "\ufeffterm,frequency\n")),
        ("a.csv", lines('{number};"{}";a, b', "sep=;\nMy list;;\n序号;中文;备注\n;;\n")),
        ("a.csv", lines("some words,{}")),
        ("a.csv", lines("医学,{},x", "类别,术语（中文）,English term\n")),
        ("a.csv", lines("医学,a word,{}", "Field,Source term,规范用词\n")),
        ("a.txt", lines("{number}. {}")),
        ("a.csv", lines("{number},医学,{}", "key,area,string\n")),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_the_same_terms_however_they_were_saved(write, name, content, encoding):
    assert read_terms(write(name, content, encoding), language="zh") == TERMS


@pytest.mark.parametrize(
    ("name", "content", "language", "expected"),
    [
        ("a.csv", "Domain,English term\nCardiology,heart failure", "en", ["heart failure"]),
        ("a.csv", "1,3-丁二烯\n聚乙烯\n2,4-二硝基苯酚", "zh", ["1,3-丁二烯", "聚乙烯", "2,4-二硝基苯酚"]),
        ("a.csv", "term\n条件随机场;CRF\n栈", "zh", ["条件随机场", "CRF", "栈"]),
        ("a.txt", "parser\nlexer\nkeyword\t关键字\nscope\t作用域", "en", ["parser", "lexer", "keyword", "scope"]),
        ("a.txt", "term frequency\t词频\nstem\t词干", "en", ["term frequency", "stem"]),
        ("a.txt", "向量机 100 n\n栈 3", "zh", ["向量机", "栈"]),
        ("a.txt", "向量机 vector machine\n栈 stack", "zh", ["向量机", "栈"]),
        ("a.txt", "heart failure,心力衰竭\nvalve,瓣膜", "en", ["heart failure", "valve"]),
    ],
)
def test_layouts(write, name, content, language, expected):
    assert read_terms(write(name, content), language=language) == expected


def test_a_workbook_by_sheet_and_column(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["封面"])
    sheet = book.create_sheet("词表")
    for row in [["项目术语"], [], [*"甲乙丙丁戊", "译名"], *([*"子丑寅卯辰", term] for term in TERMS)]:
        sheet.append(row)
    book.save(path := tmp_path / "a.xlsx")
    assert read_terms(path, "译名", "词表") == read_terms(path, "译名") == TERMS
    assert read_terms(path, "F", "2")[-5:] == read_terms(path, 6, 2)[-5:] == TERMS
    with pytest.raises(CrftermError, match="no sheet named"):
        read_terms(path, sheet="3")
    with pytest.raises(CrftermError, match="no column named"):
        read_terms(path, "G", "2")


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("内存/存储器", ["内存", "存储器"]),
        ("内存；主存、RAM", ["内存", "主存", "RAM"]),
        ("disc / disk", ["disc", "disk"]),
        ("I/O", ["I/O"]),
        ("条件随机场（CRF）", ["条件随机场"]),
        ("cell (biology)", ["cell"]),
        ("铁(III)", ["铁(III)"]),
        ("poly(A)", ["poly(A)"]),
        ("1,2-二氯乙烷", ["1,2-二氯乙烷"]),
    ],
)
def test_alternatives_and_glosses(write, cell, expected):
    assert read_terms(write("a.txt", cell)) == expected
    assert read_terms(write("a.txt", cell), verbatim=True) == [cell]


@pytest.mark.parametrize(
    ("root", "section", "term"),
    [
        ("martif", "langSet", "<tig><term>{}</term></tig>"),
        ("martif", "langSet", "<ntig><termGrp><term>{}</term></termGrp></ntig>"),
        ('tbx xmlns="urn:iso:std:iso:30042:ed-2"', "langSec", "<termSec><term>{}</term></termSec>"),
    ],
)
def test_tbx(write, root, section, term):
    words = {"en": "lexer", "zh-CN": "词法<hi>分析</hi>器"}
    body = "".join(f'<{section} xml:lang="{code}">{term.format(word)}</{section}>' for code, word in words.items())
    path = write("a.tbx", f"<{root}><text><body>{body}</body></text></{root.split()[0]}>")
    assert read_terms(path, language="zh") == ["词法分析器"]
    with pytest.raises(CrftermError, match="no terms in de, only in en, zh"):
        read_terms(path, language="de")


def test_a_corpus_gives_its_terms(write):
    assert read_terms(write("a.bio", "词\tB\n法\tI\n的\tO\n栈\tB\n")) == ["词法", "栈"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "\n \n", "no terms"),
        ("a.xlsx", "term", "not an xlsx"),
        ("a.csv", 'a,"b\n', "a.csv:1: not CSV"),
        ("a.tbx", "<martif>\n<", "a.tbx:2: not well-formed"),
        ("a.tbx", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
    ],
)
def test_bad_lists(write, name, content, message):
    with pytest.raises(CrftermError, match=message):
        read_terms(write(name, content))
