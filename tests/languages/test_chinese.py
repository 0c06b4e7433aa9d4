import math
import random
import warnings

import numpy as np
import pytest
from helpers import process

from crfterm import read
from crfterm.languages import chinese
from crfterm.table import Column


def test_words_and_tags_are_those_of_jieba_with_its_hmm_off(tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba.posseg
    jieba.dt.tmp_dir = tmp_path
    for document in read("sample:train"):
        if "+" in document.text:  # the two disagree on where a run of symbols ends
            continue
        words = chinese.segment(Column.of(document.text), np.array([0, len(document.text)]))
        expected = [(word, tag) for word, tag in jieba.posseg.cut(document.text, HMM=False) for _ in word]
        assert words.strings() == [word for word, _ in expected]
        ours = words.map(chinese.part_of_speech).strings()
        assert all(tag == theirs or word.isdigit() for tag, (word, theirs) in zip(ours, expected, strict=True))


def test_frequencies_are_those_of_jieba():
    with warnings.catch_warnings(action="ignore"):
        import jieba
    frequencies, total = jieba.dt.gen_pfdict(jieba.dt.get_dict_file())
    for word in [*random.Random(0).sample(sorted(frequencies), 2000), min(frequencies), max(frequencies)]:
        assert chinese.zipf(word) == pytest.approx(frequencies[word] and math.log10(1e9 * frequencies[word] / total))
    assert [chinese.zipf(word) for word in ("", " ", "B超 3", "\U0010ffff")] == [0] * 4


def test_no_word_crosses_a_sentence():
    assert chinese.segment(Column.of("分析分析"), np.array([0, 1, 4])).strings() == ["分", "析", "分析", "分析"]


def test_tagging_is_silent_leaves_no_cache_and_imports_no_slow_library(model, tmp_path):
    done = process("tag", "-m", model, stdin="词法分析".encode(), env={"TMPDIR": str(tmp_path)})
    assert (done.stderr, list(tmp_path.iterdir())) == (b"", [])
    done = process("tag", "-m", model, stdin="词法分析".encode(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert b" numpy" in done.stderr
    assert not any(name in done.stderr for name in (b" sklearn", b" jieba", b" pycrfsuite"))
