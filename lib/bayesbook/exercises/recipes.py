"""Draw an exercise's numbers, and fill them into its text and its functions."""

import functools
import hashlib
import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any

import jinja2
import numpy as np

from ..errors import InputError
from .question import Inputs, as_arguments
from .text import show_value

# Braces belong to LaTeX, so the placeholders are <<name>>.
_TEMPLATES = jinja2.Environment(
    variable_start_string="<<",
    variable_end_string=">>",
    block_start_string="<%",
    block_end_string="%>",
    comment_start_string="<#",
    comment_end_string="#>",
    undefined=jinja2.StrictUndefined,
    finalize=show_value,
)


def between(low: float, high: float, step: float) -> list[float]:
    """The values from `low` to `high`, both included, for an exercise to choose among.

    >>> between(0.1, 0.4, 0.1)
    [0.1, 0.2, 0.3, 0.4]
    """
    if not (step > 0 and low <= high <= low + 1e6 * step):
        raise InputError("between() needs low ≤ high, a positive step and at most a million steps.")
    return [round(low + step * i, 12) for i in range(int((high - low) / step + 1e-9) + 1)]


def seeded(*labels: object) -> np.random.Generator:
    return np.random.default_rng(list(hashlib.sha256(repr(labels).encode()).digest()))


def draw_numbers(recipes: Mapping[str, Any], rng: np.random.Generator) -> Inputs:
    """One of each list or range, the result of each function, and anything else as it is."""
    drawn: Inputs = {}
    for name, recipe in recipes.items():
        if callable(recipe):
            value = call_by_name(recipe, (as_arguments(drawn) | {"rng": rng}).__getitem__)
        elif isinstance(recipe, list | range):
            value = recipe[rng.integers(len(recipe))]
        else:
            value = recipe
        drawn[name] = plain(value)
    return drawn


def plain(value: Any) -> Any:
    """The value as JSON would return it, so that a stored copy behaves the same."""
    return json.loads(json.dumps(value, default=lambda item: item.tolist()))


@functools.cache
def parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    parameters = inspect.signature(function).parameters.values()
    return tuple(p.name for p in parameters if p.default is p.empty)


def call_by_name(function: Callable[..., Any], look_up: Callable[[str], Any]) -> Any:
    return function(**{name: look_up(name) for name in parameter_names(function)})


def fill(text: str, values: Mapping[str, Any]) -> str:
    text = inspect.cleandoc(text)
    return _template(text).render(values) if "<<" in text or "<%" in text else text


_template = functools.cache(_TEMPLATES.from_string)
