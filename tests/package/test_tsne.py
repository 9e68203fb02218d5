"""t-SNE against its formulas and against scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.special import entr, rel_entr
from sklearn import manifold
from sklearn.manifold._t_sne import _joint_probabilities, _kl_divergence

from lowdim import TSNE, nearest_neighbors, neighbor_recall
from lowdim.fast.grid import repel_on_grid
from lowdim.fast.tsne_forces import Forces
from lowdim.tsne import match_perplexity


def true_kl(P, Y):
    w = 1 / (1 + pdist(Y, "sqeuclidean"))
    return rel_entr(P.toarray(), squareform(w / (2 * w.sum()))).sum()


def as_axes(Y):
    return Y.T.astype(np.float32, order="C")


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
def test_exact_affinities_match_scikit_learn(digits, metric):
    X = digits[:200]
    ours = TSNE(method="exact", metric=metric, max_iter=1).fit(X).affinities_.toarray()
    peer = squareform(_joint_probabilities(cdist(X, X, metric) ** 2, 30, verbose=0))
    np.testing.assert_allclose(ours, peer, atol=1e-4 * peer.max())


@pytest.mark.parametrize("perplexity", [1.01, 2.5, 30, 98.9])
def test_each_row_reaches_the_perplexity(cloud, perplexity):
    p = match_perplexity(nearest_neighbors(cloud[:100], 99)[1], perplexity)
    np.testing.assert_allclose(np.exp(entr(p).sum(axis=1)), perplexity, rtol=1e-4)


@pytest.mark.parametrize("perplexity", [0.01, 1, 49, 49.9])
@pytest.mark.filterwarnings("error")
def test_any_perplexity_below_n_gives_a_map(cloud, perplexity):
    tsne = TSNE(perplexity=perplexity, random_state=0).fit(cloud[:50])
    assert tsne.affinities_.sum() == pytest.approx(1)
    assert tsne.kl_divergence_ == pytest.approx(
        true_kl(tsne.affinities_, tsne.embedding_), abs=1e-5
    )


@pytest.mark.parametrize("dims", [1, 2, 3])
def test_forces_are_the_gradient_of_the_kl_divergence(cloud, dims):
    P = TSNE(perplexity=5, max_iter=1).fit(cloud[:30]).affinities_
    Y = np.random.default_rng(0).normal(size=(30, dims))
    attraction, repulsion, Z = Forces(P, "exact")(as_axes(Y))
    slope = approx_fprime(Y.ravel(), lambda flat: true_kl(P, flat.reshape(Y.shape)))
    np.testing.assert_allclose(4 * (attraction - repulsion / Z).T.ravel(), slope, atol=1e-6)


@pytest.mark.parametrize("dims", [1, 2])
@pytest.mark.parametrize(("size", "error"), [(1e-4, 0.01), (1, 0.002), (10, 0.02), (30, 0.06)])
def test_the_grid_matches_the_exact_repulsion(dims, size, error):
    Y = size * np.random.default_rng(0).normal(size=(3000, dims))
    P = TSNE(perplexity=2, max_iter=1).fit(Y).affinities_
    (_, exact, Z), (_, grid, grid_Z) = (Forces(P, way)(as_axes(Y)) for way in ("exact", "fft"))
    assert 0 < np.linalg.norm(grid - exact) < error * np.linalg.norm(exact)
    assert grid_Z == pytest.approx(Z, rel=1e-3)


def test_maps_are_as_good_as_scikit_learns(digits):
    X = digits[:400]
    peer = manifold.TSNE(random_state=0, max_iter=500).fit(X)
    for method in "auto", "exact", "fft":
        ours = TSNE(method=method, random_state=0).fit(X)
        assert neighbor_recall(X, ours.embedding_) > neighbor_recall(X, peer.embedding_) - 0.015
        assert ours.kl_divergence_ < 1.05 * peer.kl_divergence_
        exact = true_kl(ours.affinities_, ours.embedding_)
        assert ours.kl_divergence_ == pytest.approx(exact, abs=2e-3 if method == "fft" else 1e-5)


def test_small_maps_keep_as_many_neighbours_as_scikit_learns_thousand_steps(digits):
    leads = [
        neighbor_recall(X, TSNE(random_state=0).fit_transform(X))
        - neighbor_recall(X, manifold.TSNE(random_state=0).fit_transform(X))
        for X in np.split(digits[:1000], 5)
    ]
    assert np.mean(leads) > 0


def test_more_dimensions_keep_more_neighbours(digits):
    X = digits[:300]
    maps = [TSNE(dims, init="random", random_state=0).fit_transform(X) for dims in (1, 2, 3)]
    assert [Y.shape[1] for Y in maps] == [1, 2, 3]
    assert (
        0.4
        < neighbor_recall(X, maps[0])
        < neighbor_recall(X, maps[1])
        < neighbor_recall(X, maps[2])
    )


def test_noise_does_not_collapse_under_a_long_exaggeration():
    X = np.random.default_rng(0).normal(size=(200, 50))
    Y = TSNE(perplexity=60, max_iter=1000, random_state=0).fit_transform(X)
    assert np.linalg.svd(Y, compute_uv=False).min() > 1


def test_the_callback_gets_each_frame_to_keep(cloud):
    frames, start = {}, cloud[:, :2].copy()
    Y = TSNE(init=start, max_iter=12, callback=frames.__setitem__).fit_transform(cloud)
    assert list(frames) == list(range(1, 13))
    np.testing.assert_array_equal(frames[12], Y)
    np.testing.assert_array_equal(start, cloud[:, :2])
    assert np.corrcoef(frames[1][:, 0], start[:, 0])[0, 1] > 0.9
    assert not np.array_equal(frames[1], Y)


@pytest.mark.parametrize(
    ("options", "exaggeration", "rate"),
    [
        ({"max_iter": 4}, 12, 40 / 46),
        ({"max_iter": 4, "early_exaggeration": 3, "learning_rate": 2}, 3, 2),
        ({"max_iter": 4, "early_exaggeration": 3, "learning_rate": 7}, 3, 40 / 10),
        ({"max_iter": 1, "learning_rate": 17}, 1, 17),
        ({"max_iter": 1}, 1, 20),
        ({"max_iter": 1, "exaggeration": 5}, 5, 40 / 18),
        ({"max_iter": 1, "exaggeration": 0.5}, 0.5, 20),
    ],
)
def test_the_first_step_follows_scikit_learns_gradient(cloud, options, exaggeration, rate):
    frames, start = {}, np.random.default_rng(0).normal(size=(40, 2))
    start -= start.mean(axis=0)
    tsne = TSNE(perplexity=5, init=start, callback=frames.__setitem__, **options).fit(cloud[:40])
    P = squareform(tsne.affinities_.toarray())
    gradient = _kl_divergence(start.ravel(), P, 1, 40, 2)[1]
    pull = 4 * (squareform(P / (1 + pdist(start) ** 2))[:, :, None] * (start[:, None] - start))
    step = -0.8 * rate * (gradient.reshape(40, 2) + (exaggeration - 1) * pull.sum(axis=1))
    np.testing.assert_allclose(frames[1] - start, step, atol=1e-5)  # 0.8 is the first gain


def test_a_strong_pull_settles_at_the_automatic_rate(digits):
    X, options = digits[:600], {"exaggeration": 4, "perplexity": 10, "random_state": 0}
    usual = TSNE(**options).fit_transform(X)
    careful = TSNE(learning_rate=len(X) / 32, max_iter=1000, **options).fit_transform(X)
    assert neighbor_recall(X, usual) > neighbor_recall(X, careful) - 0.02


def test_exaggeration_tightens_the_groups(groups):
    X, labels = groups
    maps = [TSNE(exaggeration=e, random_state=0).fit_transform(X) for e in (None, 1, 2)]
    np.testing.assert_array_equal(maps[0], maps[1])
    usual, tight = (pdist(Y[labels == 0]).mean() / pdist(Y).mean() for Y in maps[1:])
    assert tight < usual / 2


@pytest.mark.parametrize("size", [(3, 3), (25, 25), (60, 2), (40, 0)])
def test_two_grids_give_what_one_does(size):
    x, y = as_axes(size * np.random.default_rng(0).normal(size=(2000, 2)))
    whole, near, far = (repel_on_grid(x, y, part) for part in ("whole", "near", "far"))
    split = near + far
    assert 0 < np.linalg.norm(split[:2] - whole[:2]) < 0.005 * np.linalg.norm(whole[:2])
    np.testing.assert_allclose(split[2], whole[2], rtol=2e-3, atol=2e-3)


@pytest.mark.parametrize("n", [10, 20, 100])
def test_the_grid_does_not_scatter_a_few_rows(n):
    X = np.random.default_rng(0).normal(size=(n, 10))
    grid, usual = (TSNE(perplexity=5, method=way, random_state=0).fit(X) for way in ("fft", "auto"))
    assert grid.kl_divergence_ < usual.kl_divergence_ + 0.2


@pytest.mark.parametrize("rate", [50, 200, 1000])
def test_the_customary_learning_rates_give_good_maps(digits, rate):
    X = digits[:300]
    usual, given = (TSNE(learning_rate=r, random_state=0).fit_transform(X) for r in ("auto", rate))
    assert neighbor_recall(X, given) > neighbor_recall(X, usual) - 0.015
