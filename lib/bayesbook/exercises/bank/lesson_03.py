"""Lesson 03: a normal prior and one observation."""

import numpy as np

from bayesbook import Exercise, Normal, between
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers


def _mean_and_sd(m: float, s: float, y: float, sigma: float) -> list[float]:
    """The posterior mean and sd. Written with variances, because some mistakes make s zero."""
    total = s**2 + sigma**2
    return [(s**2 * y + sigma**2 * m) / total, s * sigma / total**0.5]


def _update(m: float, s: float, y: float, sigma: float) -> Normal:
    mean, sd = _mean_and_sd(m, s, y, sigma)
    return Normal(mean=mean, sd=sd)


disguise = Exercise(
    "a-bell-in-disguise",
    lesson=3,
    title="Which normal is it?",
    question=r"""
        After a page of algebra, you find that a posterior density is proportional to

        $$\exp\left(-<<a>>\mu^2 + <<b>>\mu - <<c>>\right).$$
    """,
    numbers={"a": range(2, 10), "b": range(11, 40), "c": range(3, 20)},
    hints=[
        r"Take $-<<a>>$ out of the first two terms. Then complete the square inside the bracket.",
        r"Compare your result with $-(\mu - m_*)^2/(2s_*^2)$. The number in front gives "
        "$1/(2s_*^2) = <<a>>$. Give `Normal(mean=..., sd=...)`.",
    ],
)


@disguise.distribution(
    "Complete the square. Which normal distribution is it?",
    decimals=3,
    mistakes={
        r"A normal's exponent has a factor $\tfrac12$, so $1/s_*^2$ is *twice* <<a>>.": (
            lambda a, b: Normal(mean=b / (2 * a), sd=a**-0.5)
        ),
        "The mean is right, but `sd=` takes the standard deviation, and you gave the variance.": (
            lambda a, b: Normal(mean=b / (2 * a), sd=1 / (2 * a))
        ),
        r"The mean is twice too large: the middle term of $(\mu - m_*)^2$ is $-2m_*\mu$.": (
            lambda a, b: Normal(mean=b / a, sd=(2 * a) ** -0.5)
        ),
        "You took <<2 * a>> for the variance. It is 1 over the variance.": (
            lambda a, b: Normal(mean=b / (2 * a), sd=(2 * a) ** 0.5)
        ),
        r"The sign of the mean is wrong: $(\mu - m_*)^2$ is smallest at $\mu = +m_*$.": (
            lambda a, b: Normal(mean=-b / (2 * a), sd=(2 * a) ** -0.5)
        ),
        r"Take $-<<a>>$ out of the term in $\mu$ too, before you halve it to find the mean.": (
            lambda a, b: Normal(mean=b / 2, sd=(2 * a) ** -0.5)
        ),
        r"Two factors of 2 are missing. Compare the exponent with $-(\mu - m_*)^2/(2s_*^2)$.": (
            lambda a, b: Normal(mean=b / a, sd=a**-0.5)
        ),
        r"The 2 is on the wrong side. Solve $1/(2s_*^2) = <<a>>$ for the variance.": (
            lambda a, b: Normal(mean=b / (2 * a), sd=(2 / a) ** 0.5)
        ),
        r"The number in front, <<a>>, is $1/(2s_*^2)$. Solve that for $s_*$.": (
            never_passes(lambda a, b: Normal(mean=b / (2 * a), sd=1 / a))
        ),
        r"You took <<a>> for the variance. It is $1/(2s_*^2)$.": (
            lambda a, b: Normal(mean=b / (2 * a), sd=a**0.5)
        ),
    },
)
def unmasked(a: int, b: int) -> Normal:
    r"""Take out the number in front of $\mu^2$. Then halve the number in front of $\mu$ to complete
    the square. Terms without $\mu$ go into the constant:

    $$\begin{aligned}
    &-<<a>>\mu^2 + <<b>>\mu - <<c>> \\
    &\quad= -<<a>>\,(\mu^2 - <<b / a>>\,\mu) - <<c>> \\
    &\quad= -<<a>>\,(\mu - <<unmasked.mean>>)^2 + \text{constant}.
    \end{aligned}$$

    Compare this with $-(\mu - m_*)^2/(2s_*^2)$. The mean is <<unmasked.mean | places(3)>>, and

    $$\begin{aligned}
    1/(2s_*^2) &= <<a>>, \\
    s_*^2 &= 1/<<2 * a>>, \\
    s_* &= <<unmasked.sd | places(3)>>.
    \end{aligned}$$

    The <<c>> only multiplies the whole curve by a fixed number, so it plays no part.
    """
    return Normal(mean=b / (2 * a), sd=np.sqrt(1 / (2 * a)))


