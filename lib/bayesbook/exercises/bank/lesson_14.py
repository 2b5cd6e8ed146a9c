"""Lesson 14: the Benjamini–Hochberg procedure, its adjusted p-values and its guarantee."""

import functools

import numpy as np
import scipy

from bayesbook import Exercise, Normal, between, discoveries
from bayesbook.exercises import never_passes, varied
from bayesbook.inference.checks import Array, Numbers


def _with_a_gap(rng: np.random.Generator, q: float) -> Numbers:
    """Ten p-values, of which one is over the line and yet is rejected."""
    count = rng.integers(4, 8)
    gap = rng.integers(1, count - 1)
    heights = np.arange(1, 11) - rng.uniform(0.1, 0.6, 10)
    heights[gap] = gap + 1 + rng.uniform(0.1, 0.3)
    heights[count] = count + 1 + rng.uniform(0.2, 0.9)
    p = heights * q / 10
    p[count + 1 :] = rng.uniform(0.15, 0.95, 9 - count)
    return rng.permutation(p.round(4))


fertilisers = Exercise(
    "ten-fertilisers",
    lesson=14,
    title="Ten fertilisers, by hand",
    question="""
        A grower tests ten fertilisers, each against untreated plots of its own. The p-values
        are <<p>>. Apply the Benjamini–Hochberg procedure at level $q = <<q>>$, on paper.
    """,
    numbers={"q": [0.05, 0.1], "p": _with_a_gap},
    hints=[
        "Sort the p-values, and write the line under them: <<q / 10>>, <<2 * q / 10>>, and so on.",
        "Start from the largest p-value and work down. The first that is on or under its line "
        "is rejected, with all the smaller ones. For (b), null p-values are uniform, so a share "
        "$u$ of them fall below $u$.",
    ],
)


def _under(p: Array, q: float) -> Numbers:
    return np.sort(p) <= q * np.arange(1, len(p) + 1) / len(p)


@fertilisers.number(
    "How many discoveries are there?",
    exact=True,
    may_equal_given=True,
    quantity="other",
    working=lambda p, q: {"ranked": np.sort(p), "under": _under(p, q)},
    mistakes={
        "You stopped at the first p-value over the line. Look for the last one under it.": (
            lambda p, q: np.argmin(_under(p, q))
        ),
        "You are one short. Every p-value up to and including the last one under the line is "
        "rejected, even one that is itself over the line.": lambda p, q: _under(p, q).sum(),
        "You compared every p-value with $q$ itself, which is no correction at all.": (
            lambda p, q: np.sum(p <= q)
        ),
        "That is Bonferroni's count. Here the line rises with the rank: it is $iq/m$.": (
            lambda p, q: np.sum(p <= q / 10)
        ),
    },
)
def discovery_count(p: Array, q: float) -> int:
    r"""Sort the p-values. The line at rank $i$ is $iq/m = i \times <<q / 10>>$.

    | Rank | p-value | Line | Side |
    | --: | --: | --: | :-- |
    <% for x in ranked -%>
    | <<loop.index>> | <<x | places(4)>> | <<(loop.index * q / 10) | places(3)>> | <<
    "under" if under[loop.index0] else "over">> |
    <% endfor %>
    Rank <<discovery_count>> is the *last* one under the line, so there are <<discovery_count>>
    discoveries. One of them is over the line itself, and is rejected with the rest.
    """
    ranks = np.arange(1, 11)
    return int(ranks[np.sort(p) <= ranks * q / 10].max())


