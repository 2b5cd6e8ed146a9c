"""Lesson 04: many observations, updating in steps, and prediction."""

import numpy as np

from bayesbook import Exercise, Normal, NormalSample, between, posterior
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers

_SD_AS_VARIANCE = "You used <<s>> as the prior's variance. It is the standard deviation: square it."
_SIGMA_NOT_SQUARED = r"You did not square $\sigma$. The data's precision is $n/\sigma^2$."
_NEITHER_SQUARED = "You used standard deviations in the precisions. Precision is 1 over a variance."
_STANDARD_ERROR_WEIGHTS = (
    r"You weighted by $1/s$ and $\sqrt n/\sigma$. Square both to get the precisions."
)
_ONE_READING = r"You gave the sample the precision of one value. It has $n/\sigma^2$."
_NO_PRIOR = "That comes from the data alone. Add the prior's precision, and give its mean a weight."


def update(prior: Normal, n: int, ybar: float, sigma: float) -> Normal:
    precision = 1 / prior.sd**2 + n / sigma**2
    mean = (prior.mean / prior.sd**2 + n * ybar / sigma**2) / precision
    return Normal(mean=mean, sd=precision**-0.5)


def _weighted(m: float, prior_weight: float, ybar: float, data_weight: float) -> Normal:
    """The posterior of a student who takes these weights for the two precisions."""
    total = prior_weight + data_weight
    return Normal(mean=(prior_weight * m + data_weight * ybar) / total, sd=total**-0.5)


trout = Exercise(
    "trout-posterior-mean",
    lesson=4,
    title="Trout from another stream",
    question=r"""
        In another stream the lengths of yearling trout are normal with standard deviation
        $\sigma = <<sigma>>$ cm. Your prior for their mean length is normal, with mean <<m>> cm
        and standard deviation <<s>> cm. You net <<n>> fish, and they average <<ybar>> cm.
    """,
    numbers={
        "n": range(4, 15),
        "ybar": between(30.5, 36, 0.1),
        "sigma": [2, 2.5, 3],
        "m": range(24, 30),
        "s": [1.5, 2, 3, 4],
    },
    hints=[
        r"Find two precisions first: the prior's, $1/s^2$, and the sample's, $n/\sigma^2$.",
        r"Average $m$ and $\bar y$ with those weights, dividing by the sum of the weights.",
    ],
)


@trout.number(
    "Find the posterior mean, in cm.",
    decimals=2,
    quantity="mean",
    working=lambda n, sigma, s: {"prior": 1 / s**2, "data": n / sigma**2},
    mistakes={
        "You used <<s>> as the prior's variance; it is the standard deviation.": (
            lambda n, ybar, sigma, m, s: np.average([m, ybar], weights=[1 / s, n / sigma**2])
        ),
        r"You weighed the sample as one fish. Its precision is $n/\sigma^2$, not $1/\sigma^2$.": (
            lambda ybar, sigma, m, s: np.average([m, ybar], weights=[1 / s**2, 1 / sigma**2])
        ),
        "You weighted by the variances. Use the precisions: the sharper source counts more.": (
            lambda n, ybar, sigma, m, s: np.average([m, ybar], weights=[s**2, sigma**2 / n])
        ),
        "That is the sample mean. The prior has some weight too, and pulls towards <<m>>.": (
            lambda ybar: ybar
        ),
        r"That is half-way between $m$ and $\bar y$. Weight them by their precisions.": (
            lambda m, ybar: (m + ybar) / 2
        ),
        _SIGMA_NOT_SQUARED: lambda n, ybar, sigma, m, s: (
            _weighted(m, 1 / s**2, ybar, n / sigma).mean
        ),
        _NEITHER_SQUARED: never_passes(
            lambda n, ybar, sigma, m, s: _weighted(m, 1 / s, ybar, n / sigma).mean
        ),
        _STANDARD_ERROR_WEIGHTS: lambda n, ybar, sigma, m, s: (
            _weighted(m, 1 / s, ybar, n**0.5 / sigma).mean
        ),
        r"You used $\sqrt n$. The variance of $\bar y$ is $\sigma^2/n$, so use $n$ itself.": (
            lambda n, ybar, sigma, m, s: _weighted(m, 1 / s**2, ybar, n**0.5 / sigma**2).mean
        ),
        "That is the weighted sum. Now divide it by the sum of the two precisions.": (
            lambda n, ybar, sigma, m, s: m / s**2 + n * ybar / sigma**2
        ),
        "You counted the prior as one fish. Its weight is its precision, $1/s^2$.": (
            lambda n, ybar, m: (m + n * ybar) / (n + 1)
        ),
        r"You swapped $s$ and $\sigma$. The prior has $s = <<s>>$, and one fish has $\sigma$.": (
            lambda n, ybar, sigma, m, s: _weighted(m, 1 / sigma**2, ybar, n / s**2).mean
        ),
        "That is the prior mean. The fish must move it.": lambda m: m,
        r"You took $\sigma/n$ for the standard error. The data's precision is $n/\sigma^2$.": (
            lambda n, ybar, sigma, m, s: _weighted(m, 1 / s**2, ybar, n**2 / sigma**2).mean
        ),
        "You multiplied the prior's precision by $n$. Only the data's precision grows with $n$.": (
            lambda n, ybar, sigma, m, s: _weighted(m, n / s**2, ybar, 1 / sigma**2).mean
        ),
    },
)
def mean_length(n: int, ybar: float, sigma: float, m: float, s: float) -> float:
    r"""First find the two precisions, and add them.

    $$\begin{aligned}
    \text{prior: } 1/s^2 &= 1/<<s>>^2 = <<prior>> \\
    \text{data: } n/\sigma^2 &= <<n>>/<<sigma>>^2 = <<data>> \\
    \text{total} &= <<prior + data>>
    \end{aligned}$$

    Divide each by the total to get its weight. Then average $m$ and $\bar y$.

    $$\begin{aligned}
    m_* &= <<prior / (prior + data)>> \times <<m>> \\
    &\quad + <<data / (prior + data)>> \times <<ybar>> \\
    &= <<mean_length>>
    \end{aligned}$$

    The posterior mean is <<mean_length | places(2)>> cm. It is nearer to the sample mean than to
    the prior mean, because the data have the larger precision.
    """
    prior_precision = 1 / s**2
    data_precision = n / sigma**2
    total = prior_precision + data_precision
    return (prior_precision * m + data_precision * ybar) / total


