"""Training a tagger from raw text and a term list, or from documents' own keywords."""

import logging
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
from crfterm.languages.rules import TokenRules, default_unit
from crfterm.tagger import Tagger
from crfterm.tagging import problems, review, thresholds, training
from crfterm.tagging.model import Model
from crfterm.tagging.preparing import Options, prepare
from crfterm.tagging.spans import candidates
from crfterm.templates.feature_set import MIN_THRESHOLD
from crfterm.terms.collection import Collection
from crfterm.terms.extraction import ranking
from crfterm.terms.labelling import keywords_of, labelled
from crfterm.terms.languages import in_main_language
from crfterm.terms.settings import Settings, require_terms

_RECALL = 0.8
_ENOUGH = 20
_USUAL_THRESHOLD = 0.05

_log = logging.getLogger(__name__)


def train_from_terms(
    documents: Iterable[Document],
    terms: Sequence[str] = (),
    features: PathLike | None = None,
    *,
    keywords: bool = False,
    decisions: Mapping[str, bool] | None = None,
    dev: Iterable[Document] | None = None,
    overrides: Mapping[str, Any] | None = None,
    language: str | None = None,
    progress: training.Progress = training.silent,
) -> Tagger:
    """Train a tagger that also finds terms which the list lacks. Any spans that the documents have are ignored.

    `decisions` says whether each of some terms was accepted in a review.
    """
    require_terms("terms", terms)
    language, documents = in_main_language(documents_of(documents), language)
    raw = [Document(d.masked(), meta=d.meta, source=d.source, collection=d.collection) for d in documents]
    decisions = decisions or {}
    accepted, rejected = ([term for term, own in decisions.items() if own is kept] for kept in (True, False))
    terms = [term for term in terms if term not in decisions]
    if not decisions or terms or keywords or features or overrides or dev is not None:
        tagger = _train(raw, [*terms, *accepted], rejected, features, keywords, dev, overrides, language, progress)
    elif language == "zh":  # on so few terms, a new CRF would be worse than the one that proposed them
        tagger = Tagger.builtin()
    else:
        proposed = ranking(raw, language, Settings(known=rejected))
        terms = [forms[0] for forms in proposed.forms(np.flatnonzero(proposed.kept))]
        tagger = _train(raw, [*terms, *accepted], rejected, features, keywords, dev, overrides, language, progress)
    return _reviewed(tagger, raw, decisions) if decisions else tagger


def _reviewed(tagger: Tagger, raw: Sequence[Document], decisions: Mapping[str, bool]) -> Tagger:
    before = ranking(raw, tagger.language, Settings(), tagger)
    key = before.shards.variants.key
    decided = {key(term): accepted for term, accepted in decisions.items()}
    known = {number: decided[own] for number, own in enumerate(before.keys) if own in decided}
    if not known:
        raise CrftermError("none of the decided terms is found in the text. Give the documents that they came from.")
    if len(known) < 0.9 * len(decided):
        _log.warning(
            "only %d of the %d decided terms are candidates in this text, and teach it", len(known), len(decided)
        )
    forms = dict(zip(known, before.forms(np.array(list(known))), strict=True))
    variants = {form: known[number] for number, own in forms.items() for form in own}
    scores = np.clip(before.scores[list(known)], 1e-9, 1 - 1e-9)
    usual = [own[0] for own in forms.values()]
    learnt = review.fit(
        tagger.language, {**variants, **decisions}, usual, list(known.values()), np.log(scores / (1 - scores))
    )
    return Tagger(replace(tagger.model, review=learnt))


def _train(
    raw: Sequence[Document],
    terms: Sequence[str],
    rejected: Sequence[str],
    features: PathLike | None,
    keywords: bool,
    dev: Iterable[Document] | None,
    overrides: Mapping[str, Any] | None,
    language: str,
    progress: training.Progress,
) -> Tagger:
    own = [keywords_of(document) if keywords else [] for document in raw]
    if not terms and not any(own):
        raise CrftermError(
            'no document has keywords: neither a "keywords" key, nor a line that starts 关键词： or Keywords:'
        )
    collection = Collection(raw, TokenRules(language, default_unit(language)), chain(terms, *own))
    marked = list(labelled(collection, terms, own, rejected))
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
        dev = prepared.featurizer.cut_all(documents_of(dev))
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
