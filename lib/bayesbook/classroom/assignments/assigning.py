"""`bayesbook assign`: check everything, and only then write."""

from collections.abc import Iterator
from pathlib import Path

from ...errors import InputError
from ...tables import replace_file
from ..files import encode, keep_copy, save
from ..handout import show_points
from . import freezing
from .key import KEY_NAME, Key, load_key
from .notebooks import handout_notebook, solutions_notebook
from .plan import read_plan
from .proof import prove_notebook

SOLUTIONS_NAME = "solutions.ipynb"


def assign(plan_path: Path, *, amend: bool = False) -> list[str]:
    """Make or amend the folder beside the plan. Returns the lines to tell the instructor."""
    folder = plan_path.with_suffix("")
    handout, solutions = folder / f"{folder.name}.ipynb", folder / SOLUTIONS_NAME
    if plan_path.suffix.lower() != ".toml" or handout.name.lower() == SOLUTIONS_NAME:
        raise InputError(f"Give the assignment's file a name such as hw1.toml, not {plan_path}.")
    if (folder / KEY_NAME).exists() != amend:
        raise InputError(
            f"There is no {folder / KEY_NAME} to amend. Leave out --amend."
            if amend
            else f"{folder} already has a key, which its handout needs. To correct the assignment "
            "and keep everyone's numbers, add --amend. If it has not been handed out, you can "
            f"delete {folder} and start again."
        )
    plan = read_plan(plan_path)
    old = load_key(folder) if amend else None
    key = freezing.amend(old, plan) if old else freezing.freeze(plan)
    prove_notebook(key)

    lines = list(_changes(old, key, folder)) if old else []
    for path, write in [(handout, handout_notebook), (solutions, solutions_notebook)]:
        if path.exists() and not (old and path.read_bytes() == write(old)):
            lines.append(keep_copy(path))
        replace_file(path, write(key))
    save(folder / KEY_NAME, key)  # Last, so that an interrupted run can simply be repeated.
    return [
        *lines,
        f"{key.title}: {len(key.exercises)} exercise(s), {show_points(key.points)}. "
        "The solutions earn full marks on every variant.",
        f"Hand out:       {handout}",
        f"Keep private:   {solutions}",
        f"Keep, back up:  {folder / KEY_NAME} (private too; grading needs it)",
    ]


def _changes(old: Key, new: Key, folder: Path) -> Iterator[str]:
    for before, after in zip(old.exercises, new.exercises, strict=True):
        if before.points != after.points:
            yield f"{after.id}: now {show_points(after.points)}, not {before.points:g}."
        if before.full_marks != after.full_marks:
            how = "everyone gets its marks" if after.full_marks else "its answers count again"
            yield f"{after.id}: {how}."
        for what, said in [("question", "wording"), ("rules", "marking or feedback")]:
            was, now = ([getattr(v, what) for v in x.variants] for x in (before, after))
            if encode(was) != encode(now):
                yield f"{after.id}: the {said} has changed."
    if encode(old) == encode(new):
        yield "Nothing has changed."
    yield (
        "Everyone keeps their numbers, and copies of the earlier handout are still graded. "
        f"To bring marks up to date, run: bayesbook grade {folder}"
    )