@fertilisers.number(
    "If all ten fertilisers were useless, how many p-values would you expect at or below the "
    "largest one rejected? Divide that by the number of discoveries, and give this estimate of "
    "the list's false share.",
    decimals=4,
    may_equal_given=True,
    quantity="probability",
    working=lambda p, discovery_count: {"cutoff": np.sort(p)[discovery_count - 1]},
    mistakes={
        "That is the number of discoveries that luck would give. Divide by the number made.": (
            lambda p, discovery_count: 10 * np.sort(p)[discovery_count - 1]
        ),
        "That is the level $q$. The estimate uses the largest p-value rejected, not the line.": (
            lambda q: q
        ),
        "That is the largest p-value rejected. Multiply by the ten tests, and divide by "
        "the discoveries.": (lambda p, discovery_count: np.sort(p)[discovery_count - 1]),
        "You left out the number of tests. Ten nulls give $10u$ p-values at or below $u$.": (
            lambda p, discovery_count: np.sort(p)[discovery_count - 1] / discovery_count
        ),
        "You used $q$ as the threshold. Use the largest p-value that was rejected.": (
            lambda q, discovery_count: 10 * q / discovery_count
        ),
        "You used the first p-value that was *not* rejected. Use the last one that was.": (
            lambda p, discovery_count: 10 * np.sort(p)[discovery_count] / discovery_count
        ),
        "You counted only the fertilisers that were not rejected. Suppose that all ten "
        "are useless.": (
            lambda p, discovery_count: (10 / discovery_count - 1) * np.sort(p)[discovery_count - 1]
        ),
        "You divided the other way round. The number that luck would give goes on top.": (
            lambda p, discovery_count: discovery_count / (10 * np.sort(p)[discovery_count - 1])
        ),
    },
)
def false_share(p: Array, discovery_count: int) -> Numbers:
    r"""The largest p-value rejected is $u = <<cutoff>>$. Null p-values are uniform, so ten of them
    would put $10u$ at or below $u$, on average.

    $$\begin{aligned}
    \frac{m\,u}{R} &= \frac{10 \times <<cutoff>>}{<<discovery_count>>} \\
    &= <<false_share>>
    \end{aligned}$$

    The estimated false share is <<false_share | places(4)>>. It is at most $q = <<q>>$, and for
    any longer list it would not be. It is only an estimate: the true share in this list is unknown.
    """
    cutoff = np.sort(p)[discovery_count - 1]
    return 10 * cutoff / discovery_count


def _ending_on_the_line(rng: np.random.Generator, m: int, q: float) -> Numbers:
    """The smallest p-values: some under the line, two over it, one on it and one more over."""
    under = rng.integers(1, 13)
    heights = np.arange(1, under + 1) - rng.uniform(0.2, 0.8, under)
    return (np.append(heights, under + np.array([2.3, 2.6, 3, 4.5])) * q / m).round(5)


RIGHT_CODE = [
    "ranks = np.arange(1, len(p) + 1)",
    "line = ranks * q / len(p)",
    "passing = ranks[np.sort(p) <= line]",
    "return max(passing, default=0)",
]
_WRONG_CODE = [
    "ranks = np.arange(len(p))",
    "line = q / (len(p) - ranks + 1)",
    "passing = ranks[np.sort(p) < line]",
    "return len(passing)",
]


def _code(_slip: int) -> list[str]:
    return [*RIGHT_CODE[: _slip - 1], _WRONG_CODE[_slip - 1], *RIGHT_CODE[_slip:]]


review = Exercise(
    "bh-code-review",
    lesson=14,
    optional=True,
    title="A code review",
    question="""
        A colleague's function is meant to count the Benjamini–Hochberg discoveries.

        ```python
        def count(p, q):
            <<code[0].ljust(37)>># line 1
            <<code[1].ljust(37)>># line 2
            <<code[2].ljust(37)>># line 3
            <<code[3].ljust(37)>># line 4
        ```

        You try it at $q = <<q>>$ on a family of <<m>> tests. The smallest p-values are
        <<smallest>>, and all the others are above <<q>>.
    """,
    numbers={
        "m": [20, 25, 40, 50],
        "q": [0.05, 0.1],
        "smallest": _ending_on_the_line,
        "_slip": varied([3, 1, 2, 4]),
        "code": _code,
    },
    hints=[
        "Compare each line of code with the three steps of the procedure. For (b), the "
        "line rises by <<q / m>> at each rank.",
        "One p-value is neither over the line nor under it. What should happen to it, and to "
        "those before it?",
    ],
)


