"""Approximate search: look in the k-means cells near a point, then at its neighbours' neighbours.

A sample is searched exactly. It tells how far to look, and when enough has been found.
"""

from collections import defaultdict
from itertools import pairwise, product

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.sparse import csr_array

from lowdim.fast.progress import progress
from lowdim.fast.search import NOBODY, NUMBER, Nearest, Tile, search_all
from lowdim.fast.threads import by_rows, products_in_parallel, spans
from lowdim.fast.walk import walk

SAMPLE = 400
WANTED_RECALL = 0.96
WALK_AT = 0.87  # once the cells have given this share of the neighbours, a walk finds most others
WORTHWHILE_SHARE = 0.5
TILE = 512


class Cells:
    """A plan for searching points. They must be in random order: either end serves as a sample."""

    def __init__(self, points: np.ndarray, k: int) -> None:
        self.centers = cell_centers(points)
        true = search_all(points[:SAMPLE], points, k) & NUMBER
        self.true = true[:, 1 + k // 40 :: 1 + k // 20]  # twenty at most
        homes = nearest_cells(points[self.true.ravel()], self.centers, 1).reshape(SAMPLE, -1)
        near = nearest_cells(points[:SAMPLE], self.centers, len(self.centers))
        turns = near.argsort(axis=1)  # when each point of the sample visits each cell
        found_at = np.take_along_axis(turns, homes, axis=1)
        self.turns = 1 + int(np.quantile(found_at, WANTED_RECALL, method="higher"))
        self.worthwhile = (turns[:, near[:, 0]] < self.turns).mean() <= WORTHWHILE_SHARE

    def search_pairs(self, points: np.ndarray, k: int) -> np.ndarray:
        """Each point's keys. Visits count both ways, so few of the turns are needed."""
        near = nearest_cells(points, self.centers, self.turns)
        self.order = np.lexsort(near.T[2::-1])  # so that neighbours are near in memory
        near, place = near[self.order], np.argsort(self.order)
        self.starts = near[:, 0].searchsorted(np.arange(len(self.centers) + 1)).tolist()
        by_cell = by_rows(lambda rows: points[self.order[rows]], points.shape)
        found, walked = Nearest(by_cell, by_cell, k), False

        def found_so_far() -> float:
            listed = found.keys[place[:SAMPLE], None] & NUMBER
            return (place[self.true, None] == listed).any(axis=2).mean()

        def renumbered(keys: np.ndarray) -> np.ndarray:
            return keys & ~NUMBER | self.order[keys & NUMBER]

        for turn in progress(range(self.turns), "Neighbours"):
            for tiles in self._visits(near[:, turn]):
                found.meet_all(tiles, both_ways=turn > 0)
            if not walked and (walked := found_so_far() >= WALK_AT or turn + 1 == self.turns):
                walk(filled(found), by_cell, near[:, : turn + 1].copy())
            if walked and found_so_far() >= WANTED_RECALL:
                break
        return by_rows(lambda rows: renumbered(found.keys[place[rows]]), found.keys.shape)

    def search_new(self, queries: np.ndarray, points: np.ndarray, k: int) -> np.ndarray:
        """After that, the keys of other queries. Each takes all the turns, whatever its batch."""
        found, turns = Nearest(queries, points, k, steady=True), self.turns + 1
        near = nearest_cells(queries, self.centers, min(turns, len(self.centers)), steady=True)

        def search(rows: slice) -> None:
            for some in np.hsplit(near[rows], [1]):  # its own cell first: then few others get in
                for cell in np.unique(some).tolist():
                    visitors = rows.start + np.flatnonzero(some == cell) // some.shape[1]
                    found.meet(visitors, self.order[self.starts[cell] : self.starts[cell + 1]])

        products_in_parallel(search, spans(len(queries), 2_500), "Neighbours")
        return filled(found)

    def _visits(self, cells: np.ndarray) -> list[list[Tile]]:
        """Tiles in which point i meets cell `cells[i]`, in rounds where no two share a side."""
        visitors = np.split(np.argsort(cells, kind="stable"), np.bincount(cells).cumsum()[:-1])
        rounds = defaultdict[int, list[Tile]](list)
        for rows, (first, last) in zip(visitors, pairwise(self.starts), strict=False):
            parts = [slice(start, min(start + TILE, last)) for start in range(first, last, TILE)]
            at_home = len(rows) and first <= rows[0] < last  # a block times itself costs half
            guests = parts if at_home else [rows[few] for few in spans(len(rows), TILE)]
            for (a, few), (b, part) in product(enumerate(guests), enumerate(parts)):
                rounds[a - b].append((few, part))
        return list(rounds.values())


def filled(found: Nearest) -> np.ndarray:
    """The keys, once a query whose cells held too few points has been compared with all."""
    if len(short := np.flatnonzero(found.keys[:, -1] == NOBODY)):
        queries, k = found.queries[short], found.keys.shape[1]
        found.keys[short] = search_all(queries, found.points, k, found.steady)
    return found.keys


def cell_centers(points: np.ndarray) -> np.ndarray:
    """Cut the points into √n cells by k-means. Near cells get near numbers."""
    count = int(np.sqrt(len(points)))
    sample, centers = points[-30 * count :], points[-count:]
    for _ in range(4):
        cell = nearest_cells(sample, centers, 1)[:, 0]
        belongs = csr_array((np.ones(len(cell), points.dtype), (cell, np.arange(len(cell)))))
        sizes = belongs.sum(axis=1)
        centers = (belongs @ sample)[sizes > 0] / sizes[sizes > 0, None]
    return centers[leaves_list(linkage(centers, "ward"))] if len(centers) > 1 else centers


def nearest_cells(
    points: np.ndarray, centers: np.ndarray, count: int, steady: bool = False
) -> np.ndarray:
    """For each point, its own cell and then the next nearest. It visits one at each turn."""
    parts = spans(len(points), 2_000_000 // max(count, 32))
    keys = (search_all(points[rows], centers, count, steady) for rows in parts)
    return np.vstack([(some & NUMBER).astype("u2") for some in keys])
