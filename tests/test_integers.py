import random

import numpy as np
import pytest

from crfterm.integers import Finder, covered


@pytest.mark.parametrize("top", [50, 1 << 22, 1 << 62])
@pytest.mark.parametrize("count", [0, 1, 40])
def test_a_finder_agrees_with_a_dict(top, count):
    rng = random.Random(count)
    for _ in range(60):
        keys = rng.sample(range(top), count)
        asked = [0, top, *keys, *(key + 1 for key in keys), *(rng.randrange(top) for _ in range(200))]
        places = {key: number for number, key in enumerate(keys, 1)}
        found = Finder(np.array(keys, np.int64)).numbers(np.array(asked, np.int64))
        assert found.tolist() == [places.get(key, 0) for key in asked]


def test_runs_may_overlap_and_reach_the_end():
    assert covered(np.array([1, 2, 5]), np.array([4, 3, 6]), 6).tolist() == [False, True, True, True, False, True]
