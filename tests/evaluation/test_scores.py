import random
from dataclasses import astuple

import pytest
from helpers import annotated, chunks_in, columns_text, encode
from seqeval import metrics
from sklearn.metrics import precision_recall_fscore_support

from crfterm import CrftermError, Document, Span, evaluate, read
from crfterm.evaluation.scores import unseen_recall


@pytest.fixture
def scored(write):
    def scored(gold, predicted, **options):
        def corpus(name, tags):
            return read(write(name, columns_text([[("字", tag) for tag in sentence] for sentence in tags])))

        return evaluate(corpus("gold.bio", gold), corpus("predicted.bio", predicted), **options)

    return scored


def noisy(seed, positions):
    rng = random.Random(seed)
    tags = ["O", "O", *(f"{position}-{label}" for position in positions for label in "xyz")]
    gold = [rng.choices(tags, k=rng.randint(1, 12)) for _ in range(40)]
    return gold, [[tag if rng.random() < 0.8 else rng.choice(tags) for tag in sentence] for sentence in gold]


@pytest.mark.parametrize("positions", ["BI", "BIES"])
@pytest.mark.parametrize("seed", range(5))
def test_span_scores_equal_seqevals(scored, seed, positions):
    gold, predicted = noisy(seed, positions)
    report = scored(gold, predicted)
    expected = metrics.classification_report(gold, predicted, output_dict=True)
    assert astuple(report.span) == pytest.approx(tuple(expected["micro avg"].values()))
    for label in "xyz":
        assert astuple(report.labels[label]) == pytest.approx(tuple(expected[label].values()))


@pytest.mark.parametrize("scheme", ["bio", "bioes"])
@pytest.mark.parametrize("seed", range(5))
def test_token_scores_equal_scikit_learns(scored, seed, scheme):
    def written(scheme):
        return [[encode(chunks_in(s), len(s), scheme) for s in side] for side in noisy(seed, "BI")]

    def flat(scheme):
        return [[tag for sentence in side for tag in sentence] for side in written(scheme)]

    report = scored(*written(scheme))
    labels = [f"{position}-{label}" for position in "BI" for label in "xyz"]
    micro = precision_recall_fscore_support(*flat("bio"), labels=labels, average="micro")
    assert astuple(report.token)[:3] == pytest.approx(micro[:3])
    weighted = precision_recall_fscore_support(*flat(scheme), average="weighted", zero_division=0)
    assert astuple(report.weighted_tags)[:3] == pytest.approx(weighted[:3])


def test_schemes_case_and_missing_types_do_not_count_as_errors(scored):
    gold = [["B-X", "E-X", "O", "S-Y"]]
    for predicted in (["b-x", "i-x", "o", "b-y"], ["I-X", "I-X", "O", "I-Y"], ["B", "I", "O", "B"]):
        report = scored(gold, [predicted])
        assert (report.span.f1, report.token.f1, report.weighted_tags.f1) == (1, 1, 1)
    swapped = [["B-Y", "I-Y", "O", "B-X"]]
    assert (scored(gold, swapped).span.f1, scored(gold, swapped, untyped=True).span.f1) == (0, 1)


def test_terms_unseen_recall_and_errors():
    gold = annotated("[CRF|m]和[crf|m]是[模型|g]，[词法分析|t]用[栈|d]，好")
    predicted = annotated("[CRF|m]和crf是[模型|m]，[词法|t]分析用[栈|d]，[好|g]")
    report = evaluate(gold, predicted)
    assert astuple(report.term) == pytest.approx((3 / 5, 3 / 4, 2 / 3, 4))
    assert unseen_recall([(gold[0], predicted[0])], {"crf"}) == pytest.approx(1 / 3)
    assert [(m.kind, m.gold, m.predicted) for m in report.mistakes] == [
        ("missed", "crf", ""),
        ("wrong label", "模型 (g)", "模型 (m)"),
        ("wrong boundary", "词法分析", "词法"),
        ("spurious", "", "好"),
    ]
    assert report.mistakes[0].context.startswith("CRF和[crf]是模型")


def test_gold_that_tags_cannot_hold_is_still_counted_and_is_reported(caplog):
    gold = Document("the antibody test", [Span(8, 12, "body"), Span(4, 17, "antibody test"), Span(1, 3, "he")])
    assert astuple(evaluate([gold], annotated("the [antibody test]")).span) == pytest.approx((1, 1 / 3, 0.5, 3))
    assert len(caplog.messages) == 2


def test_predictions_in_another_format(write):
    columns = list(read(write("a.bio", "heart\tB\nfailure\tI\n.\tO\n\nthe\tO\npump\tB\n")))
    raw = annotated("[heart  failure].", "the pump")
    assert (evaluate(columns, raw).span.recall, evaluate(raw, columns).span.precision) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ("词\tB\n\n句\tO\n分\tO\n", r'it has "句" at .*p.bio:3, but gold has "法" at .*g.bio:2'),
        ("词\tB\n法\tI\n", r'it ends at .*p.bio:2, but gold has "分"'),
        ("词法\tB\n分\tO\n", r'it has "词法"'),
        ("", "it ends at once"),
    ],
)
def test_different_tokens_are_an_error_at_the_first_difference(write, predicted, message):
    with pytest.raises(CrftermError, match=message):
        evaluate(read(write("g.bio", "词\tB\n法\tI\n分\tO\n")), read(write("p.bio", predicted)))


def test_a_prediction_with_wrong_offsets_is_an_error(write):
    predicted = write("p.jsonl", '{"text": "词法", "spans": [{"start": 0, "end": 1, "text": "法"}]}')
    with pytest.raises(CrftermError, match=r"p\.jsonl:1: .*cannot be scored"):
        evaluate(annotated("[词法]"), read(predicted))
