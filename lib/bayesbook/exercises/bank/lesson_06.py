"""Lesson 06: the beta prior, and one-sided tests of a proportion."""

import numpy as np
import scipy

from bayesbook import Beta, Exercise, Normal, between
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Numbers

seeds = Exercise(
    "two-trays-of-seeds",
    lesson=6,
    title="Two trays of seeds",
    question=r"""
        A gardener's prior for the proportion $\pi$ of some old seeds that will sprout is
        $\text{Beta}(<<a>>, <<b>>)$. She sows two trays in the same conditions. In the first,
        <<y1>> of <<n1>> sprout; in the second, <<y2>> of <<n2>>.
    """,
    numbers={
        "a": range(4, 9),
        "b": [2, 3],
        "n1": [12, 15, 16],
        "y1": range(3, 8),
        "n2": [20, 24],
        "y2": range(6, 12),
    },
    hints=[
        "Count the seeds that sprouted, and those that did not, over both trays.",
        r"Give (a) as `Beta(a, b)`. The chance for one more seed is $\pi$, averaged over the "
        "posterior.",
    ],
)


@seeds.distribution(
    r"What is her posterior for $\pi$ after both trays?",
    exact=True,
    mistakes={
        "You added all the seeds sown to $b$. It takes only those that failed.": (
            lambda a, b, y1, y2, n1, n2: Beta(a + y1 + y2, b + n1 + n2)
        ),
        r"Those are the powers of $\pi$ and $1 - \pi$. Each parameter is its power plus one.": (
            lambda a, b, y1, y2, n1, n2: Beta(a + y1 + y2 - 1, b + n1 + n2 - y1 - y2 - 1)
        ),
        "You added the prior once for each tray. It counts only once.": (
            lambda a, b, y1, y2, n1, n2: Beta(2 * a + y1 + y2, 2 * b + n1 + n2 - y1 - y2)
        ),
        "Those are the data alone. Add the prior's parameters to them.": (
            lambda y1, y2, n1, n2: Beta(y1 + y2, n1 + n2 - y1 - y2)
        ),
        r"You used the flat prior. Hers is $\text{Beta}(<<a>>, <<b>>)$.": (
            lambda y1, y2, n1, n2: Beta(1 + y1 + y2, 1 + n1 + n2 - y1 - y2)
        ),
        "That is her posterior after the first tray. Add the second tray too.": (
            lambda a, b, y1, n1: Beta(a + y1, b + n1 - y1)
        ),
        "That uses the second tray only. Start it from the posterior after the first.": (
            lambda a, b, y2, n2: Beta(a + y2, b + n2 - y2)
        ),
        "You swapped the counts. The seeds that sprouted are added to $a$.": (
            lambda a, b, y1, y2, n1, n2: Beta(a + n1 + n2 - y1 - y2, b + y1 + y2)
        ),
        "You updated $a$ but not $b$. Add the seeds that did not sprout to $b$.": (
            lambda a, b, y1, y2: Beta(a + y1 + y2, b)
        ),
    },
)
def sprouting(a: int, b: int, y1: int, n1: int, y2: int, n2: int) -> Beta:
    r"""Over both trays, $<<y1>> + <<y2>> = <<y1 + y2>>$ seeds sprouted, and
    $<<n1 - y1>> + <<n2 - y2>> = <<n1 + n2 - y1 - y2>>$ did not. Add the successes to $a$, and the
    failures to $b$.

    $$\begin{aligned}
    a_* &= <<a>> + <<y1 + y2>> = <<a + y1 + y2>> \\
    b_* &= <<b>> + <<n1 + n2 - y1 - y2>> = <<b + n1 + n2 - y1 - y2>>
    \end{aligned}$$

    Her posterior is $\text{Beta}(<<sprouting.a>>, <<sprouting.b>>)$. Updating one tray at a time
    gives the same sums.
    """
    return Beta(a + y1 + y2, b + (n1 - y1) + (n2 - y2))


@seeds.number(
    "She finds one more seed in the packet. What is the probability that it will sprout?",
    decimals=3,
    quantity="probability",
    mistakes={
        "That is the share that sprouted in the trays. Her imaginary seeds count too.": (
            lambda y1, y2, n1, n2: (y1 + y2) / (n1 + n2)
        ),
        "That is the posterior's mode. A prediction averages over the posterior: use its mean.": (
            lambda sprouting: sprouting.mode
        ),
        "That is the prior mean. Use the posterior, which includes the trays.": (
            lambda a, b: a / (a + b)
        ),
        "You counted the new seed as a success. Its result is not known yet.": (
            lambda sprouting: (sprouting.a + 1) / (sprouting.a + sprouting.b + 1)
        ),
        "You added the new seed to the total. Use the posterior from (a) as it is.": (
            lambda sprouting: sprouting.a / (sprouting.a + sprouting.b + 1)
        ),
        r"That is $P(\pi > 1/2)$. The probability for one seed is the posterior mean of $\pi$.": (
            lambda sprouting: sprouting.sf(0.5)
        ),
        "You divided by the real seeds only. The total is $a + b$ of the posterior.": (
            lambda sprouting, n1, n2: sprouting.a / (n1 + n2)
        ),
    },
)
def next_seed(sprouting: Beta) -> float:
    r"""If she knew $\pi$, the probability would be $\pi$. She does not, so she averages $\pi$ over
    her posterior. That average is the posterior mean.

    $$\frac{a_*}{a_* + b_*} = \frac{<<sprouting.a>>}{<<sprouting.a>> + <<sprouting.b>>}
    = <<next_seed>>$$

    The seed sprouts with probability <<next_seed | places(3)>>.
    """
    return sprouting.a / (sprouting.a + sprouting.b)


