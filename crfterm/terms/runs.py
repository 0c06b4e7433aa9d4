"""Long runs over many files: going on past bad ones, and tagging into a folder as one stream."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from crfterm.document import Document
from crfterm.formats.files import Source
from crfterm.formats.mirror import Mirror
from crfterm.formats.output import encoded, write
from crfterm.formats.reading import Corpus
from crfterm.languages.batches import PIECE
from crfterm.languages.identify import unspaced_language
from crfterm.tagger import Tagger


def for_model(corpus: Corpus, tagger: Tagger | None) -> Corpus:
    """If it skips bad files, then also those that the tagger, or else the built-in model, would refuse."""
    builtin = cache(Tagger.builtin)

    def check(document: Document) -> None:
        if tagger or (document.given_tokens and (corpus.language or unspaced_language([document.text])) == "zh"):
            (tagger or builtin()).model.featurizer.check(document)

    return replace(corpus, check=check) if corpus.on_error == "skip" else corpus


def into_folder(
    corpus: Corpus,
    mirror: Mirror,
    tag: Callable[[Iterable[Document]], Iterator[Document]],
    render: Callable[[Iterable[Document]], Iterable[str]],
    needed: Callable[[Document], bool] | None,
) -> tuple[int, int]:
    """How many files were written, and how many were done before.

    Where tags depend on the whole collection, the documents of finished files that are `needed` are tagged again,
    and so are the first, which tell its language.
    """
    done = set(filter(mirror.is_done, corpus.sources))
    if len(done) == len(corpus.sources):
        return 0, len(done)
    started = time.time_ns()
    order: deque[Source] = deque()
    whole: set[Source] = set()

    def documents() -> Iterator[Document]:
        unread = replace(
            corpus, partial=bool(done), sources=[source for source in corpus.sources if needed or source not in done]
        )
        size = 0
        for source, document in unread.by_source():
            if document is None:
                whole.add(source)
            elif source not in done or (needed and (size <= 2 * PIECE or needed(document))):
                size += len(document.text)
                order.append(source)
                yield document

    def save(source: Source, own: Iterable[Document]) -> None:
        mirror.paths[source].parent.mkdir(parents=True, exist_ok=True)
        # Dated so that the next run does it again if the input has changed since, or if it broke off.
        write(mirror.paths[source], encoded(render(own)), lambda: started if source in whole else 0)

    written = set()
    for source, own in groupby(tag(documents()), lambda _: order.popleft()):
        if source not in done:
            save(source, own)
            written.add(source)
    for source in whole - done - written:
        save(source, [])
    for source in corpus.sources:
        if source not in done and source not in whole and source not in written and mirror.paths[source].exists():
            logging.getLogger(__name__).warning("%s is left from an earlier %s", mirror.paths[source], source.name)
    return len(written | (whole - done)), len(done)
