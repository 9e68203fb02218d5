"""The sums in UMAP's gradient. Maps are float32 and hold one axis a row, at least two.

A power is slow, so each force is looked up in a table. The first 16 bits of a float32 squared
distance are its place there, which gives the force to within 1%.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from lowdim.fast.jit import FASTMATH, kernel
from lowdim.fast.threads import in_parallel, spans

SAMPLES, CROWDS = 16, 256


class Forces:
    """Sums attraction over a graph's edges, and repulsion over a sample of the points."""

    def __init__(self, graph: csr_array, attraction: Callable, repulsion: Callable) -> None:
        # Unsigned indices spare numba the check for negative ones.
        self.edges = graph.indptr.astype("u4"), graph.indices.astype("u4"), graph.data.astype("f4")
        self.shares = graph.sum(axis=1).astype(np.float32) / SAMPLES
        middles = (np.arange(0x7F80, dtype=np.uint32) << 16 | 0x8000).view(np.float32)
        squared = middles.astype(np.float64).clip(1e-12, 1e12)
        self.tables = [np.resize(f(squared), 2**16).astype("f4") for f in (attraction, repulsion)]

    def __call__(
        self, Y: np.ndarray, fixed: np.ndarray, crowds: np.ndarray, push: float = 1
    ) -> np.ndarray:
        """The force on each point of Y from its neighbours in `fixed`, and from a crowd.

        Point i meets the `SAMPLES` points `crowds[:, :, i % CROWDS]`. `push` scales their force.
        """
        total, shares, n = np.zeros_like(Y), push * self.shares, Y.shape[1]

        def add(rows: slice) -> None:
            span = np.uint64(rows.start), np.uint64(rows.stop)
            attract((Y, fixed, *self.edges, self.tables[0]), span, total)
            repel((Y, crowds, shares, self.tables[1]), span, total)

        in_parallel(add, spans(n, CROWDS * max(10, n // 4096)))
        return total


@partial(kernel, fastmath=FASTMATH - {"reassoc"})  # on short runs, vector instructions only cost
def attract(inputs: tuple, span: tuple, total: np.ndarray) -> None:
    """The first two axes are summed in registers."""
    Y, fixed, starts, neighbors, weights, table = inputs
    for i in range(*span):
        x, y = Y[0, i], Y[1, i]
        sum_x = sum_y = np.float32(0)
        for edge in range(np.uint64(starts[i]), np.uint64(starts[i + np.uint64(1)])):
            j = neighbors[edge]
            dx, dy = x - fixed[0, j], y - fixed[1, j]
            squared = dx * dx + dy * dy
            for axis in range(2, len(Y)):
                squared += (Y[axis, i] - fixed[axis, j]) ** 2
            strength = weights[edge] * table[np.float32(squared).view(np.uint32) >> 16]
            sum_x += strength * dx
            sum_y += strength * dy
            for axis in range(2, len(Y)):
                total[axis, i] += strength * (Y[axis, i] - fixed[axis, j])
        total[0, i], total[1, i] = sum_x, sum_y


@kernel
def repel(inputs: tuple, span: tuple, total: np.ndarray) -> None:
    """The inner loops run over many points, which suits vector instructions."""
    Y, crowds, shares, table = inputs
    squared, strength = np.empty(CROWDS, np.float32), np.empty(CROWDS, np.float32)
    bits = squared.view(np.uint32)
    for start in range(span[0], span[1], np.uint64(CROWDS)):
        count = min(np.uint64(CROWDS), span[1] - start)
        for sample in range(SAMPLES):
            squared[:] = 0
            for axis in range(len(Y)):
                for i in range(count):
                    squared[i] += (Y[axis, start + i] - crowds[axis, sample, i]) ** 2
            for i in range(count):
                strength[i] = shares[start + i] * table[bits[i] >> 16]
            for axis in range(len(Y)):
                for i in range(count):
                    gap = Y[axis, start + i] - crowds[axis, sample, i]
                    total[axis, start + i] += strength[i] * gap
