"""Lesson 13: false alarms in many tests, three error rates, Bonferroni and Holm."""

import numpy as np

from bayesbook import Exercise, Normal, between
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Array, Numbers

panel = Exercise(
    "routine-blood-panel",
    lesson=13,
    title="Nobody is normal",
    question="""
        A health check measures <<m>> substances in the blood. Each has a reference range that
        holds <<inside>>% of healthy people, and a result outside it is flagged. Take the
        results to be independent. A perfectly healthy person has the check.
    """,
    numbers={"m": range(12, 36), "inside": [95, 96, 97, 98], "target": [80, 85, 90, 95]},
    hints=[
        "At least one flag is the opposite of no flags. What is the chance of no flags?",
        "If each range holds a share $c$, all results are inside with probability $c^{<<m>>}$. "
        "For (b), set that equal to <<target / 100>> and solve for $c$.",
    ],
)


@panel.number(
    "Find the probability that at least one result is flagged.",
    decimals=3,
    quantity="probability",
    mistakes={
        "That is the expected number of flags. Adding the chances counts a person with two "
        "flags twice.": lambda m, inside: m * (1 - inside / 100),
        "That is the probability of no flags at all. Take it from 1.": (
            lambda m, inside: (inside / 100) ** m
        ),
        "That is the chance for one substance. There are <<m>> chances of a flag.": (
            lambda inside: 1 - inside / 100
        ),
        "That is the chance of *exactly* one flag. Two flags or more count too.": (
            lambda m, inside: m * (1 - inside / 100) * (inside / 100) ** (m - 1)
        ),
        "Did you find the chance that *every* result is flagged? One flag is enough.": (
            lambda m, inside: (1 - inside / 100) ** m
        ),
        "The opposite of at least one flag is no flags. Raise the chance of a result *inside* its "
        "range to the power <<m>>.": lambda m, inside: 1 - (1 - inside / 100) ** m,
        "You used 5% for each test. Here each range leaves out <<100 - inside>>%.": (
            lambda m, inside: None if inside == 95 else 1 - 0.95**m
        ),
        "You halved the chance of a flag. The <<100 - inside>>% already covers both ends of the "
        "range.": lambda m, inside: 1 - (0.5 + inside / 200) ** m,
        "That is the Poisson approximation. Multiply the <<m>> probabilities for the "
        "exact value.": (lambda m, inside: 1 - np.exp(-m * (1 - inside / 100))),
    },
)
def any_flag(m: int, inside: float) -> float:
    r""""At least one flag" is the opposite of "no flags". The results are independent, so their
    probabilities multiply.

    $$\begin{aligned}
    P(\text{no flags}) &= <<inside / 100>>^{<<m>>} = <<1 - any_flag>> \\
    P(\text{at least one}) &= 1 - <<1 - any_flag>> \\
    &= <<any_flag>>
    \end{aligned}$$

    A healthy person gets at least one flag with probability <<any_flag | places(3)>>, although
    each test alone flags only <<100 - inside>>% of healthy people.
    """
    return 1 - (inside / 100) ** m


@panel.number(
    "The laboratory widens the ranges so that exactly <<target>>% of healthy people get no flag "
    "at all. What percentage of healthy people now fall *outside* any one given range?",
    digits=3,
    quantity="percentage",
    mistakes={
        "Dividing the risk equally is Bonferroni's bound, which is a little too strict. "
        "Independence gives an exact answer.": lambda m, target: (100 - target) / m,
        "That is the share as a fraction. Multiply by 100 for a percentage.": (
            lambda m, target: 1 - (target / 100) ** (1 / m)
        ),
        "That is the percentage with at least one flag among all <<m>> results. Find it for one.": (
            lambda target: 100 - target
        ),
        "You gave <<100 - target>>% of people no flag. It is <<target>>% who must have none.": (
            lambda m, target: 100 * (1 - (1 - target / 100) ** (1 / m))
        ),
        "You took the root of the chance of a flag. Take the root of the chance of *no* flag.": (
            lambda m, target: 100 * (1 - target / 100) ** (1 / m)
        ),
        "You raised <<target / 100>> to the power <<m>>. To undo that power, take the root.": (
            lambda m, target: 100 * (1 - (target / 100) ** m)
        ),
        "You divided the old <<100 - inside>>% by <<m>>. Start from the new target instead.": (
            lambda m, inside, target: None if inside == target else (100 - inside) / m
        ),
        "You divided <<target>>% by <<m>>. Independent probabilities multiply, so take a root.": (
            lambda m, target: target / m
        ),
        "That is the percentage beyond one end of the range. Count both ends.": (
            lambda m, target: 50 * (1 - (target / 100) ** (1 / m))
        ),
        "That is the fraction *inside* one range. Take it from 1, and multiply by 100.": (
            lambda m, target: (target / 100) ** (1 / m)
        ),
    },
)
def percent_outside(m: int, target: float) -> Numbers:
    r"""Let each range hold a share $c$ of healthy people. All <<m>> results must be inside with
    probability <<target / 100>>.

    $$\begin{aligned}
    c^{<<m>>} &= <<target / 100>> \\
    c &= <<target / 100>>^{1/<<m>>} = <<1 - percent_outside / 100>> \\
    1 - c &= <<percent_outside / 100>>
    \end{aligned}$$

    So <<percent_outside | sig(3)>>% of healthy people fall outside any one range. This exact level
    for independent tests is called Šidák's correction.
    """
    share_inside = (target / 100) ** (1 / m)
    return 100 * (1 - share_inside)


