"""What a notebook shows without being run: whose handout it is, its sections, its saved output."""

import re
from dataclasses import dataclass

from ...runner import Failure
from ..handout import ID_LINE, RECORDED_LINE
from ..notebook_file import Cell, NotebookFile

_DRAW = re.compile(r"""\bdraw\s*=\s*["']([0-9a-f]{16})["']""")
_TYPED_ID = re.compile(r"""^STUDENT_ID\s*=\s*["']?([^"'#\r\n]+)""", re.MULTILINE)
_SECTION = re.compile(r"\bhandout\.(?:question\(\s*(\d{1,4})|answers\()")
_SHOWN_ID = re.compile(
    re.escape(ID_LINE).replace(r"\{\}", "{}").format(r"(?:Exercise (\d{1,4})|Your answers)", "(.+)")
)
_RECORDED = re.compile(RECORDED_LINE.format(r"(answer\d+[a-z]?)", "(.+)"))


@dataclass(frozen=True)
class SavedAnswer:
    name: str
    receipt: str
    ran: int


@dataclass(frozen=True)
class SavedId:
    student_id: str
    exercise: int | None
    with_answer: bool


def wrong_notebook(notebook: NotebookFile, draw: str, title: str) -> str:
    """Why this is not a copy of the handout, or "" if it is."""
    draws = {found for source in notebook.code for found in _DRAW.findall(source)}
    if draw in draws:
        return ""
    if not draws:
        if any(map(_SECTION.search, notebook.code)):
            return "The cell that holds the questions was deleted or changed."
        return f"This is not the notebook of {title}."
    if any(cell.source.partition("\n")[0].strip() == f"# {title}" for cell in notebook.cells):
        return f"This is another drawing of {title}, with numbers that this key does not hold."
    return f"This is the notebook of another assignment, not of {title}."


def typed_id(notebook: NotebookFile) -> str:
    """The ID as it stands in the source, to name the owner of a notebook that cannot be run."""
    return next((x for source in notebook.code for x in _TYPED_ID.findall(source)), "")


def excerpt(text: str, length: int = 60) -> str:
    line = " ".join(text[: 10 * length].split())
    return f"“{line[:length]}{'…' * (len(line) > length)}”"


class Layout:
    def __init__(self, notebook: NotebookFile) -> None:
        self._code = [(n, x) for n, x in enumerate(notebook.cells, start=1) if x.kind == "code"]
        self.sections: dict[int, list[Cell]] = {}
        self.saved_answers: list[SavedAnswer] = []
        self.saved_ids: list[SavedId] = []
        section: list[Cell] = []
        for cell in notebook.cells:
            if cell.kind == "code" and (start := _SECTION.search(cell.source)):
                section = self.sections.setdefault(int(start[1] or 0), [])
            elif cell.source.strip():
                section.append(cell)
            self._read_output(cell)

    def cell_of(self, failure: Failure) -> Cell | None:
        known = failure.cell is not None and 0 <= failure.cell < len(self._code)
        return self._code[failure.cell or 0][1] if known else None

    def describe(self, failure: Failure) -> str:
        """Jupyter does not number cells, so the line that failed is quoted too."""
        if (cell := self.cell_of(failure)) is None:
            return failure.detail
        line = "".join(cell.source.split("\n")[failure.line - 1 : failure.line])
        position = self._code[failure.cell or 0][0]
        detail = failure.detail.strip()
        return (
            f"Cell {position} failed at {excerpt(line, 40)}: {detail}{'.' * (detail[-1:] != '.')}"
        )

    def _read_output(self, cell: Cell) -> None:
        lines = cell.shown.splitlines()
        answers = [SavedAnswer(x[1], x[2], cell.ran) for x in map(_RECORDED.fullmatch, lines) if x]
        self.saved_answers += answers
        self.saved_ids += [
            SavedId(x[2], int(x[1]) if x[1] else None, bool(answers))
            for x in map(_SHOWN_ID.fullmatch, lines)
            if x
        ]
