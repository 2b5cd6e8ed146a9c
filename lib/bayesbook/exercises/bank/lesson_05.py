"""Lesson 05: a prior's worth in observations, choosing one, and checking it."""

import numpy as np

from bayesbook import Exercise, Normal, between
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Numbers

cups = Exercise(
    "imaginary-cups",
    lesson=5,
    title="Imaginary cups of coffee",
    question=r"""
        A coffee machine pours amounts that are normal with $\sigma = <<sigma>>$ mL. The
        engineer's prior for the mean amount is normal, with mean <<m>> mL and standard deviation
        <<s>> mL. She pours <<n>> cups, and they average <<ybar>> mL.
    """,
    numbers={
        "sigma": between(5, 9, 0.5),
        "m": [200, 205, 210],
        "s": [2, 2.5, 3, 4],
        "n": range(5, 13),
        "ybar": lambda rng, m: m - rng.integers(8, 21) / 2,
    },
    # The cups must not contradict the prior, or she should not be averaging the two.
    require=lambda m, s, n, ybar, sigma: m - ybar < 2.2 * np.hypot(s, sigma / n**0.5),
    hints=[
        r"How many cups would make the standard error, $\sigma/\sqrt{n_0}$, equal to <<s>> mL?",
        "For (b), pour $n_0$ imaginary cups of <<m>> mL beside the real ones, and average all.",
    ],
)


@cups.number(
    "How many cups is her prior worth?",
    decimals=2,
    quantity="ratio",
    mistakes={
        r"That is upside down. A narrower prior is worth more, so $n_0 = \sigma^2/s^2$.": (
            lambda sigma, s: s**2 / sigma**2
        ),
        "That is the ratio of the standard deviations. Square it to get that of the variances.": (
            lambda sigma, s: sigma / s
        ),
        "That compares the prior with the whole sample. Compare it with one cup.": (
            lambda sigma, s, n: sigma**2 / n / s**2
        ),
        r"You squared $\sigma$ but not $s$. The prior's variance is $<<s>>^2$.": (
            lambda sigma, s: sigma**2 / s
        ),
        r"You squared $s$ but not $\sigma$. One cup's variance is $<<sigma>>^2$.": (
            lambda sigma, s: sigma / s**2
        ),
        r"That is $s/\sigma$. Turn it over and square it: $n_0 = \sigma^2/s^2$.": (
            lambda sigma, s: s / sigma
        ),
        "That is $n + n_0$. The prior's worth does not include the real cups.": (
            lambda sigma, s, n: n + sigma**2 / s**2
        ),
        r"You multiplied by $n$. The prior's worth depends only on $\sigma$ and $s$.": (
            lambda sigma, s, n: n * sigma**2 / s**2
        ),
        r"That is the prior's precision. Divide it by one cup's precision, $1/\sigma^2$.": (
            lambda s: 1 / s**2
        ),
        "You rounded to whole cups. An equivalent sample size need not be a whole number.": (
            lambda sigma, s: round(sigma**2 / s**2)
        ),
    },
)
def cups_worth(sigma: float, s: float) -> float:
    r"""The mean of $n_0$ cups has variance $\sigma^2/n_0$. Set that equal to the prior's variance
    $s^2$, and solve.

    $$\begin{aligned}
    n_0 &= \frac{\sigma^2}{s^2} = \frac{<<sigma>>^2}{<<s>>^2} \\[6pt]
    &= \frac{<<sigma**2>>}{<<s**2>>} = <<cups_worth>>
    \end{aligned}$$

    Her prior holds as much information as <<cups_worth | places(2)>> measured cups.
    """
    return sigma**2 / s**2


@cups.number(
    "Use that to find the posterior mean, in mL.",
    decimals=1,
    quantity="mean",
    mistakes={
        "The weights are swapped: the real cups go with the sample mean, the rest with $m$.": (
            lambda cups_worth, n, ybar, m: (cups_worth * ybar + n * m) / (n + cups_worth)
        ),
        "You divided by the real cups only. The imaginary ones count in the total too.": (
            lambda cups_worth, n, ybar, m: (n * ybar + cups_worth * m) / n
        ),
        "That is the sample mean. Add the imaginary cups before you average.": lambda ybar: ybar,
        r"That is half-way between $m$ and $\bar y$. Weight them by $n_0$ and $n$.": (
            lambda m, ybar: (m + ybar) / 2
        ),
        "You counted the sample as one cup. It has <<n>>.": (
            lambda cups_worth, ybar, m: (ybar + cups_worth * m) / (1 + cups_worth)
        ),
        "You counted the prior as one cup. Use its worth from (a).": (
            lambda n, ybar, m: (n * ybar + m) / (n + 1)
        ),
        "That is the total amount. Divide it by the number of cups, $n + n_0$.": (
            lambda cups_worth, n, ybar, m: n * ybar + cups_worth * m
        ),
    },
)
def mean_amount(cups_worth: float, n: int, ybar: float, m: float) -> float:
    r"""Average <<n>> real cups of <<ybar>> mL and <<cups_worth>> imaginary cups of <<m>> mL.

    $$\begin{aligned}
    m_* &= \frac{n\bar y + n_0 m}{n + n_0} \\[6pt]
    &= \frac{<<n>> \times <<ybar>> + <<cups_worth>> \times <<m>>}{<<n>> + <<cups_worth>>} \\[6pt]
    &= \frac{<<n * ybar + cups_worth * m>>}{<<n + cups_worth>>} = <<mean_amount>>
    \end{aligned}$$

    The posterior mean is <<mean_amount | places(1)>> mL, between the sample mean and the prior
    mean.
    """
    return (n * ybar + cups_worth * m) / (n + cups_worth)


thermometer = Exercise(
    "new-thermometer",
    lesson=5,
    title="The new thermometer",
    question=r"""
        A potter's normal prior for the temperature of her kiln is worth <<n0>> readings of her
        old thermometer, whose errors have standard deviation <<old>> °C. Before she takes any
        reading she replaces it with one whose errors have standard deviation <<new>> °C. Her
        beliefs about the kiln have not changed.
    """,
    numbers={
        "n0": [4, 8, 12, 16, 20],
        "old": [4, 8, 12],
        "new": lambda rng, old: int(old * rng.choice([0.5, 2])),
    },
    hints=[
        "Is one reading of the new thermometer worth more than one of the old, or less?",
        r"In $n_0 = \sigma^2/s^2$, which of $\sigma$ and $s$ has changed, and by what factor?",
    ],
)


@thermometer.choice(
    "How many readings of the new thermometer is her prior worth?",
    ordered=True,
    options={
        "<<n0 // 4>>": "A prior is worth fewer readings only when the readings become better.",
        "<<n0 // 2>>": r"The worth goes with the variance $\sigma^2$, which changes fourfold.",
        "<<n0 * 2>>": r"The worth is proportional to $\sigma^2$, so it cannot change only twofold.",
        "<<n0 * 4>>": "A prior is worth more readings only when the readings become worse.",
    },
)
def new_worth(old: float, new: float) -> str:
    r"""Her beliefs have not changed, so $s$ is the same. Find $s^2$ from the old thermometer, and
    use it with the new one.

    $$\begin{aligned}
    s^2 &= \frac{<<old>>^2}{<<n0>>} = <<old**2 / n0>> \\[6pt]
    n_0 &= \frac{<<new>>^2}{<<old**2 / n0>>} = <<n0 * new**2 / old**2>>
    \end{aligned}$$

    <% if new < old %>Each new reading tells her more, so it takes fewer of them to equal her prior.
    <% else %>Each new reading tells her less, so it takes more of them to equal her prior.
    <% endif %>
    """
    return "A" if new < old else "D"


unmask = Exercise(
    "unmask-the-prior",
    lesson=5,
    optional=True,
    title="Find the hidden prior",
    question=r"""
        A consultant's reports give a normal posterior for a mean, and the data's $n$, $\bar y$
        and known $\sigma$. They never say which normal prior was used. You would like to know how
        many observations the prior was worth, and what its mean was.
    """,
    hints=[
        "The posterior standard deviation reveals the total count, real and imaginary.",
        r"Solve $s_*^2 = \sigma^2/(n + n_0)$ for $n_0$, and then "
        r"$(n + n_0)\,m_* = n\bar y + n_0 m$ for $m$.",
    ],
)


def _hidden_prior(total: float, post_mean: float, n: int, ybar: float) -> list[float]:
    return [total - n, (total * post_mean - n * ybar) / (total - n)]


@unmask.function(
    "Write a function that returns the list `[n0, m]`: the prior's worth and its mean.",
    decimals=2,
    example={"post_mean": 52.0, "post_sd": 1.0, "n": 12, "ybar": 50.0, "sigma": 4},
    inputs={
        "post_mean": between(51, 56, 0.5),
        "post_sd": between(0.7, 1.1, 0.1),
        "n": range(11, 20),
        "ybar": between(46, 50, 0.5),
        "sigma": [5, 6, 7],
    },
    quantity=("other", "mean"),
    mistakes={
        r"$\sigma^2/s_*^2$ counts the real observations too. Take $n$ away to leave $n_0$.": (
            lambda post_mean, post_sd, n, ybar, sigma: [
                sigma**2 / post_sd**2,
                _hidden_prior(sigma**2 / post_sd**2 + n, post_mean, n, ybar)[1],
            ]
        ),
        "The two numbers are right, but in the wrong order. The worth comes first.": (
            lambda post_mean, post_sd, n, ybar, sigma: _hidden_prior(
                sigma**2 / post_sd**2, post_mean, n, ybar
            )[::-1]
        ),
        r"Your $n_0$ counts the real observations too. It is $\sigma^2/s_*^2 - n$.": (
            lambda post_mean, post_sd, n, ybar, sigma: [
                sigma**2 / post_sd**2,
                _hidden_prior(sigma**2 / post_sd**2, post_mean, n, ybar)[1],
            ]
        ),
        "You used `post_sd` as a variance. Square it.": (
            lambda post_mean, post_sd, n, ybar, sigma: _hidden_prior(
                sigma**2 / post_sd, post_mean, n, ybar
            )
        ),
        r"You divided the standard deviations. The total count is $\sigma^2/s_*^2$.": (
            lambda post_mean, post_sd, n, ybar, sigma: _hidden_prior(
                sigma / post_sd, post_mean, n, ybar
            )
        ),
        "Your $n_0$ is right, but the second number is $n_0 m$. Divide it by $n_0$.": (
            lambda post_mean, post_sd, n, ybar, sigma: [
                sigma**2 / post_sd**2 - n,
                sigma**2 / post_sd**2 * post_mean - n * ybar,
            ]
        ),
        r"Your $n_0$ is right, but you gave $m$ and $\bar y$ equal weight. Use $n_0$ and $n$.": (
            lambda post_mean, post_sd, n, ybar, sigma: [
                sigma**2 / post_sd**2 - n,
                2 * post_mean - ybar,
            ]
        ),
        "Your first number is the prior's precision. "
        r"Multiply it by $\sigma^2$ to get its worth.": (
            lambda post_mean, post_sd, n, ybar, sigma: [
                1 / post_sd**2 - n / sigma**2,
                _hidden_prior(sigma**2 / post_sd**2, post_mean, n, ybar)[1],
            ]
        ),
        "Your $n_0$ is right, but you swapped the weights. "
        r"$n$ goes with $\bar y$, and $n_0$ with $m$.": (
            lambda post_mean, post_sd, n, ybar, sigma: [
                sigma**2 / post_sd**2 - n,
                ybar + sigma**2 / post_sd**2 * (post_mean - ybar) / n,
            ]
        ),
        r"Your ratio is upside down. The total count is $\sigma^2/s_*^2$.": (
            lambda post_mean, post_sd, n, ybar, sigma: _hidden_prior(
                post_sd**2 / sigma**2, post_mean, n, ybar
            )
        ),
        "You took the posterior for the prior. Take the real observations out of it.": (
            lambda post_mean, post_sd, n, ybar, sigma: [sigma**2 / post_sd**2, post_mean]
        ),
        r"You did not square $\sigma$. The total count is $\sigma^2/s_*^2$.": (
            lambda post_mean, post_sd, n, ybar, sigma: _hidden_prior(
                sigma / post_sd**2, post_mean, n, ybar
            )
        ),
    },
)
def hidden_prior(
    post_mean: float, post_sd: float, n: int, ybar: float, sigma: float
) -> list[float]:
    r"""The posterior variance is $\sigma^2/(n + n_0)$, so it gives the total count. With the
    example's numbers:

    $$\begin{aligned}
    n + n_0 &= \sigma^2/s_*^2 = 4^2/1^2 = 16 \\
    n_0 &= 16 - 12 = 4.
    \end{aligned}$$

    All 16 observations average $m_* = 52$. Take the real ones out of their sum.

    $$\begin{aligned}
    m &= \frac{(n + n_0)\,m_* - n\bar y}{n_0} \\[6pt]
    &= \frac{16 \times 52 - 12 \times 50}{4} = 58
    \end{aligned}$$

    The consultant added four imaginary observations at 58.
    """
    total = sigma**2 / post_sd**2
    n0 = total - n
    return [n0, (total * post_mean - n * ybar) / n0]


