"""Annotations from and to other tools."""

import io
import json
import random
import re
import zipfile
from collections import Counter

import conllu
import pytest
from click.testing import CliRunner
from helpers import annotated, run, terms

from crfterm import CrftermError, Document, Span, read
from crfterm.cli import main
from crfterm.formats.annotations import jsonl
from crfterm.formats.annotations.target import Target

TEXT = "😀进行词法分析"
PIECES = [
    *"词法分析的程序。，",
    " heart ",
    "β",
    "😀",
    "𠀀",
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "3.5",
    "C++",
    "#",
    "|",
    "\t",
    "é",
]


def convert(write, documents, to):
    """What is read back, and what was said."""
    source = write("in.jsonl", "".join(jsonl.write(document, Target([])) for document in documents))
    output = source.with_name("out")
    result = CliRunner().invoke(main, ["convert", str(source), "--to", to, "-o", str(output)], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return list(read(output, annotated=True, format="brackets" if to == "brackets" else None)), result.stderr


def random_documents(seed):
    rng, documents = random.Random(seed), []
    for number in range(100, 160):
        text, spans = "".join(rng.choices(PIECES, k=25)), {}
        for start in rng.sample(range(len(text)), 3):
            if (own := text[start : start + rng.randint(1, 6)]) == own.strip():
                spans[start] = Span(start, start + len(own), own, rng.choice(["方法", "Drug"]))
        documents.append(Document(text, [spans[start] for start in sorted(spans)], f"d{number}"))
    return documents


@pytest.mark.parametrize("to", ["jsonl", "brat", "doccano", "label-studio"])
def test_standoff_formats_hold_everything(write, to):
    documents = random_documents(0)
    back, _ = convert(write, documents, to)
    assert [(d.text, d.spans) for d in back] == [(d.text, d.spans) for d in documents]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("to", ["bio", "conllu", "huggingface", "brackets"])
def test_a_round_trip_keeps_every_span_or_counts_it(write, to, seed):
    def spans(documents):
        return Counter(("".join(s.text.split()), to == "brackets" or s.label) for d in documents for s in d.spans)

    documents = random_documents(seed)
    back, said = convert(write, documents, to)
    lost = re.search(r"warning: spans .*: (\d+), the first", said)
    new = re.search(r"has brackets: (\d+)", said)
    assert (spans(back) - spans(documents)).total() == int(new[1] if new else 0)
    assert (spans(documents) - spans(back)).total() == int(lost[1]) < spans(back).total()
    assert ("labels" in said) == (to == "brackets")


def test_conllu_is_read_by_another_parser_and_keeps_the_text(write, tmp_path):
    documents = annotated("A [beta-blocker|a drug]  helps.\n\nThe [heart]beats.", "用[Edu Trust认证]。")
    back, said = convert(write, documents, "conllu")
    assert [(d.text, terms(d)) for d in back] == [(d.text, terms(d)) for d in documents]
    assert "written with _: 1" in said
    first, second, _ = conllu.parse((tmp_path / "out").read_text(encoding="utf-8"))
    assert first.metadata["text"] == "A beta-blocker helps."
    assert [(t["form"], t["misc"]["NER"]) for t in second] == [
        ("The", "O"),
        ("heart", "B-TERM"),
        ("beats", "O"),
        (".", "O"),
    ]


def test_conllu_with_multiword_tokens_and_empty_nodes(write):
    rows = ["1 Cancer cancer NOUN ner=B-X", "2-3 du _ _ _", "2 de de ADP ner=I-X", "3 le le DET ner=I-X"]
    rows += ["3.1 x x X _", "4 sein sein NOUN ner=E-X|SpaceAfter=No", "5 . . PUNCT _"]
    lines = ["\t".join([*row.split()[:4], *"_____", row.split()[4]]) for row in rows]
    (document,) = read(write("a.txt", "# sent_id = 1\n" + "\n".join(lines)))
    assert (document.text, terms(document)) == ("Cancer du sein.", ["Cancer du sein"])
    assert document.tokens.columns[1] == ("NOUN", "ADP", "NOUN", "PUNCT")


def test_a_treebank_gives_the_texts_of_its_comments(data):
    path = data / "ud-zh/zh_gsdsimp-ud-dev.conllu"
    assert next(iter(read(path))).text.split("\n") == re.findall("# text = (.*)", path.read_text(encoding="utf-8"))


VALUE = {"start": 3, "end": 7, "text": "词法分析", "labels": ["X"]}
RESULT = {"result": [{"type": "labels", "value": VALUE}]}


@pytest.mark.parametrize(
    "record",
    [
        {"id": 1, "text": TEXT, "label": [[4, 8, "X"]], "Comments": []},
        {"data": TEXT, "label": [[4, 8, "X"]]},
        {"text": TEXT, "labels": [[4, 8, "X"]]},
        {"text": TEXT, "entities": [{"id": 0, "start_offset": 4, "end_offset": 8, "label": "X"}], "relations": []},
        {"id": 1, "data": {"text": TEXT}, "annotations": [RESULT, {"was_cancelled": True, "result": []}]},
        {"data": {"ner": TEXT, "by": "me"}, "annotations": [{**RESULT, "ground_truth": True}, {"result": []}]},
        {"data": {"text": TEXT}, "annotations": [], "predictions": [RESULT]},
        {"id": 1, "text": TEXT, "label": [VALUE], "annotator": 1},
        {"text": TEXT, "label": [{**VALUE, "start": 4, "end": 8}]},
        {"tokens": list(TEXT), "ner_tags": ["O"] * 3 + ["B-X"] + ["I-X"] * 3},
        {"tokens": list(TEXT), "ner_tags": [0, 0, 0, 1, 2, 2, 2]},
    ],
)
def test_what_the_tools_export(write, record):
    for content in (json.dumps(record), json.dumps([record]), json.dumps([record], indent=1)):
        (document,) = read(write("a.json", content), tag_names=["O", "B-X", "I-X"])
        assert (document.text, document.spans) == (TEXT, [Span(3, 7, "词法分析", "X")])


def test_doccano_is_written_in_utf16_units(write):
    line = run("convert", write("a.txt", "😀进行[词法分析]"), "--to", "doccano")
    assert json.loads(line)["label"] == [[4, 8, "TERM"]]


def test_a_zip_of_doccano_gives_each_text_once_and_counts_the_unlabelled(write):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for member, labels in {"admin": [[], []], "li": [[[0, 2, "X"]], []]}.items():
            records = [{"id": n, "text": "词法" * (n + 1), "label": own} for n, own in enumerate(labels)]
            archive.writestr(f"{member}.jsonl", "\n".join(map(json.dumps, records)))
    path = write("export.zip", file.getvalue())
    assert [terms(document) for document in read(path)] == [["词法"], []]
    assert "texts with no label, read as having no terms: 1" in run("check", path)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"tokens": ["a"], "ner_tags": [1]}, "--tag-names"),
        ({"tokens": ["a"], "ner_tags": []}, "a tag for each"),
        ({"tokens": ["a"], "ner_tags": ["NOUN"]}, "not a tag"),
        ({"text": "a", "label": [[0, 1, "X"], [0]]}, "not a start"),
        ({"data": {"n": 1}}, "no text"),
        ({"data": {"text": "a"}, "annotations": [{"result": [{"value": {"start": "/p", "labels": []}}]}]}, "Text tag"),
    ],
)
def test_bad_records(write, record, message):
    with pytest.raises(CrftermError, match=f"a.jsonl:1: .*{message}"):
        list(read(write("a.jsonl", json.dumps(record))))


