"""Ranks among a row's neighbours, where rows at the same distance hold a range of ranks.

A range is a pair: how many other rows are nearer, and how many are no farther.
"""

import numpy as np

from lowdim.fast.jit import kernel
from lowdim.fast.threads import in_parallel, products_in_parallel, spans
from lowdim.neighbors import Index

TIE = 1e-6  # distances this close, for their size, differ only by rounding
BLOCK_CELLS = 10_000_000  # about as many distances as a thread holds at once


def rank_ranges(index: Index, rows: np.ndarray, others: np.ndarray, k: int) -> np.ndarray:
    """Seen from `rows[i]`, the ranges of its own k nearest and then those of `others[i]`."""
    ranges = np.empty((2, len(rows), k + others.shape[1]), np.int32)
    homes, home = np.unique(index.group[rows], return_inverse=True)

    def rank(part: slice) -> None:
        some = np.flatnonzero((part.start <= home) & (home < part.stop))
        distances, own = index.distances(homes[part]), home[some] - part.start
        found = distances[own[:, None], index.group[others[some]]]
        if len(index.first) < len(index.group):
            distances = distances.take(index.group, axis=1)
        # There are k others or more, so no row beyond the farthest of them matters.
        farthest = np.zeros(len(distances))
        np.maximum.at(farthest, own, found.max(axis=1))
        counts = keep_within(distances, farthest * (1 + TIE))
        for row, count in zip(distances, counts, strict=True):
            row[:count].sort()
        wanted = np.hstack([distances[own, 1 : k + 1], found])
        edges = np.hstack([wanted * (1 - TIE), np.nextafter(wanted * (1 + TIE), np.inf)])
        ranges[:, some] = np.hsplit(count_below(distances, counts, own, edges), 2)

    block = min(320, max(16, BLOCK_CELLS // len(index.group)))
    products_in_parallel(rank, spans(len(homes), block), "Ranks")
    return ranges


@kernel
def keep_within(distances: np.ndarray, limits: np.ndarray) -> np.ndarray:
    """Move to the front of each row the distances up to its limit, and count them."""
    counts = np.empty(len(limits), np.int64)
    for i, limit in enumerate(limits):
        count = np.uint64(0)
        for j in range(distances.shape[1]):
            distances[i, count] = distance = distances[i, j]
            count += np.uint64(distance <= limit)
        counts[i] = count
    return counts


@kernel
def count_below(
    rising: np.ndarray, counts: np.ndarray, own: np.ndarray, edges: np.ndarray
) -> np.ndarray:
    """Bisect row `own[i]` for each of `edges[i]`. The row's distance to itself does not count."""
    below = np.empty(edges.shape, np.int32)
    for i, row in enumerate(own):
        for slot in range(edges.shape[1]):
            place, left = 0, counts[row]
            while left > 1:
                half = left >> 1
                place += half * (rising[row, place + half] < edges[i, slot])
                left -= half
            below[i, slot] = place
    return below


def near_rank_ranges(
    index: Index, near: np.ndarray, others: np.ndarray, k: int, route: np.ndarray
) -> np.ndarray:
    """The same for all rows, from those `near` each. A rank past k is only known to be so.

    Rows are visited along the `route`. If it keeps neighbours together, they stay in the cache.
    """
    n, length = len(near), near.shape[1] - 1
    ranges = np.empty((2, n, k + others.shape[1]), np.int32)

    def rank(part: slice) -> None:
        rows = route[part]
        # These are measured, not looked up, so a neighbour that the search missed still counts.
        found = index.between(index.group[rows], index.group[others[rows]])
        listed = np.sort(index.between(index.group[rows], index.group[near[rows]]))[:, None, 1:]
        wanted = np.hstack([listed[:, 0, :k], found])[:, :, None]
        ranges[0, rows] = nearer = (listed < wanted * (1 - TIE)).sum(axis=2)
        ranges[1, rows] = (listed <= wanted * (1 + TIE)).sum(axis=2).clip(nearer + 1)

    in_parallel(rank, spans(n, 500_000 // (ranges.shape[2] * length)))
    cut_short = np.flatnonzero(ranges[1, :, k - 1] == length)  # a tie runs off the list
    ranges[:, cut_short] = rank_ranges(index, cut_short, others[cut_short], k)
    return ranges


def mean_ranks(values: np.ndarray) -> np.ndarray:
    """Each value's rank. Values that differ only by rounding share the mean of theirs."""
    order = np.argsort(values)
    rising = values[order]
    slack = TIE * rising + 1e-14 * rising[len(rising) // 2]
    ends = np.append(np.flatnonzero(np.diff(rising) > slack[:-1]), len(rising) - 1)
    starts = np.append(0, ends[:-1] + 1)
    # A long chain of close values is dense data, and no tie.
    tied = np.repeat(rising[ends] - rising[starts] <= 2 * slack[starts], ends - starts + 1)
    rising = np.where(tied, np.repeat(rising[starts], ends - starts + 1), rising)
    edges = np.flatnonzero(np.diff(rising, prepend=-np.inf, append=np.inf))
    ranks = np.empty(len(values))
    ranks[order] = np.repeat((edges[:-1] + edges[1:]) / 2, np.diff(edges))
    return ranks
