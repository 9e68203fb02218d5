"""How inner loops are compiled."""

from collections.abc import Callable

import numba
from numba.core.compiler_lock import global_compiler_lock

from lowdim.fast.threads import fork_waits_for

# Kernels may reorder sums, which lets them use vector instructions, but must still respect NaN.
# They let go of Python's lock, so plain threads run them side by side.
FASTMATH = {"reassoc", "contract", "arcp", "nsz"}

fork_waits_for.append(global_compiler_lock)


def kernel(function: Callable, fastmath: set[str] = FASTMATH) -> Callable:
    """Compile a function on first use, and keep the result on disk if there is a place for it."""
    options: dict = {"nogil": True, "error_model": "numpy", "fastmath": fastmath}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no folder that it may write to
        return numba.njit(**options)(function)
