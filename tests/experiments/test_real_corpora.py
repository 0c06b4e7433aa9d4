"""Expected values are the corpora's published counts and scores, and floors a little under the measured figures."""

import pytest
import sklearn_crfsuite
from sklearn.metrics import f1_score

from crfterm import evaluate, extract, read, read_terms, reproduce
from crfterm.experiments import reproducing


@pytest.mark.parametrize(
    ("name", "counts"), [("scicn:dev", (1600, 77808, 6183)), ("resume:train", (3821, 124099, 13440))]
)
def test_sentences_tokens_and_spans(data, name, counts):
    (document,) = read(name)
    assert (document.tokens.sentence_count, len(document.tokens), len(document.spans)) == counts


def test_the_published_resume_baseline(data):
    assert reproduce("resume").measured == pytest.approx(0.9542, abs=0.001)


def test_the_tutorials_features_give_what_they_give_in_sklearn_crfsuite(data):
    def features(rows, at):
        word = rows[at][0]
        found = {"bias": 1.0, "last 2": word[-2:], "last 3": word[-3:], "digits": word.isdigit()}
        for offset in (-1, 0, 1):
            if not 0 <= at + offset < len(rows):
                found[f"edge {offset}"] = True
                continue
            word, pos, _ = rows[at + offset]
            own = [word.lower(), word.istitle(), word.isupper(), pos, pos[:2]]
            found |= {f"{number} at {offset}": value for number, value in enumerate(own)}
        return found

    def corpus(name):
        blocks = (data / "conll2002-es" / name).read_text("utf-8").strip().split("\n\n")
        sentences = [[line.split() for line in block.split("\n")] for block in blocks]
        return [[features(s, at) for at in range(len(s))] for s in sentences], [
            [row[2] for row in s] for s in sentences
        ]

    crf = sklearn_crfsuite.CRF(c1=0.1, c2=0.1, max_iterations=100, all_possible_transitions=True).fit(
        *corpus("esp.train")
    )
    inputs, gold = corpus("esp.testb")
    flat = ([tag for tags in side for tag in tags] for side in (gold, crf.predict(inputs)))
    expected = f1_score(*flat, average="weighted", labels=[tag for tag in crf.classes_ if tag != "O"])
    assert reproduce("conll2002-es").measured == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(("name", "floor"), [("ncbi-disease", 0.815), ("rdtec", 0.72), ("scienceie", 0.305)])
def test_a_quick_experiment_has_not_dropped(data, name, floor):
    assert reproduce(name).measured >= floor


def test_scicn_as_it_is_cut_and_as_raw_text(data):
    result, tagger = reproducing.run("scicn", reproducing.load("scicn"))
    assert result.measured >= 0.68
    (gold,) = read("scicn:dev")
    assert evaluate([gold], [tagger.tag(gold.text)]).span.f1 == pytest.approx(result.measured, abs=0.005)


@pytest.mark.parametrize(
    ("texts", "gold", "at_gold_length", "top"),
    [("scicn:dev", "scicn:dev", 0.5, 0.78), ("acter:en-test-raw", "acter:en-test-raw-terms", 0.4, 0.7)],
)
def test_term_lists_with_no_training(data, texts, gold, at_gold_length, top):
    report = extract(read(texts)).evaluate(read_terms(gold, verbatim=True))
    assert report.f1_at_gold_length >= at_gold_length
    assert report.precision_at[100] >= top
