"""Lesson 01: the normal likelihood, Bayes' rule as a table, and why the mean is enough."""

import numpy as np

from bayesbook import Exercise, Normal, between
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers


def bell(y: Numbers, mu: Numbers, sigma: Numbers) -> Numbers:
    exponent = -((y - mu) ** 2) / (2 * sigma**2)
    return np.exp(exponent) / (sigma * np.sqrt(2 * np.pi))


def _shares(products: Numbers) -> Numbers:
    return products / np.sum(products)


def _table(y: float, candidates: Numbers, sd: float, weights: Numbers = 1) -> Numbers:
    """The posterior from one observation, safe from underflow."""
    logs = -((y - np.asarray(candidates)) ** 2) / (2 * sd**2)
    return _shares(weights * np.exp(logs - logs.max()))


def _ratio(y: float, first: float, second: float, divisor: float) -> Numbers:
    """The likelihood ratio of two means, with `divisor` where 2σ² belongs."""
    return np.exp(((y - second) ** 2 - (y - first) ** 2) / divisor)


mints = Exercise(
    "two-mints",
    lesson=1,
    title="Two mints",
    question=r"""
        An old silver coin was struck at one of two mints. Coins from the northern mint have
        mean mass <<north>> g, and those from the southern mint <<south>> g. At both, masses are
        normal with standard deviation $\sigma = <<sigma>>$ g. This coin weighs <<y>> g.
    """,
    numbers={
        "north": between(4.2, 4.5, 0.05),
        "south": between(3.7, 3.95, 0.05),
        "sigma": [0.15, 0.2, 0.25],
        "y": between(4.05, 4.35, 0.01),
    },
    require=lambda mint_ratio: 2 < mint_ratio < 30,
    hints=[
        "Each mint has its own normal density. How high is each one at this coin's mass?",
        r"Work out $\exp(-(y - \mu)^2 / (2\sigma^2))$ for each mint, and divide north by south. "
        "The constant in front cancels.",
    ],
)


@mints.number(
    "How many times as large is the likelihood of the northern mint as that of the southern?",
    decimals=1,
    quantity="Bayes factor",
    working=lambda y, north, south, sigma: {
        "a": (y - north) ** 2 / (2 * sigma**2),
        "b": (y - south) ** 2 / (2 * sigma**2),
    },
    mistakes={
        "That is south over north. Turn the ratio the other way up.": (
            lambda y, north, south, sigma: bell(y, south, sigma) / bell(y, north, sigma)
        ),
        r"The exponent is divided by $2\sigma^2$. You left out the 2.": (
            lambda y, north, south, sigma: (bell(y, north, sigma) / bell(y, south, sigma)) ** 2
        ),
        r"The exponent is divided by $2\sigma^2$. You did not square $\sigma$.": (
            lambda y, north, south, sigma: bell(y, north, sigma**0.5) / bell(y, south, sigma**0.5)
        ),
        r"The exponent is divided by $2\sigma^2$, not by $(2\sigma)^2$.": (
            lambda y, north, south, sigma: _ratio(y, north, south, 4 * sigma**2)
        ),
        r"Divide the exponent by the whole of $2\sigma^2$. In code: `/ (2 * sigma**2)`.": (
            lambda y, north, south, sigma: _ratio(y, north, south, 2 / sigma**2)
        ),
        r"You left $\sigma$ out of the exponent. Divide each squared distance by $2\sigma^2$.": (
            lambda y, north, south: _ratio(y, north, south, 2)
        ),
        "That is the northern likelihood alone. Divide it by the southern one.": (
            lambda y, north, sigma: bell(y, north, sigma)
        ),
        "You subtracted the two likelihoods. Divide one by the other.": (
            lambda y, north, south, sigma: bell(y, north, sigma) - bell(y, south, sigma)
        ),
        "You divided the two exponents. Take `np.exp` of each one first.": (
            never_passes(lambda y, north, south: ((y - south) / (y - north)) ** 2)
        ),
        "You compared the two distances. Compare the heights of the two normal densities.": (
            never_passes(lambda y, north, south: abs((y - south) / (y - north)))
        ),
        "You compared tail areas. A likelihood is the height of the density, not an area.": (
            lambda y, north, south, sigma: (
                Normal(mean=0, sd=sigma).sf(abs(y - north)) / Normal(mean=0, sd=sigma).sf(y - south)
            )
        ),
        "You used `.cdf`, which is an area. A likelihood is the height of the density.": (
            lambda y, north, south, sigma: (
                Normal(mean=north, sd=sigma).cdf(y) / Normal(mean=south, sd=sigma).cdf(y)
            )
        ),
        "That is the difference of the exponents. Take `np.exp` of it.": (
            lambda y, north, south, sigma: np.log(_ratio(y, north, south, 2 * sigma**2))
        ),
        "You left out the northern exponent. The coin is not exactly at the northern mean.": (
            never_passes(lambda y, south, sigma: _ratio(y, y, south, 2 * sigma**2))
        ),
        "That is the probability of north under equal priors. Divide north by south instead.": (
            lambda y, north, south, sigma: _table(y, [north, south], sigma)[0]
        ),
        r"You did not square the distances $y - \mu$ in the exponents.": (
            lambda y, north, south, sigma: np.exp(
                (abs(y - south) - abs(y - north)) / (2 * sigma**2)
            )
        ),
    },
)
def mint_ratio(y: float, north: float, south: float, sigma: float) -> Numbers:
    r"""Each likelihood is $\exp(-(y - \mu)^2 / (2\sigma^2))$ times a constant. The constant is the
    same for both mints, so it cancels. Find the exponents, first north and then south:

    $$\begin{aligned}
    -\frac{(<<y>> - <<north>>)^2}{2 \times <<sigma>>^2} &= <<-a>>, \\
    -\frac{(<<y>> - <<south>>)^2}{2 \times <<sigma>>^2} &= <<-b>>.
    \end{aligned}$$

    Now divide the northern likelihood by the southern:

    $$\begin{aligned}
    \frac{\exp(<<-a>>)}{\exp(<<-b>>)} &= \exp(<<b - a>>) \\
    &= <<mint_ratio | places(1)>>.
    \end{aligned}$$

    A northern coin is <<mint_ratio | places(1)>> times as likely to have this mass as a southern
    coin is.
    """
    return bell(y, north, sigma) / bell(y, south, sigma)


