import json
import math

import numpy as np
import pytest
from helpers import run

from crfterm import CrftermError, Document, read, read_terms, vocabularies
from crfterm.domains import scoring, zhang_li
from crfterm.domains.categories import with_headings
from crfterm.languages.rules import TokenRules
from crfterm.measures import categories
from crfterm.terms.collection import Collection

TEXTS = {
    "计算机": ["本文采用支持向量机进行文本分类研究。", "我们研究了支持向量机的核函数。"],
    "医学": ["本文研究心力衰竭患者的药物治疗。", "心力衰竭是一种常见疾病。"],
}


@pytest.fixture
def folders(write, tmp_path):
    for name, texts in TEXTS.items():
        for number, text in enumerate(texts):
            write(f"in/{name}/{number}.txt", text)
    return tmp_path / "in"


def test_the_papers_weight_by_hand():
    # Shares 0.3 and 0.1; their mean is 0.2; 40 of the 200 words.
    expected = math.sqrt(0.02 / 0.4) * math.log(200 / 40) ** 2 * 0.3 ** (1 / 3)
    assert categories.zhang_li(np.array([[30.0], [10.0]]), np.array([100.0, 100.0]), 3)[0, 0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("研究生命起源", "研究 研究生 生命 起源", "研究 生命 起源"),  # as many words, but no single character
        ("结合成分子时", "结合成 合成 成分 分子时 子时", "结合成 分子时"),
        ("甲乙丙丁", "甲乙丙 丙丁", "甲乙丙 丁"),  # from the right it would be three
        ("用MP3播放", "播放", "用 MP3 播放"),
    ],
)
def test_two_way_maximum_matching(text, words, expected):
    collection = Collection([Document(text)], TokenRules("zh", "char", runs=True))
    assert collection.texts(*zhang_li.segmented(collection, words.split())) == expected.split()


@pytest.mark.parametrize(("repeats", "k"), [(1, 0), (200, 1)])
def test_titles_and_keywords_count_for_more_in_a_longer_text(repeats, k):
    document = Document("比赛。" * repeats, meta={"title": "球队", "keywords": ["世界拳王赛"]})
    words, numbers, _, weights = zhang_li.counted([with_headings(document)], "zh", ["世界拳王赛"])
    assert dict(zip(words.keys, np.bincount(numbers, weights), strict=True)) == {
        "比赛": repeats,
        "球队": 2 + k,
        "世界拳王赛": 3 + k,
    }


def test_folders_and_jsonl_give_the_same_terms(folders, write):
    header, *rows = (line.split("\t")[:5] for line in run("domains", folders, "--top", 3).splitlines())
    assert header == ["category", "term", "score", "frequency", "documents"]
    assert ["计算机", "支持向量机", "2", "2"] in [row[:2] + row[3:] for row in rows]
    lines = [json.dumps({"body": text, "field": name}) for name in sorted(TEXTS) for text in TEXTS[name]]
    corpus = write("a.jsonl", "\n".join(lines))
    for arguments in (sorted(folders.iterdir()), [corpus, "--text-key", "body", "--category-key", "field"]):
        assert [line.split("\t")[:5] for line in run("domains", *arguments, "--top", 3).splitlines()[1:]] == rows


@pytest.mark.parametrize("method", ["distinctive", "zhang-li", "tf-idf"])
def test_what_both_categories_say_is_in_neither_top(folders, method):
    found = {
        name: [term.term for term in terms] for name, terms in vocabularies(read(folders), method=method, top=3).items()
    }
    assert "心力衰竭" in found["医学"] and not {"本文", "研究"} & {*found["医学"], *found["计算机"]}


def test_a_threshold_for_each_category(folders):
    found = vocabularies(read(folders), method="frequency", min_score={"": 2, "医学": 1})
    assert {term.term for term in found["计算机"]} == {"支持", "向量", "研究"}
    assert "药物" in [term.term for term in found["医学"]]


def test_lists_go_out_as_a_termbase_and_are_scored(folders, write, tmp_path):
    gold = write("gold/医学.txt", "心力衰竭\n冠心病").parent
    arguments = ("--top", 4, "--gold", gold, "--test", folders, "--json", "-o", tmp_path / "a.tbx")
    scores = json.loads(run("domains", folders, *arguments))
    assert scores["accuracy"] == 1
    assert [scores["categories"]["医学"][key] for key in ("shared", "precision", "recall")] == [1, 0.25, 0.5]
    assert "心力衰竭" in read_terms(tmp_path / "a.tbx")
    assert '<descrip type="subjectField">医学' in (tmp_path / "a.tbx").read_text(encoding="utf-8")


def test_the_vote_shares_out_a_tie():
    lists = {"a": ["甲", "乙"], "b": ["乙", "丙"]}
    assert scoring.vote(lists, [Document("甲乙"), Document("乙"), Document("丙")], ["a", "a", "a"]) == 1.5 / 3


def test_bad_calls(folders):
    assert "has no category" in run("domains", folders / "医学", status=2)
    assert 'Did you mean "医学"' in run("domains", folders, "--min-score", "医学类=1", status=2)
    with pytest.raises(CrftermError, match="at least two"):
        vocabularies([Document("甲", meta={"category": "a"})])


def test_the_vote_on_csldcp(data):
    folder = data / "csldcp/csldcp"
    options = ("--text-key", "content", "--category-key", "label", "--test", folder / "test_public.json", "--json")
    assert json.loads(run("domains", *sorted(folder.glob("*_few_all.json")), *options))["accuracy"] >= 0.5


def test_the_vote_finds_whole_words_and_a_line_of_keywords_counts_once():
    assert scoring.vote({"a": ["art", "ion"], "b": ["heart"]}, [Document("A heart condition")], ["b"]) == 1
    documents = [Document(f"正文。\n关键词：{word}", meta={"category": word}) for word in ("卷积", "池塘")]
    assert {term.term: term.frequency for term in vocabularies(documents, method="tf-idf")["池塘"]} == {"池塘": 1}
