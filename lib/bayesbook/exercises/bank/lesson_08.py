"""Lesson 08: the normal approximation at the mode, on several scales, and its error."""

import functools
from collections.abc import Callable

import numpy as np
import scipy

from bayesbook import Beta, Exercise, Normal, ScaledInverseChi2, between, laplace
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Array, Numbers
from bayesbook.inference.laplace_method import Laplace

seeds = Exercise(
    "seeds-at-the-summit",
    lesson=8,
    title="Old seeds",
    question=r"""
        You sow seeds from an old packet and count those that come up. Your posterior for the
        germination rate $\theta$ is Beta(<<a>>, <<b>>).
    """,
    numbers={"a": range(4, 10), "b": range(16, 34), "limit": [0.2, 0.25, 0.3]},
    require=lambda a, b, limit: 0.15 < Beta(a, b).sf(limit) < 0.7,
    hints=[
        r"The log density is $(a-1)\log\theta + (b-1)\log(1-\theta)$. Where is its slope zero?",
        "The variance is 1 over minus the second derivative at the mode. For (b), both `Normal` "
        "and `Beta` have `.sf(x)`, the area to the right of x.",
    ],
)


def _proportion(rate: float, count: float) -> Normal:
    return Normal(mean=rate, sd=(rate * (1 - rate) / count) ** 0.5)


def _variance_for_sd(mode: float, count: float) -> Normal:
    return Normal(mean=mode, sd=mode * (1 - mode) / count)


@seeds.distribution(
    "Find the normal approximation from the mode and the curvature of the log posterior there.",
    decimals=3,
    mistakes={
        "Those are the beta's own mean and sd. This method uses the mode and the curvature.": (
            lambda a, b: Normal(mean=Beta(a, b).mean, sd=Beta(a, b).sd)
        ),
        "The mode is right, but $1/I$ is the variance. Take its square root for `sd=`.": (
            lambda a, b: _variance_for_sd(Beta(a, b).mode, a + b - 2)
        ),
        "You used $a$ and $b$ as the powers. The density has the powers $a - 1$ and $b - 1$.": (
            lambda a, b: _proportion(a / (a + b), a + b)
        ),
        "The mode is right, but the information has $a + b - 2$ on top. You used $a + b$.": (
            never_passes(lambda a, b: _proportion(Beta(a, b).mode, a + b))
        ),
        "The mode is right, but that is the beta's own sd. Use the curvature at the mode.": (
            never_passes(lambda a, b: Normal(mean=Beta(a, b).mode, sd=Beta(a, b).sd))
        ),
        "You centred the curve on the beta's mean. Centre it on the mode.": (
            lambda a, b: Normal(mean=a / (a + b), sd=_proportion(Beta(a, b).mode, a + b - 2).sd)
        ),
        r"That is the approximation for the log odds. This one is for $\theta$ itself.": (
            lambda a, b: Normal(mean=np.log(a / b), sd=(1 / a + 1 / b) ** 0.5)
        ),
        "You swapped $a$ and $b$. The mode is $(a - 1)/(a + b - 2)$.": (
            lambda a, b: _proportion(Beta(b, a).mode, a + b - 2)
        ),
        "That is the exact posterior. The question asks for a `Normal` that approximates it.": (
            lambda a, b: Beta(a, b)
        ),
    },
)
def seed_bell(a: int, b: int) -> Normal:
    r"""The log density is $<<a - 1>>\log\theta + <<b - 1>>\log(1 - \theta)$, plus a constant.
    Find the mode, then the information there, and then the standard deviation.

    $$\begin{aligned}
    \hat\theta &= \frac{a - 1}{a + b - 2} = \frac{<<a - 1>>}{<<a + b - 2>>} = <<seed_bell.mean>> \\
    I &= \frac{<<a - 1>>}{<<seed_bell.mean>>^2} + \frac{<<b - 1>>}{<<1 - seed_bell.mean>>^2} \\
    &= <<seed_bell.precision>> \\
    \text{sd} &= 1/\sqrt{I} = <<seed_bell.sd>>
    \end{aligned}$$

    So the posterior is approximately normal, with mean <<seed_bell.mean | places(3)>> and standard
    deviation <<seed_bell.sd | places(3)>>.
    """
    mode = (a - 1) / (a + b - 2)
    information = (a - 1) / mode**2 + (b - 1) / (1 - mode) ** 2
    return Normal(mean=mode, sd=information**-0.5)


def _table_error(seed_bell: Normal, a: int, b: int, limit: float) -> Numbers:
    z = round((limit - seed_bell.mean) / seed_bell.sd, 2)
    return Normal(mean=0, sd=1).sf(z) - Beta(a, b).sf(limit)


