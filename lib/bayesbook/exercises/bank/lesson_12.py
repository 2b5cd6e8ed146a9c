"""Lesson 12: a sharp null hypothesis against a continuous alternative."""

import numpy as np
import scipy

from bayesbook import BinomialSample, Exercise, Normal, between
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Array, Numbers


def chance(y: int, n: int, rate: float) -> Numbers:
    return np.exp(BinomialSample(successes=y, trials=n).log_likelihood(rate))


def _probability(odds: Numbers) -> Numbers:
    return odds / (1 + odds)


def _at_most(y: int, n: int, rate: float) -> Numbers:
    return scipy.special.bdtr(y, n, rate)


def _normal_tail(z: float) -> Numbers:
    return Normal(mean=0, sd=1).sf(abs(z))


_P_VALUE_FOR_FACTOR = (
    "That is a {} p-value, a tail area under $H_0$ alone. A Bayes factor compares the "
    "probabilities that *both* hypotheses gave to the data."
)
_P_VALUE_FOR_POSTERIOR = (
    "That is a {} p-value: the chance of data this extreme if $H_0$ is true. It is not the "
    "probability that $H_0$ is true. For that, multiply your prior odds by the Bayes factor."
)
_POSTERIOR_ODDS = "Those are the posterior odds. Turn them into a probability: odds / (1 + odds)."
_PRIOR_AS_ODDS = (
    "You used <<before>> as the prior odds. It is a probability, so the odds are <<before>> to "
    "<<1 - before>>."
)

spun = Exercise(
    "spun-on-its-edge",
    lesson=12,
    title="Spun, not tossed",
    question=r"""
        A coin spun on a table need not be fair. You spin one <<n>> times and get <<y>> heads.
        $H_0$ says that the chance of heads is exactly 1/2, and $H_1$ gives it a uniform prior
        from 0 to 1. Before spinning, your probability for $H_0$ was <<before>>.
    """,
    numbers={
        "n": range(40, 101, 2),
        "y": lambda rng, n: int(n / 2 - rng.uniform(0.6, 1.1) * n**0.5),
        "before": [0.2, 0.25, 0.3, 0.4, 0.6, 0.7],
    },
    hints=[
        "Under a uniform prior all the possible counts are equally likely. How many are there?",
        r"$\text{BF}_{01}$ is the exact binomial probability of the count, divided by $1/(n + 1)$. "
        "For (b), go through the odds.",
    ],
)


@spun.number(
    r"Find $\text{BF}_{01}$, the factor for $H_0$ against $H_1$, from exact probabilities.",
    decimals=3,
    also=[lambda y, n: np.round(chance(y, n, 0.5), 4) * (n + 1)],  # Written down to four places.
    quantity="Bayes factor",
    working=lambda y, n: {"null": chance(y, n, 0.5)},
    mistakes={
        r"That is $\text{BF}_{10}$. Put the evidence of $H_0$ on top.": (
            lambda y, n: 1 / (chance(y, n, 0.5) * (n + 1))
        ),
        "There are $n + 1$ possible counts, not $n$: no heads at all is one of them.": (
            lambda y, n: chance(y, n, 0.5) * n
        ),
        "You scored $H_1$ by its best value. It gets its average likelihood.": (
            lambda y, n: chance(y, n, 0.5) / chance(y, n, y / n)
        ),
        "That is the evidence of $H_0$. Now divide it by the evidence of $H_1$.": (
            lambda y, n: chance(y, n, 0.5)
        ),
        _P_VALUE_FOR_FACTOR.format("one-sided"): lambda y, n: _at_most(y, n, 0.5),
        _P_VALUE_FOR_FACTOR.format("two-sided"): lambda y, n: 2 * _at_most(y, n, 0.5),
        "You used a tail for the evidence of $H_0$. Use the chance of exactly <<y>> heads.": (
            lambda y, n: _at_most(y, n, 0.5) * (n + 1)
        ),
        "Those are the posterior odds. The Bayes factor does not use your prior probability.": (
            lambda y, n, before: before / (1 - before) * chance(y, n, 0.5) * (n + 1)
        ),
        "You divided by $n + 1$. The evidence of $H_1$ is $1/(n + 1)$, so multiply by $n + 1$.": (
            lambda y, n: chance(y, n, 0.5) / (n + 1)
        ),
        "You left the binomial coefficient out of the evidence of $H_0$. "
        "The $1/(n + 1)$ of $H_1$ includes it.": (lambda n: 0.5**n * (n + 1)),
        "You took the evidence of $H_1$ as $1/(y + 1)$. It is $1/(n + 1)$.": (
            lambda y, n: chance(y, n, 0.5) * (y + 1)
        ),
    },
)
def spun_factor(y: int, n: int) -> Numbers:
    r"""Under $H_0$ the count is binomial. Under the uniform prior, each of the <<n + 1>> counts
    from 0 to <<n>> has the same probability.

    $$\begin{aligned}
    p(y \mid H_0) &= \binom{<<n>>}{<<y>>} \left(\frac12\right)^{<<n>>} = <<null>> \\[6pt]
    p(y \mid H_1) &= 1/<<n + 1>> \\
    \text{BF}_{01} &= <<null>> \times <<n + 1>> = <<spun_factor>>
    \end{aligned}$$

    The factor is <<spun_factor | places(3)>>, so the spins favour
    <% if spun_factor > 1 %>a fair coin<% else %>$H_1$<% endif %>.
    """
    return chance(y, n, 0.5) / (1 / (n + 1))


