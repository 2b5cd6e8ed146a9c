"""The script that ranks the results of the book's search."""

import json
from pathlib import Path

import nbformat


def scorer_script(lessons: list[Path]) -> str:
    texts = {f"notebooks/{lesson.stem}": _title_and_text(lesson) for lesson in lessons}
    ranking = Path(__file__).with_name("scorer.js").read_text(encoding="utf-8")
    return f"const LESSON_TEXTS = {json.dumps(texts)};\n{ranking}"


def _title_and_text(lesson: Path) -> list[str]:
    cells = nbformat.read(lesson, as_version=4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return [" ".join(part.split()) for part in prose.lower().split("\n", 1)]