@seeds.number(
    r"Find its error in $P(\theta > <<limit>>)$: the approximate value minus the exact one.",
    decimals=3,
    also=[_table_error],
    quantity="difference",
    working=lambda a, b, limit: {"exact": Beta(a, b).sf(limit)},
    mistakes={
        "The sign is reversed. Take the upper tail, and subtract exact from approximate.": (
            lambda seed_bell, a, b, limit: Beta(a, b).sf(limit) - seed_bell.sf(limit)
        ),
        "That is the approximate probability. Now subtract the exact one.": (
            lambda seed_bell, limit: seed_bell.sf(limit)
        ),
        "That is the exact probability. Subtract it from the approximate one.": (
            lambda a, b, limit: Beta(a, b).sf(limit)
        ),
        "You took the normal's area to the left. Both areas must be to the right.": (
            never_passes(lambda seed_bell, a, b, limit: seed_bell.cdf(limit) - Beta(a, b).sf(limit))
        ),
        "You took the beta's area to the left. Both areas must be to the right.": (
            never_passes(lambda seed_bell, a, b, limit: seed_bell.sf(limit) - Beta(a, b).cdf(limit))
        ),
        "That is the relative error. Give the plain difference.": (
            lambda seed_bell, a, b, limit: seed_bell.sf(limit) / Beta(a, b).sf(limit) - 1
        ),
        "You used the normal with the beta's own mean and sd. Use the one from (a).": (
            lambda a, b, limit: (
                Normal(mean=Beta(a, b).mean, sd=Beta(a, b).sd).sf(limit) - Beta(a, b).sf(limit)
            )
        ),
    },
)
def seed_error(seed_bell: Normal, a: int, b: int, limit: float) -> Numbers:
    r"""Find the normal's area to the right of <<limit>>.

    $$\begin{aligned}
    z &= (<<limit>> - <<seed_bell.mean>>)/<<seed_bell.sd>> \\
    &= <<(limit - seed_bell.mean) / seed_bell.sd>> \\
    1 - \Phi(z) &= <<seed_bell.sf(limit)>>
    \end{aligned}$$

    The exact area, from Beta(<<a>>, <<b>>), is <<exact>>. So the error is

    $$<<seed_bell.sf(limit)>> - <<exact>> = <<seed_error | places(4)>>.$$

    The posterior has a long right tail, so a normal curve at its mode puts too little on that side.
    """
    return seed_bell.sf(limit) - Beta(a, b).sf(limit)


three = Exercise(
    "three-heights",
    lesson=8,
    optional=True,
    title="Three heights",
    question="""
        A climate model takes a day to give one value of a log posterior, so you can afford just
        three: at `middle - step`, `middle` and `middle + step`. They are in the list `heights`,
        in that order. The peak is near `middle`, but need not be at it.
    """,
    hints=[
        "Exactly one parabola passes through three points. You need its peak and its curvature.",
        r"With heights $l, c, r$ and step $h$, the slope at the middle is $(r - l)/(2h)$ and the "
        r"second derivative is $(l - 2c + r)/h^2$. How far on does the slope reach zero?",
    ],
)


def _bend(heights: Array) -> Numbers:
    return 2 * heights[1] - heights[0] - heights[2]


def _shift(step: float, heights: Array) -> Numbers:
    return step * (heights[2] - heights[0]) / (2 * _bend(heights))


def _peak(middle: float, step: float, heights: Array) -> Numbers:
    return middle + _shift(step, heights)


@three.function(
    "Write a function that fits a parabola through them, and returns the mean and the standard "
    "deviation of the normal approximation that it gives.",
    decimals=3,
    example={"middle": 3.0, "step": 0.5, "heights": [-13.0, -10.0, -11.0]},
    inputs={
        "middle": between(2, 6, 0.5),
        "step": [0.2, 0.25, 0.4, 0.5, 2],
        "heights": lambda rng: (-20 - rng.uniform(0.3, 4, 3) * [1, 0, 1]).round(2),
    },
    quantity=("mean", "sd"),
    working=lambda step, heights: {
        "slope": (heights[2] - heights[0]) / (2 * step),
        "information": _bend(heights) / step**2,
    },
    mistakes={
        "Your sd is right, but the parabola's peak is not at the middle point.": (
            lambda middle, step, heights: [middle, step / _bend(heights) ** 0.5]
        ),
        "Your second number is the variance, $1/I$. Take its square root.": (
            lambda middle, step, heights: [middle + _shift(step, heights), step**2 / _bend(heights)]
        ),
        "You moved the wrong way from the middle. The peak lies towards the higher side.": (
            lambda middle, step, heights: [
                middle - _shift(step, heights),
                step / _bend(heights) ** 0.5,
            ]
        ),
        "You took the coefficient of $x^2$ for the second derivative, which is twice that.": (
            lambda middle, step, heights: [
                _peak(middle, step, heights),
                step * (2 / _bend(heights)) ** 0.5,
            ]
        ),
        "Your sd ignores the step. The second derivative has $h^2$ below the line.": (
            lambda middle, step, heights: [_peak(middle, step, heights), _bend(heights) ** -0.5]
        ),
        "Your slope is twice too large. The outer points are *two* steps apart.": (
            lambda middle, step, heights: [
                middle + 2 * _shift(step, heights),
                step / _bend(heights) ** 0.5,
            ]
        ),
        "Your mean is the distance from the middle point to the peak. Add `middle` to it.": (
            lambda middle, step, heights: [_shift(step, heights), step / _bend(heights) ** 0.5]
        ),
        "You divided by the step only once. The second derivative has $h^2$ below the line.": (
            lambda middle, step, heights: [
                middle + _shift(step, heights) / step,
                (step / _bend(heights)) ** 0.5,
            ]
        ),
        "Your first number is the height of the peak. The mean is *where* the peak is.": (
            lambda middle, step, heights: [
                heights[1] + (heights[2] - heights[0]) ** 2 / (8 * _bend(heights)),
                step / _bend(heights) ** 0.5,
            ]
        ),
    },
)
def bell_through(middle: float, step: float, heights: Array) -> tuple[float, float]:
    r"""Call the heights $l, c, r$ and the step $h$. The parabola's slope at the middle is
    $(r - l)/(2h)$, and its information is $I = (2c - l - r)/h^2$. In the example:

    $$\begin{aligned}
    \text{slope} &= <<heights[2] - heights[0]>>/(2 \times <<step>>) = <<slope>> \\
    I &= <<information * step**2>>/<<step>>^2 = <<information>>
    \end{aligned}$$

    The slope falls by $I$ for each unit that we move, so it is zero after a distance slope$/I$.

    $$\begin{aligned}
    \text{mean} &= <<middle>> + <<slope>>/<<information>> = <<result[0]>> \\
    \text{sd} &= 1/\sqrt{<<information>>} = <<result[1]>>
    \end{aligned}$$

    Repeating this move from the new point is Newton's method for finding a mode.
    """
    left, centre, right = heights
    slope = (right - left) / (2 * step)
    information = -(left - 2 * centre + right) / step**2
    return middle + slope / information, information**-0.5