league = Exercise(
    "league-table-of-wards",
    lesson=13,
    optional=True,
    title="A league table of equals",
    question=r"""
        A hospital scores its <<wards>> wards. In truth all are equally good, and their scores
        are independent $N(0, 1)$. An auditor compares every pair, and reports a pair if the two
        scores differ, either way, by more than <<bar>> standard deviations *of a difference*.
        Pairs that share a ward are not independent.
    """,
    numbers={"wards": range(5, 10), "bar": between(1.9, 2.5, 0.1)},
    hints=[
        r"The difference of two scores has standard deviation $\sqrt 2$. If any pair is "
        "reported, which pair is sure to be?",
        "Draw an array with one row per audit and one column per ward. In each row, compare "
        r"the largest score minus the smallest with $<<bar>>\sqrt 2$.",
    ],
)


def simulate_audits(wards: int, bar: float) -> Numbers:
    scores = np.random.default_rng(1).standard_normal((100_000, wards))
    largest_difference = scores.max(axis=1) - scores.min(axis=1)
    return np.mean(largest_difference > bar * np.sqrt(2))


def share_with_gap(wards: int, gap: float) -> Numbers:
    """P(largest − smallest > gap), by integrating over the smallest score."""
    z, lowest = Normal(mean=0, sd=1), np.linspace(-8, 8, 321)
    others_near = (z.cdf(lowest + gap) - z.cdf(lowest)) ** (wards - 1)
    return 1 - wards * np.trapezoid(z.pdf(lowest) * others_near, lowest)


def _one_direction(wards: int, bar: float) -> Numbers:
    scores = np.random.default_rng(1).standard_normal((wards, 10_000))
    largest_fall = (np.maximum.accumulate(scores) - scores).max(axis=0)
    return np.mean(largest_fall > bar * np.sqrt(2))


def _one_pair(bar: float) -> Numbers:
    return 2 * Normal(mean=0, sd=1).sf(bar)


def _as_if_independent(wards: int, bar: float) -> Numbers:
    pairs = wards * (wards - 1) / 2
    return 1 - (1 - _one_pair(bar)) ** pairs


@league.number(
    "Simulate at least 10,000 audits. In what fraction is at least one pair reported?",
    within=0.025,
    quantity="probability",
    simulation=simulate_audits,
    mistakes={
        "That treats the pairs as independent tests. One extreme ward sets off several at "
        "once, so the alarms bunch into fewer audits.": _as_if_independent,
        r"You compared the differences with <<bar>>. Their standard deviation is $\sqrt 2$, "
        r"so the bar is $<<bar>>\sqrt 2$.": lambda wards, bar: share_with_gap(wards, bar),
        "That is about the chance for *one* pair. Count the audits with any pair reported.": (
            _one_pair
        ),
        "That is the average *number* of pairs reported. Count each audit once at most.": (
            lambda wards, bar: wards * (wards - 1) / 2 * _one_pair(bar)
        ),
        "Did you test each pair in one direction only, or test single wards? Use the absolute "
        "difference of every pair.": never_passes(_one_direction),
        r"You took 2 as the standard deviation of a difference. That is its variance, so the "
        r"bar is $<<bar>>\sqrt 2$.": (lambda wards, bar: share_with_gap(wards, 2 * bar)),
    },
)
def any_pair(wards: int, bar: float) -> Numbers:
    r"""A difference of two scores has variance $1 + 1 = 2$. So a pair is reported when its scores
    differ by more than

    $$<<bar>> \times \sqrt 2 = <<bar * sqrt(2)>>.$$

    If any pair differs by so much, the best and the worst ward do. So draw <<wards>> scores for
    each audit, subtract the smallest from the largest, and count how often the result is above this
    limit.

    The exact fraction is <<any_pair | places(3)>>, and your simulation should be near it. One pair,
    named in advance, would be reported with probability <<(2 * Phi(-bar)) | places(3)>>. To compare
    the top and the bottom of a table is to make all <<wards * (wards - 1) // 2>> comparisons.
    """
    return share_with_gap(wards, bar * np.sqrt(2))


spiked = Exercise(
    "spiked-samples-table",
    lesson=13,
    title="A trial with the answers known",
    question="""
        To try out a test for pesticide, a chemist prepares <<m>> water samples and secretly
        adds pesticide to <<dosed>> of them. For each, the null hypothesis is that it is clean.
        The test flags <<flagged>> samples, of which <<caught>> really hold pesticide.
    """,
    numbers={
        "m": range(150, 301, 10),
        "dosed": range(30, 46),
        "caught": range(18, 28),
        "flagged": lambda rng, caught: caught + rng.integers(5, 14),
    },
    hints=[
        "Draw the table, with rows clean and dosed, and columns not flagged and flagged. "
        "Fill in the totals first.",
        "There are <<m - dosed>> true nulls, and <<flagged - caught>> of them were flagged.",
    ],
)


