"""The highest point of a density, where no formula gives it."""

from collections.abc import Callable

import numpy as np

from ..checks import Array


def highest_point(logpdf: Callable[[Array], Array], landmarks: Array) -> float:
    """The mode: zoom in on each of the highest peaks that a grid through the landmarks shows."""
    marks = np.unique(landmarks[np.isfinite(landmarks)])
    with np.errstate(all="ignore"):
        grid = np.unique(np.append(np.linspace(marks[:-1], marks[1:], 8, endpoint=False), marks))
        # Points that all but coincide differ only by rounding, and would pass for peaks.
        gaps = np.diff(grid, prepend=-np.inf)
        grid = grid[gaps > 16 * np.spacing(np.abs(grid))]
        height = np.pad(logpdf(grid), 1, constant_values=-np.inf)
        peaks = np.flatnonzero((height[1:-1] >= height[:-2]) & (height[1:-1] >= height[2:]))
        found = [marks[0], marks[-1]]
        for peak in peaks[np.argsort(-height[peaks + 1], kind="stable")[:5]]:
            points, best = grid, peak
            found.append(grid[peak])
            for _ in range(10):
                points = np.linspace(points[max(best - 1, 0)], points[: best + 2][-1], 33)
                best = logpdf(points).argmax()
            found.append(points[best])
        # A landmark that ties with the best to within rounding is the exact answer.
        heights = logpdf(np.array(found))
        return float(found[np.argmax(heights >= heights.max() - 1e-15)])
