"""Lesson 17: the difference of two means or two proportions, pairing, and decisions."""

import numpy as np
import scipy.special
import scipy.stats

from bayesbook import Beta, Exercise, Flat, Normal, NormalSample, between, difference, posterior
from bayesbook.inference.checks import Array, Numbers
from bayesbook.inference.distributions.base import Distribution

_ADDED_SDS = "You added the two standard deviations. It is the variances that add."
_SUBTRACTED_VARIANCES = "You subtracted the variances. The means subtract, but the variances add."


def _spread(centre: float, half_width: float) -> list[float]:
    return [centre - half_width, centre + half_width]


tyres = Exercise(
    "two-makes-of-tyre",
    lesson=17,
    title="Two makes of tyre",
    question=r"""
        A taxi firm records how far its tyres last, in thousands of km. Its <<n1>> tyres of make 1
        average <<ybar1>>, and its <<n2>> tyres of make 2 average <<ybar2>>. The distances are
        independent and normal, with known standard deviations $\sigma_1 = <<sigma1>>$ and
        $\sigma_2 = <<sigma2>>$. Give each mean a flat prior, and let $\delta = \mu_1 - \mu_2$.
    """,
    numbers={
        "n1": range(8, 13),
        "n2": range(15, 25),
        "ybar1": between(51.5, 54, 0.1),
        "ybar2": between(46, 48, 0.1),
        "sigma1": [5, 5.5, 6],
        "sigma2": [3.5, 4, 4.5],
        "margin": [2, 3],
    },
    hints=[
        r"With a flat prior, each mean has the posterior $N(\bar y, \sigma^2/n)$.",
        "Subtract the means, and add the two posterior variances. For (b), use `.sf`.",
    ],
)


@tyres.distribution(
    r"Find the posterior of $\delta$.",
    decimals=2,
    working=lambda n1, n2, sigma1, sigma2: {"v1": sigma1**2 / n1, "v2": sigma2**2 / n2},
    mistakes={
        _ADDED_SDS: lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
            mean=ybar1 - ybar2, sd=sigma1 / n1**0.5 + sigma2 / n2**0.5
        ),
        _SUBTRACTED_VARIANCES: lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
            mean=ybar1 - ybar2, sd=(sigma1**2 / n1 - sigma2**2 / n2) ** 0.5
        ),
        r"That compares two single tyres. A group's *mean* has variance $\sigma^2/n$.": (
            lambda ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=np.hypot(sigma1, sigma2)
            )
        ),
        "That is make 2 minus make 1. Subtract in the other order.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar2 - ybar1, sd=(sigma1**2 / n1 + sigma2**2 / n2) ** 0.5
            )
        ),
        "You added the precisions, as in an update. For a difference, the variances add.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=(n1 / sigma1**2 + n2 / sigma2**2) ** -0.5
            )
        ),
        r"You did not square the $\sigma$s. Each posterior has variance $\sigma^2/n$.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=(sigma1 / n1 + sigma2 / n2) ** 0.5
            )
        ),
        "You divided by the total number of tyres. Divide each variance by its own group's $n$.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=((sigma1**2 + sigma2**2) / (n1 + n2)) ** 0.5
            )
        ),
        "That is the sd for make 1 alone. The mean of make 2 is uncertain too.": (
            lambda n1, ybar1, ybar2, sigma1: Normal(mean=ybar1 - ybar2, sd=sigma1 / n1**0.5)
        ),
        r"You took $\sigma/n$ for each posterior's sd. It is $\sigma/\sqrt n$.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=np.hypot(sigma1 / n1, sigma2 / n2)
            )
        ),
        "You subtracted the standard deviations. The means subtract, but the variances add.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=sigma1 / n1**0.5 - sigma2 / n2**0.5
            )
        ),
        "You averaged the variances. A difference is less certain than either mean: add them.": (
            lambda n1, n2, ybar1, ybar2, sigma1, sigma2: Normal(
                mean=ybar1 - ybar2, sd=((sigma1**2 / n1 + sigma2**2 / n2) / 2) ** 0.5
            )
        ),
    },
)
def lead(n1: int, n2: int, ybar1: float, ybar2: float, sigma1: float, sigma2: float) -> Normal:
    r"""Each mean has the posterior $N(\bar y, \sigma^2/n)$. The two are independent, so the means
    subtract and the variances add.

    $$\begin{aligned}
    \text{mean} &= <<ybar1>> - <<ybar2>> = <<lead.mean>> \\
    \text{variance} &= \frac{<<sigma1>>^2}{<<n1>>} + \frac{<<sigma2>>^2}{<<n2>>} \\
    &= <<v1>> + <<v2>> = <<v1 + v2>> \\
    \text{sd} &= \sqrt{<<v1 + v2>>} = <<lead.sd>>
    \end{aligned}$$

    Make 1 lasts about <<lead.mean | places(1)>> thousand km longer, with a standard deviation of
    <<lead.sd | places(2)>> thousand km.
    """
    return Normal(mean=ybar1 - ybar2, sd=np.sqrt(sigma1**2 / n1 + sigma2**2 / n2))