def _notes(n: int, sigma: float, s: float, _slip: int) -> list[float]:
    """The four lines of the working, with a slip in one of them that is carried on."""
    prior_precision = 1 / s if _slip == 1 else 1 / s**2
    data_precision = 1 / sigma**2 if _slip == 2 else n / sigma**2
    precision = prior_precision + data_precision
    variance = precision if _slip == 3 else 1 / precision
    sd = (variance / n if _slip == 4 else variance) ** 0.5
    return [round(line, 4) for line in (prior_precision, data_precision, variance, sd)]


notes = Exercise(
    "borrowed-notes",
    lesson=4,
    optional=True,
    title="Borrowed notes",
    question=r"""
        A scale reads a sample's mass with normal errors, $\sigma = <<sigma>>$ mg. The prior for
        the mass is $N(<<m>>, <<s>>^2)$, and <<n>> readings average <<ybar>> mg. A friend's
        notes have one mistake in them:

        1. The prior's precision is <<lines[0]>>.
        2. The data's precision is <<lines[1]>>.
        3. So the posterior variance is <<lines[2]>>.
        4. So the posterior standard deviation is <<lines[3]>> mg.
    """,
    numbers={
        "n": range(6, 20),
        "ybar": between(248, 253, 0.1),
        "sigma": [2, 2.5, 4],
        "m": 250,
        "s": [2, 2.5, 4, 5],
        "_slip": [1, 2, 3, 4],
        "lines": _notes,
    },
    # A precision near 1 is near its own reciprocal, which would hide a slip in line 3.
    require=lambda n, sigma, s: abs(1 / s**2 + n / sigma**2 - 1) > 0.25,
    hints=[
        "Do the working yourself, a line at a time, and find the first line that differs.",
        r"The precisions are $1/s^2$ and $n/\sigma^2$, in 1/mg². The variance, in mg², is 1 over "
        "their sum.",
    ],
)


@notes.choice(
    "Which line is the first to go wrong?",
    ordered=True,
    options={
        "Line 1": "Line 1 is right: the prior's variance is $<<s>>^2$, and precision is 1 over it.",
        "Line 2": r"Line 2 is right: the variance of $\bar y$ is $\sigma^2/n$.",
        "Line 3": "Line 3 follows from the lines above it: it is 1 over their sum.",
        "Line 4": "Line 4 follows from line 3: it is the square root.",
    },
)
def first_bad_line(n: int, sigma: float, s: float, lines: Array) -> str:
    r"""<% if first_bad_line == "A" %>Line 1 uses the prior's standard deviation as its variance.
    The precision is $1/<<s>>^2 = <<1 / s**2>>$, not $1/<<s>>$.
    <% elif first_bad_line == "B" %>Line 2 gives the whole sample the precision of one reading.
    It should be $n/\sigma^2 = <<n>>/<<sigma>>^2 = <<n / sigma**2>>$.
    <% elif first_bad_line == "C" %>Line 3 adds the precisions, and calls the sum a variance. The
    variance is 1 over that sum: $1/<<lines[2]>> = <<1 / lines[2]>>$.
    <% else %>Line 4 divides by $\sqrt n$, but line 2 has already counted the <<n>> readings. The
    standard deviation is simply $\sqrt{<<lines[2]>>}$.
    <% endif %>
    """
    variance = 1 / (1 / s**2 + n / sigma**2)
    right = np.array([1 / s**2, n / sigma**2, variance, np.sqrt(variance)])
    return "ABCD"[np.argmax(abs(lines - right) > 0.001)]


@notes.number(
    "Give the right posterior standard deviation, in mg.",
    decimals=3,
    quantity="sd",
    mistakes={
        "That is the posterior variance. Take its square root.": (
            lambda n, sigma, s: 1 / (1 / s**2 + n / sigma**2)
        ),
        "That is the square root of the posterior precision. Take 1 over the precision first.": (
            lambda n, sigma, s: (1 / s**2 + n / sigma**2) ** 0.5
        ),
        "You used <<s>> as the prior's variance; it is the standard deviation.": (
            lambda n, sigma, s: (1 / s + n / sigma**2) ** -0.5
        ),
        r"You counted one reading. The precision of <<n>> is $<<n>>/\sigma^2$.": (
            lambda sigma, s: (1 / s**2 + 1 / sigma**2) ** -0.5
        ),
        "That is the standard error of the readings alone. The prior adds a little precision.": (
            lambda n, sigma: sigma / n**0.5
        ),
        r"You divided by $\sqrt n$ at the end. The precision $n/\sigma^2$ already counts $n$.": (
            lambda n, sigma, s: (1 / s**2 + n / sigma**2) ** -0.5 / n**0.5
        ),
        "You added the two variances. In an update it is the precisions that add.": (
            lambda n, sigma, s: (s**2 + sigma**2 / n) ** 0.5
        ),
        _SIGMA_NOT_SQUARED: lambda n, sigma, s: (1 / s**2 + n / sigma) ** -0.5,
        _NEITHER_SQUARED: lambda n, sigma, s: (1 / s + n / sigma) ** -0.5,
        r"That predicts one more reading. The posterior for the mass has no extra $\sigma^2$.": (
            lambda n, sigma, s: (1 / (1 / s**2 + n / sigma**2) + sigma**2) ** 0.5
        ),
        r"You added $1/s$ and $\sqrt n/\sigma$. It is their squares, the precisions, that add.": (
            lambda n, sigma, s: 1 / (1 / s + n**0.5 / sigma)
        ),
        r"You took $\sigma/n$ for the standard error. The data's precision is $n/\sigma^2$.": (
            lambda n, sigma, s: (1 / s**2 + n**2 / sigma**2) ** -0.5
        ),
    },
)
def mass_sd(n: int, sigma: float, s: float) -> Numbers:
    r"""Add the precisions. Then take 1 over the square root of the sum.

    $$\begin{aligned}
    \frac{1}{s_*^2} &= \frac{1}{<<s>>^2} + \frac{<<n>>}{<<sigma>>^2} \\
    &= <<1 / s**2>> + <<n / sigma**2>> \\
    s_* &= 1/\sqrt{<<1 / s**2 + n / sigma**2>>} = <<mass_sd>>
    \end{aligned}$$

    The posterior standard deviation is <<mass_sd | places(3)>> mg. As a check, it is smaller than
    both $s = <<s>>$ and $\sigma/\sqrt n = <<sigma / sqrt(n)>>$.
    """
    precision = 1 / s**2 + n / sigma**2
    return 1 / np.sqrt(precision)


