"""From a run of source words to the run of target words that translates it."""

from bisect import bisect_left
from collections import Counter, defaultdict

import numpy as np

from crfterm.bilingual.bitext import Bitext, Side
from crfterm.document import Bools
from crfterm.languages.forms import has_letter_or_digit
from crfterm.languages.identify import UNSPACED
from crfterm.languages.word_classes import LINK, STOP, word_classes

_PARTICLES = frozenset("的地得了着过之是在和与或及个所将被把为于以也都就而其该此这那等") | {"一个", "一种", "这个"}
_PREFIXES, _SUFFIXES = "可不非未无子超预反", "性化型式者"
# What a vote counts for if its run translates other words too, or lacks one of the term's. Chosen on other glossaries
# than those of the published figures.
_SHARED, _PARTIAL = 0.15, 0.3
_SLACK = 1

Run = tuple[int, int, float]
"""Where it starts and stops, and how far to trust it."""


class Projector:
    def __init__(self, bitext: Bitext) -> None:
        sources, targets = bitext.links
        self._sources, self._targets = sources.tolist(), targets.tolist()
        idle, unneeded = (_function_words(side) for side in (bitext.target, bitext.source))
        self._links_to = np.bincount(targets[~unneeded[sources]], minlength=len(idle)).tolist()
        self._idle, self._unneeded = idle.tolist(), unneeded.tolist()
        table = bitext.target.collection.table
        marks = table.tokens.where(lambda token: token not in "-/+'" and not has_letter_or_digit(token))
        self._prefixes, self._suffixes = (table.tokens.among(*own).tolist() for own in (_PREFIXES, _SUFFIXES))
        self._words = bitext.target.collection.keys.codes.tolist()
        self._clauses = np.cumsum(marks | (table.before == 0)).tolist()

    def project(self, first: int, stop: int) -> Run | None:
        low, high = bisect_left(self._sources, first), bisect_left(self._sources, stop)
        runs: list[list[tuple[int, int]]] = []
        for link in sorted(zip(self._targets[low:high], self._sources[low:high], strict=True)):
            if not self._idle[link[0]]:
                runs += [] if runs and self._adjoins(runs[-1][-1][0], link[0]) else [[]]
                runs[-1].append(link)
        if not runs:
            return None
        needed = {row for row in range(first, stop) if not self._unneeded[row]}
        run = max(runs, key=lambda run: (len(needed & {source for _, source in run}), len(run)))
        start, end, missing = run[0][0], run[-1][0] + 1, needed - {source for _, source in run}
        shared = sum(self._links_to[row] for row in {row for row, _ in run}) > sum(
            source in needed for _, source in run
        )
        if missing:  # its translation is likely to be the word beside the run that translates nothing
            start, end = start - self._is_spare(start - 1, start), end + self._is_spare(end, start)
            if end - start == run[-1][0] + 1 - run[0][0]:
                return start, end, _PARTIAL**2
        start += self._suffixes[start] and end - start > 1  # it belongs to the word before
        start -= self._prefixes[start - 1] and self._is_spare(start - 1, start)
        return start, end, (_SHARED if shared else 1) * (_PARTIAL if missing else 1)

    def completed(self, runs: list[Run]) -> list[Run]:
        """Each with the words that nearly always stand beside it and translate nothing: 伊匹 is 伊匹单抗."""
        for side in (0, 1) * 3:
            groups: dict[tuple[int, ...], list[int]] = defaultdict(list)
            for number, (start, end, _) in enumerate(runs):
                groups[tuple(self._words[start:end])].append(number)
            for numbers in (own for own in groups.values() if len(own) > 2):
                rows = {number: runs[number][1] if side else runs[number][0] - 1 for number in numbers}
                spare = {
                    number: self._words[row] for number, row in rows.items() if self._is_spare(row, runs[number][0])
                }
                word, count = next(iter(Counter(spare.values()).most_common(1)), (0, 0))
                for number in (n for n in spare if spare[n] == word and count >= 0.85 * len(numbers)):
                    start, end, trust = runs[number]
                    runs[number] = start - 1 + side, end + side, trust
        return runs

    def _is_spare(self, row: int, beside: int) -> bool:
        inside = 0 <= row < len(self._idle) and self._clauses[row] == self._clauses[beside]
        return inside and not self._idle[row] and not self._links_to[row]

    def _adjoins(self, last: int, row: int) -> bool:
        """Whether at most one word lies between, which translates nothing else."""
        between = range(last + 1, row)
        free = all(self._idle[other] or not self._links_to[other] for other in between)
        return self._clauses[row] == self._clauses[last] and len(between) <= _SLACK and free


def _function_words(side: Side) -> Bools:
    collection = side.collection
    if side.language in UNSPACED:  # most words of one character are content words in a term: 类, 包, 键
        return collection.keys.where(lambda key: key in _PARTICLES or not has_letter_or_digit(key))
    return word_classes(collection.words, None, side.language).among(STOP, LINK)
