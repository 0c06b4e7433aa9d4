"""The two published systems."""

import random
from itertools import combinations
from math import log2, sqrt

import numpy as np
import pytest

from crfterm import CrftermError, extract
from crfterm.terms.methods.aggregation import AGGREGATIONS, kicker, local_kemeny, ranks_of

RANKS = np.array([[1.0, 2, 3], [2, 1, 3]])
FILLER = "; ".join(f"x{letter} y{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")


def zhang(text, **options):
    return {term.term: term.score for term in extract(text, method="zhang2005", top=100, **options)}


def test_zhangs_mutual_information():
    # 19 characters. 句法规则 3, 句法规 3, 法规则 4.
    assert zhang("句法规则。" * 3 + "语法规则。汉字串")["句法规则"] == pytest.approx(log2(3 * 19 / (3 * 4)))


@pytest.mark.parametrize(
    "string",
    ["语料的标注", "句法3规则", "计算机", "基于语料", "句法问题", "在语料", "语料和规则", "语料很大"],
    ids=["particle", "digit", "dictionary", "prefix", "suffix", "preposition", "conjunction", "ending"],
)
def test_zhangs_filters(string):
    found = zhang(f"{string}。词性标记。" * 3)
    assert string not in found
    assert "词性标记" in found


def test_zhangs_threshold_moves_with_the_length_of_the_text():
    # 13.4 at 210,000 characters keeps a string that is never broken if it occurs at most 19 times.
    kept = [term.term for term in extract("词性标记。" * 19 + "句法规则。" * 20, method="zhang2005")]
    assert "词性标记" in kept
    assert "句法规则" not in kept


def test_zhangs_rules_can_be_replaced(write):
    found = zhang("句法问题。词性标记。" * 3, rules=write("r.yaml", "suffixes: [标记]"))
    assert "句法问题" in found
    assert "词性标记" not in found
    with pytest.raises(CrftermError, match=r'r\.yaml:2: no key named "sufixes"'):
        zhang("句法", rules=write("r.yaml", "threshold: 3\nsufixes: []"))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("borda", [5 / 3, 5 / 3, 2 / 3]),
        ("length", [5 / 3 * 1.1, 5 / 3 * 1.2, 2 / 3 * 1.1]),
        ("mean", [1 / 1.5, 1 / 1.5, 1 / 3]),
        ("geometric", [1 / sqrt(2), 1 / sqrt(2), 1 / 3]),
        ("kicker", [10 / 3, 10 / 3, 4 / 3]),
    ],
)
def test_aggregations(name, expected):
    assert AGGREGATIONS[name](RANKS, np.array([2, 4, 2])) == pytest.approx(expected)


def test_kicker_counts_the_rankings_that_have_the_item_on_top():
    assert kicker(RANKS, top=1) == pytest.approx([5 / 3, 5 / 3, 0])


def test_ties_share_a_rank():
    assert ranks_of(np.array([5.0, 9, 5, 1])).tolist() == [2.5, 1, 2.5, 4]


@pytest.mark.parametrize("seed", range(20))
def test_no_swap_of_neighbours_improves_on_local_kemeny(seed):
    rng = random.Random(seed)
    ranks = np.array([ranks_of(np.array(rng.choices(range(6), k=8), float)) for _ in range(4)])

    def distance(order):
        return sum(row[a] > row[b] for row in ranks for a, b in combinations(order, 2))

    start = rng.sample(range(8), 8)
    order = local_kemeny(np.array(start), ranks).tolist()
    assert sorted(order) == list(range(8))
    assert distance(order) <= distance(start)
    for n in range(7):
        assert distance([*order[:n], order[n + 1], order[n], *order[n + 2 :]]) >= distance(order)


def test_sang_prunes_fragments_and_rare_phrases():
    text = "wind turbine blade; " * 4 + "rotor hub; " * 3 + "gear box; " * 2 + FILLER
    assert {term.term for term in extract(text, method="sang2014", language="en")} == {
        "wind turbine blade",
        "rotor hub",
    }


def sang(text, **options):
    return [term.term for term in extract(f"{text}{FILLER}", method="sang2014", language="en", **options)]


def test_sang_prunes_a_loose_pair_and_every_phrase_that_holds_it():
    assert sang("wind farm site; " * 3) == ["wind farm site"]
    assert sang("wind farm site; " * 3 + "wind; farm; " * 15 + "farm site; ") == ["farm site"]


def test_sang_puts_first_what_most_rankings_prefer():
    text = "gear box; " * 3 + "rotor hub; " * 5 + "yaw drive; " * 4
    assert sang(text) == ["rotor hub", "yaw drive", "gear box"]
    assert sang(text, aggregate="pmi") == ["gear box", "yaw drive", "rotor hub"]


def test_sang_counts_kazakh_stems():
    (term,) = extract(f"темір жол; темір жолдар; темір жолға; темір жол; {FILLER}", method="sang2014", language="kk")
    assert (term.term, term.frequency, term.variants) == ("темір жол", 4, ("темір жолдар", "темір жолға"))