eggs = Exercise(
    "whose-egg",
    lesson=1,
    title="Whose egg?",
    question=r"""
        Three kinds of gull nest on an island. The small kind has <<nests[0]>> nests, the
        middle kind <<nests[1]>> and the large kind <<nests[2]>>. Their eggs have mean lengths
        of <<means[0]>>, <<means[1]>> and <<means[2]>> mm, and within each kind the lengths are
        normal with $\sigma = <<sigma>>$ mm. An egg from a nest chosen at random is <<y>> mm long.
    """,
    numbers={
        "nests": lambda rng: 10 * rng.integers([40, 12, 3], [70, 25, 9]),
        "means": (62, 67, 72),
        "sigma": [3, 3.5, 4],
        "y": between(70, 72.5, 0.5),
    },
    hints=[
        "Make a table with one row for each kind. What did you believe before you measured?",
        "Multiply each kind's share of the nests by the height of its bell at <<y>>. Then divide "
        "the three products by their total.",
    ],
)


@eggs.several(
    "Find the posterior probability of each kind, from small to large.",
    decimals=3,
    quantity="probability",
    working=lambda nests, means, sigma, y: {
        "prior": nests / nests.sum(),
        "height": bell(y, means, sigma),
        "product": nests / nests.sum() * bell(y, means, sigma),
    },
    mistakes={
        "You treated the three kinds as equally common. The numbers of nests give the prior.": (
            lambda y, means, sigma: _table(y, means, sigma)
        ),
        "Those are the products of prior and likelihood. Divide them by their total.": (
            lambda y, means, sigma, nests: nests / nests.sum() * bell(y, means, sigma)
        ),
        r"The exponent is divided by $2\sigma^2$. You did not square $\sigma$.": (
            lambda y, means, sigma, nests: _table(y, means, sigma**0.5, nests)
        ),
        "Those are the prior probabilities. Multiply each by the likelihood of this egg.": (
            lambda nests: nests / nests.sum()
        ),
        "Those are the likelihoods. Multiply each by its prior, and divide by the total.": (
            lambda y, means, sigma: bell(y, means, sigma)
        ),
        "You multiplied the numbers of nests by the likelihoods. Now divide by the total.": (
            lambda y, means, sigma, nests: nests * bell(y, means, sigma)
        ),
        r"The exponent is divided by $2\sigma^2$. You left out the 2.": (
            lambda y, means, sigma, nests: _table(y, means, sigma / 2**0.5, nests)
        ),
        r"You used the variance $\sigma^2$ where the standard deviation belongs.": (
            lambda y, means, sigma, nests: _table(y, means, sigma**2, nests)
        ),
        r"You used $\sigma = 1$, as for the bottle. For these eggs it is <<sigma>>.": (
            lambda y, means, nests: _table(y, means, 1, nests)
        ),
        r"Only one egg was measured, so do not divide $\sigma$ by $\sqrt 3$.": (
            lambda y, means, sigma, nests: _table(y, means, sigma / 3**0.5, nests)
        ),
        "You divided by the total of the likelihoods. Divide by the total of the products.": (
            lambda y, means, sigma, nests: nests / nests.sum() * _table(y, means, sigma)
        ),
        "The numbers are right, but in the reverse order. Begin with the small kind.": (
            lambda y, means, sigma, nests: _table(y, means, sigma, nests)[::-1]
        ),
        "The kinds are not equally probable. Use the numbers of nests, and the egg's length.": (
            lambda: [1 / 3] * 3
        ),
        "You used tail areas. A likelihood is the height of the density at <<y>>.": (
            lambda y, means, sigma, nests: _shares(
                nests * Normal(mean=0, sd=sigma).sf(abs(y - means))
            )
        ),
        "You used `.cdf`, which is an area. A likelihood is the height of the density.": (
            lambda y, means, sigma, nests: _shares(nests * Normal(mean=0, sd=sigma).cdf(y - means))
        ),
        r"The exponent is divided by $2\sigma^2$, not by $(2\sigma)^2$.": (
            lambda y, means, sigma, nests: _table(y, means, sigma * 2**0.5, nests)
        ),
        r"Divide the exponent by the whole of $2\sigma^2$. In code: `/ (2 * sigma**2)`.": (
            lambda y, means, sigma, nests: _table(y, means, 1 / sigma, nests)
        ),
        "You added each prior to its likelihood. Multiply them.": (
            lambda y, means, sigma, nests: _shares(_shares(nests) + bell(y, means, sigma))
        ),
    },
)
def gull_probabilities(nests: Array, means: Array, sigma: float, y: float) -> Numbers:
    r"""Make Bayes' table. Each prior is the kind's share of the <<sum(nests)>> nests. Each
    likelihood is the normal density at $y = <<y>>$. For the small kind it is

    $$\frac{1}{<<sigma>>\sqrt{2\pi}}
    \exp\left(-\frac{(<<y>> - <<means[0]>>)^2}{2 \times <<sigma>>^2}\right).$$

    | Kind | Prior | Likelihood | Product |
    | :-- | --: | --: | --: |
    | small | <<prior[0] | places(4)>> | <<height[0] | places(6)>> | <<product[0] | places(6)>> |
    | middle | <<prior[1] | places(4)>> | <<height[1] | places(6)>> | <<product[1] | places(6)>> |
    | large | <<prior[2] | places(4)>> | <<height[2] | places(6)>> | <<product[2] | places(6)>> |

    Divide each product by their total, <<sum(product) | places(6)>>. The posterior probabilities
    are <<gull_probabilities[0] | places(3)>>, <<gull_probabilities[1] | places(3)>> and
    <<gull_probabilities[2] | places(3)>>.

    The egg's length suits the large gull best, but large gulls are rare here. The posterior
    takes account of both facts.
    """
    prior = nests / nests.sum()
    product = prior * bell(y, means, sigma)
    return product / product.sum()


