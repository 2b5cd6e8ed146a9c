"""Lesson 07: an unknown variance, credible and confidence intervals, and coverage."""

import numpy as np
import scipy

from bayesbook import Exercise, Normal, ScaledInverseChi2, StudentT, between
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers

_STANDARD = Normal(mean=0, sd=1)

pipette = Exercise(
    "pipette-spread",
    lesson=7,
    title="How steady is the pipette?",
    question=r"""
        A pipette delivers normal volumes with unknown $\mu$ and $\sigma$. In <<n>> deliveries
        the sample standard deviation (with divisor $n - 1$) is <<sample_sd>> µL. The maker
        promises that $\sigma$ is at most <<limit>> µL. Use the prior
        $p(\mu, \sigma^2) \propto 1/\sigma^2$.
    """,
    numbers={"n": range(6, 15), "sample_sd": between(2.2, 3.6, 0.1), "limit": 4},
    require=lambda unsteady: unsteady > 0.04,
    hints=[
        r"The posterior of $SS/\sigma^2$ is chi-squared, where $SS = (n - 1)s_y^2$. It has "
        "$n - 1$ degrees of freedom.",
        r"`ScaledInverseChi2(df=n - 1, s2=...)` is the posterior of $\sigma^2$. Take square roots "
        "of its interval for (a), and square the limit for (b).",
    ],
)


def _variance(df: int, ss: float) -> ScaledInverseChi2:
    """The distribution of ss divided by a chi-squared variable."""
    return ScaledInverseChi2(df=df, s2=ss / df)


def _chi2_quantiles(df: int) -> Numbers:
    """The 97.5% quantile, and then the 2.5% one."""
    return scipy.special.chdtri(df, [0.025, 0.975])


def _from_table(n: int, sample_sd: float, places: int) -> Numbers:
    return np.sqrt((n - 1) * sample_sd**2 / _chi2_quantiles(n - 1).round(places))


def _t(df: int, location: float, scale: float) -> StudentT:
    return StudentT(df=df, location=location, scale=scale)


@pipette.several(
    r"Find the 95% credible interval for $\sigma$, with equal tails, lower end first.",
    decimals=2,
    quantity="interval",
    also=[
        lambda n, sample_sd: _from_table(n, sample_sd, 2),
        lambda n, sample_sd: _from_table(n, sample_sd, 3),
    ],
    working=lambda n, sample_sd: {"ss": (n - 1) * sample_sd**2, "chi2": _chi2_quantiles(n - 1)},
    mistakes={
        r"That is the interval for $\sigma^2$. Take the square root of each end.": (
            lambda n, sample_sd: ScaledInverseChi2(df=n - 1, s2=sample_sd**2).interval()
        ),
        "You used $n$ degrees of freedom. With the mean unknown there are $n - 1$.": (
            lambda n, sample_sd: np.sqrt(ScaledInverseChi2(df=n, s2=sample_sd**2).interval())
        ),
        "You gave the standard deviation as the scale `s2`, which is a variance.": (
            lambda n, sample_sd: np.sqrt(ScaledInverseChi2(df=n - 1, s2=sample_sd).interval())
        ),
        "You used $SS = n s_y^2$. The divisor of $s_y^2$ is $n - 1$, so $SS = (n - 1)s_y^2$.": (
            lambda n, sample_sd: np.sqrt(_variance(n - 1, n * sample_sd**2).interval())
        ),
        "You divided $s_y^2$ by the quantiles. Divide $SS = (n - 1)s_y^2$ by them.": (
            lambda n, sample_sd: np.sqrt(_variance(n - 1, sample_sd**2).interval())
        ),
        "You took $SS$ rightly, but the quantiles with $n$ degrees of freedom. Use $n - 1$.": (
            lambda n, sample_sd: np.sqrt(_variance(n, (n - 1) * sample_sd**2).interval())
        ),
        "That is the 90% interval. For 95%, leave 2.5% in each tail.": (
            lambda n, sample_sd: np.sqrt(ScaledInverseChi2(df=n - 1, s2=sample_sd**2).interval(0.9))
        ),
        r"You used the formula for a mean. The posterior of $\sigma$ is not symmetric.": (
            lambda n, sample_sd: _t(n - 1, sample_sd, sample_sd / n**0.5).interval()
        ),
        r"That is $s_y \pm 1.96$ standard errors of a mean. For $\sigma$, use chi-squared.": (
            lambda n, sample_sd: Normal(mean=sample_sd, sd=sample_sd / n**0.5).interval()
        ),
        "Those are the chi-squared quantiles. Divide $SS$ by each, and take square roots.": (
            lambda n: _chi2_quantiles(n - 1)[::-1]
        ),
        r"You multiplied by the quantiles. Since $SS/\sigma^2$ is chi-squared, divide by them.": (
            lambda n, sample_sd: sample_sd * np.sqrt(_chi2_quantiles(n - 1)[::-1] / (n - 1))
        ),
        "`s2` is a variance, so square $s_y$. Then take the square root of each end.": (
            lambda n, sample_sd: ScaledInverseChi2(df=n - 1, s2=sample_sd).interval()
        ),
        r"You divided $\sqrt{SS}$ by the quantiles. Take the square root *after* you divide.": (
            lambda n, sample_sd: sample_sd * (n - 1) ** 0.5 / _chi2_quantiles(n - 1)
        ),
        "You gave $SS$ as the scale `s2`. That scale is the sample variance, $s_y^2$.": (
            lambda n, sample_sd: np.sqrt(_variance(n - 1, (n - 1) ** 2 * sample_sd**2).interval())
        ),
    },
)
def sigma_interval(n: int, sample_sd: float) -> Numbers:
    r"""The posterior of $SS/\sigma^2$ is chi-squared, with $n - 1 = <<n - 1>>$ degrees of freedom.

    $$SS = <<n - 1>> \times <<sample_sd>>^2 = <<ss>>$$

    Its 97.5% and 2.5% quantiles are <<chi2[0]>> and <<chi2[1]>>. Divide $SS$ by each, and take
    the square root. The upper quantile gives the lower end.

    $$\begin{aligned}
    \sqrt{<<ss>>/<<chi2[0]>>} &= <<sigma_interval[0]>> \\
    \sqrt{<<ss>>/<<chi2[1]>>} &= <<sigma_interval[1]>>
    \end{aligned}$$

    With probability 95%, $\sigma$ lies between these values, in µL. The interval reaches much
    further above <<sample_sd>> than below it.
    """
    variance = ScaledInverseChi2(df=n - 1, s2=sample_sd**2)
    return np.sqrt(variance.interval(0.95))