@tyres.number(
    "Make 1 costs more. It is worth its price only if it lasts over <<margin>> thousand km longer "
    "on average. Find the probability of that.",
    decimals=3,
    quantity="tail probability",
    also=[lambda lead, margin: scipy.stats.norm.sf(round((margin - lead.mean) / lead.sd, 2))],
    mistakes={
        r"That is $P(\delta > 0)$. Make 1 must be ahead by more than <<margin>>.": (
            lambda lead: lead.sf(0)
        ),
        "You divided by the variance to get $z$. Divide by the standard deviation.": (
            lambda lead, margin: Normal(mean=lead.mean, sd=lead.variance).sf(margin)
        ),
        "That compares two single tyres. The question is about the means, so use (a).": (
            lambda lead, margin, sigma1, sigma2: Normal(
                mean=lead.mean, sd=np.hypot(sigma1, sigma2)
            ).sf(margin)
        ),
        "That is the height of the density at <<margin>>. You need the area to its right.": (
            lambda lead, margin: lead.pdf(margin)
        ),
        "That is $z$. Now find the area to its right under the standard normal curve.": (
            lambda lead, margin: (margin - lead.mean) / lead.sd
        ),
        r"That is $P(\delta > -<<margin>>)$. Make 1 must be *ahead* by <<margin>>.": (
            lambda lead, margin: lead.sf(-margin)
        ),
        r"That is $P(0 < \delta < <<margin>>)$. You need the area above <<margin>>.": (
            lambda lead, margin: lead.sf(0) - lead.sf(margin)
        ),
        "You took the mean of make 2 as known. Use the sd of the difference, from (a).": (
            lambda lead, margin, n1, sigma1: Normal(mean=lead.mean, sd=sigma1 / n1**0.5).sf(margin)
        ),
        "You did not divide by the standard deviation to get $z$.": (
            lambda lead, margin: scipy.stats.norm.sf(margin - lead.mean)
        ),
    },
)
def worth_it(lead: Normal, margin: float) -> Numbers:
    r"""Find how many standard deviations <<margin>> lies from the mean of $\delta$, and take the
    area to its right.

    $$\begin{aligned}
    z &= \frac{<<margin>> - <<lead.mean>>}{<<lead.sd>>} \\
    &= <<(margin - lead.mean) / lead.sd>> \\
    P(\delta > <<margin>> \mid y) &= 1 - \Phi(z) = <<worth_it>>
    \end{aligned}$$

    The probability that make 1 is worth its price is <<worth_it | places(3)>>.
    """
    return lead.sf(margin)


bars = Exercise(
    "overlapping-error-bars",
    lesson=17,
    optional=True,
    title="The intervals overlap",
    question=r"""
        Two independent surveys measure the mean time that people take to get to work. Both
        posteriors are normal. The 95% credible intervals are $<<north>> \pm <<reach1>>$ minutes in
        the north of a city, and $<<south>> \pm <<reach2>>$ in the south. A newspaper writes: "The
        intervals overlap, so there is no evidence that the north is slower."
    """,
    numbers={
        "reach1": between(2.6, 4, 0.1),
        "reach2": between(1.8, 2.5, 0.1),
        "south": between(24, 32, 0.1),
        "north": lambda south, reach1, reach2: round(south + 0.87 * (reach1 + reach2), 1),
    },
    hints=[
        "Each half-width is 1.96 posterior standard deviations. Find the two standard deviations.",
        "The difference is normal. Its variance is the sum of the two variances.",
    ],
)


@bars.several(
    "Find the 95% credible interval for north minus south, lower end first.",
    decimals=1,
    quantity="interval",
    level=0.95,
    working=lambda reach1, reach2: {"sd": np.hypot(reach1, reach2) / 1.96},
    mistakes={
        "You added the half-widths, which adds the standard deviations. Add the variances.": (
            lambda north, south, reach1, reach2: _spread(north - south, reach1 + reach2)
        ),
        "You subtracted end from end, so the uncertainties cancelled. Their variances add.": (
            lambda north, south, reach1, reach2: _spread(north - south, reach1 - reach2)
        ),
        "You took the half-widths for standard deviations. Each is 1.96 of them.": (
            lambda north, south, reach1, reach2: _spread(
                north - south, 1.96 * np.hypot(reach1, reach2)
            )
        ),
        _SUBTRACTED_VARIANCES: lambda north, south, reach1, reach2: _spread(
            north - south, (reach1**2 - reach2**2) ** 0.5
        ),
        "You averaged the half-widths. A difference is less certain than either mean.": (
            lambda north, south, reach1, reach2: _spread(north - south, (reach1 + reach2) / 2)
        ),
        "That is south minus north. Subtract in the other order.": (
            lambda north, south, reach1, reach2: _spread(south - north, np.hypot(reach1, reach2))
        ),
        "You used the north's half-width alone. The south's mean is uncertain too.": (
            lambda north, south, reach1: _spread(north - south, reach1)
        ),
        "You added the squares of the half-widths, but did not take the square root.": (
            lambda north, south, reach1, reach2: _spread(north - south, reach1**2 + reach2**2)
        ),
        "You averaged the two variances. For a difference, add them.": (
            lambda north, south, reach1, reach2: _spread(
                north - south, np.hypot(reach1, reach2) / 2**0.5
            )
        ),
        "You took the half-widths for standard deviations, and added them. Divide each by 1.96, "
        "and add the squares.": (
            lambda north, south, reach1, reach2: _spread(north - south, 1.96 * (reach1 + reach2))
        ),
        "That is where the two intervals overlap. Find the posterior of the difference.": (
            lambda north, south, reach1, reach2: [north - reach1, south + reach2]
        ),
    },
)
def extra_minutes(north: float, south: float, reach1: float, reach2: float) -> tuple[float, float]:
    r"""Divide each half-width by 1.96 to get a standard deviation. Then add the variances.

    $$\begin{aligned}
    s_1 &= <<reach1>>/1.96 = <<reach1 / 1.96>> \\
    s_2 &= <<reach2>>/1.96 = <<reach2 / 1.96>> \\
    \text{sd} &= \sqrt{s_1^2 + s_2^2} = <<sd>> \\
    \text{mean} &= <<north>> - <<south>> = <<north - south>>
    \end{aligned}$$

    The interval is $<<north - south>> \pm 1.96 \times <<sd>>$. With probability 95%, the north is
    slower by between <<extra_minutes[0] | places(1)>> and <<extra_minutes[1] | places(1)>> minutes.
    """
    gap = difference(Normal(mean=north, sd=reach1 / 1.96), Normal(mean=south, sd=reach2 / 1.96))
    return gap.interval(0.95)


