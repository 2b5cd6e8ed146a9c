"""Plots of distributions, likelihoods and updates. They work on any matplotlib axes."""

from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import offset_copy

from bayesbook import inference

from ..errors import InputError
from ..inference.numerics import rounding
from .curves import FEW_STEMS, Area, Array, Curve, Density, Stems
from .shapes import Shape, shape_of, shape_of_likelihood
from .style import line_style

_FLAT_HEIGHT = 0.08  # of the panel: a flat prior has no height of its own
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

    `distribution` is one of the library's, or one from `scipy.stats`. `Flat()` is a low level
    line. The curve spans the view, whatever limits are set later. `fill=True` tints the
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
    ax: Axes,
    sample: Any,
    *,
    role: str = "likelihood",
    label: str | None = "likelihood",
    fill: bool = False,
    **style: Any,
) -> Line2D:
    """Draw a sample's likelihood, scaled to unit area so that it can stand beside densities.

    One whose area is infinite gets unit area between the x limits that the axes have now. Other
    keywords are those of `plot_distribution`.
    """
    shape = shape_of_likelihood(sample, ax.get_xlim())
    return _plot_shape(ax, shape, role, line_style(role, label=label, **style), fill=fill)


def plot_update(ax: Axes, prior: Any, sample: Any) -> Any:
    """Draw the prior, the likelihood and the posterior, with a legend. Return the posterior.

    The likelihood is scaled as in `plot_likelihood` or, for a discrete prior, to sum to one over
    its values.
    """
    post = inference.posterior(prior, sample)
    after = shape_of(post)
    if after.density is None:
        _plot_discrete_update(ax, shape_of(inference.as_distribution(prior, sample)), sample, after)
        ax.set_ylabel("probability")
    else:
        plot_distribution(ax, prior, role="prior", label="prior")
        _widen_view(ax, after.density.body, 0)  # A likelihood of infinite area is scaled to it.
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
    view = np.union1d(before.main_values, after.main_values)
    gap = min(7, ax.bbox.width / len(view) / 4) if len(view) <= FEW_STEMS else 0
    for side, role, shape in (
        (-1, "prior", before),
        (0, "likelihood", scaled),
        (1, "posterior", after),
    ):
        stems = _plot_stems(ax, shape, view, role, line_style(role, label=role))
        shift = offset_copy(ax.transData, ax.get_figure(root=True), x=side * gap, units="points")
        stems.set_transform(shift)
        if not gap and role != "posterior":
            stems.set_linestyle("none")
    if gap:
        ax.margins(x=0.08)


def _plot_shape(ax: Axes, shape: Shape, role: str, style: dict[str, Any], *, fill: bool) -> Line2D:
    if shape.density is None:
        return _plot_stems(ax, shape, shape.main_values, role, style)
    if len(shape.values):
        _plot_stems(ax, shape, shape.main_values, role, style | {"label": None})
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


def _plot_stems(ax: Axes, shape: Shape, view: Array, role: str, style: dict[str, Any]) -> Line2D:
    heads = {"marker": _HEADS.get(role, "o"), "markersize": 6}
    stems = Stems(
        shape.values, shape.probabilities, view, **heads | normalize_kwargs(style, Line2D)
    )
    ax.add_artist(stems)
    _make_room(ax, stems, view, shape.probabilities.max())
    return stems


def _plot_bands(ax: Axes, shape: Shape, low: float, high: float, style: dict[str, Any]) -> Line2D:
    values, view = shape.values, shape.main_values
    low, high = rounding.snap(np.array([low, high]), values, rounding.uncertainty(values))
    heights = np.where((low <= values) & (values <= high), shape.probabilities, np.nan)
    style = {"linewidth": 10, "zorder": 1} | normalize_kwargs(style, Line2D)
    style.pop("hatch", None)
    bands = Stems(values, heights, view, **style)
    ax.add_artist(bands)
    _make_room(ax, bands, view, shape.probabilities.max())
    return bands


def _make_room(ax: Axes, artist: Line2D | Polygon, x: Array, height: float) -> None:
    """Have the automatic view hold these x values, and heights from exactly zero."""
    artist.sticky_edges.y.append(0)
    _widen_view(ax, x, height)


def _widen_view(ax: Axes, x: Array, height: float) -> None:
    ax.update_datalim([(x.min(), 0), (x.max(), height)])
    cast(Any, ax).autoscale(enable=None)  # None leaves any fixed limits as they are.
