import math
from functools import reduce

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

import bayesbook as bb

means, spreads = st.floats(-50, 50), st.floats(0.05, 20)
values = st.lists(means, min_size=2, max_size=6)
shapes = st.floats(0.4, 200)
counts = st.builds(
    lambda y, f: bb.BinomialSample(successes=y, trials=max(y + f, 1)),
    st.integers(0, 300),
    st.integers(0, 300),
)
SCREENING = bb.BinomialSample(successes=20, trials=27)
UNKNOWN = bb.NormalSample([3.2, 2.2, 3.6, 4.1])


def known(mean, sigma=1, n=1):
    return bb.NormalSample.from_summary(n=n, mean=mean, sigma=sigma)


def priors(mean, sd):
    normal = bb.Normal(mean=mean, sd=sd)
    return [
        normal,
        normal.truncated(low=mean),
        bb.Discrete([mean - sd, mean, mean + 2 * sd], [1, 2, 3]),
        bb.PiecewiseLinear([mean - sd, mean, mean + 2 * sd], [0, 2, 1]),
        bb.Mixture([bb.Point(mean), bb.StudentT(df=3, location=mean, scale=sd)], [1, 1]),
    ]


def assert_same(one, other, tolerance=1e-7):
    near = tolerance * other.sd + 1e-10
    assert (one.mean, one.sd, *one.interval()) == pytest.approx(
        (other.mean, other.sd, *other.interval()), abs=near
    )


@given(means, spreads, values, spreads, st.integers(0, 4))
def test_normal_updating_in_steps_equals_updating_at_once(mean, sd, data, sigma, kind):
    prior = priors(mean, sd)[kind]
    steps = reduce(bb.posterior, (bb.NormalSample([y], sigma=sigma) for y in data), prior)
    assert_same(steps, bb.posterior(prior, bb.NormalSample(data, sigma=sigma)))


@given(counts, counts, st.integers(0, 5))
def test_binomial_updating_in_steps_equals_updating_at_once(first, second, kind):
    prior = [*priors(0.3, 0.2), bb.Beta(2, 1)][kind]
    both = bb.BinomialSample(
        successes=first.successes + second.successes, trials=first.trials + second.trials
    )
    middle = bb.posterior(prior, first)
    assert_same(bb.posterior(middle, second), bb.posterior(prior, both))
    # Evidence chains too, once the binomial coefficients are taken out.
    chained = bb.log_evidence(prior, first) + bb.log_evidence(middle, second)
    ways = [math.log(math.comb(s.trials, s.successes)) for s in (first, second, both)]
    assert chained - ways[0] - ways[1] == pytest.approx(
        bb.log_evidence(prior, both) - ways[2], abs=1e-8
    )


@given(means, spreads, means, spreads, st.sampled_from([1, 12, 10**4, 10**9]))
def test_the_numerical_route_equals_the_normal_closed_form(mean, sd, observed, sigma, n):
    sample, ours, theirs = (
        known(observed, sigma, n),
        bb.Normal(mean=mean, sd=sd),
        stats.norm(mean, sd),
    )
    assert_same(bb.posterior(theirs, sample), bb.posterior(ours, sample))
    assert bb.log_evidence(theirs, sample) == pytest.approx(
        bb.log_evidence(ours, sample), abs=1e-8, rel=1e-10
    )


@given(shapes, shapes, counts)
def test_the_numerical_route_equals_the_beta_closed_form(a, b, sample):
    assert_same(bb.posterior(stats.beta(a, b), sample), bb.posterior(bb.Beta(a, b), sample))
    expected = stats.betabinom.logpmf(sample.successes, sample.trials, a, b)
    for prior in (stats.beta(a, b), bb.Beta(a, b)):
        assert bb.log_evidence(prior, sample) == pytest.approx(expected, abs=1e-7)


@given(means, spreads, means, spreads, st.floats(1e-6, 1 - 1e-6), st.sampled_from([0, 1, 3]))
def test_cdf_inverts_ppf(mean, sd, observed, sigma, q, kind):
    post = bb.posterior(priors(mean, sd)[kind], known(observed, sigma))
    assert post.cdf(post.ppf(q)) == pytest.approx(q, abs=1e-9)


@given(st.floats(-9, 9), st.floats(-1000, 1000), st.integers(0, 4), st.sampled_from([None, 1]))
def test_a_change_of_units_changes_nothing(power, shift, kind, sigma):
    unit = 10**power
    post = bb.posterior(priors(3, 1)[kind], bb.NormalSample(UNKNOWN.values, sigma=sigma))
    data = bb.NormalSample((UNKNOWN.values + shift) * unit, sigma=sigma and unit)
    moved = bb.posterior(priors((3 + shift) * unit, unit)[kind], data)
    assert np.array([moved.mean, *moved.interval()]) / unit - shift == pytest.approx(
        [post.mean, *post.interval()], abs=1e-8
    )


def likelihood_by_scipy(sample):
    if isinstance(sample, bb.BinomialSample):
        return lambda t: np.exp(stats.binom.logpmf(sample.successes, sample.trials, t))
    if sample.sigma:
        return lambda t: stats.norm.pdf(sample.mean, t, sample.sigma / math.sqrt(sample.n))
    return lambda t: stats.t.pdf(sample.mean, sample.n - 1, t, stats.sem(sample.values))


