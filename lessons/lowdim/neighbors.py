"""Nearest neighbours, for t-SNE, UMAP and the quality scores."""

import numpy as np
from numpy.typing import ArrayLike

from lowdim.fast.index import NeighborIndex
from lowdim.fast.precomputed import DistanceTable
from lowdim.fast.search import Found
from lowdim.fast.threads import spans
from lowdim.validation import check_choice, check_count, check_data

MAX_PRECOMPUTED_ROWS = 20_000
MAX_PAIRS = 100_000_000

type Index = NeighborIndex | DistanceTable


def nearest_neighbors(
    X: ArrayLike, k: int, metric: str = "euclidean"
) -> tuple[np.ndarray, np.ndarray]:
    """Find the k nearest other rows of each row.

    The search is exact up to 12,000 rows or 6 columns. Beyond both, it looks only in nearby parts
    of the data, in as many as it takes to find about 96% of the true neighbours. In data without
    structure that means all of them, and the time grows with the square of the number of rows.

    Parameters
    ----------
    X : array of shape (n_samples, n_features)
        The rows to search among.
    k : int
        How many neighbours. A row is not its own neighbour.
    metric : {"euclidean", "cosine", "precomputed"}
        With "precomputed", `X` is the square matrix of distances between at most 20,000 rows.

    Returns
    -------
    indices, distances : ndarrays of shape (n_samples, k)
        Nearest first.

    Examples
    --------
    >>> from lowdim import nearest_neighbors
    >>> indices, distances = nearest_neighbors([[0], [1], [5]], k=1)
    >>> indices.ravel().tolist(), distances.ravel().tolist()
    ([1, 0, 1], [1.0, 1.0, 4.0])
    """
    X = check_data(X)
    check_count("k", k, 1, len(X) - 1, " (the number of other rows)")
    return without_self(*with_copies(index_rows(X, metric), k + 1, np.arange(len(X))))


def index_rows(X: np.ndarray, metric: str, precise: bool = False) -> Index:
    """Make the rows searchable. A precise index keeps the digits that tell which distances tie."""
    check_metric(X, metric)
    if metric != "precomputed":
        return NeighborIndex(X, metric, precise)
    check_square(X)
    return DistanceTable(X)


def with_copies(index: Index, k: int, rows: np.ndarray) -> Found:
    """The k rows of the table nearest to some of its rows. Each finds itself or its copies."""
    check_pairs(len(rows), k - 1)
    homes, home = np.unique(index.group[rows], return_inverse=True)
    distinct = len(index.first)
    near, distances = index.nearest(min(k, distinct), homes if len(homes) < distinct else None)
    if distinct == len(index.group):
        return index.first[near][home], distances[home]
    counts = np.bincount(index.group)
    filled = counts[near].cumsum(axis=1).clip(max=k)
    taken = np.diff(filled, prepend=0).ravel()
    # Sorted by group, the copies of a row are a run, and each neighbour gives the run's start.
    shifts = (counts.cumsum() - counts)[near].ravel() - (filled.ravel() - taken)
    places = np.repeat(shifts, taken).reshape(-1, k) + np.arange(k)
    indices = np.argsort(index.group, kind="stable")[places]
    return indices[home], np.repeat(distances, taken).reshape(-1, k)[home]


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


def check_pairs(n: int, k: int) -> None:
    if n * k > MAX_PAIRS:
        raise ValueError(
            f"{n:,} rows with {k:,} neighbours each pass the limit of "
            f"{MAX_PAIRS:,} pairs. Use fewer neighbours (a lower perplexity) or fewer rows."
        )


def check_metric(X: np.ndarray, metric: str) -> None:
    """Refuse an unknown metric, and rows that have no meaning under the chosen one."""
    check_choice("metric", metric, ("euclidean", "cosine", "precomputed"))
    if metric == "cosine" and len(zeros := np.flatnonzero(~X.any(axis=1))):
        named = ", ".join(f"X[{row}]" for row in zeros[:10])
        more = f" and {len(zeros) - 10:,} more" if len(zeros) > 10 else ""
        raise ValueError(
            f"A row of zeros has no direction. Drop {named}{more}, or use metric='euclidean'."
        )
    if metric == "precomputed" and X.min() < -rounding(X):
        row, column = np.unravel_index(X.argmin(), X.shape)
        raise ValueError(f"X[{row}, {column}] is {X[row, column]}. Distances cannot be negative.")


def check_square(D: np.ndarray) -> None:
    """Refuse what is not the matrix of distances between some rows."""
    wants = "With metric='precomputed', X"
    if D.shape[0] != D.shape[1]:
        raise ValueError(f"{wants} must be a square matrix of distances, not of shape {D.shape}.")
    if len(D) > MAX_PRECOMPUTED_ROWS:
        raise ValueError(
            f"{wants} may have at most {MAX_PRECOMPUTED_ROWS:,} rows, not {len(D):,}. "
            "Pass the rows themselves, or a sample."
        )
    slack = rounding(D)
    if D.diagonal().max() > slack:
        raise ValueError(f"{wants} must have a diagonal of zeros. Does it hold similarities?")
    if any(np.abs(D[rows] - D[:, rows].T).max() > slack for rows in spans(len(D), 128)):
        raise ValueError(f"{wants} must be symmetric. Pass (X + X.T) / 2.")


def rounding(D: np.ndarray) -> float:
    """How far from the truth a distance may be, if it came from products in float32."""
    return 1e-3 * float(D.max())
