"""How an exercise is written: once, for lessons, assignments, solutions and tests alike."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from string import ascii_uppercase
from types import ModuleType
from typing import Any, Protocol, TypedDict, TypeVar, Unpack

from ..errors import InputError
from .precision import Precision, StatedPrecision
from .question import Inputs, Kind
from .recipes import parameter_names, plain

Code = Callable[..., Any]
Solution = TypeVar("Solution", bound=Code)


class Decorator(Protocol):
    def __call__(self, solve: Solution, /) -> Solution: ...


class PartOptions(StatedPrecision, total=False):
    mistakes: Mapping[str, Code]
    also: Sequence[Code]
    share: float


@dataclass(frozen=True, eq=False)
class Part:
    kind: Kind
    prompt: str
    name: str
    solve: Code
    explanation: str
    share: float = 1
    precision: Precision = field(default=Precision(exact=True))
    mistakes: Sequence[tuple[str, Code]] = ()
    also: Sequence[Code] = ()
    options: Sequence[str] = ()
    may_equal_given: bool = False
    example: Inputs = field(default_factory=dict)
    inputs: Mapping[str, Any] = field(default_factory=dict)
    edge_cases: Sequence[Inputs] = ()

    @property
    def needs(self) -> set[str]:
        """The numbers and earlier parts that its right and wrong answers are computed from."""
        if self.kind == "function":
            return set()
        functions = [self.solve, *self.also, *(code for _, code in self.mistakes)]
        return {name for function in functions for name in parameter_names(function)}


class _Details(TypedDict, total=False):
    may_equal_given: bool
    example: Inputs
    inputs: Mapping[str, Any]
    edge_cases: Sequence[Inputs]


@dataclass(eq=False)
class Exercise:
    """An exercise, to which each decorated function adds a part and its solution.

    `numbers` says how to draw each number: a list or range to choose from, a constant, or a
    function of `rng` and earlier numbers. Names that start with ``_`` are kept from students.
    Text shows a number as ``<<name>>``. Every function of the exercise receives the numbers and
    earlier parts that its parameters name. A variant for which `require` is false is redrawn.

    >>> from bayesbook import Exercise
    >>> error = Exercise(
    ...     "standard-error",
    ...     title="The standard error",
    ...     question="You average <<n>> values, each with standard deviation <<sigma>>.",
    ...     numbers={"n": range(5, 50), "sigma": [2, 3, 4]},
    ... )
    >>> @error.number(
    ...     "Find the standard deviation of the average.",
    ...     decimals=3,
    ...     mistakes={"Divide by the square root of n.": lambda n, sigma: sigma / n},
    ... )
    ... def standard_error(n, sigma):
    ...     return sigma / n**0.5
    >>> error.kind
    'number'
    """

    id: str
    _: KW_ONLY
    title: str
    question: str
    numbers: Mapping[str, Any] = field(default_factory=dict)
    require: Code | None = None
    hints: Sequence[str] = ()
    lesson: int | None = None
    optional: bool = False
    parts: list[Part] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", self.id):
            raise InputError(f"An id is lower-case words joined by hyphens, unlike {self.id!r}.")
        if isinstance(self.hints, str):
            raise InputError(f"{self.id}: hints is a list of sentences; put this one in [ ].")
        known = {"rng"}
        for name, recipe in self.numbers.items():
            if callable(recipe):
                self._check_names(f"The recipe for {name}", set(parameter_names(recipe)), known)
            known.add(name)

    @property
    def kind(self) -> str:
        """The kind of its parts: "written" if any part is, and "mixed" if they differ."""
        kinds = {part.kind for part in self.parts}
        return "written" if "written" in kinds else kinds.pop() if len(kinds) == 1 else "mixed"

    def number(
        self, prompt: str, *, may_equal_given: bool = False, **options: Unpack[PartOptions]
    ) -> Decorator:
        """Ask for one number.

        State its precision with one of `decimals`, `digits` (significant figures), `within`
        and `exact`. `mistakes` maps a sentence to the function that gives that wrong answer,
        or None where it cannot arise. `also` lists other right methods, such as z = 1.96.
        `share` weighs the part against the others. A variant whose answer is a number in the
        question is redrawn, unless `may_equal_given`.
        """
        return self._numeric("number", prompt, options, may_equal_given=may_equal_given)

    def several(self, prompt: str, **options: Unpack[PartOptions]) -> Decorator:
        """Ask for several numbers in order, such as an interval. Options are as for `number`."""
        return self._numeric("numbers", prompt, options)

    def distribution(self, prompt: str, **options: Unpack[PartOptions]) -> Decorator:
        """Ask for a Normal, Beta, StudentT, ScaledInverseChi2 or Discrete, by its parameters."""
        return self._numeric("distribution", prompt, options)

    def function(
        self,
        prompt: str,
        *,
        example: Inputs,
        inputs: Mapping[str, Any],
        edge_cases: Sequence[Inputs] = (),
        **options: Unpack[PartOptions],
    ) -> Decorator:
        """Ask for a function like the decorated one, from plain data to numbers.

        The student sees `example`. The answer is tried on `edge_cases` and on arguments drawn
        from `inputs`, which is written like `numbers`. Each mistake takes the same arguments.
        """
        example, edge_cases = plain(example), plain(edge_cases)
        return self._numeric(
            "function", prompt, options, example=example, inputs=inputs, edge_cases=edge_cases
        )

    def choice(self, prompt: str, *, options: Mapping[str, str], share: float = 1) -> Decorator:
        """Ask for a letter, which the decorated function returns.

        `options` maps each option, in order, to what a student hears who picks it wrongly.
        """
        if not 2 <= len(options) <= len(ascii_uppercase):
            raise InputError(f"{self.id}: a choice needs from 2 to 26 options.")
        mistakes = [
            (sentence, lambda letter=letter: letter)
            for letter, sentence in zip(ascii_uppercase, options.values(), strict=False)
        ]
        return self._adder("choice", prompt, share=share, mistakes=mistakes, options=list(options))

    def written(self, prompt: str, *, model: str, share: float = 1) -> None:
        """Ask for a few sentences, to be compared with `model` or marked by the instructor."""
        self._add(Part("written", prompt, f"part {len(self.parts) + 1}", lambda: "", model, share))

    def _numeric(
        self, kind: Kind, prompt: str, options: PartOptions, **details: Unpack[_Details]
    ) -> Decorator:
        stated: dict[str, Any] = dict(options)
        if unknown := stated.keys() - PartOptions.__optional_keys__:
            known = ", ".join(sorted(PartOptions.__optional_keys__))
            raise InputError(f"{self.id}: there is no option {min(unknown)!r}. There are {known}.")
        return self._adder(
            kind,
            prompt,
            mistakes=list(stated.pop("mistakes", {}).items()),
            also=stated.pop("also", ()),
            share=stated.pop("share", 1),
            precision=Precision(**stated),
            **details,
        )

    def _adder(self, kind: Kind, prompt: str, **details: Any) -> Decorator:
        def add(solve: Solution) -> Solution:
            explanation = inspect.getdoc(solve) or ""
            self._add(Part(kind, prompt, solve.__name__, solve, explanation, **details))
            return solve

        return add

    def _add(self, part: Part) -> None:
        if not part.share > 0:
            raise InputError(f"{self.id}: the share of {part.name} must be positive.")
        if part.name in {*self.numbers, *(other.name for other in self.parts)}:
            raise InputError(f"{self.id}: {part.name} already names a number or a part.")
        if not all(callable(code) for code in [*part.also, *dict(part.mistakes).values()]):
            raise InputError(f"{self.id}: each mistake and method of {part.name} is a function.")
        if part.kind == "function":
            names = parameter_names(part.solve)
            drawn = tuple(name for name in part.inputs if not name.startswith("_"))
            if {drawn, *map(tuple, [part.example, *part.edge_cases])} != {names}:
                raise InputError(
                    f"{self.id}: the example, inputs and edge cases of {part.name} must each "
                    f"name {', '.join(names)}, in that order."
                )
        else:
            known = {*self.numbers, *(p.name for p in self.parts if p.kind != "function")}
            self._check_names(part.name, part.needs, known)
            visible = {name for name in known if not name.startswith("_")}
            self._check_names(part.name, set(parameter_names(part.solve)), visible)
        self.parts.append(part)

    def _check_names(self, user: str, names: set[str], known: set[str]) -> None:
        if unknown := names - known:
            raise InputError(
                f"{self.id}: {user} asks for {', '.join(sorted(unknown))}. "
                f"It can use {', '.join(sorted(known)) or 'no names'}."
            )


def exercises_in(module: ModuleType) -> list[Exercise]:
    """The exercises that a module defines at its top level, in order."""
    return list(dict.fromkeys(x for x in vars(module).values() if isinstance(x, Exercise)))