pressure = Exercise(
    "one-blood-pressure",
    lesson=3,
    title="One high reading",
    question=r"""
        A doctor has read a patient's records. Her prior for his usual blood pressure is normal,
        with mean <<m>> and standard deviation <<s>> mmHg. A single reading is normal around the
        usual pressure, with $\sigma = <<sigma>>$ mmHg. Today's reading is <<y>> mmHg.
    """,
    numbers={"m": range(118, 131), "s": range(4, 8), "sigma": range(8, 13), "y": range(140, 153)},
    hints=[
        "Turn each standard deviation into a precision: square it, and take 1 over the result.",
        "The reading's weight is its share of the total precision. Move that fraction of the "
        "way from <<m>> to <<y>>. The posterior variance is 1 over the total precision.",
    ],
)


@pressure.number(
    "What weight, between 0 and 1, does today's reading get in the posterior mean?",
    decimals=3,
    quantity="weight",
    mistakes={
        "That is the prior's weight. The less precise source gets the smaller share.": (
            lambda s, sigma: sigma**2 / (s**2 + sigma**2)
        ),
        "You weighted by 1 over the standard deviations. Precision is 1 over the variance.": (
            lambda s, sigma: s / (s + sigma)
        ),
        "That is the reading's precision. Divide it by the total precision.": (
            lambda sigma: 1 / sigma**2
        ),
        "You divided by the prior's precision. Divide by the total of the two precisions.": (
            lambda s, sigma: s**2 / sigma**2
        ),
        "You weighted by the standard deviations. "
        r"Weight by the precisions, $1/s^2$ and $1/\sigma^2$.": (
            lambda s, sigma: sigma / (s + sigma)
        ),
        "Equal weights are right only for equally precise sources. Compare their precisions.": (
            lambda: 0.5
        ),
        "That is the total precision. The weight is the reading's share of it.": (
            lambda s, sigma: 1 / s**2 + 1 / sigma**2
        ),
        "You divided one standard deviation by the other. Find each source's precision first.": (
            lambda s, sigma: s / sigma
        ),
    },
)
def reading_weight(s: float, sigma: float) -> float:
    r"""The weight is the reading's share of the total precision:

    $$\begin{aligned}
    w &= \frac{1/\sigma^2}{1/s^2 + 1/\sigma^2} \\
    &= \frac{1/<<sigma**2>>}{1/<<s**2>> + 1/<<sigma**2>>} \\
    &= \frac{<<1 / sigma**2>>}{<<1 / s**2 + 1 / sigma**2>>} \\
    &= <<reading_weight | places(3)>>.
    \end{aligned}$$

    One reading is less precise than the records, so it gets less than half of the weight.
    """
    return (1 / sigma**2) / (1 / s**2 + 1 / sigma**2)


@pressure.several(
    "Find the posterior mean and standard deviation, in that order.",
    decimals=1,
    quantity=("mean", "sd"),
    mistakes={
        "You took the sum of the precisions for the variance. The variance is 1 over that sum.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * (y - m),
                (1 / s**2 + 1 / sigma**2) ** 0.5,
            ]
        ),
        "Your second number is the posterior variance. Take its square root.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * (y - m),
                1 / (1 / s**2 + 1 / sigma**2),
            ]
        ),
        "You added the variances, as if the reading made her less sure. Add the precisions.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * (y - m),
                np.hypot(s, sigma),
            ]
        ),
        "You swapped the weights. The reading gets $w$, and the prior mean gets $1 - w$.": (
            lambda m, s, y, sigma, reading_weight: [
                y + reading_weight * (m - y),
                _update(m, s, y, sigma).sd,
            ]
        ),
        "Your mean is half-way between the sources. Use the weight from (a).": (
            lambda m, s, y, sigma: [(m + y) / 2, _update(m, s, y, sigma).sd]
        ),
        "You averaged the means and the standard deviations. Use the two rules for precisions.": (
            lambda m, s, y, sigma: [(m + y) / 2, (s + sigma) / 2]
        ),
        "You averaged the standard deviations. Add the precisions: "
        "two sources are better than one.": (
            lambda m, s, y, sigma, reading_weight: [m + reading_weight * (y - m), (s + sigma) / 2]
        ),
        "You took a weighted average of the standard deviations. Add the precisions instead.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * (y - m),
                s + reading_weight * (sigma - s),
            ]
        ),
        "You kept the prior's standard deviation. The reading adds precision, so it must fall.": (
            lambda m, s, y, reading_weight: [m + reading_weight * (y - m), s]
        ),
        "You used 1 over each standard deviation as its precision. Square it first.": (
            lambda m, s, y, sigma: _mean_and_sd(m, s**0.5, y, sigma**0.5)
        ),
        "Move a fraction $w$ of the *distance* $y - m$. You added $w$ times $y$.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * y,
                _update(m, s, y, sigma).sd,
            ]
        ),
        "That is the reading alone. Combine it with the doctor's prior.": lambda y, sigma: [
            y,
            sigma,
        ],
        "You added 1 over each standard deviation. Add 1 over each variance.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * (y - m),
                1 / (1 / s + 1 / sigma),
            ]
        ),
        "Your second number is the precision. Take 1 over it, and then the square root.": (
            lambda m, s, y, sigma, reading_weight: [
                m + reading_weight * (y - m),
                1 / s**2 + 1 / sigma**2,
            ]
        ),
    },
)
def usual_pressure(
    m: float, s: float, y: float, sigma: float, reading_weight: float
) -> list[float]:
    r"""For the mean, move a fraction $w$ of the way from the prior mean to the reading:

    $$\begin{aligned}
    m_* &= m + w\,(y - m) \\
    &= <<m>> + <<reading_weight | places(3)>> \times (<<y>> - <<m>>) \\
    &= <<usual_pressure[0] | places(1)>>.
    \end{aligned}$$

    For the standard deviation, add the precisions, take 1 over the sum, and take the square root:

    $$\begin{aligned}
    1/s_*^2 &= 1/<<s**2>> + 1/<<sigma**2>> = <<1 / s**2 + 1 / sigma**2>>, \\
    s_*^2 &= <<usual_pressure[1]**2>>, \\
    s_* &= <<usual_pressure[1] | places(1)>>.
    \end{aligned}$$

    The doctor moves only part of the way towards the high reading, and is a little more sure than
    she was.
    """
    precision = 1 / s**2 + 1 / sigma**2
    return [m + reading_weight * (y - m), np.sqrt(1 / precision)]


