"""The last sections of lessons 17 and 18, run on files as people save them."""

import ast
import re

import numpy as np
import pytest
from scipy import integrate, stats

from bayesbook.errors import InputError
from tests.figures.driving import collected
from tests.lessons.notebooks import LESSONS, SETS_EXERCISE
from tests.lessons.own_files import save_table

NUMBER = r"(-?[\d,]*\d(?:\.\d+)?)"
# For each analysis: its lesson, and the names of its table and of the groups taken from it.
MEANS, RATES = (17, "my_table", "my_groups"), (17, "my_test_table", "my_test")
COUNTS = (18, "my_table", "my_counts")


def statements(lesson, table):
    """The lesson's imports and functions, and then the analysis that starts from this table."""
    cells = [cell.source for cell in LESSONS[lesson].code_cells]
    starts = [i for i, cell in enumerate(cells) if "= bb.read_table(" in cell]
    (start,) = (i for i in starts if cells[i].startswith(f"{table} = "))
    stops = (i for i, cell in enumerate(cells) if i in starts or SETS_EXERCISE.search(cell))
    for cell in cells[: starts[0]]:
        for node in ast.parse(cell).body:
            is_function = isinstance(node, ast.FunctionDef) and not node.decorator_list
            if is_function or cell is cells[0] or cell.startswith("# Helpers"):
                yield ast.unparse(node)
    for cell in cells[start : next(i for i in stops if i > start)]:
        yield from map(ast.unparse, ast.parse(cell).body)


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    """Save a file beside the notebook, change the lines as a reader would, and run the cells."""
    monkeypatch.chdir(tmp_path)

    def run(analysis, contents, call, **settings):
        lesson, table, groups = analysis
        name = save_table(contents)
        settings |= {table: f"bb.read_table({name!r})", groups: call.replace("TABLE", table)}
        namespace = {}
        with collected():
            for code in statements(lesson, table):
                target = code.partition(" = ")[0]
                exec(
                    f"{target} = {settings.pop(target)}" if target in settings else code, namespace
                )
        assert not settings
        return " ".join(capsys.readouterr().out.split())

    return run


def csv(rows):
    return "\r\n".join(",".join(map(str, row)) for row in rows).encode("utf-8-sig")


def assert_says(text, sentence, *expected, rel=0):
    """The sentence is in the text, with each # a rounding of the next expected number."""
    found = re.search(NUMBER.join(map(re.escape, sentence.split("#"))), text)
    assert found, text
    for shown, value in zip(found.groups(), expected, strict=True):
        slack = 0.501 * 10.0 ** -len(shown.partition(".")[2]) + rel * abs(value)
        assert float(shown.replace(",", "")) == pytest.approx(value, abs=slack), text


def chance_above(first, second, margin=0):
    return integrate.quad(lambda u: first.sf(margin + second.ppf(u)), 0, 1, epsabs=1e-5)[0]


def mean_of(values):
    return stats.t(len(values) - 1, np.mean(values), stats.sem(values))


BEFORE = [151.5, 138.0, 166.5, 129.0, 144.5, 172.0, 157.0]
AFTER = [146.0, 136.5, 158.0, 127.5, 138.0, 167.5, 155.0]
PAIRED = stats.ttest_rel(AFTER, BEFORE).confidence_interval()
LONG = [["Patient", "Visit", "BP"], *([i, "before", y] for i, y in enumerate(BEFORE))]
LONG += [[i, "after", y] for i, y in enumerate(AFTER)][::-1]
LONG_CALL = 'from_rows(TABLE, group="visit", value="bp", first="after", second="before"'


def test_long_groups_are_read_past_a_title_decimal_commas_a_gap_and_loose_spelling(report):
    lines = ["Versuch 3", "", "Dünger;Höhe", "Neu;12,5", "alt;10,1", "neu ;13,9", "ALT;11,4"]
    lines += ["neu;", "alt;9,2", "Neu;11,8", "alt;12,0", "nue;50", "neu;14,4", "alt;10,6"]
    call = 'from_rows(TABLE, group="Dünger", value="höhe", first="neu", second="alt")'
    text = report(MEANS, "\r\n".join(lines).encode("cp1252"), call, my_gap_that_matters=2)

    new, old = mean_of([12.5, 13.9, 11.8, 14.4]), mean_of([10.1, 11.4, 9.2, 12.0, 10.6])
    assert "left out: 1 {'nue': 1} Empty cells, left out: 1" in text
    assert_says(text, "neu minus alt: we estimate #,", new.mean() - old.mean())
    assert_says(text, "neu has the higher mean is #%", 100 * chance_above(new, old))
    assert_says(text, "with neu higher, #%", 100 * chance_above(new, old, 2))
    assert "Caution" not in text


