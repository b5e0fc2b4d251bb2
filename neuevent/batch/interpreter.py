"""Process-wide settings for a process that is there to predict."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def collect_rarely() -> None:
    """Documents and graphs are many small objects with no cycles, so collecting finds little."""
    gc.set_threshold(100_000)


@contextmanager
def starting_up() -> Iterator[None]:
    """For importing torch and loading a model, whose objects live as long as the process.

    Once frozen, they cost the garbage collector nothing, not even at exit, and forked workers go
    on sharing their pages.
    """
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    gc.disable()
    try:
        yield
        gc.freeze()
        collect_rarely()
    finally:
        gc.enable()
