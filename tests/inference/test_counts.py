import math
from functools import reduce

import mpmath
import numpy as np
import pytest
from scipy import stats

import bayesbook as bb

INVENTIONS = bb.PoissonSample(bb.load_data("inventions")["count"])
PRIOR = bb.Gamma(shape=2, rate=1)


def test_the_inventions_agree_with_r():
    post = bb.posterior(PRIOR, INVENTIONS)
    assert post == bb.Gamma(shape=312, rate=101)
    assert post.interval() == pytest.approx((2.755810, 3.441159), abs=1e-6)
    assert bb.posterior_predictive(PRIOR, INVENTIONS).pdf(0) == pytest.approx(0.046240, abs=1e-6)
    assert bb.equivalent_sample_size(bb.Gamma(shape=6, rate=2), INVENTIONS) == 2


def test_the_slater_school_likelihoods_agree_with_r():
    logs = bb.PoissonSample(8, exposure=145).log_likelihood([0.03, 0.04, 0.05, 0.06])
    assert np.exp(logs) == pytest.approx([0.041040, 0.096160, 0.134446, 0.135604], abs=1e-6)


@pytest.mark.parametrize("exposure", [2, [0.5, 3, 1]])
def test_the_likelihood_is_that_of_every_count(exposure):
    sample = bb.PoissonSample([3, 0, 7], exposure=exposure)
    expected = stats.poisson.logpmf([3, 0, 7], 1.7 * np.array(exposure)).sum()
    assert sample.log_likelihood([1.7, 0, -1, math.inf]) == pytest.approx(
        [expected, *[-np.inf] * 3]
    )


@pytest.mark.parametrize(("count", "exposure"), [(0, 5), (3, 1e-9), (40, 1e12), (10**9, 7)])
@pytest.mark.parametrize("shape", [0.5, 3])
def test_the_numerical_route_equals_the_gamma_closed_form(count, exposure, shape):
    sample, rate = bb.PoissonSample(count, exposure=exposure), exposure / (count + 1)
    ours, theirs = bb.Gamma(shape=shape, rate=rate), stats.gamma(shape, scale=1 / rate)
    with mpmath.workdps(40):
        p = mpmath.mpf(rate) / (mpmath.mpf(rate) + exposure)
        evidence = mpmath.log(
            mpmath.binomial(count + shape - 1, count) * p**shape * (1 - p) ** count
        )
    exact = stats.gamma(shape + count, scale=1 / (rate + exposure))
    for prior in (ours, theirs, ours.truncated(low=0), bb.Mixture([ours, theirs], [1, 1])):
        assert bb.log_evidence(prior, sample) == pytest.approx(float(evidence), abs=1e-7)
        assert bb.posterior(prior, sample).interval() == pytest.approx(
            exact.interval(0.95), abs=1e-6 * exact.std(), rel=0
        )


def test_counts_in_steps_equal_counts_at_once():
    prior, counts = stats.lognorm(1), [3, 0, 5, 2]
    steps = reduce(bb.posterior, map(bb.PoissonSample, counts), prior)
    assert steps.interval() == pytest.approx(
        bb.posterior(prior, bb.PoissonSample(counts)).interval()
    )


def test_the_flat_prior_adds_nothing_but_keeps_the_rate_positive():
    assert bb.posterior(bb.Flat(), bb.PoissonSample(0, exposure=4)) == bb.Gamma(shape=1, rate=4)


@pytest.mark.parametrize("exposure", [0.01, 1, 30])
@pytest.mark.parametrize(
    "prior", [PRIOR, stats.gamma(2), bb.Mixture([PRIOR, PRIOR.truncated(low=0)], [1, 1])]
)
def test_future_events_are_negative_binomial_however_far_out(prior, exposure):
    future = bb.posterior_predictive(prior, INVENTIONS, n=exposure)
    exact, k = stats.nbinom(312, 101 / (101 + exposure)), [0, 3, 90, 5000]
    assert future.logpdf(k) == pytest.approx(exact.logpmf(k), abs=1e-7)
    assert future.sf(k) == pytest.approx(exact.sf(k), rel=1e-7, abs=0)
    assert (future.mean, future.sd) == pytest.approx((exact.mean(), exact.std()))
    assert future.interval() == exact.interval(0.95)
    assert future.pdf([-1, 0.5, math.inf]).tolist() == [0, 0, 0]


def test_a_sharp_hypothesis_predicts_poisson_counts():
    future = bb.posterior_predictive(bb.Point(3), INVENTIONS, n=1e7)
    assert future.interval() == stats.poisson(3e7).interval(0.95)
    assert future.logpdf(0) == pytest.approx(-3e7)


@pytest.mark.parametrize("shape", [0.01, 7, 9e4, 2e5, 1e8])
@pytest.mark.parametrize("z", [-20, -5, 1, 20])
def test_gamma_tails_agree_with_mpmath(shape, z):
    x = shape * math.exp(z / math.sqrt(shape)) if z < 0 else shape + z * math.sqrt(shape)
    with mpmath.workdps(150):
        below = mpmath.exp(shape * mpmath.log(x) - x - mpmath.loggamma(mpmath.mpf(shape) + 1))
        density = below * shape / x
        below *= mpmath.hyp1f1(1, mpmath.mpf(shape) + 1, x, maxterms=10**6)
        expected = [float(value) for value in (below, 1 - below, density)]
    gamma = bb.Gamma(shape=shape, rate=1)
    assert [gamma.cdf(x), gamma.sf(x), gamma.pdf(x)] == pytest.approx(expected, rel=1e-8, abs=0)
    assert (gamma.ppf(expected[0]) if z < 0 else gamma.isf(expected[1])) == pytest.approx(x, 1e-9)
    variance = bb.ScaledInverseChi2(df=2 * shape, s2=1)
    assert variance.sf(shape / x) == pytest.approx(expected[0], rel=1e-8, abs=0)
