"""Put rows in an order that does not depend on the file's, and take equal rows once."""

from collections.abc import Callable

import numpy as np

from lowdim.fast.jit import kernel
from lowdim.fast.threads import in_parallel, spans

MAX_PAIRS = 100_000_000

type Found = tuple[np.ndarray, np.ndarray]  # neighbours, and their distances


class DistinctRows:
    """What every index offers. It searches the distinct rows, and numbers them in its own order.

    Distinct row g is the table's row `first[g]`, and the table's row i is distinct row `group[i]`.
    """

    metric: str
    first: np.ndarray
    group: np.ndarray
    signature: np.ndarray  # for each row of the table, a number that its contents decide
    points: np.ndarray

    def nearest(self, k: int, rows: np.ndarray | None = None) -> Found:
        """The k nearest to all distinct rows or, always exactly, to some. Each finds itself."""
        raise NotImplementedError

    def of_new_rows(self, X: np.ndarray, k: int) -> Found:
        """The k nearest to other rows. They do not depend on the batch."""
        raise NotImplementedError

    def distances(self, rows: np.ndarray) -> np.ndarray:
        """From some distinct rows to all."""
        raise NotImplementedError

    def between(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        """From distinct row `rows[i]` to each of the distinct rows `others[i]`."""
        raise NotImplementedError

    def pair_distances(self, rows: np.ndarray) -> np.ndarray:
        """Between some distinct rows, in the order of SciPy's `pdist`."""
        raise NotImplementedError

    def keep_only_for_new_rows(self) -> None:
        """Let go of whatever `of_new_rows` does not need."""

    def neighbors(self, k: int) -> Found:
        """The k nearest others of each distinct row."""
        check_pairs(len(self.first), k)
        indices, distances = self.nearest(k + 1)
        return without_self(indices, distances)

    def with_copies(self, k: int, rows: np.ndarray) -> Found:
        """The k rows of the table nearest to some of its rows. Each finds itself or its copies."""
        check_pairs(len(rows), k - 1)
        homes, home = np.unique(self.group[rows], return_inverse=True)
        distinct = len(self.first)
        near, distances = self.nearest(min(k, distinct), homes if len(homes) < distinct else None)
        if distinct == len(self.group):
            return self.first[near][home], distances[home]
        counts = np.bincount(self.group)
        filled = counts[near].cumsum(axis=1).clip(max=k)
        taken = np.diff(filled, prepend=0).ravel()
        # Sorted by group, the copies of a row are a run, and each neighbour gives the run's start.
        shifts = (counts.cumsum() - counts)[near].ravel() - (filled.ravel() - taken)
        places = np.repeat(shifts, taken).reshape(-1, k) + np.arange(k)
        indices = np.argsort(self.group, kind="stable")[places]
        return indices[home], np.repeat(distances, taken).reshape(-1, k)[home]


def check_pairs(n: int, k: int) -> None:
    if n * k > MAX_PAIRS:
        raise ValueError(
            f"{n:,} rows with {k:,} neighbours each pass the limit of "
            f"{MAX_PAIRS:,} pairs. Use fewer neighbours (a lower perplexity) or fewer rows."
        )


def without_self(indices: np.ndarray, distances: np.ndarray) -> Found:
    """Drop row i from list i, in place. It comes first, unless it ties with another."""
    tied = np.flatnonzero(indices[:, 0] != np.arange(len(indices)))
    others = all_but_one(indices[tied] == tied[:, None])
    for lists in indices, distances:
        lists[tied, 1:] = lists[tied][others].reshape(len(tied), lists.shape[1] - 1)
    return indices[:, 1:].copy(), distances[:, 1:]


def all_but_one(itself: np.ndarray) -> np.ndarray:
    """A mask that drops the first marked entry of each list, or else the last entry."""
    dropped = np.where(itself.any(axis=1), itself.argmax(axis=1), itself.shape[1] - 1)
    return np.arange(itself.shape[1]) != dropped[:, None]


def shuffled(*keys: np.ndarray) -> np.ndarray:
    """An order that looks random, but that the keys alone decide. The last key counts most."""
    return np.lexsort(keys)[np.random.RandomState(0).permutation(len(keys[0]))]


def find_copies(signature: np.ndarray, digest: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`first` and `group`, for rows that are equal where their digests are."""
    distinct, group = np.unique(digest, return_inverse=True)
    first = np.full(len(distinct), len(digest))
    np.minimum.at(first, group, np.arange(len(digest)))  # quicker than unique's stable sort
    order = shuffled(signature[first])
    return first[order], np.argsort(order)[group]


def fingerprints(X: np.ndarray, view: Callable = np.asarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row of `view(X)`, its shadow on a fixed line and a 64-bit digest.

    Shadows keep their order in any unit and from any origin. Digests tell all rows apart.
    """
    line = np.random.RandomState(0).standard_normal(X.shape[1])
    shadows, digests = np.empty(len(X)), np.empty(len(X), np.uint64)

    def fill(rows: slice) -> None:
        block = np.add(view(X[rows]), 0.0, dtype=np.float64, order="C")  # −0 + 0 is 0
        digest_rows(block, block.view(np.uint64), line, shadows[rows], digests[rows])

    in_parallel(fill, spans(len(X), 100_000 // X.shape[1]))
    return shadows, digests


@kernel
def digest_rows(
    X: np.ndarray, bits: np.ndarray, line: np.ndarray, shadows: np.ndarray, digests: np.ndarray
) -> None:
    """A digest is the sum of the row's cells, each scrambled together with its column."""
    odd, half = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)
    for i in range(len(X)):
        shadow, digest = 0.0, np.uint64(0)
        for column in range(X.shape[1]):
            shadow += X[i, column] * line[column]
            cell = bits[i, column] + np.uint64(column + 1) * odd
            cell = (cell ^ (cell >> half)) * odd
            cell = (cell ^ (cell >> half)) * odd
            digest += cell ^ (cell >> half)
        shadows[i], digests[i] = shadow, digest
