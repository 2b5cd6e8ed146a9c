import math

import numpy as np
import pytest
from scipy import stats

import bayesbook as bb

FLAT = bb.Flat()


def binomial(y, n):
    ways = math.log(math.comb(n, y))
    return bb.Likelihood(
        lambda p: ways + y * math.log(p) + (n - y) * math.log(1 - p), low=0, high=1
    )


def test_newcombs_readings_with_t_errors_agree_with_r():
    y = bb.load_data("newcomb")["deviation_ns"]
    post = bb.posterior(FLAT, bb.Likelihood(lambda mu: stats.t.logpdf(y, 4, mu, 4.5).sum()))
    assert (post.mean, *post.interval()) == pytest.approx(
        (27.488528, 26.213581, 28.767241), abs=1e-6
    )


@pytest.mark.parametrize(
    ("mean", "sd"), [(0, 1), (3, 1e-6), (-2e-19, 1e-20), (1e9, 1), (6e23, 1e20), (1, 1e12)]
)
def test_a_peak_is_found_at_any_scale(mean, sd):
    model = bb.Likelihood(lambda mu: -(((mu - mean) / sd) ** 2) / 2)
    post = bb.posterior(FLAT, model)
    found = np.array([model.estimate, post.mean, post.isf(1e-100)])
    assert (found - mean) / sd == pytest.approx([0, 0, stats.norm.isf(1e-100)], abs=1e-5)
    assert (model.standard_error / sd, post.sd / sd) == pytest.approx((1, 1), abs=1e-4)


@pytest.mark.parametrize(("y", "n"), [(0, 9), (8, 145), (20, 20), (3000, 10_000)])
@pytest.mark.parametrize(
    "prior",
    [
        bb.Beta(0.5, 0.5),
        bb.Normal(mean=0.9, sd=0.01),
        bb.Discrete(np.linspace(0, 1, 11)),
        bb.Mixture([bb.Point(0.3), bb.Beta(2, 5)], [1, 1]),
        stats.uniform(0.2, 0.3),
    ],
    ids=lambda prior: type(prior).__name__,
)
def test_a_binomial_written_by_hand_equals_the_built_in_one(prior, y, n):
    own, built_in = binomial(y, n), bb.BinomialSample(successes=y, trials=n)
    assert bb.log_evidence(prior, own) == pytest.approx(bb.log_evidence(prior, built_in), abs=1e-6)
    assert bb.posterior(prior, own).interval() == pytest.approx(
        bb.posterior(prior, built_in).interval()
    )
    assert own.estimate == pytest.approx(y / n, abs=1e-6)


@pytest.mark.parametrize("low", [0, -math.inf])
def test_a_likelihood_with_a_cliff_gives_a_pareto_posterior(low):
    model = bb.Likelihood(lambda top: -5 * math.log(top) if top >= 61 else -math.inf, low=low)
    post, exact = bb.posterior(FLAT, model), stats.pareto(4, scale=61)
    assert (model.estimate, post.mean, post.sd) == pytest.approx((61, exact.mean(), exact.std()))
    assert post.interval() == pytest.approx(exact.interval(0.95))


@pytest.mark.parametrize("y", [(100, 130), (-1e4, 1e4)])
def test_two_narrow_peaks_are_both_found(y):
    model = bb.Likelihood(lambda mu: -sum(np.log1p(((mu - v) / 0.01) ** 2) for v in y))
    assert bb.posterior(FLAT, model).cdf(np.mean(y)) == pytest.approx(0.5, abs=1e-7)


@pytest.mark.parametrize("times", [2.0, np.full(32, 2 / 32), np.full(64, 2 / 64)])
def test_a_function_that_sums_over_an_array_of_theta_is_called_one_by_one(times):
    model = bb.Likelihood(lambda rate: 5 * np.log(rate) - np.sum(rate * times), low=0)
    assert bb.posterior(FLAT, model).interval() == pytest.approx(
        stats.gamma(6, scale=0.5).interval(0.95)
    )


def test_a_likelihood_with_no_maximum_needs_a_proper_prior():
    model = bb.Likelihood(lambda log_odds: -np.logaddexp(0, -log_odds))
    assert bb.log_evidence(bb.Normal(mean=0, sd=3), model) == pytest.approx(math.log(0.5))
    with pytest.raises(ValueError, match="infinite area"):
        bb.posterior(FLAT, model)
    with pytest.raises(ValueError, match="no maximum"):
        _ = model.estimate


def test_a_whole_number_parameter_takes_a_discrete_prior():
    model, sizes = bb.Likelihood(lambda n: stats.binom.logpmf(7, n, 0.25), low=7), np.arange(200)
    assert bb.posterior(bb.Discrete(sizes), model).mean == pytest.approx(8 / 0.25 - 1)
    assert bb.posterior(stats.poisson(20), model).mean == pytest.approx(7 + 20 * 0.75)


def test_a_bug_in_the_function_keeps_its_own_error():
    with pytest.raises(KeyError):
        bb.Likelihood(lambda mu: {}["y"] - mu)