@review.choice(
    "Which line departs from the procedure? Ignore the computer's rounding errors.",
    ordered=True,
    options={
        "Line 1": "The ranks do run from 1 to $m$, and `np.arange` leaves out its upper end.",
        "Line 2": "The line at rank $i$ is $iq/m$, just as it is written.",
        "Line 3": "The p-values are sorted, and one on the line passes, as it should.",
        "Line 4": "The count is the largest passing rank, or 0 if none passes, as written.",
    },
)
def line_at_fault(code: list[str]) -> str:
    """<% if line_at_fault == "A" %>`np.arange(len(p))` starts from 0, but the smallest p-value has
    rank 1. So every p-value is compared with a line that is one step too low.
    <% elif line_at_fault == "B" %>These are Holm's thresholds, $q/(m - i + 1)$. The
    Benjamini–Hochberg line is $iq/m$.
    <% elif line_at_fault == "C" %>With `<`, a p-value that is exactly on the line does not pass.
    It needs `<=`, and in practice a tiny allowance for rounding: `line * (1 + 1e-12)`.
    <% else %>`len(passing)` counts only the p-values on or under the line. Every p-value before
    the last of those is rejected too, so the count is the *largest* passing rank.
    <% endif %>
    """
    is_wrong = [line not in RIGHT_CODE for line in code]
    return "ABCD"[is_wrong.index(True)]


@review.number(
    "How many discoveries should there be?",
    exact=True,
    may_equal_given=True,
    quantity="other",
    mistakes={
        "You lost the p-value that is exactly on the line, and two more with it. Either `<` or "
        "floating-point rounding can do that.": lambda smallest: len(smallest) - 4,
        "The two p-values over the line come before one that passes, so they count too.": (
            lambda smallest: len(smallest) - 3
        ),
        "The last p-value listed is over the line. Did you use all <<m>> tests as $m$?": (
            lambda smallest: len(smallest)
        ),
        "You found the last p-value that passes, but did not count it. It is rejected too.": (
            lambda smallest: len(smallest) - 2
        ),
        "That is the count for Bonferroni's threshold, $q/m$. Here the line rises with the rank.": (
            lambda smallest, m, q: np.sum(smallest <= q / m) if len(smallest) > 5 else None
        ),
    },
)
def right_count(smallest: Array, m: int, q: float) -> Numbers:
    r"""The family has $m = <<m>>$ tests, so the line at rank $i$ is $i \times <<q / m>>$. The
    p-values above <<q>> cannot be under it. Work down from the largest one listed.

    | Rank | p-value | Line | Side |
    | --: | --: | --: | :-- |
    | <<right_count + 1>> | <<smallest[-1]>> | <<(right_count + 1) * q / m>> | over |
    | <<right_count>> | <<smallest[-2]>> | <<right_count * q / m>> | on the line |

    A p-value on the line passes, so there are <<right_count>> discoveries. They include the two
    just before it, which are over the line.
    """
    return discoveries(smallest, level=q, m=m).count


adjusting = Exercise(
    "adjust-five-p-values",
    lesson=14,
    title="The column that the journal wants",
    question="""
        A psychologist compares two groups on five tasks, and gets the p-values <<p>>. The
        journal asks for a column of Benjamini–Hochberg adjusted p-values. Work them out by hand.
    """,
    numbers={
        "p": lambda rng: rng.permutation(
            rng.uniform([0.001, 0.022, 0.029, 0.06, 0.2], [0.008, 0.028, 0.033, 0.14, 0.8]).round(3)
        ),
    },
    hints=[
        "Sort them, and multiply the $i$th by $5/i$.",
        "Going from the largest down, never let a value exceed the one after it. Then put each "
        "result back in its task's place.",
    ],
)


def _own_slopes(p: Array) -> Numbers:
    return len(p) * p / (p.argsort().argsort() + 1)


