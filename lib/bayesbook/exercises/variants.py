"""Draw one variant of an exercise, and freeze it as plain data."""

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from .bands import UnsuitableError, Working, cases_for
from .definition import Exercise, Part
from .marking import Band, Case, Rule
from .question import Form, Inputs, Question, as_arguments
from .reading import Reading, read_answer
from .recipes import draw_numbers, fill, seeded
from .text import show_inputs, show_value

MOST_DRAWS = 400
TRIALS = 8
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Variant:
    question: Question
    rules: tuple[Rule, ...]
    hints: tuple[str, ...]
    numbers: Inputs  # hidden ones too


def draw_variant(exercise: Exercise, variant: int, *, salt: str = "") -> Variant:
    """The same arguments give the same variant. A function's trials depend on the salt alone."""
    if not exercise.parts:
        raise InputError(f"{exercise.id} asks for nothing yet: give it a part.")
    rng = seeded(exercise.id, variant, salt)
    return _first_fair(
        exercise,
        lambda: variant_with(exercise, draw_numbers(exercise.numbers, rng), salt=salt),
        draws=MOST_DRAWS if exercise.numbers else 1,
    )


def variant_with(
    exercise: Exercise, numbers: Inputs, *, salt: str = "", already_set: bool = False
) -> Variant:
    """The variant that has these numbers. Raises UnsuitableError if it would not be fair.

    Numbers that are `already_set` to students are taken, fair or not.
    """
    given = {name: value for name, value in numbers.items() if not name.startswith("_")}
    visible = as_arguments(given)
    truth = Working({part.name: part for part in exercise.parts}, as_arguments(numbers))
    with np.errstate(all="ignore"):  # What is not finite is refused when it is read.
        if exercise.require and not already_set and not truth.run(exercise.require):
            raise UnsuitableError("require is false")
        forms = tuple(_form(part, truth, visible) for part in exercise.parts)
        question = Question(
            exercise.id, exercise.title, fill(exercise.question, visible), given, forms
        )
        if already_set:
            for part, form in zip(exercise.parts, forms, strict=True):
                truth.parts = {**truth.parts, part.name: _without_clashes(part, form, truth)}
        marked = [
            _cases_and_trials(exercise, part, form, truth, salt)
            for part, form in zip(truth.parts.values(), forms, strict=True)
        ]
    for part, (cases, _) in zip(exercise.parts, marked, strict=True):
        if part.kind == "number" and not (part.may_equal_given or already_set):
            _require_unguessable(part, cases[0].right, question)
    answers = {p.name: truth.value(p.name) for p in exercise.parts if p.kind != "function"}
    known = truth.numbers | answers
    total = sum(part.share for part in exercise.parts)
    rules = tuple(
        Rule(
            share=part.share / total,
            answer=_answer(part, known),
            explanation="" if part.kind == "written" else fill(part.explanation, known),
            cases=cases,
            mistakes=tuple(fill(sentence, known) for sentence, _ in part.mistakes),
            trials=trials,
        )
        for part, (cases, trials) in zip(exercise.parts, marked, strict=True)
    )
    return Variant(question, rules, tuple(fill(hint, known) for hint in exercise.hints), numbers)


def _without_clashes(part: Part, form: Form, truth: Working) -> Part:
    """The part with only the mistakes that these numbers tell from each other and the answer."""
    if part.kind in ("function", "written"):
        return part
    with contextlib.suppress(UnsuitableError):
        cases_for(part, form, truth)
        return part
    kept = replace(part, mistakes=[(sentence, lambda: None) for sentence, _ in part.mistakes])
    for k, mistake in enumerate(part.mistakes):
        tried = replace(kept, mistakes=[*kept.mistakes[:k], mistake, *kept.mistakes[k + 1 :]])
        with contextlib.suppress(UnsuitableError):
            cases_for(tried, form, truth)
            kept = tried
    return kept


