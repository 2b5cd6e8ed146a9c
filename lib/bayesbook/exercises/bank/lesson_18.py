"""Lesson 18: rates of events, overdispersion, and a likelihood of the reader's own."""

import numpy as np
import scipy.special
import scipy.stats

from bayesbook import Exercise, Flat, Gamma, Likelihood, between, posterior
from bayesbook.inference.checks import Array, Numbers

_ONE_MORE_EXPOSURE = (
    "You added 1 to the exposure too. A flat prior adds 1 to the shape, and 0 to the rate."
)
_RATE_AS_SCALE = "You gave the rate where SciPy wants the scale. The scale is 1 over the rate."


def _spread(centre: float, half_width: float) -> list[float]:
    return [centre - half_width, centre + half_width]


cable = Exercise(
    "flaws-in-a-cable",
    lesson=18,
    title="Flaws in a cable",
    question=r"""
        Flaws occur along an optical cable independently, at a constant rate of $\theta$ per km. An
        engineer's prior for $\theta$ is a gamma distribution with mean <<m>>, and it is worth as
        much as inspecting <<b>> km. She inspects three pieces, of <<km[0]>>, <<km[1]>> and
        <<km[2]>> km. They have <<flaws[0]>>, <<flaws[1]>> and <<flaws[2]>> flaws.
    """,
    numbers={
        "m": [1.5, 2.5, 3],
        "b": [2, 4],
        "km": lambda rng: rng.integers([1, 3, 6], [3, 6, 10]),
        "flaws": lambda rng, km: 2 + rng.poisson(0.7 * km),
    },
    hints=[
        "The prior's rate $b$ is its imaginary exposure. Its mean is $a/b$, which gives you $a$.",
        "Add the total of the flaws to $a$, and the total length to $b$. Answer with "
        "`Gamma(shape=..., rate=...)`, which has an `.interval(0.95)`.",
    ],
)


@cable.distribution(
    r"Find the posterior of $\theta$.",
    decimals=1,
    mistakes={
        "You added the number of pieces to the rate. The exposure is their total length.": (
            lambda m, b, flaws: Gamma(shape=m * b + flaws.sum(), rate=b + 3)
        ),
        "You used the prior's mean as its shape. The mean is $a/b$, so multiply it by $b$.": (
            lambda m, b, km, flaws: Gamma(shape=m + flaws.sum(), rate=b + km.sum())
        ),
        "You divided the prior's mean by $b$. The mean is $a/b$, so multiply to get $a$.": (
            lambda m, b, km, flaws: Gamma(shape=m / b + flaws.sum(), rate=b + km.sum())
        ),
        "That comes from a flat prior. Start from the engineer's.": (
            lambda km, flaws: Gamma(shape=1 + flaws.sum(), rate=km.sum())
        ),
        "Those are the data alone. Add the prior's imaginary flaws and imaginary length.": (
            lambda km, flaws: Gamma(shape=flaws.sum(), rate=km.sum())
        ),
        "You added the length to the shape, and the flaws to the rate. Swap them.": (
            lambda m, b, km, flaws: Gamma(shape=m * b + km.sum(), rate=b + flaws.sum())
        ),
        "You added up the three pieces' rates. Use the total count and the total length.": (
            lambda m, b, km, flaws: Gamma(shape=m * b + (flaws / km).sum(), rate=b + 3)
        ),
        "That is the prior. Now update it with the three pieces.": (
            lambda m, b: Gamma(shape=m * b, rate=b)
        ),
        "You added 1 to the shape. That 1 is the flat prior's, and here the prior is hers.": (
            lambda m, b, km, flaws: Gamma(shape=1 + m * b + flaws.sum(), rate=b + km.sum())
        ),
        "You did not update the rate. Add the total length to it.": (
            lambda m, b, flaws: Gamma(shape=m * b + flaws.sum(), rate=b)
        ),
        "You took the prior's worth for its shape. The worth is an exposure, so it is the rate.": (
            lambda m, b, km, flaws: Gamma(shape=b + flaws.sum(), rate=b / m + km.sum())
        ),
        "You used the averages of the pieces. Add the *totals* of the flaws and the lengths.": (
            lambda m, b, km, flaws: Gamma(shape=m * b + flaws.mean(), rate=b + km.mean())
        ),
    },
)
def flaw_rate(m: float, b: float, km: Array, flaws: Array) -> Gamma:
    r"""The prior has rate $b = <<b>>$ and mean $a/b = <<m>>$, so its shape is $a = <<m * b>>$. The
    data are $y = <<sum(flaws)>>$ flaws in $t = <<sum(km)>>$ km.

    $$\begin{aligned}
    \text{shape} &= a + y = <<m * b>> + <<sum(flaws)>> = <<flaw_rate.shape>> \\
    \text{rate} &= b + t = <<b>> + <<sum(km)>> = <<flaw_rate.rate>>
    \end{aligned}$$

    The posterior mean is <<flaw_rate.mean | places(2)>> flaws per km.
    """
    return Gamma(shape=m * b + np.sum(flaws), rate=b + np.sum(km))


