"""Sheets of text that people open in Excel, edit and save again."""

import csv
import io
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from ..errors import InputError
from .grids import has_columns, open_grid
from .layout import guess_header

# A leading apostrophe keeps a cell as text. Each pattern allows for apostrophes that were there
# already, so that taking one off always restores the original. Where Excel's separator is the
# semicolon, a cell starts after each of those too.
_FORMULA = r"^(?='*[\s=+\-@＝＋－＠\ufeff])|(?<=;)(?='*[=+\-@])"
_CONVERTED = (
    r"(?:[\d.,($€£]|true$|false$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\D{0,6}\d)"
)
_GUARD = re.compile(rf"{_FORMULA}|^(?='+{_CONVERTED})", re.IGNORECASE)
_GUARD_EXACT = re.compile(rf"{_FORMULA}|^(?='*{_CONVERTED})", re.IGNORECASE)


class SheetRow(dict[str, str]):
    """A row's text by column name. `place` names the file and line, for messages."""

    place: str


def read_sheet(path: str | os.PathLike[str], columns: Sequence[str]) -> list[SheetRow]:
    """Every row as text, with the guards of `write_sheet` taken off. Nothing is converted.

    The `columns` must be there, in any letter case, and are keyed as spelt here. Other named
    columns come too. Read a typed mark with `parse_number`.
    """
    grid = open_grid(path, has_columns(columns))
    index = grid.header_index(has_columns(columns))
    table = grid.under(guess_header(grid) if index is None else index)
    names = {index: _unguard(name) for index, name in enumerate(table.names) if name}
    names |= {table.column(name): name for name in columns}
    rows = []
    for row in table.rows:
        rows.append(SheetRow({name: _unguard(row.cells[index]) for index, name in names.items()}))
        rows[-1].place = table.at(row)
    return rows


def write_sheet(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, str | float | None]],
    *,
    exact: Collection[str] = (),
) -> None:
    """Write a CSV file that Excel opens rightly and in which no text can run as a formula.

    Pass numbers as numbers; None or an absent key is an empty cell. In the `exact` columns, text
    that Excel would turn into a number or a date (007, 1e5, jan12) is guarded too: use it for the
    identifiers in a sheet that comes back edited.
    """
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_guard(name, False) for name in columns)
    writer.writerows([_guard(row.get(name), name in exact) for name in columns] for row in rows)
    replace_file(path, text.getvalue().encode("utf-8-sig", errors="backslashreplace"))


def replace_file(path: Path, content: bytes) -> None:
    """Write all of `content` or, if interrupted, leave the file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. If it is open in Excel, close it first."
        ) from None
    finally:
        if draft.exists():
            draft.unlink()


def _guard(value: str | float | None, exact: bool) -> str:
    if isinstance(value, str):
        return (_GUARD_EXACT if exact else _GUARD).sub("'", value)
    return "" if value is None else f"{value:.15g}"


def _unguard(text: str) -> str:
    return re.sub(
        r"(?:^|(?<=;))'", lambda mark: "" if _GUARD_EXACT.match(text, mark.start()) else "'", text
    )
