"""What runs on Gradescope: grade the one submission, and write results.json.

Marks stay hidden until they are published, or resubmitting would reveal the answers.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...exercises.display import lettered
from ...runner import ConfinementUnavailable, Job, Outcome
from ...tables import replace_file
from ..assignments.key import KEY_NAME, Key, SetExercise, load_key
from ..grading.judging import Graded, MarkedExercise, judge, ungradable
from ..grading.layout import wrong_notebook
from ..grading.rerun import job_for, make_runner
from ..grading.run import checked_run
from ..notebook_file import NotebookFile, read_notebook
from ..results.feedback import HEADLINES
from ..sites import collect
from .other_user import run_as_nobody


def main(root: Path) -> None:
    key = load_key(root / "source")
    (root / "results").mkdir(exist_ok=True)
    try:
        notebook = _the_homework(key, root / "submission")
    except ValueError as error:
        graded = ungradable(str(error))
    else:
        graded = judge(key, notebook, checked_run(_run(job_for(key, notebook), root)))
    results = _results(key, graded)
    print(results["output"].encode("ascii", "backslashreplace").decode())
    replace_file(root / "results" / "results.json", json.dumps(results, indent=1).encode())


def _the_homework(key: Key, folder: Path) -> NotebookFile:
    found, problems = [], []
    for submission in collect(folder):
        try:
            if submission.refusal:
                raise InputError(submission.refusal)
            notebook = read_notebook(submission.read())
            if problem := wrong_notebook(notebook, key.draw, key.title):
                raise InputError(problem)
            found.append(notebook)
        except ValueError as error:
            problems.append(f"{submission.file}: {error}")
    if len({notebook.cells for notebook in found}) > 1:
        raise InputError("There are several versions of the homework here. Hand in only one.")
    if not found:
        raise InputError(" ".join(problems))
    return found[0]


def _run(job: Job, root: Path) -> Outcome:
    private = [root / "source", root / "results"]
    try:
        with make_runner(confined=True, secrets=private) as runner:
            return runner.run(job)
    except ConfinementUnavailable:
        return run_as_nobody(job, private, root / "source" / KEY_NAME)


def _results(key: Key, graded: Graded) -> dict[str, Any]:
    if reasons := list(filter(None, [graded.problem, *graded.queries])):
        # No score at all, so that Gradescope shows a failed run and not a mark of 0.
        output = f"NOT GRADED. {' '.join(reasons)} Mend that and hand it in again."
        return {"output": output, "stdout_visibility": "visible", "tests": []}
    parts = [part for marked in graded.exercises for part in marked.parts]
    answered = sum(part.verdict.status != "blank" for part in parts)
    receipt = f"ID {graded.student_id}: answers were found to {answered} of {len(parts)} parts."
    tests = [
        _test(number, exercise, marked)
        for number, (exercise, marked) in enumerate(
            zip(key.exercises, graded.exercises, strict=True), start=1
        )
    ]
    return {
        "score": round(sum(test.get("score", 0) for test in tests), 2),
        "output": "\n".join([receipt, *graded.failures]),
        "tests": tests,
    }


def _test(number: int, exercise: SetExercise, marked: MarkedExercise) -> dict[str, Any]:
    rules = exercise.variants[0].rules
    automatic = [part for part, rule in zip(marked.parts, rules, strict=True) if rule.cases]
    test = {
        "name": f"{number}. {exercise.title}",
        "score": round(sum(part.mark or 0 for part in automatic), 2),
        "max_score": round(sum(part.out_of for part in automatic), 2),
        "output": "\n".join([*lettered(list(_remarks(marked)), bold=False), *marked.notes]),
        "visibility": "after_published",
    }
    if exercise.full_marks:
        return test | {"score": exercise.points, "max_score": exercise.points}
    if marked.doubt:
        found = test.pop("score")
        test["name"] = f"NEEDS A DECISION: {test['name']}"
        test["output"] = f"Not in the total. {marked.doubt} As found: {found}.\n{test['output']}"
    return test


def _remarks(marked: MarkedExercise) -> Iterator[str]:
    for part in marked.parts:
        verdict = part.verdict
        received = part.shown and f"Your answer: {part.shown}"
        said = [f"{HEADLINES[verdict.status][0]}.", verdict.message, verdict.detail, received]
        yield " ".join(filter(None, said))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
