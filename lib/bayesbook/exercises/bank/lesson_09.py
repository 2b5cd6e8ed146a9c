"""Lesson 09: Fisher information, divergence, the large-sample posterior and Wald's interval."""

import numpy as np
import scipy

from bayesbook import Beta, Exercise, Normal, StudentT, between
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Array, Numbers

wait = Exercise(
    "information-in-a-wait",
    lesson=9,
    title="The information in a wait",
    question=r"""
        A fundraiser calls people until somebody gives, and notes how many calls $y$ it took. If
        each call succeeds with probability $\theta$, then
        $p(y \mid \theta) = \theta(1-\theta)^{y-1}$ and $E[y] = 1/\theta$. The true value is
        $\theta_0 = <<theta>>$.
    """,
    numbers={"theta": between(0.12, 0.38, 0.02), "n": range(120, 401, 20)},
    hints=[
        r"Differentiate $\log\theta + (y-1)\log(1-\theta)$ twice, and change the sign.",
        r"Replace $y$ by its mean, $1/\theta$. In (b) the variance is $1/(nJ)$.",
    ],
)


@wait.number(
    r"Find the Fisher information $J(\theta_0)$ of one such count.",
    decimals=2,
    quantity="mean",  # of minus the second derivative, so a wrong sign is named
    mistakes={
        r"That is the information in one call. A count holds $1/\theta$ calls on average.": (
            lambda theta: 1 / (theta * (1 - theta))
        ),
        r"The power of $1 - \theta$ is $y - 1$, whose mean is $1/\theta - 1$. You used $y$.": (
            lambda theta: 1 / theta**2 + 1 / theta / (1 - theta) ** 2
        ),
        "That is $1/J$, which acts as a variance. The information acts as a precision.": (
            lambda theta: theta**2 * (1 - theta)
        ),
        r"That comes from $\log\theta$ alone. Differentiate $(y-1)\log(1-\theta)$ too.": (
            lambda theta: 1 / theta**2
        ),
        r"That comes from $(y-1)\log(1-\theta)$ alone. Differentiate $\log\theta$ too.": (
            lambda theta: (1 / theta - 1) / (1 - theta) ** 2
        ),
        r"You subtracted the two terms. The second derivative of $\log(1-\theta)$ is negative, "
        r"like that of $\log\theta$.": lambda theta: 1 / theta**2 - 1 / (theta * (1 - theta)),
        r"You replaced $y$ by $\theta$, as for one seed. Here $E[y] = 1/\theta$.": (
            lambda theta: 1 / theta**2 - 1 / (1 - theta)
        ),
        r"The second derivative of $\log(1-\theta)$ is $-1/(1-\theta)^2$. You lost the square.": (
            lambda theta: 1 / theta**2 + 1 / theta
        ),
        "That is the information in all <<n>> counts. Part (a) asks about one.": (
            lambda theta, n: n / (theta**2 * (1 - theta))
        ),
        r"That is the variance of $y$. The information is about $\theta$: differentiate the log "
        "likelihood twice.": lambda theta: (1 - theta) / theta**2,
    },
)
def wait_information(theta: float) -> float:
    r"""Take the logarithm, differentiate twice, and change the sign.

    $$\begin{aligned}
    \ell &= \log\theta + (y-1)\log(1-\theta) \\
    \ell' &= \frac1\theta - \frac{y-1}{1-\theta} \\
    -\ell'' &= \frac1{\theta^2} + \frac{y-1}{(1-\theta)^2}
    \end{aligned}$$

    Now average over $y$. The mean of $y - 1$ is $1/<<theta>> - 1 = <<1 / theta - 1>>$.

    $$\begin{aligned}
    J &= \frac1{<<theta>>^2} + \frac{<<1 / theta - 1>>}{<<1 - theta>>^2} \\
    &= <<wait_information>>
    \end{aligned}$$

    So each count adds about <<wait_information | places(2)>> to the precision of $\theta$.
    """
    mean_failures = 1 / theta - 1
    return 1 / theta**2 + mean_failures / (1 - theta) ** 2


@wait.number(
    r"What posterior standard deviation for $\theta$ does large-sample theory predict after "
    "<<n>> such counts?",
    digits=3,
    quantity="sd",
    mistakes={
        "That is the variance, $1/(nJ)$. Take its square root.": (
            lambda wait_information, n: 1 / (n * wait_information)
        ),
        "You used $n/J$ as the variance, which grows with the data. It is $1/(nJ)$.": (
            lambda wait_information, n: (n / wait_information) ** 0.5
        ),
        "That is for one count. Information adds, so $n$ counts bring $nJ$.": (
            lambda wait_information: wait_information**-0.5
        ),
        "You used $J/n$ as the variance. Information is a precision: the variance is $1/(nJ)$.": (
            lambda wait_information, n: (wait_information / n) ** 0.5
        ),
        "That is $n/J$, which grows with the data. Find $1/(nJ)$, and take its square root.": (
            lambda wait_information, n: n / wait_information
        ),
        "That is the standard error for <<n>> single calls. Each count holds several calls, so "
        "use $J$ from (a).": lambda theta, n: (theta * (1 - theta) / n) ** 0.5,
        r"That is the standard error of $\bar y$. For $\theta$, use $1/\sqrt{nJ}$.": (
            lambda theta, n: ((1 - theta) / n) ** 0.5 / theta
        ),
        r"You took the square root of $n$, but not of $J$. Use $1/\sqrt{nJ}$.": (
            lambda wait_information, n: 1 / (wait_information * n**0.5)
        ),
        r"You took the square root of $J$, but not of $n$. Use $1/\sqrt{nJ}$.": (
            lambda wait_information, n: 1 / (n * wait_information**0.5)
        ),
    },
)
def wait_sd(wait_information: float, n: int) -> Numbers:
    r"""Information adds over the counts. The variance is 1 over the total.

    $$\begin{aligned}
    nJ &= <<n>> \times <<wait_information>> = <<n * wait_information>> \\
    \text{sd} &= 1/\sqrt{<<n * wait_information>>} = <<wait_sd>>
    \end{aligned}$$

    So the posterior standard deviation will be about <<wait_sd | sig(3)>>. We needed no prior and
    no data. So with a good guess at $\theta_0$, this can be worked out before the first call.
    """
    return 1 / np.sqrt(n * wait_information)


theories = Exercise(
    "two-wrong-theories",
    lesson=9,
    optional=True,
    title="Two wrong theories",
    question=r"""
        One theory says that a fraction <<low>> of a plant's offspring have white flowers, and
        another says <<high>>. A botanist gives each theory probability 1/2, and grows more and
        more offspring, whose colours are independent. Both theories are wrong: the true fraction
        is <<truth>>.
    """,
    numbers={
        "truth": between(0.2, 0.3, 0.01),
        "low": between(0.06, 0.14, 0.01),
        "high": between(0.36, 0.48, 0.01),
    },
    require=lambda divergences: abs(divergences[0] - divergences[1]) > 0.015,
    hints=[
        r"Average $\log(p_{\text{true}}/p_{\text{theory}})$ over the two outcomes, white and not "
        "white, weighting each by its true probability.",
        "Each plant changes the log odds between the theories by the difference of their "
        "divergences, on average. The log odds start at 0 and must reach log 1000.",
    ],
)


def kl(truth: float, theta: Numbers) -> Numbers:
    return truth * np.log(truth / theta) + (1 - truth) * np.log((1 - truth) / (1 - theta))


@theories.several(
    "Find each theory's Kullback–Leibler divergence from the truth, in the order given. Use "
    "natural logarithms.",
    decimals=4,
    quantity="log",
    mistakes={
        "You averaged with the theory's probabilities. The data come from the truth, so the "
        "weights are the true ones.": lambda truth, low, high: [kl(low, truth), kl(high, truth)],
        "Those use logarithms to base 10. Use natural ones, `np.log`.": (
            lambda truth, low, high: kl(truth, np.array([low, high])) / np.log(10)
        ),
        "You used only the white flowers. Add the term for those that are not white.": (
            lambda truth, low, high: truth * np.log(truth / np.array([low, high]))
        ),
        "Your ratios are upside down. The truth goes on top, and a divergence is never negative.": (
            lambda truth, low, high: -kl(truth, np.array([low, high]))
        ),
        "You added the two logarithms. First multiply each by its true probability.": (
            lambda truth, low, high: [
                np.log(truth / x * (1 - truth) / (1 - x)) for x in (low, high)
            ]
        ),
        "You gave the two outcomes equal weight. Weight each by its true probability.": (
            lambda truth, low, high: [
                np.log(truth / x * (1 - truth) / (1 - x)) / 2 for x in (low, high)
            ]
        ),
        "That is the log ratio for one white flower. Average over both outcomes.": (
            lambda truth, low, high: np.log(truth / np.array([low, high]))
        ),
        "That is the parabola, which holds only near the truth. Use the exact sum of two terms.": (
            lambda truth, low, high: [
                (x - truth) ** 2 / (2 * truth * (1 - truth)) for x in (low, high)
            ]
        ),
        "Those are the plain distances. A divergence is an average of log likelihood ratios.": (
            lambda truth, low, high: [truth - low, high - truth]
        ),
        "You compared the theories with each other. Compare each with the truth, <<truth>>.": (
            lambda low, high: [kl(low, high), kl(high, low)]
        ),
    },
)
def divergences(truth: float, low: float, high: float) -> Numbers:
    r"""Average the log of (true probability / the theory's probability) over the two outcomes.
    The weights are the true probabilities, <<truth>> and <<1 - truth>>.

    $$\begin{aligned}
    &\mathrm{KL}(<<low>>) \\
    &= <<truth>>\log\frac{<<truth>>}{<<low>>} + <<1 - truth>>\log\frac{<<1 - truth>>}{<<1 - low>>}
    \\ &= <<divergences[0]>> \\[6pt]
    &\mathrm{KL}(<<high>>) \\
    &= <<truth>>\log\frac{<<truth>>}{<<high>>} + <<1 - truth>>\log\frac{<<1 - truth>>}{<<1 - high>>}
    \\ &= <<divergences[1]>>
    \end{aligned}$$

    Both are positive, since both theories are wrong.
    """
    return kl(truth, np.array([low, high]))


