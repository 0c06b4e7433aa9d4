import random
import textwrap

import pytest
from helpers import awkward_texts, sentences

from crfterm import CrftermError, Document
from crfterm.languages.cutting import cut, cut_all
from crfterm.languages.forms import fold, term_key
from crfterm.languages.identify import identify, language_code
from crfterm.languages.rules import TokenRules, learn_rules
from crfterm.languages.sentences import _END, _marked_ends


def joined(text, **rules):
    return ["".join(sentence) for sentence in sentences(text, **rules)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("他说：“好。”然后走了！真的？", ["他说：“好。”", "然后走了！", "真的？"]),
        ("提出方法.实验表明", ["提出方法.", "实验表明"]),
        ("采用SVM.实验表明", ["采用SVM.", "实验表明"]),
        ("提高3.5倍,e.g.词法,见Fig. 2所示", ["提高3.5倍,e.g.词法,见Fig. 2所示"]),
        ("3.1 术语抽取\n\n2 型糖尿病很常见。\n", ["3.1", "术语抽取", "2型糖尿病很常见。"]),
        ("術(shù)語(yǔ)的狀(zhuàng)態(tài)和函数(f)", ["術語的狀態和函数(f)"]),
        ("提出方法.softmax回归", ["提出方法.", "softmax回归"]),
        ("> 本文采用支持向\n> 量机进行分类。", ["本文采用支持向量机进行分类。"]),
        ("打开文件.txt即可", ["打开文件.txt即可"]),
        ("甲\u2028乙\t丙", ["甲", "乙", "丙"]),
        ("引言\n术语是各门学科的专门用语，很重要。", ["引言", "术语是各门学科的专门用语，很重要。"]),
        ("支持向量机\n神经网络\n随机森林", ["支持向量机", "神经网络", "随机森林"]),
        ("本文研究进行词法\r\n分析的程序。", ["本文研究进行词法分析的程序。"]),
        ("本文研究进行词法\n\n分析的程序。", ["本文研究进行词法", "分析的程序。"]),
    ],
)
def test_chinese_sentences(text, expected):
    assert joined(text) == expected


def test_the_quick_search_for_ends_finds_what_the_pattern_does():
    rng = random.Random(0)
    for _ in range(3000):
        text = "".join(rng.choices([*"词法。。..!？”)\n\r #*1２a B\t", "\n\n", "Fig"], k=12))
        assert set(_marked_ends(text)) == {match.end() for match in _END.finditer(text)}


def test_english_sentences():
    text = 'See Fig. 2, e.g. Table 3.5 of Li et al. (2013). "It works." Why? Ask Dr. J. Smith.'
    assert [s[0] for s in sentences(text, "en", "word")] == ["See", '"', "Why", "Ask"]


@pytest.mark.parametrize("width", [30, 45, 72])
def test_wrapped_prose_has_the_sentences_of_unwrapped(width):
    text = "Congestive heart failure is a common condition in elderly hospitalised patients. " * 6
    assert sentences(textwrap.fill(text, width), "en", "word") == sentences(text, "en", "word")
    text = "我们从平行语料库中抽取术语，用于改进机器翻译。" * 9
    assert sentences(textwrap.fill(text, width)) == sentences(text)


def test_spaces_among_characters():
    assert sentences("T 细胞 抗体Edu Trust") == [[*"T细胞 抗体Edu Trust"]]
    assert sentences("Edu Trust", spaces=False) == [[*"EduTrust"]]
    assert sentences("用CRF19模型", runs=True) == [["用", "CRF19", "模", "型"]]


def test_chinese_words():
    assert sentences("进行詞法 分析。好", unit="word") == [["进行", "詞法", "分析", "。"], ["好"]]


@pytest.mark.parametrize(
    "tokens",
    [
        "a follow - up of Crohn ' s , 3 . 5 , TCP / IP",
        "a follow-up of Crohn 's , 3.5 , TCP/IP , e.g. this",
        "l' éolienne d' un porte-avions",
        "l'éolienne d'un porte - avions",
    ],
)
def test_raw_text_is_cut_as_the_corpus_was(tokens):
    raw = tokens
    for mark in "-'/":
        raw = raw.replace(f" {mark}", mark).replace(f"{mark} ", mark)
    rules = vars(learn_rules(tokens.split(), "fr", "word"))
    assert sentences(raw.replace("3 . 5", "3.5"), **rules) == [tokens.split()]


@pytest.mark.parametrize(("language", "unit"), [("zh", "char"), ("zh", "word"), ("en", "word")])
def test_cutting_keeps_every_visible_character_in_order(language, unit):
    def visible(text):
        return [c for c in text if not c.isspace() and c not in "\u200b\xad"]

    for text in awkward_texts(400):
        cut = sentences(text, language, unit)
        assert visible("".join(token for sentence in cut for token in sentence)) == visible(text)
        assert all(sentence and all(sentence) for sentence in cut)


@pytest.mark.parametrize(("language", "unit"), [("zh", "char"), ("zh", "word"), ("en", "word")])
def test_cutting_documents_together_is_cutting_each(language, unit):
    rng, rules = random.Random(0), TokenRules(language, unit)
    quoted = ["".join(rng.choices([*"a >>\n\n\r词\u200b。#1"], k=rng.randrange(6))) for _ in range(600)]
    documents = list(map(Document, [*awkward_texts(200), *quoted]))
    for together, document in zip(cut_all(documents, rules), documents, strict=True):
        alone = cut(document, rules).tokens
        for name in ("starts", "ends", "bounds"):
            assert getattr(together.tokens, name).tolist() == getattr(alone, name).tolist()


def test_forms():
    assert [fold(token) for token in ("ＣＲＦ", "詞", "e\u0301", "⽅", "\u3000")] == ["CRF", "词", "é", "方", " "]
    assert term_key("T 细胞") == term_key("t细\n胞") == "t细胞"
    assert term_key("術(shù)語") == "術語"
    assert term_key("Heart\n failure") == "heart failure"
    assert term_key("beta-\nblocker") == "beta-blocker"


def test_languages():
    assert {language_code(name) for name in ("zh", "zh-CN", "zh_CN", "ZH-Hant")} == {"zh"}
    with pytest.raises(CrftermError):
        language_code("chinese!")
    texts = ["用softmax回归分类", "The heart is a pump.", "Le cœur est une pompe.", "これは日本語です"]
    assert [identify([text]) for text in texts] == ["zh", "en", "fr", "ja"]


def test_a_heading_mark_is_apart_and_a_line_goes_on_after_a_comma():
    assert list(map("".join, sentences("## 小结\n\n甲，\n乙。"))) == ["##", "小结", "甲，乙。"]
