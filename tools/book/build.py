"""Lay the book's sources out as they lie in the repository, so links hold, and run Sphinx."""

import multiprocessing
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Container
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat

from .frames import drawn
from .hosted import links_to, write_hosted
from .lessons import as_page
from .mathjax import copy_mathjax
from .reference import reference_page
from .search import scorer_script
from .slides import slides_page

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CACHE = ROOT / "build" / "frames"
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PARTS = {"Lecture 1": LESSONS[:7], "Lecture 2": LESSONS[7:17], "Going further": LESSONS[17:]}
MANUAL = [
    "students",
    "instructors",
    "course-sites",
    "marking",
    "grading",
    "writing-exercises",
    "library",
    "tables",
    "explorers",
    "reference",
    "book",
    "benchmarks",
    "contributing",
]


def build(out: Path, *, moving: Container[int] | None = None, address: str = "") -> bool:
    """Build the site. Only the lessons numbered in `moving`, if it is given, get their frames."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        _copy_manual(source)
        _write_lessons(source, moving, address.rstrip("/"))
        options = ["--fail-on-warning", "--quiet", "--doctree-dir", Path(scratch, "trees")]
        sphinx = subprocess.run([sys.executable, "-m", "sphinx", *options, source, out])
        return sphinx.returncode == 0


def _copy_manual(source: Path) -> None:
    for folder in ["docs", "examples"]:
        shutil.copytree(ROOT / folder, source / folder)
    for file in [HERE / "conf.py", ROOT / "CHANGELOG.md"]:
        shutil.copy(file, source)
    (source / "scorer.js").write_text(scorer_script(LESSONS), encoding="utf-8")
    shutil.copytree(HERE / "static", source / "static")
    copy_mathjax(source / "static/mathjax")
    (source / "docs/reference.rst").write_text(reference_page(), encoding="utf-8")

    contents = {part: [f"notebooks/{x.stem}" for x in lessons] for part, lessons in PARTS.items()}
    contents["Manual"] = [*(f"docs/{name}" for name in MANUAL), "CHANGELOG"]
    trees = [
        "\n".join(["```{toctree}", f":caption: {caption}", ":hidden:", *names, "```"])
        for caption, names in contents.items()
    ]
    title, _, rest = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n")
    rooms = " · ".join(f'<a href="{_slides_name(part)}">{part}</a>' for part in PARTS)
    ways = f"**[Start reading](notebooks/{LESSONS[0].name})**. For the lecture room: {rooms}."
    (source / "index.md").write_text("\n\n".join([title, ways, rest, *trees]), encoding="utf-8")


def _write_lessons(source: Path, moving: Container[int] | None, address: str) -> None:
    site = source / "site"  # Sphinx copies this folder as it is.
    (source / "notebooks").mkdir()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        jobs = {
            lesson: pool.submit(
                _write_lesson, lesson, source, moving is None or n in moving, address
            )
            for n, lesson in enumerate(LESSONS)
        }
    frames_of = {lesson: job.result() for lesson, job in jobs.items()}
    for part, lessons in PARTS.items():
        page = slides_page(part, {lesson: frames_of[lesson] for lesson in lessons})
        (site / _slides_name(part)).write_text(page, encoding="utf-8")
    (site / ".nojekyll").touch()  # Or GitHub Pages leaves out folders such as _static.
    if address:
        write_hosted(LESSONS, ROOT, site, address)


def _write_lesson(lesson: Path, source: Path, moving: bool, address: str) -> Path:
    frames = drawn(lesson, CACHE, moving=moving)
    page = as_page(lesson, frames, source / "site", links_to(lesson, address) if address else "")
    nbformat.write(page, source / "notebooks" / lesson.name)
    return frames


def _slides_name(part: str) -> str:
    return f"{part.lower().replace(' ', '-')}.html"