@spiked.several(
    "Count the true nulls not rejected, the false discoveries, the misses and the true "
    "discoveries: $[U, V, T, S]$.",
    exact=True,
    quantity="other",
    mistakes={
        "You swapped the two errors. $V$ counts clean samples that were flagged.": (
            lambda m, dosed, flagged, caught: [
                m - dosed - flagged + caught,
                dosed - caught,
                flagged - caught,
                caught,
            ]
        ),
        "Your $U$ counts all the unflagged samples, but some of those hold pesticide.": (
            lambda m, dosed, flagged, caught: [
                m - flagged,
                flagged - caught,
                dosed - caught,
                caught,
            ]
        ),
        "Your $U$ counts all the clean samples. Take away those that were flagged.": (
            lambda m, dosed, flagged, caught: [m - dosed, flagged - caught, dosed - caught, caught]
        ),
        "In $U$ you took away the true discoveries twice: they are both dosed and flagged.": (
            lambda m, dosed, flagged, caught: [
                m - dosed - flagged,
                flagged - caught,
                dosed - caught,
                caught,
            ]
        ),
        "You swapped the two rows. The null hypothesis is that a sample is *clean*.": (
            lambda m, dosed, flagged, caught: [
                dosed - caught,
                caught,
                m - dosed - flagged + caught,
                flagged - caught,
            ]
        ),
        "You swapped $T$ and $S$. $T$ counts misses, and $S$ true discoveries.": never_passes(
            lambda m, dosed, flagged, caught: [
                m - dosed - flagged + caught,
                flagged - caught,
                caught,
                dosed - caught,
            ]
        ),
        "The misses are the dosed samples minus the *true* discoveries, not minus all the flags.": (
            lambda m, dosed, flagged, caught: [
                m - dosed - flagged + caught,
                flagged - caught,
                dosed - flagged,
                caught,
            ]
        ),
        "Your $S$ counts every flagged sample. Only those that hold pesticide are true.": (
            lambda m, dosed, flagged, caught: [
                m - dosed - flagged + caught,
                flagged - caught,
                dosed - caught,
                flagged,
            ]
        ),
        "Your $V$ counts every flagged sample. Only the clean ones are false discoveries.": (
            lambda m, dosed, flagged, caught: [m - dosed - flagged, flagged, dosed - caught, caught]
        ),
    },
)
def cells(m: int, dosed: int, flagged: int, caught: int) -> list[int]:
    r"""Start from the <<flagged>> flagged samples, and fill in the table by subtraction.

    $$\begin{aligned}
    S &= <<caught>> \\
    V &= <<flagged>> - <<caught>> = <<cells[1]>> \\
    T &= <<dosed>> - <<caught>> = <<cells[2]>> \\
    m_0 &= <<m>> - <<dosed>> = <<m - dosed>> \\
    U &= <<m - dosed>> - <<cells[1]>> = <<cells[0]>>
    \end{aligned}$$

    | | Not flagged | Flagged |
    | :-- | --: | --: |
    | Clean (null true) | <<cells[0]>> | <<cells[1]>> |
    | Pesticide (null false) | <<cells[2]>> | <<cells[3]>> |

    The test made <<cells[1]>> false discoveries and missed <<cells[2]>> samples. As a check, the
    four cells add up to <<m>>.
    """
    false_discoveries = flagged - caught
    return [m - dosed - false_discoveries, false_discoveries, dosed - caught, caught]


@spiked.choice(
    "She divides the number of clean samples flagged by the number of all samples flagged. "
    "What has she found?",
    options={
        "The test's false discovery rate": (
            "The rate is the average of this fraction over many trials. One trial gives one value."
        ),
        "This trial's false discovery proportion": "",
        "The test's probability of a type I error": (
            "A type I error rate is a share of the clean samples. This is a share of the flagged."
        ),
        "This trial's share of real effects missed": (
            "Misses are dosed samples that were not flagged. This fraction is about the flagged."
        ),
    },
)
def name_of_fraction() -> str:
    r"""She has found
    $V/R = <<flagged - caught>>/<<flagged>> = <<(1 - caught / flagged) | places(2)>>$ for this one
    trial. Another trial would give another value. The false discovery *rate* is the mean of those
    values over many trials.
    """
    return "B"


rates = Exercise(
    "three-error-rates",
    lesson=13,
    optional=True,
    title="One method, three scores",
    question="""
        A method is tried on ten simulated studies of <<m>> tests each.

        | Study | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 |
        | :-- | --: | --: | --: | --: | --: | --: | --: | --: | --: | --: |
        | Discoveries found, $R$ | <<found | join(" | ")>> |
        | Of which wrong, $V$ | <<wrong | join(" | ")>> |

        Estimate the method's error rates from these ten studies.
    """,
    numbers={
        "m": [20, 25, 40, 50],
        "found": lambda rng: rng.permutation([0, 0, 1, 2, *rng.integers(3, 13, 6)]),
        "wrong": lambda rng, found: rng.binomial(np.minimum(found, 3), 0.35),
    },
    hints=[
        "Each rate is an average. Give every study its own score first, then average the ten.",
        r"The scores are $V/m$; 1 if $V \ge 1$ and 0 if not; and $V/\max(R, 1)$.",
    ],
)