@pipette.number(
    r"Find the posterior probability that the promise is broken: $P(\sigma > <<limit>>)$.",
    decimals=3,
    quantity="tail probability",
    mistakes={
        r"That is the chance that it is kept. A large $\sigma$ means a *small* $SS/\sigma^2$.": (
            lambda n, sample_sd, limit: ScaledInverseChi2(df=n - 1, s2=sample_sd**2).cdf(limit**2)
        ),
        r"That is $P(\sigma^2 > <<limit>>)$. Square the limit first.": (
            lambda n, sample_sd, limit: ScaledInverseChi2(df=n - 1, s2=sample_sd**2).sf(limit)
        ),
        "You used $n$ degrees of freedom. With the mean unknown there are $n - 1$.": never_passes(
            lambda n, sample_sd, limit: ScaledInverseChi2(df=n, s2=sample_sd**2).sf(limit**2)
        ),
        "You took $SS$ rightly, but a chi-squared with $n$ degrees of freedom. Use $n - 1$.": (
            lambda n, sample_sd, limit: _variance(n, (n - 1) * sample_sd**2).sf(limit**2)
        ),
        "You used $SS = n s_y^2$. It is $(n - 1)s_y^2$.": (
            lambda n, sample_sd, limit: _variance(n - 1, n * sample_sd**2).sf(limit**2)
        ),
        "You used standard deviations. Square both $s_y$ and the limit.": (
            lambda n, sample_sd, limit: ScaledInverseChi2(df=n - 1, s2=sample_sd).sf(limit)
        ),
        r"You used the t, which is for a mean. For $\sigma$, use the chi-squared distribution.": (
            never_passes(
                lambda n, sample_sd, limit: _t(n - 1, sample_sd, sample_sd / n**0.5).sf(limit)
            )
        ),
        r"You used a normal curve, as for a mean. For $\sigma$, use chi-squared.": (
            lambda n, sample_sd, limit: Normal(mean=sample_sd, sd=sample_sd / n**0.5).sf(limit)
        ),
        "That is $SS/<<limit>>^2$. Now find the chi-squared area to the left of it.": (
            lambda n, sample_sd, limit: (n - 1) * sample_sd**2 / limit**2
        ),
        r"Your ratio is upside down. It is $SS/\sigma^2$ that is chi-squared, with the limit "
        r"below the line.": (
            lambda n, sample_sd, limit: scipy.special.chdtrc(
                n - 1, (n - 1) * limit**2 / sample_sd**2
            )
        ),
        "You squared the limit but not $s_y$. The scale `s2` is a variance.": (
            lambda n, sample_sd, limit: ScaledInverseChi2(df=n - 1, s2=sample_sd).sf(limit**2)
        ),
        "You used $s_y^2$ in place of $SS$. Multiply it by $n - 1$.": (
            lambda n, sample_sd, limit: _variance(n - 1, sample_sd**2).sf(limit**2)
        ),
    },
)
def unsteady(n: int, sample_sd: float, limit: float) -> Numbers:
    r"""A large $\sigma$ means a small $SS/\sigma^2$. So we need the chi-squared area to the *left*.

    $$\begin{aligned}
    P(\sigma > <<limit>>) &= P(SS/\sigma^2 < <<(n - 1) * sample_sd**2>>/<<limit>>^2) \\
    &= P(\chi^2_{<<n - 1>>} < <<(n - 1) * sample_sd**2 / limit**2>>) \\
    &= <<unsteady>>
    \end{aligned}$$

    The sample's standard deviation is under the limit. But after only <<n>> deliveries, there is
    still a chance of <<(100 * unsteady) | places(0)>>% that the promise is broken.
    """
    return ScaledInverseChi2(df=n - 1, s2=sample_sd**2).sf(limit**2)


