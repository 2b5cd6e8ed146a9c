"""Write the handout and the solutions. Each depends on the key alone."""

import json
from typing import Any

from ...exercises.question import blanks, check_call
from ..grading.sections import GUIDE_SENTENCE
from ..handout import show_points
from ..key import Key

_STEPS = """\
1. Type your student ID after `STUDENT_ID` below, and run all the cells to see your questions.
2. Replace each `...` with your answer: a value, or code that works it out. Add cells as you like. \
An answer in words may go in a Markdown cell under its question.
3. Run the `check` cell under each answer. It records the answer, and says whether it has the \
form asked for, but not whether it is right. The last answer that you check is the one marked.
4. To finish, restart the kernel and run all the cells. Read the list in the last cell, save, and \
hand in this file **with its outputs**: what they record is what is marked.

Give any simulation a seed, so that its answer is the same each time."""

_POOLS = "Some exercises are set for other students, and say so. Leave their cells as they are."
_GROUPS = """\
Up to {size} of you may hand in one notebook. Work on the numbers of one ID, and type the other \
IDs after `PARTNERS`."""

_SOLUTIONS_GUIDE = f"""\
**For the instructor alone.** {GUIDE_SENTENCE} Type any student's ID after `STUDENT_ID`, and run \
all the cells to see that student's questions and their answers."""

_INSTALL = '''\
# This installs bayesbook, if it is missing.
import importlib.util

if importlib.util.find_spec("bayesbook") is None:
    %pip install --quiet "{}"'''

_QUESTIONS = """\
# This cell holds the questions. Run it, and leave it as it is.
from bayesbook import Handout

handout = {}"""

_IMPORTS = """\
import numpy as np

from bayesbook import Beta, Discrete, Flat, Gamma, Mixture, Normal, PiecewiseLinear, Point
from bayesbook import ScaledInverseChi2, StudentT, difference, equivalent_sample_size
from bayesbook import BinomialSample, Likelihood, NormalSample, PoissonSample
from bayesbook import laplace, log_evidence, posterior, posterior_predictive, variance_posterior
from bayesbook import bayes_factor, discoveries, local_fdr, one_sided_test, q_values"""


def handout_notebook(key: Key) -> bytes:
    guide = [f"{size_of(key)} in all. {GUIDE_SENTENCE}", _STEPS]
    if any(exercise.pool for exercise in key.exercises):
        guide.append(_POOLS)
    if key.group_size > 1:
        guide.append(_GROUPS.format(size=key.group_size))
    answers = [blanks(x.variants[0].question, n) for n, x in enumerate(key.exercises, start=1)]
    return _notebook(key, [f"# {key.title}", key.instructions, *guide], answers, "")


def solutions_notebook(key: Key, student_id: str = "") -> bytes:
    answers = [exercise.solution for exercise in key.exercises]
    return _notebook(key, [f"# {key.title}: solutions", _SOLUTIONS_GUIDE], answers, student_id)


def install_code(requirement: str) -> str:
    """The cell that installs bayesbook in a hosted notebook, from what pip is to be given."""
    return _INSTALL.format(requirement)


def size_of(key: Key) -> str:
    """What each student is set."""
    count = sum(key.is_set(exercise, "") for exercise in key.exercises)
    return f"{'1 exercise' if count == 1 else f'{count} exercises'}, {show_points(key.points)}"


def _notebook(key: Key, opening: list[str], answers: list[str], student_id: str) -> bytes:
    cells = [_cell("about", "\n\n".join(filter(None, opening)), "markdown")]
    if key.install:
        cells.append(_cell("install", install_code(key.install)))
    ids = f'# Your student ID, between the quotes.\nSTUDENT_ID = "{student_id}"'
    if key.group_size > 1:
        ids += '\n# The IDs of any partners, with commas between them.\nPARTNERS = ""'
    folded = {"metadata": {"jupyter": {"source_hidden": True}}}
    cells += [
        _cell("student-id", ids),
        _cell("questions", _QUESTIONS.format(key.handout_call())) | folded,
        _cell("imports", _IMPORTS),
    ]
    for number, (exercise, answer) in enumerate(zip(key.exercises, answers, strict=True), start=1):
        asking = f"q{number} = handout.question({number}, STUDENT_ID)\nq{number}"
        cells += [
            _cell(f"question-{number}", asking),
            _cell(f"answer-{number}", answer.strip()),
            _cell(f"check-{number}", check_call(exercise.variants[0].question, number)),
        ]
    cells.append(_cell("recorded", "handout.answers(STUDENT_ID)"))
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(content, indent=1, ensure_ascii=False).encode() + b"\n"


def _cell(name: str, source: str, kind: str = "code") -> dict[str, Any]:
    cell = {"cell_type": kind, "id": name, "metadata": {}, "source": source.splitlines(True)}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell
