import json
from itertools import pairwise

import pytest
from helpers import awkward_texts, run

from crfterm import condense, read

DENSE = "本文采用支持向量机和卷积神经网络进行文本分类。"
TEXT = (
    f"大家好，今天的天气真是很不错啊。\n\n{DENSE}我们随后就去吃饭了，吃得很高兴。\n\n后来我们又回来了，再也没有出去过。"
)


def test_the_sentence_with_the_terms_is_kept():
    assert run("condense", "--keep", 0.4, stdin=TEXT) == DENSE + "\n"
    assert run("condense", "--keep", 0.01, stdin=TEXT) == DENSE + "\n"
    first = json.loads(run("condense", "--json", stdin=TEXT))[0]["layers"][0]
    assert "支持向量机" in first["terms"] and [each["text"] for each in first["sentences"]] == [DENSE]


def test_layers_nest_and_a_size_is_kept_to():
    text = "".join(document.text for document in read("sample:train"))
    (found,) = condense(text)
    assert len(found.layers) > 2
    for inner, outer in pairwise(found.layers):
        assert set(inner.terms) <= set(outer.terms) and set(inner.sentences) < set(outer.sentences)
    for keep in (0.1, 0.25, 1):
        (layer,) = condense(text, keep=keep)[0].layers
        assert keep - 0.01 < sum(len(span.text) for span in layer.sentences) / len(text) <= keep
        assert layer.sentences == sorted(layer.sentences, key=lambda span: span.start)


@pytest.mark.parametrize("keep", [None, 0.5])
def test_sentences_are_spans_of_any_text(keep):
    texts = ["", "。", *awkward_texts(40)]
    for text, found in zip(texts, condense(texts, keep=keep), strict=True):
        assert all(text[span.start : span.end] == span.text for layer in found.layers for span in layer.sentences)


def test_a_percentage_is_refused():
    assert "such as 0.25" in run("condense", "--keep", 25, stdin=TEXT, status=2)
