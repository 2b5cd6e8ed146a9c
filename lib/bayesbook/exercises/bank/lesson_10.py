"""Lesson 10: eight ways in which a posterior fails to become normal, or right."""

import math

import numpy as np

from bayesbook import Beta, Exercise, Normal, between
from bayesbook.exercises import never_passes
from bayesbook.inference.checks import Array, Numbers

parcel = Exercise(
    "parcel-and-box",
    lesson=10,
    title="The gift and its box",
    question=r"""
        A gift is sealed in a box. Your priors are independent: $N(<<m1>>, <<s1>>^2)$ for the
        gift's mass, and $N(<<m2>>, <<s2>>^2)$ for the box's, in grams. You weigh the parcel so
        many times that its total mass is known exactly: <<total>> g.
    """,
    numbers={
        "m1": range(400, 501, 20),
        "s1": [40, 50, 60],
        "m2": range(150, 201, 10),
        "s2": [20, 25, 30],
        "total": lambda rng, m1, m2: m1 + m2 + int(rng.integers(30, 90)),
    },
    hints=[
        "If the gift weighs g, the box must weigh <<total>> − g. Multiply the two prior densities "
        "along that line.",
        "As a function of g, the box's prior acts like one observation of <<total - m2>> with "
        "standard deviation <<s2>>. Precisions add.",
    ],
)


def _weighted(m: float, prior_weight: float, y: float, data_weight: float) -> Normal:
    """The posterior of a student who takes these weights for the two precisions."""
    total = prior_weight + data_weight
    return Normal(mean=(prior_weight * m + data_weight * y) / total, sd=total**-0.5)


@parcel.distribution(
    "Find the posterior of the gift's mass.",
    decimals=1,
    working=lambda s1, s2: {"precision": 1 / s1**2 + 1 / s2**2},
    mistakes={
        "That uses only the box's prior. Your prior for the gift still counts too.": (
            lambda total, m2, s2: Normal(mean=total - m2, sd=s2)
        ),
        "That is your prior. The total does say something about the gift, though not everything.": (
            lambda m1, s1: Normal(mean=m1, sd=s1)
        ),
        "You shared the surplus equally, which is right only when the priors are equally wide.": (
            lambda total, m1, s1, m2, s2: Normal(
                mean=m1 + (total - m1 - m2) / 2, sd=math.hypot(s1, s2) / 2
            )
        ),
        "That is the posterior of the box's mass. The question asks for the gift's.": (
            lambda total, m1, s1, m2, s2: _weighted(m2, 1 / s2**2, total - m1, 1 / s1**2)
        ),
        "You used the total as an observation of the gift. Take off the box's <<m2>> g first.": (
            lambda total, m1, s1, s2: _weighted(m1, 1 / s1**2, total, 1 / s2**2)
        ),
        "You used standard deviations in the precisions. Precision is 1 over a variance.": (
            lambda total, m1, s1, m2, s2: _weighted(m1, 1 / s1, total - m2, 1 / s2)
        ),
        "You swapped the weights. The source with the smaller sd gets the larger weight.": (
            lambda total, m1, s1, m2, s2: _weighted(m1, 1 / s2**2, total - m2, 1 / s1**2)
        ),
        "You gave the gift all the extra mass, and added the variances. This is an update: add "
        "the precisions, and use them as weights.": lambda total, s1, m2, s2: Normal(
            mean=total - m2, sd=math.hypot(s1, s2)
        ),
        "The mean is right, but you added the variances. In an update the precisions add.": (
            lambda total, m1, s1, m2, s2: Normal(
                mean=_weighted(m1, 1 / s1**2, total - m2, 1 / s2**2).mean, sd=math.hypot(s1, s2)
            )
        ),
        "The sd is right, but the mean is half-way. Weight the two values by their precisions.": (
            lambda total, m1, s1, m2, s2: Normal(
                mean=(m1 + total - m2) / 2, sd=(1 / s1**2 + 1 / s2**2) ** -0.5
            )
        ),
        "The sd is right, but you shared the extra mass by the standard deviations. "
        "Share it by the variances.": (
            lambda total, m1, s1, m2, s2: Normal(
                mean=_weighted(m1, 1 / s1, total - m2, 1 / s2).mean,
                sd=(1 / s1**2 + 1 / s2**2) ** -0.5,
            )
        ),
        "The mean is right, but you kept the prior's sd. "
        "The total adds precision, so the sd must fall.": (
            lambda total, m1, s1, m2, s2: Normal(
                mean=_weighted(m1, 1 / s1**2, total - m2, 1 / s2**2).mean, sd=s1
            )
        ),
        "You gave the gift all the extra mass, and kept its prior's sd. "
        "The box may be heavy too: combine the two priors.": (
            lambda total, s1, m2: Normal(mean=total - m2, sd=s1)
        ),
        "You shared the extra mass equally, and kept the prior's sd. "
        "Weight the two priors by their precisions.": (
            lambda total, m1, s1, m2: Normal(mean=(m1 + total - m2) / 2, sd=s1)
        ),
        "You scaled the gift up in proportion to the total. "
        "Share the extra mass by the variances, not by the means.": (
            lambda total, m1, s1, m2: Normal(mean=m1 * total / (m1 + m2), sd=s1)
        ),
    },
)
def gift(m1: float, s1: float, m2: float, s2: float, total: float) -> Normal:
    r"""The gift's mass is the total minus the box's. So the box's prior acts as one observation of
    the gift: $<<total>> - <<m2>> = <<total - m2>>$ g, with standard deviation <<s2>>. Update the
    gift's prior with that observation.

    $$\begin{aligned}
    \frac{1}{s_*^2} &= \frac{1}{<<s1>>^2} + \frac{1}{<<s2>>^2} = <<precision>> \\[6pt]
    s_* &= 1/\sqrt{<<precision>>} = <<gift.sd>>
    \end{aligned}$$

    Divide each precision by their sum to get its weight.

    $$\begin{aligned}
    m_* &= <<1 / s1**2 / precision>> \times <<m1>> \\
    &\quad + <<1 / s2**2 / precision>> \times <<total - m2>> \\
    &= <<gift.mean>>
    \end{aligned}$$

    The posterior is normal, with mean <<gift.mean | places(1)>> g and standard deviation
    <<gift.sd | places(1)>> g. Both still depend on the priors, and more weighing cannot help.
    """
    precision = 1 / s1**2 + 1 / s2**2
    mean = (m1 / s1**2 + (total - m2) / s2**2) / precision
    return Normal(mean=mean, sd=precision**-0.5)