@spun.number(
    "Find the posterior probability of $H_0$.",
    decimals=3,
    quantity="probability",
    working=lambda spun_factor, before: {"odds": before / (1 - before) * spun_factor},
    mistakes={
        "You ignored your prior, as if the odds were even. Yours were "
        "<<before>> to <<1 - before>>.": (lambda spun_factor: _probability(spun_factor)),
        "You multiplied the prior probability by the factor. Multiply the prior odds.": (
            lambda spun_factor, before: spun_factor * before
        ),
        _P_VALUE_FOR_POSTERIOR.format("one-sided"): lambda y, n: _at_most(y, n, 0.5),
        _P_VALUE_FOR_POSTERIOR.format("two-sided"): lambda y, n: 2 * _at_most(y, n, 0.5),
        r"That is $P(y \mid H_0)$, the likelihood. You need $P(H_0 \mid y)$.": (
            lambda y, n: chance(y, n, 0.5)
        ),
        _POSTERIOR_ODDS: lambda spun_factor, before: before / (1 - before) * spun_factor,
        _PRIOR_AS_ODDS: lambda spun_factor, before: _probability(before * spun_factor),
        "Your prior odds are upside down. With $H_0$ on top they are "
        "<<before>> to <<1 - before>>.": (
            lambda spun_factor, before: _probability((1 - before) / before * spun_factor)
        ),
        r"You divided the odds on $H_0$ by $\text{BF}_{01}$. Multiply them by it.": (
            lambda spun_factor, before: _probability(before / (1 - before) / spun_factor)
        ),
        "That is your prior probability. The spins change it.": lambda before: before,
        "That is the Bayes factor, which is not a probability. Multiply your prior odds by it.": (
            lambda spun_factor: spun_factor
        ),
    },
)
def still_fair(spun_factor: float, before: float) -> float:
    r"""Turn the prior probability into odds, multiply by the factor, and turn the odds back.

    $$\begin{aligned}
    \text{odds} &= \frac{<<before>>}{<<1 - before>>} \times <<spun_factor>> = <<odds>> \\[6pt]
    P(H_0 \mid y) &= \frac{<<odds>>}{1 + <<odds>>} = <<still_fair>>
    \end{aligned}$$

    Your probability that the coin is fair has moved from <<before>> to <<still_fair | places(3)>>.
    """
    odds = before / (1 - before) * spun_factor
    return odds / (1 + odds)


def _analysts_lines(percent: int, n: int, y: int, _slip: int) -> list[int]:
    """The count in line 1, the divisor in line 2, and the line that line 3 puts on top."""
    return [percent if _slip == 1 else y, y + 1 if _slip == 2 else n + 1, 2 if _slip == 3 else 1]


mix_up = Exercise(
    "count-or-percentage",
    lesson=12,
    optional=True,
    title="Late parcels",
    question=r"""
        A courier says that <<percent>>% of its parcels are late. Of <<n>> parcels, <<y>> were.
        An analyst tests $H_0: \theta = <<percent / 100>>$ against a uniform prior for $\theta$:

        1. Under $H_0$ the evidence is $\binom{<<n>>}{<<lines[0]>>}\,
           <<percent / 100>>^{<<lines[0]>>}\, <<1 - percent / 100>>^{<<n - lines[0]>>}$.
        2. Under $H_1$ it is $\int_0^1 p(y \mid \theta)\, d\theta = 1/<<lines[1]>>$.
        3. $\text{BF}_{01}$ is line <<lines[2]>> divided by line <<3 - lines[2]>>.
        4. A value above 10 is strong evidence for the courier.
    """,
    numbers={
        "percent": range(3, 7),
        "n": range(110, 161),
        "y": range(9, 17),
        "_slip": varied([1, 2, 3]),
        "lines": _analysts_lines,
    },
    require=lambda percent, n, late_factor: (
        chance(percent, n, percent / 100) * (n + 1) > 10.5 and 0.4 < late_factor < 6
    ),
    hints=[
        "Do the working yourself, a line at a time, and find the first line that differs.",
        r"The evidence of $H_0$ is the binomial probability of the count that was observed. "
        "A uniform prior gives the same probability to every possible count.",
    ],
)


@mix_up.choice(
    "Which line is the first to go wrong?",
    ordered=True,
    options={
        "Line 1": "Line 1 is right: it is the binomial probability of <<y>> late parcels.",
        "Line 2": "A uniform prior does give $1/(n + 1)$, whatever the count.",
        "Line 3": r"$\text{BF}_{01}$ does have the evidence of $H_0$ on top.",
        "Line 4": "Line 4 is right: a large factor favours the hypothesis on top, the courier's.",
    },
)
def courier_slip(n: int, y: int, lines: Array) -> str:
    r"""<% if courier_slip == "A" %>Line 1 uses the <<percent>> of "<<percent>>%" as the count. The
    count of late parcels was <<y>>.
    <% elif courier_slip == "B" %>Line 2 has $1/(y + 1)$. The uniform prior shares its probability
    among all the possible counts, from 0 to <<n>>, so the evidence is $1/<<n + 1>>$.
    <% else %>Line 3 is upside down. In $\text{BF}_{01}$ the evidence of $H_0$, from line 1, goes
    on top.
    <% endif %>
    """
    if lines[0] != y:
        return "A"
    return "B" if lines[1] != n + 1 else "C"


