"""Exact neighbour search by matrix products: ‖q − p‖² = ‖q‖² + ‖p‖² − 2 q·p.

A neighbour is one 64-bit key: its squared distance, with its number in place of the last digits.
So keys sort as distances do.
"""

from itertools import batched

import numpy as np

from lowdim.fast.jit import kernel
from lowdim.fast.progress import progress
from lowdim.fast.threads import by_rows, in_parallel, products_in_parallel, spans

BLOCK = 320
NUMBER = 2**27 - 1  # these bits hold the number, and leave the distance seven digits
NOBODY = int(np.float64(1e38).view(np.int64)) | NUMBER

type Tile = tuple[slice | np.ndarray, slice]  # some queries, and a run of points


class Nearest:
    """For each query, the keys of the k nearest points that it has met so far, rising.

    A product's rounding depends on its place in the batch. In a `steady` search, ties do not.
    """

    def __init__(self, queries: np.ndarray, points: np.ndarray, k: int, steady: bool = False):
        self.steady = steady
        self.queries, self.points, self.norms = queries, points, squared_norms(points)
        self.query_norms = self.norms if queries is points else squared_norms(queries)
        self.numbers, self.keys = np.arange(len(queries)), np.full((len(queries), k), NOBODY)

    def meet(self, rows: slice | np.ndarray, part: slice) -> tuple:
        """Offer a run of points to some queries."""
        products, own = self.queries[rows] @ self.points[part].T, self.query_norms[rows]
        to_squared_distances(products, own, self.norms[part])
        met = products, self.numbers[rows], part.start
        if self.steady:
            measure_near(self.keys, met, self.queries, self.points, own)
        keep_nearest(self.keys, met, False)
        return met

    def meet_one_way(self, tiles: list[Tile]) -> None:
        """No two tiles share a query."""

        def meet(tile: Tile) -> None:  # it returns nothing, so that each product is freed
            self.meet(*tile)

        products_in_parallel(meet, tiles)

    def meet_both_ways(self, tiles: list[Tile]) -> None:
        """Where the queries are the points, one product serves both. No two tiles share a side."""
        for some in batched(tiles, 32, strict=False):
            meetings = products_in_parallel(lambda tile: self.meet(*tile), some)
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
    found.meet_one_way([(block, block) for block in blocks])
    for gap in progress(range(1, len(blocks)), "Neighbours"):
        found.meet_both_ways(list(zip(blocks, blocks[gap:], strict=False)))
    return found.keys


def squared_norms(points: np.ndarray) -> np.ndarray:
    return by_rows(lambda rows: np.vecdot(points[rows], points[rows]), points.shape)


def squared_distances(keys: np.ndarray) -> np.ndarray:
    return (keys & ~NUMBER).view(np.float64)


@kernel
def to_squared_distances(products: np.ndarray, query_norms: np.ndarray, norms: np.ndarray) -> None:
    for i in range(len(query_norms)):
        for j in range(len(norms)):
            products[i, j] = query_norms[i] + norms[j] - products[i, j] - products[i, j]


@kernel
def keep_nearest(keys: np.ndarray, met: tuple, back: bool) -> None:
    """Offer the points from number `first` on to the queries `rows` or, going back, the reverse."""
    squared, rows, first = met
    limits, real = np.empty(squared.shape[1], squared.dtype), squared.dtype.type
    for j in range(len(limits)):
        limits[j] = reach(keys, first + j) if back else -np.inf
    words = np.zeros(((len(limits) + 63) // 64, 8), np.uint64)
    is_near = words.ravel().view(np.uint8)
    for row, i in enumerate(rows):
        limit = real(-np.inf if back else limit_for(keys, i, squared[row]))
        for j in range(len(limits)):
            is_near[j] = squared[row, j] <= max(limit, limits[j])
        for run in range(len(words)):  # few are near, so 64 at a time are packed into bits
            near = np.uint64(0)
            for word in range(8):
                near |= words[run, word] << np.uint64(word)
            while near:
                lowest = near & ~(near - np.uint64(1))  # as a float, its exponent is its place
                bit, near = (np.float64(lowest).view(np.int64) >> 52) - 1023, near ^ lowest
                j = int(64 * run + 8 * (bit & 7) + (bit >> 3))
                if not back:
                    insert(keys, i, squared[row, j], first + j)
                elif insert(keys, first + j, squared[row, j], i):
                    limits[j] = reach(keys, first + j)


@kernel
def limit_for(keys: np.ndarray, i: int, squared: np.ndarray) -> float:
    """Row i's reach. Before it has one, bisect for a value that few more than k are under."""
    limit, real = reach(keys, i), squared.dtype.type
    if keys[i, 0] == NOBODY:
        guess = step = real(squared.sum() / len(squared))
        for _ in range(8):
            under, step = np.int32(0), real(step / 2)
            for j in range(len(squared)):
                under = np.int32(under + (squared[j] <= guess))
            limit = min(limit, guess) if under >= keys.shape[1] else limit
            guess = guess - step if under >= keys.shape[1] else guess + step
    return limit


@kernel
def reach(keys: np.ndarray, i: int) -> float:
    """The squared distance to the last in row i."""
    return np.int64(keys[i, -1]).view(np.float64)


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
    queries: np.ndarray, points: np.ndarray, others: np.ndarray, squared: np.ndarray
) -> None:
    """Fill in each NaN of `squared`, from query i to the points `others[i]`."""
    for i in range(len(queries)):
        for slot in range(others.shape[1]):
            if np.isnan(squared[i, slot]):
                squared[i, slot] = squared_gap(queries, i, points, others[i, slot])


@kernel
def measure_near(
    keys: np.ndarray, met: tuple, queries: np.ndarray, points: np.ndarray, norms: np.ndarray
) -> None:
    """Measure again each point that may be among a query's nearest, give or take rounding."""
    squared, rows, first = met
    for row, i in enumerate(rows):
        limit = limit_for(keys, i, squared[row])
        limit += 300 * np.finfo(norms.dtype).eps * (norms[row] + limit)
        for j in range(squared.shape[1]):
            if squared[row, j] <= limit:
                squared[row, j] = squared_gap(queries, i, points, first + j)


@kernel
def to_distances(
    products: np.ndarray, points: np.ndarray, norms: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """From some points to all, in place. The shortest are measured again: products blur them."""
    for row, i in enumerate(rows):
        own, blurred = norms[i], np.sqrt(1e-5 * norms[i])
        for j in range(len(points)):
            products[row, j] = np.sqrt(max(own + norms[j] - 2 * products[row, j], 0))
        for j in range(len(points)):
            if products[row, j] <= blurred:
                products[row, j] = np.sqrt(squared_gap(points, i, points, j))
    return products