repeats = Exercise(
    "triplicate-readings",
    lesson=10,
    optional=True,
    title="More readings of each",
    question=r"""
        A clinic measures each patient's blood pressure $k$ times. Every patient has an unknown
        mean of their own, and the errors are normal with one common $\sigma$. An analyst
        maximises the likelihood over $\sigma$ and all the means together.
    """,
    numbers={"k": [3, 4, 5, 6], "sigma": between(4.5, 9.5, 0.5)},
    hints=[
        r"About a patient's own average, the $k$ squares add up to $(k-1)\sigma^2$ on average. "
        "Maximum likelihood divides by the number of readings.",
        "For (b), subtract each row's mean, add up all the squares, and divide by the degrees of "
        "freedom that are left.",
    ],
)


@repeats.number(
    r"With $k = <<k>>$ and a true $\sigma$ of <<sigma>> mmHg, what does her estimate of $\sigma$ "
    "tend to as the number of patients grows?",
    decimals=2,
    quantity="sd",
    mistakes={
        r"That is the limit for $\sigma^2$. Take its square root.": (
            lambda k, sigma: sigma**2 * (k - 1) / k
        ),
        "Half the variance is the limit for pairs. With $k$ readings only one in $k$ is lost.": (
            lambda sigma: sigma / 2**0.5
        ),
        "The factor $(k-1)/k$ applies to the variance, not to the standard deviation.": (
            lambda k, sigma: sigma * (k - 1) / k
        ),
        r"That is the true $\sigma$. With a new mean for each patient, her estimate misses it.": (
            lambda sigma: sigma
        ),
        "The factor is upside down. Fitting the means makes the squares too "
        "small, not too large.": (lambda k, sigma: sigma * (k / (k - 1)) ** 0.5),
        "That is the standard error of one patient's average. She is "
        r"estimating $\sigma$ itself.": (lambda k, sigma: sigma / k**0.5),
        r"You halved $\sigma$. The half is for pairs, and it applies to $\sigma^2$.": (
            lambda sigma: sigma / 2
        ),
        r"That is $\sigma^2/2$, the limit of the variance for pairs. Here $k = <<k>>$.": (
            lambda sigma: sigma**2 / 2
        ),
        r"You did not square $\sigma$. The limit of the variance is $\sigma^2 (k-1)/k$.": (
            lambda k, sigma: (sigma * (k - 1) / k) ** 0.5
        ),
    },
)
def shrunken_sigma(k: int, sigma: float) -> Numbers:
    r"""For one patient, the squares about their own average add up to $(k-1)\sigma^2$ on average.
    Maximum likelihood divides by all $k$ readings. So with many patients

    $$\begin{aligned}
    \hat\sigma^2 &\to \frac{k-1}{k}\,\sigma^2 \\[6pt]
    &= \frac{<<k - 1>>}{<<k>>} \times <<sigma>>^2 = <<shrunken_sigma**2>> \\[6pt]
    \hat\sigma &\to \sqrt{<<shrunken_sigma**2>>} = <<shrunken_sigma>>.
    \end{aligned}$$

    Her estimate tends to <<shrunken_sigma | places(2)>> mmHg, not <<sigma>>. More readings of each
    patient would reduce this bias. More patients do not.
    """
    return sigma * np.sqrt((k - 1) / k)


def _within(table: Array) -> Numbers:
    return np.sum((table - table.mean(axis=1, keepdims=True)) ** 2)


