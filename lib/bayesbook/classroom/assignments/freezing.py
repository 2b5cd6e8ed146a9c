"""Draw the variants of a plan's exercises into a key, or correct a key and keep its numbers."""

import re
import secrets
from dataclasses import replace
from string import ascii_lowercase

from ...errors import InputError
from ...exercises.definition import Exercise
from ...exercises.practice import worked_answer
from ...exercises.question import Form, Inputs
from ...exercises.recipes import draw_numbers, seeded
from ...exercises.solution_code import solution_code
from ...exercises.variants import Variant, draw_variant, variant_with
from ..files import encode
from ..handout import FORMAT
from .key import FrozenVariant, Key, SetExercise
from .plan import Plan, Planned, blaming
from .proof import prove_solution

VARIANTS = 64
_OPTION = re.compile(r"^\*\*([A-Z])\.\*\* (.*?) *$", re.MULTILINE)


def freeze(plan: Plan) -> Key:
    salt = secrets.token_hex(16)
    exercises = []
    for number, planned in enumerate(plan.exercises, start=1):
        with blaming(planned.file, planned.exercise.id):
            count = VARIANTS if planned.exercise.numbers else 1
            drawn = [draw_variant(planned.exercise, k, salt=salt) for k in range(count)]
            distinct = {encode(variant.numbers): variant for variant in drawn}
            exercises.append(_set_exercise(planned, number, list(distinct.values())))
    return Key(FORMAT, plan.title, plan.instructions, secrets.token_hex(8), salt, tuple(exercises))


def amend(key: Key, plan: Plan) -> Key:
    """Refuses a change after which work that is already done would no longer fit."""
    released = [exercise.id for exercise in key.exercises]
    if [planned.exercise.id for planned in plan.exercises] != released:
        raise InputError(
            f"Students have these exercises, in this order: {', '.join(released)}. An amendment "
            "cannot add, remove or move one. To drop one, give it points = 0 or full_marks = true."
        )
    exercises = []
    for number, (old, planned) in enumerate(zip(key.exercises, plan.exercises, strict=True), 1):
        if planned.full_marks:  # It may be beyond repair, so it stays as it was released.
            exercises.append(replace(old, points=planned.points, full_marks=True))
            continue
        with blaming(planned.file, old.id):
            variants = [_rebuilt(planned.exercise, x.numbers, key.salt) for x in old.variants]
            new = _set_exercise(planned, number, variants)
            if reason := _what_invalidates(old, new):
                raise InputError(
                    f"{reason}, so work that is already done could not be marked fairly. "
                    "Undo that, or give the exercise full_marks = true."
                )
        exercises.append(new)
    return replace(
        key, title=plan.title, instructions=plan.instructions, exercises=tuple(exercises)
    )


def _set_exercise(planned: Planned, number: int, variants: list[Variant]) -> SetExercise:
    exercise = planned.exercise
    frozen = SetExercise(
        id=exercise.id,
        title=exercise.title,
        points=planned.points,
        full_marks=planned.full_marks,
        solution=solution_code(exercise, number),
        precisions=tuple(part.precision for part in exercise.parts),
        variants=tuple(
            FrozenVariant(x.numbers, x.question, x.rules, tuple(map(worked_answer, x.rules)))
            for x in variants
        ),
    )
    prove_solution(frozen, number)
    return frozen


def _rebuilt(exercise: Exercise, numbers: Inputs, salt: str) -> Variant:
    if unseen := [x for x in exercise.numbers if x not in numbers and not x.startswith("_")]:
        raise InputError(
            f"students were never given {', '.join(unseen)}, so an amendment cannot add it."
        )
    kept = {name: (lambda value=value: value) for name, value in numbers.items()}
    added = {name: recipe for name, recipe in exercise.numbers.items() if name not in numbers}
    complete = draw_numbers(kept | added, seeded(exercise.id, numbers, salt))
    return variant_with(exercise, complete, salt=salt, already_set=True)


def _what_invalidates(old: SetExercise, new: SetExercise) -> str:
    if len(old.precisions) != len(new.precisions):
        return f"it had {len(old.precisions)} part(s) and now has {len(new.precisions)}"
    for before, after in zip(old.variants, new.variants, strict=True):
        for part, rule in enumerate(after.rules):
            name = f"part ({ascii_lowercase[part]})"
            if change := _form_change(before.question.forms[part], after.question.forms[part]):
                return f"{name} {change}"
            was, now = old.precisions[part], new.precisions[part]
            values = [x for case in rule.cases[:1] for row in case.right.low for x in row]
            if any(now.tolerance(x) < was.tolerance(x) for x in values):
                return f"{name} was asked for {was.phrase} and is now wanted {now.phrase}"
    return ""


def _form_change(old: Form, new: Form) -> str:
    if old.kind != new.kind:
        return f"now asks for another kind of answer ({new.kind}, not {old.kind})"
    if old.size != new.size:
        return f"now has {new.size} entries or options, not {old.size}"
    if list(old.example) != list(new.example):
        return "now asks for a function with other parameters"
    if old.kind == "choice":
        before, after = (dict(_OPTION.findall(form.prompt)) for form in (old, new))
        if any(x != before.get(letter) and x in before.values() for letter, x in after.items()):
            return "now has its options under other letters"
    return ""