@bars.choice(
    "What should the newspaper have written?",
    options={
        "The two parts of the city have the same mean time.": (
            "Overlap never shows that two means are equal. Look at the interval of the difference."
        ),
        "The surveys are too small to say which part is slower.": (
            "That judges by the overlap again. Does the interval of the difference include zero?"
        ),
        "Nearly everyone in the north takes longer than those in the south.": (
            "The intervals are for the two means. Single journeys vary far more than that."
        ),
        "The north is very probably slower on average, perhaps only a little.": "",
    },
)
def headline() -> str:
    """The whole interval of the difference lies above zero, so the north is slower on average with
    a probability of over 97.5%. But the interval starts near zero, so the gap may be small. To
    judge by overlap is to add the standard deviations, which exaggerates the uncertainty.
    """
    return "D"


designs = Exercise(
    "paired-or-not",
    lesson=17,
    title="Paired or not?",
    question="Each of these five studies ends with two columns of twelve numbers.",
    hints=[
        "Ask whether each value has its own partner in the other column.",
        "If you shuffled one column, would you lose any information? If so, the data are paired.",
    ],
)


@designs.choices(
    "Which should be analysed as pairs?",
    options={
        "Twelve runners are timed before a month of training, and again after it.": (
            "Each runner gives one time in each column, so the times are paired."
        ),
        "Twenty-four hens are split at random between two feeds, and their eggs are weighed.": (
            "Equal groups are not pairs. No hen has a partner of her own in the other group."
        ),
        "Twelve fields are each cut in half, and the halves get different fertilisers.": (
            "The halves of one field share its soil and its weather, so they are a pair."
        ),
        "Two classes of twelve take a test, and each class's marks are sorted from best down.": (
            "Sorting makes the columns look related, but it does not link one pupil to another."
        ),
        "Two thermometers hang side by side, and both are read at noon on twelve days.": (
            "The two readings of one day share that day's temperature, so they are a pair."
        ),
    },
)
def paired_studies() -> str:
    """Data are paired when the design links each value to one value in the other column. The link
    is the runner, the field or the day. The hens and the pupils have no such link, so they form
    independent groups. Equal numbers, or an order made afterwards, do not create pairs.
    """
    return "ACE"


keyboards = Exercise(
    "two-keyboards",
    lesson=17,
    title="A new keyboard",
    question=r"""
        Each of <<n>> typists tries an old keyboard and a new one, in random order. Here are their
        speeds in words per minute, with the typists in the same order in both lists.

        Old: <<old>>

        New: <<new>>

        Assume normal data with unknown variance, and use a flat prior.
    """,
    numbers={
        "n": range(6, 9),
        "old": lambda rng, n: rng.integers(42, 85, n),
        "new": lambda rng, old: old + rng.integers(-1, 9, len(old)),
    },
    require=lambda old, new: np.std(new - old) > 2 and np.std(old) > 8,
    hints=[
        "Each typist appears in both lists. What does that tell you about the analysis?",
        r"Find the differences, `q.given.new - q.given.old`. Their mean has a $t$ posterior with "
        r"$n - 1$ degrees of freedom and scale $s_d/\sqrt n$.",
    ],
)


def _mean_posterior(values: Array) -> Distribution:
    return posterior(Flat(), NormalSample(values))


def _t_interval(d: Array, df: int, sd: float, point: float = 0.975) -> list[float]:
    return _spread(d.mean(), scipy.stats.t.ppf(point, df) * sd / len(d) ** 0.5)


def _unpaired_sd(old: Array, new: Array) -> float:
    return float(np.sqrt(old.var(ddof=1) + new.var(ddof=1)))


def _on_paper(d: Array, t_places: int) -> list[float]:
    """The interval with the mean and sd written to two decimals, and t taken from a table."""
    t = round(scipy.stats.t.ppf(0.975, len(d) - 1), t_places)
    return _spread(round(d.mean(), 2), t * round(d.std(ddof=1), 2) / len(d) ** 0.5)


_UNPAIRED = "You treated the lists as independent groups. Subtract within each typist first."


