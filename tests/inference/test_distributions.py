import math
import pickle

import mpmath
import numpy as np
import pytest
from scipy import stats

import bayesbook as bb

STANDARD = bb.Normal(mean=0, sd=1)
WEAK = bb.NormalSample.from_summary(n=1, mean=0.3, sigma=2)
HUMPS = bb.PiecewiseLinear([-3, -2, -1, 1, 2, 3], [0, 2, 0, 0, 1, 0])
SPIKE_AND_SLAB = bb.Mixture([bb.Point(0), STANDARD], [1, 1])
HUGE_BETA = bb.Beta(3e8, 7e8)
TWINS = [
    (bb.Normal(mean=3, sd=2), stats.norm(3, 2)),
    (bb.Beta(22, 8), stats.beta(22, 8)),
    (bb.Beta(0.5, 20.5), stats.beta(0.5, 20.5)),
    (HUGE_BETA, stats.beta(3e8, 7e8)),
    (bb.StudentT(df=5, location=1, scale=2), stats.t(5, 1, 2)),
    (bb.ScaledInverseChi2(df=9, s2=4), stats.invgamma(4.5, scale=18)),
    (bb.Gamma(shape=0.5, rate=3), stats.gamma(0.5, scale=1 / 3)),
    (bb.Gamma(shape=312, rate=101), stats.gamma(312, scale=1 / 101)),
    (bb.difference(bb.Point(0), bb.Beta(2, 5)), stats.beta(5, 2, loc=-1)),
    (bb.PiecewiseLinear([0, 3, 4], [0, 7, 0]), stats.triang(0.75, scale=4)),
    (STANDARD.truncated(low=-1, high=2), stats.truncnorm(-1, 2)),
    (STANDARD.truncated(low=8), stats.truncnorm(8, np.inf)),
    (bb.Flat().truncated(low=2, high=5), stats.uniform(2, 3)),
]
DENSITIES = [ours for ours, _ in TWINS] + [
    HUMPS,
    bb.Beta(0.5, 0.5),
    bb.posterior(HUMPS, WEAK),
    bb.posterior(stats.cauchy(20), bb.NormalSample([1, 2, 4])),
    bb.Mixture([STANDARD, bb.Normal(mean=50, sd=0.01)], [0.7, 0.3]),
    bb.Mixture([stats.gamma(0.5), HUMPS], [1, 2]).truncated(high=2.5),
]
ALL = [
    *DENSITIES,
    bb.Point(2),
    bb.Discrete([3, 1, 2], [1, 0, 2]),
    SPIKE_AND_SLAB,
    bb.difference(bb.Beta(5, 2), bb.Gamma(shape=2, rate=3)),
    bb.posterior_predictive(bb.Flat(), bb.PoissonSample(4)),
]
Q = np.array([1e-4, 0.025, 0.3, 0.5, 0.77, 0.999])


@pytest.mark.parametrize(("ours", "theirs"), TWINS, ids=lambda d: type(d).__name__)
def test_a_distribution_agrees_with_scipy(ours, theirs):
    x = theirs.ppf(Q)
    # SciPy 1.16 has only seven digits of this density, so the next test checks it by mpmath.
    for method in ("cdf", "sf") if ours == HUGE_BETA else ("pdf", "cdf", "sf"):
        assert getattr(ours, method)(x) == pytest.approx(getattr(theirs, method)(x), rel=1e-8)
    assert ours.ppf(Q) == pytest.approx(x, rel=1e-9)
    assert (ours.mean, ours.sd) == pytest.approx((theirs.mean(), theirs.std()), rel=1e-8)
    assert ours.support == theirs.support()


@pytest.mark.parametrize("x", stats.beta(3e8, 7e8).ppf(Q))
def test_a_beta_density_keeps_its_digits_at_a_billion_trials(x):
    with mpmath.workdps(40):
        a, b, exact_x = mpmath.mpf(3e8), mpmath.mpf(7e8), mpmath.mpf(x)
        exact = exact_x ** (a - 1) * (1 - exact_x) ** (b - 1) / mpmath.beta(a, b)
    assert HUGE_BETA.pdf(x) == pytest.approx(float(exact), rel=1e-9)


@pytest.mark.parametrize("d", ALL, ids=repr)
def test_every_distribution_keeps_the_common_promises(d):
    numbers = [
        d.mean,
        d.sd,
        d.mode,
        d.pdf(1),
        d.cdf(1),
        d.ppf(0.5),
        d.rvs(),
        *d.interval(),
        *d.hdi(),
    ]
    assert {type(number) for number in numbers} == {float}
    assert d.cdf([[-np.inf], [np.inf]]) == pytest.approx(np.array([[0], [1]]), abs=1e-15)
    assert d.pdf([-np.inf, np.inf]).tolist() == [0, 0]
    assert tuple(d.ppf([0, 1])) == d.support
    assert d.ppf([]).shape == (0,)
    assert "np." not in repr(d)
    with pytest.raises(AttributeError, match="cannot be changed"):
        d.mean = 1
    assert pickle.loads(pickle.dumps(d)) in {d}
    draws = d.rvs(2000, random_state=1)
    assert np.array_equal(draws, d.rvs(2000, random_state=1))
    x = d.ppf(Q)
    assert (draws[:, None] <= x).mean(axis=0) == pytest.approx(d.cdf(x), abs=0.04)


