"""Artists that follow a distribution. They choose their points when drawn, to suit any view."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.artist import allow_rasterization
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import NDArray

Array = NDArray[np.float64]

FEW_STEMS = 25
_ACROSS_VIEW = np.linspace(0, 1, 240)
_TOWARDS_POLE = np.geomspace(1e-6, 0.05, 40)


class Density:
    """A density function, with the points at which its shape must be seen.

    `body` is a fine grid over where the mass lies, and `corners` are jumps and kinks.
    """

    def __init__(self, pdf: Callable[[Array], Any], body: Array, corners: Array) -> None:
        self._pdf = pdf
        self._corners = corners
        self.body = body
        self.heights = self(body)

    def __call__(self, x: Array) -> Array:
        with np.errstate(divide="ignore", over="ignore"):
            return np.asarray(self._pdf(x), dtype=float)

    def peak(self) -> float:
        """The height that the view should hold: the top, or well up the side of a pole."""
        if np.isfinite(self.heights).all():
            return float(self.heights.max())
        return float(self(np.linspace(self.body[0], self.body[-1], 51)[1:-1]).max()) * 1.1

    def trace(self, ax: Axes, low: float = -np.inf, high: float = np.inf) -> tuple[Array, Array]:
        """Points along the part of the curve that is in view and between two bounds."""
        left, right = sorted(ax.get_xlim())
        low, high = max(low, left), min(high, right)
        if low >= high:
            return np.empty(0), np.empty(0)
        scale = ax.xaxis.get_transform()
        start, end = scale.transform(np.array([low, high]))
        near = (high - low) * np.concatenate([-_TOWARDS_POLE, [-1e-9, 0, 1e-9], _TOWARDS_POLE])
        grid = scale.inverted().transform(start + (end - start) * _ACROSS_VIEW)
        x = np.concatenate([grid, self.body, np.add.outer(self._corners, near).ravel()])
        x = np.unique(np.append(x[(low < x) & (x < high)], [low, high]))
        bottom, top = sorted(ax.get_ylim())
        # An infinite height would leave a gap where the curve should leave the view.
        return x, np.minimum(self(x), top + 50 * (top - bottom))


class Curve(Line2D):
    """The line of a density."""

    def __init__(self, density: Density, **style: Any) -> None:
        super().__init__(density.body, density.heights, **style)
        self._density = density

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        self.set_data(*self._density.trace(self.axes))
        super().draw(renderer)


class Area(Polygon):
    """The area under a density, between two bounds."""

    def __init__(self, density: Density, low: float, high: float, **style: Any) -> None:
        super().__init__(np.zeros((1, 2)), **style)
        self._density = density
        self._bounds = low, high

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        x, y = self._density.trace(self.axes, *self._bounds)
        if len(x):
            floor = 0.0 if self.axes.get_yscale() == "linear" else min(self.axes.get_ylim())
            self.set_xy(np.column_stack([[x[0], *x, x[-1]], [floor, *y, floor]]))
            super().draw(renderer)


class Stems(Line2D):
    """One line that draws a stem at each value. It is finer when many are in view."""

    def __init__(self, values: Array, heights: Array, first_view: Array, **style: Any) -> None:
        super().__init__([], [], solid_capstyle="butt", markevery=slice(1, None, 3))
        self.set(**style)
        self._values, self._heights = values, heights
        self._full_size = self.get_linewidth(), self.get_markersize()
        self._fit(first_view.min(), first_view.max())

    @allow_rasterization  # type: ignore[untyped-decorator]
    def draw(self, renderer: RendererBase) -> None:
        assert isinstance(self.axes, Axes)
        self._fit(*sorted(self.axes.get_xlim()))
        super().draw(renderer)

    def _fit(self, low: float, high: float) -> None:
        slack = (high - low) / 100  # Half of a head shows from just outside.
        shown = (low - slack <= self._values) & (self._values <= high + slack)
        heights = np.outer(self._heights[shown], [0, 1, np.nan])
        self.set_data(np.repeat(self._values[shown], 3), heights.ravel())
        width, head = self._full_size
        scale = FEW_STEMS / max(FEW_STEMS, len(heights))
        self.set_linewidth(width * scale)
        self.set_markersize(head * max(0.42, scale))
