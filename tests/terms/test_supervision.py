import pytest
from helpers import terms

from crfterm import CrftermError, Document, Tagger, evaluate, read, train_from_terms
from crfterm.languages.rules import TokenRules
from crfterm.terms.collection import Collection
from crfterm.terms.labelling import keywords_of, labelled
from crfterm.terms.marking import with_glossary


def marked(texts, listed=(), keywords=None):
    collection = Collection(map(Document, texts), TokenRules("zh", "char"))
    return list(labelled(collection, listed, keywords or [[]] * len(texts)))


def test_a_match_grows_to_its_nominal_run_and_other_sentences_are_left_out():
    (document,) = marked(["他们走了。我们用了卷积神经网络模型。"], ["神经网络"])
    assert (document.text, terms(document)) == ("我们用了卷积神经网络模型。", ["卷积神经网络模型"])


def test_keywords_count_only_in_their_own_document():
    found = marked(["用了词典和语料。", "用了词典和语料。"], keywords=[["词典"], ["语料"]])
    assert list(map(terms, found)) == [["词典"], ["语料"]]


@pytest.mark.parametrize(
    "document",
    [
        Document("", meta={"keywords": ["词典", "C++"]}),
        Document("", meta={"keywords": "词典；C++"}),
        Document("摘要\n【关键词】词典; C++。\n正文"),
        Document("Keywords: 词典, C++\r\n"),
    ],
)
def test_keywords(document):
    assert keywords_of(document) == ["词典", "C++"]


def test_the_tagger_finds_terms_that_the_list_lacks(tmp_path):
    documents, gold = list(read("sample:train")), list(read("sample:test"))
    listed = sorted({span.text for document in documents for span in document.spans})[::4]
    train_from_terms(documents, listed).save(tmp_path / "m")
    tagger = Tagger.load(tmp_path / "m")
    matched = list(with_glossary([Document(document.text) for document in gold], listed, "zh"))
    assert evaluate(gold, tagger).span.f1 > evaluate(gold, matched).span.f1 + 0.15
    assert tagger.model.provenance.labels == "term list"


def test_nothing_to_learn_from():
    with pytest.raises(CrftermError, match="none of the terms occurs"):
        train_from_terms(read("sample:test"), ["没有这个"])
    with pytest.raises(CrftermError, match="no document has keywords"):
        train_from_terms(read("sample:test"), keywords=True)


def test_the_built_in_model_holds_no_text():
    model = Tagger.builtin().model
    assert model.terms is None
    assert not model.featurizer.resources.counts and not model.featurizer.resources.glossaries
    assert "word" not in model.index.vocabularies
    assert max(map(len, model.index.vocabularies["char"])) <= 4  # what one character can fold to