planning = Exercise(
    "how-many-cores",
    lesson=4,
    optional=True,
    title="How many is enough?",
    question=r"""
        Each core drilled from a bridge measures the strength of its concrete with
        $\sigma = <<sigma>>$ MPa. Drilling is costly. Your prior for the mean strength has
        standard deviation <<s>> MPa, and the engineer wants a posterior standard deviation of
        at most <<target>> MPa.
    """,
    numbers={
        "sigma": between(4, 7, 0.5),
        "s": between(1.5, 2.5, 0.1),
        "target": between(0.7, 1.1, 0.1),
    },
    # Keep clear of a whole number, where rounding in the working could change the answer.
    require=lambda sigma, s, target: 0.15 < (sigma**2 * (1 / target**2 - 1 / s**2)) % 1 < 0.85,
    hints=[
        "The posterior precision does not depend on what the cores show, so you can plan it.",
        r"Solve $1/s^2 + n/\sigma^2 \ge 1/<<target>>^2$ for $n$.",
    ],
)


@planning.number(
    "What is the smallest number of cores that will do?",
    exact=True,
    quantity="count",
    working=lambda s, target: {"missing": 1 / target**2 - 1 / s**2},
    mistakes={
        "That many would be needed with no prior knowledge. The prior supplies some precision.": (
            lambda sigma, target: np.ceil(sigma**2 / target**2 - 1e-9)
        ),
        "You rounded down, which leaves the posterior a little too wide.": (
            lambda sigma, s, target: np.floor(sigma**2 * (1 / target**2 - 1 / s**2))
        ),
        "That is the bound on $n$. Cores come in whole numbers, so round it up.": (
            lambda sigma, s, target: round(sigma**2 * (1 / target**2 - 1 / s**2), 2)
        ),
        "You added the prior's precision to the target. The prior supplies it, so subtract it.": (
            lambda sigma, s, target: np.ceil(sigma**2 * (1 / target**2 + 1 / s**2))
        ),
        "You used <<target>> as a variance. It is a standard deviation: square it.": never_passes(
            lambda sigma, s, target: np.ceil(sigma**2 * (1 / target - 1 / s**2))
        ),
        _SD_AS_VARIANCE: lambda sigma, s, target: np.ceil(sigma**2 * (1 / target**2 - 1 / s)),
        _SIGMA_NOT_SQUARED: lambda sigma, s, target: np.ceil(sigma * (1 / target**2 - 1 / s**2)),
        _NEITHER_SQUARED: lambda sigma, s, target: np.ceil(sigma * (1 / target - 1 / s)),
        r"You added $1/s$ and $\sqrt n/\sigma$. It is their squares, the precisions, that add.": (
            lambda sigma, s, target: np.ceil((sigma * (1 / target - 1 / s)) ** 2)
        ),
        r"You took $\sigma/n$ for the standard error. The data's precision is $n/\sigma^2$.": (
            lambda sigma, s, target: np.ceil(sigma * (1 / target**2 - 1 / s**2) ** 0.5)
        ),
        "You subtracted the variances. It is the precisions that add, so subtract those.": (
            lambda sigma, s, target: np.ceil(sigma**2 / (s**2 - target**2))
        ),
    },
)
def cores(sigma: float, s: float, target: float) -> int:
    r"""The posterior precision must be at least $1/<<target>>^2$. Solve for $n$.

    $$\begin{aligned}
    \frac{1}{<<s>>^2} + \frac{n}{<<sigma>>^2} &\ge \frac{1}{<<target>>^2} \\[6pt]
    \frac{n}{<<sigma**2>>} &\ge <<1 / target**2>> - <<1 / s**2>> \\
    n &\ge <<sigma**2>> \times <<missing>> \\
    n &\ge <<sigma**2 * missing>>
    \end{aligned}$$

    Round up, because fewer cores would miss the target. The engineer needs <<cores>> cores.
    """
    missing_precision = 1 / target**2 - 1 / s**2
    return int(np.ceil(missing_precision * sigma**2))


wells = Exercise(
    "two-days-of-readings",
    lesson=4,
    title="Monday's posterior, Tuesday's prior",
    question=r"""
        A meter reads the nitrate in a well with normal errors, $\sigma = <<sigma>>$ mg/L, and
        the true level $\mu$ does not change. Your prior is $N(<<m>>, <<s>>^2)$. On Monday you
        take <<n1>> readings, which average <<ybar1>>. On Tuesday you take <<n2>> more, which
        average <<ybar2>>.
    """,
    numbers={
        "sigma": [4, 5, 6],
        "m": range(40, 46),
        "s": [3, 4, 5],
        "n1": range(2, 6),
        "ybar1": between(46, 49, 0.1),
        "n2": range(6, 11),
        "ybar2": between(48, 51, 0.1),
    },
    hints=[
        "Part (a) is one ordinary update. Give it as `Normal(mean=..., sd=...)`.",
        "On Tuesday, start from your answer to (a), and use Tuesday's readings only.",
    ],
)


def _variance_for_sd(distribution: Normal) -> Normal:
    return Normal(mean=distribution.mean, sd=distribution.variance)


def _one_more(post: Normal, sigma: float) -> Normal:
    return Normal(mean=post.mean, sd=np.hypot(post.sd, sigma))


