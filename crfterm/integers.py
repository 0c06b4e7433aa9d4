"""Tools for arrays of integers, such as codes and rows."""

from collections.abc import Iterable

import numpy as np

from crfterm.document import Bools, Ints


def chained(arrays: Iterable[Ints]) -> Ints:
    """Arrays one after another, even if there are none."""
    return np.concatenate([np.zeros(0, np.int64), *arrays])


def renumbered(codes: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct codes, all under `size`, in order; and each code's place among them."""
    if size > 20 * len(codes):
        return np.unique(codes, return_inverse=True)
    seen = np.zeros(size, bool)
    seen[codes] = True
    places, used = np.empty(size, np.int64), np.flatnonzero(seen)
    places[used] = np.arange(len(used))
    return used, places.take(codes)


def covered(firsts: Ints, stops: Ints, size: int) -> Bools:
    """For each of so many rows, whether one of these runs holds it. They may overlap."""
    return np.cumsum(np.bincount(firsts, minlength=size + 1) - np.bincount(stops, minlength=size + 1))[:size] > 0


class Finder:
    """Finds integers among some distinct ones, many at a time: by a table with a slot for each, or else by hashing."""

    def __init__(self, keys: Ints) -> None:
        top = int(keys.max(initial=0))
        self._direct = top < max(1 << 14, min(1 << 20, 64 * len(keys)), 16 * len(keys))
        if self._direct:
            self._slots = np.zeros(top + 2, np.int32)
            self._slots[keys] = np.arange(1, len(keys) + 1)
            return
        bits = (8 * len(keys) if len(keys) < 1 << 20 else 2 * len(keys)).bit_length()
        self._keys, self._shift = np.append(-1, keys), np.uint64(64 - bits)
        # Linear probing, with the keys in the order of their first slots: each takes the next slot that is free.
        order = np.argsort(homes := self._home(keys))
        places = np.maximum.accumulate(homes[order] - np.arange(len(keys))) + np.arange(len(keys))
        self._slots = np.zeros(max(1 << bits, int(places[-1]) + 1) + 1, np.int32)
        self._slots[places] = order + 1

    def numbers(self, keys: Ints) -> Ints:
        """The place of each key counted from 1, or 0. No key may be negative."""
        if self._direct:
            return self._slots.take(keys, mode="clip").astype(np.int64)
        places = self._home(keys)
        found = self._slots.take(places).astype(np.int64)
        wrong = np.flatnonzero((self._keys.take(found) != keys) & (found > 0))
        places = places[wrong]
        while len(wrong):
            places += 1
            found[wrong] = tried = self._slots.take(places)
            still = np.flatnonzero((self._keys.take(tried) != keys[wrong]) & (tried > 0))
            wrong, places = wrong[still], places[still]
        return found

    def _home(self, keys: Ints) -> Ints:
        return ((keys.view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> self._shift).view(np.int64)


def pair_keys(left: Ints, right: Ints, size: int) -> Ints:
    """One integer for each pair of codes, `right` being under `size`; negative where either is -1."""
    return (left * size + right) | (right >> 63)
