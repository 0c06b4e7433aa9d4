"""A CRF term tagger: `read` a corpus, train a `Tagger`, tag documents and `evaluate` the result."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from crfterm.errors import CrftermError
from crfterm.version import VERSION

if TYPE_CHECKING:
    from crfterm.bilingual.glossaries import translations
    from crfterm.bilingual.loading import read_parallel
    from crfterm.bilingual.paraphrasing import paraphrases
    from crfterm.document import Document, Span
    from crfterm.domains.layers import condense
    from crfterm.domains.vocabularies import vocabularies
    from crfterm.experiments.comparing import compare
    from crfterm.experiments.cross_validation import cross_validate
    from crfterm.experiments.reproducing import reproduce
    from crfterm.experiments.scoring import evaluate
    from crfterm.formats.lists.glossary import read_decisions, read_terms
    from crfterm.formats.reading import read
    from crfterm.tagger import Tagger
    from crfterm.terms.extraction import extract
    from crfterm.terms.marking import tag
    from crfterm.terms.supervision import train_from_terms

__all__ = [
    "CrftermError",
    "Document",
    "Span",
    "Tagger",
    "compare",
    "condense",
    "cross_validate",
    "evaluate",
    "extract",
    "paraphrases",
    "read",
    "read_decisions",
    "read_parallel",
    "read_terms",
    "reproduce",
    "tag",
    "train_from_terms",
    "translations",
    "vocabularies",
]
__version__ = VERSION

# Imported on first use, so that `crfterm --help` does not wait for NumPy.
_HOMES = {
    "Document": "document",
    "Span": "document",
    "Tagger": "tagger",
    "condense": "domains.layers",
    "vocabularies": "domains.vocabularies",
    "read_parallel": "bilingual.loading",
    "paraphrases": "bilingual.paraphrasing",
    "translations": "bilingual.glossaries",
    "compare": "experiments.comparing",
    "reproduce": "experiments.reproducing",
    "cross_validate": "experiments.cross_validation",
    "evaluate": "experiments.scoring",
    "extract": "terms.extraction",
    "read": "formats.reading",
    "read_decisions": "formats.lists.glossary",
    "read_terms": "formats.lists.glossary",
    "tag": "terms.marking",
    "train_from_terms": "terms.supervision",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'crfterm' has no attribute {name!r}")
    return getattr(import_module(f"crfterm.{_HOMES[name]}"), name)
