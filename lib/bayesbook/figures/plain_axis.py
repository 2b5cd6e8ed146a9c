"""A short cut for an axis with upright tick labels and its label under or beside them.

matplotlib chooses the ticks of an axis six times, and measures them four times, between laying a
figure out and drawing it. That is half of a picture's cost. On a finished figure once is enough.
"""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Text
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Bbox, ScaledTranslation

from .sheet import text_size


class _Settled(Artist):
    """Draws the ticks and the label of an axis, in its stead."""

    def __init__(self, parts: list[Artist]) -> None:
        super().__init__()
        self._parts = parts

    def draw(self, renderer: RendererBase) -> None:
        for part in self._parts:
            part.draw(renderer)


def settle(axis: Any, renderer: RendererBase) -> Bbox | None:
    """Fix the ticks and the label of an axis if it is plain. Return the box around them."""
    ticks = _ticks_in_view(axis) if _is_plain(axis) else None
    if ticks is None or axis.get_major_formatter().get_offset():
        return axis.get_tightbbox(renderer, for_layout_only=True)  # type: ignore[no-any-return]
    ax, (along, across) = axis.axes, _directions(axis)
    on_right = axis.get_label_position() == "right"
    depth, ends = 0.0, ax.bbox.get_points()[:, along].tolist()
    for tick, text, place in ticks:
        size = _extent(text, renderer)
        length, thickness = size[along], size[across]
        gap = tick.get_pad() if thickness else 0
        depth = max(depth, tick.get_tick_padding() + gap + thickness)
        ends += [place - length / 2, place + length / 2]

    depth += axis.labelpad
    outwards = np.eye(2)[across] * (1 if on_right else -1)
    right, up = outwards * depth / 72
    shifted = ax.transAxes + ScaledTranslation(right, up, ax.figure.dpi_scale_trans)
    axis.set_label_coords(*(0.5 + outwards / 2), transform=shifted)
    depth += _extent(axis.label, renderer)[across]

    settled = _Settled([*(tick for tick, _, _ in ticks), axis.label])
    settled.set_zorder(axis.get_zorder())
    ax.add_artist(settled)
    axis.set_visible(False)
    corners = ax.bbox.get_points().copy()
    corners[:, along] = min(ends), max(ends)
    corners[int(on_right)] += outwards * depth
    return Bbox(corners)


def _directions(axis: Any) -> tuple[int, int]:
    """Which of a point's coordinates runs along the axis, and which across it."""
    return (0, 1) if axis.axis_name == "x" else (1, 0)


def _is_plain(axis: Any) -> bool:
    ax, label, (along, across) = axis.axes, axis.label, _directions(axis)
    return bool(
        axis.get_visible()
        and axis.get_label_position() != "top"
        and ax.get_aspect() == "auto"
        and ax.spines[axis.get_label_position()].get_position() == ("outward", 0)
        and label.get_rotation() == 90 * along
        and label.get_position()[along] == 0.5
        # Until a label is placed by hand, its distance from the axis is in display units.
        and label.get_transform().transform((1, 1))[across] == 1
    )


def _ticks_in_view(axis: Any) -> list[tuple[Any, Text, float]] | None:
    """Each tick, its text and its place along the axis in points. None if a text is unusual."""
    scale, on_right = axis.get_transform(), axis.get_label_position() == "right"
    start, end = axis.axes.bbox.get_points()[:, _directions(axis)[0]].tolist()
    low, high = scale.transform(np.array(axis.get_view_interval()))
    found = []
    for ticker, get_values, made, get_ticks in (
        (axis.major, axis.get_majorticklocs, axis.majorTicks, axis.get_major_ticks),
        (axis.minor, axis.get_minorticklocs, axis.minorTicks, axis.get_minor_ticks),
    ):
        if isinstance(ticker.locator, NullLocator):
            continue
        values = get_values()
        labels = ticker.formatter.format_ticks(values)
        shares = (scale.transform(np.array(values, dtype=float)) - low) / (high - low)
        in_view = np.flatnonzero((shares >= -1e-10) & (shares <= 1 + 1e-10)).tolist()
        if len(made) == 1:  # Further ticks are costly copies of this one, so make no spare.
            ticks = get_ticks(len(in_view))
        else:
            every = get_ticks(len(values))
            ticks = [every[k] for k in in_view]
        for tick, k in zip(ticks, in_view, strict=True):
            text, opposite = (tick.label2, tick.label1) if on_right else (tick.label1, tick.label2)
            if text.get_rotation() or opposite.get_visible():
                return None
            tick.update_position(values[k])
            text.set_text(labels[k])
            found.append((tick, text, start + float(shares[k]) * (end - start)))
    return found


def _extent(text: Text, renderer: RendererBase) -> tuple[float, float]:
    """The width and height of a text on the page, in points."""
    words, font = text.get_text(), text.get_fontproperties()
    if not (words and text.get_visible()):
        return 0, 0
    if "$" in words or "\n" in words:
        box = text.get_window_extent(renderer)
        return box.width, box.height
    width, height = text_size(words, font)[0], font.get_size_in_points()
    return (height, width) if text.get_rotation() else (width, height)
