import pytest

from crfterm import CrftermError
from crfterm.templates import loading
from crfterm.templates.template import show_template

BASE = "columns:\n  char: {kind: text}\n  pos: {kind: pos}\ntemplates:\n  - char[0]\n"


@pytest.mark.parametrize("name", loading.shipped())
def test_shipped_sets_load_and_use_all_their_columns(name):
    feature_set = loading.load(name).feature_set
    assert feature_set.needed.keys() == feature_set.columns.keys()


def test_ranges_expand_to_every_combination(write):
    loaded = loading.load(write("f.yaml", BASE + "  - char[-1..0]  pos[+1..2]\n  - char[0..1]\n  - bias\n"))
    assert list(map(show_template, loaded.feature_set.expanded)) == [
        "char[0]", "char[-1] pos[1]", "char[-1] pos[2]", "char[0] pos[1]", "char[0] pos[2]", "char[1]", "bias",
    ]  # fmt: skip


def test_yaml_scalars_mean_what_they_say(write):
    feature_set = loading.load(write("f.yaml", BASE + "language: no\nfold: no\ntraining: {c2: 1e-3}")).feature_set
    assert (feature_set.language, feature_set.fold, feature_set.training.c2) == ("no", False, 0.001)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BASE + "  - pso[0]", 'f.yaml:6: no column named "pso". Did you mean "pos"'),
        (BASE + "  - char[17]", "f.yaml:6: .*±16"),
        (BASE + "  - char[2..1]", "f.yaml:6: .*backwards"),
        (BASE + "  - char", "f.yaml:6: cannot read the template"),
        (BASE + "  - " + "char[-9..9] " * 9, "f.yaml:6: too many templates"),
        (BASE + "  - %x[0,0]", "f.yaml:6: not valid YAML"),
        (BASE + "trainig: {}", 'f.yaml:6: no key named "trainig" here. Did you mean "training"'),
        (BASE.replace("templates", "template"), 'f.yaml:4: .*Did you mean "templates"'),
        (BASE + "training:\n  c2: abc", 'f.yaml:7: c2 should be a valid number, but is "abc"'),
        (BASE + "training: {c2: inf}", "f.yaml:6: c2 should be a finite"),
        (BASE + "training: {max_iterations: 1e3}", "f.yaml:6: max_iterations should be a valid integer"),
        (BASE + "training: {algorithm: ap, c1: 1}", "f.yaml:6: only lbfgs takes c1"),
        (BASE + "decoding: 2", "f.yaml:6: decoding must be"),
        (BASE + "scheme: given", "f.yaml:6: .*constraints: false"),
        (BASE + "unit: char\nunit: word", 'f.yaml:7: "unit" is given twice'),
        (BASE + "a: &a [x]\nb: [*a, *a]", "f.yaml:7: YAML aliases"),
        (BASE + "extends: f.yaml", "f.yaml:6: .*extends itself"),
        (BASE.replace("kind: pos", "kind: poss"), 'f.yaml:3: no kind of column named "poss". Did you mean "pos"'),
        (BASE.replace("{kind: pos}", "pos"), "f.yaml:3: .*needs a kind"),
        (BASE.replace("kind: pos", "kind: prefix"), 'f.yaml:3: the key "length" is missing'),
        (BASE.replace("kind: pos", "kind: pmi, bin: [1]"), 'f.yaml:3: .*Did you mean "bins"'),
        (BASE.replace("kind: pos", "kind: pmi, bins: [2, 1]"), "f.yaml:3: bins must rise"),
        (BASE.replace("kind: pos", "kind: lower, of: pos"), "f.yaml:3: .*made of itself"),
        (BASE.replace("kind: pos", "kind: lower, of: chr"), 'f.yaml:3: .*Did you mean "char"'),
        (BASE.replace("kind: pos", "kind: regex, pattern: '('"), "f.yaml:3: not a regular expression"),
        ("", "f.yaml: a feature set must have"),
        pytest.param("a: " + "[" * 9999, "f.yaml:1: the limit for nesting", id="deep"),
        pytest.param("#" * 1_000_001, "limit for a feature set is 1 MB", id="large"),
    ],
)
def test_errors_give_the_line_and_the_fix(write, content, message):
    with pytest.raises(CrftermError, match=message):
        loading.load(write("f.yaml", content))


def test_extends_and_overrides(write):
    write("sets/base.yaml", BASE + "training: {c1: 1, c2: 2}")
    path = write("sets/f.yaml", "extends: base.yaml\ncolumns:\n  g: {kind: glossary, files: g.txt}\ntemplates:\n- g[0]")
    feature_set = loading.load(path, {"training.c2": 3, "columns.pos": "{kind: pmi, bins: [1, 2]}"}).feature_set
    assert (feature_set.templates, feature_set.training.c1, feature_set.training.c2) == (["char[0]", "g[0]"], 1, 3)
    assert feature_set.columns["pos"].bins == [1, 2]
    assert feature_set.columns["g"].files == [str(path.with_name("g.txt"))]
    with pytest.raises(CrftermError, match=r'--set training.cc2: .*Did you mean "c2"'):
        loading.load(path, {"training.cc2": 3})
