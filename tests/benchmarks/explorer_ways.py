"""The course's explorers, and each one's function under `interact`."""

import io
from contextlib import redirect_stdout

import ipywidgets
import matplotlib.pyplot as plt

from bayesbook.figures.headless import collect
from bayesbook.figures.sheet import GRIDS
from tests.lessons.notebooks import LESSONS

_GOLDEN = 0.618034


def load(wanted):
    """Run the lessons. Return the explorers with a slider whose names hold the wanted text."""
    explorers = {}
    for lesson in LESSONS:
        if wanted in lesson.path.stem or wanted in lesson.code:
            with collect() as figures, redirect_stdout(io.StringIO()):
                exec(compile(lesson.code, lesson.path.name, "exec"), {})
            for figure in figures:
                is_wanted = wanted in lesson.path.stem or wanted in figure.name
                if is_wanted and figure.panels and first_slider(figure):
                    explorers[f"{lesson.number:02} `{figure.name}`"] = figure
    return explorers


def first_slider(explorer):
    """The first slider on the page, if it is a plain one."""
    sliders = [control for control in explorer.inputs if "Slider" in type(control.widget).__name__]
    plain = ipywidgets.IntSlider | ipywidgets.FloatSlider
    return sliders[0] if sliders and isinstance(sliders[0].widget, plain) else None


def moves(explorer, count):
    """Up to so many values from all over the slider's range, each of which changes the picture."""
    slider = first_slider(explorer)
    values, before = [], explorer.frame().svg
    for turn in range(1, 4 * count):
        value = slider.positions[int(turn * _GOLDEN % 1 * len(slider.positions))].value
        after = explorer.frame({slider.name: value}).svg
        if after != before:
            values.append(value)
        if len(values) == count:
            break
        before = after
    return values


def with_explore(explorer):
    explorer.show()


def with_interact(explorer):
    """The same function at the same size, in pyplot's default style."""
    control = first_slider(explorer)
    columns, width, panel_height = GRIDS[explorer.panels]
    rows = explorer.panels // columns
    size = width / 75, (panel_height + 80) * rows / 75

    def draw(value):
        panels = plt.subplots(rows, columns, figsize=size, squeeze=False)[1]
        explorer.function(*panels.flat, **explorer.values | {control.name: value})
        plt.show()

    ipywidgets.interact(draw, value=control.widget)