@mix_up.number(
    r"Find the right $\text{BF}_{01}$.",
    decimals=2,
    quantity="Bayes factor",
    working=lambda percent, n, y: {"null": chance(y, n, percent / 100)},
    mistakes={
        "You used the <<percent>> of <<percent>>% as the count. There were <<y>> late parcels.": (
            lambda percent, n: chance(percent, n, percent / 100) * (n + 1)
        ),
        r"That is $\text{BF}_{10}$. The evidence of $H_0$ goes on top.": (
            lambda percent, n, y: 1 / (chance(y, n, percent / 100) * (n + 1))
        ),
        "You used the tail $P(Y \\ge <<y>>)$. Evidence is the chance of the count itself.": (
            lambda percent, n, y: scipy.special.bdtrc(y - 1, n, percent / 100) * (n + 1)
        ),
        "You took the evidence of $H_1$ as $1/(y + 1)$. It is $1/(n + 1)$.": (
            lambda percent, n, y: chance(y, n, percent / 100) * (y + 1)
        ),
        "There are $n + 1$ possible counts, not $n$: no late parcels is one of them.": (
            lambda percent, n, y: chance(y, n, percent / 100) * n
        ),
        "That is the evidence of $H_0$. Now divide it by the "
        "evidence of $H_1$.": lambda percent, n, y: chance(y, n, percent / 100),
        _P_VALUE_FOR_FACTOR.format("one-sided"): lambda percent, n, y: (
            1 - _at_most(y - 1, n, percent / 100)
        ),
        "You scored $H_1$ by its best value. It gets its average likelihood.": (
            lambda percent, n, y: chance(y, n, percent / 100) / chance(y, n, y / n)
        ),
        "You divided by $n + 1$. The evidence of $H_1$ is $1/(n + 1)$, so multiply by $n + 1$.": (
            lambda percent, n, y: chance(y, n, percent / 100) / (n + 1)
        ),
        "You left the binomial coefficient out of the evidence of $H_0$. "
        "The $1/(n + 1)$ of $H_1$ includes it.": (
            lambda percent, n, y: (percent / 100) ** y * (1 - percent / 100) ** (n - y) * (n + 1)
        ),
    },
)
def late_factor(percent: int, n: int, y: int) -> Numbers:
    r"""The evidence of $H_0$ is the binomial probability of the <<y>> late parcels. That of $H_1$
    is $1/<<n + 1>>$.

    $$\begin{aligned}
    p(y \mid H_0) &= \binom{<<n>>}{<<y>>}\, <<percent / 100>>^{<<y>>}\,
    <<1 - percent / 100>>^{<<n - y>>} \\
    &= <<null>> \\
    \text{BF}_{01} &= <<null>> \times <<n + 1>> = <<late_factor>>
    \end{aligned}$$

    The factor is <<late_factor | places(2)>>, which is not strong evidence either way.
    """
    return chance(y, n, percent / 100) * (n + 1)


any_beta = Exercise(
    "sharp-against-beta",
    lesson=12,
    optional=True,
    title="A test for a million clicks",
    question=r"""
        A website has $y$ clicks in $n$ visits. $H_0$ says that the chance of a click is exactly
        `rate`, and $H_1$ gives it a $\text{Beta}(a, b)$ prior. With a million visits, the beta
        function $B$ rounds to 0 and the binomial coefficient overflows.
    """,
    hints=[
        "Write the ratio out on paper. The binomial coefficient is in both evidences.",
        r"`special.betaln(a, b)`, from `scipy`, is $\log B(a, b)$. Find the logarithm of each "
        "evidence, subtract, and use `np.exp` last.",
    ],
)


def _unnormalised(y: int, n: int, rate: float, a: float, b: float) -> Numbers:
    null = y * np.log(rate) + (n - y) * np.log(1 - rate)
    return np.exp(null - scipy.special.betaln(a + y, b + n - y))


def _against_rate(y: int, n: int, rate: float, rival: float) -> Numbers:
    return np.exp(y * np.log(rate / rival) + (n - y) * np.log((1 - rate) / (1 - rival)))


def _against_beta(y: int, n: int, rate: float, a: float, b: float) -> Numbers:
    return _unnormalised(y, n, rate, a, b) * scipy.special.beta(a, b)


@any_beta.function(
    r"Write a function that returns $\text{BF}_{01}$, for small samples and for huge ones.",
    digits=3,
    example={"y": 9, "n": 40, "rate": 0.1, "a": 2, "b": 8},
    inputs={
        "y": range(12, 30),
        "n": range(70, 120),
        "rate": between(0.1, 0.3, 0.05),
        "a": [2, 3, 4],
        "b": range(5, 12),
    },
    edge_cases=[{"y": 100_700, "n": 1_000_000, "rate": 0.1, "a": 2, "b": 8}],
    quantity="Bayes factor",
    working=lambda y, n, rate, a, b: {
        "null": y * np.log(rate) + (n - y) * np.log(1 - rate),
        "rival": scipy.special.betaln(a + y, b + n - y) - scipy.special.betaln(a, b),
    },
    mistakes={
        "You left out the prior's own constant, $B(a, b)$. In a Bayes factor it matters.": (
            _unnormalised
        ),
        r"That is $\text{BF}_{10}$. The null hypothesis goes on top.": (
            lambda y, n, rate, a, b: 1 / _unnormalised(y, n, rate, a, b) / scipy.special.beta(a, b)
        ),
        "You used a uniform prior. Under $H_1$ the prior is Beta$(a, b)$.": (
            lambda y, n, rate, a, b: _against_beta(y, n, rate, 1, 1)
        ),
        "You swapped $a$ and $b$. The clicks add to $a$, and the other visits to $b$.": (
            lambda y, n, rate, a, b: _against_beta(y, n, rate, b, a)
        ),
        "You multiplied the evidence of $H_1$ by $B(a, b)$. Divide by it: "
        "subtract its logarithm.": (
            lambda y, n, rate, a, b: _unnormalised(y, n, rate, a, b) / scipy.special.beta(a, b)
        ),
        "You took 1 off the parameters of the posterior. Use $B(a + y, b + n - y)$.": (
            lambda y, n, rate, a, b: (
                _unnormalised(y, n, rate, a - 1, b - 1) * scipy.special.beta(a, b)
            )
        ),
        "You scored $H_1$ by its best value, $y/n$. It gets its average likelihood.": (
            lambda y, n, rate, a, b: _against_rate(y, n, rate, y / n)
        ),
        "You scored $H_1$ at the posterior mean. It gets its average likelihood under the prior.": (
            lambda y, n, rate, a, b: _against_rate(y, n, rate, (a + y) / (a + b + n))
        ),
        "That is the posterior's height at `rate`. Divide it by the prior's height there.": (
            lambda y, n, rate, a, b: (
                _unnormalised(y, n, rate, a, b) * rate ** (a - 1) * (1 - rate) ** (b - 1)
            )
        ),
    },
)
def click_factor(y: int, n: int, rate: float, a: float, b: float) -> Numbers:
    r"""Write $\theta_0$ for `rate`. The binomial coefficient is in both evidences, so it cancels:

    $$\text{BF}_{01} = \frac{\theta_0^{\,y}\,(1 - \theta_0)^{n-y}}{B(a + y, b + n - y)/B(a, b)}.$$

    Find the logarithms of the top and the bottom. In the example they are

    $$\begin{aligned}
    <<y>>\log <<rate>> + <<n - y>>\log <<1 - rate>> &= <<null>> \\
    \log B(<<a + y>>, <<b + n - y>>) - \log B(<<a>>, <<b>>) &= <<rival>>.
    \end{aligned}$$

    So the factor is $e^{<<null - rival>>} = <<result | sig(3)>>$. The top and the bottom can each
    be far too small for a computer, while their ratio is quite ordinary.
    """
    log_null = y * np.log(rate) + (n - y) * np.log(1 - rate)
    log_rival = scipy.special.betaln(a + y, b + n - y) - scipy.special.betaln(a, b)
    return np.exp(log_null - log_rival)


