"""Running notebooks where nobody sees the figures: when grading, or to build the book."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

rendering = True
collectors: list[list[Any]] = []


def stop_rendering() -> None:
    """From now on, `explore` and `picture` call their function once and show nothing.

    The function gets real axes and its starting values, and any error in it is raised.
    """
    global rendering
    rendering = False


@contextmanager
def collect() -> Iterator[list[Any]]:
    """Yield a list that gets the `Explorer` of each figure made in the block. None is drawn."""
    collectors.append([])
    try:
        yield collectors[-1]
    finally:
        collectors.pop()
