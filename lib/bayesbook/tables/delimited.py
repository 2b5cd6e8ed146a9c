"""Text files whose cells are set apart by commas, semicolons, tabs or bars."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from ..errors import InputError
from .numbers import is_missing, is_number, is_quantity

# Excel's three encodings, strictest first. A free guess among all code pages garbles short files.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = "\t;,|"
ONE_COLUMN = "\x1f"  # A separator that no table holds.
TOP_ROWS = 200  # The separator and the header are judged from this many rows.

HeaderTest = Callable[[list[str]], bool]


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool


@dataclass(frozen=True)
class Delimited:
    """A decoded file, with all that is needed to write it back as it was."""

    name: str
    text: str
    encoding: str
    bom: str
    separator: str = ONE_COLUMN

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The cells of each record, with the line on which it starts."""
        csv.field_size_limit(max(csv.field_size_limit(), len(self.text)))
        lines = io.StringIO(self.text, newline="")
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                if line > 1 or not _declared_separator(self.text):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            raise InputError(
                f"{self.name}, line {line}: a quotation mark is not closed, or text follows the "
                "closing one. Correct it, or save the file again from a spreadsheet."
            ) from None

    def edited(self, changes: Mapping[tuple[int, int], str]) -> bytes:
        """The file with new numbers at these (line, column) places and no other byte changed."""
        starts = [0, 0, *(end.end() for end in re.finditer(r"\r\n?|\n", self.text))]
        field = re.compile(rf' *"(?:[^"]|"")*+"|[^{self.separator}\r\n]*')
        pieces, copied = [self.bom], 0
        for (line, column), value in sorted(changes.items()):
            *before, cell = islice(self._fields(field, starts[line]), column + 1)
            index = len(before)  # Less than `column` if the row stops short of it.
            if self.separator in value or (index == column and cell[0].endswith('"')):
                value = f'"{value}"'
            start = cell.start() if index == column else cell.end()
            pieces += [self.text[copied:start], self.separator * (column - index), value]
            copied = cell.end()
        return "".join([*pieces, self.text[copied:]]).encode(self.encoding)

    def _fields(self, field: re.Pattern[str], position: int) -> Iterator[re.Match[str]]:
        while cell := field.match(self.text, position):
            yield cell
            if not self.text.startswith(self.separator, cell.end()):
                return
            position = cell.end() + 1


def decode(data: bytes, name: str) -> Delimited:
    """The text of a file, not yet split into columns."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or re.match(r"[^\r\n]*\0", str(match)):
        raise InputError(
            f"{name} is not text in an encoding that can be read. "
            'Save it from a spreadsheet as "CSV UTF-8" or as .xlsx.'
        )
    byte_order = "_be" if data.startswith(codecs.BOM_UTF16_BE) else "_le"
    encoding = match.encoding + (byte_order if match.encoding == "utf_16" else "")
    return Delimited(name, str(match).removeprefix("\ufeff"), encoding, "\ufeff" * match.bom)


def split(file: Delimited, is_header: HeaderTest, decimal: str | None) -> Delimited:
    """The file with the separator that shows its header and best divides its rows."""
    if declared := _declared_separator(file.text):
        return replace(file, separator=declared)
    tops = {each: _top(replace(file, separator=each)) for each in SEPARATORS + ONE_COLUMN}
    with_header = {each: top for each, top in tops.items() if any(map(is_header, top))}
    choices = with_header or tops
    lines = [cells[0] for cells in choices.get(ONE_COLUMN, [])]
    if _is_one_column_of_numbers(lines, decimal, file.name):
        return file
    best = max(choices, key=lambda each: _regularity(choices[each]))
    return replace(file, separator=best)


def _declared_separator(text: str) -> str | None:
    match = re.match(r'"?sep=([\t;,|])"?[\t;,|]*[\r\n]', text, re.IGNORECASE)
    return match[1] if match else None


def _top(file: Delimited) -> list[list[str]]:
    rows = []
    with suppress(ValueError):  # Quotes often look broken under the wrong separator.
        for _, cells in islice(file.records(), TOP_ROWS):
            if "".join(cells).strip():
                rows.append(cells)
    return rows


def _regularity(rows: list[list[str]]) -> tuple[float, int]:
    """High when many rows have one width and their cells are whole numbers, not pieces of them."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    numbers = sum(sum(map(is_number, cells)) / len(cells) for cells in rows if len(cells) > 1)
    return max(widths.values(), default=0) + numbers, len(rows)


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
