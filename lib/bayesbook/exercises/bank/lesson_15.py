"""Lesson 15: the two-group model, the share of true nulls, q-values and the local rate."""

import numpy as np

from bayesbook import Exercise, Normal, between
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Array, Numbers

screen = Exercise(
    "compound-screen",
    lesson=15,
    title="A hit is not a drug",
    question="""
        A company screens compounds for action against a virus. From experience, <<active>>% of
        them are active. The screen declares a hit when $p \\le <<u>>$, and at that threshold it
        catches <<power>>% of the active compounds.
    """,
    numbers={"active": range(2, 9), "u": [0.01, 0.02, 0.05], "power": range(55, 91, 5)},
    require=lambda inactive_hit: inactive_hit > 0.15,
    hints=[
        "Follow 10,000 compounds. How many inactive ones are hits, and how many active ones?",
        "Only hits are tested again, so in (b) the prior probability of being inactive is your "
        "answer to (a).",
    ],
)


def null_given_hit(prior_null: float, u: float, power: float) -> float:
    false_hits = prior_null * u
    true_hits = (1 - prior_null) * power / 100
    return false_hits / (false_hits + true_hits)


@screen.number(
    "Find the probability that a hit is inactive.",
    decimals=3,
    quantity="probability",
    working=lambda active, u, power: {
        "wrong": (1 - active / 100) * u,
        "right": active * power / 1e4,
    },
    mistakes={
        "That is the chance that an inactive compound is a hit. The question is the reverse.": (
            lambda u: u
        ),
        "You left out the prior. Inactive compounds far outnumber active ones.": (
            lambda u, power: null_given_hit(0.5, u, power)
        ),
        "That is the probability that a hit is active. Take it from 1.": (
            lambda active, u, power: 1 - null_given_hit(1 - active / 100, u, power)
        ),
        "That is the chance that a compound is both inactive and a hit. Divide by the "
        "chance of a hit.": (lambda active, u: (1 - active / 100) * u),
        "That is the chance of a hit of either kind. What share of it comes from "
        "inactive compounds?": (
            lambda active, u, power: (1 - active / 100) * u + active * power / 1e4
        ),
        "You swapped the priors. <<active>>% of the compounds are *active*.": (
            lambda active, u, power: null_given_hit(active / 100, u, power)
        ),
        "You counted every active compound as a hit. The screen catches only <<power>>% of them.": (
            lambda active, u: null_given_hit(1 - active / 100, u, 100)
        ),
        "You used the share of active compounds that are *missed*. The hits are the <<power>>%.": (
            lambda active, u, power: null_given_hit(1 - active / 100, u, 100 - power)
        ),
        "That is the chance that an active compound is missed. The question is about the hits.": (
            lambda power: 1 - power / 100
        ),
        r"You left $\pi_0$ out of the false hits. Only inactive compounds can give them.": (
            never_passes(lambda active, u, power: u / (u + active * power / 1e4))
        ),
        "That is the prior probability. Update it with the news that the compound is a hit.": (
            lambda active: 1 - active / 100
        ),
    },
)
def inactive_hit(active: float, u: float, power: float) -> float:
    r"""A compound is inactive with probability $\pi_0 = <<1 - active / 100>>$. An inactive compound
    is a hit with probability $u = <<u>>$, and an active one with probability <<power / 100>>.

    $$\begin{aligned}
    \text{false hits} &= <<1 - active / 100>> \times <<u>> = <<wrong>> \\
    \text{true hits} &= <<active / 100>> \times <<power / 100>> = <<right>> \\
    P(\text{inactive} \mid \text{hit}) &= \frac{<<wrong>>}{<<wrong>> + <<right>>} \\
    &= <<inactive_hit>>
    \end{aligned}$$

    A hit is inactive with probability <<inactive_hit | places(3)>>. That is far above the threshold
    <<u>>, because active compounds are rare.
    """
    return null_given_hit(1 - active / 100, u, power)


@screen.number(
    "Every hit is screened again, independently, with the same threshold and power. Find the "
    "probability that a compound that is a hit both times is inactive.",
    digits=2,
    quantity="probability",
    working=lambda inactive_hit, u, power: {
        "wrong": inactive_hit * u,
        "right": (1 - inactive_hit) * power / 100,
    },
    mistakes={
        "You squared the first answer, which uses the prior twice. Use it as the new prior.": (
            lambda inactive_hit: inactive_hit**2
        ),
        "That is the chance that an inactive compound is a hit twice, which is the reverse.": (
            lambda u: u**2
        ),
        "That is the answer for one hit. The second hit is new evidence: update again.": (
            lambda inactive_hit: inactive_hit
        ),
        "That is the chance that a first hit is inactive *and* a hit again. Divide by "
        "the chance that it is a hit again.": (lambda inactive_hit, u: inactive_hit * u),
        "You squared the threshold but not the power. An active compound must be caught "
        "twice too.": (
            never_passes(lambda active, u, power: null_given_hit(1 - active / 100, u**2, power))
        ),
        "You swapped the new priors. The answer to (a) is the probability of being *inactive*.": (
            lambda inactive_hit, u, power: null_given_hit(1 - inactive_hit, u, power)
        ),
        "You halved the first answer. Use it as the new prior, and apply Bayes' rule again.": (
            lambda inactive_hit: inactive_hit / 2
        ),
        "That is the share of *all* compounds that are inactive and a hit twice. Divide by "
        "the chance of two hits.": (lambda active, u: (1 - active / 100) * u**2),
    },
)
def inactive_double_hit(inactive_hit: float, u: float, power: float) -> float:
    r"""Only hits are screened again, so the answer to (a) is the new prior.

    $$\begin{aligned}
    \text{false hits} &= <<inactive_hit>> \times <<u>> \\
    &= <<wrong>> \\
    \text{true hits} &= <<1 - inactive_hit>> \times <<power / 100>> \\
    &= <<right>> \\
    \frac{\text{false}}{\text{false} + \text{true}} &= <<inactive_double_hit>>
    \end{aligned}$$

    A double hit is inactive with probability <<inactive_double_hit | sig(2)>>. The second screen is
    the same test, but it starts from a much larger share of active compounds.
    """
    return null_given_hit(inactive_hit, u, power)