dowser = Exercise(
    "best-case-for-the-dowser",
    lesson=12,
    optional=True,
    title="Let him choose the prior",
    question=r"""
        A dowser claims to sense hidden water. He must say which of <<boxes>> boxes hides a jar of
        water. In <<n>> trials he is right <<y>> times. Your probability that he only guesses was
        <<before>>. He complains that any prior for his skill will be unfair to him, so you let him
        choose it himself, after seeing the result.
    """,
    numbers={
        "boxes": [3, 4, 5],
        "n": range(30, 61),
        "y": lambda rng, n, boxes: round(n / boxes + rng.uniform(0.9, 1.2) * n**0.5),
        "before": [0.8, 0.9, 0.95],
    },
    hints=[
        "His evidence is an average of likelihoods. Which prior makes that average largest?",
        "He puts everything on the rate $y/n$. Find that Bayes factor, and apply it to your odds.",
    ],
)


def _floor(y: int, n: int, boxes: int) -> Numbers:
    return chance(y, n, 1 / boxes) / chance(y, n, y / n)


@dowser.number(
    "How low can he push your posterior probability that he only guesses?",
    decimals=3,
    quantity="probability",
    working=lambda y, n, boxes, before: {
        "null": chance(y, n, 1 / boxes),
        "best": chance(y, n, y / n),
        "odds": before / (1 - before) * _floor(y, n, boxes),
    },
    mistakes={
        "That is the smallest Bayes factor. Now apply it to your prior odds.": _floor,
        "You ignored your prior, as if the odds were even. You began at <<before>>.": (
            lambda y, n, boxes: _probability(_floor(y, n, boxes))
        ),
        "You gave him a uniform prior. He can do better by putting all his "
        "probability on one rate.": (
            lambda y, n, boxes, before: _probability(
                before / (1 - before) * chance(y, n, 1 / boxes) * (n + 1)
            )
        ),
        _P_VALUE_FOR_POSTERIOR.format("one-sided"): lambda y, n, boxes: (
            1 - _at_most(y - 1, n, 1 / boxes)
        ),
        r"That is the chance of exactly <<y>> if he guesses. You need $P(H_0 \mid y)$.": (
            lambda y, n, boxes: chance(y, n, 1 / boxes)
        ),
        _POSTERIOR_ODDS: lambda y, n, boxes, before: before / (1 - before) * _floor(y, n, boxes),
        _PRIOR_AS_ODDS: lambda y, n, boxes, before: _probability(before * _floor(y, n, boxes)),
        "You multiplied the prior probability by the factor. Multiply the prior odds.": (
            lambda y, n, boxes, before: before * _floor(y, n, boxes)
        ),
        "Your factor is upside down. The odds on guessing need the "
        "likelihood of guessing on top.": (
            lambda y, n, boxes, before: _probability(before / (1 - before) / _floor(y, n, boxes))
        ),
        "You gave his result probability 1 under $H_1$. Even the rate <<y>>/<<n>> gives it less.": (
            lambda y, n, boxes, before: _probability(
                before / (1 - before) * chance(y, n, 1 / boxes)
            )
        ),
        "You took guessing to be right half of the time. With <<boxes>> boxes it is 1/<<boxes>>.": (
            lambda y, n, before: _probability(before / (1 - before) * _floor(y, n, 2))
        ),
        "He cannot push it to zero. "
        "Even his best rate, <<y>>/<<n>>, gives only a finite Bayes factor.": (lambda: 0),
        "Your prior odds are upside down. "
        "With guessing on top they are <<before>> to <<1 - before>>.": (
            lambda y, n, boxes, before: _probability((1 - before) / before * _floor(y, n, boxes))
        ),
    },
)
def only_guessing(y: int, n: int, boxes: int, before: float) -> Numbers:
    r"""His best prior puts all its probability on the rate <<y>>/<<n>>, where the likelihood is
    largest. Find the binomial probability of <<y>> at the rate 1/<<boxes>>, and at that rate.

    $$\begin{aligned}
    \text{BF}_{01} &= \frac{<<null>>}{<<best>>} = <<null / best>> \\[6pt]
    \text{odds} &= \frac{<<before>>}{<<1 - before>>} \times <<null / best>> = <<odds>> \\[6pt]
    P(H_0 \mid y) &= \frac{<<odds>>}{1 + <<odds>>} = <<only_guessing>>
    \end{aligned}$$

    He can push your probability down to <<only_guessing | places(3)>>, and no further. Any other
    prior would leave it higher.
    """
    smallest_factor = chance(y, n, 1 / boxes) / chance(y, n, y / n)
    odds = before / (1 - before) * smallest_factor
    return odds / (1 + odds)


