"""marking.csv: where the instructor marks written answers, overrides marks and settles queries.

Each row's `ref` names the row as it was issued. So a sheet that was sorted, saved by Excel or left
open through a later run still gives each mark to the answer that the instructor was reading.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...tables import SheetRow, parse_number, read_sheet, write_sheet
from ..assignments.key import Key
from ..files import fingerprint, keep_copy
from ..grading.judging import Graded
from ..handout import fold_id, tidy_id
from .marks import Result, Task, subjects
from .owners import Claim, Register, find_claims
from .records import WHOLE, IssuedRow, Mark, Ruling, State, Subject, Typed

SHEET_NAME = "marking.csv"
_COLUMNS = "student_id name exercise why answer mark out_of comment credit_to model_answer file ref"
_MOST_FAULTS = 20

Row = dict[str, str | float | None]


def issue_rows(
    key: Key, state: State, results: list[Result], graded: Mapping[str, Graded]
) -> list[Row]:
    """The sheet's rows, each exercise's together. They are recorded in `state`."""
    tasks = [(x.student_id, x.name, x.entry, task) for x in results for task in x.tasks]
    for entry in state.entries:
        if (typed := state.about_file(entry.id)).mark == "ignore":
            subject = subjects(key, entry.id, graded[entry.id])[WHOLE]
            why = "Set aside. Empty the mark to bring it back."
            tasks.append(("", "", entry, Task(subject, typed, why)))
    order = {item: n for n, item in enumerate([WHOLE, *(x.id for x in key.exercises)])}
    tasks.sort(key=lambda x: (order[x[3].subject.item.partition(" ")[0]], x[3].subject.item))
    rows: list[Row] = []
    for student_id, name, owned, task in tasks:
        issued = IssuedRow(task.subject, task.typed, student_id)
        ref = f"r{fingerprint(issued)[:12]}"
        state.issued[ref] = issued
        rows.append(
            {
                "student_id": student_id,
                "name": name,
                "exercise": task.subject.item,
                "why": task.why,
                "answer": task.answer,
                "out_of": task.subject.out_of,
                "model_answer": task.model_answer,
                "file": owned.file if owned else "",
                "ref": ref,
                **vars(task.typed),
            }
        )
    return rows


def write_rows(path: Path, rows: list[Row]) -> None:
    write_sheet(path, _COLUMNS.split(), rows, exact=("student_id", "credit_to"))


def absorb_sheet(path: Path, key: Key, state: State, graded: Mapping[str, Graded]) -> list[str]:
    """Take what was typed into `state`, all or nothing. Returns what the instructor should know."""
    rows = read_sheet(path, ["student_id", "exercise", "mark"])
    reader = _Reader(key, state, graded)
    edits: dict[str, tuple[Ruling, bool, str]] = {}
    faults = []
    for row in rows:
        if not any(row.get(x, "").strip() for x in ("mark", "comment", "credit_to", "ref")):
            continue
        try:
            ruling, is_edited = reader.read(row)
            other, was_edited, place = edits.get(ruling.subject.key, (ruling, False, ""))
            if is_edited and was_edited and other.typed != ruling.typed:
                raise InputError(f"This answer has another mark or comment in {place}.")
            if is_edited or not was_edited:
                edits[ruling.subject.key] = ruling, is_edited, row.place
        except ValueError as error:
            faults.append(f"{row.place}: {error}")
    if faults:
        more = [f"And {len(faults) - _MOST_FAULTS} more."] * (len(faults) > _MOST_FAULTS)
        advice = "Correct the sheet and run this again. It and the marks are as they were."
        raise InputError("\n".join([*faults[:_MOST_FAULTS], *more, advice]))
    for name, (ruling, _, _) in edits.items():
        state.rulings[name] = ruling
        if ruling.typed == Typed():
            del state.rulings[name]
    own_columns = {name for row in rows for name, text in row.items() if text}
    return [keep_copy(path)] if own_columns - set(_COLUMNS.split()) else []


class _Reader:
    def __init__(self, key: Key, state: State, graded: Mapping[str, Graded]) -> None:
        self._key, self._state, self._graded = key, state, graded
        self._register = Register(state)
        self._claims: list[list[Claim]] = []

    def read(self, row: SheetRow) -> tuple[Ruling, bool]:
        """The row's ruling, and whether the row differs from how it was issued."""
        item = re.sub(r"\s*\(\s*([a-z])\s*\)$", r" (\1)", row["exercise"].strip().casefold())
        issued = self._state.issued.get(row.get("ref", "").strip())
        if issued and not _is_same_id(row["student_id"], issued.student_id):
            if item == WHOLE == issued.subject.item:
                raise InputError(
                    "Its student_id was changed. To give the file to someone, use credit_to. "
                    "To add a row for another student, leave its ref empty."
                )
            issued = None
        if issued and issued.subject.item == item:
            subject, shown = issued.subject, issued.typed
        else:
            entry_id = issued.subject.entry if issued else self._entry_of(row["student_id"])
            subject, shown = self._subject(entry_id, item), Typed()
        typed = Typed(
            self._mark(row["mark"].strip(), subject),
            row.get("comment", shown.comment).strip(),
            self._credit(row.get("credit_to", shown.credit_to).strip(), subject),
        )
        # A cell that was issued empty and is still empty may be from an old copy of the sheet.
        stored = self._state.rulings.get(subject.key)
        if stored and typed == shown == Typed():
            return stored, False
        if stored and stored.subject.out_of == subject.out_of:
            blank = [x for x, v in vars(typed).items() if v in (None, "") and v == vars(shown)[x]]
            merged = replace(typed, **{x: vars(stored.typed)[x] for x in blank})
            return Ruling(subject, merged), typed != shown
        return Ruling(subject, typed), typed != shown

    def _subject(self, entry_id: str, item: str) -> Subject:
        known = subjects(self._key, entry_id, self._graded.get(entry_id, Graded()))
        if item not in known:
            raise InputError(f"There is no exercise {item!r}. Choose from {', '.join(known)}.")
        return known[item]

    def _entry_of(self, student_id: str) -> str:
        """The file that a row added by hand means: the one that counted when it was typed."""
        for claims in self._claims_then_and_now():
            listed = self._register.find(student_id)
            found = [x for x in claims if x.student and x.student == listed]
            found = found or [x for x in claims if fold_id(x.student_id) == fold_id(student_id)]
            found = found or [x for x in claims if _is_same_id(student_id, x.student_id)]
            if len(found) == 1 and student_id.strip():
                return found[0].entry_id
        raise InputError(f"{student_id!r} is not the student_id of one row in marks.csv.")

    def _claims_then_and_now(self) -> Iterator[list[Claim]]:
        if not self._claims:
            now = self._state.entries
            then = [entry for entry in now if entry.batch <= self._state.batch_in_sheet]
            self._claims = [find_claims(self._state, x, self._graded) for x in (then, now)]
        yield from self._claims

    def _mark(self, text: str, subject: Subject) -> Mark:
        if not text:
            return None
        if text.casefold() == "accept" and " " not in subject.item:
            return "accept"
        if text.casefold() == "ignore" and subject.item == WHOLE:
            return "ignore"
        wanted = f"Type a number from 0 to {subject.out_of:g}."
        try:
            mark = parse_number(text)
        except ValueError as error:
            raise InputError(f"The mark {error} {wanted}") from None
        if not 0 <= round(mark, 2) <= subject.out_of:
            raise InputError(f"The mark {text} is out of range. {wanted}")
        return abs(round(mark, 2))

    def _credit(self, text: str, subject: Subject) -> str:
        if text and subject.item != WHOLE:
            raise InputError(f"credit_to belongs in a row whose exercise is {WHOLE}.")
        student = self._register.find(text)
        if text and (self._register.is_stranger(student) or not tidy_id(text)):
            raise InputError(f"credit_to is {text!r}, which is nobody's ID on the roster.")
        return student.id if student else text


def _is_same_id(in_sheet: str, student_id: str) -> bool:
    """Allowing for what a spreadsheet does to zeros, long numbers and letters that it lacks."""
    text, known = (fold_id(x).lstrip("'0") for x in (in_sheet, student_id))
    shortened = re.fullmatch(r"(\d)[.,]?\d*e\+\d+", text)
    if shortened or "?" in text:
        return known.isdigit() if shortened else not known.isascii()
    return text == known
