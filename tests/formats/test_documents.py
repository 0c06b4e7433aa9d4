"""Word, PDF, HTML, Markdown and plain text."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from helpers import pdf, prose, run, word

from crfterm import CrftermError, extract, read, tag
from crfterm.document import MASK, Document
from crfterm.formats.documents import verbatim

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
SENTENCE = "本文采用支持向量机进行文本分类。"


def text_of(path):
    (document,) = read(path)
    return document.text


def test_word_with_its_changes_accepted_and_its_tables_and_boxes(write):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "内部资料"
    box = "<w:txbxContent><w:p><w:r><w:t>文本框</w:t></w:r></w:p></w:txbxContent>"
    document.element.body.insert(0, parse_xml(f"""<w:p {W} xmlns:mc="mc" xmlns:m="m">
        <w:r><w:t>支持</w:t></w:r><w:del><w:r><w:delText>旧的</w:delText></w:r></w:del>
        <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>
        <w:ins><w:r><w:t>向量机</w:t></w:r></w:ins><w:moveFrom><w:r><w:t>移走</w:t></w:r></w:moveFrom>
        <w:r><w:instrText>PAGEREF x</w:instrText></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>隐藏</w:t></w:r>
        <w:r><w:t>的</w:t></w:r><m:oMath><m:r><m:t>wx</m:t></m:r></m:oMath></w:p>"""))  # fmt: skip
    cells = document.add_table(1, 3).rows[0].cells
    cells[0].merge(cells[1]).text, cells[2].text = "合并的格", "核函数"
    document.add_paragraph().add_run("launch_rocket now").font.name = "Consolas"
    document.add_paragraph("发射火箭", document.styles.add_style("Source Code", 1))
    document.save(path := write("a.docx", b""))
    assert prose(path) == "支持向量机的▇\n\n文本框\n\n合并的格\n\n核函数\n"


def test_a_document_that_is_all_in_courier_is_not_code(write):
    document = docx.Document()
    document.styles["Normal"].font.name = "Courier New"
    for _ in range(9):
        document.add_paragraph().add_run("Maintenance").font.name = "Arial"
        document.add_paragraph().add_run("The heat exchanger is cleaned every week.").font.name = "Courier New"
    document.save(path := write("a.docx", b""))
    assert prose(path).count("heat exchanger") == 9


def test_pdf_paragraphs_run_across_lines_and_pages_without_headers_or_code(write):
    line = "的方法我们在这里反复地讨论过很多次了所以不必再多说什么了吧"
    pages = [
        [(810, "设备维护手册"), (700, "概述"), (670, f"{line}支持向"), (30, "- 1 -")],
        [
            (810, "设备维护手册"),
            (700, f"量机{line}。"),
            (685, "完。"),
            (650, "launch rocket", "Courier"),
            (30, "- 2 -"),
        ],
    ]
    (document,) = read(write("a.pdf", pdf(pages)))
    assert document.text == f"概述\n\n{line}支持向量机{line}。完。\n"
    assert [document.citation(document.text.index(each)) for each in ("支持", "量机")] == ["a.pdf, p. 1", "a.pdf, p. 2"]


@pytest.mark.parametrize(
    ("first", "second", "whole"),
    [
        ("dys-", "trophy", "dystrophy"),
        ("beta-", "blocker", "beta-blocker"),
        ("NT-", "proBNP", "NT-proBNP"),
        ("angiotensin-", "converting", "angiotensin-converting"),
    ],
)
def test_pdf_hyphens(write, first, second, whole):
    start = "This is one of the lines that go on to the edge of the page and end with"
    path = write("a.pdf", pdf([[(700, f"{start} {first}", "Helvetica"), (686, f"{second} in it.", "Helvetica")]]))
    assert text_of(path) == f"{start} {whole} in it.\n"


def test_two_columns_are_read_one_after_the_other(write):
    left, right = "左边这一栏的文字写满了整整的一行", "右边这一栏的文字写满了整整的一行"
    page = [(700 - 15 * n, text, "STSong-Light", x) for text, x in ((left, 60), (right, 320)) for n in range(3)]
    assert text_of(write("a.pdf", pdf([page]))) == left * 3 + right * 3 + "\n"


def test_characters_drawn_one_by_one_need_no_installed_font(write):
    page = [(700, character, "STSong-Light", 60 + 11 * n) for n, character in enumerate("人人分析分类方法")]
    assert text_of(write("a.pdf", pdf([page]))) == "人人分析分类方法\n"


def test_html(write):
    page = """<!doctype html><meta charset=gbk><title>站名</title><style>p {}</style><nav>首页</nav>
        <h1>标题<a class="headerlink">#</a></h1><p>支持<b>向量</b>
        机 &amp; <code>SVC</code><sup><a href="#n">1</a></sup>，<ruby>核<rt>hé</rt></ruby>函数\\(x_i\\)
        <math><mi>y</mi></math><script>var 变量</script></p><pre>launch 火箭</pre><p hidden>隐藏</p>
        <table><tr><td>甲<td>heat
        pump</table><footer>版权</footer>"""
    assert prose(write("a.html", page, "gbk")) == "标题\n\n支持向量机 & ▇，核函数▇ ▇\n\n甲\n\nheat pump\n"


def test_markdown(write):
    source = (
        "---\nauthor: 某人\n---\n# 标题\n:label:`x`\n\n**多层**感\n知机用`net`和$a_i * b_i$，见[链接](http://a.b/c)。\n\n"
        "```python\n# 注释\n```\n\n    缩进的代码\n\n$$\nx = \\text{公式}\n$$\n\n![图题](a.png)\n\n"
        "|甲|乙|\n|-|-|\n|$5 or $6|丁|\n"
    )
    expected = "标题\n\n多层感知机用▇和▇，见链接。\n\n图题\n\n甲\n\n乙\n\n$5 or $6\n\n丁\n"
    assert prose(write("a.md", source)) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "设«$x_i$»为«\\(y\\)»，见«https://a.b/c?d=1»。Mail «a.b@c.org» or see «www.a.org».",
        "«```py\n# 模型参数 $\n```»\n正文«`net`»",
        "正文\n«# 模型参数\nnet = nn.Linear(2, 1)  # 线性层\nfor x in range(3):\n    go»\n正文",
        "«import numpy as np»\n\n«print('损失函数')»",
        "«<b>»粗«</b>» if a<b and c>d",
        "It costs $5 and $10, or US$3 and A$4; `so' and `so'.",
        "HF = heart failure (acute)\nfor patients with heart failure:\nimport duties are high\npoly(A)\nreturn to work",
        "import duties\n\nreturn loss\n\nclass imbalance:\n\nfor patients with BMI > 30 the options are:\n  rest",
        "Title\n~~~~~~\ntext\n\nOther\n~~~~~~\nC++ 和 TCP/IP，比例 1:2:3",
    ],
)
def test_what_is_verbatim_in_plain_text(marked):
    text = marked.replace("«", "").replace("»", "")
    expected = "".join(MASK * len(p) if n % 2 else p for n, p in enumerate(marked.replace("»", "«").split("«")))
    assert Document(text, verbatim=verbatim.find(text)).masked() == expected


def test_plain_text_is_unchanged_and_has_no_terms_in_code_or_running_headers(write):
    page = f"卷积神经网络手册\n\n{SENTENCE}第NUMBER段。\n\n```\n# 采用随机森林算法\n```\nNUMBER\n\f"
    text = "".join(page.replace("NUMBER", str(number)).replace("本文", "本文"[:number]) for number in range(3))
    (document,) = tag(read(write("a.txt", text)), glossary=["随机森林"])
    assert document.text == text
    assert {span.text for span in document.spans} == {"支持向量机", "文本分类"}
    assert not [term for term in extract(read(write("a.txt", text)), top=99) if {"卷", "森"} & set(term.term)]


def test_radicals_and_ligatures_are_listed_as_characters():
    assert "车门控制方法" in [term.term for term in extract("本文提出一种⻋⻔控制⽅法。⻋⻔控制⽅法很好。", top=20)]
    assert extract("The ﬁlter is a ﬁlter.", method="frequency", language="en")[0].term == "filter"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("L'éolienne produit de l'électricité grâce à la génératrice, dont le rotor est très léger.", "cp1252"),
        ("Сердечная недостаточность развивается, когда сердце не может перекачивать кровь.", "cp1251"),
        ("このシステムは、形態素解析を用いて専門用語を抽出します。", "cp932"),
        ("이 시스템은 형태소 분석을 사용하여 전문 용어를 추출하는 것을 목적으로 한다.", "cp949"),
    ],
)
def test_legacy_encodings(write, text, encoding):
    assert text_of(write("a.txt", text, encoding)) == text


def test_utf8_with_a_bad_byte_is_not_taken_for_another_encoding(write):
    with pytest.raises(CrftermError, match=r"a\.txt:2: not utf-8"):
        text_of(write("a.txt", "L'éolienne produit de l'électricité.\n".encode() + b"caf\xe9"))


def _zip(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", lambda: pdf([[]]), "has no text"),
        ("locked.pdf", lambda: pdf([[(700, "文")]], encrypt="secret"), "password"),
        ("cut.pdf", lambda: pdf([[(700, "文")]])[:200], "damaged"),
        ("cut.docx", lambda: word("文")[:2000], "damaged"),
        ("other.docx", lambda: _zip(a="b"), "not a Word document"),
        ("locked.docx", lambda: b"\xd0\xcf\x11\xe0", "password"),
        ("old.doc", lambda: b"\xd0\xcf\x11\xe0", "Save it as docx"),
        ("deep.html", lambda: "<div>" * 5000 + "文", "nest"),
    ],
)
def test_an_unreadable_file_is_an_error_alone_and_a_line_in_a_folder(write, tmp_path, caplog, name, content, message):
    path = write(name, content())
    with pytest.raises(CrftermError, match=f"{name}.*{message}"):
        list(read(path))
    with pytest.raises(CrftermError, match="none of its files"):
        list(read(tmp_path))
    caplog.clear()
    write("good.docx", word(SENTENCE))
    write("~$good.docx", b"\5owner")
    assert [document.text for document in read(tmp_path)] == [SENTENCE + "\n"]
    assert [name in line for line in caplog.messages] == [True]


def test_a_document_can_be_piped_in():
    assert "[支持向量机]" in run("tag", stdin=word(SENTENCE))
    assert "[支持向量机]" in run("tag", stdin=pdf([[(700, SENTENCE)]]))


def test_each_document_of_a_folder_is_handled_in_its_own_language(write, tmp_path):
    write("a.docx", word(SENTENCE * 3))
    write(
        "b.md",
        "The ventricular tachycardia of the patient was treated. We saw ventricular tachycardia in the ward.\n" * 9,
    )
    write("c.txt", "Les éoliennes de la côte ont une nacelle et le rotor est dans la nacelle de cette éolienne.\n" * 9)
    write("d.txt", "本文提出一种基于卷积神经网络的方法。")
    found = {term.term: (term.language, term.file) for term in extract(read(tmp_path))}
    assert found["支持向量机"] == ("zh", "a.docx")
    assert found["ventricular tachycardia"] == ("en", "b.md")
    assert found["nacelle"] == ("fr", "c.txt")
    scores = [term.score for term in extract(read(tmp_path), top=50)]
    assert scores == sorted(scores, reverse=True)
    marked = [[span.text for span in document.spans] for document in tag(read(tmp_path))]
    wanted = ["支持向量机", "ventricular tachycardia", "nacelle", "卷积神经网络"]
    assert [term in own for term, own in zip(wanted, marked, strict=True)] == [True] * 4
    assert "ventricular tachycardia\t" in run("extract", tmp_path, "-m", "builtin")


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.md", "- `#include` directives pull in files", "▇ directives pull in files\n"),
        ("a.md", "Use a <script> tag or List<object> here.\n\nMore.", "Use a ▇ tag or List▇ here.\n\nMore.\n"),
        ("a.html", "<html><body><p>One</p></body></html><p>Two</p>", "One\n\nTwo\n"),
    ],
)
def test_markup_swallows_no_prose(write, name, content, expected):
    assert prose(write(name, content)) == expected


def test_stray_json_and_zips_in_a_folder_are_skipped(write, tmp_path):
    write("a.json", '{"data": [1, 2]}')
    write("b.zip", _zip(**{"package.json": '{"name": "x"}'}))
    write("c.txt", SENTENCE)
    assert [document.text for document in read(tmp_path)] == [SENTENCE]


def test_a_second_language_changes_nothing_for_the_first(write, tmp_path):
    write("in/a.txt", SENTENCE * 9)
    alone = [term.term for term in extract(read(tmp_path / "in"), method="frequency", min_score=3)]
    write("in/b.txt", "The safety valve of the boiler is open, and this is good.")
    assert [term.term for term in extract(read(tmp_path / "in"), method="frequency", min_score=3)] == alone != []
    marked = run("tag", tmp_path / "in", "--threshold", 0.9, "--glossary", write("g.csv", "zh,en\n本文,safety valve"))
    assert "[本文]" in marked and "[safety valve]" in marked


def test_word_symbols_citations_and_styles(write):
    document = docx.Document()
    paragraph = document.add_paragraph("TNF-", document.styles.add_style("Code of Conduct", 1))
    paragraph.add_run()._r.append(parse_xml(f'<w:sym {W} w:font="Symbol" w:char="F061"/>'))
    for text, raised in [(" in cardiomyopathy", False), ("11", True), (" per m", False), ("2", True)]:
        paragraph.add_run(text).font.superscript = raised
    document.save(path := write("a.docx", b""))
    assert prose(path) == "TNF-α in cardiomyopathy▇ per m2\n"
    assert "cardiomyopathy" in [term.term for term in extract(read(path), top=9, language="en")]


def test_the_rows_of_a_table_in_a_pdf_are_no_running_headers(write):
    page = [
        (y, text, "Helvetica", x) for y in range(800, 30, -22) for text, x in (("Oil filter", 60), ("Weld crack", 118))
    ]
    assert text_of(write("a.pdf", pdf([page] * 3))).count("Oil filter\tWeld crack") == 3 * len(page) // 2


def test_a_bilingual_document_gives_the_terms_of_both_languages(write):
    path = write("a.docx", word(*[SENTENCE, "The ventricular tachycardia of the patient was treated."] * 9))
    assert {"支持向量机", "ventricular tachycardia"} <= {term.term for term in extract(read(path))}


def test_a_list_left_in_the_folder_is_not_read_as_a_document(write, tmp_path):
    write("a.txt", SENTENCE)
    for name in ("terms.csv", "terms.html", "terms.tbx"):
        run("extract", tmp_path, "-o", tmp_path / name)
    assert [document.text for document in read(tmp_path)] == [SENTENCE]
