"""Rows of text, and the table that lies under one of them."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import InputError
from .delimited import Delimited
from .separators import TOP_ROWS, HeaderTest


def fold(name: str) -> str:
    """A name as it is compared: letter case, spacing and the coding of accents do not count."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty. `source` is None for a sheet of a workbook."""

    place: str
    rows: list[Row]
    source: Delimited | None = None

    def at(self, row: Row) -> str:
        return f"{self.place}, {'line' if self.source else 'row'} {row.line}"

    def header_index(self, is_header: HeaderTest) -> int | None:
        """The first row that passes the test, short of a title that repeats a column's name."""
        top = enumerate(self.rows[:TOP_ROWS])
        sizes = {index: len(filled(row)) for index, row in top if is_header(row.cells)}
        return next((i for i, size in sizes.items() if 2 * size > max(sizes.values())), None)

    def under(self, index: int) -> "Table":
        """The table whose header is the row at `index`."""
        header, *body = self.rows[index:]
        width = len(header.cells)
        for row in body:
            if "".join(row.cells[width:]).strip() and not is_comment(row):
                raise InputError(
                    f"{self.at(row)} has {len(row.cells)} cells, but the header has {width}: "
                    f"{row.cells[:12]}. Put quotation marks round any value that holds the "
                    "separator, or give every column a name."
                )
            row.cells.extend([""] * (width - len(row.cells)))
        return Table(self.place, body, self.source, header=header)


@dataclass(frozen=True, kw_only=True)
class Table(Grid):
    """The rows under a header, each at least as long as the header."""

    header: Row

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in self.header.cells]

    def find(self, name: str) -> int | None:
        found = [index for index, each in enumerate(self.names) if fold(each) == fold(name)]
        exact = [index for index in found if self.names[index] == name]
        if len(found) > 1 and len(exact) != 1:
            raise InputError(
                f"{self.at(self.header)}: columns {found[0] + 1} and {found[1] + 1} are both "
                f"called {name!r}. Rename one of them."
            )
        return next(iter(exact or found), None)

    def column(self, name: str) -> int:
        index = self.find(name)
        if index is None:
            raise InputError(
                f"{self.place} has no column called {name!r}. Its columns are {listed(self.names)}."
            )
        return index


def listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name) for name in names if name)


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ")


def has_columns(names: Iterable[str]) -> HeaderTest:
    wanted = set(map(fold, names))
    return lambda cells: bool(wanted) and wanted <= set(map(fold, cells))
