"""Decide which of an exercise's sightings are its answers, and whether that is beyond doubt.

The answer is the last one checked or, with no check, the last one put in its variable. A blank
never replaces an answer. Anything else that the student may have meant is a rival, and if a rival
would do better, a person must decide.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...exercises.marking import EARNS_MARKS, Verdict, mark
from ...exercises.question import answer_names, blanks, check_call
from ...exercises.reading import Reading, read_answer
from ...runner import Cause, Failure
from ..assignments.key import FrozenVariant
from .layout import Layout, excerpt
from .run import Run
from .sightings import Sighting


@dataclass(frozen=True)
class _Rival:
    reading: Reading | None  # None if it cannot be marked from what was saved of it
    story: str


class Finding:
    def __init__(self, number: int, variant: FrozenVariant, run: Run, layout: Layout) -> None:
        self._number, self._variant, self._run, self._layout = number, variant, run, layout
        self._forms = variant.question.forms
        self._names = answer_names(number, len(self._forms))
        self._seen = [_worth_weighing(run.sightings, name) for name in self._names]
        self._chosen = [([x for x in seen if x.checked] or seen)[-1:] for seen in self._seen]
        self.readings = [last[0].reading if last else Reading("blank") for last in self._chosen]
        self._verdicts = mark(self._forms, variant.rules, self.readings)

    def verdicts(self) -> list[Verdict]:
        """A part that is blank because its cell failed says so."""
        return [
            replace(verdict, detail=self._layout.describe(failures[0]))
            if verdict.status == "blank" and (failures := self._failures(name))
            else verdict
            for name, verdict in zip(self._names, self._verdicts, strict=True)
        ]

    def doubts(self) -> Iterator[str]:
        for part, reading in enumerate(self.readings):
            stories = [x.story for x in self._rivals(part) if self._does_better(part, x.reading)]
            if not stories and reading.state != "read":
                stories = list(self._signs_of_a_lost_answer(part))
            yield from stories[:1]

    def notes(self) -> Iterator[str]:
        for name, seen, chosen in zip(self._names, self._seen, self._chosen, strict=True):
            if len({x.reading for x in seen if x.checked}) > 1:
                yield f"{name} was checked with several values, and the last is marked."
            elif chosen and seen[-1].reading != chosen[0].reading:
                yield f"{name} changed after its check, and the checked value is marked."

    def _rivals(self, part: int) -> Iterator[_Rival]:
        name, seen = self._names[part], self._seen[part]
        for chosen in self._chosen[part]:
            at = max(i for i, x in enumerate(seen) if x is chosen)
            before, after = ([x for x in xs if not x.checked] for xs in (seen[:at], seen[at + 1 :]))
            if chosen.checked:
                for other in [*before[-1:], *after]:
                    story = f"{name} was checked as {_quoted(chosen)}, but set to {_quoted(other)}."
                    yield _Rival(other.reading, story)
            else:
                for other in before:
                    story = f"{name} was {_quoted(other)}, then {_quoted(chosen)}, with no check."
                    yield _Rival(other.reading, story)
        yield from self._saved_rivals(part)

    def _saved_rivals(self, part: int) -> Iterator[_Rival]:
        """What the student saw last, and whatever they saw that the rerun never gave."""
        name, form, chosen = self._names[part], self._forms[part], self._chosen[part]
        saved = [x for x in self._layout.saved_answers if x.name == name]
        rerun = {x.receipt: x.reading for x in self._seen[part]}
        latest = max(reversed(saved), key=lambda x: x.ran, default=None)
        for x in saved:
            if (chosen and x.receipt == chosen[0].receipt) or (x.receipt in rerun and x != latest):
                continue
            reading = rerun.get(x.receipt)
            if reading is None and self.readings[part].state == "read":
                if form.kind == "written":
                    continue  # It was edited after its check, and a person will read it.
                if form.kind in ("number", "numbers", "choice"):
                    shown = x.receipt if form.kind == "choice" else x.receipt.split(", ")
                    again = read_answer(shown, form)
                    reading = again if again.state == "read" else None
            now = _quoted(chosen[0]) if chosen else "nothing"
            story = f"The saved output shows {name} as {excerpt(x.receipt)}; a rerun gives {now}."
            yield _Rival(reading, story)

    def _does_better(self, part: int, rival: Reading | None) -> bool:
        if rival == self.readings[part]:
            return False
        earns = self._verdicts[part].status in EARNS_MARKS
        if rival is None:
            return not earns
        readings = [*self.readings[:part], rival, *self.readings[part + 1 :]]
        status = mark(self._forms, self._variant.rules, readings)[part].status
        return status == "written" or (status in EARNS_MARKS and not earns)

    def _signs_of_a_lost_answer(self, part: int) -> Iterator[str]:
        name, form, reading = self._names[part], self._forms[part], self.readings[part]
        if reading.state == "unreadable":
            if form.kind == "function" and self._run.lacked_something:
                yield f"{name} fails here, perhaps for want of a package or a file."
            if form.kind == "written":
                yield f"{name} cannot be shown as text. {reading.problem}"
            return
        for failure in self._failures(name):
            cell = self._layout.cell_of(failure)
            if self._run.lacked_something:
                yield f"{name} was lost, perhaps for want of a package or a file."
            elif cell and cell.ran and _sets(cell.source, name):
                yield f"The cell that sets {name} ran for the student, but fails in a rerun."
            elif form.kind == "written" or (failure.cause == Cause.SYNTAX and len(self._names) > 1):
                yield f"{name} may have been answered in a cell that could not be run."
        section = self._layout.sections.get(self._number, [])
        if texts := [cell.source for cell in section if cell.kind != "code"]:
            if form.kind == "written" or not any(self._chosen) or _sets("\n".join(texts), name):
                yield f"{name} is blank, but a text cell there says {excerpt(texts[0], 300)}."
        elif any(self._chosen) and any(x.name == name for x in self._run.sightings):
            return  # Its blank was left in place beside the parts that were answered.
        elif not self._was_checked_or_failed():
            question = self._variant.question
            stock = (blanks(question, self._number).strip(), check_call(question, self._number))
            if any(cell.source.strip() not in stock for cell in section):
                yield f"{name} is blank and was never checked, but there is other work there."

    def _was_checked_or_failed(self) -> bool:
        cells = filter(None, map(self._layout.cell_of, self._run.failures))
        return any(x.checked and x.name in self._names for x in self._run.sightings) or any(
            _sets(cell.source, name) for cell in cells for name in self._names
        )

    def _failures(self, name: str) -> list[Failure]:
        """Those in the cells that set the answer, and then those in its checks."""
        cells = [(x, cell.source) for x in self._run.failures if (cell := self._layout.cell_of(x))]
        in_checks = [x for x, source in cells if f"q{self._number}.check(" in source]
        return [x for x, source in cells if _sets(source, name)] + in_checks


def _worth_weighing(sightings: tuple[Sighting, ...], name: str) -> list[Sighting]:
    """With no blanks, and none of the values that a variable passes through within one cell."""
    kept: list[Sighting] = []
    for x in sightings:
        if x.name == name and x.reading.state != "blank":
            if kept and not (x.checked or kept[-1].checked) and x.cell == kept[-1].cell:
                kept.pop()
            kept.append(x)
    return kept


def _sets(source: str, name: str) -> bool:
    return bool(re.search(rf"\b(def {name}\b|{name}\b[\w, \t)\]]{{0,200}}=(?!=))", source))


def _quoted(sighting: Sighting) -> str:
    return excerpt(sighting.reading.shown, 200)
