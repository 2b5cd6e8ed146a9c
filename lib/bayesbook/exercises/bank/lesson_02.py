"""Lesson 02: densities, the flat prior, and credible intervals."""

import numpy as np

from bayesbook import Exercise, Flat, Normal, NormalSample, between, posterior
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers


def _table_cdf(z: float) -> Numbers:
    """As read from a printed table, which has z to two places."""
    return round(Normal(mean=0, sd=1).cdf(round(z, 2)), 4)


def _table_z(probability: float) -> Numbers:
    return round(Normal(mean=0, sd=1).ppf(probability), 2)


fine_grid = Exercise(
    "grid-to-density",
    lesson=2,
    title="A probability that depends on the grid",
    question=r"""
        A geologist computes the posterior for the depth of a layer of clay on a fine grid,
        with a candidate every <<step>> m. The posterior is smooth, and the candidate <<depth>> m
        gets probability <<chance>>.
    """,
    numbers={
        "step": [0.02, 0.04, 0.05],
        "depth": range(11, 19),
        "chance": between(0.031, 0.069, 0.002),
        "finer": [0.004, 0.005, 0.008],
    },
    hints=[
        "Each candidate stands for a strip as wide as the step. Its probability is an area.",
        "Probability is about density times step. The density does not depend on the grid.",
    ],
)


@fine_grid.number(
    "Estimate the posterior density at <<depth>> m, in probability per metre.",
    digits=3,
    quantity="other",
    mistakes={
        "You multiplied by the step. Density is probability per metre, so divide by it.": (
            lambda chance, step: chance * step
        ),
        "A candidate's strip reaches half a step each way, so it is one step wide, not two.": (
            lambda chance, step: chance / (2 * step)
        ),
        "That is the candidate's probability. Divide it by the step to get a density.": (
            lambda chance: chance
        ),
        "You divided the step by the probability. Divide the probability by the step.": (
            lambda chance, step: step / chance
        ),
        "You divided by the depth. "
        "Divide by the width of the candidate's strip, which is the step.": (
            lambda chance, depth: chance / depth
        ),
        "You used the step of part (b). This probability belongs to the step of <<step>> m.": (
            lambda chance, finer: chance / finer
        ),
        "A candidate's strip reaches half a step each way, so it is a whole step wide.": (
            lambda chance, step: 2 * chance / step
        ),
    },
)
def clay_density(chance: float, step: float) -> float:
    r"""The candidate's probability is the area of a strip that is one step wide. So

    $$\begin{aligned}
    \text{density} &\approx \frac{\text{probability}}{\text{step}} \\
    &= \frac{<<chance>>}{<<step>>} \\
    &= <<clay_density>>.
    \end{aligned}$$

    The density is about <<clay_density | sig(3)>> per metre. A density may be above 1, because
    only its area is a probability.
    """
    return chance / step


@fine_grid.number(
    "She starts again with a candidate every <<finer>> m. What probability does <<depth>> m get?",
    digits=2,
    quantity="probability",
    mistakes={
        "That is its old probability. On a finer grid it must share that with new neighbours.": (
            lambda chance: chance
        ),
        "You scaled the wrong way. A narrower strip holds less probability, not more.": (
            lambda chance, step, finer: chance * step / finer
        ),
        "That is the density, which does not change. Multiply it by the new step.": (
            lambda clay_density: clay_density
        ),
        "You multiplied the old probability by the new step. Multiply the density by it.": (
            lambda chance, finer: chance * finer
        ),
        "You divided the old probability by the new step. Multiply the density by the new step.": (
            lambda chance, finer: chance / finer
        ),
        "You divided the density by the new step. An area is height times width.": (
            lambda clay_density, finer: clay_density / finer
        ),
    },
)
def finer_chance(clay_density: float, finer: float) -> float:
    r"""The density does not depend on the grid. Only the strip is narrower:

    $$\begin{aligned}
    \text{probability} &\approx \text{density} \times \text{step} \\
    &= <<clay_density>> \times <<finer>> \\
    &= <<finer_chance>>.
    \end{aligned}$$

    There are <<step / finer>> times as many candidates, so each gets less probability.
    """
    return clay_density * finer


pendulum = Exercise(
    "timing-a-pendulum",
    lesson=2,
    title="Timing a pendulum",
    question=r"""
        You time ten swings of a pendulum by hand, and do so <<n>> times: <<times>> seconds. Your
        timing errors are independent and normal with $\sigma = <<sigma>>$ s. Take a flat prior
        for $\mu$, the true time of ten swings.
    """,
    numbers={
        "n": range(4, 9),
        "sigma": [0.15, 0.2, 0.25, 0.3],
        "_truth": between(14, 22, 0.5),
        "times": lambda rng, _truth, sigma, n: rng.normal(_truth, sigma, n).round(2),
    },
    hints=[
        "Under a flat prior the posterior has the shape of the likelihood. Where is its centre?",
        r"It is $N(\bar y, \sigma^2/n)$. Write it as `Normal(mean=..., sd=...)`, and remember "
        "that `sd` is not the variance.",
    ],
)


