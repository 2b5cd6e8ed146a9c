"""Run submitted notebooks under the watcher."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ...exercises.question import answer_names
from ...runner import Job, Limits, Runner
from ..assignments.key import Key
from ..notebook_file import NotebookFile, read_notebook
from .judging import Graded, judge, ungradable
from .layout import wrong_notebook
from .run import checked_run

_WATCHER = f"{__package__}.watcher"


def make_runner(
    *, confined: bool, cell_seconds: float = 30, secrets: Iterable[Path] = ()
) -> Runner:
    """A runner for submitted notebooks. Use it in a `with` block."""
    preload = [_WATCHER, "bayesbook.inference"]
    return Runner(confined, Limits(cell_seconds=cell_seconds), preload=preload, secrets=secrets)


def watcher_settings(key: Key) -> dict[str, Any]:
    """All that the student's process is told. It holds no right answers."""
    trials = {}
    for number, exercise in enumerate(key.exercises, start=1):
        rules = exercise.variants[0].rules
        for name, rule in zip(answer_names(number, len(rules)), rules, strict=True):
            trials[name] = rule.trials
    return {"draw": key.draw, "trials": {name: x for name, x in trials.items() if x}}


def job_for(key: Key, notebook: NotebookFile) -> Job:
    return Job(notebook.code, f"{_WATCHER}:Watcher", watcher_settings(key))


def grade_notebook(key: Key, data: bytes, runner: Runner) -> Graded:
    """Run and mark one file, whatever it holds."""
    try:
        notebook = read_notebook(data)
    except ValueError as error:
        return ungradable(str(error))
    if problem := wrong_notebook(notebook, key.draw, key.title):
        return ungradable(problem, notebook)
    return judge(key, notebook, checked_run(runner.run(job_for(key, notebook))))
