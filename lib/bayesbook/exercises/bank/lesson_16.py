"""Lesson 16: untidy data, and review of the whole course."""

import numpy as np
import scipy

from bayesbook import Beta, Exercise, Normal, StudentT, between, discoveries
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers

logger = Exercise(
    "logger-with-gaps",
    lesson=16,
    title="A very cold greenhouse",
    question=r"""
        A logger records a greenhouse's noon temperature, in °C, on days chosen at random. When
        its radio link drops, which has nothing to do with the weather, it writes -99. Its file
        reads: <<readings>>. Take the temperatures as normal, with $\mu$ and $\sigma$ unknown and
        the prior $1/\sigma^2$.
    """,
    numbers={
        "readings": lambda rng: rng.permutation([*rng.normal(24, 2.5, 7).round(1), -99, -99]),
    },
    hints=[
        "Which entries are temperatures? `readings[readings != -99]` keeps those.",
        r"With $\sigma$ unknown the posterior is Student's $t$. Count $n$ after cleaning.",
    ],
)


def _t_interval(values: Array, n: int) -> tuple[float, float]:
    error = values.std(ddof=1) / n**0.5
    return StudentT(df=n - 1, location=values.mean(), scale=error).interval(0.95)


def _z_interval(values: Array) -> tuple[float, float]:
    return Normal(mean=values.mean(), sd=values.std(ddof=1) / len(values) ** 0.5).interval(0.95)


def _on_paper(readings: Array) -> tuple[float, float]:
    """With the mean and sd written to two places, and t from a table."""
    real = readings[readings != -99]
    reach = 2.447 * round(real.std(ddof=1), 2) / np.sqrt(len(real))
    centre = round(real.mean(), 2)
    return centre - reach, centre + reach


def _real_readings(readings: Array) -> Array:
    return np.asarray(readings[readings != -99])


def _around_mean(readings: Array, t: float, ddof: int = 1, n: float = 7) -> list[float]:
    """The real readings' mean ± t sd / √n."""
    real = _real_readings(readings)
    reach = t * real.std(ddof=ddof) / n**0.5
    return [real.mean() - reach, real.mean() + reach]


@logger.several(
    r"Find the 95% credible interval for $\mu$, lower end first.",
    decimals=2,
    also=[_on_paper],
    quantity="interval",
    working=lambda readings: {
        "ybar": _real_readings(readings).mean(),
        "sd": _real_readings(readings).std(ddof=1),
    },
    mistakes={
        "You treated -99 as a temperature. It is a code for a missing reading.": (
            lambda readings: _t_interval(readings, len(readings))
        ),
        "You dropped the missing readings, but still counted them in $n$.": (
            lambda readings: _t_interval(readings[readings != -99], len(readings))
        ),
        r"You used the normal's 1.96. With $\sigma$ estimated from so few values, use $t$.": (
            lambda readings: _z_interval(readings[readings != -99])
        ),
        "You divided by $n$ in the sample's sd. Divide by $n - 1$: in NumPy, `ddof=1`.": (
            never_passes(lambda readings: _around_mean(readings, 2.4469, ddof=0))
        ),
        "You used 7 degrees of freedom. Seven readings have $n - 1 = 6$.": never_passes(
            lambda readings: _around_mean(readings, 2.3646)
        ),
        "You used 8 degrees of freedom. Only seven readings are real, so there are 6.": (
            lambda readings: _around_mean(readings, 2.306)
        ),
        "That is a 90% interval. A 95% one leaves 2.5% in each tail.": (
            lambda readings: _around_mean(readings, 1.9432)
        ),
        r"You did not divide the sd by $\sqrt n$. The interval is for the mean, not for one day.": (
            lambda readings: _around_mean(readings, 2.4469, n=1)
        ),
        r"You divided the sd by $n$. The standard error is $s_y/\sqrt n$.": (
            lambda readings: _around_mean(readings, 2.4469, n=49)
        ),
        r"You divided the sd by $\sqrt 9$. Only seven readings are real.": (
            lambda readings: _around_mean(readings, 2.4469, n=9)
        ),
        r"You divided the sd by $\sqrt 6$. The standard error uses $n = 7$, and only $t$ uses 6.": (
            lambda readings: _around_mean(readings, 2.4469, n=6)
        ),
        "You replaced -99 by 0, which is also a temperature. Leave those entries out.": (
            lambda readings: _t_interval(np.maximum(readings, 0), len(readings))
        ),
        "You filled the gaps with the mean. That invents two readings: leave them out.": (
            lambda readings: _t_interval(
                np.where(readings == -99, _real_readings(readings).mean(), readings), 9
            )
        ),
        "You used 1.96, and divided by $n$ in the sd. Use $t$, and the divisor $n - 1$.": (
            lambda readings: _around_mean(readings, 1.96, ddof=0)
        ),
        "That is the mean ± one standard error. Multiply the standard error by $t$.": (
            lambda readings: _around_mean(readings, 1)
        ),
    },
)
def noon_interval(readings: Array) -> tuple[float, float]:
    r"""Leave out the two entries of -99. This is safe because the gaps have nothing to do with the
    temperature. The other $n = 7$ have mean $\bar y = <<ybar>>$ and standard deviation
    $s_y = <<sd>>$, with divisor $n - 1$.

    The posterior is a $t$ with $n - 1 = 6$ degrees of freedom, whose 97.5% point is 2.447.

    $$\begin{aligned}
    s_y/\sqrt n &= <<sd>>/\sqrt 7 = <<sd / sqrt(7)>> \\
    \text{interval} &= <<ybar>> \pm 2.447 \times <<sd / sqrt(7)>> \\
    &= <<ybar>> \pm <<(2.4469 * sd / sqrt(7)) | places(3)>>
    \end{aligned}$$

    With probability 95%, the mean noon temperature is between <<noon_interval[0] | places(2)>> and
    <<noon_interval[1] | places(2)>> °C.
    """
    real = readings[readings != -99]
    error = real.std(ddof=1) / np.sqrt(len(real))
    return StudentT(df=len(real) - 1, location=real.mean(), scale=error).interval(0.95)