baker = Exercise(
    "baker-bets",
    lesson=5,
    title="The baker's two quantiles",
    question=r"""
        Loaves from a new oven vary in mass with $\sigma = <<sigma>>$ g. The baker gives a
        probability of <<below>>% that their *mean* mass is under <<low>> g, and of <<above>>%
        that it is over <<high>> g.
    """,
    numbers={
        "sigma": range(18, 31, 2),
        "below": [20, 25, 30],
        "low": range(785, 796),
        "above": [5, 10],
        "high": range(808, 821),
    },
    hints=[
        "Turn both statements into quantiles: what probability lies *below* <<high>> g?",
        r"Write $m + z s = x$ for each, and subtract. `Normal(mean=0, sd=1).ppf(p)` gives $z$.",
    ],
)


def _through(low: float, z_low: float, high: float, z_high: float) -> Normal:
    sd = (high - low) / (z_high - z_low)
    return Normal(mean=low - z_low * sd, sd=sd)


def _z(percent: float) -> float:
    return float(Normal(mean=0, sd=1).ppf(percent / 100))


def _reflected(prior: Normal, point: float) -> Normal:
    return Normal(mean=2 * point - prior.mean, sd=prior.sd)


@baker.distribution(
    "Which normal prior agrees with both statements?",
    decimals=1,
    also=[
        lambda low, below, high, above: _through(
            low, round(_z(below), 2), high, -round(_z(above), 2)
        ),
        lambda low, below, high, above: _through(
            low, round(_z(below), 3), high, -round(_z(above), 3)
        ),
    ],
    working=lambda below, above: {"z1": _z(below), "z2": -_z(above)},
    mistakes={
        "You read the two values as ±3 sd. They are quantiles, not the limits of the possible.": (
            lambda low, high: _through(low, -3, high, 3)
        ),
        "The two tails are unequal, so the mean is not half-way between the values.": (
            lambda low, below, high, above: Normal(
                mean=(low + high) / 2, sd=_through(low, _z(below), high, -_z(above)).sd
            )
        ),
        "The lower value is below the mean, so its z is negative. You took it as positive.": (
            lambda low, below, high, above: _through(low, -_z(below), high, -_z(above))
        ),
        "You used two-sided values of $z$. Each statement is about one tail only.": (
            lambda low, below, high, above: _through(low, _z(below / 2), high, -_z(above / 2))
        ),
        "The upper $z$ is for two tails. The whole <<above>>% lies above <<high>> g.": (
            lambda low, below, high, above: _through(low, _z(below), high, -_z(above / 2))
        ),
        "You swapped the two tails. It is <<below>>% below <<low>> g, and <<above>>% above.": (
            lambda low, below, high, above: _through(low, _z(above), high, -_z(below))
        ),
        "You used the probabilities as $z$ values. Turn each into $z$ with `.ppf`.": (
            lambda low, below, high, above: _through(low, below / 100, high, 1 - above / 100)
        ),
        "Your sd is right. In $m = x_1 - z_1 s$ the $z_1$ is negative, so $m$ is above <<low>>.": (
            lambda low, below, high, above: _reflected(
                _through(low, _z(below), high, -_z(above)), low
            )
        ),
        r"Your mean is right, but $\sigma$ describes single loaves. The prior's sd is $s$.": (
            lambda low, below, high, above, sigma: Normal(
                mean=_through(low, _z(below), high, -_z(above)).mean, sd=sigma
            )
        ),
        "You read the two values as a 95% interval. Each has its own tail, and so its own $z$.": (
            lambda low, high: _through(low, -1.96, high, 1.96)
        ),
        "You read the two values as ±1 sd. Find the $z$ of each from its tail.": (
            lambda low, high: _through(low, -1, high, 1)
        ),
        "You read the two values as ±2 sd. Find the $z$ of each from its tail.": (
            lambda low, high: _through(low, -2, high, 2)
        ),
    },
)
def loaf_prior(low: float, below: float, high: float, above: float) -> Normal:
    r"""If <<above>>% lies above <<high>> g, then <<100 - above>>% lies below it. So the baker has
    given his <<below>>% and <<100 - above>>% quantiles. For the standard normal these are
    $z_1 = <<z1>>$ and $z_2 = <<z2>>$.

    $$\begin{aligned}
    s &= \frac{x_2 - x_1}{z_2 - z_1} \\[6pt]
    &= \frac{<<high>> - <<low>>}{<<z2>> + <<-z1>>} = <<loaf_prior.sd>> \\
    m &= x_1 - z_1 s \\
    &= <<low>> + <<-z1>> \times <<loaf_prior.sd>> \\
    &= <<loaf_prior.mean>>
    \end{aligned}$$

    His prior has mean <<loaf_prior.mean | places(1)>> g and standard deviation
    <<loaf_prior.sd | places(1)>> g. The mean is nearer to <<low>> g than to <<high>> g, because
    the lower tail holds more probability.
    """
    z_low, z_high = Normal(mean=0, sd=1).ppf([below / 100, 1 - above / 100])
    sd = (high - low) / (z_high - z_low)
    return Normal(mean=low - z_low * sd, sd=sd)