pilot = Exercise(
    "small-pilot-two-rates",
    lesson=15,
    optional=True,
    title="A reassuring rate",
    question=r"""
        A pilot study makes <<m>> independent tests, rejecting when $p \le <<u>>$. Each null
        hypothesis is true with probability <<pi0>>, independently of the others, and the power
        against a real effect is <<power>>. The authors say that their false discovery rate is
        low, and that their one discovery is therefore very probably real.
    """,
    numbers={
        "m": range(3, 7),
        "u": [0.01, 0.02],
        "pi0": between(0.92, 0.97, 0.01),
        "power": between(0.15, 0.4, 0.05),
    },
    hints=[
        "First find $F$, the probability that any one test is rejected.",
        r"The positive FDR is $\pi_0 u/F$. A study with no discoveries scores 0 towards the "
        "FDR, and that happens with probability $(1 - F)^m$.",
    ],
)


def _rejection(pi0: float, u: float, power: float) -> float:
    return pi0 * u + (1 - pi0) * power


def _any_rejection(pi0: float, u: float, power: float, m: int) -> float:
    return 1 - (1 - _rejection(pi0, u, power)) ** m


@pilot.number(
    r"Find the positive FDR, $E[V/R \mid R > 0]$.",
    decimals=3,
    quantity="probability",
    working=lambda pi0, u, power: {"F": _rejection(pi0, u, power)},
    mistakes={
        "That is the chance that a test is both null and rejected. Divide by the chance that "
        "it is rejected.": lambda pi0, u: pi0 * u,
        "The power applies only to the real effects, so multiply it by their share.": (
            lambda pi0, u, power: pi0 * u / (pi0 * u + power)
        ),
        "That is the chance that a true null is rejected. The question is the reverse.": lambda u: (
            u
        ),
        "That is $F$, the chance of a rejection. Find the share of it that comes "
        "from nulls.": _rejection,
        "You left out the prior. Weight the threshold by $\\pi_0$ and the power by $1 - \\pi_0$.": (
            lambda u, power: u / (u + power)
        ),
        "You took the power to be 1. Only some of the real effects are rejected.": (
            lambda pi0, u: pi0 * u / _rejection(pi0, u, 1)
        ),
        "You used the chance of a miss. A real effect is *rejected* with probability <<power>>.": (
            lambda pi0, u, power: pi0 * u / _rejection(pi0, u, 1 - power)
        ),
        "That is the ordinary FDR. The positive FDR leaves out the studies that find nothing.": (
            lambda pi0, u, power, m: (
                pi0 * u / _rejection(pi0, u, power) * _any_rejection(pi0, u, power, m)
            )
        ),
        r"You swapped the priors. $\pi_0$ is the probability that the null is *true*.": (
            lambda pi0, u, power: (1 - pi0) * u / _rejection(1 - pi0, u, power)
        ),
        r"You left $\pi_0$ out of the top. Only true nulls can give false discoveries.": (
            lambda pi0, u, power: u / _rejection(pi0, u, power)
        ),
    },
)
def positive_fdr(pi0: float, u: float, power: float) -> float:
    r"""First find $F$, the probability that one test is rejected. Then take the nulls' share of it.

    $$\begin{aligned}
    F &= \pi_0\,u + (1 - \pi_0) \times \text{power} \\
    &= <<pi0>> \times <<u>> + <<1 - pi0>> \times <<power>> \\
    &= <<F>> \\
    \pi_0\,u/F &= <<pi0 * u>>/<<F>> = <<positive_fdr>>
    \end{aligned}$$

    The positive FDR is <<positive_fdr | places(3)>>. It is also the probability that the authors'
    discovery is false, given only that it was rejected. It does not depend on the number of tests.
    """
    return pi0 * u / (pi0 * u + (1 - pi0) * power)