leaves = Exercise(
    "leaves-or-trees",
    lesson=16,
    optional=True,
    title="Leaves or trees?",
    question=r"""
        To find the mean leaf length in a large wood, a student picks <<trees>> trees at random
        and measures <<each>> leaves on each. The trees' own means vary with standard deviation
        <<tau>> mm. Leaves vary about their tree's mean with standard deviation <<sigma>> mm.
        Both are normal, and her prior for the wood's mean is flat.
    """,
    numbers={
        "trees": range(4, 9),
        "each": [20, 25, 30, 40],
        "tau": [4, 5, 6],
        "sigma": range(7, 13),
    },
    hints=[
        "Leaves from one tree share that tree's own mean. Which quantities are independent?",
        "One tree's average is its true mean plus an averaged error, and variances add. For (b), "
        "solve for $n$ in (variance of one random leaf)$/n$ = (your answer to (a))².",
    ],
)


@leaves.number(
    "Find the posterior standard deviation of the wood's mean, in mm.",
    decimals=2,
    quantity="sd",
    working=lambda each, tau, sigma: {"one_tree": tau**2 + sigma**2 / each},
    mistakes={
        "You treated all the leaves as independent. Those on one tree are not.": (
            lambda trees, each, tau, sigma: ((tau**2 + sigma**2) / (trees * each)) ** 0.5
        ),
        "You left out the variation between trees, which is most of the uncertainty.": (
            lambda trees, each, sigma: sigma / (trees * each) ** 0.5
        ),
        "You took each tree's mean as known exactly. Its leaves only estimate it.": (
            lambda trees, tau: tau / trees**0.5
        ),
        "That is the sd of one tree's average. Divide its variance by <<trees>>.": (
            lambda each, tau, sigma: (tau**2 + sigma**2 / each) ** 0.5
        ),
        r"You counted one leaf on each tree. Its <<each>> leaves divide $\sigma^2$ by <<each>>.": (
            lambda trees, tau, sigma: ((tau**2 + sigma**2) / trees) ** 0.5
        ),
        "You added two standard deviations. It is variances that add.": (
            lambda trees, each, tau, sigma: (tau + sigma / each**0.5) / trees**0.5
        ),
        "You divided the leaves' variance by the leaves on one tree. Divide by the trees too.": (
            lambda trees, each, tau, sigma: (tau**2 / trees + sigma**2 / each) ** 0.5
        ),
        "You swapped the two sds. Trees vary by <<tau>> mm, and leaves by <<sigma>> mm.": (
            lambda trees, each, tau, sigma: ((sigma**2 + tau**2 / each) / trees) ** 0.5
        ),
        "You divided the sd by the number of trees. Divide it by the square root of that number.": (
            lambda trees, each, tau, sigma: (tau**2 + sigma**2 / each) ** 0.5 / trees
        ),
        "You did not square the two standard deviations before adding them.": (
            lambda trees, each, tau, sigma: ((tau + sigma / each) / trees) ** 0.5
        ),
    },
)
def wood_sd(trees: int, each: int, tau: float, sigma: float) -> Numbers:
    r"""The independent observations are the <<trees>> tree averages. Each is that tree's own mean
    plus the average error of <<each>> leaves, so two variances add.

    $$\begin{aligned}
    \text{one average} &= <<tau>>^2 + <<sigma>>^2/<<each>> = <<one_tree>> \\
    \text{variance} &= <<one_tree>>/<<trees>> = <<one_tree / trees>> \\
    \text{sd} &= \sqrt{<<one_tree / trees>>} = <<wood_sd>>
    \end{aligned}$$

    The prior is flat and adds no precision. So the posterior standard deviation is
    <<wood_sd | places(2)>> mm.
    """
    variance_of_one_tree = tau**2 + sigma**2 / each
    return np.sqrt(variance_of_one_tree / trees)


@leaves.number(
    "How many leaves, each from a different tree, would be as informative? It need not be whole.",
    decimals=1,
    quantity="ratio",
    mistakes={
        "A leaf from a random tree varies for both reasons. Add the two variances.": (
            lambda wood_sd, sigma: sigma**2 / wood_sd**2
        ),
        "You used only the variance between trees. One leaf also varies about its tree's mean.": (
            lambda wood_sd, tau: tau**2 / wood_sd**2
        ),
        r"You divided standard deviations, which gives $\sqrt n$. Divide variances.": (
            lambda wood_sd, tau, sigma: np.hypot(tau, sigma) / wood_sd
        ),
        "You divided by your answer to (a). Divide by its square, the variance.": (
            lambda wood_sd, tau, sigma: (tau**2 + sigma**2) / wood_sd
        ),
        "You added the two standard deviations of one leaf. Add their squares.": (
            lambda wood_sd, tau, sigma: (tau + sigma) ** 2 / wood_sd**2
        ),
        "That is how many leaves she measured. Leaves from one tree are worth less than that.": (
            lambda trees, each: trees * each
        ),
        "That is the number of trees. A tree's average says more than a single leaf does.": (
            lambda trees: trees
        ),
    },
)
def leaves_worth(wood_sd: float, tau: float, sigma: float) -> float:
    r"""One leaf from a random tree has variance $<<tau>>^2 + <<sigma>>^2 = <<tau**2 + sigma**2>>$.
    The mean of $n$ such leaves has that variance over $n$. Set this equal to the variance in (a).

    $$\begin{aligned}
    <<tau**2 + sigma**2>>/n &= <<wood_sd>>^2 \\
    n &= <<tau**2 + sigma**2>>/<<wood_sd**2>> = <<leaves_worth>>
    \end{aligned}$$

    Her <<trees * each>> leaves are worth only <<leaves_worth | places(1)>> independent ones. She
    needs more trees, not more leaves.
    """
    return (tau**2 + sigma**2) / wood_sd**2