@cable.several(
    r"Find the 95% credible interval for $\theta$, with equal tails.",
    decimals=2,
    quantity="interval",
    mistakes={
        _RATE_AS_SCALE: lambda flaw_rate: scipy.stats.gamma.ppf(
            [0.025, 0.975], flaw_rate.shape, scale=flaw_rate.rate
        ),
        "SciPy took your second number as a shift, `loc`. Write `scale=1 / rate`.": (
            lambda flaw_rate: scipy.stats.gamma.ppf([0.025, 0.975], flaw_rate.shape, flaw_rate.rate)
        ),
        "That is mean ± 1.96 sd. A gamma distribution is skewed, so use its quantiles.": (
            lambda flaw_rate: _spread(flaw_rate.mean, 1.96 * flaw_rate.sd)
        ),
        "That is a 90% interval. A 95% one leaves 2.5% in each tail.": (
            lambda flaw_rate: flaw_rate.interval(0.9)
        ),
        "That is the shortest interval. The question asks for 2.5% in each tail.": (
            lambda flaw_rate: flaw_rate.hdi(0.95)
        ),
        "That is the prior's interval. Use the posterior from (a).": (
            lambda m, b: Gamma(shape=m * b, rate=b).interval()
        ),
        "You gave SciPy the shape alone. Add `scale=1 / rate`.": (
            lambda flaw_rate: scipy.stats.gamma.ppf([0.025, 0.975], flaw_rate.shape)
        ),
        "SciPy took your 1 / rate as a shift, `loc`. Give it by name: `scale=1 / rate`.": (
            lambda flaw_rate: scipy.stats.gamma.ppf(
                [0.025, 0.975], flaw_rate.shape, 1 / flaw_rate.rate
            )
        ),
        "You swapped the shape and the rate. The shape counts the flaws.": (
            lambda flaw_rate: Gamma(shape=flaw_rate.rate, rate=flaw_rate.shape).interval()
        ),
        r"That is $(y \pm 1.96\sqrt y)/t$, which leaves out the prior. Use the quantiles of (a).": (
            lambda km, flaws: _spread(flaws.sum() / km.sum(), 1.96 * flaws.sum() ** 0.5 / km.sum())
        ),
        "That is mean ± 1.96 variances. Use the quantiles of the gamma distribution.": (
            lambda flaw_rate: _spread(flaw_rate.mean, 1.96 * flaw_rate.variance)
        ),
    },
)
def flaw_interval(flaw_rate: Gamma) -> tuple[float, float]:
    r"""Take the 2.5% and 97.5% points of $\text{Gamma}(<<flaw_rate.shape>>, <<flaw_rate.rate>>)$.
    In SciPy, its scale is $1/<<flaw_rate.rate>>$.

    With probability 95%, there are between <<flaw_interval[0] | places(2)>> and
    <<flaw_interval[1] | places(2)>> flaws per km. The interval reaches further above the mean,
    <<flaw_rate.mean | places(2)>>, than below it, because the posterior is skewed.
    """
    return flaw_rate.interval(0.95)


pumps = Exercise(
    "pump-failures-script",
    lesson=18,
    optional=True,
    title="A script for the pumps",
    question=r"""
        The pumps of a water company fail <<y>> times in <<t>> pump-years of running. A colleague
        uses a flat prior, and wants the rate that has 95% of the posterior below it. His script
        gives an answer of <<printed>> failures per pump-year.

        ```python
        shape = 1 + <<y>>
        post = stats.gamma(shape, scale=<<t>>)
        print(post.ppf(0.95))
        ```
    """,
    numbers={
        "y": [2, 3, 4],
        "t": range(12, 40),
        "printed": lambda y, t: round(scipy.stats.gamma.ppf(0.95, 1 + y, scale=t)),
    },
    hints=[
        "Compare his answer with the observed rate, $y/t$. Which way is it wrong, and how far?",
        r"The posterior is $\text{Gamma}(1 + y,\, t)$, where $t$ is the *rate* parameter.",
    ],
)


@pumps.choice(
    "What is wrong with the script?",
    options={
        "The shape should be <<y>>, with no 1 added.": (
            r"The likelihood is $\theta^y e^{-\theta t}$, and a gamma density has the power "
            "$a - 1$. So the shape is $1 + y$."
        ),
        "The scale should be 1 / <<t>>.": "",
        "The last line should use 0.975.": (
            "That would be the end of a two-sided interval. He wants 95% below the limit."
        ),
        "A flat prior gives no proper posterior here.": (
            r"It does: $\theta^y e^{-\theta t}$ has a finite area for every $t > 0$."
        ),
    },
)
def fault() -> str:
    r"""The posterior has the *rate* parameter <<t>>, and SciPy asks for the scale, which is 1 over
    that. A quick check shows the slip: the observed rate is only $<<y>>/<<t>>$, or about
    <<(y / t) | sig(2)>>, and his limit is <<printed>>.
    """
    return "B"


