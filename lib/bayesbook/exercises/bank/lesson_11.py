"""Lesson 11: Bayes factors between theories that name their values."""

import numpy as np
import scipy

from bayesbook import BinomialSample, Discrete, Exercise, Normal, between
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers


def chance(y: int, n: int, rate: Numbers) -> Numbers:
    return np.exp(BinomialSample(successes=y, trials=n).log_likelihood(rate))


def _at_least(y: int, n: int, rate: Numbers) -> Numbers:
    return scipy.special.bdtrc(y - 1, n, rate)


def _normal_tail(above: float, n: int, rate: float) -> Numbers:
    return Normal(mean=n * rate, sd=(n * rate * (1 - rate)) ** 0.5).sf(above)


def _poisson(y: int, mean: Numbers) -> Numbers:
    return np.exp(y * np.log(mean) - mean - scipy.special.gammaln(y + 1))


_NOT_POISSON = "That is the Poisson approximation. Use binomial probabilities."

depot = Exercise(
    "cluster-at-the-depot",
    lesson=11,
    title="Asthma at the depot",
    question=r"""
        Of the <<n>> mechanics at a bus depot, <<y>> have asthma. The company says that their
        risk is the usual <<usual>>. The union says that fumes have raised it to <<raised>>.
        Treat the count as binomial, and use no approximation.
    """,
    numbers={
        "n": range(60, 101),
        "y": range(8, 14),
        "usual": [0.06, 0.07, 0.08],
        "raised": [0.12, 0.14, 0.15],
    },
    require=lambda depot_p: 0.02 < depot_p < 0.15,
    hints=[
        "Part (a) is a tail under one theory. Part (b) uses both theories and no tail.",
        "From `scipy`, `stats.binom.sf(k, n, rate)` is $P(Y > k)$ and `stats.binom.pmf(k, n, "
        "rate)` is $P(Y = k)$.",
    ],
)


@depot.number(
    "Find the one-sided p-value for the company's theory.",
    decimals=3,
    quantity="one-sided p-value",
    mistakes={
        "That is $P(Y > <<y>>)$. The tail must include the count that was observed.": (
            lambda y, n, usual: _at_least(y + 1, n, usual)
        ),
        "That is the chance of exactly <<y>>. A p-value adds the chances of all higher counts.": (
            lambda y, n, usual: chance(y, n, usual)
        ),
        r"That is $P(Y \le <<y>>)$. It is high counts that speak against the company.": (
            lambda y, n, usual: 1 - _at_least(y + 1, n, usual)
        ),
        "You used the union's rate. A p-value assumes the theory under test: the company's.": (
            lambda y, n, raised: _at_least(y, n, raised)
        ),
        "That is a normal approximation. Use the binomial tail itself.": never_passes(
            lambda y, n, usual: _normal_tail(y, n, usual)
        ),
        "That is a normal approximation with a continuity correction. Use the binomial tail.": (
            never_passes(lambda y, n, usual: _normal_tail(y - 0.5, n, usual))
        ),
        _NOT_POISSON: never_passes(lambda y, n, usual: scipy.special.pdtrc(y - 1, n * usual)),
        "That is the share of mechanics with asthma. A p-value is the chance of such a count.": (
            lambda y, n: y / n
        ),
        "Your tail starts at <<y - 1>>. It must start at the observed count, <<y>>.": (
            lambda y, n, usual: _at_least(y - 1, n, usual)
        ),
    },
)
def depot_p(y: int, n: int, usual: float) -> Numbers:
    r"""If the company is right, the count $Y$ is binomial with $n = <<n>>$ and rate <<usual>>. The
    p-value is the chance of the observed count or a higher one.

    $$\begin{aligned}
    P(Y \ge <<y>>) &= 1 - P(Y \le <<y - 1>>) \\
    &= 1 - <<(1 - depot_p) | places(4)>> \\
    &= <<depot_p | places(4)>>
    \end{aligned}$$

    The p-value is <<depot_p | places(3)>>. At the 5% level the company's theory is
    <% if depot_p > 0.05 %>not <% endif %>rejected. The union's theory plays no part in this test.
    """
    return scipy.stats.binom.sf(y - 1, n, usual)