@wells.distribution(
    r"What is your posterior for $\mu$ on Monday night?",
    decimals=2,
    working=lambda s, n1, sigma: {"prior": 1 / s**2, "data": n1 / sigma**2},
    mistakes={
        r"Monday's average has precision $n/\sigma^2$. You gave it the weight of one reading.": (
            lambda m, s, ybar1, sigma: update(Normal(mean=m, sd=s), 1, ybar1, sigma)
        ),
        "The mean is right, but `sd=` takes the standard deviation, and you gave the variance.": (
            lambda m, s, n1, ybar1, sigma: _variance_for_sd(
                update(Normal(mean=m, sd=s), n1, ybar1, sigma)
            )
        ),
        _NO_PRIOR: lambda n1, ybar1, sigma: Normal(mean=ybar1, sd=sigma / n1**0.5),
        _SD_AS_VARIANCE: lambda m, s, n1, ybar1, sigma: _weighted(m, 1 / s, ybar1, n1 / sigma**2),
        _SIGMA_NOT_SQUARED: lambda m, s, n1, ybar1, sigma: _weighted(
            m, 1 / s**2, ybar1, n1 / sigma
        ),
        _NEITHER_SQUARED: lambda m, s, n1, ybar1, sigma: _weighted(m, 1 / s, ybar1, n1 / sigma),
        r"You swapped the weights. $1/s^2$ goes with $m$, and $n/\sigma^2$ with $\bar y$.": (
            lambda m, s, n1, ybar1, sigma: _weighted(ybar1, 1 / s**2, m, n1 / sigma**2)
        ),
        r"That predicts one more reading. The posterior for $\mu$ has no extra $\sigma^2$.": (
            lambda m, s, n1, ybar1, sigma: _one_more(
                update(Normal(mean=m, sd=s), n1, ybar1, sigma), sigma
            )
        ),
        _STANDARD_ERROR_WEIGHTS: (
            lambda m, s, n1, ybar1, sigma: _weighted(m, 1 / s, ybar1, n1**0.5 / sigma)
        ),
        r"You took $\sigma/n$ for the standard error. The data's precision is $n/\sigma^2$.": (
            lambda m, s, n1, ybar1, sigma: update(Normal(mean=m, sd=s), n1**2, ybar1, sigma)
        ),
    },
)
def monday(m: float, s: float, n1: int, ybar1: float, sigma: float) -> Normal:
    r"""Add the precisions of the prior and of Monday's <<n1>> readings.

    $$\begin{aligned}
    \frac{1}{s_*^2} &= \frac{1}{<<s>>^2} + \frac{<<n1>>}{<<sigma>>^2} \\
    &= <<prior>> + <<data>> \\
    &= <<monday.precision>> \\
    s_* &= 1/\sqrt{<<monday.precision>>} = <<monday.sd>>
    \end{aligned}$$

    Each weight is a precision divided by that total.

    $$\begin{aligned}
    m_* &= <<prior / monday.precision>> \times <<m>> \\
    &\quad + <<data / monday.precision>> \times <<ybar1>> \\
    &= <<monday.mean>>
    \end{aligned}$$

    On Monday night you estimate <<monday.mean | places(2)>> mg/L, with standard deviation
    <<monday.sd | places(2)>>.
    """
    return update(Normal(mean=m, sd=s), n1, ybar1, sigma)


@wells.distribution(
    "And on Tuesday night?",
    decimals=2,
    working=lambda monday, tuesday: {"weight": monday.precision / tuesday.precision},
    mistakes={
        "You went back to the original prior, and so lost Monday's readings.": (
            lambda m, s, n2, ybar2, sigma: update(Normal(mean=m, sd=s), n2, ybar2, sigma)
        ),
        "You counted Monday's readings twice: once in the prior, and again in the data.": (
            lambda monday, n1, ybar1, n2, ybar2, sigma: update(
                update(monday, n1, ybar1, sigma), n2, ybar2, sigma
            )
        ),
        _ONE_READING: lambda monday, ybar2, sigma: update(monday, 1, ybar2, sigma),
        "You used Monday's standard deviation as its variance. Square it first.": (
            lambda monday, n2, ybar2, sigma: _weighted(
                monday.mean, 1 / monday.sd, ybar2, n2 / sigma**2
            )
        ),
        "You kept Monday's mean but went back to the original sd. Carry both forward.": (
            lambda monday, s, n2, ybar2, sigma: update(
                Normal(mean=monday.mean, sd=s), n2, ybar2, sigma
            )
        ),
        "You used $n = <<n1 + n2>>$ with Tuesday's average. Only <<n2>> readings are new.": (
            lambda monday, n1, n2, ybar2, sigma: update(monday, n1 + n2, ybar2, sigma)
        ),
        "You gave both days equal weight. Tuesday has more readings.": never_passes(
            lambda m, s, n1, ybar1, n2, ybar2, sigma: update(
                Normal(mean=m, sd=s), n1 + n2, (ybar1 + ybar2) / 2, sigma
            )
        ),
        "That uses Tuesday's readings alone. Start from Monday's posterior.": (
            lambda n2, ybar2, sigma: Normal(mean=ybar2, sd=sigma / n2**0.5)
        ),
        _NO_PRIOR: lambda n1, ybar1, n2, ybar2, sigma: _weighted(
            ybar1, n1 / sigma**2, ybar2, n2 / sigma**2
        ),
        _SIGMA_NOT_SQUARED: (
            lambda monday, n2, ybar2, sigma: update(monday, n2, ybar2, sigma**0.5)
        ),
        "You counted the original prior twice. Monday's posterior already holds it.": (
            lambda monday, m, s, n2, ybar2, sigma: update(update(monday, 1, m, s), n2, ybar2, sigma)
        ),
        "You used Monday's count with Tuesday's average. Tuesday has <<n2>> readings.": (
            lambda monday, n1, ybar2, sigma: update(monday, n1, ybar2, sigma)
        ),
    },
)
def tuesday(monday: Normal, n2: int, ybar2: float, sigma: float) -> Normal:
    r"""Monday's posterior is now the prior. Use only Tuesday's <<n2>> readings as data.

    $$\begin{aligned}
    \frac{1}{s_*^2} &= <<monday.precision>> + \frac{<<n2>>}{<<sigma>>^2} \\
    &= <<tuesday.precision>> \\
    s_* &= 1/\sqrt{<<tuesday.precision>>} = <<tuesday.sd>> \\
    m_* &= <<weight>> \times <<monday.mean>> \\
    &\quad + <<1 - weight>> \times <<ybar2>> \\
    &= <<tuesday.mean>>
    \end{aligned}$$

    Monday's weight is its share of the precision, $<<monday.precision>>/<<tuesday.precision>>$.
    You now estimate <<tuesday.mean | places(2)>> mg/L, with standard deviation
    <<tuesday.sd | places(2)>>. One update of the original prior with all <<n1 + n2>> readings
    gives the same.
    """
    return update(monday, n2, ybar2, sigma)