def _reports(m: float, s: float, y: float, sigma: float) -> Array:
    """A mean and a variance in each row: the right pair, and then the pair for each of _FAULTS."""
    post = _update(m, s, y, sigma)
    rows = [
        (post.mean, post.variance),
        (post.mean, post.precision),
        ((m + y) / 2, (s**2 + sigma**2) / 2),
        (m + y - post.mean, 0.6 * sigma**2),  # a variance that passes the checks
    ]
    return np.array([(round(mean, 1), round(variance, 2)) for mean, variance in rows])


_FAULTS = (
    "This report has its mean and its variance right.",
    "That variance is far too small: it is the precision. The variance is 1 over it.",
    "That student averaged the two variances. The posterior's is smaller than both.",
    "That mean is nearer to the less precise source. It should be nearer to the other.",
)

reports = Exercise(
    "four-lab-reports",
    lesson=3,
    title="Four lab reports",
    question=r"""
        A class has the prior $N(<<m>>, <<s>>^2)$ for the melting point of a wax, in °C. Its one
        measurement is <<y>> °C, with a normal error of $\sigma = <<sigma>>$ °C. Four students hand
        in four posteriors, and only one is right.
    """,
    numbers={
        "m": range(54, 61),
        "s": [3.5, 4, 5, 6],
        "y": lambda rng, m: m + rng.integers(4, 9),
        "sigma": [2, 2.5],
        "_order": lambda rng: rng.permutation(4),
        "_faults": lambda _order: [_FAULTS[k] for k in _order],
        "means": lambda m, s, y, sigma, _order: _reports(m, s, y, sigma)[_order, 0],
        "variances": lambda m, s, y, sigma, _order: _reports(m, s, y, sigma)[_order, 1],
    },
    hints=[
        "Which source is the more precise? The mean must be nearer to that one.",
        "The posterior variance is below the smaller of the two variances, and at least half of "
        "it. For (b), compare the two standard deviations.",
    ],
)


@reports.choice(
    "Without working out the posterior, find the one that can be right.",
    ordered=True,  # The reports are already in a random order.
    options={
        f"Mean <<means[{k}]>>, variance <<variances[{k}]>>": f"<<_faults[{k}]>>" for k in range(4)
    },
)
def sound_report(m: float, y: float, sigma: float, means: Array, variances: Array) -> str:
    r"""The measurement, with $\sigma = <<sigma>>$, is more precise than the prior, with
    $s = <<s>>$. That gives two checks:

    1. The mean must be nearer to <<y>> than to <<m>>, so above <<(m + y) / 2>>.
    2. The variance must be below $\sigma^2 = <<sigma**2>>$, and at least half of that,
       <<sigma**2 / 2>>.

    Only report <<sound_report>> passes both.
    """
    leans_right = abs(means - y) < abs(means - m)
    fits = (sigma**2 / 2 <= variances) & (variances < sigma**2)
    return "ABCD"[np.argmax(leans_right & fits)]


