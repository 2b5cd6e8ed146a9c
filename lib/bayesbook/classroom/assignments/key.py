"""The key has moved to classroom/key.py."""

from ..key import KEY_NAME, FrozenVariant, Key, SetExercise, load_key

__all__ = ["KEY_NAME", "FrozenVariant", "Key", "SetExercise", "load_key"]
