"""An index for distances that the user has measured."""

import numpy as np

from lowdim.fast.rows import find_copies, fingerprints
from lowdim.fast.search import Found, Some
from lowdim.fast.threads import in_parallel, spans

PIVOTS = 200


class DistanceTable:
    """Answers as a `NeighborIndex` does, from a square matrix that it never copies whole."""

    metric = "precomputed"

    def __init__(self, D: np.ndarray) -> None:
        self.D = D
        self.signature = fingerprints(D, np.sort)[0]  # sorted, a row forgets the columns' order
        self.first, self.group = find_copies(self.signature, fingerprints(D)[1])
        # Centred squared distances to a few rows are linear in the coordinates, if any exist.
        pivots = D[np.ix_(self.first, self.first[:PIVOTS])].astype(np.float64)
        squared = (pivots / (pivots.max() or 1)) ** 2
        self.points = squared - squared.mean(axis=1, keepdims=True)

    def nearest(self, k: int, rows: np.ndarray | None = None) -> Found:
        some = np.arange(len(self.first)) if rows is None else rows
        found = in_parallel(
            lambda part: smallest(self.distances(some[part]), k), spans(len(some), 64), "Neighbours"
        )
        indices, distances = map(np.vstack, zip(*found, strict=True))
        return indices, distances

    def of_new_rows(self, X: np.ndarray, k: int) -> Found:
        return smallest(X[:, self.first].clip(min=0).astype(np.float64), k)

    def distances(self, rows: np.ndarray, others: Some = slice(None)) -> np.ndarray:
        return self.between(rows, np.arange(len(self.first))[others])

    def between(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        block = self.D[self.first[rows, None], self.first[others]].clip(min=0)
        return np.where(rows[:, None] == others, 0, block.astype(np.float64))


def smallest(distances: np.ndarray, k: int) -> Found:
    """The columns of each row's k smallest entries, and those entries, rising."""
    columns = np.argpartition(distances, k - 1, axis=1)[:, :k]
    order = np.take_along_axis(distances, columns, axis=1).argsort(axis=1, kind="stable")
    columns = np.take_along_axis(columns, order, axis=1)
    return columns, np.take_along_axis(distances, columns, axis=1)
