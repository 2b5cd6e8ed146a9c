"""Lesson 15's simulation must tell a study that has noise from one that has none."""

import numpy as np
from scipy.stats import norm

from bayesbook import exercise
from tests.lessons.notebooks import LESSONS, SETS_EXERCISE

NAME = "just-significant-simulated"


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
