"""How exact an answer must be: the sentence that says so, and the tolerance that follows."""

import math
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np

from ..errors import InputError
from .families import with_parameters
from .text import show_value

# Just under one unit of the last place: cutting the digits off passes, the next value does not.
_LAST_PLACE = 0.999


class StatedPrecision(TypedDict, total=False):
    decimals: int
    digits: int
    within: float
    exact: bool


@dataclass(frozen=True)
class Precision:
    decimals: int | None = None
    digits: int | None = None
    within: float | None = None
    exact: bool = False

    def __post_init__(self) -> None:
        stated = [value for value in (self.decimals, self.digits, self.within) if value is not None]
        if len(stated) + self.exact != 1:
            raise InputError("State the precision with one of decimals=, digits=, within=, exact=.")
        if (self.decimals or 0) < 0 or (self.decimals is None and min(stated, default=1) <= 0):
            raise InputError("decimals cannot be negative; digits and within must be positive.")

    @property
    def phrase(self) -> str:
        if self.decimals == 0:
            return "to the nearest whole number"
        if self.decimals is not None:
            return f"to {self.decimals} decimal place{'s' if self.decimals > 1 else ''}"
        if self.digits is not None:
            return f"to {self.digits} significant figure{'s' if self.digits > 1 else ''}"
        return "exactly" if self.exact else f"to within {show_value(self.within)}"

    def tolerance(self, value: float) -> float:
        places = self._places(value)
        if places is not None:
            return _LAST_PLACE * 10.0**-places
        return (self.within or 0.0) + 1e-9 * (abs(value) or 1.0)

    def rounding(self, value: float) -> float:
        """The most that writing a value down to this precision moves it."""
        places = self._places(value)
        return 0 if places is None else 10.0**-places / 2

    def rounded(self, answer: Any) -> Any:
        """The answer as a student would carry it forward after writing it down."""
        if _is_distribution(answer):
            return with_parameters(answer, self.rounded)
        if hasattr(answer, "to_numpy"):  # Later parts may rely on a Series's labels.
            return answer.map(self.rounded_number)
        if isinstance(answer, np.ndarray) and answer.ndim == 0:
            return self.rounded_number(answer.item())
        if isinstance(answer, np.ndarray):
            return np.array([self.rounded(item) for item in answer])
        if isinstance(answer, list | tuple):
            return [self.rounded(item) for item in answer]
        return self.rounded_number(answer)

    def shown(self, answer: Any) -> str:
        """The answer as it is asked for: 0.010, where three decimals are wanted."""
        rounded = self.rounded(answer)
        if _is_distribution(answer):
            return show_value(rounded)
        return ", ".join(map(self._with_last_zeros, np.ravel(rounded)))

    def _with_last_zeros(self, number: float) -> str:
        places, shortest = self._places(number), show_value(number)
        if places is None or places < 0 or "e" in shortest:
            return shortest
        return f"{number:z.{places}f}"

    def rounded_number(self, number: float, fewer: int = 0) -> float:
        """The number to the places asked for, or to `fewer` places less."""
        places = self._places(number)
        return number if places is None else round(number, places - fewer)

    def _places(self, value: float) -> int | None:
        if self.digits is not None and value != 0:
            return self.digits - 1 - math.floor(math.log10(abs(value)))
        return self.decimals


def _is_distribution(answer: Any) -> bool:
    return hasattr(answer, "cdf")
