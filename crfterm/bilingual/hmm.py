"""Word alignment: IBM Model 1, then an HMM in each direction, trained to agree (Liang, Taskar and Klein 2006).

Sentence pairs of like lengths are padded into batches, and nothing is random.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from crfterm.document import Ints

MAX_WORDS = 120
"""In a sentence. Time grows with its cube."""

_MODEL_1, _HMM = 4, 4  # iterations
_UNALIGNED = 0.15
_JUMP = 12  # longer jumps share one probability
_CELLS = 1 << 20
_SURE = 0.3

Array = Any


class Sentences(NamedTuple):
    """Sentence i is the words `codes[bounds[i]:bounds[i + 1]]`. None is empty. The two sides share their codes."""

    codes: Ints
    bounds: Ints


class _Batch(NamedTuple):
    rows: tuple[Ints, Ints]
    """For each side, [sentence, position]: the word's row, or -1."""
    cells: Array
    """[sentence, source position, target position]: the number of the pair of words; 0 for padding."""


def align(source: Sentences, target: Sentences) -> tuple[Ints, Ints]:
    """The source row and the target row of each link, in order."""
    if not len(source.codes):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    size = int(max(source.codes.max(), target.codes.max())) + 2
    codes = [np.append(side.codes + 1, 0) for side in (source, target)]  # 0 is padding
    batches, pairs = _batches(source, target, codes, size)
    words = pairs // size, pairs % size
    # A word that is the same on both sides, such as a number or a name, most likely translates itself.
    same = (words[0] == words[1]).astype(np.float32)
    counts, jumps = 1 + 9 * same, np.ones((2, 2 * _JUMP + 1))
    alone = [np.bincount(own, minlength=size).astype(float) for own in codes]
    links = []
    for iteration in range(_MODEL_1 + _HMM + 1):
        # tables[side]: the probability of the other side's word, given this side's.
        tables = [(counts / (np.bincount(own, counts)[own] + 1)).astype(np.float32) + 1e-12 for own in words]
        tables[0][0] = tables[1][0] = 0
        nulls = [np.append(1, (own[1:] + 0.1) / (own[1:] + 0.1).sum()).astype(np.float32) for own in alone]
        counts, moves, alone = same.copy(), np.full_like(jumps, 0.1), [np.zeros(size), np.zeros(size)]
        for rows, cells in batches:
            posteriors = []
            for side, own in enumerate((cells, cells.transpose(0, 2, 1))):
                emissions, null = tables[side][own], nulls[1 - side][codes[1 - side][rows[1 - side]]]
                if iteration < _MODEL_1:
                    posterior = _model_1(emissions, null, rows[side] >= 0, rows[1 - side] >= 0)
                else:
                    posterior = _hmm(emissions, null, rows[side] >= 0, jumps[side], moves[side])
                left = np.maximum(1 - posterior.sum(axis=1), 0)
                alone[1 - side] += np.bincount(codes[1 - side][rows[1 - side]].ravel(), left.ravel(), size)
                posteriors.append(posterior)
            agreed = posteriors[0] * posteriors[1].transpose(0, 2, 1)
            agreed = np.sqrt(agreed) if iteration < _MODEL_1 else agreed
            if iteration == _MODEL_1 + _HMM:
                pair, i, j = np.nonzero(posteriors[0] + posteriors[1].transpose(0, 2, 1) > 2 * _SURE)
                links.append(np.array([rows[0][pair, i], rows[1][pair, j]]))
            else:
                np.add.at(counts, cells[likely := agreed > 1e-4], agreed[likely])
        jumps = moves if iteration >= _MODEL_1 else jumps
    found = np.hstack(links)
    found = found[:, np.lexsort(found[::-1])]
    return found[0], found[1]