@reports.number(
    "One student gave the precision as the variance. How many times too narrow is that "
    "student's credible interval?",
    decimals=1,
    may_equal_given=True,
    also=[lambda variances: (np.sort(variances)[2] / variances.min()) ** 0.5],
    quantity="ratio",
    working=lambda s, sigma: {"precision": 1 / s**2 + 1 / sigma**2},
    mistakes={
        "That is the ratio of the variances. Width goes with the standard deviation.": (
            lambda s, sigma: (1 / s**2 + 1 / sigma**2) ** -2
        ),
        "That is the student's width over the right width. Turn the ratio over.": (
            lambda s, sigma: 1 / s**2 + 1 / sigma**2
        ),
        "You compared the right standard deviation with that student's variance. "
        "Take its square root.": (lambda s, sigma: (1 / s**2 + 1 / sigma**2) ** -1.5),
        "That is the right standard deviation. Divide it by that student's.": (
            lambda s, sigma: (1 / s**2 + 1 / sigma**2) ** -0.5
        ),
        "You subtracted the standard deviations. Divide the right one by that student's.": (
            lambda s, sigma: (1 / s**2 + 1 / sigma**2) ** -0.5 - (1 / s**2 + 1 / sigma**2) ** 0.5
        ),
    },
)
def too_narrow(s: float, sigma: float) -> Numbers:
    r"""The width of an interval is proportional to the standard deviation. The precision is

    $$1/<<s>>^2 + 1/<<sigma>>^2 = <<precision>>.$$

    The right variance is 1 over that, <<1 / precision>>. The student used <<precision>> itself. So
    the ratio of the widths is

    $$\begin{aligned}
    \frac{\sqrt{<<1 / precision>>}}{\sqrt{<<precision>>}}
    &= \frac{<<precision**-0.5>>}{<<precision**0.5>>} \\
    &= <<too_narrow | places(1)>>.
    \end{aligned}$$

    That student's interval is <<too_narrow | places(1)>> times too narrow.
    """
    precision = 1 / s**2 + 1 / sigma**2
    right_sd, wrong_sd = np.sqrt(1 / precision), np.sqrt(precision)
    return right_sd / wrong_sd


valuer = Exercise(
    "the-valuers-hunch",
    lesson=3,
    optional=True,
    title="The valuer's first guess",
    question=r"""
        A valuer will not tell you how old she first thought a violin was. A laboratory test, whose
        error is normal with $\sigma = <<sigma>>$ years, says <<y>> years. She updates her normal
        prior, and announces a posterior with mean <<mean>> and standard deviation <<sd>> years.
    """,
    numbers={
        "sigma": [20, 25, 30],
        "y": range(150, 205, 5),
        "mean": lambda rng, y: y + rng.integers(8, 20),
        "sd": lambda rng, sigma: round(sigma * rng.uniform(0.65, 0.82)),
    },
    hints=[
        "Run the two rules backwards. Begin with the one that has no means in it.",
        r"$1/s^2 = 1/s_*^2 - 1/\sigma^2$. Then solve $m_*/s_*^2 = m/s^2 + y/\sigma^2$ for $m$.",
    ],
)


def _prior_sd(sd: float, sigma: float) -> Numbers:
    return (1 / sd**2 - 1 / sigma**2) ** -0.5


def _prior_mean(mean: float, y: float, weight: float) -> float:
    return (mean - weight * y) / (1 - weight)


@valuer.distribution(
    "What was her prior?",
    decimals=0,
    mistakes={
        "You added the test's precision. Her posterior already holds it, so take it away.": (
            lambda mean, sd, y, sigma: _update(mean, sd, y, sigma)
        ),
        "The mean is right, but `sd=` takes the standard deviation, and you gave the variance.": (
            lambda mean, sd, y, sigma: Normal(
                mean=_prior_mean(mean, y, sd**2 / sigma**2), sd=_prior_sd(sd, sigma) ** 2
            )
        ),
        "The spread is right, but you took the posterior mean to lie half-way. Use the weights.": (
            lambda mean, sd, y, sigma: Normal(
                mean=_prior_mean(mean, y, 0.5), sd=_prior_sd(sd, sigma)
            )
        ),
        "That is her posterior. Take the test's information out of it.": (
            lambda mean, sd: Normal(mean=mean, sd=sd)
        ),
        "The spread is right, but you swapped the weights of the test and the prior.": (
            lambda mean, sd, y, sigma: Normal(
                mean=_prior_mean(mean, y, 1 - sd**2 / sigma**2), sd=_prior_sd(sd, sigma)
            )
        ),
        "The spread is right, but you kept the posterior mean. The test has moved it.": (
            lambda mean, sd, sigma: Normal(mean=mean, sd=_prior_sd(sd, sigma))
        ),
        "You subtracted the variances. It is the precisions that add, so subtract those.": (
            lambda mean, sd, y, sigma: Normal(
                mean=_prior_mean(mean, y, 1 - sigma**2 / (2 * sigma**2 - sd**2)),
                sd=(sigma**2 - sd**2) ** 0.5,
            )
        ),
        "You used 1 over each standard deviation as its precision. Square it first.": (
            lambda mean, sd, y, sigma: Normal(
                mean=_prior_mean(mean, y, sd / sigma), sd=1 / (1 / sd - 1 / sigma)
            )
        ),
        "The spread is right. "
        "For the mean, you found $m_* - wy$, but did not divide it by $1 - w$.": (
            lambda mean, sd, y, sigma: Normal(
                mean=mean - sd**2 / sigma**2 * y, sd=_prior_sd(sd, sigma)
            )
        ),
        "The mean is right. For the spread, subtract the precisions, not the variances.": (
            lambda mean, sd, y, sigma: Normal(
                mean=_prior_mean(mean, y, sd**2 / sigma**2), sd=(sigma**2 - sd**2) ** 0.5
            )
        ),
    },
)
def hunch(mean: float, sd: float, y: float, sigma: float) -> Normal:
    r"""Precisions add. So subtract the test's precision from the posterior's:

    $$\begin{aligned}
    1/s^2 &= 1/<<sd>>^2 - 1/<<sigma>>^2 \\
    &= <<hunch.sd**-2>>, \\
    s &= <<hunch.sd | places(1)>>.
    \end{aligned}$$

    The test's weight is its share of the posterior precision:
    $w = <<sd>>^2/<<sigma>>^2 = <<sd**2 / sigma**2>>$. Now solve $m_* = (1 - w)\,m + w\,y$ for $m$:

    $$\begin{aligned}
    m &= \frac{<<mean>> - <<sd**2 / sigma**2>> \times <<y>>}{1 - <<sd**2 / sigma**2>>} \\
    &= <<hunch.mean | places(1)>>.
    \end{aligned}$$

    She first thought that the violin was about <<hunch.mean | places(0)>> years old, with a
    standard deviation of <<hunch.sd | places(0)>> years.
    """
    prior_precision = 1 / sd**2 - 1 / sigma**2
    prior_mean = (mean / sd**2 - y / sigma**2) / prior_precision
    return Normal(mean=prior_mean, sd=np.sqrt(1 / prior_precision))