def _friends_lines(k: int, t: float, _slip: int) -> list[float]:
    """The four lines of the working, with a slip in one of them that is carried on."""
    power = k if _slip == 1 else k + 1
    mode = np.log(t / power) if _slip == 2 else np.log(power / t)
    curvature = -t if _slip == 3 else -t * np.exp(mode)
    variance = -curvature if _slip == 4 else -1 / curvature
    return [round(float(line), 4) for line in (power, mode, curvature, variance)]


meteors = Exercise(
    "meteors-on-a-log-scale",
    lesson=8,
    title="Meteors on a log scale",
    question=r"""
        You see <<k>> meteors in <<t>> hours. With a flat prior on the hourly rate $\theta$, the
        posterior density is proportional to $\theta^{<<k>>} e^{-<<t>>\theta}$. A friend wants a
        normal approximation for $\phi = \log\theta$, and writes:

        1. The density of $\phi$ is proportional to $e^{<<lines[0]>>\phi} \exp(-<<t>> e^\phi)$.
        2. The slope of its log is zero at $\phi = <<lines[1]>>$.
        3. The second derivative there is $<<lines[2]>>$.
        4. So the variance is <<lines[3]>>.
    """,
    numbers={
        "k": range(3, 13),
        "t": [1.5, 2, 2.5, 3.5, 4],
        "_slip": varied([1, 2, 3, 4]),
        "lines": _friends_lines,
    },
    hints=[
        "Do the working yourself. A density needs a Jacobian when its variable changes.",
        r"Multiply by $d\theta/d\phi = e^\phi$, and follow your friend's steps again. For (c), "
        r"find the interval for $\phi$ and exponentiate its ends.",
    ],
)


@meteors.choice(
    "Which line is the first to go wrong?",
    options={
        "Line 1": r"Line 1 is right: the Jacobian $e^\phi$ raises the power by 1.",
        "Line 2": r"Line 2 follows from line 1: the slope is $<<lines[0]>> - <<t>> e^\phi$.",
        "Line 3": r"Line 3 follows from line 2: the second derivative is $-<<t>> e^\phi$.",
        "Line 4": "Line 4 follows from line 3: the variance is 1 over minus the second derivative.",
    },
)
def meteor_slip(k: int, t: float, lines: Array) -> str:
    r"""<% if meteor_slip == "A" %>Line 1 only substitutes $\theta = e^\phi$. A density must also be
    multiplied by the Jacobian, $d\theta/d\phi = e^\phi$. That raises <<k>> to <<k + 1>>.
    <% elif meteor_slip == "B" %>The slope $<<k + 1>> - <<t>> e^\phi$ is zero at
    $\phi = \log(<<k + 1>>/<<t>>)$. Line 2 has that fraction upside down.
    <% elif meteor_slip == "C" %>The second derivative is $-<<t>> e^\phi$, which is $-<<k + 1>>$ at
    the mode. Line 3 leaves out the factor $e^\phi$.
    <% else %>Line 4 gives the information, <<k + 1>>. The variance is 1 over it.
    <% endif %>
    """
    right = [k + 1, np.log((k + 1) / t), -(k + 1), 1 / (k + 1)]
    is_wrong = np.abs(lines - right) > 0.001
    return "ABCD"[np.argmax(is_wrong)]


@meteors.distribution(
    r"Give the right normal approximation for $\phi$.",
    decimals=3,
    mistakes={
        r"You left out the Jacobian. Multiply the density by $d\theta/d\phi = e^\phi$.": (
            lambda k, t: Normal(mean=np.log(k / t), sd=k**-0.5)
        ),
        r"You divided by the Jacobian. Multiply by $d\theta/d\phi = e^\phi$.": (
            lambda k, t: Normal(mean=np.log((k - 1) / t), sd=(k - 1) ** -0.5)
        ),
        "The mode is right, but you gave the variance where `sd=` belongs.": (
            lambda k, t: Normal(mean=np.log((k + 1) / t), sd=1 / (k + 1))
        ),
        r"That is the approximation for $\theta$ itself. Change the variable to $\phi$ first.": (
            lambda k, t: Normal(mean=k / t, sd=k**0.5 / t)
        ),
        r"Your mean is the value of $e^\phi$ at the mode. Take its logarithm.": (
            lambda k, t: Normal(mean=(k + 1) / t, sd=(k + 1) ** -0.5)
        ),
        "Your mode has the Jacobian, but your curvature does not. It changes both.": (
            lambda k, t: Normal(mean=np.log((k + 1) / t), sd=k**-0.5)
        ),
        "Your curvature has the Jacobian, but your mode does not. It changes both.": (
            lambda k, t: Normal(mean=np.log(k / t), sd=(k + 1) ** -0.5)
        ),
        "You used the logarithm to base 10. Use the natural one, `np.log`.": (
            lambda k, t: Normal(mean=np.log10((k + 1) / t), sd=(k + 1) ** -0.5)
        ),
        # This also keeps the mode off 0, where the slips in lines 2 and 3 would change nothing.
        r"The second derivative is $-<<t>> e^\phi$. You left out the factor $e^\phi$.": (
            never_passes(lambda k, t: Normal(mean=np.log((k + 1) / t), sd=t**-0.5))
        ),
        r"Your mode is upside down. The slope is zero where $e^\phi = <<k + 1>>/<<t>>$.": (
            lambda k, t: Normal(mean=np.log(t / (k + 1)), sd=((k + 1) / t**2) ** 0.5)
        ),
        "You left out the Jacobian, and gave the variance where `sd=` belongs.": (
            lambda k, t: Normal(mean=np.log(k / t), sd=1 / k)
        ),
    },
)
def log_rate(k: int, t: float) -> Normal:
    r"""Substitute $\theta = e^\phi$, multiply by the Jacobian $e^\phi$, and take the logarithm.

    $$\begin{aligned}
    L(\phi) &= <<k + 1>>\phi - <<t>> e^\phi \\
    L'(\phi) &= <<k + 1>> - <<t>> e^\phi \\
    L''(\phi) &= -<<t>> e^\phi
    \end{aligned}$$

    The slope is zero where $<<t>> e^\phi = <<k + 1>>$, so the information there is <<k + 1>>.

    $$\begin{aligned}
    \text{mean} &= \log(<<k + 1>>/<<t>>) = <<log_rate.mean>> \\
    \text{sd} &= 1/\sqrt{<<k + 1>>} = <<log_rate.sd>>
    \end{aligned}$$
    """
    return Normal(mean=np.log((k + 1) / t), sd=(k + 1) ** -0.5)


