"""No result depends on how the text is divided."""

import pytest
from helpers import ENGLISH, annotated

from crfterm import Document, extract, read
from crfterm.languages import batches
from crfterm.measures import tally


@pytest.mark.parametrize("method", [None, "specificity", "c-value", "pmi", "tf-idf"])
@pytest.mark.parametrize("language", ["zh", "en"])
def test_small_shards_on_disk_give_the_same_list(monkeypatch, language, method):
    text = [line for document in read("sample:train") for line in document.text.split("\n")]
    if language == "en":
        text = [document.text for document in annotated(*ENGLISH * 9)]

    def listed():
        terms = list(extract(text, method=method, language=language))
        return [(term.term, term.frequency, term.documents) for term in terms], [term.score for term in terms]

    whole, scores = listed()
    monkeypatch.setattr(batches, "BATCH", 200)
    monkeypatch.setattr(tally, "IN_MEMORY", 50)
    assert whole
    assert listed() == (whole, pytest.approx(scores))


def test_a_long_document_in_pieces_keeps_its_offsets(monkeypatch, tagger):
    monkeypatch.setattr(batches, "PIECE", 100)
    spans = tagger.tag("进行词法分析。\n" * 200).spans
    assert [(span.start, span.end, span.text) for span in spans] == [
        (8 * n + 2, 8 * n + 6, "词法分析") for n in range(200)
    ]


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_pieces_end_where_sentences_do(monkeypatch, gap):
    monkeypatch.setattr(batches, "PIECE", 1000)
    text = f"We train the tagger on all of the data, as a conditional random{gap}field on words. " * 200
    pieces = [piece.text for _, piece in batches.pieces(Document(text))]
    assert len(pieces) > 10 and "".join(pieces) == text
    assert all(piece.strip().endswith("words.") for piece in pieces)
