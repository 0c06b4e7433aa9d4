import random

import pytest
from helpers import annotated, chunks_in, encode
from seqeval.metrics.sequence_labeling import get_entities

from crfterm import CrftermError, Document, Span
from crfterm.languages.cutting import cut
from crfterm.languages.rules import TokenRules
from crfterm.schemes import may_follow, parse_tag, tags_of

TAGS = ["O", *(f"{position}-{label}" for position in "BIES" for label in "xy")]


def test_any_run_of_tags_is_read_as_seqeval_reads_it():
    rng = random.Random(1)
    for _ in range(2000):
        tags = rng.choices(TAGS, k=rng.randrange(1, 9))
        assert [(label, first, stop - 1) for first, stop, label in chunks_in(tags)] == get_entities(tags)


@pytest.mark.parametrize("scheme", ["bio", "bioes"])
def test_encoding_is_well_formed_and_loses_nothing(scheme):
    rng = random.Random(2)
    for _ in range(500):
        chunks = chunks_in(rng.choices(TAGS, k=8))
        document = Document(
            "甲" * 8, [Span(first, stop, "甲" * (stop - first), label) for first, stop, label in chunks]
        )
        tags = tags_of(cut(document, TokenRules("zh", "char")), scheme)
        assert tags == encode(chunks, 8, scheme) and chunks_in(tags) == chunks
        assert all(may_follow(a, b, scheme) for a, b in zip(["O", *tags], [*tags, "O"], strict=True))


def test_no_chunk_crosses_a_sentence():
    assert chunks_in(["B-x", "I-x", "I-x"], [0, 2, 3]) == [(0, 2, "x"), (2, 3, "x")]


@pytest.mark.parametrize("written", ["X-A", "BX", "B-", "NN", "", "O-X", "ſ"])
def test_tags_of_no_scheme(written):
    assert parse_tag(written) is None


def test_spans_grow_to_whole_tokens_and_the_longest_wins():
    (document,) = annotated("anti[body] test")
    rules = TokenRules("en", "word")
    assert tags_of(cut(document, rules), "bio") == ["B-TERM", "O"]
    nested = Document("a b c", [Span(0, 1, "a"), Span(0, 3, "a b"), Span(2, 3, "b")])
    assert tags_of(cut(nested, rules), "bioes") == ["B-TERM", "E-TERM", "O"]


def test_a_span_must_quote_its_document():
    with pytest.raises(CrftermError, match="characters 0 to 2"):
        Document("词法分析", [Span(0, 2, "分析")])