@repeats.function(
    r"The exact posterior of $\sigma^2$ is a scaled inverse chi-squared, if its prior is "
    r"$1/\sigma^2$ and the means have flat priors. Write a function that returns its scale $s^2$, "
    "from a table with one row for each patient.",
    decimals=3,
    example={"table": [[118.0, 122.0, 126.0], [140.0, 141.0, 145.0]]},
    inputs={
        "table": lambda rng: (
            (rng.normal(130, 12, (5, 1)) + rng.normal(0, 6, (5, rng.integers(2, 6))))
            .round()
            .tolist()
        )
    },
    quantity="variance",
    working=lambda table: {"means": table.mean(axis=1), "squares": _within(table)},
    mistakes={
        "You divided by the number of readings, as the joint mode does. Each patient's mean "
        "takes one degree of freedom.": lambda table: _within(table) / table.size,
        "You took off one degree of freedom in all. Take off one for each patient.": (
            lambda table: _within(table) / (table.size - 1)
        ),
        "That includes the differences between patients. Measure from each row's own mean.": (
            lambda table: table.var(ddof=1)
        ),
        "That is the sum of the squares. Divide it by the degrees of freedom.": _within,
        "You divided by the number of patients, which is right only for pairs. Each patient "
        "gives $k - 1$ degrees of freedom.": lambda table: _within(table) / len(table),
        "You divided by one patient's $k - 1$. Multiply that by the number of patients.": (
            lambda table: _within(table) / (table.shape[1] - 1)
        ),
        "You measured from each column's mean. A patient is a row: use `axis=1`.": (
            lambda table: table.var(axis=0, ddof=1).mean()
        ),
        "You averaged the patients' standard deviations. Average their variances.": (
            lambda table: table.std(axis=1, ddof=1).mean() ** 2
        ),
        "That is `np.var` of the whole table. "
        "Measure from each row's own mean, and divide by the degrees of freedom.": (
            lambda table: table.var()
        ),
        "That is the variance between the patients' means. "
        "You need the variance within patients.": (lambda table: table.mean(axis=1).var(ddof=1)),
        "You took off one degree of freedom for each column. Take off one for each patient.": (
            lambda table: _within(table) / (table.size - table.shape[1])
        ),
    },
)
def pooled_variance(table: Array) -> Numbers:
    r"""Measure each reading from its own patient's average, and add up the squares to get $SS$.
    Each of the $n$ patients has $k$ readings, and integrating out their mean leaves $k - 1$
    degrees of freedom. In the example the averages are <<means[0]>> and <<means[1]>>, and

    $$s^2 = \frac{SS}{n(k-1)} = \frac{<<squares>>}{2 \times 2} = <<result>>.$$

    This estimate does tend to the true $\sigma^2$ as patients are added.
    """
    patients, k = table.shape
    residuals = table - table.mean(axis=1, keepdims=True)
    return np.sum(residuals**2) / (patients * (k - 1))


species = Exercise(
    "nameless-species",
    lesson=10,
    title="Species without names",
    question=r"""
        A fossil bed holds shells of <<k>> species in equal shares, whose true mean lengths are
        <<lengths>> mm. You fit a mixture of <<k>> normals, with equal weights and a known common
        sd, to a vast number of unlabelled shells. The means $\mu_1, \mu_2, \dots$ have
        independent and identical wide priors.
    """,
    numbers={
        "k": [3, 4, 5],
        "lengths": lambda rng, k: 10 + np.cumsum(rng.integers(4, 15, k)),
    },
    hints=[
        "Swap the values of any two of the means. Does the likelihood change? Does the prior?",
        r"Every ordering of the true lengths is a peak, and all are equally high. So $\mu_1$ is "
        "equally likely to be each of the lengths.",
    ],
)


@species.number(
    "How many equally high main peaks has the joint posterior of the means?",
    exact=True,
    may_equal_given=True,
    quantity="other",
    working=lambda k: {"product": r" \times ".join(map(str, range(k, 0, -1)))},
    mistakes={
        r"That is the number of peaks for $\mu_1$ alone. Count the ways to hand out all the "
        "labels.": lambda k: k,
        "That lets two labels take the same species, which would leave another unexplained.": (
            lambda k: k**k
        ),
        "Two peaks is the answer for two groups. Here there are <<k>> labels to put in order.": (
            lambda: 2
        ),
        "One peak would need labels that the data can tell apart. Swapping two changes nothing.": (
            lambda: 1
        ),
        "That counts the pairs of labels. Any ordering of all <<k>> labels gives a peak.": (
            lambda k: math.comb(k, 2) if k > 3 else None
        ),
        "You doubled for each label. The first label has <<k>> choices, the next <<k - 1>>, and "
        "so on.": lambda k: 2**k,
        "That counts one label with one species. A peak gives a species to every label.": (
            lambda k: k**2
        ),
    },
)
def peaks(k: int) -> int:
    r"""Swapping labels changes neither the likelihood nor the prior. So each ordering of the true
    lengths is a peak. There are <<k>> choices for $\mu_1$, then <<k - 1>> for $\mu_2$, and so on:

    $$<<k>>! = <<product>> = <<peaks>>.$$

    The posterior has <<peaks>> equally high peaks.
    """
    return math.factorial(k)


@species.several(
    r"What do the posterior mean and standard deviation of $\mu_1$ tend to?",
    decimals=2,
    quantity=("mean", "sd"),
    working=lambda lengths: {"squares": (lengths - lengths.mean()) ** 2},
    mistakes={
        r"That describes one peak. Nothing in the model makes $\mu_1$ the smallest species.": (
            lambda lengths: [lengths[0], 0]
        ),
        "Each peak narrows, but the peaks stay apart, so the sd does not go to zero.": (
            lambda lengths: [lengths.mean(), 0]
        ),
        "This is the sd of a distribution, not an estimate from a sample: divide by $k$.": (
            lambda lengths: [lengths.mean(), lengths.std(ddof=1)]
        ),
        r"You divided the sd by $\sqrt k$. Here $\mu_1$ is one of the "
        "lengths, not their average.": (
            lambda lengths, k: [lengths.mean(), lengths.std() / k**0.5]
        ),
        "The sd is right, but you gave the median of the lengths. The "
        "question asks for the mean.": (lambda lengths: [np.median(lengths), lengths.std()]),
        "The mean was 0 for the wells only because their levels were "
        "opposite. Average the lengths.": (lambda lengths: [0, lengths.std()]),
        "That describes one peak, at the middle length. "
        r"$\mu_1$ is equally likely to be each of the lengths.": (
            lambda lengths: [np.median(lengths), 0]
        ),
        "Your second number is half the range. Find the sd of the <<k>> equally likely lengths.": (
            lambda lengths: [lengths.mean(), np.ptp(lengths) / 2]
        ),
    },
)
def first_label(lengths: Array) -> list[float]:
    r"""All the peaks hold the same probability. So $\mu_1$ tends to a distribution with probability
    $1/<<k>>$ on each true length. The squared distances of those lengths from their mean are
    <<squares>>.

    $$\begin{aligned}
    \text{mean} &= <<sum(lengths)>>/<<k>> = <<first_label[0]>> \\
    \text{variance} &= <<sum(squares)>>/<<k>> = <<first_label[1]**2>> \\
    \text{sd} &= \sqrt{<<first_label[1]**2>>} = <<first_label[1]>>
    \end{aligned}$$

    Every label gets mean <<first_label[0] | places(2)>> mm and standard deviation
    <<first_label[1] | places(2)>> mm. That summary is useless, though each species is known well.
    """
    return [lengths.mean(), lengths.std()]


