"""The key: everything that grading needs, as plain data, so that it never needs the bank."""

from dataclasses import dataclass
from pathlib import Path

from ...errors import InputError
from ...exercises.marking import Rule
from ...exercises.precision import Precision
from ...exercises.question import Inputs, Question
from ..files import load
from ..handout import FORMAT, pick_variant

KEY_NAME = "key.json"


@dataclass(frozen=True)
class FrozenVariant:
    numbers: Inputs  # hidden ones too, for amending
    question: Question
    rules: tuple[Rule, ...]
    worked: tuple[str, ...]  # Markdown: each part's solution


@dataclass(frozen=True)
class SetExercise:
    id: str
    title: str
    points: float
    full_marks: bool  # for everyone who hands in, whatever their answers
    solution: str  # code
    precisions: tuple[Precision, ...]
    variants: tuple[FrozenVariant, ...]


@dataclass(frozen=True)
class Key:
    format: int
    title: str
    instructions: str
    draw: str  # public: names this drawing of the numbers, and picks each ID's variants
    salt: str  # secret: seeded the numbers and the unseen inputs of functions
    exercises: tuple[SetExercise, ...]

    @property
    def points(self) -> float:
        return round(sum(exercise.points for exercise in self.exercises), 2)

    def variant(self, exercise: SetExercise, student_id: str) -> FrozenVariant:
        count = len(exercise.variants)
        return exercise.variants[pick_variant(self.draw, exercise.id, student_id, count)]


def load_key(folder: Path) -> Key:
    """The key in an assignment's folder."""
    if not (folder / KEY_NAME).is_file():
        raise InputError(
            f"{folder} has no {KEY_NAME}. Name the folder that `bayesbook assign` made."
        )
    return load(folder / KEY_NAME, Key, newest_format=FORMAT)
