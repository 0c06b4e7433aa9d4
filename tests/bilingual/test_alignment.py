import itertools
import random

import numpy as np
import pytest

from crfterm.bilingual import hmm
from crfterm.bilingual.phrases import MAX_WORDS, consistent


def test_a_cipher_is_aligned_and_twice_alike():
    rng = random.Random(0)
    sentences = [rng.sample(range(60), rng.randint(1, 14)) for _ in range(400)]
    bounds, words = np.cumsum([0, *map(len, sentences)]), np.concatenate(sentences)
    order = np.concatenate([np.roll(np.arange(a, b), 2) for a, b in itertools.pairwise(bounds)])
    sides = hmm.Sentences(words, bounds), hmm.Sentences(words[order] + 60, bounds)
    sources, targets = hmm.align(*sides)
    assert np.array_equal(sources, order[targets]) and len(sources) > 0.99 * len(words)
    assert np.array_equal((sources, targets), hmm.align(*sides))


def test_forward_backward_equals_the_sum_over_all_alignments():
    rng = np.random.default_rng(0)
    emissions, null, jumps = rng.random((1, 3, 4), np.float32), rng.random((1, 4), np.float32), rng.random(25)
    expected, total = np.zeros((3, 4)), 0
    for path in itertools.product([None, 0, 1, 2], repeat=4):
        chance, at = 1.0, 0
        for step, to in enumerate(path):
            if to is None:
                chance *= 0.15 * null[0, step]
            else:
                chance *= 0.85 * jumps[12 + to - at] / jumps[12 - at : 15 - at].sum() * emissions[0, to, step]
                at = to
        total += chance
        expected += chance * (np.arange(3)[:, None] == np.array(path))
    found = hmm._hmm(emissions, null, np.ones((1, 3), bool), jumps, np.zeros(25))
    assert found[0] == pytest.approx(expected / total, abs=1e-5)


@pytest.mark.parametrize("seed", range(20))
def test_phrase_pairs_equal_brute_force(seed):
    links = sorted(random.Random(seed).sample(list(itertools.product(range(7), repeat=2)), 5))
    runs = [(a, b) for a in range(7) for b in range(a + 1, min(a + MAX_WORDS, 7) + 1)]
    expected = {
        (a, b, c, d)
        for (a, b), (c, d) in itertools.product(runs, runs)
        if all((a <= i < b) == (c <= j < d) for i, j in links)
        and {a, b - 1} <= {i for i, _ in links}
        and {c, d - 1} <= {j for _, j in links}
    }
    assert set(map(tuple, consistent(*np.array(links).T, np.arange(7)[::-1], 7).T.tolist())) == expected
