"""Exact neighbour search by matrix products: ‖q − p‖² = ‖q‖² + ‖p‖² − 2 q·p.

A neighbour is one 64-bit key: its squared distance, with its number in place of the last digits.
So keys sort as distances do, and a list's last key, read as a float, is its reach.
"""

from itertools import batched
from typing import Any

import numpy as np

from lowdim.fast.jit import kernel
from lowdim.fast.progress import progress
from lowdim.fast.threads import by_rows, in_parallel, products_in_parallel, spans

BLOCK = 320
NUMBER = 2**27 - 1  # these bits hold the number, and leave the distance seven digits
NOBODY = int(np.float64(1e38).view(np.int64)) | NUMBER

type Found = tuple[np.ndarray, np.ndarray]  # neighbours, and their distances
type Some = slice | np.ndarray
type Tile = tuple[Some, Some]  # queries, and the points that they meet


class Nearest:
    """For each query, the keys of the k nearest points that it has met so far, rising.

    A product's rounding depends on its place in the batch. In a `steady` search, ties do not.
    """

    def __init__(self, queries: np.ndarray, points: np.ndarray, k: int, steady: bool = False):
        self.queries, self.points, self.steady = queries, points, steady
        self.norms, self.numbers = squared_norms(points), np.arange(len(queries) + len(points))
        self.query_norms = self.norms if queries is points else squared_norms(queries)
        self.keys = np.full((len(queries), k), NOBODY)

    def meet(self, rows: Some, others: Some) -> tuple:
        """Offer some points to some queries."""
        queries, points, own = self.queries[rows], self.points[others], self.query_norms[rows]
        squared = to_squared_distances(queries @ points.T, own, self.norms[others])
        met = squared, self.numbers[rows], self.numbers[others]
        if self.steady:  # measure each point that may get in, give or take rounding
            limits = limits_for(self.keys, met)
            limits += 300 * np.finfo(own.dtype).eps * (own + limits)
            measure(squared, limits, queries, points, None)
        keep_nearest(self.keys, met, False)
        return met

    def meet_all(self, tiles: list[Tile], both_ways: bool) -> None:
        """Where the queries are the points, one product serves both. No two tiles share a side."""
        for some in batched(tiles, 32, strict=False):
            meetings = products_in_parallel(lambda tile: self.meet(*tile), some)
            if both_ways:
                in_parallel(lambda met: keep_nearest(self.keys, met, True), meetings)


def search_all(queries: np.ndarray, points: np.ndarray, k: int, steady: bool = False) -> np.ndarray:
    """The keys of each query's k nearest points."""
    found = Nearest(queries, points, k, steady)

    def search(rows: slice) -> None:
        for part in spans(len(points), 1024):
            found.meet(rows, part)

    products_in_parallel(search, spans(len(queries), 200), "Neighbours")
    return found.keys


def search_pairs(points: np.ndarray, k: int) -> np.ndarray:
    """The same among the points themselves."""
    found, blocks = Nearest(points, points, k), spans(len(points), BLOCK)
    for gap in progress(range(len(blocks)), "Neighbours"):
        found.meet_all(list(zip(blocks, blocks[gap:], strict=False)), both_ways=gap > 0)
    return found.keys


def squared_norms(points: np.ndarray) -> np.ndarray:
    return by_rows(lambda rows: np.vecdot(points[rows], points[rows]), points.shape)


def squared_distances(keys: np.ndarray) -> np.ndarray:
    return (keys & ~NUMBER).view(np.float64)


@kernel
def to_squared_distances(products: np.ndarray, own: np.ndarray, norms: np.ndarray) -> np.ndarray:
    for i in range(len(own)):
        for j in range(len(norms)):
            products[i, j] = own[i] + norms[j] - products[i, j] - products[i, j]
    return products


@kernel
def keep_nearest(keys: np.ndarray, met: tuple, back: bool) -> None:
    """Offer the points `others` to the queries `rows` or, going back, the reverse."""
    (squared, rows, others), real, reach = met, met[0].dtype.type, keys.view(np.float64)[:, -1]
    limits = np.array([real(reach[j]) for j in others]) if back else limits_for(keys, met)
    words = np.zeros(((len(others) + 63) // 64, 8), np.uint64)
    is_near = words.ravel().view(np.uint8)
    for row, i in enumerate(rows):
        for j in range(len(others)):
            is_near[j] = squared[row, j] <= limits[j if back else row]
        for run in range(len(words)):  # few are near, so 64 at a time are packed into bits
            near = np.uint64(0)
            for word in range(8):
                near |= words[run, word] << np.uint64(word)
            while near:
                lowest = near & ~(near - np.uint64(1))  # as a float, its exponent is its place
                bit, near = (np.float64(lowest).view(np.int64) >> 52) - 1023, near ^ lowest
                j = int(64 * run + 8 * (bit & 7) + (bit >> 3))
                if not back:
                    insert(keys, i, squared[row, j], others[j])
                elif insert(keys, others[j], squared[row, j], i):
                    limits[j] = reach[others[j]]


@kernel
def limits_for(keys: np.ndarray, met: tuple) -> np.ndarray:
    """Each query's reach. Before it has one, bisect for a value that few more than k are under."""
    (squared, rows, _), real, reach = met, met[0].dtype.type, keys.view(np.float64)[:, -1]
    limits = np.array([real(reach[i]) for i in rows])
    for row, i in enumerate(rows):
        if keys[i, 0] == NOBODY:
            guess = step = real(squared[row].sum() / squared.shape[1])
            for _halving in range(8):
                under, step = np.int32(0), real(step / 2)
                for j in range(squared.shape[1]):
                    under = np.int32(under + (squared[row, j] <= guess))
                limits[row] = min(limits[row], guess) if under >= keys.shape[1] else limits[row]
                guess = guess - step if under >= keys.shape[1] else guess + step
    return limits


@kernel
def insert(keys: np.ndarray, i: int, squared: float, j: int) -> bool:
    """Give point j its place in row i. Was it near enough, and new?"""
    key = np.float64(max(squared, 0)).view(np.int64) & ~NUMBER | j
    slot, one, known = np.uint64(keys.shape[1] - 1), np.uint64(1), False
    if key >= keys[i, slot]:
        return False
    for other in range(keys.shape[1]):
        known |= keys[i, other] & NUMBER == j
    if known:
        return False
    while slot and keys[i, slot - one] > key:
        keys[i, slot] = keys[i, slot - one]
        slot -= one
    keys[i, slot] = key
    return True


@kernel
def squared_gap(queries: np.ndarray, i: int, points: np.ndarray, j: int) -> float:
    """A squared distance from differences, where nothing cancels."""
    total = 0.0
    for column in range(points.shape[1]):
        gap = np.float64(queries[i, column] - points[j, column])
        total += gap * gap
    return total


@kernel
def measure(
    squared: np.ndarray, limits: np.ndarray, queries: np.ndarray, points: np.ndarray, others: Any
) -> None:
    """Measure again what is within `limits[i]`, from query i to points `others[i]` or to all."""
    for i, limit in enumerate(limits):
        for slot in range(squared.shape[1]):
            if squared[i, slot] <= limit:
                j = slot if others is None else others[i, slot]
                squared[i, slot] = squared_gap(queries, i, points, j)