@rates.number(
    "The per-comparison error rate.",
    decimals=3,
    quantity="probability",
    mistakes={
        "That is the mean number of false discoveries. Divide by the number of tests.": (
            lambda wrong: wrong.mean()
        ),
        "You divided the total of $V$ by the <<m>> tests of one study. There are ten studies.": (
            lambda wrong, m: wrong.sum() / m
        ),
        "You counted all the discoveries, $R$. Only the false ones, $V$, are errors.": (
            lambda found, m: found.mean() / m
        ),
        "You divided by the number of discoveries. This rate divides by the number of *tests*.": (
            lambda wrong, found: wrong.sum() / found.sum()
        ),
        "You left out the studies with no discoveries. Their tests count too.": (
            lambda wrong, found, m: wrong[found > 0].mean() / m
        ),
        "That is the false discovery rate. This rate divides $V$ by the number of *tests*.": (
            lambda wrong, found: np.mean(wrong / np.maximum(found, 1))
        ),
        "You counted each study with an error once. Add up all the false discoveries.": (
            never_passes(lambda wrong, m: np.mean(wrong >= 1) / m)
        ),
    },
)
def per_comparison(wrong: Array, m: int) -> Numbers:
    r"""The per-comparison error rate is $E[V]/m$. The ten studies have <<wrong.sum()>> false
    discoveries in all.

    $$\begin{aligned}
    \text{mean of } V &= <<wrong.sum()>>/10 = <<wrong.mean()>> \\
    \text{PCER} &= <<wrong.mean()>>/<<m>> = <<per_comparison>>
    \end{aligned}$$

    So <<100 * per_comparison>>% of all the tests gave a false alarm.
    """
    return np.mean(wrong / m)


@rates.number(
    "The family-wise error rate.",
    decimals=2,
    quantity="probability",
    mistakes={
        "You counted the studies with any discovery. Count those with a false one.": (
            lambda found: np.mean(found >= 1)
        ),
        "That is the mean of $V$. A study with several false discoveries counts only once.": (
            lambda wrong: wrong.mean() if wrong.max() > 1 else None
        ),
        "You left out the studies with no discoveries. They made no error, and they count.": (
            lambda wrong, found: np.mean(wrong[found > 0] >= 1)
        ),
        "That is the number of studies with a false discovery. Divide it by ten.": (
            lambda wrong: np.sum(wrong >= 1)
        ),
        "That formula is for independent tests of true nulls. Here, count the studies in "
        "the table.": (never_passes(lambda wrong, m: 1 - (1 - wrong.mean() / m) ** m)),
        "That is the rate for <<m>> true nulls, each tested at 5%. Use the table instead.": (
            lambda m: 1 - 0.95**m
        ),
        "You counted the studies with *more* than one false discovery. One is enough.": (
            never_passes(lambda wrong: np.mean(wrong > 1) or None)
        ),
        "That is the share of the discoveries that are false. Count *studies* with a false one.": (
            lambda wrong, found: wrong.sum() / found.sum()
        ),
    },
)
def family_wise(wrong: Array) -> Numbers:
    r"""The family-wise error rate is $P(V \ge 1)$. Count the studies with a false discovery. Each
    counts once, whether it has one or several.

    $$\text{FWER} = <<(wrong >= 1).sum()>>/10 = <<family_wise>>$$

    So <<100 * family_wise>>% of the studies made at least one false claim.
    """
    return np.mean(wrong >= 1)


@rates.number(
    "The false discovery rate.",
    decimals=3,
    quantity="probability",
    working=lambda wrong, found: {"scored": np.transpose([wrong, found])[wrong > 0]},
    mistakes={
        "You divided the total of $V$ by the total of $R$. Find each study's proportion "
        "first, and average those.": lambda wrong, found: wrong.sum() / found.sum(),
        "You left out the studies with no discoveries. They score 0, and they count.": (
            lambda wrong, found: np.mean(wrong[found > 0] / found[found > 0])
        ),
        "You averaged only the studies with a false discovery. The others score 0, and "
        "they count.": (lambda wrong, found: np.mean(wrong[wrong > 0] / found[wrong > 0])),
        "That is the sum of the ten proportions. Divide it by ten.": (
            lambda wrong, found: np.sum(wrong / np.maximum(found, 1))
        ),
        "You divided $V$ by the number of tests. Divide it by the number of *discoveries*.": (
            lambda wrong, m: wrong.mean() / m
        ),
        r"You divided the mean of $V$ by the mean of $\max(R, 1)$. Divide within each "
        r"study first.": (
            never_passes(lambda wrong, found: wrong.sum() / np.maximum(found, 1).sum())
        ),
        "A study with no discoveries scores 0, not 1: it has made no false claim.": (
            lambda wrong, found: np.mean(wrong / np.maximum(found, 1) + (found == 0))
        ),
        "You averaged the share of *true* discoveries. Each study's score is $V/R$.": (
            lambda wrong, found: np.mean((found - wrong) / np.maximum(found, 1))
        ),
    },
)
def false_discovery(wrong: Array, found: Array) -> Numbers:
    r"""The false discovery rate is $E[V/\max(R, 1)]$. Find each study's own proportion first. A
    study with no false discovery scores 0, even if it found nothing. The others score

    <% for v, r in scored %><<v>>/<<r>><<"." if loop.last else ", ">><% endfor %>

    Add these, and divide by all ten studies.

    $$\text{FDR} = <<10 * false_discovery>>/10 = <<false_discovery>>$$

    On average, <<(100 * false_discovery) | places(1)>>% of a study's discoveries are false. This
    lies between the other two rates, as it must.
    """
    return np.mean(wrong / np.maximum(found, 1))


TRUE_CLAIMS = [
    "A p-value as small as ours is rare in a single test of a true null.",
    "The results are correlated, but Bonferroni's method is valid in spite of that.",
    "The method multiplies a p-value by the size of the family, up to a limit of 1.",
    "The family is every test that we made, whether it is in the table or not.",
]
_FALSE_CLAIMS = [
    "Our smallest p-value is the probability that its null hypothesis is true.",
    "The results are correlated, so Bonferroni's method may let in too many false alarms.",
    "The method divides a p-value by the size of the family, to get its adjusted value.",
    "The family is the tests in the table, since we make no claim about the others.",
]