running = Exercise(
    "running-estimate",
    lesson=4,
    optional=True,
    title="An estimate that keeps up",
    question=r"""
        A weather balloon radios its readings one at a time, and the ground station wants its
        best estimate after each. The readings are $N(\mu, \sigma^2)$ and the prior is
        $N(m, s^2)$.
    """,
    hints=[
        "Loop over the values. Keep two numbers as you go: the current mean and precision.",
        r"Each value adds $1/\sigma^2$ to the precision. Work out the new mean *before* you "
        "overwrite the old precision, because the old mean is weighted by it.",
    ],
)


def _means_so_far(values: Array, weight: float, m: float, prior_weight: float) -> Numbers:
    counts = np.arange(1, len(values) + 1)
    return (prior_weight * m + weight * np.cumsum(values)) / (prior_weight + weight * counts)


def _fixed_weight_means(values: Array, weight: float, m: float) -> list[float]:
    means = [m]
    for y in values:
        means.append((1 - weight) * means[-1] + weight * y)
    return means[1:]


@running.function(
    "Write a function that returns a list with the posterior mean after each value.",
    decimals=3,
    example={"values": [4.0, 6.0, 11.0], "sigma": 2, "m": 0, "s": 2},
    inputs={
        "values": lambda rng: rng.normal(10, 3, rng.integers(2, 7)).round(1),
        "sigma": between(1.5, 4, 0.5),
        "m": range(5, 15),
        "s": between(0.5, 5, 0.5),
    },
    quantity="mean",
    mistakes={
        "Each of your means uses one value and the original prior. Carry the posterior forward.": (
            lambda values, sigma, m, s: (m / s**2 + values / sigma**2) / (1 / s**2 + 1 / sigma**2)
        ),
        "Your weights are 1 over the standard deviations. Precision is 1 over the variance.": (
            lambda values, sigma, m, s: _means_so_far(values, 1 / sigma, m, 1 / s)
        ),
        "You carry the mean forward, but not the precision. It grows with every value.": (
            lambda values, sigma, m, s: _fixed_weight_means(values, s**2 / (s**2 + sigma**2), m)
        ),
        "Those are the running averages of the values alone. Give the prior its weight.": (
            lambda values, sigma, m, s: _means_so_far(values, 1, m, 0)
        ),
        "You weighted by the variances. The weights are the precisions, 1 over the variances.": (
            lambda values, sigma, m, s: _means_so_far(values, sigma**2, m, s**2)
        ),
        "You counted the prior as one value. Its weight is $1/s^2$, which may be more or less.": (
            lambda values, sigma, m, s: _means_so_far(values, 1, m, 1)
        ),
        "You used `s` as the prior's variance. It is the standard deviation: square it.": (
            lambda values, sigma, m, s: _means_so_far(values, 1 / sigma**2, m, 1 / s)
        ),
        "You updated the precision before the mean. The old mean needs the old precision.": (
            lambda values, sigma, m, s: _means_so_far(
                values, 1 / sigma**2, m, 1 / s**2 + 1 / sigma**2
            )
        ),
        "Your list starts with the prior mean. Start it after the first value.": (
            lambda values, sigma, m, s: np.append(
                m, _means_so_far(values, 1 / sigma**2, m, 1 / s**2)
            )
        ),
        "That is only the last mean. Return a list, with one mean for each value.": (
            lambda values, sigma, m, s: (
                update(Normal(mean=m, sd=s), len(values), values.mean(), sigma).mean
            )
        ),
        "You gave each running average the precision of one value. "
        r"After $k$ values it has $k/\sigma^2$.": (
            lambda values, sigma, m, s: (
                (m / s**2 + _means_so_far(values, 1, m, 0) / sigma**2) / (1 / s**2 + 1 / sigma**2)
            )
        ),
        "You used `sigma` as a variance. It is the standard deviation: square it.": (
            lambda values, sigma, m, s: _means_so_far(values, 1 / sigma, m, 1 / s**2)
        ),
        "You carry the precision forward, but not the mean. "
        "Start each step from the latest mean.": (
            lambda values, sigma, m, s: (
                m + (values - m) / (sigma**2 / s**2 + np.arange(1, len(values) + 1))
            )
        ),
        "You gave the latest value the weight of all the values so far. Use their average.": (
            lambda values, sigma, m, s: (
                values + (m - values) / (1 + np.arange(1, len(values) + 1) * s**2 / sigma**2)
            )
        ),
        "You counted the early values again at every step. "
        "Update the latest posterior with the new value only.": (
            lambda values, sigma, m, s: (
                (m / s**2 + values.cumsum().cumsum() / sigma**2)
                / (1 / s**2 + np.arange(1, len(values) + 1).cumsum() / sigma**2)
            )
        ),
    },
)
def running_means(values: Array, sigma: float, m: float, s: float) -> list[float]:
    r"""Keep the current mean and the current precision $P$. Each value $y$ has precision
    $1/\sigma^2$, so

    $$\begin{aligned}
    \text{new mean} &= \frac{P \times \text{mean} + y/\sigma^2}{P + 1/\sigma^2} \\
    \text{new } P &= P + 1/\sigma^2.
    \end{aligned}$$

    In the example the mean starts at 0, with $P = 1/2^2 = 0.25$. Each value adds 0.25 to $P$.

    $$\begin{aligned}
    (0.25 \times 0 + 4/4)/0.5 &= 2 \\
    (0.5 \times 2 + 6/4)/0.75 &= 3.3333 \\
    (0.75 \times 3.3333 + 11/4)/1 &= 5.25
    \end{aligned}$$

    The function needs to remember only two numbers, however many readings arrive.
    """
    mean, precision = m, 1 / s**2
    means = []
    for y in values:
        mean = (precision * mean + y / sigma**2) / (precision + 1 / sigma**2)
        precision += 1 / sigma**2
        means.append(mean)
    return means