ratio_claim = Exercise(
    "what-the-ratio-says",
    lesson=1,
    optional=True,
    title="A suspicious ring",
    question=r"""
        A pawnbroker measures the density of a ring. The likelihood of "fake" comes out
        <<ratio>> times as large as the likelihood of "gold". Every ring is one or the other.
    """,
    numbers={"ratio": range(4, 13), "one_in": range(20, 65, 5)},
    hints=[
        "A likelihood starts by supposing that an explanation is true. What does it then measure?",
        "For (b), make a table of two rows. Only the ratio of the likelihoods matters, so you "
        "may call them <<ratio>> and 1.",
    ],
)


@ratio_claim.choice(
    "What follows from this alone?",
    options={
        "Given this reading, the odds are <<ratio>> to 1 that the ring is a fake.": (
            "That is a statement about the posterior, which also depends on how common fakes are."
        ),
        "A fake gives such a reading <<ratio>> times as often as gold does.": "",
        "A ring of gold gives such a reading one time in <<ratio>>.": (
            "A ratio compares two likelihoods. It does not say how large either one is."
        ),
        "The measurement gives the wrong verdict one time in <<ratio + 1>>.": (
            "The ratio is about this one reading, and says nothing of how often the test errs."
        ),
    },
)
def ratio_meaning() -> str:
    r"""A likelihood supposes that an explanation is true, and says how often it gives the data:

    $$\frac{p(\text{reading} \mid \text{fake})}{p(\text{reading} \mid \text{gold})} = <<ratio>>.$$

    So among equal numbers of fake and gold rings, the fakes give this reading <<ratio>> times as
    often. To say how probable a fake is, given the reading, we also need a prior.
    """
    return "B"


@ratio_claim.number(
    "One in <<one_in>> of the rings that she is offered is fake. Find the probability that "
    "this one is.",
    decimals=3,
    quantity="probability",
    mistakes={
        "That would be right if half of all rings were fake. Multiply by the prior.": (
            lambda ratio: ratio / (ratio + 1)
        ),
        "That is prior times likelihood for a fake. Divide by the total of both rows.": (
            lambda ratio, one_in: ratio / one_in
        ),
        "That is the probability that the ring is gold.": (
            lambda ratio, one_in: (one_in - 1) / (ratio + one_in - 1)
        ),
        "That is the prior probability. Update it with the likelihood ratio.": lambda one_in: (
            1 / one_in
        ),
        "One in <<one_in>> means 1 fake for every <<one_in - 1>> gold rings, not <<one_in>>.": (
            never_passes(lambda ratio, one_in: ratio / (ratio + one_in))
        ),
        "You used the ratio upside down. It is the fake that has the larger likelihood.": (
            lambda ratio, one_in: 1 / (1 + ratio * (one_in - 1))
        ),
        "You scaled the two likelihoods to add up to 1, and multiplied by the prior. "
        "That is allowed, but you must still divide by the total of both rows.": (
            lambda ratio, one_in: ratio / (ratio + 1) / one_in
        ),
    },
)
def fake_probability(ratio: int, one_in: int) -> float:
    r"""Only the ratio of the likelihoods matters, so call them <<ratio>> and 1. Multiply each by
    its prior:

    $$\begin{aligned}
    \text{fake:}\quad \frac{1}{<<one_in>>} \times <<ratio>> &= \frac{<<ratio>>}{<<one_in>>}, \\
    \text{gold:}\quad \frac{<<one_in - 1>>}{<<one_in>>} \times 1
    &= \frac{<<one_in - 1>>}{<<one_in>>}.
    \end{aligned}$$

    Divide the first product by the total. The <<one_in>> cancels:

    $$\frac{<<ratio>>}{<<ratio>> + <<one_in - 1>>} = <<fake_probability | places(3)>>.$$

    The evidence points to a fake, but the ring is still probably gold, because fakes are rare.
    """
    fake = 1 / one_in * ratio
    gold = (1 - 1 / one_in) * 1
    return fake / (fake + gold)


