"""Decoding a batch of sentences: the best path, marginals, and the exact probabilities of whole spans.

The recursions run over all sentences at once. Step t handles the t-th token of every sentence that has one,
and the sentences are taken longest first, so those of a step are the first few of the step before.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from crfterm.crf.chain import Chain
from crfterm.document import Bools, Floats, Ints

# Scores further than this below the best are raised to it. That changes no probability by a visible amount,
# and some allowed path always survives exp().
_FLOOR = -200.0


class Chunks(NamedTuple):
    """Spans counted in tokens, `stops` excluded, with indexes into the chain's labels."""

    firsts: Ints
    stops: Ints
    labels: Ints


class Lattice:
    def __init__(self, chain: Chain, scores: Floats, bounds: Ints) -> None:
        """`scores` has a row for each token and a column for each tag. No sentence may be empty."""
        self._chain = chain
        self._scores = scores.copy()
        self._scores[bounds[:-1]] += chain.opening
        self._scores[bounds[1:] - 1] += chain.closing
        self._opens = np.zeros(len(scores) + 1, bool)
        self._opens[bounds] = True
        lengths = np.diff(bounds)
        # widths[t]: how many sentences have a t-th token.
        widths = np.cumsum(np.bincount(lengths)[::-1])[::-1][1:]
        steps = np.cumsum(np.append(0, widths))
        ranks = np.argsort(np.argsort(-lengths, kind="stable"))
        self._inverse = steps[np.arange(len(scores)) - np.repeat(bounds[:-1], lengths)] + np.repeat(ranks, lengths)
        self._order = np.empty_like(self._inverse)
        self._order[self._inverse] = np.arange(len(scores))
        self._steps: list[int] = steps.tolist()

    @cached_property
    def path(self) -> Ints:
        """Each token's tag on the best path (Viterbi)."""
        transitions = self._chain.transitions
        best, moves = self._scores.take(self._order, 0).T.copy(), transitions[:, :, None]  # a row for each tag
        for earlier, later in self._pairs():
            best[:, later] += np.maximum.reduce(best[:, None, earlier] + moves)
        path, lasts = np.zeros(len(self._order), np.int64), self._inverse[np.flatnonzero(self._opens[1:])]
        path[lasts] = best[:, lasts].argmax(axis=0)
        for earlier, later in self._pairs(backwards=True):
            path[earlier] = (best[:, earlier] + transitions.take(path[later], 1)).argmax(axis=0)
        return np.asarray(path[self._inverse])

    @cached_property
    def marginals(self) -> Floats:
        """The probability of each tag at each token (forward-backward)."""
        return _normalised(self._forward[0] * self._backward)

    def best_paths(self, count: int) -> Iterator[list[tuple[Ints, float]]]:
        """For each sentence, up to `count` paths, likeliest first, each with its probability."""
        transitions, size = self._chain.transitions, len(self._chain.tags)
        # Added up over a sentence, these give the logarithm of the summed weight of all its paths.
        logs = np.log(self._forward[1]) + self._scores.max(axis=1) + transitions.max() * ~self._opens[:-1]
        for first, stop in pairwise(np.flatnonzero(self._opens).tolist()):
            if count == 1:
                path = self.path[first:stop]
                score = self._scores[np.arange(first, stop), path].sum() + transitions[path[:-1], path[1:]].sum()
                yield [(path, float(np.exp(score - logs[first:stop].sum())))]
                continue
            # beam[rank, tag]: the score of the path of that rank among those that end in that tag.
            beam, origins = self._scores[first : first + 1], []
            for scores in self._scores[first + 1 : stop]:
                longer = (beam[:, :, None] + transitions).reshape(-1, size)
                origins.append(np.argsort(-longer, axis=0, kind="stable")[:count])
                beam = np.take_along_axis(longer, origins[-1], axis=0) + scores
            order = np.argsort(-beam, axis=None, kind="stable")[: min(count, np.isfinite(beam).sum())]
            places = [order]
            for origin in reversed(origins):
                places.append(origin.ravel()[places[-1]])
            chances = np.exp(beam.ravel()[order] - logs[first:stop].sum())
            yield list(zip(np.array(places[::-1]).T % size, chances.tolist(), strict=True))

    def best_chunks(self) -> Chunks:
        """The spans of the best path."""
        path = self.path
        labels = self._chain.label_of[path]
        joined = np.append(self._chain.joins[np.roll(path, 1), path], False) & ~self._opens
        firsts = np.flatnonzero((labels >= 0) & ~joined[:-1])
        return Chunks(firsts, np.flatnonzero((labels >= 0) & ~joined[1:]) + 1, labels[firsts])

    def probabilities(self, chunks: Chunks) -> Floats:
        """For each span, the summed probability of the paths that hold exactly that span."""
        result = np.zeros(len(chunks.firsts))
        for spans, stops, ending in self._grow(chunks.firsts, chunks.labels, lambda s, at, _: at < chunks.stops[s]):
            result[spans] = np.where(stops == chunks.stops[spans], ending, 0)
        return result

    def likely_chunks(self, floor: float) -> tuple[Chunks, Floats]:
        """Every span whose probability is at least `floor`, nested and overlapping ones included."""
        of_label = self._chain.label_of[:, None] == np.arange(len(self._chain.labels))
        firsts, labels = np.nonzero(self._starting @ of_label >= floor)
        found = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
        for spans, stops, ending in self._grow(firsts, labels, lambda _, __, going_on: going_on >= floor):
            if (likely := ending >= floor).any():
                found.append((spans[likely], stops[likely], ending[likely]))
        spans, stops, probabilities = (np.concatenate(part) for part in zip(*found, strict=True))
        return Chunks(firsts[spans], stops, labels[spans]), probabilities

    def _grow(
        self, firsts: Ints, labels: Ints, wanted: Callable[[Ints, Ints, Floats], Bools]
    ) -> Iterator[tuple[Ints, Ints, Floats]]:
        """Lengthen spans a token at a time while they are wanted, yielding the probability that each stops there."""
        spans, stops = np.arange(len(firsts)), firsts + 1
        # mass[i, tag]: the probability that span i starts where it does, has come this far, and now has this tag.
        mass = self._starting[firsts] * (self._chain.label_of == labels[:, None])
        joining = self._moves * self._chain.joins
        while len(spans):
            inside = ~self._opens[stops]
            longer = np.zeros_like(mass)
            longer[inside] = self._step(mass[inside], stops[inside], joining)
            going_on = _sums(longer)
            yield spans, stops, np.clip(_sums(mass) - going_on, 0, 1)
            kept = inside & wanted(spans, stops, going_on)
            spans, stops, mass = spans[kept], stops[kept] + 1, longer[kept]

    def _step(self, mass: Floats, tokens: Ints, moves: Floats) -> Floats:
        """Carry probability from the tags of the tokens before these to their own tags, by some of the moves."""
        ahead = self._potentials.take(tokens, 0) * self._backward.take(tokens, 0)
        total = ahead @ self._moves.T
        return np.asarray((np.divide(mass, total, out=np.zeros_like(mass), where=total > 1e-290) @ moves) * ahead)

    @cached_property
    def _starting(self) -> Floats:
        """The probability that a token has a tag and does not continue the span before it."""
        before = np.roll(self._forward[0], 1, axis=0)
        total, apart = before @ self._moves, before @ (self._moves * ~self._chain.joins)
        share = np.divide(apart, total, out=np.zeros_like(total), where=total > 1e-290)
        share[self._opens[:-1]] = 1
        starting: Floats = self.marginals * share
        return starting

    @cached_property
    def _forward(self) -> tuple[Floats, Floats]:
        """Each token's forward weights, scaled to add up to 1, and what they were divided by."""
        forward = self._potentials.take(self._order, 0)
        totals = _sums(forward)
        for earlier, later in self._pairs():
            forward[later] *= (forward[earlier] / totals[earlier, None]) @ self._moves
            totals[later] = _sums(forward[later])
        return (forward / totals[:, None]).take(self._inverse, 0), totals[self._inverse]

    @cached_property
    def _backward(self) -> Floats:
        potentials = self._potentials.take(self._order, 0)
        backward = np.ones_like(potentials)
        for earlier, later in self._pairs(backwards=True):
            backward[earlier] = _normalised((potentials[later] * backward[later]) @ self._moves.T)
        return np.asarray(backward.take(self._inverse, 0))

    @cached_property
    def _potentials(self) -> Floats:
        return _exponential(self._scores - reduce(np.maximum, self._scores.T)[:, None])

    @cached_property
    def _moves(self) -> Floats:
        return _exponential(self._chain.transitions - self._chain.transitions.max())

    def _pairs(self, *, backwards: bool = False) -> Iterator[tuple[slice, slice]]:
        """In step order, the rows of each step's tokens and of the tokens just before them."""
        steps = list(zip(self._steps, pairwise(self._steps[1:]), strict=False))
        for before, (start, stop) in reversed(steps) if backwards else steps:
            yield slice(before, before + stop - start), slice(start, stop)


def _exponential(scores: Floats) -> Floats:
    return np.where(np.isneginf(scores), 0, np.exp(np.maximum(scores, _FLOOR)))


def _normalised(rows: Floats) -> Floats:
    return np.asarray(rows / _sums(rows)[:, None])


def _sums(rows: Floats) -> Floats:
    return rows @ np.ones(rows.shape[1])  # many times as fast as `sum` over so few columns
