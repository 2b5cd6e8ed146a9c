"""A matplotlib renderer that writes short SVG, which a browser reads quickly.

Each element is one line, and its text depends on nothing but what it shows.
"""

import base64
import hashlib
import io
import itertools
import math
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, Transform
from PIL import Image

from . import lettering

RASTER_DPI = 144
_FAR = (-5000, -5000, 5000, 5000)  # Lines are cut here: a browser would dash them all the way.
_HATCH_SIZE = 72
_LETTERS = {int(Path.LINETO): "L", int(Path.CURVE3): "Q", int(Path.CURVE4): "C"}
_CAPS = {"butt": "", "round": ' stroke-linecap="round"', "projecting": ' stroke-linecap="square"'}


class Renderer(RendererBase):
    """Draws in points. SVG's y runs downwards, so every y is written with its sign changed."""

    def __init__(self) -> None:
        super().__init__()
        self.elements: list[str] = []
        self.definitions: dict[str, str] = {}  # the name of each, by its markup
        self._corners: list[Any] = []

    @property
    def ink(self) -> Bbox:
        """The box around all text and shapes that are not clipped to their axes."""
        corners = np.reshape(self._corners or [0, 0], (-1, 2))
        return Bbox([corners.min(axis=0), corners.max(axis=0)])

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        is_line = rgbFace is None and gc.get_hatch() is None
        placed = path.cleaned(
            transform,
            remove_nans=True,
            clip=_FAR if is_line else None,
            simplify=is_line and path.should_simplify,
            curves=True,
            sketch=gc.get_sketch_params(),
        )
        data, points = _path_data(placed)
        if not data:
            return
        clip = self._clip(gc)
        if not clip:
            self._corners += [*points.min(axis=0), *points.max(axis=0)]
        if gc.get_hatch():
            if rgbFace is not None:
                self.elements.append(f'<path d="{data}"{_fill(gc, rgbFace)}{clip}/>')
            fill = f' fill="url(#{self._hatch(gc)})"'
        else:
            fill = _fill(gc, rgbFace)
        self.elements.append(f'<path d="{data}"{fill}{_stroke(gc)}{clip}/>')

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        shape, _ = _path_data(marker_path.cleaned(marker_trans, curves=True))
        marks = [
            f'<path transform="translate({x:.2f} {-y:.2f})" d="{shape}"/>'
            for x, y in trans.transform(path.vertices).tolist()
            if abs(x) + abs(y) < math.inf
        ]
        style = _fill(gc, rgbFace) + _stroke(gc) + self._clip(gc)
        self.elements.append(f"<g{style}>{''.join(marks)}</g>")

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        font = lettering.Font(prop)
        scale = prop.get_size_in_points() / lettering.UNITS_PER_EM
        turn = f" rotate({-angle:g})" if angle else ""
        place = f"translate({x:.2f} {-y:.2f}){turn} scale({scale:g} {-scale:g})"
        paint = _paint("fill", gc.get_rgb())
        markup = f'<path transform="{place}"{paint} d="{lettering.outline(s, font, ismath)}"/>'
        if not self._add_clipped(gc, markup):
            width, height, descent = lettering.size(s, font, ismath)
            cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
            for along, up in itertools.product((0, width), (-descent, height - descent)):
                self._corners += [x + along * cos - up * sin, y + along * sin + up * cos]

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        if not im.size:
            return
        packed = io.BytesIO()
        Image.fromarray(im[::-1]).save(packed, "png", compress_level=1)
        height, width = (pixels / self.get_image_magnification() for pixels in im.shape[:2])
        self._add_clipped(
            gc,
            f'<image x="{x:g}" y="{-y - height:g}" width="{width:g}" height="{height:g}" '
            f'href="data:image/png;base64,{base64.b64encode(packed.getvalue()).decode()}"/>',
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        return lettering.size(s, lettering.Font(prop), ismath)

    def get_image_magnification(self) -> float:
        return RASTER_DPI / 72

    def flipy(self) -> bool:
        return False

    def _define(self, tag: str, rest: str) -> str:
        """Return the name of a definition, which is made from its content."""
        name = "d" + hashlib.sha256(rest.encode()).hexdigest()[:10]
        self.definitions[f'<{tag} id="{name}"{rest}</{tag}>'] = name
        return name

    def _clip(self, gc: Any) -> str:
        path, transform = gc.get_clip_path()
        if path is not None:
            data, _ = _path_data(path.cleaned(transform, curves=True))
        elif (box := gc.get_clip_rectangle()) is not None:
            (left, bottom), (right, top) = box.get_points().tolist()
            data = f"M{left:.2f} {-top:.2f}H{right:.2f}V{-bottom:.2f}H{left:.2f}z"
        else:
            return ""
        name = self._define("clipPath", f'><path d="{data}"/>')
        return f' clip-path="url(#{name})"'

    def _add_clipped(self, gc: GraphicsContextBase, markup: str) -> bool:
        """Add an element, and say whether it is clipped."""
        clip = self._clip(gc)
        self.elements.append(f"<g{clip}>{markup}</g>" if clip else markup)
        return bool(clip)

    def _hatch(self, gc: Any) -> str:
        tile = Affine2D().translate(0, -1).scale(_HATCH_SIZE)
        data, _ = _path_data(gc.get_hatch_path().cleaned(tile, curves=True))
        colour = tuple(gc.get_hatch_color())
        return self._define(
            "pattern",
            f' patternUnits="userSpaceOnUse" width="{_HATCH_SIZE}" height="{_HATCH_SIZE}">'
            f'<path d="{data}"{_paint("fill", colour)}{_paint("stroke", colour)} '
            f'stroke-width="{gc.get_hatch_linewidth():g}"/>',
        )


def _path_data(path: Any) -> tuple[str, Any]:
    """A cleaned path as SVG path data, and the points that it names."""
    codes = path.codes.tolist()
    template = []
    for code, run in itertools.groupby(codes):
        count = len(list(run))
        if code == Path.MOVETO:
            template.append("M%g %g" * count)
        elif code == Path.CLOSEPOLY:
            template.append("z")
        elif code != Path.STOP:
            template.append(_LETTERS[code] + " ".join(["%g %g"] * count))
    points = path.vertices[(path.codes != Path.CLOSEPOLY) & (path.codes != Path.STOP)]
    return "".join(template) % tuple((points * (1, -1)).round(2).ravel().tolist()), points


@lru_cache(maxsize=1024)
def _paint(part: str, rgba: Any) -> str:
    opacity = f' {part}-opacity="{rgba[3]:.3g}"' if rgba[3] < 1 else ""
    return f' {part}="{to_hex(rgba)}"{opacity}'


def _fill(gc: GraphicsContextBase, colour: Any) -> str:
    if colour is None:
        return ' fill="none"'
    alpha = gc.get_alpha() if gc.get_forced_alpha() or len(colour) == 3 else colour[3]
    return _paint("fill", (*colour[:3], alpha))


def _stroke(gc: GraphicsContextBase) -> str:
    if not gc.get_linewidth():
        return ""
    style = _paint("stroke", tuple(gc.get_rgb()))
    style += f' stroke-width="{gc.get_linewidth():.3g}"{_CAPS[gc.get_capstyle()]}'
    if gc.get_joinstyle() != "miter":
        style += f' stroke-linejoin="{gc.get_joinstyle()}"'
    offset, dashes = gc.get_dashes()
    if dashes is not None:
        lengths = " ".join(f"{length:.3g}" for length in np.ravel(dashes))
        style += f' stroke-dasharray="{lengths}" stroke-dashoffset="{offset:.3g}"'
    return style
