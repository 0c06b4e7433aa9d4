"""Training a tagger from raw text and a term list, or from documents' own keywords."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from crfterm.document import Document, documents_of
from crfterm.errors import CrftermError
from crfterm.evaluation.scores import terms_of
from crfterm.formats.files import PathLike
from crfterm.languages.forms import term_key
from crfterm.languages.general import has_frequencies
from crfterm.languages.identify import identify, language_code
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.tagger import Tagger
from crfterm.tagging import problems, thresholds, training
from crfterm.tagging.model import Model
from crfterm.tagging.preparing import Options, prepare
from crfterm.tagging.spans import candidates
from crfterm.templates.feature_set import MIN_THRESHOLD
from crfterm.terms.collection import Collection
from crfterm.terms.labelling import keywords_of, labelled
from crfterm.terms.settings import require_terms

_RECALL = 0.8
_ENOUGH = 20
_USUAL_THRESHOLD = 0.05


def train_from_terms(
    documents: Iterable[Document],
    terms: Sequence[str] = (),
    features: PathLike | None = None,
    *,
    keywords: bool = False,
    dev: Iterable[Document] | None = None,
    overrides: Mapping[str, Any] | None = None,
    language: str | None = None,
    progress: training.Progress = lambda stage, done, total: None,
) -> Tagger:
    """Train a tagger that also finds terms which the list lacks. Any spans that the documents have are ignored."""
    require_terms("terms", terms)
    raw = [Document(d.text, meta=d.meta, source=d.source, collection=d.collection) for d in documents_of(documents)]
    own = [keywords_of(document) if keywords else [] for document in raw]
    if not terms and not any(own):
        raise CrftermError(
            'no document has keywords: neither a "keywords" key, nor a line that starts 关键词： or Keywords:'
        )
    language = language_code(language) if language else identify([document.text for document in raw])
    collection = Collection(raw, TokenRules(language, default_unit(language)), chain(terms, *own))
    marked = list(labelled(collection, terms, own))
    if not marked:
        raise CrftermError("none of the terms occurs in the text. Check the list's column, and its language.")
    if (count := len(terms_of(marked))) < _ENOUGH:
        raise CrftermError(
            f"only {count} distinct terms were found in the text, and training needs {_ENOUGH}. "
            "Give more text or more terms, or just mark these with `crfterm tag --glossary`."
        )
    default = "zh-open" if language == "zh" else "portable" if has_frequencies(language) else None
    prepared = prepare(marked, Options(features or default, overrides, language))
    choose: thresholds.Chooser = _by_recall
    if dev is not None:
        dev = [prepared.featurizer.cut(document) for document in documents_of(dev)]
        problems.require_spans(dev, "the dev set")
        choose = partial(thresholds.choose, grid=(*thresholds.THRESHOLDS, 0.07, 0.05, 0.03, 0.02, 0.01))
    model = training.train(prepared, dev, progress, choose)
    return Tagger(replace(model, provenance=replace(model.provenance, labels="term list")))


def _by_recall(model: Model, trials: Iterator[thresholds.Trial], name: str) -> Model:
    """The labels miss most terms, so they cannot show precision. They do show recall, if the terms are new ones."""
    chances = []
    for trial, documents in trials:
        seen = set(trial.terms or ())
        for gold, found in zip(documents, candidates(trial, documents, MIN_THRESHOLD), strict=True):
            likely = {(span.start, span.end): span.probability or 0 for span in found.spans}
            chances += [likely.get((s.start, s.end), 0) for s in gold.spans if term_key(s.text) not in seen]
    if len(chances) < _ENOUGH:
        return thresholds.decided(model, _USUAL_THRESHOLD, "too few terms to hold any out")
    threshold = float(f"{np.clip(np.quantile(chances, 1 - _RECALL), 0.005, 0.5):.2g}")
    return thresholds.decided(model, threshold, f"reached by {_RECALL:.0%} of the new terms in {name}")