@pumps.number(
    "Find the right limit, in failures per pump-year.",
    decimals=3,
    quantity="other",
    mistakes={
        "That is the normal approximation. With so few events it understates the risk.": (
            lambda y, t: (y + 1.645 * y**0.5) / t
        ),
        "That has 97.5% below it. The question asks for 95%.": (
            lambda y, t: Gamma(shape=1 + y, rate=t).ppf(0.975)
        ),
        "You used the shape $y$. A flat prior gives the shape $1 + y$.": (
            lambda y, t: Gamma(shape=y, rate=t).ppf(0.95)
        ),
        "That has 95% *above* it. Take the upper limit.": (
            lambda y, t: Gamma(shape=1 + y, rate=t).ppf(0.05)
        ),
        "That is the posterior mean. The limit is the 95% point.": lambda y, t: (1 + y) / t,
        "That is the observed rate. The limit is the posterior's 95% point.": lambda y, t: y / t,
        "You divided his answer by <<t>>, which leaves a scale of 1. It should be 1 / <<t>>.": (
            lambda printed, t: printed / t
        ),
        "That limit is for the failures in all <<t>> pump-years. Use `scale=1 / <<t>>`.": (
            lambda y: scipy.stats.gamma.ppf(0.95, 1 + y)
        ),
        "You took 1 over his answer. It is the *scale* that should be 1 / <<t>>.": (
            lambda printed: 1 / printed
        ),
        "That is his answer again. SciPy's scale is 1 over the exposure.": (
            lambda y, t: scipy.stats.gamma.ppf(0.95, 1 + y, scale=t)
        ),
        "SciPy took your second number as a shift, `loc`. Write `scale=1 / <<t>>`.": (
            lambda y, t: scipy.stats.gamma.ppf(0.95, 1 + y, 1 / t)
        ),
        _ONE_MORE_EXPOSURE: lambda y, t: Gamma(shape=1 + y, rate=1 + t).ppf(0.95),
        "That is mean + 1.645 sd. This posterior is skewed, so use its own 95% point.": (
            lambda y, t: (1 + y + 1.645 * (1 + y) ** 0.5) / t
        ),
        r"That is $(y + 1.96\sqrt y)/t$, a normal approximation. Use the gamma's 95% point.": (
            lambda y, t: (y + 1.96 * y**0.5) / t
        ),
    },
)
def failure_limit(y: int, t: float) -> Numbers:
    r"""The posterior is $\text{Gamma}(1 + <<y>>,\, <<t>>)$, so the scale is $1/<<t>>$. Its 95%
    point is <<failure_limit | places(3)>> failures per pump-year.

    That is <<(failure_limit * t / y) | places(1)>> times the observed rate. A few events leave a
    rate very uncertain.
    """
    return scipy.stats.gamma(1 + y, scale=1 / t).ppf(0.95)


weekend = Exercise(
    "a-quiet-weekend",
    lesson=18,
    title="A quiet weekend",
    question=r"""
        A new lifeboat station is called out <<y>> times in its first <<t>> days. Assume that calls
        are independent, at a constant rate per day, and use a flat prior. The boat must go for
        repair for <<s>> days.
    """,
    numbers={"y": range(3, 8), "t": range(12, 25), "s": [2, 3, 4]},
    hints=[
        r"The posterior is $\text{Gamma}(1 + y,\, t)$.",
        r"The probability of no event in a further exposure $s$ is $(b_*/(b_* + s))^{a_*}$.",
    ],
)


@weekend.number(
    "Find the probability that there is no call during the repair.",
    decimals=3,
    quantity="probability",
    mistakes={
        "You treated the posterior mean as the known rate. Average over the whole posterior.": (
            lambda y, t, s: np.exp(-s * (1 + y) / t)
        ),
        "You treated $y/t$ as the known rate. Average over the whole posterior.": (
            lambda y, t, s: np.exp(-s * y / t)
        ),
        "That is for one day. The repair takes <<s>>.": lambda y, t: (t / (t + 1)) ** (1 + y),
        "You multiplied the probabilities of single quiet days. They share the unknown rate, so "
        "they are not independent: put $s = <<s>>$ in the formula.": (
            lambda y, t, s: (t / (t + 1)) ** ((1 + y) * s)
        ),
        "You used the shape $y$. A flat prior gives the shape $1 + y$.": (
            lambda y, t, s: (t / (t + s)) ** y
        ),
        _ONE_MORE_EXPOSURE: lambda y, t, s: ((t + 1) / (t + 1 + s)) ** (1 + y),
        "You swapped the shape and the rate. The power is the shape, $1 + y$.": (
            lambda y, t, s: ((1 + y) / (1 + y + s)) ** t
        ),
        "You left out the power. Raise the fraction to the shape, $1 + y$.": (
            lambda t, s: t / (t + s)
        ),
        "You raised the fraction to the power $s$. The power is the shape, $1 + y$.": (
            lambda t, s: (t / (t + s)) ** s
        ),
        "You treated $y/t$ as the known rate, and used one day. Average over the posterior, "
        "with $s = <<s>>$.": lambda y, t: np.exp(-y / t),
        "You took $y/t$ for the chance of a call on each day. It is a rate, and it is uncertain.": (
            lambda y, t, s: (1 - y / t) ** s
        ),
        "That is the probability of exactly one call. The question asks for none.": (
            lambda y, t, s: scipy.stats.nbinom.pmf(1, 1 + y, t / (t + s))
        ),
    },
)
def no_call(y: int, t: float, s: float) -> float:
    r"""A flat prior gives the posterior $\text{Gamma}(<<1 + y>>, <<t>>)$. The further exposure is
    $s = <<s>>$ days.

    $$\begin{aligned}
    P(0 \mid y) &= \left(\frac{b_*}{b_* + s}\right)^{a_*} \\[6pt]
    &= \left(\frac{<<t>>}{<<t + s>>}\right)^{<<1 + y>>} = <<no_call>>
    \end{aligned}$$

    The probability of no call is <<no_call | places(3)>>, so the station should borrow a boat.
    """
    shape, rate = 1 + y, t
    return (rate / (rate + s)) ** shape