def _claims(_slip: int) -> list[str]:
    return [*TRUE_CLAIMS[: _slip - 1], _FALSE_CLAIMS[_slip - 1], *TRUE_CLAIMS[_slip:]]


release = Exercise(
    "supplement-press-release",
    lesson=13,
    title="Corrected, they say",
    question="""
        A firm tests its supplement on <<outcomes>> measures of health, separately in each of
        <<groups>> age groups. Its press release has a table of the <<shown>> best results, and
        the smallest p-value is <<p>>. A note under the table says:

        1. <<claims[0]>>
        2. <<claims[1]>>
        3. <<claims[2]>>
        4. <<claims[3]>>
    """,
    numbers={
        "outcomes": range(7, 15),
        "groups": range(3, 6),
        "shown": [2, 3, 4],
        "p": between(0.002, 0.009, 0.001),
        "_slip": varied([4, 1, 2, 3]),
        "claims": _claims,
    },
    require=lambda adjusted: adjusted > 0.06,
    hints=[
        "Recall what a p-value is, what Bonferroni's proof assumes, and how the table was chosen.",
        "Count every test that would have gone into the table if it had come out well.",
    ],
)


@release.choice(
    "Which line says something false?",
    ordered=True,
    options={
        "Line 1": "Line 1 is true: under a true null, $P(p \\le u) = u$ for a single test.",
        "Line 2": "Line 2 is true: Bonferroni's proof holds under any dependence.",
        "Line 3": r"Line 3 is true: the adjusted p-value is $\min(mp, 1)$.",
        "Line 4": "Line 4 is true: any of the tests could have come out best.",
    },
)
def faulty_line(claims: list[str]) -> str:
    """<% if faulty_line == "A" %>A p-value is computed by *assuming* that the null is true. It is
    the chance of a result at least as extreme, and not the probability of the null.
    <% elif faulty_line == "B" %>Bonferroni's proof only adds probabilities. So the family-wise
    error rate is at most the level, however the tests depend on each other.
    <% elif faulty_line == "C" %>The method divides the *level* by the size of the family. That is
    the same as *multiplying* the p-value. A correction never makes a p-value smaller.
    <% else %>The table was chosen after the results were seen. Any of the
    <<outcomes * groups>> tests could have been in it, so all of them are in the family.
    <% endif %>
    """
    is_false = [claim not in TRUE_CLAIMS for claim in claims]
    return "ABCD"[is_false.index(True)]


@release.number(
    "Give the honest Bonferroni-adjusted value of the smallest p-value.",
    decimals=3,
    quantity="probability",
    mistakes={
        "That corrects only for the results shown. The others had their chance too.": (
            lambda shown, p: shown * p
        ),
        "Each measure was tested in every age group, so multiply by the groups as well.": (
            lambda outcomes, p: outcomes * p
        ),
        "That corrects only for the age groups. Each group had <<outcomes>> tests.": (
            lambda groups, p: groups * p
        ),
        "You added the measures and the groups. Every measure was tested in every group: "
        "multiply.": (lambda outcomes, groups, p: (outcomes + groups) * p),
        r"Did you divide by the number of tests? That gives the threshold $\alpha/m$ "
        r"from the level. "
        "An adjusted p-value is *multiplied* by $m$.": (
            lambda outcomes, groups: 0.05 / (outcomes * groups)
        ),
        "That is Šidák's adjustment, which assumes independent tests. Bonferroni's is $mp$.": (
            never_passes(lambda outcomes, groups, p: 1 - (1 - p) ** (outcomes * groups))
        ),
        "You left out the tests in the table. They belong to the family too.": (
            lambda outcomes, groups, shown, p: (outcomes * groups - shown) * p
        ),
        "The <<shown>> results in the table are among the tests. Do not multiply by them again.": (
            lambda outcomes, groups, shown, p: min(outcomes * groups * shown * p, 1)
        ),
        "That is the p-value before any correction. Multiply it by the number of tests.": (
            lambda p: p
        ),
        "That is the size of the family. Multiply the p-value by it.": (
            lambda outcomes, groups: outcomes * groups
        ),
    },
)
def adjusted(outcomes: int, groups: int, p: float) -> float:
    r"""The family is every test that was made: each measure, in each age group.

    $$\begin{aligned}
    m &= <<outcomes>> \times <<groups>> = <<outcomes * groups>> \\
    \min(mp, 1) &= <<outcomes * groups>> \times <<p>> = <<adjusted>>
    \end{aligned}$$

    The adjusted p-value is <<adjusted>>, which is above 0.05. Among so many tests, even the best
    result is not significant.
    """
    return min(outcomes * groups * p, 1)


budget = Exercise(
    "unequal-error-budget",
    lesson=13,
    optional=True,
    title="Favourites, named in advance",
    question=r"""
        Bonferroni's proof needs only that the tests' levels add up to $\alpha$. So before a
        trial you may give each test a positive weight, and share out $\alpha$ in proportion to
        the weights. A test's adjusted p-value is the smallest $\alpha$ at which it would be
        rejected, or 1 if that is more than 1.
    """,
    hints=[
        r"Test $i$ is rejected when $p_i \le \alpha\, w_i / \sum_j w_j$.",
        r"Solve that for $\alpha$. `np.minimum(values, 1)` caps every value at 1.",
    ],
)


