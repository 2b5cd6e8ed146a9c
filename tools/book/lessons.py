"""Turn a stored lesson into a page whose explorers move and whose exercises check."""

import re
import shutil
from pathlib import Path

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from bayesbook.exercises import bank

from .exercises import variants_of
from .frames import Figure, figures_in
from .markup import fill
from .packing import as_script

SETS_EXERCISE = re.compile(
    r'^q(\d+) = exercise\("([a-z0-9-]+)"(?:, variant=(\d+))?\)$', re.MULTILINE
)
DATA = "live"  # the site's folder of frames and exercises


def as_page(lesson: Path, frames: Path, site: Path, links: str) -> NotebookNode:
    """The notebook for Sphinx. The data that its page loads is written into `site`."""
    notebook = nbformat.read(lesson, as_version=4)
    (site / DATA / lesson.stem).mkdir(parents=True)
    for script in frames.glob("*.js"):
        shutil.copy(script, site / DATA / lesson.stem)
    figures = figures_in(frames)
    cells, remaining = [], enumerate(notebook.cells)
    for index, cell in remaining:
        if cell.cell_type == "code" and (found := SETS_EXERCISE.search(cell.source)):
            next(remaining)  # its blanks
            cells.append(_raw(_exercise(found[1], found[2], found[3], lesson, site)))
            continue
        cells.append(_for_reading(cell))
        cells += [_raw(figure_html(x, lesson, "../")) for x in figures if x.cell == index]
    cells.insert(1, _raw(f'<p class="ways">{links} <span class="progress"></span></p>'))
    notebook.cells = cells
    return notebook


def figure_html(figure: Figure, lesson: Path, root: str) -> Markup:
    return fill("figure.html", figure=figure, source=f"{root}{DATA}/{lesson.stem}/{figure.name}.js")


def _for_reading(cell: NotebookNode) -> NotebookNode:
    """The cell without its stored pictures, and folded if it only imports or draws."""
    if cell.cell_type == "code":
        cell.outputs = [x for x in cell.outputs if "image/png" not in x.get("data", {})]
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
        if is_folded or "from bayesbook import" in cell.source:
            cell.metadata = {"tags": ["hide-input"]}
    return cell


def _exercise(number: str, exercise_id: str, variant: str | None, lesson: Path, site: Path) -> str:
    variants = variants_of(exercise_id, first=int(variant or 0))
    source = f"{DATA}/{lesson.stem}/exercise-{number}.js"
    (site / source).write_bytes(as_script(variants))
    return fill(
        "exercise.html",
        number=number,
        definition=bank.find(exercise_id),
        question=variants[0]["html"],
        source=f"../{source}",
    )


def _raw(html: str) -> NotebookNode:
    return new_markdown_cell(f"````{{raw}} html\n{html}\n````")
