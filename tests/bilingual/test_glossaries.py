"""`bilingual` and `paraphrases`."""

import json
import random

import pytest
from helpers import awkward_texts, run
from translate.storage.tbx import tbxfile

from crfterm import paraphrases, read_parallel, read_terms, translations

THINGS = [("heat exchanger", "换热器"), ("safety valve", "安全阀"), ("compressor", "压缩机"), ("pump", "水泵")]
THINGS += [
    ("network device", "网络设备"),
    ("network device", "网络设备"),
    ("network device", "网络装置"),
    ("boiler", "锅炉"),
]
FRAMES = [("Check the {} and the {}.", "检查{}和{}。"), ("We clean the {} with the {}.", "我们用{1}清洗{0}。")]


@pytest.fixture
def memory(write):
    rng, lines = random.Random(0), []
    for _ in range(150):
        frame, things = rng.choice(FRAMES), rng.sample(THINGS, 2)
        lines.append("\t".join(frame[side].format(*(thing[side] for thing in things)) for side in (0, 1)))
    return write("memory.tsv", "\n".join(lines))


def rows(*arguments):
    return json.loads(run(*arguments, "--json"))


def test_terms_with_their_translations_counts_and_examples(memory):
    assert run("bilingual", memory).startswith("source\ttarget\tscore\t")
    found = {(row["source"], row["target"]): row for row in rows("bilingual", memory)}
    assert set(THINGS) <= found.keys()
    row = found["network device", "网络装置"]
    text = memory.read_text(encoding="utf-8")
    assert (row["count"], row["frequency"]) == (text.count("网络装置"), text.count("network device"))
    assert f"{row['source_example']}\t{row['target_example']}" in text and "网络装置" in row["target_example"]
    assert len({row["source"] for row in rows("bilingual", memory, "--top", 2)}) == 2
    assert ("换热器", "heat exchanger") in [
        (r["source"], r["target"]) for r in rows("bilingual", memory, "--source", "zh")
    ]


def test_the_report_for_a_reviser(memory, write):
    found = rows("bilingual", memory, "--inconsistent", "--terms", write("t.txt", "pump\nnetwork device"))
    assert [row["target"] for row in found] == ["网络设备", "网络装置"]


def test_given_terms_and_a_clients_glossary(memory, write, tmp_path):
    terms = write("terms.txt", "Pumps\nboiler\nturbine\ncompressor\nflux capacitor")
    glossary = write("client.csv", "水泵,pump\n汽锅,boiler\n汽轮机,turbine")
    arguments = ("bilingual", memory, "--terms", terms, "--glossary", glossary)
    assert [(row["source"], row["target"], row["origin"]) for row in rows(*arguments)] == [
        ("Pumps", "水泵", "both"),
        ("boiler", "汽锅", "conflict"),
        ("boiler", "锅炉", "memory"),
        ("turbine", "汽轮机", "client"),
        ("compressor", "压缩机", "memory"),
        ("flux capacitor", "", "neither"),
    ]
    run(*arguments, "-o", tmp_path / "a.tbx")
    units = tbxfile.parsestring((tmp_path / "a.tbx").read_bytes()).units
    assert [(unit.source, unit.target) for unit in units][:2] == [("Pumps", "水泵"), ("boiler", "汽锅")]
    assert "锅炉" not in read_terms(tmp_path / "a.tbx")
    for name in ("a.tbx", "a.xlsx"):
        run(*arguments, "-o", tmp_path / name)
        again = rows("bilingual", memory, "--terms", terms, "--glossary", tmp_path / name)
        assert again[0]["origin"] == "both"


def test_given_alignments_are_followed_even_where_they_are_wrong(write):
    text, terms = write("a.txt", "red pump ||| 红色 水泵\n"), write("t.txt", "pump\n水泵")
    links = write("links", "0-1 1-0\n")
    assert rows("bilingual", text, "--alignments", links, "--terms", terms)[0]["target"] == "红色"
    assert rows("bilingual", text, "--alignments", links, "--terms", terms, "--source", "zh")[1]["target"] == "red"
    assert "links:1: the link 2-2" in run("bilingual", text, "--alignments", write("links", "1-1 2-2"), status=2)


TABLE = [("网络 设备", "network device", 6), ("网络 装置", "network device", 2), ("网络 装置", "net gear", 2)]
TABLE += [("网络 设备 ，", "network device", 9), ("GPU 设备", "network device", 2)]