@keyboards.several(
    "Find the 95% credible interval for the mean gain in speed, new minus old.",
    decimals=2,
    quantity="interval",
    also=[lambda old, new: _on_paper(new - old, 3), lambda old, new: _on_paper(new - old, 2)],
    working=lambda old, new, n: {
        "d": new - old,
        "dbar": (new - old).mean(),
        "s": (new - old).std(ddof=1),
        "t": scipy.stats.t.ppf(0.975, n - 1),
    },
    mistakes={
        _UNPAIRED: lambda old, new: difference(
            _mean_posterior(new), _mean_posterior(old)
        ).interval(),
        "That is Welch's interval, for independent groups. These data are paired.": (
            lambda old, new: list(
                scipy.stats.ttest_ind(new, old, equal_var=False).confidence_interval()
            )
        ),
        "You added the variances of the two lists. They are paired, so use the differences.": (
            lambda old, new, n: _spread(
                (new - old).mean(), 1.96 * ((old.var(ddof=1) + new.var(ddof=1)) / n) ** 0.5
            )
        ),
        r"You used 1.96, as if $\sigma$ were known. Use $t$ with $n - 1$ degrees of freedom.": (
            lambda old, new, n: _spread((new - old).mean(), 1.96 * (new - old).std(ddof=1) / n**0.5)
        ),
        "Your standard deviation divides by $n$. Use `ddof=1`, which divides by $n - 1$.": (
            lambda old, new, n: _t_interval(new - old, n - 1, (new - old).std())
        ),
        "You used $n$ degrees of freedom. There are $n - 1$.": (
            lambda old, new, n: _t_interval(new - old, n, (new - old).std(ddof=1))
        ),
        "You used $2n - 2$ degrees of freedom. The $n$ differences have $n - 1$.": (
            lambda old, new, n: _t_interval(new - old, 2 * n - 2, (new - old).std(ddof=1))
        ),
        r"You used $s_d$ as the scale. For the *mean* gain it is $s_d/\sqrt n$.": (
            lambda old, new, n: _t_interval(new - old, n - 1, (new - old).std(ddof=1) * n**0.5)
        ),
        "That is a 90% interval. A 95% one leaves 2.5% in each tail.": (
            lambda old, new, n: _t_interval(new - old, n - 1, (new - old).std(ddof=1), 0.95)
        ),
        "That is old minus new. Subtract in the other order.": (
            lambda old, new: _mean_posterior(old - new).interval()
        ),
        "You added the variances of the two lists, as for independent groups. These are pairs.": (
            lambda old, new, n: _t_interval(new - old, n - 1, _unpaired_sd(old, new))
        ),
        "That is the two-sample $t$ interval, for independent groups. These data are paired.": (
            lambda old, new, n: _t_interval(new - old, 2 * n - 2, _unpaired_sd(old, new))
        ),
        "You used 2.262, which is for ten pairs. Find $t$ for <<n - 1>> degrees of freedom.": (
            lambda old, new: _t_interval(new - old, 9, (new - old).std(ddof=1))
        ),
        r"You divided $s_d$ by $n$. Divide it by $\sqrt n$.": (
            lambda old, new, n: _t_interval(new - old, n - 1, (new - old).std(ddof=1) / n**0.5)
        ),
        "You used the variance of the differences. Take its square root, $s_d$.": (
            lambda old, new, n: _t_interval(new - old, n - 1, (new - old).var(ddof=1))
        ),
        "You used 1.96, and an sd that divides by $n$. Use $t$, and `ddof=1`.": (
            lambda old, new, n: _spread((new - old).mean(), 1.96 * (new - old).std() / n**0.5)
        ),
        "That is one standard error each way. Multiply it by $t$.": (
            lambda old, new: _spread((new - old).mean(), scipy.stats.sem(new - old))
        ),
        "You dropped the minus signs. A typist who slowed down has a negative gain.": (
            lambda old, new: (
                _mean_posterior(np.abs(new - old)).interval() if np.any(new < old) else None
            )
        ),
        "You subtracted the ends of two intervals. Subtract within each typist first.": (
            lambda old, new: np.subtract(
                _mean_posterior(new).interval(), _mean_posterior(old).interval()
            )
        ),
        "That is the mean speed on the new keyboard. Subtract each typist's old speed first.": (
            lambda new: _mean_posterior(new).interval()
        ),
    },
)
def speed_gain(old: Array, new: Array) -> tuple[float, float]:
    r"""Each typist used both keyboards, so the data are paired. The differences are <<d>>. They
    have mean $\bar d = <<dbar>>$ and standard deviation $s_d = <<s>>$. With <<n - 1>> degrees of
    freedom, the 97.5% point of $t$ is <<t>>.

    $$\begin{aligned}
    \bar d \pm t\,\frac{s_d}{\sqrt n} &= <<dbar>> \pm <<t>> \times \frac{<<s>>}{\sqrt{<<n>>}} \\
    &= <<dbar>> \pm <<t * s / sqrt(n)>>
    \end{aligned}$$

    With probability 95%, the mean gain is between <<speed_gain[0] | places(2)>> and
    <<speed_gain[1] | places(2)>> words per minute.
    """
    return posterior(Flat(), NormalSample(new - old)).interval(0.95)