@adjusting.several(
    "Give the adjusted p-values, in the order of the tasks.",
    decimals=3,
    quantity="probability",
    mistakes={
        "You stopped at $mp/i$. A test is also rejected when a later one is, so take the "
        "minimum over its own rank and all later ranks.": _own_slopes,
        "You mended the order by raising the later value, as Holm does. Lower the earlier one.": (
            lambda p: np.maximum.accumulate(_own_slopes(np.sort(p)))[p.argsort().argsort()]
        ),
        "The values are right, but sorted. Put each back beside its own task.": (
            lambda p: np.sort(discoveries(p).adjusted)
        ),
        "Those are Bonferroni's values. Divide each $mp$ by the rank of its p-value.": (
            lambda p: np.minimum(5 * p, 1)
        ),
        "You multiplied by $m$ only. Divide each $mp$ by the rank of its p-value.": (
            lambda p: 5 * p if p.max() > 0.21 else None
        ),
        "Those are Holm's values. Multiply the $i$th smallest by $m/i$, not by $m - i + 1$.": (
            lambda p: discoveries(p, method="holm").adjusted
        ),
        "You used each task's position as its rank. Sort first: the smallest p-value has rank 1.": (
            lambda p: 5 * p / np.arange(1, 6)
        ),
        "You multiplied by $i/m$. The factor is $m/i$: an adjusted p-value is never the smaller.": (
            lambda p: p**2 / _own_slopes(p)
        ),
        "You ranked from the largest p-value. The smallest has rank 1.": (
            lambda p: 5 * p / (5 - p.argsort().argsort())
        ),
        "You stopped at $mp/i$, in sorted order. Take the minimum over each rank and the "
        "later ones, and put each back beside its task.": (lambda p: _own_slopes(np.sort(p))),
        "Those are the heights of the line at 5%. An adjusted p-value starts from $mp/i$.": (
            lambda p: 0.05 * p / _own_slopes(p)
        ),
        "You divided each p-value by its rank, but did not multiply by the five tests.": (
            lambda p: _own_slopes(p) / 5
        ),
        "You multiplied each p-value by its rank. The factor is $m/i$.": (
            lambda p: 5 * p**2 / _own_slopes(p)
        ),
    },
)
def adjusted_column(p: Array) -> Numbers:
    r"""Sort the p-values, and find $m\,p_{(i)}/i$ for each. Then go up from the bottom row. Each
    adjusted value is the smallest of the values in its own row and the rows below.

    | Rank $i$ | p-value | $5p/i$ | Adjusted |
    | --: | --: | --: | --: |
    <% for k in p.argsort() -%>
    | <<loop.index>> | <<p[k] | places(3)>> | <<(5 * p[k] / loop.index) | places(4)>> | <<
    adjusted_column[k] | places(4)>> |
    <% endfor %>
    Ranks 2 and 3 tie, because a rising line reaches the third point first. In the order of the
    tasks, the adjusted p-values are <<adjusted_column | places(3)>>.
    """
    order = np.argsort(p)
    slopes = 5 * p[order] / np.arange(1, 6)
    adjusted = np.empty(5)
    adjusted[order] = np.minimum.accumulate(slopes[::-1])[::-1]
    return adjusted


shortlist = Exercise(
    "level-for-a-shortlist",
    lesson=14,
    optional=True,
    title="The procedure in reverse",
    question="""
        A laboratory has the money to follow up $k$ leads, and a p-value for every candidate,
        in no particular order. It asks how high a Benjamini–Hochberg level would be needed to
        supply that many.
    """,
    hints=[
        "Picture the line tilting upwards. Which points would give at least $k$ discoveries if "
        "the line touched them?",
        "The point of rank $j$ is touched at $q = m p_{(j)}/j$, and any rank from $k$ on will "
        "do. Python counts from 0.",
    ],
)


