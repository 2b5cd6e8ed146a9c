"""A reader's own file, for the lessons that end with one."""

from pathlib import Path

import openpyxl


def save_table(contents):
    """Save bytes as a CSV file, or rows as a workbook, in the current folder. Return its name."""
    if isinstance(contents, bytes):
        Path(name := "mes données.csv").write_bytes(contents)
        return name
    book = openpyxl.Workbook()
    for row in contents:
        book.active.append(row)
    book.save(name := "my data.xlsx")
    return name
