import math

from tests.figures.driving import collected, drive
from tests.lessons.notebooks import for_lessons
from tools.book.frames import explorers_of
from tools.book.slides import prediction_before


@for_lessons()
def test_every_control_of_every_explorer_works_after_run_all(lesson):
    with collected() as figures:
        exec(compile(lesson.code, lesson.path.name, "exec"), {})
    explorers = [figure for figure in figures if figure.controls]
    assert len(explorers) == lesson.code.count("@explore(")
    for explorer in explorers:
        drive(explorer)


@for_lessons()
def test_the_book_can_hold_every_setting_and_ask_for_a_prediction(lesson):
    figures = explorers_of(lesson.path)
    assert len({figure.name for _, figure in figures}) == len(figures)
    for cell, figure in figures:
        assert math.prod(len(control.positions) for control in figure.inputs) <= 1500, figure.name
        assert not figure.inputs or prediction_before(lesson.notebook.cells, cell), figure.name
