"""Work out which answers to a part are right, carried forward, or a known mistake."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..errors import InputError
from .definition import Code, Part
from .families import UNNAMED
from .marking import Band, Case
from .precision import Precision
from .question import Form, Inputs
from .reading import Reading, read_answer
from .recipes import call_by_name


class UnsuitableError(InputError):
    """These numbers do not make a fair question. Others may."""


@dataclass
class Working:
    """One way through an exercise: the mistakes made, the method used, the answers rounded."""

    parts: Mapping[str, Part]
    numbers: Inputs
    mistakes: Mapping[str, int] = field(default_factory=dict)
    method: int = 0
    rounded: frozenset[str] = frozenset()
    _answers: Inputs = field(default_factory=dict)

    def value(self, name: str) -> Any:
        """A number or an earlier answer, as later steps receive it."""
        if name not in self.parts:
            number = self.numbers[name]
            return number.copy() if isinstance(number, np.ndarray | list) else number
        if name not in self._answers:
            part = self.parts[name]
            answer = self.run(self.code_for(part, self.mistakes.get(name)))
            if answer is None:
                raise UnsuitableError(f"{name} returns nothing")
            self._answers[name] = part.precision.rounded(answer) if name in self.rounded else answer
        return self._answers[name]

    def code_for(self, part: Part, mistake: int | None) -> Code:
        if mistake is not None:
            return part.mistakes[mistake][1]
        return [part.solve, *part.also][min(self.method, len(part.also))]

    def run(self, code: Code) -> Any:
        return call_by_name(code, self.value)


def cases_for(
    part: Part, form: Form, truth: Working, trials: Sequence[Inputs] = ()
) -> tuple[Case, ...]:
    """The part with no mistake before it, then after each set of known mistakes that it feels."""
    earlier = _ancestors(part, truth.parts)
    position = {name: index for index, name in enumerate(truth.parts)}
    cases = []
    for choices in itertools.product(*([None, *range(len(p.mistakes))] for p in earlier)):
        made = {p.name: k for p, k in zip(earlier, choices, strict=True) if k is not None}
        after = tuple((position[name], k) for name, k in made.items())
        workings = list(_workings(part, earlier, truth, made))
        # A mistake may leave nothing to carry on from, such as a negative variance.
        with contextlib.suppress(*((ValueError, ArithmeticError) if made else ())):
            right = _band(part, form, workings, None, trials)
            if right is None:
                raise UnsuitableError(f"{part.name} returns nothing")
            bands = []
            for mistake in range(len(part.mistakes)):
                band = None
                with contextlib.suppress(*((ValueError, ArithmeticError) if made else ())):
                    band = _band(part, form, workings, mistake, trials)
                bands.append(None if part.kind == "choice" and band == right else band)
            cases.append(Case(after, right, tuple(bands)))
        if not made:
            _require_distinct(part, cases[0])
    return tuple(cases)


def _ancestors(part: Part, parts: Mapping[str, Part]) -> list[Part]:
    needed = part.needs
    for other in reversed(list(parts.values())):
        if other.name in needed:
            needed |= other.needs
    return [other for other in parts.values() if other.name in needed]


def _workings(
    part: Part, earlier: list[Part], truth: Working, made: dict[str, int]
) -> Iterator[Working]:
    """Every honest route: each method, with earlier answers kept in full or rounded as asked."""
    names = [p.name for p in earlier if p.kind != "choice" and not p.precision.exact]
    roundings = dict.fromkeys(map(frozenset, [[], names, *([name] for name in names)]))
    for method in range(1 + max(len(p.also) for p in [part, *earlier])):
        for rounded in roundings:
            yield Working(truth.parts, truth.numbers, made, method, rounded)


def _band(
    part: Part, form: Form, workings: list[Working], mistake: int | None, trials: Sequence[Inputs]
) -> Band | None:
    name = part.name if mistake is None else f"mistake {mistake + 1} of {part.name}"
    readings = []
    for working in workings:
        code = working.code_for(part, mistake)
        answer = code if part.kind == "function" else working.run(code)
        if answer is None:
            return None
        reading = read_answer(answer, form, trials)
        if reading.state != "read" or reading.label == UNNAMED:
            raise UnsuitableError(f"{name} gives {reading.shown}. {reading.problem}".strip())
        readings.append(reading)
    if len({(r.label, tuple(map(len, r.rows))) for r in readings}) > 1:
        raise UnsuitableError(f"{name} depends on the method used, or on rounding")
    return _hull(readings, part.precision)


def _hull(readings: list[Reading], precision: Precision) -> Band:
    entries = [
        list(zip(*rows, strict=True)) for rows in zip(*(r.rows for r in readings), strict=True)
    ]
    return Band(
        readings[0].label,
        tuple(tuple(min(x) - precision.tolerance(min(x)) for x in row) for row in entries),
        tuple(tuple(max(x) + precision.tolerance(max(x)) for x in row) for row in entries),
    )


def _require_distinct(part: Part, case: Case) -> None:
    named = {f"mistake {k + 1}": band for k, band in enumerate(case.mistakes) if band is not None}
    for (one, first), (other, second) in itertools.combinations(
        ({"the right answer": case.right} | named).items(), 2
    ):
        if first.overlaps(second):
            raise UnsuitableError(f"in {part.name}, {other} cannot be told from {one}")