@pytest.mark.parametrize("d", DENSITIES, ids=repr)
@pytest.mark.parametrize("level", [0.25, 0.6, 0.95])
def test_no_interval_of_the_same_level_is_shorter_than_the_hdi(d, level):
    low, high = d.hdi(level)
    assert d.cdf(high) - d.cdf(low) == pytest.approx(level, abs=1e-9)
    left_out = np.linspace(0, 1 - level, 301)
    assert high - low <= (d.isf(1 - level - left_out) - d.ppf(left_out)).min() * (1 + 1e-9)


@pytest.mark.parametrize("d", DENSITIES, ids=repr)
def test_no_point_is_higher_than_the_mode(d):
    assert d.logpdf(d.mode) >= d.logpdf(d.ppf(np.linspace(0.001, 0.999, 500))).max() - 1e-12


def test_the_hdi_takes_in_point_masses():
    assert bb.Discrete([0, 1, 2, 3, 9], [1, 2, 4, 2, 1]).hdi(0.8) == (1, 3)
    assert SPIKE_AND_SLAB.hdi(0.4) == (0, 0)
    assert SPIKE_AND_SLAB.hdi(0.95) == pytest.approx(stats.norm.interval(0.9))
    off_centre = bb.Mixture([bb.Point(3), STANDARD], [1, 1])
    assert off_centre.hdi(0.75) == pytest.approx((stats.norm.ppf(stats.norm.cdf(3) - 0.5), 3))


def test_point_masses_count_in_the_cdf_and_survive_truncation():
    assert (SPIKE_AND_SLAB.cdf(0), SPIKE_AND_SLAB.sf(0)) == (0.75, 0.25)
    assert SPIKE_AND_SLAB.ppf([0.26, 0.5, 0.75]).tolist() == [0, 0, 0]
    assert SPIKE_AND_SLAB.truncated(low=0).atoms[1] == pytest.approx([2 / 3])
    assert bb.Discrete([3, 2, 1]).truncated(low=2, high=3).probabilities == pytest.approx(
        [0.5, 0.5, 0]
    )
    assert bb.Discrete([1, 2, 3], [0.1, 0.2, 0.7]).ppf(0.3) == 2


@pytest.mark.parametrize(
    "d",
    [
        STANDARD,
        *(bb.StudentT(df=df, location=0, scale=1) for df in (1, 2.5, 9, 30, 999)),
        *(
            bb.Beta(a, b)
            for a, b in [(22, 8), (2, 5), (3.5, 1000), (901, 101), (5, 0.5), (30, 1e9)]
        ),
        bb.ScaledInverseChi2(df=9, s2=4),
        STANDARD.truncated(high=1),
        bb.StudentT(df=1, location=0, scale=1).truncated(high=1),
        bb.Mixture([STANDARD, bb.StudentT(df=3, location=5, scale=1)], [1, 1]),
        bb.posterior(stats.gamma(2), WEAK),
        bb.posterior_predictive(HUMPS, WEAK),
    ],
    ids=lambda d: type(d).__name__,
)
@pytest.mark.parametrize("tail", [1e-20, 1e-100, 1e-200])
def test_quantiles_invert_far_tails(d, tail):
    assert d.cdf(d.ppf(tail)) / tail == pytest.approx(1, rel=1e-8)
    if math.isinf(d.support.high):
        assert d.sf(d.isf(tail)) / tail == pytest.approx(1, rel=1e-8)


def test_a_truncation_whose_probability_underflows_is_still_right():
    beyond = STANDARD.truncated(low=50)
    assert beyond.mean == pytest.approx(float(mpmath.npdf(50) / mpmath.ncdf(-50)), rel=1e-12)
    assert beyond.sf(55) / float(mpmath.ncdf(-55) / mpmath.ncdf(-50)) == pytest.approx(1, rel=1e-9)


def test_a_divergent_moment_is_infinite_and_an_undefined_one_raises():
    cauchy = bb.StudentT(df=1, location=0, scale=1)
    assert bb.StudentT(df=2, location=0, scale=1).sd == math.inf
    assert bb.StudentT(df=2, location=0, scale=1).truncated(low=0).mean == pytest.approx(
        math.sqrt(2)
    )
    assert bb.StudentT(df=2, location=0, scale=1).truncated(low=0).sd == math.inf
    assert cauchy.truncated(low=0).mean == math.inf
    with pytest.raises(ValueError, match="no mean"):
        _ = cauchy.mean


def test_arrays_are_copied_and_cannot_be_changed():
    values = np.array([1.0, 2.0])
    prior = bb.Discrete(values)
    values[0] = 9
    assert prior == bb.Discrete([1, 2], [5, 5]) != bb.Discrete([1, 2], [5, 6])
    with pytest.raises(ValueError, match="read-only"):
        prior.probabilities[0] = 1


@pytest.mark.parametrize("shape", [(0.3, 0.4), (1, 1), (2, 500), (4000, 9000), (50, 0.7)])
def test_a_beta_is_recovered_from_two_of_its_quantiles(shape):
    found = bb.Beta.from_quantiles({q: stats.beta(*shape).ppf(q) for q in (0.9, 0.2)})
    assert (found.a, found.b) == pytest.approx(shape, rel=1e-7)


def test_a_quantile_in_a_gap_between_components_is_the_start_of_the_gap():
    assert bb.Mixture([stats.uniform(0, 1), stats.uniform(2, 5)], [1, 1]).ppf(0.5) == pytest.approx(
        1
    )
