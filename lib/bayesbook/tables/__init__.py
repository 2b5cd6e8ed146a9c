"""The one reader and writer of users' tables."""

from .atomic import replace_file
from .data_frames import read_table
from .numbers import parse_number
from .sheets import SheetRow, read_sheet, write_sheet

__all__ = [
    "SheetRow",
    "parse_number",
    "read_sheet",
    "read_table",
    "replace_file",
    "write_sheet",
]
