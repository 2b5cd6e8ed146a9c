"""Text files of rows and cells: decoding them, reading their records and writing them back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..errors import InputError

# Unicode, and the code pages in which Excel saves a CSV file on Windows.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp874", "cp932", "cp949", "gb18030", "big5"]
ENCODINGS += [f"cp{page}" for page in range(1250, 1258)]
# A few accents fit several code pages almost equally. Western European is the likeliest of them.
_HEAD_START = {"cp1252": 0.01}
ONE_COLUMN = "\x1f"  # A separator that no table holds.


@dataclass(frozen=True)
class Delimited:
    """A decoded file, with all that is needed to write another like it."""

    name: str
    text: str
    encoding: str
    separator: str = ONE_COLUMN

    @property
    def declared_separator(self) -> str | None:
        """Excel takes the separator from a first line such as "sep=;"."""
        match = re.match(r'"?sep=([\t;,|])"?[\t;,|]*[\r\n]', self.text, re.IGNORECASE)
        return match[1] if match else None

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """The cells of each record, with the line on which it starts."""
        csv.field_size_limit(max(csv.field_size_limit(), len(self.text)))
        lines: Iterable[str] = io.StringIO(self.text, newline="")
        if self.separator == " ":
            lines = (line.strip() + "\n" for line in lines)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                if line > 1 or not self.declared_separator:
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error:
            raise InputError(
                f"{self.name}, line {line}: a quotation mark is not closed, or text follows the "
                "closing one. Correct it, or save the file again from a spreadsheet."
            ) from None

    def with_rows(self, rows: Iterable[Sequence[str]], *, quote_all: bool = False) -> bytes:
        """A file of these rows, with this one's separator and encoding."""
        text = io.StringIO()
        writer = csv.writer(
            text,
            delimiter=self.separator,
            quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL,
        )
        writer.writerows(rows)
        return text.getvalue().encode(self.encoding)


def decode(data: bytes, name: str, encoding: str | None) -> Delimited:
    """The text of a file, not yet split into columns."""
    encoding = encoding or _likeliest_encoding(data)
    try:
        return Delimited(name, data.decode(encoding or "").removeprefix("\ufeff"), encoding or "")
    except (UnicodeError, LookupError):
        raise InputError(
            f"{name} is not text in {repr(encoding) if encoding else 'a known encoding'}. Give its "
            'encoding, such as cp1250, or save it from a spreadsheet as "CSV UTF-8" or as .xlsx.'
        ) from None


def _likeliest_encoding(data: bytes) -> str | None:
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=ENCODINGS,
        compat_names=False,
    )
    best = max(guesses, key=lambda x: x["confidence"] + _HEAD_START.get(x["encoding"] or "", 0))
    return best["encoding"]
