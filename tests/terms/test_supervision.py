from dataclasses import replace

import pytest
from helpers import terms

from crfterm import CrftermError, Document, Tagger, evaluate, read, train_from_terms
from crfterm.evaluation.scores import span_score
from crfterm.languages.rules import TokenRules
from crfterm.tagging.spans import candidates
from crfterm.terms.collection import Collection
from crfterm.terms.labelling import keywords_of, labelled
from crfterm.terms.marking import with_glossary
from crfterm.terms.supervision import _by_recall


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
        Document("Keywords: 词典 · C++\nKeywords:\n\n正文"),
        Document("关键词 词典；\r\nC++ 中图分类号：TP391\r\n正文"),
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


def test_the_threshold_is_the_one_that_most_new_terms_reach(tagger):
    gold = list(read("sample:test"))
    model = replace(tagger.model, terms=[])
    threshold = _by_recall(model, iter([(model, gold)]), "").threshold

    def recall(floor):
        pairs = zip(gold, candidates(model, gold, floor), strict=True)
        return span_score(list(pairs)).recall

    assert recall(0.9 * threshold) >= 0.78
    assert recall(1.1 * threshold) <= 0.82 or threshold == 0.5


def test_with_no_parts_of_speech_a_match_grows_only_over_the_lists_words():
    collection = Collection([Document("Le rotor tourne. La pale rotor casse.")], TokenRules("fr", "word"))
    assert terms(next(labelled(collection, ["rotor", "pale fixe"], [[]]))) == ["rotor", "pale rotor"]


@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("Staph. Aureus", "It was Staph. Aureus again.", ["Staph. Aureus"]),
        ("aids", "She has AIDS.", ["AIDS"]),
        ("turbine", "The turbines turn.", ["turbines"]),
        ("CD4-", "The CD4+ and CD4- cells.", ["CD4-"]),
        ("12型", "有1-2型和12型。", ["12型"]),
        ("抗原19-9", "糖类抗原19－9升高。", ["抗原19－9"]),
    ],
)
def test_what_a_glossary_entry_marks(entry, text, expected):
    assert terms(next(with_glossary([Document(text)], [entry], "en" if text.isascii() else "zh"))) == expected


def test_the_built_in_models_spans_are_tidied():
    assert "连接杆" in terms(Tagger.builtin().tag("所述连接杆(6)与所述底座连接。"))


def test_nothing_to_learn_from():
    with pytest.raises(CrftermError, match="only 1 distinct"):
        train_from_terms([Document("用了词典。")], ["词典"])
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