@depot.number(
    "Find the Bayes factor for the union's theory against the company's.",
    decimals=2,
    also=[  # From likelihoods written down to four places.
        lambda y, n, usual, raised: (
            np.round(chance(y, n, raised), 4) / np.round(chance(y, n, usual), 4)
        )
    ],
    quantity="Bayes factor",
    working=lambda y, n, usual, raised: {
        "top": chance(y, n, raised),
        "bottom": chance(y, n, usual),
    },
    mistakes={
        "That is upside down. The theory that the factor is *for* goes on top.": (
            lambda y, n, usual, raised: chance(y, n, usual) / chance(y, n, raised)
        ),
        "You divided two tail areas. A Bayes factor uses only the count that happened.": (
            lambda y, n, usual, raised: _at_least(y, n, raised) / _at_least(y, n, usual)
        ),
        "You counted only those with asthma. The healthy mechanics are evidence too.": (
            lambda y, usual, raised: (raised / usual) ** y
        ),
        "That is the ratio of the two rates. Divide the probabilities that "
        "they give to the count.": (lambda usual, raised: raised / usual),
        "That is the likelihood of the union's theory. Now divide it by the company's.": (
            lambda y, n, raised: chance(y, n, raised)
        ),
        "You divided by the p-value, which is a tail. Use the chance of exactly <<y>> cases.": (
            lambda y, n, usual, raised: chance(y, n, raised) / _at_least(y, n, usual)
        ),
        "That is 1 over the p-value. A Bayes factor needs the likelihoods of both theories.": (
            lambda y, n, usual: 1 / _at_least(y, n, usual)
        ),
        "You used the observed rate, <<y>>/<<n>>. The union's theory says <<raised>>.": (
            never_passes(lambda y, n, usual: chance(y, n, y / n) / chance(y, n, usual))
        ),
        "You used `.cdf`, the chance of <<y>> or fewer. Use `.pmf`, the chance of exactly <<y>>.": (
            lambda y, n, usual, raised: (
                (1 - _at_least(y + 1, n, raised)) / (1 - _at_least(y + 1, n, usual))
            )
        ),
        _NOT_POISSON: never_passes(
            lambda y, n, usual, raised: _poisson(y, n * raised) / _poisson(y, n * usual)
        ),
        "You subtracted the two likelihoods. A Bayes factor is their ratio.": (
            lambda y, n, usual, raised: chance(y, n, raised) - chance(y, n, usual)
        ),
        "You counted <<n>> mechanics without asthma. There are <<n - y>>.": (
            lambda y, n, usual, raised: chance(y, n + y, raised) / chance(y, n + y, usual)
        ),
    },
)
def depot_factor(y: int, n: int, usual: float, raised: float) -> Numbers:
    r"""Find the probability that each theory gave to exactly <<y>> cases,
    $\binom{<<n>>}{<<y>>}\theta^{<<y>>}(1 - \theta)^{<<n - y>>}$. The union's goes on top.

    $$\begin{aligned}
    \text{BF} &= \frac{P(Y = <<y>> \mid \theta = <<raised>>)}{P(Y = <<y>> \mid \theta = <<usual>>)}
    \\[6pt] &= \frac{<<top>>}{<<bottom>>} = <<depot_factor>>
    \end{aligned}$$

    The count is <<depot_factor | places(2)>> times as likely under the union's theory as under the
    company's. So it favours the <% if depot_factor > 1 %>union<% else %>company<% endif %>.
    """
    return scipy.stats.binom.pmf(y, n, raised) / scipy.stats.binom.pmf(y, n, usual)


way_up = Exercise(
    "which-way-up",
    lesson=11,
    title="A litter of mice",
    question=r"""
        Two genetic models, $H_0$ and $H_1$, predict the colours of a litter of mice. A student
        who thought them equally likely writes:

        1. The litter has probability <<p0>> under $H_0$, and <<p1>> under $H_1$.
        2. The prior odds are 1, so the posterior odds equal the Bayes factor.
        3. The factor for $H_1$ against $H_0$ is $<<p0>>/<<p1>> = <<(p0 / p1) | round(3)>>$.
        4. So the litter favours $H_<<1 if p0 > p1 else 0>>$.

        The probabilities in line 1 are right.
    """,
    numbers={"p0": between(0.01, 0.2, 0.002), "p1": between(0.01, 0.2, 0.002)},
    require=lambda p0, p1: (
        1.4 < max(p0 / p1, p1 / p0) < 2.8 or 3.3 < max(p0 / p1, p1 / p0) < 9  # Clear of a border.
    ),
    hints=[
        "Before any arithmetic: which model gave the litter the higher probability?",
        "On Jeffreys's scale a factor from 1 to 3 is weak, and from 3 to 10 moderate. For a "
        "factor below 1, take the reciprocal and change sides.",
    ],
)