@pendulum.distribution(
    r"Find the posterior for $\mu$.",
    decimals=3,
    n=lambda n: n,
    mistakes={
        r"That is the spread of one timing. The average has $\sigma/\sqrt n$.": (
            lambda times, sigma: Normal(mean=times.mean(), sd=sigma)
        ),
        r"You gave the variance $\sigma^2/n$ as `sd`. Take its square root.": (
            lambda times, sigma, n: Normal(mean=times.mean(), sd=sigma**2 / n)
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda times, sigma, n: Normal(mean=times.mean(), sd=sigma / n)
        ),
        r"You estimated the spread from the timings. Here $\sigma$ is known, so use it.": (
            lambda times, n: Normal(mean=times.mean(), sd=times.std(ddof=1) / n**0.5)
        ),
        r"You divided by $\sqrt{n - 1}$. "
        r"With $\sigma$ known, the standard error is $\sigma/\sqrt n$.": (
            lambda times, sigma, n: Normal(mean=times.mean(), sd=sigma / (n - 1) ** 0.5)
        ),
        "Ten is the number of swings in one timing. $n$ is the number of timings, <<n>>.": (
            lambda times, sigma: Normal(mean=times.mean(), sd=sigma / 10**0.5)
        ),
        r"That is the spread of the timings. The posterior's is $\sigma/\sqrt n$.": (
            lambda times: Normal(mean=times.mean(), sd=times.std(ddof=1))
        ),
        "That is `np.std` of the timings. "
        r"The posterior's standard deviation is $\sigma/\sqrt n$.": (
            lambda times: Normal(mean=times.mean(), sd=times.std())
        ),
        r"You used `np.std` of the timings for $\sigma$. Here $\sigma$ is known, so use it.": (
            never_passes(lambda times, n: Normal(mean=times.mean(), sd=times.std() / n**0.5))
        ),
        r"You did not square $\sigma$. The variance is $\sigma^2/n$.": (
            lambda times, sigma, n: Normal(mean=times.mean(), sd=(sigma / n) ** 0.5)
        ),
        r"You squared $\sigma$. The standard error is $\sigma/\sqrt n$.": (
            lambda times, sigma, n: Normal(mean=times.mean(), sd=sigma**2 / n**0.5)
        ),
        r"You multiplied $\sigma$ by $\sqrt n$. Divide: an average varies less than one timing.": (
            lambda times, sigma, n: Normal(mean=times.mean(), sd=sigma * n**0.5)
        ),
        r"That is for one swing. Here $\mu$ is the time of all ten.": (
            lambda times, sigma, n: Normal(mean=times.mean() / 10, sd=sigma / n**0.5 / 10)
        ),
        "You used the median of the timings. The posterior's centre is their mean.": (
            never_passes(
                lambda times, sigma, n: Normal(mean=float(np.median(times)), sd=sigma / n**0.5)
            )
        ),
    },
)
def swing_time(times: Array, sigma: float, n: int) -> Normal:
    r"""Under a flat prior the posterior is $N(\bar y, \sigma^2/n)$. Its mean and standard deviation
    are

    $$\begin{aligned}
    \bar y &= \frac{<<sum(times) | places(2)>>}{<<n>>} = <<swing_time.mean | places(3)>>, \\
    \frac{\sigma}{\sqrt n} &= \frac{<<sigma>>}{\sqrt{<<n>>}} = <<swing_time.sd | places(3)>>.
    \end{aligned}$$

    So the ten swings take about <<swing_time.mean | places(2)>> seconds, and the average is more
    precise than one timing. `bb.posterior(Flat(), NormalSample(times, sigma=sigma))` gives the
    same.
    """
    return Normal(mean=float(np.mean(times)), sd=sigma / np.sqrt(n))


infinity = Exercise(
    "the-wrong-infinity",
    lesson=2,
    optional=True,
    title="The wrong infinity",
    question=r"""
        A prior for the mean height of some seedlings is $N(<<m>>, <<s>>^2)$, in mm. Heights are
        $N(\mu, \sigma^2)$ with $\sigma = <<sigma>>$ mm, and <<n>> seedlings average <<ybar>> mm.
        A classmate says: "To express ignorance about $\mu$, let $\sigma^2 \to \infty$."
    """,
    numbers={
        "m": range(40, 55, 5),
        "s": [3, 4, 5],
        "sigma": range(9, 16),
        "n": range(5, 20),
        "ybar": range(58, 70),
    },
    hints=[
        r"$\sigma$ belongs to the likelihood. What shape has the likelihood when $\sigma$ is huge?",
        "Whichever factor of prior × likelihood goes flat drops out, and leaves the other.",
    ],
)


@infinity.choice(
    "If you do as the classmate says, what does the posterior tend to?",
    options={
        "The prior: the data are ignored.": "",
        "The likelihood: the prior is ignored.": (
            r"That happens when the prior's variance grows. $\sigma^2$ is the data's variance."
        ),
        "A flat line: everything is ignored.": (
            "Only the likelihood goes flat. It is still multiplied by the prior."
        ),
        "A spike at the sample mean.": (
            r"That happens when $\sigma$ shrinks to zero, and the data become perfect."
        ),
    },
)
def handout_limit() -> str:
    r"""The posterior is proportional to the prior times the likelihood. The likelihood is

    $$\exp\left(-\frac{(<<ybar>> - \mu)^2}{2\,\sigma^2/<<n>>}\right).$$

    As $\sigma^2 \to \infty$, this likelihood tends to $e^0 = 1$ at every $\mu$. Only the prior,
    $N(<<m>>, <<s>>^2)$, is left. That is the opposite of what was wanted: the prior decides
    everything.
    """
    return "A"