silent = Exercise(
    "the-ones-who-did-not-answer",
    lesson=16,
    title="The empty cells",
    question=r"""
        A college asks a random sample of its graduates whether they have a job. The column holds
        <<yes>> of "yes", <<no>> of "no" and <<blank>> empty cells. The brochure drops the empty
        cells, but people without a job may be less likely to answer. Use a uniform prior for
        the proportion of all graduates who have one.
    """,
    numbers={"yes": range(48, 75), "no": range(5, 13), "blank": range(15, 31)},
    hints=[
        "Do the analysis twice, with the empty cells filled in the two most extreme ways.",
        "Take the 2.5% point when all the blanks are no, and the 97.5% point when all are yes.",
    ],
)


def _ends(worst: Beta, best: Beta, tail: float = 0.025) -> list[float]:
    return [worst.ppf(tail), best.ppf(1 - tail)]


def _normal_ends(worst: Beta, best: Beta) -> list[float]:
    return [worst.mean - 1.96 * worst.sd, best.mean + 1.96 * best.sd]


def _extremes(yes: int, no: int, blank: int) -> tuple[Beta, Beta]:
    return Beta(1 + yes, 1 + no + blank), Beta(1 + yes + blank, 1 + no)


@silent.several(
    "Whatever the empty cells hide, how low could the lower end of the exact, equal-tailed 95% "
    "interval be, and how high the upper end?",
    decimals=3,
    quantity="interval",
    mistakes={
        "That is the brochure's interval. It assumes that the gaps are like the answers.": (
            lambda yes, no: Beta(1 + yes, 1 + no).interval(0.95)
        ),
        "You counted the empty cells as no for both ends. For the upper end, count them as yes.": (
            lambda yes, no, blank: Beta(1 + yes, 1 + no + blank).interval(0.95)
        ),
        "Those are the two extreme sample proportions. Each has sampling error as well.": (
            lambda yes, no, blank: np.array([yes, yes + blank]) / (yes + no + blank)
        ),
        "You counted the empty cells as yes for both ends. For the lower end, count them as no.": (
            lambda yes, no, blank: Beta(1 + yes + blank, 1 + no).interval(0.95)
        ),
        "You left out the prior. The uniform is Beta(1, 1), so add 1 to each count.": never_passes(
            lambda yes, no, blank: _ends(*_extremes(yes - 1, no - 1, blank))
        ),
        "You left 5% in each tail. A 95% interval leaves 2.5%.": (
            lambda yes, no, blank: _ends(*_extremes(yes, no, blank), tail=0.05)
        ),
        "Those are the two posterior means. Take the outer end of each posterior's interval.": (
            lambda yes, no, blank: [post.mean for post in _extremes(yes, no, blank)]
        ),
        "You took the inner ends. The lowest lower end comes from counting the gaps as no.": (
            lambda yes, no, blank: _ends(*_extremes(yes, no, blank)[::-1])
        ),
        "You used a normal approximation. Use the beta's own quantiles, with `.ppf`.": (
            lambda yes, no, blank: _normal_ends(*_extremes(yes, no, blank))
        ),
        "The beta's second parameter gains the failures, not all the graduates.": (
            lambda yes, no, blank: _ends(
                Beta(1 + yes, 1 + yes + no + blank), Beta(1 + yes + blank, 1 + yes + no + blank)
            )
        ),
        "You split the empty cells evenly. The extremes are all no, and all yes.": (
            lambda yes, no, blank: Beta(1 + yes + blank / 2, 1 + no + blank / 2).interval(0.95)
        ),
    },
)
def employment_bounds(yes: int, no: int, blank: int) -> list[float]:
    r"""Fill the <<blank>> gaps in the two most extreme ways. Each time, add the counts to the
    uniform prior, $\text{Beta}(1, 1)$.

    - **All no:** <<yes>> successes and $<<no>> + <<blank>> = <<no + blank>>$ failures. The
      posterior is $\text{Beta}(<<1 + yes>>, <<1 + no + blank>>)$, and its 2.5% point is
      <<employment_bounds[0] | places(3)>>.
    - **All yes:** $<<yes>> + <<blank>> = <<yes + blank>>$ successes and <<no>> failures. The
      posterior is $\text{Beta}(<<1 + yes + blank>>, <<1 + no>>)$, and its 97.5% point is
      <<employment_bounds[1] | places(3)>>.

    So the share with a job could be anywhere between those two points. Even a huge survey with the
    same shares would leave the range <<(yes / (yes + no + blank)) | places(2)>> to
    <<((yes + blank) / (yes + no + blank)) | places(2)>>. Only the missing answers can close that.
    """
    worst = Beta(1 + yes, 1 + no + blank)
    best = Beta(1 + yes + blank, 1 + no)
    return [worst.ppf(0.025), best.ppf(0.975)]


saved = Exercise(
    "only-the-best-were-saved",
    lesson=16,
    title="Only the best were saved",
    question=r"""
        A colleague tested <<m>> compounds, independently, and saved only the p-values below
        0.05. They are <<p>>. She has run the Benjamini–Hochberg procedure on her file at the 5%
        level, and is delighted that every one is a discovery.
    """,
    numbers={
        "m": range(40, 91, 5),
        "p": lambda rng: np.sort(10 ** rng.uniform(-3.9, -1.35, 9)).round(4),
    },
    require=lambda honest_count: 2 <= honest_count <= 7,
    hints=[
        "The lost p-values all rank after these, so you know the ranks. What is $m$?",
        r"Find the last rank $i$ with $p_{(i)} \le 0.05\, i/m$.",
    ],
)