@pilot.number(
    r"Find the FDR, $E[V/\max(R, 1)]$.",
    decimals=3,
    quantity="probability",
    working=lambda pi0, u, power: {"F": _rejection(pi0, u, power)},
    mistakes={
        "The two rates agree only if a discovery is certain. Multiply by $P(R > 0)$.": (
            lambda positive_fdr: positive_fdr
        ),
        "Real effects are rejected too. Find $P(R > 0)$ from $F$, not from the threshold.": (
            lambda positive_fdr, u, m: positive_fdr * (1 - (1 - u) ** m)
        ),
        "That is $P(R > 0)$. Multiply it by the positive FDR.": _any_rejection,
        "You multiplied by the chance of *no* discovery. Take that chance from 1.": (
            lambda positive_fdr, pi0, u, power, m: (
                positive_fdr * (1 - _any_rejection(pi0, u, power, m))
            )
        ),
        "You multiplied by $F$, which is for one test. Any of the <<m>> tests may be rejected.": (
            lambda positive_fdr, pi0, u, power: positive_fdr * _rejection(pi0, u, power)
        ),
        "You used $mF$, the expected number of discoveries. The chance of at least one "
        "is $1 - (1 - F)^m$.": never_passes(
            lambda positive_fdr, pi0, u, power, m: positive_fdr * m * _rejection(pi0, u, power)
        ),
        "You divided by $P(R > 0)$. The FDR is the smaller of the two rates: multiply.": (
            lambda positive_fdr, pi0, u, power, m: positive_fdr / _any_rejection(pi0, u, power, m)
        ),
        "That is the chance of any false discovery, the family-wise rate. Multiply the "
        "positive FDR by $P(R > 0)$.": never_passes(lambda pi0, u, m: 1 - (1 - pi0 * u) ** m),
        "That is $E[V]$, the mean number of false discoveries. Multiply the positive FDR by "
        "$P(R > 0)$.": (lambda pi0, u, m: m * pi0 * u),
        "That is $E[V]/m$, the per-comparison rate. Multiply the positive FDR by $P(R > 0)$.": (
            lambda pi0, u: pi0 * u
        ),
    },
)
def ordinary_fdr(positive_fdr: float, pi0: float, u: float, power: float, m: int) -> float:
    r"""A study with no discovery scores 0. So multiply the positive FDR by the chance of at least
    one discovery. From (a), $F = <<F>>$.

    $$\begin{aligned}
    P(R > 0) &= 1 - (1 - <<F>>)^{<<m>>} \\
    &= <<1 - (1 - F) ** m>> \\
    \text{FDR} &= <<positive_fdr>> \times <<1 - (1 - F) ** m>> \\
    &= <<ordinary_fdr>>
    \end{aligned}$$

    The FDR is <<ordinary_fdr | places(3)>>. It is low only because most such studies find nothing
    and score 0. That does not help a study that has found something.
    """
    rejected = pi0 * u + (1 - pi0) * power
    return positive_fdr * (1 - (1 - rejected) ** m)


floor = Exercise(
    "floor-of-the-histogram",
    lesson=15,
    title="All you have is the histogram",
    question="""
        A website has run <<counts.sum()>> experiments on its design. A report shows only a
        histogram of their p-values, in ten equal bins from 0 to 1. From left to right the
        counts are <<counts>>.
    """,
    numbers={
        "_level": range(50, 121),
        "_pile": range(150, 351),
        "counts": lambda rng, _level, _pile: rng.poisson(_level + _pile / np.arange(1, 11) ** 2.5),
        "lam": [0.4, 0.6, 0.7],
    },
    hints=[
        "The bins beyond <<lam>> hold almost nothing but nulls. How many nulls is that per bin?",
        "Nulls fill all ten bins equally, the first included.",
    ],
)


def _share_beyond(counts: Array, lam: float) -> Numbers:
    return counts[round(10 * lam) :].sum() / counts.sum()


@floor.number(
    r"Find Storey's estimate of $\pi_0$, with $\lambda = <<lam>>$.",
    decimals=3,
    quantity="probability",
    working=lambda counts, lam: {
        "bins": round(10 * (1 - lam)),
        "beyond": counts[round(10 * lam) :].sum(),
    },
    mistakes={
        r"That is the share of p-values beyond $\lambda$. Nulls fall below it too, so divide by "
        r"$1 - \lambda$.": lambda counts, lam: _share_beyond(counts, lam),
        r"You divided by $\lambda$. The stretch that you counted has width $1 - \lambda$.": (
            lambda counts, lam: _share_beyond(counts, lam) / lam
        ),
        "You counted one bin too many. The first bin above <<lam>> *starts* at <<lam>>.": (
            lambda counts, lam: _share_beyond(counts, lam - 0.1) / (1 - lam)
        ),
        "You counted one bin too few. The first bin above <<lam>> *starts* at <<lam>>.": (
            lambda counts, lam: _share_beyond(counts, lam + 0.1) / (1 - lam)
        ),
        r"You used $\lambda = 0.5$. This question asks for $\lambda = <<lam>>$.": never_passes(
            lambda counts: _share_beyond(counts, 0.5) / 0.5
        ),
        r"You doubled the share, which is right only for $\lambda = 0.5$. Divide by "
        r"$1 - \lambda$.": (lambda counts, lam: 2 * _share_beyond(counts, lam)),
        r"You counted the p-values *below* $\lambda$. The real effects are there. Count "
        r"those above.": (lambda counts, lam: (1 - _share_beyond(counts, lam)) / (1 - lam)),
        r"You multiplied by $1 - \lambda$. Divide by it.": (
            lambda counts, lam: _share_beyond(counts, lam) * (1 - lam)
        ),
        "That is the estimated *number* of nulls. Divide it by the number of experiments.": (
            lambda counts, lam: counts.sum() * _share_beyond(counts, lam) / (1 - lam)
        ),
        r"You used the share of p-values below $\lambda$, over its width. The real effects are "
        r"there. Use those above.": (lambda counts, lam: (1 - _share_beyond(counts, lam)) / lam),
    },
)
def null_share(counts: Array, lam: float) -> Numbers:
    r"""The last <<bins>> bins lie above $\lambda = <<lam>>$. Add their counts.

    $$<<counts[10 - bins:] | join(" + ")>> = <<beyond>>$$

    If all $m = <<counts.sum()>>$ experiments were null, we would expect $m(1 - \lambda)$ there.

    $$\hat\pi_0 = \frac{<<beyond>>}{<<counts.sum()>> \times <<1 - lam>>} = <<null_share>>$$

    So we estimate that <<(100 * null_share) | places(1)>>% of the changes do nothing.
    """
    beyond = counts[round(10 * lam) :].sum()
    return beyond / (counts.sum() * (1 - lam))


