"""Kernel PCA: PCA in a space of features that is never built, only compared through a kernel."""

from contextlib import nullcontext
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import solve
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin

from lowdim import linalg
from lowdim.fast.threads import THREADS, limited_blas, limited_threads
from lowdim.linalg.centered import Centered, blocks, matmul
from lowdim.linalg.kernel_matrix import KernelMatrix
from lowdim.linalg.stoppable import stoppable
from lowdim.validation import (
    check_between,
    check_choice,
    check_count,
    check_data,
    check_rows_differ,
    check_scores,
)

MAX_ROWS = 20_000
MAX_ROWS_FOR_ALL = 10_000
RIDGE = 1e-3


class KernelPCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Kernel principal component analysis, for at most 20,000 rows.

    Parameters
    ----------
    n_components : int or None
        How many components to keep. None keeps all that have variance, for at most 10,000 rows.
    kernel : {"linear", "rbf", "poly", "sigmoid"}
        x·y, exp(−γ ‖x − y‖²), (γ x·y + coef0) ^ degree or tanh(γ x·y + coef0).
    gamma : float or None
        γ. None follows the data's scale: 1 / total variance for "rbf", and 1 / mean ‖x‖² for
        "poly" and "sigmoid".
    degree : int
        The power of the "poly" kernel.
    coef0 : float
        The constant in the "poly" and "sigmoid" kernels.
    alpha : float
        The ridge that smooths `inverse_transform`. Raise it to remove more noise.
    n_jobs : int or None
        The most threads that `fit` uses. None or -1 means every core.
    fit_inverse_transform, eigen_solver, random_state
        Taken as in scikit-learn, and without effect: `inverse_transform` always works, and the
        result is always the exact one.

    Attributes
    ----------
    eigenvalues_ : ndarray of shape (n_components,)
        Those of the centred kernel matrix, falling. Rounding noise and negative values, which
        the sigmoid kernel can give, become 0, and so do their output columns.
    eigenvectors_ : ndarray of shape (n_samples, n_components)
        The largest entry of each is positive.
    gamma_ : float
        The γ that was used.

    Examples
    --------
    >>> from sklearn.datasets import make_circles
    >>> from lowdim import KernelPCA
    >>> X, ring = make_circles(200, factor=0.3, noise=0.05, random_state=0)
    >>> Z = KernelPCA(2, kernel="rbf", gamma=4).fit_transform(X)
    >>> len(set(zip(ring, Z[:, 0] > 0)))  # the sign of the first component tells the ring
    2
    """

    # For pickles that lack them.
    alpha = RIDGE
    fit_inverse_transform = False
    eigen_solver = "auto"
    random_state = n_jobs = None

    def __init__(
        self,
        n_components: int | None = None,
        kernel: str = "linear",
        gamma: float | None = None,
        degree: int = 3,
        coef0: float = 1.0,
        *,
        alpha: float = RIDGE,
        fit_inverse_transform: bool = False,
        eigen_solver: str = "auto",
        random_state: Any = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_components = n_components
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.alpha = alpha
        self.fit_inverse_transform = fit_inverse_transform
        self.eigen_solver = eigen_solver
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Find the components of `X`, a table with one sample a row."""
        with (
            limited_threads(self.n_jobs) as threads,
            limited_blas(threads) if threads < THREADS else nullcontext(),
        ):
            return self._fit(check_data(X, self))

    def _fit(self, X: np.ndarray) -> Self:
        self._check_parameters(len(X))
        check_rows_differ(X)

        # These two give the same components from any origin, and the mean loses the fewest digits.
        movable = self.kernel in ("linear", "rbf")
        self._origin = Centered(X).mean if movable else np.zeros(X.shape[1])
        self._rows = X - self._origin
        self.gamma_ = self.gamma or 1 / linalg.mean_square_norm(self._rows)

        K = KernelMatrix(self._rows, self._kernel)
        self._check_gamma(K.means)
        values, vectors = K.centered_eigenpairs(self.n_components or len(X))  # H K H v = λ v
        values[values <= self._rounding_noise(X, K.largest)] = 0
        k = self.n_components or np.count_nonzero(values)
        if not values.any():
            raise ValueError("The kernel finds all rows alike. Scale X, or try another gamma.")

        self._kernel_means = K.means
        self.eigenvalues_, self.eigenvectors_ = values[:k], linalg.fix_signs(vectors[:k]).T
        self._n_features_out = k
        return self

    def fit_transform(self, X: ArrayLike, y: None = None) -> np.ndarray:
        """Fit, and return the training rows' projections: Z = V √λ."""
        return self.fit(X).eigenvectors_ * np.sqrt(self.eigenvalues_)

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Project any rows: Z = (their centred kernel with the training rows) V / √λ."""
        X = check_data(X, self, fitting=False)
        parts, coefficients = [], self._coefficients()
        for rows in blocks(len(X), len(self._rows) // 4 + 1):
            K = self._kernel(*dots_and_norms(X[rows] - self._origin, self._rows))
            K -= self._kernel_means
            parts.append((K - K.mean(axis=1, keepdims=True)) @ coefficients)
        return np.vstack(parts)

    def inverse_transform(self, Z: ArrayLike) -> np.ndarray:
        """Find pre-images: rows whose projections are near Z.

        The linear kernel has exact ones. For the others, most points of the feature space come
        from no row, so a kernel ridge regression learns the way back from the training rows.
        """
        Z = check_scores(Z, self)
        if self.kernel == "linear":
            return matmul(Z, matmul(self._coefficients().T, self._rows)) + self._origin
        known = self.eigenvectors_ * np.sqrt(self.eigenvalues_)
        gamma, mean = 1 / linalg.mean_square_norm(known), self._rows.mean(axis=0)
        K = rbf(*dots_and_norms(known, known), gamma)
        K[np.diag_indices_from(K)] += self.alpha
        cost = K.size * (len(K) / 2 + len(mean))
        weights = stoppable(cost, solve, K, self._rows - mean, assume_a="pos", overwrite_a=True)
        parts = [
            rbf(*dots_and_norms(Z[rows], known), gamma) @ weights for rows in blocks(len(Z), len(K))
        ]
        return np.vstack(parts) + mean + self._origin

    def _kernel(self, K: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Turn dot products x·y into k(x, y), in place. `left` holds ‖x‖² and `right` ‖y‖²."""
        with np.errstate(over="ignore", invalid="ignore"):
            if self.kernel == "rbf":
                rbf(K, left, right, self.gamma_)
            elif self.kernel == "poly":
                K[:] = (self.gamma_ * K + self.coef0) ** self.degree
            elif self.kernel == "sigmoid":
                K[:] = np.tanh(self.gamma_ * K + self.coef0)
            if not np.isfinite(K.sum()):
                raise ValueError("The kernel overflows. Scale X down, or lower gamma or degree.")
        return K

    def _coefficients(self) -> np.ndarray:
        """V / √λ, with zeros for the components that have no variance."""
        return self.eigenvectors_ / np.sqrt(np.where(self.eigenvalues_, self.eigenvalues_, np.inf))

    def _rounding_noise(self, X: np.ndarray, largest: float) -> float:
        """The eigenvalue that rounding alone, in the kernel or in X, could produce."""
        last_digits = linalg.last_digits(X)[(X[0] != X).any(axis=0)]
        slope = 1 if self.kernel == "linear" else self.gamma_ * largest
        return len(X) * (8 * linalg.EPSILON * largest + slope * (last_digits**2).sum())

    def _check_gamma(self, means: np.ndarray) -> None:
        """Refuse an RBF kernel so narrow that K is the identity, or rounding, and nothing else."""
        rounding = 16 * linalg.EPSILON * (1 + self.gamma_ * np.vecdot(self._rows, self._rows).max())
        if self.kernel == "rbf" and (rounding > 1e-3 or len(means) * means.max() < 1 + rounding):
            raise ValueError(
                f"At gamma={self.gamma_:g} the kernel finds no two rows alike. "
                "Lower it, or leave it at None to follow the data's scale."
            )

    def _check_parameters(self, n: int) -> None:
        check_choice("kernel", self.kernel, ("linear", "rbf", "poly", "sigmoid"))
        check_count("degree", self.degree, 1)
        check_between("coef0", self.coef0, -np.inf, np.inf)
        check_between("alpha", self.alpha, 0, np.inf)
        check_choice("fit_inverse_transform", self.fit_inverse_transform, (False, True))
        check_choice("eigen_solver", self.eigen_solver, ("auto", "dense", "arpack", "randomized"))
        if self.gamma is not None:
            check_between("gamma", self.gamma, 0, np.inf)
        if self.n_components is not None:
            check_count("n_components", self.n_components, 1, n, " (the number of rows)")
        if MAX_ROWS_FOR_ALL < n <= MAX_ROWS and (self.n_components or n) > 500:
            raise ValueError(
                f"Finding so many components takes at most {MAX_ROWS_FOR_ALL:,} rows, not {n:,}. "
                "Set n_components to 500 or fewer."
            )
        if n > MAX_ROWS:
            raise ValueError(
                f"Kernel PCA compares all pairs and takes at most {MAX_ROWS:,} rows, not {n:,}. "
                "Fit a sample and transform the rest, or use PCA or UMAP."
            )


def rbf(K: np.ndarray, left: np.ndarray, right: np.ndarray, gamma: float) -> np.ndarray:
    """exp(−γ ‖x − y‖²) in place of x·y, since ‖x − y‖² = ‖x‖² + ‖y‖² − 2 x·y."""
    K *= 2 * gamma
    K -= gamma * left[:, None]
    K -= gamma * right
    return np.exp(K.clip(max=0, out=K), out=K)


def dots_and_norms(A: np.ndarray, B: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """All that a kernel needs to know about the rows of A and of B."""
    return matmul(A, B.T), np.vecdot(A, A), np.vecdot(B, B)