def test_wide_groups_may_have_different_lengths_and_a_row_of_means(report):
    rows = [["Cost ($) A", "Cost ($) B"], [31, 25], [35, 29], [28, 33], [40, None], [36, None]]
    call = 'from_columns(TABLE, first="Cost ($) B", second="Cost ($) A", paired=False)'
    text = report(MEANS, [["", *row] for row in rows] + [["Mean", 34, 29]], call)
    chance = chance_above(mean_of([31, 35, 28, 40, 36]), mean_of([25, 29, 33]))
    assert_says(text, "Cost ($) A has the higher mean is #%", 100 * chance)
    assert "does not show that the groups are equal" in text


def test_wide_pairs_stay_together_across_a_gap(report):
    rows = [
        ["id", "before", "after"],
        [0, 190, None],
        *zip(range(1, 8), BEFORE, AFTER, strict=True),
    ]
    text = report(MEANS, rows, 'from_columns(TABLE, first="after", second="before", paired=True)')
    assert "Pairs with a value missing, left out: 1" in text
    assert_says(text, "interval from # to #.", *PAIRED)


def test_long_pairs_are_matched_by_their_label_and_not_by_their_order(report):
    text = report(MEANS, csv([*LONG, [9, "before", 200]]), LONG_CALL + ', paired_by="patient")')
    assert_says(text, "interval from # to #.", *PAIRED)


def test_pairing_is_asked_about_and_never_assumed(report):
    with pytest.raises(InputError, match="paired_by='Patient'"):
        report(MEANS, csv(LONG), LONG_CALL + ")")
    assert "two independent groups" in report(MEANS, csv(LONG), LONG_CALL + ", paired_by=None)")
    wide = csv([["a", "b"], *zip(BEFORE, AFTER, strict=True)])
    call = 'from_columns(TABLE, first="a", second="b", paired='
    with pytest.raises(InputError, match="paired=True or paired=False"):
        report(MEANS, wide, call + "...)")
    assert "suggests that the rows are pairs" in report(MEANS, wide, call + "False)")


def test_a_code_for_no_value_is_pointed_out(report):
    rows = [*LONG, [8, "after", -999], [9, "after", -999]]
    text = report(MEANS, csv(rows), LONG_CALL + ", paired_by=None)")
    assert "Caution: in after, -999 is far from the rest" in text


def visitors(yes, no):
    outcomes = [("A", yes)] * 30 + [("A", no)] * 570 + [("B", yes)] * 33 + [("B", no)] * 367
    return [["visitor_id", "Page", "Bought"], *([i, *row] for i, row in enumerate(outcomes))]


VISITORS = 'from_visitors(TABLE, group="page", outcome="bought", first="B", second="A"'
TOTALS = 'from_totals(TABLE, group="page", successes="orders", trials="visits", first=2, second=1)'
DAILY = [["day", "page", "visits", "orders", "rate"], ["Mon", 1, 240, 10, "4.2%"]]
DAILY += [["Mon", 2, 160, 15, "9.4%"], ["Tue", 1, 360, 20, "5.6%"], ["Tue", 2, 240, 18, "7.5%"]]


@pytest.mark.parametrize(
    ("contents", "call"),
    [
        (csv(visitors(1, 0)), VISITORS + ")"),
        (visitors(True, False), VISITORS + ")"),
        (csv(visitors("Yes ", "NO")), VISITORS + ")"),
        (csv(visitors("paid", "left")), VISITORS + ', yes="paid", no=["left"])'),
        (visitors(1, None), VISITORS + ', empty="no")'),
        (csv([*visitors(1, 0), [5000, "B", ""]]), VISITORS + ', empty="unknown")'),
        (csv([*DAILY, ["Total", "", 1000, 63, ""]]), TOTALS),
    ],
    ids=["digits", "booleans", "words", "own words", "empty is no", "unknown", "daily totals"],
)
def test_an_ab_test_gives_one_result_however_it_was_saved(report, contents, call):
    text = report(RATES, contents, call, my_points_that_matter=1)
    new, old = stats.beta(34, 368), stats.beta(31, 571)
    assert "33 of 400" in text
    assert "30 of 600" in text
    assert_says(text, "has the higher rate is #%", 100 * chance_above(new, old))
    assert_says(text, "higher, #%;", 100 * chance_above(new, old, 0.01))
    assert "Caution" not in text


