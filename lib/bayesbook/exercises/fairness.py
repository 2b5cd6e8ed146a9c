"""Refuse numbers with which a guess, or a known mistake, would earn the marks.

Students have saved their answers to the exercises in released.json, so those keep their numbers.
It holds what steered each numeric part's draw: its counts of mistakes and of other methods, and
its precision. A mistake added since then redraws nothing, unless it is marked `never_passes`.
"""

import functools
import itertools
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .definition import Exercise
from .marking import Band
from .parts import NeverPasses, Part
from .precision import Precision
from .question import Question
from .tolerances import Asked
from .working import UnsuitableError, Working

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def require_fair(exercise: Exercise, question: Question, truth: Working, is_default: bool) -> None:
    """Raise UnsuitableError unless these numbers are fair. Functions have no numbers to judge."""
    released = _released(exercise)
    if released:
        _require_as_released(released, question, truth)
        if is_default:
            return
    for index, (part, form) in enumerate(zip(exercise.parts, question.forms, strict=True)):
        if part.kind in ("function", "written"):
            continue
        asked = Asked(part, form)
        right = asked.right_bands(truth)
        if len({band.label for band in right}) > 1:
            raise UnsuitableError(f"{part.name} depends on the method used, or on rounding")
        _require_unguessable(part, right, question)
        if not part.options:
            steering = len((released or exercise.parts)[index].mistakes)
            require_mistakes_fail(asked, truth, right, steering)


def require_mistakes_fail(asked: Asked, truth: Working, right: list[Band], count: int) -> None:
    """Neither the first `count` mistakes, nor those marked `never_passes`, may pass."""
    part, workings = asked.part, truth.roundings(asked.part, {})
    for index, (_, code) in enumerate(part.mistakes):
        if index >= count and not isinstance(code, NeverPasses):
            continue
        band = asked.mistake_band(workings, index)
        is_unfair = band and any(map(band.overlaps, right))
        # A released variant is given up only if the mistake really passes. A simulation's may.
        if is_unfair and index >= count and not part.precision.within:
            answers = [working.answer(part, index) for working in workings]
            answers += map(part.precision.rounded, list(answers))
            is_unfair = any(asked.passes(answer, right, truth) for answer in answers)
        if is_unfair:
            raise UnsuitableError(
                f"in {part.name}, mistake {index + 1} cannot be told from the right answer"
            )


@functools.cache
def _records() -> dict[str, Any]:
    records: dict[str, Any] = json.loads(Path(__file__).with_name("released.json").read_bytes())
    return records


def _released(exercise: Exercise) -> list[Part]:
    """The parts as they were when students first had them, if they have."""
    records = [] if exercise.lesson is None else _records().get(exercise.id, [])
    if len(records) != len(exercise.parts):
        return []
    parts = []
    for part, record in zip(exercise.parts, records, strict=True):
        if record:
            mistakes, methods, precision = record
            part = replace(
                part,
                mistakes=part.mistakes[:mistakes],
                also=part.also[:methods],
                precision=Precision(**precision),
            )
        parts.append(part)
    return parts


def _require_as_released(parts: list[Part], question: Question, truth: Working) -> None:
    """The test that drew the released numbers: one band across all methods, and no two meet."""
    working = Working({part.name: part for part in parts}, truth.numbers)
    for part, form in zip(parts, question.forms, strict=True):
        if part.kind in ("function", "written"):
            continue
        involved = [*working.earlier(part), part]
        workings = [
            rounded
            for method in range(max(len(p.methods) for p in involved))
            for rounded in working.roundings(
                part, {p.name: min(method, len(p.also)) for p in involved}
            )
        ]
        mistakes = [] if part.options else range(len(part.mistakes))
        found = (Asked(part, form).band(workings, mistake) for mistake in [None, *mistakes])
        bands = [band for band in found if band]
        if any(one.overlaps(other) for one, other in itertools.combinations(bands, 2)):
            raise UnsuitableError(f"in {part.name}, two answers cannot be told apart")
        _require_unguessable(part, bands[:1], question)


def _require_unguessable(part: Part, right: Sequence[Band], question: Question) -> None:
    if part.kind != "number" or part.may_equal_given:
        return
    text = " ".join([question.text, *(form.prompt.rpartition(" *")[0] for form in question.forms)])
    scalars = [value for value in question.given.values() if isinstance(value, int | float)]
    for band in right:
        low, high = band.low[0][0], band.high[0][0]
        if any(low <= number <= high for number in [*scalars, *map(float, _NUMBER.findall(text))]):
            raise UnsuitableError(
                f"{part.name} is a number in the question (if that is meant, set may_equal_given)"
            )
        if low <= 0 <= high and not part.precision.exact:
            raise UnsuitableError(f"0 would pass for {part.name}; ask for more digits")
