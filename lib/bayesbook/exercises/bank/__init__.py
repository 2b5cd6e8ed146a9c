"""The course's exercises: one module for each lesson, imported only when it is needed."""

import difflib
import importlib
from pathlib import Path

from ...errors import InputError
from ..definition import Exercise, exercises_in

_FILES = {int(path.stem[-2:]): path for path in sorted(Path(__file__).parent.glob("lesson_??.py"))}
LESSONS = tuple(_FILES)


def in_lesson(lesson: int) -> list[Exercise]:
    """A lesson's exercises, in the order in which it sets them."""
    if lesson not in _FILES:
        raise InputError(f"There is no lesson {lesson}. They run from 0 to {LESSONS[-1]}.")
    return exercises_in(importlib.import_module(f"{__name__}.{_FILES[lesson].stem}"))


def everything() -> list[Exercise]:
    return [exercise for lesson in LESSONS for exercise in in_lesson(lesson)]


def find(exercise_id: str) -> Exercise:
    # Searching the text is far quicker than importing every lesson's module.
    for lesson, path in _FILES.items():
        if f'"{exercise_id}"' in path.read_text(encoding="utf-8"):
            for exercise in in_lesson(lesson):
                if exercise.id == exercise_id:
                    return exercise
    close = difflib.get_close_matches(str(exercise_id), [x.id for x in everything()], n=1)
    advice = f"Did you mean {close[0]!r}?" if close else "`bayesbook exercises` lists them."
    raise InputError(f"There is no exercise {exercise_id!r}. {advice}")
