"""Choose a neighbour search for the data, and keep enough digits for it to be right."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from lowdim.fast import search
from lowdim.fast.cells import Cells
from lowdim.fast.rows import find_copies, fingerprints
from lowdim.fast.search import NUMBER, Found, Some, measure, search_all, squared_norms
from lowdim.fast.threads import by_rows, in_parallel, spans

EXACT_ROWS = 12_000
TREE_COLUMNS = 6
SPARE = 2  # extra candidates, in case rounding swaps the last ones
DIGITS = 12  # multiples of a row differ in direction only beyond these
FARTHEST = 2.0**40


class NeighborIndex:
    """A copy of the distinct rows, in an order of its own, moved to 0 and scaled to about 1."""

    cells: Cells | None = None  # once a search has found them worthwhile

    def __init__(self, X: np.ndarray, metric: str = "euclidean", precise: bool = False) -> None:
        self.metric = metric
        view = np.asarray if metric == "euclidean" else lambda X: self._directions(X).round(DIGITS)
        self.signature, digests = fingerprints(X, view)
        self.first, self.group = find_copies(self.signature, digests)

        sample = self._directions(X[self.first[:64]])
        self.origin = np.sort(sample, axis=0)[len(sample) // 2].astype(np.float64)
        parts = spans(len(X), 100_000 // X.shape[1])
        reaches = in_parallel(lambda at: abs(self._directions(X[at]) - self.origin).max(), parts)
        self.unit = 2.0 ** np.frexp(max(reaches))[1]  # a power of two divides without rounding
        self.few_columns = X.shape[1] <= TREE_COLUMNS
        precise = precise or self.few_columns
        self.points = self._prepare(X, self.first, np.float64 if precise else np.float32)
        if not precise and self._needs_more_digits():
            self.points = self._prepare(X, self.first, np.float64)

        kept, merged = find_copies(*fingerprints(self.points))
        if len(kept) < len(self.first):  # rows that differed only in the digits just dropped
            self.points, self.first = self.points[kept], self.first[kept]
            self.group = merged[self.group]

    def __setstate__(self, state: dict) -> None:
        """An index pickled by version 0.1 holds every row, in the table's order."""
        rows = np.arange(len(state["points"]))
        vars(self).update({"first": rows, "group": rows} | state)

    def nearest(self, k: int, rows: np.ndarray | None = None) -> Found:
        """The k nearest to all distinct rows or, always exactly, to some. Each finds itself."""
        if rows is not None:
            return self._search(self.points[rows], k, search_all)
        return self._search(self.points, k, self._search_pairs)

    def of_new_rows(self, X: np.ndarray, k: int) -> Found:
        """The k nearest to other rows. They do not depend on the batch."""
        queries = self._prepare(X, np.arange(len(X)), self.points.dtype.type)
        if np.abs(queries).max() >= FARTHEST:
            raise ValueError("X lies too far from the fitted data. Is it in the same units?")
        find = self.cells.search_new if self.cells else partial(search_all, steady=True)
        return self._search(queries, k, find)

    def distances(self, rows: np.ndarray, others: Some = slice(None)) -> np.ndarray:
        """From each of some distinct rows to each of the others."""
        some, points, norms = self.points[rows], self.points[others], self._norms
        if self.few_columns:
            return self._in_metric(cdist(some, points))
        squared = search.to_squared_distances(some @ points.T, norms[rows], norms[others])
        measure(squared, 1e-5 * norms[rows], some, points, None)
        return self._in_metric(np.sqrt(squared, out=squared))

    def between(self, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
        """From distinct row `rows[i]` to each of the distinct rows `others[i]`."""
        squared = np.zeros(others.shape)
        measure(squared, np.zeros(len(rows)), self.points[rows], self.points, others)
        return self._in_metric(np.sqrt(squared))

    @cached_property
    def _norms(self) -> np.ndarray:
        return squared_norms(self.points)

    def _search(self, queries: np.ndarray, k: int, find: Callable) -> Found:
        if self.few_columns:
            indices, distances = self._search_tree(queries, k)
        else:
            keys = find(queries, self.points, min(k + SPARE, len(self.points)))
            indices, distances = self._settle(queries, k, keys)
        return indices, self._in_metric(distances)

    def _search_pairs(self, _: np.ndarray, points: np.ndarray, k: int) -> np.ndarray:
        if len(points) > EXACT_ROWS and (cells := Cells(points, k)).worthwhile:
            self.cells = cells
            return cells.search_pairs(points, k)
        return search.search_pairs(points, k)

    def _in_metric(self, lengths: np.ndarray) -> np.ndarray:
        """Turn lengths between points into distances between rows, in place."""
        lengths *= self.unit
        if self.metric == "cosine":  # between rows of length 1, 1 − x·y is ‖x − y‖² / 2
            lengths *= lengths / 2 * (lengths > 10.0**-DIGITS)
        return lengths

    def _search_tree(self, queries: np.ndarray, k: int) -> Found:
        tree, parts = KDTree(self.points), spans(len(queries), 10_000 // queries.shape[1])
        found = in_parallel(
            lambda rows: tree.query(queries[rows], range(1, k + 1)), parts, "Neighbours"
        )
        distances, indices = map(np.vstack, zip(*found, strict=True))
        return indices, distances

    def _settle(self, queries: np.ndarray, k: int, keys: np.ndarray) -> Found:
        """Choose k of the candidates, whose distances came from products and may be blurred."""
        points, norms = self.points, squared_norms(queries)
        trust_rough = queries is points and len(points) > 2_000
        limits = 0.02 * norms if trust_rough else np.full_like(norms, np.inf)
        indices, distances = np.empty((len(queries), k), np.int32), np.empty((len(queries), k))

        def finish(rows: slice) -> None:
            candidates, squared = keys[rows] & NUMBER, search.squared_distances(keys[rows])
            measure(squared, limits[rows], queries[rows], points, candidates)
            order = np.argsort(squared, axis=1, kind="stable")[:, :k]
            indices[rows] = np.take_along_axis(candidates, order, axis=1)
            distances[rows] = np.sqrt(np.take_along_axis(squared, order, axis=1))

        in_parallel(finish, spans(len(queries), 1024))
        # Where a whole neighbourhood is smaller than the products' rounding, only differences tell.
        rounding = 1_000 * np.finfo(points.dtype).eps * norms
        blurred = (distances[:, -1] > 0) & (distances[:, -1] ** 2 < rounding)
        if blurred.any():
            indices[blurred], distances[blurred] = self._search_tree(queries[blurred], k)
        return indices, distances

    def _needs_more_digits(self) -> bool:
        """Are some rows so close, for their distance from the origin, that float32 blurs them?"""
        sample = self.points[:256]
        squared = search.squared_distances(search_all(sample, sample, min(3, len(sample)))[:, -1])
        norms = squared_norms(self.points)
        outliers = norms.max() > 1e4 * np.median(norms)
        return bool(outliers or (squared <= 1e-3 * np.vecdot(sample, sample)).any())

    def _prepare(self, X: np.ndarray, order: np.ndarray, dtype: type) -> np.ndarray:
        def prepared(rows: slice) -> np.ndarray:
            moved = self._directions(X[order[rows]]) - self.origin
            moved *= 1 / self.unit
            return moved.clip(-FARTHEST, FARTHEST, out=np.empty(moved.shape, dtype))

        return by_rows(prepared, (len(order), X.shape[1]))

    def _directions(self, X: np.ndarray) -> np.ndarray:
        if self.metric == "euclidean":
            return X
        X = np.divide(X, np.abs(X).max(axis=1, keepdims=True), dtype=np.float64, order="C")
        return X / np.linalg.norm(X, axis=1, keepdims=True)
