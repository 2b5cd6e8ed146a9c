"""Students have saved their answers, so a released exercise keeps its numbers.

released_variants.json was recorded from version 1: each default variant's numbers and its honest
answers (by every method, in full and rounded), and a digest of the numbers of variants 1 to 12.
"""

import hashlib
import json
from pathlib import Path

import pytest

from bayesbook import exercise
from bayesbook.exercises import bank
from bayesbook.exercises.families import member
from bayesbook.exercises.question import as_arguments
from bayesbook.exercises.reading import read_answer
from bayesbook.exercises.recipes import draw_numbers, seeded
from bayesbook.exercises.variants import MOST_DRAWS, draw_variant, variant_with
from bayesbook.exercises.working import UnsuitableError

RELEASED = json.loads(Path(__file__).with_name("released_variants.json").read_bytes())
LESSON_OF = {x.id: x.lesson for x in bank.everything()}
each_exercise = pytest.mark.parametrize(
    "name", RELEASED, ids=lambda name: f"lesson_{LESSON_OF.get(name, 0):02}-{name}"
)


def to_nine_figures(value):
    if isinstance(value, list):
        return [to_nine_figures(item) for item in value]
    return float(f"{value:.9g}") if isinstance(value, float) else value


def digest(numbers, names):
    text = json.dumps([to_nine_figures(numbers[name]) for name in names])
    return hashlib.sha256(text.encode()).hexdigest()[:8]


@each_exercise
def test_the_default_variant_keeps_its_numbers_and_its_right_answers(name):
    released, definition, q = RELEASED[name], bank.find(name), exercise(name)
    question = draw_variant(definition, 0).question
    assert {x: to_nine_figures(question.given[x]) for x in released["given"]} == released["given"]
    assert [part.kind for part in definition.parts] == [x["kind"] for x in released["parts"]]
    for index, (part, was) in enumerate(zip(definition.parts, released["parts"], strict=True)):
        for answer in was["right"]:
            if part.kind == "function":
                result = part.solve(*as_arguments(was["example"]).values())
                result = read_answer(lambda *_, result=result: result, question.forms[index])
                assert result.rows[0] == pytest.approx(answer, rel=1e-6)
                continue
            offered = [...] * len(definition.parts)
            offered[index] = (
                member(answer[0], answer[1:]) if part.kind == "distribution" else answer
            )
            assert q.check(*offered).verdicts[index].status == "right", (part.name, answer)


@each_exercise
def test_another_variant_changes_only_if_its_numbers_were_unfair(name):
    released, definition = RELEASED[name], bank.find(name)
    for variant, was in enumerate(released["others"], start=1):
        if digest(draw_variant(definition, variant).numbers, released["given"]) == was:
            continue
        rng = seeded(name, variant, "")
        draws = (draw_numbers(definition.numbers, rng) for _ in range(MOST_DRAWS))
        old = next((x for x in draws if digest(x, released["given"]) == was), None)
        assert old, f"The recipes no longer draw the numbers of variant {variant}."
        with pytest.raises(UnsuitableError):
            variant_with(definition, old)
