"""Decoding a batch of sentences: the best path, marginals, and the exact probabilities of whole spans.

The recursions run over all sentences at once. Step t handles the t-th token of every sentence that has one,
and the sentences are taken longest first, so those of a step are the first few of the step before. Arrays have a
row for each tag, and a column for each token in that order.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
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
        """`scores` has a row for each tag and a column for each token. No sentence may be empty."""
        self._chain, self._bounds = chain, bounds
        lengths, tokens = np.diff(bounds), np.arange(bounds[-1])
        # widths[t]: how many sentences have a t-th token.
        widths = np.cumsum(np.bincount(lengths)[::-1])[::-1][1:]
        steps = np.cumsum(np.append(0, widths))
        ranks = np.argsort(np.argsort(-lengths, kind="stable"))
        self._columns = steps.take(tokens - np.repeat(bounds[:-1], lengths)) + np.repeat(ranks, lengths)
        order = np.empty_like(tokens)
        order[self._columns] = tokens
        self._lasts = self._columns[bounds[1:] - 1]
        self._scores = scores.take(order, 1)
        self._scores[:, : len(lengths)] += chain.opening[:, None]
        self._scores[:, self._lasts] += chain.closing[:, None]
        self._opens = np.zeros(len(tokens) + 1, bool)
        self._opens[bounds] = True
        starts = steps.tolist()
        # For each step but the first, the columns of the tokens just before its own, and of its own.
        self._steps = [
            (slice(before, before + stop - start), slice(start, stop))
            for before, (start, stop) in zip(starts, pairwise(starts[1:]), strict=False)
        ]

    @cached_property
    def path(self) -> Ints:
        """Each token's tag on the best path (Viterbi)."""
        transitions = self._chain.transitions
        best, moves, arrivals = self._scores.copy(), transitions[:, :, None], transitions.T.copy()
        for earlier, later in self._steps:
            best[:, later] += np.maximum.reduce(best[:, None, earlier] + moves)
        path, by_token = np.zeros(len(self._columns), np.int64), best.T.copy()
        path[self._lasts] = by_token[self._lasts].argmax(1)
        for earlier, later in reversed(self._steps):
            (arrivals.take(path[later], 0) + by_token[earlier]).argmax(1, path[earlier])
        return np.asarray(path.take(self._columns))

    @cached_property
    def marginals(self) -> Floats:
        """A row for each token, with the probability of each tag there (forward-backward)."""
        return np.asarray(self._marginals.T[self._columns])

    def best_paths(self, count: int) -> Iterator[list[tuple[Ints, float]]]:
        """For each sentence, up to `count` paths, likeliest first, each with its probability."""
        transitions, size = self._chain.transitions, len(self._chain.tags)
        # Added up over a sentence, these give the logarithm of the summed weight of all its paths.
        logs = (np.log(self._forward[1]) + self._scores.max(0))[self._columns] + transitions.max() * ~self._opens[:-1]
        by_token = self._scores.T[self._columns]
        for first, stop in pairwise(self._bounds.tolist()):
            if count == 1:
                path = self.path[first:stop]
                score = by_token[np.arange(first, stop), path].sum() + transitions[path[:-1], path[1:]].sum()
                yield [(path, float(np.exp(score - logs[first:stop].sum())))]
                continue
            # beam[rank, tag]: the score of the path of that rank among those that end in that tag.
            beam, origins = by_token[first : first + 1], []
            for scores in by_token[first + 1 : stop]:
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
        path, joined = self.path, ~self._opens
        joined[1:-1] &= self._chain.joins.take(path[:-1] * len(self._chain.tags) + path[1:])
        inside = (self._chain.label_of >= 0).take(path)
        firsts = np.flatnonzero(inside & ~joined[:-1])
        return Chunks(firsts, np.flatnonzero(inside & ~joined[1:]) + 1, self._chain.label_of[path[firsts]])

    def probabilities(self, chunks: Chunks) -> Floats:
        """For each span, the summed probability of the paths that hold exactly that span."""
        result = np.zeros(len(chunks.firsts))
        for spans, stops, ending in self._grow(chunks.firsts, chunks.labels, lambda s, at, _: at < chunks.stops[s]):
            result[spans] = np.where(stops == chunks.stops[spans], ending, 0)
        return result

    def likely_chunks(self, floor: float) -> tuple[Chunks, Floats]:
        """Every span whose probability is at least `floor`, nested and overlapping ones included."""
        chain = self._chain
        may_open = np.isfinite(chain.opening) | (np.isfinite(chain.transitions) & ~chain.joins).any(0)
        of_label = (np.arange(len(chain.labels))[:, None] == chain.label_of) & may_open
        # A span cannot be likelier to start at a token than the token is to have a tag that may open it.
        likely = of_label.astype(float) @ self._marginals >= floor
        firsts, labels = np.divmod(np.flatnonzero(likely.take(self._columns, 1).T), len(of_label))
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
        # mass[tag, i]: the probability that span i starts where it does, has come this far, and now has this tag.
        mass, joining = self._starting(firsts, labels), self._moves * self._chain.joins
        while len(spans):
            inside = ~self._opens[stops]
            longer = self._step(mass, self._columns.take(stops, mode="clip"), joining) * inside
            going_on = longer.sum(0)
            yield spans, stops, np.clip(mass.sum(0) - going_on, 0, 1)
            kept = np.flatnonzero(inside & wanted(spans, stops, going_on))
            spans, stops, mass = spans[kept], stops[kept] + 1, longer.take(kept, 1)

    def _step(self, mass: Floats, columns: Ints, moves: Floats) -> Floats:
        """Carry probability from the tags of the tokens before these to their own tags, by some of the moves."""
        ahead = self._backward[1].take(columns, 1)
        return np.asarray((moves.T @ _share(mass, self._moves @ ahead)) * ahead)

    def _starting(self, tokens: Ints, labels: Ints) -> Floats:
        """The probability that each token has each tag of its label, and does not continue the span before it."""
        before = self._forward[0].take(self._columns[tokens - 1], 1)
        share = _share((self._moves * ~self._chain.joins).T @ before, self._moves.T @ before)
        share[:, self._opens[tokens]] = 1
        own = self._marginals.take(self._columns[tokens], 1)
        return np.asarray(own * share * (self._chain.label_of[:, None] == labels))

    @cached_property
    def _marginals(self) -> Floats:
        both = self._forward[0] * self._backward[0]
        both /= both.sum(0)
        return both

    @cached_property
    def _forward(self) -> tuple[Floats, Floats]:
        """Each token's forward weights, scaled to add up to 1, and what they were divided by."""
        forward, arriving = self._potentials.copy(), self._moves.T.copy()
        totals, firsts = np.empty(len(self._columns)), slice(len(self._bounds) - 1)
        forward[:, firsts] /= np.add.reduce(forward[:, firsts], out=totals[firsts])
        for earlier, later in self._steps:
            own = arriving @ forward[:, earlier]
            own *= forward[:, later]
            np.divide(own, np.add.reduce(own, out=totals[later]), out=forward[:, later])
        return forward, totals

    @cached_property
    def _backward(self) -> tuple[Floats, Floats]:
        """Each token's backward weights, and those times its own potentials if it does not open a sentence."""
        ahead, backward, moves = self._potentials.copy(), np.ones_like(self._scores), self._moves
        for earlier, later in reversed(self._steps):
            own = ahead[:, later]
            own = moves @ np.multiply(own, backward[:, later], out=own)
            np.divide(own, np.add.reduce(own), out=backward[:, earlier])
        return backward, ahead

    @cached_property
    def _potentials(self) -> Floats:
        return _exponential(self._scores - self._scores.max(0))

    @cached_property
    def _moves(self) -> Floats:
        return _exponential(self._chain.transitions - self._chain.transitions.max())


def _exponential(scores: Floats) -> Floats:
    """It uses up its argument."""
    barred = np.flatnonzero(scores == -np.inf)
    np.exp(np.maximum(scores, _FLOOR, out=scores), out=scores).put(barred, 0)
    return scores


def _share(part: Floats, total: Floats) -> Floats:
    return np.asarray(part / np.maximum(total, 1e-290) * (total > 1e-290))
