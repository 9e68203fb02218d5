"""UMAP: join each row to its neighbours in a graph, then lay the graph out."""

from collections.abc import Callable
from functools import partial
from math import ceil
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import curve_fit
from scipy.sparse import csr_array
from sklearn.utils import check_random_state

from lowdim.fast.graph import as_matrix, renamed
from lowdim.fast.progress import progress
from lowdim.fast.umap_forces import CROWDS, SAMPLES, Forces
from lowdim.neighbor_maps import (
    NeighborMap,
    drawn_in,
    find_bandwidths,
    index_to_map,
    neighbor_graph,
    starting_map,
    without_copies,
)
from lowdim.validation import check_between, check_count, check_data

REPULSION = 10 / 3  # how many random points push for each edge that pulls, as in umap-learn 0.6


class UMAP(NeighborMap):
    """Uniform manifold approximation and projection.

    Parameters
    ----------
    n_neighbors : int
        The size of each row's neighbourhood, counting the row itself, as umap-learn does.
    n_components : int
        The map's dimension.
    min_dist : float
        From 0 to `spread`: how close points may sit before they stop attracting each other more.
    metric : {"euclidean", "cosine", "precomputed"}
        With "precomputed", `X` is the square matrix of distances between at most 20,000 rows.
    n_epochs : int or None
        The number of steps of the layout. None means 500, or 250 above 10,000 rows.
    init : {"pca", "random"} or array of shape (n_samples, n_components)
        The starting map. Its scale does not matter.
    random_state : int, RandomState or None
        A seed gives the same map on every run.
    spread : float
        The distance in the map over which similarity fades, beyond `min_dist`.
    learning_rate : float
        Multiplies the size of the layout's steps.
    n_jobs : int or None
        At most this many threads. None and -1 mean all cores, and -2 all but one.
    verbose : bool or int
        Show the progress of every stage, even a quick one, and even off a terminal.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
        The map.
    graph_ : sparse array of shape (n_samples, n_samples)
        The weight of each edge, from 0 to 1. Of equal rows, the first stands for all.
    a_, b_ : float
        In the map, points at distance d have similarity 1 / (1 + a d²ᵇ).

    Examples
    --------
    >>> from lowdim import UMAP, load_mnist
    >>> X, y = load_mnist(600)
    >>> umap = UMAP(random_state=0).fit(X[:500])
    >>> umap.embedding_.shape, umap.transform(X[500:]).shape
    ((500, 2), (100, 2))
    """

    def __init__(
        self,
        n_neighbors: int = 15,
        n_components: int = 2,
        min_dist: float = 0.1,
        metric: str = "euclidean",
        n_epochs: int | None = None,
        init: str | ArrayLike = "pca",
        random_state: int | np.random.RandomState | None = None,
        *,
        spread: float = 1.0,
        learning_rate: float = 1.0,
        n_jobs: int | None = None,
        verbose: int = False,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.n_components = n_components
        self.min_dist = min_dist
        self.metric = metric
        self.n_epochs = n_epochs
        self.init = init
        self.random_state = random_state
        self.spread = spread
        self.learning_rate = learning_rate
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Make the map of `X`, a table with one sample a row."""
        with self._running():
            X = check_data(X, self)
            self._check_parameters(len(X))
            rng = check_random_state(self.random_state)
            index = index_to_map(X, self.metric)
            start = starting_map(self.init, index, self.n_components, rng, spread=1)
            if isinstance(self.init, str):
                fold_long_line(start)

            k = max(ceil(without_copies(self.n_neighbors, index)), 2)
            weigh = partial(memberships, n_neighbors=k)
            graph, order = neighbor_graph(index, k - 1, weigh, fuzzy_union)
            a, b = fit_curve(self.min_dist / self.spread)  # the layout's unit is the spread
            epochs = self.n_epochs or (500 if len(start) <= 10_000 else 250)
            seed = rng.randint(2**31 - 1)
            Y = lay_out(graph, start[order], a, b, epochs, self.learning_rate, seed)
            self.graph_ = renamed(graph, index.first[order], len(X))
        self.a_, self.b_ = a / self.spread ** (2 * b), b
        self._keep(index, self.spread * Y[np.argsort(order)])
        return self

    def _neighbors_of_new_rows(self) -> int:
        return max(ceil(without_copies(self.n_neighbors, self._index)), 2)

    def _place(
        self, neighbors: np.ndarray, distances: np.ndarray, start: np.ndarray, fitted: np.ndarray
    ) -> np.ndarray:
        graph = as_matrix(neighbors, memberships(distances, neighbors.shape[1]), len(fitted))
        unit, a = self.spread, self.a_ * self.spread ** (2 * self.b_)
        return unit * settle(graph, start / unit, fitted / unit, a, self.b_, self.learning_rate)

    def _check_parameters(self, n: int) -> None:
        check_count("n_neighbors", self.n_neighbors, 2, n, " (the number of rows)")
        check_count("n_components", self.n_components, 1)
        if self.n_epochs is not None:
            check_count("n_epochs", self.n_epochs, 1)
        check_between("spread", self.spread, 0, 1e6)
        check_between("learning_rate", self.learning_rate, 0, 1e6)
        if not isinstance(self.min_dist, Real) or not 0 <= float(self.min_dist) <= self.spread:
            raise ValueError(
                f"min_dist must be a number from 0 to {self.spread} (the spread), "
                f"not {self.min_dist!r}."
            )


def memberships(distances: np.ndarray, n_neighbors: int) -> np.ndarray:
    """wᵢⱼ = exp(−(dᵢⱼ − ρᵢ) / σᵢ), with σᵢ set so that a row's weights sum to log₂ n_neighbors."""
    nearest = np.where(distances > 0, distances, distances[:, -1:]).min(axis=1, keepdims=True)  # ρ
    beyond = (distances - nearest).clip(min=0)

    def total(exponents: np.ndarray) -> np.ndarray:
        return np.exp(-exponents).sum(axis=1)

    sigma = find_bandwidths(beyond, total, np.log2(n_neighbors), beyond[:, -1])
    sigma = np.maximum(sigma, 1e-3 * distances.sum(axis=1) / n_neighbors)
    return np.exp(-beyond / sigma[:, None])


def fuzzy_union(u: csr_array, v: csr_array) -> csr_array:
    return u + v - u * v


def fit_curve(min_dist: float) -> tuple[float, float]:
    """a and b such that 1 / (1 + a d²ᵇ) stays near 1 up to `min_dist`, then falls like exp(−d)."""
    d = np.linspace(0, 3, 300)
    wanted = np.exp(-(d - min_dist).clip(min=0))
    a, b = curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), d, wanted)[0]
    return float(a), float(b)