@baker.number(
    "How many weighed loaves is he claiming to be worth?",
    decimals=1,
    quantity="ratio",
    mistakes={
        "Divide the variances, not the standard deviations.": (
            lambda loaf_prior, sigma: sigma / loaf_prior.sd
        ),
        r"You squared $\sigma$ but not $s$. Divide by the prior's variance.": (
            lambda loaf_prior, sigma: sigma**2 / loaf_prior.sd
        ),
        r"You squared $s$ but not $\sigma$. One loaf's variance is $<<sigma>>^2$.": (
            lambda loaf_prior, sigma: sigma / loaf_prior.variance
        ),
        r"That is $s/\sigma$. Turn it over and square it: $n_0 = \sigma^2/s^2$.": (
            lambda loaf_prior, sigma: loaf_prior.sd / sigma
        ),
        "You rounded to whole loaves. An equivalent sample size need not be a whole number.": (
            lambda loaf_prior, sigma: round(sigma**2 / loaf_prior.variance)
        ),
        r"That is upside down. A narrower prior is worth more, so $n_0 = \sigma^2/s^2$.": (
            lambda loaf_prior, sigma: loaf_prior.variance / sigma**2
        ),
    },
)
def loaves_worth(loaf_prior: Normal, sigma: float) -> float:
    r"""Divide the variance of one loaf by the variance of the prior.

    $$n_0 = \frac{\sigma^2}{s^2} = \frac{<<sigma>>^2}{<<loaf_prior.sd>>^2} = <<loaves_worth>>$$

    He claims to know as much as someone who has weighed <<loaves_worth | places(1)>> loaves.
    """
    return sigma**2 / loaf_prior.sd**2


orchard = Exercise(
    "prior-from-the-data",
    lesson=5,
    optional=True,
    title="Last year's apples",
    question=r"""
        An orchard's apples vary in mass with $\sigma = 20$ g. Last year the grower weighed a great
        many, and his posterior for their mean was $N(163, 1^2)$. This year he weighs 25, which
        average 150 g. "Yesterday's posterior is today's prior," he says, and he reports this
        year's mean as 162 g, with standard deviation 1 g.
    """,
    hints=[
        "How many of this year's apples does his prior claim to be worth? When would that be fair?",
        "Suppose that the mean changes by about 10 g from one year to the next. What is the "
        "variance of a fair prior then, and what is it worth?",
    ],
)
orchard.written(
    "In a few sentences, say what his prior is worth, what it assumes, and how to improve it.",
    model=r"""
        His prior is worth $20^2/1^2 = 400$ apples, so this year's 25 are outweighed 16 to 1. That
        is fair only if the mean is exactly the same in both years, and a fall of 13 g, over three
        standard errors, suggests that it is not. He should add the variance of the change from
        year to year. If that change has a standard deviation of 10 g, his prior is
        $N(163, 1^2 + 10^2)$, which is worth about four apples, and his estimate is about 152 g.
    """,
)


sceptic = Exercise(
    "convince-the-sceptic",
    lesson=5,
    optional=True,
    title="How firm a sceptic can you convince?",
    question=r"""
        A course in faster reading is tried on <<n>> pupils. Their gains, in words per minute, are
        normal with $\sigma = <<sigma>>$, and average <<ybar>>. A sceptic's prior for the mean gain
        $\mu$ is $N(0, s^2)$. She will be convinced if her posterior has $P(\mu > 0) \ge 0.95$.
        Find how narrow her prior can be, by algebra or by trying values.
    """,
    numbers={"n": range(8, 17), "sigma": range(10, 17), "ybar": between(7, 13, 0.5)},
    require=lambda n, sigma, ybar: 2.2 < ybar * n**0.5 / sigma < 3.2,
    hints=[
        r"Write $m_*$ and $s_*$ in terms of $n_0$, with $m = 0$. What happens to $m_*/s_*$ as "
        "$n_0$ grows?",
        r"She is just convinced when $m_*/s_* = n\bar y/(\sigma\sqrt{n + n_0})$ equals 1.645.",
    ],
)