@floor.number(
    r"The site adopted every change with $p \le 0.1$. Estimate the fraction of the adopted "
    "changes that do nothing.",
    decimals=3,
    quantity="probability",
    mistakes={
        r"That takes $\pi_0 = 1$, as Benjamini and Hochberg do. Use your estimate.": (
            lambda counts: 0.1 * counts.sum() / counts[0]
        ),
        "That is a share of all the experiments. Divide by the share that were adopted.": (
            lambda null_share: 0.1 * null_share
        ),
        "That is the threshold: the share of *nulls* that are adopted. The question is "
        "the reverse.": (lambda: 0.1),
        "That is the share of nulls among all the experiments. Look only at the first bin.": (
            lambda null_share: null_share
        ),
        "That is the expected number of nulls in the first bin. Divide by that bin's count.": (
            lambda null_share, counts: null_share * counts.sum() / 10
        ),
        "That is the share of the experiments that were adopted. Find the share of those "
        "that are null.": (lambda counts: counts[0] / counts.sum()),
        "You used the threshold 0.05. The site's threshold is 0.1.": (
            lambda null_share, counts: null_share * counts.sum() * 0.05 / counts[0]
        ),
        r"You multiplied by $1 - \pi_0$, the share of real effects. Use the share of nulls.": (
            lambda null_share, counts: (1 - null_share) * counts.sum() * 0.1 / counts[0]
        ),
        r"You divided by a count, but left $m$ out of the top. The nulls in the first bin "
        r"number $\pi_0\,m\,u$.": (lambda null_share, counts: null_share * 0.1 / counts[0]),
    },
)
def useless_changes(null_share: float, counts: Array) -> Numbers:
    r"""The adopted changes are the <<counts[0]>> in the first bin. Null p-values are uniform, so we
    expect a tenth of the nulls there.

    $$\begin{aligned}
    \hat\pi_0\,m\,u &= <<null_share>> \times <<counts.sum()>> \times 0.1 \\
    &= <<null_share * counts.sum() / 10>> \\
    \frac{\hat\pi_0\,m\,u}{R} &= \frac{<<null_share * counts.sum() / 10>>}{<<counts[0]>>}
    = <<useless_changes>>
    \end{aligned}$$

    We estimate that <<(100 * useless_changes) | places(1)>>% of the adopted changes do nothing.
    This is the height of the floor divided by the height of the first bar.
    """
    return null_share * counts.sum() * 0.1 / counts[0]


reading = Exercise(
    "reading-a-q-value",
    lesson=15,
    title="From one column to another",
    question=r"""
        In a study of <<m>> proteins, one has a Benjamini–Hochberg adjusted p-value of
        <<adjusted>>. Of all the raw p-values, <<beyond>> are above 0.5.
    """,
    numbers={
        "m": range(1500, 4001, 100),
        "beyond": lambda rng, m: round(m * rng.uniform(0.28, 0.42)),
        "adjusted": between(0.052, 0.088, 0.002),
    },
    hints=[
        r"Estimate $\pi_0$ first. What value does Benjamini–Hochberg take for it?",
        "For (b), ask what the q-value conditions on: this p-value, or all that are as small?",
    ],
)


@reading.number(
    r"Find the protein's q-value, with $\lambda = 0.5$.",
    decimals=3,
    quantity="probability",
    mistakes={
        r"Only half of the nulls lie above 0.5, so double that count to estimate $\pi_0$.": (
            lambda m, beyond, adjusted: adjusted * beyond / m
        ),
        r"You divided by $\pi_0$. Fewer nulls mean fewer false discoveries, so multiply.": (
            lambda m, beyond, adjusted: adjusted * m / (2 * beyond)
        ),
        r"That is the adjusted p-value, which takes $\pi_0 = 1$. Multiply it by your estimate.": (
            lambda adjusted: adjusted
        ),
        r"That is the estimate of $\pi_0$. Multiply it by the adjusted p-value.": (
            lambda m, beyond: 2 * beyond / m
        ),
        r"You multiplied by $1 - \pi_0$, the share of real effects. Use the share of nulls.": (
            lambda m, beyond, adjusted: adjusted * (1 - 2 * beyond / m)
        ),
        r"You multiplied the count by $1 - \lambda$. Divide by it, which doubles the count.": (
            lambda m, beyond, adjusted: adjusted * beyond / m / 2
        ),
        r"You estimated $\pi_0$ from the p-values *below* 0.5. Use those above.": (
            lambda m, beyond, adjusted: adjusted * 2 * (m - beyond) / m
        ),
    },
)
def protein_q(m: int, beyond: int, adjusted: float) -> float:
    r"""First estimate the share of true nulls. The q-value is the adjusted p-value times that
    share.

    $$\begin{aligned}
    \hat\pi_0 &= \frac{<<beyond>>}{<<m>> \times (1 - 0.5)} = <<2 * beyond / m>> \\[6pt]
    \text{q-value} &= <<2 * beyond / m>> \times <<adjusted>> = <<protein_q>>
    \end{aligned}$$

    The q-value is <<protein_q | places(3)>>. It is smaller than the adjusted p-value, which took
    $\pi_0$ to be 1.
    """
    return beyond / (m * 0.5) * adjusted