matching = Exercise(
    "beta-from-mean-and-sd",
    lesson=6,
    optional=True,
    title="About 30%, plus or minus 10",
    question=r"""
        Few experts can tell you $a$ and $b$. They say "about 30%, plus or minus 10 points". You
        want to turn such a mean and standard deviation into a beta prior.
    """,
    hints=[
        "Find the prior's worth, $n_0 = a + b$, first. The mean then says how to split it.",
        r"The variance of a beta is $\text{mean} \times (1 - \text{mean})/(n_0 + 1)$.",
    ],
)


def _split(mean: float, worth: float) -> list[float]:
    return [mean * worth, (1 - mean) * worth]


@matching.function(
    "Write a function that returns the list `[a, b]` for the beta with this mean and sd.",
    decimals=2,
    example={"mean": 0.3, "sd": 0.1},
    inputs={"mean": between(0.15, 0.85, 0.05), "sd": between(0.03, 0.11, 0.01)},
    quantity="other",
    mistakes={
        "Your prior is worth one trial too many. The variance is divided by $a + b + 1$.": (
            lambda mean, sd: _split(mean, mean * (1 - mean) / sd**2)
        ),
        "You used the standard deviation where the variance belongs. Square it.": (
            lambda mean, sd: _split(mean, mean * (1 - mean) / sd - 1)
        ),
        "You swapped the two. It is $a$ that counts the successes.": (
            lambda mean, sd: _split(1 - mean, mean * (1 - mean) / sd**2 - 1)
        ),
        "You added 1 where you should subtract it. The formula gives $n_0 + 1$.": (
            lambda mean, sd: _split(mean, mean * (1 - mean) / sd**2 + 1)
        ),
        "You subtracted 1 from each of $a$ and $b$. Subtract it once from $n_0$, then split.": (
            lambda mean, sd: np.subtract(_split(mean, mean * (1 - mean) / sd**2), 1)
        ),
        "Your $a$ is right, but the second number is $n_0 = a + b$. Take $a$ away from it.": (
            lambda mean, sd: np.cumsum(_split(mean, mean * (1 - mean) / sd**2 - 1))
        ),
        "You rounded to whole numbers. The parameters of a beta need not be whole.": (
            lambda mean, sd: np.round(_split(mean, mean * (1 - mean) / sd**2 - 1))
        ),
        "You left out a factor. "
        r"The variance is $\text{mean} \times (1 - \text{mean})/(n_0 + 1)$.": (
            lambda mean, sd: _split(mean, mean / sd**2 - 1)
        ),
        r"You took $1/\text{sd}^2$ for the prior's worth. "
        "Solve the beta's variance for $a + b$.": (lambda mean, sd: _split(mean, 1 / sd**2)),
    },
)
def beta_parameters(mean: float, sd: float) -> list[float]:
    r"""With mean $m$ and $n_0 = a + b$, a beta has variance $m(1 - m)/(n_0 + 1)$. Solve for $n_0$,
    and then split it by the mean. With the example's numbers:

    $$\begin{aligned}
    n_0 &= \frac{m(1 - m)}{\text{sd}^2} - 1 \\[6pt]
    &= \frac{0.3 \times 0.7}{0.1^2} - 1 = 20 \\
    a &= m\,n_0 = 0.3 \times 20 = 6 \\
    b &= (1 - m)\,n_0 = 0.7 \times 20 = 14
    \end{aligned}$$

    The expert's opinion is worth 20 trials, of which 6 were successes.
    """
    n0 = mean * (1 - mean) / sd**2 - 1
    return [mean * n0, (1 - mean) * n0]


def normal_twin(post: Beta) -> Normal:
    return Normal(mean=post.mean, sd=post.sd)


def _table_cdf(post: Beta | Normal, bound: float, places: int = 12) -> Numbers:
    """As read from a printed table, with the mean and sd written to so many places."""
    z = (bound - round(post.mean, places)) / round(post.sd, places)
    return Normal(mean=0, sd=1).cdf(round(z, 2))


def _z(post: Beta, bound: float) -> float:
    return (bound - post.mean) / post.sd


def _at_least(y: int, n: int, rate: float) -> Numbers:
    return scipy.special.bdtrc(y - 1, n, rate)


valves = Exercise(
    "leaking-valves",
    lesson=6,
    optional=True,
    title="When the approximation misleads",
    question=r"""
        A maker wants to show that fewer than <<percent>>% of its valves leak. Of <<n>> valves
        tested, the number that leak is <<y>>. The prior for the proportion $\pi$ that leak is
        $\text{Beta}(1, 1)$, and the test is of $H_0: \pi \ge <<percent / 100>>$ at the 5% level.
    """,
    numbers={"percent": range(4, 13), "y": [0, 1, 2], "n": range(25, 130)},
    require=lambda exact_null, rough_null: 0.052 < exact_null < 0.075 and rough_null < 0.047,
    hints=[
        "A leak is the 'success' here. On which side of the bound does this null hypothesis lie?",
        "`.sf(x)` is the area to the right of x. For (b), make a `Normal` from the posterior's "
        "`.mean` and `.sd`.",
    ],
)


