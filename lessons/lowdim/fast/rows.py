"""Put rows in an order that does not depend on the file's, and take equal rows once."""

from collections.abc import Callable

import numpy as np

from lowdim.fast.jit import kernel
from lowdim.fast.threads import in_parallel, spans


def shuffled(*keys: np.ndarray) -> np.ndarray:
    """An order that looks random, but that the keys alone decide. The last key counts most."""
    return np.lexsort(keys)[np.random.RandomState(0).permutation(len(keys[0]))]


def find_copies(signature: np.ndarray, digest: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Distinct row g is the table's row `first[g]`, and its row i is distinct row `group[i]`."""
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