@way_up.number(
    "Something has gone wrong. What is the posterior probability of $H_1$?",
    decimals=3,
    quantity="probability",
    mistakes={
        "That is the probability of $H_0$. Line 3 has the factor upside down.": (
            lambda p0, p1: p0 / (p0 + p1)
        ),
        "Those are the odds on $H_1$. Odds of $o$ mean a probability of $o/(1 + o)$.": (
            lambda p0, p1: p1 / p0
        ),
        r"That is $P(\text{litter} \mid H_1)$, the likelihood. You need "
        r"$P(H_1 \mid \text{litter})$.": (lambda p1: p1),
        "That is prior × likelihood. Divide it by the sum of that product over both models.": (
            lambda p1: p1 / 2
        ),
        "That is the student's upside-down factor. Turn it over, and "
        "convert it to a probability.": (lambda p0, p1: p0 / p1),
        "That is the prior probability. The litter changes it.": lambda: 0.5,
        r"That is $1 - P(\text{litter} \mid H_0)$, which is not a probability of either model.": (
            lambda p0: 1 - p0
        ),
        "You multiplied the prior probability by the factor. It is the odds that are multiplied.": (
            lambda p0, p1: p1 / p0 / 2
        ),
    },
)
def second_model(p0: float, p1: float) -> float:
    r"""Line 3 is upside down. The factor for $H_1$ has the likelihood of $H_1$ on top. The prior
    odds are 1, so the posterior odds equal that factor.

    $$\begin{aligned}
    \text{odds} &= 1 \times \frac{<<p1>>}{<<p0>>} = <<p1 / p0>> \\[6pt]
    P(H_1 \mid y) &= \frac{<<p1 / p0>>}{1 + <<p1 / p0>>} = <<second_model>>
    \end{aligned}$$

    The litter moves the probability of $H_1$ from a half to <<second_model | places(3)>>.
    """
    odds = p1 / p0
    return odds / (1 + odds)


_WRONG_SIDE = "The data favour the model that gave the litter the higher probability."
_WRONG_STRENGTH = (
    "The side is right. For the strength, put the larger probability over the smaller: up to 3 is "
    "weak, and from 3 to 10 moderate."
)
_FOR_H0 = f"<% if p0 > p1 %>{_WRONG_STRENGTH}<% else %>{_WRONG_SIDE}<% endif %>"
_FOR_H1 = f"<% if p1 > p0 %>{_WRONG_STRENGTH}<% else %>{_WRONG_SIDE}<% endif %>"


@way_up.choice(
    "What should the student have concluded, on Jeffreys's scale?",
    ordered=True,
    working=lambda p0, p1: {"ratio": max(p0, p1) / min(p0, p1)},
    options={
        "Moderate evidence for $H_0$": _FOR_H0,
        "Weak evidence for $H_0$": _FOR_H0,
        "Weak evidence for $H_1$": _FOR_H1,
        "Moderate evidence for $H_1$": _FOR_H1,
    },
)
def litter_verdict(second_model: float) -> str:
    r"""The litter is more probable under $H_<<0 if p0 > p1 else 1>>$, so it favours that model. The
    factor is $<<max(p0, p1)>>/<<min(p0, p1)>> = <<ratio | places(2)>>$.
    <% if ratio < 3 %>A factor from 1 to 3 is weak evidence.
    <% else %>A factor from 3 to 10 is moderate evidence.<% endif %>
    """
    factor = second_model / (1 - second_model)
    if factor < 1:
        return "A" if factor < 1 / 3 else "B"
    return "C" if factor < 3 else "D"


glass = Exercise(
    "glass-on-the-jacket",
    lesson=11,
    title="Glass on the jacket",
    question=r"""
        One of the <<people>> people at a party broke a window, and at first all are equally
        suspect. One guest, picked at random, has his jacket examined, and it carries matching
        glass. Such glass is found on <<guilty>>% of people who have just broken the window, and
        on <<innocent>>% of people who were merely at the party.
    """,
    numbers={"people": range(30, 91, 5), "guilty": range(60, 91, 5), "innocent": [2, 3, 4, 5]},
    hints=[
        "Work in odds. One person did it and the others did not: what are the odds on this one?",
        "Multiply the prior odds by the factor, and turn odds $o$ into $o/(1 + o)$.",
    ],
)


@glass.number(
    "Find the Bayes factor for his guilt against his innocence.",
    decimals=1,
    quantity="Bayes factor",
    mistakes={
        "That is the factor for innocence. Put the chance of the glass if guilty on top.": (
            lambda guilty, innocent: innocent / guilty
        ),
        "You took the glass to be certain if he is guilty. Its chance is only <<guilty>>%.": (
            lambda innocent: 100 / innocent
        ),
        "You subtracted the two percentages. A Bayes factor is their ratio.": (
            lambda guilty, innocent: guilty - innocent
        ),
        "That is the chance of the glass if he is guilty. Divide it by the chance if he is not.": (
            lambda guilty: guilty / 100
        ),
        "Those are the posterior odds. The Bayes factor does not use the number of guests.": (
            lambda guilty, innocent, people: guilty / innocent / (people - 1)
        ),
        "You divided two odds. A Bayes factor divides the two *probabilities* of the glass.": (
            lambda guilty, innocent: guilty / (100 - guilty) / (innocent / (100 - innocent))
        ),
        "You divided by <<100 - guilty>>%. An innocent guest has glass with "
        "chance <<innocent>>%.": (lambda guilty: guilty / (100 - guilty)),
        "You divided by <<100 - innocent>>%, the chance that an innocent guest has *no* glass.": (
            lambda guilty, innocent: guilty / (100 - innocent)
        ),
    },
)
def glass_factor(guilty: float, innocent: float) -> float:
    r"""The Bayes factor is the probability of the glass if he is guilty, over its probability if he
    is innocent.

    $$\text{BF} = \frac{<<guilty / 100>>}{<<innocent / 100>>} = <<glass_factor>>$$

    The glass is about <<glass_factor | sig(2)>> times as likely if he is guilty. On Jeffreys's
    scale that is strong evidence. It is not yet the odds that he is guilty.
    """
    return guilty / innocent