logbook = Exercise(
    "lost-logbook",
    lesson=1,
    optional=True,
    title="The lost logbook",
    question=r"""
        A surveyor measured a wall <<n>> times, with independent normal errors of standard
        deviation $\sigma = <<sigma>>$ mm. Her logbook is lost, but her summary survives:
        $\bar y = <<ybar>>$ mm and $\sum (y_i - \bar y)^2 = <<scatter>>$ mm². The architect's
        plan says that the length is $\mu = <<plan>>$ mm.
    """,
    numbers={
        "n": range(5, 13),
        "sigma": [4, 5, 6],
        "plan": 2400,
        "ybar": between(2402, 2405, 0.5),
        "scatter": lambda rng, n, sigma: round((n - 1) * sigma**2 * rng.uniform(0.7, 1.3)),
    },
    require=lambda n, sigma, ybar, plan: 1 < n * (ybar - plan) ** 2 / (2 * sigma**2) < 3.5,
    hints=[
        r"You do not need the readings. Split each $y_i - \mu$ at $\bar y$.",
        r"$\sum (y_i - \mu)^2 = \sum (y_i - \bar y)^2 + n(\bar y - \mu)^2$, and the likelihood "
        r"is proportional to $\exp(-\sum (y_i - \mu)^2 / (2\sigma^2))$.",
    ],
)


@logbook.number(
    r"Find $\sum (y_i - <<plan>>)^2$.",
    decimals=1,
    quantity="other",
    mistakes={
        r"Each of the $n$ readings contributes $(\bar y - \mu)^2$. You counted it once.": (
            lambda scatter, ybar, plan: scatter + (ybar - plan) ** 2
        ),
        r"That is $n(\bar y - \mu)^2$ alone. Add the scatter of the readings around their mean.": (
            lambda n, ybar, plan: n * (ybar - plan) ** 2
        ),
        r"That is the sum around $\bar y$. Add $n(\bar y - \mu)^2$ to get the sum around $\mu$.": (
            lambda scatter: scatter
        ),
        r"You did not square the distance $\bar y - \mu$.": (
            lambda scatter, n, ybar, plan: scatter + n * (ybar - plan)
        ),
        r"You squared $n$ as well. The second term is $n \times (\bar y - \mu)^2$.": (
            lambda scatter, n, ybar, plan: scatter + (n * (ybar - plan)) ** 2
        ),
        r"The second term has $n$, not $n - 1$: every reading contributes to it.": (
            lambda scatter, n, ybar, plan: scatter + (n - 1) * (ybar - plan) ** 2
        ),
        r"Add $n(\bar y - \mu)^2$; do not subtract it. The sum is smallest around $\bar y$.": (
            lambda scatter, n, ybar, plan: scatter - n * (ybar - plan) ** 2
        ),
        r"That is $(\bar y - \mu)^2$ alone. Multiply it by $n$, and add the sum around $\bar y$.": (
            lambda ybar, plan: (ybar - plan) ** 2
        ),
        "The <<scatter>> is already a sum over all the readings. Do not multiply it by $n$.": (
            lambda scatter, n, ybar, plan: n * (scatter + (ybar - plan) ** 2)
        ),
    },
)
def squares_about_plan(n: int, ybar: float, scatter: float, plan: float) -> float:
    r"""Write $\text{SS}$ for the sum of squares around $\bar y$. Then

    $$\begin{aligned}
    &\textstyle\sum (y_i - \mu)^2 \\
    &\quad= \text{SS} + n(\bar y - \mu)^2 \\
    &\quad= <<scatter>> + <<n>> \times (<<ybar>> - <<plan>>)^2 \\
    &\quad= <<scatter>> + <<n * (ybar - plan)**2>> \\
    &\quad= <<squares_about_plan>>.
    \end{aligned}$$

    So the sum is <<squares_about_plan | places(1)>> mm². We did not need the separate readings.
    """
    return scatter + n * (ybar - plan) ** 2


@logbook.number(
    r"How many times as large is the likelihood of $\mu = <<ybar>>$ as that of $\mu = <<plan>>$?",
    decimals=1,
    quantity="Bayes factor",
    mistakes={
        r"The exponent is divided by $2\sigma^2$. You left out the 2.": (
            lambda squares_about_plan, scatter, sigma: np.exp(
                (squares_about_plan - scatter) / sigma**2
            )
        ),
        "That is the ratio upside down. No length explains the readings better than their mean.": (
            lambda squares_about_plan, scatter, sigma: np.exp(
                (scatter - squares_about_plan) / (2 * sigma**2)
            )
        ),
        r"You counted the average as one reading. Its variance is $\sigma^2/n$, not $\sigma^2$.": (
            lambda ybar, plan, sigma: _ratio(ybar, ybar, plan, 2 * sigma**2)
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda ybar, plan, sigma, n: _ratio(ybar, ybar, plan, 2 * (sigma / n) ** 2)
        ),
        r"The exponent is divided by $2\sigma^2$. You did not square $\sigma$.": (
            lambda ybar, plan, sigma, n: _ratio(ybar, ybar, plan, 2 * sigma / n)
        ),
        "You divided the sums of squares. Put each into the likelihood, and then divide.": (
            lambda squares_about_plan, scatter: squares_about_plan / scatter
        ),
        r"At $\mu = \bar y$ the sum of squares is <<scatter>>, not zero.": (
            lambda squares_about_plan, sigma: np.exp(squares_about_plan / (2 * sigma**2))
        ),
        r"The exponent is divided by $2\sigma^2$, not by $(2\sigma)^2$.": (
            lambda ybar, plan, sigma, n: _ratio(ybar, ybar, plan, 4 * sigma**2 / n)
        ),
    },
)
def wall_ratio(squares_about_plan: float, scatter: float, sigma: float) -> Numbers:
    r"""The likelihood is proportional to $\exp(-\sum (y_i - \mu)^2 / (2\sigma^2))$, and here
    $2\sigma^2 = <<2 * sigma**2>>$. The sum is <<scatter>> at $\mu = \bar y$. By (a), it is
    <<squares_about_plan>> at $\mu = <<plan>>$. So the ratio is

    $$\begin{aligned}
    &\frac{\exp(-<<scatter>>/<<2 * sigma**2>>)}{\exp(-<<squares_about_plan>>/<<2 * sigma**2>>)} \\
    &\quad= \exp(<<squares_about_plan - scatter>>/<<2 * sigma**2>>) \\
    &\quad= <<wall_ratio | places(1)>>.
    \end{aligned}$$

    The average explains the readings <<wall_ratio | places(1)>> times as well as the plan does.
    The <<scatter>> is in both likelihoods, so it cancels.
    """
    return np.exp(-scatter / (2 * sigma**2)) / np.exp(-squares_about_plan / (2 * sigma**2))


