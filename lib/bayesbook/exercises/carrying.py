"""Follow a student's own earlier answers into later parts, whatever their mistake was."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

import numpy as np

from .diagnosis import case_for
from .families import member
from .marking import Band, Case, Verdict
from .parts import Part
from .question import Form
from .reading import Reading
from .recipes import shaped_like
from .tolerances import Asked
from .working import Working

UNKNOWN = -1  # in Case.after, for a mistake that may have no name


def own_case(
    truth: Working, forms: Sequence[Form], readings: Sequence[Reading], verdicts: Sequence[Verdict]
) -> Case | None:
    """The next part, worked by its solution from what the student answered before it."""
    parts = list(truth.parts.values())
    part, form = parts[len(verdicts)], forms[len(verdicts)]
    used = [k for k in map(parts.index, truth.earlier(part)) if readings[k].state == "read"]
    wrong = [k for k in used if verdicts[k].status in ("wrong", "partly")]
    if not wrong:
        return None
    try:
        with np.errstate(all="ignore"):
            # A student writes a rounded answer down, and may go on with the one in full.
            cases = [
                case_for(Asked(part, form), replace(truth, own=own), diagnosed)
                for nudge, diagnosed in [(0, len(part.mistakes)), (-0.5, 0), (0.5, 0)]
                for own in [
                    {parts[k].name: _answer(parts[k], readings[k], truth, nudge) for k in used}
                ]
            ]
    except Exception:  # Solutions are not written for nonsense, such as a negative variance.
        return None
    routes = zip(*((case.right, *case.also) for case in cases), strict=False)
    right, *also = (band for route in routes for band in _spanning(route))
    return Case(tuple((k, UNKNOWN) for k in wrong), right, cases[0].mistakes, tuple(also))


def _spanning(bands: Sequence[Band]) -> list[Band]:
    if not bands[0].low:  # A letter has nothing between it and another.
        return [bands[0]]
    low, high = np.min([x.low for x in bands], axis=0), np.max([x.high for x in bands], axis=0)
    return [Band(bands[0].label, tuple(map(tuple, low.tolist())), tuple(map(tuple, high.tolist())))]


def _answer(part: Part, reading: Reading, truth: Working, nudge: float) -> Any:
    """The reading in the form of the solution's answer, moved by `nudge` last places."""
    if part.options:
        shown = truth.letters(part)
        return "".join(sorted(ascii_uppercase[shown.index(x)] for x in reading.label))
    row = list(reading.rows[0])
    if not (part.precision.exact or part.precision.within):
        row = [x + nudge * part.precision.tolerance(x) for x in row]
    if part.kind == "distribution":
        return member(reading.label, row)
    return shaped_like(truth.value(part.name), row)
