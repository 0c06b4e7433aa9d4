"""Zhang, Xu, Hou and Fan (2005): Chinese terms by the mutual information of a string's two longest substrings."""

import numpy as np

from crfterm.document import Floats
from crfterm.errors import CrftermError
from crfterm.formats import yaml_tree
from crfterm.formats.files import PathLike, packaged, sources
from crfterm.languages import chinese
from crfterm.measures import unithood
from crfterm.table import Column
from crfterm.terms.collection import Collection
from crfterm.terms.methods.candidates import Candidates
from crfterm.terms.settings import Found, Settings
from crfterm.terms.shards import Shards


class Rules(yaml_tree.Settings):
    """data/zhang2005.yaml says what each is."""

    threshold: float
    threshold_characters: int
    separators: list[str]
    dictionary_words: bool
    prefixes: list[str]
    suffixes: list[str]
    needs: list[str]
    ends_with: list[str]
    never_starts_with: list[str]
    never_holds: list[str]


def read_rules(path: PathLike | None) -> Rules:
    """The shipped rules, with any that a user's file gives in their place."""
    settings: dict[str, yaml_tree.Node] = {}
    shipped = packaged("data/zhang2005.yaml")
    for source in [*sources(shipped), *(sources(path) if path else ())]:
        tree = yaml_tree.parse(source.text(), source.name)
        if not isinstance(tree.value, dict):
            raise CrftermError(f"{tree.where}: the rules must be keys with values, such as `prefixes: [基于, 可以]`")
        settings |= tree.value
    return yaml_tree.validated(Rules, yaml_tree.Node(settings, tree.where))


def terms(shards: Shards, settings: Settings) -> Found:
    """The shards must be cut into characters."""
    rules = read_rules(settings.rules)

    def units(collection: Collection) -> Column:
        return collection.keys.map(lambda key: "" if key.isdigit() or key in rules.separators else key)

    ngrams = Candidates.of(shards, units, settings.max_length or 10, settings.min_frequency or 3)
    candidates = ngrams.only(ngrams.lengths > 1)
    scores = mutual_information(candidates)
    strings = candidates.keys()
    order = np.lexsort((-candidates.frequency, -scores.round(9)))
    order = order[np.array([_passes(strings[number], rules) for number in order.tolist()], bool)]
    threshold = rules.threshold + np.log2(max(candidates.counts.total, 1) / max(rules.threshold_characters, 1))
    return candidates.found(order, scores[order], scores[order] >= threshold)


def mutual_information(candidates: Candidates) -> Floats:
    """log2 p(c) / (p(a)·p(b)), where a is c without its last character and b is c without its first."""
    a, b = candidates.cuts[0, candidates.lengths - 2, np.arange(len(candidates))], candidates.cuts[1, 0]
    return unithood.pmi(candidates.frequency, a, b, candidates.counts.total)


def _passes(string: str, rules: Rules) -> bool:
    if (chinese.zipf(string) > 0 and not rules.dictionary_words) or string.startswith(tuple(rules.prefixes)):
        return False
    words = chinese.words(string)
    tags = [chinese.part_of_speech(word) for word in words]
    return (
        not string.endswith(tuple(rules.suffixes))
        and any(tag in rules.needs for tag in tags)
        and tags[-1] in rules.ends_with
        and tags[0] not in rules.never_starts_with
        and not any(tag in rules.never_holds for tag in tags)
    )
