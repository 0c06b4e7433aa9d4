import shutil
import subprocess
import sys

import spacy

SENTENCE = "进行词法分析的程序"


def test_it_fills_the_spans():
    nlp = spacy.blank("zh")
    nlp.add_pipe("crfterm", config={"spans_key": "sc"})
    for doc in [nlp("本文采用支持向量机。"), *nlp.pipe(["本文采用支持向量机。"] * 2)]:
        assert [(span.text, span.label_) for span in doc.spans["sc"]] == [("支持向量机", "TERM")]
        assert 0 < doc.spans["sc"].attrs["scores"][0] <= 1
    assert list(nlp("").spans) == ["sc"]


def test_a_saved_pipeline_needs_neither_the_models_file_nor_an_import(model, tmp_path):
    nlp = spacy.blank("zh")
    nlp.add_pipe("crfterm", config={"model": str(shutil.copy(model, tmp_path / "m"))})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "m").unlink()
    code = f"import spacy; doc = spacy.load('pipeline')({SENTENCE!a}); print(ascii(doc.spans['terms'][0].text))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == ascii("词法分析")
    strict = spacy.load(tmp_path / "pipeline", config={"components.crfterm.threshold": 0.99})
    assert strict.get_pipe("crfterm").tagger.threshold == 0.99
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    doc = copy(SENTENCE)
    assert doc.spans["terms"][0].text == "词法分析"
