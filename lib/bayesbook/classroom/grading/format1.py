"""The runs that format 1 stored, so that its results keep their marks with nothing run again."""

from dataclasses import dataclass

from ...exercises.question import answer_names
from ...exercises.reading import Reading
from ...runner import Failure
from ..files import fingerprint
from ..key import Key
from ..record import Answer, Record
from . import rerunning


@dataclass(frozen=True)
class Sighting:
    name: str
    checked: bool
    cell: int
    reading: Reading


@dataclass(frozen=True)
class Run:
    ids: tuple[str, ...]
    sightings: tuple[Sighting, ...]
    failures: tuple[Failure, ...]
    finished: bool

    def migrated(self, key: Key) -> rerunning.Run:
        # Of the values that a variable passed through within one cell, only the last counts.
        last = {
            (x.name, x.checked, x.cell): x for x in self.sightings if x.reading.state != "blank"
        }
        answers = tuple(Answer(x.name, x.checked, x.reading) for x in last.values())
        numbers = tuple(range(1, len(key.exercises) + 1)) if self.finished else ()
        records = tuple(Record(key.draw, x, 0, numbers, (), answers) for x in self.ids)
        return rerunning.Run(records, self.failures, self.finished, replaces_record=True)


@dataclass(frozen=True)
class StoredRun:
    settings: str
    cell_seconds: float
    run: Run

    def fits(self, key: Key) -> bool:
        """Whether it tried the functions on the inputs that the key now has."""
        trials = {
            name: inputs
            for number, exercise in enumerate(key.exercises, start=1)
            for name, inputs in zip(
                answer_names(number, len(exercise.trials)), exercise.trials, strict=True
            )
            if inputs
        }
        return self.settings == fingerprint({"draw": key.draw, "trials": trials})
