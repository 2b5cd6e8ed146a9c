"""Catch the slips in an exercise's definition that would reach students unnoticed."""

import contextlib
import inspect
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import InputError
from .parts import Code
from .recipes import parameter_names
from .text import with_backslashes

_TAKES_A_LIST = "mean|average|median|sum|prod|std|var|len|sort|sorted|cumsum"


def check_text(place: str, text: object, names: Iterable[str]) -> None:
    if not isinstance(text, str):
        raise InputError(f"{place} must be text, in quotes.")
    # Python 3.13 strips a docstring's indentation, so any letter may follow a real line break.
    unwrapped = re.sub(r"\n(?!eq\b)", " ", text)
    if with_backslashes(unwrapped) != unwrapped:
        raise InputError(
            f'{place} has lost a backslash of its LaTeX. Put r before the quotes: r"$\\theta$".'
        )
    for name in names:
        if re.search(rf"\{{\{{\s*{re.escape(name)}\s*\}}\}}", text):
            raise InputError(f"{place} has {{{{{name}}}}}. To show that number, write <<{name}>>.")


def check_data(place: str, solve: Code, recipes: Mapping[str, Any]) -> None:
    """A list in `numbers` gives one of its values, which is a surprise if it was meant as data."""
    for name in parameter_names(solve):
        recipe = recipes.get(name)
        if isinstance(recipe, list) and all(isinstance(x, int | float) for x in recipe):
            as_list = (
                rf"\b({_TAKES_A_LIST})\({name}(\)|, *ddof)|(?<![\w.]){name}\.({_TAKES_A_LIST})\("
            )
            if re.search(as_list, _code_of(solve)):
                raise InputError(
                    f"{place} treats {name} as data, but a list in numbers gives each student one "
                    f'of its values. For the same data for everyone, use round brackets: "{name}": '
                    f"({', '.join(map(str, recipe[:2]))}, …)."
                )


def _code_of(function: Code) -> str:
    """The function's body without its docstring, or nothing if its source cannot be found."""
    with contextlib.suppress(OSError, TypeError):
        source = inspect.getsource(function).rpartition(f"def {function.__name__}(")[2]
        return re.sub(r'(?s)""".*?"""|#[^\n]*', "", source)
    return ""