def _ends(centre: float, reach: float) -> Array:
    return np.array([centre - reach, centre + reach])


@meteors.several(
    r"Use it to find a 95% interval for the rate $\theta$, lower end first.",
    decimals=2,
    quantity="interval",
    mistakes={
        r"That interval is for $\phi$. Exponentiate both ends to get back to $\theta$.": (
            lambda log_rate: log_rate.interval(0.95)
        ),
        r"You exponentiated only the centre. Find both ends for $\phi$, and exponentiate each.": (
            lambda log_rate: _ends(np.exp(log_rate.mean), 1.96 * log_rate.sd)
        ),
        r"You exponentiated the mean and the sd. Exponentiate the two ends for $\phi$ instead.": (
            lambda log_rate: _ends(np.exp(log_rate.mean), 1.96 * np.exp(log_rate.sd))
        ),
        "You multiplied 1.96 by the variance. Use the standard deviation.": (
            lambda log_rate: np.exp(_ends(log_rate.mean, 1.96 * log_rate.sd**2))
        ),
        "That is the 90% interval. For 95% the multiplier is 1.96.": (
            lambda log_rate: np.exp(log_rate.interval(0.9))
        ),
        "You went one standard deviation each way. Multiply it by 1.96.": (
            lambda log_rate: np.exp(_ends(log_rate.mean, log_rate.sd))
        ),
        r"You used powers of 10. The logarithm is natural, so $\theta = e^\phi$.": (
            lambda log_rate: 10 ** np.array(log_rate.interval(0.95))
        ),
        r"That is the normal approximation for $\theta$ itself. Use the one for $\phi$, from "
        r"(b).": (lambda k, t: _ends(k / t, 1.96 * k**0.5 / t)),
        "That is the exact interval, from the gamma. Use your normal approximation from (b).": (
            lambda k, t: scipy.special.gammaincinv(k + 1, [0.025, 0.975]) / t
        ),
    },
)
def rate_interval(log_rate: Normal) -> Numbers:
    r"""First find the interval for $\phi$:

    $$<<log_rate.mean>> \pm 1.96 \times <<log_rate.sd>>.$$

    Then exponentiate each end, since $\theta = e^\phi$.

    $$\begin{aligned}
    \exp(<<log(rate_interval[0])>>) &= <<rate_interval[0]>> \\
    \exp(<<log(rate_interval[1])>>) &= <<rate_interval[1]>>
    \end{aligned}$$

    The rate is between these values, in meteors an hour. The interval cannot go below zero, and it
    reaches further up than down, as the exact one does.
    """
    return np.exp(log_rate.interval(0.95))


half = Exercise(
    "half-below-the-mode",
    lesson=8,
    optional=True,
    title="How long does the skewness last?",
    question=r"""
        The normal approximation at the mode puts half of the probability below it. Suppose that
        exactly one part in <<r>> is faulty in your sample: $y$ faulty parts among $<<r>>y$. With
        a uniform prior, the exact posterior for the fault rate puts less than half below its mode.
    """,
    numbers={"r": [5, 8, 10, 20, 25, 40, 50, 100], "target": between(0.44, 0.475, 0.005)},
    hints=[
        r"The posterior is Beta$(y + 1, <<r - 1>>y + 1)$, and its mode is always $1/<<r>>$.",
        "Loop over y = 1, 2, 3, … and stop when the posterior's `.cdf` at the mode is big enough.",
    ],
)


def faults_needed(r: int, target: float) -> int:
    y = np.arange(1, 200)
    below_mode = scipy.special.betainc(y + 1, (r - 1) * y + 1, 1 / r)  # Beta(a, b).cdf, for all y
    return int(y[below_mode >= target][0])


@half.number(
    "Find the smallest $y$ for which the exact probability below the mode is at least <<target>>.",
    exact=True,
    quantity="count",
    working=lambda faults, r: {
        "below": [Beta(y + 1, (r - 1) * y + 1).cdf(1 / r) for y in (faults - 1, faults)]
    },
    mistakes={
        "That is the size of the whole sample. The question asks for the number of faulty parts.": (
            lambda r, target: r * faults_needed(r, target)
        ),
        "That is the last value that falls short. You need one more.": (
            lambda r, target: faults_needed(r, target) - 1
        ),
        "That is the number of good parts. The question asks for the faulty ones.": (
            lambda r, target: (r - 1) * faults_needed(r, target)
        ),
        "That is one too many. Is it the beta's first parameter, $y + 1$?": (
            lambda r, target: faults_needed(r, target) + 1
        ),
        "One is too few. Use Beta$(y + 1, <<r - 1>>y + 1)$, and its area *below* $1/<<r>>$.": (
            lambda: 1
        ),
    },
)
def faults(r: int, target: float) -> int:
    r"""There are $y$ faulty parts and $<<r - 1>>y$ good ones. So the posterior is
    Beta$(y + 1, <<r - 1>>y + 1)$, and its mode is $1/<<r>>$. Try $y = 1, 2, 3, \dots$ in turn.

    | $y$ | Probability below the mode |
    | --- | --- |
    | <<faults - 1>> | <<below[0] | places(6)>> |
    | <<faults>> | <<below[1] | places(6)>> |

    So <<faults>> is the first to reach <<target>>, and that takes <<r * faults>> parts. The
    distance from a half shrinks only as $1/\sqrt y$.
    """
    return faults_needed(r, target)