@valves.number(
    "Find the exact posterior probability of $H_0$.",
    decimals=3,
    quantity="tail probability",
    mistakes={
        "That is the probability of $H_1$. This null hypothesis is the *upper* tail.": (
            lambda y, n, percent: Beta(1 + y, 1 + n - y).cdf(percent / 100)
        ),
        "That is the normal approximation. This part asks for the area under the beta itself.": (
            lambda y, n, percent: normal_twin(Beta(1 + y, 1 + n - y)).sf(percent / 100)
        ),
        "You left out the prior. Add 1 to each of the two counts.": (
            lambda y, n, percent: Beta(y, n - y).sf(percent / 100)
        ),
        "You added all <<n>> valves to $b$. Add only those that did not leak.": never_passes(
            lambda y, n, percent: Beta(1 + y, 1 + n).sf(percent / 100)
        ),
        "That is the p-value of the binomial test, not an area under the posterior.": (
            lambda y, n, percent: scipy.special.bdtr(y, n, percent / 100)
        ),
        "You took the area above the level, 0.05. Take it above <<percent / 100>>.": (
            lambda y, n: Beta(1 + y, 1 + n - y).sf(0.05)
        ),
        "That is the height of the density. You need the area to the right: `.sf`.": (
            lambda y, n, percent: Beta(1 + y, 1 + n - y).pdf(percent / 100)
        ),
        "That is the posterior mean. You need the area to the right of <<percent / 100>>.": (
            lambda y, n: (1 + y) / (2 + n)
        ),
        "You swapped the counts. "
        r"$\pi$ is the proportion that leak, so the leaks are added to $a$.": (
            lambda y, n, percent: Beta(1 + n - y, 1 + y).sf(percent / 100)
        ),
    },
)
def exact_null(y: int, n: int, percent: float) -> Numbers:
    r"""Here a "success" is a leak. Add the leaks to $a$, and the sound valves to $b$.

    $$\begin{aligned}
    a_* &= 1 + <<y>> = <<1 + y>> \\
    b_* &= 1 + <<n - y>> = <<1 + n - y>>
    \end{aligned}$$

    $H_0$ says that $\pi$ is *at least* <<percent / 100>>. So its probability is the area to the
    right, `Beta(<<1 + y>>, <<1 + n - y>>).sf(<<percent / 100>>)`, which is <<exact_null>>. That
    is above 0.05, so the exact test does not reject $H_0$.
    """
    return Beta(1 + y, 1 + n - y).sf(percent / 100)


def _z_test(y: int, n: int, rate: float) -> Numbers:
    """The classical upper tail, with the standard error that the null hypothesis gives."""
    return Normal(mean=rate, sd=np.sqrt(rate * (1 - rate) / n)).sf(y / n)


@valves.number(
    "Find it again from the normal distribution with the posterior's mean and variance.",
    decimals=3,
    also=[
        lambda y, n, percent: 1 - _table_cdf(Beta(1 + y, 1 + n - y), percent / 100),
        lambda y, n, percent: 1 - _table_cdf(Beta(1 + y, 1 + n - y), percent / 100, places=4),
    ],
    quantity="tail probability",
    working=lambda y, n: {"post": Beta(1 + y, 1 + n - y)},
    mistakes={
        "That is the normal's area below the bound. The null hypothesis lies above it.": (
            lambda y, n, percent: normal_twin(Beta(1 + y, 1 + n - y)).cdf(percent / 100)
        ),
        "That is the exact area again. This part asks for the area under the normal curve.": (
            lambda y, n, percent: Beta(1 + y, 1 + n - y).sf(percent / 100)
        ),
        "That is $z$. Now find the area to its right under the standard normal curve.": (
            lambda y, n, percent: _z(Beta(1 + y, 1 + n - y), percent / 100)
        ),
        "You centred the normal on the sample's proportion. Use the posterior mean.": (
            lambda y, n, percent: Normal(mean=y / n, sd=Beta(1 + y, 1 + n - y).sd).sf(percent / 100)
        ),
        "That is the classical $z$ test. Use the mean and variance of the posterior.": (
            lambda y, n, percent: _z_test(n - y, n, 1 - percent / 100)
        ),
        "You used $y/n$ and its standard error. Use the posterior's mean and sd.": (
            lambda y, n, percent: Normal(mean=y / n, sd=np.sqrt(y * (n - y) / n**3)).sf(
                percent / 100
            )
        ),
        "You used the standard error at the bound, <<percent / 100>>. "
        "Use the posterior's own sd.": (
            lambda y, n, percent: Normal(
                mean=(1 + y) / (2 + n), sd=np.sqrt(percent * (100 - percent) / n) / 100
            ).sf(percent / 100)
        ),
        "You used the posterior's variance as its standard deviation. Take the square root.": (
            lambda y, n, percent: Normal(
                mean=(1 + y) / (2 + n), sd=Beta(1 + y, 1 + n - y).variance
            ).sf(percent / 100)
        ),
    },
)
def rough_null(y: int, n: int, percent: float) -> Numbers:
    r"""Find the posterior's mean and standard deviation. Then standardise, and take the area to the
    right.

    $$\begin{aligned}
    \text{mean} &= <<post.a>>/<<n + 2>> = <<post.mean>> \\
    \text{sd} &= \sqrt{\frac{<<post.a>> \times <<post.b>>}{<<n + 2>>^2 \times <<n + 3>>}}
    = <<post.sd>> \\
    z &= \frac{<<percent / 100>> - <<post.mean>>}{<<post.sd>>} \\
    &= <<(percent / 100 - post.mean) / post.sd>> \\
    1 - \Phi(z) &= <<rough_null>>
    \end{aligned}$$

    This is below 0.05, so the approximation rejects $H_0$. The exact test does not.
    """
    post = Beta(1 + y, 1 + n - y)
    return Normal(mean=post.mean, sd=post.sd).sf(percent / 100)


