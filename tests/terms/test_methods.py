"""Each measure against figures worked by hand, and against NLTK where it has the measure."""

import random
from math import exp, log, log2, log10, sqrt

import pytest
import wordfreq
from nltk.metrics import BigramAssocMeasures

from crfterm import CrftermError, Document, extract
from crfterm.terms.methods import NAMES

# N = 16. soft 3, contact 5, lens 6, hard 1, case 1; contact lens 4, soft contact 3, soft contact lens 3.
TEXTS = ["soft contact lens; soft contact lens; contact", "soft contact lens; hard contact lens", "lens case; lens"]


def scores(method, texts=TEXTS, **options):
    options = {"language": "en", "candidates": "ngram", "top": 10_000, **options}
    return {term.term: term.score for term in extract(texts, method=method, **options)}


@pytest.mark.parametrize(
    ("method", "term", "expected"),
    [
        ("frequency", "contact lens", 4),
        ("pmi", "contact lens", log2(4 * 16 / (5 * 6))),
        ("pmi", "soft contact lens", log2(3 * 16 / ((3 * 4 + 3 * 6) / 2))),
        ("weighted-pmi", "contact lens", 4 * log2(4 * 16 / (5 * 6))),
        ("t", "contact lens", (4 / 16 - 30 / 256) / sqrt(4 / 16 * 12 / 16 / 16)),
        ("chi-square", "contact lens", 16 * (4 * 9 - 1 * 2) ** 2 / (5 * 11 * 6 * 10)),
        (
            "log-likelihood",
            "contact lens",
            2 * (4 * log(64 / 30) + 1 * log(16 / 50) + 2 * log(32 / 66) + 9 * log(144 / 110)),
        ),
        ("t", "soft contact lens", (3 / 16 - 15 / 256) / sqrt(3 / 16 * 13 / 16 / 16)),
        ("chi-square", "soft contact lens", 16 * (3 * 11 - 0 * 2) ** 2 / (3 * 13 * 5 * 11)),
        ("dice", "soft contact lens", 6 / ((3 + 4 + 3 + 6) / 2)),
        ("dice", "contact lens", 8 / 11),
        ("tf-idf", "contact lens", 4 * log2(3 / 2)),
        ("tf-idf", "lens", 0),
        ("c-value", "soft contact lens", (1 + log2(3)) * 3),
        ("c-value", "contact lens", 2 * (4 - 3)),
        ("c-value", "lens", 6 - (4 + 3) / 2),
        # All six candidates are seeds. `soft` is beside two (contact, contact lens), and so is `hard`.
        ("nc-value", "contact lens", 0.8 * 2 + 0.2 * (3 * 2 / 6 + 1 * 2 / 6)),
        ("ridf", "contact lens", log2(3 / 2) + log2(1 - exp(-4 / 3))),
        ("combo-basic", "contact lens", 2 * log(4) + 0.75 * 1 + 0.1 * 2),
        ("branching-entropy", "contact lens", -(0.75 * log2(0.75) + 0.25 * log2(0.25))),
        ("weirdness", "lens", log10(6 / 16 * 1e9) - wordfreq.zipf_frequency("lens", "en")),
    ],
)
def test_worked_example(method, term, expected):
    assert scores(method)[term] == pytest.approx(expected)


def test_seeds_weigh_the_context_words():
    assert scores("nc-value", seeds=["Contact"])["contact lens"] == pytest.approx(0.8 * 2 + 0.2 * (3 + 1))
    with pytest.raises(CrftermError, match="none of the seeds"):
        scores("nc-value", seeds=["cornea"])


def test_a_reference_corpus_stands_in_for_general_language():
    reference = [Document("contact " + "us " * 98)]
    assert scores("weirdness", reference=reference)["contact"] == pytest.approx(log10((5 / 16) / (2 / 100)))
    assert scores("tf-idf", reference=reference)["contact"] == pytest.approx(5 * log2(4 / 3))


@pytest.mark.parametrize("seed", range(5))
def test_against_nltk(seed):
    words = random.Random(seed).choices(["ab", "cd", "ef", "gh", "ij"], [9, 5, 3, 2, 1], k=300)
    pairs = [f"{a} {b}" for a, b in zip(words, words[1:], strict=False)]  # noqa: RUF007
    oracles = {
        "pmi": BigramAssocMeasures.pmi,
        "chi-square": BigramAssocMeasures.chi_sq,
        "log-likelihood": BigramAssocMeasures.likelihood_ratio,
        "dice": BigramAssocMeasures.dice,
        # NLTK leaves the factor 1 - p out of the variance.
        "t": lambda n, parts, total: BigramAssocMeasures.student_t(n, parts, total) / sqrt(1 - n / total),
    }
    for method, oracle in oracles.items():
        expected = {
            pair: oracle(pairs.count(pair), tuple(map(words.count, pair.split())), 300)
            for pair in set(pairs)
            if pairs.count(pair) > 1
        }
        assert scores(method, [" ".join(words)], max_length=2) == pytest.approx(expected, abs=1e-9)


def test_kinds_of_candidate():
    texts = ["The valve of the heart leaks badly. The degrees of freedom fall."] * 2
    ngram, stoplist, pattern = (set(scores("frequency", texts, candidates=c)) for c in ("ngram", "stoplist", "pattern"))
    assert pattern < stoplist < ngram
    assert {"valve", "degrees of freedom"} <= pattern
    assert "leaks badly" in stoplist - pattern
    assert "of the heart" in ngram - stoplist


def test_a_second_measure_orders_the_best_of_the_first():
    assert list(scores("frequency", rerank="c-value", rerank_top=3)) == ["lens", "contact lens", "contact"]


def test_the_default_method_prefers_the_fields_own_words():
    text = (
        "People say that the ejection fraction is low in cardiomyopathy. The ejection fraction rose that year. "
        "In cardiomyopathy, people have a bad year."
    )
    found = extract(text)
    assert {term.term for term in found[:2]} == {"ejection fraction", "cardiomyopathy"}


@pytest.mark.parametrize("method", NAMES)
@pytest.mark.parametrize("text", ["", " \n", "。", "词", "词词词词词词词词", "1 2 3。"])
def test_text_with_next_to_nothing_in_it(method, text):
    assert all(term.term in text for term in extract(text, method=method, language="zh", top=5))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "cvalue"}, 'Did you mean "c-value"'),
        ({"method": "pmi", "aggregate": "borda"}, "no meaning with pmi"),
        ({"method": "zhang2005"}, "is for Chinese"),
        ({"method": "pmi", "max_length": 17}, "limit"),
        ({"min_length": 3, "max_length": 2}, "above"),
        ({"percent": 0}, "above 0"),
        ({"stop": "the"}, "list of terms"),
        ({"tops": 1}, 'Did you mean "top"'),
        ({"method": "weirdness", "language": "kk"}, "--reference"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(CrftermError, match=message):
        extract(TEXTS, **{"language": "en", **options})
