"""A notebook's run, once what came from the student's process has been checked."""

import json
from dataclasses import dataclass

from ...runner import Cause, Failure, Outcome
from ..files import decode
from ..handout import tidy_id
from .sightings import IdSighting, Sighting

# Errors that may well not happen on the student's own computer.
_FROM_ELSEWHERE = ("ModuleNotFound", "Import", "FileNotFound", "Permission", "URL", "Connection")


@dataclass(frozen=True)
class Run:
    ids: tuple[str, ...]
    sightings: tuple[Sighting, ...]
    failures: tuple[Failure, ...]
    finished: bool

    @property
    def lacked_something(self) -> bool:
        """Whether it wanted a package, a file or the network."""
        errors = tuple(f"{name}Error" for name in _FROM_ELSEWHERE)
        return any(failure.detail.startswith(errors) for failure in self.failures)


def checked_run(outcome: Outcome) -> Run:
    failures = tuple(
        Failure(x.cell, x.line, x.cause, x.detail.encode(errors="replace").decode())
        for x in outcome.failures
    )
    try:
        # Through text and back, to be rid of half characters that could not be written out.
        reports = json.loads(
            json.dumps(outcome.reports, ensure_ascii=False).encode(errors="replace")
        )
        seen = decode(list[Sighting | IdSighting], reports)
    except (ValueError, RecursionError):
        garbled = Failure(None, 0, Cause.CRASH, "The notebook interfered with the grader.")
        return Run((), (), (*failures, garbled), finished=False)
    ids = dict.fromkeys(tidy_id(x.student_id) for x in seen if isinstance(x, IdSighting))
    sightings = tuple(x for x in seen if isinstance(x, Sighting))
    return Run(tuple(filter(None, ids)), sightings, failures, outcome.finished)
