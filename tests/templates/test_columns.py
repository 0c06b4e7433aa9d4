import random

import numpy as np
import pytest
from helpers import annotated

from crfterm import CrftermError, read
from crfterm.table import Column, Table
from crfterm.tagging.preparing import Options, prepare
from crfterm.templates.features import FeatureIndex
from crfterm.templates.template import Cell


@pytest.fixture
def values(write):
    def values(column, *texts, language=None, documents=None):
        helpers = "  pos: {kind: pos}\n  word: {kind: word}\n"
        path = write("f.yaml", f"columns:\n{helpers}  it: {{kind: {column}}}\ntemplates:\n- it[0]")
        prepared = prepare(documents or annotated(*texts), Options(path, language=language))
        return " ".join(prepared.examples()[1]["it"].strings())

    return values


@pytest.mark.parametrize(
    ("column", "text", "expected"),
    [
        ("text", "Ｃ詞", "C 词"),
        ("text", "the dys-\ntrophy and beta-\r\nblocker", "the dystrophy and beta-blocker"),
        ("lower", "The BRCA1", "the brca1"),
        ("prefix, length: 2", "The a", "Th a"),
        ("suffix, length: 2", "The a", "he a"),
        ("shape", "The BRCA1 3.5 词", "Xx Xd d.d H"),
        ("shape, max_run: 2", "The BRCA1", "Xxx XXd"),
        ("regex, pattern: 'itis$'", "the arthritis", "no yes"),
        ("regex, pattern: '(itis|oma)$'", "the sarcoma", "none oma"),
        ("length, bins: [3, 4]", "of the heart", "<3 3..4 >=4"),
        ("pos", "The heart is small", "DT NN VBZ JJ"),
        ("general_frequency, bins: [1, 7]", "the heart qzxjv", ">=7 1..7 <1"),
        ("word", "计算机的程序", "计算机 计算机 计算机 的 程序 程序"),
        ("word_edge", "计算机的程序", "B I E S B E"),
        ("pos", "计算机的程序", "n n n uj n n"),
        ("prefix, of: pos, length: 1", "的程序", "u n n"),
        ("suffix, of: word, length: 1", "的程序", "的 序 序"),
        ("lemma", "The mice ran qzxjv", "the mouse run none"),
        ("radical", "肝炎病毒酸A", "肉 火 疒 毋 酉 none"),
        ("abbreviation", "in acute heart failure (AHF) or (EF)", "none B I E none short none none none none none"),
    ],
)
def test_values(values, column, text, expected):
    assert values(column, text, language="en" if " " in text else "zh") == expected


def test_glossary_and_input_columns(values, write):
    write("g.txt", "词法分析\n栈\n")
    assert values("glossary, files: g.txt", "的词法分析栈") == "O B4 I4 I4 E4 S1"
    assert values("input, index: 2", documents=read(write("a.bio", "a DT x B\nb NN y O\n"))) == "x y"


def test_a_training_document_does_not_see_its_own_counts(values):
    assert values("frequency, bins: [1, 2, 3]", "甲甲甲乙", "乙乙丙") == "<1 <1 <1 2..3 1..2 1..2 <1"


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("collection_size, bins: [8, 9]", "8..9 8..9 8..9"),
        # A share of 3/8 is 8.57 on the Zipf scale, and wordfreq gives `the` 7.73 and `rotor` 3.3.
        ("weirdness, bins: [1, 5]", "<1 >=5 1..5"),
        ("capitals, of: word, bins: [0.3, 0.4]", "0.3..0.4 <0.3 <0.3"),
        ("compounding, bins: [0.6, 0.7]", ">=0.7 0.6..0.7 <0.6"),
        ("usual_neighbour", "none the rotor"),
        ("domain_similarity, bins: [5]", ">=5 <5 >=5"),
    ],
)
def test_what_a_collection_shows_of_a_word(write, column, expected):
    columns = f"{{word: {{kind: word}}, it: {{kind: {column}}}}}"
    path = write("f.yaml", f"statistics: input\ncolumns: {columns}\ntemplates: ['it[0]']")
    prepared = prepare(annotated("The rotor turns, the rotor turns, the rotor"), Options(path, language="en"))
    assert " ".join(prepared.examples()[1]["it"].strings()[:3]) == expected