def _scaled(p: Array, m: int) -> Array:
    return m * p / np.arange(1, len(p) + 1)


def _before_first_miss(p: Array, m: int) -> int:
    return int(np.argmax(_scaled(p, m) > 0.05 + 1e-12))


@saved.number(
    "How many discoveries are there when the procedure is done properly?",
    exact=True,
    quantity="other",
    mistakes={
        "That is her answer. The family is all <<m>> tests, not only those in the file.": (
            lambda p: len(p)
        ),
        "That is Bonferroni's count. The Benjamini–Hochberg threshold rises with the rank.": (
            lambda p, m: discoveries(p, method="bonferroni", m=m).count
        ),
        "You stopped at the first p-value above its threshold. Find the *last* one below.": (
            _before_first_miss
        ),
        "You counted only those under their own thresholds. Every smaller p-value counts too.": (
            lambda p, m: np.sum(_scaled(p, m) <= 0.05 + 1e-12)
        ),
    },
)
def honest_count(p: Array, m: int) -> Numbers:
    r"""The lost p-values are all at least 0.05, so the saved ones keep the ranks 1 to 9. But the
    family is $m = <<m>>$, so the threshold at rank $i$ is $0.05\, i/<<m>>$.

    | Rank $i$ | $p_{(i)}$ | Threshold |
    | --- | --- | --- |
    <% for i in range(1, 10) %>| <<i>> | <<p[i - 1] | places(4)>> | <<(0.05 * i / m) | places(6)>> |
    <% endfor %>

    The last rank at or below its threshold is <<honest_count>>. That p-value and all the smaller
    ones are the <<honest_count>> discoveries.
    """
    return discoveries(p, level=0.05, m=m).count


@saved.number(
    "What is the proper adjusted value of the smallest p-value?",
    digits=2,
    quantity="other",
    working=lambda p, m: {"scaled": _scaled(p, m), "rank": np.argmin(_scaled(p, m)) + 1},
    mistakes={
        "That is adjusted for a family of nine. Multiply by $m/i$ with $m = <<m>>$.": (
            lambda p: discoveries(p).adjusted[0]
        ),
        "That is $m\\,p/i$ at the first rank only. A later rank gives less. Take the least.": (
            lambda p, m: m * p[0] if np.argmin(p / np.arange(1, len(p) + 1)) else None
        ),
        "That is the p-value itself. Adjust it for the size of the family.": lambda p: p[0],
        "That is its threshold, $0.05/m$. The adjusted value comes from $m\\,p/i$.": (
            lambda m: 0.05 / m
        ),
        "You multiplied by nine, the size of her file. The family has $m = <<m>>$ tests.": (
            lambda p: 9 * p[0] if np.argmin(_scaled(p, 9)) else None
        ),
        "You divided the p-value by $m$. Adjusting makes it larger: multiply by $m/i$.": (
            lambda p, m: p[0] / m
        ),
        "You took the largest $m\\,p/i$. Take the smallest.": lambda p, m: _scaled(p, m).max(),
    },
)
def best_adjusted(p: Array, m: int) -> Numbers:
    r"""Find $m\,p_{(i)}/i$ at each rank, with $m = <<m>>$:

    <% for value in scaled %><<value | sig(3)>><<"." if loop.last else ", ">><% endfor %>

    The adjusted value at rank 1 is the smallest of these, which is at rank <<rank>>:

    $$<<m>> \times <<p[rank - 1]>>/<<rank>> = <<best_adjusted>>.$$

    So the best compound is a discovery at any level from about <<best_adjusted | sig(2)>> upwards.
    """
    return np.min(m * p / np.arange(1, len(p) + 1))


@saved.choice(
    "What does her own run of the procedure show?",
    options={
        "That the saved results are unusually strong": "Try it on nine p-values of 0.049.",
        "That about 5% of the saved results are false": (
            "The 5% is an average over many studies, and it needs the whole family. She chose "
            "these by their p-values."
        ),
        "That the tests cannot have been independent": (
            "Dependence has nothing to do with it. Look at the threshold for the last rank."
        ),
        "Nothing: any such file would pass in full": "",
    },
)
def her_run() -> str:
    r"""With a family of nine, the threshold at the last rank is $0.05 \times 9/9 = 0.05$. She kept
    only p-values below 0.05, so her last one had to pass. And when the last one passes, all the
    others are discoveries too. That would happen even if no compound did anything.
    """
    return "D"


kiln = Exercise(
    "kiln-from-start-to-finish",
    lesson=16,
    optional=True,
    title="The potter's new clay",
    question=r"""
        Tiles shrink in the kiln by a normal amount, with $\sigma = <<sigma>>$ mm. For a new clay,
        a potter's best guess at the mean shrinkage is <<m>> mm, and she is 90% sure that it is
        below <<m + gap>> mm. Her prior is normal. She fires <<n>> tiles, which shrink by <<ybar>>
        mm on average. A tile that shrinks by more than <<limit>> mm will not fit.
    """,
    numbers={
        "sigma": [1.5, 2, 2.5],
        "m": range(10, 15),
        "gap": [1.5, 2, 2.5],
        "n": range(4, 9),
        "ybar": lambda rng, m: round(m + rng.uniform(1, 2.5), 1),
        "limit": lambda m: m + 4,
    },
    hints=[
        "Three steps: a prior from two quantiles, an update, and a prediction for one tile.",
        "The 90% point of a normal is 1.2816 sd above its mean. For (c), the next tile's variance "
        r"is the posterior variance plus $\sigma^2$.",
    ],
)