spike = Exercise(
    "how-thin-a-spike",
    lesson=10,
    optional=True,
    title="How thin a spike?",
    question=r"""
        A mixture has a fixed wide component, and a normal one with weight <<weight>>, mean $\mu$
        and standard deviation $\tau$. The sensible fit has log likelihood $<<sensible>>$. Now put
        $\mu$ on one data point and make $\tau$ tiny. That point's density is then almost wholly
        due to the narrow component, and the other points' log densities add up to $<<others>>$.
    """,
    numbers={
        "weight": [0.1, 0.2, 0.25, 0.3],
        "sensible": range(-190, -150),
        "others": lambda rng, sensible: sensible - int(rng.integers(12, 40)),
    },
    hints=[
        r"At its own mean, a normal density has height $1/(\tau\sqrt{2\pi})$.",
        r"Solve $\log\left(<<weight>>/(\tau\sqrt{2\pi})\right) = <<sensible - others>>$ for "
        r"$\log\tau$, and divide by $\log 10$.",
    ],
)


def _log10_tau(weight: float, sensible: float, others: float) -> Numbers:
    return (np.log(weight / np.sqrt(2 * np.pi)) + others - sensible) / np.log(10)


@spike.number(
    r"At what value of $\log_{10}\tau$ does the spike fit as well as the sensible fit? The log "
    "likelihoods are natural logarithms.",
    decimals=2,
    quantity="log10",
    working=lambda weight: {"constant": np.log(weight / np.sqrt(2 * np.pi))},
    mistakes={
        r"That is the natural logarithm of $\tau$. Divide by $\log 10$.": (
            lambda weight, sensible, others: np.log(weight / (2 * np.pi) ** 0.5) + others - sensible
        ),
        "You left out the component's weight, which multiplies its density.": (
            lambda sensible, others: np.log10(np.exp(others - sensible) / (2 * np.pi) ** 0.5)
        ),
        r"You left out the $\sqrt{2\pi}$ of the normal density.": (
            lambda weight, sensible, others: np.log10(weight * np.exp(others - sensible))
        ),
        r"You left out both the weight and the $\sqrt{2\pi}$. The height is not just $1/\tau$.": (
            lambda sensible, others: (others - sensible) / np.log(10)
        ),
        "You read the log likelihoods as logarithms to base 10. They are natural logarithms.": (
            lambda weight, sensible, others: (
                np.log10(weight / (2 * np.pi) ** 0.5) + others - sensible
            )
        ),
        "You subtracted the wrong way round. The spike must *gain* <<sensible - others>>.": (
            lambda weight, sensible, others: _log10_tau(weight, others, sensible)
        ),
        r"That is $\log_{10} \tau^2$. The density has $\tau$, not $\tau^2$, below the line.": (
            lambda weight, sensible, others: 2 * _log10_tau(weight, sensible, others)
        ),
        r"You used $\tau^2$ in the density's height. It is $1/(\tau\sqrt{2\pi})$.": (
            lambda weight, sensible, others: _log10_tau(weight, sensible, others) / 2
        ),
        "You used the wide component's weight. The narrow one has weight <<weight>>.": (
            lambda weight, sensible, others: _log10_tau(1 - weight, sensible, others)
        ),
    },
)
def level_spike(weight: float, sensible: float, others: float) -> Numbers:
    r"""The point under the spike must supply the difference between the two log likelihoods,
    $<<sensible>> - <<others>> = <<sensible - others>>$. Its density is the weight times the height
    of a normal at its own mean. So

    $$\begin{aligned}
    \log\frac{<<weight>>}{\tau\sqrt{2\pi}} &= <<sensible - others>> \\[6pt]
    \log\tau &= \log\frac{<<weight>>}{\sqrt{2\pi}} - <<sensible - others>> \\[6pt]
    &= <<constant>> - <<sensible - others>> \\
    \log_{10}\tau &= \frac{<<constant + others - sensible>>}{\log 10} = <<level_spike>>.
    \end{aligned}$$

    The fits are equal at $\log_{10}\tau = <<level_spike | places(2)>>$, and any thinner spike wins.
    Such a $\tau$ makes no sense as science, but a computer can easily reach it.
    """
    height_needed = np.exp(sensible - others)
    return np.log10(weight / (height_needed * np.sqrt(2 * np.pi)))