@infinity.number(
    "Now take the limit that does express ignorance. Find the posterior's standard deviation.",
    decimals=2,
    quantity="standard error",
    mistakes={
        "That is the prior's. Let the prior's variance grow, and the likelihood is what is left.": (
            lambda s: s
        ),
        r"That is the spread of single seedlings. Their average has $\sigma/\sqrt n$.": (
            lambda sigma: sigma
        ),
        "That is the posterior variance. Take its square root.": lambda sigma, n: sigma**2 / n,
        "You kept the prior as it is. Let its variance grow, so that it has no effect.": (
            lambda s, sigma, n: (1 / s**2 + n / sigma**2) ** -0.5
        ),
        r"You divided the prior's standard deviation by $\sqrt n$. Use the data's, $\sigma$.": (
            lambda s, n: s / n**0.5
        ),
        r"You did not square $\sigma$. The variance is $\sigma^2/n$.": lambda sigma, n: (
            (sigma / n) ** 0.5
        ),
        r"You divided by $\sqrt{n - 1}$. With $\sigma$ known, divide by $\sqrt n$.": (
            lambda sigma, n: sigma / (n - 1) ** 0.5
        ),
    },
)
def seedling_sd(sigma: float, n: int) -> Numbers:
    r"""It is the prior's variance that should grow. The prior then becomes flat, and the posterior
    is $N(\bar y, \sigma^2/n)$. Its standard deviation is

    $$\frac{\sigma}{\sqrt n} = \frac{<<sigma>>}{\sqrt{<<n>>}} = <<seedling_sd | places(2)>>.$$

    The seedlings still vary by <<sigma>> mm. The prior's numbers, <<m>> and <<s>>, play no part.
    """
    return sigma / np.sqrt(n)


flour = Exercise(
    "bags-of-flour",
    lesson=2,
    title="Are the bags too light?",
    question=r"""
        A mill's bags of flour are labelled 1000 g. Their masses are normal with
        $\sigma = <<sigma>>$ g. An inspector weighs <<n>> bags, which average <<ybar>> g, and
        takes a flat prior for the mean mass $\mu$.
    """,
    numbers={
        "sigma": range(8, 15),
        "n": range(10, 31),
        "ybar": between(995, 998.5, 0.1),
        "percent": [80, 90, 98],
    },
    require=lambda sigma, n, ybar: 0.7 < (1000 - ybar) * n**0.5 / sigma < 2,
    hints=[
        "Find the posterior first. Every other answer is a question that you put to it.",
        "`.interval` takes a level such as 0.9. `.cdf(x)` is the area to the left of x, and "
        "`.sf(x)` the area to the right.",
    ],
)


@flour.number(
    r"Find the posterior standard deviation of $\mu$.",
    decimals=3,
    quantity="standard error",
    mistakes={
        r"That is the spread of single bags. The mean is known to within $\sigma/\sqrt n$.": (
            lambda sigma: sigma
        ),
        "That is the posterior variance. Take its square root.": lambda sigma, n: sigma**2 / n,
        r"You did not square $\sigma$. The variance is $\sigma^2/n$.": lambda sigma, n: (
            (sigma / n) ** 0.5
        ),
        r"You squared $\sigma$. The standard error is $\sigma/\sqrt n$.": (
            lambda sigma, n: sigma**2 / n**0.5
        ),
        r"You divided by $\sqrt{n - 1}$. With $\sigma$ known, divide by $\sqrt n$.": (
            lambda sigma, n: sigma / (n - 1) ** 0.5
        ),
    },
)
def flour_sd(sigma: float, n: int) -> Numbers:
    r"""Under a flat prior the posterior is $N(\bar y, \sigma^2/n)$. Its standard deviation is the
    standard error:

    $$\frac{\sigma}{\sqrt n} = \frac{<<sigma>>}{\sqrt{<<n>>}} = <<flour_sd | places(3)>>.$$

    Single bags vary by <<sigma>> g, but their mean is known to about <<flour_sd | places(1)>> g.
    """
    return sigma / np.sqrt(n)


@flour.several(
    r"Find the <<percent>>% credible interval for $\mu$, with equal tails, lower end first.",
    decimals=1,
    also=[
        lambda ybar, flour_sd, percent: (
            ybar + np.array([-1, 1]) * _table_z(0.5 + percent / 200) * flour_sd
        )
    ],
    quantity="interval",
    level=lambda percent: percent / 100,
    n=lambda n: n,
    working=lambda percent: {"z": Normal(mean=0, sd=1).ppf(0.5 + percent / 200)},
    mistakes={
        "That is the 95% interval. The multiplier 1.96 belongs to that level only.": (
            lambda ybar, flour_sd: Normal(mean=ybar, sd=flour_sd).interval(0.95)
        ),
        "You left <<100 - percent>>% in each tail. The two tails must share it.": (
            lambda ybar, flour_sd, percent: Normal(mean=ybar, sd=flour_sd).interval(
                percent / 50 - 1
            )
        ),
        "You centred the interval on the label, 1000 g. The posterior's centre is the average.": (
            lambda flour_sd, percent: Normal(mean=1000, sd=flour_sd).interval(percent / 100)
        ),
        "You used the level as the multiplier. Find the multiplier with `.ppf`.": (
            lambda ybar, flour_sd, percent: ybar + np.array([-1, 1]) * percent / 100 * flour_sd
        ),
        "Those are the distances from the centre. Add the posterior mean to each.": (
            lambda flour_sd, percent: Normal(mean=0, sd=flour_sd).interval(percent / 100)
        ),
        r"You divided by $\sqrt n$ twice. Your answer to (a) is already the standard error.": (
            lambda ybar, flour_sd, n, percent: Normal(mean=ybar, sd=flour_sd / n**0.5).interval(
                percent / 100
            )
        ),
        "That range holds 95% of single bags. Use the standard error, and the level asked for.": (
            lambda ybar, sigma: Normal(mean=ybar, sd=sigma).interval(0.95)
        ),
    },
)
def flour_interval(ybar: float, flour_sd: float, percent: int) -> tuple[float, float]:
    r"""The interval leaves <<(100 - percent) / 2>>% in each tail. So its multiplier $z$ has
    <<50 + percent / 2>>% of the standard normal below it: $z = <<z | places(3)>>$. Then

    $$\begin{aligned}
    &\bar y \pm z\,\sigma/\sqrt n \\
    &\quad= <<ybar>> \pm <<z | places(3)>> \times <<flour_sd | places(3)>> \\
    &\quad= <<ybar>> \pm <<(z * flour_sd) | places(2)>>.
    \end{aligned}$$

    With <<percent>>% probability, the mean mass is between <<flour_interval[0] | places(1)>> and
    <<flour_interval[1] | places(1)>> g.
    """
    return Normal(mean=ybar, sd=flour_sd).interval(percent / 100)


