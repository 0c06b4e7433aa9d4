import io
import json
import pickle
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest

from crfterm import CrftermError, Tagger, read
from crfterm.tagging import model_file

STORED = Path(__file__).parents[1] / "data"


def rewritten(model, path, name, change):
    with zipfile.ZipFile(model) as old, zipfile.ZipFile(path, "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return path


def header(**changes):
    return lambda data: json.dumps({**json.loads(data), **changes})


def array(change):
    def rewrite(data):
        file = io.BytesIO()
        np.save(file, change(np.load(io.BytesIO(data))))
        return file.getvalue()

    return rewrite


def test_the_same_inputs_give_the_same_bytes_with_no_path_and_the_glossary_inside(write, tmp_path):
    for folder in ("one", "two"):
        glossary = write(f"{folder}/g.txt", "词法分析\n神经网络\n")
        trained = Tagger.train(read("sample:test"), "zh-glossary", overrides={"columns.glossary.files": glossary})
        trained.save(tmp_path / folder / "m")
        glossary.unlink()
    assert (tmp_path / "one/m").read_bytes() == (tmp_path / "two/m").read_bytes()
    loaded = pickle.loads(pickle.dumps(Tagger.load(tmp_path / "one/m")))
    assert list(loaded.tag_all(read("sample:train"))) == list(trained.tag_all(read("sample:train")))


@pytest.mark.parametrize("version", range(1, model_file.FORMAT + 1))
def test_a_model_of_each_released_format_tags_as_it_did(version):
    """The model has every kind of column but `input`. Neither file may ever be made again."""
    expected = list(read(STORED / f"format-{version}.jsonl"))
    found = Tagger.load(STORED / f"format-{version}.crfterm").tag_all(document.text for document in expected)
    for ours, theirs in zip(found, expected, strict=True):
        assert [(s.start, s.end) for s in ours.spans] == [(s.start, s.end) for s in theirs.spans]
        assert [s.probability for s in ours.spans] == pytest.approx([s.probability for s in theirs.spans], abs=1e-5)


def test_damage_is_an_error_or_harmless(model, tagger, write):
    rng, whole = random.Random(5), model.read_bytes()
    for size in (0, 10, len(whole) // 2, len(whole) - 1):
        with pytest.raises(CrftermError, match="damaged"):
            Tagger.load(write("m", whole[:size]))
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[rng.choice([rng.randrange(len(whole)), -rng.randrange(3000)])] ^= 1 << rng.randrange(8)
        try:
            loaded = Tagger.load(write("m", bytes(damaged)))
        except CrftermError:
            continue
        assert loaded.tag("进行词法分析") == tagger.tag("进行词法分析")


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("model.json", header(format=99), "format 99.*Upgrade"),
        ("model.json", header(tags=["O"]), "damaged"),
        ("model.json", header(threshold="high"), "damaged"),
        ("weights/features.npy", array(lambda a: a + 10**7), "damaged"),
        ("weights/values.npy", array(lambda a: a * np.nan), "damaged"),
        ("weights/values.npy", array(lambda a: a.astype(object)), "damaged"),
        ("features/1.npy", array(lambda a: a[::-1]), "damaged"),
        ("counts/0/2.npy", array(lambda a: a * 9999), "damaged"),
    ],
)
def test_parts_that_do_not_fit(model, tmp_path, name, change, message):
    with pytest.raises(CrftermError, match=message):
        Tagger.load(rewritten(model, tmp_path / "m", name, change))


def test_the_size_limit(model, monkeypatch):
    monkeypatch.setattr("crfterm.formats.files.MAX_UNPACKED", 1000)
    with pytest.raises(CrftermError, match="limit is"):
        Tagger.load(model)


def test_other_library_versions_are_warned_of(model, tmp_path, caplog):
    Tagger.load(model)
    assert caplog.messages == []
    Tagger.load(
        rewritten(model, tmp_path / "m", "model.json", lambda data: data.replace(b'"jieba": "', b'"jieba": "9'))
    )
    assert "trained with jieba 9" in caplog.text
