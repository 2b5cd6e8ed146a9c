"""The commands of docs/instructors.md, run in order, and the examples that it points to."""

import shlex
import shutil

import pytest

from tests.classroom.homework import Homework, bayesbook, read_csv
from tests.classroom.submissions import Work, write_canvas_class
from tests.test_docs import ROOT, blocks

PAGE = ROOT / "docs/instructors.md"


def test_the_page_leads_from_a_plan_to_a_filled_gradebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    homework = Homework(tmp_path)
    homework.plan.write_text(blocks(PAGE, "toml")[0], encoding="utf-8")
    for line in "".join(blocks(PAGE, "sh")).splitlines():
        _, command, *arguments = shlex.split(line)
        if "submissions.zip" in arguments:
            works = {x: Work(homework.folder / "solutions.ipynb", x) for x in ["007", "008"]}
            works["008"].answer({1: "answer1 = 0"})
            works = {x: work.run_all() for x, work in works.items()}
            write_canvas_class(tmp_path, works, title="Homework 1", points=5)
        elif line == "bayesbook grade hw1":
            for row in read_csv(homework.sheet):
                homework.type_in({"ref": row["ref"]}, mark=row["out_of"])
        bayesbook(command, *arguments)
    filled = read_csv(homework.results / "upload/gradebook.csv")
    assert {x["SIS User ID"]: x["Homework 1 (77)"] for x in filled} == {"007": "5", "008": "4"}
    assert (homework.folder / "autograder.zip").exists()


@pytest.mark.parametrize("name", ["hw1", "hw2", "quiz"])
def test_a_ready_assignment_can_be_set(name, tmp_path):
    examples = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    assert "full marks on every variant" in bayesbook("assign", examples / f"{name}.toml")
