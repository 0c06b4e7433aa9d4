"""English parts of speech: Penn Treebank tags from TextBlob's lexicon and suffix rules."""

from functools import cache
from itertools import pairwise
from threading import Lock
from typing import Any

from crfterm.document import Ints
from crfterm.table import Column

_LOADING = Lock()


def parts_of_speech(tokens: Column, bounds: Ints) -> Column:
    with _LOADING:
        parser = _parser()
    words = tokens.strings()
    sentences = (parser.find_tags(words[first:stop]) for first, stop in pairwise(bounds.tolist()))
    return Column.of(tag for sentence in sentences for _, tag in sentence)


@cache
def _parser() -> Any:
    from textblob.en import parser

    # The lexicon fills itself on first use, and another thread would meanwhile read it half full.
    parser.find_tags(["load"])
    return parser