sceptic = Exercise(
    "enough-to-convince",
    lesson=3,
    optional=True,
    title="What would it take?",
    question=r"""
        A salesman says that his additive lets a van go further on a tank of fuel. Your prior for
        the gain $\mu$ is $N(0, <<s>>^2)$, in km. You agree to one trial, which measures the gain
        with a normal error of $\sigma = <<sigma>>$ km. The additive pays for itself if
        $\mu > <<limit>>$, and you will buy it if that has a posterior probability of 95% or more.
    """,
    numbers={"s": range(8, 15), "sigma": range(15, 25), "limit": range(4, 11)},
    require=lambda convincing_gain: convincing_gain < 90,  # startling, but not absurd
    hints=[
        "One of the posterior's two parameters is known before the trial. Which?",
        r"You need $m_* - 1.645\,s_* = <<limit>>$, and $m_* = w y$, where $w$ is the trial's "
        "weight. Or try values of $y$ until `.sf(<<limit>>)` reaches 0.95.",
    ],
)


@sceptic.number(
    "What will your posterior standard deviation be?",
    decimals=2,
    quantity="sd",
    mistakes={
        "You took the sum of the precisions for the variance. The variance is 1 over that sum.": (
            lambda s, sigma: (1 / s**2 + 1 / sigma**2) ** 0.5
        ),
        "That is the posterior variance. Take its square root.": (
            lambda s, sigma: 1 / (1 / s**2 + 1 / sigma**2)
        ),
        "You added the variances. A measurement makes you more sure: add the precisions.": (
            lambda s, sigma: np.hypot(s, sigma)
        ),
        "You used 1 over each standard deviation as its precision. Square it first.": (
            lambda s, sigma: (1 / s + 1 / sigma) ** -0.5
        ),
        "You added 1 over each standard deviation. Add 1 over each variance.": (
            lambda s, sigma: 1 / (1 / s + 1 / sigma)
        ),
        "You averaged the standard deviations. Add the precisions.": lambda s, sigma: (
            (s + sigma) / 2
        ),
        "That is the trial's standard deviation. The prior adds precision too.": lambda sigma: (
            sigma
        ),
        "That is the prior's standard deviation. The trial adds precision to it.": lambda s: s,
        "That is the posterior precision. Take 1 over it, and then the square root.": (
            lambda s, sigma: 1 / s**2 + 1 / sigma**2
        ),
    },
)
def gain_sd(s: float, sigma: float) -> Numbers:
    r"""Add the precisions, take 1 over the sum, and take the square root:

    $$\begin{aligned}
    1/s_*^2 &= 1/<<s>>^2 + 1/<<sigma>>^2 = <<gain_sd**-2>>, \\
    s_*^2 &= <<gain_sd**2>>, \\
    s_* &= <<gain_sd | places(2)>>.
    \end{aligned}$$

    The result of the trial does not appear, so you know this before the trial begins.
    """
    return 1 / np.sqrt(1 / s**2 + 1 / sigma**2)


def _result_needed(mean: float, s: float, sigma: float) -> float:
    return mean * (s**2 + sigma**2) / s**2