cables = Exercise(
    "cable-strength",
    lesson=4,
    title="Will the cable hold?",
    question=r"""
        Cables from a new supplier break at loads that are normal with $\sigma = <<sigma>>$ kN.
        Your prior for their mean breaking load $\mu$ is $N(<<m>>, <<s>>^2)$. You pull <<n>>
        cables apart, and they break at <<loads>> kN. The contract asks for a mean above
        <<limit>> kN.
    """,
    numbers={
        "sigma": [3, 4],
        "m": range(48, 53),
        "s": [5, 6, 8],
        "n": range(5, 9),
        "limit": range(52, 56),
        "loads": lambda rng, limit, sigma, n: rng.normal(limit + 2, sigma, n).round(1),
    },
    require=lambda shortfall, loads, sigma: 0.02 < shortfall < 0.25 and loads.std() < 1.3 * sigma,
    hints=[
        "Find the mean of the loads. Then add the precisions, as for Darwin's plants.",
        r"The interval is $m_* \pm 1.96\,s_*$, and (b) is the area to the left of <<limit>>. In "
        "Python, `Normal(mean=..., sd=...)` has `.interval(0.95)` and `.cdf(x)`.",
    ],
)


def load_posterior(loads: Array, sigma: float, m: float, s: float) -> Normal:
    return update(Normal(mean=m, sd=s), len(loads), float(np.mean(loads)), sigma)


def _on_paper(loads: Array, sigma: float, m: float, s: float, places: int = 3) -> Normal:
    """The posterior with its means written to two decimals, and its sd to so many places."""
    post = update(Normal(mean=m, sd=s), len(loads), round(float(np.mean(loads)), 2), sigma)
    return Normal(mean=round(post.mean, 2), sd=round(post.sd, places))


def _spread(centre: float, half_width: float) -> list[float]:
    return [centre - half_width, centre + half_width]


def _rescaled(post: Normal, factor: float) -> Normal:
    return Normal(mean=post.mean, sd=factor * post.sd)


@cables.several(
    r"Find the 95% credible interval for $\mu$, lower end first.",
    decimals=2,
    also=[
        lambda loads, sigma, m, s: _on_paper(loads, sigma, m, s).interval(0.95),
        lambda loads, sigma, m, s: _on_paper(loads, sigma, m, s, places=2).interval(0.95),
    ],
    quantity="interval",
    level=0.95,
    working=lambda loads, sigma, m, s: {
        "ybar": loads.mean(),
        "post": load_posterior(loads, sigma, m, s),
    },
    mistakes={
        "That interval ignores the prior: it is the one that a flat prior gives.": (
            lambda loads, sigma, n: _spread(loads.mean(), 1.96 * sigma / n**0.5)
        ),
        "That is a 90% interval. A 95% one leaves 2.5% in each tail, so it takes 1.96 sd.": (
            lambda loads, sigma, m, s: load_posterior(loads, sigma, m, s).interval(0.9)
        ),
        r"That interval is for one more cable. The one for $\mu$ uses $s_*$ alone.": (
            lambda loads, sigma, m, s: _one_more(
                load_posterior(loads, sigma, m, s), sigma
            ).interval(0.95)
        ),
        _ONE_READING: lambda loads, sigma, m, s: update(
            Normal(mean=m, sd=s), 1, loads.mean(), sigma
        ).interval(0.95),
        _SD_AS_VARIANCE: lambda loads, sigma, m, s: load_posterior(
            loads, sigma, m, s**0.5
        ).interval(0.95),
        _SIGMA_NOT_SQUARED: lambda loads, sigma, m, s: load_posterior(
            loads, sigma**0.5, m, s
        ).interval(0.95),
        r"You used the sample's sd. Here $\sigma = <<sigma>>$ is known.": never_passes(
            lambda loads, m, s: load_posterior(loads, loads.std(ddof=1), m, s).interval(0.95)
        ),
        r"The centre is right, but you used $\sigma$ for the width. Use the posterior's sd.": (
            lambda loads, sigma, m, s: _spread(
                load_posterior(loads, sigma, m, s).mean, 1.96 * sigma
            )
        ),
        r"The centre is right, but you used $\sigma/\sqrt n$. The prior adds some precision.": (
            lambda loads, sigma, m, s, n: _spread(
                load_posterior(loads, sigma, m, s).mean, 1.96 * sigma / n**0.5
            )
        ),
        "The width is right, but you centred it on the sample mean. Use the posterior mean.": (
            lambda loads, sigma, m, s: _spread(
                loads.mean(), 1.96 * load_posterior(loads, sigma, m, s).sd
            )
        ),
        r"You divided $s_*$ by $\sqrt n$. The posterior's sd already counts all the cables.": (
            lambda loads, sigma, m, s, n: _rescaled(
                load_posterior(loads, sigma, m, s), n**-0.5
            ).interval(0.95)
        ),
        "You used 2 standard deviations. For two decimal places you need 1.96.": (
            lambda loads, sigma, m, s: _rescaled(
                load_posterior(loads, sigma, m, s), 2 / 1.96
            ).interval(0.95)
        ),
        _NEITHER_SQUARED: (
            lambda loads, sigma, m, s: load_posterior(loads, sigma**0.5, m, s**0.5).interval(0.95)
        ),
        "That is the prior's interval. Update the prior with the loads first.": (
            lambda m, s: Normal(mean=m, sd=s).interval(0.95)
        ),
        "You took the sum of the precisions for the variance. The variance is 1 over that sum.": (
            lambda loads, sigma, m, s: _spread(
                load_posterior(loads, sigma, m, s).mean,
                1.96 / load_posterior(loads, sigma, m, s).sd,
            )
        ),
    },
)
def load_interval(loads: Array, sigma: float, m: float, s: float) -> tuple[float, float]:
    r"""The <<n>> loads have mean $\bar y = <<ybar>>$. Add the precisions of the prior and the data.

    $$\begin{aligned}
    \frac{1}{s_*^2} &= \frac{1}{<<s>>^2} + \frac{<<n>>}{<<sigma>>^2} \\
    &= <<1 / s**2>> + <<n / sigma**2>> \\
    &= <<post.precision>> \\
    s_* &= 1/\sqrt{<<post.precision>>} = <<post.sd>>
    \end{aligned}$$

    Divide each precision by the total to get its weight.

    $$\begin{aligned}
    m_* &= <<1 / s**2 / post.precision>> \times <<m>> \\
    &\quad + <<n / sigma**2 / post.precision>> \times <<ybar>> \\
    &= <<post.mean>>
    \end{aligned}$$

    The interval is $m_* \pm 1.96\,s_* = <<post.mean>> \pm <<1.96 * post.sd>>$. With probability
    95%, the mean breaking load is between <<load_interval[0] | places(2)>> and
    <<load_interval[1] | places(2)>> kN.
    """
    post = posterior(Normal(mean=m, sd=s), NormalSample(loads, sigma=sigma))
    return post.interval(0.95)


