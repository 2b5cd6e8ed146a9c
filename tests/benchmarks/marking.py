"""A class with two written answers each, one with a figure: `grade`, and then the marking page."""

import argparse
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.commands import run
from tests.benchmarks.timing import duration, print_table, seconds
from tests.browser.lab import chromium_page
from tests.classroom.marking.classes import assign_with_open_task, babble, essay, with_figure
from tests.classroom.submissions import write_folder

# Milliseconds from each key that goes down to the frame that shows its effect.
_TIME_KEYS = """() => {
    window.waits = [];
    addEventListener("keydown", (event) => requestAnimationFrame(
        () => setTimeout(() => waits.push(performance.now() - event.timeStamp))), true);
}"""
_KEYS = ["a", "Enter"]
_ANSWERS = 60


def hand_in(homework, count):
    for n in range(count):
        work = homework.work(f"s{n:04}", essay(rf"As $k^2 > {n}$. {babble(n)}"))
        text = rf"The mean is $\frac{{a + {n}}}{{2a + n}}$. {babble(-n, 80)}"
        write_folder(homework.root / "in", {f"s{n:04}.ipynb": with_figure(work, text, n)})
    return homework.root / "in"


def mark(path):
    """Mark routine answers, and save the sheet. Returns the time to open, and each answer's."""
    with chromium_page(viewport={"width": 1366, "height": 768}) as page:
        opening = seconds(lambda: (page.goto(path.as_uri()), page.wait_for_selector("#work *")))
        page.select_option("#group", index=1)
        page.evaluate(_TIME_KEYS)
        for number, key in enumerate(_KEYS * _ANSWERS, start=1):
            page.keyboard.press(key)
            page.wait_for_function("count => waits.length == count", arg=number)
        assert f"{_ANSWERS} new" in page.inner_text("#save")
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(path.with_name(download.value.suggested_filename))
        waits = page.evaluate("waits")
    starts = range(0, len(waits), len(_KEYS))
    return opening, [sum(waits[n : n + len(_KEYS)]) / 1000 for n in starts]


def measure(count, root):
    homework = assign_with_open_task(root)
    first = run("bayesbook", "grade", homework.folder, hand_in(homework, count))
    path = homework.results / "marking.html"
    opening, waits = mark(path)
    second = run("bayesbook", "grade", homework.folder)
    assert sum(row["priors"] == "2" for row in homework.marks().values()) == _ANSWERS
    return {
        "`grade`": duration(first.wall),
        "`grade`, memory": f"{first.memory / 1e6:.0f} MB",
        "Size of the page": f"{path.stat().st_size / 1e6:.0f} MB",
        "The page opens in": duration(opening),
        "Keys for a routine answer": len(_KEYS),
        "The wait for those keys, median": duration(statistics.median(waits)),
        "The wait for those keys, longest": duration(max(waits)),
        "`grade` again, to take in the sheet": duration(second.wall),
    }


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--students", type=int, nargs="+", default=[200, 2000])
    columns = {}
    for count in options.parse_args().students:
        with tempfile.TemporaryDirectory() as scratch:
            columns[f"{count:,} students"] = figures = measure(count, Path(scratch))
    print_table(
        "Marking by hand",
        ["", *columns],
        [[name, *(column[name] for column in columns.values())] for name in figures],
        "Each student has two written answers, with mathematics and one figure. "
        f"{_ANSWERS} answers are marked in Chromium. The marker's reading is not timed.",
    )


if __name__ == "__main__":
    main()
