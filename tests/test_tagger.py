import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise

import pytest
from helpers import ENGLISH, annotated, awkward_texts, columns_text, terms

from crfterm import CrftermError, Tagger, read
from crfterm.tagging import spans

TEXTS = [document.text for document in read("sample:test")]


def test_it_learns_its_corpus(tagger, english):
    assert terms(tagger.tag("进行词法分析的程序把字符流切分成一个个记号。")) == ["词法分析", "程序", "字符流", "记号"]
    assert [terms(english.tag(d.text)) for d in annotated(*ENGLISH)] == [terms(d) for d in annotated(*ENGLISH)]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("ＣＲＦ模型可以同时利用前后文的多种特征。", "ＣＲＦ模型"),
        ("進行詞法分析的程序", "詞法分析"),
        ("T 细胞在细胞免疫中起着关键作用。", "T 细胞"),
        ("编译器先对源程序进行词法\n分析，再进行语法分析。", "词法\n分析"),
        ("😀𠀀e\u0301\0\u2028进行词法分析的程序", "词法分析"),
    ],
)
def test_terms_are_found_in_the_users_own_characters(tagger, text, term):
    assert term in terms(tagger.tag(text))


def test_folded_text_gets_the_very_same_probabilities(tagger):
    usual, other = (tagger.tag(text).spans for text in ("用CRF模型进行词法分析", "用ＣＲＦ模型進行詞法分析"))
    assert [(s.start, s.end, s.probability) for s in usual] == [(s.start, s.end, s.probability) for s in other] != []


@pytest.mark.parametrize("threshold", [None, 0.001, 0.3])
def test_spans_are_exact_ordered_and_flat_on_any_text(tagger, english, threshold):
    texts = awkward_texts(300)
    for each in (tagger, english):
        for text, document in zip(texts, each.with_threshold(threshold).tag_all(texts), strict=True):
            assert all(text[s.start : s.end] == s.text == s.text.strip() for s in document.spans)
            assert all((threshold or 0) <= s.probability <= 1 for s in document.spans)
            assert all(a.end <= b.start for a, b in pairwise(document.spans))


def test_any_text_can_be_trained_on_and_saved(tmp_path):
    texts = [text.replace("[", "").replace("]", "") for text in awkward_texts(60)]
    trained = Tagger.train(annotated(*(f"{text}[词\0法]的" for text in texts)), "zh")
    trained.save(tmp_path / "m")
    assert terms(Tagger.load(tmp_path / "m").tag("词\0法的")) == ["词\0法"]


def test_a_documents_tags_do_not_depend_on_its_company_or_on_batches(tagger, monkeypatch):
    alone = [tagger.tag(text) for text in TEXTS]
    assert list(tagger.tag_all(TEXTS)) == alone
    monkeypatch.setattr(spans, "BATCH_TOKENS", 30)
    monkeypatch.setattr("crfterm.languages.batches.BATCH", 70)
    assert list(tagger.tag_all(TEXTS)) == alone
    assert list(tagger.tag_all(TEXTS, jobs=2)) == alone


def test_tag_all_is_lazy(tagger):
    assert len(list(islice(tagger.tag_all(TEXTS[0] * 50 for _ in count()), 3))) == 3


def test_a_sentence_has_no_limit(tagger):
    assert terms(tagger.tag("进行词法分析的程序" * 2000)).count("词法分析") == 2000


def test_threads_and_pickles(tagger, model):
    fresh = Tagger.load(model)
    expected = [tagger.tag(text) for text in TEXTS]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(fresh.tag, TEXTS)) == expected
    assert list(pickle.loads(pickle.dumps(fresh)).tag_all(TEXTS)) == expected


@pytest.mark.parametrize("threshold", [None, 0.05])
def test_explanations_match_the_tagging_and_add_up(tagger, threshold):
    tagger = tagger.with_threshold(threshold)
    decisions = tagger.explain(TEXTS[0])
    assert [d.start for d in decisions if d.tag in "BS"] == [span.start for span in tagger.tag(TEXTS[0]).spans]
    (alone,) = tagger.explain("栈")  # with no neighbours, the features are the whole of the odds
    assert sum(r.weight for r in alone.reasons) == pytest.approx(math.log(alone.probability / alone.rival_probability))


def test_a_corpus_of_chinese_words_gives_a_tagger_of_words(write):
    rows = [[("进行", "O"), ("词法", "B"), ("分析", "I"), ("的", "O"), ("程序", "B")]] * 9
    trained = Tagger.train(read(write("a.bio", columns_text(rows))))
    document = trained.tag("进行词法分析的程序")
    assert (len(document.tokens), terms(document)) == (5, ["词法分析", "程序"])
    with pytest.raises(CrftermError, match="cut into characters, but the model's tokens are words"):
        list(trained.tag_all(read(write("b.bio", "词\tO\n" * 40))))


def test_another_language_with_spaces():
    trained = Tagger.train(annotated(*["Voici [l'éolienne] du parc.", "Le [rotor] tourne vite."] * 5))
    assert terms(trained.tag("Le rotor tourne. Voici l’éolienne du parc.")) == ["rotor", "l’éolienne"]


@pytest.mark.parametrize("threshold", [0, 1.5, math.nan])
def test_bad_thresholds(tagger, threshold):
    with pytest.raises(CrftermError, match="threshold"):
        tagger.with_threshold(threshold)


def test_columns_that_look_around_do_not_depend_on_where_a_batch_ends(monkeypatch):
    overrides = {"columns.r": {"kind": "repeat", "reach": 60}, "templates": ["r[-1..1]", "char[0]"], "decoding": 0.1}
    tagger = Tagger.train(read("sample:test"), "zh-char", overrides=overrides)
    text = "".join(document.text for document in read("sample:train"))
    whole = tagger.tag(text).spans
    monkeypatch.setattr("crfterm.tagging.spans.BATCH_TOKENS", 50)
    assert tagger.tag(text).spans == whole != []
