"""A feature set bound to a language, a way of cutting, glossaries and counts: it turns sentences into columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version

from crfterm.document import Document
from crfterm.errors import CrftermError
from crfterm.languages.cutting import cut_all
from crfterm.languages.rules import TokenRules, unit_of
from crfterm.measures.counts import NgramCounts
from crfterm.measures.glossary import Glossary
from crfterm.spool import Spool
from crfterm.table import Column, Table
from crfterm.templates.columns.statistical import Counted
from crfterm.templates.feature_set import FeatureSet
from crfterm.templates.sheet import Resources, Sheet

_UNITS = {"char": "characters", "word": "words"}


@dataclass(frozen=True)
class Featurizer:
    feature_set: FeatureSet
    rules: TokenRules
    resources: Resources

    def cut(self, document: Document, *, around_spans: bool = False) -> Document:
        """The document with tokens of the kind that the templates were written for."""
        return self.cut_all([document], around_spans=around_spans)[0]

    def cut_all(self, documents: Sequence[Document], *, around_spans: bool = False) -> list[Document]:
        for document in documents:
            self.check(document)
        return cut_all(documents, self.rules, around_spans=around_spans)

    def check(self, document: Document) -> None:
        given, wanted = document.given_tokens, self.feature_set.input_columns
        if wanted and given is None:
            raise CrftermError(
                f"{document.where()}: the feature set reads input column {wanted}, so it cannot take raw text. "
                "Give a column file; if it has no tags, add --from tokens."
            )
        if given is not None:
            if len(given.columns) < wanted:
                raise CrftermError(
                    f"{document.where()}: the feature set reads input column {wanted}, but this file has "
                    f"{len(given.columns)} between the token and the tag. If it has no tags, add --from tokens."
                )
            unit = unit_of(given.texts(document.text, 5000), self.rules.language)
            if unit not in (None, self.rules.unit):
                raise CrftermError(
                    f"{document.where()}: this corpus is cut into {_UNITS[str(unit)]}, but the model's tokens are "
                    f"{_UNITS[self.rules.unit]}. Use corpora that are cut alike, or raw text."
                )

    def columns(self, table: Table) -> dict[str, Column]:
        sheet = self._sheet(table)
        return {name: sheet[name] for name in self.feature_set.seen}

    def counted_over(self, batches: Iterable[Sequence[Document]]) -> "Featurizer":
        """The same, with its counts taken from batches of documents that are cut."""
        if not self.ngram_lengths:
            return self
        sheets = map(self._sheet, map(Table.of, batches))
        units = Spool({name: sheet.units(name) for name in self.ngram_lengths} for sheet in sheets)
        counts = {
            name: NgramCounts.of_shards((each[name] for each in units), length)
            for name, length in self.ngram_lengths.items()
        }
        return replace(self, resources=replace(self.resources, counts=counts))

    def fitted(self, documents: Sequence[Document], raw: Sequence[Document]) -> "Featurizer":
        """The same, with what it stores of its training data: counts, and the terms."""
        counted = self.counted_over([documents, raw])
        known = Glossary.of_spans(documents, self.rules) if self.feature_set.reads_terms else None
        return replace(counted, resources=replace(counted.resources, known=known))

    def self_counted(self, collections: Sequence[Sequence[Document]]) -> dict[str, Column]:
        """The columns of collections that each see their own counts and no others."""
        return self._joined([self.counted_over([each]).columns(Table.of(each)) for each in collections])

    def cross_fitted(self, blocks: Sequence[Sequence[Document]], raw: Sequence[Document]) -> dict[str, Column]:
        """The columns of training text, each block seeing only the counts and terms of the other blocks and of `raw`.

        A new document will not see its own counts either, so the CRF learns from values like those it will get.
        """
        if not self.ngram_lengths and not self.feature_set.reads_terms:
            return self.columns(Table.of(document for block in blocks for document in block))
        parts = []
        for block in blocks:
            others = [document for other in blocks if other is not block for document in other]
            parts.append(self.fitted(others, raw).columns(Table.of(block)))
        return self._joined(parts)

    @property
    def counts_input(self) -> bool:
        """Whether its counts are to be taken from each collection that it is given."""
        return self.feature_set.statistics == "input" and bool(self.ngram_lengths)

    @property
    def ngram_lengths(self) -> Mapping[str, int]:
        """For each column that is counted, the longest n-gram needed."""
        lengths: dict[str, int] = {}
        for kind in self.feature_set.needed.values():
            if isinstance(kind, Counted):
                lengths[kind.counted] = max(kind.longest, lengths.get(kind.counted, 0))
        return lengths

    def libraries(self) -> dict[str, str]:
        """The installed versions of the packages whose data the features depend on."""
        names = {name for kind in self.feature_set.needed.values() for name in kind.libraries(self.rules)}
        if self.rules.language == "zh":
            names |= {"opencc"} if self.feature_set.fold else set()
            names |= {"rjieba"} if self.rules.unit == "word" else set()
        return {name: version(name) for name in sorted(names)}

    def _joined(self, parts: Sequence[Mapping[str, Column]]) -> dict[str, Column]:
        return {name: Column.join([part[name] for part in parts]) for name in self.feature_set.seen}

    def _sheet(self, table: Table) -> Sheet:
        return Sheet(table, self.feature_set.columns, self.rules, self.feature_set.fold, self.resources)
