"""One part of an exercise: what it asks, its solution, and its known mistakes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .precision import Precision
from .question import Inputs, Kind
from .recipes import parameter_names
from .slips import PERCENTAGE, Slip

Code = Callable[..., Any]


@dataclass(frozen=True, eq=False)
class Part:
    kind: Kind
    prompt: str
    name: str
    solve: Code
    explanation: str
    share: float = 1
    precision: Precision = field(default=Precision(exact=True))
    mistakes: Sequence[tuple[str, Code]] = ()  # the author's. A choice has one for each option.
    slips: Sequence[Slip] = ()  # the general ones that suit its quantity
    entries: tuple[str, ...] = ()  # what each number of a list is, such as "mean" and "sd"
    also: Sequence[Code] = ()
    working: Code | None = None
    simulation: Code | None = None
    options: Sequence[str] = ()
    ordered: bool = False
    may_equal_given: bool = False
    example: Inputs = field(default_factory=dict)
    inputs: Mapping[str, Any] = field(default_factory=dict)
    edge_cases: Sequence[Inputs] = ()

    @property
    def methods(self) -> list[Code]:
        return [self.solve, *self.also]

    @cached_property
    def diagnoses(self) -> list[tuple[str, Code | Slip]]:
        """The author's mistakes and then the general slips, each with its sentence."""
        return [*self.mistakes, *((slip.sentence, slip) for slip in self.slips)]

    @cached_property
    def needs(self) -> frozenset[str]:
        """The numbers and earlier parts that its right answer is computed from."""
        if self.kind == "function":
            return frozenset()
        return frozenset(name for method in self.methods for name in parameter_names(method))

    @property
    def may_be_a_probability(self) -> bool:
        return any(slip.sentence == PERCENTAGE.sentence for slip in self.slips)

    @property
    def is_shuffled(self) -> bool:
        return bool(self.options) and not self.ordered


class NeverPasses:
    """A mistake's function, marked by `never_passes`."""

    def __init__(self, code: Code) -> None:
        self.__wrapped__ = code  # `inspect.signature` looks here for the parameters

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.__wrapped__(*arguments, **named)


def never_passes(mistake: Code) -> Code:
    """Redraw each variant of a released exercise in which this added mistake would earn marks."""
    return NeverPasses(mistake)