fleets = Exercise(
    "two-fleets-of-vans",
    lesson=18,
    title="Two fleets of vans",
    question=r"""
        A delivery firm's electric vans break down <<y1>> times in <<t1>> thousand km. Its diesel
        vans break down <<y2>> times in <<t2>> thousand km. Use Poisson models with flat priors,
        and simulate 100,000 draws from each posterior.
    """,
    numbers={
        "y1": range(9, 16),
        "t1": range(200, 300, 10),
        "t2": range(600, 900, 10),
        "y2": lambda rng, y1, t1, t2: round(y1 / t1 * t2 * rng.uniform(1.35, 1.6)),
    },
    hints=[
        "`rng.gamma(1 + y, scale=1 / t, size=100_000)` draws from one posterior.",
        "Divide the electric draws by the diesel draws. Then use `np.mean` and `np.quantile`.",
    ],
)


def ratio_posterior(y1: int, t1: float, y2: int, t2: float) -> scipy.stats.rv_continuous:
    """The ratio of two gamma variables is a scaled beta prime variable."""
    return scipy.stats.betaprime(1 + y1, 1 + y2, scale=t2 / t1)


def simulate_lower(y1: int, t1: float, y2: int, t2: float) -> Numbers:
    rng = np.random.default_rng(1)
    electric = rng.gamma(1 + y1, scale=1 / t1, size=100_000)
    diesel = rng.gamma(1 + y2, scale=1 / t2, size=100_000)
    return np.mean(electric < diesel)


def simulate_ratio(y1: int, t1: float, y2: int, t2: float) -> Numbers:
    rng = np.random.default_rng(1)
    electric = rng.gamma(1 + y1, scale=1 / t1, size=100_000)
    diesel = rng.gamma(1 + y2, scale=1 / t2, size=100_000)
    return np.quantile(electric / diesel, [0.025, 0.975])


_NO_EXPOSURE = "You compared the counts. The diesel vans drove further, so use the exposures."
_DIESEL_KNOWN = "You treated the diesel rate as known. It is uncertain too: draw both."
_ELECTRIC_KNOWN = "You treated the electric rate as known. It is uncertain too: draw both."
_NO_ONE = "You used the shapes $y$. A flat prior gives the shapes $1 + y$."


@fleets.number(
    "Find the probability that the electric vans have the lower rate.",
    within=0.006,
    quantity="probability",
    simulation=simulate_lower,
    mistakes={
        "You seem to have compared the counts, or used each exposure as the scale. The scale is "
        "1 over the exposure.": lambda y1, y2: ratio_posterior(y1, 1, y2, 1).cdf(1),
        _DIESEL_KNOWN: lambda y1, t1, y2, t2: Gamma(shape=1 + y1, rate=t1).cdf(y2 / t2),
        _NO_ONE: lambda y1, t1, y2, t2: ratio_posterior(y1 - 1, t1, y2 - 1, t2).cdf(1),
        "That is the ratio of the observed rates. Count how often the electric draw is lower.": (
            lambda y1, t1, y2, t2: y1 / t1 / (y2 / t2)
        ),
        _ELECTRIC_KNOWN: lambda y1, t1, y2, t2: Gamma(shape=1 + y2, rate=t2).sf(y1 / t1),
        "That is the gap between the observed rates. Count how often the electric draw is lower.": (
            lambda y1, t1, y2, t2: y2 / t2 - y1 / t1
        ),
    },
)
def electric_is_lower(y1: int, t1: float, y2: int, t2: float) -> Numbers:
    r"""With flat priors, the rates per thousand km have these posteriors.

    $$\begin{aligned}
    \text{electric: } &\text{Gamma}(<<1 + y1>>,\, <<t1>>) \\
    \text{diesel: } &\text{Gamma}(<<1 + y2>>,\, <<t2>>)
    \end{aligned}$$

    Draw from each, with the scales $1/<<t1>>$ and $1/<<t2>>$. The fraction of draws in which the
    electric rate is lower is close to <<electric_is_lower | places(3)>>.
    """
    return ratio_posterior(y1, t1, y2, t2).cdf(1)