balance = Exercise(
    "is-the-balance-true",
    lesson=12,
    title="Is the balance true?",
    question=r"""
        A laboratory balance (a scale) weighs a standard mass <<n>> times. Its errors are normal
        with $\sigma = <<sigma>>$ mg, and they average <<ybar>> mg. Either it is true, with mean
        error $\mu = 0$ ($H_0$), or it has been knocked, and then $\mu \sim N(0, <<s>>^2)$ ($H_1$).
    """,
    numbers={
        "n": range(4, 13),
        "sigma": [1.5, 2, 2.5, 3],
        "ybar": between(0.6, 2.4, 0.1),
        "s": [2, 3, 4],
    },
    require=lambda n, sigma, ybar: 1.2 < ybar * n**0.5 / sigma < 2.4,
    hints=[
        r"Each hypothesis predicts a normal distribution for $\bar y$. Both are centred on 0.",
        r"The variances are $\sigma^2/n$ and $s^2 + \sigma^2/n$. Divide the two densities at "
        r"the observed $\bar y$.",
    ],
)


def height(x: float, variance: float) -> Numbers:
    return Normal(mean=0, sd=variance**0.5).pdf(x)


@balance.distribution(
    r"Before the weighings, what distribution did $H_1$ predict for their average $\bar y$?",
    decimals=3,
    mistakes={
        r"That is the prior for $\mu$. The average also carries sampling error, $\sigma^2/n$.": (
            lambda s: Normal(mean=0, sd=s)
        ),
        r"That predicts one weighing. For the average, divide $\sigma^2$ by $n$.": (
            lambda s, sigma: Normal(mean=0, sd=np.hypot(s, sigma))
        ),
        "You added the standard deviations. It is variances that add.": (
            lambda s, sigma, n: Normal(mean=0, sd=s + sigma / n**0.5)
        ),
        r"That is what $H_0$ predicted. Under $H_1$, add the prior's variance, $s^2$.": (
            lambda sigma, n: Normal(mean=0, sd=sigma / n**0.5)
        ),
        "The sd is right. But a prediction is made before the data, so its mean is the prior's.": (
            lambda ybar, s, sigma, n: Normal(mean=ybar, sd=(s**2 + sigma**2 / n) ** 0.5)
        ),
        r"That is the posterior of $\mu$. The question asks what was predicted for $\bar y$.": (
            lambda ybar, s, sigma, n: Normal(
                mean=ybar * s**2 / (s**2 + sigma**2 / n), sd=(1 / s**2 + n / sigma**2) ** -0.5
            )
        ),
        "You added the precisions, as in an update. For a prediction, the variances add.": (
            lambda s, sigma, n: Normal(mean=0, sd=(1 / s**2 + n / sigma**2) ** -0.5)
        ),
        r"You divided the prior's variance by $n$ too. All the weighings share one $\mu$.": (
            lambda s, sigma, n: Normal(mean=0, sd=((s**2 + sigma**2) / n) ** 0.5)
        ),
        r"You did not square $\sigma$. The variance of the average is $\sigma^2/n$.": (
            lambda s, sigma, n: Normal(mean=0, sd=(s**2 + sigma / n) ** 0.5)
        ),
        "You used <<s>> as the prior's variance. It is the standard deviation: square it.": (
            lambda s, sigma, n: Normal(mean=0, sd=(s + sigma**2 / n) ** 0.5)
        ),
    },
)
def if_knocked(s: float, sigma: float, n: int) -> Normal:
    r"""The average is the unknown $\mu$ plus a sampling error. Both have mean 0. They are
    independent, so their variances add.

    $$\begin{aligned}
    s^2 + \frac{\sigma^2}{n} &= <<s>>^2 + \frac{<<sigma>>^2}{<<n>>} = <<if_knocked.variance>> \\
    \text{sd} &= \sqrt{<<if_knocked.variance>>} = <<if_knocked.sd>>
    \end{aligned}$$

    So $H_1$ predicted a normal average, with mean 0 and standard deviation
    <<if_knocked.sd | places(3)>> mg.
    """
    return Normal(mean=0, sd=np.sqrt(s**2 + sigma**2 / n))


