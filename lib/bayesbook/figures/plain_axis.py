"""A short cut for an axis whose ticks and label are where matplotlib puts them by default.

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
    ax, is_x = axis.axes, axis.axis_name == "x"
    along, across = (0, 1) if is_x else (1, 0)
    depth, ends = 0.0, list(ax.bbox.intervalx if is_x else ax.bbox.intervaly)
    for tick, place in ticks:
        size = _extent(tick.label1, renderer)
        length, thickness = size[along], size[across]
        gap = tick.get_pad() if thickness else 0
        depth = max(depth, tick.get_tick_padding() + gap + thickness)
        ends += [place - length / 2, place + length / 2]

    depth += axis.labelpad
    right, up = (0.0, -depth / 72) if is_x else (-depth / 72, 0.0)
    shifted = ax.transAxes + ScaledTranslation(right, up, ax.figure.dpi_scale_trans)
    axis.set_label_coords(*((0.5, 0) if is_x else (0, 0.5)), transform=shifted)
    depth += _extent(axis.label, renderer)[across]

    settled = _Settled([*(tick for tick, _ in ticks), axis.label])
    settled.set_zorder(axis.get_zorder())
    ax.add_artist(settled)
    axis.set_visible(False)
    if is_x:
        return Bbox.from_extents(min(ends), ax.bbox.y0 - depth, max(ends), ax.bbox.y0)
    return Bbox.from_extents(ax.bbox.x0 - depth, min(ends), ax.bbox.x0, max(ends))


def _is_plain(axis: Any) -> bool:
    side, turn, along = ("bottom", 0, 0) if axis.axis_name == "x" else ("left", 90, 1)
    label = axis.label
    return bool(
        axis.get_visible()
        and axis.axes.get_aspect() == "auto"
        and axis.get_label_position() == side
        and axis.axes.spines[side].get_position() == ("outward", 0)
        and label.get_rotation() == turn
        and label.get_position()[along] == 0.5
        and label.get_transform() is axis.axes.label_transforms[along]
    )


def _ticks_in_view(axis: Any) -> list[tuple[Any, float]] | None:
    """Each tick with its place along the axis in points, or None if any has an unusual label."""
    box, scale = axis.axes.bbox, axis.get_transform()
    start, end = box.intervalx if axis.axis_name == "x" else box.intervaly
    low, high = scale.transform(np.array(axis.get_view_interval()))
    found = []
    for ticker, get_values, get_ticks in (
        (axis.major, axis.get_majorticklocs, axis.get_major_ticks),
        (axis.minor, axis.get_minorticklocs, axis.get_minor_ticks),
    ):
        if isinstance(ticker.locator, NullLocator):
            continue
        values = get_values()
        labels = ticker.formatter.format_ticks(values)
        shares = (scale.transform(np.array(values, dtype=float)) - low) / (high - low)
        for tick, value, label, share in zip(
            get_ticks(len(values)), values, labels, shares.tolist(), strict=False
        ):
            if tick.label1.get_rotation() or tick.label2.get_visible():
                return None
            if -1e-10 <= share <= 1 + 1e-10:
                tick.update_position(value)
                tick.label1.set_text(label)
                found.append((tick, start + share * (end - start)))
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