battery = Exercise(
    "battery-life",
    lesson=7,
    title="A handful of batteries",
    question=r"""
        A reviewer uses <<n>> batteries until they are empty. They last <<hours>> hours. Take the
        lives as normal, with unknown $\mu$ and $\sigma$, and the prior
        $p(\mu, \sigma^2) \propto 1/\sigma^2$.
    """,
    numbers={"n": range(4, 8), "hours": lambda rng, n: rng.normal(42, 4, n).round(1)},
    require=lambda hours: hours.std() > 2,
    hints=[
        "You need the mean, and the standard deviation with divisor $n - 1$: `.std(ddof=1)`.",
        "Give (a) as `StudentT(df=..., location=..., scale=...)`. The scale is the standard error.",
    ],
)


@battery.distribution(
    r"What is the posterior distribution of $\mu$?",
    decimals=2,
    n=lambda n: n,
    working=lambda hours: {"ybar": hours.mean(), "s": hours.std(ddof=1)},
    mistakes={
        "There are $n - 1$ degrees of freedom, not $n$.": (
            lambda hours, n: StudentT(df=n, location=hours.mean(), scale=hours.std(ddof=1) / n**0.5)
        ),
        "Your standard deviation has divisor $n$, as NumPy's does unless you give `ddof=1`.": (
            lambda hours, n: StudentT(df=n - 1, location=hours.mean(), scale=hours.std() / n**0.5)
        ),
        r"That scale is the spread of single batteries. Divide it by $\sqrt n$.": (
            lambda hours, n: StudentT(df=n - 1, location=hours.mean(), scale=hours.std(ddof=1))
        ),
        r"You divided by $\sqrt{n - 1}$. The scale is $s_y/\sqrt n$.": (
            lambda hours, n: _t(n - 1, hours.mean(), hours.std(ddof=1) / (n - 1) ** 0.5)
        ),
        r"You divided the sample variance by $\sqrt n$. Use the standard deviation.": (
            lambda hours, n: _t(n - 1, hours.mean(), hours.var(ddof=1) / n**0.5)
        ),
        "That predicts one more battery. The posterior of the mean is narrower.": (
            lambda hours, n: _t(n - 1, hours.mean(), hours.std(ddof=1) * (1 + 1 / n) ** 0.5)
        ),
        r"That is the posterior of the ratio $t$. For $\mu$, give its location and scale.": (
            lambda n: _t(n - 1, 0, 1)
        ),
        r"That is the posterior of $\sigma^2$. The posterior of $\mu$ is a t.": (
            lambda hours, n: ScaledInverseChi2(df=n - 1, s2=hours.var(ddof=1))
        ),
        r"That describes single batteries. For $\mu$, use a t with scale $s_y/\sqrt n$.": (
            lambda hours: Normal(mean=hours.mean(), sd=hours.std(ddof=1))
        ),
        "The posterior is a t, not a normal. And its $s_y$ has divisor $n - 1$: give NumPy "
        "`ddof=1`.": (lambda hours, n: Normal(mean=hours.mean(), sd=hours.std() / n**0.5)),
    },
)
def mean_life(hours: Array, n: int) -> StudentT:
    r"""With $\sigma$ unknown the posterior of $\mu$ is a t. Find its location and its scale.

    $$\begin{aligned}
    \bar y &= <<sum(hours)>>/<<n>> = <<ybar>> \\
    SS &= \sum (y_i - \bar y)^2 = <<(n - 1) * s**2>> \\
    s_y &= \sqrt{SS/<<n - 1>>} = <<s>> \\
    s_y/\sqrt n &= <<s>>/\sqrt{<<n>>} = <<mean_life.scale>>
    \end{aligned}$$

    So it has $n - 1 = <<n - 1>>$ degrees of freedom, location <<ybar | places(2)>> hours and scale
    <<mean_life.scale | places(2)>> hours.
    """
    return StudentT(df=n - 1, location=hours.mean(), scale=hours.std(ddof=1) / np.sqrt(n))


@battery.several(
    r"Find the 90% credible interval for $\mu$, lower end first.",
    decimals=1,
    quantity="interval",
    n=lambda n: n,
    working=lambda n: {"t": _t(n - 1, 0, 1).ppf(0.95)},
    mistakes={
        r"You used the normal's 1.645, as if $\sigma$ were known. The t multiplier is larger.": (
            lambda mean_life: Normal(mean=mean_life.location, sd=mean_life.scale).interval(0.9)
        ),
        "That is the 95% interval. A 90% one leaves 5% in each tail.": (
            lambda mean_life: mean_life.interval(0.95)
        ),
        "That is the 80% interval. A 90% one needs the 95% quantile of the t, not the 90% one.": (
            lambda mean_life: mean_life.interval(0.8)
        ),
        r"You used 1.96, which is for 95% and a known $\sigma$. Use the t's 95% quantile.": (
            never_passes(
                lambda mean_life: Normal(mean=mean_life.location, sd=mean_life.scale).interval()
            )
        ),
        "You went one standard error each way. Multiply it by the t's 95% quantile.": (
            lambda mean_life: mean_life.location + mean_life.scale * np.array([-1, 1])
        ),
        "Your standard deviation has divisor $n$. Give NumPy `ddof=1`.": (
            lambda hours, n: _t(n - 1, hours.mean(), hours.std() / n**0.5).interval(0.9)
        ),
        "Your multiplier has $n$ degrees of freedom. Use $n - 1$.": (
            never_passes(
                lambda mean_life, n: _t(n, mean_life.location, mean_life.scale).interval(0.9)
            )
        ),
        "You multiplied by the posterior's standard deviation. Multiply by its scale.": (
            lambda mean_life, n: _t(n - 1, mean_life.location, mean_life.sd).interval(0.9)
        ),
    },
)
def life_interval(mean_life: StudentT) -> tuple[float, float]:
    r"""A 90% interval leaves 5% in each tail. The 95% quantile of $t_{<<n - 1>>}$ is <<t>>.

    $$\begin{aligned}
    \bar y \pm t\,\frac{s_y}{\sqrt n}
    &= <<mean_life.location>> \pm <<t>> \times <<mean_life.scale>> \\
    &= <<mean_life.location>> \pm <<t * mean_life.scale>>
    \end{aligned}$$

    With probability 90%, the mean life is between <<life_interval[0] | places(1)>> and
    <<life_interval[1] | places(1)>> hours. A frequentist would report the same two numbers.
    """
    return mean_life.interval(0.9)


