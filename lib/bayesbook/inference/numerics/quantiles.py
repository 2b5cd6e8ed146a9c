"""Quantiles, where no formula gives them."""

from collections.abc import Callable

import numpy as np
from scipy import special

from ..checks import Array, Mask


def solve_tail(
    tail: Callable[[Array, Mask], Array], below: Array, above: Array, bracket: tuple[Array, Array]
) -> Array:
    """The x within the bracket that has probability ``below`` under it and ``above`` over it.

    ``tail(x, upper)`` is P(X > x) where ``upper`` is true, and P(X ≤ x) elsewhere.
    """
    from scipy.optimize.elementwise import find_root  # which is slow to import

    if not len(below):
        return below

    # Tails are compared as normal scores, which are nearly linear in x and keep their digits.
    def excess(x: Array, upper: Array, target: Array) -> Array:
        return np.asarray(special.ndtri(tail(x, upper > 0).clip(5e-324, 1 - 1e-16)) - target)

    low, high = (np.clip(end, -1e307, 1e307) for end in bracket)
    target = special.ndtri(np.minimum(below, above))
    found = find_root(
        excess, (low, high), args=(above < below, target), tolerances={"fatol": 1e-12}
    )
    # Where the root is at an end, rounding can put it just outside the bracket.
    nearer_end = np.where(np.less(*np.abs(found.f_bracket)), *found.bracket)
    return np.asarray(np.where(found.success, found.x, nearer_end))
