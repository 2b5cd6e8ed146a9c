"""Draw each explorer of a lesson at every setting of its controls, with its own function."""

import contextlib
import hashlib
import io
import itertools
import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import matplotlib as mpl
import nbformat

import bayesbook
from bayesbook.figures.explorer import Explorer
from bayesbook.figures.headless import collect
from bayesbook.figures.sheet import GRIDS

from .outlines import shortened
from .packing import as_script

INDEX = "figures.json"
_LIBRARY = Path(bayesbook.__file__).parent
_DRAWS_WITH = ["inference/**/*.py", "figures/*.py", "tables/*.py", "datasets/data/*.csv"]


@dataclass(frozen=True)
class Figure:
    """What a page says of an explorer or a picture before its frames are loaded."""

    cell: int
    name: str
    alt: str
    columns: int
    size: list[float]  # of the first picture, in points
    is_explorer: bool
    controls: list[dict[str, Any]]  # none, unless its frames were drawn


def drawn(lesson: Path, cache: Path, *, moving: bool) -> Path:
    """A folder with the lesson's frames, drawn now unless nothing has changed since last time.

    Unless it is `moving`, each explorer gets its starting picture alone.
    """
    shelf = cache / lesson.stem / ("moving" if moving else "still")
    folder = shelf / _digest(_code(lesson))
    if not (folder / INDEX).exists():
        shutil.rmtree(shelf, ignore_errors=True)
        folder.mkdir(parents=True)
        with narrow_panels():
            figures = [_store(folder, *found, moving=moving) for found in explorers_of(lesson)]
        (folder / INDEX).write_text(json.dumps(figures, default=vars), encoding="utf-8")
    return folder


def figures_in(folder: Path) -> list[Figure]:
    return [Figure(**fields) for fields in json.loads((folder / INDEX).read_bytes())]


def narrow_panels() -> contextlib.AbstractContextManager[object]:
    """A lone panel is drawn narrower than in Jupyter, so that its text is legible on a phone."""
    return mock.patch.dict(GRIDS, {1: (1, 400, 175)})


def explorers_of(lesson: Path) -> list[tuple[int, Explorer]]:
    """Run a lesson's cells. Return each explorer and picture, with the index of its cell."""
    found, namespace = [], {}
    for index, source in _code(lesson).items():
        with collect() as explorers, contextlib.redirect_stdout(io.StringIO()):
            exec(source, namespace)
        found += [(index, explorer) for explorer in explorers]
    return found


def _code(lesson: Path) -> dict[int, str]:
    cells = nbformat.read(lesson, as_version=4).cells
    return {index: cell.source for index, cell in enumerate(cells) if cell.cell_type == "code"}


def _digest(code: dict[int, str]) -> str:
    files = [path for pattern in _DRAWS_WITH for path in sorted(_LIBRARY.glob(pattern))]
    files += [Path(__file__).with_name(f"{name}.py") for name in ("frames", "outlines", "packing")]
    digest = hashlib.sha256(json.dumps([code, mpl.__version__]).encode())
    for path in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _store(folder: Path, cell: int, explorer: Explorer, *, moving: bool) -> Figure:
    controls = explorer.inputs if moving else []
    names = [control.name for control in controls]
    numbered: dict[str, int] = {}  # Frames share most of their elements, so each is stored once.
    frames = []
    for positions in itertools.product(*(control.positions for control in controls)):
        frame = explorer.frame({n: p.value for n, p in zip(names, positions, strict=True)})
        opening, *elements = _elements(frame.svg)
        numbers = [numbered.setdefault(element, len(numbered)) for element in elements]
        frames.append({"size": _size(opening), "elements": numbers, "printed": frame.printed})
    # In order, like elements lie together, where the compressor finds them.
    in_order = sorted(numbered, key=_kind)
    place = {numbered[element]: k for k, element in enumerate(in_order)}
    for stored in frames:
        stored["elements"] = [place[number] for number in stored["elements"]]
    data = {"elements": [shortened(element) for element in in_order], "frames": frames}
    (folder / f"{explorer.name}.js").write_bytes(as_script(data))
    first = explorer.frame()
    columns = GRIDS[explorer.panels][0] if explorer.panels else 1
    described = [_describe(control) for control in controls]
    size, is_explorer = _size(first.svg), bool(explorer.inputs)
    return Figure(cell, explorer.name, first.alt, columns, size, is_explorer, described)


def _elements(svg: str) -> list[str]:
    """The opening tag, the tag of the group that holds the drawing, and its elements."""
    *lines, group_end, _ = svg.splitlines()
    if group_end in lines:
        raise ValueError("The book shows one figure for each explorer.")
    return lines


def _size(svg: str) -> list[float]:
    box = svg.partition('viewBox="')[2].partition('"')[0]
    return [float(number) for number in box.split()[2:]]


def _kind(element: str) -> str:
    """The attributes after an element's outline: its colour, width and so on."""
    return element.rpartition(' d="')[2].partition('"')[2]


def _describe(control: Any) -> dict[str, Any]:
    values = [position.value for position in control.positions]
    is_slider = hasattr(control.widget, "step")
    if is_slider:
        start = min(range(len(values)), key=lambda k: abs(values[k] - control.start))
    else:
        start = values.index(control.start)
    kind = "slider" if is_slider else "list" if hasattr(control.widget, "options") else "checkbox"
    texts = [position.text for position in control.positions]
    return {"kind": kind, "label": control.label, "texts": texts, "start": start}
