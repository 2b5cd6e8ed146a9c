"""`bayesbook grade` beside `nbgrader autograde` and `otter run`, then on ten times the class."""

import tempfile
from pathlib import Path

from tests.benchmarks import graders, homework
from tests.benchmarks.commands import run
from tests.benchmarks.timing import duration, interleaved, parser, print_table, times

OURS = "`bayesbook grade`"


def compare(folder, assignment, figures, chosen):
    """Print each grader's wait, and return our way of grading."""
    size = chosen.students
    grade = graders.bayesbook(folder / "ours", assignment, size, figures)
    grade()  # Untimed: it compiles our modules, as setting the homework does each peer's.
    ways = {OURS: grade, "`bayesbook grade --rerun`": lambda: grade("--rerun")}
    for name, grader, count in [
        ("`nbgrader autograde`", graders.nbgrader, chosen.nbgrader),
        ("`otter run`", graders.otter, chosen.otter),
    ]:
        if count:
            ways[name] = grader(folder / grader.__name__, assignment, count, figures, size)
    costs = interleaved(ways, chosen.rounds)
    ours = costs[OURS]
    print_table(
        f"Grading {size} submissions of eight exercises, with {figures or 'no'} added figures",
        ["Grader", "Wait for the class", "÷ ours"],
        [[name, duration(x.wall), times(x.wall / ours.wall)] for name, x in costs.items()],
        "Ours reads what each saved notebook recorded, or with `--rerun` runs it, confined, on "
        "every core; it writes feedback. The peers run every notebook, one at a time, and write "
        f"none. nbgrader graded {chosen.nbgrader} and otter {chosen.otter}: their "
        "times are scaled to the class, with start-up charged once for each command that a class "
        "needs. Every mark was checked.",
    )
    return grade


def grow(folder, assignment, grade_usual, chosen):
    grade_large = graders.bayesbook(folder, assignment, chosen.large, 0)
    costs = interleaved({chosen.students: grade_usual, chosen.large: grade_large}, rounds=3)
    usual = costs[chosen.students]
    print_table(
        "A larger class",
        ["Submissions", "Wait", "Ratio", "The grader's peak memory", "Ratio"],
        [
            [
                f"{count:,}",
                *(duration(cost.wall), times(cost.wall / usual.wall)),
                *(f"{cost.memory / 1e6:.0f} MB", times(cost.memory / usual.memory)),
            ]
            for count, cost in costs.items()
        ],
        "Medians of 3. Memory is the grader's resident size, read 20 times a second.",
    )


def main():
    options = parser(__doc__, rounds=1)
    for name, count, meaning in [
        ("students", 200, "the size of the class"),
        ("large", 2000, "the size of the larger class, or 0 for none"),
        ("nbgrader", 8, "submissions that nbgrader grades in a round"),
        ("otter", 2, "submissions that otter grades in a round"),
    ]:
        options.add_argument(f"--{name}", type=int, default=count, help=f"{meaning} ({count})")
    chosen = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run("bayesbook", "assign", homework.write_plan(folder))
        assignment = folder / homework.NAME
        grade = compare(folder / "plain", assignment, 0, chosen)
        compare(folder / "figures", assignment, 6, chosen)
        if chosen.large:
            grow(folder / "large", assignment, grade, chosen)


if __name__ == "__main__":
    main()