@shortlist.function(
    "Write a function that returns the smallest level $q$ that gives at least `k` discoveries.",
    decimals=4,
    example={"p": [0.5, 0.03, 0.001, 0.033], "k": 2},
    inputs={
        "p": lambda rng: (rng.uniform(0.1, 0.9, rng.integers(6, 12)) ** 3).round(4),
        "k": range(1, 6),
    },
    edge_cases=[{"p": [0.04, 0.03, 0.035], "k": 1}, {"p": [0.2, 0.01, 0.6], "k": 3}],
    quantity="probability",
    working=lambda p: {"ranked": np.sort(p)},
    mistakes={
        "You looked only at rank $k$. The line may touch a later point first.": (
            lambda p, k: len(p) * np.sort(p)[k - 1] / k
        ),
        "That is the $k$th smallest p-value, not the slope of the line that would reject it.": (
            lambda p, k: np.sort(p)[k - 1]
        ),
        "You took the minimum over all the ranks. A rank below $k$ gives too few discoveries.": (
            lambda p, k: _own_slopes(p).min()
        ),
        "You started one rank too late. Python counts from 0, so rank $k$ has the index `k - 1`.": (
            lambda p, k: _own_slopes(np.sort(p))[min(k, len(p) - 1) :].min()
        ),
        "Sort the p-values before you give them ranks.": (
            lambda p, k: (len(p) * p / np.arange(1, len(p) + 1))[k - 1 :].min()
        ),
        "You took the largest value up to rank $k$. Earlier points need not be under the line.": (
            lambda p, k: _own_slopes(np.sort(p))[:k].max()
        ),
        "That is the adjusted p-value of the $k$th test as given. Take the $k$th *smallest*.": (
            lambda p, k: discoveries(p).adjusted[k - 1]
        ),
        "You took the $k$th smallest value of $mp/i$. Take the minimum over the *ranks* "
        "from $k$ on.": (lambda p, k: np.sort(_own_slopes(p))[k - 1]),
    },
)
def level_needed(p: Array, k: int) -> Numbers:
    r"""The line touches the point of rank $j$ when $q = m\,p_{(j)}/j$, and that gives at least $j$
    discoveries. Any rank from $k$ on will do, so

    $$q = \min_{j \ge k}\; \frac{m\,p_{(j)}}{j}.$$

    In the example $m = <<len(p)>>$ and $k = <<k>>$.

    <% for j in range(k, len(p) + 1) -%>
    - Rank <<j>> gives $<<len(p)>> \times <<ranked[j - 1]>>/<<j>> = <<len(p) * ranked[j - 1] / j>>$.
    <% endfor %>
    The smallest is <<result>>. This is the $k$th smallest adjusted p-value. It only describes the
    list: the guarantee on the FDR is for a level that was fixed before the p-values were seen.
    """
    slopes = len(p) * np.sort(p) / np.arange(1, len(p) + 1)
    return slopes[k - 1 :].min()


padding = Exercise(
    "padding-the-family",
    lesson=14,
    optional=True,
    title="How to cheat, so that you can spot it",
    question="""
        A researcher makes <<m>> tests. His best p-value is <<best>> and the others are all
        above <<q>>, so Benjamini–Hochberg at $q = <<q>>$ finds nothing. He then pads the family
        with tests of the obvious (adults are taller than toddlers, and so on), each with a
        p-value of practically 0.
    """,
    numbers={"m": range(12, 41), "best": between(0.011, 0.034, 0.001), "q": 0.05},
    # Keep clear of a whole number, where the p-value would be exactly on the line.
    require=lambda m, best, q: 0.1 < (m * best - q) / (q - best) % 1 < 0.9,
    hints=[
        "With $k$ obvious tests added, what is the rank of his result, and how large is the "
        "family? You can also experiment with `discoveries`.",
        r"He needs $<<best>> \le <<q>>\,(k + 1)/(<<m>> + k)$. Solve for $k$.",
    ],
)


@padding.number(
    "What is the smallest number of obvious tests that turns his best result into a discovery?",
    exact=True,
    quantity="count",
    mistakes={
        "The added tests raise his rank, but they also enlarge the family. Add them to $m$.": (
            lambda m, best, q: np.ceil(m * best / q - 1 - 1e-9)
        ),
        "That is one too few, and leaves him just over the line. Round up.": (
            lambda m, best, q: np.floor((m * best - q) / (q - best))
        ),
        "His result comes after the $k$ added tests, so its rank is $k + 1$ and not $k$.": (
            lambda m, best, q: np.ceil(m * best / (q - best) - 1e-9)
        ),
        "You kept $m$ fixed and gave his result the rank $k$. The rank is $k + 1$, among "
        "$m + k$ tests.": (lambda m, best, q: np.ceil(m * best / q - 1e-9)),
        "That is the bound on $k$. Tests come in whole numbers, so round it up.": (
            lambda m, best, q: round((m * best - q) / (q - best), 2)
        ),
        "That is the size of the whole padded family. Count only the added tests.": (
            lambda m, best, q: m + np.ceil((m * best - q) / (q - best))
        ),
    },
)
def tests_to_add(m: int, best: float, q: float) -> int:
    r"""With $k$ obvious tests added, the family has $<<m>> + k$ tests, and his result has rank
    $k + 1$. It must be on or under the line.

    $$\begin{aligned}
    <<best>> &\le <<q>> \times \frac{k + 1}{<<m>> + k} \\[6pt]
    <<m * best>> + <<best>>\,k &\le <<q>>\,k + <<q>> \\
    k &\ge \frac{<<m * best - q>>}{<<q - best>>} = <<(m * best - q) / (q - best)>>
    \end{aligned}$$

    Round up: he needs <<tests_to_add>> obvious tests. The padded list really is mostly true. But
    its one interesting entry has no more support than before. This is why a family must be fixed in
    advance.
    """
    return int(np.ceil((m * best - q) / (q - best)))


