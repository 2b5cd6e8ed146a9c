"""The one reader of a notebook's bytes. It asks no more of the file than running it needs."""

import json
from dataclasses import dataclass
from typing import Any

from ..errors import InputError

_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"<": "a web page",
}


@dataclass(frozen=True)
class Cell:
    kind: str  # "code", "markdown" or "raw"
    source: str
    shown: str = ""  # the plain text of its saved outputs
    ran: int = 0  # its execution count, if it ran with no error before the file was saved


@dataclass(frozen=True)
class NotebookFile:
    cells: tuple[Cell, ...]
    metadata: dict[str, Any]

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.kind == "code"]


def read_notebook(data: bytes) -> NotebookFile:
    """Raises ValueError, naming the cause, for an empty or corrupt file or one of another kind."""
    start = data.lstrip()[:8]
    if not start:
        raise InputError("The file is empty.")
    for signature, description in _OTHER_FILES.items():
        if start.startswith(signature):
            raise InputError(f"The file is {description}, not a notebook (.ipynb).")
    try:
        content = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is damaged, or is not a notebook (.ipynb): {error}.") from None
    if not isinstance(content, dict) or not isinstance(content.get("cells"), list):
        raise InputError("The file is not a notebook (.ipynb): it has no cells.")
    try:
        cells = tuple(map(_cell, content["cells"]))
    except (AttributeError, KeyError, TypeError):
        raise InputError("The notebook is damaged: one of its cells cannot be read.") from None
    metadata = content.get("metadata")
    return NotebookFile(cells, metadata if isinstance(metadata, dict) else {})


def _cell(cell: dict[str, Any]) -> Cell:
    if cell["cell_type"] not in ("code", "markdown", "raw"):  # It may have held an answer.
        raise KeyError(cell["cell_type"])
    outputs = cell.get("outputs") or []
    texts = [_text(x.get("text") or x.get("data", {}).get("text/plain")) for x in outputs]
    count = cell.get("execution_count")
    failed = any(output.get("output_type") == "error" for output in outputs)
    return Cell(
        kind=_text(cell["cell_type"]),
        source=_text(cell.get("source")),
        shown="\n".join(filter(None, texts)),
        ran=count if isinstance(count, int) and not failed else 0,
    )


def _text(lines: str | list[str] | None) -> str:
    # JSON can hold half of a surrogate pair, which could not be written out again.
    return "".join(lines or "").encode(errors="replace").decode()