def test_discontinuous_spans_stay_where_they_can(write, tmp_path):
    write("in/a.txt", "left and right lung")
    write("in/a.ann", "T1\tX 0 4;15 19\tleft lung\n")
    run("convert", tmp_path / "in", "-o", tmp_path / "a.jsonl")
    run("convert", tmp_path / "a.jsonl", "--to", "brat", "-o", tmp_path / "b")
    assert (tmp_path / "b/a.ann").read_text() == "T1\tX 0 4;15 19\tleft lung\n"
    assert "is there already" in run("convert", tmp_path / "a.jsonl", "--to", "brat", "-o", tmp_path / "in", status=2)
    assert "discontinuous" in convert(write, read(tmp_path / "in"), "doccano")[1]


def test_brackets(write):
    (document,) = read(write("a.txt", "进行[[词法]分析][1]，区间[0,1)。"), annotated=True)
    assert (document.text, terms(document)) == ("进行词法分析[1]，区间[0,1)。", ["词法", "词法分析"])
    assert [problem.kind for problem in document.problems] == ["brackets with no partner, read as text"]
    assert terms(next(iter(read(write("a.txt", "进行[词法]分析"))))) == []
    assert "where the text has brackets: 1" in convert(write, [Document("见[附录]")], "brackets")[1]


@pytest.mark.parametrize("to", ["jsonl", "brat", "doccano", "label-studio", "conllu", "huggingface"])
def test_a_model_can_pre_annotate(write, tmp_path, to):
    run("tag", write("a.txt", "本文采用支持向量机进行文本分类。"), "--to", to, "-o", tmp_path / "out")
    assert [terms(document) for document in read(tmp_path / "out")] == [["支持向量机", "文本分类"]]


def test_the_least_sure_sentences_come_first(model):
    known = next(iter(read("sample:train")))
    text = f"{known.text}\n量子霍尔效应与拓扑绝缘体的边缘态输运有关。\n好。"
    tasks = json.loads(run("tag", "-m", model, "--least-sure-first", "--to", "label-studio", stdin=text))
    scores = [task["predictions"][0]["score"] for task in tasks]
    assert tasks[0]["data"]["text"].startswith("量子")
    assert scores == sorted(scores) and len(scores) == 3 and scores[-1] <= 1
    assert all(text.startswith(task["data"]["text"], task["data"]["offset"]) for task in tasks)
    results = next(task for task in tasks if task["data"]["text"] == known.text)["predictions"][0]["result"]
    assert [result["value"]["text"] for result in results] == terms(known)
