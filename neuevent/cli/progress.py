"""A line on the terminal with documents, rate and time left."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from typing import Any, TextIO

_COUNT = "{n:,} documents, {rate_noinv_fmt}"
_SHARE = "{percentage:3.0f}%|{bar}| {n:,} of about {total:,} documents, {rate_noinv_fmt}"


@contextmanager
def progress(
    estimate: Callable[[], int | None], *, printing: bool
) -> Iterator[Callable[[int, bool], None]]:
    """A function that takes the documents so far, and whether they are an earlier run's work."""
    if not sys.stderr.isatty() or (printing and sys.stdout.isatty()):
        yield lambda documents, saved: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # a thread would make forking unsafe
    shards = 0

    def update(documents: int, saved: bool) -> None:
        nonlocal shards
        shards += 1
        if shards == 2:  # a small input is not worth an estimate
            bar.total = estimate()
        if saved:  # they must not count towards the rate
            bar.reset()
            bar.initial = documents
        known = bar.total and bar.total >= documents
        bar.bar_format = _SHARE + ", {remaining} left" if known else _COUNT
        bar.update(documents - bar.n)

    bar: Any = tqdm(
        bar_format=_COUNT, unit="", smoothing=0, miniters=1, leave=False, dynamic_ncols=True
    )
    with bar, redirect_stderr(_Above(bar, sys.stderr)):
        yield update


class _Above(io.StringIO):
    """Puts messages above the bar. click takes tqdm's own wrapper for a binary stream."""

    def __init__(self, bar: Any, terminal: TextIO) -> None:
        super().__init__()
        self._bar, self._terminal = bar, terminal

    def write(self, text: str) -> int:
        self._bar.write(text, file=self._terminal, end="")
        return len(text)
