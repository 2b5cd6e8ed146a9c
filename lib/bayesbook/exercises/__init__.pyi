from .definition import Exercise
from .parts import never_passes
from .practice import exercise
from .recipes import between, varied

__all__ = ["Exercise", "between", "exercise", "never_passes", "varied"]
