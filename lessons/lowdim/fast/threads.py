"""Share jobs between threads, so that the result does not depend on how many there are.

Each job writes only its own rows, and work is cut by the data's size alone.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from numbers import Integral
from threading import RLock
from typing import Any

import numpy as np
from joblib import cpu_count
from threadpoolctl import ThreadpoolController
from tqdm.std import TqdmDefaultWriteLock

from lowdim.fast.progress import progress

THREADS = int(os.environ.get("OMP_NUM_THREADS", "").split(",")[0] or 0) or cpu_count()
thread_limit = ContextVar("thread_limit", default=sys.maxsize)

pool = cache(lambda process_id: ThreadPoolExecutor(THREADS))  # threads do not survive a fork
controller = cache(ThreadpoolController)
blas_lock = RLock()  # the limit is global: two fits at once would restore each other's

# A child has only the thread that forked, so a lock that another thread held would never open.
# A fork therefore takes these first, in the order in which a fit does.
fork_waits_for: list[Any] = [blas_lock, TqdmDefaultWriteLock.th_lock]
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: [lock.acquire() for lock in fork_waits_for],
        after_in_parent=lambda: [lock.release() for lock in fork_waits_for],
        after_in_child=lambda: [lock.release() for lock in fork_waits_for],
    )


@contextmanager
def limited_blas(threads: int = 1) -> Iterator[None]:
    """By default, keep each matrix product on one thread: its rounding changes with the count."""
    with blas_lock, controller().limit(limits=threads, user_api="blas"):
        yield


@contextmanager
def limited_threads(n_jobs: int | None) -> Iterator[int]:
    """Use at most `n_jobs` threads. None or -1 means all, and -2 all but one."""
    n_jobs = -1 if n_jobs is None else n_jobs
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}.")
    before = thread_limit.set(max(1, int(n_jobs if n_jobs > 0 else THREADS + 1 + n_jobs)))
    try:
        yield thread_limit.get()
    finally:
        thread_limit.reset(before)


def spans(length: int, step: int) -> list[slice]:
    """Cut a range into slices of `step`."""
    step = max(step, 1)
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]


def in_parallel(work: Callable[[Any], Any], jobs: Sequence, label: str | None = None) -> list:
    """Return `[work(job) for job in jobs]`. Ctrl-C waits only for the jobs under way."""
    results: list = [None] * len(jobs)
    waiting = iter(range(len(jobs)))

    def take_jobs() -> None:
        for index in waiting:
            results[index] = work(jobs[index])

    threads = min(THREADS, thread_limit.get(), len(jobs))
    helpers = [pool(os.getpid()).submit(take_jobs) for _ in range(threads - 1)]
    try:
        taken = -1
        for index in progress(range(len(jobs)), label):  # this thread works too, and draws the bar
            if index > taken and (taken := next(waiting, len(jobs))) < len(jobs):
                results[taken] = work(jobs[taken])
    finally:
        deque(waiting, maxlen=0)
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    return results


def by_rows(work: Callable[[slice], np.ndarray], shape: tuple[int, ...]) -> np.ndarray:
    """Stack `work(rows)` for the rows of a table of this shape, taken a cacheful at a time."""
    like = work(slice(0, 0))
    result = np.empty((shape[0], *like.shape[1:]), like.dtype)

    def fill(rows: slice) -> None:
        result[rows] = work(rows)

    in_parallel(fill, spans(shape[0], 100_000 // shape[1]))
    return result


products_in_parallel = limited_blas()(in_parallel)  # for jobs that multiply matrices
