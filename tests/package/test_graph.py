"""The symmetric graph against dense matrices."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lowdim.fast.graph import as_matrix, linked_order, renamed, symmetric
from lowdim.umap import fuzzy_union


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(2, 40), st.sampled_from([np.add, fuzzy_union]), st.data())
def test_the_matrix_joins_both_directions_under_any_numbering(n, join, data):
    rng, k = np.random.default_rng(data.draw(st.integers(0, 99))), data.draw(st.integers(1, n - 1))
    neighbors = (rng.random((n, n)) + np.eye(n)).argsort(axis=1)[:, :k].astype(np.int32)
    weights = rng.integers(4, size=(n, k)).astype(np.float32) / 4  # some are 0
    directed, names = np.zeros((n + 3, n + 3)), rng.permutation(n + 3)[:n]
    directed[names[:, None], names[neighbors]] = weights

    matrix = renamed(symmetric(as_matrix(neighbors, weights, n), join), names, n + 3)

    np.testing.assert_array_equal(matrix.toarray(), join(directed, directed.T))
    assert matrix.nnz == np.count_nonzero(directed + directed.T)


def test_a_graph_of_many_bands_is_joined_as_a_whole():
    rng, n = np.random.default_rng(0), 40_000
    neighbors = (np.arange(n)[:, None] + rng.choice(np.r_[-80:0, 1:80], 50, replace=False)) % n
    W = as_matrix(neighbors, rng.random(neighbors.shape, np.float32), n)
    joined, whole = symmetric(W, fuzzy_union), fuzzy_union(W, W.T)
    assert joined.nnz == whole.nnz
    assert not (joined != whole).nnz


def test_linked_rows_come_together():
    rows = np.random.default_rng(0).permutation(60).reshape(10, 6)  # ten cliques
    neighbors, clique = np.empty((60, 5), int), np.empty(60, int)
    neighbors[rows] = np.stack([np.roll(rows, shift, axis=1) for shift in range(1, 6)], axis=2)
    clique[rows] = np.arange(10)[:, None]
    assert np.count_nonzero(np.diff(clique[linked_order(neighbors)])) == 9
