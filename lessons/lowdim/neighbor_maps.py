"""What t-SNE and UMAP share: their conventions, a bandwidth for each row, a graph and a start.

Both map the distinct rows, in the index's order. So the order of the file changes nothing, and
equal rows cost nothing and share a place.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.extmath import randomized_svd

from lowdim.fast.graph import as_matrix, linked_order, renamed, symmetric
from lowdim.fast.index import NeighborIndex
from lowdim.fast.precomputed import DistanceTable
from lowdim.fast.progress import always_shown
from lowdim.fast.threads import by_rows, limited_blas, limited_threads
from lowdim.linalg import fix_signs
from lowdim.neighbors import Index, check_metric, check_pairs, index_rows, without_self
from lowdim.validation import check_choice, check_count, check_data, check_rows_differ

# Whoever makes several maps of one table can lend them one index of it.
lent_index: ContextVar[Index | None] = ContextVar("lent_index", default=None)


class NeighborMap(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """An estimator that keeps its map, and an index of the rows that it mapped."""

    def fit_transform(self, X: ArrayLike, y: None = None) -> np.ndarray:
        """Make the map of `X` and return it."""
        return self.fit(X).embedding_.copy()

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Place rows on the fitted map, each on its own. A training row returns to its place.

        Above 12,000 training rows, the search finds about 96% of a row's neighbours, as in `fit`,
        and fewer for a row that is unlike the training rows.

        With `metric="precomputed"`, `X` holds the distances from the new rows to the training rows.
        """
        with self._running():
            X = check_data(X, self, fitting=False)
            if not hasattr(self, "_index"):
                raise ValueError(
                    "This model was saved by lowdim 0.1, whose t-SNE did not keep the training "
                    "rows that transform needs. Fit it again."
                )
            check_metric(X, self._index.metric)
            fitted = self.embedding_[self._index.first]
            check_pairs(len(X), k := self._neighbors_of_new_rows())
            neighbors, distances = self._index.of_new_rows(X, k)
            start = np.median(fitted[neighbors[:, :3]], axis=1)
            Y = self._place(neighbors, distances, start, fitted)
        return np.where(distances[:, :1] == 0, fitted[neighbors[:, 0]], Y)

    def _keep(self, index: Index, Y: np.ndarray) -> None:
        if isinstance(index, DistanceTable):
            del index.D, index.points  # new rows bring their own distances
        self.embedding_ = Y[index.group]
        self._index, self._n_features_out = index, self.n_components

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Apply `n_jobs` and `verbose`."""
        if not isinstance(self.verbose, bool):
            check_count("verbose", self.verbose, 0)
        bars = always_shown.set(bool(self.verbose))
        try:
            with limited_threads(self.n_jobs):
                yield
        finally:
            always_shown.reset(bars)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle that is older than a parameter gets that parameter's default."""
        super().__setstate__(vars(type(self)()) | state)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags


def index_to_map(X: np.ndarray, metric: str) -> Index:
    """Make the rows searchable, unless the metric cannot tell them apart."""
    index = lent_index.get() or index_rows(X, metric)
    check_rows_differ(X)
    rounding = 8 * np.finfo(X.dtype).eps * (metric == "cosine")
    if len(index.first) == 1 or (isinstance(index, NeighborIndex) and index.unit < rounding):
        raise ValueError("All rows of X point the same way, so there is nothing to map.")
    return index


def without_copies(size: float, index: Index) -> float:
    """A neighbourhood's size, cut back if so few rows are distinct that it would blur them all."""
    distinct = len(index.first)
    return min(size, max(distinct / 3, size * distinct / len(index.group)))


def neighbor_graph(
    index: Index, k: int, weigh: Callable, join: Callable
) -> tuple[csr_array, np.ndarray]:
    """`join(W, W.T)`, where W links each distinct row to its k nearest by `weigh(distances)`.

    Row i of the graph is distinct row `order[i]`, so that linked rows are near in memory.
    """

    def linked(neighbors: np.ndarray, distances: np.ndarray) -> tuple[csr_array, np.ndarray]:
        weights = by_rows(lambda rows: weigh(distances[rows]).astype(np.float32), distances.shape)
        return as_matrix(neighbors, weights, len(neighbors)), linked_order(neighbors)

    check_pairs(len(index.first), k)
    W, order = linked(*without_self(*index.nearest(k + 1)))  # which frees the distances
    return symmetric(renamed(W, np.argsort(order), len(order)), join), order


def find_bandwidths(
    gaps: np.ndarray, measure: Callable[[np.ndarray], np.ndarray], target: float, guess: np.ndarray
) -> np.ndarray:
    """For each row, bisect for the σ at which `measure(gaps / σ)`, growing with σ, is `target`."""
    guess = np.where(guess > 0, guess, 1)
    with np.errstate(over="ignore"):
        scaled = (gaps / guess[:, None]).clip(max=1e20).astype(np.float32)

    def measured(logs: np.ndarray) -> np.ndarray:
        return measure(scaled * np.exp(-logs)[:, None])

    logs, step = np.zeros(len(gaps), np.float32), 16.0
    while step > 0.002:  # on a log scale, so any bandwidth within e³² of the guess is in reach
        logs += np.where(measured(logs) > target, -step, step)
        step /= 2
    # Over what is left of the range, the measure is as good as a straight line.
    low, high = measured(logs - 2 * step), measured(logs + 2 * step)
    along = ((target - low) / (high - low).clip(min=1e-30)).clip(0, 1)
    return guess * np.exp(logs + (4 * along - 2) * step)


def starting_map(
    init: str | ArrayLike, index: Index, dims: int, rng: np.random.RandomState, spread: float
) -> np.ndarray:
    """The user's own array, or a random or PCA map whose first axis has the given spread."""
    if np.ndim(init) == 2:
        start = check_data(init)
        if start.shape != (shape := (len(index.group), dims)):
            raise ValueError(f"init must have shape {shape}, not {start.shape}.")
        start = start[index.first]
        if not np.ptp(start, axis=0).all() or np.abs(start).max() > 1e6:
            raise ValueError("init must vary along every axis, with values below a million.")
        return start
    check_choice("init", init, ("pca", "random"))
    points = index.points
    start = rng.standard_normal((len(points), dims))
    if init == "pca":
        # A start need not be exact, so the axes come from a sample, by a randomised SVD.
        sample = drawn_in(points[:2_000])
        with limited_blas():
            axes = randomized_svd(sample - sample.mean(axis=0), dims, n_iter=3, random_state=0)[2]
            scores = drawn_in((points @ fix_signs(axes).T).astype(np.float64))
        start *= 1e-3  # a little noise opens up any axis along which the data are flat
        start[:, : len(axes)] += (scores - scores.mean(axis=0)) / (scores[:, 0].std() or 1)
    return spread * start


def drawn_in(points: np.ndarray) -> np.ndarray:
    """The points about their median, with outliers too near to set the axes or the scale."""
    points = points - np.median(points[:200], axis=0)
    radii = np.linalg.norm(points, axis=1, keepdims=True)
    edge = np.quantile(radii, 0.9, method="lower") or radii.max() or 1
    shrink = edge / np.maximum(radii, edge)
    return points * (shrink * (2 - shrink))  # a radius r beyond the edge stays under twice the edge
