"""`bayesbook grade`: take in a batch, run what has not been run, and write the results afresh."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from ...errors import InputError
from ...runner import ConfinementUnavailable
from ...tables import replace_file
from ..assignments.key import KEY_NAME, Key, load_key
from ..grading.judging import Graded
from ..grading.rerun import job_for, make_runner
from ..grading.run import checked_run
from ..sites import collect, read_roster
from .container import ways_on
from .feedback import feedback_page, page_names
from .marks import Result, settle
from .marks_file import MARKS_NAME, was_edited, write_marks
from .owners import find_claims
from .records import State
from .report import report_page
from .sheet import SHEET_NAME, absorb_sheet, issue_rows, write_rows
from .store import Store

RESULTS_NAME = "results"


@dataclass(frozen=True)
class Options:
    roster: Path | None = None
    cell_seconds: float = 30
    solutions: bool = False
    confined: bool = True


def grade(
    folder: Path, submissions: Path | None, options: Options, say: Callable[[str], None]
) -> None:
    """With no submissions, bring the results up to date with the key and the sheet."""
    key = load_key(folder)
    place = folder / RESULTS_NAME
    if submissions and place.resolve().is_relative_to(submissions.resolve()):
        raise InputError(f"{submissions} holds the assignment itself. Name the submissions alone.")
    roster = read_roster(options.roster) if options.roster else None
    batch = collect(submissions) if submissions else []
    place.mkdir(exist_ok=True)
    try:
        lock = FileLock(place / ".lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"{folder} is being graded already. Wait for that run to end.") from None
    with lock:
        store = Store(place, key)
        if roster:
            store.state.students, store.state.roster_site = roster.students, roster.site
        if submissions:
            store.take_in(batch, submissions.resolve())
        if not store.state.entries:
            raise InputError("Nothing has been handed in yet. Name a folder, a zip or a notebook.")
        try:
            _run_waiting(
                store, key, options, [folder / KEY_NAME, place, *filter(None, [submissions])]
            )
        except ConfinementUnavailable as error:
            raise InputError(ways_on(str(error), folder, submissions, options.roster)) from None
        _publish(store, key, place, options.solutions, say)


def load_results(folder: Path) -> tuple[Key, list[Result]]:
    """An assignment's results, with whatever is in the marking sheet now. Nothing is written."""
    key, place = load_key(folder), folder / RESULTS_NAME
    store = Store(place, key)
    if not store.state.entries:
        raise InputError(f"{folder} has no results yet. Run `bayesbook grade` first.")
    if was_edited(place / MARKS_NAME, store.state):
        raise InputError(
            f"{place / MARKS_NAME} has been edited, and changes there are not used. Type them in "
            f"{SHEET_NAME}, and run: bayesbook grade {folder}"
        )
    graded = store.graded()
    if (place / SHEET_NAME).exists():
        absorb_sheet(place / SHEET_NAME, key, store.state, graded)
    return key, _results(key, store.state, graded)


def _run_waiting(store: Store, key: Key, options: Options, secrets: list[Path]) -> None:
    waiting = store.waiting(options.cell_seconds)
    if not waiting:
        return
    jobs = ((content, job_for(key, store.notebook(content))) for content in waiting)
    with make_runner(
        confined=options.confined,
        cell_seconds=options.cell_seconds,
        secrets=secrets,
    ) as runner:
        outcomes = runner.run_all(jobs)
        for content, outcome in tqdm(
            outcomes, "Grading", len(waiting), unit=" notebooks", disable=None
        ):
            store.add_run(content, options.cell_seconds, checked_run(outcome))


def _results(key: Key, state: State, graded: Mapping[str, Graded]) -> list[Result]:
    return [settle(key, state, x, graded) for x in find_claims(state, state.entries, graded)]


def _publish(
    store: Store, key: Key, place: Path, solutions: bool, say: Callable[[str], None]
) -> None:
    state, graded, sheet = store.state, store.graded(), place / SHEET_NAME
    as_read = sheet.read_bytes() if sheet.exists() else None
    lines = absorb_sheet(sheet, key, state, graded) if as_read else []
    results = _results(key, state, graded)
    rows = issue_rows(key, state, results, graded)
    store.save()  # Typed marks are safe before the sheet that holds them is replaced.

    # One file that is open in Excel must not hold back the other.
    refusals = []
    try:
        if sheet.exists() and sheet.read_bytes() != as_read:
            raise InputError(f"{sheet} was saved during this run, so its newest marks are not in.")
        write_rows(sheet, rows)
        state.batch_in_sheet = max(entry.batch for entry in state.entries)
    except ValueError as error:
        refusals.append(str(error))
    try:
        lines += write_marks(place / MARKS_NAME, key, state, results)
    except ValueError as error:
        refusals.append(str(error))
    store.save()
    _write_pages(key, results, place, solutions)

    if sheet.with_suffix(".xlsx").exists():
        lines.append(f"{sheet.with_suffix('.xlsx')} is not read. Save your marks as {SHEET_NAME}.")
    for line in lines if refusals else [*lines, *_summary(results, place)]:
        say(line)
    if refusals:
        raise InputError("\n".join([*refusals, "Nothing is lost. Run this command again."]))


def _write_pages(key: Key, results: list[Result], place: Path, solutions: bool) -> None:
    names, pages = page_names(results), place / "feedback"
    wanted = set(names)
    for old in pages.glob("*.html"):
        if old.name not in wanted:
            old.unlink()
    for result, name in zip(results, names, strict=True):
        if name:
            replace_file(pages / name, feedback_page(key, result, solutions=solutions))
    replace_file(place / "report.html", report_page(key, results, names))


def _summary(results: list[Result], place: Path) -> list[str]:
    count = Counter(result.status for result in results)
    troubled = sum(bool(result.troubles) for result in results)
    lines = [
        f"{count['graded']} graded, {count['attention']} for your attention, "
        f"{count['missing']} missing.",
        f"Marks:     {place / MARKS_NAME}",
        f"Report:    {place / 'report.html'}",
        f"Feedback:  {place / 'feedback'}",
    ]
    if count["attention"]:
        lines.append(
            f"{count['attention'] - troubled} await a written mark, and {troubled} a decision. "
            f"Fill in {place / SHEET_NAME}, save it, and run: bayesbook grade {place.parent}"
        )
    return lines
