"""The size and outline of a line of text, remembered because most lines outlive a slider's move."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

UNITS_PER_EM = 1000
# The settings that decide which font a name such as "sans-serif" stands for.
_FONT_SETTINGS: list[Any] = ["font.sans-serif", "font.serif", "font.monospace", "mathtext.default"]
_COMMANDS = {int(Path.LINETO): "l", int(Path.CURVE3): "q", int(Path.CURVE4): "c"}


class Font:
    """A font as a key to what is remembered."""

    def __init__(self, properties: FontProperties) -> None:
        self.properties = properties
        self._key = hash(properties), str([rcParams[name] for name in _FONT_SETTINGS])

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Font) and self._key == other._key


@lru_cache(maxsize=4096)
def size(line: str, font: Font, is_math: Any) -> tuple[float, float, float]:
    """Width, height and descent, in points."""
    return text_to_path.get_text_width_height_descent(line, font.properties, is_math)


@lru_cache(maxsize=1024)
def outline(line: str, font: Font, is_math: Any) -> str:
    """SVG path data, in `UNITS_PER_EM` with y upwards. A letter is the same text wherever it is."""
    vertices, codes = text_to_path.get_text_path(font.properties, line, is_math)
    points = np.reshape(vertices, (-1, 2)) * (UNITS_PER_EM / text_to_path.FONT_SCALE)
    kinds = np.array(codes, dtype=np.uint8)
    starts = np.flatnonzero(kinds == Path.MOVETO).tolist()
    contours = []
    for start, end in zip(starts, [*starts[1:], len(kinds)], strict=False):
        x, y = points[start].tolist()
        shape = np.rint(points[start:end] - points[start]).astype(np.int32)
        shape[kinds[start:end] == Path.CLOSEPOLY] = 0
        contours.append(f"M{x:.0f} {y:.0f}{_contour(shape.tobytes(), kinds[start:end].tobytes())}")
    return "".join(contours)


@lru_cache(maxsize=4096)
def _contour(vertices: bytes, codes: bytes) -> str:
    """One closed curve of a letter, in steps from its first point."""
    path = Path(np.frombuffer(vertices, np.int32).reshape(-1, 2), np.frombuffer(codes, np.uint8))
    steps, here = [], np.zeros(2)
    for numbers, code in path.iter_segments(simplify=False):
        if code in _COMMANDS:
            points = numbers.reshape(-1, 2)
            steps.append(_COMMANDS[int(code)] + " ".join(f"{n:.0f}" for n in (points - here).flat))
            here = points[-1]
    return "".join(steps) + "z"