@pytest.mark.parametrize(
    ("contents", "call", "message"),
    [
        (visitors("yes", "maybe"), VISITORS + ")", r"Is \['maybe'\] yes or no"),
        (visitors("yes", ""), VISITORS + ")", 'Add empty="no" or empty="unknown"'),
        (visitors(1, 0), VISITORS.replace('"B"', '"C"') + ")", r"It has \['a', 'b'\]"),
        (DAILY, TOTALS.replace('"orders"', '"rate"'), "needs whole numbers"),
        (DAILY, TOTALS.replace('"orders"', '"sales"'), "There is no column 'sales'"),
    ],
)
def test_an_ab_test_is_not_guessed_at(report, contents, call, message):
    with pytest.raises(InputError, match=message):
        report(RATES, csv(contents), call)


def test_a_visitor_in_several_rows_is_pointed_out(report):
    rows = visitors(1, 0)
    assert "'visitor_id' repeats in 50 rows" in report(
        RATES, csv(rows + rows[1:51]), VISITORS + ")"
    )


def test_days_with_different_shares_are_not_added_in_silence(report):
    text = report(
        RATES, csv([*DAILY, ["Sat", 1, 100, 20, "20%"], ["Sat", 2, 900, 170, ""]]), TOTALS
    )
    assert "Caution: the share of trials in each group changes" in text


HOURS = [1200, 3400, 2100, 800, 2900, 1500, 4100, 2600, 1900, 3000, 2200, 1300]
STEADY = [1, 4, 3, 0, 2, 3, 6, 2, 1, 5, 2, 2]
BURSTS = [0, 21, 1, 0, 2, 14, 3, 0, 12, 1, 0, 4]
ONE_RATE = 'counts_in(TABLE, count="accidents", exposure="hours"'


def test_one_rate_uses_the_exposures_and_skips_a_month_of_closure_and_a_total(report):
    rows = [["Safety log"], [], ["Month", "Hours", "Accidents"], ["closed", 0, 0]]
    rows += [[f"M{i}", t, y] for i, (t, y) in enumerate(zip(HOURS, STEADY, strict=True))]
    rows += [["Total", sum(HOURS), sum(STEADY)]]
    text = report(COUNTS, rows, ONE_RATE + ")", my_per=1000, my_benchmark=1)

    exact = stats.gamma(1 + 31, scale=1 / 27)
    assert "no clear sign of overdispersion" in text
    assert_says(
        text, "exposure: # (95% interval # to #)", 31 / 27, *exact.interval(0.95), rel=0.002
    )
    assert_says(text, "above 1 is #%", 100 * exact.sf(1), rel=0.002)


def test_two_rates_are_compared_alike_in_long_and_wide_files(report):
    rows = list(zip(STEADY, HOURS, [3 * t for t in HOURS], strict=True))
    long = [["site", "accidents", "hours"]]
    long += [row for y, new, old in rows for row in (["New", y, new], ["Old", y + 1, old])]
    wide = [["new", "new h", "old", "old h"], *([y, new, y + 1, old] for y, new, old in rows)]
    each = 'counts_in(TABLE, count="{0}", exposure="{0} h")'.format
    ratio = stats.betaprime(1 + 31, 1 + 43, scale=3).ppf([0.5, 0.025, 0.975])
    for text in [
        report(COUNTS, csv(long), ONE_RATE + ', group="site", first="new", second="old")'),
        report(COUNTS, wide, f"{each('new')} | {each('old')}"),
    ]:
        assert_says(text, "new over old, is # (95% interval # to #)", *ratio, rel=0.003)
        assert "OVERDISPERSED" not in text
        assert "Caution" not in text


def test_overdispersion_is_noticed_and_takes_away_a_false_certainty(report):
    rows = [["site", "accidents", "hours"]]
    for site, counts in [("new", STEADY), ("old", BURSTS)]:
        rows += [[site, y, t] for y, t in zip(counts, HOURS, strict=True)]
    text = report(COUNTS, csv(rows), ONE_RATE + ', group="site", first="new", second="old")')

    shares = np.divide(HOURS, sum(HOURS))
    pearson = sum(stats.chisquare(y, sum(y) * shares).statistic for y in (STEADY, BURSTS))
    assert stats.betaprime(1 + sum(STEADY), 1 + sum(BURSTS)).cdf(1) > 0.99
    assert_says(text, "The dispersion is #.", pearson / 22)
    assert "OVERDISPERSED" in text
    assert "interval includes 1" in text


@pytest.mark.parametrize("rows", [[[0, 500]], [[0, 200], [0, 300]]])
def test_no_events_give_an_upper_limit_and_no_claim_to_have_checked(report, rows):
    text = report(COUNTS, csv([["accidents", "hours"], *rows]), ONE_RATE + ")", my_per=500)
    assert_says(text, "under #, with probability 95%", stats.expon.ppf(0.95), rel=0.01)
    assert "cannot be checked" in text