@fleets.several(
    "Find the 95% credible interval for the rate ratio, electric over diesel.",
    within=0.02,
    quantity="interval",
    simulation=simulate_ratio,
    mistakes={
        _NO_EXPOSURE: lambda y1, y2: ratio_posterior(y1, 1, y2, 1).interval(0.95),
        "You used each exposure as the scale. NumPy's scale is 1 over the exposure.": (
            lambda y1, t1, y2, t2: ratio_posterior(y1, t2, y2, t1).interval(0.95)
        ),
        "That is diesel over electric. Divide in the other order.": (
            lambda y1, t1, y2, t2: ratio_posterior(y2, t2, y1, t1).interval(0.95)
        ),
        "That is a 90% interval. A 95% one leaves 2.5% in each tail.": (
            lambda y1, t1, y2, t2: ratio_posterior(y1, t1, y2, t2).interval(0.9)
        ),
        _DIESEL_KNOWN: lambda y1, t1, y2, t2: Gamma(shape=1 + y1, rate=t1 * y2 / t2).interval(),
        _NO_ONE: lambda y1, t1, y2, t2: ratio_posterior(y1 - 1, t1, y2 - 1, t2).interval(0.95),
        "You divided the ends of two intervals. Divide the draws, and then take the quantiles.": (
            lambda y1, t1, y2, t2: np.divide(
                Gamma(shape=1 + y1, rate=t1).interval(), Gamma(shape=1 + y2, rate=t2).interval()
            )
        ),
        "That is the interval of the difference. For a ratio, divide the draws.": (
            lambda y1, t1, y2, t2: _spread(
                (1 + y1) / t1 - (1 + y2) / t2, 1.96 * np.sqrt((1 + y1) / t1**2 + (1 + y2) / t2**2)
            )
        ),
        "You divided opposite ends of two intervals, which is too wide. Divide the draws.": (
            lambda y1, t1, y2, t2: np.divide(
                Gamma(shape=1 + y1, rate=t1).interval(),
                Gamma(shape=1 + y2, rate=t2).ppf([0.975, 0.025]),
            )
        ),
        "That is mean ± 1.96 sd. A ratio is skewed, so take the quantiles of its draws.": (
            lambda y1, t1, y2, t2: _spread(
                ratio_posterior(y1, t1, y2, t2).mean(), 1.96 * ratio_posterior(y1, t1, y2, t2).std()
            )
        ),
        _ELECTRIC_KNOWN: lambda y1, t1, y2, t2: (
            y1 / t1 / Gamma(shape=1 + y2, rate=t2).ppf([0.975, 0.025])
        ),
        "That is the electric rate alone. Divide its draws by the diesel draws.": (
            lambda y1, t1: Gamma(shape=1 + y1, rate=t1).interval()
        ),
    },
)
def ratio_interval(y1: int, t1: float, y2: int, t2: float) -> Numbers:
    r"""Divide each electric draw by a diesel draw, and take the 2.5% and 97.5% points of the
    results. They are close to <<ratio_interval[0] | places(2)>> and
    <<ratio_interval[1] | places(2)>>.

    The observed ratio is $(<<y1>>/<<t1>>)/(<<y2>>/<<t2>>)$, or
    <<(y1 / t1 / (y2 / t2)) | places(2)>>.
    The electric vans may be far more reliable, but <<y1>> breakdowns are too few to be sure.
    """
    return ratio_posterior(y1, t1, y2, t2).ppf([0.025, 0.975])


complaints = Exercise(
    "bursts-of-complaints",
    lesson=18,
    title="Complaints about the buses",
    question=r"""
        A bus company counts the complaints that it gets in each of <<n>> weeks: <<weekly>>. It
        wants the mean number per week, $\theta$, with a flat prior.
    """,
    numbers={
        "n": range(10, 14),
        "weekly": lambda rng, n: rng.negative_binomial(2, 0.22, n),
    },
    require=lambda weekly: 3 < weekly.var(ddof=1) / weekly.mean() < 6,
    hints=[
        r"The exposures are equal, so $\phi$ is the sample variance (`ddof=1`) over the mean.",
        r"Divide the total count and the total exposure by $\phi$. A flat prior then adds 1 to "
        "the shape.",
    ],
)