failures = Exercise(
    "no-failures-yet",
    lesson=10,
    title="No failures yet",
    question=r"""
        All <<n>> airbags in a test inflate. Four engineers have four priors for the failure rate
        $\theta$, each proportional to $\theta^{a-1}(1-\theta)^{b-1}$ and written Beta$(a, b)$,
        even where that is improper.
    """,
    numbers={"n": range(40, 240, 4)},
    hints=[
        "Update each as usual: failures add to $a$, and successes to $b$. A beta is proper only "
        "when both parameters are above zero.",
        "An upper limit leaves all 5% in the upper tail: use the posterior's `.ppf(0.95)`.",
    ],
)


@failures.choice(
    "Which prior leaves the posterior improper?",
    options={
        "Beta(1, 0)": "This prior is improper at θ = 1, but one good airbag makes b positive.",
        "Beta(0, 1)": "",
        "Beta(1/2, 1/2)": "This density is infinite at both ends, but its area is finite.",
        "Beta(1/2, 0)": "The good airbags make $b$ positive, and $a = 1/2$ is positive already.",
    },
)
def improper_prior() -> str:
    r"""With no failures in <<n>> tests, the prior Beta$(a, b)$ becomes Beta$(a, b + <<n>>)$. That
    is proper when both its parameters are above zero. The second always is. The first is still $a$,
    so only the prior with $a = 0$ fails. Its factor $1/\theta$ has an infinite area near zero, and
    only a failure could cancel it.
    """
    return "B"


@failures.number(
    r"With the prior Beta(1, 1), find the value that $\theta$ is below with posterior "
    "probability 0.95, from the exact posterior.",
    digits=3,
    quantity="other",
    mistakes={
        "That is the top of a two-sided 95% interval, with only 2.5% above it.": (
            lambda n: Beta(1, n + 1).ppf(0.975)
        ),
        r"That is a lower limit for the success rate. Here $\theta$ is the failure rate.": (
            lambda n: Beta(n + 1, 1).ppf(0.05)
        ),
        "That is the rule of three, 3/n, which only comes close. Use the exact posterior.": (
            lambda n: 3 / n
        ),
        "That is the posterior mean. The question asks for the 95th percentile.": (
            lambda n: 1 / (n + 2)
        ),
        "You left out one of the prior's counts. The posterior is Beta(1, <<n + 1>>).": (
            never_passes(lambda n: Beta(1, n).ppf(0.95))
        ),
        r"Only 5% of the posterior is below that. You need the point with 95% below it.": (
            lambda n: Beta(1, n + 1).ppf(0.05)
        ),
        "You swapped the counts. Here $a$ counts failures, and there were none.": (
            lambda n: Beta(n + 1, 1).ppf(0.95)
        ),
        "That is from a normal with the posterior's mean and sd. The posterior is far from "
        "normal: use its own `.ppf`.": lambda n: Beta(1, n + 1).mean + 1.645 * Beta(1, n + 1).sd,
        "Zero is the mode. No failures so far does not prove that none can happen.": lambda: 0,
        "That is the prior's 95% point. Update it with the <<n>> good airbags first.": lambda: 0.95,
        "That looks like a percentage. Give it as a number between 0 and 1.": (
            lambda n: 100 * Beta(1, n + 1).ppf(0.95)
        ),
        "That is the posterior mean plus 1.96 sd. The posterior is far from normal: "
        "use its own `.ppf`.": (lambda n: Beta(1, n + 1).mean + 1.96 * Beta(1, n + 1).sd),
    },
)
def failure_limit(n: int) -> Numbers:
    r"""No failures and <<n>> successes turn Beta(1, 1) into Beta(1, <<n + 1>>). Its area above a
    point $u$ is $(1 - u)^{<<n + 1>>}$, and that must be 0.05.

    $$\begin{aligned}
    (1 - u)^{<<n + 1>>} &= 0.05 \\
    u &= 1 - 0.05^{1/<<n + 1>>} = <<failure_limit>>
    \end{aligned}$$

    With probability 0.95 the failure rate is below <<failure_limit | sig(3)>>. That is close to
    $3/n$, which engineers call the rule of three.
    """
    return Beta(1, n + 1).ppf(0.95)


door = Exercise(
    "leave-the-door-ajar",
    lesson=10,
    optional=True,
    title="Almost sure",
    question=r"""
        An inspector is almost sure that a lorry's load $\theta$ is under 40 tonnes. Her prior
        spreads probability <<1 - doubt>> evenly from 20 to 40 tonnes, and the other <<doubt>>
        evenly from 40 to 50. Then <<n>> weighings, each normal with $\sigma = <<sigma>>$ tonnes,
        average <<ybar>>.
    """,
    numbers={
        "doubt": [0.001, 0.002, 0.005],
        "n": range(4, 10),
        "sigma": [0.6, 0.8],
        "ybar": between(40.5, 41.1, 0.05),
    },
    require=lambda overloaded: 0.3 < overloaded < 0.9,
    hints=[
        r"On each range the posterior is the prior's height times $N(\bar y, \sigma^2/n)$. A "
        "height is a probability divided by a width.",
        "Multiply each height by that normal's area over its range, keeping all the digits of "
        "the small area. Then scale the two products to add to 1.",
    ],
)


def chance_above(low_height: float, high_height: float, ybar: float, se: float) -> Numbers:
    under, over = np.diff(Normal(mean=ybar, sd=se).cdf([20, 40, 50]))
    return high_height * over / (low_height * under + high_height * over)


def _door_by_table(doubt: float, ybar: float, sigma: float, n: int) -> Numbers:
    over = np.round(Normal(mean=0, sd=1).cdf(round((ybar - 40) / sigma * n**0.5, 2)), 4)
    return doubt / 10 * over / ((1 - doubt) / 20 * (1 - over) + doubt / 10 * over)


