"""What a row holds, the filters and cuts, and scores against a gold list."""

import pytest
from helpers import awkward_texts

from crfterm import Document, extract, read
from crfterm.evaluation.lists import list_report

HEART = [
    "Patients with heart failure (HF) take a beta-blocker. Beta blockers slow the heart.",
    "Heart failure is common, and to those who have heart\nfailure we give beta-blockers. One beta-blocker will do.",
]


def rows(texts=HEART, **options):
    return {term.term: term for term in extract(texts, **{"method": "frequency", "top": 1000, **options})}


def test_a_row():
    found = rows()
    blocker, failure = found["beta-blocker"], found["heart failure"]
    assert (blocker.frequency, blocker.documents) == (4, 2)
    assert set(blocker.variants) == {"Beta blockers", "beta-blockers"}
    assert (failure.frequency, failure.abbreviation) == (3, "HF")
    assert failure.example == "Patients with heart failure (HF) take a beta-blocker."
    assert found["failure"].abbreviation == ""


def test_only_true_plurals_are_merged():
    found = rows("Der Rat; die Rate; die Zelle; die Zellen; Zell-Linie; " * 2, language="de")
    assert (found["Zelle"].variants, found["Rate"].variants) == (("Zellen",), ())


def test_a_rough_model_trusts_a_term_with_varied_neighbours():
    alone = rows("本文研究了卷积核的问题。" * 4, method=None)["卷积核"].score
    varied = rows("研究了卷积核的问题。这是卷积核与通道。用卷积核来计算。把卷积核和它相乘。", method=None)[
        "卷积核"
    ].score
    assert alone <= 0.5 < varied


def test_chinese_variants_are_one_term(tagger):
    text = "进行词法分析的程序。进行詞法分析的程序。进行词法分析的程序。"
    assert rows(text, method=None, tagger=tagger)["词法分析"].variants == ("詞法分析",)
    cell = rows("T细胞很多。T 细胞很多。Ｔ细胞很多。")["T细胞"]
    assert (cell.frequency, cell.variants) == (3, ("Ｔ细胞",))


@pytest.mark.parametrize(
    "defined", ["条件随机场（CRF）", "条件随机场(conditional random field, CRF)", "条件随机场（简称CRF）"]
)
def test_chinese_abbreviations(defined):
    assert rows(f"本文采用{defined}进行标注。", method=None)["条件随机场"].abbreviation == "CRF"


def test_a_term_nested_in_a_longer_one_can_be_listed():
    found = extract(read("sample:test"))
    assert any(a.term in b.term and a != b and a.frequency == b.frequency == 1 for a in found for b in found)


def test_a_models_score_joins_the_three_likeliest_occurrences(tagger):
    sentence = "本文研究句法树的问题。"
    (chance,) = (s.probability for s in tagger.with_threshold(0.05).tag(sentence).spans if s.text == "句法树")
    for count, counted in [(1, 1), (2, 2), (9, 3)]:
        score = rows([sentence] * count, method=None, tagger=tagger)["句法树"].score
        assert score == pytest.approx(1 - (1 - chance) ** counted, abs=1e-5)


def test_patent_boilerplate_is_never_listed():
    text = "1.一种支架，其特征在于，所述连接杆(6)与所述底座(2)连接。CN113914863A说明书1/4页。根据权利要求1所述的支架。"
    found = rows(text * 2, method=None)
    assert "连接杆" in found
    assert not [term for term in found if any(bad in term for bad in ("所述", "(", "特征在于", "说明书", "权利要求"))]


@pytest.mark.parametrize(
    ("options", "present", "absent"),
    [
        ({"stop": ["heart"]}, "failure", "heart failure"),
        ({"known": ["Beta Blockers"]}, "heart failure", "beta-blocker"),
        ({"reference": [Document("The heart of the matter.")]}, "heart failure", "heart"),
        ({"min_length": 2}, "heart failure", "heart"),
        ({"max_length": 1}, "heart", "heart failure"),
        ({"min_frequency": 4}, "heart", "heart failure"),
        ({"max_frequency": 3}, "heart failure", "heart"),
        ({"min_score": 4}, "heart", "heart failure"),
    ],
)
def test_filters(options, present, absent):
    assert absent in rows()
    assert present in rows(**options)
    assert absent not in rows(**options)


def test_cuts():
    whole = list(rows())
    assert list(rows(top=2)) == whole[:2]
    assert list(rows(top=None, percent=50)) == whole[: (len(whole) + 1) // 2]


@pytest.mark.parametrize("options", [{"language": "zh"}, {"language": "en"}, {"language": "zh", "method": "c-value"}])
def test_awkward_text_gives_sound_rows(options):
    texts = awkward_texts(150)
    found = list(extract(texts, top=10_000, **options))
    assert found
    assert [t.score for t in found] == pytest.approx(sorted((t.score for t in found), reverse=True))
    assert all(1 <= t.documents <= t.frequency and t.term == t.term.strip() and "\n" not in t.term for t in found)


def test_scores_of_a_ranking():
    ranking = [["a", "as"], ["x"], ["B"], ["y"]]
    report = list_report(ranking, [0, 1], ["a", "b", "c", "as"], [("a", "a"), ("a", "A"), ("a", "as"), ("b", "b")])
    assert (report.listed, report.term.precision, report.term.recall) == (3, 2 / 3, 2 / 4)
    assert report.f1_at_gold_length == 3 / 4
    assert report.precision_at[10] == 3 / 10
    assert report.average_precision == (1 + 1 + 3 / 4) / 4
    assert report.recall_by_frequency["2-4"] == {"recall": 1, "support": 1}
    assert report.recall_by_frequency["1"] == {"recall": 0, "support": 1}
