"""Text files of rows and cells: decoding them, reading their records and writing them back."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..errors import InputError

# The code pages in which Excel saves a CSV file on Windows, and the smaller sets that they hold.
_CODE_PAGES = {f"cp{page}": f"cp{page}" for page in (874, 932, 949, *range(1250, 1258))}
_CODE_PAGES |= {"gb18030": "gb18030", "gb2312": "gb18030", "shift_jis": "cp932"}
_CODE_PAGES |= {"big5hkscs": "big5hkscs", "big5": "big5hkscs"}
_CODE_PAGES |= {"euc_kr": "cp949", "tis-620": "cp874", "iso8859-1": "cp1252", "iso8859-9": "cp1254"}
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
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if re.match(rb"[^\r\n]*\0", data):
        return None
    with suppress(UnicodeError):
        data.decode("utf-8")
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"

    import chardet

    # Only these lines tell code pages apart, and chardet reads no more than the start of its input.
    telling = b"\n".join(line for line in data.splitlines() if not line.isascii())
    scores: dict[str, float] = {}
    for guess in chardet.detect_all(telling[:100_000], ignore_threshold=True):
        with suppress(LookupError, UnicodeError):
            page = _CODE_PAGES[codecs.lookup(guess["encoding"] or "").name]
            data.decode(page)
            scores.setdefault(page, guess["confidence"] + _HEAD_START.get(page, 0))
    return max(scores, key=scores.__getitem__, default=None)