@flour.number(
    "Find the probability that the mean mass is below 1000 g.",
    decimals=3,
    also=[lambda ybar, flour_sd: _table_cdf((1000 - ybar) / flour_sd)],
    quantity="tail probability",
    mistakes={
        "That is the probability that the mean is above 1000 g. Take the other tail.": (
            lambda ybar, flour_sd: Normal(mean=ybar, sd=flour_sd).sf(1000)
        ),
        r"That is for a single bag. For the mean, use $\sigma/\sqrt n$ in place of $\sigma$.": (
            lambda ybar, sigma: Normal(mean=ybar, sd=sigma).cdf(1000)
        ),
        "That is the chance that one bag is above 1000 g. "
        r"Find the chance that $\mu$ is below it.": (
            lambda ybar, sigma: Normal(mean=ybar, sd=sigma).sf(1000)
        ),
        "That is $z$. Turn it into a probability with the normal cdf.": (
            lambda ybar, flour_sd: (1000 - ybar) / flour_sd
        ),
        "That is the height of the density. A probability is an area: use `.cdf`.": (
            lambda ybar, flour_sd: Normal(mean=ybar, sd=flour_sd).pdf(1000)
        ),
        "You divided by the posterior variance. Divide by the standard deviation.": (
            lambda ybar, flour_sd: Normal(mean=ybar, sd=flour_sd**2).cdf(1000)
        ),
        "That is the area between the average and 1000 g. Add the half below the average.": (
            lambda ybar, flour_sd: Normal(mean=ybar, sd=flour_sd).cdf(1000) - 0.5
        ),
        "That is the total of two tails. Find the one area to the left of 1000.": (
            lambda ybar, flour_sd: 2 * Normal(mean=ybar, sd=flour_sd).sf(1000)
        ),
        "You removed both tails. Only the tail above 1000 g should be left out.": (
            lambda ybar, flour_sd: 1 - 2 * Normal(mean=ybar, sd=flour_sd).sf(1000)
        ),
    },
)
def short_measure(ybar: float, flour_sd: float) -> Numbers:
    r"""We need the area under the posterior to the left of 1000. First count standard deviations:

    $$\begin{aligned}
    z &= \frac{1000 - <<ybar>>}{<<flour_sd>>} = <<((1000 - ybar) / flour_sd) | places(3)>>, \\
    \Phi(z) &= <<short_measure | places(3)>>.
    \end{aligned}$$

    So the probability that the bags are too light on average is <<short_measure | places(3)>>.
    """
    return Normal(mean=ybar, sd=flour_sd).cdf(1000)


release = Exercise(
    "behind-the-press-release",
    lesson=2,
    optional=True,
    title="Behind the press release",
    question=r"""
        A maker of phones announces: "Our 95% credible interval for the mean battery life is
        <<low>> to <<high>> hours." The posterior is normal, and the interval has equal tails.
        No data are published.
    """,
    numbers={
        "low": between(17, 22, 0.1),
        "_width": between(3, 6, 0.2),
        "high": lambda low, _width: round(low + _width, 1),
        "percent": [80, 90, 99],
    },
    hints=[
        "Two numbers fix a normal distribution, and you have been given two.",
        "The mean is the midpoint, and each end is 1.96 standard deviations from it. For (b), "
        "how much probability lies *below* the figure that you want? Give that to `.ppf`.",
    ],
)


@release.choice(
    "What is the maker claiming?",
    options={
        "95% of its phones last between <<low>> and <<high>> hours.": (
            "The interval is for the mean. Single phones vary around that mean as well."
        ),
        "95% of future samples will have an average in that range.": (
            "A future average has its own error, on top of our uncertainty about the true mean."
        ),
        "Every value in that range is equally probable for the mean.": (
            "The posterior is a bell, so the middle is more probable than the ends."
        ),
        "The odds are 19 to 1 that the mean life is in that range.": "",
    },
)
def release_meaning() -> str:
    r"""A credible interval is a statement about the mean $\mu$, not about single phones:

    $$P(<<low>> < \mu < <<high>> \mid y) = 0.95.$$

    That leaves 0.05 outside, so the odds are 0.95 to 0.05, which is 19 to 1.
    """
    return "D"