@valves.choice(
    "Why do the two differ?",
    options={
        "The normal has the right mean but too small a variance": (
            "It was built to have exactly the posterior's variance. What differs is the shape."
        ),
        "The normal leaves out what the prior contributes": (
            "Its mean and variance are the posterior's, so the prior is in both."
        ),
        "The beta is skewed, with a long tail to the right": "",
        "The beta is skewed, with a long tail to the left": (
            "With so few leaks the posterior is close to zero, so its left tail is short."
        ),
    },
)
def why_they_differ() -> str:
    r"""With so few leaks, $a_* = <<1 + y>>$ is small. The posterior cannot go below zero,
    so its left tail is short and its right tail is long. The symmetric normal has too little
    area far to the right: <<rough_null | places(3)>> in place of <<exact_null | places(3)>>. The
    approximation needs *both* parameters to be large. Many valves are not enough.
    """
    return "C"


run = Exercise(
    "unbroken-run",
    lesson=6,
    optional=True,
    title="An unbroken run",
    question=r"""
        A standby generator must be shown to start with probability $\pi$ above <<bound>>. The
        engineer's prior is $\text{Beta}(<<a>>, 1)$. She will try it again and again, and hopes
        to reject $H_0: \pi \le <<bound>>$ at the <<level>>% level. Suppose that it never fails.
    """,
    numbers={"bound": between(0.9, 0.98, 0.005), "a": range(2, 9), "level": [1, 2, 10]},
    # Keep clear of a whole number, where rounding the logarithms could change the answer.
    require=lambda bound, level: 0.15 < (np.log(level / 100) / np.log(bound)) % 1 < 0.85,
    hints=[
        r"After $n$ successes and no failure the density is a plain power of $\pi$. Sketch it, and "
        "integrate it. Or try values of $n$ in a loop.",
        r"$\text{Beta}(k, 1)$ has $P(\pi \le x) = x^k$. For (b), where is its density highest?",
    ],
)


@run.number(
    "What is the smallest number of trials that will do?",
    exact=True,
    quantity="count",
    working=lambda bound, level: {"total": np.log(level / 100) / np.log(bound)},
    mistakes={
        "That is the number of successes in all. Her prior supplies <<a>> of them.": (
            lambda bound, level: np.ceil(np.log(level / 100) / np.log(bound))
        ),
        "One short: after that many, the probability of $H_0$ is still just above the level.": (
            lambda bound, level, a: np.floor(np.log(level / 100) / np.log(bound)) - a
        ),
        "You used a level of 5%. Her level is <<level>>%.": (
            lambda bound, a: np.ceil(np.log(0.05) / np.log(bound)) - a
        ),
        "You added the prior's <<a>> successes. She already has them, so subtract them.": (
            lambda bound, level, a: np.ceil(np.log(level / 100) / np.log(bound)) + a
        ),
        r"You used the flat prior. Hers is $\text{Beta}(<<a>>, 1)$.": (
            lambda bound, level: np.ceil(np.log(level / 100) / np.log(bound)) - 1
        ),
        "You halved the level. This test is one-sided, so the whole <<level>>% is in one tail.": (
            lambda bound, level, a: np.ceil(np.log(level / 200) / np.log(bound)) - a
        ),
        "That is the bound on $n$. Trials come in whole numbers, so round it up.": (
            lambda bound, level, a: round(np.log(level / 100) / np.log(bound) - a, 2)
        ),
    },
)
def trials_needed(bound: float, a: int, level: float) -> int:
    r"""After $n$ successes and no failure, the posterior is $\text{Beta}(<<a>> + n, 1)$.
    Its area to the left of $x$ is $x^{<<a>> + n}$. Take logarithms. The logarithm of <<bound>> is
    negative, so dividing by it reverses the inequality.

    $$\begin{aligned}
    <<bound>>^{<<a>> + n} &< <<level / 100>> \\
    <<a>> + n &> \frac{\log <<level / 100>>}{\log <<bound>>} = <<total>> \\
    n &> <<total - a>>
    \end{aligned}$$

    Round up. She needs <<trials_needed>> trials without a failure.
    """
    return int(np.ceil(np.log(level / 100) / np.log(bound))) - a


@run.several(
    r"After that many trials, what is the *shortest* 95% credible interval for $\pi$?",
    decimals=3,
    quantity="interval",
    mistakes={
        "That interval has equal tails. It leaves out the most plausible values, next to 1.": (
            lambda trials_needed, a: Beta(a + trials_needed, 1).interval(0.95)
        ),
        "You left out <<level>>%, the level of the test. A 95% interval leaves out 5%.": (
            lambda bound: [bound, 1]
        ),
        "You left out the lowest 95% and kept the rest. Leave out the lowest 5%.": (
            lambda trials_needed, a: [0.95 ** (1 / (a + trials_needed)), 1]
        ),
        "You left out the highest 5%, where the density is greatest. Leave out the lowest 5%.": (
            lambda trials_needed, a: [0, 0.95 ** (1 / (a + trials_needed))]
        ),
        "That is mean ± 1.96 sd. This posterior is far from normal: use its exact area, $x^k$.": (
            lambda trials_needed, a: normal_twin(Beta(a + trials_needed, 1)).interval(0.95)
        ),
        "You left out the prior. Add its <<a>> successes to the trials.": never_passes(
            lambda trials_needed: [0.05 ** (1 / trials_needed), 1]
        ),
        "You left out only 2.5% at the bottom. Nothing is left out at the top, so leave out 5%.": (
            lambda trials_needed, a: [0.025 ** (1 / (a + trials_needed)), 1]
        ),
        "That is the prior's interval. Add the trials to its first parameter.": (
            lambda a: [0.05 ** (1 / a), 1]
        ),
    },
)
def shortest(trials_needed: int, a: int) -> list[float]:
    r"""The posterior is $\text{Beta}(<<a + trials_needed>>, 1)$. Its density rises all the way
    to 1, so the shortest interval ends at 1. The whole 5% lies below its lower end $x$.

    $$\begin{aligned}
    x^{<<a + trials_needed>>} &= 0.05 \\
    x &= 0.05^{1/<<a + trials_needed>>} = <<shortest[0]>>
    \end{aligned}$$

    With probability 95%, $\pi$ is between <<shortest[0] | places(3)>> and 1.
    """
    return [0.05 ** (1 / (a + trials_needed)), 1]


