"""The sums in t-SNE's gradient, where w = 1 / (1 + ‖yᵢ − yⱼ‖²).

Maps are float32 and hold one axis a row.
"""

from functools import partial
from operator import call

import numpy as np
from scipy.sparse import csr_array

from lowdim.fast.grid import grid_costs, repel_on_grid
from lowdim.fast.jit import kernel
from lowdim.fast.threads import in_parallel, spans

ONE = np.float32(1)
TINY = 100  # under this many rows, the grid's error in a point's own share would swamp Z
SMALL = 500  # up to this many rows, laying a grid or waking a thread takes longer than the sums


class Forces:
    """Computes Σⱼ p w (yᵢ − yⱼ), Σⱼ w² (yᵢ − yⱼ) and Z = Σᵢⱼ w for a 32-bit matrix P."""

    def __init__(self, P: csr_array, method: str) -> None:
        self.method = method
        # Unsigned indices spare numba the check for negative ones.
        self.edges = P.indptr.view(np.uint32), P.indices.view(np.uint32), P.data

    def __call__(self, Y: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
        dims, n = Y.shape
        axes = Y[0], Y[1] if dims > 1 else np.zeros_like(Y[0]), Y[2] if dims > 2 else None
        pull, push = np.zeros((2, max(dims, 2) + 1, n), np.float32)
        whole, split = grid_costs(Y) if n > SMALL else (np.inf, np.inf)
        quicker = dims < 3 and min(whole, split) < n * n
        if (self.method == "fft" and n >= TINY) or (self.method == "auto" and quicker):
            parts = ["near", "far"] if split < whole else ["whole"]
            jobs = [partial(repel_on_grid, *axes[:2], part) for part in parts]
        else:
            jobs = [partial(repel, *axes, r.start, r.stop, push) for r in spans(n, 2_000_000 // n)]
        pairs = np.stack(axes[:2], axis=1).view(np.uint64).ravel()  # one fetch brings x and y
        for r in spans(n, 400_000 * n // len(self.edges[1])):
            jobs.append(partial(attract, pairs, axes[2], self.edges, r.start, r.stop, pull))
        done = in_parallel(call, jobs) if n > SMALL else map(call, jobs)
        push = sum((grid for grid in done if grid is not None), push)
        return pull[:dims], push[:dims], float(push[-1].sum(dtype=np.float64))


@kernel
def unpack(pair: np.uint64) -> tuple:
    return np.uint32(pair).view(np.float32), np.uint32(pair >> np.uint64(32)).view(np.float32)


@kernel
def attract(
    pairs: np.ndarray, z: np.ndarray | None, edges: tuple, first: int, last: int, pull: np.ndarray
) -> None:
    """Sum over each row's neighbours. numba compiles the z lines away for a flat map."""
    starts, neighbors, p = edges
    for i in range(first, last):
        x, y = unpack(pairs[i])
        sum_x = sum_y = sum_z = dz = np.float32(0)
        for edge in range(np.uint64(starts[i]), np.uint64(starts[i + 1])):
            j = neighbors[edge]
            other_x, other_y = unpack(pairs[j])
            dx, dy = x - other_x, y - other_y
            if z is not None:
                dz = z[i] - z[j]
            strength = p[edge] / (ONE + dx * dx + dy * dy + dz * dz)
            sum_x += strength * dx
            sum_y += strength * dy
            sum_z += strength * dz
        pull[0, i], pull[1, i] = sum_x, sum_y
        if z is not None:
            pull[2, i] = sum_z


@kernel
def repel(
    x: np.ndarray, y: np.ndarray, z: np.ndarray | None, first: int, last: int, push: np.ndarray
) -> None:
    """Sum over all pairs. The last row of `push` gets each point's share of Z."""
    for i in range(first, last):
        sum_x = sum_y = sum_z = dz = total = np.float32(0)
        for j in range(len(x)):
            dx, dy = x[i] - x[j], y[i] - y[j]
            if z is not None:
                dz = z[i] - z[j]
            w = np.float32(i != j) / (ONE + dx * dx + dy * dy + dz * dz)
            total += w
            sum_x += w * w * dx
            sum_y += w * w * dy
            sum_z += w * w * dz
        push[0, i], push[1, i], push[-1, i] = sum_x, sum_y, total
        if z is not None:
            push[2, i] = sum_z