@pytest.fixture
def table(write):
    return write("phrase-table", "".join(f"{zh} ||| {en} ||| 1 1 1 1 ||| 0-0 ||| 9 9 {n}\n" for zh, en, n in TABLE))


def test_a_phrase_table_gives_translations(table, write):
    found = rows("bilingual", table, "--source", "en", "--terms", write("t.txt", "network device"))
    assert [(row["target"], row["score"]) for row in found] == [("网络设备", 0.6), ("网络装置", 0.2), ("GPU设备", 0.2)]


@pytest.mark.parametrize(
    ("options", "paraphrase", "probability"),
    [
        ([], "网络设备", 2 / 4 * 6 / 8),
        (["--latin"], "网络设备", 2 / 4 * 6 / 10),
        (["--no-filters"], "网络设备，", 2 / 4 * 9 / 19),
    ],
)
def test_the_pivot_probability_by_hand(table, options, paraphrase, probability):
    found = rows("paraphrases", table, "--language", "zh", "--no-chunks", "--no-rerank", *options)
    row = next(row for row in found if row["phrase"] == "网络装置")
    assert (row["paraphrase"], row["score"], row["pivot"]) == (paraphrase, pytest.approx(probability), "network device")


def test_paraphrases_of_a_memory_and_a_chunker_of_ones_own(memory, english):
    bitext = read_parallel(memory, source="zh")
    assert {(each.phrase[-4:], each.paraphrase[-4:]) for each in paraphrases(bitext)} == {("网络装置", "网络设备")}
    assert {"和网络设备", "和网络装置"} in [
        {each.phrase, each.paraphrase} for each in paraphrases(bitext, chunks=False)
    ]
    assert paraphrases(read_parallel(memory), english) == []


def test_context_puts_a_shared_translation_with_two_senses_last(write):
    lines = ["compile program ||| 编译 程序", "compile program ||| 编译 代码", "watch program ||| 观看 节目"] * 3 + [
        "x program ||| 甲 程序"
    ]
    bitext = read_parallel(write("a.txt", "\n".join(lines)), source="zh", alignments=write("links", "0-0 1-1\n" * 10))
    found = [each for each in paraphrases(bitext, chunks=False, context_only=True) if each.pivot == "program"]
    assert [(each.phrase, each.paraphrase) for each in found] == [("代码", "程序"), ("节目", "程序")]
    assert [each.score for each in found] == pytest.approx([3 / 10**0.5, 0])


def test_awkward_text_and_a_very_long_segment(write, memory):
    texts = [" ".join(text.replace("\ud83d", "").split()) for text in awkward_texts(80)]
    lines = [f"a pump {one}\t水泵，{other}" for one, other in zip(texts[::2], texts[1::2], strict=True)]
    sides = zip(*(line.split("\t") for line in memory.read_text(encoding="utf-8").split("\n")), strict=True)
    long = "\t".join(" ".join(side).replace(".", ",").replace("。", "，") for side in sides)
    short, *_ = translations(read_parallel(memory), terms=["boiler"])
    both, *_ = translations(read_parallel(memory, write("a.tsv", "\n".join([*lines, long]))), terms=["boiler"])
    assert (both.target, both.frequency) == ("锅炉", 2 * short.frequency) and both.count > 1.5 * short.count


def test_the_medical_memory(data):
    found = translations(
        read_parallel(data / "zh-en-medical/all.en-zh.tmx"), terms=["coronavirus", "incubation period"]
    )
    assert [row.target for row in found if row.score > 0.5] == ["冠状病毒", "潜伏期"]


def test_a_clients_term_is_counted_however_rare_and_in_the_right_chinese(memory, write):
    extra = write("more.tsv", "Check the pump and the boiler.\t检查泵浦、锅炉。")
    glossaries = write("a.csv", "en,zh-TW,zh-CN\npump,幫浦,水泵"), write("b.csv", "pump,泵浦")
    options = ("--target", "zh-CN", "--glossary", glossaries[0], "--glossary", glossaries[1])
    found = rows("bilingual", memory, extra, "--terms", write("t.txt", "pump"), *options)
    times = memory.read_text(encoding="utf-8").count("水泵")
    assert [(row["target"], row["count"], row["origin"]) for row in found] == [
        ("水泵", times, "both"),
        ("泵浦", 1, "both"),
    ]
