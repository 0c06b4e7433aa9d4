"""Expected values are the corpora's published counts and scores, and the project's target for SciCN."""

import pytest

from crfterm import Tagger, evaluate, read


@pytest.mark.parametrize(
    ("name", "counts"),
    [("scicn/SciCN_NER/dev.char.bio", (1600, 77808, 6183)), ("resume/train.char.bmes", (3821, 124099, 13440))],
)
def test_sentences_tokens_and_spans(data, name, counts):
    (document,) = read(data / name)
    assert (document.tokens.sentence_count, len(document.tokens), len(document.spans)) == counts


def test_the_published_resume_baseline(data):
    tagger = Tagger.train(read(data / "resume/train.char.bmes"), "resume-baseline")
    assert evaluate(read(data / "resume/test.char.bmes"), tagger).weighted_tags.f1 == pytest.approx(0.9542, abs=0.001)


def test_scicn(data):
    tagger = Tagger.train(read(data / "scicn/SciCN_NER/test.char.bio"), "zh", untyped=True)
    (gold,) = read(data / "scicn/SciCN_NER/dev.char.bio")
    as_cut = evaluate([gold], tagger).span.f1
    assert as_cut >= 0.66
    assert evaluate([gold], [tagger.tag(gold.text)]).span.f1 == pytest.approx(as_cut, abs=0.005)