above = Exercise(
    "chance-above-a-limit",
    lesson=7,
    optional=True,
    title="Over the limit?",
    question=r"""
        A water laboratory measures each sample a few times, and must report the probability
        that the true concentration $\mu$ is above a legal limit. The measurements are
        $N(\mu, \sigma^2)$ with both parameters unknown, and the prior is
        $p(\mu, \sigma^2) \propto 1/\sigma^2$.
    """,
    hints=[
        "How many standard errors is the limit from the sample mean?",
        "`stats.t.sf(t, df)`, from `scipy`, is the area to the right of t. Remember `ddof=1`.",
    ],
)


def _limit_posterior(values: Array, *, ddof: int = 1, lost: int = 1) -> StudentT:
    n = len(values)
    return StudentT(df=n - lost, location=values.mean(), scale=values.std(ddof=ddof) / n**0.5)


@above.function(
    r"Write a function that returns $P(\mu > \text{limit} \mid y)$.",
    decimals=3,
    example={"values": [48.0, 53.0, 55.0, 52.0], "limit": 50},
    inputs={
        "values": lambda rng: rng.normal(50, 4, rng.integers(3, 8)).round(1),
        "limit": range(47, 54),
    },
    quantity="tail probability",
    working=lambda values: {"t": _limit_posterior(values), "n": len(values)},
    mistakes={
        "You return the probability of being *below* the limit.": (
            lambda values, limit: _limit_posterior(values).cdf(limit)
        ),
        "Your standard deviation has divisor $n$. Give NumPy `ddof=1`.": (
            lambda values, limit: _limit_posterior(values, ddof=0).sf(limit)
        ),
        "You used $n$ degrees of freedom, and there are $n - 1$.": (
            lambda values, limit: _limit_posterior(values, lost=0).sf(limit)
        ),
        r"You used a normal curve. With $\sigma$ unknown the posterior is a t.": (
            lambda values, limit: Normal(mean=values.mean(), sd=_limit_posterior(values).scale).sf(
                limit
            )
        ),
        r"Your scale is the spread of single values. Divide it by $\sqrt n$.": (
            lambda values, limit: _t(len(values) - 1, values.mean(), values.std(ddof=1)).sf(limit)
        ),
        r"You divided $s_y$ by $n$. Divide it by $\sqrt n$.": lambda values, limit: _t(
            len(values) - 1, values.mean(), values.std(ddof=1) / len(values)
        ).sf(limit),
        r"That is the chance for the next measurement. The question is about $\mu$.": (
            lambda values, limit: _t(
                len(values) - 1, values.mean(), values.std(ddof=1) * (1 + 1 / len(values)) ** 0.5
            ).sf(limit)
        ),
        r"That is the share of the measurements above the limit. Use the posterior of $\mu$.": (
            lambda values, limit: np.mean(values > limit)
        ),
        "That is the two-sided p-value. You need the one area to the right of the limit.": (
            lambda values, limit: 1 - abs(2 * _limit_posterior(values).cdf(limit) - 1)
        ),
        "That is the ratio $t$. Now find the area to the right of the limit.": (
            lambda values, limit: (limit - values.mean()) / _limit_posterior(values).scale
        ),
        "That is the height of the density at the limit. Use `sf` for the area to its right.": (
            lambda values, limit: _limit_posterior(values).pdf(limit)
        ),
    },
)
def chance_above(values: Array, limit: float) -> Numbers:
    r"""The posterior of $\mu$ is $t_{n-1}$, with location $\bar y$ and scale $s_y/\sqrt n$. We need
    its area to the right of the limit. In the example:

    $$\begin{aligned}
    \bar y &= <<t.location>> \\
    s_y/\sqrt n &= <<t.scale * sqrt(n)>>/\sqrt{<<n>>} = <<t.scale>> \\
    t &= (<<limit>> - <<t.location>>)/<<t.scale>> \\
    &= <<(limit - t.location) / t.scale>>
    \end{aligned}$$

    The area of $t_{<<n - 1>>}$ to the right of that is <<result>>. One minus this is the classical
    p-value for $H_0: \mu \le \text{limit}$.
    """
    n = len(values)
    standard_error = values.std(ddof=1) / np.sqrt(n)
    return StudentT(df=n - 1, location=values.mean(), scale=standard_error).sf(limit)