@reading.choice(
    "What does the q-value estimate?",
    options={
        "The share of nulls among proteins that look at least this good": "",
        "The probability that this protein is null, given its own p-value": (
            "That is the local rate, which is usually higher. The q-value is an average over a "
            "list, most of whose members have stronger evidence."
        ),
        "The chance that a null protein would look at least this good": (
            "That is the raw p-value. The q-value asks the reverse question."
        ),
        "The chance that a list ending at this protein holds any null": (
            "That is a family-wise error rate. A long list almost surely holds some nulls."
        ),
    },
)
def meaning() -> str:
    r"""List every protein whose p-value is at most this one's. The q-value estimates the share of
    nulls on that list (or on a longer list, if that has a smaller estimate). It is an estimate, and
    it describes a list, not this one protein.
    """
    return "A"


extra = Exercise(
    "the-extra-discoveries",
    lesson=15,
    title="What did the extra names cost?",
    question="""
        An astronomer's catalogue has <<short>> sources at an estimated false discovery rate of
        <<strict>>%. By relaxing the rate to <<lax>>% she can lengthen it to <<long>> sources.
        "The new ones are only <<lax>>% false," she says.
    """,
    numbers={
        "short": range(200, 601, 10),
        "long": lambda rng, short: round(short * rng.uniform(1.25, 1.6)),
        "strict": [4, 5],
        "lax": [8, 10, 12],
    },
    hints=[
        "How many false sources are expected in the short catalogue? And in the long one?",
        "The long catalogue contains the short one, so the additional false sources are all "
        "among the <<long - short>> new ones.",
    ],
)


@extra.number(
    "Estimate the percentage of the *added* sources that are false.",
    decimals=1,
    quantity="percentage",
    mistakes={
        "That is the average over the whole long catalogue, most of which is the better, "
        "older part.": lambda lax: lax,
        "Some of the long catalogue's false sources were in the short one. Subtract those.": (
            lambda short, long, lax: lax * long / (long - short)
        ),
        "That is the share as a fraction. Multiply by 100 for a percentage.": (
            lambda short, long, strict, lax: (long * lax - short * strict) / (long - short) / 100
        ),
        "You subtracted the two rates. They are shares of different lists, so turn them "
        "into counts first.": (lambda strict, lax: lax - strict),
        "That is the *number* of added false sources. Divide it by the number of sources added.": (
            lambda short, long, strict, lax: (long * lax - short * strict) / 100
        ),
        "You divided by the whole long catalogue. Divide by the <<long - short>> added sources.": (
            lambda short, long, strict, lax: (long * lax - short * strict) / long
        ),
        "You divided by the short catalogue. Divide by the <<long - short>> added sources.": (
            lambda short, long, strict, lax: (long * lax - short * strict) / short
        ),
        "You applied the difference of the rates to the long catalogue. Each rate has "
        "its own list.": (lambda short, long, strict, lax: (lax - strict) * long / (long - short)),
        "You added the two catalogues' false sources. The long one contains the short one, so "
        "subtract.": (
            lambda short, long, strict, lax: (long * lax + short * strict) / (long - short)
        ),
        "That is the percentage of the long catalogue that is new. Find how many of the new "
        "sources are false.": (never_passes(lambda short, long: 100 * (long - short) / long)),
    },
)
def percent_false(short: int, long: int, strict: float, lax: float) -> float:
    r"""Estimate the number of false sources in each catalogue. The long one contains the short one,
    so subtract.

    $$\begin{aligned}
    \text{long: } <<lax / 100>> \times <<long>> &= <<long * lax / 100>> \\
    \text{short: } <<strict / 100>> \times <<short>> &= <<short * strict / 100>> \\
    \frac{<<long * lax / 100>> - <<short * strict / 100>>}{<<long>> - <<short>>}
    &= <<percent_false / 100>>
    \end{aligned}$$

    We estimate that <<percent_false | places(1)>>% of the <<long - short>> added sources are false,
    not <<lax>>%. This is the average local rate in that part of the list.
    """
    added_false = long * lax / 100 - short * strict / 100
    return 100 * added_false / (long - short)


barely = Exercise(
    "just-significant-simulated",
    lesson=15,
    optional=True,
    title="A journal of the barely significant",
    question=r"""
        In one field, each hypothesis tested is null with probability <<pi0>>, and then its effect
        is $\delta = 0$. Otherwise $\delta$ is drawn from $N(0, <<spread>>^2)$. A study estimates
        the effect by $y \sim N(\delta, <<se>>^2)$. It divides $y$ by the standard error, <<se>>,
        to get $z$, and reports a two-sided p-value.
    """,
    numbers={
        "pi0": between(0.5, 0.85, 0.05),
        "spread": between(2, 4, 0.5),
        # The noise changes the answer only where it is about as large as the effects. The
        # default, kept for students' saved answers, has too little. So the lesson sets a variant.
        "se": varied([1, 2.5, 3, 4]),
    },
    hints=[
        "Decide which hypotheses are null, draw the effects (0 for the nulls), and add the noise. "
        "A two-sided p-value is `2 * Normal(mean=0, sd=1).sf(abs(z))`.",
        "With Boolean arrays `null` and `window`, the answer is `null[window].mean()`.",
    ],
)


