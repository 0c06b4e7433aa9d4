import pytest

from crfterm.languages.identify import identify
from crfterm.languages.kazakh import stem


@pytest.mark.parametrize(
    ("word", "lemma"),
    [("кітабы", "кітап"), ("балаларымызға", "бала"), ("елдің", "ел"), ("келмеді", "кел"), ("оның", "ол"), ("су", "су")],
)
def test_stems(word, lemma):
    assert stem(word) == lemma


def test_agreement_with_a_treebanks_lemmas(data):
    rows = [line.split("\t") for line in (data / "kazakh/kk_ktb-ud-test.conllu").read_text("utf-8").splitlines()]
    words = [(row[1].lower(), row[2].lower()) for row in rows if row[0].isdigit() and any(map(str.isalpha, row[1]))]
    assert sum(stem(word) == lemma for word, lemma in words) / len(words) >= 0.7


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Қазақстан үкіметі жаңа бағдарлама қабылдады.", "kk"),
        ("Le rotor de cette éolienne est dans un champ et il tourne avec le vent.", "fr"),
        ("Der Rotor der Anlage ist nicht mit dem Netz verbunden und steht.", "de"),
    ],
)
def test_languages_are_told_apart(text, code):
    assert identify([text]) == code
