"""The zip that Gradescope builds an autograder from."""

import io
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import bayesbook

from ...tables import replace_file
from ..assignments.key import KEY_NAME, load_key

ZIP_NAME = "autograder.zip"
_LEFT_OUT = {"__pycache__", "bank"}  # The bank holds solutions, and grading never needs it.


def export_to_gradescope(folder: Path) -> Iterator[str]:
    key = load_key(folder)
    package = Path(bayesbook.__file__).parent
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ["setup.sh", "run_autograder"]:
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # Unix, executable
            # Read as text, so that a checkout on Windows leaves no CR in a shell script.
            archive.writestr(script, (Path(__file__).parent / "scripts" / name).read_text("utf-8"))
        archive.write(folder / KEY_NAME, KEY_NAME)
        needed = [x for x in metadata.requires("bayesbook") or [] if "jupyterlab" not in x]
        archive.writestr("requirements.txt", "\n".join(needed))
        for path in sorted(package.rglob("*")):
            inside = path.relative_to(package.parent)
            if path.is_file() and not _LEFT_OUT.intersection(inside.parts):
                archive.writestr(inside.as_posix(), path.read_bytes())
    replace_file(folder / ZIP_NAME, packed.getvalue())

    by_hand = sum(
        x.points * rule.share
        for x in key.exercises
        for rule in x.variants[0].rules
        if not (rule.cases or x.full_marks)
    )
    yield f"Upload to Gradescope:  {folder / ZIP_NAME} (private: it holds the key)"
    yield f"Set its autograder points to {round(key.points - by_hand, 2):g}."
    if by_hand:
        yield f"Enable manual grading, with {round(by_hand, 2):g} for the written answers."