@glass.number(
    "Find the probability that he broke the window.",
    decimals=3,
    quantity="probability",
    working=lambda glass_factor, people: {"odds": glass_factor / (people - 1)},
    mistakes={
        "You ignored the prior, as if the odds were even. He began as one "
        "suspect among <<people>>.": (lambda glass_factor: glass_factor / (1 + glass_factor)),
        "You multiplied a probability by the factor. It is the odds that are multiplied.": (
            lambda glass_factor, people: glass_factor / people
        ),
        "Those are the posterior odds. Turn them into a probability.": (
            lambda glass_factor, people: glass_factor / (people - 1)
        ),
        "The prior odds are 1 to <<people - 1>>: he is not one of the other guests.": (
            lambda glass_factor, people: glass_factor / (people + glass_factor)
        ),
        "<<innocent>>% is the chance of glass if he is innocent. It is not the chance that he is "
        "innocent, which depends on the prior too.": lambda innocent: 1 - innocent / 100,
        "That is the chance of glass if he is guilty. You need the chance of guilt, given glass.": (
            lambda guilty: guilty / 100
        ),
        "That is the prior probability. Multiply the prior odds by the Bayes factor.": (
            lambda people: 1 / people
        ),
        "That is prior × likelihood. Divide it by the total probability of the glass.": (
            lambda guilty, people: guilty / 100 / people
        ),
        "Your prior odds are upside down. They are 1 to <<people - 1>> on guilt.": (
            lambda glass_factor, people: 1 / (1 + 1 / (glass_factor * (people - 1)))
        ),
    },
)
def guilt(glass_factor: float, people: int) -> float:
    r"""One person did it and <<people - 1>> did not, so the prior odds are 1 to <<people - 1>>.
    Multiply them by the factor, and turn the odds into a probability.

    $$\begin{aligned}
    \text{odds} &= \frac{1}{<<people - 1>>} \times <<glass_factor>> = <<odds>> \\[6pt]
    P(\text{guilty} \mid \text{glass}) &= \frac{<<odds>>}{1 + <<odds>>} = <<guilt>>
    \end{aligned}$$

    The probability is <<guilt | places(3)>>. Strong evidence for an unlikely hypothesis can leave
    plenty of doubt.
    """
    odds = glass_factor / (people - 1)
    return odds / (1 + odds)


batches = Exercise(
    "three-kinds-of-batch",
    lesson=11,
    title="Sound, worn or broken",
    question=r"""
        A bottling machine is sound on <<shares[0]>>% of days, worn on <<shares[1]>>% and broken
        on <<shares[2]>>%. In these states it spoils a bottle with probability <<rates[0]>>,
        <<rates[1]>> and <<rates[2]>>. Today <<y>> of <<n>> bottles are spoilt. Use binomial
        probabilities.
    """,
    numbers={
        "shares": [(80, 15, 5), (70, 25, 5), (75, 20, 5), (85, 12, 3)],
        "rates": [(0.02, 0.08, 0.2), (0.03, 0.1, 0.25), (0.02, 0.1, 0.2)],
        "n": range(25, 41),
        "y": [3, 4],
    },
    require=lambda faulty_factor: 2 < faulty_factor < 25,
    hints=[
        "For (a), multiply each prior probability by its likelihood. `Discrete(values, weights)` "
        "rescales the weights for you.",
        "For (b), divide the posterior odds of a fault by the prior odds. Or average the two "
        "faulty likelihoods, remembering that the two faults are not equally common.",
    ],
)


def _bayes_table(prior: Array, rates: Array, y: int, n: int) -> Array:
    likelihoods = chance(y, n, rates)
    products = prior * likelihoods
    return np.column_stack([rates, prior, likelihoods, products, products / products.sum()])


