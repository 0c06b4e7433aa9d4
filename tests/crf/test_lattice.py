"""The decoder against brute force."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from helpers import encode
from seqeval.metrics.sequence_labeling import get_entities

from crfterm.crf.chain import Chain
from crfterm.crf.lattice import Lattice
from crfterm.schemes import Chunk

BIO = ["O", "B-x", "I-x", "B-y", "I-y"]
BIOES = [*BIO[:3], "E-x", "S-x", "S-y"]


def enumerated(tags, scores, transitions, scheme):
    """Every allowed path with its spans and probability."""
    paths = {}
    for path in product(range(len(tags)), repeat=len(scores)):
        written = [tags[tag] for tag in path]
        chunks = tuple(Chunk(first, last + 1, label) for label, first, last in get_entities(written))
        if scheme is None or encode(chunks, len(path), scheme) == written:
            paths[path, chunks] = scores[range(len(path)), path].sum() + sum(transitions[p] for p in pairwise(path))
    total = np.logaddexp.reduce(list(paths.values()))
    return {key: np.exp(score - total) for key, score in paths.items()}


def as_dict(chain, chunks, probabilities):
    return {(f, s, chain.labels[label]): p for f, s, label, p in zip(*chunks, probabilities, strict=True)}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("tags", "scheme"), [(BIO, None), (BIO, "bio"), (BIOES, None), (BIOES, "bioes")])
def test_against_brute_force(tags, scheme, seed):
    rng = np.random.default_rng(seed)
    bounds = np.cumsum([0, *rng.permutation([1, 2, 3, 4, 4])])
    scores, transitions = (rng.normal(0, 1 + 2 * seed, (rows, len(tags))) for rows in (bounds[-1], len(tags)))
    ranked = []
    path, best, marginals, spans = [], [], np.zeros_like(scores), Counter()
    for start, stop in pairwise(bounds):
        paths = enumerated(tags, scores[start:stop], transitions, scheme)
        top, chunks = max(paths, key=paths.get)
        path += top
        ranked.append(sorted(((each, p) for (each, _), p in paths.items()), key=lambda pair: -pair[1]))
        best += [(start + f, start + s, label) for f, s, label in chunks]
        for (each, chunks), probability in paths.items():
            marginals[range(start, stop), each] += probability
            spans.update({(start + f, start + s, label): probability for f, s, label in chunks})

    chain = Chain.of(tags, transitions, scheme)
    lattice = Lattice(chain, scores.T, bounds)
    assert lattice.path.tolist() == path
    assert lattice.marginals == pytest.approx(marginals, abs=1e-9)
    chunks = lattice.best_chunks()
    assert as_dict(chain, chunks, lattice.probabilities(chunks)) == pytest.approx({s: spans[s] for s in best})
    for count in (1, 7):
        for found, expected in zip(lattice.best_paths(count), ranked, strict=True):
            assert [tuple(path) for path, _ in found] == [path for path, _ in expected[:count]]
            assert [chance for _, chance in found] == pytest.approx([chance for _, chance in expected[:count]])
    assert as_dict(chain, *lattice.likely_chunks(0.01)) == pytest.approx({s: p for s, p in spans.items() if p >= 0.01})


def test_a_long_sentence_does_not_underflow():
    # With no transitions tokens are independent: a span of one token is B (or I after O), then anything but I.
    chain = Chain.of(BIO[:3], np.zeros((3, 3)), None)
    lattice = Lattice(chain, np.log(np.tile([0.1, 0.7, 0.2], (5000, 1))).T, np.array([0, 5000]))
    assert lattice.probabilities(lattice.best_chunks())[1:-1] == pytest.approx((0.7 + 0.1 * 0.2) * 0.8)


def test_huge_weights_still_give_probabilities():
    rng = np.random.default_rng(0)
    chain = Chain.of(BIOES, rng.normal(0, 2000, (6, 6)), "bioes")
    lattice = Lattice(chain, rng.normal(0, 2000, (6, 600)), np.arange(0, 601, 20))
    assert lattice.marginals.sum(axis=1) == pytest.approx(1)
    assert np.isfinite(lattice.probabilities(lattice.best_chunks())).all()
