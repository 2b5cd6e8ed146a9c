"""Input as pandas, NumPy's grids and SciPy hand it out."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import bayesbook as bb
from bayesbook.errors import InputError
from bayesbook.inference import as_distribution, is_distribution

TAKES_A_COLUMN = {
    "NormalSample": lambda x: bb.NormalSample(x).mean,
    "Discrete": lambda x: bb.Discrete(x).cdf(0.3),
    "knots": lambda x: bb.PiecewiseLinear(x, [1, 2, 1]).mean,
    "exposure": lambda x: bb.PoissonSample([1, 2, 3], exposure=x).estimate,
    "cdf": lambda x: bb.Beta(2, 3).cdf(x).sum(),
    "ppf": lambda x: bb.Beta(2, 3).ppf(x).sum(),
    "log_likelihood": lambda x: bb.PoissonSample(3).log_likelihood(x).sum(),
    "laplace": lambda x: bb.laplace(lambda t: -((t - 1) ** 2).sum(), x).mode.sum(),
    "discoveries": lambda x: bb.discoveries(x).adjusted.tolist(),
    "q_values": lambda x: bb.q_values(x).q.tolist(),
    "local_fdr": lambda x: bb.local_fdr(x).tolist(),
}
PLAIN = [0.01, 0.3, 0.7]
SAME = {
    **{kind: pd.Series(PLAIN, dtype=kind) for kind in ("Float64", "float32", "object", "category")},
    "labelled": pd.Series(PLAIN, index=[5, 0, 2]),
    "index": pd.Index(PLAIN),
    "one column": pd.DataFrame({"x": PLAIN}),
    "nullable column": pd.DataFrame({"x": PLAIN}, dtype="Float64"),
    "n by 1": np.array(PLAIN)[:, None],
    "decimals": [Decimal(str(x)) for x in PLAIN],
}
NOT_NUMBERS = [
    ("True and False", pd.Series([False, True, True])),
    ("True and False", pd.Series([False, None, True], dtype="boolean")),
    ("True and False", np.ma.array([False, True, True])),
    ("True and False", [0.01, 0.3, True]),
    ("durations", pd.Series(pd.to_timedelta([1, 2, 3], unit="s"))),
    ("durations", [datetime.timedelta(days=d) for d in (1, 2, 3)]),
    ("dates", pd.Series(pd.date_range("2020-01-01", periods=3))),
    ("dates", pd.Series(pd.date_range("2020-01-01", periods=3, tz="UTC"))),
    ("text", pd.Series(["0.01", "0.3", "<0.001"])),
    ("complex", np.array(PLAIN) + 1j),
]


@pytest.mark.parametrize("function", TAKES_A_COLUMN)
@pytest.mark.parametrize("form", SAME)
def test_every_form_of_a_column_gives_the_same(function, form):
    assert TAKES_A_COLUMN[function](SAME[form]) == TAKES_A_COLUMN[function](PLAIN)


@pytest.mark.parametrize("function", TAKES_A_COLUMN)
@pytest.mark.parametrize(("cause", "column"), NOT_NUMBERS)
def test_a_column_that_is_not_of_numbers_is_refused(function, cause, column):
    with pytest.raises(InputError, match=cause):
        TAKES_A_COLUMN[function](column)


@pytest.mark.parametrize(
    "value", [True, np.True_, np.timedelta64(5, "ns"), pd.Timedelta(5), pd.NA, pd.Series([1.0])]
)
def test_a_parameter_that_is_not_one_number_is_refused(value):
    with pytest.raises(InputError, match="mean must be a"):
        bb.Normal(mean=value, sd=1)


def test_true_and_false_serve_as_counts_and_weights():
    happened = pd.Series([True, False, True])
    assert bb.PoissonSample(happened, exposure=[1, 2, 1]).estimate == 0.5
    assert bb.BinomialSample(successes=happened[0], trials=1).successes == 1
    assert bb.Discrete([1, 2, 5], happened).mean == 3


@pytest.mark.parametrize(
    "pair", [bb.Discrete, bb.PiecewiseLinear, lambda a, b: bb.PoissonSample(a, exposure=b)]
)
def test_two_columns_in_different_orders_are_ambiguous(pair):
    table = pd.DataFrame({"a": [3, 1], "b": [1, 2]})
    with pytest.raises(InputError, match="different orders"):
        pair(table["a"].sort_values(), table["b"])


def test_quantiles_may_come_from_pandas():
    quantiles = pd.Series([1.0, 2, 3, 4, 5]).quantile([0.25, 0.75])
    assert bb.Normal.from_quantiles(quantiles).mean == pytest.approx(3)


@pytest.mark.parametrize("as_array", [False, True])
def test_one_column_of_p_values_is_one_family(as_array):
    table = bb.load_data("hedenfalk")[["p"]]
    column = table.to_numpy() if as_array else table
    assert bb.discoveries(column).count == 94
    assert (bb.q_values(column).q <= 0.05).sum() == 159


@pytest.mark.parametrize("function", [bb.discoveries, bb.q_values, bb.local_fdr])
def test_a_table_of_several_columns_is_ambiguous(function):
    with pytest.raises(InputError, match="several columns"):
        function(pd.DataFrame({"p": PLAIN, "other": PLAIN}))


def test_a_bound_on_a_grid_takes_in_its_value():
    grid = np.linspace(0, 1, 11)
    post = bb.posterior(bb.Discrete(grid), bb.BinomialSample(successes=10, trials=20))
    weights = stats.binom.pmf(10, 20, grid)
    found = bb.one_sided_test(post, at_most=0.3)
    assert found.null_probability == pytest.approx(weights[:4].sum() / weights.sum())
    assert (round(found.null_probability, 3), found.rejected) == (0.069, False)


@pytest.mark.parametrize(
    "grid",
    [
        np.linspace(0, 1, 11),
        np.arange(-1, 1.05, 0.1),
        np.arange(-5, 5, 0.001),
        np.arange(30, 35, 0.01),
        np.cumsum(np.full(50, 0.1)),
        np.linspace(0, 1, 11).astype("float32"),
    ],
)
@pytest.mark.parametrize("mixed", [False, True])
def test_a_typed_value_finds_its_place_on_a_grid(grid, mixed):
    typed, n = grid.astype(float).round(5), len(grid)
    prior = (
        bb.Mixture([bb.Discrete(grid), bb.Discrete(typed)], [1, 1]) if mixed else bb.Discrete(grid)
    )
    rank = np.arange(1, n + 1)
    assert prior.pdf(typed) * n == pytest.approx(1)
    assert (prior.cdf(typed) * n, prior.sf(typed) * n) == (
        pytest.approx(rank),
        pytest.approx(n - rank),
    )
    assert not prior.pdf(typed + 1e-9).any()
    assert len(prior.atoms[0]) == n
    for i in (3, 7, 10):
        assert bb.one_sided_test(prior, at_least=typed[i]).null_probability == pytest.approx(
            1 - i / n
        )
        assert prior.truncated(typed[i - 1], typed[i]).pdf(typed[i]) == pytest.approx(0.5)


def test_values_that_are_close_but_meant_stay_apart():
    for grid in (np.geomspace(1e-30, 1, 31), 1e9 + np.arange(5000) / 1000):
        assert bb.Discrete(grid).cdf((grid[0] + grid[1]) / 2) == pytest.approx(1 / len(grid))


def test_a_grid_that_overshoots_an_end_by_rounding_serves_for_a_proportion():
    grid, sample = [0.3 - 0.1 * 3, 0.5, 1 + 2e-16], bb.BinomialSample(successes=0, trials=1)
    assert bb.posterior(bb.Discrete(grid), sample).probabilities == pytest.approx([2 / 3, 1 / 3, 0])
    assert bb.posterior_predictive(bb.Discrete(grid), sample).pdf(1) == pytest.approx(1 / 6)


def test_a_null_with_probability_exactly_alpha_stands():
    for n in (20, 60, 140, 380):
        assert not bb.one_sided_test(bb.Discrete(range(1, n + 1)), at_most=n // 20).rejected


@pytest.mark.parametrize(
    ("new", "frozen"),
    [
        (stats.Normal(mu=3, sigma=2), stats.norm(3, 2)),
        (stats.Normal(), stats.norm()),
        (2 * stats.Normal() + 3, stats.norm(3, 2)),
        (stats.Uniform(a=1, b=5), stats.uniform(1, 4)),
        (stats.truncate(stats.Normal(), lb=1), stats.truncnorm(1, np.inf)),
        (stats.exp(stats.Normal()), stats.lognorm(1)),
        (stats.Mixture([stats.Uniform(a=0, b=2), stats.Uniform(a=2, b=4)]), stats.uniform(0, 4)),
        (stats.Binomial(n=9, p=0.3), stats.binom(9, 0.3)),
    ],
)
def test_scipys_random_variables_serve_as_priors(new, frozen):
    ours, sample = as_distribution(new), bb.NormalSample([2.0, 3.0], sigma=1)
    assert (ours.mean, ours.sd, ours.sf(2)) == pytest.approx(
        (frozen.mean(), frozen.std(), frozen.sf(2))
    )
    assert ours.interval() == pytest.approx(frozen.interval(0.95))
    assert bb.bayes_factor(sample, of=new, against=frozen).value == pytest.approx(1)
    assert bb.posterior(new, sample).mean == pytest.approx(bb.posterior(frozen, sample).mean)
    assert "np." not in repr(ours)


@pytest.mark.parametrize(
    "value", [stats.norm, stats.Normal, bb.Normal, bb.Flat(), 3, pd.Series([1])]
)
def test_a_family_or_a_number_is_not_a_distribution(value):
    assert not is_distribution(value)