def test_a_training_document_sees_only_the_terms_of_the_others(values):
    assert values("known_term", "[词法|x]和[栈|y]", "用[词法|z]") == "B-z E-z O O O B-x E-x"


def test_a_repeat_must_be_near_and_in_the_same_document(values):
    assert values("repeat", "词法器。词法书", "法书") == "2 1 0 0 2 1 0 0 0"
    assert values("repeat, at: end", "词法器。词法书", "书") == "1 2 0 0 1 2 0 0"
    assert values("repeat, reach: 3", "词法器。词法书", "书") == "0 0 0 0 0 0 0 0"


def test_an_abbreviation_takes_a_value_from_its_long_form(values):
    found = values("long_form", "HF is heart failure (HF). The HF is", "The HF", language="en").split()
    assert [number for number, value in enumerate(found) if value == "failure"] == [5, 9]


def test_a_column_of_words_is_counted_by_words(values):
    assert values("frequency, of: word, bins: [1, 2]", "计算机的", "计算机") == "1..2 1..2 1..2 <1 1..2 1..2 1..2"


@pytest.mark.parametrize(
    ("column", "language", "message"),
    [
        ("pos", "fr", "f.yaml:4: parts of speech exist for zh and en"),
        ("general_frequency", "xx", "f.yaml:4: there are no general word frequencies"),
        ("glossary", "fr", "f.yaml:4: the glossary has no files"),
        ("glossary, files: nowhere", "fr", "f.yaml:4: .*nowhere: no such file"),
        ("input, index: 1", "fr", "cannot take raw text"),
    ],
)
def test_columns_that_cannot_be_had(values, column, language, message):
    with pytest.raises(CrftermError, match=message):
        values(column, "le cœur", language=language)


def test_the_tag_is_not_an_input_column(values, write):
    with pytest.raises(CrftermError, match="has 0 between the token and the tag"):
        values("input, index: 1", documents=read(write("a.bio", "a B\nb O\n")))


@pytest.mark.parametrize("min_count", [1, 2])
def test_features_are_those_that_strings_would_give(min_count, monkeypatch):
    monkeypatch.setattr("crfterm.templates.features._BLOCK", 50)
    rng = random.Random(3)
    templates = [(), *(tuple(Cell("c", rng.randint(-4, 4)) for _ in range(width)) for width in (1, 1, 2, 3, 16))]
    # Some of one shape, one of them backwards, and one that adds a cell to it.
    templates += [tuple(Cell("c", n) for n in offsets) for offsets in [(-1, 0), (1, 2), (1, 0), (-2, -1, 0)]]

    def example(letters):
        lines = ["".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(60)]
        table = Table(Column.of("".join(lines)), np.cumsum([0, *map(len, lines)]))

        def cell(line, at):
            return f"_B{at}" if at < 0 else f"_B+{at - len(line) + 1}" if at >= len(line) else f'"{line[at]}"'

        names = [
            [" ".join(f"{c}={cell(line, at + c.offset)}" for c in template) or "bias" for template in templates]
            for line in lines
            for at in range(len(line))
        ]
        return table, names

    (old, old_names), (new, new_names) = example("abc"), example("abcd")
    index = FeatureIndex.collect(templates, {"c": old.tokens}, old, min_count)
    assert index.is_sound()
    for numbers, names in zip(index.lookup({"c": new.tokens}, new), new_names, strict=True):
        expected = [n if sum(row[t] == n for row in old_names) >= min_count else None for t, n in enumerate(names)]
        assert [index.describe(number) if number >= 0 else None for number in numbers] == expected