@sceptic.number(
    "What is the largest equivalent sample size $n_0$ at which she is still convinced?",
    decimals=1,
    also=[
        lambda n, ybar, sigma: (n * ybar / (1.64 * sigma)) ** 2 - n,
        lambda n, ybar, sigma: (n * ybar / (1.65 * sigma)) ** 2 - n,
    ],
    quantity="other",
    mistakes={
        "You used 1.96, which leaves 2.5% below zero. She allows 5%, so z is 1.645.": (
            lambda n, ybar, sigma: (n * ybar / (1.96 * sigma)) ** 2 - n
        ),
        "That is $n + n_0$. Take away the real pupils.": (
            lambda n, ybar, sigma: (n * ybar / (1.645 * sigma)) ** 2
        ),
        "You let her prior move the mean but not narrow the posterior. It does both.": (
            lambda n, ybar, sigma: n * ybar * n**0.5 / (1.645 * sigma) - n
        ),
        "You used $z = 1.282$, which is for 90%. She asks for 95%.": (
            lambda n, ybar, sigma: (n * ybar / (1.2816 * sigma)) ** 2 - n
        ),
        "You used 0.95 as $z$. It is a probability: $z$ is the point with 0.95 below it.": (
            lambda n, ybar, sigma: (n * ybar / (0.95 * sigma)) ** 2 - n
        ),
        r"That is $\sqrt{n + n_0}$. Square it, and then subtract $n$.": (
            lambda n, ybar, sigma: n * ybar / (1.645 * sigma)
        ),
        "You tried whole numbers only. The answer needs one decimal place.": (
            lambda n, ybar, sigma: np.floor((n * ybar / (1.645 * sigma)) ** 2 - n)
        ),
        "That is the prior's standard deviation, which (b) asks for. "
        r"Its worth is $\sigma^2/s^2$.": (
            lambda n, ybar, sigma: sigma / ((n * ybar / (1.645 * sigma)) ** 2 - n) ** 0.5
        ),
        r"You did not square $\sigma$. The posterior's variance is $\sigma^2/(n + n_0)$.": (
            lambda n, ybar, sigma: (n * ybar / 1.645) ** 2 / sigma - n
        ),
    },
)
def firmest(n: int, ybar: float, sigma: float) -> Numbers:
    r"""She is just convinced when $\Phi(m_*/s_*) = 0.95$, that is, when $m_*/s_* = 1.6449$.
    Her prior mean is 0, so $m_* = n\bar y/(n + n_0)$ and $s_* = \sigma/\sqrt{n + n_0}$.
    Divide, and solve.

    $$\begin{aligned}
    \frac{n\bar y}{\sigma\sqrt{n + n_0}} &= 1.6449 \\[6pt]
    \sqrt{n + n_0} &= \frac{<<n>> \times <<ybar>>}{1.6449 \times <<sigma>>} \\
    &= <<sqrt(n + firmest) | sig(4)>> \\
    n_0 &= <<(n + firmest) | places(2)>> - <<n>> \\
    &= <<firmest | places(2)>>
    \end{aligned}$$

    The data convince her if her prior is worth up to about <<firmest | places(1)>> pupils.
    """
    z = Normal(mean=0, sd=1).ppf(0.95)
    return (n * ybar / (z * sigma)) ** 2 - n


@sceptic.number(
    "What prior standard deviation $s$ is that, in words per minute?",
    decimals=2,
    quantity="sd",
    mistakes={
        "That is the prior's variance. Take its square root.": (
            lambda firmest, sigma: sigma**2 / firmest
        ),
        "That is the posterior's standard deviation. The prior has only the imaginary pupils.": (
            lambda firmest, sigma, n: sigma / np.sqrt(firmest + n)
        ),
        r"You divided by $n_0$. Divide by its square root: $s = \sigma/\sqrt{n_0}$.": (
            lambda firmest, sigma: sigma / firmest
        ),
        r"You multiplied by $\sqrt{n_0}$. A prior that is worth more is narrower, so divide.": (
            lambda firmest, sigma: sigma * np.sqrt(firmest)
        ),
        "That is the standard error of the real pupils. Use $n_0$ in place of $n$.": (
            lambda sigma, n: sigma / n**0.5
        ),
        r"You took the root of $\sigma/n_0$. The prior's variance is $\sigma^2/n_0$.": (
            lambda firmest, sigma: np.sqrt(sigma / firmest)
        ),
    },
)
def narrowest(firmest: float, sigma: float) -> Numbers:
    r"""Solve $n_0 = \sigma^2/s^2$ for $s$.

    $$s = \frac{\sigma}{\sqrt{n_0}} = \frac{<<sigma>>}{\sqrt{<<firmest>>}} = <<narrowest>>$$

    Anyone whose prior has mean 0 and a standard deviation above <<narrowest | places(2)>> words
    per minute is convinced.
    """
    return sigma / np.sqrt(firmest)


surveyor = Exercise(
    "should-the-surveyor-worry",
    lesson=5,
    title="Should the surveyor worry?",
    question=r"""
        From an old map, a surveyor's prior for the height of a hill is $N(<<m>>, <<s>>^2)$, in
        metres. Her receiver reads heights with independent normal errors,
        $\sigma = <<sigma>>$ m. The mean of <<n>> readings is <<gap>> m away from the map's
        figure. Simulate 100,000 such surveys as her prior imagines them: in each, draw a true
        height, and then the readings.
    """,
    numbers={
        "m": range(310, 480, 10),
        "s": between(1.5, 2.5, 0.1),
        "sigma": [3, 3.5, 4],
        "n": range(3, 7),
        "gap": between(2.5, 4.5, 0.1),
    },
    require=lambda as_far: 0.1 < as_far < 0.35,
    hints=[
        "Each survey needs its own true height: `rng.normal(m, s, size=100_000)`.",
        r"Around each height draw a mean reading, with standard deviation $\sigma/\sqrt n$. Then "
        "average `abs(means - m) >= gap`.",
    ],
)


def _both_tails(gap: float, sd: float) -> Numbers:
    return 2 * Normal(mean=0, sd=sd).sf(gap)


def simulate_surveys(m: float, s: float, sigma: float, n: int, gap: float) -> Numbers:
    rng = np.random.default_rng(1)
    heights = rng.normal(m, s, size=100_000)
    readings = rng.normal(heights, sigma, size=(n, 100_000))  # one column for each survey
    return np.mean(abs(readings.mean(axis=0) - m) >= gap)


