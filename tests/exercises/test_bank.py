"""Every exercise of the course, over many variants."""

import contextlib
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bayesbook import exercise
from bayesbook.exercises import bank
from bayesbook.exercises.question import answer_names
from bayesbook.exercises.solution_code import solution_code
from bayesbook.exercises.variants import draw_variant
from bayesbook.exercises.working import true_working

VARIANTS = range(24)
each_exercise = pytest.mark.parametrize(
    "definition", bank.everything(), ids=lambda x: f"lesson_{x.lesson:02}-{x.id}"
)


def student(definition, variant, mistakes=None, rounded=()):
    """The answers of a student who makes these mistakes, and otherwise works rightly."""
    truth = true_working(definition.parts, variant.numbers)
    working = replace(truth, mistakes=mistakes or {}, rounded=frozenset(rounded))
    answers = []
    for part in definition.parts:
        answer = "Some words." if part.kind == "written" else ...
        if part.kind == "function":
            answer = working.answer(part, working.mistakes.get(part.name))
        elif part.kind != "written":
            with contextlib.suppress(ValueError, ArithmeticError):  # Nothing to carry on from.
                answer = working.value(part.name)
                answer = working.shown(part, answer) if part.options else answer
        answers.append(answer)
    return answers


def statuses(check):
    return [verdict.status for verdict in check.verdicts]


@each_exercise
def test_the_solution_passes_in_full_or_rounded_and_the_blank_does_not(definition):
    code = compile(solution_code(definition, 1), "solution", "exec")
    full_marks = ["written" if part.kind == "written" else "right" for part in definition.parts]
    numeric = [part.name for part in definition.parts if not part.precision.exact]
    for variant in VARIANTS if definition.varies else [0]:
        names = {"q1": (q := exercise(definition.id, variant=variant))}
        exec(code, names)
        solved = [names[name] for name in answer_names(1, len(full_marks))]
        assert statuses(q.check(*solved)) == full_marks
        rounding = student(definition, draw_variant(definition, variant), rounded=numeric)
        assert statuses(q.check(*rounding)) == full_marks
        assert q.check(*[...] * len(full_marks)).status == "blank"
    assert "<<" not in f"{q!r} {q.hint()!r} {q.solution()!r}"


@each_exercise
@np.errstate(all="ignore")
def test_each_known_mistake_is_named_and_costs_only_its_own_part(definition):
    met = set()
    for number in VARIANTS[:8] if definition.varies else [0]:
        q, variant = exercise(definition, variant=number), draw_variant(definition, number)
        for index, (part, rule) in enumerate(zip(definition.parts, variant.rules, strict=True)):
            bands = rule.cases[0].mistakes if part.kind not in ("written", "choices") else ()
            for k, band in enumerate(bands[: len(part.diagnoses)]):
                if band is None or (part.name, k) in met:
                    continue
                check = q.check(*student(definition, variant, {part.name: k}))
                verdict = check.verdicts[index]
                assert verdict.status == "wrong"
                assert len(rule.mistakes[k]) > 15
                assert rule.mistakes[k] in repr(check)
                if k < len(part.mistakes):  # A general slip may leave nothing to carry on from.
                    assert statuses(check).count("wrong") == 1, (part.name, rule.mistakes[k])
                met.add((part.name, k))
    for part in definition.parts:
        silent = [text for k, (text, _) in enumerate(part.mistakes) if (part.name, k) not in met]
        assert part.options or not silent, f"{part.name}: these never arise, or always pass"


@each_exercise
def test_an_exercise_has_hints_named_mistakes_and_explanations(definition):
    marked = [part for part in definition.parts if part.kind != "written"]
    assert definition in bank.in_lesson(definition.lesson)
    assert definition.hints
    assert not marked or any(part.mistakes for part in marked)
    assert all(part.explanation for part in definition.parts)


@each_exercise
def test_students_with_different_variants_need_different_numbers(definition):
    if any(part.kind in ("number", "numbers", "distribution") for part in definition.parts):
        keys = {
            tuple(rule.answer for rule in draw_variant(definition, variant).rules)
            for variant in VARIANTS
        }
        assert len(keys) >= 8


def test_ids_are_unique():
    assert [id for id, count in Counter(x.id for x in bank.everything()).items() if count > 1] == []


def test_a_choice_cannot_be_guessed_from_its_letter_or_its_length():
    letters, longest = Counter(), 0
    for definition in bank.everything():
        for part, rule in zip(definition.parts, draw_variant(definition, 0).rules, strict=True):
            if part.kind == "choice":
                letters[rule.answer] += 1
                right = part.options[ord(rule.answer) - ord("A")]
                others = [option for option in part.options if option != right]
                longest += len(right) > 1.1 * max(map(len, others))
    assert max(letters.values()) <= 0.4 * letters.total()
    assert longest <= 0.3 * letters.total()
