"""`extract`: the terms of a collection, by a model or by a method."""

import logging
from collections.abc import Iterable
from typing import Any

from crfterm.document import Document, documents_of, texts_of
from crfterm.errors import CrftermError, require_named
from crfterm.tagger import Tagger
from crfterm.terms import methods
from crfterm.terms.from_model import likely_terms
from crfterm.terms.languages import by_language
from crfterm.terms.listing import Ranking
from crfterm.terms.settings import Settings
from crfterm.terms.term_list import TermList
from crfterm.workers import HERE, Workers

_log = logging.getLogger(__name__)


def extract(
    documents: Iterable[str | Document] | str,
    tagger: Tagger | None = None,
    *,
    method: str | None = None,
    language: str | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    **options: Any,
) -> TermList:
    """List the terms of documents. The options are the fields of `Settings`.

    With neither a tagger nor a method, Chinese goes to the built-in model and any other language to `specificity`.
    So do the documents that are not in the script of a tagger's language.
    """
    if not isinstance(tagger, Tagger | None):
        raise CrftermError("the second argument must be a Tagger. Name a method as method=…")
    for name in options:
        require_named("option", name, Settings.__dataclass_fields__)
    settings = Settings(**{**options, "reference": documents_of(options.get("reference", ()))})
    if tagger is not None and method is not None:
        raise CrftermError("give a model or a method, not both")
    workers, groups = Workers(jobs, cluster), by_language(texts_of(documents), language, tagger)
    rankings = []
    for code, texts in groups.items():
        if method == "zhang2005" and code != "zh" and "zh" in groups:
            _log.warning(
                "zhang2005 is for Chinese, so the documents in %s are left out, such as %s",
                code,
                next(iter(texts)).where(),
            )
            continue
        own = tagger if tagger and code == tagger.language else None
        if tagger and not own:
            _log.warning(
                "the model is for %s, so it is not used on the documents in %s, such as %s",
                tagger.language,
                code,
                next(iter(texts)).where(),
            )
        rankings.append(ranking(texts, code, settings, own, method, workers))
    return TermList(rankings, settings)


def ranking(
    texts: Iterable[Document],
    language: str,
    settings: Settings,
    tagger: Tagger | None = None,
    method: str | None = None,
    workers: Workers = HERE,
) -> Ranking:
    """The terms of documents in one language."""
    if tagger is None and (method is not None or language != "zh"):
        return Ranking(methods.run(method or methods.DEFAULT, texts, language, settings, workers), settings)
    tagger = tagger or Tagger.builtin()
    methods.refuse_unused(settings, "a model", ())
    if not tagger.model.feature_set.training.probabilistic:
        raise CrftermError("this model gives no probabilities to rank by. Train it with lbfgs.")
    return Ranking(likely_terms(tagger.model, texts, workers, [*settings.known, *settings.stop]), settings)