def _report(y: int, _slip: int) -> list[str]:
    """What differs between reports. The lines after the mistake follow from it."""
    upper = r"$H_0: \pi \le 1/2$ against $\pi > 1/2$"
    lower = r"$H_0: \pi \ge 1/2$ against $\pi < 1/2$"
    return {
        1: [lower, rf"$P(Y \le {y})$", "above", "not rejected"],
        2: [upper, f"$P(Y > {y})$", "below", "rejected"],
        3: [upper, rf"$P(Y \ge {y})$", "below", "rejected"],
        4: [upper, rf"$P(Y \ge {y})$", "above", "shown to be true"],
    }[_slip]


taster = Exercise(
    "tea-taster",
    lesson=6,
    title="Find the mistake in the tasting",
    question=r"""
        A taster says that she can tell leaf tea from tea made with a bag. A coin decides how
        each of <<n>> cups is made, and she is right about <<y>>.
        A report of the binomial test says:

        1. With $\pi$ her chance of being right, we test <<lines[0]>>.
        2. The p-value is <<lines[1]>>, for a binomial $Y$ with $n = <<n>>$ and $\pi = 1/2$.
        3. That probability is <<lines[2]>> 0.05.
        4. So $H_0$ is <<lines[3]>> at the 5% level.
    """,
    numbers={
        "n": range(12, 46),
        "y": lambda n: int(np.ceil(n / 2 + 0.82 * n**0.5 - 0.5)),
        "_slip": varied([2, 1, 3, 4]),
        "lines": _report,
    },
    require=lambda n, y: _at_least(y + 1, n, 0.5) < 0.049 and _at_least(y, n, 0.5) > 0.052,
    hints=[
        "A p-value is the chance of doing at least as well as she did. Which counts are those?",
        "`stats.binom.sf(k, n, 0.5)`, from `scipy`, is $P(Y > k)$. Choose $k$ with care.",
    ],
)


@taster.choice(
    "Which line is the first to go wrong?",
    ordered=True,
    options={
        "Line 1": "Her claim is the alternative, and guessing belongs to the null. That is right.",
        "Line 2": "Line 2 has the correct tail for the hypotheses in line 1.",
        "Line 3": "Line 3 is true of the probability in line 2. Work it out, and see.",
        "Line 4": "Line 4 follows from line 3. The mistake comes earlier.",
    },
)
def tasting_slip(lines: list[str]) -> str:
    r"""<% if tasting_slip == "A" %>Line 1 has the hypotheses the wrong way round. Her claim,
    $\pi > 1/2$, must be the alternative. Then $H_0$ is $\pi \le 1/2$.
    <% elif tasting_slip == "B" %>Line 2 leaves out the result that was observed. A p-value is the
    probability of doing *at least* as well as she did, which is $P(Y \ge <<y>>)$. The report's
    $P(Y > <<y>>)$ starts at <<y + 1>>, so it is too small.
    <% elif tasting_slip == "C" %>Line 3 has the wrong value. $P(Y \ge <<y>>)$ is
    <<tasting_p | places(3)>>, which is above 0.05.
    <% else %>Line 4 claims too much. A p-value above 0.05 means that $H_0$ is *not rejected*.
    That does not show it to be true.
    <% endif %>
    """
    if r"\pi > 1/2" not in lines[0]:
        return "A"
    if r"\ge" not in lines[1]:
        return "B"
    return "C" if lines[2] == "below" else "D"


@taster.number(
    "Find the right p-value, from the binomial distribution itself.",
    decimals=3,
    quantity="one-sided p-value",
    working=lambda y, n: {"beyond": _at_least(y + 1, n, 0.5)},
    mistakes={
        "That is $P(Y > <<y>>)$, which leaves out the observed count.": (
            lambda y, n: _at_least(y + 1, n, 0.5)
        ),
        "That is the chance of exactly <<y>>. Add the chances of all the better results.": (
            lambda y, n: _at_least(y, n, 0.5) - _at_least(y + 1, n, 0.5)
        ),
        "That is a two-sided p-value. Only doing well counts in her favour.": (
            lambda y, n: 2 * _at_least(y, n, 0.5)
        ),
        r"That is $P(Y \le <<y>>)$. The p-value is for doing at least as well: $P(Y \ge <<y>>)$.": (
            lambda y, n: 1 - _at_least(y + 1, n, 0.5)
        ),
        "You started one too low, at <<y - 1>>. Start at <<y>>.": (
            lambda y, n: _at_least(y - 1, n, 0.5)
        ),
        "That is a normal approximation. Add up the binomial probabilities themselves.": (
            lambda y, n: _z_test(y, n, 0.5)
        ),
        "That is the posterior probability of $H_0$ with a flat prior. A p-value uses no prior.": (
            lambda y, n: Beta(1 + y, 1 + n - y).cdf(0.5)
        ),
        r"You used her observed rate for $\pi$. A p-value supposes that $\pi = 1/2$.": (
            lambda y, n: _at_least(y, n, y / n)
        ),
        "That is the share of cups that she got right, not the probability of doing so well.": (
            lambda y, n: y / n
        ),
    },
)
def tasting_p(y: int, n: int) -> Numbers:
    r"""The p-value is $P(Y \ge <<y>>)$ with $\pi = 1/2$. It includes the observed count.

    $$\begin{aligned}
    P(Y = <<y>>) &= \binom{<<n>>}{<<y>>} \left(\tfrac12\right)^{<<n>>} \\
    &= <<tasting_p - beyond>> \\
    P(Y > <<y>>) &= <<beyond>> \\
    P(Y \ge <<y>>) &= <<tasting_p>>
    \end{aligned}$$

    The p-value is above 0.05, so $H_0$ is *not* rejected. Without its first term it would be
    below 0.05.
    """
    return scipy.stats.binom.sf(y - 1, n, 0.5)