@theories.choice(
    "What does her posterior do in the long run?",
    options={
        "It settles at fixed odds, short of certainty": "On average each plant moves the log odds "
        "by the same amount, so they never settle.",
        "It swings for ever between the two theories": "That needs equal divergences. Here one "
        "is smaller, so the log odds move steadily its way.",
        "It becomes certain that the fraction is <<low>>": "That theory has the larger "
        "divergence, so its probability falls to zero.",
        "It becomes certain that the fraction is <<high>>": "That theory has the larger "
        "divergence, so its probability falls to zero.",
    },
)
def survivor(divergences: Array) -> str:
    """The probability gathers where the divergence is least, even if that is not the truth.
    Here the divergences are <<divergences[0] | places(4)>> for <<low>>, and
    <<divergences[1] | places(4)>> for <<high>>. So she becomes certain of
    <<low if divergences[0] < divergences[1] else high>>.
    """
    return "C" if divergences[0] < divergences[1] else "D"


@theories.number(
    "After how many plants do the expected log odds on the better theory reach log 1000, for odds "
    "of a thousand to one?",
    digits=2,
    quantity="other",
    mistakes={
        "That is the time for the truth to beat the worse theory. Here its rival is wrong too, "
        "so use the difference of the divergences.": (
            lambda divergences: np.log(1000) / max(divergences)
        ),
        "You mixed the bases: the divergences use natural logarithms, and log 1000 is not 3.": (
            lambda divergences: 3 / abs(divergences[0] - divergences[1])
        ),
        "You divided by the better theory's divergence. Divide by the difference of the two.": (
            never_passes(lambda divergences: np.log(1000) / min(divergences))
        ),
        "You added the divergences. The odds compare the two theories, so subtract them.": (
            lambda divergences: np.log(1000) / sum(divergences)
        ),
        "You divided 1000 itself. It is the *log* odds that grow by equal steps.": (
            lambda divergences: 1000 / abs(divergences[0] - divergences[1])
        ),
        "The size is right. Subtract the smaller divergence from the larger.": (
            lambda divergences: -np.log(1000) / abs(divergences[0] - divergences[1])
        ),
        "That is the gain from one plant. How many such gains make log 1000?": (
            lambda divergences: abs(divergences[0] - divergences[1])
        ),
        "That would hold if one theory were true. Use the difference of your answers to (a).": (
            lambda divergences, low, high: (
                np.log(1000) / (kl(low, high) if divergences[0] < divergences[1] else kl(high, low))
            )
        ),
        "You multiplied by the gain from one plant. Divide log 1000 by it.": (
            lambda divergences: np.log(1000) * abs(divergences[0] - divergences[1])
        ),
    },
)
def plants(divergences: Array) -> Numbers:
    r"""The log odds start at 0. On average, each plant adds the difference of the divergences.

    $$\begin{aligned}
    n &= \frac{\log 1000}{<<max(divergences)>> - <<min(divergences)>>} \\
    &= \frac{<<log(1000)>>}{<<max(divergences) - min(divergences)>>} = <<plants>>
    \end{aligned}$$

    After about <<plants | places(0)>> plants she can expect to be very sure of something false. A
    posterior only compares the theories that it is given.
    """
    return np.log(1000) / abs(divergences[0] - divergences[1])


def _classmates_lines(total: int, n: int, _slip: int) -> list[float]:
    """The four lines of the working, with a slip in one of them that is carried on."""
    estimate = n / total if _slip == 1 else total / n
    bend = 1 / estimate if _slip == 2 else 1 / estimate**2
    information = bend if _slip == 3 else bend * estimate
    variance = n / information if _slip == 4 else 1 / (n * information)
    return [float(f"{line:.4g}") for line in (estimate, bend, information, variance)]


