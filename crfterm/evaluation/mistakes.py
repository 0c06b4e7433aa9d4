"""Errors by kind, each with its count and an example in context."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from crfterm.document import UNTYPED, Document, Span
from crfterm.evaluation.scores import Pair

KINDS = ("missed", "spurious", "wrong boundary", "wrong label")
_CONTEXT = 12


@dataclass(frozen=True)
class Mistake:
    kind: str
    gold: str
    predicted: str
    count: int
    around: tuple[str, str, str]
    """The text before, at and after the first occurrence."""
    where: str

    @property
    def context(self) -> str:
        """The first occurrence, in brackets among its nearest neighbours."""
        before, own, after = self.around
        reach = _CONTEXT * (2 if own.isascii() and " " in before[-1:] + own + after[:1] else 1)
        return " ".join(f"{before[-reach:]}[{own}]{after[:reach]}".split())

    def as_dict(self) -> dict[str, str | int]:
        return {key: getattr(self, key) for key in ("kind", "gold", "predicted", "count", "context", "where")}


def mistakes(pairs: Sequence[Pair]) -> list[Mistake]:
    """Every distinct error, commonest first."""
    counts: Counter[tuple[str, str, str]] = Counter()
    examples = {}
    for gold, predicted in pairs:
        for kind, right, found in _errors(gold, predicted):
            typed = kind == "wrong label"
            key = (kind, _show(right, typed), _show(found, typed))
            counts[key] += 1
            if key not in examples:
                span = (right or found)[0]
                examples[key] = Mistake(*key, 0, _around(gold.text, span), gold.where(span.start))
    return [replace(examples[key], count=count) for key, count in counts.most_common()]


def _errors(gold: Document, predicted: Document) -> Iterator[tuple[str, list[Span], list[Span]]]:
    """One error for each gold span that was not found, and one for each wrong span that touches none of those."""
    right, found = ({(s.start, s.end, s.label): s for s in document.spans} for document in (gold, predicted))
    wrong = [span for key, span in found.items() if key not in right]
    wrong_at: dict[int, list[Span]] = {}
    for span in wrong:
        for offset in range(span.start, span.end):
            wrong_at.setdefault(offset, []).append(span)
    explained: set[Span] = set()
    for span in (span for key, span in right.items() if key not in found):
        near = list(dict.fromkeys(s for offset in range(span.start, span.end) for s in wrong_at.get(offset, ())))
        same = [other for other in near if (other.start, other.end) == (span.start, span.end)]
        yield "wrong label" if same else "wrong boundary" if near else "missed", [span], same or near
        explained.update(same or near)
    yield from (("spurious", [], [span]) for span in wrong if span not in explained)


def _show(spans: Sequence[Span], typed: bool) -> str:
    shown = (f"{s.text} ({s.label})" if typed and s.label != UNTYPED else s.text for s in spans)
    return " + ".join(" ".join(text.split()) for text in shown)


def _around(text: str, span: Span) -> tuple[str, str, str]:
    before = text[max(0, span.start - 4 * _CONTEXT) : span.start].rpartition("\n")[2]
    return before, span.text, text[span.end : span.end + 4 * _CONTEXT].partition("\n")[0]
