"""Recognise a distribution's family and parameters, however it was made."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import bayesbook

PARAMETERS = {
    "Normal": ("mean", "sd"),
    "Beta": ("a", "b"),
    "Gamma": ("shape", "rate"),
    "StudentT": ("df", "location", "scale"),
    "ScaledInverseChi2": ("df", "s2"),
}
UNNAMED = "another family"
_PROBES = np.array([0.001, 0.1, 0.5, 0.9, 0.999])


def identify(answer: Any) -> tuple[str, list[float]] | None:
    """The family and its parameters, or None for what is no distribution."""
    from ..inference import as_distribution, is_distribution  # Most answers need no SciPy.

    if not is_distribution(answer):
        return None
    distribution = as_distribution(answer)
    if isinstance(distribution, bayesbook.Discrete):
        order = np.argsort(distribution.values)
        return "Discrete", [*distribution.values[order], *distribution.probabilities[order]]
    named = distribution if type(distribution).__name__ in PARAMETERS else _twin(distribution)
    if named is None:
        return UNNAMED, []
    family = type(named).__name__
    return family, [getattr(named, name) for name in PARAMETERS[family]]


def member(family: str, parameters: list[float]) -> Any:
    """The distribution that `identify` gives this family and these parameters for."""
    if family == "Discrete":
        values, weights = np.split(np.array(parameters), 2)
        return bayesbook.Discrete(values, weights=weights)
    return getattr(bayesbook, family)(**dict(zip(PARAMETERS[family], parameters, strict=True)))


def with_parameters(answer: Any, change: Callable[[float], float]) -> Any:
    """One of our named distributions with `change` applied to each parameter. Others stay."""
    family = type(answer).__name__
    if family not in PARAMETERS or not hasattr(answer, "ppf"):  # SciPy has a Normal too.
        return answer
    return member(family, [change(getattr(answer, name)) for name in PARAMETERS[family]])


def _twin(distribution: Any) -> Any:
    """Our distribution with the same quantiles as a SciPy or numerical one, if there is one."""
    quantiles = distribution.ppf(_PROBES)
    for candidate in _candidates(distribution, quantiles):
        gap = np.abs(candidate.ppf(_PROBES) - quantiles).max()
        if gap <= 1e-6 * (quantiles[-1] - quantiles[0]):
            return candidate
    return None


def _candidates(distribution: Any, quantiles: Any) -> Iterator[Any]:
    """The nearest member of each family. A family with no such member raises, and is skipped."""
    with contextlib.suppress(ValueError, ArithmeticError):
        mean, sd = distribution.mean, distribution.sd
        yield bayesbook.Normal(mean=mean, sd=sd)
        if (total := mean * (1 - mean) / sd**2 - 1) > 0:
            yield bayesbook.Beta(mean * total, (1 - mean) * total)
        yield bayesbook.Gamma(shape=(mean / sd) ** 2, rate=mean / sd**2)
    # These two may have no moments.
    with contextlib.suppress(ValueError, ArithmeticError):
        df, scale = _with_these_tails(lambda df: member("StudentT", [df, 0, 1]), quantiles)
        yield member("StudentT", [df, quantiles[2], scale])
    with contextlib.suppress(ValueError, ArithmeticError):
        df, scale = _with_these_tails(lambda df: member("ScaledInverseChi2", [df, 1]), quantiles)
        yield member("ScaledInverseChi2", [df, scale])


def _with_these_tails(unit: Callable[[float], Any], quantiles: Any) -> tuple[float, float]:
    """The degrees of freedom that give the quantiles' shape, and the scale for their size."""
    from scipy.optimize import brentq  # It is slow to import, and seldom needed.

    def heaviness(q: Any) -> float:
        return float(np.log((q[4] - q[2]) / (q[3] - q[2])))

    found = brentq(lambda df: heaviness(unit(df).ppf(_PROBES)) - heaviness(quantiles), 0.5, 1e5)
    df = float(f"{found:.6g}")
    standard = unit(df).ppf(_PROBES)
    return df, (quantiles[3] - quantiles[1]) / (standard[3] - standard[1])