@balance.number(
    r"Find $\text{BF}_{01}$.",
    within=0.007,  # Two decimals pass. A whole 0.01 would let the prior stand for the prediction.
    also=[  # From heights written down to three places.
        lambda if_knocked, ybar, sigma, n: (
            np.round(height(ybar, sigma**2 / n), 3) / np.round(if_knocked.pdf(ybar), 3)
        )
    ],
    quantity="Bayes factor",
    working=lambda if_knocked, ybar, sigma, n: {
        "null": height(ybar, sigma**2 / n),
        "rival": if_knocked.pdf(ybar),
    },
    mistakes={
        r"That is $\text{BF}_{10}$. Put the height under $H_0$ on top.": (
            lambda if_knocked, ybar, sigma, n: if_knocked.pdf(ybar) / height(ybar, sigma**2 / n)
        ),
        r"Under $H_0$ the average has variance $\sigma^2/n$. You used $\sigma^2$.": (
            lambda if_knocked, ybar, sigma: height(ybar, sigma**2) / if_knocked.pdf(ybar)
        ),
        "You kept only the exponentials. The two curves have different constants in front.": (
            lambda if_knocked, ybar, sigma, n: np.exp(
                ybar**2 / 2 * (if_knocked.precision - n / sigma**2)
            )
        ),
        r"Under $H_1$ you used the prior for $\mu$, and dropped $\sigma^2/n$. Use the prediction "
        r"for $\bar y$, from (a).": never_passes(
            lambda ybar, sigma, n, s: height(ybar, sigma**2 / n) / height(ybar, s**2)
        ),
        _P_VALUE_FOR_FACTOR.format("one-sided"): lambda ybar, sigma, n: _normal_tail(
            ybar / sigma * n**0.5
        ),
        _P_VALUE_FOR_FACTOR.format("two-sided"): lambda ybar, sigma, n: (
            2 * _normal_tail(ybar / sigma * n**0.5)
        ),
        r"You divided two tail areas. Divide the two *heights* at $\bar y$: `.pdf`.": (
            lambda if_knocked, ybar, sigma, n: (
                _normal_tail(ybar / sigma * n**0.5) / if_knocked.sf(ybar)
            )
        ),
        "That is the height under $H_0$. Now divide it by the height under $H_1$.": (
            lambda ybar, sigma, n: height(ybar, sigma**2 / n)
        ),
        r"You compared the heights at 0. Compare them at the observed average, <<ybar>>.": (
            lambda if_knocked, sigma, n: height(0, sigma**2 / n) / if_knocked.pdf(0)
        ),
        "You gave variances where the normal density takes standard deviations.": (
            lambda if_knocked, ybar, sigma, n: (
                height(ybar, (sigma**2 / n) ** 2) / height(ybar, if_knocked.variance**2)
            )
        ),
        r"You used $\sigma^2$ under both hypotheses, as for one weighing. "
        r"The average has $\sigma^2/n$.": (
            lambda ybar, sigma, s: height(ybar, sigma**2) / height(ybar, s**2 + sigma**2)
        ),
        r"You used `.cdf`, which is an area. Divide the two *heights* at $\bar y$: `.pdf`.": (
            lambda if_knocked, ybar, sigma, n: (
                (1 - _normal_tail(ybar / sigma * n**0.5)) / if_knocked.cdf(ybar)
            )
        ),
        r"You scored $H_1$ by its best value, $\mu = \bar y$. Use its prediction from (a).": (
            lambda ybar, sigma, n: np.exp(-n * ybar**2 / (2 * sigma**2))
        ),
    },
)
def balance_factor(if_knocked: Normal, ybar: float, sigma: float, n: int) -> Numbers:
    r"""Under $H_0$ the average has standard deviation
    $<<sigma>>/\sqrt{<<n>>} = <<sigma / sqrt(n)>>$. Under $H_1$ it has <<if_knocked.sd>>, from (a).
    Find the height of each normal density at $\bar y = <<ybar>>$, and divide.

    $$\begin{aligned}
    \text{height} &= \frac{1}{\text{sd}\sqrt{2\pi}}\,
    \exp\left(-\frac{<<ybar>>^2}{2\,\text{sd}^2}\right) \\[6pt]
    \text{BF}_{01} &= \frac{<<null>>}{<<rival>>} = <<balance_factor>>
    \end{aligned}$$

    The factor is <<balance_factor | places(2)>>, so the weighings favour a
    <% if balance_factor > 1 %>true<% else %>knocked<% endif %> balance.
    """
    if_true = Normal(mean=0, sd=sigma / np.sqrt(n))
    return if_true.pdf(ybar) / if_knocked.pdf(ybar)


vague = Exercise(
    "vague-to-be-fair",
    lesson=12,
    optional=True,
    title="To be perfectly fair",
    question=r"""
        A firm tests whether its sweetener changes blood pressure. The 95% credible interval for
        the mean change is 1 to 5 mmHg. Its report goes on: "So as not to prejudge the size of
        any effect, we gave it the prior $N(0, 10000^2)$ under $H_1$. The Bayes factor is over 100
        in favour of no effect. The interval hardly depends on the prior, so neither does this."
    """,
    hints=[
        "What changes in blood pressure does that prior expect?",
        "What happens to the interval, and to the factor, if the prior is ten times narrower?",
    ],
)
vague.written(
    "Write three sentences for the referee's report: what is wrong, and what should be done?",
    model="""
        That prior expects changes of thousands of mmHg, so it gives almost no probability to any
        result that a living patient could produce, and the null wins by default. The prior's
        height cancels from the interval but not from the Bayes factor, which for wide priors
        grows in proportion to the prior's standard deviation. The authors should use a width
        that describes plausible effects, a few mmHg, and show the factor for a range of such
        widths; it will then favour an effect.
    """,
)


parting = Exercise(
    "where-the-verdicts-part",
    lesson=12,
    optional=True,
    title="Rejected, and strongly supported",
    question=r"""
        A study of $n$ normal values with $\sigma = <<sigma>>$ tests $H_0: \mu = 0$ against
        $\mu \sim N(0, <<s>>^2)$. Its sample mean lies <<z>> standard errors above 0, so a
        two-sided classical test rejects $H_0$ at the 5% level. Yet $\text{BF}_{01}$ is 10.
    """,
    numbers={"sigma": range(8, 21), "s": [2, 3, 4, 5], "z": between(2, 2.6, 0.05)},
    hints=[
        r"With $r = ns^2/\sigma^2$, the factor is $\sqrt{1 + r}\,\exp(-\tfrac12 z^2 r/(1 + r))$. "
        "Try some values of $n$.",
        r"The answer has a huge $r$, so $r/(1 + r)$ is nearly 1. Solve for $r$, and then for $n$.",
    ],
)