lathe = Exercise(
    "spread-of-a-lathe",
    lesson=8,
    optional=True,
    title="How steady is the lathe?",
    question=r"""
        The diameters of pins from a lathe are normal, with $\mu$ and $\sigma$ unknown and a prior
        that is flat in $(\mu, \log\sigma)$. For <<n>> pins, $\sum (y_i - \bar y)^2 = <<ss>>$
        square micrometres.
    """,
    numbers={"n": range(8, 17), "ss": range(300, 900, 10)},
    hints=[
        r"On this scale the mode of $\log\sigma$ is $\tfrac12\log(SS/n)$, with variance $1/(2n)$.",
        r"Exactly, $SS/\sigma^2$ is $\chi^2_{n-1}$, so $\sigma^2$ is "
        "`ScaledInverseChi2(df=n - 1, s2=ss / (n - 1))`. Take the square roots of its interval.",
    ],
)


def _sigma_interval(variance: float, sd: float) -> Numbers:
    return np.sqrt(variance) * np.exp(np.array([-1.96, 1.96]) * sd)


def _rounded_on_the_way(n: int, ss: float) -> Numbers:
    mode, sd = round(np.log(ss / n) / 2, 3), round((2 * n) ** -0.5, 3)
    return _sigma_interval(np.exp(2 * mode), sd)


def _from_quantiles(n: int, ss: float, places: int = 12) -> Numbers:
    return np.sqrt(ss / scipy.special.chdtri(n - 1, [0.025, 0.975]).round(places))


@lathe.several(
    r"Find a 95% interval for $\sigma$ from the normal approximation at the joint mode of "
    r"$(\mu, \log\sigma)$, lower end first.",
    decimals=2,
    also=[_rounded_on_the_way],
    quantity="interval",
    working=lambda n, ss: {"mode": np.log(ss / n) / 2, "sd": (2 * n) ** -0.5},
    mistakes={
        r"You centred on $SS/(n-1)$. The joint mode on this scale is at $SS/n$.": (
            lambda n, ss: _sigma_interval(ss / (n - 1), (2 * n) ** -0.5)
        ),
        r"The variance of $\log\sigma$ is $1/(2n)$. You used $1/n$.": (
            lambda n, ss: _sigma_interval(ss / n, n**-0.5)
        ),
        r"That interval is for $\log\sigma$. Exponentiate its ends.": (
            lambda n, ss: np.log(_sigma_interval(ss / n, (2 * n) ** -0.5))
        ),
        r"That interval is for $\sigma^2$. The ends for $\sigma$ are its square roots.": (
            lambda n, ss: _sigma_interval(ss / n, (2 * n) ** -0.5) ** 2
        ),
        r"The variance of $\log\sigma$ is $1/(2n)$. Take its square root before you multiply.": (
            lambda n, ss: _sigma_interval(ss / n, 1 / (2 * n))
        ),
        r"The mode of $\log\sigma$ is *half* of $\log(SS/n)$.": (
            lambda n, ss: _sigma_interval((ss / n) ** 2, (2 * n) ** -0.5)
        ),
        r"You added the half-width to $\sigma$. Add it to $\log\sigma$, and then exponentiate.": (
            lambda n, ss: _ends((ss / n) ** 0.5, 1.96 * (2 * n) ** -0.5)
        ),
        r"That is symmetric in $\sigma$. Make it symmetric in $\log\sigma$, then exponentiate.": (
            lambda n, ss: (ss / n) ** 0.5 * _ends(1, 1.96 * (2 * n) ** -0.5)
        ),
        "That is the exact interval, for (b). Here use the normal approximation.": (
            lambda n, ss: _from_quantiles(n, ss)
        ),
        "You centred on $SS$. The joint mode on this scale is at $SS/n$.": (
            lambda n, ss: _sigma_interval(ss, (2 * n) ** -0.5)
        ),
        r"The variance of $\log\sigma$ is $1/(2n)$. You used $2/n$, which is for "
        r"$\log\sigma^2$.": (lambda n, ss: _sigma_interval(ss / n, (2 / n) ** 0.5)),
    },
)
def approximate_sigma(n: int, ss: float) -> Numbers:
    r"""On this scale the mode of $\log\sigma$ is $\tfrac12\log(SS/n)$, with variance $1/(2n)$.

    $$\begin{aligned}
    \text{mode} &= \tfrac12\log(<<ss>>/<<n>>) = <<mode>> \\
    \text{sd} &= 1/\sqrt{<<2 * n>>} = <<sd>>
    \end{aligned}$$

    Go 1.96 standard deviations each way, and exponentiate.

    $$\begin{aligned}
    \exp(<<mode>> - <<1.96 * sd>>) &= <<approximate_sigma[0] | places(2)>> \\
    \exp(<<mode>> + <<1.96 * sd>>) &= <<approximate_sigma[1] | places(2)>>
    \end{aligned}$$

    By this approximation, $\sigma$ lies between these values, in micrometres.
    """
    log_sigma = Normal(mean=np.log(ss / n) / 2, sd=(2 * n) ** -0.5)
    return np.exp(log_sigma.interval(0.95))


