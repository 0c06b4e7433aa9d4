"""The statistical columns against brute force and worked examples."""

import math
import random
import re
from collections import Counter

import numpy as np
import pytest
from helpers import annotated, sentences

from crfterm.languages.cutting import cut
from crfterm.languages.rules import TokenRules
from crfterm.measures.counts import NgramCounts, Units
from crfterm.measures.glossary import Glossary
from crfterm.table import Column, Table
from crfterm.templates.columns.statistical import BranchingEntropy, CValue, Frequency, Pmi, Reading

LONGEST = 5


def measured(kind, text):
    table = Table.of(cut(document, TokenRules("zh", "char")) for document in annotated(*text.split("|")))
    units = Units(table.tokens, table.after)
    counts = NgramCounts.of_shards([units], LONGEST)
    assert counts.is_sound()
    return kind.measure(counts, counts.locate(units, LONGEST), Reading("zh", False))


@pytest.fixture(params=range(20))
def text(request):
    """`|` ends a sentence."""
    return "".join(random.Random(request.param).choices("aaabbbcc,|", k=request.param * 12)) + "a"


def ngrams(text):
    runs = re.split("[,|]", text)
    return Counter(r[i : i + n] for r in runs for n in range(1, LONGEST + 1) for i in range(len(r) - n + 1))


def at_each(text, value):
    return pytest.approx([value(i) for i, character in enumerate(text) if character != "|"], nan_ok=True)


def test_frequency(text):
    f = ngrams(text + "|")
    padded = text + "|"
    assert measured(Frequency(kind="frequency", length=2), text) == at_each(text, lambda i: f[padded[i : i + 2]])


def test_pmi(text):
    f, total, padded = ngrams(text), len(re.findall("[abc]", text)), text + "|"

    def pmi(i):
        a, b = padded[i : i + 2]
        return math.log2(f[a + b] / total / (f[a] / total * f[b] / total)) if f[a + b] else math.nan

    assert measured(Pmi(kind="pmi"), text) == at_each(text, pmi)


@pytest.mark.parametrize("at", ["start", "end", "cover"])
def test_c_value(text, at):
    f = ngrams(text)
    repeated = [t for t in f if len(t) > 1 and f[t] > 1]
    candidates = [t for t in repeated if not any(t in u and t != u and f[t] == f[u] for u in repeated)]

    def c_value(t):
        longer = [f[u] for u in candidates if t in u and t != u]
        return math.log2(len(t)) * (f[t] - (sum(longer) / len(longer) if longer else 0))

    def best(i):
        def backs(t):
            return {"start": [0], "end": [len(t) - 1], "cover": range(len(t))}[at]

        here = [t for t in candidates for back in backs(t) if back <= i and text.startswith(t, i - back)]
        return max(map(c_value, here), default=math.nan)

    assert measured(CValue(kind="c_value", at=at, max_length=LONGEST), text) == at_each(text, best)


def test_c_value_worked_example():
    # 神经网络 3 times; 神经 5 times, in one longer candidate: log2(4)·3 = 6, and log2(2)·(5 - 3) = 2.
    values = measured(CValue(kind="c_value", max_length=LONGEST), "神经网络|神经网络|神经网络|神经|神经")
    assert (values[0], values[-2]) == (6, 2)


@pytest.mark.parametrize("side", ["left", "right"])
def test_branching_entropy(text, side):
    padded = f"|{text}|"

    def entropy(i):
        gram = padded[i : i + 2] if side == "right" else padded[i + 1 : i + 3]
        if not gram.isalpha():
            return math.nan
        places = [j + (2 if side == "right" else -1) for j in range(len(padded)) if padded.startswith(gram, j)]
        neighbours = Counter(padded[j] if padded[j].isalpha() else j for j in places)
        return -sum(n / len(places) * math.log2(n / len(places)) for n in neighbours.values())

    assert measured(BranchingEntropy(kind="branching_entropy", side=side), text) == at_each(text, entropy)


def matches(terms, text, language="zh", unit="char", **rules):
    cuts = sentences(text, language, unit, **rules)
    tokens = [token for sentence in cuts for token in sentence]
    found = Glossary(terms, TokenRules(language, unit)).matches(Column.of(tokens), np.cumsum([0, *map(len, cuts)]))
    return ["".join(tokens[first:stop]) for first, stop in zip(*found[:2], strict=True)]


@pytest.mark.parametrize("term", ["K线图", "糖类抗原19-9", "β受体阻滞剂", "C++", "TCP/IP", "Edu Trust认证"])
def test_any_term_can_be_in_a_chinese_glossary(term):
    assert matches([term], f"关于{term}的说明") == [term]


@pytest.mark.parametrize("rules", [{}, {"hyphen": True, "slash": True, "apostrophe": "keep"}, {"apostrophe": "left"}])
@pytest.mark.parametrize("term", ["beta-blocker", "l'éolienne", "C++", "TCP/IP", "heart failure"])
def test_any_term_is_found_however_words_are_cut(term, rules):
    assert matches([term.upper()], f"on {term} now", "und", "word", **rules) == [term.replace(" ", "")]


def test_matches_are_leftmost_longest_folded_and_whole():
    assert matches(["词法", "词法分析", "分析器", "crf"], "詞法分析器和ＣＲＦ") == ["詞法分析", "ＣＲＦ"]
    assert matches(["ens", "T 细胞", "法分"], "license的T细胞词法\t分析") == ["T细胞"]
    assert matches(["atypical", "art"], "a typical heart", "en", "word") == []