@sceptic.number(
    "What is the smallest measured gain, in km, that would make you buy?",
    decimals=0,
    share=2,
    also=[
        lambda s, sigma, limit, gain_sd: _result_needed(limit + 1.64 * gain_sd, s, sigma),
        lambda s, sigma, limit, gain_sd: _result_needed(limit + 1.65 * gain_sd, s, sigma),
    ],
    quantity="other",
    working=lambda s, sigma: {"w": s**2 / (s**2 + sigma**2)},
    mistakes={
        "That is the posterior mean that you need. The trial must show more, as it is shrunk.": (
            lambda limit, gain_sd: limit + 1.645 * gain_sd
        ),
        "You used 1.96, which leaves 2.5% in the tail. For 5% in one tail, use 1.645.": (
            lambda s, sigma, limit, gain_sd: _result_needed(limit + 1.96 * gain_sd, s, sigma)
        ),
        "That result only brings the posterior mean to <<limit>>, a probability of one half.": (
            lambda s, sigma, limit: _result_needed(limit, s, sigma)
        ),
        "You ignored the prior. Use the posterior, whose mean is $wy$.": (
            lambda sigma, limit: limit + 1.645 * sigma
        ),
        "You divided by the prior's weight. Divide by the trial's weight.": (
            lambda s, sigma, limit, gain_sd: _result_needed(limit + 1.645 * gain_sd, sigma, s)
        ),
        "You multiplied by the trial's weight. From $m_* = wy$, you must divide by it.": (
            lambda s, sigma, limit, gain_sd: (limit + 1.645 * gain_sd) * s**2 / (s**2 + sigma**2)
        ),
        "That gives a probability of 5%. The posterior mean must be *above* <<limit>>.": (
            lambda s, sigma, limit, gain_sd: _result_needed(limit - 1.645 * gain_sd, s, sigma)
        ),
        "That makes you 95% sure that the gain is above 0. It must be above <<limit>>.": (
            lambda s, sigma, gain_sd: _result_needed(1.645 * gain_sd, s, sigma)
        ),
        r"You used $\sigma$ for the posterior's standard deviation. Use your answer to (a).": (
            lambda s, sigma, limit: _result_needed(limit + 1.645 * sigma, s, sigma)
        ),
        "You used 1.96, and did not allow for the prior. Use 1.645, and then divide by $w$.": (
            lambda limit, gain_sd: limit + 1.96 * gain_sd
        ),
        "That is the true gain that you need. One noisy trial must show much more.": (
            lambda limit: limit
        ),
        "You used the prior's standard deviation for the posterior's. Use your answer to (a).": (
            lambda s, sigma, limit: _result_needed(limit + 1.645 * s, s, sigma)
        ),
        "You found the trial's weight from the standard deviations. Use the variances.": (
            lambda s, sigma, limit, gain_sd: (limit + 1.645 * gain_sd) * (s + sigma) / s
        ),
    },
)
def convincing_gain(s: float, sigma: float, limit: float, gain_sd: float) -> Numbers:
    r"""For 95% of the posterior to be above <<limit>>, its mean must be 1.645 standard deviations
    above <<limit>>:

    $$\begin{aligned}
    m_* &= <<limit>> + 1.645 \times <<gain_sd | places(3)>> \\
    &= <<(convincing_gain * w) | places(2)>>.
    \end{aligned}$$

    The prior mean is 0, so $m_* = wy$, where $w$ is the trial's weight:

    $$\begin{aligned}
    w &= \frac{1/<<sigma>>^2}{1/<<s>>^2 + 1/<<sigma>>^2} = <<w>>, \\
    y &= \frac{<<(convincing_gain * w) | places(2)>>}{<<w>>} = <<convincing_gain | places(1)>>.
    \end{aligned}$$

    The trial must show a gain of about <<convincing_gain | places(0)>> km. A noisy trial has little
    weight, so only a very large result would convince you. It would be wiser to ask for a better
    trial.
    """
    mean_needed = limit + Normal(mean=0, sd=gain_sd).ppf(0.95)
    weight = s**2 / (s**2 + sigma**2)
    return mean_needed / weight


top = Exercise(
    "top-of-the-class",
    lesson=3,
    optional=True,
    title="The prizewinners' second test",
    question=r"""
        Across a country, pupils' true abilities are $N(<<m>>, <<s>>^2)$. A test score is the
        pupil's ability plus independent normal luck, with mean 0 and $\sigma = <<sigma>>$. Everyone
        who scores above <<cutoff>> wins a prize, and later sits a second test of the same kind.
        Nobody's ability changes.
    """,
    numbers={
        "m": range(48, 57),
        "s": range(7, 11),
        "sigma": range(5, 9),
        "cutoff": lambda rng, m: m + rng.integers(9, 13),
    },
    hints=[
        "Draw the abilities with `rng.normal`, and then two sets of scores around them. Make "
        "`rng` with `np.random.default_rng(1)`.",
        "`second[first > <<cutoff>>]` picks out the prizewinners' second scores.",
    ],
)