def _model_1(emissions: Array, null: Array, real: Array, generated: Array) -> Array:
    """[sentence, position, generated position]: the probability of each link, with a liking for the diagonal."""
    places = [(np.cumsum(each, axis=1) - 0.5) / each.sum(axis=1, keepdims=True) for each in (real, generated)]
    near = (
        np.exp(-2 * np.abs(places[0].astype(np.float32)[:, :, None] - places[1].astype(np.float32)[:, None]))
        * real[:, :, None]
    )
    joint = emissions * near * ((1 - _UNALIGNED) / near.sum(axis=1, keepdims=True))
    return joint / (joint.sum(axis=1, keepdims=True) + _UNALIGNED * null[:, None])


def _hmm(emissions: Array, null: Array, real: Array, jumps: Array, moves: Array) -> Array:
    """The same by forward-backward. A word that is aligned to nothing keeps the position. Adds to `moves`."""
    count, length, steps = emissions.shape
    distances = np.clip(np.arange(length) - np.arange(length)[:, None], -_JUMP, _JUMP) + _JUMP
    chances = jumps / jumps.sum()
    chances[[0, -1]] /= 10  # each stands for many distances
    matrix = chances[distances].astype(np.float32)
    leaving = (1 - _UNALIGNED) / (real.astype(np.float32) @ matrix.T)
    emissions, staying = np.ascontiguousarray(emissions.transpose(2, 0, 1)), _UNALIGNED * null.T[:, :, None]
    before, aligned = np.empty_like(emissions), np.empty_like(emissions)
    totals, state = np.empty((steps, count, 1), np.float32), np.zeros((count, length), np.float32)
    state[:, 0] = 1
    for step in range(steps):
        before[step] = state * leaving
        aligned[step] = (before[step] @ matrix) * emissions[step]
        state = aligned[step] + state * staying[step]
        totals[step] = state.sum(axis=1, keepdims=True)
        state /= totals[step]
    ahead = np.ones((count, length), np.float32)
    for step in reversed(range(steps)):
        ahead /= totals[step]
        aligned[step] *= ahead
        emissions[step] *= ahead
        ahead = np.minimum((emissions[step] @ matrix.T) * leaving + ahead * staying[step], 1e20)
    expected = (before.reshape(-1, length).T @ emissions.reshape(-1, length)) * matrix
    moves += np.bincount(distances.ravel(), expected.ravel(), len(moves))
    return aligned.transpose(1, 2, 0)


def _batches(source: Sentences, target: Sentences, codes: list[Ints], size: int) -> tuple[list[_Batch], Ints]:
    """Also the distinct pairs of words, as source code · size + target code."""
    batches, keys = [], []
    for rows in _padded(source.bounds, target.bounds):
        first, second = codes[0][rows[0]][:, :, None], codes[1][rows[1]][:, None]
        own, cells = np.unique(np.where((first > 0) & (second > 0), first * size + second, 0), return_inverse=True)
        batches.append(_Batch(rows, cells.reshape(len(first), first.shape[1], -1).astype(np.int32)))
        keys.append(own)
    pairs = np.sort(np.concatenate([[0], *keys]))
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    for batch, own in zip(batches, keys, strict=True):
        batch.cells[:] = np.searchsorted(pairs, own)[batch.cells]
    return batches, pairs


def _padded(*bounds: Ints) -> Iterator[tuple[Ints, Ints]]:
    lengths = np.diff(bounds)
    kinds = (np.log(lengths + 4) * 6).astype(np.int64)
    kinds = kinds[0] * 1000 + kinds[1]
    for kind in np.unique(kinds):
        numbers = np.flatnonzero(kinds == kind)
        widths = lengths[:, numbers].max(axis=1)
        for part in np.array_split(numbers, min(len(numbers) * widths.prod() // _CELLS + 1, len(numbers))):
            first, second = (
                np.where(np.arange(width) < own[part, None], edges[part, None] + np.arange(width), -1)
                for width, own, edges in zip(widths, lengths, bounds, strict=True)
            )
            yield first, second
