"""A page for the lecture room: each explorer alone, under the prediction that it answers."""

import re
from collections.abc import Mapping
from pathlib import Path

import nbformat

from .frames import figures_in
from .lessons import figure_html
from .markup import fill

_PREDICTION = re.compile(r"\*\*Predict first\.\*\*(.*)", re.DOTALL)


def prediction_before(cells: list[nbformat.NotebookNode], index: int) -> str:
    """The question in the last text before an explorer's cell, or "" if it asks none."""
    text = next(cell.source for cell in reversed(cells[:index]) if cell.cell_type == "markdown")
    found = _PREDICTION.search(text)
    return re.sub(r"\[([^]]+)\]\([^)\s]+\)", r"\1", found[1]).strip() if found else ""


def slides_page(title: str, frames_of: Mapping[Path, Path]) -> str:
    slides = []
    for lesson, frames in frames_of.items():
        cells = nbformat.read(lesson, as_version=4).cells
        slides += [
            {
                "lesson": cells[0].source.splitlines()[0].removeprefix("# "),
                "page": f"notebooks/{lesson.stem}.html",
                "prediction": prediction_before(cells, figure.cell),
                "figure": figure_html(figure, lesson, ""),
            }
            for figure in figures_in(frames)
            if figure.is_explorer
        ]
    return fill("slides.html", title=title, slides=slides)