forks = Exercise(
    "tuning-fork-script",
    lesson=1,
    title="A script that runs, and is wrong",
    question=r"""
        A tuning fork is equally likely to have been made for 438, 440 or 442 Hz. A phone app
        measures its pitch with independent normal errors, $\sigma = <<sigma>>$ Hz, and <<n>>
        readings average <<ybar>> Hz. A classmate computes the posterior like this:

        ```python
        pitches = np.array([438, 440, 442])
        prior = np.array([1, 1, 1])  # line 1
        distance = <<ybar>> - pitches  # line 2
        exponent = -(distance**2) / (2 * <<sigma>>**2)  # line 3
        product = prior * np.exp(exponent)  # line 4
        print(product / product.sum())
        ```
    """,
    numbers={"sigma": [2.5, 3, 3.5, 4], "n": range(6, 16), "ybar": between(439.2, 440.8, 0.1)},
    hints=[
        "Would this script print anything different if there had been a million readings?",
        r"The average of $n$ readings is $N(\mu, \sigma^2/n)$. A factor that is the same in "
        "every row does no harm.",
    ],
)


@forks.choice(
    "What makes the result wrong?",
    options={
        "The prior weights do not add up to 1 (line 1).": (
            "Scaling every weight alike does no harm: it cancels on dividing by the total."
        ),
        "The average cannot replace the readings (line 2).": (
            r"It can. With $\sigma$ known, the readings matter only through their average."
        ),
        "The variance is that of a single reading (line 3).": "",
        "The density's constant factor is missing (line 4).": (
            "That constant is the same for all three pitches, so it cancels in the last line."
        ),
    },
)
def script_fault() -> str:
    r"""The script uses the average, whose variance is

    $$\frac{\sigma^2}{n} = \frac{<<sigma>>^2}{<<n>>} = <<sigma**2 / n>>.$$

    But line 3 has $\sigma^2 = <<sigma**2>>$, so it counts <<n>> readings as one. The constants
    that lines 1 and 4 leave out do no harm: they cancel when we divide by the total.
    """
    return "C"


@forks.number(
    "Find the right posterior probability of 440 Hz.",
    decimals=3,
    quantity="probability",
    working=lambda n, ybar, sigma: {
        "heights": np.exp(-((ybar - np.array([438, 440, 442])) ** 2) / (2 * sigma**2 / n))
    },
    mistakes={
        r"That is the script's answer. It has $\sigma$ where $\sigma/\sqrt n$ belongs.": (
            lambda ybar, sigma: _table(ybar, [438, 440, 442], sigma)[1]
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma / n)[1]
        ),
        "That is the likelihood of 440 Hz. Divide it by the total for all three pitches.": (
            lambda ybar, sigma, n: bell(ybar, 440, sigma / n**0.5)
        ),
        "That is the product for 440 Hz. Divide it by the total of the three products.": (
            lambda ybar, sigma, n: np.exp(-((ybar - 440) ** 2) / (2 * sigma**2 / n))
        ),
        "That is prior times likelihood for 440 Hz. Divide it by the total of all three.": (
            lambda ybar, sigma, n: bell(ybar, 440, sigma / n**0.5) / 3
        ),
        r"The variance of the average is $\sigma^2/n$. You used $\sigma^2/\sqrt n$.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma / n**0.25)[1]
        ),
        r"You multiplied the variance by $n$. Divide it by $n$; in code, check your brackets.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma * n**0.5)[1]
        ),
        r"You used $\sigma^2/n$ as the standard deviation. It is the variance.": (
            never_passes(lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma**2 / n)[1])
        ),
        r"The exponent is divided by $2\sigma^2/n$. You left out the 2.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma / (2 * n) ** 0.5)[1]
        ),
        "That is the probability of 438 Hz. Python counts from 0, so 440 Hz is entry 1.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma / n**0.5)[0]
        ),
        "That is the probability of 442 Hz. Python counts from 0, so 440 Hz is entry 1.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], sigma / n**0.5)[2]
        ),
        "That is the prior probability. Update it with the readings.": lambda: 1 / 3,
        r"You did not square $\sigma$. The variance of the average is $\sigma^2/n$.": (
            lambda ybar, sigma, n: _table(ybar, [438, 440, 442], (sigma / n) ** 0.5)[1]
        ),
    },
)
def concert_pitch(n: int, ybar: float, sigma: float) -> Numbers:
    r"""The priors are equal, so we need only the likelihoods. Each is proportional to

    $$\exp\left(-\frac{(\bar y - \mu)^2}{2\,\sigma^2/n}\right),$$

    with $\bar y = <<ybar>>$ and $2\sigma^2/n = <<2 * sigma**2 / n>>$.

    | $\mu$ | $(\bar y - \mu)^2$ | Likelihood |
    | :-- | --: | --: |
    | 438 | <<((ybar - 438)**2) | places(2)>> | <<heights[0] | places(4)>> |
    | 440 | <<((ybar - 440)**2) | places(2)>> | <<heights[1] | places(4)>> |
    | 442 | <<((ybar - 442)**2) | places(2)>> | <<heights[2] | places(4)>> |

    Divide the row for 440 Hz by the total:

    $$\frac{<<heights[1] | places(4)>>}{<<sum(heights) | places(4)>>}
    = <<concert_pitch | places(3)>>.$$

    That is the probability that the fork was made for 440 Hz.
    """
    product = bell(ybar, np.array([438, 440, 442]), sigma / np.sqrt(n))
    return product[1] / product.sum()