def _table_tail(post: Normal, limit: float) -> Numbers:
    return Normal(mean=0, sd=1).cdf(round((limit - post.mean) / post.sd, 2))


def _one_cable(loads: Array, sigma: float, m: float, s: float, limit: float) -> Numbers:
    return _one_more(load_posterior(loads, sigma, m, s), sigma).cdf(limit)


def _z_of_limit(loads: Array, sigma: float, m: float, s: float, limit: float) -> float:
    post = load_posterior(loads, sigma, m, s)
    return (limit - post.mean) / post.sd


@cables.number(
    r"Find the posterior probability that the supplier falls short: $P(\mu \le <<limit>>)$.",
    decimals=3,
    also=[
        lambda loads, sigma, m, s, limit: _table_tail(load_posterior(loads, sigma, m, s), limit),
        lambda loads, sigma, m, s, limit: _table_tail(_on_paper(loads, sigma, m, s), limit),
        lambda loads, sigma, m, s, limit: _on_paper(loads, sigma, m, s).cdf(limit),
        lambda loads, sigma, m, s, limit: _on_paper(loads, sigma, m, s, places=2).cdf(limit),
        lambda loads, sigma, m, s, limit: _table_tail(_on_paper(loads, sigma, m, s, 2), limit),
    ],
    quantity="tail probability",
    working=lambda loads, sigma, m, s: {"post": load_posterior(loads, sigma, m, s)},
    mistakes={
        "That is the probability that the supplier meets the contract. Take the other tail.": (
            lambda loads, sigma, m, s, limit: load_posterior(loads, sigma, m, s).sf(limit)
        ),
        "That is the chance that one cable is weak. The contract is about the mean.": _one_cable,
        _NO_PRIOR: never_passes(
            lambda loads, sigma, n, limit: Normal(mean=loads.mean(), sd=sigma / n**0.5).cdf(limit)
        ),
        r"You divided by $\sigma$ to get $z$. Divide by the posterior's standard deviation.": (
            lambda loads, sigma, m, s, limit: Normal(
                mean=load_posterior(loads, sigma, m, s).mean, sd=sigma
            ).cdf(limit)
        ),
        "You divided by the posterior's variance to get $z$. Divide by its square root.": (
            lambda loads, sigma, m, s, limit: _variance_for_sd(
                load_posterior(loads, sigma, m, s)
            ).cdf(limit)
        ),
        _ONE_READING: lambda loads, sigma, m, s, limit: update(
            Normal(mean=m, sd=s), 1, loads.mean(), sigma
        ).cdf(limit),
        _SD_AS_VARIANCE: lambda loads, sigma, m, s, limit: load_posterior(
            loads, sigma, m, s**0.5
        ).cdf(limit),
        r"You used the sample's standard deviation. Here $\sigma = <<sigma>>$ is known.": (
            lambda loads, m, s, limit: load_posterior(loads, loads.std(ddof=1), m, s).cdf(limit)
        ),
        "That is the prior probability. Update the prior with the loads first.": (
            lambda m, s, limit: Normal(mean=m, sd=s).cdf(limit)
        ),
        "That is the height of the density at <<limit>>. You need the area to its left: `.cdf`.": (
            lambda loads, sigma, m, s, limit: load_posterior(loads, sigma, m, s).pdf(limit)
        ),
        "That is $z$. Now find the area to its left under the standard normal curve.": _z_of_limit,
        r"You divided $s_*$ by $\sqrt n$. The posterior's sd already counts all the cables.": (
            lambda loads, sigma, m, s, n, limit: _rescaled(
                load_posterior(loads, sigma, m, s), n**-0.5
            ).cdf(limit)
        ),
        "That is the share of the tested cables that were weak. The contract is about the mean.": (
            lambda loads, limit: np.mean(loads <= limit) or None
        ),
    },
)
def shortfall(load_interval: tuple[float, float], limit: float) -> Numbers:
    r"""From (a), the posterior has mean <<post.mean>> and standard deviation <<post.sd>>. Find how
    many standard deviations <<limit>> lies from that mean, and take the area to its left.

    $$\begin{aligned}
    z &= \frac{<<limit>> - <<post.mean>>}{<<post.sd>>} \\
    &= <<(limit - post.mean) / post.sd>> \\
    P(\mu \le <<limit>> \mid y) &= \Phi(z) = <<shortfall>>
    \end{aligned}$$

    The probability that the supplier does not meet the contract is <<shortfall | places(3)>>.
    """
    # The interval in (a) is mean ± z sd, so it gives back the posterior.
    low, high = sorted(load_interval)
    z = Normal(mean=0, sd=1).ppf(0.975)
    post = Normal(mean=(low + high) / 2, sd=(high - low) / (2 * z))
    return post.cdf(limit)


