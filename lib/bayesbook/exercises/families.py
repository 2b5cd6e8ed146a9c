"""Recognise a distribution's family and parameters, however it was made."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import bayesbook

PARAMETERS = {
    "Normal": ("mean", "sd"),
    "Beta": ("a", "b"),
    "StudentT": ("df", "location", "scale"),
    "ScaledInverseChi2": ("df", "s2"),
}
UNNAMED = "another family"
_PROBES = np.array([0.001, 0.1, 0.5, 0.9, 0.999])


def identify(distribution: Any) -> tuple[str, list[float]] | None:
    """The family and its parameters, or None for what is no distribution."""
    if isinstance(distribution, type) or not hasattr(distribution, "ppf"):
        return None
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


def with_parameters(distribution: Any, change: Callable[[float], float]) -> Any:
    """The same family with `change` applied to each parameter."""
    names = PARAMETERS.get(type(distribution).__name__)
    if names is None:
        return distribution
    return type(distribution)(**{name: change(getattr(distribution, name)) for name in names})


def _twin(distribution: Any) -> Any:
    """Our distribution with the same quantiles as a SciPy or numerical one, if there is one."""
    quantiles = distribution.ppf(_PROBES)
    for candidate in _candidates(distribution):
        gap = np.abs(candidate.ppf(_PROBES) - quantiles).max()
        if gap <= 1e-6 * (quantiles[-1] - quantiles[0]):
            return candidate
    return None


def _candidates(distribution: Any) -> list[Any]:
    scipy_name = getattr(getattr(distribution, "dist", None), "name", None)
    if scipy_name == "t":
        stated = dict(zip(("df", "loc", "scale"), distribution.args, strict=False))
        stated = {"loc": 0, "scale": 1} | stated | distribution.kwds
        return [bayesbook.StudentT(df=stated["df"], location=stated["loc"], scale=stated["scale"])]
    if scipy_name == "invgamma":
        shape = distribution.args[0] if distribution.args else distribution.kwds["a"]
        unit = bayesbook.ScaledInverseChi2(df=2 * shape, s2=1)
        return [bayesbook.ScaledInverseChi2(df=2 * shape, s2=distribution.median() / unit.ppf(0.5))]
    if callable(distribution.mean):
        mean, sd = float(distribution.mean()), float(distribution.std())
    else:
        mean, sd = distribution.mean, distribution.sd
    if not (math.isfinite(mean) and 0 < sd < math.inf):
        return []
    candidates: list[Any] = [bayesbook.Normal(mean=mean, sd=sd)]
    if (total := mean * (1 - mean) / sd**2 - 1) > 0:
        candidates.append(bayesbook.Beta(mean * total, (1 - mean) * total))
    return candidates
