"""PCA of a sparse or huge table, from products with it alone: neither C nor G is needed whole."""

from collections.abc import Callable

import numpy as np

from lowdim.fast.threads import limited_blas
from lowdim.linalg import EPSILON, FAINT, eigen, fewest_that_hold
from lowdim.linalg.centered import Centered, SparseCentered, blocks, matmul


def axes_from_products(
    centered: Centered | SparseCentered, k: int, share: float | None
) -> tuple[np.ndarray, np.ndarray, float]:
    """The top k variances (or enough to hold `share`), their axes and the total variance."""
    n, d = centered.X.shape
    total = centered.squared_norms().sum() / (n - 1)

    def times(V: np.ndarray) -> np.ndarray:
        """V C, or V G for a wide table. Both are scaled to a trace of 1."""
        if n >= d:
            return centered.mix_rows(centered.project(V).T) / ((n - 1) * total)
        Z = centered.project(centered.mix_rows(V)).T / ((n - 1) * total)
        return Z - Z.mean(axis=1, keepdims=True)  # or the rounding of μ would make G lopsided

    shares, vectors = strong_then_faint(times, (n, d), k)
    if share:
        k = fewest_that_hold(share, shares)
    variances, axes = total * shares[:k], vectors[:k]
    if n < d:
        axes = centered.mix_rows(axes)  # w = Xᵀu / ‖Xᵀu‖
        axes /= np.sqrt((n - 1) * np.where(variances, variances, total))[:, None]
    # Rounding tilts a faint axis towards the strong ones, and leaves an empty one no direction.
    if (strong := np.count_nonzero(variances >= FAINT * variances[0])) < k:
        faint = eigen.orthonormal(axes[strong:])[0]
        axes[strong:] = eigen.at_right_angles(faint, axes[:strong], np.random.default_rng(0))
    return variances, axes, total


def strong_then_faint(times: Callable, shape: tuple[int, int], k: int) -> eigen.Eigenpairs:
    """The top k eigenpairs. Faint ones are solved again, with the strong ones taken out."""
    size, noise = min(shape), EPSILON**2 / FAINT
    values, found = np.empty(0), np.empty((0, size))

    def rest(V: np.ndarray) -> np.ndarray:
        return V - matmul(matmul(V, found.T), found) if len(found) else V

    def times_rest(V: np.ndarray) -> np.ndarray:
        return rest(times(rest(V)))

    while missing := k - len(values):
        if eigen.are_few(missing, size):
            with limited_blas():  # its idle threads would take cores from the products' own
                more, vectors = eigen.lanczos(times_rest, size, missing, noise)
        else:
            identity = (np.eye(r.stop - r.start, size, r.start) for r in blocks(size, max(shape)))
            more, vectors = eigen.top_eigenpairs(np.vstack([*map(times_rest, identity)]), missing)
        more[more <= noise] = 0
        clear = more >= FAINT * more[0]
        values, found = np.r_[values, more[clear]], np.vstack([found, vectors[clear]])
    return values, found
