"""The one error that stands for a user's mistake. Any other is a bug, and keeps its traceback."""


class InputError(ValueError):
    """What was asked cannot be done as given. The message says why, and what to change."""
