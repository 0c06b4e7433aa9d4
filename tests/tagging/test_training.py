import random
from dataclasses import replace

import pytest
from helpers import ENGLISH, annotated, terms

from crfterm import CrftermError, Document, Span, Tagger, evaluate, read
from crfterm.languages.cutting import cut
from crfterm.languages.rules import TokenRules
from crfterm.tagging import splitting
from crfterm.tagging.spans import above

# The term is marked two times in five, so the best path never finds it and a low threshold always does.
DOUBTFUL = ["用[词法]吧", "用[词法]吧", "用词法吧", "用词法吧", "用词法吧"]


def test_the_threshold_is_chosen_on_the_dev_set_and_ties_go_to_the_best_path():
    chosen = Tagger.train(annotated(*DOUBTFUL * 20), "zh-char", dev=annotated("用[词法]吧"))
    assert (chosen.threshold, terms(chosen.tag("用词法吧"))) == (0.35, ["词法"])
    assert Tagger.train(annotated(*DOUBTFUL[:2] * 20), "zh-char", dev=annotated("用[词法]吧")).threshold is None


@pytest.mark.parametrize(
    ("collections", "runs", "said"), [(1, 1, "last tenth"), (2, 2, "collections"), (5, 3, "collections")]
)
def test_without_a_dev_set_data_is_held_out_but_the_model_is_fitted_on_all(collections, runs, said):
    documents = [replace(d, collection=str(i // 5 % collections)) for i, d in enumerate(annotated(*DOUBTFUL * 20))]
    stages = set()
    trained = Tagger.train(documents, "zh-char", progress=lambda stage, done, total: stages.add(stage))
    assert (trained.threshold, len(stages)) == (0.35, runs + 1)
    assert said in trained.model.provenance.decoding
    fixed = Tagger.train(documents, "zh-char", overrides={"decoding": 0.35})
    assert trained.tag("用词法吧") == fixed.tag("用词法吧")


def test_likeliest_spans_are_taken_first():
    spans = [
        Span(0, 2, "词法", "T", 0.4),
        Span(1, 3, "法分", "T", 0.5),
        Span(3, 4, "析", "T", 0.3),
        Span(0, 1, "词", "T", 0.2),
    ]
    assert terms(above(Document("词法分析", spans), 0.3)) == ["法分", "析"]


@pytest.mark.parametrize("algorithm", ["l2sgd", "ap", "pa", "arow"])
def test_other_algorithms_give_probabilities_only_if_they_have_them(algorithm):
    settings = {"training.algorithm": algorithm, "training.c1": 0}
    (span,) = Tagger.train(annotated(*DOUBTFUL[:2] * 9), "zh-char", overrides=settings).tag("用词法吧").spans
    assert (span.text, span.probability is None) == ("词法", algorithm != "l2sgd")


@pytest.mark.parametrize(
    "settings",
    [{}, {"training.min_count": 99}, {"training.c1": 999}, {"scheme": "bio"}, {"training.all_possible_states": True}],
)
def test_the_smallest_corpus_gives_a_model_that_runs(settings, tmp_path):
    Tagger.train(annotated("[词法]"), "zh", overrides=settings).save(tmp_path / "m")
    assert evaluate(annotated("[词法]", "栈"), Tagger.load(tmp_path / "m")).span.support == 1


def test_a_term_that_holds_a_sentence_end_is_trained_on_whole_and_reported(caplog):
    assert Tagger.train(annotated("用[Yahoo!搜索]吧")).model.provenance.corpus["sentences"] == 1
    assert "cross a sentence's end" in caplog.text


def test_raw_text_adds_to_the_counts_only_and_never_the_corpus_a_second_time():
    trained = Tagger.train(annotated("用[词法]吧"), raw=annotated("[甲乙]丙\n\n用 詞法吧"))
    assert (trained.model.featurizer.resources.counts[""].total, trained.model.terms) == (7, ["词法"])


@pytest.mark.parametrize(
    ("documents", "features", "message"),
    [
        ([], None, "no sentences"),
        (annotated(" \n"), None, "no sentences"),
        (annotated("词法分析"), None, "no term is marked"),
        (annotated(*(f"[词|{n}]" for n in range(501))), None, "limit is 500"),
        (annotated(*ENGLISH), "zh", "Use --features en"),
        (annotated("[词]"), "zh-chr", 'Did you mean "zh-char"'),
    ],
)
def test_refusals(documents, features, message):
    with pytest.raises(CrftermError, match=message):
        Tagger.train(documents, features)


def test_blocks_are_contiguous_and_lose_nothing():
    rng = random.Random(4)
    sample = list(read("sample:train"))
    for _ in range(60):
        marked = [
            "".join(f"[{d.text[:2]}]{d.text[2:]}" for d in rng.sample(sample, rng.randint(1, 6)))
            for _ in range(rng.randint(1, 7))
        ]
        documents = [cut(document, TokenRules("zh", "char")) for document in annotated(*marked)]
        count = rng.randint(2, 9)
        blocks = splitting.split(documents, count)
        parts = [document for block in blocks for document in block]
        assert all(blocks) and len(blocks) == min(count, sum(d.tokens.sentence_count for d in documents))
        assert "".join(part.text for part in parts) == "".join(document.text for document in documents)
        assert [t for part in parts for t in terms(part)] == [t for d in documents for t in terms(d)]
        assert len(documents) < count or parts == documents


def test_an_untyped_dev_set_serves_a_typed_model():
    typed = annotated(*(line.replace("]", "|x]") for line in DOUBTFUL * 20))
    assert Tagger.train(typed, "zh-char", dev=annotated("用[词法]吧")).threshold == 0.35


def test_dropping_labels_keeps_iob1_spans_apart(write):
    trained = Tagger.train(read(write("a.bio", "词\tI-X\n法\tI-Y\n\n" * 9)), "resume-baseline", untyped=True)
    assert terms(trained.tag("词法")) == ["词", "法"]


def test_a_path_in_place_of_documents():
    with pytest.raises(CrftermError, match=r"read\(path\)"):
        Tagger.train("sample:train")
