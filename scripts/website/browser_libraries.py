"""NumPy in place of the few calls that lowdim's PCA, kernel PCA and scores make to other libraries.

browser_python.py points the package's imports here, so the browser runs the package's own code.
"""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from threading import RLock
from typing import Any

import numpy as np

BLOCK = 256


def __getattr__(name: str) -> Any:
    """Whatever else the package imports fails only when it is used."""
    if name.startswith("__"):
        raise AttributeError(name)

    def missing(*arguments: Any, **options: Any) -> None:
        raise ModuleNotFoundError(f"This needs {name}, from a library that the browser lacks.")

    return missing


# numba, joblib, threadpoolctl, tqdm and threads


def kernel(loop: Callable) -> Callable:
    """A compiled loop runs as plain Python, unless this file has a function of its name."""
    return globals().get(loop.__name__, loop)


def digest_rows(X: Any, bits: Any, line: Any, shadows: Any, digests: Any) -> None:
    shadows[:] = (X * line).sum(axis=1)
    odd = np.random.RandomState(0).randint(2**63, size=X.shape[1], dtype=np.uint64) * 2 + 1
    cells = (bits ^ (bits >> 32)) * odd
    digests[:] = ((cells ^ (cells >> 32)) * odd).sum(axis=1)


def stoppable(cost: float, solver: Callable, *arguments: Any, **options: Any) -> Any:
    return solver(*arguments, **options)


def cpu_count() -> int:
    return 1


class ThreadpoolController:
    def limit(self, **limits: Any) -> nullcontext:
        return nullcontext()


class TqdmDefaultWriteLock:
    th_lock = RLock()


def tqdm(items: Iterable, *label: Any, **options: Any) -> Iterable:
    return items


# scikit-learn


class BaseEstimator:
    n_features_in_: int


class TransformerMixin: ...


class ClassNamePrefixFeaturesOutMixin: ...


def check_array(X: Any, ensure_min_samples: int = 1, **rules: Any) -> np.ndarray:
    table = np.asarray(X)
    if table.dtype.kind == "c" or table.ndim != 2:
        raise ValueError(f"Expected a 2-D table of real numbers, not one of shape {table.shape}.")
    if len(table) < ensure_min_samples or not table.size:
        raise ValueError(f"A table of shape {table.shape} is too small.")
    return table if table.dtype == np.float32 else table.astype(float, copy=False)


def validate_data(estimator: BaseEstimator, X: Any, reset: bool, **rules: Any) -> np.ndarray:
    table = check_array(X, **rules)
    if reset:
        estimator.n_features_in_ = table.shape[1]
    elif table.shape[1] != estimator.n_features_in_:
        raise ValueError(f"X has {table.shape[1]} features, not {estimator.n_features_in_}.")
    return table


def check_is_fitted(estimator: BaseEstimator) -> None:
    if not hasattr(estimator, "_n_features_out"):
        raise ValueError(f"This {type(estimator).__name__} is not fitted yet. Call fit first.")


# SciPy


def issparse(X: Any) -> bool:
    return False


def eigh(
    matrix: np.ndarray, subset_by_index: tuple[int, int] | None = None, **options: Any
) -> tuple:
    values, vectors = np.linalg.eigh(matrix)
    wanted = slice(subset_by_index[0], subset_by_index[1] + 1) if subset_by_index else slice(None)
    return values[wanted], vectors[:, wanted]


def solve(A: np.ndarray, B: np.ndarray, **options: Any) -> np.ndarray:
    return np.linalg.solve(A, B)


def dsymv(factor: float, upper: np.ndarray, v: np.ndarray) -> np.ndarray:
    half = np.triu(upper)
    return factor * (half @ v + v @ half - half.diagonal() * v)


def dgemm(factor: float, A: np.ndarray, B: np.ndarray, trans_a: bool = False) -> np.ndarray:
    return factor * (A.T if trans_a else A) @ B


def qr(matrix: np.ndarray, **options: Any) -> tuple:
    return np.linalg.qr(matrix)


def cdist(A: np.ndarray, B: np.ndarray, metric: str = "euclidean") -> np.ndarray:
    lengths = np.vecdot(A, A)[:, None] + np.vecdot(B, B)
    squared = lengths - 2 * np.einsum("ik,jk->ij", A, B)
    close = squared <= 1e-5 * lengths  # products blur these
    for row in np.flatnonzero(close.any(axis=1)):
        squared[row, close[row]] = ((B[close[row]] - A[row]) ** 2).sum(axis=1)
    return squared if metric == "sqeuclidean" else np.sqrt(squared)


def squareform(D: np.ndarray, **options: Any) -> np.ndarray:
    return D[np.triu_indices(len(D), 1)]


class KDTree:
    """Compares all pairs. Without compiled loops, that is the quickest search of any table."""

    def __init__(self, points: np.ndarray) -> None:
        self.points = points

    def query(self, queries: np.ndarray, ranks: range) -> tuple[np.ndarray, np.ndarray]:
        found = []
        for start in range(0, len(queries), BLOCK):
            distances = cdist(queries[start : start + BLOCK], self.points)
            nearest = np.argsort(distances, axis=1, kind="stable")[:, : len(ranks)]
            found.append((np.take_along_axis(distances, nearest, axis=1), nearest))
        distances, indices = map(np.vstack, zip(*found, strict=True))
        return distances, indices
