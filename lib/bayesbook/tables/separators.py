"""Finding what parts the columns of a text file: tabs, semicolons, commas, bars or spaces."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from ..errors import InputError
from .delimited import ONE_COLUMN, Delimited
from .numbers import is_missing, is_number, is_quantity

TOP_ROWS = 200  # The separator and the header are judged from this many rows.
# How R's first or second line begins. No other separator allows it.
_QUOTED_THEN_SPACE = re.compile(r'("[^"\n]*"\r?\n)?"[^"\n]*" +[^\s,;|]')
HeaderTest = Callable[[list[str]], bool]


def find_separator(file: Delimited, is_header: HeaderTest, decimal: str | None) -> str:
    """The separator that shows the file's header and best divides its rows."""
    if file.declared_separator:
        return file.declared_separator
    if _QUOTED_THEN_SPACE.match(file.text):
        return " "
    tops = {each: _top(replace(file, separator=each)) for each in f"\t;,| {ONE_COLUMN}"}
    choices = {each: top for each, top in tops.items() if any(map(is_header, top))} or tops
    if _is_parted_by_spaces(choices.pop(" ", []), file.name):
        return " "
    lines = [cells[0] for cells in choices.get(ONE_COLUMN, [])]
    if _is_one_column_of_numbers(lines, decimal, file.name):
        return ONE_COLUMN
    return max(choices, key=lambda each: _regularity(choices[each]), default=" ")


def _top(file: Delimited) -> list[list[str]]:
    rows = []
    with suppress(InputError):  # Quotes often look broken under the wrong separator.
        for _, cells in islice(file.records(), TOP_ROWS):
            if "".join(cells).strip():
                rows.append(cells)
    return rows


def _regularity(rows: list[list[str]]) -> tuple[float, int]:
    """High when many rows have one width and their cells are whole numbers, not pieces of them."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    numbers = sum(sum(map(is_number, cells)) / len(cells) for cells in rows if len(cells) > 1)
    if _leaves_header_whole(rows):
        numbers = 0
    return max(widths.values(), default=0) + numbers, len(rows)


def _leaves_header_whole(rows: list[list[str]]) -> bool:
    """Whether the line above the first numbers is not divided, as when "a;1,5" is cut at ","."""
    for above, cells in pairwise(rows):
        if len(cells) > 1 and any(map(is_number, cells)):
            return len(above) == 1 and bool(re.search(r"[\t;|]", above[0]))
    return False


def _is_one_column_of_numbers(lines: list[str], decimal: str | None, name: str) -> bool:
    """Tells a column with decimal commas from two columns of whole numbers."""
    first = next((index for index, line in enumerate(lines) if is_quantity(line)), len(lines))
    body = [line for line in lines[first:] if not is_missing(line)]
    numbers = [line for line in body if is_quantity(line)]
    header = lines[first - 1] if first else ""
    if 2 * len(numbers) <= len(body) or re.search(r"[\t;|]", header):
        return False
    commas = {"," in line for line in numbers}
    if decimal == "," or True not in commas or (header and "," not in header):
        return True
    if False not in commas or not header:
        return False in commas
    if decimal is None:
        raise InputError(
            f"{name}: under {header!r}, some lines have a comma and some do not. If this is one "
            'column with decimal commas, pass decimal=",". If it is two columns, pass decimal=".".'
        )
    return False


def _is_parted_by_spaces(rows: list[list[str]], name: str) -> bool:
    """Whether most rows are equally many words, with a number among them and no other separator."""
    data = [cells for cells in rows if any(map(is_number, cells)) and not _has_separator(cells)]
    if not data:
        return False
    width, count = Counter(map(len, data)).most_common(1)[0]
    if width < 2 or 2 * count < len(rows) - 2 or len(rows) < 2:
        return False
    first = next(index for index, cells in enumerate(rows) if len(cells) == width and cells in data)
    header, body = rows[first - 1] if first else rows[0], rows[first:]
    if _has_separator(header) or 2 * count < len(body):
        return False
    if len(header) == width:
        return True
    if all(is_number(" ".join(cells)) and is_number(cells[-1]) for cells in body):
        raise InputError(
            f"{name}: under {' '.join(header)!r}, {' '.join(body[0])!r} could be one number or "
            "several. Take the spaces out of the numbers, or name each column with one word."
        )
    # R gives no header to its row names, which all differ.
    has_row_names = len(header) == width - 1 and len({cells[0] for cells in body}) == len(body)
    return has_row_names and any(is_number(cell) for cells in body for cell in cells[1:])


def _has_separator(cells: list[str]) -> bool:
    return any(re.search(r"[\t;|]|,(?!\d)|(?<!\d),|,.*,", cell) for cell in cells)