@budget.function(
    "Write a function that returns the adjusted p-values, in the order given.",
    decimals=4,
    example={"p": [0.02, 0.02, 0.3], "weights": [3, 1, 1]},
    inputs={
        "p": lambda rng: (rng.uniform(0.05, 0.9, rng.integers(3, 7)) ** 3).round(4),
        "weights": lambda rng, p: rng.integers(1, 7, len(p)),
    },
    quantity="probability",
    mistakes={
        "Some of your values are above 1. Cap them.": lambda p, weights: (
            p * weights.sum() / weights
        ),
        "You ignored the weights: that is the ordinary Bonferroni adjustment.": (
            lambda p, weights: np.minimum(p * len(weights), 1)
        ),
        "The weights need not add up to 1. Divide them by their sum first.": (
            lambda p, weights: np.minimum(p / weights, 1)
        ),
        "You multiplied by each test's share. A larger share makes rejection easier, so divide.": (
            lambda p, weights: p * weights / weights.sum()
        ),
        "You multiplied by the weights. Divide each p-value by its share of the total weight.": (
            lambda p, weights: np.minimum(p * weights, 1)
        ),
        "You multiplied by $m$ as well. The shares already divide the level among the tests.": (
            lambda p, weights: np.minimum(len(p) * p * weights.sum() / weights, 1)
        ),
        "You used the number of tests where the sum of the weights belongs.": (
            lambda p, weights: np.minimum(len(p) * p / weights, 1)
        ),
        "Those are the tests' thresholds at the 5% level. Return the adjusted p-values.": (
            lambda p, weights: 0.05 * weights / weights.sum()
        ),
        "You raised the values to 1. To cap them, use `np.minimum`.": (
            lambda p, weights: np.maximum(p * weights.sum() / weights, 1)
        ),
        "The values are right, but sorted. Keep the order of the tests.": (
            lambda p, weights: np.sort(np.minimum(p * weights.sum() / weights, 1))
        ),
    },
)
def weighted_bonferroni(p: Array, weights: Array) -> Numbers:
    r"""Test $i$ has the share $w_i/W$ of the level, where $W$ is the sum of the weights. It is
    rejected when $p_i \le \alpha\,w_i/W$. Solve for $\alpha$, and cap the result at 1:

    $$\text{adjusted } p_i = \min\left(\frac{p_i\,W}{w_i},\; 1\right).$$

    In the example $W = <<weights.sum()>>$.

    <% for i in range(3) %>- Test <<i + 1>> has $<<p[i]>> \times <<weights.sum()>>/<<weights[i]>> =
    <<p[i] * weights.sum() / weights[i]>>$<% if result[i] == 1 %>, which is capped at 1<% endif %>.
    <% endfor %>
    With equal weights this is Bonferroni's $mp$. The guarantee needs weights that were fixed before
    the data were seen.
    """
    shares = weights / weights.sum()
    return np.minimum(p / shares, 1)


def _with_a_late_pass(rng: np.random.Generator, m: int, alpha: float) -> Numbers:
    """P-values of which Holm rejects more than Bonferroni, and one passes after the stop."""
    bars = alpha / np.arange(m, 0, -1)
    easy = rng.integers(1, 3)
    stop = rng.integers(easy + 1, m - 2)
    p = rng.uniform(0.15, 0.8, m)
    p[:easy] = bars[0] * rng.uniform(0.1, 0.9, easy)
    p[easy:stop] = bars[easy - 1 : stop - 1] + np.diff(bars)[easy - 1 : stop - 1] * 0.6
    p[stop : stop + 2] = bars[stop] + (bars[stop + 1] - bars[stop]) * rng.uniform(0.2, 0.8, 2)
    return rng.permutation(p.round(4))


stepping = Exercise(
    "holm-by-hand",
    lesson=13,
    title="Knowing when to stop",
    question="""
        An engineer tests <<m>> changes to a battery, each for an effect on its life. The
        p-values are <<p>>. She wants a family-wise error rate of at most <<alpha>>.
    """,
    numbers={"m": range(7, 10), "alpha": [0.05, 0.1], "p": _with_a_late_pass},
    # No p-value is on its bar, where floating point could decide the answer.
    require=lambda p, alpha: not np.isclose(holm_products(p), alpha).any(),
    hints=[
        "Sort the p-values, and write Holm's threshold under each: <<alpha>>/<<m>>, "
        "<<alpha>>/<<m - 1>>, and so on.",
        "Holm stops at the first p-value above its threshold. To get past it, the level must rise "
        "until that p-value is exactly on its threshold.",
    ],
)


def holm_products(p: Array) -> Numbers:
    return np.sort(p) * np.arange(len(p), 0, -1)


def _holm_count(p: Array, alpha: float) -> int:
    return int(np.argmax(holm_products(p) > alpha))


def _stop(p: Array, alpha: float) -> dict[str, float]:
    """The p-value that stops Holm's method, and how many tests are left there."""
    count = _holm_count(p, alpha)
    return {"stopper": np.sort(p)[count], "left": len(p) - count}