@kiln.number(
    "Find the standard deviation of her prior.",
    decimals=2,
    also=[lambda gap: gap / 1.28],
    quantity="sd",
    mistakes={
        "You used 1.645, which leaves 5% above. Her statement leaves 10%.": lambda gap: gap / 1.645,
        "You used 1.96, which leaves 2.5% above. Her statement leaves 10%.": lambda gap: gap / 1.96,
        "You multiplied the distance by $z$. The distance is $z$ sds, so divide by $z$.": (
            lambda gap: gap * 1.2816
        ),
        "That is the distance from her mean to her 90% point. Divide it by $z$.": lambda gap: gap,
        "You used 0.9 as $z$. It is a probability: $z$ is the point with 0.9 below it.": (
            lambda gap: gap / 0.9
        ),
        "You divided her 90% point by $z$. First subtract her mean from it.": (
            lambda m, gap: (m + gap) / 1.2816
        ),
        "You took her limit for 3 sds above the mean. It is her 90% point.": lambda gap: gap / 3,
    },
)
def potter_sd(gap: float) -> Numbers:
    r"""A normal has 90% of its probability below the point $z = 1.2816$ standard deviations above
    its mean. For her, that point is <<m + gap>> mm.

    $$\begin{aligned}
    <<m>> + 1.2816\, s &= <<m + gap>> \\
    s &= <<gap>>/1.2816 = <<potter_sd | places(3)>>
    \end{aligned}$$

    Her prior has standard deviation <<potter_sd | places(2)>> mm.
    """
    return gap / Normal(mean=0, sd=1).ppf(0.9)


def updated(m: float, s: float, n: int, ybar: float, sigma: float) -> Normal:
    precision = 1 / s**2 + n / sigma**2
    return Normal(mean=(m / s**2 + n * ybar / sigma**2) / precision, sd=precision**-0.5)


def _one_tile(post: Normal, sigma: float) -> Normal:
    return Normal(mean=post.mean, sd=np.hypot(post.sd, sigma))


@kiln.distribution(
    "Find her posterior for the mean shrinkage.",
    decimals=2,
    working=lambda potter_sd, n, sigma: {"prior": 1 / potter_sd**2, "data": n / sigma**2},
    mistakes={
        r"You gave the average the weight of one tile. Its precision is $n/\sigma^2$.": (
            lambda m, potter_sd, ybar, sigma: updated(m, potter_sd, 1, ybar, sigma)
        ),
        "That is the posterior for a flat prior. Her own knowledge counts too.": (
            lambda n, ybar, sigma: Normal(mean=ybar, sd=sigma / n**0.5)
        ),
        "You used her prior's sd as its variance. Square your answer to (a).": (
            lambda m, potter_sd, n, ybar, sigma: updated(m, potter_sd**0.5, n, ybar, sigma)
        ),
        r"You did not square $\sigma$. The data's precision is $n/\sigma^2$.": (
            lambda m, potter_sd, n, ybar, sigma: updated(m, potter_sd, n, ybar, sigma**0.5)
        ),
        "You used standard deviations in the precisions. Precision is 1 over a variance.": (
            lambda m, potter_sd, n, ybar, sigma: updated(m, potter_sd**0.5, n, ybar, sigma**0.5)
        ),
        r"That predicts one tile. The posterior for the mean has no extra $\sigma^2$.": (
            lambda m, potter_sd, n, ybar, sigma: _one_tile(
                updated(m, potter_sd, n, ybar, sigma), sigma
            )
        ),
        "That is her prior. Update it with the tiles.": (
            lambda m, potter_sd: Normal(mean=m, sd=potter_sd)
        ),
    },
)
def shrinkage(m: float, potter_sd: float, n: int, ybar: float, sigma: float) -> Normal:
    r"""Add the precisions of the prior and the data.

    $$\begin{aligned}
    \frac{1}{s_*^2} &= \frac{1}{<<potter_sd>>^2} + \frac{<<n>>}{<<sigma>>^2} \\
    &= <<prior>> + <<data>> = <<prior + data>> \\
    s_* &= 1/\sqrt{<<prior + data>>} = <<shrinkage.sd>>
    \end{aligned}$$

    Divide each precision by the total to get its weight.

    $$\begin{aligned}
    m_* &= <<prior / (prior + data)>> \times <<m>> \\
    &\quad + <<data / (prior + data)>> \times <<ybar>> \\
    &= <<shrinkage.mean>>
    \end{aligned}$$

    Her posterior is normal, with mean <<shrinkage.mean | places(2)>> mm and standard deviation
    <<shrinkage.sd | places(2)>> mm.
    """
    return updated(m, potter_sd, n, ybar, sigma)


def _table_misfit(shrinkage: Normal, sigma: float, limit: float) -> Numbers:
    z = (limit - shrinkage.mean) / np.hypot(shrinkage.sd, sigma)
    return Normal(mean=0, sd=1).sf(round(z, 2))