@surveyor.number(
    "In what fraction is the mean reading at least <<gap>> m from the map's figure, either way?",
    within=0.006,
    quantity="probability",
    simulation=simulate_surveys,
    working=lambda s, sigma, n: {"sd": np.hypot(s, sigma / n**0.5)},
    mistakes={
        "You held the true height at the map's figure. Draw a new one for each survey.": (
            lambda gap, sigma, n: _both_tails(gap, sigma / n**0.5)
        ),
        "That is how often the true height is so far out. The readings add errors of their own.": (
            lambda gap, s: _both_tails(gap, s)
        ),
        "That is for a single reading. Each survey averages <<n>>.": (
            lambda gap, s, sigma: _both_tails(gap, np.hypot(s, sigma))
        ),
        "You counted one direction only. A mean that far below the map's figure counts too.": (
            lambda gap, s, sigma, n: _both_tails(gap, np.hypot(s, sigma / n**0.5)) / 2
        ),
        "You drew a new true height for every reading. One survey has one height.": (
            lambda gap, s, sigma, n: _both_tails(gap, np.hypot(s, sigma) / n**0.5)
        ),
        "That is for one reading of a fixed height. Draw heights, and average the readings.": (
            lambda gap, sigma: _both_tails(gap, sigma)
        ),
        r"You gave the mean reading the sd $\sigma/n$. It is $\sigma/\sqrt n$.": (
            lambda gap, s, sigma, n: _both_tails(gap, np.hypot(s, sigma / n))
        ),
        "You added the two standard deviations. It is the variances that add.": (
            lambda gap, s, sigma, n: _both_tails(gap, s + sigma / n**0.5)
        ),
        "You gave `rng.normal` the prior's variance. It takes the standard deviation.": (
            lambda gap, s, sigma, n: _both_tails(gap, np.hypot(s**2, sigma / n**0.5))
        ),
        "You gave `rng.normal` both variances. It takes standard deviations.": (
            lambda gap, s, sigma, n: _both_tails(gap, np.hypot(s**2, sigma**2 / n**0.5))
        ),
    },
)
def as_far(s: float, sigma: float, n: int, gap: float) -> Numbers:
    r"""Simulate each survey in the order in which things happen.

    1. Draw a true height from the prior, $N(<<m>>, <<s>>^2)$.
    2. Draw <<n>> readings around that height, with $\sigma = <<sigma>>$, and average them.
    3. Note whether the average is at least <<gap>> m from <<m>>.

    The answer is the fraction of surveys in which it is. To check it, use the prior predictive
    distribution of $\bar y$, which has variance $s^2 + \sigma^2/n$.

    $$\begin{aligned}
    \text{sd} &= \sqrt{<<s>>^2 + <<sigma>>^2/<<n>>} = <<sd>> \\
    z &= <<gap>>/<<sd>> = <<gap / sd>> \\
    2\,\Phi(-z) &= <<as_far>>
    \end{aligned}$$

    A gap like hers comes in about <<(100 * as_far) | places(0)>>% of surveys. That is common, so
    the map and the receiver do not conflict.
    """
    error = Normal(mean=0, sd=np.sqrt(s**2 + sigma**2 / n))
    return 2 * error.sf(gap)


sketch = Exercise(
    "sketched-prior",
    lesson=5,
    optional=True,
    title="A sketched prior",
    question=r"""
        A geologist sketches her prior for the depth of a layer of coal. It is a triangle that rises
        from zero at <<low>> m to a peak at <<peak>> m, and falls to zero at <<high>> m. Seismic
        soundings measure the depth with normal errors, $\sigma = <<sigma>>$ m, and <<n>> of
        them average <<ybar>> m.
    """,
    numbers={
        "low": range(30, 41, 2),
        "peak": range(46, 53),
        "high": range(60, 71, 2),
        "sigma": [5, 6, 7],
        "n": range(3, 7),
        "ybar": lambda rng, high: high - int(rng.integers(1, 5)),
    },
    hints=[
        "Use a fine grid with `np.interp` for the prior's height, or `PiecewiseLinear`.",
        "The heights at the three corners are 0, 1 and 0. For (b), what is prior × likelihood "
        "beyond <<high>> m?",
    ],
)


def _sketched_mean(knots: list[float], heights: list[float], ybar: float, error: float) -> Numbers:
    depths = np.linspace(knots[0], knots[-1], 2001)
    weights = np.interp(depths, knots, heights) * Normal(mean=ybar, sd=error).pdf(depths)
    return np.average(depths, weights=weights)


@sketch.number(
    "Find the posterior mean depth, in m.",
    decimals=2,
    quantity="mean",
    mistakes={
        "That is the sample mean. The prior slopes here, so it moves the posterior.": (
            lambda ybar: ybar
        ),
        r"You used $\sigma$ in the likelihood of the mean, where $\sigma/\sqrt n$ belongs.": (
            lambda low, peak, high, ybar, sigma: _sketched_mean(
                [low, peak, high], [0, 1, 0], ybar, sigma
            )
        ),
        "You kept the prior's two ends but not its slope: that is the answer for a rectangle.": (
            lambda low, high, ybar, sigma, n: _sketched_mean(
                [low, high], [1, 1], ybar, sigma / n**0.5
            )
        ),
        "That is the prior's mean. Multiply the prior by the likelihood first.": (
            lambda low, peak, high: (low + peak + high) / 3
        ),
        r"You gave the mean the sd $\sigma/n$. It is $\sigma/\sqrt n$.": (
            lambda low, peak, high, ybar, sigma, n: _sketched_mean(
                [low, peak, high], [0, 1, 0], ybar, sigma / n
            )
        ),
        r"You used $\sigma^2/n$ as a standard deviation. Take its square root.": (
            lambda low, peak, high, ybar, sigma, n: _sketched_mean(
                [low, peak, high], [0, 1, 0], ybar, sigma**2 / n
            )
        ),
        "That is the posterior's mode, its highest point. The mean is a weighted average.": (
            lambda high, ybar, sigma, n: (
                (high + ybar - np.sqrt((high - ybar) ** 2 + 4 * sigma**2 / n)) / 2
            )
        ),
        "You replaced the triangle by a normal prior. Use the triangle itself, on a grid.": (
            never_passes(
                lambda low, peak, high, ybar, sigma, n: np.average(
                    [peak, ybar], weights=[(6 / (high - low)) ** 2, n / sigma**2]
                )
            )
        ),
        "You used a normal prior with the triangle's mean and variance. "
        "Use the triangle itself, on a grid.": (
            never_passes(
                lambda low, peak, high, ybar, sigma, n: np.average(
                    [np.mean([low, peak, high]), ybar],
                    weights=[4 / np.var([low, peak, high]), n / sigma**2],
                )
            )
        ),
        r"You did not square $\sigma$. The variance of the mean is $\sigma^2/n$.": (
            lambda low, peak, high, ybar, sigma, n: _sketched_mean(
                [low, peak, high], [0, 1, 0], ybar, (sigma / n) ** 0.5
            )
        ),
        "That is the prior's peak. Multiply the prior by the likelihood, and then average.": (
            lambda peak: peak
        ),
    },
)
def seam_depth(low: float, peak: float, high: float, n: int, ybar: float, sigma: float) -> float:
    r"""Use a fine grid of depths from <<low>> to <<high>> m. At each depth, multiply the height of
    the triangle by the likelihood. That is a normal curve centred on <<ybar>>, with standard
    deviation

    $$\sigma/\sqrt n = <<sigma>>/\sqrt{<<n>>} = <<sigma / sqrt(n)>>.$$

    Here are four rows of the grid, with both curves scaled to a peak of 1.

    | depth | prior | likelihood | product |
    | --- | --- | --- | --- |
    <% for depth in range(high - 9, high + 1, 3) -%>
    <% set height = min((depth - low) / (peak - low), (high - depth) / (high - peak)) -%>
    <% set fit = exp(-n * (depth - ybar) ** 2 / (2 * sigma**2)) -%>
    | <<depth>> | <<height | places(3)>> | <<fit | places(3)>> | <<(height * fit) | places(3)>> |
    <% endfor %>
    Divide the products over the whole grid by their total, and average the depths with these
    weights. The posterior mean is <<seam_depth | places(2)>> m. It is less than <<ybar>> m,
    because the prior is higher on the shallow side of the data.
    """
    depths = np.linspace(low, high, 2001)
    prior = np.interp(depths, [low, peak, high], [0, 1, 0])
    likelihood = np.exp(-((depths - ybar) ** 2) / (2 * sigma**2 / n))
    return float(np.average(depths, weights=prior * likelihood))


