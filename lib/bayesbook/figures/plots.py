"""Plots of distributions, likelihoods and updates. They work on any matplotlib axes."""

from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import offset_copy

from bayesbook import inference

from ..errors import InputError
from .curves import Area, Array, Curve, Density
from .shapes import Shape, shape_of
from .style import line_style

_FLAT_HEIGHT = 0.08  # of the panel: a flat prior has no height of its own
_FEW_STEMS = 25
_HEADS = {"prior": "s", "likelihood": "^", "approximation": "D"}


def plot_distribution(
    ax: Axes,
    distribution: Any,
    *,
    role: str = "posterior",
    label: str | None = None,
    fill: bool = False,
    **style: Any,
) -> Line2D:
    """Draw a density as a curve and point masses as stems, in the colour and dashes of a role.

    `distribution` is one of the library's, or a frozen one from `scipy.stats`. `Flat()` is a low
    level line. The curve spans the view, whatever limits are set later. `fill=True` tints the
    area under it. Other keywords, such as `color`, `lw` or `alpha`, go to the line, which is
    returned.
    """
    style = line_style(role, label=label, **style)
    if isinstance(distribution, inference.Flat):
        level = Line2D([0, 1], [_FLAT_HEIGHT] * 2, transform=ax.transAxes, **style)
        ax.add_artist(level)
        return level
    return _plot_shape(ax, shape_of(distribution), role, style, fill=fill)


def plot_likelihood(
    ax: Axes, sample: Any, *, label: str | None = "likelihood", **style: Any
) -> Line2D:
    """Draw a sample's likelihood, scaled to unit area so that it can stand beside densities.

    Other keywords are those of `plot_distribution`.
    """
    scaled = inference.posterior(inference.Flat(), sample)
    style.setdefault("role", "likelihood")
    return plot_distribution(ax, scaled, label=label, **style)


def plot_update(ax: Axes, prior: Any, sample: Any) -> Any:
    """Draw the prior, the likelihood and the posterior, with a legend. Return the posterior.

    The likelihood is scaled to unit area or, for a discrete prior, to sum to one over its values.
    """
    post = inference.posterior(prior, sample)
    after = shape_of(post)
    if after.density is None:
        _plot_discrete_update(ax, shape_of(prior), sample, after)
        ax.set_ylabel("probability")
    else:
        plot_distribution(ax, prior, role="prior", label="prior")
        plot_likelihood(ax, sample)
        _plot_shape(ax, after, "posterior", line_style("posterior", label="posterior"), fill=True)
        ax.set_ylabel("density (stems: probability)" if len(after.values) else "density")
    ax.legend()
    return post


def plot_interval(
    ax: Axes,
    distribution: Any,
    low: float | None = None,
    high: float | None = None,
    *,
    role: str = "posterior",
    label: str | None = None,
    **style: Any,
) -> Polygon | Line2D:
    """Shade the area under a density from `low` to `high`. Leave one out to shade a tail.

    For a credible interval, `plot_interval(ax, post, *post.interval(0.95))`. Point masses from
    `low` to `high`, both included, get a broad band. The curve itself is `plot_distribution`'s.
    Other keywords, such as `color`, `alpha` or `hatch`, go to the shading, which is returned.
    """
    low, high = -np.inf if low is None else low, np.inf if high is None else high
    if not low <= high:
        raise InputError(f"The interval's low end, {low}, must not be above its high end, {high}.")
    shape = shape_of(distribution)
    style = {"color": line_style(role)["color"], "alpha": 0.35, "label": label} | style
    if shape.density is None:
        return _plot_bands(ax, shape, low, high, style)
    if len(shape.values):
        _plot_bands(ax, shape, low, high, style | {"label": None})
    area = _plot_area(ax, shape.density, low, high, style)
    _make_room(ax, area, shape.density.body[[0, -1]], shape.density.peak())
    return area