@kiln.number(
    "Find the probability that the next tile will not fit.",
    decimals=3,
    also=[_table_misfit],
    quantity="tail probability",
    working=lambda shrinkage, sigma: {"tile": _one_tile(shrinkage, sigma)},
    mistakes={
        "That is the probability that the *mean* is over the limit. One tile varies more.": (
            lambda shrinkage, limit: shrinkage.sf(limit)
        ),
        "You took the mean as known. Add the posterior variance to the tile's own.": (
            lambda shrinkage, sigma, limit: Normal(mean=shrinkage.mean, sd=sigma).sf(limit)
        ),
        "You added the two standard deviations. It is the variances that add.": (
            lambda shrinkage, sigma, limit: Normal(mean=shrinkage.mean, sd=shrinkage.sd + sigma).sf(
                limit
            )
        ),
        "You divided by the predictive variance to get $z$. Divide by its square root.": (
            lambda shrinkage, sigma, limit: Normal(
                mean=shrinkage.mean, sd=shrinkage.variance + sigma**2
            ).sf(limit)
        ),
        "You predicted from her prior. Use the posterior from (b).": never_passes(
            lambda m, potter_sd, sigma, limit: _one_tile(Normal(mean=m, sd=potter_sd), sigma).sf(
                limit
            )
        ),
        r"You used the sample mean and $\sigma$ alone. Predict from the posterior in (b).": (
            never_passes(lambda ybar, sigma, limit: Normal(mean=ybar, sd=sigma).sf(limit))
        ),
        "That is $z$. Now find the area to its right under the standard normal curve.": (
            lambda shrinkage, sigma, limit: (limit - shrinkage.mean) / np.hypot(shrinkage.sd, sigma)
        ),
    },
)
def misfit(shrinkage: Normal, sigma: float, limit: float) -> Numbers:
    r"""A question about the next tile needs the predictive distribution. It has the posterior's
    mean, and the variance $s_*^2 + \sigma^2$.

    $$\begin{aligned}
    \text{sd} &= \sqrt{<<shrinkage.sd>>^2 + <<sigma>>^2} = <<tile.sd>> \\
    z &= \frac{<<limit>> - <<tile.mean>>}{<<tile.sd>>} = <<(limit - tile.mean) / tile.sd>> \\
    1 - \Phi(z) &= <<misfit>>
    \end{aligned}$$

    The probability that the next tile will not fit is <<misfit | places(3)>>.
    """
    next_tile = Normal(mean=shrinkage.mean, sd=np.sqrt(shrinkage.variance + sigma**2))
    return next_tile.sf(limit)


reminders = Exercise(
    "which-reminder-works",
    lesson=16,
    optional=True,
    title="Letter or text message?",
    question=r"""
        A dentist reminds patients at random by letter or by text message. Of <<n1>> who got a
        letter, <<y1>> came. Of <<n2>> who got a text, <<y2>> came. Give the two attendance rates
        independent uniform priors, and use 100,000 draws from each posterior. (A NumPy generator
        draws from a beta distribution with `rng.beta(a, b, size)`.)
    """,
    numbers={
        "n1": range(25, 41),
        "y1": lambda rng, n1: round(n1 * rng.uniform(0.55, 0.68)),
        "n2": range(25, 41),
        "y2": lambda rng, n2: round(n2 * rng.uniform(0.72, 0.82)),
    },
    hints=[
        "Each rate has a beta posterior of its own. Add the successes to $a$, the failures to $b$.",
        "Subtract one array of draws from the other. The result is a sample from the posterior "
        "of the difference.",
    ],
)


def text_leads(y1: int, n1: int, y2: int, n2: int, margin: float) -> float:
    letter, text = Beta(1 + y1, 1 + n1 - y1), Beta(1 + y2, 1 + n2 - y2)
    rates = (np.arange(400) + 0.5) / 400
    return float(np.mean(letter.pdf(rates) * text.sf(rates + margin)))


def simulate_reminders(y1: int, n1: int, y2: int, n2: int) -> Numbers:
    rng = np.random.default_rng(1)
    letter = rng.beta(1 + y1, 1 + n1 - y1, size=100_000)
    text = rng.beta(1 + y2, 1 + n2 - y2, size=100_000)
    return np.mean(text - letter > 0.05)


@reminders.number(
    "Find the probability that the rate for texts is more than 0.05 above the rate for letters.",
    within=0.007,
    quantity="probability",
    simulation=simulate_reminders,
    mistakes={
        "That is the probability that texts are better at all. They must lead by 0.05.": (
            lambda y1, n1, y2, n2: text_leads(y1, n1, y2, n2, 0)
        ),
        "You fixed the rate for letters at its observed value. It is uncertain too.": (
            lambda y1, n1, y2, n2: Beta(1 + y2, 1 + n2 - y2).sf(y1 / n1 + 0.05)
        ),
        "You subtracted the wrong way round. Count the draws with `text - letter > 0.05`.": (
            lambda y1, n1, y2, n2: text_leads(y2, n2, y1, n1, 0.05)
        ),
        "The beta's second parameter gains those who did not come, not all the patients.": (
            lambda y1, n1, y2, n2: text_leads(y1, n1 + y1, y2, n2 + y2, 0.05)
        ),
        "You left out the prior. The uniform is Beta(1, 1), so add 1 to each count.": never_passes(
            lambda y1, n1, y2, n2: text_leads(y1 - 1, n1 - 2, y2 - 1, n2 - 2, 0.05)
        ),
        "You counted a lead of 0.05 for either method. Count only a lead for texts.": (
            lambda y1, n1, y2, n2: (
                text_leads(y1, n1, y2, n2, 0.05) + text_leads(y2, n2, y1, n1, 0.05)
            )
        ),
        "That is the difference between the rates. Find how often it exceeds 0.05.": (
            lambda y1, n1, y2, n2: (1 + y2) / (2 + n2) - (1 + y1) / (2 + n1)
        ),
    },
)
def worth_switching(y1: int, n1: int, y2: int, n2: int) -> float:
    r"""Add each group's successes and failures to $\text{Beta}(1, 1)$.

    - Letters: <<y1>> came and <<n1 - y1>> did not, so $\text{Beta}(<<1 + y1>>, <<1 + n1 - y1>>)$.
    - Texts: <<y2>> came and <<n2 - y2>> did not, so $\text{Beta}(<<1 + y2>>, <<1 + n2 - y2>>)$.

    Draw 100,000 rates from each posterior, and subtract them in pairs. The share of the differences
    above 0.05 is about <<worth_switching | places(3)>>. That is the probability that texts raise
    attendance by more than five percentage points. Your last digit may differ, because the draws
    are random.
    """
    return text_leads(y1, n1, y2, n2, margin=0.05)