@complaints.number(
    r"Find the dispersion, $\phi$.",
    decimals=2,
    quantity="other",
    working=lambda weekly: {"ybar": weekly.mean(), "variance": weekly.var(ddof=1)},
    mistakes={
        "You divided by $n$. One rate was estimated, so divide by $n - 1$: `ddof=1`.": (
            lambda weekly: weekly.var() / weekly.mean()
        ),
        "You used the standard deviation. It is the *variance* that should equal the mean.": (
            lambda weekly: weekly.std(ddof=1) / weekly.mean()
        ),
        "That is the mean over the variance. Divide in the other order.": (
            lambda weekly: weekly.mean() / weekly.var(ddof=1)
        ),
        "That is the variance. Divide it by the mean.": lambda weekly: weekly.var(ddof=1),
        "That is the sum. Divide it by $n - 1$.": (
            lambda weekly, n: (n - 1) * weekly.var(ddof=1) / weekly.mean()
        ),
        r"That is $\sqrt\phi$, the factor by which the interval widens.": (
            lambda weekly: (weekly.var(ddof=1) / weekly.mean()) ** 0.5
        ),
        "You divided by $n - 2$, which is for two rates. Here one was estimated.": (
            lambda weekly: weekly.var(ddof=2) / weekly.mean()
        ),
        "You divided the variance by the total count. Divide it by the mean count.": (
            lambda weekly: weekly.var(ddof=1) / weekly.sum()
        ),
        "You divided by the square of the mean. A Poisson variance equals the mean itself.": (
            lambda weekly: weekly.var(ddof=1) / weekly.mean() ** 2
        ),
        "You used `np.std`. Divide the *variance*, with `ddof=1`, by the mean.": (
            lambda weekly: weekly.std() / weekly.mean()
        ),
    },
)
def dispersion(weekly: Array) -> Numbers:
    r"""Every week has the same exposure, so each expected count is the sample mean.

    $$\phi = \frac{s_y^2}{\bar y} = \frac{<<variance>>}{<<ybar>>} = <<dispersion>>$$

    The variance is about <<dispersion | places(1)>> times what the Poisson model allows.
    """
    return np.var(weekly, ddof=1) / np.mean(weekly)


def _stretched(weekly: Array, n: int, factor: float) -> list[float]:
    """The Poisson interval, with each end this many times as far from the posterior mean."""
    narrow = Gamma(shape=1 + weekly.sum(), rate=n)
    return [narrow.mean + factor * (end - narrow.mean) for end in narrow.interval()]


@complaints.several(
    r"Find the 95% credible interval for $\theta$, widened by that $\phi$.",
    decimals=1,
    quantity="interval",
    working=lambda weekly, n: {"narrow": Gamma(shape=1 + weekly.sum(), rate=n).interval()},
    mistakes={
        r"That is the Poisson interval. Divide the events and the exposure by $\phi$ first.": (
            lambda weekly, n: Gamma(shape=1 + weekly.sum(), rate=n).interval()
        ),
        r"You divided only the events by $\phi$, which lowers the rate. Divide the exposure too.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum() / dispersion, rate=n
            ).interval()
        ),
        r"You multiplied by $\phi$, which narrows the interval. Divide by it.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum() * dispersion, rate=n * dispersion
            ).interval()
        ),
        r"You divided by $\sqrt\phi$. Divide by $\phi$: the *width* then grows by $\sqrt\phi$.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum() / dispersion**0.5, rate=n / dispersion**0.5
            ).interval()
        ),
        r"You left out the 1 that a flat prior adds to the shape, after the division by $\phi$.": (
            lambda weekly, n, dispersion: Gamma(
                shape=weekly.sum() / dispersion, rate=n / dispersion
            ).interval()
        ),
        r"You divided the prior's 1 by $\phi$ too. Divide only the data, and then add it.": (
            lambda weekly, n, dispersion: Gamma(
                shape=(1 + weekly.sum()) / dispersion, rate=n / dispersion
            ).interval()
        ),
        r"You divided only the exposure by $\phi$, which raises the rate. Divide the events too.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum(), rate=n / dispersion
            ).interval()
        ),
        r"You stretched the Poisson interval by $\phi$. Divide the events and the exposure by "
        r"$\phi$: the width then grows by about $\sqrt\phi$.": (
            lambda weekly, n, dispersion: _stretched(weekly, n, dispersion)
        ),
        r"You stretched the Poisson interval by $\sqrt\phi$, which is only rough. Divide the "
        r"events and the exposure by $\phi$, and take the gamma's quantiles.": (
            lambda weekly, n, dispersion: _stretched(weekly, n, dispersion**0.5)
        ),
        r"You multiplied both ends by $\phi$, which moves the interval. Divide the data by it.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum(), rate=n / dispersion
            ).interval()
        ),
        r"You multiplied both ends by $\sqrt\phi$, which moves the interval. Divide the events "
        r"and the exposure by $\phi$.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum(), rate=n / dispersion**0.5
            ).interval()
        ),
        "That is mean ± 1.96 standard errors. The posterior is skewed: use its quantiles.": (
            lambda weekly: _spread(weekly.mean(), 1.96 * scipy.stats.sem(weekly))
        ),
        "That is the $t$ interval of the normal model. Use the widened gamma posterior.": (
            lambda weekly, n: scipy.stats.t.interval(
                0.95, n - 1, weekly.mean(), scipy.stats.sem(weekly)
            )
        ),
        _RATE_AS_SCALE: lambda weekly, n, dispersion: Gamma(
            shape=1 + weekly.sum() / dispersion, rate=dispersion / n
        ).interval(),
        _ONE_MORE_EXPOSURE: lambda weekly, n, dispersion: Gamma(
            shape=1 + weekly.sum() / dispersion, rate=1 + n / dispersion
        ).interval(),
        "That is a 90% interval. A 95% one leaves 2.5% in each tail.": (
            lambda weekly, n, dispersion: Gamma(
                shape=1 + weekly.sum() / dispersion, rate=n / dispersion
            ).interval(0.9)
        ),
    },
)
def widened(weekly: Array, n: int, dispersion: float) -> tuple[float, float]:
    r"""There are <<sum(weekly)>> complaints in <<n>> weeks. Divide both by $\phi$, and update.

    $$\begin{aligned}
    \text{shape} &= 1 + <<sum(weekly)>>/<<dispersion>> = <<1 + sum(weekly) / dispersion>> \\
    \text{rate} &= <<n>>/<<dispersion>> = <<n / dispersion>>
    \end{aligned}$$

    This gamma distribution has 95% of its area between <<widened[0] | places(1)>> and
    <<widened[1] | places(1)>> complaints a week. The Poisson model would have claimed
    <<narrow[0] | places(1)>> to <<narrow[1] | places(1)>>.
    """
    return Gamma(shape=1 + np.sum(weekly) / dispersion, rate=n / dispersion).interval(0.95)


