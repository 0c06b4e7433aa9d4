"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

_NUMBER = re.compile(r"\d+|\b[ivxlc]+\b")
_PAGE_NUMBER = re.compile(r"(?:page|p\.|第|[-–—·\[(]|\s)*#(?:页|of|/|共|#|[-–—·\]),，]|\s)*")


def running(margins: Sequence[Sequence[tuple[str, Hashable]]]) -> list[int]:
    """For each page, how many of its outermost lines are not its text.

    Each page gives the lines at one of its edges, from the outside in, each with its place. A running line is
    a page number, or comes again in that place, but for its numbers, on a page nearby.
    """
    keys = [[("".join(_NUMBER.sub("#", text.lower()).split()), place) for text, place in page] for page in margins]
    counts = []
    for number, page in enumerate(keys):
        near = Counter(key for other in keys[max(number - 4, 0) : number + 5] for key in set(other))
        own = [near[key] > 1 or _PAGE_NUMBER.fullmatch(key[0]) is not None for key in page]
        counts.append([*own, False].index(False))
    return counts