def _from_interval(low: float, high: float, sds_across: float = 2 * 1.96) -> Normal:
    return Normal(mean=(low + high) / 2, sd=(high - low) / sds_across)


@release.number(
    'Complete the advertisement: "With <<percent>>% probability, the mean life is more than '
    '… hours."',
    decimals=2,
    also=[
        lambda low, high, percent: (low + high) / 2 - _table_z(percent / 100) * (high - low) / 3.92
    ],
    quantity="other",
    working=lambda low, high, percent: {
        "post": _from_interval(low, high),
        "z": Normal(mean=0, sd=1).ppf(percent / 100),
    },
    mistakes={
        "The mean is *below* that figure with <<percent>>% probability. Take the other tail.": (
            lambda low, high, percent: _from_interval(low, high).ppf(percent / 100)
        ),
        "That is the end of a two-sided interval. Put the whole <<100 - percent>>% in one tail.": (
            lambda low, high, percent: _from_interval(low, high).ppf(0.5 - percent / 200)
        ),
        "It is half the interval, not the whole, that is 1.96 standard deviations long.": (
            lambda low, high, percent: _from_interval(low, high, 1.96).ppf(1 - percent / 100)
        ),
        "That is the lower end of the 95% interval, which has 97.5% above it.": lambda low: low,
        "That is the posterior mean, which has 50% above it.": lambda low, high: (low + high) / 2,
        "Half the interval is 1.96 standard deviations, not one. Divide it by 1.96.": (
            lambda low, high, percent: _from_interval(low, high, 2).ppf(1 - percent / 100)
        ),
        "That is the upper end of a two-sided interval. "
        "Put <<100 - percent>>% in the lower tail.": (
            lambda low, high, percent: _from_interval(low, high).ppf(0.5 + percent / 200)
        ),
        "You took each end to be 2 standard deviations from the mean. Use 1.96.": (
            lambda low, high, percent: _from_interval(low, high, 4).ppf(1 - percent / 100)
        ),
        "Start from the middle of the interval, not from its lower end.": (
            lambda low, high, percent: (
                _from_interval(low, high).ppf(1 - percent / 100) - (high - low) / 2
            )
        ),
        "You cut <<100 - percent>>% off the interval's length. "
        "The posterior is a bell, not flat: use its `.ppf`.": (
            lambda low, high, percent: high - percent / 100 * (high - low)
        ),
        "You used $z = 1.645$, which has 95% on one side. You need <<percent>>%.": (
            lambda low, high: _from_interval(low, high).ppf(0.05)
        ),
        "You used <<percent / 100>> as $z$. It is a probability: turn it into $z$ with `.ppf`.": (
            lambda low, high, percent: (
                (low + high) / 2 - percent / 100 * _from_interval(low, high).sd
            )
        ),
        "You took each end to be 1.645 standard deviations from the mean. For 95% it is 1.96.": (
            lambda low, high, percent: _from_interval(low, high, 2 * 1.645).ppf(1 - percent / 100)
        ),
    },
)
def advertised_life(low: float, high: float, percent: int) -> Numbers:
    r"""First find the posterior. Its mean is the middle of the interval, and each end is 1.96
    standard deviations away:

    $$\begin{aligned}
    \text{mean} &= \frac{<<low>> + <<high>>}{2} = <<post.mean>>, \\
    \text{sd} &= \frac{<<high>> - <<low>>}{2 \times 1.96} = <<post.sd>>.
    \end{aligned}$$

    We want the value with <<percent>>% above it, and so <<100 - percent>>% below it. That is
    <<z>> standard deviations below the mean:

    $$<<post.mean>> - <<z>> \times <<post.sd>> = <<advertised_life | places(2)>>.$$

    With <<percent>>% probability, the mean life is more than <<advertised_life | places(2)>> hours.
    """
    post = Normal(mean=(low + high) / 2, sd=(high - low) / (2 * 1.96))
    return post.ppf(1 - percent / 100)


lathe = Exercise(
    "within-tolerance",
    lesson=2,
    optional=True,
    title="Is the lathe set right?",
    question=r"""
        A lathe turns rods whose diameters are $N(\mu, \sigma^2)$, with $\sigma$ known. It is set
        right if $\mu$ is no further than `tolerance` from `target`, on either side. Each
        morning the operator measures a few rods, and takes a flat prior for $\mu$.
    """,
    hints=[
        r"Find the posterior for $\mu$. Which area under it is wanted?",
        "The area between two points is the `.cdf` of the upper less the `.cdf` of the lower.",
    ],
)


def _between(centre: float, sd: float, low: float, high: float) -> Numbers:
    curve = Normal(mean=centre, sd=sd)
    return curve.cdf(high) - curve.cdf(low)