def mean_above(cutoff: float, mean: float, sd: float) -> Numbers:
    """The mean of the part of a normal distribution that lies above the cutoff."""
    curve = Normal(mean=mean, sd=sd)
    return mean + sd**2 * curve.pdf(cutoff) / curve.sf(cutoff)


def simulate_pupils(m: float, s: float, sigma: float, cutoff: float) -> float:
    rng = np.random.default_rng(1)
    ability = rng.normal(m, s, size=100_000)
    first = rng.normal(ability, sigma)
    second = rng.normal(ability, sigma)  # the same ability, with new luck
    return float(second[first > cutoff].mean())


@top.number(
    "Simulate 100,000 pupils. What do the prizewinners average on the second test?",
    within=0.4,
    share=2,
    quantity="mean",
    simulation=simulate_pupils,
    working=lambda m, s, sigma, cutoff: {
        "first": mean_above(cutoff, m, np.hypot(s, sigma)),
        "w": s**2 / (s**2 + sigma**2),
    },
    mistakes={
        "That is their average on the test that chose them. Choose by the first score, and draw "
        "the second around the same *ability*, with fresh luck.": (
            lambda m, s, sigma, cutoff: mean_above(cutoff, m, np.hypot(s, sigma))
        ),
        "You chose the winners by ability. The prizes go by the first score.": (
            lambda m, s, cutoff: mean_above(cutoff, m, s)
        ),
        "That is the average of all the pupils. Keep only the prizewinners, and give each the "
        "same ability in both tests.": lambda m: m,
        "That is what a pupil who scored exactly <<cutoff>> can expect. "
        "Most winners scored more.": (
            lambda m, s, sigma, cutoff: _update(m, s, cutoff, sigma).mean
        ),
        "You kept the pupils who scored below <<cutoff>>. Keep those who scored above it.": (
            lambda m, s, sigma, cutoff: (
                _update(m, s, -mean_above(-cutoff, -m, np.hypot(s, sigma)), sigma).mean
            )
        ),
    },
)
def second_average(m: float, s: float, sigma: float, cutoff: float) -> Numbers:
    r"""Draw an ability for each pupil, and then two scores around that ability. Keep the pupils
    whose *first* score is above <<cutoff>>, and average their *second* scores.

    Rule 2 explains the result. The winners average <<first | places(1)>> on the first test. A
    pupil's expected second score is the posterior mean of their ability, so

    $$\begin{aligned}
    w &= \frac{1/<<sigma>>^2}{1/<<s>>^2 + 1/<<sigma>>^2} = <<w | places(3)>>, \\
    m_* &= <<m>> + <<w | places(3)>> \times (<<first | places(2)>> - <<m>>) \\
    &= <<second_average | places(1)>>.
    \end{aligned}$$

    The winners keep only <<(100 * w) | places(0)>>% of their lead over the national average.
    """
    first_average = mean_above(cutoff, m, np.hypot(s, sigma))
    weight = s**2 / (s**2 + sigma**2)
    return m + weight * (first_average - m)


@top.choice(
    "The winners do worse the second time. Why?",
    options={
        "Good luck on one test tends to be followed by bad luck.": (
            "The luck is independent. On the second test theirs is average, not bad."
        ),
        "Second scores are less spread out than first scores are.": (
            "Over all pupils the two tests have the same spread. Other pupils are on top now."
        ),
        "Winning a prize leads pupils to make less of an effort.": (
            "Nobody's ability changes in this model, and the drop appears all the same."
        ),
        "Picking high scores also picks pupils who had good luck.": "",
    },
)
def why_they_slip() -> str:
    """A score is ability plus luck. Pupils with high scores tend to have both high ability and good
    luck. On the second test they keep their ability, but their new luck averages zero. So their
    average falls to <<second_average | places(1)>>, which is still above the national <<m>>. This
    is called *regression to the mean*.
    """
    return "D"


robot = Exercise(
    "the-robot-rolls-on",
    lesson=3,
    optional=True,
    title="The robot rolls on",
    question=r"""
        A robot's belief about its position along a corridor is $N(m, s^2)$. It rolls forward by
        `move`, but its wheels slip, which adds an independent normal error with standard deviation
        `move_sd`. Then a sensor reads its new position as $y$, with a normal error of standard
        deviation $\sigma$.
    """,
    hints=[
        "There are two steps. What does the robot believe after it moves, but before it looks?",
        "When independent errors are added, their variances add. Use the result as the prior, "
        "and update it with the reading: now it is precisions that add.",
    ],
)