thousand = Exercise(
    "a-thousand-readings",
    lesson=1,
    optional=True,
    title="A thousand readings",
    question=r"""
        A sensor logs independent $N(\mu, \sigma^2)$ readings. The mean $\mu$ is one of a list of
        `candidates`, whose prior probabilities are proportional to `weights`. Beware: the
        sensor may log a thousand readings, and a product of a thousand densities is so small
        that a computer rounds it to zero.
    """,
    hints=[
        "You do not have to multiply a thousand densities. What one number stands for them all?",
        "Use one bell, at `np.mean(values)`, with standard deviation "
        "`sigma / np.sqrt(len(values))`. Multiply by the weights and divide by the total.",
    ],
)


@thousand.function(
    "Using NumPy alone, write a function that returns each candidate's posterior probability.",
    decimals=3,
    example={"values": [9.0, 12.0], "sigma": 2, "candidates": [10, 12], "weights": [1, 3]},
    inputs={
        "_n": [5, 1000, 1000],
        "values": lambda rng, _n: rng.normal(10, 2, _n).round(1),
        "sigma": [1.8, 2, 2.2],
        "candidates": lambda _n: (10 + np.array([-2, 0.5, 3]) / _n**0.5).round(2),
        "weights": lambda rng: rng.choice(np.arange(1, 9), 3, replace=False),
    },
    quantity="probability",
    working=lambda values, sigma, candidates: {
        "heights": bell(np.mean(values), np.array(candidates), sigma / len(values) ** 0.5)
    },
    mistakes={
        r"You gave the average the standard deviation $\sigma$. It has $\sigma/\sqrt n$.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, sigma, weights
            )
        ),
        "You left out the prior. Multiply each likelihood by its candidate's weight.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, sigma / len(values) ** 0.5
            )
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, sigma / len(values), weights
            )
        ),
        r"You used $\sigma^2/n$ as the standard deviation. It is the variance.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, sigma**2 / len(values), weights
            )
        ),
        "Those are weights times likelihoods. Divide them by their total.": (
            lambda values, sigma, candidates, weights: (
                weights * bell(values.mean(), candidates, sigma / len(values) ** 0.5)
            )
        ),
        "Those are priors times likelihoods. Divide them by their total.": (
            lambda values, sigma, candidates, weights: (
                weights
                / weights.sum()
                * bell(values.mean(), candidates, sigma / len(values) ** 0.5)
            )
        ),
        "That is the prior. Multiply it by the likelihood of the readings.": (
            lambda values, sigma, candidates, weights: weights / weights.sum()
        ),
        "You added the weights to the log likelihoods. Add the *logarithms* of the weights.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, sigma / len(values) ** 0.5, np.exp(weights)
            )
        ),
        "You divided the logarithms by their total. "
        "Subtract the largest, take `np.exp`, and then divide.": (
            lambda values, sigma, candidates, weights: _shares(
                np.log(weights) - ((values[:, None] - candidates) ** 2).sum(axis=0) / (2 * sigma**2)
            )
        ),
        "You added the densities of the readings. Independent readings multiply.": (
            lambda values, sigma, candidates, weights: _shares(
                weights * bell(values[:, None], candidates, sigma).sum(axis=0)
            )
        ),
        r"The exponent is divided by $2\sigma^2/n$. You left out the 2.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, sigma / (2 * len(values)) ** 0.5, weights
            )
        ),
        r"You did not square $\sigma$. The variance of the average is $\sigma^2/n$.": (
            lambda values, sigma, candidates, weights: _table(
                values.mean(), candidates, (sigma / len(values)) ** 0.5, weights
            )
        ),
        "You rescaled before you multiplied by the prior. Divide by the total last.": (
            lambda values, sigma, candidates, weights: (
                _shares(weights) * _table(values.mean(), candidates, sigma / len(values) ** 0.5)
            )
        ),
    },
)
def bayes_table(values: Array, sigma: float, candidates: Array, weights: Array) -> Numbers:
    r"""Replace the readings by their average. The factor that would round to zero comes from their
    spread. It is the same for every candidate, so we never need to compute it.

    In the example, $\bar y = <<sum(values) / len(values)>>$, and the standard error is
    $<<sigma>>/\sqrt{<<len(values)>>} = <<sigma / sqrt(len(values))>>$. Multiply each weight by the
    normal density of $\bar y$:

    $$\begin{aligned}
    <<weights[0]>> \times <<heights[0]>> &= <<weights[0] * heights[0]>>, \\
    <<weights[1]>> \times <<heights[1]>> &= <<weights[1] * heights[1]>>.
    \end{aligned}$$

    Divide by their total, to get the posterior probabilities <<result[0]>> and <<result[1]>>.
    """
    standard_error = sigma / np.sqrt(len(values))
    product = weights * bell(np.mean(values), np.array(candidates), standard_error)
    return product / product.sum()