@door.number(
    "Find her exact posterior probability that the load is over 40 tonnes.",
    decimals=2,
    also=[_door_by_table],
    quantity="probability",
    working=lambda doubt, ybar, sigma, n: {
        "z": (ybar - 40) / sigma * n**0.5,
        "under": (1 - doubt) / 20 * Normal(mean=ybar, sd=sigma / n**0.5).cdf(40),
        "over": doubt / 10 * Normal(mean=ybar, sd=sigma / n**0.5).sf(40),
    },
    mistakes={
        "That is the answer for a flat prior. Hers is far lower above 40 than below.": (
            lambda ybar, sigma, n: chance_above(1, 1, ybar, sigma / n**0.5)
        ),
        "You used the two probabilities as heights, but the two ranges differ in width.": (
            lambda doubt, ybar, sigma, n: chance_above(1 - doubt, doubt, ybar, sigma / n**0.5)
        ),
        r"You used $\sigma$ where the standard error $\sigma/\sqrt n$ belongs.": (
            lambda doubt, ybar, sigma: chance_above((1 - doubt) / 20, doubt / 10, ybar, sigma)
        ),
        "That is about her prior probability, or a product that is not yet rescaled. Divide "
        "height × area above 40 by the sum of both such products.": lambda doubt: doubt,
        "You multiplied by the widths. A height is a probability *divided* by a width.": (
            lambda doubt, ybar, sigma, n: chance_above(
                (1 - doubt) * 20, doubt * 10, ybar, sigma / n**0.5
            )
        ),
        r"You divided $\sigma$ by $n$. The standard error is $\sigma/\sqrt n$.": (
            lambda doubt, ybar, sigma, n: chance_above(
                (1 - doubt) / 20, doubt / 10, ybar, sigma / n
            )
        ),
    },
)
def overloaded(doubt: float, ybar: float, sigma: float, n: int) -> Numbers:
    r"""The posterior is the prior's height times the curve $N(\bar y, \sigma^2/n)$, rescaled. The
    standard error is $<<sigma>>/\sqrt{<<n>>} = <<sigma / sqrt(n)>>$, so 40 is $<<z>>$ standard
    errors below $\bar y$. The curve has area $<<Phi(-z)>>$ below 40, and $<<Phi(z)>>$ above.
    Multiply each area by the prior's height there.

    $$\begin{aligned}
    \text{below: } \frac{<<1 - doubt>>}{20} \times <<Phi(-z)>> &= <<under>> \\[6pt]
    \text{above: } \frac{<<doubt>>}{10} \times <<Phi(z)>> &= <<over>>
    \end{aligned}$$

    The share above 40 is $<<over>>/<<over + under>> = <<overloaded | places(2)>>$. A few weighings
    have raised her probability from <<doubt>> to that. No number of them could raise it from 0.
    """
    return chance_above((1 - doubt) / 20, doubt / 10, ybar, sigma / np.sqrt(n))


background = Exercise(
    "below-the-background",
    lesson=10,
    optional=True,
    title="Below the background",
    question=r"""
        A detector looks for a faint source of strength $\theta \ge 0$, and the prior is flat on
        that range. With the background subtracted, the average reading $\bar y$ is normal with
        mean $\theta$ and standard error <<se>>.
    """,
    numbers={"se": between(1.1, 2, 0.1), "ybar": between(-1.5, -0.4, 0.1)},
    hints=[
        r"The posterior is $N(\bar y, <<se>>^2)$ with the negative part cut off, and the rest "
        "scaled up. `Normal` has `.truncated(low=0)`.",
        "The limit leaves above it 5% of the area that is above zero. For (b), draw all the "
        "averages as one array: `Normal(mean=0, sd=1)` has a `.pdf` and a `.cdf` that take arrays.",
    ],
)


def _cut_limit(ybar: float, se: float) -> Numbers:
    curve = Normal(mean=ybar, sd=se)
    return curve.isf(0.05 * curve.sf(0))


def _limit_by_table(ybar: float, se: float) -> Numbers:
    unit = Normal(mean=0, sd=1)
    above_zero = np.round(unit.cdf(round(ybar / se, 2)), 4)
    return ybar + se * np.round(unit.isf(np.round(0.05 * above_zero, 4)), 2)