novelty = Exercise(
    "just-the-new-genes",
    lesson=14,
    title="Only the new ones",
    question="""
        A paper finds 400 genes by Benjamini–Hochberg at $q = 0.05$. Of these, 370 were already
        well known and have minute p-values. The other 30 are new, and lie just under the
        cutoff. The abstract says: "We report 30 new genes, with a false discovery rate of 5%."
    """,
    hints=[
        "If 5% of a list of 400 were false, how many entries would that be?",
        "Where in the list are those entries most likely to be?",
    ],
)
novelty.written(
    "Explain in three or four sentences what is wrong, and what the authors could have done.",
    model="""
        The 5% is an average over repeated studies, and it is about the whole list. If this list
        were 5% false it would hold 20 false entries, and it may hold more or fewer. The 370
        known genes are almost surely real, so any false entries will be among the new 30, and 20
        would be two thirds of them. The authors could have set the known genes aside in advance
        and run the procedure on the rest, or confirmed the 30 with fresh data.
    """,
)


any_false = Exercise(
    "any-false-under-bh",
    lesson=14,
    optional=True,
    title="What the procedure does not promise",
    question="""
        A factory makes <<m>> independent one-sided z-tests, one on each of its machines. For
        the <<faulty>> machines that are out of adjustment the statistic is $N(<<effect>>, 1)$,
        and for the rest it is $N(0, 1)$. It stops the machines that Benjamini–Hochberg picks
        out at $q = <<q>>$.
    """,
    numbers={
        "m": range(14, 21),
        "faulty": range(4, 8),
        "effect": [2.5, 3, 3.5],
        "q": [0.1, 0.15, 0.2],
    },
    hints=[
        "For (a), how many of the nulls are true? For (b), make an array of statistics with one "
        "row per inspection; `Normal(mean=0, sd=1).sf(z)` turns it into p-values.",
        "`discoveries(p, level=...).rejected` treats each row as a family. Keep the columns of "
        "the sound machines, and use `.any(axis=1)`.",
    ],
)


@any_false.number(
    "Find the false discovery rate from theory, without simulating.",
    decimals=3,
    quantity="probability",
    mistakes={
        "That is the upper bound. The exact rate allows for the share of nulls that are true.": (
            lambda q: q
        ),
        "$m_0$ counts the true nulls, which are the sound machines, not the faulty ones.": (
            lambda m, faulty, q: q * faulty / m
        ),
        "That is the share of the machines that are sound. Multiply it by $q$.": (
            lambda m, faulty: (m - faulty) / m
        ),
        "You multiplied by $m/m_0$. The rate is $q\\,m_0/m$, which is never above $q$.": (
            lambda m, faulty, q: q * m / (m - faulty)
        ),
        "That is $q\\,m_0$. Divide by the number of tests.": lambda m, faulty, q: q * (m - faulty),
        "That is what one true null adds to the rate. There are <<m - faulty>> of them.": (
            lambda m, q: q / m
        ),
        "You used the level 0.05. The factory's level is <<q>>.": lambda m, faulty: (
            0.05 * (m - faulty) / m
        ),
    },
)
def exact_fdr(m: int, faulty: int, q: float) -> float:
    r"""The true nulls are the sound machines: $m_0 = <<m>> - <<faulty>> = <<m - faulty>>$. The
    tests are independent, so the theorem applies.

    $$\text{FDR} = \frac{m_0}{m}\,q = \frac{<<m - faulty>>}{<<m>>} \times <<q>> = <<exact_fdr>>$$

    On average over inspections, <<(100 * exact_fdr) | places(1)>>% of the stopped machines are
    sound. The size of the faults does not matter.
    """
    return q * (m - faulty) / m


