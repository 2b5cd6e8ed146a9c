"""Telling a table's header and data from the titles above and the notes and totals below."""

import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal

from ..errors import InputError
from .delimited import TOP_ROWS, Row
from .grids import Grid, Table, filled, fold, is_comment
from .numbers import MARKS, is_missing, is_number, is_quantity, read_number

_SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|mean|average|avg|median|sd|st\.? ?dev|std|standard deviation"
    r"|variance|count|min|max|summe|gesamt|mittelwert|somme|moyenne|promedio|totale|totaal)"
    r" ?(\(.*\))? ?[:=]?"
)
_NOTE = re.compile(r"[*†©]|# |(sources?|notes?|total|quelle) ?:|(generated|exported|printed) ")


def guess_header(grid: Grid) -> int:
    """The row that names the columns or, in a table with no such row, the first row of data."""
    top = grid.rows[:TOP_ROWS]
    sizes = [0 if is_comment(row) else len(filled(row)) for row in top]
    numeric = [any(map(is_quantity, row.cells)) and not is_comment(row) for row in top]
    # A row of numbers says more about the table's width than a line of prose does.
    counts = Counter(size for size, number in zip(sizes, numeric, strict=True) if number)
    counts = counts or Counter(size for size in sizes if size > 1) or Counter([1])
    width = max(counts, key=lambda size: (counts[size], size))
    if width == 1 and True in numeric and max(sizes[: numeric.index(True) + 1]) == 1:
        return _header_of_one_column(top[: numeric.index(True)])
    first = next((i for i, size in enumerate(sizes) if size >= max(width, min(2, max(sizes)))), 0)
    # A header that leaves some columns unnamed is less full than its data.
    for index in reversed(range(first)):
        no_corner = not top[index].cells[0] and bool(top[first].cells[0])
        if numeric[first] and _is_labels(top[index]) and (sizes[index] > 1 or no_corner):
            return index
        if no_corner and 1 < sizes[index] == sizes[first] - 1:
            return index
    if numeric[first + 1 : first + 3] == [False, True] and sizes[first + 1] >= width:
        title_holds_separator = top[first + 1].after_gap or numeric[first]
        return first + 1 if title_holds_separator and _is_labels(top[first + 1]) else first
    return first


def _header_of_one_column(above: list[Row]) -> int:
    """Of the rows above the first number, the last might be a spoilt value and not the header."""
    labels = [index for index, row in enumerate(above) if _is_labels(row) and not is_comment(row)]
    while len(labels) > 1:
        before, last = above[labels[-2]], above[labels[-1]]
        under_title = last.after_gap or len(filled(before)[0].split()) > 2
        if under_title and not re.search(r"^#|^-?inf$|\d[.,]\d", fold(filled(last)[0])):
            break
        labels.pop()
    return labels[-1] if labels else len(above)


def _is_labels(row: Row) -> bool:
    return not any(is_quantity(cell) or is_missing(cell) for cell in filled(row))


def is_footer(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(fold(text)) or _NOTE.match(fold(text)))


def without_footer(table: Table) -> Table:
    """The table less its units, comments, closing notes and totals. Refuses a doubtful total."""
    names = list(map(fold, table.names))
    rows = [row for row in table.rows if not is_comment(row)]
    if rows and (list(map(fold, rows[0].cells)) == names or _is_units(rows[0])):
        del rows[0]
    end = len(rows)
    while end > 1 and (_is_note(rows[end - 1]) or _summary_label(rows[end - 1])):
        end -= 1
    body, set_apart = rows[:end], False
    for row in rows[end:]:
        set_apart = set_apart or row.after_gap
        if set_apart or (is_footer(filled(row)[0]) and len(filled(row)) == 1):
            continue
        if _label_is_out_of_place(row, body) or (_summary_label(row) and _adds_up(row, body)):
            set_apart = True
        elif _summary_label(row):
            raise _doubtful_total(table, row)
        else:
            body.append(row)
    last_stands_alone = [row for row in body[1:] if row.after_gap] == body[-1:]
    if len(body) > 3 and last_stands_alone and _adds_up(body[-1], body[:-1]):
        raise _doubtful_total(table, body[-1])
    for row in body:
        if fold(row.cells[0]) == names[0] and list(map(fold, row.cells)) == names:
            raise InputError(
                f"{table.at(row)} repeats the header. If all the rows belong to one table, "
                "delete it. If not, save each table as a file of its own."
            )
        if "total" in row.cells[0].casefold() and _summary_label(row):
            raise _doubtful_total(table, row)
    return replace(table, rows=body)


def _doubtful_total(table: Table, row: Row) -> InputError:
    return InputError(
        f"{table.at(row)} looks like a summary of other rows: {filled(row)[:12]}. If it is, delete "
        "it. If it is data, give it another label and leave no empty row above it."
    )


def _is_units(row: Row) -> bool:
    return all(re.fullmatch(r"-|\(\D.*\)|\[\D.*\]", cell.strip()) for cell in filled(row))


def _is_note(row: Row) -> bool:
    first, *rest = filled(row)
    if _NOTE.match(fold(first)):
        return not rest or row.after_gap or not any(map(is_number, rest))
    return not rest and len(first.split()) > 2 and not re.match(r"\W*\d", first)


def _summary_label(row: Row) -> bool:
    label = next((cell for cell in filled(row) if not is_number(cell)), "")
    return bool(_SUMMARY.fullmatch(fold(label))) and any(map(is_number, row.cells))


def _label_is_out_of_place(row: Row, body: list[Row]) -> bool:
    """Whether the row has words in a column that holds none above it, in a table of several."""
    column = next(i for i, cell in enumerate(row.cells) if cell.strip() and not is_number(cell))
    above = [each.cells[column] for each in body]
    if not all(is_number(cell) or is_missing(cell) for cell in above):
        return False
    return len(row.cells) > 1 and (_summary_label(row) or any(map(is_number, above)))


def _adds_up(row: Row, body: list[Row]) -> bool:
    """Whether a number in the row is its column's sum or, under a label, its mean."""
    for column, cell in enumerate(row.cells):
        for mark in MARKS:
            stated = read_number(cell, mark)
            above = [n.value for each in body if (n := read_number(each.cells[column], mark))]
            if not stated or not stated.value or not above:
                continue
            targets = [sum(above, Decimal())]
            if _summary_label(row):
                targets.append(targets[0] / len(above))
            last_digit = Decimal(1).scaleb(int(stated.value.as_tuple().exponent))
            slack = max(last_digit / 2, abs(stated.value) / 10**9)
            if any(abs(stated.value - target) <= slack for target in targets):
                return True
    return False
