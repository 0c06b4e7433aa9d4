import random

from helpers import AWKWARD

from crfterm.table import Column


def test_a_columns_text_is_its_values_joined():
    rng = random.Random(0)
    for length in range(60):
        tokens = rng.choices([*AWKWARD, "", "\ude00", "\ufeff"], k=length)
        assert Column.of(tokens).text() == "".join(tokens)