@lathe.several(
    r"Find the exact equal-tailed 95% interval for $\sigma$.",
    decimals=2,
    also=[lambda n, ss: _from_quantiles(n, ss, 2), lambda n, ss: _from_quantiles(n, ss, 3)],
    quantity="interval",
    working=lambda n: {"chi2": scipy.special.chdtri(n - 1, [0.025, 0.975])},
    mistakes={
        r"That interval is for $\sigma^2$. Take square roots.": (
            lambda n, ss: ScaledInverseChi2(df=n - 1, s2=ss / (n - 1)).interval(0.95)
        ),
        r"With $\mu$ unknown there are $n - 1$ degrees of freedom, not $n$.": (
            lambda n, ss: np.sqrt(ScaledInverseChi2(df=n, s2=ss / n).interval(0.95))
        ),
        "You gave $SS/n$ as the scale `s2`. The sample variance is $SS/(n - 1)$.": (
            lambda n, ss: np.sqrt(ScaledInverseChi2(df=n - 1, s2=ss / n).interval(0.95))
        ),
        "You gave $SS$ as the scale `s2`. Divide it by $n - 1$ first.": (
            lambda n, ss: np.sqrt(ScaledInverseChi2(df=n - 1, s2=ss).interval(0.95))
        ),
        "That is the 90% interval. For 95%, leave 2.5% in each tail.": (
            lambda n, ss: np.sqrt(ScaledInverseChi2(df=n - 1, s2=ss / (n - 1)).interval(0.9))
        ),
        "You divided the sample variance by the quantiles. Divide $SS$ by them.": (
            lambda n, ss: _from_quantiles(n, ss / (n - 1))
        ),
        r"That is the approximation from (a). Exactly, $SS/\sigma^2$ is chi-squared.": (
            lambda n, ss: approximate_sigma(n, ss)
        ),
        r"You divided $\sqrt{SS}$ by the quantiles. Take the square root *after* you divide.": (
            lambda n, ss: _from_quantiles(n, ss) ** 2 / ss**0.5
        ),
    },
)
def exact_sigma(n: int, ss: float) -> Numbers:
    r"""As in lesson 7, the posterior of $SS/\sigma^2$ is $\chi^2_{<<n - 1>>}$. Its 97.5% and 2.5%
    quantiles are <<chi2[0]>> and <<chi2[1]>>.

    $$\begin{aligned}
    \sqrt{<<ss>>/<<chi2[0]>>} &= <<exact_sigma[0] | places(2)>> \\
    \sqrt{<<ss>>/<<chi2[1]>>} &= <<exact_sigma[1] | places(2)>>
    \end{aligned}$$

    Both ends are higher than in (a). With so few pins, the approximation makes the lathe look
    steadier than we know it to be.
    """
    return np.sqrt(ScaledInverseChi2(df=n - 1, s2=ss / (n - 1)).interval(0.95))


ellipse = Exercise(
    "tilted-ellipse",
    lesson=8,
    title="A tilted ellipse",
    question=r"""
        At the mode of a log posterior $L(\alpha, \beta)$ you find

        $$\begin{aligned}
        \partial^2 L/\partial\alpha^2 &= -<<i11>>, \\
        \partial^2 L/\partial\alpha\,\partial\beta &= <<mixed>>, \\
        \partial^2 L/\partial\beta^2 &= -<<i22>>.
        \end{aligned}$$
    """,
    numbers={"i11": range(8, 17), "mixed": [-7, -6, -5, -4, 4, 5, 6, 7], "i22": range(3, 8)},
    require=lambda i11, mixed, i22: 0.4 < mixed**2 / (i11 * i22) < 0.9,
    hints=[
        "Change every sign to get the information matrix. The covariance matrix is its inverse.",
        "Use `np.linalg.inv`. The variances are on the diagonal, and the covariance is off it.",
    ],
)


@ellipse.several(
    r"Find the approximate posterior standard deviations of $\alpha$ and $\beta$.",
    decimals=3,
    quantity="sd",
    working=lambda i11, mixed, i22: {"det": i11 * i22 - mixed**2},
    mistakes={
        "You inverted each diagonal entry alone. That gives each sd as if the other parameter "
        "were known. Invert the whole matrix.": lambda i11, i22: [i11**-0.5, i22**-0.5],
        "Those are the variances. Take their square roots.": (
            lambda i11, mixed, i22: np.array([i22, i11]) / (i11 * i22 - mixed**2)
        ),
        "You did not invert the matrix. The variances are on the diagonal of its inverse.": (
            lambda i11, i22: np.sqrt([i11, i22])
        ),
        "You took 1 over each diagonal entry. Invert the whole matrix, then take square roots.": (
            lambda i11, i22: [1 / i11, 1 / i22]
        ),
        "The determinant is $I_{11}I_{22} - I_{12}^2$. You added the square.": (
            lambda i11, mixed, i22: np.sqrt(np.array([i22, i11]) / (i11 * i22 + mixed**2))
        ),
        "The determinant is $I_{11}I_{22} - I_{12}^2$. You did not square $I_{12}$.": (
            lambda i11, mixed, i22: np.sqrt(np.array([i22, i11]) / (i11 * i22 - abs(mixed)))
        ),
        "Change every sign before you invert. Then take the square roots of the diagonal.": (
            lambda i11, mixed, i22: -np.array([i22, i11]) / (i11 * i22 - mixed**2)
        ),
        "You swapped the diagonal, but did not divide by the determinant.": (
            lambda i11, i22: np.sqrt([i22, i11])
        ),
    },
)
def ellipse_sds(i11: float, mixed: float, i22: float) -> Numbers:
    r"""Change every sign to get the information matrix, and find its determinant.

    $$\begin{aligned}
    I &= \begin{pmatrix} <<i11>> & <<-mixed>> \\ <<-mixed>> & <<i22>> \end{pmatrix} \\
    \det I &= <<i11>> \times <<i22>> - <<-mixed>>^2 = <<det>> \\
    I^{-1} &= \frac{1}{<<det>>}
    \begin{pmatrix} <<i22>> & <<mixed>> \\ <<mixed>> & <<i11>> \end{pmatrix}
    \end{aligned}$$

    The variances are on the diagonal of $I^{-1}$.

    $$\begin{aligned}
    \text{sd of } \alpha &= \sqrt{<<i22>>/<<det>>} = <<ellipse_sds[0]>> \\
    \text{sd of } \beta &= \sqrt{<<i11>>/<<det>>} = <<ellipse_sds[1]>>
    \end{aligned}$$

    Each is larger than it would be if the other parameter were known.
    """
    information = np.array([[i11, -mixed], [-mixed, i22]])
    return np.sqrt(np.diag(np.linalg.inv(information)))


