"""t-SNE: a map in which each row picks the same neighbours as it does in the data."""

from collections.abc import Callable
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.utils import check_random_state

from lowdim.fast.graph import renamed
from lowdim.fast.progress import progress
from lowdim.fast.threads import in_parallel, spans
from lowdim.fast.tsne_forces import Forces
from lowdim.neighbor_maps import (
    NeighborMap,
    find_bandwidths,
    index_to_map,
    neighbor_graph,
    starting_map,
    without_copies,
)
from lowdim.neighbors import Index
from lowdim.validation import check_between, check_choice, check_count, check_data

MAX_EXACT_ROWS = 5_000
MAX_3D_ROWS = 30_000
PLACING_PERPLEXITY = 5  # a new row only has to find its spot, so it listens to few neighbours


class TSNE(NeighborMap):
    """t-distributed stochastic neighbour embedding.

    t-SNE moves the given points and learns no function. `transform` lets each new row settle
    among its neighbours on the finished map, which stays still.

    Parameters
    ----------
    n_components : {1, 2, 3}
        The map's dimension. A 3-D map takes at most 30,000 rows.
    perplexity : float
        Roughly how many neighbours each row attends to. Above 0 and below the number of rows.
    init : {"pca", "random"} or array of shape (n_samples, n_components)
        The starting map.
    method : {"auto", "exact", "fft"}
        "exact" uses all pairs, for at most 5,000 rows. The others attract only the
        3 × perplexity nearest rows. From 100 rows on, "fft" sums the repulsion on a grid, in
        near-linear time and at most 2 dimensions. "auto" does so when that is quicker.
    metric : {"euclidean", "cosine", "precomputed"}
        With "precomputed", `X` is the square matrix of distances between at most 20,000 rows.
    max_iter : int
        The number of steps. The first quarter, 250 at most, are the early ones.
    random_state : int, RandomState or None
        A seed gives the same map on every run.
    callback : callable or None
        Called as `callback(step, embedding)` after each step, from 1 to `max_iter`.
    early_exaggeration : float
        Multiplies the attraction in the early steps, which lets the clusters form. Over the
        second half of those steps, it fades to `exaggeration`.
    exaggeration : float or None
        Multiplies it in the other steps, as in openTSNE. Above 1, clusters grow tighter, and
        near 4 the map resembles UMAP's. None means 1.
    learning_rate : float or "auto"
        On scikit-learn's scale. With n rows and a step's exaggeration ρ, "auto" is n / (4ρ − 2),
        and n / 2 at most. A higher rate is held to that in the early steps, and then approached
        gradually.
    n_jobs : int or None
        At most this many threads. None and -1 mean all cores, and -2 all but one.
    verbose : bool or int
        Show the progress of every stage, even a quick one, and even off a terminal.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
        The map.
    affinities_ : sparse array of shape (n_samples, n_samples)
        The joint probabilities P. They sum to 1. Of equal rows, the first stands for all.
    kl_divergence_ : float
        KL(P ‖ Q) of the map.

    Examples
    --------
    >>> from lowdim import TSNE, load_mnist, neighbor_recall
    >>> X, y = load_mnist(500)
    >>> Y = TSNE(random_state=0).fit_transform(X)
    >>> Y.shape, neighbor_recall(X, Y) > 0.5
    ((500, 2), True)
    """

    def __init__(
        self,
        n_components: int = 2,
        perplexity: float = 30.0,
        init: str | ArrayLike = "pca",
        method: str = "auto",
        metric: str = "euclidean",
        max_iter: int = 400,
        random_state: int | np.random.RandomState | None = None,
        callback: Callable[[int, np.ndarray], object] | None = None,
        *,
        early_exaggeration: float = 12.0,
        exaggeration: float | None = None,
        learning_rate: float | str = "auto",
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.n_components = n_components
        self.perplexity = perplexity
        self.init = init
        self.method = method
        self.metric = metric
        self.max_iter = max_iter
        self.random_state = random_state
        self.callback = callback
        self.early_exaggeration = early_exaggeration
        self.exaggeration = exaggeration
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
            start = starting_map(self.init, index, self.n_components, rng, spread=1e-4)

            perplexity = without_copies(self.perplexity, index)
            k = len(X) if self.method == "exact" else int(3 * perplexity) + 1
            P, order = joint_probabilities(index, min(k, len(start) - 1), perplexity)
            place = np.argsort(order)
            Y, Z = self._descend(Forces(P, self.method), start[order], place[index.group])
            self.kl_divergence_, self.n_iter_ = kl_divergence(P, Y, Z), self.max_iter
            self.affinities_ = renamed(P, index.first[order], len(X))
        self._keep(index, Y[place])
        return self

    def _descend(
        self, forces: Forces, start: np.ndarray, group: np.ndarray
    ) -> tuple[np.ndarray, float]:
        """Gradient descent on the KL divergence, with momentum and a gain for each coordinate."""
        Y = start.T.astype(np.float32, order="C")  # one axis a row
        velocity, gains = np.zeros_like(Y), np.ones_like(Y)
        early_steps, late = min(self.max_iter // 4, 250), float(self.exaggeration or 1)
        for step in progress(range(1, self.max_iter + 1), "t-SNE"):
            # Exaggerated attraction lets clusters form. Let go at once, they would burst and mix.
            early = step <= early_steps
            held = min(2 * (early_steps - step + 1) / early_steps, 1) ** 2 if early else 0
            exaggeration = float(self.early_exaggeration) ** held * late ** (1 - held)
            # ∂KL/∂yᵢ = 4 Σⱼ (pᵢⱼ − qᵢⱼ) wᵢⱼ (yᵢ − yⱼ), with wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²), q = w / Z
            attraction, repulsion, Z = forces(Y)
            gradient = 4 * (exaggeration * attraction - repulsion / Z)

            still_downhill = gradient * velocity < 0
            gains = (still_downhill * (gains + 0.2) + ~still_downhill * gains * 0.8).clip(min=0.01)
            rate = len(start) / max(4 * exaggeration - 2, 2)  # a stronger pull needs shorter steps
            if self.learning_rate != "auto":  # long steps too soon would scramble the map for good
                rate = min(float(self.learning_rate), rate * max(step / (early_steps or 1), 1) ** 2)
            velocity = (0.8 if early else 0.9) * velocity - rate * gains * gradient
            Y += velocity.clip(-5, 5, out=velocity)  # no point is flung out of the map
            Y -= Y.mean(axis=1, keepdims=True)
            if 0 < (size := np.abs(Y).max()) < 1e-6:  # it must not shrink to a single point
                Y, velocity = Y * (1e-6 / size), velocity * (1e-6 / size)
            if self.callback is not None:
                self.callback(step, Y.T[group].astype(np.float64))
        return Y.T.astype(np.float64, order="C"), forces(Y)[2]

    def _neighbors_of_new_rows(self) -> int:
        return min(3 * PLACING_PERPLEXITY, len(self._index.first))

    def _place(
        self, neighbors: np.ndarray, distances: np.ndarray, start: np.ndarray, fitted: np.ndarray
    ) -> np.ndarray:
        perplexity = min(PLACING_PERPLEXITY, without_copies(self.perplexity, self._index))
        return settle(match_perplexity(distances, perplexity), fitted[neighbors], start)

    def _check_parameters(self, n: int) -> None:
        check_count("n_components", self.n_components, 1, 3)
        check_between("perplexity", self.perplexity, 0, n, " (the number of rows)")
        check_choice("method", self.method, ("auto", "exact", "fft"))
        check_count("max_iter", self.max_iter, 1)
        check_between("early_exaggeration", self.early_exaggeration, 0, 1e6)
        if self.exaggeration is not None:
            check_between("exaggeration", self.exaggeration, 0, 1e6)
        if self.learning_rate != "auto":
            check_between("learning_rate", self.learning_rate, 0, 1e9, ", or be 'auto'")
        if not (self.callback is None or callable(self.callback)):
            raise ValueError(f"callback must be a function or None, not {self.callback!r}.")
        if self.method == "fft" and self.n_components == 3:
            raise ValueError("method='fft' draws in 1 or 2 dimensions. Use method='auto'.")
        if self.method == "exact" and n > MAX_EXACT_ROWS:
            raise ValueError(
                f"Exact t-SNE takes at most {MAX_EXACT_ROWS:,} rows, not {n:,}. Use method='auto'."
            )
        if self.n_components == 3 and n > MAX_3D_ROWS:
            raise ValueError(
                f"3-D t-SNE takes at most {MAX_3D_ROWS:,} rows, not {n:,}. "
                "Use n_components=2, or UMAP."
            )


def joint_probabilities(index: Index, k: int, perplexity: float) -> tuple[csr_array, np.ndarray]:
    """pᵢⱼ = (p(j|i) + p(i|j)) / 2n"""
    n, conditional = len(index.first), partial(match_perplexity, perplexity=perplexity)
    # Dividing a sparse matrix would widen it to 64 bits.
    return neighbor_graph(index, k, conditional, join=lambda p, back: (p + back) * (0.5 / n))


def match_perplexity(distances: np.ndarray, perplexity: float) -> np.ndarray:
    """p(j|i) ∝ exp(−dᵢⱼ² / 2σᵢ²), with σᵢ set so that exp(entropy) is the perplexity."""
    # Neither a row's unit nor a constant taken from its d² changes p, and both keep exp in range.
    squared = (distances / distances[:, -1:].clip(min=np.finfo(float).tiny)) ** 2
    squared = squared - squared[:, :1]

    def entropy(exponents: np.ndarray) -> np.ndarray:
        weights = np.exp(-exponents)
        total = weights.sum(axis=1)
        return np.log(total) + np.vecdot(weights, exponents) / total  # −Σ p log p

    guess = squared[:, min(int(perplexity), squared.shape[1] - 1)]
    widths = find_bandwidths(squared, entropy, np.log(perplexity), guess)  # 2σ²
    weights = np.exp(-squared / widths[:, None])
    return weights / weights.sum(axis=1, keepdims=True)


def settle(p: np.ndarray, anchors: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """Move each new point to where its neighbours' pulls cancel: Σⱼ p(j|i) wᵢⱼ (yᵢ − yⱼ) = 0."""
    for _ in progress(range(30), "t-SNE"):
        pulls = p / (1 + ((Y[:, None] - anchors) ** 2).sum(axis=2))
        Y = (pulls[:, :, None] * anchors).sum(axis=1) / pulls.sum(axis=1, keepdims=True)
    return Y


def kl_divergence(P: csr_array, Y: np.ndarray, Z: float) -> float:
    """KL(P ‖ Q) = Σ pᵢⱼ log(pᵢⱼ / qᵢⱼ), where qᵢⱼ = 1 / (Z (1 + ‖yᵢ − yⱼ‖²))"""

    def share(rows: slice) -> float:
        pairs = P[rows].tocoo()
        squared = sum((axis[rows][pairs.row] - axis[pairs.col]) ** 2 for axis in Y.T)
        p = pairs.data.astype(np.float64)
        return (p * np.log(p * Z * (1 + squared))).sum()

    return float(sum(in_parallel(share, spans(len(Y), 1_000))))