def simulate_journal(pi0: float, spread: float, se: float) -> Numbers:
    rng, studies = np.random.default_rng(1), 1_000_000
    null = rng.random(studies) < pi0
    effects = np.where(null, 0, rng.normal(0, spread, studies))
    z = rng.normal(effects, se) / se
    p = 2 * Normal(mean=0, sd=1).sf(abs(z))
    return null[(p > 0.03) & (p < 0.05)].mean()


def _in_window(sd: float, low: float, high: float) -> Numbers:
    """The chance of a two-sided p-value between low and high, when z is N(0, sd²)."""
    bars = Normal(mean=0, sd=1).ppf([1 - high / 2, 1 - low / 2])
    beyond = 2 * Normal(mean=0, sd=sd).sf(bars)
    return beyond[0] - beyond[1]


def share_null(pi0: float, real_sd: float, low: float, high: float) -> Numbers:
    nulls, reals = pi0 * (high - low), (1 - pi0) * _in_window(real_sd, low, high)
    return nulls / (nulls + reals)


def _not_standardised(pi0: float, spread: float, se: float) -> Numbers:
    nulls = pi0 * _in_window(se, 0.03, 0.05)
    return nulls / (nulls + (1 - pi0) * _in_window(np.hypot(spread, se), 0.03, 0.05))


@barely.number(
    "Simulate at least 500,000 studies. Of those with a p-value between 0.03 and 0.05, what "
    "fraction tested a true null?",
    within=0.02,
    quantity="probability",
    simulation=simulate_journal,
    working=lambda spread, se: {
        "sd": np.hypot(spread / se, 1),
        "real": _in_window(np.hypot(spread / se, 1), 0.03, 0.05),
    },
    mistakes={
        r"That is the rate for all $p \le 0.05$, which includes far stronger results.": (
            lambda pi0, spread, se: share_null(pi0, np.hypot(spread / se, 1), 1e-12, 0.05)
        ),
        "That is a share of *all* the studies, or of all the nulls. Find the share of nulls among "
        "the studies in the window.": (lambda pi0: pi0 * 0.02),
        r"Did you leave out the noise for the real effects? A study sees $y$, not "
        r"$\delta$ itself.": (
            never_passes(lambda pi0, spread, se: share_null(pi0, spread / se, 0.03, 0.05))
        ),
        "Did you forget to divide by the standard error? Under the null, $z$ must be $N(0, 1)$.": (
            lambda pi0, spread, se: _not_standardised(pi0, spread, se) if se != 1 else None
        ),
        "That is about the size of the p-values. A p-value is not the probability of the "
        "null: count the nulls in the window.": (lambda: 0.04),
        "That is the share of nulls among all the studies. Keep only those in the window.": (
            lambda pi0: pi0
        ),
    },
)
def barely_null(pi0: float, spread: float, se: float) -> Numbers:
    r"""For each study, decide whether it is null, draw its effect, and add the noise. Keep the
    studies whose p-value is in the window, and find the share of nulls among them.

    Bayes' rule gives the exact value. The window is $1.960 < |z| < 2.170$, and a null lands in it
    with probability 0.02. For a real effect the variances of the effect and the noise add, so $z$
    has standard deviation $\sqrt{<<spread>>^2 + <<se>>^2}/<<se>> = <<sd>>$. It lands in the window
    with probability <<real>>.

    $$\begin{aligned}
    \text{nulls} &= <<pi0>> \times 0.02 = <<pi0 * 0.02>> \\
    \text{real} &= <<1 - pi0>> \times <<real>> \\
    &= <<(1 - pi0) * real>> \\
    \frac{\text{nulls}}{\text{nulls} + \text{real}} &= <<barely_null | places(3)>>
    \end{aligned}$$

    Your simulation should be near this. Every p-value in the window is under 5%, but the share of
    nulls is many times that.
    """
    return share_null(pi0, np.hypot(spread / se, 1), low=0.03, high=0.05)


either_way = Exercise(
    "local-rate-either-way",
    lesson=15,
    optional=True,
    title="Up or down",
    question=r"""
        A gene is null with probability $\pi_0$, and then its statistic is $z \sim N(0, 1)$.
        Otherwise it is turned up or down, with equal chances, and $z$ is $N(\delta, 1)$ or
        $N(-\delta, 1)$. The size $\delta$ is called `effect`.
    """,
    hints=[
        "This is Bayes' rule with three hypotheses. You saw $z$ itself, so the likelihoods are "
        "densities and not tail areas.",
        r"The priors are $\pi_0$, $(1 - \pi_0)/2$ and $(1 - \pi_0)/2$. The densities come from "
        "`Normal(mean=..., sd=1).pdf(z)`.",
    ],
)


def _null_posterior(pi0: float, null: float, real: float) -> float:
    return pi0 * null / (pi0 * null + (1 - pi0) * real)


def _bell(z: float) -> Numbers:
    return np.exp(-(z**2) / 2)


def _from_tails(z: float, pi0: float, effect: float) -> float:
    tail = Normal(mean=0, sd=1).sf
    return _null_posterior(pi0, 2 * tail(abs(z)), tail(abs(z) - effect) + tail(abs(z) + effect))


def _from_areas(z: float, pi0: float, effect: float) -> float:
    below = Normal(mean=0, sd=1).cdf
    return _null_posterior(pi0, below(z), (below(z - effect) + below(z + effect)) / 2)


def _either(z: float, effect: float) -> Numbers:
    return (_bell(z - effect) + _bell(z + effect)) / 2