checkout = Exercise(
    "new-checkout-page",
    lesson=17,
    title="An A/B test",
    question=r"""
        A shop sends each visitor at random to one of two checkout pages. Of <<n_a>> visitors who
        see page A, <<y_a>> buy. Of <<n_b>> who see page B, <<y_b>> buy. Give the two rates
        independent uniform priors, and simulate 100,000 draws from each posterior.
    """,
    numbers={
        "n_a": range(1100, 1400, 10),
        "y_a": lambda rng, n_a: round(n_a * rng.uniform(0.05, 0.06)),
        "n_b": range(700, 900, 10),
        "y_b": lambda rng, n_a, y_a, n_b: round(n_b * (y_a / n_a + rng.uniform(0.009, 0.016))),
    },
    hints=[
        "`rng.beta(1 + y, 1 + n - y, size=100_000)` draws from one posterior.",
        "A probability is the fraction of draws in which something is true: `np.mean(b > a)`. In "
        "(b), compare the ratio `b / a` with a number.",
    ],
)


def chance_of_ratio(y_a: int, n_a: int, y_b: int, n_b: int, ratio: float) -> float:
    """P(rate B > ratio × rate A), as an average over evenly spaced quantiles of A."""
    a = Beta(1 + y_a, 1 + n_a - y_a).ppf((np.arange(1000) + 0.5) / 1000)
    return float(np.mean(Beta(1 + y_b, 1 + n_b - y_b).sf(ratio * a)))


def simulate_better(y_a: int, n_a: int, y_b: int, n_b: int) -> Numbers:
    rng = np.random.default_rng(1)
    a = rng.beta(1 + y_a, 1 + n_a - y_a, size=100_000)
    b = rng.beta(1 + y_b, 1 + n_b - y_b, size=100_000)
    return np.mean(b > a)


def simulate_much_better(y_a: int, n_a: int, y_b: int, n_b: int) -> Numbers:
    rng = np.random.default_rng(1)
    a = rng.beta(1 + y_a, 1 + n_a - y_a, size=100_000)
    b = rng.beta(1 + y_b, 1 + n_b - y_b, size=100_000)
    return np.mean(b / a > 1.1)


_ALL_VISITORS = "The beta's second parameter gains those who did not buy, not all the visitors."
_A_TAKEN_AS_KNOWN = "You compared B with A's observed rate. A's rate is uncertain too: draw both."


@checkout.number(
    "Find the probability that page B has the higher rate.",
    within=0.007,
    quantity="probability",
    simulation=simulate_better,
    mistakes={
        "That is the probability that page A is better. Compare the other way round.": (
            lambda y_a, n_a, y_b, n_b: 1 - chance_of_ratio(y_a, n_a, y_b, n_b, 1)
        ),
        _A_TAKEN_AS_KNOWN: lambda y_a, n_a, y_b, n_b: Beta(1 + y_b, 1 + n_b - y_b).sf(y_a / n_a),
        "You compared A with B's observed rate. B's rate is uncertain too: draw both.": (
            lambda y_a, n_a, y_b, n_b: Beta(1 + y_a, 1 + n_a - y_a).cdf(y_b / n_b)
        ),
        "That is the difference of the two rates. Find how often B's draw is above A's.": (
            lambda y_a, n_a, y_b, n_b: y_b / n_b - y_a / n_a
        ),
        "You gave both pages the same number of visitors. Each has its own $n$.": (
            lambda y_a, n_a, y_b: chance_of_ratio(y_a, n_a, y_b, n_a, 1)
        ),
        _ALL_VISITORS: lambda y_a, n_a, y_b, n_b: chance_of_ratio(
            y_a, n_a + y_a, y_b, n_b + y_b, 1
        ),
        "That is page B's rate of buying. Find how often B's draw is above A's.": (
            lambda y_b, n_b: (1 + y_b) / (2 + n_b)
        ),
        "That is the ratio of the observed rates. Find how often B's draw is above A's.": (
            lambda y_a, n_a, y_b, n_b: y_b / n_b / (y_a / n_a)
        ),
        "You may have compared two single numbers, such as the means. Compare draw by draw.": (
            lambda: 1.0
        ),
    },
)
def b_is_better(y_a: int, n_a: int, y_b: int, n_b: int) -> float:
    r"""Add the buyers to the first parameter of each prior, and the others to the second.

    $$\begin{aligned}
    \theta_A \mid y &\sim \text{Beta}(<<1 + y_a>>,\, <<1 + n_a - y_a>>) \\
    \theta_B \mid y &\sim \text{Beta}(<<1 + y_b>>,\, <<1 + n_b - y_b>>)
    \end{aligned}$$

    Draw from both, and count the fraction of draws with $\theta_B > \theta_A$. It is close to
    <<b_is_better | places(3)>>. Page B is probably better. The numbers of buyers alone would not
    show that, because B had fewer visitors.
    """
    return chance_of_ratio(y_a, n_a, y_b, n_b, 1)


