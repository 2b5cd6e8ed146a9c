"""Every decimal in a lesson's prose is one that the lesson computes.

It must be the rounding of a number in the code cells around it, or repeat an earlier decimal.
Where its neighbour in the last place would pass too, that proves nothing. The cell then ends with
a comment that says where it comes from: <!-- 0.94 = polymer.sd; 2.4 = 100 * tail -->.
"""

import re

import pytest

from tests.figures.driving import collected
from tests.lessons.notebooks import SETS_EXERCISE, for_lessons

DECIMAL = re.compile(r"(?<![\w.])(\d+\.\d+)(?!\.?\d)(\\?%)?")
NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
LINK = re.compile(r"\]\([^)\s]+\)")
SOURCES = re.compile(r"<!--(.*?)-->", re.DOTALL)
CELLS_BEFORE, CELLS_AFTER = 3, 1


def with_neighbours(text):
    """The decimal, between those that are one lower and one higher in its last place."""
    places = len(text.partition(".")[2])
    return [f"{float(text) + step * 10**-places:.{places}f}" for step in (-1, 0, 1)]


def rounds_to(number, text):
    return abs(abs(number) - float(text)) <= 0.5001 * 10.0 ** -len(text.partition(".")[2])


def unsupported(markdown, numbers, stated, namespace):
    """The decimals of one cell that are wrong, or that nothing vouches for."""
    decimals = DECIMAL.findall(LINK.sub("]", SOURCES.sub("", markdown)))
    claims = [claim for found in SOURCES.findall(markdown) for claim in found.split(";")]
    sources = {text.strip(): code.strip() for text, code in (c.split("=", 1) for c in claims)}
    problems = [
        f"{text} is not {code}, or is not in the cell"
        for text, code in sources.items()
        if text not in dict(decimals) or not rounds_to(eval(code, namespace), text)
    ]
    for text, percent in dict.fromkeys(decimals):
        candidates = [*numbers, *(100 * x for x in numbers)] if percent else numbers
        fits = [
            near in stated or any(rounds_to(x, near) for x in candidates)
            for near in with_neighbours(text)
        ]
        if text not in sources and fits != [False, True, False]:
            problems.append(text)
    return problems


@pytest.mark.parametrize(
    ("markdown", "is_sound"),
    [
        ("about 31.96.", True),
        ("about 31.95.", False),
        ("about 31.97.", False),
        (r"$2.4\%$", True),
        ("2.4 cm", False),
        ("as before, 5.25", True),
        ("as before, 5.26", False),
        ("0.6 cm", False),
        ("0.6 cm <!-- 0.6 = sd -->", True),
        ("0.7 cm <!-- 0.6 = sd -->", False),
        ("0.7 cm <!-- 0.7 = sd -->", False),
    ],
)
def test_a_decimal_needs_a_source_that_its_neighbours_lack(markdown, is_sound):
    problems = unsupported(markdown, [31.9592, 0.02396, 0.571, 0.7], {"5.25"}, {"sd": 0.571})
    assert (problems == []) == is_sound


def numbers_in(cell):
    texts = [cell.source, *(o.get("text") or o.data["text/plain"] for o in cell.outputs)]
    return [float(text) for text in NUMBER.findall("\n".join(texts))]


def numbers_around(cells, index):
    def is_evidence(cell):  # An exercise's numbers would match by chance.
        is_exercise = SETS_EXERCISE.search(cell.source) or ".check(" in cell.source
        return cell.cell_type == "code" and not is_exercise

    before, after = [list(filter(is_evidence, part)) for part in (cells[:index], cells[index:])]
    return [x for cell in before[-CELLS_BEFORE:] + after[:CELLS_AFTER] for x in numbers_in(cell)]


@for_lessons()
def test_every_decimal_in_the_prose_is_computed(lesson):
    cells, namespace, stated, problems = lesson.notebook.cells, {}, set(), {}
    with collected():
        for index, cell in enumerate(cells):
            if cell.cell_type == "code":
                exec(cell.source, namespace)
                continue
            if found := unsupported(cell.source, numbers_around(cells, index), stated, namespace):
                problems[f"cell {index}"] = found
            stated |= {text for text, _ in DECIMAL.findall(cell.source)}
    assert not problems, f"These need a source: {problems}"
