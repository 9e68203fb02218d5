"""Only the top eigenpairs of a symmetric matrix, by the quickest solver that is exact."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from itertools import count

import numpy as np
from scipy.linalg import eigh, qr
from scipy.linalg.blas import dgemm, dsymv

from lowdim.fast.progress import progress
from lowdim.fast.threads import limited_blas
from lowdim.linalg.stoppable import stoppable

Eigenpairs = tuple[np.ndarray, np.ndarray]  # the values, falling, and the vectors, as rows
TOLERANCE = 1e-10


def top_eigenpairs(matrix: np.ndarray, k: int) -> Eigenpairs:
    """The k largest eigenvalues, with their eigenvectors."""
    size = len(matrix)
    values = vectors = np.empty(0)
    if size > 1_500 and are_few(k, size):
        return lanczos(lambda V: times_lower_half(V, matrix), size, k, noise=0)
    with threads_for(size):
        if 5 * k < size:
            top = (size - k, size - 1)
            values, vectors = stoppable(4 * size**3, eigh, matrix, subset_by_index=top)
        if len(values) < k:  # LAPACK's partial solver can also come back short on tied eigenvalues
            values, vectors = stoppable(6 * size**3, np.linalg.eigh, matrix)
    return values[::-1][:k].clip(min=0), vectors.T[::-1][:k]


def threads_for(size: int) -> AbstractContextManager:
    """BLAS's threads only slow a small matrix down."""
    return limited_blas() if size <= 1_000 else nullcontext()


def are_few(k: int, size: int) -> bool:
    """Whether Lanczos' method has room to find k eigenpairs, and is the quicker way."""
    return 10 * k + 100 < size


def times_lower_half(V: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """V A for a few rows V, reading only the lower half of the symmetric A."""
    return np.array([dsymv(1.0, matrix.T, v) for v in V])


def lanczos(times: Callable, size: int, k: int, noise: float, width: int = 2) -> Eigenpairs:
    """The same from products alone: `times(V)` is V A, whose rounding is as large as `noise`.

    Solves within the span of V, V A, V A², … for `width` random rows V, until that is exact.
    """
    random, room = np.random.default_rng(0), 4 * (k + width) + 40
    basis, within = np.empty((room, size)), np.zeros((room, room))  # B, and B A Bᵀ
    block = orthonormal(random.standard_normal((width, size)))[0]
    used = recent = checked = 0
    for _ in progress(count(), "Eigenvectors"):
        new, used = slice(used, used + width), used + width
        basis[new] = at_right_angles(block, basis[: new.start], random) if new.start else block
        block, within[new, recent:used] = take_out(times(basis[new]), basis[recent:used])
        block, left = orthonormal(block)
        recent, full = new.start, used + width > room
        if full or used >= max(2 * k, checked + k // 4):
            values, mixes = stoppable(6 * used**3, eigh, within[:used, :used], driver="evd")
            values, mixes, checked = values[::-1], mixes.T[::-1], used
            allowed = np.maximum(TOLERANCE * values[:k], max(noise, 1e-15 * abs(values[0])))
            # ‖v A − λ v‖, without squares, which overflow or vanish in an extreme unit.
            if (np.hypot.reduce(mixes[:k, new] @ left.T, axis=1) <= allowed).all():
                break
        if full:  # go on from the best vectors so far
            used = checked = 2 * k + 10
            basis[:used], within[:], recent = mix(mixes[:used], basis[: new.stop]), 0, 0
            within[:used, :used] = np.diag(values[:used])
    # Each start finds one copy of a tied eigenvalue. If all of them found one, there may be more.
    values, blur = values[:k], 100 * allowed
    tied = (np.abs(values - values[:, None]) <= blur).sum(axis=1) >= width
    if (tied & (values - blur > values[-1])).any():
        return lanczos(times, size, k, noise, min(4 * width, k))
    return values.clip(min=0), mix(mixes[:k], basis[:used])


def at_right_angles(rows: np.ndarray, basis: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Turn orthonormal rows away from the basis. A row that lies in it gets a new direction."""
    rows, overlap = take_out(rows, basis)
    while np.abs(overlap).max() > 1e-8:
        rows = orthonormal(rows + 1e-18 * random.standard_normal(rows.shape))[0]
        rows, overlap = take_out(rows, basis)
    return rows


def orthonormal(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Orthonormal rows Q and a triangle R, such that the given rows are RᵀQ."""
    Q, R = stoppable(4 * rows.size * len(rows), qr, rows.T, mode="economic", check_finite=False)
    return Q.T, R


def take_out(rows: np.ndarray, basis: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows less their parts along an orthonormal basis, and the sizes of those parts."""
    overlap = dgemm(1.0, basis.T, rows.T, trans_a=True).T
    return rows - mix(overlap, basis), overlap


def mix(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """weights @ rows, by SciPy's BLAS. NumPy has its own, and their threads fight if both run."""
    return dgemm(1.0, rows.T, weights.T).T