lamps = Exercise(
    "lamps-still-burning",
    lesson=16,
    optional=True,
    title="A trial of lamps",
    question=r"""
        Lamps fail at a constant rate of $\theta$ per year. In a trial, <<y>> fail, and all the
        lamps together, failed or not, burn for <<years>> years. The likelihood is
        $\theta^{<<y>>} e^{-<<years>>\,\theta}$, and your prior density is proportional to
        $\theta\, e^{-<<b>>\,\theta}$.
    """,
    numbers={"y": range(9, 25), "years": range(30, 61), "b": [3, 4, 5, 6]},
    hints=[
        "Write down the log posterior. Where is its slope zero, and how curved is it there?",
        r"It is $k \log\theta - c\,\theta$ for some $k$ and $c$. The variance is 1 over minus the "
        "second derivative at the mode.",
    ],
)


@lamps.distribution(
    r"Find the normal approximation to the posterior of $\theta$ at its mode.",
    decimals=3,
    working=lambda y, years, b: {"k": y + 1, "c": years + b},
    mistakes={
        "That comes from the likelihood alone. Multiply by the prior first.": (
            lambda y, years: Normal(mean=y / years, sd=y**0.5 / years)
        ),
        "The mode is right, but `sd=` takes the square root of the variance.": (
            lambda y, years, b: Normal(mean=(y + 1) / (years + b), sd=(y + 1) / (years + b) ** 2)
        ),
        "Those are the exact mean and sd. The approximation uses the mode and its curvature.": (
            lambda y, years, b: Normal(mean=(y + 2) / (years + b), sd=(y + 2) ** 0.5 / (years + b))
        ),
        r"You left out the prior's factor $\theta$. It raises the power of $\theta$ by 1.": (
            lambda y, years, b: Normal(mean=y / (years + b), sd=y**0.5 / (years + b))
        ),
        "You left out the prior's exponential. It adds <<b>> to the <<years>> in the exponent.": (
            lambda y, years: Normal(mean=(y + 1) / years, sd=(y + 1) ** 0.5 / years)
        ),
        "That is the mode upside down. Solve $k/\\theta - c = 0$ for $\\theta$.": (
            lambda y, years, b: Normal(mean=(years + b) / (y + 1), sd=(years + b) / (y + 1) ** 1.5)
        ),
    },
)
def failure_rate(y: int, years: float, b: float) -> Normal:
    r"""Multiply the prior by the likelihood, and take the logarithm. Apart from a constant, it is

    $$L(\theta) = <<k>> \log\theta - <<c>>\,\theta.$$

    The mode is where the slope, $<<k>>/\theta - <<c>>$, is zero. The information $I$ is minus the
    second derivative there.

    $$\begin{aligned}
    \hat\theta &= <<k>>/<<c>> = <<k / c>> \\
    I &= <<k>>/\hat\theta^2 = <<c**2 / k>> \\
    \text{sd} &= 1/\sqrt I = <<failure_rate.sd>>
    \end{aligned}$$

    The failure rate is about <<failure_rate.mean | places(3)>> per year, with standard deviation
    <<failure_rate.sd | places(3)>>.
    """
    mode = (y + 1) / (years + b)
    information = (y + 1) / mode**2
    return Normal(mean=mode, sd=information**-0.5)


@lamps.choice(
    "For which of these would that approximation be wrong by the largest factor?",
    working=lambda y: {
        "exact": scipy.special.gammaincc(y + 2, 2 * (y + 1)),
        "approximate": scipy.special.ndtr(-((y + 1) ** 0.5)),
    },
    options={
        "The median of the posterior for the rate": "The approximation is best near the centre.",
        "The standard deviation of the posterior for the rate": (
            "With this many failures it is out by only a few per cent."
        ),
        "The chance that the rate exceeds twice the mode": "",
        "The chance that the rate exceeds the mode": (
            "The approximation gives one half, and the true value is only a little more."
        ),
    },
)
def least_trusted() -> str:
    """The approximation is fitted at the mode, so it is worst far from the mode. Twice the mode is
    <<sqrt(y + 1) | places(1)>> standard deviations away. The normal gives that tail the probability
    $<<approximate | sig(2)>>$, and the exact posterior gives $<<exact | sig(2)>>$. That is about
    <<(exact / approximate) | sig(2)>> times as much.
    """
    return "C"


replication = Exercise(
    "will-it-replicate",
    lesson=16,
    optional=True,
    title="Will it replicate?",
    question=r"""
        In some field a share `pi0` of the effects studied are exactly 0, and the rest are drawn
        from $N(0, s^2)$. A study reports an `estimate` that is normal about the true effect,
        with known standard error `error`. Another team will repeat it, with the same standard
        error. What should they expect to find?
    """,
    hints=[
        "Two questions: how likely is the effect to be real, and how large is it if so?",
        "The estimate is $N(0, \\text{error}^2)$ if the effect is 0, and $N(0, s^2 + "
        "\\text{error}^2)$ if not. Multiply the posterior probability of a real effect by the "
        "posterior mean of a real effect.",
    ],
)


def _shrunk(estimate: float, error: float, s: float) -> float:
    return estimate * s**2 / (s**2 + error**2)


def _real_with_sds(estimate: float, null_sd: float, real_sd: float, pi0: float) -> Numbers:
    null = pi0 * Normal(mean=0, sd=null_sd).pdf(estimate)
    real = (1 - pi0) * Normal(mean=0, sd=real_sd).pdf(estimate)
    return real / (real + null)


def _real(estimate: float, error: float, s: float, pi0: float) -> Numbers:
    return _real_with_sds(estimate, error, np.hypot(s, error), pi0)