planning = Exercise(
    "power-by-simulation",
    lesson=6,
    optional=True,
    title="Is the poll large enough?",
    question=r"""
        A campaign wants to show that most of a large town supports a new cycle lane. It will ask
        <<n>> residents at random, use a $\text{Beta}(1, 1)$ prior, and reject
        $H_0: \pi \le 1/2$ if its exact posterior probability is below 5%. Suppose that the true
        support is <<support>>. Simulate 100,000 such polls.
    """,
    numbers={"n": range(40, 121, 5), "support": between(0.56, 0.64, 0.01)},
    hints=[
        "Draw all the polls at once: `y = rng.binomial(n, support, size=100_000)`.",
        "`stats.beta.cdf(0.5, a, b)`, from `scipy`, takes whole arrays for `a` and `b`. Find "
        "the share of its results that are below 0.05.",
    ],
)


def _votes_needed(n: int, level: float) -> int:
    y = np.arange(n + 1)
    return int(y[scipy.special.betainc(1 + y, 1 + n - y, 0.5) < level][0])


def _poll_power(n: int, support: float, level: float) -> Numbers:
    return _at_least(_votes_needed(n, level), n, support)


def _mean_null_probability(n: int, support: float) -> Numbers:
    y = np.arange(n + 1)
    return scipy.special.betainc(1 + y, 1 + n - y, 0.5) @ scipy.stats.binom.pmf(y, n, support)


def simulate_polls(n: int, support: float) -> Numbers:
    y = np.random.default_rng(1).binomial(n, support, size=100_000)
    null_probabilities = scipy.stats.beta.cdf(0.5, 1 + y, 1 + n - y)
    return np.mean(null_probabilities < 0.05)


