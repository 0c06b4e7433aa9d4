"""Ways to find terms that need no training."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

import numpy as np

from crfterm.document import Document, Floats, Ints
from crfterm.errors import CrftermError, require_named
from crfterm.languages.general import has_frequencies
from crfterm.languages.identify import UNSPACED
from crfterm.languages.rules import TokenRules
from crfterm.terms.collection import Collection, word_rules
from crfterm.terms.methods import sang2014, zhang2005
from crfterm.terms.methods.candidates import PATTERNS, Candidates
from crfterm.terms.methods.measures import MEASURES, Measure
from crfterm.terms.methods.specificity import KEEP, PATTERN, specificity
from crfterm.terms.settings import MAX_LENGTH, Found, Settings
from crfterm.terms.shards import Shards, shards_of
from crfterm.workers import Workers

DEFAULT = "specificity"
RANKERS: dict[str, Measure] = {DEFAULT: specificity, **MEASURES}
NAMES = (*RANKERS, "zhang2005", "sang2014")

_OWN_OPTIONS = ("candidates", "seeds", "rerank", "aggregate", "rules")
# These say something of a string that occurs once.
_FOR_RARE_TERMS = ("specificity", "weirdness")
_SMALL = 2_000_000  # tokens. In more text, such strings are too many to hold, and mean little


def run(name: str, documents: Iterable[Document], language: str, settings: Settings, workers: Workers) -> Found:
    for given, names, what in [
        (name, NAMES, "method"),
        (settings.rerank, RANKERS, "measure to rerank by"),
        (settings.candidates, PATTERNS, "kind of candidates"),
    ]:
        if given is not None:
            require_named(what, given, names)
    if (settings.max_length or 0) > MAX_LENGTH:
        raise CrftermError(f"with a method, the limit for --max-length is {MAX_LENGTH}")
    listed = [*settings.known, *settings.stop, *settings.seeds]
    if language in UNSPACED:  # a corpus of characters must still be cut into words
        documents = (document.having(tokens=None) for document in documents)
    if name == "zhang2005":
        refuse_unused(settings, name, ["rules"])
        shards = shards_of(documents, _prepared, TokenRules("zh", "char"), workers, listed)
        if language != "zh" and shards.rows:
            raise CrftermError("zhang2005 is for Chinese. If the text is Chinese, give --language zh.")
        return zhang2005.terms(shards, settings)
    shards = shards_of(documents, _prepared, word_rules(language), workers, listed)
    if name == "sang2014":
        refuse_unused(settings, name, ["aggregate", "candidates"])
        ngrams = _ngrams(shards, settings, 3)
        return sang2014.phrases(ngrams, ngrams.matching(PATTERNS[settings.candidates or "stoplist"]), settings)
    refuse_unused(settings, name, ["candidates", "rerank", *["seeds"] * ("nc-value" in (name, settings.rerank))])
    ngrams = _ngrams(shards, settings, 1 if name in _FOR_RARE_TERMS and shards.rows <= _SMALL else 2)
    usual = PATTERN if name == DEFAULT else PATTERNS["pattern"]
    candidates = ngrams.only(ngrams.matching(PATTERNS[settings.candidates] if settings.candidates else usual))
    scores = RANKERS[name](candidates, settings)
    order = _ranked(candidates, scores, np.arange(len(candidates)))
    kept = scores >= KEEP if name == DEFAULT and settings.rerank is None else np.ones(len(scores), bool)
    if settings.rerank is not None:
        scores = RANKERS[settings.rerank](candidates, settings)
        order = _ranked(candidates, scores, order[: settings.rerank_top or 1000])
    return candidates.found(order, scores[order], kept[order])


def _prepared(rules: TokenRules, documents: list[Document]) -> Collection:
    """A shard, with the slow work done."""
    collection = Collection(documents, rules)
    if rules.unit == "word" and has_frequencies(rules.language):
        _ = collection.classes
    return collection


def refuse_unused(settings: Settings, name: str, used: Sequence[str]) -> None:
    for option in _OWN_OPTIONS:
        if getattr(settings, option) and option not in used:
            raise CrftermError(f"--{option} has no meaning with {name}. Leave it out, or choose another --method.")


def _ngrams(shards: Shards, settings: Settings, min_frequency: int) -> Candidates:
    longest = max(settings.max_length or 5, min(settings.min_length or 0, MAX_LENGTH))
    return Candidates.of(shards, attrgetter("keys"), longest, settings.min_frequency or min_frequency)


def _ranked(candidates: Candidates, scores: Floats, among: Ints) -> Ints:
    """Best first, the more frequent on a tie, and without those that the measure says nothing of."""
    among = among[np.isfinite(scores[among])]
    return among[np.lexsort((candidates.places[among], -candidates.frequency[among], -scores[among].round(9)))]
