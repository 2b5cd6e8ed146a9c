"""Reading the user's own data."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..errors import InputError
from .columns import convert
from .delimited import Row
from .grids import Grid, Table, filled, has_columns, open_grid
from .layout import guess_header, without_footer
from .numbers import MARKS, is_quantity

if TYPE_CHECKING:
    import pandas as pd


def read_table(
    path: str | os.PathLike[str],
    columns: Iterable[str] | None = None,
    *,
    sheet: str | int | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Your own CSV, TSV or Excel file, of up to 25 MB, as a table.

        speeds = read_table("my.csv", columns=["speed"])["speed"]

    `columns` are found in any letter case and come back as you spelt them. Without it you get
    them all. Titles, empty rows, and notes or totals at the foot are left out. An empty cell or
    "NA" becomes NaN, and "5%" becomes 0.05. Codes such as "007" stay text. One column of numbers
    needs no header: it takes the name that you ask for, or else "value".

    Where the file could mean two things, a ValueError names the line and the fix. That may be to
    pass `sheet` (its name, or its position from 0) or `decimal` ("." or ",").
    """
    import pandas as pd

    if decimal not in (None, *MARKS):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}.')
    names = [columns] if isinstance(columns, str) else [] if columns is None else list(columns)
    names = list(map(str, names))
    grid = open_grid(path, has_columns(names), sheet=sheet, decimal=decimal)
    table = _table(grid, names)
    positions = {name: table.column(name) for name in names}
    table = without_footer(table)
    if not table.rows:
        raise InputError(f"{table.place} has a header but no data under it.")
    positions = positions or _used_columns(table)
    return pd.DataFrame({name: convert(table, index, decimal) for name, index in positions.items()})


def _table(grid: Grid, names: list[str]) -> Table:
    index = grid.header_index(has_columns(names))
    if index is not None:
        return grid.under(index)
    index = guess_header(grid)
    first = grid.rows[index]
    numbers = [cell for cell in first.cells if is_quantity(cell)]
    if len(numbers) == len(filled(first)) == 1:
        name = names[0] if names else "value"
        header = Row(first.line, [name if cell.strip() else "" for cell in first.cells], False)
        return replace(grid, rows=[header, *grid.rows[index:]]).under(0)
    years = all(re.fullmatch(r"\s*(19|20)\d\d\s*", cell) for cell in numbers)
    if not years or len(numbers) == len(filled(first)):
        raise InputError(
            f"{grid.at(first)} should name the columns, but holds numbers: {filled(first)[:12]}. "
            "Add a header above it or, if those are the names, ask for them with columns=[...]. "
            'For one column with decimal commas, pass decimal=",".'
        )
    return grid.under(index)


def _used_columns(table: Table) -> dict[str, int]:
    return {
        name or f"column {index + 1}": table.column(name) if name else index
        for index, name in enumerate(table.names)
        if name or any(row.cells[index].strip() for row in table.rows)
    }