@stepping.several(
    "How many hypotheses does Bonferroni's method reject, and how many does Holm's?",
    exact=True,
    quantity="other",
    working=lambda p: {"ranked": np.sort(p)},
    mistakes={
        "Your count for Holm is one too many. The method stops at its first failure: it rejects "
        "neither that p-value nor a later one that is under its threshold.": lambda p, alpha: [
            np.sum(p <= alpha / len(p)),
            np.sum(holm_products(p) <= alpha),
        ],
        "Holm's threshold rises at each step: divide by the number of tests still left.": (
            lambda p, alpha: [np.sum(p <= alpha / len(p))] * 2
        ),
        "The counts are in the wrong order. Give Bonferroni's first: it is never the larger.": (
            lambda p, alpha: [_holm_count(p, alpha), np.sum(p <= alpha / len(p))]
        ),
        "Your count for Holm goes up to the *last* p-value under its threshold. Stop at the first "
        "one that is over.": lambda p, alpha: [
            np.sum(p <= alpha / len(p)),
            _holm_count(p, alpha) + 2,
        ],
        r"Your first count has no correction. Bonferroni compares each p-value with $\alpha/m$.": (
            lambda p, alpha: [np.sum(p <= alpha), _holm_count(p, alpha)]
        ),
        "Did you sort the p-values? Holm's method starts from the smallest.": (
            never_passes(
                lambda p, alpha: [
                    np.sum(p <= alpha / len(p)),
                    np.argmax(p * np.arange(len(p), 0, -1) > alpha),
                ]
            )
        ),
        "You used the level 0.05. The engineer's level is <<alpha>>.": lambda p, alpha: (
            None if alpha == 0.05 else [np.sum(p <= 0.05 / len(p)), _holm_count(p, 0.05)]
        ),
        "Those are the numbers of hypotheses that are *not* rejected. Small p-values are "
        "rejected.": (
            lambda p, alpha: [np.sum(p > alpha / len(p)), len(p) - _holm_count(p, alpha)]
        ),
    },
)
def rejections(p: Array, alpha: float) -> list[int]:
    r"""**Bonferroni** compares every p-value with $<<alpha>>/<<m>> = <<alpha / m>>$, and so
    rejects <<rejections[0]>>.

    **Holm** sorts them, divides the level by the number of tests left, and stops at the first
    failure.

    | Rank | p-value | Threshold | Decision |
    | --: | --: | :-- | :-- |
    <% for i in range(rejections[1] + 1) -%>
    | <<i + 1>> | <<ranked[i]>> | <<alpha>>/<<m - i>> = <<(alpha / (m - i)) | places(5)>> | <<
    "stop" if loop.last else "reject">> |
    <% endfor %>
    So Holm rejects <<rejections[1]>>. The next p-value, <<ranked[rejections[1] + 1]>>, is under its
    own threshold, but the method has already stopped.
    """
    bonferroni = np.sum(p <= alpha / len(p))
    holm = np.sum(np.maximum.accumulate(holm_products(p)) <= alpha)
    return [int(bonferroni), int(holm)]


@stepping.number(
    "What is the smallest family-wise level at which Holm's method would reject more?",
    decimals=4,
    quantity="probability",
    working=_stop,
    mistakes={
        "You multiplied by all <<m>> tests. Holm multiplies by the number still left.": (
            lambda p, alpha: len(p) * np.sort(p)[_holm_count(p, alpha)]
        ),
        "That is the p-value that stopped the method. Multiply it by the number of tests left.": (
            lambda p, alpha: np.sort(p)[_holm_count(p, alpha)]
        ),
        "You used the p-value after the one that stopped the method. It cannot be "
        "rejected first.": (lambda p, alpha: holm_products(p)[_holm_count(p, alpha) + 1]),
        "You multiplied by one test too few. The tests left include the one that stopped "
        "the method.": (
            lambda p, alpha: (
                np.sort(p)[_holm_count(p, alpha)] * (len(p) - _holm_count(p, alpha) - 1)
            )
        ),
        "You multiplied by one test too many. Leave out all the tests that were already "
        "rejected.": (
            lambda p, alpha: (
                np.sort(p)[_holm_count(p, alpha)] * (len(p) - _holm_count(p, alpha) + 1)
            )
        ),
        "That is the threshold at which the method stopped. Find the family-wise level instead.": (
            lambda p, alpha: alpha / (len(p) - _holm_count(p, alpha))
        ),
        "That is for the last test that was rejected. Use the first one that was not.": (
            lambda p, alpha: holm_products(p)[_holm_count(p, alpha) - 1]
        ),
        "You multiplied the p-value by its rank. Multiply it by the number of tests left.": (
            never_passes(
                lambda p, alpha: np.sort(p)[_holm_count(p, alpha)] * (_holm_count(p, alpha) + 1)
            )
        ),
        "You divided the p-value by the number of tests left. It is the *level* that is "
        "divided, so multiply.": (
            lambda p, alpha: np.sort(p)[_holm_count(p, alpha)] / (len(p) - _holm_count(p, alpha))
        ),
    },
)
def next_level(p: Array, alpha: float) -> Numbers:
    r"""The method stopped at $p = <<stopper>>$, with <<left>> tests left. It gets past that p-value
    when

    $$\begin{aligned}
    <<stopper>> &\le \alpha/<<left>> \\
    \alpha &\ge <<left>> \times <<stopper>> = <<next_level>>.
    \end{aligned}$$

    So the level must rise to <<next_level | places(4)>>. This is the adjusted p-value of the test
    that stopped the method. The next test has the same adjusted value, so the two are rejected
    together.
    """
    products = holm_products(p)
    return products[products > alpha][0]