def integral(function, cuts):
    pieces = integrate.tanhsinh(function, cuts[:-1], cuts[1:], rtol=1e-13, atol=1e-300, minlevel=5)
    return pieces.integral.sum()


INF = math.inf
HISTOGRAM = stats.rv_histogram(([1, 5, 0, 2], [0, 1.1, 2.3, 3.7, 5]), density=True)
AWKWARD = {
    "heavy tail, two modes": (stats.cauchy(0, 0.001), known(5), [-30, -1, 0, 1, 5, 40]),
    "narrow prior": (stats.logistic(2, 1e-5), known(5), [1.999, 2, 2.001]),
    "far prior": (stats.t(3, 1e4, 1), known(5), [-30, 5, 40]),
    "spike at zero": (stats.gamma(0.1), known(1), [0, 1, 30]),
    "corner": (stats.laplace(1, 0.5), known(2), [-30, 1, 2, 30]),
    "corner off the landmarks": (stats.triang(0.777, 0, 4), known(3), [0, 3.108, 4]),
    "steps": (HISTOGRAM, known(3), [0, 1.1, 2.3, 3.7, 5]),
    "skewed": (stats.lognorm(3), known(4), [0, 0.01, 1, 4, 40]),
    "unknown sigma": (bb.Normal(mean=0, sd=1), UNKNOWN, [-30, 0, 3, 30]),
    "unknown sigma, heavy tail": (stats.cauchy(30), UNKNOWN, [-INF, 0, 3, 10, 30, 40, INF]),
    "normal for a proportion": (bb.Normal(mean=0.9, sd=0.3), SCREENING, [0, 0.7, 1]),
    "drawn for a proportion": (bb.PiecewiseLinear([-1, 0.6, 2], [0, 1, 0]), SCREENING, [0, 0.6, 1]),
    "beta for a mean": (bb.Beta(0.5, 2), known(0.2), [0, 0.5, 1]),
    "truncated": (bb.Beta(2, 1).truncated(high=0.5), SCREENING, [0, 0.4, 0.5]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_posterior_agrees_with_direct_integration(name):
    prior, sample, cuts = AWKWARD[name]
    likelihood, post = likelihood_by_scipy(sample), bb.posterior(prior, sample)

    def joint(t):
        return prior.pdf(t) * likelihood(t)

    total = integral(joint, cuts)
    assert bb.log_evidence(prior, sample) == pytest.approx(math.log(total), abs=1e-8)
    mean = integral(lambda t: t * joint(t), cuts) / total
    assert post.mean == pytest.approx(mean, abs=1e-8 * post.sd)
    assert post.variance * total / integral(
        lambda t: (t - mean) ** 2 * joint(t), cuts
    ) == pytest.approx(1, rel=1e-7)
    for q in (0.025, 0.6):
        assert integral(joint, np.minimum(cuts, post.ppf(q))) / total == pytest.approx(q, rel=1e-7)


def test_a_numerical_tail_keeps_its_digits():
    post = bb.posterior(stats.norm(0, 1), known(0))
    assert post.sf(21.5) / float(mpmath.ncdf(-21.5 * mpmath.sqrt(2))) == pytest.approx(1, rel=1e-9)


def test_the_numerical_route_is_right_at_a_mean_of_a_billion():
    sample = known(1e9 + 0.25, n=25)
    assert_same(
        bb.posterior(stats.norm(1e9, 2), sample),
        bb.posterior(bb.Normal(mean=1e9, sd=2), sample),
        1e-5,
    )


def test_the_binomial_likelihood_keeps_its_digits_at_a_billion_trials():
    y, n, theta = 300_040_000, 10**9, 0.3
    with mpmath.workdps(40):
        exact = mpmath.log(
            mpmath.binomial(n, y) * mpmath.mpf(theta) ** y * (1 - mpmath.mpf(theta)) ** (n - y)
        )
    assert bb.BinomialSample(successes=y, trials=n).log_likelihood(theta) == pytest.approx(
        float(exact), abs=1e-9
    )


@pytest.mark.parametrize(
    "prior", [stats.poisson(3), stats.binom(900, 0.1), stats.zipf(2), stats.randint(0, 5, loc=0.5)]
)
@pytest.mark.parametrize("observed", [2.2, 500])
def test_a_discrete_scipy_prior_agrees_with_direct_summation(prior, observed):
    grid = np.arange(0, 1000, 0.5)
    logs = prior.logpmf(grid) + stats.norm.logpdf(observed, grid, 2)
    evidence = np.logaddexp.reduce(logs)
    assert bb.log_evidence(prior, known(observed, 2)) == pytest.approx(evidence, rel=1e-10)
    assert bb.posterior(prior, known(observed, 2)).mean == pytest.approx(
        grid @ np.exp(logs - evidence)
    )


def test_a_mixture_drops_the_weight_of_a_component_that_the_data_rule_out():
    post = bb.posterior(bb.Mixture([bb.Point(0), bb.Beta(1, 1)], [9, 1]), SCREENING)
    assert post.weights.tolist() == [0, 1]
    assert post.interval() == pytest.approx(stats.beta(21, 8).interval(0.95))


def test_a_long_run_of_numerical_updates_stays_right():
    post = reduce(bb.posterior, [known(1)] * 400, bb.PiecewiseLinear([-9, 9], [1, 1]))
    assert (post.mean, post.sd) == pytest.approx((1, 0.05))


@pytest.mark.parametrize("n", [1, 7, 10**8])
def test_a_numerical_prediction_equals_the_closed_form(n):
    numerical = bb.posterior_predictive(stats.norm(1, 2), known(3), n=n)
    exact = bb.posterior_predictive(bb.Normal(mean=1, sd=2), known(3), n=n)
    assert_same(numerical, exact)
    assert (numerical.pdf(2), numerical.mode, *numerical.hdi()) == pytest.approx(
        (exact.pdf(2), exact.mode, *exact.hdi())
    )


def test_prediction_with_sigma_unknown_tends_to_students_t_under_a_wide_prior():
    sample = bb.NormalSample([3.2, 2.2, 3.6, 4.1, 1, 5, 2.5])
    future = bb.posterior_predictive(bb.Normal(mean=3, sd=1e6), sample, n=3)
    exact = stats.t(6, sample.mean, sample.sample_sd * math.sqrt(1 / 7 + 1 / 3))
    assert (future.sd, *future.interval()) == pytest.approx((exact.std(), *exact.interval(0.95)))
    assert stats.kstest(future.rvs(2000, random_state=1), exact.cdf).pvalue > 0.01


def test_a_discrete_prior_predicts_a_mixture_of_sampling_distributions():
    prior, sample = bb.Discrete([0, 2]), known(1)
    assert bb.posterior_predictive(prior, sample, n=4).cdf(0.5) == pytest.approx(
        stats.norm.cdf(0.5, [0, 2], 0.5).mean()
    )
    future = bb.posterior_predictive(bb.Point(0.3), SCREENING, n=5)
    assert future.probabilities == pytest.approx(stats.binom.pmf(range(6), 5, 0.3))


@pytest.mark.parametrize("n", [1, 10, 300])
@pytest.mark.parametrize(
    "prior",
    [bb.Beta(2, 1), stats.beta(2, 1), bb.Mixture([bb.Beta(2, 1), stats.beta(2, 1)], [1, 2])],
)
def test_future_successes_are_beta_binomial(prior, n):
    future = bb.posterior_predictive(prior, SCREENING, n=n)
    assert future.probabilities / stats.betabinom.pmf(future.values, n, 22, 8) == pytest.approx(
        1, rel=1e-8
    )


@pytest.mark.parametrize(
    "prior", [bb.Beta(1, 1), stats.uniform(), bb.Mixture([bb.Beta(1, 1), bb.Point(1)], [1, 1])]
)
def test_a_predicted_count_keeps_its_log_when_its_probability_underflows(prior):
    future = bb.posterior_predictive(prior, bb.BinomialSample(successes=0, trials=2000), n=2000)
    assert future.logpdf(2000) == pytest.approx(stats.betabinom.logpmf(2000, 2000, 1, 2001))
    assert future.support == (0, 2000)


def test_a_prediction_keeps_the_theories_whose_probability_underflows():
    none = bb.BinomialSample(successes=0, trials=2000)
    future = bb.posterior_predictive(bb.Discrete([0, 0.5]), none, n=3)
    assert future.logpdf(3) == pytest.approx(2003 * math.log(0.5))
    future = bb.posterior_predictive(bb.Discrete([0, 100]), known(0))
    assert future.logpdf(100) == pytest.approx(math.log(2) + stats.norm.logpdf(100))


def test_a_numerical_prediction_keeps_its_log_density_far_out():
    exact = stats.norm(0, math.sqrt(1.5))
    future = bb.posterior_predictive(stats.norm(), known(0))
    assert future.logpdf([-500, 60]) == pytest.approx(exact.logpdf([-500, 60]), rel=1e-10)


@pytest.mark.parametrize("kind", range(5))
def test_no_part_of_a_posterior_with_sigma_unknown_serves_as_a_prior(kind):
    part = priors(3, 1)[kind]
    prior = bb.Mixture([part, bb.Mixture([part, bb.Point(2)], [1, 0])], [1, 1])
    post = bb.posterior(prior, UNKNOWN)
    parts = [*post.components, *post.components[1].components, post.truncated(low=3).components[0]]
    for reused in parts:
        with pytest.raises(ValueError, match="Pool the values"):
            bb.posterior(reused, UNKNOWN)
    assert bb.posterior(prior, UNKNOWN) == post  # the prior itself is as it was


@pytest.mark.parametrize(("sd", "expected"), [(1e-200, (0, 1e-200)), (1e200, (5, 1))])
def test_a_normal_prior_may_be_as_sharp_or_as_vague_as_floats_allow(sd, expected):
    post = bb.posterior(bb.Normal(mean=0, sd=sd), known(5))
    assert (post.mean, post.sd) == expected