@batches.distribution(
    "Give the posterior of today's spoiling probability, as `Discrete(values, weights)`.",
    decimals=3,
    working=lambda shares, rates, y, n: {"table": _bayes_table(shares / 100, rates, y, n)},
    mistakes={
        "You gave the three states equal prior weight. Most days the machine is sound.": (
            lambda rates, y, n: Discrete(rates, chance(y, n, rates))
        ),
        "That is the prior. Multiply each weight by the likelihood of today's count.": (
            lambda shares, rates: Discrete(rates, shares)
        ),
        "You multiplied by the rates, as if one bottle had been seen. Use the binomial "
        "probability of <<y>> in <<n>>.": lambda shares, rates: Discrete(rates, shares * rates),
        "You counted only the spoilt bottles. The <<n - y>> good ones are evidence too.": (
            lambda shares, rates, y: Discrete(rates, shares * rates**y)
        ),
        "You used tail areas. A likelihood is the chance of exactly <<y>> spoilt bottles.": (
            lambda shares, rates, y, n: Discrete(rates, shares * _at_least(y, n, rates))
        ),
        "You used `.cdf`, the chance of <<y>> or fewer. A likelihood needs `.pmf`.": (
            lambda shares, rates, y, n: Discrete(rates, shares * (1 - _at_least(y + 1, n, rates)))
        ),
        _NOT_POISSON: never_passes(
            lambda shares, rates, y, n: Discrete(rates, shares * _poisson(y, n * rates))
        ),
        "The weights are right. The values must be the three spoiling probabilities.": (
            lambda shares, rates, y, n: Discrete([1, 2, 3], shares * chance(y, n, rates))
        ),
    },
)
def machine_state(shares: Array, rates: Array, y: int, n: int) -> Discrete:
    r"""Each likelihood is the binomial probability of <<y>> in <<n>> at that state's rate. Multiply
    by the prior, and divide each product by their total, <<sum(table.T[3]) | sig(4)>>.

    | Rate | Prior | Likelihood | Product | Posterior |
    | --- | --- | --- | --- | --- |
    <% for row in table %>| <<row | sig(4) | join(" | ")>> |
    <% endfor %>
    So the probability that the machine is sound has fallen from <<shares[0] / 100>> to
    <<machine_state.probabilities[0] | places(3)>>.
    """
    return Discrete(rates, np.array(shares) * chance(y, n, rates))


@batches.number(
    'Find the Bayes factor for "worn or broken" against "sound".',
    digits=2,
    also=[
        lambda machine_state, shares: (
            (1 / machine_state.probabilities[0] - 1) * shares[0] / (100 - shares[0])
        )
    ],
    quantity="Bayes factor",
    working=lambda shares, rates, y, n: {
        "likelihoods": chance(y, n, rates),
        "faults": shares[1] + shares[2],
    },
    mistakes={
        "Those are the posterior odds. Divide them by the prior odds to get the factor.": (
            lambda machine_state: 1 / machine_state.probabilities[0] - 1
        ),
        "You added the two likelihoods. A hypothesis is scored by their weighted average.": (
            lambda rates, y, n: chance(y, n, rates[1:]).sum() / chance(y, n, rates[0])
        ),
        "You averaged the two likelihoods equally, but worn is commoner than broken.": (
            lambda rates, y, n: chance(y, n, rates[1:]).mean() / chance(y, n, rates[0])
        ),
        "You used the days' shares as weights. Given a fault, the two weights must add to 1.": (
            lambda shares, rates, y, n: (
                shares[1:] / 100 @ chance(y, n, rates[1:]) / chance(y, n, rates[0])
            )
        ),
        "You used only the worn state. Average both faults' likelihoods, "
        "with their prior weights.": (
            never_passes(lambda rates, y, n: chance(y, n, rates[1]) / chance(y, n, rates[0]))
        ),
        "You used only the broken state. Average both faults' likelihoods, "
        "with their prior weights.": (
            never_passes(lambda rates, y, n: chance(y, n, rates[2]) / chance(y, n, rates[0]))
        ),
        "That is the posterior probability of a fault. Turn it into odds, and "
        "divide by the prior odds.": (lambda machine_state: 1 - machine_state.probabilities[0]),
        "You divided the posterior probability by the prior one. Divide the *odds*.": (
            lambda machine_state, shares: (
                (1 - machine_state.probabilities[0]) / (1 - shares[0] / 100)
            )
        ),
    },
)
def faulty_factor(shares: Array, rates: Array, y: int, n: int) -> Numbers:
    r"""Given a fault, the machine is worn with probability $<<shares[1]>>/<<faults>>$ and broken
    with probability $<<shares[2]>>/<<faults>>$. Use these weights to average the two likelihoods
    from (a). Then divide by the likelihood of "sound".

    $$\begin{aligned}
    p(y \mid \text{fault}) &= <<shares[1] / faults>> \times <<likelihoods[1]>> \\
    &\quad + <<shares[2] / faults>> \times <<likelihoods[2]>> \\
    &= <<faulty_factor * likelihoods[0]>> \\[6pt]
    \text{BF} &= \frac{<<faulty_factor * likelihoods[0]>>}{<<likelihoods[0]>>} = <<faulty_factor>>
    \end{aligned}$$

    Today's count is about <<faulty_factor | sig(2)>> times as likely with a fault as without.
    Dividing the posterior odds of a fault by its prior odds gives the same number.
    """
    likelihoods = chance(y, n, rates)
    return np.average(likelihoods[1:], weights=shares[1:]) / likelihoods[0]