@complaints.choices(
    "Which of these could cause such a dispersion?",
    options={
        "The true rate is high, but it is the same in every week.": (
            "A high rate raises the variance and the mean equally, so their ratio stays near 1."
        ),
        "One cancelled bus makes many passengers complain.": (
            "Events that come in clusters are not independent, and they raise the variance."
        ),
        "Far more people travel in some weeks than in others.": (
            "Then the exposures are not really equal, and the counts vary more than we allowed."
        ),
        "The analysis used a flat prior.": "The dispersion comes from the counts, with no prior.",
    },
)
def causes() -> str:
    """The Poisson model needs independent events and one expected count for every week. Clusters
    break the first condition, and changing numbers of passengers break the second. If the company
    knows how many people travelled, it should use that as the exposure.
    """
    return "BC"


waves = Exercise(
    "heights-of-waves",
    lesson=18,
    optional=True,
    title="The heights of waves",
    question=r"""
        The height $h$ of a sea wave is often modelled by the Rayleigh density, with a scale
        $\theta > 0$:

        $$p(h \mid \theta) = \frac{h}{\theta^2} \exp\left(-\frac{h^2}{2\theta^2}\right).$$

        A buoy records <<n>> independent waves, in metres: <<recorded>>.
    """,
    numbers={
        "n": range(6, 10),
        "recorded": lambda rng, n: (0.3 + rng.rayleigh(1.8, n)).round(1),
    },
    hints=[
        r"One wave contributes $\log h - 2\log\theta - h^2/(2\theta^2)$. Add these up.",
        "For (b), give `Likelihood` a function of the scale alone, such as "
        "`lambda theta: f(theta, q.given.recorded)`, with `low=0`.",
    ],
)


def _wave_terms(theta: float, heights: Array) -> Array:
    return np.log(heights / theta**2) - heights**2 / (2 * theta**2)


@waves.function(
    "Write a function that returns the log likelihood. Keep every term, even those without "
    r"$\theta$.",
    decimals=3,
    example={"theta": 2.0, "heights": [1.0, 3.0]},
    inputs={
        "theta": between(1.2, 3, 0.1),
        "heights": lambda rng: (0.3 + rng.rayleigh(1.8, rng.integers(3, 7))).round(1),
    },
    quantity="log",
    mistakes={
        r"You left out $\log h$. That does not change the posterior, but here keep every term.": (
            lambda theta, heights: np.sum(_wave_terms(theta, heights) - np.log(heights))
        ),
        r"You counted $-2\log\theta$ only once. Every wave contributes it.": (
            lambda theta, heights: (
                _wave_terms(theta, heights).sum() + 2 * (len(heights) - 1) * np.log(theta)
            )
        ),
        r"You used $-\log\theta$. The density has $\theta^2$, whose logarithm is $2\log\theta$.": (
            lambda theta, heights: np.sum(_wave_terms(theta, heights) + np.log(theta))
        ),
        "You added the densities. Independent densities multiply, so add their *logarithms*.": (
            lambda theta, heights: np.log(np.exp(_wave_terms(theta, heights)).sum())
        ),
        r"You left out the 2 in $2\theta^2$.": lambda theta, heights: np.sum(
            np.log(heights / theta**2) - heights**2 / theta**2
        ),
        "That is one term for each wave. Add them up.": (
            lambda theta, heights: _wave_terms(theta, heights)
        ),
        "You lost the minus sign in the exponent.": (
            lambda theta, heights: np.sum(_wave_terms(theta, heights) + heights**2 / theta**2)
        ),
        "Python reads `/ 2 * theta**2` as a product. Write `/ (2 * theta**2)`.": (
            lambda theta, heights: np.sum(np.log(heights / theta**2) - heights**2 / 2 * theta**2)
        ),
        "You did not square the heights in the exponent.": (
            lambda theta, heights: np.sum(np.log(heights / theta**2) - heights / (2 * theta**2))
        ),
        "You squared the sum of the heights. Square each one, and then add.": (
            lambda theta, heights: (
                np.log(heights / theta**2).sum() - heights.sum() ** 2 / (2 * theta**2)
            )
        ),
        "You averaged over the waves. Their log densities add.": (
            lambda theta, heights: _wave_terms(theta, heights).mean()
        ),
        "You multiplied the logarithms. The densities multiply, so their logarithms add.": (
            lambda theta, heights: _wave_terms(theta, heights).prod()
        ),
    },
)
def wave_log_likelihood(theta: float, heights: Array) -> Numbers:
    r"""Take the logarithm of the density, and add over the waves.

    $$\sum_i \left(\log h_i - 2\log\theta - \frac{h_i^2}{2\theta^2}\right)$$

    In the example, $\theta = 2$ and the heights are 1 and 3. The sum is
    $\log 3 - 4\log 2 - 10/8 = <<result>>$.
    """
    return np.sum(np.log(heights) - 2 * np.log(theta) - heights**2 / (2 * theta**2))


