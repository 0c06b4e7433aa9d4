"""How much an entry belongs to a category. Counts have a row for each category and a column for each entry."""

import numpy as np

from crfterm.document import Floats

# Chosen on the training and dev files of csldcp.
_PRIOR, _SHARPNESS, _PURITY = 6, 2, 5


def tf_idf(counts: Floats) -> Floats:
    return np.asarray(counts * np.log(len(counts) / np.maximum((counts > 0).sum(axis=0), 1)))


def zhang_li(counts: Floats, sizes: Floats, root: float) -> Floats:
    """√(Σ_j (p_ij − p̄_i)² / Σ_j p_ij) · (ln N/N_i)² · p_ij^(1/n). `sizes` are the categories' counts of all words."""
    shares = counts / np.maximum(sizes, 1)[:, None]
    spread = np.sqrt(((shares - shares.mean(axis=0)) ** 2).sum(axis=0) / np.maximum(shares.sum(axis=0), 1e-300))
    return np.asarray(spread * np.log(sizes.sum() / np.maximum(counts.sum(axis=0), 1)) ** 2 * shares ** (1 / root))


def affinity(counts: Floats) -> Floats:
    """The log of each entry's share in a category over its mean share, smoothed."""
    sizes = np.maximum(counts.sum(axis=1, keepdims=True), 1)
    shares = counts / sizes + 2 / sizes.mean()
    return np.asarray(np.log(shares / shares.mean(axis=0)))


def distinctive(counts: Floats, documents: Floats, of_parts: Floats) -> Floats:
    """An entry's count times P(category | entry)⁵, as if all categories had as many `documents`.

    For a rare entry, that probability leans on the affinity `of_parts`: 肺泡 is likely to be where 肺 is.
    """
    prior = np.exp(_SHARPNESS * (of_parts - of_parts.max(axis=0)))
    smoothed = counts * (documents.mean() / documents)[:, None] + _PRIOR * prior / prior.sum(axis=0)
    return np.asarray(counts * (smoothed / smoothed.sum(axis=0)) ** _PURITY)
