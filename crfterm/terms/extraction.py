"""`extract`: the terms of a collection, by a model or by a method."""

import logging
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, overload

import regex

from crfterm.document import Document, Ints, documents_of, texts_of
from crfterm.errors import CrftermError, quote, suggest
from crfterm.evaluation.lists import ListReport, list_report
from crfterm.languages.forms import CJK
from crfterm.languages.identify import identify, language_code, unspaced_language
from crfterm.tagger import Tagger
from crfterm.terms import methods
from crfterm.terms.collection import Collection
from crfterm.terms.from_model import likely_terms
from crfterm.terms.listing import Ranking, Term
from crfterm.terms.settings import Settings, require_terms

_UNSPACED = regex.compile(f"[{CJK}]")


class TermList(Sequence[Term]):
    """The terms that were listed, best first."""

    def __init__(self, ranking: Ranking, method: str) -> None:
        self.ranking = ranking
        self.method = method

    def __len__(self) -> int:
        return len(self._listed)

    @overload
    def __getitem__(self, index: int) -> Term: ...
    @overload
    def __getitem__(self, index: slice) -> list[Term]: ...
    def __getitem__(self, index: int | slice) -> Term | list[Term]:
        if isinstance(index, slice):
            return [self.ranking.term(number) for number in self._listed[index].tolist()]
        return self.ranking.term(int(self._listed[index]))

    def evaluate(self, gold: Sequence[str]) -> ListReport:
        """Score the list, and the whole ranking behind it, against a list of the right terms."""
        require_terms("gold", gold)
        ranking = self.ranking
        forms = [ranking.forms(number) for number in range(len(ranking))]
        found = ranking.collection.find(gold)
        texts = ranking.collection.texts(found.firsts, found.stops)
        occurrences = [(gold[number], text) for number, text in zip(found.strings.tolist(), texts, strict=True)]
        return list_report(forms, self._listed.tolist(), gold, occurrences)

    @cached_property
    def _listed(self) -> Ints:
        return self.ranking.listed()


def extract(
    documents: Iterable[str | Document] | str,
    tagger: Tagger | None = None,
    *,
    method: str | None = None,
    language: str | None = None,
    **options: Any,
) -> TermList:
    """List the terms of documents. The options are the fields of `Settings`.

    With neither a tagger nor a method, Chinese goes to the built-in model and any other language to `specificity`.
    """
    texts = list(texts_of(documents))
    if not isinstance(tagger, Tagger | None):
        raise CrftermError("the second argument must be a Tagger. Name a method as method=…")
    _warn_of_mixed_scripts(texts)
    for name in options.keys() - Settings.__dataclass_fields__.keys():
        raise CrftermError(f"no option named {quote(name)}. {suggest(name, Settings.__dataclass_fields__)}")
    settings = Settings(**{**options, "reference": documents_of(options.get("reference", ()))})
    if tagger is not None and method is not None:
        raise CrftermError("give a model or a method, not both")
    if tagger is None:
        language = language_code(language) if language else identify([document.text for document in texts])
        if method is not None or language != "zh":
            method = method or methods.DEFAULT
            return TermList(Ranking(*methods.run(method, texts, language, settings), settings), method)
        tagger = Tagger.builtin()
    methods.refuse_unused(settings, "a model", ())
    if not tagger.model.feature_set.training.probabilistic:
        raise CrftermError("this model gives no probabilities to rank by. Train it with lbfgs.")
    featurizer = tagger.model.featurizer
    collection = Collection(map(featurizer.cut, texts), featurizer.rules, [*settings.known, *settings.stop])
    return TermList(Ranking(collection, likely_terms(tagger.model, collection), settings), "model")


def _warn_of_mixed_scripts(documents: Sequence[Document]) -> None:
    # Chinese with much code in it is still Chinese, so only a document with none at all counts as another language.
    kinds = {_UNSPACED.search(d.text) is None: d for d in documents if len(d.text) > 200}
    if len(kinds) > 1 and unspaced_language([kinds[False].text]):
        logging.getLogger(__name__).warning(
            "%s and %s are in different languages, and only one is handled well. Extract each language by itself.",
            *(document.where() for document in kinds.values()),
        )