decibans = Exercise(
    "evidence-in-decibans",
    lesson=11,
    optional=True,
    title="Turing's unit",
    question=r"""
        The wartime codebreakers at Bletchley Park kept score in *decibans*: ten times the
        base-10 logarithm of a Bayes factor. Scores could then be added by hand. You have $y$
        successes in $n$ independent trials, and two theories of the chance of success.
    """,
    hints=[
        "What does one success add to the score? What does one failure add?",
        "With a million trials both likelihoods can round to 0. Take logarithms before you "
        "multiply, with `np.log10`. The binomial coefficient cancels.",
    ],
)


def _log_factor(y: Numbers, n: int, rate1: float, rate0: float) -> Numbers:
    return y * np.log(rate1 / rate0) + (n - y) * np.log((1 - rate1) / (1 - rate0))


@decibans.function(
    "Write a function that returns the score for `rate1` against `rate0`. It must still work "
    "for a million trials.",
    decimals=2,
    example={"y": 7, "n": 10, "rate1": 0.75, "rate0": 0.5},
    inputs={
        "y": range(5, 60),
        "n": range(65, 120),
        "rate1": between(0.55, 0.9, 0.05),
        "rate0": between(0.1, 0.5, 0.05),
    },
    edge_cases=[{"y": 500_000, "n": 1_000_000, "rate1": 0.6, "rate0": 0.42}],
    quantity="other",
    working=lambda rate1, rate0: {
        "up": 10 * np.log10(rate1 / rate0),
        "down": 10 * np.log10((1 - rate1) / (1 - rate0)),
    },
    mistakes={
        "You used natural logarithms. Decibans need `np.log10`.": (
            lambda y, n, rate1, rate0: 10 * _log_factor(y, n, rate1, rate0)
        ),
        "The sign is reversed: that is the score for `rate0` against `rate1`.": (
            lambda y, n, rate1, rate0: -10 * _log_factor(y, n, rate1, rate0) / np.log(10)
        ),
        "You scored only the successes. Each failure changes the score too.": (
            lambda y, n, rate1, rate0: 10 * y * np.log10(rate1 / rate0)
        ),
        "That is the base-10 logarithm of the factor. Multiply it by 10 to get decibans.": (
            lambda y, n, rate1, rate0: _log_factor(y, n, rate1, rate0) / np.log(10)
        ),
        "That is the natural logarithm of the factor. Use `np.log10`, and multiply by 10.": (
            _log_factor
        ),
        "You counted $n$ failures. There are $n - y$.": (
            lambda y, n, rate1, rate0: 10 * _log_factor(y, n + y, rate1, rate0) / np.log(10)
        ),
        "You swapped the successes and the failures. The $y$ successes go with `rate1 / rate0`.": (
            lambda y, n, rate1, rate0: 10 * _log_factor(n - y, n, rate1, rate0) / np.log(10)
        ),
        "You divided the two log likelihoods. The logarithm of a ratio is a *difference*.": (
            lambda y, n, rate1, rate0: (
                10
                * (y * np.log(rate1) + (n - y) * np.log(1 - rate1))
                / (y * np.log(rate0) + (n - y) * np.log(1 - rate0))
            )
        ),
        "That is the score of one success. Add up the scores of all the successes and failures.": (
            lambda y, n, rate1, rate0: 10 * np.log10(rate1 / rate0)
        ),
        "You used logarithms to base 2. Decibans need `np.log10`.": (
            lambda y, n, rate1, rate0: 10 * _log_factor(y, n, rate1, rate0) / np.log(2)
        ),
        "You multiplied only the successes' term by 10. Put brackets around both terms.": (
            lambda y, n, rate1, rate0: (
                (9 * y * np.log(rate1 / rate0) + _log_factor(y, n, rate1, rate0)) / np.log(10)
            )
        ),
        "You subtracted the failures' term. "
        "It is already negative if they count against `rate1`, so add it.": (
            lambda y, n, rate1, rate0: 10 * _log_factor(y, 2 * y - n, rate1, rate0) / np.log(10)
        ),
    },
)
def score(y: int, n: int, rate1: float, rate0: float) -> Numbers:
    r"""The binomial coefficient cancels, and the logarithm turns the product into a sum. So each
    success adds one fixed amount, and each failure adds another. In the example,

    $$\begin{aligned}
    \text{success: } 10\log_{10}\frac{<<rate1>>}{<<rate0>>} &= <<up>> \\[6pt]
    \text{failure: } 10\log_{10}\frac{<<1 - rate1>>}{<<1 - rate0>>} &= <<down>>
    \end{aligned}$$

    and the score is $<<y>> \times <<up>> + <<n - y>> \times <<down>> = <<result | places(2)>>$
    decibans. Strong evidence begins at 10. The code never forms a likelihood, so nothing rounds to
    0.
    """
    per_success = 10 * np.log10(rate1 / rate0)
    per_failure = 10 * np.log10((1 - rate1) / (1 - rate0))
    return y * per_success + (n - y) * per_failure


