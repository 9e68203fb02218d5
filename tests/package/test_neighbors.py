"""The neighbour search against all distances."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from lowdim import PCA, TSNE, UMAP, nearest_neighbors
from lowdim.fast import cells
from lowdim.fast.index import EXACT_ROWS, NeighborIndex
from lowdim.fast.search import NUMBER, Nearest
from lowdim.fast.walk import walk


def assert_exact(X, k, metric="euclidean", rtol=1e-5):
    indices, distances = nearest_neighbors(X, k, metric)
    true = cdist(X, X, metric)
    np.fill_diagonal(true, np.inf)
    np.testing.assert_allclose(distances, np.sort(true)[:, :k], rtol=rtol, atol=1e-7)
    np.testing.assert_allclose(
        distances, np.take_along_axis(true, indices, 1), rtol=rtol, atol=1e-7
    )
    assert np.diff(np.sort(indices)).all()


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.integers(2, 90), st.integers(1, 20), st.sampled_from(["euclidean", "cosine"]), st.data())
def test_small_tables_are_exact(n, d, metric, data):
    rng = np.random.default_rng(data.draw(st.integers(0, 99)))
    X = rng.integers(1, data.draw(st.sampled_from([3, 1000])), size=(n, d)) / 7
    X = X[rng.integers(data.draw(st.integers(1, n)), size=n)]  # with duplicates
    assert_exact(X, data.draw(st.integers(1, n - 1)), metric)


def test_a_table_of_several_blocks_is_exact(digits):
    assert_exact(digits[:2100, 400:440], 12, rtol=1e-4)


@pytest.mark.parametrize("far", [1e3, 1.7e9, 1e30])
@pytest.mark.parametrize("rows", [8, 300])
def test_a_far_group_keeps_its_own_neighbours(far, rows):
    X = np.random.default_rng(0).normal(size=(1000, 10))
    X[:rows, 0] = far  # a code for a missing value, say
    assert_exact(X, 5, rtol=1e-4)


def test_the_approximate_search_finds_nearly_all(digits):
    scores = PCA(20).fit_transform(digits)
    X = np.tile(scores, (3, 1))[:13_000] + np.random.default_rng(0).normal(size=(13_000, 20)) / 2
    indices, distances = nearest_neighbors(X, 10)
    true = NearestNeighbors(n_neighbors=11).fit(X).kneighbors(X[:1000])[1][:, 1:]
    assert (indices[:1000, :, None] == true[:, None]).sum() / true.size > 0.94
    np.testing.assert_allclose(
        distances, np.linalg.norm(X[:, None] - X[indices], axis=2), rtol=1e-4
    )


def test_the_approximate_search_copes_with_few_distinct_rows():
    X = np.random.default_rng(0).normal(size=(4, 8))[np.arange(12_500) % 4]
    indices, distances = nearest_neighbors(X, 3)
    assert not distances.any()
    assert (indices % 4 == np.arange(len(X))[:, None] % 4).all()


@pytest.mark.parametrize("columns", [16, 100])
def test_recall_has_no_cliff_where_the_exact_search_ends(columns):
    X = np.random.default_rng(0).normal(size=(EXACT_ROWS + 1, columns))
    true = NearestNeighbors(n_neighbors=11).fit(X).kneighbors(X[:500])[1][:, 1:]
    found = nearest_neighbors(X, 10)[0][:500]
    assert (found[:, :, None] == true[:, None]).sum() / true.size > 0.95


def curved(rng, n):
    return np.tanh(rng.normal(size=(n, 9)) @ rng.normal(size=(9, 60)) / 2)


KINDS = {
    "curved": curved,
    "heavy tails": lambda rng, n: np.exp(3 * curved(rng, n) ** 3 + rng.normal(size=(n, 1))),
    "far tight groups": lambda rng, n: curved(rng, n) + 1e3 * rng.integers(3, size=(n, 1)),
    "counts": lambda rng, n: rng.poisson(np.exp(2 * curved(rng, n))).astype(float),
    "one wide column": lambda rng, n: curved(rng, n) * ([300] + [1] * 59),
}


@pytest.mark.parametrize("k", [1, 15, 200])
@pytest.mark.parametrize("kind", KINDS)
def test_the_approximate_search_holds_on_other_data(kind, k):
    X = KINDS[kind](np.random.default_rng(k), EXACT_ROWS + 1_000)
    indices, distances = nearest_neighbors(X, k)
    true = cdist(X[:600], X)
    radius = np.sort(true)[:, [k]] * (1 + 1e-6)
    found = np.take_along_axis(true, indices[:600], axis=1)
    assert (found <= radius).mean() > 0.94
    np.testing.assert_allclose(distances[:600], found, rtol=1e-4)
    assert np.diff(np.sort(np.c_[indices, np.arange(len(X))])).all()
    assert (np.diff(distances) >= 0).all()


def test_the_walk_finds_most_of_what_the_cells_miss(monkeypatch):
    points, missed = curved(np.random.default_rng(0), 5_000).astype(np.float32), []

    def watched(keys, points, visited):
        true = cdist(points[::10], points).argsort()[:, :16, None]
        missed.append((true != keys[::10, None] & NUMBER).all(axis=2).mean())
        walk(keys, points, visited)
        missed.append((true != keys[::10, None] & NUMBER).all(axis=2).mean())

    monkeypatch.setattr(cells, "walk", watched)
    cells.Cells(points, 16).search_pairs(points, 16)
    assert 0 < missed[1] < missed[0] / 3


@pytest.mark.parametrize("kind", KINDS)
def test_new_rows_find_their_neighbours_in_a_large_table(kind):
    new, X = np.split(KINDS[kind](np.random.default_rng(0), EXACT_ROWS + 1_600), [600])
    index = NeighborIndex(X)
    index.nearest(16)
    indices, distances = index.of_new_rows(new, 15)
    true = cdist(new, X[index.first])
    assert index.cells
    assert (distances <= np.sort(true)[:, [14]] * (1 + 1e-5)).mean() > 0.94
    np.testing.assert_allclose(distances, np.take_along_axis(true, indices, 1), rtol=1e-4)


@pytest.mark.parametrize("method", [TSNE(max_iter=4), UMAP(n_epochs=4)], ids=["t-SNE", "UMAP"])
def test_a_large_map_places_tied_rows_alike_in_any_batch(method):
    answers = (curved(np.random.default_rng(0), EXACT_ROWS + 4_000) > 0) * 0.3
    X, new = answers[700:], answers[:700]
    placed = method.fit(X).transform(new)
    assert method._index.cells
    method = pickle.loads(pickle.dumps(method))
    for rows in slice(5, 6), slice(3, 140), slice(None, None, -1):
        np.testing.assert_array_equal(method.transform(new[rows]), placed[rows])
    np.testing.assert_array_equal(method.transform(X[:700]), method.embedding_[:700])


def test_equal_rows_are_searched_once(monkeypatch):
    X, searched = np.random.default_rng(0).normal(size=(1000, 30)), []
    X[400:] = 0
    meet = Nearest.meet

    def counted(self, *tile):
        searched.append(max(len(self.query_norms), len(self.norms)))
        return meet(self, *tile)

    monkeypatch.setattr(Nearest, "meet", counted)
    assert_exact(X, 5)
    assert max(searched) == 401


def test_k_must_leave_other_rows(cloud):
    with pytest.raises(ValueError, match="k must"):
        nearest_neighbors(cloud, 500)