def _plot_discrete_update(ax: Axes, before: Shape, sample: Any, after: Shape) -> None:
    """Three stems side by side at each value or, on a fine grid, stems for the posterior only."""
    log_likelihood = sample.log_likelihood(before.values)
    likelihood = np.exp(log_likelihood - log_likelihood.max())
    scaled = Shape(None, before.values, likelihood / likelihood.sum())
    count = len(before.values)
    gap = min(7, ax.bbox.width / count / 4) if count <= _FEW_STEMS else 0
    for side, role, shape in (
        (-1, "prior", before),
        (0, "likelihood", scaled),
        (1, "posterior", after),
    ):
        stems = _plot_stems(ax, shape, role, line_style(role, label=role), side * gap)
        if not gap and role != "posterior":
            stems.set_linestyle("none")
    if gap:
        ax.margins(x=0.08)


def _plot_shape(ax: Axes, shape: Shape, role: str, style: dict[str, Any], *, fill: bool) -> Line2D:
    if shape.density is None:
        return _plot_stems(ax, shape, role, style)
    if len(shape.values):
        _plot_stems(ax, shape, role, style | {"label": None})
    curve = Curve(shape.density, **style)
    ax.add_artist(curve)
    if fill:
        _plot_area(ax, shape.density, -np.inf, np.inf, {"color": curve.get_color(), "alpha": 0.12})
    ends = shape.density.body[[0, -1]]
    curve.sticky_edges.x.extend(ends)
    _make_room(ax, curve, ends, shape.density.peak())
    return curve


def _plot_area(ax: Axes, density: Density, low: float, high: float, style: dict[str, Any]) -> Area:
    style = dict(style)
    colour = style.pop("color")
    area = Area(density, low, high, facecolor=colour, edgecolor=colour, linewidth=0)
    area.set(**style)
    ax.add_artist(area)
    return area


def _plot_stems(
    ax: Axes, shape: Shape, role: str, style: dict[str, Any], shift: float = 0
) -> Line2D:
    """One line draws every stem, with a marker at each head, moved `shift` points sideways."""
    few = len(shape.values) <= _FEW_STEMS
    heads: dict[str, Any] = {
        "marker": _HEADS.get(role, "o"),
        "markersize": 6 if few else 2.5,
        "markevery": slice(1, None, 3),
        "solid_capstyle": "butt",
    }
    stems = Line2D(*_stem_points(shape.values, shape.probabilities), **heads)
    stems.set(**style)
    if not few:
        stems.set_linewidth(stems.get_linewidth() * min(0.6, 25 / len(shape.values)))
    if shift:
        stems.set_transform(
            offset_copy(ax.transData, ax.get_figure(root=True), x=shift, units="points")
        )
    ax.add_artist(stems)
    _make_room(ax, stems, shape.values, shape.probabilities.max())
    return stems


def _plot_bands(ax: Axes, shape: Shape, low: float, high: float, style: dict[str, Any]) -> Line2D:
    inside = (low <= shape.values) & (shape.values <= high)
    points = _stem_points(shape.values[inside], shape.probabilities[inside])
    width = min(10, 300 / len(shape.values))
    bands = Line2D(*points, linewidth=width, solid_capstyle="butt", zorder=1)
    bands.set(**{name: value for name, value in style.items() if name != "hatch"})
    ax.add_artist(bands)
    _make_room(ax, bands, shape.values, shape.probabilities.max())
    return bands


def _stem_points(values: Array, heights: Array) -> tuple[Array, Array]:
    gaps = np.full_like(heights, np.nan)
    return np.repeat(values, 3), np.column_stack([np.zeros_like(heights), heights, gaps]).ravel()


def _make_room(ax: Axes, artist: Line2D | Polygon, x: Array, height: float) -> None:
    """Have the automatic view hold these x values, and heights from exactly zero."""
    artist.sticky_edges.y.append(0)
    ax.update_datalim([(x.min(), 0), (x.max(), height)])
    cast(Any, ax).autoscale(enable=None)  # None leaves any fixed limits as they are.