settle = Exercise(
    "counts-that-settle-it",
    lesson=11,
    optional=True,
    title="Agree on the rules first",
    question=r"""
        Two botanists disagree. One says that a cross gives white flowers with probability
        <<rate0>>, and the other says <<rate1>>. They will grow <<n>> plants, and whoever has a
        Bayes factor of more than 10 against them will buy dinner. Before sowing, they want to
        know which counts of white flowers would leave nobody paying.
    """,
    numbers={"rate0": [0.1875, 0.25], "rate1": [0.375, 0.4375, 0.5], "n": range(40, 121)},
    hints=[
        "Compute the factor for every count from 0 to $n$ at once, with `np.arange`.",
        "Nobody pays if the factor is between 1/10 and 10. Evidence can be strong either way.",
    ],
)


def _undecided(n: int, rate1: float, rate0: float, low: float, high: float) -> list[int]:
    logs = _log_factor(np.arange(n + 1), n, rate1, rate0)
    return [int(np.sum(logs < np.log(low))), int(np.sum(logs <= np.log(high))) - 1]


@settle.several(
    "Give the smallest and the largest such count.",
    exact=True,
    quantity="other",
    working=lambda n, rate1, rate0: {
        "factors": np.exp(_log_factor(np.arange(n + 1), n, rate1, rate0))
    },
    mistakes={
        "Those are the nearest counts at which somebody does pay. Step one inwards from each.": (
            lambda n, rate1, rate0: np.add(_undecided(n, rate1, rate0, 0.1, 10), [-1, 1])
        ),
        "Your range starts where the factor passes 1. Down to 1/10, nobody pays either.": (
            lambda n, rate1, rate0: _undecided(n, rate1, rate0, 1, 10)
        ),
        "Your range ends where the factor passes 1. Up to 10, nobody pays either.": (
            lambda n, rate1, rate0: _undecided(n, rate1, rate0, 0.1, 1)
        ),
        "You used the limits 1/3 and 3. Somebody pays only beyond 1/10 or 10.": (
            lambda n, rate1, rate0: _undecided(n, rate1, rate0, 1 / 3, 3)
        ),
        "Your range starts at 0. With few white flowers the *second* botanist pays.": (
            lambda n, rate1, rate0: [0, _undecided(n, rate1, rate0, 0.1, 10)[1]]
        ),
        "Your range ends at $n$. With many white flowers the *first* botanist pays.": (
            lambda n, rate1, rate0: [_undecided(n, rate1, rate0, 0.1, 10)[0], n]
        ),
        "Those are the counts that the two botanists expect. Find the factor at each count.": (
            lambda n, rate1, rate0: [round(n * rate0), round(n * rate1)]
        ),
        "You kept the logarithm between −10 and 10. It is the factor that "
        "lies between 1/10 and 10.": (
            lambda n, rate1, rate0: _undecided(n, rate1, rate0, np.exp(-10), np.exp(10))
        ),
        "You kept the natural logarithm between −1 and 1. Those limits are for `np.log10`.": (
            lambda n, rate1, rate0: _undecided(n, rate1, rate0, np.exp(-1), np.exp(1))
        ),
        "At your larger count the factor is already above 10. Step one inwards.": (
            lambda n, rate1, rate0: np.add(_undecided(n, rate1, rate0, 0.1, 10), [0, 1])
        ),
        "At your smaller count the factor is still below 1/10. Step one inwards.": (
            lambda n, rate1, rate0: np.add(_undecided(n, rate1, rate0, 0.1, 10), [-1, 0])
        ),
    },
)
def no_dinner(n: int, rate1: float, rate0: float) -> list[int]:
    r"""With $y$ white flowers, the factor for the second botanist against the first is

    $$\left(\frac{<<rate1>>}{<<rate0>>}\right)^{y}
    \left(\frac{<<1 - rate1>>}{<<1 - rate0>>}\right)^{<<n>> - y}.$$

    It rises with $y$. Work it out for every count, and see where it passes 1/10 and 10.

    | White flowers | Factor | Who pays |
    | --- | --- | --- |
    | <<no_dinner[0] - 1>> | <<factors[no_dinner[0] - 1] | sig(3)>> | the second |
    | <<no_dinner[0]>> | <<factors[no_dinner[0]] | sig(3)>> | nobody |
    | <<no_dinner[1]>> | <<factors[no_dinner[1]] | sig(3)>> | nobody |
    | <<no_dinner[1] + 1>> | <<factors[no_dinner[1] + 1] | sig(3)>> | the first |

    Nobody pays from <<no_dinner[0]>> to <<no_dinner[1]>>. Each extra white flower multiplies the
    factor by the same amount, whatever $n$ is. So this range stays short, and a larger trial is
    less likely to end in it.
    """
    counts = np.arange(n + 1)
    factors = (rate1 / rate0) ** counts * ((1 - rate1) / (1 - rate0)) ** (n - counts)
    undecided = counts[(factors >= 1 / 10) & (factors <= 10)]
    return [int(undecided.min()), int(undecided.max())]


