"""t-SNE's repulsion in near-linear time.

All points together make one potential, φ(y) = Σⱼ 1 / (1 + ‖y − yⱼ‖²). Its value at a point is that
point's share of Z, and −∇φ / 2 is its repulsion. φ is a convolution, so we spread the points on a
grid with cubic B-splines, convolve by FFT, and read φ and ∇φ back through the same splines.

In a wide map, φ is split in two. The near part needs a fine grid but hardly any padding, and the
far part is smooth enough for a coarse grid.
"""

from functools import lru_cache

import numpy as np
from scipy import fft

from lowdim.fast.jit import kernel

SPACING, FAR_SPACING, REACH = 0.4, 2.0, 12.0
FEWEST_NODES, MOST_NODES = 32, 2_000


def grid_costs(Y: np.ndarray) -> tuple[float, float]:
    """Roughly how many exact pairs take as long as one grid, and as two."""
    n, nodes = Y.shape[1], float(np.prod(np.ptp(Y, axis=1) / SPACING + FEWEST_NODES))
    return 300 * n + 200 * nodes, 600 * n + 70 * nodes + 2e6


def repel_on_grid(x: np.ndarray, y: np.ndarray, part: str) -> np.ndarray:
    """Each point's repulsion along x and y, and its φ: the "whole", or the "near" or "far" part."""
    x, y = x - x.min(), y - y.min()
    width, height, spacing = float(x.max()), float(y.max()), SPACING
    if height == 0:  # on a line, fine nodes cost little
        spacing /= 4
    while 1e-12 < max(width, height) < FEWEST_NODES * spacing:
        spacing /= 2
    while (width / spacing + 5) * (height / spacing + 5) > MOST_NODES**2:
        spacing *= 2
    step = max(spacing, FAR_SPACING) if part == "far" else spacing
    rows, columns = int(width / step) + 5, int(height / step) + 5
    density, nodes = np.zeros((rows, columns), np.float32), (x / step, y / step)
    spread(*nodes, density)
    # Padding, as far as the part reaches, keeps the FFT from wrapping round.
    reach = int(REACH / step) if part == "near" else max(rows, columns)
    tall, wide = (fft.next_fast_len((n + min(n, reach)) // 2 + 1, True) for n in density.shape)
    spectrum = fft.fft(fft.rfft(density, 2 * wide), 2 * tall, axis=0, overwrite_x=True)
    response, floor = kernel_spectrum(tall, wide, step, part)
    spectrum *= response
    potential = fft.irfft(fft.ifft(spectrum, axis=0, overwrite_x=True)[:rows])
    sums = read_back(*nodes, potential, np.float32(-0.5 / step))
    sums[2] += len(x) * floor - (part != "far")  # less a point's own share of φ
    return sums


@lru_cache(maxsize=6)
def kernel_spectrum(rows: int, columns: int, spacing: float, part: str) -> tuple[np.ndarray, float]:
    """The spectrum of 1 / (1 + r²), sharpened to undo the blur of two passes through the spline.

    The function's floor is left out and returned: in a tiny map it would drown the slope.
    """
    u, v = np.arange(rows + 1)[:, None], np.arange(columns + 1)
    w = 1 / (1 + (spacing * u) ** 2 + (spacing * v) ** 2)
    if part != "whole":
        near = np.square((1 - 1 / (w * (1 + REACH**2))).clip(min=0) ** 2)  # fades out by REACH
        w *= near if part == "near" else 1 - near
    spectrum = fft.dctn((w - w.min()).astype(np.float32), type=1)  # the FFT of an even function
    spectrum /= spline_blur(u / rows) * spline_blur(v / columns)
    return np.vstack([spectrum, spectrum[-2:0:-1]]).astype(np.complex64), float(w.min())


def spline_blur(frequency: np.ndarray) -> np.ndarray:
    """How much spreading and reading back damp a wave, on average. Frequency 1 is the highest."""
    return np.sum([np.sinc(frequency / 2 + alias) ** 8 for alias in (-2, -1, 0, 1)], axis=0)


@kernel
def spline(t: float) -> tuple:
    """The weights of four nodes for a point that lies t past the second, and their slopes."""
    s, sixth, half = np.float32(1) - t, np.float32(1 / 6), np.float32(1 / 2)
    a, d = sixth * s * s * s, sixth * t * t * t
    da, dd = -half * s * s, half * t * t
    db, dc = dd - da - da - np.float32(1), da - dd - dd + np.float32(1)
    return (a, s + d - a - a, t + a - d - d, d), (da, db, dc, dd)


@kernel
def spread(x: np.ndarray, y: np.ndarray, density: np.ndarray) -> None:
    """Share each point between its 4 × 4 nodes."""
    for i in range(len(x)):
        row, column = np.uint32(x[i]), np.uint32(y[i])
        across, along = spline(x[i] - np.float32(row))[0], spline(y[i] - np.float32(column))[0]
        for a in range(4):
            for b in range(4):
                density[row + a, column + b] += across[a] * along[b]


@kernel
def read_back(x: np.ndarray, y: np.ndarray, potential: np.ndarray, scale: float) -> np.ndarray:
    """Interpolate the slope of φ, and φ itself, at each point."""
    sums = np.empty((3, len(x)), np.float32)
    for i in range(len(x)):
        row, column = np.uint32(x[i]), np.uint32(y[i])
        across, across_slope = spline(x[i] - np.float32(row))
        along, along_slope = spline(y[i] - np.float32(column))
        value = slope_x = slope_y = np.float32(0)
        for a in range(4):
            line = line_slope = np.float32(0)
            for b in range(4):
                line += along[b] * potential[row + a, column + b]
                line_slope += along_slope[b] * potential[row + a, column + b]
            value += across[a] * line
            slope_x += across_slope[a] * line
            slope_y += across[a] * line_slope
        sums[0, i], sums[1, i], sums[2, i] = scale * slope_x, scale * slope_y, value
    return sums