meaning = Exercise(
    "who-may-say-it",
    lesson=7,
    title="Who may say it?",
    question=r"""
        From a sample of eggs, a frequentist and a Bayesian with a non-informative prior both
        give <<low>> to <<high>> g as a 95% interval, with equal tails, for the mean mass $\mu$.
    """,
    numbers={"low": range(55, 63), "high": lambda rng, low: low + rng.integers(3, 6)},
    hints=[
        "In each sentence, ask what is being treated as uncertain or as varying.",
        r"The frequentist gives no probabilities to $\mu$. Neither interval is about single eggs, "
        "or about the next sample's mean.",
    ],
)


@meaning.choice(
    "Which statement is the frequentist's guarantee?",
    options={
        "95% of all the eggs have masses between these two values": (
            "The interval is for the mean. Single eggs vary much more."
        ),
        "95% of further samples will have means between these values": (
            r"Further means scatter around $\mu$, not around this sample's mean. On average, fewer "
            "than 95% of them fall inside."
        ),
        r"95% of intervals that are made in this way will contain $\mu$": "",
        r"95% is the probability that $\mu$ lies between these two values": (
            r"To a frequentist $\mu$ is fixed, and this interval either holds it or does not."
        ),
    },
)
def guarantee() -> str:
    r"""The frequentist holds $\mu$ fixed, and imagines many samples. Each sample gives a different
    interval, and 95% of those intervals contain $\mu$. So the guarantee belongs to the method. It
    says nothing about this one interval, <<low>> to <<high>> g, or about single eggs.
    """
    return "C"


@meaning.choice(
    "Which statement can the Bayesian make, but not the frequentist?",
    options={
        r"Given these data, the chance that $\mu$ exceeds <<high>> g is 2.5%": "",
        r"Given these data, the chance that $\mu$ exceeds <<high>> g is 5%": (
            "The 5% that is left out is shared between two tails."
        ),
        "Given these data, the next egg has a 2.5% chance of exceeding <<high>> g": (
            "One egg varies around the mean, so its chance of exceeding that is much greater."
        ),
        r"In repeated samples, 5% of such intervals will fail to contain $\mu$": (
            "That is true, and both of them can say it."
        ),
    },
)
def only_bayesian() -> str:
    r"""An equal-tailed 95% interval leaves 2.5% of the posterior on each side. So

    $$P(\mu > <<high>> \mid y) = \frac{1 - 0.95}{2} = 0.025.$$

    This is a probability about $\mu$ itself. It needs a posterior, which only the Bayesian has.
    """
    return "A"


waits = Exercise(
    "coverage-of-skewed-waits",
    lesson=7,
    optional=True,
    title="When the data are not normal",
    question=r"""
        The waits between calls to a help desk are exponential with mean <<mean>> minutes, so
        they are far from normal. An analyst takes <<n>> waits and gives the usual <<level>>% t
        interval for their mean. Investigate its real coverage: simulate 40,000 such samples,
        with `rng.exponential(mean, size=(40_000, n))`.
    """,
    numbers={"mean": range(3, 13), "n": range(3, 8), "level": [70, 75, 80, 85, 90, 95, 99]},
    hints=[
        "Each row is a sample. Take its mean and its standard deviation with `axis=1`.",
        "An interval covers when the sample mean is within t standard errors of <<mean>>. Use "
        "`ddof=1`, and the t quantile that leaves <<(100 - level) / 2>>% in the upper tail.",
    ],
)


def share_covering(mean: float, n: int, multiplier: float) -> Numbers:
    samples = np.random.default_rng(1).exponential(mean, size=(n, 40_000)).T  # one in each row
    standard_errors = samples.std(axis=1, ddof=1) / np.sqrt(n)
    return np.mean(np.abs(samples.mean(axis=1) - mean) < multiplier * standard_errors)


def _multiplier(n: int, level: float) -> float:
    return float(_t(n - 1, 0, 1).ppf(0.5 + level / 200))


# Two simulations are compared, so the tolerance is four standard errors of their difference.
@waits.number(
    "What fraction of the intervals contain the true mean?",
    within=0.014,
    quantity="probability",
    working=lambda n, level: {"t": _multiplier(n, level)},
    mistakes={
        "That is the coverage for normal data. Draw the waits from the exponential.": (
            lambda level: level / 100
        ),
        "That is the coverage with the normal's multiplier. Use the t, with $n - 1$ degrees.": (
            lambda mean, n, level: share_covering(mean, n, _STANDARD.ppf(0.5 + level / 200))
        ),
        "That is the coverage when $s_y$ has divisor $n$. Give NumPy `ddof=1`.": (
            never_passes(
                lambda mean, n, level: share_covering(
                    mean, n, _multiplier(n, level) * (1 - 1 / n) ** 0.5
                )
            )
        ),
        "Your multiplier leaves <<100 - level>>% in each tail. Leave half of that in each.": (
            lambda mean, n, level: share_covering(mean, n, _multiplier(n, 2 * level - 100))
        ),
        r"Your intervals use $s_y$ for the standard error. Divide it by $\sqrt n$.": (
            lambda mean, n, level: share_covering(mean, n, _multiplier(n, level) * n**0.5)
        ),
        "That is the coverage of the 95% interval. This one has level <<level>>%.": (
            lambda mean, n, level: (
                None if level == 95 else share_covering(mean, n, _multiplier(n, 95))
            )
        ),
    },
)
def skewed_coverage(mean: float, n: int, level: float) -> Numbers:
    r"""Leave <<(100 - level) / 2>>% in each tail of $t_{<<n - 1>>}$. The multiplier is <<t>>.
    So a sample's interval contains the true mean when

    $$|\bar y - <<mean>>| < <<t>> \times \frac{s_y}{\sqrt{<<n>>}}.$$

    Draw 40,000 samples, and count how often this holds. Our run gives
    <<skewed_coverage | places(3)>>, and yours will differ a little.

    That is less than the promised <<level>>%. A sample with no long wait has both a low mean and a
    small spread, so its interval is short and too low. The promise depends on the model.
    """
    t = StudentT(df=n - 1, location=0, scale=1).ppf(0.5 + level / 200)
    return share_covering(mean, n, t)