@lathe.function(
    "Write a function that returns the posterior probability that the lathe is set right.",
    decimals=3,
    example={"values": [20.3, 19.9, 20.4], "sigma": 0.3, "target": 20, "tolerance": 0.25},
    inputs={
        "_centre": range(10, 30),
        "values": lambda rng, _centre: rng.normal(_centre, 0.3, rng.integers(2, 8)).round(2),
        "sigma": between(0.2, 0.4, 0.05),
        "target": lambda _centre: _centre,
        "tolerance": between(0.1, 0.3, 0.05),
    },
    quantity="probability",
    working=lambda values, sigma: {"post": posterior(Flat(), NormalSample(values, sigma=sigma))},
    mistakes={
        r"You used $\sigma$ as the posterior's standard deviation. It is $\sigma/\sqrt n$.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean(), sigma, target - tolerance, target + tolerance
            )
        ),
        "You allowed any mean below the upper limit. Take away the area below the lower limit.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean(), sigma / len(values) ** 0.5, -np.inf, target + tolerance
            )
        ),
        "You gave the posterior and the limits the same centre. The posterior is centred on the "
        "average of the values, and the limits on the target.": (
            lambda values, sigma, target, tolerance: _between(
                0, sigma / len(values) ** 0.5, -tolerance, tolerance
            )
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean(), sigma / len(values), target - tolerance, target + tolerance
            )
        ),
        r"You gave the variance $\sigma^2/n$ as `sd`. Take its square root.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean(), sigma**2 / len(values), target - tolerance, target + tolerance
            )
        ),
        "You allowed any mean above the lower limit. Take away the area above the upper limit.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean(), sigma / len(values) ** 0.5, target - tolerance, np.inf
            )
        ),
        "You allowed half the tolerance on each side. Allow all of it on each side.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean() - target, sigma / len(values) ** 0.5, -tolerance / 2, tolerance / 2
            )
        ),
        "You subtracted in the wrong order. Take the upper `.cdf` minus the lower.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean(), sigma / len(values) ** 0.5, target + tolerance, target - tolerance
            )
        ),
        r"You estimated the spread from the values. Here $\sigma$ is known, so use it.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean() - target,
                values.std(ddof=1) / len(values) ** 0.5,
                -tolerance,
                tolerance,
            )
        ),
        r"You used `np.std` of the values for $\sigma$. Here $\sigma$ is known, so use it.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean() - target, values.std() / len(values) ** 0.5, -tolerance, tolerance
            )
        ),
        r"You did not square $\sigma$. The posterior's variance is $\sigma^2/n$.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean() - target, (sigma / len(values)) ** 0.5, -tolerance, tolerance
            )
        ),
        "That is the chance that the next rod is within the limits. "
        r"The question is about $\mu$.": (
            lambda values, sigma, target, tolerance: _between(
                values.mean() - target, sigma * (1 + 1 / len(values)) ** 0.5, -tolerance, tolerance
            )
        ),
        "That is the share of the rods within the limits. "
        r"Find an area under the posterior of $\mu$.": (
            lambda values, sigma, target, tolerance: np.mean(abs(values - target) <= tolerance)
        ),
        "You subtracted the heights of the density. A probability is an area: use `.cdf`.": (
            lambda values, sigma, target, tolerance: np.diff(
                Normal(mean=values.mean() - target, sd=sigma / len(values) ** 0.5).pdf(
                    [-tolerance, tolerance]
                )
            )[0]
        ),
    },
)
def set_right(values: Array, sigma: float, target: float, tolerance: float) -> Numbers:
    r"""Find the posterior $N(\bar y, \sigma^2/n)$, and then its area between the two limits.

    In the example, $\bar y = <<post.mean>>$ and $\sigma/\sqrt n = <<post.sd>>$. The limits are
    <<target - tolerance>> and <<target + tolerance>>. Count standard deviations to each:

    <% set upper = (target + tolerance - post.mean) / post.sd -%>
    <% set lower = (target - tolerance - post.mean) / post.sd -%>
    $$\begin{aligned}
    \frac{<<target + tolerance>> - <<post.mean>>}{<<post.sd>>} &= <<upper>>, \\
    \frac{<<target - tolerance>> - <<post.mean>>}{<<post.sd>>} &= <<lower>>.
    \end{aligned}$$

    The area between them is

    $$\begin{aligned}
    &\Phi(<<upper>>) - \Phi(<<lower>>) \\
    &\quad= <<Phi(upper) | places(4)>> - <<Phi(lower) | places(4)>> \\
    &\quad= <<result | places(4)>>.
    \end{aligned}$$

    With few rods, this probability can be low even when their average is exactly on target. The
    operator should then measure more rods before adjusting the lathe.
    """
    post = posterior(Flat(), NormalSample(values, sigma=sigma))
    return post.cdf(target + tolerance) - post.cdf(target - tolerance)


journey = Exercise(
    "speed-or-time",
    lesson=2,
    optional=True,
    title="Two ways of having no idea",
    question=r"""
        A lorry has <<distance>> km to go, at an average speed between <<slow>> and <<fast>> km/h.
        Ann knows no more than that, so her prior is flat in the speed. Ben knows no more either,
        so his is flat in the journey time, between the shortest and the longest that are possible.
    """,
    numbers={
        "distance": range(240, 481, 60),
        "slow": [20, 25, 30],
        "fast": [75, 80, 90, 100],
        "hours": lambda rng, distance: round(distance / rng.uniform(40, 55)),
    },
    hints=[
        "Time is distance over speed. Equal steps in speed are not equal steps in time.",
        "For (b), make `rng = np.random.default_rng(1)` and draw speeds with "
        "`rng.uniform(low, high, size)`. Turn each into a time, and take the `np.mean` of "
        "`times > <<hours>>`.",
    ],
)


def _ann(distance: float, slow: float, fast: float, hours: float) -> float:
    return (distance / hours - slow) / (fast - slow)