@sketch.choice(
    "Suppose that the coal really lies at <<high + 5>> m. After thousands of soundings, where "
    "will her posterior be?",
    options={
        "Narrow, and centred on <<high + 5>> m": (
            "Data overrule a small prior density, but not one that is zero."
        ),
        "Narrow, and just short of <<high>> m": "",
        "Narrow, and centred on <<high + 2.5>> m": (
            "The prior is zero beyond <<high>> m, and so is prior × likelihood."
        ),
        "Wide, and shaped much like her triangle": (
            "Among the depths that she allows, the deepest fit the data far better than the rest."
        ),
    },
)
def beyond_the_sketch() -> str:
    r"""Beyond <<high>> m her prior is zero, so prior × likelihood is zero there, whatever the data
    say. Among the depths that she allows, those nearest to <<high + 5>> m fit the data best.
    With thousands of soundings, nearly all of the posterior lies just short of <<high>> m.
    """
    return "B"


drum = Exercise(
    "mislabelled-drum",
    lesson=5,
    optional=True,
    title="Is the label right?",
    question=r"""
        A drum of brine is labelled <<m>> g/L. If the label belongs to it, the concentration is
        $N(<<m>>, <<s>>^2)$. But <<percent>>% of drums have the wrong label, and for those your
        prior is $N(<<m>>, <<wide>>^2)$. You make <<n>> measurements with normal errors,
        $\sigma = <<sigma>>$ g/L, and they average <<ybar>> g/L.
    """,
    numbers={
        "m": [120, 150, 180],
        "s": [1.5, 2],
        "percent": [2, 4, 5, 10],
        "wide": [15, 20, 25],
        "n": range(3, 6),
        "sigma": [3, 4],
        "ybar": lambda rng, m: m + round(rng.uniform(6, 10), 1),
    },
    require=lambda wrong_label: 0.2 < wrong_label < 0.8,
    hints=[
        "Which of the two priors predicted this sample mean better, and by what factor?",
        r"Multiply each prior weight by the density of $N(m, s^2 + \sigma^2/n)$ at $\bar y$, and "
        "rescale. For (b), average the two parts' posterior means with the new weights.",
    ],
)


def _second_weight(weight: float, gap: float, first_sd: float, second_sd: float) -> Numbers:
    first, second = (Normal(mean=0, sd=sd).pdf(gap) for sd in (first_sd, second_sd))
    return weight * second / (weight * second + (1 - weight) * first)


def _label_table(
    m: float, s: float, wide: float, percent: float, n: int, sigma: float, ybar: float
) -> dict[str, object]:
    sds = np.hypot([s, wide], sigma / n**0.5)
    fits = [Normal(mean=m, sd=sd).pdf(ybar) for sd in sds]
    right, wrong = (1 - percent / 100) * fits[0], percent / 100 * fits[1]
    return {"sds": sds, "fits": fits, "right": right, "wrong": wrong}