wrong_prior = Exercise(
    "coverage-of-a-wrong-prior",
    lesson=7,
    optional=True,
    title="The inspector's habit",
    question=r"""
        Every day an inspector weighs <<n>> bags of flour, whose masses are normal with
        $\sigma = <<sigma>>$ g. Every day she starts afresh from the prior $N(<<m>>, <<s>>^2)$,
        and reports a 95% credible interval for the mean. Unknown to her, the machine has
        a fault, and the true mean is always <<m - slip>> g.
    """,
    numbers={
        "n": range(4, 11),
        "sigma": [8, 10, 12],
        "m": [500, 1000, 1500],
        "s": [3, 4, 5],
        "slip": range(7, 15),
    },
    require=lambda daily_coverage: 0.25 < daily_coverage < 0.85,
    hints=[
        r"Her posterior mean is $(n\bar y + n_0 m)/(n + n_0)$. Over many days, what are the mean "
        r"and the standard deviation of $\bar y$?",
        r"Her error is normal, with the mean from (a) and standard deviation "
        r"$\sigma\sqrt n/(n + n_0)$. Find its area between $-1.96\,s_*$ and $1.96\,s_*$.",
    ],
)


@wrong_prior.number(
    "By how many grams is her posterior mean too high, on average over many days?",
    decimals=2,
    quantity="difference",
    working=lambda sigma, s: {"n0": sigma**2 / s**2},
    mistakes={
        "You used the data's share of the weight. The bias comes from the prior's share.": (
            lambda n, sigma, s, slip: slip * n / (n + sigma**2 / s**2)
        ),
        r"The prior is worth $\sigma^2/s^2$ bags. You used $\sigma/s$.": (
            lambda n, sigma, s, slip: slip * (sigma / s) / (n + sigma / s)
        ),
        "That is the error of her prior mean. The bags correct part of it.": lambda slip: slip,
        "That is her average posterior mean. Subtract the true mean from it.": (
            lambda n, sigma, s, m, slip: m - slip * n / (n + sigma**2 / s**2)
        ),
        "You gave the sample the weight of one bag. It has the weight of <<n>>.": (
            lambda sigma, s, slip: slip * sigma**2 / (s**2 + sigma**2)
        ),
        r"The prior is worth $\sigma^2/s^2$ bags. You used $s^2/\sigma^2$.": (
            lambda n, sigma, s, slip: slip * s**2 / (n * sigma**2 + s**2)
        ),
        "The prior's share of the weight is $n_0/(n + n_0)$. You used $n_0/n$.": (
            lambda n, sigma, s, slip: slip * sigma**2 / s**2 / n
        ),
        r"The sample mean has no bias, but her posterior mean is pulled towards <<m>>.": lambda: 0,
        "You weighted by 1 over each standard deviation. The weights are precisions: 1 over "
        "each *variance*.": (lambda n, sigma, s, slip: slip / s / (1 / s + n**0.5 / sigma)),
        "You gave the prior and the sample equal weight. Weight each by its precision.": (
            lambda slip: slip / 2
        ),
        "That is the prior's share of the weight. Multiply it by the error of her prior mean.": (
            lambda n, sigma, s: sigma**2 / (sigma**2 + n * s**2)
        ),
    },
)
def bias(n: int, sigma: float, s: float, slip: float) -> float:
    r"""Her prior is worth $n_0 = <<sigma>>^2/<<s>>^2 = <<n0>>$ bags. On average $\bar y$ equals the
    true mean, so only the prior's share of the weight causes a bias.

    $$\begin{aligned}
    \text{bias} &= \frac{n_0}{n + n_0}\,(m - \mu) \\
    &= \frac{<<n0>>}{<<n + n0>>} \times <<slip>> \\
    &= <<bias>>
    \end{aligned}$$

    On average her posterior mean is <<bias | places(2)>> g too high.
    """
    n0 = sigma**2 / s**2
    return n0 * slip / (n + n0)


def _within(centre: float, sd: float, reach: float) -> Numbers:
    return np.diff(Normal(mean=centre, sd=sd).cdf([-reach, reach]))[0]


def _posterior_sd(n: int, sigma: float, s: float) -> Numbers:
    return (n / sigma**2 + 1 / s**2) ** -0.5


def _error_sd(n: int, sigma: float, s: float) -> Numbers:
    return _posterior_sd(n, sigma, s) ** 2 * n**0.5 / sigma