@parting.number(
    "How large is the study?",
    digits=2,
    quantity="other",
    working=lambda z: {"r": 100 * np.exp(z**2)},
    mistakes={
        r"That is $r = ns^2/\sigma^2$. One more step gives $n$.": lambda z: 100 * np.exp(z**2),
        r"You converted $r$ to $n$ with $\sigma/s$. It takes the ratio of the variances.": (
            lambda z, sigma, s: 100 * np.exp(z**2) * sigma / s
        ),
        r"You solved for $\sqrt{1 + r}$ and did not square it.": (
            lambda z, sigma, s: 10 * np.exp(z**2 / 2) * sigma**2 / s**2
        ),
        r"Your ratio is upside down. From $r = ns^2/\sigma^2$, $n = r\sigma^2/s^2$.": (
            lambda z, sigma, s: 100 * np.exp(z**2) * s**2 / sigma**2
        ),
        "You squared the 10 but not the exponential. Square the whole of $10\\,e^{z^2/2}$.": (
            lambda z, sigma, s: 100 * np.exp(z**2 / 2) * sigma**2 / s**2
        ),
        "You squared the exponential but not the 10. Square the whole of $10\\,e^{z^2/2}$.": (
            lambda z, sigma, s: 10 * np.exp(z**2) * sigma**2 / s**2
        ),
        "You used $z = 1.96$. This study has $z = <<z>>$.": (
            lambda sigma, s: 100 * np.exp(1.96**2) * sigma**2 / s**2
        ),
        "You did not square $z$ in the exponent, which is $-z^2/2$.": (
            lambda z, sigma, s: 100 * np.exp(z) * sigma**2 / s**2
        ),
        "Your exponent has the wrong sign. Moving $e^{-z^2/2}$ to the other "
        "side makes it $e^{z^2/2}$.": (lambda z, sigma, s: 100 * np.exp(-(z**2)) * sigma**2 / s**2),
    },
)
def study_size(z: float, sigma: float, s: float) -> Numbers:
    r"""For large $r$ the factor is very nearly $\sqrt r\, e^{-z^2/2}$. Set that equal to 10, and
    solve for $r$. Then use $r = ns^2/\sigma^2$.

    $$\begin{aligned}
    \sqrt r &= 10\, e^{<<z>>^2/2} = <<sqrt(r)>> \\
    r &= <<r | round | int>> \\
    n &= <<r | round | int>> \times \frac{<<sigma>>^2}{<<s>>^2} = <<study_size | round | int>>
    \end{aligned}$$

    So $r$ is indeed large, and the study has about <<study_size | sig(2)>> values.
    """
    r = (10 * np.exp(z**2 / 2)) ** 2
    return r * sigma**2 / s**2


@parting.number(
    "What was its sample mean?",
    digits=2,
    quantity="mean",
    mistakes={
        r"That is one standard error. The mean lies <<z>> of them from 0.": (
            lambda sigma, study_size: sigma / study_size**0.5
        ),
        r"You multiplied $z$ by $\sigma$. The standard error is $\sigma/\sqrt n$.": (
            lambda z, sigma: z * sigma
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda z, sigma, study_size: z * sigma / study_size
        ),
        r"You used the prior's $s$. The standard error is $\sigma/\sqrt n$.": (
            lambda z, s, study_size: z * s / study_size**0.5
        ),
        r"That is $z$. Multiply it by the standard error, $\sigma/\sqrt n$.": lambda z: z,
        "You used $z = 1.96$. This study has $z = <<z>>$.": (
            never_passes(lambda sigma, study_size: 1.96 * sigma / study_size**0.5)
        ),
    },
)
def tiny_mean(z: float, sigma: float, study_size: float) -> Numbers:
    r"""The mean lies $z$ standard errors above 0.

    $$\begin{aligned}
    \bar y &= z \times \frac{\sigma}{\sqrt n} \\[6pt]
    &= <<z>> \times \frac{<<sigma>>}{\sqrt{<<study_size | round | int>>}} = <<tiny_mean>>
    \end{aligned}$$

    The sample mean was about <<tiny_mean | sig(2)>>. That is almost nothing beside the effects of
    about <<s>> that $H_1$ expected.
    """
    return z * sigma / np.sqrt(study_size)


published = Exercise(
    "factor-from-a-published-posterior",
    lesson=12,
    optional=True,
    title="The factor that the paper left out",
    question=r"""
        A paper estimates how much a breakfast club changes test scores. It gives its prior for
        the change, $N(0, <<s>>^2)$, and its posterior, $N(<<mean>>, <<sd>>^2)$, but no data. You
        think it as likely as not that the change is exactly 0 ($H_0$). If it is not 0 ($H_1$),
        you accept the paper's prior.
    """,
    numbers={"s": range(5, 11), "mean": between(1.5, 3.5, 0.1), "sd": between(1, 1.8, 0.1)},
    require=lambda mean, sd: 1.4 < mean / sd < 2.4,
    hints=[
        "Did the data raise or lower the density at 0? By what factor?",
        "For (b), the change is 0 with probability $P(H_0 \\mid y)$, and otherwise has the "
        "paper's posterior.",
    ],
)


