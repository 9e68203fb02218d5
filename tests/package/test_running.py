"""Threads, Ctrl-C, the progress bar and imports."""

import io
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event, current_thread, main_thread

import numpy as np
import pytest
from threadpoolctl import threadpool_info

import lowdim
from lowdim import TSNE, UMAP
from lowdim.fast import threads


def run_python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=os.environ | variables, text=True).strip()


MAPS = """
import hashlib, numpy as np
from lowdim import TSNE, UMAP
from lowdim.fast.threads import THREADS
X = np.random.default_rng(0).normal(size=(12_500, 16))
models = TSNE(perplexity=5, max_iter=10, random_state=0), UMAP(n_epochs=10, random_state=0)
maps = [model.fit_transform(X[:n]) for model in models for n in (1_500, None)]
print(THREADS, hashlib.sha256(np.vstack(maps)).hexdigest())
"""


def test_a_seed_gives_the_same_map_on_any_number_of_threads():
    one, three = (run_python(MAPS, OMP_NUM_THREADS=count).split() for count in "13")
    assert (one[0], three[0]) == ("1", "3")
    assert one[1] == three[1]


@pytest.mark.parametrize("method", [TSNE, UMAP])
def test_fits_at_the_same_time_do_not_disturb_each_other(method, digits):
    before = [library["num_threads"] for library in threadpool_info()]
    with ThreadPoolExecutor(3) as pool:
        maps = list(
            pool.map(lambda seed: method(random_state=seed).fit_transform(digits[:200]), [0, 0, 1])
        )
    assert np.array_equal(maps[0], maps[1])
    assert not np.array_equal(maps[0], maps[2])
    assert [library["num_threads"] for library in threadpool_info()] == before


@pytest.mark.parametrize("method", [TSNE, UMAP])
def test_n_jobs_limits_the_threads_and_changes_no_map(method, monkeypatch):
    X, helped = np.random.default_rng(0).normal(size=(1300, 8)), []
    pool = threads.pool
    monkeypatch.setattr(threads, "THREADS", 2)
    monkeypatch.setattr(threads, "pool", lambda process: helped.append(1) or pool(process))
    model = TSNE(max_iter=5, random_state=0) if method is TSNE else UMAP(n_epochs=5, random_state=0)
    alone = [model.set_params(n_jobs=n_jobs).fit_transform(X) for n_jobs in (1, -2)]
    assert not helped
    np.testing.assert_array_equal(alone, [model.set_params(n_jobs=2).fit_transform(X)] * 2)
    assert helped


@pytest.mark.parametrize(("method", "label"), [(TSNE, "t-SNE"), (UMAP, "UMAP")])
def test_verbose_shows_every_stage_off_a_terminal(method, label, cloud, capsys):
    method(verbose=1).fit(cloud[:50])
    shown = capsys.readouterr().err
    assert "Neighbours: 100%" in shown and f"{label}: 100%" in shown
    method().fit(cloud[:50])
    assert capsys.readouterr().err == ""


FORK = """
import os, signal, threading, numba, numpy as np
from tqdm import tqdm
from numba.core.compiler_lock import global_compiler_lock
from lowdim import UMAP
from lowdim.fast.threads import limited_blas

def hold(lock):
    with lock:
        held.set()
        forking.wait()
        forked.wait(0.2)  # which a fork that waits for the lock lets run out

X = np.random.default_rng(0).normal(size=(20, 2))
UMAP(n_epochs=1).fit(X)
os.register_at_fork(before=lambda: forking.set())
for lock in global_compiler_lock, limited_blas(), tqdm.get_lock():
    held, forking, forked = (threading.Event() for _ in range(3))
    threading.Thread(target=hold, args=[lock]).start()
    held.wait()
    if not (child := os.fork()):
        signal.alarm(120)  # a child that hangs ends itself
        UMAP(n_epochs=1).fit(X)
        os._exit(numba.njit(lambda: 0)())
    forked.set()
    print(os.waitpid(child, 0)[1])
"""


def test_a_child_forked_while_another_thread_fits_can_fit():
    assert not hasattr(os, "fork") or run_python(FORK).split() == ["0"] * 3


def test_the_package_runs_where_nothing_can_be_written(tmp_path):
    package = tmp_path / "lowdim"
    unneeded = shutil.ignore_patterns("__pycache__", "data")
    shutil.copytree(Path(lowdim.__file__).parent, package, ignore=unneeded)
    # A file in a folder's place stops even root, whom permissions do not.
    (blocked := package / "fast" / "__pycache__").touch()
    folders = ["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "NUMBA_CACHE_DIR"]
    code = f"""
import sys; sys.path.insert(0, {str(tmp_path)!r})
from lowdim import TSNE, UMAP, map_quality, quality
X = [[0], [1], [5], [7]]
print(map_quality(X, X)["trustworthiness"], quality.__file__)
"""
    found = run_python(code, **dict.fromkeys(folders, str(blocked)))
    assert found == f"1.0 {package / 'quality.py'}"


def test_pca_and_kernel_pca_do_not_import_numba():
    code = """
import sys
from lowdim import PCA, KernelPCA
for model in PCA(1), KernelPCA(1):
    model.fit_transform([[0, 1], [2, 5], [3, 3]])
print("numba" in sys.modules)
"""
    assert run_python(code) == "False"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
def test_a_bar_shows_only_on_a_terminal(estimator, cloud, stream, monkeypatch):
    monkeypatch.setattr("lowdim.fast.progress.PATIENCE_SECONDS", 0)
    monkeypatch.setattr("sys.stderr", stream())
    estimator.fit(cloud)
    shown = sys.stderr.getvalue()
    assert "0%|" in shown if stream is Terminal else shown == ""


@pytest.mark.parametrize("model", [TSNE(max_iter=10**9), UMAP(n_epochs=10**9)], ids=repr)
def test_ctrl_c_stops_an_endless_fit(model, digits, monkeypatch):
    class Impatient(Terminal):
        def write(self, text):
            if "/1000000000" in text:
                signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("lowdim.fast.progress.PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("sys.stderr", Impatient())
    # A test run in the background starts with the signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            model.fit(digits[:600])
    finally:
        signal.signal(signal.SIGINT, previous)
    assert not hasattr(model, "embedding_")


def test_an_interrupt_drops_the_jobs_that_wait(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 2)
    done, interrupted = [], Event()

    def work(job):
        if current_thread() is main_thread():
            interrupted.set()
            raise KeyboardInterrupt
        interrupted.wait()
        done.append(job)

    with pytest.raises(KeyboardInterrupt):
        threads.in_parallel(work, range(10**6))
    assert len(done) < 10**6 - 1
