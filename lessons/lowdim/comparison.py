"""How the scores are computed, for any number of maps of the same data."""

from collections.abc import Iterable
from math import ceil

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import squareform

from lowdim.fast.rows import shuffled
from lowdim.fast.threads import in_parallel, products_in_parallel
from lowdim.neighbors import Index, all_but_one, index_rows, with_copies
from lowdim.ranks import mean_ranks, near_rank_ranges, rank_ranges
from lowdim.validation import check_data

ALL_ROWS, SAMPLED_ROWS = 5_000, 2_000
ALL_PAIRS_ROWS, PAIRED_ROWS = 1_000, 10_000


class Comparison:
    """The data beside some maps. Distances in the data are measured once, for them all."""

    def __init__(self, X: ArrayLike, maps: Iterable[ArrayLike], metric: str = "euclidean") -> None:
        self.data = index_rows(check_data(X), metric, precise=True)
        self.charts = [Chart(self.data, check_data(Y)) for Y in maps]
        self.n = len(self.data.group)
        self.usual_k = min(10, (self.n - 1) // 2)

    def all_scores(self) -> list[dict[str, float]]:
        names = "neighbour recall", "trustworthiness", "distance correlation"
        scores = zip(self.local_scores(self.usual_k), self.distance_correlations(), strict=True)
        return [dict(zip(names, (*local, overall), strict=True)) for local, overall in scores]

    def local_scores(self, k: int) -> list[tuple[float, float]]:
        """Recall and trustworthiness. They differ only in the cost of a neighbour of rank r."""
        size = self.n if self.n <= ALL_ROWS else SAMPLED_ROWS
        rows = np.hstack([chart.order[:size] for chart in self.charts])
        shown = np.vstack([chart.shown(chart.order[:size], k) for chart in self.charts])
        ranges = np.split(rank_ranges(self.data, rows, shown, k), len(self.charts), axis=1)
        r, worst = np.arange(1, self.n), max(2 * self.n - 3 * k - 1, 1) / 2
        scores = []
        for chart, found in zip(self.charts, ranges, strict=True):
            missed, beyond = (
                float(chart.losses(cost, chart.order[:size], *np.split(found, 2, axis=2)).mean())
                for cost in (r > k, (r - k).clip(min=0))
            )
            scores.append((max(1 - missed, 0.0), max(1 - beyond / worst, 0.0)))
        return scores

    def recall_by_row(self, k: int, search: Index | None = None) -> np.ndarray:
        """For each map, each row's recall. A quicker index of the data may do the `search`."""
        data, rows, listed = self.data, np.arange(self.n), min(3 * k + 1, self.n)
        if search is None or len(search.first) < len(data.first):  # it took some rows for copies
            search = data
        near = with_copies(search, listed, rows)[0]
        shown = np.hstack([chart.shown(rows, k) for chart in self.charts])
        ranges = near_rank_ranges(data, near, shown, k, route=np.argsort(self.charts[-1].Y[:, 0]))
        true, *found = np.split(ranges, 1 + len(self.charts), axis=2)
        losses = [
            chart.losses(rows[1:] > k, rows, true, each)
            for chart, each in zip(self.charts, found, strict=True)
        ]
        return (1 - np.array(losses)).clip(min=0)

    def distance_correlations(self) -> list[float]:
        scores, ranked = [], None
        in_maps = in_parallel(Chart.ranked_distances, self.charts)
        for chart, shown in zip(self.charts, in_maps, strict=True):
            rows = self.data.group[chart.order[:PAIRED_ROWS]]
            if ranked is None or (rows != ranked).any():  # maps seldom differ in their samples
                ranked, true = rows, ranked_distances(self.data, rows)
            varied = np.ptp(true) and np.ptp(shown)
            scores.append(float(np.corrcoef(true, shown)[0, 1]) if varied else 0.0)
        return scores


def ranked_distances(index: Index, rows: np.ndarray) -> np.ndarray:
    """Many small groups of rows give a far steadier score than one group with as many pairs."""
    groups = np.array_split(rows, ceil((len(rows) / ALL_PAIRS_ROWS) ** 2))

    def pair_distances(some: np.ndarray) -> np.ndarray:
        return squareform(index.distances(some, some), checks=False)

    return mean_ranks(np.hstack(products_in_parallel(pair_distances, groups)))


class Chart:
    """One map of the data. Samples and the map's ties go by `order`, never by the file's."""

    def __init__(self, data: Index, Y: np.ndarray) -> None:
        self.data, self.Y, self.n = data, Y, len(data.group)
        if self.n != len(Y) or self.n < 3:
            raise ValueError(
                f"The data and the map need the same rows, at least 3, not {self.n} and {len(Y)}."
            )
        spots = index_rows(Y, "euclidean", precise=True).group
        self.order = shuffled(data.group, spots, data.signature)
        self.place = np.argsort(self.order)
        self.index = index_rows(Y[self.order], "euclidean", precise=True)

    def shown(self, rows: np.ndarray, k: int) -> np.ndarray:
        """The k nearest others of some rows in the map."""
        near, distances = with_copies(self.index, k + 1, self.place[rows])
        near = self.order[near]
        itself = (distances == 0) & (self.data.group[near] == self.data.group[rows, None])
        return near[all_but_one(itself)].reshape(-1, k)

    def ranked_distances(self) -> np.ndarray:
        return ranked_distances(self.index, self.index.group[:PAIRED_ROWS])

    def losses(
        self, cost: np.ndarray, rows: np.ndarray, true: np.ndarray, shown: np.ndarray
    ) -> np.ndarray:
        """For each row, the mean cost of its neighbours in the map, given their ranges of ranks.

        Tied rows share the cost of their ranks, so even the true neighbours may cost something.
        The scale is stretched until those cost 0, while random neighbours cost what they did.
        """
        total, chance = np.append(0, cost.cumsum()), cost.mean()
        least, paid = (
            ((total[last] - total[first]) / (last - first)).mean(axis=1)
            for first, last in (true, shown)
        )
        # A row that is equally far from all others has no neighbours, and a map must show none.
        blind = np.isclose(least, chance, rtol=1e-12, atol=0)
        losses = (paid - least).clip(min=0) * (chance / np.where(blind, 1, chance - least))
        if len(alone := rows[blind]):
            nearest = self.place[self.shown(alone, 1)]
            tied = rank_ranges(self.index, self.place[alone], nearest, 1)[1, :, 0]
            losses[blind] = chance * (tied < self.n - 1)
        return losses