@replication.function(
    "Write a function that returns the expected value of the second team's estimate.",
    decimals=3,
    quantity="mean",
    working=lambda estimate, error, s, pi0: {
        "null": Normal(mean=0, sd=error).pdf(estimate),
        "real": Normal(mean=0, sd=np.hypot(s, error)).pdf(estimate),
        "chance": _real(estimate, error, s, pi0),
        "shrunk": _shrunk(estimate, error, s),
    },
    example={"estimate": 2.0, "error": 1.0, "s": 2.0, "pi0": 0.8},
    inputs={
        "estimate": between(1, 3, 0.1),
        "error": between(0.8, 1.5, 0.1),
        "s": between(1.2, 3, 0.2),
        "pi0": between(0.6, 0.9, 0.05),
    },
    mistakes={
        "That is the posterior mean if the effect is real. It may also be exactly 0.": (
            lambda estimate, error, s, pi0: estimate * s**2 / (s**2 + error**2)
        ),
        "Even a real effect is probably smaller than its estimate. Shrink it towards 0.": (
            lambda estimate, error, s, pi0: estimate * _real(estimate, error, s, pi0)
        ),
        "You used the prior probability of a real effect. The estimate has changed it.": (
            lambda estimate, error, s, pi0: (1 - pi0) * estimate * s**2 / (s**2 + error**2)
        ),
        "That is the first estimate. It is partly luck, which the second team will not share.": (
            lambda estimate, error, s, pi0: estimate
        ),
        "That is the probability that the effect is real. Multiply it by a real effect's mean.": (
            _real
        ),
        "You weighted by the probability that the effect is 0. Use the chance that it is real.": (
            lambda estimate, error, s, pi0: (
                (1 - _real(estimate, error, s, pi0)) * _shrunk(estimate, error, s)
            )
        ),
        "You took `pi0` for the share of real effects. It is the share that are 0.": (
            lambda estimate, error, s, pi0: (
                _real(estimate, error, s, 1 - pi0) * _shrunk(estimate, error, s)
            )
        ),
        "You gave the two theories equal prior probabilities. Use `pi0` and `1 - pi0`.": (
            lambda estimate, error, s, pi0: (
                _real(estimate, error, s, 0.5) * _shrunk(estimate, error, s)
            )
        ),
        "The estimate of a real effect has variance `s**2 + error**2`. You left out the error.": (
            lambda estimate, error, s, pi0: (
                _shrunk(estimate, error, s) * _real_with_sds(estimate, error, s, pi0)
            )
        ),
        "You added the two standard deviations in the evidence. It is the variances that add.": (
            lambda estimate, error, s, pi0: (
                _shrunk(estimate, error, s) * _real_with_sds(estimate, error, s + error, pi0)
            )
        ),
        "You gave the normal density a variance. It needs the standard deviation.": (
            lambda estimate, error, s, pi0: (
                _shrunk(estimate, error, s) * _real_with_sds(estimate, error, s**2 + error**2, pi0)
            )
        ),
        "You swapped the weights. The estimate's weight is `s**2 / (s**2 + error**2)`.": (
            lambda estimate, error, s, pi0: (
                _real(estimate, error, s, pi0) * _shrunk(estimate, s, error)
            )
        ),
    },
)
def second_estimate(estimate: float, error: float, s: float, pi0: float) -> Numbers:
    r"""The new error averages 0, so we need the posterior mean of the effect. Take the example.

    **Is the effect real?** If it is 0, the estimate is $N(0, <<error>>^2)$, whose density at
    <<estimate>> is <<null>>. If it is real, the estimate is $N(0, <<s>>^2 + <<error>>^2)$, whose
    density there is <<real>>. Multiply each by its prior probability.

    $$\begin{aligned}
    \text{zero: } <<pi0>> \times <<null>> &= <<pi0 * null>> \\
    \text{real: } <<1 - pi0>> \times <<real>> &= <<(1 - pi0) * real>>
    \end{aligned}$$

    The second is <<chance>> of their sum. That is the probability of a real effect.

    **How large is it, if so?** Update the prior $N(0, s^2)$ with one observation:

    $$<<estimate>> \times \frac{<<s>>^2}{<<s>>^2 + <<error>>^2} = <<shrunk>>.$$

    The expected estimate is $<<chance>> \times <<shrunk>> = <<result | places(3)>>$. So a
    significant result is expected to shrink to under a third, although nobody cheated.
    """
    null = pi0 * scipy.stats.norm.pdf(estimate, 0, error)
    real = (1 - pi0) * scipy.stats.norm.pdf(estimate, 0, np.sqrt(s**2 + error**2))
    mean_if_real = estimate * s**2 / (s**2 + error**2)
    return real / (real + null) * mean_if_real


paragraph = Exercise(
    "one-honest-paragraph",
    lesson=16,
    title="One honest paragraph",
    question="""
        A head teacher asks whether a new reading scheme works. Forty pupils who volunteered for
        it gained on average 3 points more than the national norm. With a flat prior the 95%
        interval for the mean extra gain is 0.4 to 5.6 points. With a sceptical prior it is -0.2
        to 4.2. The gains look normal, but all forty had the same teacher. Of the six test scores
        that were examined, this one looked best.
    """,
    hints=[
        "Give the estimate and its uncertainty first, in words that she would use.",
        "Then list what the interval does not allow for. There are at least three things.",
    ],
)
paragraph.written(
    "Write her a paragraph of four or five sentences, with no technical terms.",
    model="""
        The pupils on the scheme gained about 3 points more than is usual, though allowing for
        chance the figure could be anywhere from almost nothing to between 5 and 6. Someone who
        began by doubting such schemes would put it nearer 2, and could not rule out no gain at
        all. We picked the best of six scores, so even that is probably too high. The
        pupils also chose to take part and shared one teacher, and either could explain the gain.
        It is worth a proper trial: several classes, assigned at random, and one score fixed first.
    """,
)