bracket = Exercise(
    "misplaced-bracket",
    lesson=9,
    title="A Geiger counter",
    question=r"""
        A radiation counter records <<total>> clicks in <<n>> separate minutes. The count in a
        minute is Poisson: $p(y \mid \theta) = \theta^y e^{-\theta}/y!$, with mean $\theta$. A
        classmate finds the large-sample posterior like this:

        1. The likelihood is greatest at $\hat\theta = <<lines[0]>>$.
        2. There the second derivative of $\log p(y \mid \theta)$ is $-<<lines[1]>> \times y$.
        3. So the Fisher information is $J = <<lines[2]>>$.
        4. So the posterior variance is about
           $<% if lines[3] == total %>nJ<% else %>(nJ)<% endif %>^{-1} = <<lines[3]>>$.
    """,
    numbers={
        "n": [40, 50, 60, 80],
        "total": range(170, 480, 3),
        "_slip": varied([4, 1, 2, 3]),
        "lines": _classmates_lines,
    },
    hints=[
        r"Do the working yourself. Start from $\log p(y \mid \theta) = y\log\theta - \theta$, plus "
        "a constant.",
        r"For $J$, replace $y$ by its mean, $\theta$. Information adds over the minutes, and the "
        "variance is 1 over the total.",
    ],
)


@bracket.choice(
    "Which line is the first to go wrong?",
    options={
        "Line 1": r"Line 1 is right: the slope, $<<total>>/\theta - <<n>>$, is zero there.",
        "Line 2": r"Line 2 follows from line 1: the second derivative is $-y/\theta^2$.",
        "Line 3": r"Line 3 follows from line 2: change the sign, and replace $y$ by $\hat\theta$.",
        "Line 4": "Line 4 follows from line 3: the variance is 1 over the total information.",
    },
)
def bracket_slip(total: int, n: int, lines: Array) -> str:
    r"""<% if bracket_slip == "A" %>The log likelihood has the slope $<<total>>/\theta - <<n>>$.
    That is zero at $\hat\theta = <<total>>/<<n>> = <<total / n>>$. Line 1 has this fraction upside
    down.
    <% elif bracket_slip == "B" %>The first derivative is $y/\theta - 1$, so the second is
    $-y/\theta^2 = -<<(n / total)**2>> \times y$. Line 2 does not square $\theta$.
    <% elif bracket_slip == "C" %>To average over $y$, replace it by its mean, <<total / n>>. That
    gives $J = <<n / total>>$. Line 3 has simply dropped $y$.
    <% else %>The variance is $(nJ)^{-1}$, with $n$ inside the bracket. Line 4 has $nJ^{-1}$, which
    says that more data make us *less* sure.
    <% endif %>
    """
    estimate = total / n
    right = np.array([estimate, 1 / estimate**2, 1 / estimate, estimate / n])
    is_wrong = np.abs(lines / right - 1) > 0.01
    return "ABCD"[np.argmax(is_wrong)]


@bracket.distribution(
    r"Give the right large-sample posterior for $\theta$.",
    decimals=3,
    mistakes={
        "You used $nJ^{-1}$ as the variance. It is $(nJ)^{-1}$.": (
            lambda total, n: Normal(mean=total / n, sd=total**0.5)
        ),
        "That is the spread of one minute's count. The information in $n$ minutes is $nJ$.": (
            lambda total, n: Normal(mean=total / n, sd=(total / n) ** 0.5)
        ),
        "You gave the variance where `sd=` belongs.": (
            lambda total, n: Normal(mean=total / n, sd=total / n**2)
        ),
        "You used $J/n$ as the variance. Information is a precision: the variance is $1/(nJ)$.": (
            lambda total, n: Normal(mean=total / n, sd=total**-0.5)
        ),
        r"You used $J = 1/\theta^2$. The mean of $y/\theta^2$ is $1/\theta$.": (
            lambda total, n: Normal(mean=total / n, sd=total / n**1.5)
        ),
        r"Your total information is <<n>>. It is $nJ$, where $n$ counts the minutes, not the "
        r"clicks, and $J = 1/\theta$.": (lambda total, n: Normal(mean=total / n, sd=n**-0.5)),
        "Your estimate is upside down. The rate is clicks divided by minutes.": (
            lambda total, n: Normal(mean=n / total, sd=total**-0.5)
        ),
        r"That describes the total count. The parameter $\theta$ is the mean for one minute.": (
            lambda total: Normal(mean=total, sd=total**0.5)
        ),
        "You gave $nJ^{-1}$ as the sd. Find $(nJ)^{-1}$, and take its square root.": (
            lambda total, n: Normal(mean=total / n, sd=total)
        ),
        r"You took the square root of $J$, but not of $n$. Use $1/\sqrt{nJ}$.": (
            lambda total, n: Normal(mean=total / n, sd=(total / n) ** 0.5 / n)
        ),
        r"You gave $J$, for one minute, as the sd. Use $1/\sqrt{nJ}$.": (
            lambda total, n: Normal(mean=total / n, sd=n / total)
        ),
    },
)
def click_rate(total: int, n: int) -> Normal:
    r"""Minus the second derivative of $y\log\theta - \theta$ is $y/\theta^2$. The mean of $y$ is
    $\theta$, so $J(\theta) = 1/\theta$.

    $$\begin{aligned}
    \hat\theta &= <<total>>/<<n>> = <<total / n>> \\
    nJ(\hat\theta) &= <<n>>/<<total / n>> = <<click_rate.precision>> \\
    \text{sd} &= 1/\sqrt{<<click_rate.precision>>} = <<click_rate.sd>>
    \end{aligned}$$

    So the posterior is approximately normal, with mean <<click_rate.mean | places(3)>> and standard
    deviation <<click_rate.sd | places(3)>> clicks a minute.
    """
    estimate = total / n
    information = n / estimate
    return Normal(mean=estimate, sd=information**-0.5)