@background.number(
    r"You observe $\bar y = <<ybar>>$. Find the value that $\theta$ is below with posterior "
    "probability 0.95.",
    decimals=2,
    also=[_limit_by_table],
    quantity="other",
    working=lambda ybar, se: {"kept": Normal(mean=ybar, sd=se).sf(0)},
    mistakes={
        "That uses the whole normal curve. Cut off the negative part, and rescale the rest.": (
            lambda ybar, se: ybar + 1.645 * se
        ),
        "That is the top of a two-sided 95% interval, with only 2.5% above it.": (
            lambda ybar, se: Normal(mean=ybar, sd=se).isf(0.025 * Normal(mean=ybar, sd=se).sf(0))
        ),
        "You moved the curve's centre to 0. It stays at the negative average, and is cut at 0.": (
            lambda se: 1.96 * se
        ),
        "You used the whole normal curve, and a two-sided 95% interval. Cut the curve at zero, "
        "and leave 5% of the rest above the limit.": lambda ybar, se: ybar + 1.96 * se,
        r"You replaced $\bar y$ by 0, and used a whole normal curve. Keep its centre at $\bar y$, "
        "and cut it at zero.": never_passes(lambda se: 1.645 * se),
        "Only 5% of the posterior is below that. You need the point with 95% below it.": (
            lambda ybar, se: Normal(mean=ybar, sd=se).truncated(low=0).ppf(0.05)
        ),
        r"You lost the minus sign of $\bar y$. The curve's centre is below zero.": (
            lambda ybar, se: _cut_limit(-ybar, se)
        ),
        r"That is $z$. The limit is $\bar y$ plus $z$ standard errors.": (
            lambda ybar, se: (_cut_limit(ybar, se) - ybar) / se
        ),
        "You used <<se>> as a variance. It is the standard error, a standard deviation.": (
            lambda ybar, se: _cut_limit(ybar, se**0.5)
        ),
        "You gave `Normal` the variance. Its `sd=` takes the standard error, <<se>>.": (
            lambda ybar, se: _cut_limit(ybar, se**2)
        ),
        "That is the posterior mean. The question asks for the point with 95% below it.": (
            lambda ybar, se: se * _mean_above_zero(ybar / se)
        ),
    },
)
def source_limit(ybar: float, se: float) -> Numbers:
    r"""The posterior is the part of $N(<<ybar>>, <<se>>^2)$ above zero, rescaled. That part has
    area $\Phi(<<ybar>>/<<se>>) = <<kept>>$. The limit leaves 5% of this area above it, which is
    $<<0.05 * kept>>$. The standard normal has that area above $z = <<(source_limit - ybar) / se>>$.

    $$\begin{aligned}
    \text{limit} &= \bar y + z \times \text{standard error} \\
    &= <<ybar>> + <<(source_limit - ybar) / se>> \times <<se>> \\
    &= <<source_limit>>
    \end{aligned}$$

    With probability 0.95 the source is weaker than <<source_limit | places(2)>>.
    """
    curve = Normal(mean=ybar, sd=se)
    return curve.ppf(1 - 0.05 * curve.sf(0))


# Evenly spaced quantiles of N(0, 1) stand for a simulation with no noise.
_EVEN_DRAWS = Normal(mean=0, sd=1).ppf(np.linspace(0.0005, 0.9995, 1000))


def _phantom_in_standard_errors() -> Numbers:
    return phantom_source(1)


def _mean_above_zero(z: Numbers) -> Numbers:
    unit = Normal(mean=0, sd=1)
    return z + unit.pdf(z) / unit.cdf(z)


def _unstandardised(se: float) -> Numbers:
    """The average when the averages themselves are put in for z."""
    return se * np.mean(_mean_above_zero(se * _EVEN_DRAWS))


def simulate_no_source(se: float) -> float:
    rng = np.random.default_rng(1)
    averages = rng.normal(0, se, size=20_000)
    z = averages / se
    unit = Normal(mean=0, sd=1)
    posterior_means = se * (z + unit.pdf(z) / unit.cdf(z))
    return float(posterior_means.mean())


@background.number(
    r"With $z$ for $\bar y$ divided by its standard error, the posterior mean is "
    r"$z + f(z)/\Phi(z)$ standard errors, where $f$ is the standard normal density and $\Phi$ its "
    r"area to the left. Suppose that there is no source: $\theta = 0$. Simulate 20,000 values of "
    r"$\bar y$, and find the average of the posterior means of $\theta$ that they give.",
    within=0.025,
    quantity="mean",
    simulation=simulate_no_source,
    mistakes={
        r"That is the average of $\bar y$. Every posterior mean is above zero.": lambda: 0,
        "That is in standard errors. Multiply by the standard error.": (
            _phantom_in_standard_errors
        ),
        "That is the average of the posterior modes. The question asks for the means.": (
            lambda se: se / (2 * np.pi) ** 0.5
        ),
        r"That is the posterior mean when $\bar y = 0$. Average over the values of $\bar y$.": (
            lambda se: se * (2 / np.pi) ** 0.5
        ),
        r"You put $\bar y$ into the formula. Divide it by the standard error first, to get $z$.": (
            _unstandardised
        ),
        r"That is the posterior mean for the $\bar y$ of (a). Draw new averages, with mean 0.": (
            lambda ybar, se: se * _mean_above_zero(ybar / se)
        ),
        r"You drew the averages around the $\bar y$ of (a). With no source their mean is 0.": (
            lambda ybar, se: se * np.mean(_mean_above_zero(ybar / se + _EVEN_DRAWS))
        ),
    },
)
def phantom_source(se: float) -> Numbers:
    r"""With no source, $\bar y$ is $N(0, <<se>>^2)$. Draw 20,000 values, and divide each by <<se>>
    to get its $z$. Find $z + f(z)/\Phi(z)$ for each, and average. That gives about
    <<(phantom_source / se) | places(3)>> standard errors, or

    $$<<(phantom_source / se) | places(3)>> \times <<se>> \approx <<phantom_source | places(2)>>.$$

    Your last digit may differ by chance. The posterior mean is always positive, even with no
    source. So an estimate one standard error above zero is no sign of a source.
    """
    return se * np.mean(_mean_above_zero(_EVEN_DRAWS))


million = Exercise(
    "one-in-a-million",
    lesson=10,
    optional=True,
    title="One in a million?",
    question=r"""
        In <<n>> inspected welds, <<y>> are flawed, and the prior for the flaw rate $\theta$ is
        uniform. A safety case needs $P(\theta > <<limit>>)$, and takes it from the normal
        approximation at the mode, on the $\theta$ scale.
    """,
    numbers={
        "n": [400, 500, 600, 800],
        "y": range(16, 31),
        "limit": lambda y, n: round((y + 4.8 * y**0.5) / n, 3),
    },
    hints=[
        r"The exact posterior is Beta$(y + 1, n - y + 1)$. The approximation has mean "
        r"$\hat\theta = y/n$ and variance $\hat\theta(1-\hat\theta)/n$.",
        "Use `.sf` for both tails. They are beyond a printed table, and small changes matter.",
    ],
)


