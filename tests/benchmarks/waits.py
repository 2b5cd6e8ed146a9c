"""The other waits: a lesson's first cell and Run All, the commands, and a `check` in a notebook."""

import functools
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import nbformat

from bayesbook.exercises import bank
from bayesbook.exercises.question import answer_names
from bayesbook.exercises.solution_code import solution_code
from tests.benchmarks import commands, homework
from tests.benchmarks.kernel import fresh_kernel
from tests.benchmarks.timing import duration, interleaved, parser, print_table, seconds, times
from tests.lessons.notebooks import LESSONS

IMPORTS = "import numpy, scipy.stats, matplotlib.pyplot, ipywidgets"


class Run(NamedTuple):
    start: float
    first_cell: float
    other_cells: float


def run_all(sources):
    begun = time.perf_counter()
    with fresh_kernel() as run:
        start = time.perf_counter() - begun
        first, *others = (seconds(functools.partial(run, source)) for source in sources)
    return Run(start, first, sum(others))


def lessons_table(lessons, rounds):
    ways = {}
    for place, lesson in enumerate(lessons):
        if place % 4 == 0:
            ways[place] = functools.partial(run_all, [IMPORTS])
        sources = [cell.source for cell in lesson.code_cells]
        ways[lesson.path.stem] = functools.partial(run_all, sources)
    run_all([IMPORTS, *sources])  # Untimed, so that no row pays for reading from a cold disk.
    took = interleaved(ways, rounds)
    start = statistics.median(each.start for each in took.values())
    imports = statistics.median(took.pop(place).first_cell for place in range(0, len(lessons), 4))
    rows = []
    for name, (_, first, others) in took.items():
        ratios = times((start + first + others) / (start + first)), times((first + others) / first)
        rows.append(
            [name, duration(first), times(first / imports), duration(first + others), *ratios]
        )
    print_table(
        "Lessons in a fresh kernel",
        ["Lesson", "First cell", "÷ imports", "All cells", "Restart and Run All", "Run All"],
        rows,
        f"`{IMPORTS}` takes {duration(imports)}. The last two columns are the lesson ÷ a notebook "
        f"of its first cell alone, with and without the kernel's start of {duration(start)}.",
    )


def assign():
    with tempfile.TemporaryDirectory() as folder:
        return commands.run("bayesbook", "assign", homework.write_plan(Path(folder)))


def commands_table(lesson, rounds):
    with tempfile.TemporaryDirectory() as folder:
        solved = Path(folder, lesson.path.name)
        nbformat.write(lesson.solved(), solved)
        ways = {
            "`python -c pass`": lambda: commands.run("python", "-c", "pass"),
            "`bayesbook --help`": lambda: commands.run("bayesbook", "--help"),
            "`bayesbook exercises`": lambda: commands.run("bayesbook", "exercises"),
            "`bayesbook assign`, eight exercises": assign,
            f"`bayesbook check`, lesson {lesson.number} solved": (
                lambda: commands.run("bayesbook", "check", solved)
            ),
        }
        costs = interleaved(ways, rounds)
    rows = [[name, duration(cost.wall)] for name, cost in costs.items()]
    print_table("Commands", ["Command", "Wait"], rows)


def checks_table(lessons):
    took = {"`exercise(…)`, shown": {}, "`check` of a right answer": {}, "An empty cell": {}}
    with fresh_kernel() as run:
        for lesson in lessons:
            run(lesson.code_cells[0].source)
            for exercise in bank.in_lesson(lesson.number):
                answers = ", ".join(answer_names(1, len(exercise.parts)))
                asking = seconds(functools.partial(run, f"q1 = exercise({exercise.id!r}); q1"))
                run(solution_code(exercise, 1))
                checking = seconds(functools.partial(run, f"q1.check({answers})"))
                waits = asking, checking, seconds(functools.partial(run, "pass"))
                for each, wait in zip(took.values(), waits, strict=True):
                    each[exercise.id] = wait
    rows = [
        [
            name,
            duration(statistics.median(each.values())),
            f"{duration(max(each.values()))} (`{max(each, key=each.get)}`)",
        ]
        for name, each in took.items()
    ]
    print_table("In a notebook, once for each exercise", ["Cell", "Median", "Slowest"], rows)


def main():
    options = parser(__doc__, rounds=1)
    options.add_argument("name", nargs="?", default="", help="part of a lesson's name")
    chosen = options.parse_args()
    lessons = [lesson for lesson in LESSONS if chosen.name in lesson.path.stem]
    if not lessons:
        options.error(f"no lesson has {chosen.name!r} in its name")
    lessons_table(lessons, chosen.rounds)
    commands_table(lessons[len(lessons) // 2], chosen.rounds)
    checks_table(lessons)


if __name__ == "__main__":
    main()