def simulate_inspections(m: int, faulty: int, effect: float, q: float) -> Numbers:
    z = np.random.default_rng(1).standard_normal((50_000, m))
    z[:, :faulty] += effect
    rejected = discoveries(Normal(mean=0, sd=1).sf(z), level=q).rejected
    return rejected[:, faulty:].any(axis=1).mean()


@functools.cache
def _mean_false(m: int, faulty: int, effect: float, q: float) -> float:
    z = np.random.default_rng(1).standard_normal((4000, m)) + effect * (np.arange(m) < faulty)
    rejected = discoveries(Normal(mean=0, sd=1).sf(z), level=q).rejected
    return float(rejected[:, faulty:].sum(axis=1).mean())


@functools.cache
def _any_false(nulls: int, reals: int, effect: float, q: float) -> float:
    """P(V ≥ 1), exactly. Step down the line, and follow how many of each kind are under it."""
    standard, m = Normal(mean=0, sd=1), nulls + reals
    v, s = np.arange(nulls + 1), np.arange(reals + 1)
    running = np.outer(v == nulls, s == reals).astype(float)  # P(V = v, S = s, not yet stopped)
    last_line, last_power, none_false = 1.0, 1.0, 0.0
    for rank in range(m, 0, -1):
        line = rank * q / m
        power = standard.sf(standard.isf(line) - effect)
        nulls_kept = scipy.stats.binom.pmf(v[:, None], v, line / last_line)
        reals_kept = scipy.stats.binom.pmf(s, s[:, None], power / last_power)
        running = nulls_kept @ running @ reals_kept
        stops = v[:, None] + s >= rank
        none_false += running[0, stops[0]].sum()
        running[stops] = 0
        last_line, last_power = line, power
    return float(1 - none_false - running[0, 0])


@any_false.number(
    "Simulate at least 10,000 inspections. In what fraction is any sound machine stopped?",
    within=0.035,
    share=2,
    quantity="probability",
    simulation=simulate_inspections,
    mistakes={
        "That is near the false discovery rate. Use the Benjamini–Hochberg list, and score an "
        "inspection 1 if it has any false discovery, however many true "
        "ones it has.": lambda m, faulty, q: q * (m - faulty) / m,
        "That is what testing each machine at level $q$ gives, with no correction.": (
            lambda m, faulty, q: 1 - (1 - q) ** (m - faulty)
        ),
        "Did you run the procedure on the sound machines alone? Run it on all <<m>> together.": (
            lambda q: q
        ),
        "Did you use the level 0.05? The factory's level is <<q>>.": never_passes(
            lambda m, faulty, effect: _any_false(m - faulty, faulty, effect, 0.05)
        ),
        "Nearly every inspection stops *some* machine. Look only at the sound ones.": lambda: 1.0,
        "That is about the chance for *one* sound machine. Use `.any(axis=1)` before you "
        "average.": (lambda m, faulty, effect, q: _mean_false(m, faulty, effect, q) / (m - faulty)),
        "That is about the mean *number* of sound machines stopped. Count each inspection "
        "once at most.": (lambda m, faulty, effect, q: _mean_false(m, faulty, effect, q)),
    },
)
def sound_machine_stopped(m: int, faulty: int, effect: float, q: float) -> Numbers:
    r"""For each inspection, draw <<m>> values from $N(0, 1)$, and add <<effect>> to the first
    <<faulty>>. Turn them into one-sided p-values, and run the procedure at $q = <<q>>$. Score the
    inspection 1 if any of the other <<m - faulty>> machines is stopped, and 0 if not. Then average
    the scores.

    The exact fraction is <<sound_machine_stopped | places(3)>>, and your simulation should be near
    it. This is the family-wise error rate, and it is far above <<q>>. The procedure keeps false
    discoveries to a small share of the list, on average. It does not keep them off the list.
    """
    return _any_false(m - faulty, faulty, effect, q)


