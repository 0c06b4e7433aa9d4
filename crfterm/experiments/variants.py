"""What `tune` and `ablate` try. Each list starts with the feature set as it is, which the rest are compared with."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, product
from math import prod

from crfterm.errors import CrftermError, quote, suggest
from crfterm.experiments.trials import Variant
from crfterm.templates.feature_set import FeatureSet
from crfterm.templates.template import show_template

MAX_VARIANTS = 256
SHARES = (0.1, 0.25, 0.5, 0.75)


def grid(feature_set: FeatureSet, values: Mapping[str, Sequence[object]]) -> list[Variant]:
    """Every combination of the values; with none, of three penalties round the set's own c2, with and without c1."""
    training = feature_set.training
    if not values:
        if not training.probabilistic:
            raise CrftermError(f"{training.algorithm} has no penalties to tune. Say what to try with --grid.")
        values = {"training.c2": [f"{(training.c2 or 0.1) * factor:g}" for factor in (0.2, 1, 5)]}
        if training.algorithm == "lbfgs":
            values = {"training.c1": ["0", f"{training.c1 or 0.1:g}"], **values}
    _limit(prod(map(len, values.values())))
    own = {f"training.{key}": f"{value:g}" for key, value in training.model_dump().items() if isinstance(value, float)}
    choices = [dict(zip(values, map(str, choice), strict=True)) for choice in product(*values.values())]
    new = [choice for choice in choices if not choice.items() <= own.items()]
    return [Variant("as given"), *(Variant(" ".join(map("=".join, each.items())), each) for each in new)]


def left_out(feature_set: FeatureSet, names: Sequence[str] = (), combine: bool = False) -> list[Variant]:
    """Without each of the named columns in turn, or each combination. A name may be a kind, and `+` joins names."""
    groups = {name: _columns(feature_set, name) for name in names or feature_set.seen}
    _limit(2 ** len(groups) if combine else len(groups))
    subsets = [each for size in range(1, len(groups) + 1 if combine else 2) for each in combinations(groups, size)]
    variants = [
        Variant(f"without {', '.join(each)}", _without(feature_set, {column for n in each for column in groups[n]}))
        for each in subsets
    ]
    return [Variant("all columns"), *variants]


def learning_curve() -> list[Variant]:
    return [Variant("100%"), *(Variant(f"{share:.0%}", share=share) for share in reversed(SHARES))]


def _columns(feature_set: FeatureSet, group: str) -> set[str]:
    """The columns that a name stands for. One that no template reads stands for those that are made of it."""
    kinds = {name: str(feature_set.columns[name].kind) for name in feature_set.needed}
    columns = set()
    for name in map(str.strip, group.split("+")):
        own = {name} if name in kinds else {column for column, kind in kinds.items() if kind == name}
        hidden = own - {*feature_set.seen}
        own |= {column for column in feature_set.seen if hidden & {*feature_set.lineage(column)}}
        if not own:
            known = dict.fromkeys([*kinds, *kinds.values()])
            raise CrftermError(
                f"no template reads a column, or kind of column, named {quote(name)}. {suggest(name, known)}"
            )
        columns |= own
    return columns


def _without(feature_set: FeatureSet, columns: Collection[str]) -> dict[str, list[str]]:
    """A template loses those cells and keeps its others. One that is left the same as another is dropped."""
    lines = [show_template(tuple(c for c in each if c.column not in columns)) for each in feature_set.expanded]
    whole = [not any(cell.column in columns for cell in each) for each in feature_set.expanded]
    named = [number for number in range(len(feature_set.names)) if whole[number]]
    rest = [line for number, line in enumerate(lines) if number not in named and (whole[number] or line != "bias")]
    return {"templates": [lines[n] for n in named] + rest or ["bias"], "names": [feature_set.names[n] for n in named]}


def _limit(count: int) -> None:
    if count > MAX_VARIANTS:
        raise CrftermError(f"that makes {count} variants to train, and the limit is {MAX_VARIANTS}")