@robot.function(
    "Write a function that returns the mean and standard deviation of its new belief, as a list.",
    decimals=3,
    example={"m": 10, "s": 0.3, "move": 5, "move_sd": 0.4, "y": 16, "sigma": 0.5},
    inputs={
        "m": range(20),
        "s": between(0.2, 1, 0.1),
        "move": range(2, 9),
        "move_sd": between(0.2, 0.8, 0.1),
        "y": lambda rng, m, move: round(rng.normal(m + move, 1), 1),
        "sigma": between(0.3, 1.2, 0.1),
    },
    edge_cases=[{"m": 4, "s": 0.5, "move": 0, "move_sd": 0, "y": 5, "sigma": 1}],
    quantity=("mean", "sd"),
    working=lambda s, move_sd: {"variance": s**2 + move_sd**2},
    mistakes={
        "You left out the slip. Moving makes the robot less sure of where it is.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(m + move, s, y, sigma)
        ),
        "You added the standard deviations of the belief and the slip. Add their variances.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(m + move, s + move_sd, y, sigma)
        ),
        "Your prior is still centred on the old position. Add the move to it.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(m, np.hypot(s, move_sd), y, sigma)
        ),
        "That is the belief after the move. Now update it with the sensor's reading.": (
            lambda m, s, move, move_sd, y, sigma: [m + move, np.hypot(s, move_sd)]
        ),
        "You added the slip's precision. A slip makes the robot less sure, so add its variance.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(
                m + move, s * move_sd / np.hypot(s, move_sd), y, sigma
            )
        ),
        "You used the slip alone as the prior's error. Add the variance of the old belief to it.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(m + move, move_sd, y, sigma)
        ),
        "You used the variance after the move as a standard deviation. Take its square root.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(
                m + move, s**2 + move_sd**2, y, sigma
            )
        ),
        "You updated first and moved afterwards. The sensor reads the position after the move.": (
            lambda m, s, move, move_sd, y, sigma: [
                _update(m, s, y, sigma).mean + move,
                np.hypot(_update(m, s, y, sigma).sd, move_sd),
            ]
        ),
        "In the update you used 1 over each standard deviation as its precision. "
        "Square it first.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(
                m + move, np.hypot(s, move_sd) ** 0.5, y, sigma**0.5
            )
        ),
        "You swapped the weights. The source with the smaller variance gets the larger weight.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(
                y, np.hypot(s, move_sd), m + move, sigma
            )
        ),
        "You added the slip after the update. The wheels slip before the sensor reads.": (
            lambda m, s, move, move_sd, y, sigma: [
                _update(m + move, s, y, sigma).mean,
                np.hypot(_update(m + move, s, y, sigma).sd, move_sd),
            ]
        ),
        "You added the slip to the sensor's error. It belongs to the belief after the move.": (
            lambda m, s, move, move_sd, y, sigma: _mean_and_sd(
                m + move, s, y, np.hypot(sigma, move_sd)
            )
        ),
    },
)
def move_and_look(
    m: float, s: float, move: float, move_sd: float, y: float, sigma: float
) -> list[float]:
    r"""There are two steps. Here they are with the example's numbers.

    **Move.** The means add, and the variances add:

    $$\begin{aligned}
    \text{mean} &= <<m>> + <<move>> = <<m + move>>, \\
    \text{variance} &= <<s>>^2 + <<move_sd>>^2 = <<variance>>.
    \end{aligned}$$

    **Measure.** Use that as the prior. Now the precisions add:

    $$\begin{aligned}
    1/s_*^2 &= 1/<<variance>> + 1/<<sigma>>^2 = <<result[1]**-2>>, \\
    s_* &= <<result[1]>>, \\
    m_* &= \frac{<<m + move>>/<<variance>> + <<y>>/<<sigma>>^2}{<<result[1]**-2>>} = <<result[0]>>.
    \end{aligned}$$

    Repeating these two steps gives the *Kalman filter*, a standard method of navigation.
    """
    prior_mean, prior_variance = m + move, s**2 + move_sd**2
    precision = 1 / prior_variance + 1 / sigma**2
    mean = (prior_mean / prior_variance + y / sigma**2) / precision
    return [mean, np.sqrt(1 / precision)]


peeking = Exercise(
    "a-prior-after-peeking",
    lesson=3,
    optional=True,
    title="A prior chosen after the data",
    question=r"""
        A student knows nothing about the depth of a lake until an echo sounder, whose error has
        $\sigma = 2$ m, reads 35 m. "So $N(35, 2^2)$ is a sensible prior," he says. He updates it
        with that same reading, and reports 35 m with a standard deviation of 1.41 m.
    """,
    hints=[
        "Where did the prior's precision come from?",
        "What would happen if he took his posterior as a prior, and used the reading once more?",
    ],
)
peeking.written(
    "His arithmetic is right. In a few sentences, say what is wrong and what he should report.",
    model=r"""
        He has counted one reading twice, once as the prior and once as the data. Precisions add
        only when the observation brings information that the prior does not already hold;
        otherwise he could repeat the trick and become as certain as he liked without measuring
        again. He knew nothing beforehand, so he should use a flat prior and report $N(35, 2^2)$.
    """,
)
