"""Many tests at once: adjusted p-values, discoveries and q-values."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..errors import InputError
from . import checks
from .checks import Array, Mask, Numbers
from .records import Record

_METHODS = ("bh", "by", "holm", "bonferroni")
# In floating point 0.034 × 25 / 17 exceeds 0.05, although it lies exactly on the line.
_SLACK = 1e-12


class Discoveries(Record):
    """What a correction for many tests finds. Arrays are in the order given.

    ``count`` and ``cutoff`` are numbers for one family, and arrays for many.
    """

    _fields = ("method", "level", "adjusted")
    method: str
    level: float
    _p: Array
    _m: Any

    def __repr__(self) -> str:
        return self._describe("method", "level", "count", "cutoff")

    @cached_property
    def adjusted(self) -> Array:
        """For each p-value, the least level at which it would be rejected."""
        adjusted = _adjust(self._p, self.method, self._m)
        np.minimum(adjusted, self.level, out=adjusted, where=adjusted <= self._bound)
        return checks.read_only(adjusted)

    @cached_property
    def rejected(self) -> Mask:
        """True for each discovery."""
        if self._p.ndim == 1:
            return checks.read_only(self.adjusted <= self.level)
        # A simulation seldom needs adjusted values, and putting them in order is most of the work.
        ranked = np.sort(self._p, axis=-1)
        multipliers = _multipliers(self.method, self._m, ranked.shape[-1])
        passes = ranked <= self._bound / np.maximum(multipliers, 1)  # under 1 only where missing
        if self.method == "holm":
            passes = np.logical_and.accumulate(passes, axis=-1)
        last = ranked.shape[-1] - 1 - passes[..., ::-1].argmax(axis=-1, keepdims=True)
        found, cutoff = (np.take_along_axis(table, last, axis=-1) for table in (passes, ranked))
        return checks.read_only(self._p <= np.where(found, cutoff, -1))

    @property
    def _bound(self) -> float:
        return self.level * (1 + _SLACK)

    @cached_property
    def count(self) -> Numbers:
        """The number of discoveries."""
        return _per_family(self.rejected.sum(axis=-1))

    @cached_property
    def cutoff(self) -> Numbers:
        """The largest p-value that is rejected, or 0 if none is."""
        return _per_family(np.where(self.rejected, self._p, 0).max(axis=-1))


def discoveries(
    p: ArrayLike, *, method: str = "bh", level: float = 0.05, m: int | None = None
) -> Discoveries:
    """Adjust a family of m p-values, and reject where the adjusted value is at most ``level``.

    With the p-values in increasing order, the ith is multiplied by:

    - ``"bh"`` (Benjamini–Hochberg): m/i, then lowered to the least of those that follow it.
    - ``"by"`` (Benjamini–Yekutieli): the same, times 1 + 1/2 + … + 1/m.
    - ``"holm"``: m − i + 1, then raised to the greatest of those before it.
    - ``"bonferroni"``: m.

    The first two control the false discovery rate, and the others the family-wise error rate.
    Each row of a table is a family of its own. Give ``m`` if the family has more tests than you
    have p-values; the rest count as 1. A missing p-value stays missing and is not counted.

    >>> found = discoveries([0.001, 0.03, 0.67, 0.05])
    >>> found.count, found.adjusted.round(3)
    (1, array([0.004, 0.06 , 0.67 , 0.067]))
    """
    name = str(method).lower()
    if name not in _METHODS:
        raise InputError(f"method must be one of {', '.join(map(repr, _METHODS))}, not {method!r}.")
    level = checks.fraction("level", level)
    values, size = _family(p)
    if m is not None:
        present, size = np.max(size, initial=0), checks.whole("m", m, least=1)
        if size < present:
            raise InputError(
                f"m is the size of the whole family, so it must be at least {present}."
            )
    return Discoveries(method=name, level=level, _p=values.copy(), _m=size)


class QValues(Record):
    """``pi0`` estimates the share of true nulls; ``q`` has the q-values in the order given."""

    _fields = ("pi0", "q")
    pi0: Numbers
    q: Array


def q_values(p: ArrayLike, *, lam: float = 0.5) -> QValues:
    """Storey's q-values: π₀ times the Benjamini–Hochberg adjusted p-values.

    Null p-values are uniform, so π₀ ≈ (the share of p-values above λ) / (1 − λ), up to 1. With
    none above λ, π₀ is 1. Rows and missing values are treated as in ``discoveries``.

    >>> q_values([0.001, 0.01, 0.02, 0.8])
    QValues(pi0=0.5, q=[0.002, 0.01, 0.0133333, 0.4])
    """
    lam = checks.number("lam", lam)
    if not 0 <= lam < 1:
        raise InputError(f"lam must be at least 0 and less than 1, not {lam:g}.")
    values, size = _family(p)
    above = (values > lam).sum(axis=-1, keepdims=True)
    pi0 = np.where(above > 0, np.minimum(above / (np.maximum(size, 1) * (1 - lam)), 1), 1)
    q = pi0 * _adjust(values, "bh", size)
    # No level is given here, so a value that rounding has nudged off any short decimal goes back.
    short = q.round(10)
    q = np.where(np.abs(q - short) <= 1e-14 * q, short, q)
    return QValues(pi0=_per_family(pi0[..., 0]), q=q)


def _family(p: ArrayLike) -> tuple[Array, Any]:
    """The p-values, and how many are present in each family."""
    values = checks.floats("p", p)
    if values.ndim == 0 or values.size == 0:
        raise InputError("p must be a list of one or more p-values, such as [0.001, 0.03].")
    if values.min() >= 0 and values.max() <= 1:  # false if any is missing
        return values, values.shape[-1]
    outside = (values < 0) | (values > 1)
    if outside.any():
        raise InputError(f"A p-value must lie between 0 and 1, but one is {values[outside][0]:g}.")
    return values, (~np.isnan(values)).sum(axis=-1, keepdims=True)


def _multipliers(method: str, m: Any, length: int) -> Any:
    """What the smallest p-value is multiplied by, then the next, and so on."""
    if method == "bonferroni":
        return m
    rank = np.arange(1.0, length + 1)
    if method == "holm":
        return m + 1 - rank
    harmonic = special.digamma(m + 1) + np.euler_gamma if method == "by" else 1
    return m * harmonic / rank


def _adjust(p: Array, method: str, m: Any) -> Array:
    length = p.shape[-1]
    if method == "bonferroni":
        return np.asarray(np.minimum(p * _multipliers(method, m, length), 1))
    order = p.argsort(axis=-1)  # missing values go last
    if p.ndim > 1:  # positions in the flattened table, which are quicker to use
        order += np.arange(0, p.size, length).reshape(*p.shape[:-1], 1)
    ranked = p.take(order)
    ranked *= _multipliers(method, m, length)
    if method == "holm":
        np.maximum.accumulate(ranked, axis=-1, out=ranked)
    else:
        backwards = ranked[..., ::-1]
        np.fmin.accumulate(backwards, axis=-1, out=backwards)  # fmin passes over missing values
    adjusted = np.empty(p.size)
    adjusted[order] = np.minimum(ranked, 1, out=ranked)
    return adjusted.reshape(p.shape)


def _per_family(values: Any) -> Numbers:
    return checks.read_only(values) if values.ndim else values.item()