@ellipse.choice(
    r"You now learn that $\alpha$ is exactly one standard deviation above its mode. In this "
    r"approximation, what happens to your distribution for $\beta$?",
    options={
        "It moves up and widens": "Learning one parameter of a normal never widens the other.",
        "It moves up and narrows": "Mind the signs: changing them and inverting both flip the "
        "off-diagonal entry.",
        "It stays just as it was": "That needs a mixed derivative of zero. This ellipse is tilted.",
        "It moves down and narrows": "Mind the signs: the covariance has the same sign as the "
        "mixed derivative of $L$.",
    },
)
def ellipse_tilt(mixed: float) -> str:
    r"""The covariance is the entry of $I^{-1}$ off the diagonal,
    $<<mixed>>/<<i11 * i22 - mixed**2>>$.
    <% if mixed > 0 %>It is positive, so a high $\alpha$ goes with a high $\beta$: the distribution
    moves up.<% else %>It is negative, so a high $\alpha$ goes with a low $\beta$: the distribution
    moves down.<% endif %>

    It also narrows. With $\alpha$ known, the variance of $\beta$ falls from
    <<(i11 / (i11 * i22 - mixed**2)) | sig(3)>> to $1/I_{22} = <<(1 / i22) | sig(3)>>$.
    """
    return "B" if mixed > 0 else "D"


beetles = Exercise(
    "beetles-and-doses",
    lesson=8,
    optional=True,
    title="A bioassay of your own",
    question=r"""
        An insecticide is tried on four groups of <<n>> beetles, at log doses $x$ = <<doses>>. The
        numbers killed are <<killed>>. The log odds of death are $\alpha + \beta x$, and the prior
        on $(\alpha, \beta)$ is flat.
    """,
    numbers={
        "n": [8, 9, 10],
        "doses": (0, 1, 2, 3),
        "killed": lambda rng, n: rng.integers([1, 2, 4, n - 2], [3, 5, 7, n]),
        "x": [3.5, 4],
    },
    hints=[
        r"A group adds $y\phi - n\log(1 + e^\phi)$ to the log posterior, with "
        r"$\phi = \alpha + \beta x$. Hand the sum to `laplace`.",
        "`rng.multivariate_normal(fit.mode, fit.cov, 100_000)` gives the pairs. Turn each into a "
        "probability with `scipy.special.expit`, and only then average.",
    ],
)


def log_beetles(point: Array, n: int, doses: Array, killed: Array) -> Numbers:
    alpha, beta = point
    phi = alpha + beta * doses
    return np.sum(killed * phi - n * np.logaddexp(0, phi))


def beetle_fit(n: int, doses: Array, killed: Array) -> Laplace:
    return laplace(lambda point: log_beetles(point, n, doses, killed), start=[0, 1])


@functools.cache
def _fit_once(n: int, doses: tuple[float, ...], killed: tuple[float, ...]) -> Laplace:
    return beetle_fit(n, np.array(doses), np.array(killed))


def _fit(n: int, doses: Array, killed: Array) -> Laplace:
    """All the wrong answers of a variant share one search for the mode."""
    return _fit_once(n, tuple(doses), tuple(killed))


def _slope_with(fit: Laplace, sd: Callable[[Array], float]) -> Normal:
    """The slope's mode, with the sd that a student reads from the covariance matrix."""
    return Normal(mean=fit.mode[1], sd=sd(fit.cov))


