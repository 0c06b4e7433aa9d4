"""Fitting a feature set to a corpus: its language, its way of cutting, and its glossaries."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crfterm.document import Document, Labels, documents_of
from crfterm.errors import CrftermError, quote
from crfterm.formats.files import PathLike
from crfterm.formats.lists import glossary
from crfterm.languages import cutting
from crfterm.languages.forms import fold
from crfterm.languages.identify import OTHER, UNSPACED, identify, language_code
from crfterm.languages.rules import TokenRules, Unit, default_unit, learn_rules, unit_of
from crfterm.measures.glossary import Glossary
from crfterm.table import Column
from crfterm.tagging import splitting
from crfterm.templates import loading
from crfterm.templates.columns.lexical import GlossaryHit
from crfterm.templates.feature_set import FeatureSet
from crfterm.templates.featurizer import Featurizer
from crfterm.templates.sheet import Resources

_CROSS_FIT_BLOCKS = 10

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    """What a user chooses about training, apart from the data."""

    features: PathLike | None = None
    overrides: Mapping[str, Any] | None = None
    language: str | None = None
    untyped: bool = False

    def feature_set_for(self, documents: Sequence[Document]) -> tuple[loading.Loaded, str]:
        """The feature set, and the language: as given, else as the feature set says, else as it looks."""
        given = self.language and language_code(self.language)
        looks = given or identify([document.text for document in documents])
        loaded = loading.load(self.features or loading.default_name(looks), self.overrides)
        stated = loaded.feature_set.language
        if stated and not given and (stated in UNSPACED) != (looks in UNSPACED):
            seems = "not to be Chinese" if looks == OTHER else f"to be {quote(looks)}"
            raise CrftermError(
                f"{loaded.tree.locate(('language',))}: the feature set is for {quote(stated)}, but the corpus "
                f"seems {seems}. Use --features {loading.default_name(looks)}, or insist with --language {stated}."
            )
        return loaded, given or stated or looks


@dataclass(frozen=True)
class Prepared:
    name: str
    featurizer: Featurizer
    """Without counts as yet."""
    documents: list[Document]
    """Cut, and none of them empty."""
    raw: list[Document]
    """More text to count over."""

    def examples(self) -> tuple[list[Document], dict[str, Column]]:
        """The documents that the CRF is fitted on, and their columns."""
        if self.featurizer.counts_input:
            # Each collection twice: whole, and as short texts, since a user may tag one file alone.
            whole = splitting.by_collections(self.documents)
            collections = whole + [text for collection in whole for text in splitting.short_texts(collection)]
            return [d for collection in collections for d in collection], self.featurizer.self_counted(collections)
        undivided = any(document.tokens and document.tokens.undivided for document in self.documents)
        split = splitting.split if undivided or len(self.documents) == 1 else splitting.by_documents
        return self.documents, self.featurizer.cross_fitted(split(self.documents, _CROSS_FIT_BLOCKS), self.raw)


def prepare(documents: Iterable[Document], options: Options, raw: Iterable[Document] = ()) -> Prepared:
    labels = Labels(options.untyped)
    documents = [document.relabelled(labels) for document in documents_of(documents)]
    if not any(document.text.strip() for document in documents):
        raise CrftermError("the corpus has no sentences")
    loaded, language = options.feature_set_for(documents)
    rules = token_rules(documents, language, loaded.feature_set.unit)
    featurizer = _featurizer(loaded, rules)
    raw = documents_of(raw)
    if raw and featurizer.counts_input:
        raise CrftermError("with `statistics: input` each collection has its own counts, so leave out --raw")
    cut = featurizer.cut_all(documents, around_spans=True)
    return Prepared(loaded.name, featurizer, [d for d in cut if d.tokens], _new_sentences(raw, cut, rules))


def _new_sentences(raw: Sequence[Document], corpus: Sequence[Document], rules: TokenRules) -> list[Document]:
    """The sentences of raw text that the corpus lacks. Through the others it would see its own counts."""

    def sentences(documents: Sequence[Document]) -> Iterator[tuple[str, Document]]:
        for document in (cutting.cut(Document(d.text), rules) for d in documents):
            for number in range(document.tokens.sentence_count if document.tokens else 0):
                sentence = document.sentences(number, number + 1)
                yield "".join(fold(sentence.text).split()), sentence

    known = dict(sentences(corpus)) if raw else {}
    return [sentence for key, sentence in sentences(raw) if key not in known]


def token_rules(documents: Sequence[Document], language: str, unit: Unit | None = None) -> TokenRules:
    """How raw text is to be cut: as the documents that came cut were, if there are any."""
    tokens = [text for d in documents if d.given_tokens is not None for text in d.given_tokens.texts(d.text)]
    if not tokens:
        return TokenRules(language, unit or default_unit(language))
    shown = unit_of(tokens, language) or unit or default_unit(language)
    if unit not in (None, shown):
        _log.warning("the feature set says `unit: %s`, but the corpus is cut by %s, and that is kept", unit, shown)
    return learn_rules(tokens, language, shown)


def _featurizer(loaded: loading.Loaded, rules: TokenRules) -> Featurizer:
    columns = dict(loaded.feature_set.columns)
    glossaries = {}
    for name, kind in loaded.feature_set.needed.items():
        try:
            kind.check(rules)
            if isinstance(kind, GlossaryHit):
                if not kind.files:
                    raise CrftermError(f"the glossary has no files. Add --set columns.{name}.files=FILE")
                terms = [
                    term
                    for file in kind.files
                    for term in glossary.read_terms(file, kind.column, kind.sheet, rules.language)
                ]
                glossaries[name] = Glossary(terms, rules)
        except CrftermError as error:
            raise CrftermError(f"{loaded.tree.locate(('columns', name))}: {error}") from None
    for name, kind in columns.items():  # a model holds its glossaries, and refers to no path
        if isinstance(kind, GlossaryHit):
            columns[name] = kind.model_copy(update={"files": [Path(file).name for file in kind.files]})
    settings = {**loaded.feature_set.model_dump(), "columns": columns, "language": rules.language, "unit": rules.unit}
    return Featurizer(FeatureSet.model_validate(settings), rules, Resources(glossaries))
