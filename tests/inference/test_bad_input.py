import math

import pytest
from scipy import stats

import bayesbook as bb
from bayesbook.errors import InputError

NORMAL = bb.Normal(mean=0, sd=1)
KNOWN, UNKNOWN = bb.NormalSample([1, 2], sigma=1), bb.NormalSample([1, 2, 4])
COUNTS = bb.BinomialSample(successes=2, trials=5)
EVENTS, MODEL = bb.PoissonSample(3), bb.Likelihood(lambda mu: -mu * mu)
summary = bb.NormalSample.from_summary

REFUSALS = [
    ("sd must be greater than 0", lambda: bb.Normal(mean=0, sd=-1)),
    ("mean must be a finite", lambda: bb.Normal(mean=math.nan, sd=1)),
    ("single number", lambda: bb.Normal(mean=..., sd=1)),
    ("a must be greater than 0", lambda: bb.Beta(0, 0)),
    ("df must be greater", lambda: bb.StudentT(df=0, location=0, scale=1)),
    ("write 0.95", lambda: NORMAL.interval(95)),
    ("level must lie", lambda: NORMAL.hdi(1)),
    ("q must lie", lambda: NORMAL.ppf([0.5, 1.5])),
    ("x is missing", lambda: NORMAL.cdf(math.nan)),
    ("size must be a whole", lambda: NORMAL.rvs(2.5)),
    ("must not be greater", lambda: NORMAL.truncated(low=2, high=1)),
    ("no probability between", lambda: bb.Beta(2, 2).truncated(low=3)),
    ("still improper", lambda: bb.Flat().truncated(low=0)),
    ("two quantiles", lambda: bb.Normal.from_quantiles({0.5: 1})),
    ("must be greater than the", lambda: bb.Normal.from_quantiles({0.5: 2, 0.9: 1})),
    ("quantile of a beta", lambda: bb.Beta.from_quantiles({0.5: 30, 0.9: 50})),
    ("one for each", lambda: bb.Discrete([1, 2], [1])),
    ("cannot be negative", lambda: bb.Discrete([1, 2], [1, -1])),
    ("greater than the one before", lambda: bb.PiecewiseLinear([2, 1], [1, 1])),
    ("is improper", lambda: bb.Mixture([bb.Flat(), NORMAL], [1, 1])),
    ("too many values", lambda: bb.Mixture([stats.poisson(3)], [1])),
    ("is empty", lambda: bb.NormalSample([], sigma=1)),
    ("missing or infinite", lambda: bb.NormalSample([1, None], sigma=1)),
    ("numbers only", lambda: bb.NormalSample(["tall"], sigma=1)),
    ("one list or column", lambda: bb.NormalSample([[1, 2]], sigma=1)),
    ("values that differ", lambda: bb.NormalSample([0.1, 0.1, 0.1])),
    ("exactly one of sigma", lambda: summary(n=2, mean=0, sigma=1, sample_sd=1)),
    ("n must be a whole", lambda: summary(n=2.5, mean=0, sigma=1)),
    ("more successes", lambda: bb.BinomialSample(successes=6, trials=5)),
    ("no chance", lambda: bb.posterior(bb.Point(0), COUNTS)),
    ("no chance", lambda: bb.posterior(stats.uniform(2, 1), COUNTS)),
    ("write 0.03", lambda: bb.posterior(bb.Discrete([3, 4]), COUNTS)),
    ("order of the arguments", lambda: bb.posterior(KNOWN, NORMAL)),
    ("Expected a distribution", lambda: bb.posterior(stats.norm, KNOWN)),
    ("valid single numbers", lambda: bb.posterior(stats.norm(0, -1), KNOWN)),
    ("rounds its density", lambda: bb.posterior(stats.laplace(2000, 1), KNOWN)),
    ("rounds its density", lambda: bb.posterior(bb.Mixture([stats.laplace(2000)], [1]), KNOWN)),
    ("Pool the values", lambda: bb.posterior(bb.posterior(bb.Flat(), UNKNOWN), UNKNOWN)),
    (
        "Pool the values",
        lambda: bb.posterior(bb.posterior(NORMAL, UNKNOWN).truncated(low=0), UNKNOWN),
    ),
    ("improper", lambda: bb.bayes_factor(KNOWN, of=NORMAL, against=bb.Flat())),
    ("Both hypotheses", lambda: bb.bayes_factor(COUNTS, of=bb.Point(0), against=bb.Point(1))),
    ("at most 1,000,000", lambda: bb.posterior_predictive(bb.Flat(), COUNTS, n=10**9)),
    ("no spread", lambda: bb.variance_posterior(summary(n=5, mean=0, sigma=1))),
    ("must be a ScaledInverseChi2", lambda: bb.variance_posterior(UNKNOWN, prior=NORMAL)),
    ("needs a Normal prior", lambda: bb.equivalent_sample_size(NORMAL, COUNTS)),
    ("exactly one of at_most", lambda: bb.one_sided_test(NORMAL)),
    ("one is 1.2", lambda: bb.discoveries([0.1, 1.2])),
    ("one or more p-values", lambda: bb.discoveries([])),
    ("method must be", lambda: bb.discoveries([0.1], method="fdr")),
    ("whole family", lambda: bb.discoveries([0.1, 0.2], m=1)),
    ("lam must be", lambda: bb.q_values([0.1], lam=1)),
    ("shows one family", lambda: bb.discoveries([[0.1, 0.2], [0.3, 0.4]]).to_frame()),
    (r"Normal\(mean=…, sd=…\)", lambda: bb.Normal(47, 2)),
    (r"Normal\(mean=…, sd=…\).*'sd'", lambda: bb.Normal(mean=47, variance=4)),
    (r"Gamma\(shape=…, rate=…\)", lambda: bb.Gamma(shape=2, scale=1)),
    ("df=…, location=…, scale=…", lambda: bb.StudentT(3, 0, 1)),
    ("df=…, s2=…", lambda: bb.ScaledInverseChi2(3, 1)),
    ("successes=…, trials=…", lambda: bb.BinomialSample(2, 5)),
    ("values, sigma=…", lambda: bb.NormalSample([1, 2], 1)),
    (r"NormalSample.from_summary\(n=…, mean=…", lambda: summary(12, 32, 2)),
    ("counts, exposure=…", lambda: bb.PoissonSample(8, 145)),
    ("low=…, high=…", lambda: bb.Likelihood(math.log, 0, 1)),
    ("sample, of=…, against=…", lambda: bb.bayes_factor(KNOWN, NORMAL, NORMAL)),
    ("at_most=…", lambda: bb.one_sided_test(NORMAL, 0)),
    ("sample, n=…", lambda: bb.posterior_predictive(NORMAL, KNOWN, 3)),
    ("known_mean=…", lambda: bb.variance_posterior(UNKNOWN, 0)),
    ("method=…, level=…", lambda: bb.discoveries([0.1], 0.05)),
    ("p, lam=…", lambda: bb.q_values([0.1], 0.5)),
    ("p, lam=…", lambda: bb.local_fdr([0.1], 0.5)),
    ("Each count must be a whole", lambda: bb.PoissonSample([1, 2.5])),
    ("Each count must be a whole", lambda: bb.PoissonSample(-1)),
    ("2 counts but 3 exposures", lambda: bb.PoissonSample([1, 2], exposure=[1, 2, 3])),
    ("exposure must be greater", lambda: bb.PoissonSample([1, 2], exposure=[1, 0])),
    ("rate cannot be negative", lambda: bb.posterior(bb.Discrete([-1, 1]), EVENTS)),
    ("at most 1,000,000", lambda: bb.posterior_predictive(bb.Flat(), EVENTS, n=1e6)),
    (
        "beyond the counts",
        lambda: bb.posterior(
            bb.posterior_predictive(bb.Flat(), EVENTS), summary(n=1, mean=5000, sigma=1)
        ),
    ),
    ("not samples", lambda: bb.difference(KNOWN, KNOWN)),
    ("pairs of values", lambda: bb.difference(bb.Discrete(range(3000)), bb.Discrete(range(3000)))),
    ("must be a function", lambda: bb.Likelihood([1, 2])),
    ("sum the terms", lambda: bb.Likelihood(lambda mu: stats.norm.logpdf([1, 2], mu))),
    ("missing values", lambda: bb.Likelihood(lambda mu: math.nan - mu)),
    ("fails with: could not convert", lambda: bb.Likelihood(lambda mu: float("tall") - mu)),
    ("infinite area", lambda: bb.posterior(bb.Flat(), bb.Likelihood(lambda mu: mu * mu))),
    (
        "infinite area",
        lambda: bb.posterior(bb.Flat(), bb.Likelihood(lambda t: -math.log(t), low=1)),
    ),
    ("how new data arise", lambda: bb.posterior_predictive(NORMAL, MODEL)),
    ("valid single numbers", lambda: bb.posterior(stats.Normal(mu=[0, 1], sigma=1), KNOWN)),
]


@pytest.mark.parametrize(("words", "attempt"), REFUSALS, ids=[words for words, _ in REFUSALS])
def test_bad_input_is_refused_in_plain_words(words, attempt):
    with pytest.raises(InputError, match=words):
        attempt()
