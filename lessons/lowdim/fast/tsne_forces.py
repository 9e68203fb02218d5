"""The sums in t-SNE's gradient, where w = 1 / (1 + ‖yᵢ − yⱼ‖²).

Maps are float32 and hold one axis a row.
"""

from functools import partial
from operator import call
from typing import Any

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
        pairs = np.stack(axes[:2], axis=1).view(np.uint64).ravel()  # one fetch brings x and y
        add = partial(sum_over, pairs, axes[2])
        whole, split = grid_costs(Y) if n > SMALL else (np.inf, np.inf)
        quicker = dims < 3 and min(whole, split) < n * n
        if (self.method == "fft" and n >= TINY) or (self.method == "auto" and quicker):
            parts = ["near", "far"] if split < whole else ["whole"]
            jobs = [partial(repel_on_grid, *axes[:2], part) for part in parts]
        else:
            jobs = [partial(add, None, push, r.start, r.stop) for r in spans(n, 2_000_000 // n)]
        for r in spans(n, 400_000 * n // len(self.edges[1])):
            jobs.append(partial(add, self.edges, pull, r.start, r.stop))
        done = in_parallel(call, jobs) if n > SMALL else map(call, jobs)
        push = sum((grid for grid in done if grid is not None), push)
        return pull[:dims], push[:dims], float(push[-1].sum(dtype=np.float64))


@kernel
def unpack(pair: np.uint64) -> tuple:
    return np.uint32(pair).view(np.float32), np.uint32(pair >> np.uint64(32)).view(np.float32)


@kernel
def sum_over(
    pairs: np.ndarray, z: Any, edges: Any, sums: np.ndarray, first: int, last: int
) -> None:
    """Sum p w (yᵢ − yⱼ) over the edges or, without them, w² (yᵢ − yⱼ) over all points.

    The last row of `sums` gets the shares of Z. numba compiles away the lines for what is None.
    """
    for i in range(first, last):
        x, y = unpack(pairs[i])
        sum_x = sum_y = sum_z = dz = total = np.float32(0)
        start, stop = (0, len(pairs)) if edges is None else (edges[0][i], edges[0][i + 1])
        for edge in range(np.uint64(start), np.uint64(stop)):
            j = edge if edges is None else edges[1][edge]
            other_x, other_y = unpack(pairs[j])
            dx, dy = x - other_x, y - other_y
            if z is not None:
                dz = z[i] - z[j]
            weight = np.float32(np.int32(i) != np.int32(j)) if edges is None else edges[2][edge]
            strength = weight / (ONE + dx * dx + dy * dy + dz * dz)
            if edges is None:
                total, strength = total + strength, strength * strength
            sum_x += strength * dx
            sum_y += strength * dy
            sum_z += strength * dz
        sums[0, i], sums[1, i], sums[-1, i] = sum_x, sum_y, total
        if z is not None:
            sums[2, i] = sum_z