@checkout.number(
    "Page B is worth keeping only if its rate is more than 1.1 times A's: a relative gain of 10%. "
    "Find the probability of that.",
    within=0.007,
    quantity="probability",
    simulation=simulate_much_better,
    mistakes={
        "That is the probability of any gain at all. The ratio must be above 1.1.": (
            lambda y_a, n_a, y_b, n_b: chance_of_ratio(y_a, n_a, y_b, n_b, 1)
        ),
        "You may have asked for a *difference* above 0.1, which is 10 percentage points. A "
        "relative gain of 10% is a *ratio* above 1.1.": lambda: 0.0,
        "You divided A by B. Divide B's draws by A's.": (
            lambda y_a, n_a, y_b, n_b: 1 - chance_of_ratio(y_a, n_a, y_b, n_b, 1 / 1.1)
        ),
        _A_TAKEN_AS_KNOWN: lambda y_a, n_a, y_b, n_b: Beta(1 + y_b, 1 + n_b - y_b).sf(
            1.1 * y_a / n_a
        ),
        "That is the ratio of the observed rates. Find how often the draws' ratio is above 1.1.": (
            lambda y_a, n_a, y_b, n_b: y_b / n_b / (y_a / n_a)
        ),
        _ALL_VISITORS: lambda y_a, n_a, y_b, n_b: chance_of_ratio(
            y_a, n_a + y_a, y_b, n_b + y_b, 1.1
        ),
        "You multiplied B's rate by 1.1. It must beat 1.1 times *A's* rate.": (
            lambda y_a, n_a, y_b, n_b: chance_of_ratio(y_a, n_a, y_b, n_b, 1 / 1.1)
        ),
        "You may have compared the ratio with 0.1, or two single numbers with each other. Find "
        "how often the draws' ratio is above 1.1.": lambda: 1.0,
        "You took B's observed rate as known. It is uncertain too: draw both.": (
            lambda y_a, n_a, y_b, n_b: Beta(1 + y_a, 1 + n_a - y_a).cdf(y_b / n_b / 1.1)
        ),
        "That is the observed relative gain. Find how often the draws' ratio is above 1.1.": (
            lambda y_a, n_a, y_b, n_b: y_b / n_b / (y_a / n_a) - 1
        ),
    },
)
def b_is_worth_it(y_a: int, n_a: int, y_b: int, n_b: int) -> float:
    r"""Use the same draws, and divide them. Count the fraction with $\theta_B/\theta_A > 1.1$. It
    is close to <<b_is_worth_it | places(3)>>.

    The observed ratio is $<<(y_b / n_b) | sig(3)>>/<<(y_a / n_a) | sig(3)>>$, or about
    <<(y_b / n_b / (y_a / n_a)) | places(2)>>. Even so, this test is too small to make the shop sure
    of a 10% gain.
    """
    return chance_of_ratio(y_a, n_a, y_b, n_b, 1.1)


seeds = Exercise(
    "one-germination-rate-or-two",
    lesson=17,
    optional=True,
    title="Does soaking matter?",
    question=r"""
        Of <<n1>> seeds that were soaked overnight, <<y1>> germinate. Of <<n2>> dry seeds, <<y2>>
        do. $H_0$ says that both kinds have one rate, with a uniform prior. $H_1$ says that they
        have two rates, with independent uniform priors.
    """,
    numbers={
        "n1": range(30, 46),
        "y1": lambda rng, n1: round(n1 * rng.uniform(0.76, 0.85)),
        "n2": range(30, 46),
        "y2": lambda rng, n2: round(n2 * rng.uniform(0.48, 0.58)),
        "doubt": [0.7, 0.75, 0.8, 0.9],
    },
    hints=[
        "Count the failures in each group. Then use the three beta functions of the lesson: "
        "`scipy.special.betaln` gives their logarithms.",
        "For (b): posterior odds = prior odds × Bayes factor. The prior odds are for $H_1$.",
    ],
)


def log_beta(successes: int, failures: int) -> float:
    return float(scipy.special.betaln(1 + successes, 1 + failures))


def _log_factor(y1: int, f1: int, y2: int, f2: int) -> float:
    return log_beta(y1, f1) + log_beta(y2, f2) - log_beta(y1 + y2, f1 + f2)