def fold_long_line(start: np.ndarray) -> None:
    """A long line would tear as it buckles to fill the plane, so let it start as a wave."""
    n, dims = start.shape
    if n > 2_000 and dims > 1 and start[:, 1].std() < 2e-3:  # little but the start's own noise
        along = start[:, 0].argsort().argsort() / n
        start[:, 1] = np.cos(along * np.sqrt(n) / 2)


def attraction(squared: np.ndarray, a: float, b: float) -> np.ndarray:
    """An edge adds −log q to the loss, where q = 1 / (1 + a d²ᵇ). Its force is this × (yᵢ − yⱼ)."""
    return -2 * a * b * squared ** (b - 1) / (1 + a * squared**b)


def repulsion(squared: np.ndarray, a: float, b: float) -> np.ndarray:
    """A random pair adds −log(1 − q). Its force is capped, as it has no bound near d = 0."""
    strength = 2 * b / ((0.001 + squared) * (1 + a * squared**b))
    return REPULSION * np.minimum(strength, 4 / np.sqrt(squared))


def lay_out(
    graph: csr_array, start: np.ndarray, a: float, b: float, epochs: int, rate: float, seed: int
) -> np.ndarray:
    """Let every point be pulled by its neighbours and pushed by a few random points."""
    forces = Forces(graph, partial(attraction, a=a, b=b), partial(repulsion, a=a, b=b))
    rng = np.random.default_rng(seed)

    def force(Y: np.ndarray, done: float) -> np.ndarray:
        crowds = Y.take(rng.integers(len(start), size=(SAMPLES, CROWDS)), axis=1)
        # Repulsion fades in, so that the parts of a cluster can pass others and meet.
        return forces(Y, Y, crowds, push=min(5 * done, 1) ** 2)

    start = drawn_in(start)
    return adam(force, 10 * start / np.ptp(start, axis=0), epochs, 3 * rate)


def settle(
    graph: csr_array, start: np.ndarray, fitted: np.ndarray, a: float, b: float, rate: float
) -> np.ndarray:
    """The same for new points on a map that stays still. All meet the same random points."""
    forces = Forces(graph, partial(attraction, a=a, b=b), partial(repulsion, a=a, b=b))
    fixed, rng = as_axes(fitted), np.random.default_rng(0)

    def force(Y: np.ndarray, done: float) -> np.ndarray:
        crowd = rng.integers(len(fitted), size=(SAMPLES, 1))
        return forces(Y, fixed, fixed.take(crowd.repeat(CROWDS, axis=1), axis=1))

    return adam(force, start, epochs=100, rate=0.2 * rate)


def adam(force: Callable, start: np.ndarray, epochs: int, rate: float) -> np.ndarray:
    """Follow the running mean of the force, divided by its running size, in shrinking steps."""
    Y = as_axes(start)
    mean, square = np.zeros_like(Y), np.zeros_like(Y)
    for epoch in progress(range(epochs), "UMAP"):
        done = (epoch + 0.5) / epochs
        now = force(Y, done)
        mean += 0.2 * (now - mean)
        square += max(0.05, 1 / (epoch + 1)) * (now * now - square)
        Y += rate * (1 - done) ** 4 * mean / (np.sqrt(square) + 1e-8)
    return Y[: start.shape[1]].T.astype(np.float64, order="C")


def as_axes(Y: np.ndarray) -> np.ndarray:
    """As the forces want a map: float32, with one axis a row and at least two."""
    return np.pad(Y, [(0, 0), (0, int(Y.shape[1] == 1))]).T.astype(np.float32, order="C")