dependence = Exercise(
    "price-of-any-dependence",
    lesson=14,
    optional=True,
    title="Stricter than Bonferroni?",
    question="""
        A brain scan is tested at <<"{:,}".format(m)>> locations, whose dependence nobody
        understands. The analyst uses the Benjamini–Yekutieli procedure at $q = <<q>>$. A
        colleague uses Bonferroni's at the same level.
    """,
    # Even on a log scale, so that no one answer to (b) is a good guess.
    numbers={"m": lambda rng: 50 * round(10 ** rng.uniform(0.4, 3.3)), "q": [0.05, 0.1]},
    hints=[
        r"The procedure divides $q$ by $1 + \frac12 + \dots + \frac1m$. Let NumPy add it up.",
        "For (b), compare the line at rank $i$, which is $i/m$ times your answer to (a), with "
        "Bonferroni's $q/m$.",
    ],
)


@dependence.number(
    "At what level would Benjamini–Hochberg give the same discoveries as the analyst gets?",
    digits=3,
    quantity="probability",
    mistakes={
        r"The sum is about $\log m + 0.577$, and $\log m$ alone is too rough.": (
            lambda m, q: q / np.log(m)
        ),
        "You multiplied by the sum. Allowing for any dependence makes the level smaller.": (
            lambda m, q: q * np.sum(1 / np.arange(1, m + 1))
        ),
        "That is the sum. Now divide $q$ by it.": lambda m: np.sum(1 / np.arange(1, m + 1)),
        "That is Bonferroni's threshold. Divide $q$ by the sum of $1/i$, not by $m$.": (
            lambda m, q: q / m
        ),
        "That is the height of the analyst's line at rank 1. The *level* is $m$ times as large.": (
            lambda m, q: q / m / np.sum(1 / np.arange(1, m + 1))
        ),
        "You left out the first term of the sum, which is 1.": (
            lambda m, q: q / np.sum(1 / np.arange(2, m + 1))
        ),
        "The two procedures differ. Benjamini–Yekutieli divides the level by a sum.": lambda q: q,
        r"You added up $1 + 2 + \dots + m$. The sum is of the fractions $1/i$.": (
            lambda m, q: q / (m * (m + 1) / 2)
        ),
    },
)
def working_level(m: int, q: float) -> Numbers:
    r"""The Benjamini–Yekutieli procedure is Benjamini–Hochberg with a smaller level.

    $$\begin{aligned}
    1 + \tfrac12 + \dots + \tfrac{1}{<<m>>} &= <<q / working_level>> \\
    \text{level} &= <<q>>/<<q / working_level>> \\
    &= <<working_level>>
    \end{aligned}$$

    So the level is <<working_level | sig(3)>>. The sum grows only as the logarithm of $m$.
    """
    return q / np.sum(1 / np.arange(1, m + 1))


@dependence.number(
    "What is the first rank at which the analyst's line is above the colleague's threshold?",
    exact=True,
    may_equal_given=True,
    quantity="count",
    mistakes={
        "At that rank the line is still just below Bonferroni's threshold. Round up.": (
            lambda q, working_level: np.floor(q / working_level)
        ),
        "That is where the plain Benjamini–Hochberg line passes it. Use the level "
        "from (a).": lambda: 2,
        "That is the bound on the rank. Give the first whole number above it.": (
            lambda q, working_level: round(q / working_level, 2)
        ),
        "You compared the line with $q$. The colleague's threshold is $q/m$.": (
            lambda m, q, working_level: int(m * q / working_level) + 1
        ),
    },
)
def first_easier_rank(q: float, working_level: float) -> int:
    r"""The analyst's line at rank $i$ is $i/m$ times the level from (a). The colleague's threshold
    is $q/m$. The $m$ cancels:

    $$\begin{aligned}
    i \times <<working_level>> &> <<q>> \\
    i &> <<q / working_level>>
    \end{aligned}$$

    The first such rank is <<first_easier_rank>>. With fewer effects than that to find, the analyst
    may find less than the colleague, and with a weaker guarantee.
    """
    return int(q / working_level) + 1
