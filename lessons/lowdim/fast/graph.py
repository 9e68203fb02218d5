"""Turn lists of neighbours into a symmetric sparse matrix, in 32 bits and with few copies."""

from collections.abc import Callable
from itertools import batched

import numpy as np
from scipy.sparse import csr_array

from lowdim.fast.jit import kernel
from lowdim.fast.threads import in_parallel, spans


def linked_order(neighbors: np.ndarray) -> np.ndarray:
    """Put linked rows near each other: by the lowest number within six links, then four and two."""
    lowest, few = [np.arange(len(neighbors), dtype=np.int32)], neighbors[:, :5].T.copy()
    for _ in range(6):
        lowest.append(np.minimum(lowest[-1], lowest[-1][few].min(axis=0)))
    return np.lexsort(lowest[2::2])


def as_matrix(neighbors: np.ndarray, weights: np.ndarray, columns: int) -> csr_array:
    starts = np.arange(0, neighbors.size + 1, neighbors.shape[1], dtype=np.int32)
    edges = weights.ravel(), neighbors.astype(np.int32, copy=False).ravel(), starts
    return csr_array(edges, (len(neighbors), columns))


def symmetric(W: csr_array, join: Callable) -> csr_array:
    """`join(W, W.T)`, a few bands of rows at a time."""
    n, starts = W.shape[0], [np.zeros(1, np.int32)]
    data, columns = np.empty(2 * W.nnz, np.float32), np.empty(2 * W.nnz, np.int32)  # at most
    for bands in batched(spans(n, max(n // 48, 600_000 * n // W.nnz)), 2, strict=False):
        for band in in_parallel(lambda rows: join(W[rows], W[:, rows].T.tocsr()), bands):
            band.eliminate_zeros()
            run = slice(end := starts[-1][-1], end + band.nnz)
            data[run], columns[run] = band.data, band.indices
            starts.append(end + band.indptr[1:])
    return csr_array((data, columns, np.hstack(starts)), W.shape)


def renamed(matrix: csr_array, names: np.ndarray, size: int) -> csr_array:
    """The matrix in which row and column i have the number `names[i]`. It uses up the old one."""
    rows, counts = np.argsort(names), np.zeros(size + 1, np.int32)
    counts[names + 1] = np.diff(matrix.indptr)
    matrix.data = gather(matrix.data.view("i4"), matrix.indptr, rows).view("f4")
    matrix.indices = columns = gather(matrix.indices, matrix.indptr, rows)
    names = names.astype(np.int32)
    in_parallel(lambda run: names.take(columns[run], out=columns[run]), spans(len(columns), 10**5))
    return csr_array((matrix.data, columns, counts.cumsum(dtype=np.int32)), (size, size))


@kernel
def gather(values: np.ndarray, starts: np.ndarray, rows: np.ndarray) -> np.ndarray:
    gathered, end = np.empty_like(values), 0
    for row in rows:
        for place in range(starts[row], starts[row + 1]):
            gathered[end] = values[place]
            end += 1
    return gathered
