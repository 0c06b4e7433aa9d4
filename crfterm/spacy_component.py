"""The spaCy component `crfterm`. spaCy finds it through an entry point, and nothing else imports it."""

import io
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from crfterm.document import Document
from crfterm.formats.files import PathLike
from crfterm.tagger import Tagger
from crfterm.tagging import model_file

_FILE = "model.crfterm"


class TermComponent:
    def __init__(self, model: str, spans_key: str, threshold: float | None) -> None:
        self._model, self._spans_key, self._threshold = model, spans_key, threshold

    @cached_property
    def tagger(self) -> Tagger:
        """Loaded on first use, since a saved pipeline holds the model and no longer needs its path."""
        return self._configured(Tagger.builtin() if self._model == "builtin" else Tagger.load(self._model))

    def __call__(self, doc: Doc) -> Doc:
        return self._marked(doc, self.tagger.tag(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        own, read = tee(docs)
        return map(self._marked, own, self.tagger.tag_all(doc.text for doc in read))

    def to_disk(self, path: PathLike, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(exist_ok=True)
        self.tagger.save(Path(path, _FILE))

    def from_disk(self, path: PathLike, exclude: Iterable[str] = ()) -> "TermComponent":
        self.tagger = self._configured(Tagger.load(Path(path, _FILE)))
        return self

    def to_bytes(self, exclude: Iterable[str] = ()) -> bytes:
        return model_file.to_bytes(self.tagger.model)

    def from_bytes(self, data: bytes, exclude: Iterable[str] = ()) -> "TermComponent":
        self.tagger = self._configured(Tagger(model_file.from_file(io.BytesIO(data), "the pipeline's model")))
        return self

    def _configured(self, tagger: Tagger) -> Tagger:
        return tagger if self._threshold is None else tagger.with_threshold(self._threshold)

    def _marked(self, doc: Doc, tagged: Document) -> Doc:
        """A term that starts or ends inside one of spaCy's tokens grows to hold it."""
        scores: dict[tuple[int, int, str], float | None] = {}
        for term in tagged.spans:
            if (span := doc.char_span(term.start, term.end, alignment_mode="expand")) is not None:
                scores.setdefault((span.start, span.end, term.label), term.probability)
        spans = [Span(doc, start, end, label) for start, end, label in scores]
        doc.spans[self._spans_key] = SpanGroup(
            doc, name=self._spans_key, spans=spans, attrs={"scores": [*scores.values()]}
        )
        return doc


def make(nlp: Language, name: str, model: str, spans_key: str, threshold: float | None) -> TermComponent:
    return TermComponent(model, spans_key, threshold)


Language.factory(
    "crfterm",
    default_config={"model": "builtin", "spans_key": "terms", "threshold": None},
    assigns=["doc.spans"],
    func=make,
)