@journey.number(
    "What is Ben's probability that the journey takes more than <<hours>> hours?",
    decimals=2,
    quantity="probability",
    mistakes={
        "That is Ann's answer, from a prior flat in speed. Ben's is flat in time.": _ann,
        "That is his probability that it takes less than <<hours>> hours.": (
            lambda distance, slow, fast, hours: (
                (hours - distance / fast) / (distance / slow - distance / fast)
            )
        ),
        "That is Ann's probability that it takes less time. Ben's prior is flat in time.": (
            lambda distance, slow, fast, hours: 1 - _ann(distance, slow, fast, hours)
        ),
        "Ben's range of times begins at the shortest possible time, not at zero.": (
            lambda distance, slow, hours: 1 - hours / (distance / slow)
        ),
        "That is the height of Ben's density. "
        "Multiply it by the length of the range that you want.": (
            lambda distance, slow, fast: 1 / (distance / slow - distance / fast)
        ),
    },
)
def ben_late(distance: float, slow: float, fast: float, hours: float) -> float:
    r"""Time is distance divided by speed. So the shortest and the longest times are

    $$\begin{aligned}
    <<distance>>/<<fast>> &= <<distance / fast>>, \\
    <<distance>>/<<slow>> &= <<distance / slow>>.
    \end{aligned}$$

    Ben's prior is flat between them. His probability is the share of that range above <<hours>>:

    $$\frac{<<distance / slow>> - <<hours>>}{<<distance / slow>> - <<distance / fast>>}
    = <<ben_late | places(2)>>.$$
    """
    shortest, longest = distance / fast, distance / slow
    return (longest - hours) / (longest - shortest)


def simulate_journeys(distance: float, slow: float, fast: float, hours: float) -> float:
    rng = np.random.default_rng(1)
    speeds = rng.uniform(slow, fast, size=10_000)
    times = distance / speeds
    return float(np.mean(times > hours))


@journey.number(
    "Simulate 10,000 journeys from Ann's prior. What is her probability of the same event?",
    within=0.02,
    quantity="probability",
    simulation=simulate_journeys,
    mistakes={
        "That is Ben's answer. Draw speeds evenly, not times, and then convert them.": (
            lambda distance, slow, fast, hours: ben_late(distance, slow, fast, hours)
        ),
        "You drew speeds from zero. They lie between <<slow>> and <<fast>> km/h.": (
            lambda distance, fast, hours: distance / hours / fast
        ),
        "That is her probability that it takes less time. A long journey has a *low* speed.": (
            never_passes(lambda distance, slow, fast, hours: 1 - _ann(distance, slow, fast, hours))
        ),
    },
)
def ann_late(distance: float, slow: float, fast: float, hours: float) -> float:
    r"""Draw 10,000 speeds evenly between <<slow>> and <<fast>> km/h. Turn each into a time, and
    find the share of the times that are above <<hours>> hours.

    We can check the simulation exactly. The journey takes that long when the speed is below
    $<<distance>>/<<hours>> = <<distance / hours>>$ km/h. The share of such speeds is

    $$\frac{<<distance / hours>> - <<slow>>}{<<fast>> - <<slow>>} = <<ann_late | places(2)>>.$$

    Ben's answer was <<ben_late | places(2)>>. They know the same facts and both priors are "flat",
    yet they disagree.
    """
    slowest_in_time = distance / hours
    return (slowest_in_time - slow) / (fast - slow)


lead = Exercise(
    "less-than-no-lead",
    lesson=2,
    optional=True,
    title="Less than no lead",
    question=r"""
        An instrument measures the lead in tap water with independent normal errors,
        $\sigma = <<sigma>>$ µg/L, so a reading of clean water can be negative. On one sample,
        <<n>> readings average <<ybar>> µg/L. The true level $\mu$ cannot be below zero.
    """,
    numbers={"sigma": between(2, 4, 0.5), "n": range(3, 7), "ybar": between(-0.9, 0.9, 0.1)},
    require=lambda ybar: abs(ybar) > 0.15,
    hints=[
        "No formula of the flat prior covers (b), but a grid works for any prior.",
        "Take `grid = np.linspace(0, 20, 20_001)`. Work out the likelihood at each point, divide "
        "by the total, and sum `grid` times those probabilities.",
    ],
)


@lead.number(
    r"Under the flat prior on all numbers, what is the posterior probability that $\mu < 0$?",
    decimals=2,
    also=[lambda ybar, sigma, n: _table_cdf(-ybar * n**0.5 / sigma)],
    quantity="tail probability",
    mistakes={
        r"You used $\sigma$ as the posterior's standard deviation. It is $\sigma/\sqrt n$.": (
            lambda ybar, sigma: Normal(mean=ybar, sd=sigma).cdf(0)
        ),
        "That is the probability of a positive level. Take the other tail.": (
            lambda ybar, sigma, n: Normal(mean=ybar, sd=sigma / n**0.5).sf(0)
        ),
        "A negative level is impossible, but this prior does not know that. Use its posterior.": (
            lambda: 0
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda ybar, sigma, n: Normal(mean=ybar, sd=sigma / n).cdf(0)
        ),
        r"You gave the variance $\sigma^2/n$ as `sd`. Take its square root.": (
            never_passes(lambda ybar, sigma, n: Normal(mean=ybar, sd=sigma**2 / n).cdf(0))
        ),
        "That is $z$. Turn it into a probability with the normal cdf.": (
            never_passes(lambda ybar, sigma, n: -ybar * n**0.5 / sigma)
        ),
        "That is the height of the density. A probability is an area: use `.cdf`.": (
            lambda ybar, sigma, n: Normal(mean=ybar, sd=sigma / n**0.5).pdf(0)
        ),
    },
)
def impossible_share(ybar: float, sigma: float, n: int) -> Numbers:
    r"""The posterior is normal, with mean <<ybar>> and standard deviation
    $<<sigma>>/\sqrt{<<n>>} = <<sigma / sqrt(n)>>$. We need its area to the left of 0:

    $$\begin{aligned}
    z &= \frac{0 - <<ybar | bracket>>}{<<sigma / sqrt(n)>>}
    = <<(-ybar * sqrt(n) / sigma) | places(3)>>, \\
    \Phi(z) &= <<impossible_share | places(2)>>.
    \end{aligned}$$

    That is a large probability for something impossible. The prior allowed negative levels, and
    these data are too weak to exclude them.
    """
    return Normal(mean=ybar, sd=sigma / np.sqrt(n)).cdf(0)


