"""One variant of an exercise as a student sees it: plain data, with no answers in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase
from types import SimpleNamespace
from typing import Any, Literal

import numpy as np

Kind = Literal["number", "numbers", "distribution", "choice", "choices", "function", "written"]
Inputs = dict[str, Any]
TABLE = "table columns"  # A table is stored as {TABLE: [[name, values], ...]}.


@dataclass(frozen=True)
class Form:
    """What one part asks for. The prompt is Markdown, and states the precision."""

    kind: Kind
    prompt: str
    size: int = 1  # how many numbers, or how many options
    example: Inputs = field(default_factory=dict)  # a function's visible arguments, in order
    # The options' letters, in the alphabetical order of their text. The order in which they were
    # written stays out of a handout, as many authors write the right option first.
    letters: str = ""


@dataclass(frozen=True)
class Question:
    id: str
    title: str
    text: str
    given: Inputs
    forms: tuple[Form, ...]


def as_arguments(inputs: Mapping[str, Any]) -> Inputs:
    """Plain data as code receives it: lists of numbers as fresh arrays, tables as DataFrames."""
    arguments = dict(inputs)
    for name, value in inputs.items():
        if isinstance(value, list):
            array = np.array(value)
            arguments[name] = array if array.dtype.kind in "biuf" else list(value)
        elif isinstance(value, dict) and TABLE in value:
            import pandas as pd  # It is slow to import, and few exercises have a table.

            arguments[name] = pd.DataFrame(dict(value[TABLE]))
    return arguments


class Given(SimpleNamespace):
    """A variant's numbers, by name."""

    __slots__ = ("_forms",)
    _forms: tuple[Form, ...]

    def shown_letters(self, written: str, *, part: int, alphabetical: str) -> str:
        """Where options are shown after shuffling, from their letters in the exercise's file."""
        shown = self._forms[part - 1].letters or alphabetical
        table = str.maketrans(alphabetical, shown)
        return "".join(written).upper().translate(table)


def given_numbers(question: Question) -> Given:
    given = Given(**as_arguments(question.given))
    given._forms = question.forms
    return given


def part_letters(count: int) -> list[str]:
    """The letters of an exercise's parts. An only part has none."""
    return [""] if count == 1 else list(ascii_lowercase[:count])


def answer_names(number: int | str, count: int) -> list[str]:
    """The variables that hold the answers to exercise `number`: answer3, or answer3a and on."""
    return [f"answer{number}{letter}" for letter in part_letters(count)]


def blanks(question: Question, number: int) -> str:
    """The code that a student fills in."""
    pieces = []
    for name, form in zip(answer_names(number, len(question.forms)), question.forms, strict=True):
        if form.kind == "function":
            pieces.append(f"\n\ndef {name}({', '.join(form.example)}):\n    return ...\n\n")
        elif form.kind == "written":
            pieces.append(f'{name} = r"""..."""  # your sentences, here or in a new Markdown cell')
        else:
            pieces.append(f"{name} = ...")
    return "\n".join(pieces).lstrip()


def check_call(question: Question, number: int) -> str:
    return f"q{number}.check({', '.join(answer_names(number, len(question.forms)))})"