@seeds.number(
    r"Find the Bayes factor $\text{BF}_{10}$, for two rates against one.",
    digits=3,
    quantity="Bayes factor",
    working=lambda y1, n1, y2, n2: {
        "soaked": log_beta(y1, n1 - y1),
        "dry": log_beta(y2, n2 - y2),
        "both": log_beta(y1 + y2, n1 + n2 - y1 - y2),
    },
    mistakes={
        "You used the numbers of seeds where the formula has the numbers of *failures*.": (
            lambda y1, n1, y2, n2: np.exp(_log_factor(y1, n1, y2, n2))
        ),
        "You left out the 1s that the uniform prior adds to each beta function.": (
            lambda y1, n1, y2, n2: np.exp(
                log_beta(y1 - 1, n1 - y1 - 1)
                + log_beta(y2 - 1, n2 - y2 - 1)
                - log_beta(y1 + y2 - 1, n1 + n2 - y1 - y2 - 1)
            )
        ),
        "You treated the pooled seeds as one binomial sample. Its coefficient is not $C$, so the "
        "coefficients did not cancel.": lambda n1, n2: (n1 + n2 + 1) / (n1 + 1) / (n2 + 1),
        "That compares the best-fitting rates. The evidence averages over each prior.": (
            lambda y1, n1, y2, n2: np.prod(
                scipy.stats.binom.pmf([y1, y2], [n1, n2], [y1 / n1, y2 / n2])
                / scipy.stats.binom.pmf([y1, y2], [n1, n2], (y1 + y2) / (n1 + n2))
            )
        ),
        "You divided one logarithm by the other. Subtract them, and then use `np.exp`.": (
            lambda y1, n1, y2, n2: (
                (log_beta(y1, n1 - y1) + log_beta(y2, n2 - y2))
                / log_beta(y1 + y2, n1 + n2 - y1 - y2)
            )
        ),
        "You raised 10 to the power. `betaln` gives natural logarithms, so use `np.exp`.": (
            lambda y1, n1, y2, n2: 10 ** _log_factor(y1, n1 - y1, y2, n2 - y2)
        ),
        "You added the prior's 1s twice under $H_0$. One rate has only one prior.": (
            lambda y1, n1, y2, n2: np.exp(
                log_beta(y1, n1 - y1)
                + log_beta(y2, n2 - y2)
                - log_beta(y1 + y2 + 1, n1 + n2 - y1 - y2 + 1)
            )
        ),
        "You fixed the common rate at 1/2. Under $H_0$ it is unknown, with a uniform prior.": (
            lambda y1, n1, y2, n2: (
                np.exp(log_beta(y1, n1 - y1) + log_beta(y2, n2 - y2)) * 2.0 ** (n1 + n2)
            )
        ),
        "You fixed the common rate at the pooled proportion. Average over its prior.": (
            lambda y1, n1, y2, n2: (
                1
                / (n1 + 1)
                / (n2 + 1)
                / np.prod(scipy.stats.binom.pmf([y1, y2], [n1, n2], (y1 + y2) / (n1 + n2)))
            )
        ),
        "You added the two groups' beta functions. They multiply, so add their *logarithms*.": (
            lambda y1, n1, y2, n2: np.exp(
                np.logaddexp(log_beta(y1, n1 - y1), log_beta(y2, n2 - y2))
                - log_beta(y1 + y2, n1 + n2 - y1 - y2)
            )
        ),
        "That is the ratio of the observed rates. A Bayes factor is a ratio of evidences.": (
            lambda y1, n1, y2, n2: y1 / n1 / (y2 / n2)
        ),
    },
)
def two_against_one(y1: int, n1: int, y2: int, n2: int) -> Numbers:
    r"""There are <<n1 - y1>> and <<n2 - y2>> failures. Take the logarithm of each beta function.

    $$\begin{aligned}
    \text{soaked: } \log B(<<1 + y1>>, <<1 + n1 - y1>>) &= <<soaked>> \\
    \text{dry: } \log B(<<1 + y2>>, <<1 + n2 - y2>>) &= <<dry>> \\
    \text{all: } \log B(<<1 + y1 + y2>>, <<1 + n1 + n2 - y1 - y2>>) &= <<both>>
    \end{aligned}$$

    Add the first two and subtract the third, which gives <<soaked + dry - both>>. Its exponential
    is the Bayes factor. Two rates predicted these data <<two_against_one | sig(3)>> times as well
    as one rate did.
    """
    log_two = log_beta(y1, n1 - y1) + log_beta(y2, n2 - y2)
    log_one = log_beta(y1 + y2, n1 + n2 - y1 - y2)
    return np.exp(log_two - log_one)


@seeds.number(
    "Before the trial, a gardener gave $H_0$ the probability <<doubt>>. What probability should "
    "she now give to $H_1$?",
    decimals=2,
    quantity="probability",
    working=lambda doubt, two_against_one: {"odds": (1 - doubt) / doubt * two_against_one},
    mistakes={
        "That starts from even odds. Her prior favours $H_0$.": (
            lambda two_against_one: two_against_one / (1 + two_against_one)
        ),
        "You gave $H_1$ the prior probability <<doubt>>. That belongs to $H_0$.": (
            lambda doubt, two_against_one: 1 / (1 + (1 - doubt) / doubt / two_against_one)
        ),
        "You multiplied the prior *probability* by the Bayes factor. Multiply the prior *odds*.": (
            lambda doubt, two_against_one: (1 - doubt) * two_against_one
        ),
        r"You divided the odds on $H_1$ by $\text{BF}_{10}$. Multiply by it.": (
            lambda doubt, two_against_one: 1 / (1 + doubt / (1 - doubt) * two_against_one)
        ),
        "You took the prior probability of $H_1$ for its odds. Divide it by that of $H_0$.": (
            lambda doubt, two_against_one: 1 / (1 + 1 / ((1 - doubt) * two_against_one))
        ),
        "You multiplied the probability of $H_0$ by the Bayes factor. Use the *odds* on $H_1$.": (
            lambda doubt, two_against_one: doubt * two_against_one
        ),
        "That is her prior probability for $H_1$. Now update it with the Bayes factor.": (
            lambda doubt: 1 - doubt
        ),
    },
)
def soaking_matters(doubt: float, two_against_one: float) -> float:
    r"""Multiply the prior odds on $H_1$ by the Bayes factor. Then turn the odds into a probability.

    $$\begin{aligned}
    \text{odds} &= \frac{<<1 - doubt>>}{<<doubt>>} \times <<two_against_one>> = <<odds>> \\
    P(H_1 \mid y) &= \frac{<<odds>>}{1 + <<odds>>} = <<soaking_matters>>
    \end{aligned}$$

    Her probability that soaking matters goes from <<1 - doubt>> to <<soaking_matters | places(2)>>.
    """
    odds = (1 - doubt) / doubt * two_against_one
    return odds / (1 + odds)


