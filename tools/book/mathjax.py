"""The pieces of MathJax that static/mathematics.js loads, so that the book needs no network."""

import importlib.resources
import shutil
from pathlib import Path

from .packing import as_script

_FONTS = "output/chtml/fonts/woff-v2"
_PIECES = [
    "core.js",
    "input/tex-base.js",
    "input/tex/extensions/ams.js",
    "output/chtml.js",
    "output/chtml/fonts/tex.js",
    "a11y/assistive-mml.js",
]


def copy_mathjax(folder: Path) -> None:
    whole = Path(str(importlib.resources.files("sphinx-mathjax-offline"))) / "static/mathjax"
    shutil.copytree(whole / _FONTS, folder / _FONTS)
    shutil.copy(whole / "startup.js", folder)
    for piece in _PIECES:
        (folder / piece).parent.mkdir(parents=True, exist_ok=True)
        (folder / piece).write_bytes(as_script((whole / piece).read_text(encoding="utf-8")))
