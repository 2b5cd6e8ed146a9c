import re
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bayesbook import (
    Beta,
    BinomialSample,
    Discrete,
    Exercise,
    Gamma,
    Normal,
    Point,
    bayes_factor,
    exercise,
    one_sided_test,
    posterior,
)
from bayesbook.exercises.question import Form, blanks
from bayesbook.exercises.reading import read_answer
from bayesbook.exercises.variants import draw_variant
from tests.exercises import samples


def statuses(definition, *answers):
    return [verdict.status for verdict in exercise(definition).check(*answers).verdicts]


@pytest.mark.parametrize(
    "answer",
    [
        *[31.96, 31.95, 31.959184, "31.96", [31.96], (31.96,), Decimal("31.96")],
        *[np.float32(31.96), np.array(31.96), Fraction(1566, 49), pd.Series([31.96], index=[7])],
    ],
)
def test_any_ordinary_spelling_of_a_number_passes(answer):
    assert exercise(samples.number).check(answer)


@pytest.mark.parametrize(
    "answer",
    [31.97, 31.94, 32, np.nan, np.inf, 10**400, 31.96j, "about 32", (31, 96), [], {31.96}, len],
    ids=lambda answer: repr(answer)[:12],
)
def test_a_near_miss_or_a_non_number_is_wrong(answer):
    assert statuses(samples.number, answer) == ["wrong"]


@pytest.mark.parametrize("answers", [(), (...,), (None,), ("",), ("...",), ([..., ...],)])
def test_a_blank_is_not_answered(answers):
    check = exercise(samples.pair).check(*answers)
    assert (check.status, bool(check)) == ("blank", False)
    assert repr(check).startswith("Not answered")


@pytest.mark.parametrize(
    "answers",
    [
        (1.25, 2.5),
        ([1.25, Fraction(5, 2)],),
        (np.array([[1.25], [2.5]]),),
        (pd.Series([1.25, 2.5], index=["low", "high"]),),
        (pd.DataFrame({"low": [1.25], "high": [2.5]}),),
        ({"low": 1.25, "high": 2.5}.values(),),
    ],
)
def test_any_ordinary_spelling_of_several_numbers_passes(answers):
    assert exercise(samples.pair).check(*answers)


def test_several_numbers_must_all_be_right_and_in_order():
    assert statuses(samples.pair, [2.5, 1.25]) == ["wrong"]
    assert "entry 2" in repr(exercise(samples.pair).check([1.25, 2.9]))
    assert "2 numbers, and you gave 3" in repr(exercise(samples.pair).check([1.25, 2.5, 3]))


def test_a_percentage_is_noticed_with_no_quantity_stated():
    assert "percentage" in repr(
        exercise(samples.asking_for("number", 0.1986, decimals=3)).check(19.86)
    )


def test_a_result_of_the_library_or_of_scipy_counts_as_its_number():
    nine_heads = BinomialSample(successes=9, trials=10)
    factor = bayes_factor(nine_heads, of=Beta(1, 1), against=Point(0.5))
    for right, result in [
        (1024 / 110, factor),
        (0.25, one_sided_test(Beta(2, 1), at_most=0.5)),
        (22 / 1024, stats.binomtest(9, 10)),
        (0.5, stats.ttest_1samp([0, 2], 0)),
    ]:
        assert exercise(samples.asking_for("number", right, decimals=3)).check(result)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("$\theta \neq 0$", r"$\theta \neq 0$"),
        ("$\frac{\alpha}{\beta} \rightarrow \bar y$", r"$\frac{\alpha}{\beta} \rightarrow \bar y$"),
        ("$$\ne^x +\nu\n$$ and $a \ne \nu$", "$$\ne^x +\nu\n$$ and " + r"$a \ne \nu$"),
        ("So $a$\nequals\tb, or $c +\nd$.", "So $a$\nequals\tb, or $c +\nd$."),
    ],
)
def test_latex_typed_without_the_r_is_restored(typed, meant):
    assert read_answer(typed, Form("written", "")).shown == meant


def test_the_blank_of_a_written_part_is_not_an_answer():
    names = {}
    exec(blanks(draw_variant(samples.essay, 0).question, 1), names)
    check = exercise(samples.essay).check(names["answer1"])
    assert check.status == "blank"
    assert "Markdown cell" in repr(check)


def test_a_right_answer_is_not_buried_in_its_working():
    check = exercise(samples.trout).check(3.06, ..., ...)
    assert repr(check).startswith("(a) ✓ Right.\n(b)")
    assert re.search(r"<details>.*49/16.*</details>", check._repr_markdown_(), re.DOTALL)


def test_a_letter_passes_in_either_case_and_a_wrong_one_gets_its_remark():
    q = exercise(samples.choice)
    assert all(q.check(letter) for letter in ["B", "b", " (b) ", "B."])
    assert "Not three." in repr(q.check("c"))
    assert all('"A" to "C"' in repr(q.check(answer)) for answer in ["D", "AB", 2])