@beetles.distribution(
    r"Find the distribution of the slope $\beta$ under the normal approximation at the mode.",
    decimals=2,
    working=lambda n, doses, killed: {"fit": _fit(n, doses, killed)},
    mistakes={
        "The mode is right, but you gave the variance where `sd=` belongs.": (
            lambda n, doses, killed: _slope_with(_fit(n, doses, killed), lambda cov: cov[1, 1])
        ),
        r"That is the intercept $\alpha$. The slope is the second parameter.": (
            lambda n, doses, killed: _fit(n, doses, killed).marginal(0)
        ),
        r"That sd is $1/\sqrt{I_{22}}$, as if $\alpha$ were known. Invert the whole matrix.": (
            lambda n, doses, killed: _slope_with(
                _fit(n, doses, killed), lambda cov: np.linalg.inv(cov)[1, 1] ** -0.5
            )
        ),
        "The mode is right, but that sd is the intercept's. The slope's is the second.": (
            lambda n, doses, killed: _slope_with(
                _fit(n, doses, killed), lambda cov: cov[0, 0] ** 0.5
            )
        ),
        "You used the fractions killed, as if each group were one beetle. Use the counts.": (
            lambda n, doses, killed: _fit(1, doses, killed / n).marginal(1)
        ),
    },
)
def beetle_slope(n: int, doses: Array, killed: Array) -> Normal:
    r"""Every group has both deaths and survivors, so the posterior is proper. With
    $\phi_i = \alpha + \beta x_i$, its logarithm is

    $$L = \sum_i \left[y_i\phi_i - <<n>>\log(1 + e^{\phi_i})\right].$$

    `laplace` finds the mode, $\alpha = <<fit.mode[0] | places(3)>>$ and
    $\beta = <<fit.mode[1] | places(3)>>$, and the covariance matrix

    $$\begin{pmatrix}
    <<fit.cov[0, 0] | places(4)>> & <<fit.cov[0, 1] | places(4)>> \\
    <<fit.cov[1, 0] | places(4)>> & <<fit.cov[1, 1] | places(4)>>
    \end{pmatrix}.$$

    The slope is the second parameter. So it is approximately normal, with mean
    <<beetle_slope.mean | places(2)>> and standard deviation
    $\sqrt{<<fit.cov[1, 1] | places(4)>>} = <<beetle_slope.sd | places(2)>>$.
    """
    return beetle_fit(n, doses, killed).marginal(1)


def _log_odds(fit: Laplace, x: float, kept: Numbers = 1) -> Numbers:
    """Evenly spaced quantiles of the log odds at x, which stand for endless draws.

    The covariance matrix is multiplied by `kept`, to follow a student who changes it.
    """
    line = np.array([1, x])
    z = scipy.special.ndtri(np.linspace(0.0005, 0.9995, 1000))
    return line @ fit.mode + np.sqrt(line @ (fit.cov * kept) @ line) * z


def _mean_risk(n: int, doses: Array, killed: Array, x: float, kept: Numbers = 1) -> Numbers:
    return scipy.special.expit(_log_odds(_fit(n, doses, killed), x, kept)).mean()


def _risk_from_information(n: int, doses: Array, killed: Array, x: float) -> Numbers:
    cov = _fit(n, doses, killed).cov
    return _mean_risk(n, doses, killed, x, kept=np.linalg.inv(cov) / cov)


def simulate_risk(n: int, doses: Array, killed: Array, x: float) -> Numbers:
    fit = beetle_fit(n, doses, killed)
    alpha, beta = np.random.default_rng(8).multivariate_normal(fit.mode, fit.cov, 100_000).T
    return scipy.special.expit(alpha + beta * x).mean()


@beetles.number(
    r"Draw 100,000 pairs $(\alpha, \beta)$ from the approximation, and so estimate the posterior "
    "mean of the probability of death at $x = <<x>>$.",
    within=0.002,
    quantity="probability",
    simulation=simulate_risk,
    working=lambda n, doses, killed: {"mode": _fit(n, doses, killed).mode},
    mistakes={
        "That is the probability at the mode. Work it out for every draw, and then average.": (
            lambda n, doses, killed, x: _mean_risk(n, doses, killed, x, kept=0)
        ),
        r"You drew $\alpha$ and $\beta$ independently. Their covariance matters too.": (
            lambda n, doses, killed, x: _mean_risk(n, doses, killed, x, kept=np.eye(2))
        ),
        r"You kept $\alpha$ at its mode, and drew only $\beta$. Draw them together.": (
            lambda n, doses, killed, x: _mean_risk(n, doses, killed, x, kept=np.diag([0, 1]))
        ),
        "That is the mean of the log odds. Turn each draw into a probability first.": (
            lambda n, doses, killed, x: np.mean(_log_odds(_fit(n, doses, killed), x))
        ),
        "You drew with the information matrix. The covariance matrix is its inverse.": (
            _risk_from_information
        ),
        r"You kept $\beta$ at its mode, and drew only $\alpha$. Draw them together.": (
            never_passes(
                lambda n, doses, killed, x: _mean_risk(n, doses, killed, x, kept=np.diag([1, 0]))
            )
        ),
    },
)
def beetle_risk(n: int, doses: Array, killed: Array, x: float) -> Numbers:
    r"""Draw the pairs with the mode and the covariance matrix from (a). For each pair, find

    $$\theta = \frac{1}{1 + e^{-(\alpha + <<x>>\beta)}}.$$

    The average of these values is about <<beetle_risk | places(3)>>.

    At the mode alone the log odds are <<(mode[0] + mode[1] * x) | places(3)>>, and
    $\theta = <<(1 / (1 + exp(-mode[0] - mode[1] * x))) | places(3)>>$. The average is lower,
    because a probability near 1 has more room to fall than to rise.
    """
    return _mean_risk(n, doses, killed, x)


report = Exercise(
    "negative-variance-report",
    lesson=8,
    optional=True,
    title="An awkward interval",
    question="""
        From five normal measurements, a colleague finds the mode and curvature of the posterior
        and reports a 95% interval for the variance σ² of −0.2 to 8.2. "Bayes' rule gives a
        negative variance," he says, "so it cannot be valid for small samples."
    """,
    hints=[
        "Which step made a negative value possible: Bayes' rule, or something done after it?",
        "Think of the shape of the exact posterior of σ², and of a scale that has no boundary.",
    ],
)
report.written(
    "Say in three or four sentences what has gone wrong, which other part of his interval you "
    "distrust, and what he should do.",
    model="""
        Bayes' rule is exact at any sample size, and the exact posterior gives negative variances
        no probability. The fault lies with the normal approximation, which is symmetric, while
        this posterior has a boundary at zero and a long right tail. That tail also makes his upper
        end far too low, which is the more dangerous error because it looks reasonable. He should
        use the exact scaled inverse chi-squared posterior or, failing that, approximate on the
        log σ scale and transform the ends back.
    """,
)