@wrong_prior.number(
    "On what fraction of days does her interval contain the true mean?",
    decimals=2,
    quantity="probability",
    working=lambda n, sigma, s: {
        "total": n + sigma**2 / s**2,
        "sd": _error_sd(n, sigma, s),
        "reach": 1.96 * _posterior_sd(n, sigma, s),
    },
    mistakes={
        "That is the coverage averaged over her prior. Here the true mean is fixed.": lambda: 0.95,
        "That is the fraction of days on which it misses.": (
            lambda bias, n, sigma, s: (
                1 - _within(bias, _error_sd(n, sigma, s), 1.96 * _posterior_sd(n, sigma, s))
            )
        ),
        r"From day to day her estimate varies less than $s_*$, since the prior's part is fixed.": (
            lambda bias, n, sigma, s: _within(
                bias, _posterior_sd(n, sigma, s), 1.96 * _posterior_sd(n, sigma, s)
            )
        ),
        r"You gave her estimate the spread of $\bar y$. Multiply that by the data's weight.": (
            never_passes(
                lambda bias, n, sigma, s: _within(
                    bias, sigma / n**0.5, 1.96 * _posterior_sd(n, sigma, s)
                )
            )
        ),
        r"Her interval reaches $1.96\,s_*$ each way. You used $1.96\,\sigma/\sqrt n$.": (
            lambda bias, n, sigma, s: _within(bias, _error_sd(n, sigma, s), 1.96 * sigma / n**0.5)
        ),
        r"Her interval reaches $1.96\,s_*$ each way. You used the sd of her error for $s_*$.": (
            lambda bias, n, sigma, s: _within(
                bias, _error_sd(n, sigma, s), 1.96 * _error_sd(n, sigma, s)
            )
        ),
        "You left out the bias. Her error has the mean that you found in (a).": (
            lambda n, sigma, s: _within(
                0, _error_sd(n, sigma, s), 1.96 * _posterior_sd(n, sigma, s)
            )
        ),
        "You used the whole error of her prior mean as the bias. Use the bias from (a).": (
            lambda slip, n, sigma, s: _within(
                slip, _error_sd(n, sigma, s), 1.96 * _posterior_sd(n, sigma, s)
            )
        ),
    },
)
def daily_coverage(bias: float, n: int, sigma: float, s: float) -> Numbers:
    r"""Her error $m_* - \mu$ is normal, with mean <<bias>>. Find its standard deviation, and how
    far her interval reaches. Here $n + n_0 = <<total>>$.

    $$\begin{aligned}
    \text{sd} &= <<sigma>>\sqrt{<<n>>}/<<total>> = <<sd>> \\
    1.96\,s_* &= 1.96 \times <<sigma>>/\sqrt{<<total>>} = <<reach>>
    \end{aligned}$$

    The interval contains $\mu$ when the error is between $-<<reach>>$ and $<<reach>>$. Subtract
    the bias from each limit, and divide by the sd.

    $$\begin{aligned}
    &\Phi(<<(reach - bias) / sd>>) - \Phi(<<(-reach - bias) / sd>>) \\
    &= <<daily_coverage>>
    \end{aligned}$$

    So her "95%" interval is right on only <<(100 * daily_coverage) | places(0)>>% of the days.
    """
    total = n + sigma**2 / s**2
    error = Normal(mean=bias, sd=sigma * np.sqrt(n) / total)
    reach = 1.96 * sigma / np.sqrt(total)
    return error.cdf(reach) - error.cdf(-reach)


offset = Exercise(
    "error-that-will-not-average",
    lesson=7,
    optional=True,
    title="The error that will not average away",
    question=r"""
        A rangefinder's readings of a distance $\mu$ are $y_i = \mu + b + \varepsilon_i$. The
        $\varepsilon_i$ are independent and normal, with mean 0 and $\sigma = <<sigma>>$ mm. The
        offset $b$ is the same in every reading, and from the maker's calibration your belief
        about it is $N(0, \tau^2)$, with $\tau = <<tau>>$ mm. You take <<n>> readings, and have a
        flat prior for $\mu$.
    """,
    numbers={"sigma": range(6, 13), "tau": between(1.5, 3.5, 0.1), "n": range(20, 61, 5)},
    hints=[
        r"The error of $\bar y$ is $b + \bar\varepsilon$. Which of the two does averaging shrink?",
        "They are independent, so their variances add. With a flat prior the posterior's "
        r"variance is that of the error of $\bar y$.",
    ],
)