def _mean_scale(recorded: Array, power: float) -> Numbers:
    """The mean of the density proportional to exp(−Σh²/2θ²) / θ^power."""
    logs = scipy.special.gammaln([power / 2 - 1, (power - 1) / 2])
    return np.sqrt(np.sum(recorded**2) / 2) * np.exp(logs[0] - logs[1])


@waves.number(
    r"Find the posterior mean of $\theta$ under a flat prior, in metres.",
    decimals=2,
    quantity="mean",
    working=lambda recorded: {"squares": np.sum(recorded**2)},
    mistakes={
        "That is the peak of the likelihood. The posterior is skewed, so its mean is higher.": (
            lambda recorded: np.sqrt(np.mean(recorded**2) / 2)
        ),
        r"That is the mean height of the waves. The scale $\theta$ is a different quantity.": (
            lambda recorded: recorded.mean()
        ),
        r"Your likelihood has $-\log\theta$ for each wave. It should have $-2\log\theta$.": (
            lambda recorded, n: _mean_scale(recorded, n)
        ),
        r"Your likelihood has $h^2/\theta^2$. It should have $h^2/(2\theta^2)$.": (
            lambda recorded, n: 2**0.5 * _mean_scale(recorded, 2 * n)
        ),
        "That is the posterior median. The question asks for the mean.": lambda recorded, n: (
            np.sqrt(np.sum(recorded**2) / scipy.stats.chi2.median(2 * n - 1))
        ),
        "You used the heights 1 and 3 of the example. Use the <<n>> that the buoy recorded.": (
            lambda: _mean_scale(np.array([1.0, 3.0]), 4)
        ),
        r"That is for the prior $1/\theta$. Use a flat prior.": (
            lambda recorded, n: _mean_scale(recorded, 2 * n + 1)
        ),
        r"That is $\sum h^2/2n$, an estimate of $\theta^2$. Find the posterior mean of $\theta$.": (
            lambda recorded: np.mean(recorded**2) / 2
        ),
        r"That is the root mean square height. Find the posterior of the scale $\theta$.": (
            lambda recorded: np.sqrt(np.mean(recorded**2))
        ),
    },
)
def wave_scale(recorded: Array) -> float:
    r"""The <<n>> heights have $\sum h_i^2 = <<squares>>$. Without its constant, the log likelihood
    is

    $$-<<2 * n>>\log\theta - \frac{<<squares>>}{2\theta^2}.$$

    Give it to `Likelihood`, with `low=0` because a scale is positive. The posterior mean is
    <<wave_scale | places(2)>> m. That is above the peak, <<sqrt(squares / (2 * n)) | places(2)>> m,
    because the posterior has a long tail to the right.
    """
    n, squares = len(recorded), np.sum(recorded**2)
    model = Likelihood(lambda theta: -2 * n * np.log(theta) - squares / (2 * theta**2), low=0)
    return posterior(Flat(), model).mean


wards = Exercise(
    "the-most-dangerous-ward",
    lesson=18,
    optional=True,
    title="The most dangerous ward",
    question=r"""
        Last year a hospital's large ward had 48 falls in 12,000 patient-days. Its small ward had
        9 falls in 1,500 patient-days, and 5 of those were by one patient. One manager says that
        the large ward is five times as dangerous. Another says that the small ward is clearly
        the worse one.
    """,
    hints=[
        "Find each ward's rate per 1,000 patient-days.",
        "How much can 9 events tell you? And are these 9 independent?",
    ],
)
wards.written(
    "Reply to both managers, in three or four sentences.",
    model="""
        The first manager compares counts, but the large ward has eight times the exposure. Per
        1,000 patient-days it has 4 falls, and the small ward has 6. The second manager is too
        sure: even under the Poisson model, the 95% interval for the rate ratio runs from about 0.8
        to 3. Five falls by one patient are a cluster and not independent events, so the honest
        interval is wider still, and these data do not show which ward is safer.
    """,
)
