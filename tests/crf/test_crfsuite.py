"""Training and decoding against CRFsuite's own tagger."""

from itertools import pairwise

import numpy as np
import pycrfsuite
import pytest

from crfterm import Tagger, read
from crfterm.crf import crfsuite, weights
from crfterm.crf.lattice import Lattice
from crfterm.schemes import tags_of
from crfterm.table import Table
from crfterm.templates.feature_set import Training


def by_hand(text):
    padded = ["<s>", *text, "</s>"]
    return [
        ["bias", f"l={a}", f"c={b}", f"r={c}", f"lc={a}{b}", f"cr={b}{c}"]
        for a, b, c in zip(padded, text, padded[2:], strict=False)
    ]


@pytest.mark.parametrize("dense", [True, False])
def test_same_labels_and_marginals_as_a_crfsuite_pipeline_written_by_hand(tmp_path, monkeypatch, dense):
    monkeypatch.setattr(weights, "_MAX_DENSE", 1 << 24 if dense else 0)
    ours = Tagger.train(read("sample:train"), "resume-baseline")
    trainer = pycrfsuite.Trainer(params={"c1": 0.1, "c2": 0.1, "max_iterations": 100}, verbose=False)
    for document in map(ours.model.featurizer.cut, read("sample:train")):
        trainer.append(by_hand(document.text), tags_of(document, "bio"))
    trainer.train(str(tmp_path / "model"))
    theirs = pycrfsuite.Tagger()
    theirs.open(str(tmp_path / "model"))

    documents = [ours.model.featurizer.cut(document) for document in read("sample:test")]
    table, tags = Table.of(documents), ours.model.weights.tags
    lattice = Lattice(ours.model.chain, ours.model.scores(table), table.bounds)
    for document, (first, stop) in zip(documents, pairwise(table.bounds), strict=True):
        assert [tags[tag] for tag in lattice.path[first:stop]] == theirs.tag(by_hand(document.text))
        expected = [[theirs.marginal(tag, at) for tag in tags] for at in range(stop - first)]
        assert lattice.marginals[first:stop] == pytest.approx(np.array(expected), abs=1e-6)


def test_a_truncated_file_is_noticed(tmp_path):
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.append([["0"], ["1"]], ["0", "1"])
    trainer.train(str(tmp_path / "model"))
    whole = (tmp_path / "model").read_bytes()
    assert crfsuite.read_weights(whole, ["B-x", "O"], 2).of(np.arange(2)).argmax(axis=1).tolist() == [0, 1]
    with pytest.raises(EOFError):
        crfsuite.read_weights(whole[:-1], ["B-x", "O"], 2)


def test_unequal_lengths_are_refused():
    with pytest.raises(ValueError, match="for each"):
        crfsuite.fit(np.zeros((2, 1), int), np.arange(1), ["O"], ["O"], np.array([0, 2]), Training())