@pytest.mark.parametrize(
    ("family", "right", "wrong"),
    [
        ("normal", Normal(mean=0.504, sd=0.25), Normal(mean=0.5, sd=0.0625)),
        ("normal", stats.norm(0.5, 0.25), stats.beta(1.5, 1.5)),  # the same mean and sd
        ("normal", stats.Normal(mu=0.5, sigma=0.25), stats.Normal(mu=0.5, sigma=0.5)),
        ("normal", 0.25 * stats.Normal() + 0.5, stats.Uniform(a=0.067, b=0.933)),
        ("gamma", Gamma(shape=7, rate=2), Gamma(shape=7, rate=0.5)),
        ("gamma", stats.gamma(7, scale=0.5), stats.gamma(7, scale=2)),
        ("t", 0.39 * stats.make_distribution(stats.t)(df=9) + 1.58, stats.logistic(1.58, 0.24)),
        ("beta", stats.beta(22, 8), Beta(8, 22)),
        ("beta", posterior(Beta(2, 1), BinomialSample(successes=20, trials=27)), (22, 8)),
        ("t", stats.t(9, 1.58, 0.39), Normal(mean=1.58, sd=0.39)),
        ("t", stats.t(df=9, loc=1.58, scale=0.39), stats.t(df=10, loc=1.58, scale=0.39)),
        ("variance", stats.invgamma(2, scale=6), stats.invgamma(4, scale=3)),
        ("discrete", Discrete([2, 1], weights=[0.75, 0.25]), Discrete([2, 1], weights=[1, 3])),
    ],
)
def test_a_distribution_is_judged_by_what_it_is_not_by_how_it_was_made(family, right, wrong):
    q = exercise(samples.distributions[family])
    assert (q.check(right).status, q.check(wrong).status) == ("right", "wrong")


def test_a_function_is_tried_on_unseen_inputs():
    def emptying(values, sigma):
        values[:] = np.nan
        return sigma * len(values) ** -0.5

    q = exercise(samples.function)
    assert "should return 3." in repr(q)
    assert q.check(emptying)
    assert q.check(lambda y, sd: sd / len(y) ** 0.5)
    assert "wrong result for values=[" in repr(q.check(lambda values, sigma: 3))
    assert "root of n" in repr(q.check(lambda values, sigma: sigma / len(values)))
    assert q.check(lambda values, sigma: ...).status == "blank"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda values, sigma: 1 / 0, "ZeroDivisionError"),
        (lambda values: 1, "TypeError"),
        (lambda values, sigma: None, "returned nothing"),
        (lambda values, sigma: sys.exit(), "SystemExit"),
        (lambda values, sigma: np.nan, "nan"),
        (3.0, "no brackets"),
    ],
)
def test_a_broken_function_is_explained(answer, said):
    check = exercise(samples.function).check(answer)
    assert check.status == "wrong"
    assert said in repr(check)


def test_the_model_answer_shows_only_once_something_is_written():
    q = exercise(samples.essay)
    assert "precisions add" not in repr(q.check(...))
    assert "precisions add" in repr(q.check("My go."))


def test_parts_accept_every_method_and_rounded_working():
    assert statuses(samples.trout, 49 / 16, 4 / 7, [30.88, 33.12]) == ["right"] * 3
    assert statuses(samples.trout, 3.06, 0.5717, [30.86, 33.14]) == ["right"] * 3
    assert statuses(samples.trout, 3.06, 0.5720, [30.84, 33.16]) == ["right", "wrong", "wrong"]


def test_a_known_mistake_costs_only_its_own_part():
    check = exercise(samples.trout).check(3.25, 0.5547, [30.91, 33.09])
    assert [v.status for v in check.verdicts] == ["wrong", "carried", "carried"]
    assert "4 is an sd." in repr(check)
    assert "follows rightly from your answer to (a)" in repr(check)
    assert not check
    assert statuses(samples.trout, 3.25, 0.3077, [31.40, 32.60]) == ["wrong", "wrong", "carried"]


def test_a_carried_answer_needs_the_mistake_that_it_follows():
    assert statuses(samples.trout, 3.06, 0.5547) == ["right", "wrong", "blank"]
    assert statuses(samples.trout, ..., 0.5547) == ["blank", "wrong", "blank"]


def test_a_mistake_that_was_not_carried_does_not_excuse_a_later_one():
    chain = Exercise("chain", title="Chain", question="A question.")

    @chain.number("First?", exact=True, mistakes={"One too many.": lambda: 11})
    def first():
        return 10

    @chain.number("Twice that?", exact=True)
    def second(first):
        return 2 * first

    @chain.number("And 5 more?", exact=True, mistakes={"Not 7.": lambda second: second + 7})
    def third(second):
        return second + 5

    assert statuses(chain, 11, 22, 27) == ["wrong", "carried", "carried"]
    assert statuses(chain, 11, 20, 27) == ["wrong", "right", "wrong"]


anything = st.recursive(
    st.none() | st.floats() | st.integers() | st.text() | st.binary() | st.complex_numbers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)


@given(anything)
def test_check_never_raises(answer):
    for definition in [samples.trout, samples.function, *samples.distributions.values()]:
        assert not exercise(definition).check(answer)


def test_a_students_text_stays_text():
    markdown = exercise(samples.number).check("<img src=x> $a$ *b*")._repr_markdown_()
    assert not any(raw in markdown for raw in ["<img", "$a$", "*b*"])


def test_hints_come_one_at_a_time():
    q = exercise(samples.trout)
    assert "Second" not in repr(q.hint())
    assert all("Second hint" in repr(q.hint()) for _ in range(2))