def _first_fair(exercise: Exercise, attempt: Callable[[], Result], draws: int) -> Result:
    reasons: Counter[str] = Counter()
    for _ in range(draws):
        try:
            return attempt()
        except UnsuitableError as error:
            reasons[str(error)] += 1
    common = "; ".join(f"{reason} ({count} times)" for reason, count in reasons.most_common(3))
    raise InputError(f"{exercise.id}: no fair numbers were found: {common}.")


def _form(part: Part, truth: Working, visible: Inputs) -> Form:
    prompt, precision = fill(part.prompt, visible), part.precision.phrase
    match part.kind:
        case "number":
            return Form(part.kind, f"{prompt} *Answer {precision}.*")
        case "numbers":
            size = np.size(truth.value(part.name))
            return Form(part.kind, f"{prompt} *Give a list of {size} numbers, {precision}.*", size)
        case "distribution":
            return Form(part.kind, f"{prompt} *Give a distribution, its parameters {precision}.*")
        case "choice":
            options = "  \n".join(
                f"**{letter}.** {fill(option, visible)}"
                for letter, option in zip(ascii_uppercase, part.options, strict=False)
            )
            text = f"{prompt} *Give one letter, in quotes.*\n\n{options}"
            return Form(part.kind, text, len(part.options))
        case "function":
            result = part.solve(*as_arguments(part.example).values())
            shown = show_value(result) if np.isscalar(result) else f"[{show_value(result)}]"
            has_list = any(isinstance(value, list) for value in part.example.values())
            text = (
                f"{prompt} For `{show_inputs(part.example)}` it should return "
                f"{shown}. *It is tried on other inputs, and must be right "
                f"{precision}.{' Lists reach it as NumPy arrays.' * has_list}*"
            )
            return Form(part.kind, text, example=part.example)
        case "written":
            return Form(part.kind, f"{prompt} *Answer in words.*")


def _cases_and_trials(
    exercise: Exercise, part: Part, form: Form, truth: Working, salt: str
) -> tuple[tuple[Case, ...], tuple[Inputs, ...]]:
    if part.kind == "function":
        return _function_cases(exercise, part, salt)
    return (() if part.kind == "written" else cases_for(part, form, truth)), ()


@functools.lru_cache(maxsize=256)
def _function_cases(
    exercise: Exercise, part: Part, salt: str
) -> tuple[tuple[Case, ...], tuple[Inputs, ...]]:
    rng = seeded(exercise.id, part.name, salt)
    form = Form("function", "", example=part.example)

    def attempt() -> tuple[tuple[Case, ...], tuple[Inputs, ...]]:
        drawn = [draw_numbers(part.inputs, rng) for _ in range(TRIALS)]
        trials = (*({name: d[name] for name in part.example} for d in drawn), *part.edge_cases)
        cases = cases_for(part, form, Working({}, {}), trials)
        copied = Reading("read", rows=read_answer(part.solve, form).rows * len(trials))
        if cases[0].right.holds(copied):
            raise UnsuitableError(f"{part.name} gives its example's result for every input")
        return cases, trials

    return _first_fair(exercise, attempt, draws=20)


def _require_unguessable(part: Part, right: Band, question: Question) -> None:
    low, high = right.low[0][0], right.high[0][0]
    text = " ".join([question.text, *(form.prompt.rpartition(" *")[0] for form in question.forms)])
    scalars = [value for value in question.given.values() if isinstance(value, int | float)]
    if any(low <= number <= high for number in [*scalars, *map(float, _NUMBER.findall(text))]):
        raise UnsuitableError(
            f"{part.name} is a number in the question (if that is meant, set may_equal_given)"
        )
    if low <= 0 <= high and not part.precision.exact:
        raise UnsuitableError(f"0 would pass for {part.name}; ask for more digits")


def _answer(part: Part, known: dict[str, Any]) -> str:
    if part.kind == "written":
        return fill(part.explanation, known)
    if part.kind == "function":
        return ""
    answer = known[part.name]
    return show_value(answer if part.kind == "choice" else part.precision.rounded(answer))
