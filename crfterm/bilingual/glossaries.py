"""`bilingual`: the terms of one side of parallel text, with their translations."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from crfterm.bilingual.bitext import Bitext, Side
from crfterm.bilingual.usage import Rendering, Usage, usages
from crfterm.errors import CrftermError
from crfterm.formats.lists.concepts import Concept, Designation
from crfterm.measures.matching import nest
from crfterm.tagger import Tagger
from crfterm.terms.extraction import extract
from crfterm.terms.settings import require_terms


@dataclass(frozen=True)
class Translation:
    source: str
    target: str
    """Empty if none was found."""
    score: float
    """Its share of the evidence for the term's translations."""
    count: int
    """How often the term is translated so."""
    frequency: int
    """How often the term occurs."""
    origin: str
    """client, memory, both, conflict or neither."""
    source_example: str
    target_example: str
    file: str


def translations(
    bitext: Bitext,
    tagger: Tagger | None = None,
    *,
    terms: Sequence[str] | None = None,
    glossary: Mapping[str, Sequence[str]] | None = None,
    top: int | None = None,
    inconsistent: bool = False,
) -> list[Translation]:
    """A row for each translation of each term, a term's best first. `glossary` has a client's translations."""
    if top is not None and top < 1:
        raise CrftermError(f"--top must be at least 1, not {top}")
    if terms is not None and (tagger or (top and not inconsistent)):
        raise CrftermError("--terms lists all the terms that it names, so leave out -m and --top")
    key, target_key = (side.collection.variants.key for side in (bitext.source, bitext.target))
    client: dict[str, list[str]] = {}
    for term, targets in (glossary or {}).items():
        require_terms("a translation in the glossary", targets)
        client[key(term)] = list({target_key(text): text for text in [*client.get(key(term), ()), *targets]}.values())
    if terms is None:
        listed = _terms(bitext, tagger, None if inconsistent else top, list(glossary or ()))
    else:
        require_terms("terms", terms)
        listed = list(dict.fromkeys(terms))
    groups = [
        list(_rows(bitext, term, usage, client.get(key(term), []), target_key))
        for term, usage in zip(
            listed, usages(bitext, listed, [client.get(key(term), []) for term in listed]), strict=True
        )
    ]
    if inconsistent:
        groups = [own for own in (_rivals(rows, bitext.target) for rows in groups) if len(own) > 1]
        groups = sorted(groups, key=lambda rows: -sum(row.count for row in rows[1:]))[:top]
    return [row for rows in groups for row in rows]


def _terms(bitext: Bitext, tagger: Tagger | None, top: int | None, clients: Sequence[str]) -> list[str]:
    """Those that `extract` lists; and with no cut, then the client's that occur."""
    side = bitext.source
    if tagger and tagger.language != side.language:
        raise CrftermError(f"the model is for {tagger.language}, but the source is {side.language}. Give --source.")
    listed = extract([side.prose], tagger, language=side.language, top=top).texts()
    keys = set(map(side.collection.variants.key, listed))
    occurring = [] if top else [clients[number] for number in sorted(set(side.collection.find(clients).strings))]
    others = {own: term for term in reversed(occurring) if (own := side.collection.variants.key(term)) not in keys}
    return [*listed, *reversed(others.values())]


def _rows(
    bitext: Bitext, term: str, usage: Usage, wanted: Sequence[str], key: Callable[[str], str]
) -> Iterator[Translation]:
    def row(rendering: Rendering, origin: str) -> Translation:
        at = rendering.segment if bitext.has_text else None
        shown = (
            ("", "", "") if at is None else (bitext.source.segments[at], bitext.target.segments[at], bitext.files[at])
        )
        return Translation(term, rendering.text, rendering.score, rendering.times, usage.frequency, origin, *shown)

    found = {key(rendering.text): rendering for rendering in usage.renderings}
    clients = {key(text): text for text in wanted}
    agreed = next(iter(found), None) in clients
    for own, text in clients.items():
        rendering = found.pop(own, Rendering(text, 0.0, 0, None))._replace(text=text)
        yield row(rendering, "client" if not usage.renderings else "both" if agreed else "conflict")
    yield from (row(rendering, "memory") for rendering in found.values())
    if not clients and not found:
        yield row(Rendering("", 0.0, 0, usage.segment), "neither")


def _rivals(rows: Sequence[Translation], side: Side) -> list[Translation]:
    """Without those that are only a better one with a word more or less."""
    kept: list[Translation] = []
    for row in rows:
        key = side.collection.variants.key
        nested = any(nest(key(row.target), key(other.target), side.language) for other in kept)
        if not kept or (row.count and (not nested or rows[0].origin == "conflict")):
            kept.append(row)
    return kept


def as_concepts(rows: Sequence[Translation], bitext: Bitext) -> list[Concept]:
    """A concept for each term. Where the client has a translation, the memory's others are only a note."""
    concepts = []
    for term, group in groupby(rows, lambda row: row.source):
        own = list(group)
        chosen = [row for row in own if row.target and (row.origin != "memory" or own[0].origin == "memory")]
        first = Designation(bitext.source.tag, term, "term", own[0].source_example, own[0].file)
        others = [Designation(bitext.target.tag, row.target, "term", row.target_example, row.file) for row in chosen]
        counts = ", ".join(f"{row.target} ({row.count})" for row in own if row.count)
        concepts.append(Concept([first, *others], notes=[f"in the memory: {counts}"] * (len(own) > 1 and bool(counts))))
    return concepts
