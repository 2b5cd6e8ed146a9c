"""Filling marks into a copy of a downloaded gradebook."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from ...tables import parse_number, replace_file
from ...tables.delimited import Row
from ...tables.grids import Table, fold, listed
from ...tables.numbers import read_number
from .class_lists import Student, fits, open_class_list, site_of, students_in
from .mark_columns import find_column
from .names import Sender, Site, origin_of
from .roster import Roster

_WHERE_FROM = {
    "canvas": "Grades > Export",
    "moodle": "the assignment's Download grading worksheet",
    "blackboard": "Grade Center > Work Offline > Download",
}
_NO_MARK = {"", "-", "needs grading", "needs marking", "in progress"}
_ROUNDING = 0.005 + 1e-9  # Gradebooks show two decimals.

Mark = Mapping[str, str]


@dataclass
class Filled:
    """What was done to the column with this header. Each list holds sentences for the instructor.

    written     How many marks were put in.
    unchanged   How many were there already.
    kept        Excused, locked or different marks, which stay as they were.
    unmatched   Marks that fit no one row.
    pending     Work that was handed in but has no total yet.
    maximum     Set if the column's maximum is not `out_of`, or is not given.
    """

    column: str
    written: int = 0
    unchanged: int = 0
    kept: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    pending: list[str] = field(default_factory=list)
    maximum: str | None = None


def fill_gradebook(
    site: Site,
    gradebook: Path,
    destination: Path,
    *,
    title: str,
    marks: Iterable[Mark],
    column: str | None = None,
    scale: bool = False,
) -> Filled:
    """Write a copy of `gradebook` in which only empty cells of the assignment's column differ.

    `marks` are the rows of marks.csv, as text. The column is the one with this `title`, unless
    `column` gives another title, a whole header or its id. Where the column's maximum is not
    `out_of`, no mark is written, unless `scale` asks for them in proportion.
    """
    table = open_class_list(gradebook)
    if table.source is None:
        raise InputError(f"{gradebook.name} is a workbook. Download the gradebook as a CSV file.")
    if destination.exists() and destination.samefile(gradebook):
        raise InputError(f"The copy would replace {gradebook}. Choose another name for it.")
    _check_site(table, site)
    target = find_column(table, site, title, column)
    decimal = _decimal_mark(table, target.maximum, table.source.separator)
    maximum = _value(target.maximum, decimal)
    rows = {student: row for row, student in students_in(table, site)}
    report = Filled(table.names[target.index])
    if maximum is None:
        report.maximum = "The gradebook gives no maximum for the column. Check it on the site."

    changes = {}
    for student, mark in _match(marks, Roster(rows, site), report).items():
        total, out_of = _number(mark, "total"), _number(mark, "out_of")
        if maximum is not None and abs(maximum - out_of) > _ROUNDING:
            can_scale = scale and maximum > 0 and out_of > 0
            report.maximum = _about_maximum(maximum, out_of, can_scale)
            if not can_scale:
                continue
            total *= maximum / out_of
        row = rows[student]
        there = row.cells[target.index].strip()
        new = f"{total:.4f}".rstrip("0").rstrip(".").replace(".", decimal)
        if (old := _value(there, decimal)) is not None and abs(old - total) <= _ROUNDING:
            report.unchanged += 1
        elif fold(there) not in _NO_MARK:
            report.kept.append(f"{_who(mark)} keeps {there!r}, not the new mark of {new}.")
        elif site == "moodle" and _is_locked(row, target.index):
            report.kept.append(f"{_who(mark)} has a locked grade, so did not get {new}.")
        else:
            changes[row.line, target.index] = new
    report.written = len(changes)
    replace_file(destination, table.source.edited(changes))
    return report


def _check_site(table: Table, site: Site) -> None:
    if (actual := site_of(table)) not in (site, None):
        raise InputError(f"{table.place} comes from {str(actual).title()}, not {site.title()}.")
    if not fits(table, site):
        raise InputError(
            f"{table.place} is not a {site.title()} gradebook with students in it. Use the file "
            f"from {_WHERE_FROM[site]}. This one's columns are {listed(table.names)}."
        )


def _decimal_mark(table: Table, maximum: str, separator: str) -> str:
    """The site reads numbers back as it wrote them."""
    for cell in (maximum, *(cell for row in table.rows for cell in reversed(row.cells))):
        if match := re.fullmatch(r"\d+([.,])(\d\d?|\d{4,})", cell.strip()):
            return match[1]
    return "," if separator == ";" else "."


def _value(text: str, decimal: str) -> float | None:
    number = read_number(text, decimal)
    return float(number.value) if number and not number.unit else None


def _number(mark: Mark, name: str) -> float:
    try:
        return parse_number(mark[name])
    except ValueError as error:
        raise InputError(f"The {name} of {_who(mark)} cannot be used: {error}") from None


def _who(mark: Mark) -> str:
    who = mark["student_id"] or mark.get("file", "")
    return f"{mark['name']} ({who})" if mark.get("name") else who


def _is_locked(row: Row, grade: int) -> bool:
    """Moodle's "Grade can be changed" follows the maximum, and the workflow state if any."""
    return any(fold(cell) in ("no", "nein", "non") for cell in row.cells[grade + 2 : grade + 4])


def _about_maximum(maximum: float, out_of: float, scaled: bool) -> str:
    facts = f"The gradebook's column is out of {maximum:g}, and the marks are out of {out_of:g}"
    if scaled:
        return f"{facts}, so they were scaled."
    advice = ", or pass --scale" if maximum > 0 else ""
    return (
        f"{facts}, so none was filled in. "
        f"Set the maximum to {out_of:g} on the site and download it again{advice}."
    )


def _match(marks: Iterable[Mark], roster: Roster, report: Filled) -> dict[Student, Mark]:
    found = defaultdict(list)
    for mark in marks:
        if not mark["total"].strip():
            if mark.get("status") != "missing":
                report.pending.append(f"{_who(mark)} has no total yet.")
        elif student := _student(mark, roster):
            found[student].append(mark)
        else:
            report.unmatched.append(f"{_who(mark)}, with {mark['total']}, fits no one row.")
    matched = {}
    for student, own in found.items():
        if len({_number(mark, "total") for mark in own}) == 1:
            matched[student] = own[0]
        else:
            totals = " and ".join(mark["total"] for mark in own)
            report.unmatched.append(f"{_who(own[0])} has several marks, {totals}, so got none.")
    return matched


def _student(mark: Mark, roster: Roster) -> Student | None:
    """The site's own id decides where the file has one. Two signs that disagree decide nothing."""
    listed_as = roster.by_id(mark["student_id"])
    origin = origin_of(mark.get("file", ""))
    if not origin or not origin.sender or origin.site != roster.site:
        return listed_as
    if origin.site == "blackboard":
        if listed_as and fold(origin.label).endswith(f"_{fold(listed_as.site_id or '')}"):
            return listed_as
        parts = origin.label.split("_")
        endings = (Sender(origin.site, "_".join(parts[i:]), "") for i in range(1, len(parts)))
        sender = next(filter(None, map(roster.by_site_id, endings)), None)
    else:
        sender = roster.by_site_id(origin.sender)
    if sender and listed_as and fold(mark["student_id"]) not in map(fold, sender.identifiers):
        return None
    return sender