def test_an_empty_count_is_asked_about(report):
    contents = csv([["accidents", "hours"], [2, 10], ["", 30], [1, 10]])
    with pytest.raises(InputError, match='empty="zero" or empty="unknown"'):
        report(COUNTS, contents, ONE_RATE + ")")
    assert "exposure of 50" in report(COUNTS, contents, ONE_RATE + ', empty="zero")')
    assert "exposure of 20" in report(COUNTS, contents, ONE_RATE + ', empty="unknown")')


def test_separate_lists_that_were_called_pairs_are_pointed_out(report):
    rows = [["a", "b"], [31, 25], [35, 29], [28, 33], [40, None], [36, None]]
    text = report(MEANS, rows, 'from_columns(TABLE, first="a", second="b", paired=True)')
    assert "one column ends before the other" in text


def test_zeros_and_ones_are_not_taken_for_measurements(report):
    call = 'from_rows(TABLE, group="page", value="bought", first="B", second="A")'
    with pytest.raises(InputError, match="An A/B test"):
        report(MEANS, csv(visitors(1, 0)), call)


def totals(*rows):
    return csv([["page", "visits", "orders"], *rows])


def test_a_test_that_favours_neither_page_says_so(report):
    assert "cannot tell you which" in report(RATES, totals([1, 2000, 108], [2, 2000, 111]), TOTALS)
    assert "cannot tell" not in report(RATES, totals([1, 2000, 108], [2, 2000, 160]), TOTALS)


def test_a_modest_change_of_share_is_pointed_out_and_a_chance_one_is_not(report):
    ramp = totals([1, 5000, 100], [2, 5000, 100], [1, 3500, 350], [2, 6500, 650])
    assert "share of trials in each group changes" in report(RATES, ramp, TOTALS)
    quiet_day = totals([1, 500, 50], [2, 500, 50], [1, 3, 0], [2, 9, 1], [1, 0, 0], [2, 0, 0])
    assert "Caution" not in report(RATES, quiet_day, TOTALS)


SITES = ONE_RATE + ', group="site", first="new", second="old")'


def test_a_lead_that_comes_from_the_flat_prior_alone_is_shown_beside_another_prior(report):
    text = report(RATES, totals([1, 4988, 4], [2, 10, 0]), TOTALS)
    chance = chance_above(stats.beta(1, 999 + 10), stats.beta(1 + 4, 999 + 4984))
    assert_says(text, "together, the probability that 2 has the higher rate is #%", 100 * chance)

    rows = [["site", "accidents", "hours"], ["new", 0, 10], ["old", 0, 9990]]
    text = report(COUNTS, csv(rows), SITES)
    chance = 19990 / (10010 + 19990)  # that one exponential variable exceeds another
    sentence = "together, the probability that new has the higher rate is #%"
    assert_says(text, sentence, 100 * chance, rel=0.003)


def test_an_exposure_or_a_group_that_was_not_used_is_pointed_out(report):
    rows = [["month", "site", "hours", "accidents"]]
    rows += zip(range(1, 13), ["new", "old"] * 6, HOURS, STEADY, strict=True)
    text = report(COUNTS, csv(rows), 'counts_in(TABLE, count="accidents", exposure=1)')
    assert "write exposure='hours'" in text
    assert "mixes the groups in 'site'" in text
    assert "'month'" not in text
    assert "Caution: one rate" not in report(COUNTS, csv(rows), SITES)


def test_two_rates_are_compared_by_their_difference_too(report):
    rows = [["site", "accidents", "hours"], ["new", 4000, 1000], ["old", 2500, 500]]
    text = report(COUNTS, csv(rows), SITES, my_per=10)
    gap = stats.norm(40 - 50, 10 * np.hypot(4000**0.5 / 1000, 2500**0.5 / 500))
    sentence = "units of exposure is # (95% interval # to #)"
    assert_says(text, sentence, *gap.ppf([0.5, 0.025, 0.975]), rel=0.005)


def test_a_label_is_one_group_however_its_accent_is_coded(report):
    rows = [["site", "accidents", "hours"], ["Orl\u00e9ans", 12, 10], ["Orle\u0301ans", 15, 10]]
    call = ONE_RATE + ', group="site", first="orl\u00e9ans", second="Metz")'
    assert "27 events in an exposure of 20" in report(COUNTS, csv([*rows, ["Metz", 9, 5]]), call)