@either_way.function(
    "Write a function that returns the local false discovery rate of a gene with statistic `z`.",
    decimals=4,
    example={"z": -2.5, "pi0": 0.8, "effect": 2},
    inputs={
        "z": between(-3.5, 3.5, 0.1),
        "pi0": between(0.5, 0.95, 0.05),
        "effect": between(1, 3, 0.5),
    },
    edge_cases=[{"z": 0.0, "pi0": 0.6, "effect": 1.0}, {"z": 2.0, "pi0": 1.0, "effect": 2.0}],
    quantity="probability",
    working=lambda z, pi0, effect: {
        "null": pi0 * Normal(mean=0, sd=1).pdf(z),
        "up": (1 - pi0) / 2 * Normal(mean=effect, sd=1).pdf(z),
        "down": (1 - pi0) / 2 * Normal(mean=-effect, sd=1).pdf(z),
    },
    mistakes={
        "You allowed only for genes that are turned up. Half of the real ones are turned down.": (
            lambda z, pi0, effect: _null_posterior(pi0, _bell(z), _bell(z - effect))
        ),
        "Each direction has only half of the prior probability of a real effect.": (
            lambda z, pi0, effect: _null_posterior(
                pi0, _bell(z), _bell(z - effect) + _bell(z + effect)
            )
        ),
        "Tail areas give the rate for a whole list. For one gene, use densities.": _from_tails,
        "You used only the direction in which $z$ points. Both directions have a chance "
        "of giving it.": (
            lambda z, pi0, effect: _null_posterior(pi0, _bell(z), _bell(abs(z) - effect))
        ),
        "You kept only the nearer direction. Add the other one: it matters when $z$ is near 0.": (
            lambda z, pi0, effect: _null_posterior(pi0, _bell(z), _bell(abs(z) - effect) / 2)
        ),
        r"You left out the prior. Weight the null by $\pi_0$, and the real effects by "
        r"$1 - \pi_0$.": (
            lambda z, pi0, effect: _null_posterior(0.5, _bell(z), _either(z, effect))
        ),
        r"You swapped the priors. $\pi_0$ is the probability of the *null*.": (
            lambda z, pi0, effect: _null_posterior(1 - pi0, _bell(z), _either(z, effect))
        ),
        r"You divided $\pi_0$ by the total density. That works for p-values, whose null "
        r"density is 1. Here the top needs the null's density at $z$ too.": (
            lambda z, pi0, effect: (
                pi0 * np.sqrt(2 * np.pi) / (pi0 * _bell(z) + (1 - pi0) * _either(z, effect))
            )
        ),
        "That is prior times density for the null. Divide it by the sum over all three "
        "hypotheses.": (lambda z, pi0, effect: pi0 * Normal(mean=0, sd=1).pdf(z)),
        "You used `cdf`, which is an area. For one gene, use the density, `pdf`.": _from_areas,
    },
)
def local_rate(z: float, pi0: float, effect: float) -> Numbers:
    r"""Use Bayes' rule with three hypotheses. Multiply each prior by the density of $z$ under that
    hypothesis, where $\varphi$ is the standard normal density. For the example:

    $$\begin{aligned}
    \text{null: } & <<pi0>> \times \varphi(<<z>>) = <<null | sig(4)>> \\
    \text{up: } & <<(1 - pi0) / 2>> \times \varphi(<<z - effect>>) = <<up | sig(2)>> \\
    \text{down: } & <<(1 - pi0) / 2>> \times \varphi(<<z + effect>>) = <<down | sig(4)>>
    \end{aligned}$$

    The local rate is the null's share of their sum, which is <<result>>. At $z = 0$ it would be
    above $\pi_0$: a result near zero is evidence *for* the null, which no p-value can say.
    """
    null = pi0 * Normal(mean=0, sd=1).pdf(z)
    up = (1 - pi0) / 2 * Normal(mean=effect, sd=1).pdf(z)
    down = (1 - pi0) / 2 * Normal(mean=-effect, sd=1).pdf(z)
    return null / (null + up + down)


fields = Exercise(
    "same-p-different-fields",
    lesson=15,
    optional=True,
    title="The same p-value twice",
    question="""
        Two studies each test 5,000 genes, and in each a gene has $p = 0.001$. In the first, the
        histogram of all the p-values is flat. In the second, it has a tall spike near 0 and a
        floor at half the average height. A reviewer writes: "Equal p-values, so in both studies
        there is one chance in a thousand that the gene is null."
    """,
    hints=[
        r"What does each histogram say about $\pi_0$?",
        "How many p-values of 0.001 or less would 5,000 nulls give?",
    ],
)
fields.written(
    "Reply in three or four sentences.",
    model=r"""
        The p-value is the chance that a null gene would look this good, not the chance that
        this gene is null; for that we need the prior too. The flat histogram suggests that
        $\pi_0$ is close to 1, and 5,000 nulls give about five p-values this small, so the first
        gene is very probably null. In the second study about half of the genes are real, and
        near 0.001 the histogram is far above its floor, so the local rate $\pi_0/f(p)$ is small
        and that gene is probably real. Even there, nothing makes the rate equal to 0.001.
    """,
)