def weld_bell(y: int, n: int) -> Normal:
    return Normal(mean=y / n, sd=np.sqrt(y / n * (1 - y / n) / n))


def _against_moments(exact: Beta, limit: float) -> Numbers:
    return exact.sf(limit) / Normal(mean=exact.mean, sd=exact.sd).sf(limit)


@million.number(
    "How many times larger is the exact probability than the approximate one? Round nothing on "
    "the way.",
    digits=2,
    quantity="ratio",
    working=lambda y, n, limit: {
        "bell": weld_bell(y, n),
        "approximate": weld_bell(y, n).sf(limit),
        "exact": Beta(y + 1, n - y + 1).sf(limit),
    },
    mistakes={
        "That is upside down. Divide the exact probability by the approximate one.": (
            lambda y, n, limit: weld_bell(y, n).sf(limit) / Beta(y + 1, n - y + 1).sf(limit)
        ),
        "The uniform prior adds 1 to each count: the posterior is Beta$(y + 1, n - y + 1)$.": (
            lambda y, n, limit: Beta(y, n - y).sf(limit) / weld_bell(y, n).sf(limit)
        ),
        "That is the exact probability. Now divide it by the approximate one.": (
            lambda y, n, limit: Beta(y + 1, n - y + 1).sf(limit)
        ),
        "That is the approximate probability. Divide the exact one by it.": (
            lambda y, n, limit: weld_bell(y, n).sf(limit)
        ),
        "You used the normal with the posterior's mean and sd. The one at "
        "the mode has mean $y/n$.": (
            lambda y, n, limit: _against_moments(Beta(y + 1, n - y + 1), limit)
        ),
        "You divided the heights of the two densities. Divide the areas above <<limit>>: `.sf`.": (
            never_passes(
                lambda y, n, limit: Beta(y + 1, n - y + 1).pdf(limit) / weld_bell(y, n).pdf(limit)
            )
        ),
        "You compared the areas *below* <<limit>>, which are both nearly 1. Use `.sf`.": lambda: 1,
        "You found the normal's sd at the limit, <<limit>>. Find it at the mode, $y/n$.": (
            lambda y, n, limit: (
                Beta(y + 1, n - y + 1).sf(limit)
                / Normal(mean=y / n, sd=np.sqrt(limit * (1 - limit) / n)).sf(limit)
            )
        ),
    },
)
def understatement(y: int, n: int, limit: float) -> Numbers:
    r"""The exact posterior is Beta(<<y + 1>>, <<n - y + 1>>). The approximation has mean
    $\hat\theta = <<y>>/<<n>> = <<bell.mean>>$ and standard deviation
    $\sqrt{\hat\theta(1 - \hat\theta)/n} = <<bell.sd>>$. The limit is
    $<<(limit - bell.mean) / bell.sd>>$ standard deviations above that mean. Find both areas above
    <<limit>> with `.sf`, and divide.

    $$\text{ratio} = \frac{<<exact>>}{<<approximate>>} = <<understatement>>$$

    The exact probability is about <<understatement | sig(2)>> times as large. Both are tiny, but
    the approximation makes the welds look safer than they are.
    """
    return Beta(y + 1, n - y + 1).sf(limit) / weld_bell(y, n).sf(limit)


@million.choice(
    "How does that agree with the Bayesian central limit theorem?",
    options={
        "It promises a small difference, not a ratio near 1": "",
        "It does not apply, as the truth is on the boundary": "Flaws were seen, so the rate is "
        "above zero and inside the parameter space.",
        "It does not apply, as the uniform prior is improper": "The uniform prior on (0, 1) has "
        "area 1.",
        "It promises a ratio near 1 once more welds are seen": "With more welds the limit is more "
        "standard errors away, and the ratio gets worse.",
    },
)
def small_print() -> str:
    r"""Every condition of the theorem holds here. It says that the *difference* between the exact
    and the approximate probability tends to zero, and the difference is indeed tiny. It says
    nothing of their ratio, which is what a safety case needs.
    """
    return "A"


memo = Exercise(
    "memo-to-the-director",
    lesson=10,
    optional=True,
    title="Counting frogs",
    question=r"""
        An ecologist sets many traps in a marsh, each for one night. A trap's catch is Poisson
        with mean $D\theta$, where $D$ is the density of frogs and $\theta$ is the trap's
        efficiency. Both are unknown. Her posterior for $D$ is hardly narrower after 5,000 traps
        than after 500, and it moves whenever she changes her prior for $\theta$. She asks for
        money for 50,000 traps.
    """,
    hints=[
        r"Find two different pairs $(D, \theta)$ that predict exactly the same catches.",
        "What could she measure that depends on one of the two, and not on their product?",
    ],
)
memo.written(
    "Advise the funder in three or four sentences: name the condition that fails, describe the "
    "joint posterior, and say what to pay for.",
    model=r"""
        The parameters are not identified: twice the frogs and half the efficiency give the same
        catches. The joint posterior is a curved ridge along which $D\theta$ is constant, and her
        position on that ridge comes from the priors alone. More traps would only make the ridge
        thinner. Pay for a different kind of data, such as trapping in an enclosure with a known
        number of frogs, or releasing marked frogs and counting how many are caught, which
        measures $\theta$ by itself.
    """,
)