price = Exercise(
    "price-of-a-smaller-gap",
    lesson=9,
    optional=True,
    title="The price of a smaller error",
    question="""
        In a regular model with a skewed posterior, you find that with <<n>> observations the
        normal approximation gets tail areas wrong by at most <<gap>>. An auditor will accept
        <<target>>.
    """,
    numbers={
        "n": range(60, 200, 10),
        "gap": between(0.031, 0.059, 0.002),
        "target": [0.004, 0.005, 0.008, 0.01],
    },
    hints=[
        "Which term of the Taylor series makes a posterior skewed, and how fast does it shrink?",
        r"The error is about $c/\sqrt n$. Find $c$ from what you know, and solve for the new $n$.",
    ],
)


@price.number(
    "About how many observations in all would that take, by the usual rate of convergence?",
    digits=2,
    quantity="other",
    mistakes={
        r"That supposes an error of order $1/n$, as in a symmetric case. Skewness gives "
        r"$1/\sqrt n$.": lambda n, gap, target: n * gap / target,
        "You took the square root of the ratio of the errors. It must be squared.": (
            lambda n, gap, target: n * (gap / target) ** 0.5
        ),
        "Your ratio is upside down. A smaller error needs *more* observations.": (
            lambda n, gap, target: n * (target / gap) ** 2
        ),
        "That is the factor by which the sample must grow. Multiply it by <<n>>.": (
            lambda gap, target: (gap / target) ** 2
        ),
        "That is the square root of the new sample size. Square it.": (
            lambda n, gap, target: n**0.5 * gap / target
        ),
        r"You took the error to be exactly $1/\sqrt n$. It is $c/\sqrt n$: find $c$ first.": (
            lambda target: target**-2
        ),
        "That is the number of further observations. Add the <<n>> that you have.": (
            lambda n, gap, target: n * (gap / target) ** 2 - n
        ),
        "You squared the sample size too. Square only the ratio of the errors.": (
            lambda n, gap, target: (n * gap / target) ** 2
        ),
        "That is the ratio of the errors. Square it, and multiply by <<n>>.": (
            lambda gap, target: gap / target
        ),
        "A smaller error needs *more* observations, and the ratio of the errors must be squared.": (
            lambda n, gap, target: n * target / gap
        ),
    },
)
def audited_size(n: int, gap: float, target: float) -> float:
    r"""The error is about $c/\sqrt n$. So to divide it by some factor, multiply $n$ by the square
    of that factor.

    $$\begin{aligned}
    \text{factor} &= <<gap>>/<<target>> = <<gap / target>> \\
    \text{new } n &= <<n>> \times <<gap / target>>^2 = <<audited_size>>
    \end{aligned}$$

    It would take about <<audited_size | sig(2)>> observations. To compute the exact posterior
    would be cheaper.
    """
    return n * (gap / target) ** 2


rivals = Exercise(
    "when-rivals-agree",
    lesson=9,
    optional=True,
    title="When will the rivals agree?",
    question=r"""
        Two campaign managers argue about the share $\theta$ of voters who back a proposal. One
        has the prior Beta(<<a>>, <<b>>), and the other Beta(<<b>>, <<a>>). Voters are polled in
        batches of 100, and every batch happens to hold exactly <<k>> backers.
    """,
    numbers={"a": range(5, 10), "b": [2, 3], "k": range(25, 46), "gap": [0.06, 0.08, 0.1]},
    hints=[
        "After each batch both posteriors are betas: add the backers to the first parameter, and "
        "the others to the second.",
        "Loop over the number of batches, and compare the two values of `.sf(<<k / 100>>)`.",
    ],
)


def disagreements(a: int, b: int, k: int) -> Numbers:
    """The difference between the two probabilities after 1, 2, 3, … batches."""
    batches = np.arange(1, 150)
    yes, no = k * batches, (100 - k) * batches
    below = scipy.special.betainc  # Beta(a, b).cdf, for many a and b at once
    return below(b + yes, a + no, k / 100) - below(a + yes, b + no, k / 100)


