"""The kinds of column. A new kind is one class with a `compute` method, listed in `AnyKind`."""

from typing import Annotated, get_args

from pydantic import Field

from crfterm.templates.columns.base import Kind
from crfterm.templates.columns.company import Capitals, Compounding, DomainSimilarity, UsualNeighbour
from crfterm.templates.columns.lexical import GeneralFrequency, GlossaryHit, KnownTerm, Lemma, Pos, Word, WordEdge
from crfterm.templates.columns.nearby import Abbreviation, LongForm, Repeat
from crfterm.templates.columns.spelling import (
    Input,
    Length,
    Lower,
    Prefix,
    Radical,
    Regex,
    Shape,
    Suffix,
    Text,
)
from crfterm.templates.columns.statistical import BranchingEntropy, CollectionSize, CValue, Frequency, Pmi, Weirdness

AnyKind = Annotated[
    Text | Lower | Prefix | Suffix | Shape | Regex | Length | Input | Radical | Abbreviation
    | Pos | Word | WordEdge | GlossaryHit | GeneralFrequency | Lemma | KnownTerm
    | Repeat | LongForm
    | Frequency | Pmi | CValue | BranchingEntropy | Weirdness | CollectionSize
    | Capitals | Compounding | DomainSimilarity | UsualNeighbour,
    Field(discriminator="kind"),
]  # fmt: skip

KINDS: dict[str, type[Kind]] = {
    get_args(kind.model_fields["kind"].annotation)[0]: kind for kind in get_args(get_args(AnyKind)[0])
}
