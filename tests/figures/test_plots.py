import numpy as np
import pytest
from scipy import stats

from bayesbook import inference as bb
from bayesbook.figures import (
    COLORS,
    line_style,
    plot_distribution,
    plot_interval,
    plot_likelihood,
    plot_update,
)
from bayesbook.figures.render import render
from bayesbook.figures.sheet import Sheet

TROUT = bb.NormalSample.from_summary(n=12, mean=32, sigma=2)


@pytest.fixture
def ax():
    return Sheet(1).panels[0]


def drawn(line):
    render(line.figure)
    return line.get_xydata().T


@pytest.mark.parametrize("sd", [1e-6, 0.01, 1, 100])
@pytest.mark.parametrize("view", [(-50, 50), (2.9, 3.2), (40, 0)])
def test_a_curve_spans_any_later_view_and_misses_nothing(ax, sd, view):
    line = plot_distribution(ax, bb.Normal(mean=3, sd=sd))
    ax.set_xlim(view)
    x, y = drawn(line)
    assert (x[0], x[-1]) == (min(view), max(view))
    between = (x[1:] + x[:-1]) / 2
    exact = stats.norm(3, sd).pdf
    assert np.abs(np.interp(between, x, y) - exact(between)).max() < 0.003 * exact(3)
    assert y.max() == pytest.approx(exact(3), rel=1e-3)


def test_a_narrow_component_of_a_mixture_is_not_missed(ax):
    parts = [bb.Normal(mean=0, sd=10), bb.Normal(mean=3.21, sd=1e-3), bb.Point(1)]
    _, y = drawn(plot_distribution(ax, bb.Mixture(parts, [2, 1, 1])))
    assert y.max() == pytest.approx(0.25 * stats.norm(0, 1e-3).pdf(0), rel=0.01)
    assert ax.lines[0].get_xydata()[1].tolist() == [1, 0.25]


@pytest.mark.parametrize("jeffreys", [bb.Beta(0.5, 0.5), stats.beta(0.5, 0.5)])
def test_a_density_with_poles_leaves_a_sensible_view_through_its_top(ax, jeffreys):
    _, y = drawn(plot_distribution(ax, jeffreys))
    assert ax.get_xlim() == (0, 1)
    assert 1.5 < ax.get_ylim()[1] < 5
    assert np.isfinite(y).all()
    assert min(y[0], y[-1]) > ax.get_ylim()[1]


def test_a_vague_gamma_prior_leaves_the_posterior_in_view(ax):
    plot_update(ax, bb.Gamma(shape=0.001, rate=0.001), bb.PoissonSample([3, 5, 2]))
    assert 0.37 < ax.get_ylim()[1] < 0.45


def test_the_automatic_view_holds_the_curve_and_limits_set_earlier_are_kept(ax):
    plot_distribution(ax, bb.StudentT(df=1, location=0, scale=1))
    assert 5 < ax.get_xlim()[1] < 30
    assert ax.get_ylim() == (0, pytest.approx(1.05 / np.pi))
    ax.set_xlim(-1, 1)
    plot_distribution(ax, bb.Normal(mean=50, sd=1))
    assert ax.get_xlim() == (-1, 1)


def test_a_discrete_scipy_distribution_is_stems(ax):
    x, y = drawn(plot_distribution(ax, stats.binom(2, 0.5)))
    assert x[1::3].tolist() == [0, 1, 2]
    assert y[1::3] == pytest.approx([0.25, 0.5, 0.25])


@pytest.mark.parametrize(
    "sample",
    [
        TROUT,
        bb.BinomialSample(successes=8, trials=145),
        bb.PoissonSample([2, 0, 3]),
        bb.Likelihood(lambda rate: 3 * np.log(rate) - 4 * rate, low=0),
    ],
)
def test_a_likelihood_has_unit_area_and_the_likelihoods_shape(ax, sample):
    x, y = drawn(plot_likelihood(ax, sample))
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.003)
    likelihood = np.exp(sample.log_likelihood(x))
    assert y / y.max() == pytest.approx(likelihood / likelihood.max())


@pytest.mark.parametrize(
    ("low", "high", "share"), [(-1.96, 1.96, 0.95), (None, -1.645, 0.05), (0, None, 0.5)]
)
def test_the_shaded_area_is_the_probability(ax, low, high, share):
    area = plot_interval(ax, bb.Normal(mean=0, sd=1), low, high)
    ax.set_xlim(-8, 8)
    render(ax.figure)
    x, y = area.get_xy().T
    assert np.trapezoid(y, x) == pytest.approx(share, abs=1e-3)