@offset.number(
    r"Find the posterior standard deviation of $\mu$, in mm.",
    decimals=2,
    quantity="sd",
    mistakes={
        r"That is the usual standard error. It describes $\mu + b$, and leaves out the offset.": (
            lambda sigma, n: sigma / n**0.5
        ),
        "You divided the offset's variance by $n$ too. All the readings share one offset.": (
            lambda sigma, tau, n: np.hypot(sigma, tau) / n**0.5
        ),
        "You added the standard deviations. It is variances that add.": (
            lambda sigma, tau, n: sigma / n**0.5 + tau
        ),
        r"That is the error of one reading. Averaging divides $\sigma^2$ by $n$.": (
            lambda sigma, tau: np.hypot(sigma, tau)
        ),
        r"You added precisions, as if $\tau$ were a prior for $\mu$. Errors add their variances.": (
            lambda sigma, tau, n: _posterior_sd(n, sigma, tau)
        ),
        r"That is the offset alone. Add the variance of the average noise, $\sigma^2/n$.": (
            lambda tau: tau
        ),
        r"You did not square $\tau$. The offset's variance is $\tau^2$.": (
            lambda sigma, tau, n: (sigma**2 / n + tau) ** 0.5
        ),
        r"You did not square $\sigma$. The average noise has variance $\sigma^2/n$.": (
            lambda sigma, tau, n: (sigma / n + tau**2) ** 0.5
        ),
        r"You divided $\sigma^2$ by $\sqrt n$. The average noise has variance $\sigma^2/n$.": (
            lambda sigma, tau, n: (sigma**2 / n**0.5 + tau**2) ** 0.5
        ),
        r"You divided $\sigma$ by $n$ before you squared it. The average noise has variance "
        r"$\sigma^2/n$.": (lambda sigma, tau, n: np.hypot(sigma / n, tau)),
    },
)
def honest_sd(sigma: float, tau: float, n: int) -> Numbers:
    r"""The error of $\bar y$ is $b + \bar\varepsilon$. The two terms are independent, so their
    variances add. With a flat prior, the sum is the posterior variance of $\mu$.

    $$\begin{aligned}
    \frac{\sigma^2}{n} + \tau^2 &= \frac{<<sigma>>^2}{<<n>>} + <<tau>>^2 \\
    &= <<honest_sd**2>>
    \end{aligned}$$

    Its square root is <<honest_sd | places(2)>> mm. However many readings you take, it cannot fall
    below <<tau>> mm.
    """
    return np.sqrt(sigma**2 / n + tau**2)


@offset.number(
    r"A colleague ignores the offset, and reports $\bar y \pm 1.96\,\sigma/\sqrt n$. What is "
    r"your posterior probability that his interval contains $\mu$?",
    decimals=2,
    quantity="probability",
    working=lambda honest_sd, sigma, n: {"z": 1.96 * sigma / n**0.5 / honest_sd},
    mistakes={
        "That is what he claims. Measure his interval against your own, wider posterior.": (
            lambda: 0.95
        ),
        "That is the area below his upper end. Take away the area below his lower end.": (
            lambda honest_sd, sigma, n: Normal(mean=0, sd=honest_sd).cdf(1.96 * sigma / n**0.5)
        ),
        r"You used $\tau$ alone as your sd. Use the whole sd, from (a).": never_passes(
            lambda sigma, tau, n: _within(0, tau, 1.96 * sigma / n**0.5)
        ),
        "You divided by the posterior variance. Divide by the standard deviation.": (
            lambda honest_sd, sigma, n: _within(0, honest_sd**2, 1.96 * sigma / n**0.5)
        ),
        r"His interval reaches $1.96\,\sigma/\sqrt n$ each way. You left out the 1.96.": (
            lambda honest_sd, sigma, n: _within(0, honest_sd, sigma / n**0.5)
        ),
        "That is the area in one tail, outside his interval. Find the area inside it.": (
            lambda honest_sd, sigma, n: _STANDARD.sf(1.96 * sigma / n**0.5 / honest_sd)
        ),
        "That is his half-width in your standard deviations, $z$. Now find the area between "
        "$-z$ and $z$.": (lambda honest_sd, sigma, n: 1.96 * sigma / n**0.5 / honest_sd),
        "You measured your interval against his standard error. Measure his against your sd.": (
            lambda honest_sd, sigma, n: _within(0, sigma / n**0.5, 1.96 * honest_sd)
        ),
    },
)
def colleague_covers(honest_sd: float, sigma: float, n: int) -> Numbers:
    r"""Your posterior is centred on $\bar y$, like his interval. Measure his half-width in your
    standard deviations.

    $$z = \frac{1.96 \times <<sigma>>/\sqrt{<<n>>}}{<<honest_sd>>} = <<z>>$$

    The area between $-z$ and $z$ is

    $$2\,\Phi(<<z>>) - 1 = <<colleague_covers>>.$$

    So his "95%" interval has a probability of only <<(100 * colleague_covers) | places(0)>>%. More
    readings would make it shorter, and even more likely to miss.
    """
    error, reach = Normal(mean=0, sd=honest_sd), 1.96 * sigma / np.sqrt(n)
    return error.cdf(reach) - error.cdf(-reach)


excuse = Exercise(
    "one-in-twenty-excuse",
    lesson=7,
    optional=True,
    title="Just unlucky?",
    question="""
        Newcomb's 66 timings of light give a 95% interval of 23.6 to 28.9, and the accepted value
        is 33.02, five standard errors above their mean. One student says, "No mystery: one
        interval in twenty misses." Another says, "That is a confidence interval. A Bayesian with
        a non-informative prior would not have gone wrong."
    """,
    hints=[
        "When an interval misses by bad luck, by about how much does it miss?",
        "Which interval would that Bayesian report, and what do the two methods both assume?",
    ],
)
excuse.written(
    "Answer both students, and give a better explanation, in four or five sentences.",
    model="""
        An unlucky interval usually misses narrowly, at a little over two standard errors. Under
        the model a miss of five has a chance of only a few in a million, so luck is a poor
        explanation. The Bayesian would have reported the very same interval, because the t
        posterior and the t confidence interval coincide. Both assume that the readings are
        independent and centred on the true value. More probably the experiment had a systematic
        error, which shifts all the readings alike and so does not show in their scatter.
    """,
)