@published.number(
    r"Find $\text{BF}_{01}$.",
    decimals=2,
    quantity="Bayes factor",
    working=lambda s, mean, sd: {"after": height(mean, sd**2), "before": height(0, s**2)},
    mistakes={
        "That is upside down. The posterior's height at 0 goes on top.": (
            lambda s, mean, sd: height(0, s**2) / height(mean, sd**2)
        ),
        "That is the posterior's height at 0. Divide it by the prior's.": (
            lambda mean, sd: height(mean, sd**2)
        ),
        r"That is a tail area of the paper's posterior. You need the densities' heights at 0.": (
            lambda mean, sd: _normal_tail(mean / sd)
        ),
        _P_VALUE_FOR_FACTOR.format("two-sided"): lambda mean, sd: 2 * _normal_tail(mean / sd),
        "You compared the heights of the two peaks. Take both heights at 0.": lambda s, sd: s / sd,
        "You compared the heights at <<mean>>. Take both at the null value, 0.": (
            lambda s, mean, sd: height(0, sd**2) / height(mean, s**2)
        ),
        "You kept only the exponentials. The two curves have different constants in front.": (
            lambda mean, sd: np.exp(-((mean / sd) ** 2) / 2)
        ),
        "You gave variances where the normal density takes standard deviations.": (
            lambda s, mean, sd: height(mean, sd**4) / height(0, s**4)
        ),
        "You took the posterior for the data's estimate and standard error. "
        "It already holds the prior: divide its height at 0 by the prior's.": (
            lambda s, mean, sd: height(mean, sd**2) / height(mean, s**2 + sd**2)
        ),
        "You took the prior's height at <<mean>>. Take both heights at the null value, 0.": (
            lambda s, mean, sd: height(mean, sd**2) / height(mean, s**2)
        ),
        "You divided two areas. You need the densities' heights at 0: `.pdf`.": (
            lambda mean, sd: _normal_tail(mean / sd) / 0.5
        ),
    },
)
def density_ratio(s: float, mean: float, sd: float) -> Numbers:
    r"""By the Savage–Dickey ratio, we need only the heights of the two densities at 0.

    $$\begin{aligned}
    \text{posterior: } \frac{e^{-(<<mean>>/<<sd>>)^2/2}}{<<sd>>\sqrt{2\pi}} &= <<after>> \\[6pt]
    \text{prior: } \frac{1}{<<s>>\sqrt{2\pi}} &= <<before>> \\[6pt]
    \text{BF}_{01} = \frac{<<after>>}{<<before>>} &= <<density_ratio>>
    \end{aligned}$$

    The data multiplied the density at 0 by <<density_ratio | places(2)>>, and so your odds on $H_0$
    too.
    """
    return Normal(mean=mean, sd=sd).pdf(0) / Normal(mean=0, sd=s).pdf(0)


@published.number(
    "Find your own posterior mean for the change, allowing for both hypotheses.",
    decimals=2,
    quantity="mean",
    working=lambda density_ratio: {"null": _probability(density_ratio)},
    mistakes={
        "You weighted the paper's estimate by the probability of $H_0$. Use that of $H_1$.": (
            lambda density_ratio, mean: mean * _probability(density_ratio)
        ),
        "That is the paper's estimate, which takes $H_1$ for granted. The change may be 0.": (
            lambda mean: mean
        ),
        "You used the prior weights, a half each. The data have changed them.": (
            lambda mean: mean / 2
        ),
        r"That is $P(H_0 \mid y)$. Now use it to average 0 and the paper's estimate.": (
            lambda density_ratio: _probability(density_ratio)
        ),
        r"That is $P(H_1 \mid y)$. Now multiply it by the paper's estimate.": (
            lambda density_ratio: 1 - _probability(density_ratio)
        ),
        r"You used the Bayes factor as $P(H_0 \mid y)$. With even prior odds "
        "that is BF / (1 + BF).": (lambda density_ratio, mean: (1 - density_ratio) * mean),
        "You divided the estimate by the Bayes factor. Its weight is 1 / (1 + BF).": (
            lambda density_ratio, mean: mean / density_ratio
        ),
        "That takes $H_0$ for granted. Weight each hypothesis by its "
        "posterior probability.": lambda: 0,
        r"You used a p-value as $P(H_0 \mid y)$. Find that probability from the Bayes factor.": (
            lambda mean, sd: (1 - 2 * _normal_tail(mean / sd)) * mean
        ),
    },
)
def averaged_change(density_ratio: float, mean: float) -> float:
    r"""The prior odds were 1, so the posterior odds on $H_0$ equal the factor. Under $H_0$ the
    change is 0, and under $H_1$ its mean is <<mean>>. Weight each by its posterior probability.

    $$\begin{aligned}
    P(H_0 \mid y) &= \frac{<<density_ratio>>}{1 + <<density_ratio>>} = <<null>> \\[6pt]
    \text{mean} &= <<null>> \times 0 + <<1 - null>> \times <<mean>> \\
    &= <<averaged_change>>
    \end{aligned}$$

    Your estimate is <<averaged_change | places(2)>>. The chance that there is no effect at all
    pulls it towards 0.
    """
    null = density_ratio / (1 + density_ratio)
    return null * 0 + (1 - null) * mean


disagree = Exercise(
    "two-bayesians-disagree",
    lesson=12,
    title="Two Bayesians, one data set",
    question=r"""
        Ann and Bo study the same large sample, with the same likelihood. Ann gives the effect
        $\mu$ a wide normal prior centred on 0, and her 95% credible interval just excludes 0. Bo
        gives $\mu = 0$ probability one half and spreads the rest as Ann does. He ends 90% sure
        that $\mu = 0$.
    """,
    hints=[
        r"What probability did each of them give to $\mu = 0$ before the data?",
        r"Suppose that Bo is told that $\mu \ne 0$. How does his prior then differ from Ann's?",
    ],
)


@disagree.choice(
    "Which statement is true?",
    options={
        "One has miscalculated, since an interval and a test must agree": (
            "That holds for classical intervals and tests. These two have different priors."
        ),
        r"Given that $\mu \ne 0$, Bo's posterior is exactly the same as Ann's": "",
        "With a wider normal prior, Bo would come to agree with Ann": (
            "A wider prior makes the alternative predict worse, so he would be surer still of 0."
        ),
        r"Ann has shown that $\mu = 0$ has a probability of just under 5%": (
            "Her prior is a density, so she gives exactly 0 no probability, before or after."
        ),
    },
)
def what_they_share() -> str:
    r"""Given that $\mu \ne 0$, Bo has Ann's prior and Ann's likelihood, so he has her posterior.
    They agree about the size of the effect, if there is one. But only Bo has asked whether there is
    one. Ann's prior gave $\mu = 0$ no probability, so she assumed an effect from the start.
    """
    return "B"
