"""Holding log messages back, so that they can travel with a shard's results."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler


@contextmanager
def held_messages() -> Iterator[list[logging.LogRecord]]:
    """What the package logs within the block. None of it is shown."""
    logger = logging.getLogger("neuevent")
    holder = BufferingHandler(sys.maxsize)
    before = logger.handlers, logger.propagate
    logger.handlers, logger.propagate = [holder], False
    try:
        yield holder.buffer
    finally:
        logger.handlers, logger.propagate = before
