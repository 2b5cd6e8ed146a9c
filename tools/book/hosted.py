"""Lessons for Colab and university hubs: copies that install bayesbook from the book's own site."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from bayesbook.classroom.assignments.notebooks import install_code

FOLDER = "hosted"
# Colab opens a notebook from GitHub, but not from any other address.
_GITHUB_PAGES = re.compile(r"https://([\w-]+)\.github\.io(?:/([\w.-]+))?", re.IGNORECASE)
_BRANCH = "colab"  # where .github/workflows/pages.yml puts these lessons


def write_hosted(lessons: list[Path], project: Path, site: Path, address: str) -> None:
    (site / FOLDER).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", scratch]
        subprocess.run(command, cwd=project, check=True, capture_output=True)
        wheel = Path(shutil.copy(next(Path(scratch).glob("*.whl")), site / FOLDER))
    for lesson in lessons:
        notebook = nbformat.read(lesson, as_version=4)
        code = install_code(f"{address}/{FOLDER}/{wheel.name}")
        notebook.cells.insert(0, new_code_cell(code, id="install"))
        nbformat.write(notebook, site / FOLDER / lesson.name)


def links_to(lesson: Path, address: str) -> str:
    """The sentence, in HTML, that offers a lesson as a notebook."""
    download = f'<a href="../{FOLDER}/{lesson.name}" download>download it</a>'
    if found := _GITHUB_PAGES.fullmatch(address):
        repository = f"{found[1]}/{found[2] or f'{found[1]}.github.io'}"
        colab = f"https://colab.research.google.com/github/{repository}/blob/{_BRANCH}"
        opening = f'<a href="{colab}/{lesson.name}">open it in Colab</a>'
        return f"To run this lesson’s code, {opening}, or {download} for a Jupyter hub."
    return f"To run this lesson’s code, {download} and upload it to Colab or a Jupyter hub."
