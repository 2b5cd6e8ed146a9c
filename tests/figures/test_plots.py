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


@pytest.mark.parametrize("sample", [TROUT, bb.BinomialSample(successes=8, trials=145)])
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


def test_an_interval_of_point_masses_includes_its_ends(ax):
    x, _ = drawn(plot_interval(ax, bb.Discrete([1, 2, 3, 4]), 2, 3))
    assert set(x) == {2, 3}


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