nearly_sure = Exercise(
    "until-nearly-sure",
    lesson=1,
    optional=True,
    title="Until you are nearly sure",
    question=r"""
        An unmarked weight is equally likely to be 48, 50 or 52 g. Your kitchen scale has
        independent normal errors with $\sigma = <<sigma>>$ g. Suppose that, however many times
        you weigh it, the readings average <<ybar>> g.
    """,
    numbers={
        "sigma": between(2.5, 5, 0.5),
        "ybar": [49.4, 49.5, 49.6, 49.7, 49.8, 50.2, 50.3, 50.4, 50.5, 50.6],
        "percent": [90, 95, 98],
    },
    # Keep clear of the line, where rounding in the working could change the answer.
    require=lambda ybar, sigma, percent, weighings: all(
        abs(_table(ybar, [48, 50, 52], sigma / n**0.5)[1] - percent / 100) > 0.0006
        for n in (weighings - 1, weighings)
    ),
    hints=[
        "Find the probability of 50 g for one reading, then for ten. Then let a loop search.",
        "`NormalSample.from_summary(n=n, mean=..., sigma=...)` makes the sample for each `n`, and "
        "the posterior's `.probabilities[1]` belongs to the second candidate.",
    ],
)


def _first_sure(ybar: float, sds: Array, percent: int) -> int:
    """The first count at which 50 g is probable enough, given the average's sd at each count."""
    others = np.array([(ybar - mu) ** 2 - (ybar - 50) ** 2 for mu in (48, 52)])
    odds_against = np.exp(-others[:, None] / (2 * sds**2)).sum(axis=0)
    return int(np.argmax(1 / (1 + odds_against) >= percent / 100)) + 1


@nearly_sure.number(
    "What is the smallest number of readings that gives 50 g a posterior probability of at "
    "least <<percent>>%?",
    exact=True,
    quantity="count",
    working=lambda ybar, sigma, weighings: {
        "heights": np.exp(-((ybar - np.array([48, 50, 52])) ** 2) * weighings / (2 * sigma**2)),
        "before": _table(ybar, [48, 50, 52], sigma / (weighings - 1) ** 0.5)[1],
    },
    mistakes={
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda ybar, sigma, percent: _first_sure(ybar, sigma / np.arange(1, 200), percent)
        ),
        "That is the last number that falls short. It takes one more.": (
            lambda ybar, sigma, percent: (
                _first_sure(ybar, sigma / np.arange(1, 200) ** 0.5, percent) - 1
            )
        ),
        r"The exponent is divided by $2\sigma^2/n$. You left out the 2.": (
            lambda ybar, sigma, percent: _first_sure(
                ybar, sigma / np.arange(2, 400, 2) ** 0.5, percent
            )
        ),
        r"You used $\sigma^2/n$ as the standard deviation. It is the variance.": (
            lambda ybar, sigma, percent: _first_sure(ybar, sigma**2 / np.arange(1, 200), percent)
        ),
        r"You used $\sigma = 1$, as for the bottle. For this scale it is <<sigma>>.": (
            lambda ybar, percent: _first_sure(ybar, 1 / np.arange(1, 200) ** 0.5, percent)
        ),
        r"You did not square $\sigma$. The variance of the average is $\sigma^2/n$.": (
            lambda ybar, sigma, percent: _first_sure(
                ybar, (sigma / np.arange(1, 200)) ** 0.5, percent
            )
        ),
        "You put the average at exactly 50 g. It is <<ybar>> g, which is less decisive.": (
            lambda sigma, percent: _first_sure(50, sigma / np.arange(1, 200) ** 0.5, percent)
        ),
    },
)
def weighings(ybar: float, sigma: float, percent: int) -> int:
    r"""The priors are equal. So after $n$ readings, the posterior for each candidate $\mu$ is
    proportional to

    $$\exp\left(-\frac{(<<ybar>> - \mu)^2}{2 \times <<sigma>>^2/n}\right).$$

    Try $n = 1, 2, 3, \dots$ in a loop. At $n = <<weighings>>$, the values for 48, 50 and 52 g are
    <<heights[0] | places(5)>>, <<heights[1] | places(5)>> and <<heights[2] | places(5)>>.
    The share of 50 g in their total is

    $$\frac{<<heights[1] | places(5)>>}{<<sum(heights) | places(5)>>}
    = <<(heights[1] / sum(heights)) | places(4)>>.$$

    With one reading fewer it is only <<before | places(4)>>. So it takes <<weighings>> readings
    to reach <<percent>>%.
    """
    n = 1
    while True:
        likelihood = bell(ybar, np.array([48, 50, 52]), sigma / np.sqrt(n))
        if likelihood[1] / likelihood.sum() >= percent / 100:
            return n
        n += 1


