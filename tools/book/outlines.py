"""Shorten a frame's SVG. Short steps compress far better than the points that they join."""

import re

import numpy as np

_LONG_LINE = re.compile(r"M(\S+ [^\sA-Za-z]+)L((?:[-\d.]+ ){15,}[-\d.]+)")
_GRID = 10  # Positions are kept to a tenth of a point.


def shortened(element: str) -> str:
    """The element with each long line written as rounded steps from its start."""
    is_text = element.startswith("<path transform=") or "><path transform=" in element
    return element if is_text else _LONG_LINE.sub(_as_steps, element)


def _as_steps(line: re.Match[str]) -> str:
    points = np.array(f"{line[1]} {line[2]}".split(), dtype=float).reshape(-1, 2)
    # Rounding comes before differencing, so that errors do not add up along the line.
    on_grid = np.rint(points * _GRID).astype(int)
    x, y = on_grid[0] / _GRID
    steps = " ".join(f"{step:g}" for step in np.diff(on_grid, axis=0).ravel() / _GRID)
    return f"M{x:g} {y:g}l{steps}"
