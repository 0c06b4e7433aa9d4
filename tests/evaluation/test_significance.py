import numpy as np
import pytest
from helpers import annotated
from scipy.stats import bootstrap as scipy_bootstrap

from crfterm import compare
from crfterm.evaluation.significance import bootstrap


def test_the_interval_against_scipy():
    rng = np.random.default_rng(1)
    gold = rng.integers(1, 6, 300)
    rights = [rng.binomial(gold, chance) for chance in (0.7, 0.73)]
    predicted = [right + rng.integers(0, 2, 300) for right in rights]

    def difference(rows):
        first, second = (
            2 * r[rows].sum() / (p[rows].sum() + gold[rows].sum()) for r, p in zip(rights, predicted, strict=True)
        )
        return second - first

    expected = scipy_bootstrap([np.arange(300)], difference, method="percentile", random_state=0).confidence_interval
    found = bootstrap(*(dict(enumerate(zip(r, p, gold, strict=True))) for r, p in zip(rights, predicted, strict=True)))
    assert found.difference == pytest.approx(difference(np.arange(300)))
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.003)


def test_equal_systems_and_clearly_unequal_ones():
    gold, half = annotated(*["[词]和[法]。"] * 30), annotated(*["[词]和法。"] * 30)
    same, better = compare(gold, half, half), compare(gold, half, gold)
    assert (same.difference, same.low, same.high, same.p_value) == (0, 0, 0, 1)
    assert (better.first, better.second, better.units) == (pytest.approx(2 / 3), 1, 30)
    assert better.p_value < 0.01


def test_what_is_resampled():
    gold, guess = annotated("[词]和[法]。[词]。没有。"), annotated("[词]和法。词。[没有]。")
    by_sentence, by_term = compare(gold, guess, gold), compare(gold, guess, gold, metric="term")
    assert (by_sentence.units, by_sentence.first) == (3, pytest.approx(2 / 5))
    assert (by_term.units, by_term.first) == (3, pytest.approx(2 / 4))
