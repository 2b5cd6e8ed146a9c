"""For the whole bank, the grader marks as a lesson's check does in a real Jupyter kernel."""

import json

import nbformat
import pytest
from bayesbook.classroom.grading.rerun import grade_notebook, make_runner
from nbclient import NotebookClient

from bayesbook.classroom.assignments import freezing
from bayesbook.classroom.assignments.notebooks import solutions_notebook
from bayesbook.classroom.assignments.plan import Plan, Planned
from bayesbook.exercises import bank
from bayesbook.exercises.families import PARAMETERS
from bayesbook.exercises.question import answer_names
from tests.classroom.homework import CONFINEMENT

# Runs in the kernel alone, with each check replaced by a lesson's.
AS_IN_A_LESSON = """
from bayesbook.classroom.handout import SetQuestion
from bayesbook.exercises import bank, practice, variants
found = []
def check(self, *answers):
    definition = bank.everything()[self.number - 1]
    lesson = practice.Practice(definition, 0)
    lesson._drawn = variants.draw_variant(definition, 0, salt={salt!r})
    found.append([[x.status, x.mistake] for x in lesson.check(*answers).verdicts])
SetQuestion.check = check
"""


def mistaken(name, form, rule):
    """Code for the part's first known mistake, or for a function one that fits no answer."""
    if form.kind == "function":
        return f"{name} = lambda *arguments: -123.456"
    band = next(filter(None, rule.cases[0].mistakes), None) if rule.cases else None
    if band is None:
        return ""
    if form.kind == "choice":
        return f"{name} = {band.label!r}"
    row = [(low + high) / 2 for low, high in zip(band.low[0], band.high[0], strict=True)]
    if form.kind != "distribution":
        return f"{name} = {row}"
    if band.label == "Discrete":
        return f"{name} = Discrete({row[: len(row) // 2]}, {row[len(row) // 2 :]})"
    return f"{name} = {band.label}(**{dict(zip(PARAMETERS[band.label], row, strict=True))})"


@pytest.fixture(scope="module")
def key():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(freezing, "VARIANTS", 1)
        return freezing.freeze(Plan("The bank", "", [Planned(x) for x in bank.everything()]))


@pytest.mark.parametrize("with_mistakes", [False, True])
def test_marks_equal_those_from_a_real_kernel(key, with_mistakes):
    notebook = nbformat.reads(solutions_notebook(key, "ada").decode(), 4)
    cells = {cell.id: cell for cell in notebook.cells}
    for number, exercise in enumerate(key.exercises * with_mistakes, start=1):
        (variant,) = exercise.variants
        names = answer_names(number, len(variant.rules))
        lines = map(mistaken, names, variant.question.forms, variant.rules)
        cells[f"answer-{number}"].source += "\n" + "\n".join(lines)
    with make_runner(confined=not CONFINEMENT) as runner:
        graded = grade_notebook(key, nbformat.writes(notebook).encode(), runner)
    assert (graded.problem, graded.failures) == ("", ())
    assert not any(exercise.doubt for exercise in graded.exercises)
    ours = [[[p.verdict.status, p.verdict.mistake] for p in x.parts] for x in graded.exercises]

    cells["student-id"].source += AS_IN_A_LESSON.format(salt=key.salt)
    cells["recorded"].source = "import json; print(json.dumps(found))"
    NotebookClient(notebook).execute()
    assert ours == json.loads(cells["recorded"].outputs[0].text)
    statuses = {status for parts in ours for status, _ in parts}
    assert "wrong" in statuses if with_mistakes else statuses == {"right", "written"}
