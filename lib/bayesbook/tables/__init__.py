"""The one reader and writer of users' tables."""

from .numbers import parse_number
from .sheets import SheetRow, read_sheet, replace_file, write_sheet
from .table import read_table

__all__ = [
    "SheetRow",
    "parse_number",
    "read_sheet",
    "read_table",
    "replace_file",
    "write_sheet",
]
