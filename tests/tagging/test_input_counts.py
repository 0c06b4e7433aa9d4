"""`statistics: input`: counts come from the collection that is being tagged."""

from dataclasses import replace

import pytest
from helpers import annotated, terms

from crfterm import CrftermError, Document, Tagger

FEATURES = """
statistics: input
decoding: best_path
columns: {count: {kind: frequency, bins: [2]}}
templates: ["count[0]"]
training: {c2: 0.01}
"""


@pytest.fixture
def repeats(write, tmp_path):
    """It has learnt that a term is a word that its collection repeats."""
    one, other = annotated("aa [bb] cc [bb] dd gg hh ii", "bb jj kk [aa] ee [aa] ff")
    documents = [replace(one, collection="one"), replace(other, collection="other")]
    Tagger.train(documents, write("f.yaml", FEATURES)).save(tmp_path / "m")
    return Tagger.load(tmp_path / "m")


def test_all_the_inputs_of_a_call_are_one_collection(repeats):
    texts = ["xx yy zz", "qq " + " ".join(f"w{n}" for n in range(30_000)), "uu yy vv"]
    assert terms(repeats.tag(texts[0])) == []
    assert list(map(terms, repeats.tag_all(texts))) == [["yy"], [], ["yy"]]
    assert not repeats.model.featurizer.resources.counts


def test_workers_share_the_counts(repeats):
    assert list(map(terms, repeats.tag_all(["xx yy zz", "uu yy vv"], jobs=2))) == [["yy"], ["yy"]]


def test_explanations_use_the_texts_own_counts(repeats):
    assert [decision.tag[0] for decision in repeats.explain("xx yy zz yy")] == ["O", "S", "O", "S"]


def test_raw_text_has_no_use(write):
    with pytest.raises(CrftermError, match="leave out --raw"):
        Tagger.train(annotated("aa [bb]"), write("f.yaml", FEATURES), raw=[Document("cc")])