subject_lines = Exercise(
    "which-subject-line",
    lesson=17,
    optional=True,
    title="The cost of choosing wrongly",
    question=r"""
        A charity tests two subject lines, A and B, for an email. It has draws from the posterior of
        the money raised by each, per thousand emails. If it chooses the worse line, its loss is
        the money that it gives up. If it chooses the better one, its loss is zero.
    """,
    hints=[
        "Take the draws in pairs. If you choose A, you lose `b - a` where that is positive.",
        "`np.maximum(x, 0)` replaces each negative entry by zero. Average over *all* the draws.",
    ],
)


def _rival_draws(rng: np.random.Generator, a: Array) -> Array:
    """Each line wins some draws, so that a mean of the losing draws alone is named and not NaN."""
    signs = rng.permutation([1, -1, *rng.choice([1, 1, -1], len(a) - 2)])
    return np.asarray(a + signs * rng.uniform(0.5, 9, len(a))).round(1)


@subject_lines.function(
    "Write a function that takes two arrays of draws, and returns two numbers: the expected loss "
    "of choosing A, and that of choosing B.",
    decimals=3,
    example={"a": [50.0, 54.0, 47.0, 53.0], "b": [56.0, 52.0, 55.0, 55.0]},
    inputs={
        "a": lambda rng: rng.normal(50, 5, rng.integers(8, 15)).round(1),
        "b": _rival_draws,
    },
    quantity="other",
    mistakes={
        "Your two losses are in the wrong order. Choosing A loses when B is the higher.": (
            lambda a, b: [np.maximum(a - b, 0).mean(), np.maximum(b - a, 0).mean()]
        ),
        "Those are the probabilities of choosing wrongly. Weigh each mistake by its size.": (
            lambda a, b: [np.mean(b > a), np.mean(a > b)]
        ),
        "You averaged only the draws with a loss. The others count too, with a loss of zero.": (
            lambda a, b: [(b - a)[b > a].mean(), (a - b)[a > b].mean()]
        ),
        "You let gains cancel losses. Where your choice is the better one, the loss is zero.": (
            lambda a, b: [np.mean(b - a), np.mean(a - b)]
        ),
        "You averaged first. Find the loss in each draw, and then take the average.": (
            lambda a, b: [max(np.mean(b - a), 0), max(np.mean(a - b), 0)]
        ),
        "Those are the sums of the losses. Divide by the number of draws.": (
            lambda a, b: [np.maximum(b - a, 0).sum(), np.maximum(a - b, 0).sum()]
        ),
        "`np.max(x, 0)` gives the largest entry. To replace negatives by 0, use `np.maximum`.": (
            lambda a, b: [np.max(b - a), np.max(a - b)]
        ),
        "You counted every gap as a loss. Where your choice is the better one, the loss is zero.": (
            lambda a, b: [np.abs(b - a).mean()] * 2
        ),
        "Your losses are negative. A loss is the amount given up, so it is 0 or more.": (
            lambda a, b: [np.minimum(a - b, 0).mean(), np.minimum(b - a, 0).mean()]
        ),
        "Those are the mean amounts raised. The loss is what the other line would have added.": (
            lambda a, b: [a.mean(), b.mean()]
        ),
        "You multiplied the mean gap by a probability. Find the loss in each draw, and average.": (
            lambda a, b: np.abs(np.mean(b - a)) * np.array([np.mean(b > a), np.mean(a > b)])
        ),
    },
)
def expected_losses(a: Array, b: Array) -> list[float]:
    r"""In each draw, choosing A loses $\max(b - a, 0)$, and choosing B loses $\max(a - b, 0)$. In
    the example, $b - a$ is 6, −2, 8 and 2.

    $$\begin{aligned}
    \text{choose A: } (6 + 0 + 8 + 2)/4 &= 4 \\
    \text{choose B: } (0 + 2 + 0 + 0)/4 &= 0.5
    \end{aligned}$$

    So choose B. Its expected loss is also the most that further testing could be worth, because
    even perfect knowledge would save only that much on average.
    """
    return [np.maximum(b - a, 0).mean(), np.maximum(a - b, 0).mean()]


memo = Exercise(
    "no-difference-memo",
    lesson=17,
    optional=True,
    title="No difference?",
    question=r"""
        A hospital assigns 40 patients at random to a new exercise plan or to the usual one. For
        the mean time to recover, new minus usual, the estimate is −3 days and the 95% interval is
        −8 to 2 days. The probability that the new plan is quicker is 88%. Saving 2 days would
        matter. A manager writes: "The interval includes zero, so the plans are equally good."
    """,
    hints=[
        "Which other values does the interval include? Would any of them matter?",
        "What would the interval look like if the plans really were known to be alike?",
    ],
)
memo.written(
    "Correct the manager in two or three sentences, and say what the hospital could do next.",
    model="""
        The trial does not show that the plans are equal: a saving of a week is about as plausible
        as a delay of one day. The new plan is probably quicker (88%), and the best estimate, 3
        days, is large enough to matter. To call the plans alike we would need the whole interval
        within 2 days of zero, so the hospital should test more patients, or choose now by weighing
        the cost of each mistake.
    """,
)
