"""What is timed: the contenders, on which tables, and the targets."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Contender:
    name: str
    code: str
    settings: dict = field(default_factory=dict)
    hidden: tuple[str, ...] = ("rinnd",)  # optional modules that it must do without


@dataclass(frozen=True)
class Method:
    name: str
    task: str  # one of the worker's
    code: str


@dataclass(frozen=True)
class Case:
    method: Method
    table: str
    peers: list[Contender]
    settings: dict = field(default_factory=dict)  # given to every contender
    target: float | None = None  # how many times faster than the first peer
    first_use: bool = False

    @property
    def contenders(self) -> list[Contender]:
        return [Contender("lowdim", self.method.code), *self.peers]


SEARCHES = "scripts.bench.searches"
SEARCH = Method("Search", "search", f"{SEARCHES}.lowdim")
TSNE = Method("t-SNE", "fit", "lowdim.TSNE")
UMAP = Method("UMAP", "fit", "lowdim.UMAP")
PCA = Method("PCA", "fit", "lowdim.PCA")
KERNEL_PCA = Method("Kernel PCA", "fit", "lowdim.KernelPCA")
PLACE_TSNE = Method("t-SNE's `transform`", "transform", "lowdim.TSNE")
PLACE_UMAP = Method("UMAP's `transform`", "transform", "lowdim.UMAP")
TRUST = Method("Trustworthiness", "score", "lowdim.trustworthiness")

NN_DESCENT = Contender("pynndescent", f"{SEARCHES}.pynndescent")
ALL_SEARCHES = [
    NN_DESCENT,
    Contender("rinnd", f"{SEARCHES}.rinnd", hidden=()),
    Contender("faiss HNSW", f"{SEARCHES}.faiss"),
]
EXACT_SEARCH = Contender("scikit-learn", f"{SEARCHES}.scikit_learn")
INTELEX = Contender("intelex", "sklearnex.manifold.TSNE")
BOTH_INTELEX = [INTELEX, Contender("intelex, 400 steps", INTELEX.code, {"max_iter": 400})]
OPEN_TSNE = Contender("openTSNE", "openTSNE.sklearn.TSNE", {"n_jobs": -1})
NEW_LAYOUT = Contender("umap-learn, new layout", "umap.UMAP", {"compatibility_layout": False})
BOTH_NEW = [NEW_LAYOUT, Contender("new layout + rinnd", "umap.UMAP", NEW_LAYOUT.settings, ())]
UMAP_LEARN = Contender("umap-learn", "umap.UMAP")
DEFAULT_PCA = Contender("scikit-learn", "sklearn.decomposition.PCA")
COVARIANCE = Contender("covariance_eigh", DEFAULT_PCA.code, {"svd_solver": "covariance_eigh"})
DEFAULT_KERNEL = Contender("scikit-learn", "sklearn.decomposition.KernelPCA")
ARPACK = Contender("arpack", DEFAULT_KERNEL.code, {"eigen_solver": "arpack"})
PEER_TRUST = Contender("scikit-learn", "sklearn.manifold.trustworthiness", {"n_neighbors": 10})

FIFTEEN, FIFTY = {"k": 15}, {"n_components": 50}
RBF_2, RBF_20 = ({"kernel": "rbf", "gamma": 0.02, "n_components": count} for count in (2, 20))

CASES = {
    "search-5000": Case(SEARCH, "5,000 digits", [NN_DESCENT, EXACT_SEARCH], FIFTEEN),
    "search-sentences": Case(SEARCH, "50,000 sentences", ALL_SEARCHES, FIFTEEN, target=2),
    "search-70000": Case(SEARCH, "70,000 images", ALL_SEARCHES, FIFTEEN),
    "tsne-300": Case(TSNE, "300 digits", [INTELEX]),
    "tsne-5000": Case(TSNE, "5,000 digits", [*BOTH_INTELEX, OPEN_TSNE], target=4),
    "tsne-noise": Case(TSNE, "noise, 20,000 × 50", [INTELEX]),
    "tsne-sentences": Case(TSNE, "50,000 sentences", BOTH_INTELEX, target=8),
    "tsne-70000": Case(TSNE, "70,000 images", [INTELEX], target=12),
    "tsne-100000": Case(TSNE, "clusters, 100,000 × 50", []),
    "tsne-million": Case(TSNE, "clusters, 1,000,000 × 50", []),
    "umap-300": Case(UMAP, "300 digits", [NEW_LAYOUT]),
    "umap-5000": Case(UMAP, "5,000 digits", [*BOTH_NEW, UMAP_LEARN], target=4),
    "umap-first": Case(UMAP, "5,000 digits", [UMAP_LEARN], target=10, first_use=True),
    "umap-noise": Case(UMAP, "noise, 20,000 × 50", BOTH_NEW[1:]),
    "umap-sentences": Case(UMAP, "50,000 sentences", BOTH_NEW, target=4),
    "umap-70000": Case(UMAP, "70,000 images", BOTH_NEW, target=4),
    "umap-100000": Case(UMAP, "clusters, 100,000 × 50", []),
    "umap-million": Case(UMAP, "clusters, 1,000,000 × 50", []),
    "pca-300": Case(PCA, "300 digits", [DEFAULT_PCA], FIFTY),
    "pca-5000": Case(PCA, "5,000 digits", [DEFAULT_PCA, COVARIANCE], FIFTY, target=5),
    "pca-wide": Case(PCA, "noise, 500 × 20,000", [DEFAULT_PCA], FIFTY, target=5),
    "pca-70000": Case(PCA, "70,000 images", [DEFAULT_PCA], FIFTY, target=1),
    "pca-shifted": Case(PCA, "70,000 images + 1.7e9", [DEFAULT_PCA], FIFTY),
    "pca-sparse-2000": Case(PCA, "counts, 2,000 × 5,000", [DEFAULT_PCA], FIFTY),
    "pca-sparse-100000": Case(PCA, "counts, 100,000 × 30,000", [DEFAULT_PCA], FIFTY),
    "kpca-300": Case(KERNEL_PCA, "300 digits", [DEFAULT_KERNEL], RBF_2),
    "kpca-2": Case(KERNEL_PCA, "5,000 digits", [DEFAULT_KERNEL], RBF_2, target=2),
    "kpca-20": Case(KERNEL_PCA, "5,000 digits", [DEFAULT_KERNEL, ARPACK], RBF_20, target=5),
    "transform-tsne-300": Case(PLACE_TSNE, "300 digits", [OPEN_TSNE]),
    "transform-tsne-sentences": Case(PLACE_TSNE, "50,000 sentences", [OPEN_TSNE]),
    "transform-umap-300": Case(PLACE_UMAP, "300 digits", [NEW_LAYOUT]),
    "transform-umap-sentences": Case(PLACE_UMAP, "50,000 sentences", [NEW_LAYOUT]),
    "score-300": Case(TRUST, "300 digits", [PEER_TRUST]),
    "score-5000": Case(TRUST, "5,000 digits", [PEER_TRUST]),
    "score-70000": Case(TRUST, "70,000 images", []),
}