@rivals.number(
    r"After how many batches do their exact values of $P(\theta > <<k / 100>>)$ first differ by "
    "less than <<gap>>?",
    exact=True,
    quantity="count",
    working=lambda a, b, k: {"differences": disagreements(a, b, k)},
    mistakes={
        "That is the number of voters. The question asks for batches.": (
            lambda a, b, k, gap: 100 * (np.argmax(disagreements(a, b, k) < gap) + 1)
        ),
        "After that many they still differ by a little too much. Count from one batch.": (
            lambda a, b, k, gap: np.argmax(disagreements(a, b, k) < gap)
        ),
        "One batch is too few. Compare the two *probabilities*, not the means. Each batch adds "
        "<<k>> to the first parameter and <<100 - k>> to the second.": lambda: 1,
        "That is the number of backers. The question asks for batches.": (
            lambda a, b, k, gap: k * (np.argmax(disagreements(a, b, k) < gap) + 1)
        ),
        "That is one too many. Did your loop count a batch after they had agreed?": (
            lambda a, b, k, gap: np.argmax(disagreements(a, b, k) < gap) + 2
        ),
    },
)
def batches_to_agree(a: int, b: int, k: int, gap: float) -> int:
    r"""After $m$ batches there are $<<k>>m$ backers and $<<100 - k>>m$ others. So the posteriors
    are Beta$(<<a>> + <<k>>m, <<b>> + <<100 - k>>m)$ and
    Beta$(<<b>> + <<k>>m, <<a>> + <<100 - k>>m)$. For $m = 1, 2, 3, \dots$, find the area of each
    above <<k / 100>>.

    | $m$ | Difference between the areas |
    | --- | --- |
    | <<batches_to_agree - 1>> | <<differences[batches_to_agree - 2] | places(6)>> |
    | <<batches_to_agree>> | <<differences[batches_to_agree - 1] | places(6)>> |

    So the difference first falls below <<gap>> after <<batches_to_agree>> batches. By then their
    means differ by only <<((a - b) / (a + b + 100 * batches_to_agree)) | sig(2)>>. Means come
    together as $1/n$, but probabilities near the centre only as $1/\sqrt n$.
    """
    return int(np.argmax(disagreements(a, b, k) < gap)) + 1


rate = Exercise(
    "wald-for-a-rate",
    lesson=9,
    title="Wald's interval for a rate",
    question=r"""
        The waits between calls to a help desk are independent, with the exponential density
        $p(y \mid \theta) = \theta e^{-\theta y}$. The parameter $\theta$ is the rate of calls.
    """,
    hints=[
        r"The log likelihood is $n\log\theta - \theta\sum y_i$. Find its peak and its curvature.",
        r"You should get $\hat\theta = 1/\bar y$ and $I = n/\hat\theta^2$. A `Normal` has "
        "`.interval(level)`.",
    ],
)


def _wald(estimate: float, sd: float, level: float) -> tuple[float, float]:
    return Normal(mean=estimate, sd=sd).interval(level)