leads = Exercise(
    "which-leads-to-follow",
    lesson=15,
    optional=True,
    title="Where to drill",
    question="""
        A survey gives each of ten sites a posterior probability of being dry, its local false
        discovery rate: <<dry>>. A well that strikes water is worth a net gain of <<gain>>
        thousand euros, and a dry one loses <<loss>> thousand.
    """,
    numbers={
        "dry": lambda rng: np.sort(rng.uniform(0.1, 0.95, 10) ** 2).round(2),
        "gain": range(20, 41, 5),
        "loss": range(45, 71, 5),
        "level": [10, 15],
    },
    # No list is exactly at the level, where floating point could decide the answer.
    require=lambda dry, level: not np.isclose(dry.cumsum() / np.arange(1, 11), level / 100).any(),
    hints=[
        "The expected share of dry wells in a list is the mean of its probabilities.",
        r"A site with probability $\ell$ of being dry has an expected gain of "
        r"$<<gain>>(1 - \ell) - <<loss>>\,\ell$. Drill wherever that is positive.",
    ],
)


@leads.number(
    "How many sites are on the longest list whose expected share of dry wells is at most "
    "<<level>>%?",
    exact=True,
    may_equal_given=True,
    quantity="other",
    mistakes={
        "You held every site to the level. Only the average over the list must meet it.": (
            lambda dry, level: np.sum(dry <= level / 100)
        ),
        "Did you include the site that takes the mean above the level? Stop just before it.": (
            lambda dry, level: np.sum(dry.cumsum() / np.arange(1, 11) <= level / 100) + 1
        ),
        "Did you hold the *sum* of the probabilities to the level? The expected share is "
        "their mean.": (lambda dry, level: np.sum(dry.cumsum() <= level / 100)),
    },
)
def list_length(dry: Array, level: float) -> int:
    r"""The expected share of dry wells in a list is the mean of its probabilities. Add the sites
    from the safest onwards, and follow that mean.

    | Sites | Last one added | Mean so far |
    | --: | --: | --: |
    <% for k in range(1, min(list_length + 1, 10) + 1) -%>
    | <<k>> | <<dry[k - 1] | places(2)>> | <<dry[:k].mean() | places(4)>> |
    <% endfor %>
    The longest list with a mean of at most <<level / 100>> has <<list_length>> of the sites. The
    safest sites can make room for one that is riskier than <<level>>%.
    """
    running_mean = np.cumsum(np.sort(dry)) / np.arange(1, len(dry) + 1)
    return int(np.sum(running_mean <= level / 100))


def _gain(drilled: Array, gain: float, loss: float) -> Numbers:
    return np.sum((1 - drilled) * gain - drilled * loss)


@leads.number(
    "Forget that list, and choose the sites that make the expected total gain as large as "
    "possible. What is that gain, in thousands of euros?",
    decimals=1,
    quantity="other",
    working=lambda dry, gain, loss: {"drilled": dry[dry < gain / (gain + loss)]},
    mistakes={
        "You drilled everywhere. Leave out the sites whose expected gain is negative.": (
            lambda dry, gain, loss: np.sum((1 - dry) * gain - dry * loss)
        ),
        "You chose the right sites, but forgot to subtract the expected losses.": (
            lambda dry, gain, loss: np.sum(((1 - dry) * gain)[dry < gain / (gain + loss)])
        ),
        "You used the list from (a). Choose again: drill wherever the expected gain is "
        "positive.": never_passes(
            lambda dry, gain, loss, level: _gain(
                dry[dry.cumsum() / np.arange(1, 11) <= level / 100], gain, loss
            )
        ),
        "You drilled wherever water is more likely than not. A dry well loses more than "
        "a good one gains.": never_passes(
            lambda dry, gain, loss: _gain(dry[dry < 0.5], gain, loss)
        ),
        "You swapped the gain and the loss in the threshold. It is gain / (gain + loss).": (
            lambda dry, gain, loss: _gain(dry[dry < loss / (gain + loss)], gain, loss)
        ),
        "You used the probabilities as chances of water. They are the chances of a *dry* well.": (
            lambda dry, gain, loss: (
                _gain(1 - dry[1 - dry < gain / (gain + loss)], gain, loss) or None
            )
        ),
        "You chose the right sites, but counted every one as a success. Weight by the "
        "probabilities.": (lambda dry, gain, loss: gain * np.sum(dry < gain / (gain + loss))),
        "That is the number of sites to drill. Add up their expected gains.": (
            lambda dry, gain, loss: np.sum(dry < gain / (gain + loss))
        ),
        "That is the mean gain of the sites drilled. Add their gains up.": (
            lambda dry, gain, loss: np.mean(
                (gain - dry * (gain + loss))[dry < gain / (gain + loss)]
            )
        ),
    },
)
def best_gain(dry: Array, gain: float, loss: float) -> Numbers:
    r"""A site with probability $\ell$ of being dry has the expected gain
    $<<gain>>(1 - \ell) - <<loss>>\,\ell$. That is positive when

    $$\ell < \frac{<<gain>>}{<<gain>> + <<loss>>} = <<gain / (gain + loss)>>.$$

    This holds for <<len(drilled)>> of the sites, whose probabilities add up to <<drilled.sum()>>.
    That is the expected number of dry wells, so we expect <<len(drilled) - drilled.sum()>> good
    ones.

    $$\begin{aligned}
    \text{gain} &= <<gain>> \times <<len(drilled) - drilled.sum()>>
    - <<loss>> \times <<drilled.sum()>> \\
    &= <<best_gain>>
    \end{aligned}$$

    The best expected gain is <<best_gain | places(1)>> thousand euros. Each site is judged by its
    own probability, however many others there are.
    """
    expected = (1 - dry) * gain - dry * loss
    return expected[expected > 0].sum()
