"""Reading parallel text."""

import gzip
import io
import re

import openpyxl
import pytest

from crfterm import CrftermError, read_parallel
from crfterm.document import MASK, Document
from crfterm.formats.parallel.markup import cleaned

EN, ZH = ["Open the safety valve", "It is a pump"], ["打开安全阀", "这是泵"]
TMX = """<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx><header srclang="EN-US"/><body>
<tu><tuv xml:lang="zh-CN">
<seg>打开<bpt i="1">&lt;b></bpt>安全阀<ept i="1">&lt;/b></ept></seg></tuv>
<tuv xml:lang="EN-US"><seg>Open the <hi>safety</hi> valve</seg></tuv></tu>
<tu><tuv xml:lang="en-us"><seg>Alone</seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>It is a pump</seg></tuv><tuv xml:lang="zh-CN"><seg>这是泵</seg></tuv></tu>
</body></tmx>"""
XLIFF_1 = """
<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="zh-CN"><body>
<trans-unit><source>Both</source><seg-source>
<mrk mtype="seg" mid="1">Open the <g>safety valve</g></mrk>
<mrk mtype="seg" mid="2">It is a pump</mrk></seg-source>
<target><mrk mtype="seg" mid="1">打开<g>安全阀</g></mrk><mrk mtype="seg" mid="2">这是泵</mrk></target>
<alt-trans><target>别的</target></alt-trans></trans-unit>
<trans-unit><source>New</source></trans-unit></body></file></xliff>"""
XLIFF_2 = """
<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="zh"><file>
<unit><segment><source>Open the <pc>safety valve</pc></source><target>打开安全阀</target></segment>
<segment><source>It is a pump</source><target>这是泵</target></segment></unit></file></xliff>"""
PO = """msgid ""\nmsgstr "Language: zh_CN\\n"\n\nmsgid "Open the "\n"safety valve"\nmsgstr "打开安全阀"\n
#, fuzzy\nmsgid "Unsure"\nmsgstr "不确定"\n\nmsgid "New"\nmsgstr ""\n\n#~ msgid "Old"\n#~ msgstr "旧"\n
msgid "It is a pump"\nmsgid_plural "They are pumps"\nmsgstr[0] "这是泵"\n"""
TSV = "".join(f"{en}\t{zh}\n" for en, zh in zip(EN, ZH, strict=True))


def workbook():
    book = openpyxl.Workbook()
    for row in [("id", "English", "中文", "note"), *zip("12", EN, ZH, ["checked", "later"], strict=True)]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "files",
    [
        {"a.tmx": TMX},
        {"a.tmx": TMX.encode("utf-16")},
        {"a.sdlxliff": XLIFF_1},
        {"a.xlf": XLIFF_2},
        {"a.po": PO},
        {"a.tmx": TMX.replace("en-US", "en-GB").replace("zh-CN", "zh", 1)},
        {"a.tsv": "target\tsource\n" + "".join(f"{zh}\t{en}\n" for en, zh in zip(EN, ZH, strict=True))},
        {"a.en": "\n".join([*EN, "New\n"]), "a.zh": "\n".join([*ZH, "\n"])},
        {"a.tsv": TSV},
        {"a.txt": ("source\ttarget\r\n" + TSV).encode("gbk")},
        {"a.tsv.gz": gzip.compress(TSV.encode())},
        {"a.txt": TSV.replace("\t", " ||| ")},
        {"a.xlsx": workbook()},
        {"one.txt": "\n".join(EN), "two.txt": "\n".join(ZH) + "\n\n"},
        {"a.en": EN[0], "a.zh": "打开 安全 阀", "b.zh": ZH[1], "b.en": EN[1]},
    ],
    ids="+".join,
)
def test_every_format_gives_the_same_pairs_in_either_direction(write, files):
    paths = [write(name, content) for name, content in files.items()]
    own, turned = read_parallel(paths), read_parallel(paths, source="zh_CN")
    assert (own.source.language, own.source.segments, own.target.segments) == ("en", EN, ZH)
    assert (turned.source.segments, turned.target.language, turned.target.segments) == (ZH, "en", EN)


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("Cannot open %s or {name} in <b>safe</b> mode", "Cannot open ▇ or ▇ in safe mode"),
        ("A :term:`context manager <x>` has :meth:`enter`, ``a b`` and *arg*", "A context manager has ▇, ▇ and ▇"),
        ("&Save _As", "Save As"),
        ("Pre_ferences Book&marks", "Preferences Bookmarks"),
        ("β-lactam, (R)-form, 蛋白-T or -v", "β-lactam, (R)-form, 蛋白-T or ▇"),
        ("另存为(&A) %(count)d 个", "另存为 ▇ 个"),
        ("platinum @-@ free &amp; 50% of R&D, see --help", "platinum-free & 50% of R&D, see ▇"),
    ],
)
def test_markup_and_placeholders(segment, expected):
    text, ranges = cleaned(segment)
    assert re.sub(f"{MASK}+", "▇", Document(text, verbatim=ranges).masked()) == expected


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.en": "a\nb", "a.zh": "甲"}, {}, "has 2 lines"),
        ({"a.txt": "only one side"}, {}, "is not parallel text"),
        ({"a.tsv": TSV + "a\tb\tc"}, {}, "a.tsv:3: expected 2 columns"),
        ({"a.tmx": TMX}, {"target": "fr"}, "not in fr"),
        ({"a.tmx": TMX.replace("en-us", "de")}, {}, "Choose two"),
        ({"a.tmx": TMX}, {"target": "zh-TW"}, "not in zh-TW"),
        ({"a.en": "a", "b.en": "b"}, {}, "both of its sides"),
        ({"a.tmx": TMX[:-9]}, {}, "not well-formed"),
        ({"a.po": 'msgid "a"\nnonsense'}, {}, "a.po:2"),
        ({"a.po": 'msgid "a"\nmsgstr ""'}, {}, "no translated text"),
    ],
)
def test_bad_input(write, files, options, message):
    with pytest.raises(CrftermError, match=message):
        read_parallel([write(name, content) for name, content in files.items()], **options)


def test_a_quoted_cell_with_a_line_break_is_one_segment(write):
    saved = read_parallel(write("a.tsv", '"Open the\nvalve."\t打开阀门。\r\nIt is a pump.\t这是泵。\r\n'))
    assert saved.source.segments == ["Open the valve.", "It is a pump."]
    speech = read_parallel(write("b.tsv", '"Open it.\t"打开。\nClose it."\t关闭。"\n'))
    assert speech.source.segments == ['"Open it.', 'Close it."']