def _first_moment(ybar: float, sd: float) -> Numbers:
    """The integral of μ times the flat prior's posterior, over positive μ."""
    curve = Normal(mean=ybar, sd=sd)
    return ybar * curve.sf(0) + sd**2 * curve.pdf(0)


def _cut_mean(ybar: float, sd: float) -> Numbers:
    return _first_moment(ybar, sd) / Normal(mean=ybar, sd=sd).sf(0)


def _grid_sums(ybar: float, variance: float) -> dict[str, float]:
    grid = np.linspace(0, 20, 20_001)
    likelihood = np.exp(-((ybar - grid) ** 2) / (2 * variance))
    return {"total": likelihood.sum(), "weighted": np.sum(grid * likelihood)}


@lead.number(
    r"Now take a prior that is flat for $\mu \ge 0$ and zero below. Find the posterior mean, "
    "using a grid with a step of 0.001.",
    decimals=2,
    share=2,
    quantity="mean",
    working=lambda ybar, sigma, n: _grid_sums(ybar, sigma**2 / n),
    mistakes={
        "That is the average reading. Ruling out negative levels pushes the mean above it.": (
            lambda ybar: ybar
        ),
        "You counted the negative levels as zero. Remove them, and rescale what is left to a "
        "total of 1.": (lambda ybar, sigma, n: _first_moment(ybar, sigma / n**0.5)),
        r"Your likelihood has $\sigma$ where the standard error $\sigma/\sqrt n$ belongs.": (
            lambda ybar, sigma: _cut_mean(ybar, sigma)
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda ybar, sigma, n: _cut_mean(ybar, sigma / n)
        ),
        r"You used $\sigma^2/n$ as the standard deviation. It is the variance.": (
            never_passes(lambda ybar, sigma, n: _cut_mean(ybar, sigma**2 / n))
        ),
        r"The exponent is divided by $2\sigma^2/n$. You left out the 2.": (
            lambda ybar, sigma, n: _cut_mean(ybar, sigma / (2 * n) ** 0.5)
        ),
        "That is the posterior's median. "
        "The mean is the sum of each value times its probability.": (
            lambda ybar, sigma, n: Normal(mean=ybar, sd=sigma / n**0.5).ppf(
                1 - Normal(mean=ybar, sd=sigma / n**0.5).sf(0) / 2
            )
        ),
        "Zero is the smallest possible level. "
        "All the probability is above it, and so is the mean.": (lambda: 0),
        "That is the middle of a grid from 0 to 20. Weight each value by its probability.": (
            lambda: 10
        ),
        r"You did not square $\sigma$. The variance of the average is $\sigma^2/n$.": (
            lambda ybar, sigma, n: _cut_mean(ybar, (sigma / n) ** 0.5)
        ),
    },
)
def lead_mean(ybar: float, sigma: float, n: int) -> Numbers:
    r"""Use a grid that starts at 0 and goes far enough, say to 20. The prior is equal at every
    point, so the posterior is proportional to the likelihood,

    $$L(\mu) = \exp\left(-\frac{(<<ybar>> - \mu)^2}{2 \times <<sigma>>^2/<<n>>}\right).$$

    Divide by the total to get probabilities, and add up each value times its probability:

    $$\begin{aligned}
    \frac{\sum \mu\, L(\mu)}{\sum L(\mu)} &= \frac{<<weighted>>}{<<total>>} \\
    &= <<lead_mean | places(2)>>.
    \end{aligned}$$

    The posterior mean is <<lead_mean | places(2)>> µg/L, well above the average reading. This prior
    is far from level where the likelihood is high, so it matters.
    """
    grid = np.linspace(0, 20, 20_001)
    likelihood = np.exp(-((ybar - grid) ** 2) / (2 * sigma**2 / n))
    return np.sum(grid * likelihood / likelihood.sum())


objective = Exercise(
    "no-assumptions-at-all",
    lesson=2,
    optional=True,
    title="No assumptions at all",
    question="""
        A report on the mean diameter of some hailstones, from 200 careful measurements, says:
        "We used a flat prior, which is the one prior that assumes nothing. Our result can
        therefore be trusted."
    """,
    hints=[
        "Would a colleague who studies the volume of hailstones agree that this prior is flat?",
        "How wide is the likelihood after 200 measurements, and what do other priors do across it?",
    ],
)
objective.written(
    "In two or three sentences, say what is wrong with this reason, and give a better one.",
    model="""
        A flat prior does assume something: flat in diameter is not flat in volume or in the
        logarithm of diameter, so a scale has been chosen, and it even treats negative and
        mile-wide diameters as seriously as ordinary ones. The better reason is that 200
        measurements give a narrow likelihood. Any wide, smooth prior is nearly level across it,
        so all such priors give nearly the same posterior, which the authors could show by trying
        a few.
    """,
)