@planning.number(
    "In what fraction of the polls is $H_0$ rejected?",
    within=0.007,
    quantity="probability",
    simulation=simulate_polls,
    working=lambda n: {"needed": _votes_needed(n, 0.05)},
    mistakes={
        "That is how often a majority of the sample is in favour. The test asks for much more.": (
            lambda n, support: _at_least(n // 2 + 1, n, support)
        ),
        "You drew the polls with a support of one half, and so found the rate of false alarms.": (
            lambda n: _poll_power(n, 0.5, 0.05)
        ),
        "That is the fraction in which $H_0$ is *not* rejected.": (
            lambda n, support: 1 - _poll_power(n, support, 0.05)
        ),
        "That is the power of a test that needs one more vote, such as the binomial test. Reject "
        "when the posterior probability of $H_0$ is below 0.05.": (
            lambda n, support: _at_least(_votes_needed(n, 0.05) + 1, n, support)
        ),
        "You used 2.5% in the tail. This test is one-sided, so it uses the whole 5%.": (
            lambda n, support: _poll_power(n, support, 0.025)
        ),
        "That is the average of $P(H_0 \\mid y)$. Count how often it is below 0.05.": (
            _mean_null_probability
        ),
        "You tested the wrong tail. $H_0$ is the area to the *left* of 1/2.": (
            lambda n, support: _poll_power(n, 1 - support, 0.05)
        ),
    },
)
def poll_power(n: int, support: float) -> Numbers:
    r"""Simulate each poll, and test it as the campaign would.

    1. Draw the number in favour, $y$, from the binomial with $n = <<n>>$ and $\pi = <<support>>$.
    2. Find $P(H_0 \mid y)$: the area of $\text{Beta}(1 + y,\, 1 + <<n>> - y)$ to the left of 1/2.
    3. Note whether that is below 0.05.

    The answer is the fraction of polls in which it is. To check it, notice that the test rejects
    exactly when $y \ge <<needed>>$. So the fraction is close to the binomial tail

    $$P(Y \ge <<needed>> \mid \pi = <<support>>) = <<poll_power>>.$$

    This is the poll's power. The campaign is right about the town, but
    <<(100 - 100 * poll_power) | places(0)>>% of such polls fail to show it.
    """
    y = np.arange(n + 1)
    rejects = scipy.stats.beta.cdf(0.5, 1 + y, 1 + n - y) < 0.05
    return scipy.stats.binom.pmf(y[rejects], n, support).sum()


headline = Exercise(
    "headline-for-a-trial",
    lesson=6,
    title="Choose the headline",
    question=r"""
        An old ointment clears a rash in <<old>>% of cases. After a small trial of a new one,
        with success rate $\pi$, the posterior probability of $H_0: \pi \le <<old / 100>>$ is
        <<null / 100>>. The test was at the 5% level.
    """,
    numbers={"old": [40, 45, 55, 60], "null": range(11, 19)},
    hints=[
        "Is the probability about the ointment, or about what a trial might show?",
        "Two things are true at once: which hypothesis is likelier, and whether $H_0$ is rejected.",
    ],
)


@headline.choice(
    "Which summary is right?",
    options={
        "The trial has shown that the new ointment is no better than the old": (
            "Failing to reject $H_0$ does not show it to be true. It is the less likely of the two."
        ),
        "If it were no better, <<null>>% of such trials would look this good": (
            "That describes a p-value. This number is the probability of the hypothesis."
        ),
        "The new ointment will clear the rash in <<100 - null>>% of all cases": (
            "That is the probability that its rate beats the old one. It is not the rate itself."
        ),
        "It is probably better, but the evidence is too weak for the test": "",
    },
)
def fair_headline() -> str:
    r"""The probability that the new ointment is better is
    $1 - <<null / 100>> = <<1 - null / 100>>$,
    so it is probably better. But the test rejects $H_0$ only if its probability is below 0.05,
    and <<null / 100>> is not. So the claim is not established, and it is not disproved either.
    """
    return "D"


screening = Exercise(
    "screening-test",
    lesson=6,
    title="An examination question",
    question=r"""
        Without screening, <<percent>>% of patients with a certain cancer survive for five years.
        A clinic wants to show that the rate is higher among screened patients. It follows <<n>>
        of them, and <<y>> survive. Let $\pi$ be the survival rate of all screened patients.
        Use the prior $\text{Beta}(<<a>>, <<b>>)$ and a level of 5%.
    """,
    numbers={
        "percent": [50, 55, 60, 65, 70],
        "a": [2, 3, 4],
        "b": lambda percent, a: max(1, round(a * (100 - percent) / percent)),
        "n": range(30, 61),
        "y": lambda rng, n, percent: round(n * (percent / 100 + rng.uniform(0.06, 0.18))),
    },
    # The exact tail and its approximations must give the same verdict.
    require=lambda null_probability: (
        0.008 < null_probability < 0.04 or 0.065 < null_probability < 0.25
    ),
    hints=[
        "What the clinic wants to show is the alternative. Survivors are added to $a$, and "
        "deaths to $b$.",
        "The probability of $H_0$ is the posterior's `.cdf(<<percent / 100>>)`. On paper, "
        r"standardise with the mean $a/(a+b)$ and variance $ab/[(a+b)^2(a+b+1)]$ of the posterior.",
    ],
)


@screening.choice(
    "State the hypotheses.",
    options={
        r"$H_0: \pi \le <<percent / 100>>$ against $H_1: \pi > <<percent / 100>>$": "",
        r"$H_0: \pi \ge <<percent / 100>>$ against $H_1: \pi < <<percent / 100>>$": (
            "The claim to be shown, a higher rate, must be the alternative."
        ),
        r"$H_0: \pi = <<percent / 100>>$ against $H_1: \pi \ne <<percent / 100>>$": (
            "That is two-sided. A lower survival rate would not support the clinic's claim."
        ),
        r"$H_0: \pi \le <<y>>/<<n>>$ against $H_1: \pi > <<y>>/<<n>>$": (
            "Hypotheses are set before the data are seen. Compare with the unscreened rate."
        ),
    },
)
def hypotheses() -> str:
    r"""The claim to be shown is the alternative, so $H_1$ is $\pi > <<percent / 100>>$. Everything
    else, including "no difference", is the null hypothesis: $\pi \le <<percent / 100>>$. The
    bound is the rate without screening. It does not come from the clinic's own data.
    """
    return "A"


@screening.distribution(
    r"Give the posterior distribution of $\pi$.",
    exact=True,
    share=2,
    mistakes={
        "You added all <<n>> patients to $b$. It takes only the <<n - y>> who died.": (
            lambda a, b, y, n: Beta(a + y, b + n)
        ),
        r"Those are the powers of $\pi$ and $1 - \pi$. Each parameter is its power plus one.": (
            lambda a, b, y, n: Beta(a + y - 1, b + n - y - 1)
        ),
        "Those are the data alone. Add the prior's parameters to them.": (
            lambda y, n: Beta(y, n - y)
        ),
        r"You swapped the counts. $\pi$ is the rate of survival, so survivors are added to $a$.": (
            lambda a, b, y, n: Beta(a + n - y, b + y)
        ),
        r"You used the flat prior. The question gives $\text{Beta}(<<a>>, <<b>>)$.": (
            lambda y, n: Beta(1 + y, 1 + n - y)
        ),
        "You updated $a$ but not $b$. Add the <<n - y>> deaths to $b$.": (
            lambda a, b, y: Beta(a + y, b)
        ),
        "You swapped the prior's parameters. Its first, <<a>>, goes with the survivors.": (
            lambda a, b, y, n: Beta(b + y, a + n - y)
        ),
        "That is the prior. Add the survivors to $a$, and the deaths to $b$.": lambda a, b: Beta(
            a, b
        ),
    },
)
def survival(a: int, b: int, y: int, n: int) -> Beta:
    r"""There are <<y>> survivors and $<<n>> - <<y>> = <<n - y>>$ deaths. Add the survivors to $a$,
    and the deaths to $b$.

    $$\begin{aligned}
    a_* &= <<a>> + <<y>> = <<a + y>> \\
    b_* &= <<b>> + <<n - y>> = <<b + n - y>>
    \end{aligned}$$

    The posterior is $\text{Beta}(<<a + y>>, <<b + n - y>>)$.
    """
    return Beta(a + y, b + n - y)


def _at_the_mode(post: Beta) -> Normal:
    """Lesson 8's normal approximation, from the curvature of the log density at the mode."""
    if min(post.a, post.b) <= 1:  # A mistake in (b) can put the mode at an end, where it fails.
        return normal_twin(post)
    return Normal(mean=post.mode, sd=np.sqrt(post.mode * (1 - post.mode) / (post.a + post.b - 2)))


@screening.number(
    "Find the posterior probability of $H_0$, exactly or by the normal approximation.",
    decimals=3,
    share=2,
    also=[
        lambda survival, percent: normal_twin(survival).cdf(percent / 100),
        lambda survival, percent: _table_cdf(survival, percent / 100),
        lambda survival, percent: _table_cdf(survival, percent / 100, places=4),
        lambda survival, percent: _table_cdf(survival, percent / 100, places=3),
        lambda survival, percent: _at_the_mode(survival).cdf(percent / 100),
        lambda survival, percent: _table_cdf(_at_the_mode(survival), percent / 100),
    ],
    quantity="tail probability",
    working=lambda survival, percent: {
        "total": survival.a + survival.b,
        "z": _z(survival, percent / 100),
    },
    mistakes={
        "That is the probability that the rate is higher, which is $H_1$. Take the other tail.": (
            lambda survival, percent: survival.sf(percent / 100)
        ),
        "That is the p-value of the binomial test, not an area under the posterior.": (
            lambda y, n, percent: _at_least(y, n, percent / 100)
        ),
        "That is the tail with no prior. Use your posterior from (b).": never_passes(
            lambda y, n, percent: Beta(y, n - y).cdf(percent / 100)
        ),
        "That is the tail for a flat prior. Use your posterior from (b).": never_passes(
            lambda y, n, percent: Beta(1 + y, 1 + n - y).cdf(percent / 100)
        ),
        "That is the classical $z$ test, which uses no prior. Use your posterior.": never_passes(
            lambda y, n, percent: _z_test(y, n, percent / 100)
        ),
        "You used $y/n$ and its standard error. Use the posterior's mean and sd.": never_passes(
            lambda y, n, percent: Normal(mean=y / n, sd=np.sqrt(y * (n - y) / n**3)).cdf(
                percent / 100
            )
        ),
        "That is the prior probability of $H_0$. Use the posterior.": (
            lambda a, b, percent: Beta(a, b).cdf(percent / 100)
        ),
        "That is the height of the density. You need the area to the left: `.cdf`.": (
            lambda survival, percent: survival.pdf(percent / 100)
        ),
        "That is $z$. Now find the area to its left under the standard normal curve.": (
            lambda survival, percent: _z(survival, percent / 100)
        ),
        "That is the posterior mean. You need the area to the left of <<percent / 100>>.": (
            lambda survival: survival.mean
        ),
        "You took the area to the left of <<y>>/<<n>>. The bound of $H_0$ is <<percent / 100>>.": (
            lambda survival, y, n: survival.cdf(y / n)
        ),
        "You took the area to the left of 1/2. The bound of $H_0$ is <<percent / 100>>.": (
            lambda survival: survival.cdf(0.5)
        ),
        "You used the posterior's variance as its standard deviation. Take the square root.": (
            lambda survival, percent: Normal(mean=survival.mean, sd=survival.variance).cdf(
                percent / 100
            )
        ),
    },
)
def null_probability(survival: Beta, percent: float) -> Numbers:
    r"""$P(H_0 \mid y)$ is the area under the posterior to the left of <<percent / 100>>.
    Exactly, it is `Beta(<<survival.a>>, <<survival.b>>).cdf(<<percent / 100>>)`, which is
    <<null_probability>>.

    On paper, use the normal distribution with the same mean and variance.

    $$\begin{aligned}
    \text{mean} &= <<survival.a>>/<<total>> = <<survival.mean>> \\
    \text{sd} &= \sqrt{\frac{<<survival.a>> \times <<survival.b>>}
    {<<total>>^2 \times <<total + 1>>}} = <<survival.sd>> \\
    z &= \frac{<<percent / 100>> - <<survival.mean>>}{<<survival.sd>>} \\
    &= <<z>> \\
    \Phi(z) &= <<Phi(z)>>
    \end{aligned}$$

    Both are accepted, and so is the normal approximation at the mode, from lesson 8. They differ
    because the beta is skewed.
    """
    return survival.cdf(percent / 100)


@screening.choice(
    "What is the result of the test?",
    options={
        "Accept $H_0$: the rate is shown to be no higher": (
            "This test can fail to reject $H_0$, but that never shows $H_0$ to be true."
        ),
        "Reject $H_1$: the rate is shown to be lower": (
            "The test can reject only $H_0$, and the data do not point to a lower rate."
        ),
        "Reject $H_0$: the evidence is strong enough": (
            "$H_0$ is rejected only if its posterior probability is below 0.05."
        ),
        "Do not reject $H_0$: the evidence is too weak": (
            "A posterior probability of $H_0$ below 0.05 is enough to reject it."
        ),
    },
)
def verdict(null_probability: float) -> str:
    r"""The exact posterior probability of $H_0$ is <<null_probability | places(3)>>.
    <% if null_probability < 0.05 %>That is below the level, 0.05, so we reject $H_0$. The data
    support the claim that screened patients survive more often.
    <% else %>That is above the level, 0.05, so we do not reject $H_0$. The claim is not
    established. This does not show that $H_0$ is true.
    <% endif %>
    """
    return "C" if null_probability < 0.05 else "D"


screening.written(
    "Explain the result to the clinic's director in two or three sentences, with no symbols.",
    share=2,
    model="""
        Given these patients and the prior, the chance that screened patients survive more often
        than the usual <<percent>>% is about <<(100 - 100 * null_probability) | round | int>>%.
        We asked for more than 95%, so
        <<"the study supports the claim, though it does not make it certain"
        if null_probability < 0.05 else
        "the claim is not established; that does not show it to be false, and more patients
        could settle it">>. Our estimate of their survival rate is
        <<(100 * survival.mean) | round | int>>%, and the study cannot say whether screening
        itself is the cause of any difference.
    """,
)
