"""Lending pyplot to a drawing function, and giving it back as it was."""

import functools
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.figure import Figure

from .sheet import Sheet

# JupyterLab handles sliders on another thread than cells, and there is only one pyplot.
LOCK = threading.RLock()


@functools.cache
def prepare() -> None:
    """Load pyplot's backend, and from now on have sliders wait for a cell that is running."""
    # The inline backend changes settings as it loads, which must not be undone with our own.
    plt.draw_if_interactive()  # type: ignore[no-untyped-call]

    def take(*_: object) -> None:
        LOCK.acquire()

    def give_back(*_: object) -> None:
        with suppress(RuntimeError):  # An empty cell ends without having begun.
            LOCK.release()

    if shell := get_ipython():
        shell.events.register("pre_run_cell", take)
        shell.events.register("post_run_cell", give_back)


def figures_drawn_by(call: Callable[[], Any], sheet: Sheet) -> tuple[list[Figure], Any]:
    """Call a function with the sheet as pyplot's current figure.

    Return the figures that it drew, which pyplot has forgotten again, and its result.
    """
    earlier = plt.get_fignums()
    current = plt.gcf() if earlier else None
    figures: list[Figure] = [sheet] if sheet.panels else []

    def take_new_figures() -> None:
        for number in plt.get_fignums():
            if number not in earlier:
                figures.append(plt.figure(number))
                plt.close(number)

    def show(*_: object, **__: object) -> None:
        take_new_figures()
        _make_current(Sheet(0), earlier)

    real_show, plt.show = plt.show, show
    try:
        _make_current(sheet, earlier)
        result = call()
    finally:
        plt.show = real_show
        take_new_figures()
        if current is not None and plt.fignum_exists(current.number):
            plt.figure(current)
    if isinstance(result, Figure):
        figures.append(result)
    figures = list(dict.fromkeys(figures))
    drawn = [figure for figure in figures if not (isinstance(figure, Sheet) and figure.is_blank())]
    return drawn or ([sheet] if sheet.panels else []), result


def _make_current(sheet: Sheet, taken: list[int]) -> None:
    # With a manager of its own, the figure opens no window and no widget, whatever the backend.
    FigureManagerBase(sheet.canvas, max(taken, default=0) + 1)
    plt.figure(sheet)