questions = Exercise(
    "cost-of-more-questions",
    lesson=13,
    optional=True,
    title="What do more questions cost?",
    question=r"""
        With <<n>> volunteers, a one-sided z-test of one genetic variant at the 5% level has
        power <<power>>%. The statistic is normal with variance 1, and for a real effect its
        mean grows as $\sqrt n$. The team now wants to test <<"{:,}".format(m)>> variants, with
        Bonferroni's correction at 5%, and to keep the same power for an effect of the same size.
    """,
    numbers={
        "n": range(200, 901, 100),
        "power": [70, 75, 80, 85, 90],
        "m": [500, 1000, 2000, 5000, 10_000, 50_000, 100_000, 500_000],
    },
    hints=[
        "Where must the statistic's mean lie, if <<power>>% of its distribution is to be above "
        "the critical value? `Normal(mean=0, sd=1).ppf` gives the quantiles.",
        "The mean must be the critical value plus the <<power>>% quantile of $N(0, 1)$. Find "
        "it at both levels, and remember the square root.",
    ],
)


def mean_needed(level: float, power: float) -> Numbers:
    z = Normal(mean=0, sd=1).ppf
    return z(1 - level) + z(power / 100)


@questions.number(
    "Guess first, then calculate: by what factor must the number of volunteers grow?",
    decimals=1,
    quantity="ratio",
    working=lambda m, power: {
        "extra": mean_needed(0.5, power),
        "before": mean_needed(0.05, power),
        "after": mean_needed(0.05 / m, power),
    },
    mistakes={
        r"That is the factor for the statistic's mean, which grows as $\sqrt n$. Square it.": (
            lambda m, power: mean_needed(0.05 / m, power) / mean_needed(0.05, power)
        ),
        "You compared the critical values alone, which keeps a power of only 50%.": (
            lambda m: (mean_needed(0.05 / m, 50) / mean_needed(0.05, 50)) ** 2
        ),
        "You used two-sided critical values. These tests are one-sided.": never_passes(
            lambda m, power: (mean_needed(0.025 / m, power) / mean_needed(0.025, power)) ** 2
        ),
        "You subtracted the power's quantile. The mean must lie *above* the critical value.": (
            lambda m, power: (
                (mean_needed(0.05 / m, 100 - power) / mean_needed(0.05, 100 - power)) ** 2
            )
        ),
        "The level is divided by that factor, but the sample need not grow nearly so much.": (
            lambda m: m
        ),
        r"You took the square root of the ratio of the means. They grow as $\sqrt n$, so "
        r"square it.": (
            lambda m, power: (mean_needed(0.05 / m, power) / mean_needed(0.05, power)) ** 0.5
        ),
        "That is the new number of volunteers. Divide it by <<n>> to get the factor.": (
            lambda n, m, power: np.ceil(
                n * (mean_needed(0.05 / m, power) / mean_needed(0.05, power)) ** 2
            )
        ),
        "That is the ratio of the critical values. Add the power's quantile to each, and "
        "square the ratio.": (lambda m: mean_needed(0.05 / m, 50) / mean_needed(0.05, 50)),
        "You took the square root of the number of tests. Work from the two critical values.": (
            lambda m: m**0.5
        ),
        "That is the square of the mean that is needed now. Divide by the square of the mean "
        "that was needed before.": (lambda m, power: mean_needed(0.05 / m, power) ** 2),
    },
)
def growth(m: int, power: float) -> Numbers:
    r"""For a power of <<power>>%, the statistic's mean must lie <<extra>> above the critical value,
    because <<power>>% of $N(0, 1)$ is below <<extra>>. One test has the level 0.05, and the
    critical value 1.6449. With the correction the level is $<<0.05 / m>>$, and the critical value
    is <<after - extra>>.

    $$\begin{aligned}
    \text{mean before} &= 1.6449 + <<extra>> = <<before>> \\
    \text{mean after} &= <<after - extra>> + <<extra>> = <<after>> \\
    \text{factor} &= (<<after>>/<<before>>)^2 = <<growth>>
    \end{aligned}$$

    The ratio is squared because the mean grows as $\sqrt n$. The team needs <<growth | places(1)>>
    times as many volunteers. Normal tails fall so fast that the cost grows only as the logarithm of
    the number of tests.
    """
    return (mean_needed(0.05 / m, power) / mean_needed(0.05, power)) ** 2


choosing = Exercise(
    "which-error-rate",
    lesson=13,
    optional=True,
    title="Who pays for the mistake?",
    question="""
        A laboratory screens 5,000 compounds for action against a parasite, and sends each hit
        for a cheap second test. An examinations board screens 5,000
        candidates' scripts for copying, and each hit is publicly disqualified.
    """,
    hints=[
        "In each case, what does one false discovery cost, and whom? What does a miss cost?",
        "Would a list that is 90% right be a success or a scandal?",
    ],
)
choosing.written(
    "Which error rate should each control, and what does each give up? Write three or four "
    "sentences.",
    model="""
        The laboratory should control the false discovery rate: a false hit wastes only one
        cheap test, while a miss may lose a drug, so it wants a long list that is mostly right
        and accepts some false hits. The board should control the family-wise rate, at a small
        level, because even one false accusation does grave harm to an innocent person. It gives
        up power, and some who copied will go free. Neither should test each case at 5%, which
        would raise about 250 false alarms if there were nothing to find.
    """,
)
