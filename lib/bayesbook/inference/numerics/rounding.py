"""Values on a grid, which floating point holds only roughly: 3 × 0.1 is 0.30000000000000004."""

import numpy as np
from numpy.typing import NDArray

from ..checks import Array

_FEW_ROUNDINGS = 8 * float(np.finfo(float).eps)


def distinct(values: Array, tolerance: float = 0.0) -> tuple[Array, NDArray[np.intp]]:
    """As ``np.unique`` with its inverse, but values that differ only by rounding count as one."""
    unique, position = np.unique(values, return_inverse=True)
    new = np.diff(unique, prepend=-np.inf) > np.maximum(_FEW_ROUNDINGS * np.abs(unique), tolerance)
    return unique[new], (np.cumsum(new) - 1)[position]


def uncertainty(grid: Array) -> Array:
    """How far rounding may have moved each of these distinct, increasing values.

    The error of ``np.arange`` grows with the number of steps and with the largest value. The
    allowance for it is always far less than the gap to the next value.
    """
    gaps = np.diff(grid, prepend=-np.inf, append=np.inf)
    drift = _FEW_ROUNDINGS * len(grid) * np.abs(grid).max()
    room = np.minimum(gaps[:-1], gaps[1:]) / 1000
    return np.asarray(np.maximum(_FEW_ROUNDINGS * np.abs(grid), np.minimum(drift, room)))


def snap(x: Array, grid: Array, allowance: Array) -> Array:
    """Replace each x that lies within the allowance of a grid value by that value."""
    right = np.searchsorted(grid[:-1], x)
    left = np.maximum(right - 1, 0)
    nearest = np.where(x - grid[left] < grid[right] - x, left, right)
    return np.where(np.abs(x - grid[nearest]) <= allowance[nearest], grid[nearest], x)


def shorten(values: Array, tolerance: float) -> Array:
    """Replace each value that is within ``tolerance`` of a shorter decimal by that decimal."""
    short = values.round(int(-np.log10(max(tolerance, 1e-100))) - 1)
    return np.where(np.abs(short - values) <= tolerance, short, values)