@drum.number(
    "Find the posterior probability that the label is wrong.",
    decimals=2,
    quantity="probability",
    working=_label_table,
    mistakes={
        "You left out the prior weights, as if half of all labels were wrong.": (
            lambda m, s, wide, n, sigma, ybar: _second_weight(
                0.5, ybar - m, np.hypot(s, sigma / n**0.5), np.hypot(wide, sigma / n**0.5)
            )
        ),
        r"You used each prior's own density at $\bar y$. Add $\sigma^2/n$ to its variance.": (
            lambda m, s, wide, percent, ybar: _second_weight(percent / 100, ybar - m, s, wide)
        ),
        "That is the probability before the measurements. The weights are updated too.": (
            lambda percent: percent / 100
        ),
        r"You added $\sigma^2$ to each variance. For a mean of <<n>>, add $\sigma^2/<<n>>$.": (
            lambda m, s, wide, percent, sigma, ybar: _second_weight(
                percent / 100, ybar - m, np.hypot(s, sigma), np.hypot(wide, sigma)
            )
        ),
        "You added standard deviations for the predictions. It is the variances that add.": (
            lambda m, s, wide, percent, n, sigma, ybar: _second_weight(
                percent / 100, ybar - m, s + sigma / n**0.5, wide + sigma / n**0.5
            )
        ),
        "You used the predictive variances as standard deviations. Take their square roots.": (
            lambda m, s, wide, percent, n, sigma, ybar: _second_weight(
                percent / 100, ybar - m, s**2 + sigma**2 / n, wide**2 + sigma**2 / n
            )
        ),
        "You kept only the exponentials. The two curves have different constants in front.": (
            lambda m, s, wide, percent, n, sigma, ybar: (
                1
                / (
                    1
                    + (100 / percent - 1)
                    * np.exp(
                        (ybar - m) ** 2
                        / 2
                        * (1 / (wide**2 + sigma**2 / n) - 1 / (s**2 + sigma**2 / n))
                    )
                )
            )
        ),
        "You swapped the prior weights. It is the wide prior that has <<percent>>%.": (
            lambda m, s, wide, percent, n, sigma, ybar: _second_weight(
                1 - percent / 100,
                ybar - m,
                np.hypot(s, sigma / n**0.5),
                np.hypot(wide, sigma / n**0.5),
            )
        ),
        "That is prior × density for a wrong label. Divide it by the total of both products.": (
            lambda m, wide, percent, n, sigma, ybar: (
                percent / 100 * Normal(mean=m, sd=np.hypot(wide, sigma / n**0.5)).pdf(ybar)
            )
        ),
    },
)
def wrong_label(
    m: float, s: float, wide: float, percent: float, n: int, sigma: float, ybar: float
) -> Numbers:
    r"""Each prior predicts $\bar y$ with a normal distribution that has mean <<m>>. Its variance is
    the prior's variance plus $\sigma^2/n = <<sigma**2 / n>>$. Find its density at <<ybar>>, and
    multiply by the prior probability.

    | label | predictive sd | density | prior | product |
    | --- | --- | --- | --- | --- |
    | right | <<sds[0] | sig(4)>> | <<fits[0] | sig(4)>> | <<1 - percent / 100>> | <<right>> |
    | wrong | <<sds[1] | sig(4)>> | <<fits[1] | sig(4)>> | <<percent / 100>> | <<wrong>> |

    Then divide by the total of the products.

    $$\frac{<<wrong>>}{<<right + wrong>>} = <<wrong_label>>$$

    The probability of a wrong label has risen from <<percent / 100>> to
    <<wrong_label | places(2)>>. Wrong labels are rare, but they explain a gap of <<ybar - m>> g/L
    much better.
    """
    right = (100 - percent) * Normal(mean=m, sd=np.sqrt(s**2 + sigma**2 / n)).pdf(ybar)
    wrong = percent * Normal(mean=m, sd=np.sqrt(wide**2 + sigma**2 / n)).pdf(ybar)
    return wrong / (right + wrong)


def part_means(m: float, s: float, wide: float, n: int, sigma: float, ybar: float) -> list[float]:
    worths = [sigma**2 / s**2, sigma**2 / wide**2]
    return [(n * ybar + n0 * m) / (n + n0) for n0 in worths]


@drum.number(
    "Find the posterior mean concentration, in g/L.",
    decimals=1,
    quantity="mean",
    working=lambda m, s, wide, n, sigma, ybar: {"means": part_means(m, s, wide, n, sigma, ybar)},
    mistakes={
        "You averaged the two posterior means with the prior weights. Use the updated ones.": (
            lambda percent, m, s, wide, n, sigma, ybar: np.average(
                part_means(m, s, wide, n, sigma, ybar), weights=[100 - percent, percent]
            )
        ),
        "That is the posterior mean if the label is right. Average it with the other one.": (
            lambda m, s, wide, n, sigma, ybar: part_means(m, s, wide, n, sigma, ybar)[0]
        ),
        "That is about the mean if the label is wrong. Average it with the other one.": (
            lambda m, s, wide, n, sigma, ybar: part_means(m, s, wide, n, sigma, ybar)[1]
        ),
        "You swapped the weights. The answer to (a) goes with the wide prior.": never_passes(
            lambda wrong_label, m, s, wide, n, sigma, ybar: np.average(
                part_means(m, s, wide, n, sigma, ybar), weights=[wrong_label, 1 - wrong_label]
            )
        ),
        "You gave the two means equal weight. Use the probability from (a).": never_passes(
            lambda m, s, wide, n, sigma, ybar: np.mean(part_means(m, s, wide, n, sigma, ybar))
        ),
        r"You averaged $m$ and $\bar y$. Average the two *posterior* means.": (
            lambda wrong_label, m, ybar: (1 - wrong_label) * m + wrong_label * ybar
        ),
        "That is the prior mean. Update each prior with the measurements.": (lambda m: m),
    },
)
def concentration(
    wrong_label: float, m: float, s: float, wide: float, n: int, sigma: float, ybar: float
) -> Numbers:
    r"""Update each prior as usual, with $m_* = (n\bar y + n_0 m)/(n + n_0)$.

    | label | $n_0 = \sigma^2/s^2$ | posterior mean |
    | --- | --- | --- |
    | right | <<sigma**2 / s**2>> | <<means[0]>> |
    | wrong | <<sigma**2 / wide**2>> | <<means[1]>> |

    Average the two means with the new weights from (a).

    $$\begin{aligned}
    m_* &= <<1 - wrong_label>> \times <<means[0]>> \\
    &\quad + <<wrong_label>> \times <<means[1]>> \\
    &= <<concentration>>
    \end{aligned}$$

    The posterior mean concentration is <<concentration | places(1)>> g/L.
    """
    if_right, if_wrong = part_means(m, s, wide, n, sigma, ybar)
    return (1 - wrong_label) * if_right + wrong_label * if_wrong