@pytest.mark.parametrize(
    ("values", "low", "high", "inside"),
    [
        ([1, 2, 3, 4], 2, 3, [2, 3]),
        (np.arange(0, 1, 0.1), 0.1, 0.3, [0.1, 0.2, 0.3]),
        (1 - np.arange(0, 1, 0.1), 0.3, 0.4, [0.3, 0.4]),
        ([1, 2, 3], 2.001, None, [3]),
    ],
)
def test_an_interval_of_point_masses_includes_its_ends(ax, values, low, high, inside):
    x, y = drawn(plot_interval(ax, bb.Discrete(values), low, high))
    assert x[y > 0] == pytest.approx(inside)


@pytest.mark.parametrize(
    ("distribution", "reference"),
    [
        (stats.Normal(mu=30, sigma=4), stats.norm(30, 4)),
        (stats.Uniform(a=28, b=36), stats.uniform(28, 8)),
        (bb.Gamma(shape=3, rate=0.1), stats.gamma(3, scale=10)),
        (bb.difference(stats.uniform(30, 4), stats.uniform(0, 4)), stats.triang(0.5, 26, 8)),
    ],
)
def test_every_plot_takes_every_kind_of_density(ax, distribution, reference):
    area = plot_interval(ax, distribution, 29, 33)
    x, y = drawn(plot_distribution(ax, distribution))
    assert y[1:-1] == pytest.approx(reference.pdf(x[1:-1]), abs=1e-6)
    x, y = area.get_xy().T
    assert np.trapezoid(y, x) == pytest.approx(reference.cdf(33) - reference.cdf(29), abs=1e-3)
    assert 31 < plot_update(ax, distribution, TROUT).mean < 32.1


NEXT_COUNT = bb.posterior_predictive(bb.Flat(), bb.PoissonSample(29, exposure=10))


@pytest.mark.parametrize(
    ("counts", "reference"),
    [(NEXT_COUNT, stats.nbinom(30, 10 / 11)), (stats.poisson(3), stats.poisson(3))],
)
def test_the_view_of_endless_counts_leaves_out_their_far_tail(ax, counts, reference):
    plot_interval(ax, counts, 5)
    stems = plot_distribution(ax, counts)
    assert reference.ppf(0.999) < ax.get_xlim()[1] < 16
    ax.set_xlim(-0.5, 40.5)
    assert drawn(stems)[1][1::3] == pytest.approx(reference.pmf(range(41)), rel=1e-6, abs=0)


@pytest.mark.parametrize("prior", [bb.Normal(mean=2, sd=3), bb.Discrete([-1, 0, 1, 2])])
def test_an_update_draws_a_likelihood_of_infinite_area(ax, prior):
    plot_update(ax, prior, bb.Likelihood(lambda logit: -5 * np.logaddexp(0, -logit)))
    x, y = drawn(ax.lines[1])
    x, y = x[y > 0], y[y > 0]
    assert y / y[-1] == pytest.approx(((1 + np.exp(-x[-1])) / (1 + np.exp(-x))) ** 5)
    assert ax.get_ylim()[1] / 5 < y.max() < ax.get_ylim()[1]


def test_a_likelihood_of_infinite_area_has_unit_area_in_the_view(ax):
    survived = bb.Likelihood(lambda life: -10 / life, low=5)
    with pytest.raises(ValueError, match="set_xlim"):
        plot_likelihood(ax, survived)
    ax.set_xlim(0, 50)
    x, y = drawn(plot_likelihood(ax, survived))
    assert np.trapezoid(y, x) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("prior", "label"),
    [
        (bb.Normal(mean=30, sd=4), "density"),
        (bb.Flat(), "density"),
        (stats.uniform(20, 20), "density"),
        (bb.PiecewiseLinear([18, 24, 40, 46], [0, 1, 1, 0]), "density"),
        (bb.Discrete([30, 32, 34]), "probability"),
        (bb.Discrete(np.linspace(28, 36, 200)), "probability"),
        (
            bb.Mixture([bb.Point(31), bb.Normal(mean=30, sd=4)], [1, 1]),
            "density (stems: probability)",
        ),
    ],
)
def test_an_update_draws_three_roles_and_returns_the_posterior(ax, prior, label):
    assert plot_update(ax, prior, TROUT).mean == bb.posterior(prior, TROUT).mean
    render(ax.figure)
    legend = ax.get_legend()
    roles = [text.get_text() for text in legend.get_texts()]
    assert roles == ["prior", "likelihood", "posterior"]
    assert [h.get_color() for h in legend.legend_handles] == [getattr(COLORS, r) for r in roles]
    assert ax.get_ylabel() == label


def test_bad_input_is_refused_with_its_cause(ax):
    with pytest.raises(ValueError, match="Choose from: prior"):
        line_style("priors")
    with pytest.raises(ValueError, match="not a distribution"):
        plot_distribution(ax, [1, 2])
    with pytest.raises(ValueError, match="low end"):
        plot_interval(ax, bb.Beta(1, 1), 0.9, 0.1)
