"""With the numbers that a lesson sets, no wrong method that we know of is called right."""

import numpy as np
from scipy.stats import norm

from bayesbook import exercise
from bayesbook.exercises import bank
from bayesbook.exercises.variants import draw_variant
from bayesbook.exercises.working import true_working
from tests.exercises.test_bank import student
from tests.lessons.notebooks import LESSONS, SETS_EXERCISE, for_lessons

NAME = "just-significant-simulated"


def passing_mistakes(definition, number):
    q, variant = exercise(definition, variant=number), draw_variant(definition, number)
    truth = true_working(definition.parts, variant.numbers)
    for index, part in enumerate(definition.parts):
        for k, (sentence, _) in enumerate([] if part.options else part.mistakes):
            if truth.answer(part, k) is not None:
                check = q.check(*student(definition, variant, {part.name: k}))
                if check.verdicts[index].status == "right":
                    yield definition.id, sentence


@for_lessons()
@np.errstate(all="ignore")
def test_no_known_mistake_passes(lesson):
    exercises = [
        (bank.find(name), int(v or 0)) for _, name, v in SETS_EXERCISE.findall(lesson.code)
    ]
    assert [found for x in exercises for found in passing_mistakes(*x)] == []


def simulated(given, real_noise):
    rng = np.random.default_rng(0)
    null = rng.random(500_000) < given.pi0
    effects = np.where(null, 0, rng.normal(0, given.spread, null.size))
    y = rng.normal(effects, np.where(null, given.se, real_noise))
    p = 2 * norm.sf(abs(y) / given.se)
    return null[(p > 0.03) & (p < 0.05)].mean()


def test_the_numbers_that_the_lesson_sets_refuse_leaving_out_the_noise():
    (variant,) = [v for _, name, v in SETS_EXERCISE.findall(LESSONS[15].code) if name == NAME]
    q = exercise(NAME, variant=int(variant or 0))
    assert q.check(simulated(q.given, real_noise=q.given.se))
    verdict = q.check(simulated(q.given, real_noise=0)).verdicts[0]
    assert verdict.status == "wrong"
    assert "leave out the noise" in verdict.message