favourite = Exercise(
    "backing-the-favourite",
    lesson=1,
    optional=True,
    title="Backing the favourite",
    question=r"""
        A radio link sends one of <<k>> voltages, <<levels>> V, each equally often. The receiver
        takes <<n>> readings of it, with independent normal errors of standard deviation
        $\sigma = <<sigma>>$ V, and reports the voltage that has the highest posterior probability.
    """,
    numbers={
        "k": [3, 4, 5],
        "levels": lambda k: np.arange(1, k + 1),
        "n": range(3, 10),
        "sigma": between(1, 2, 0.1),
    },
    hints=[
        "Act it out: choose a voltage with `rng.choice`, draw its readings with `rng.normal`, "
        "and see which voltage wins. Make `rng` with `np.random.default_rng(1)`.",
        "With equal priors, the winner is the voltage nearest to the average reading: "
        "`levels[np.argmin(abs(levels - readings.mean()))]`. Count how often that is the one sent.",
    ],
)


def _hit_rate(k: float, sd: float) -> Numbers:
    return 1 - 2 * (1 - 1 / k) * Normal(mean=0, sd=sd).sf(0.5)


def simulate_reports(levels: Array, n: int, sigma: float) -> float:
    rng = np.random.default_rng(1)
    sent = rng.choice(levels, size=10_000)
    # Each column holds one transmission's readings.
    readings = rng.normal(sent, sigma, size=(n, 10_000))
    # The nearest voltage is the rounded average, kept in range.
    reported = readings.mean(axis=0).round().clip(1, max(levels))
    return float(np.mean(reported == sent))


@favourite.number(
    "Simulate 10,000 transmissions. In what fraction of them is the report right?",
    within=0.02,
    quantity="probability",
    simulation=simulate_reports,
    mistakes={
        "That is the success rate of a single reading. The receiver uses all <<n>>.": (
            lambda k, sigma: _hit_rate(k, sigma)
        ),
        "That is the rate for a middle voltage. Send them all: the two at the ends are easier.": (
            lambda n, sigma: _hit_rate(np.inf, sigma / n**0.5)
        ),
        "That is the rate for a voltage at one end, which has only one neighbour. Send them all.": (
            lambda n, sigma: _hit_rate(2, sigma / n**0.5)
        ),
        r"You divided $\sigma$ by $n$. The average has standard deviation $\sigma/\sqrt n$.": (
            lambda k, n, sigma: _hit_rate(k, sigma / n)
        ),
        "That is the rate for a blind guess. The receiver uses its readings.": lambda k: 1 / k,
        "You gave `rng.normal` the variance. It takes the standard deviation.": (
            lambda k, n, sigma: _hit_rate(k, sigma**2 / n**0.5)
        ),
    },
)
def success_rate(k: int, n: int, sigma: float) -> Numbers:
    r"""The priors are equal, so the most probable voltage is the one nearest to the average
    reading. To simulate, choose a voltage, draw <<n>> readings around it, and find the voltage
    nearest to their average. Repeat 10,000 times, and count the right reports.

    We can check the simulation by finding the exact rate. The average has standard error
    $<<sigma>>/\sqrt{<<n>>} = <<sigma / sqrt(n)>>$. The report goes to a given neighbour if the
    average is more than half a volt away in that direction. With $\Phi$ for the cumulative
    distribution function of $N(0, 1)$, that has probability

    $$\Phi(-0.5/<<sigma / sqrt(n)>>) = <<Phi(-0.5 * sqrt(n) / sigma)>>.$$

    The two end voltages have one neighbour each, and the others have two. That is
    <<2 * k - 2>> neighbours for <<k>> voltages, so the report is right with probability

    $$1 - \frac{<<2 * k - 2>>}{<<k>>} \times <<Phi(-0.5 * sqrt(n) / sigma)>>
    = <<success_rate | places(3)>>.$$
    """
    stray = Normal(mean=0, sd=sigma / np.sqrt(n)).sf(0.5)
    neighbours = (2 * 1 + (k - 2) * 2) / k
    return 1 - neighbours * stray


average_only = Exercise(
    "keep-only-the-average",
    lesson=1,
    optional=True,
    title="Keep only the average?",
    question=r"""
        A laboratory's thermometer is said to have normal errors with $\sigma = 0.2$ °C. "The
        average is sufficient," says the manager, "so from now on we store only the average and
        the count." The next four readings of one water bath are 19.9, 20.1, 20.0 and 28.0 °C.
    """,
    hints=[
        "What did we assume in order to prove that only the average matters?",
        "Compare these readings with 21.9, 22.1, 22.0 and 22.0. Would the posterior differ? "
        "Would you?",
    ],
)
average_only.written(
    "In two or three sentences, say in what sense the manager is right, and what would be lost.",
    model=r"""
        If the errors really are independent and normal with $\sigma = 0.2$, the posterior
        depends only on the count and the average, here 22.0 °C, so the manager loses nothing.
        But only the separate readings can show whether that model is true. Here it is not:
        28.0 is forty standard deviations from the others, and was probably written down wrongly.
        With only the average stored, the laboratory would be confident of 22 °C for a bath that
        is most likely at 20.
    """,
)