commute = Exercise(
    "tomorrows-commute",
    lesson=4,
    title="Tomorrow's ride",
    question=r"""
        Your ride to campus takes a normal time with $\sigma = <<sigma>>$ minutes. After a few
        trips, your posterior for the *mean* time is $N(<<mean>>, <<sd>>^2)$. Tomorrow there is
        an exam.
    """,
    numbers={
        "sigma": between(3, 5, 0.5),
        "mean": between(22, 34, 0.5),
        "sd": between(1.2, 2.4, 0.1),
    },
    hints=[
        "Tomorrow's time is the unknown mean plus one day's variation. What adds when two "
        "independent quantities are added?",
        "For (b), find the point with 99% of the predictive distribution below it: `.ppf(0.99)`.",
    ],
)


@commute.number(
    "Find the standard deviation of your prediction for tomorrow's ride.",
    decimals=2,
    quantity="sd",
    mistakes={
        "You added the standard deviations. It is variances that add.": (
            lambda sigma, sd: sigma + sd
        ),
        r"That would be right if you knew $\mu$ exactly. Add your uncertainty about it.": (
            lambda sigma: sigma
        ),
        r"That is your uncertainty about the mean. Tomorrow's ride also varies around it.": (
            lambda sd: sd
        ),
        "You added the precisions, as in an update. For a prediction, the variances add.": (
            lambda sigma, sd: (1 / sd**2 + 1 / sigma**2) ** -0.5
        ),
        "You used <<sd>> as a variance. It is a standard deviation: square it.": (
            lambda sigma, sd: (sd + sigma**2) ** 0.5
        ),
        "You added the standard deviations under the root. Square each one first.": (
            lambda sigma, sd: (sd + sigma) ** 0.5
        ),
        r"You did not square $\sigma$. It is the two variances that add.": (
            lambda sigma, sd: (sd**2 + sigma) ** 0.5
        ),
        "You subtracted the variances. Each source of uncertainty adds to the total.": (
            lambda sigma, sd: (sigma**2 - sd**2) ** 0.5
        ),
        "You averaged the two variances. Add them.": (
            lambda sigma, sd: ((sigma**2 + sd**2) / 2) ** 0.5
        ),
    },
)
def ride_sd(sigma: float, sd: float) -> Numbers:
    r"""Tomorrow's time is the unknown mean plus one day's variation. The two are independent, so
    their variances add.

    $$\begin{aligned}
    \text{variance} &= s_*^2 + \sigma^2 \\
    &= <<sd>>^2 + <<sigma>>^2 = <<sd**2 + sigma**2>> \\
    \text{sd} &= \sqrt{<<sd**2 + sigma**2>>} = <<ride_sd>>
    \end{aligned}$$

    Your prediction has standard deviation <<ride_sd | places(2)>> minutes. Most of it comes from
    the daily variation, $\sigma$.
    """
    return np.sqrt(sd**2 + sigma**2)


@commute.number(
    "How many minutes must you allow to have a 99% chance of arriving in time?",
    decimals=1,
    also=[lambda mean, ride_sd: mean + 2.33 * ride_sd],
    quantity="other",
    mistakes={
        "That is the end of a two-sided 99% interval. Being early is no risk, so put the "
        "whole 1% in the upper tail.": lambda mean, ride_sd: mean + 2.576 * ride_sd,
        "You used the posterior's sd, which is for the mean time. Use the sd from (a).": (
            lambda mean, sd: mean + 2.326 * sd
        ),
        r"You used $\sigma$ alone, as if you knew $\mu$. Use the sd from (a).": (
            lambda mean, sigma: mean + 2.326 * sigma
        ),
        "You used $z = 1.96$, which has 97.5% below it. You need 99%.": (
            lambda mean, ride_sd: mean + 1.96 * ride_sd
        ),
        "You used $z = 1.645$, which has 95% below it. You need 99%.": (
            lambda mean, ride_sd: mean + 1.645 * ride_sd
        ),
        "You used 3 standard deviations, which gives far more than 99%. Find the 99% point.": (
            lambda mean, ride_sd: mean + 3 * ride_sd
        ),
        "Only 1% of rides are shorter than that. You need the upper tail.": (
            lambda mean, ride_sd: mean - 2.326 * ride_sd
        ),
        "That is only the safety margin. Add the mean time to it.": lambda ride_sd: 2.326 * ride_sd,
        "You multiplied $z$ by the variance. Multiply it by the standard deviation.": (
            lambda mean, ride_sd: mean + 2.326 * ride_sd**2
        ),
        "You used 0.99 as $z$. It is a probability: $z$ is the point with 0.99 below it.": (
            lambda mean, ride_sd: mean + 0.99 * ride_sd
        ),
    },
)
def allowance(mean: float, ride_sd: float) -> Numbers:
    r"""Only a long ride makes you late, so the whole 1% goes in the upper tail. The standard normal
    has 99% of its area below $z = 2.326$.

    $$\begin{aligned}
    \text{time} &= m_* + z \times \text{sd} \\
    &= <<mean>> + 2.326 \times <<ride_sd>> \\
    &= <<allowance | places(2)>>
    \end{aligned}$$

    Allow <<allowance | places(1)>> minutes.
    """
    return Normal(mean=mean, sd=ride_sd).ppf(0.99)


angler = Exercise(
    "angler-objects",
    lesson=4,
    optional=True,
    title="The angler objects",
    question=r"""
        The lengths of yearling trout in a stream are normal with $\sigma = 2$ cm. From twelve of
        them, Arnie reports a 95% credible interval for $\mu$ of 30.8 to 33.1 cm. An angler
        objects: "I fish that stream, and more than half of the yearlings I catch are outside
        that range. Your statistics are wrong."
    """,
    hints=[
        "What is Arnie's interval an interval *for*? And what is the angler measuring?",
        r"One fish has variance $s_*^2 + \sigma^2$. Which term do more measurements shrink?",
    ],
)
angler.written(
    "Reply in two or three sentences. Say too what would change if Arnie measured 1,000 fish.",
    model="""
        The interval is for the *mean* length of all the yearlings, not for the length of one
        fish. Single fish scatter around that mean with a standard deviation of 2 cm, so the 95%
        interval for the next catch is about 27.9 to 36.0 cm, and most catches should indeed
        fall outside the narrow one. With 1,000 fish the interval for the mean would shrink
        almost to a point, while the one for the next catch would stay nearly 8 cm wide.
    """,
)
