"""The library's front door: train, save, load and tag."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from crfterm.document import Document, documents_of, texts_of
from crfterm.errors import CrftermError
from crfterm.formats.files import PathLike, packaged
from crfterm.tagging import explaining, model_file, problems, streaming, training
from crfterm.tagging.model import Model
from crfterm.tagging.preparing import Options, prepare
from crfterm.templates.feature_set import MIN_THRESHOLD
from crfterm.workers import Workers


@dataclass(frozen=True, repr=False)
class Tagger:
    """A trained term tagger. It never changes, so threads can share it, and it can be sent to another process."""

    model: Model

    @classmethod
    def train(
        cls,
        documents: Iterable[Document],
        features: PathLike | None = None,
        *,
        dev: Iterable[Document] | None = None,
        untyped: bool = False,
        overrides: Mapping[str, Any] | None = None,
        language: str | None = None,
        raw: Iterable[Document] = (),
        progress: training.Progress = training.silent,
    ) -> "Tagger":
        """Train on annotated documents.

        `features` is a shipped set's name or a YAML file, and `overrides` changes keys of it, as in
        `{"training.c2": 3}`. `dev` only chooses the threshold, and `raw` only adds to the n-gram counts.
        """
        prepared = prepare(documents, Options(features, overrides, language, untyped), raw)
        if dev is not None:
            dev = [prepared.featurizer.cut(document) for document in documents_of(dev)]
            problems.check_dev(prepared.documents, dev)
        problems.warn([*prepared.documents, *(dev or ())])
        return cls(training.train(prepared, dev, progress))

    @classmethod
    def load(cls, path: PathLike) -> "Tagger":
        return cls(model_file.load(path))

    @classmethod
    def builtin(cls) -> "Tagger":
        """The Chinese model that comes with crfterm."""
        return cls.load(packaged("data/zh.crfterm"))

    def save(self, path: PathLike) -> None:
        model_file.save(self.model, path)

    @property
    def language(self) -> str:
        return self.model.featurizer.rules.language

    @property
    def labels(self) -> Sequence[str]:
        return self.model.chain.labels

    @property
    def threshold(self) -> float | None:
        """The probability that a span needs; None if the spans are those of the best path."""
        return self.model.threshold

    def with_threshold(self, threshold: float | None) -> "Tagger":
        """The same tagger with another threshold; None for the best path."""
        if threshold is not None:
            settings = self.model.feature_set.training
            if not MIN_THRESHOLD <= threshold <= 1:
                raise CrftermError(f"a threshold must be from {MIN_THRESHOLD} to 1, but is {threshold}")
            if not settings.probabilistic:
                raise CrftermError(f"a model trained with {settings.algorithm} has no probabilities for a threshold")
        provenance = replace(self.model.provenance, decoding="set after training")
        return Tagger(replace(self.model, threshold=threshold, provenance=provenance))

    def tag(self, text: str | Document) -> Document:
        """The document with the tagger's spans in place of any that it had."""
        return next(self.tag_all([text]))

    def tag_all(self, texts: Iterable[str | Document], jobs: int = 1, cluster: str | None = None) -> Iterator[Document]:
        """Tag lazily, in batches and in order: in `jobs` processes, or on the Dask `cluster` at an address."""
        return streaming.tag_stream(self.model, texts_of(texts), Workers(jobs, cluster))

    def explain(self, text: str | Document) -> list[explaining.Decision]:
        """Why each token gets its tag."""
        return explaining.explain(self.model, next(texts_of([text])))

    def __repr__(self) -> str:
        return f"<Tagger {self.model.provenance.features}: {', '.join(self.labels)}>"