ahead = Exercise(
    "stop-when-ahead",
    lesson=11,
    optional=True,
    title="Stop when you are ahead",
    question=r"""
        A psychic claims to call a fair coin rightly with probability <<claim>>. In truth he is
        guessing. After every toss he works out the Bayes factor for his claim against guessing,
        from all the tosses so far. He stops in triumph if it reaches <<target>>, and gives up
        after <<tosses>> tosses. Simulate 100,000 such performances.
    """,
    numbers={
        "claim": between(0.6, 0.72, 0.02),
        "target": [3, 4, 5, 6],
        "tosses": range(30, 61, 5),
    },
    hints=[
        "A right call multiplies the factor by `claim / 0.5`, and a wrong one by "
        "`(1 - claim) / 0.5`.",
        "Make a table of multipliers with one row for each performance. Take `np.cumprod` along "
        "the rows, and then each row's maximum.",
    ],
)


def _ahead_at_the_end(claim: float, target: float, tosses: int) -> Numbers:
    needed = np.sum(_log_factor(np.arange(tosses + 1), tosses, claim, 0.5) < np.log(target))
    return _at_least(int(needed), tosses, 0.5)


def _ever_ahead(claim: float, target: float, tosses: int, skill: float = 0.5) -> float:
    """Track the chance of each number of right calls among the performances still going."""
    going = np.array([1.0])
    for n in range(1, tosses + 1):
        going = np.convolve(going, [1 - skill, skill])
        right = np.arange(n + 1)
        factors = (2 * claim) ** right * (2 * (1 - claim)) ** (n - right)
        going[factors >= target] = 0
    return float(1 - going.sum())


def simulate_performances(claim: float, target: float, tosses: int) -> float:
    rng = np.random.default_rng(1)
    is_right = rng.random((100_000, tosses)) < 0.5
    multipliers = np.where(is_right, claim / 0.5, (1 - claim) / 0.5)
    factors = np.cumprod(multipliers, axis=1)
    return float(np.mean(factors.max(axis=1) >= target))


@ahead.number(
    "In what fraction of them does he triumph?",
    within=0.006,
    quantity="probability",
    simulation=simulate_performances,
    working=lambda claim, target, tosses: {"at_the_end": _ahead_at_the_end(claim, target, tosses)},
    mistakes={
        "You looked only after the last toss. He stops the first time that he is far enough "
        "ahead.": _ahead_at_the_end,
        "That is the ceiling, 1 over the target. The real chance is lower.": (
            lambda target: 1 / target
        ),
        "You made his calls right with probability <<claim>>. In truth he guesses, so use 0.5.": (
            lambda claim, target, tosses: _ever_ahead(claim, target, tosses, skill=claim)
        ),
        "He does not nearly always win. Check that each wrong call lowers the factor.": lambda: 1,
        "You waited for the *logarithm* of the factor to reach <<target>>. "
        "It is the factor itself that must.": (
            lambda claim, target, tosses: _ever_ahead(claim, np.exp(target), tosses)
        ),
    },
)
def triumphs(claim: float, target: float, tosses: int) -> float:
    r"""Make a table of 100,000 rows of <<tosses>> calls, each right with probability 0.5. A right
    call multiplies the factor by $<<claim>>/0.5 = <<2 * claim>>$, and a wrong one by
    $<<1 - claim>>/0.5 = <<2 - 2 * claim>>$. Take the running product along each row, and count the
    rows in which it ever reaches <<target>>.

    He triumphs in a fraction of about <<triumphs | places(3)>>. Your last digit may differ by
    chance. If he looked only after the last toss, it would be <<at_the_end | places(3)>>. So
    stopping when he is ahead helps him, but it cannot lift his chance above $1/<<target>>$.
    """
    return _ever_ahead(claim, target, tosses)


poor_race = Exercise(
    "winner-of-a-poor-race",
    lesson=11,
    optional=True,
    title="The better of two guesses",
    question="""
        One journalist says that 10% of a town cycles to work, and another says 20%. In a random
        sample of 200 workers, 90 cycle. The second announces: "The Bayes factor for my
        figure is more than a trillion. It is now as good as certain that the rate is 20%."
    """,
    hints=[
        "How many cyclists did each journalist expect in the sample?",
        "Posterior odds compare two hypotheses. When do they also give a probability?",
    ],
)
poor_race.written(
    "His arithmetic is right. In two or three sentences, say what it shows, what it does not, "
    "and what you would do next.",
    model="""
        The factor shows only that 20% predicted the data far better than 10% did. It would make
        20% nearly certain if those were the only possible rates, but he expected about 40
        cyclists, give or take 6, and there were 90, so both figures are hopeless. I would let
        other rates compete, for instance with a beta prior, and the posterior would then gather
        near 45%.
    """,
)
