"""A class with two written answers each, one with a figure: `grade`, and then the marking page."""

import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.commands import run
from tests.benchmarks.timing import duration, parser, print_table, seconds
from tests.browser.lab import chromium_page
from tests.classroom.marking.classes import assign_with_open_task, babble, essay, with_figure
from tests.classroom.submissions import write_folder

# Milliseconds from each key that goes down to the frame that shows its effect.
_TIME_KEYS = """() => {
    window.waits = [];
    addEventListener("keydown", (event) => requestAnimationFrame(
        () => setTimeout(() => waits.push(performance.now() - event.timeStamp))), true);
}"""
_ANSWERS = 60


def hand_in(homework, count):
    for n in range(count):
        work = homework.work(f"s{n:04}", essay(rf"As $k^2 > {n}$. {babble(n)}"))
        text = rf"The mean is $\frac{{a + {n}}}{{2a + n}}$. {babble(-n, 80)}"
        write_folder(homework.root / "in", {f"s{n:04}.ipynb": with_figure(work, text, n)})
    return homework.root / "in"


def mark(path):
    """The time to open the page, and the median wait for a key."""
    with chromium_page(viewport={"width": 1366, "height": 768}) as page:
        opening = seconds(lambda: (page.goto(path.as_uri()), page.wait_for_selector("#work *")))
        page.select_option("#group", index=1)
        page.evaluate(_TIME_KEYS)
        for number, key in enumerate(["a", "Enter"] * _ANSWERS, start=1):
            page.keyboard.press(key)
            page.wait_for_function("count => waits.length == count", arg=number)
        assert f"{_ANSWERS} new" in page.inner_text("#save")
        return opening, statistics.median(page.evaluate("waits")) / 1000


def main():
    options = parser(__doc__, rounds=1)
    options.add_argument("--students", type=int, nargs="+", default=[200, 2000])
    rows = []
    for count in options.parse_args().students:
        with tempfile.TemporaryDirectory() as scratch:
            homework = assign_with_open_task(Path(scratch))
            cost = run("bayesbook", "grade", homework.folder, hand_in(homework, count))
            path = homework.results / "marking.html"
            sizes = [f"{size / 1e6:.0f} MB" for size in (cost.memory, path.stat().st_size)]
            rows.append(
                [f"{count:,}", *map(duration, cost[:2]), *sizes, *map(duration, mark(path))]
            )
    print_table(
        "Marking by hand",
        ["Students", "`grade`, wall", "CPU", "Memory", "The page", "Opens in", "A key shows in"],
        rows,
        "Each student has two written answers, with mathematics and one figure. "
        f"{_ANSWERS} answers are marked with two keys each, in Chromium.",
    )


if __name__ == "__main__":
    main()