@rate.function(
    r"Write a function that returns the two ends of the Wald interval for $\theta$ at the given "
    "level, lower end first.",
    decimals=3,
    example={"waits": [0.5, 3.0, 1.5, 4.0, 0.8, 2.2], "level": 0.9},
    inputs={
        "waits": lambda rng: (0.1 + rng.exponential(3, rng.integers(8, 16))).round(1),
        "level": [0.8, 0.9, 0.95, 0.99],
    },
    quantity="interval",
    level=lambda level: level,
    n=lambda waits: len(waits),
    working=lambda waits, level: {
        "n": len(waits),
        "estimate": 1 / waits.mean(),
        "z": _wald(0, 1, level)[1],
    },
    mistakes={
        "That interval is for the mean wait. The rate is its reciprocal.": (
            lambda waits, level: Normal(
                mean=waits.mean(), sd=waits.mean() / len(waits) ** 0.5
            ).interval(level)
        ),
        "You used the information of one wait. The sample has $n$ times as much.": (
            lambda waits, level: Normal(mean=1 / waits.mean(), sd=1 / waits.mean()).interval(level)
        ),
        "Your function always gives a 95% interval. Use `level`.": (
            lambda waits, level: Normal(
                mean=1 / waits.mean(), sd=1 / waits.mean() / len(waits) ** 0.5
            ).interval(0.95)
        ),
        r"Your standard error uses $J = \theta^2$. Minus the second derivative is $1/\theta^2$.": (
            lambda waits, level: _wald(1 / waits.mean(), waits.mean() / len(waits) ** 0.5, level)
        ),
        r"You used $J = 1/\theta$, as for a Poisson count. For a wait it is $1/\theta^2$.": (
            lambda waits, level: _wald(1 / waits.mean(), waits.sum() ** -0.5, level)
        ),
        "You used $n/J$ as the variance. It is $1/(nJ)$.": (
            lambda waits, level: _wald(1 / waits.mean(), len(waits) ** 0.5 / waits.mean(), level)
        ),
        r"You multiplied $z$ by $\sqrt I$. The standard error is $1/\sqrt I$.": (
            lambda waits, level: _wald(1 / waits.mean(), len(waits) ** 0.5 * waits.mean(), level)
        ),
        r"You used the standard error of the mean wait. For the rate, use $1/\sqrt I$.": (
            lambda waits, level: _wald(
                1 / waits.mean(), waits.std(ddof=1) / len(waits) ** 0.5, level
            )
        ),
        r"You inverted an interval for the mean wait. Wald's is symmetric around $\hat\theta$.": (
            lambda waits, level: (
                1 / np.flip(_wald(waits.mean(), waits.mean() / len(waits) ** 0.5, level))
            )
        ),
        "You used a t multiplier. Wald's interval uses the normal's.": (
            lambda waits, level: StudentT(
                df=len(waits) - 1, location=1 / waits.mean(), scale=len(waits) ** 0.5 / waits.sum()
            ).interval(level)
        ),
        r"You centred on the mean wait. The estimate of the rate is $1/\bar y$.": (
            lambda waits, level: _wald(waits.mean(), len(waits) ** 0.5 / waits.sum(), level)
        ),
        r"That is the usual interval for the mean wait. For the rate, use $1/\bar y$ and its "
        r"information.": (
            lambda waits, level: _wald(waits.mean(), waits.std(ddof=1) / len(waits) ** 0.5, level)
        ),
    },
)
def wald_rate(waits: Array, level: float) -> tuple[float, float]:
    r"""The log likelihood is $n\log\theta - \theta\sum y_i$. Its slope, $n/\theta - \sum y_i$, is
    zero at $\hat\theta = 1/\bar y$. Minus its second derivative there is $I = n/\hat\theta^2$. In
    the example:

    $$\begin{aligned}
    \hat\theta &= <<n>>/<<sum(waits)>> = <<estimate>> \\
    I &= <<n>>/<<estimate>>^2 = <<n / estimate**2>> \\
    \hat\theta \pm z/\sqrt I &= <<estimate>> \pm <<z>>/\sqrt{<<n / estimate**2>>}
    \end{aligned}$$

    Here $z$ leaves <<50 * (1 - level)>>% in each tail. So the rate is between
    <<result[0] | places(3)>> and <<result[1] | places(3)>> calls per unit of time.
    """
    estimate = 1 / np.mean(waits)
    information = len(waits) / estimate**2
    return Normal(mean=estimate, sd=information**-0.5).interval(level)


trial = Exercise(
    "wald-on-trial",
    lesson=9,
    optional=True,
    title="Is this a large sample?",
    question=r"""
        A side effect occurs in a fraction $\theta_0 = <<theta>>$ of patients. Simulate 50,000
        studies of <<n>> patients each, and find the share of them whose 95% interval
        holds $\theta_0$: its coverage.
    """,
    numbers={"theta": [0.015, 0.02, 0.025, 0.03], "n": range(50, 101, 2)},
    require=lambda wald_coverage, bayes_coverage: wald_coverage < 0.9 and bayes_coverage > 0.92,
    hints=[
        "`rng.binomial(n, theta, 50_000)` gives all the counts at once. Keep the studies that "
        "saw no case: what is their Wald interval?",
        "For (b), only a few different counts occur. Find `Beta(y + 1, n - y + 1).interval()` "
        "once for each.",
    ],
)


def chance_of(covers: Numbers, n: int, theta: float) -> Numbers:
    """Add up the binomial probabilities of the counts that cover: what a simulation estimates."""
    y = np.arange(n + 1)[covers]
    return np.sum(scipy.special.binom(n, y) * theta**y * (1 - theta) ** (n - y))


def wald_covers(n: int, theta: float, z: float = 1.96) -> Numbers:
    estimate = np.arange(n + 1) / n
    return np.abs(estimate - theta) <= z * np.sqrt(estimate * (1 - estimate) / n)


def simulate_wald(n: int, theta: float) -> Numbers:
    estimates = np.random.default_rng(9).binomial(n, theta, size=50_000) / n
    half_widths = 1.96 * np.sqrt(estimates * (1 - estimates) / n)
    return np.mean(np.abs(estimates - theta) <= half_widths)


