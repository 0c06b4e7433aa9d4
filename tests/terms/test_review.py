"""Decisions going back into `extract` and `train`."""

import json

import numpy as np
import pytest
from helpers import run, terms

from crfterm import CrftermError, Tagger, extract, read, train_from_terms
from crfterm.tagging import review


def test_decisions_teach_what_is_like_them():
    decided = {
        f"{word}{ending}": ending == "算法" for word in ("遗传", "排序", "压缩", "加密") for ending in ("算法", "问题")
    }
    learnt = review.fit("zh", decided, list(decided), list(decided.values()), np.zeros(8))
    assert learnt.log_odds("聚类算法") > 0 > learnt.log_odds("聚类问题") > learnt.log_odds("遺傳問題") == -np.inf


def test_a_rejected_term_is_neither_listed_nor_tagged_again(write, tmp_path):
    text = write("a.txt", "本文采用支持向量机进行文本分类。我们用卷积神经网络识别图像。")
    rows = [{"term": "支持向量机", "decision": "accepted"}, {"term": "文本分类", "decision": "rejected"}]
    decisions = write("decisions.json", json.dumps(rows))
    for option in ("--decisions", "--known"):
        listed = [row["term"] for row in json.loads(run("extract", text, option, decisions, "--json"))]
        assert "卷积神经网络" in listed and not {"支持向量机", "文本分类"} & set(listed)
    run("train", text, "--glossary", decisions, "-o", tmp_path / "m")
    tagger = Tagger.load(tmp_path / "m")
    assert "文本分类" not in [term.term for term in extract(read(text), tagger, top=99)]
    found = terms(tagger.tag(text.read_text(encoding="utf-8")))
    assert "支持向量机" in found and "文本分类" not in found
    assert "last word=分类" in run("inspect", tmp_path / "m")


def test_decisions_on_other_text_are_an_error():
    with pytest.raises(CrftermError, match="none of the decided terms"):
        train_from_terms(read("sample:test"), decisions={"鹅卵石滩": True})


def test_a_round_of_review_makes_the_next_more_precise(data):
    corpus = list(read("scicn:dev"))
    gold = {span.text.casefold() for document in corpus for span in document.spans}
    listed = [term.term for term in extract(corpus, top=600)]
    decisions = {term: term.casefold() in gold for term in listed[:300]}
    after = extract(corpus, train_from_terms(corpus, decisions=decisions), known=listed[:300], top=300)
    right = [sum(term.casefold() in gold for term in each) for each in (listed[300:], [term.term for term in after])]
    assert right[1] > right[0]
