"""Term lists going out, and coming back."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from helpers import run
from translate.storage.tbx import tbxfile

from crfterm import CrftermError, extract, read, read_decisions, read_terms

TEXT = "=1+1 本文采用支持向量机（SVM）进行<script>&文本分类。\n\n我们用卷积神经网络\1识别图像。"
V3 = {"": "urn:iso:std:iso:30042:ed-2"}


@pytest.fixture
def paper(write):
    return write("私人/paper.txt", TEXT)


def rows_of(path):
    return list(openpyxl.load_workbook(path).active.values)


@pytest.mark.parametrize(
    "options",
    ["a.tsv", "a.csv", "a.json", "a.xlsx", "a.tbx", "a.tbx --to tbx3", "a.xlsx --concepts", "a.csv --concepts"],
)
def test_every_list_reads_back_as_a_glossary(paper, tmp_path, options):
    name, *rest = options.split()
    run("extract", paper, "-o", tmp_path / name, *rest)
    listed = [term.term for term in extract(read(paper))]
    assert [term for term in read_terms(tmp_path / name, language="zh") if term != "SVM"] == listed
    assert "私人".encode() not in (tmp_path / name).read_bytes()


def test_the_workbook(paper, tmp_path):
    run("extract", paper, "-o", tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", f"A1:J{sheet.max_row}")
    assert sheet.column_dimensions["G"].width > 2 * sheet.column_dimensions["A"].width > 20
    row = next(row for row in sheet.rows if row[0].value == "支持向量机")
    assert (row[6].value[:4], row[6].data_type, row[1].data_type, row[2].value) == ("=1+1", "s", "n", 1)


def test_a_concept_a_row(paper, tmp_path):
    run("extract", paper, "-o", tmp_path / "a.xlsx", "--concepts")
    header, *rows = rows_of(tmp_path / "a.xlsx")
    assert header == ("zh", "zh", "context", "source")
    assert ("支持向量机", "SVM") in [row[:2] for row in rows]


def test_tbx_is_loaded_by_another_reader(paper, tmp_path):
    run("extract", paper, "-o", tmp_path / "a.tbx")
    store = tbxfile.parsestring((tmp_path / "a.tbx").read_bytes())
    assert [unit.source for unit in store.units] == [term.term for term in extract(read(paper))]
    group = ElementTree.parse(tmp_path / "a.tbx").find(".//tig[term='支持向量机']/descripGrp")
    assert "<script>&" in group.findtext("descrip[@type='context']")
    assert group.findtext("admin[@type='source']") == "paper.txt"


def test_tbx_version_3(paper):
    root = ElementTree.fromstring(run("extract", paper, "--to", "tbx3"))
    assert (root.tag, root.get("type"), root.get("style")) == (f"{{{V3['']}}}tbx", "TBX-Basic", "dca")
    assert root.find("tbxHeader/fileDesc/sourceDesc/p", V3) is not None
    short = root.find("text/body/conceptEntry/langSec/termSec[term='SVM']/termNote", V3)
    assert (short.get("type"), short.text) == ("termType", "abbreviation")


def test_an_edited_workbook_becomes_a_termbase(paper, tmp_path):
    run("extract", paper, "-o", path := tmp_path / "a.xlsx")
    book = openpyxl.load_workbook(path)
    for row in book.active.rows:
        edits = {"term": ["decision", "English", "定义", "Checked by"], "文本分类": ["No"]}
        edits["支持向量机"] = ["accepted", "support vector machine; support-vector network", "一种分类器", "Li"]
        for column, value in enumerate(edits.get(row[0].value, []), 10):
            book.active.cell(row[0].row, column, value)
    book.active.insert_rows(1)
    book.active["A1"] = "项目术语表"
    book.save(path)
    assert read_decisions(path) == {"支持向量机": True, "文本分类": False}
    run("convert", path, "-o", tmp_path / "a.tbx")
    entry = next(
        e for e in ElementTree.parse(tmp_path / "a.tbx").iter("termEntry") if e.findtext(".//term") == "支持向量机"
    )
    assert (entry.findtext("descrip[@type='definition']"), entry.findtext("note")) == ("一种分类器", "Checked by: Li")
    assert read_terms(tmp_path / "a.tbx", language="en") == ["support vector machine", "support-vector network"]
    assert "文本分类" not in read_terms(tmp_path / "a.tbx") + read_terms(path)
    assert "卷积神经网络" in read_terms(tmp_path / "a.tbx")


def test_a_termbase_survives_a_spreadsheet(write, tmp_path):
    rows = [
        ["zh-CN", "en-GB", "en-GB", "forbidden (en-GB)", "context (en-GB)", "definition", "subject", "note"],
        ["词法分析器", "lexer", "scanner", "tokener", "A lexer reads.", "-切分", "编译", "a & b"],
        ["栈", "t(9;22) stack", "", "", "", "", "", ""],
    ]
    run("convert", write("a.tsv", "\n".join(map("\t".join, rows))), "--to", "tbx3", "-o", tmp_path / "a.tbx")
    run("convert", tmp_path / "a.tbx", "-o", tmp_path / "a.xlsx")
    assert [[cell or "" for cell in row] for row in rows_of(tmp_path / "a.xlsx")] == rows


@pytest.mark.parametrize(
    ("content", "header"),
    [
        ("heat exchanger\t换热器\nsafety valve\t安全阀", ["en", "zh"]),
        ("原文\t译文\n换热器\téchangeur de chaleur\n安全阀\tsoupape de sûreté", ["zh", "fr"]),
        ("term\tlanguage\n换热器\tzh\nvalve\tEnglish", ["zh", "en"]),
        ("EN\tIT\tes-419\nvalve\tvalvola\tválvula\npump\tpompa\tbomba", ["en", "it", "es-419"]),
        ("Chinese (Simplified)\t中文（繁體）\n软件\t軟體\n栈\t堆疊", ["zh-Hans", "zh-Hant"]),
        ("IT\nheat exchanger", ["en"]),
    ],
)
def test_the_languages_of_a_list(write, content, header):
    first, *rows = csv.reader(run("convert", write("a.tsv", content), "--to", "csv", "--concepts")[1:].splitlines())
    assert (first, len(rows)) == (header, 2)


def test_a_decision_that_is_neither_is_an_error(write):
    with pytest.raises(CrftermError, match='"栈" is "maybe"'):
        read_terms(write("a.json", json.dumps([{"term": "栈", "decision": "maybe"}])))


def test_stored_decisions_open():
    decisions = read_decisions(Path(__file__).parents[1] / "data/decisions-1.json")
    assert decisions == {"支持向量机": True, "本文方法": False}


def test_marked_up_and_long_fields_of_tbx_reach_a_sheet(write, tmp_path):
    fields = '<descrip type="definition"><hi>Device</hi> that stops</descrip><note>one</note><note>two</note>'
    path = write(
        "a.tbx", f'<martif><termEntry>{fields}<langSet xml:lang="en"><term>valve</term></langSet></termEntry></martif>'
    )
    assert run("convert", path, "--to", "tsv") == "en\tdefinition\tnote\nvalve\tDevice that stops\tone two\n"


def test_the_later_decision_stands(write):
    files = write("1.csv", "term,decision\n本文,yes\n方法,yes"), write("2.csv", "term,decision\n本文,no\n栈,yes")
    assert run("convert", *files, "--to", "tsv").split() == ["zh", "方法", "栈"]
    assert "[本文]" not in run("tag", "--glossary", files[0], "--glossary", files[1], stdin="本文的方法")