@trial.number(
    r"Find the coverage of Wald's interval, "
    r"$\hat\theta \pm 1.96\sqrt{\hat\theta(1-\hat\theta)/n}$.",
    within=0.01,
    quantity="probability",
    simulation=simulate_wald,
    working=lambda n, theta: {"counts": np.flatnonzero(wald_covers(n, theta))},
    mistakes={
        r"That is about the coverage with $\theta_0$ in the standard error. A study knows only its "
        r"own $\hat\theta$.": (
            lambda n, theta: chance_of(
                np.abs(np.arange(n + 1) - n * theta) <= 1.96 * (n * theta * (1 - theta)) ** 0.5,
                n,
                theta,
            )
        ),
        "That is how often the interval misses. Coverage is how often it holds the truth.": (
            lambda n, theta: 1 - chance_of(wald_covers(n, theta), n, theta)
        ),
        "That is what the interval claims. Count the studies in which it really succeeds.": (
            lambda: 0.95
        ),
        "Almost no study misses in your run. Keep those with no case: their interval is 0 ± 0.": (
            lambda n, theta: chance_of(wald_covers(n, theta), n, theta) / (1 - (1 - theta) ** n)
        ),
        "That is the coverage with one standard error each way. Multiply it by 1.96.": (
            lambda n, theta: chance_of(wald_covers(n, theta, z=1), n, theta)
        ),
    },
)
def wald_coverage(n: int, theta: float) -> Numbers:
    r"""Draw 50,000 counts $y$. For each, find $\hat\theta = y/<<n>>$ and its interval. The interval
    holds <<theta>> when $y$ is from <<min(counts)>> to <<max(counts)>>. That happens in a share of
    about <<wald_coverage | places(3)>> of the studies, far below 0.95.

    The main cause is the studies that see no case. Their interval is $0 \pm 0$, and their share is

    $$(1 - <<theta>>)^{<<n>>} = <<((1 - theta) ** n) | places(3)>>.$$
    """
    return chance_of(wald_covers(n, theta), n, theta)


def _beta_covers(n: int, theta: float, prior: float = 1, tail: float = 0.025) -> Numbers:
    """For each count, whether the interval from a Beta(prior, prior) prior holds theta."""
    y = np.arange(n + 1)
    below_truth = scipy.special.betainc(y + prior, n - y + prior, theta)  # each posterior's cdf
    return (below_truth >= tail) & (below_truth <= 1 - tail)


def simulate_credible(n: int, theta: float) -> Numbers:
    y = np.random.default_rng(9).binomial(n, theta, size=50_000)
    ends = np.array([Beta(k + 1, n - k + 1).interval(0.95) for k in range(y.max() + 1)])
    low, high = ends[y].T
    return np.mean((low <= theta) & (theta <= high))


@trial.number(
    "Find the coverage of the exact equal-tailed credible interval under a uniform prior.",
    within=0.005,
    quantity="probability",
    simulation=simulate_credible,
    working=lambda n, theta: {
        "counts": np.flatnonzero(_beta_covers(n, theta)),
        "no_case": Beta(1, n + 1).interval(0.95),
    },
    mistakes={
        r"That is the interval's posterior probability. Its coverage at one $\theta_0$ need not be "
        "the same: count the studies whose interval holds it.": lambda: 0.95,
        "That is about the coverage of Wald's interval. Use Beta$(y + 1, n - y + 1)$, which gives "
        "a proper interval even when $y = 0$.": (
            lambda n, theta: chance_of(wald_covers(n, theta), n, theta)
        ),
        "That is the coverage without the prior. A uniform prior adds 1 to each parameter.": (
            lambda n, theta: chance_of(_beta_covers(n, theta, prior=1e-9), n, theta)
        ),
        "That is the coverage of the 90% interval. Leave 2.5% in each tail.": (
            never_passes(lambda n, theta: chance_of(_beta_covers(n, theta, tail=0.05), n, theta))
        ),
    },
)
def bayes_coverage(n: int, theta: float) -> Numbers:
    r"""With $y$ cases the posterior is Beta$(y + 1, <<n + 1>> - y)$. Even $y = 0$ gives a sensible
    interval, from <<no_case[0] | places(4)>> to <<no_case[1] | places(4)>>.

    The interval holds <<theta>> when $y$ is from <<min(counts)>> to <<max(counts)>>. That happens
    in a share of about <<bayes_coverage | places(3)>> of the studies. So here the exact posterior
    does far better than Wald's interval, even by the frequentist's own standard.
    """
    return chance_of(_beta_covers(n, theta), n, theta)


never = Exercise(
    "priors-never-matter",
    lesson=9,
    optional=True,
    title="A million records",
    question="""
        An analyst has the records of a million flights, two of which had an engine fire. "With
        n this large," she says, "the Bayesian central limit theorem guarantees that my posterior
        for the rate of fires is normal, and that the prior makes no difference."
    """,
    hints=[
        "The theorem is about a limit. Does it say anything about any particular n?",
        "Write down her posterior under Beta(1, 1), and then under Beta(3, 1).",
    ],
)
never.written(
    "Reply in three or four sentences. Does the theorem fail here?",
    model="""
        The theorem holds, but it describes a limit and promises nothing at any given n. For a
        rare event what counts is the number of events, and she has two. Under a uniform prior
        her posterior is Beta(3, 999999), which is strongly skewed, and the Wald interval goes
        below zero. A prior that adds two imagined fires raises the posterior mean by two thirds.
        She should use the exact posterior, and report how it changes with the prior.
    """,
)
