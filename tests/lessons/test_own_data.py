"""Lesson 16's three analyses, run on untidy files in place of the course's data."""

import re

import numpy as np
import pytest
from scipy import stats

from bayesbook.errors import InputError
from tests.figures.driving import collected
from tests.lessons.notebooks import LESSONS, SETS_EXERCISE
from tests.lessons.own_files import save_table

YOUR_FILE = re.compile(r"^.*\n# (\w+ = \w+)\(.*# YOUR FILE$", re.MULTILINE)
NUMBER = r"(-?\d+(?:\.\d+)?(?:e-\d+)?)"
ACCIDENTS = b"month,accidents\n1,0\n2,0\n3,1\n4,0\n5,0\n6,0\n7,1\n8,0\n"
PLANTS = b"group,weight\nctrl,4.2\nctrl,5.6\nctrl,5.2\ntrt,6.3\ntrt,5.1\ntrt,5.5\n"
VISITS = b"version,bought\nA,0\nA,1\nA,0\nB,1\nB,1\nB,0\n"


def analysis(kind, arguments):
    """The lesson's shared cells and those of one analysis, with its YOUR FILE line filled in."""
    cells = [cell.source for cell in LESSONS[16].code_cells]
    starts = [i for i, cell in enumerate(cells) if YOUR_FILE.search(cell)]
    (start,) = (i for i in starts if f"\n# {kind}_column = " in cells[i])
    end = min([i for i in starts if i > start], default=len(cells))
    own = [cell for cell in cells[start:end] if not SETS_EXERCISE.search(cell)]
    code = "\n".join(cells[: starts[0]] + [cell for cell in own if ".check(" not in cell])
    return YOUR_FILE.sub(lambda line: f"{line[1]}({arguments})", code)


class Report(str):
    """What was printed, on one line. It also has the notebook's `names` and `explorers`."""


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    """Save a file beside the notebook, change the lines as a student would, and run the cells."""
    monkeypatch.chdir(tmp_path)

    def run(kind, contents, column, reading="", **settings):
        name = save_table(contents)
        code = analysis(kind, f"bb.read_table({name!r}, {reading}), {column}")
        for setting, value in settings.items():
            code, changed = re.subn(rf"(?m)^{setting} = .*", f"{setting} = {value}", code)
            assert changed == 1
        with collected() as explorers:
            exec(code, names := {})
        text = Report(" ".join(capsys.readouterr().out.split()))
        text.names, text.explorers = names, explorers
        return text

    return run


def assert_says(text, sentence, *expected):
    """The sentence is in the text, with each # a rounding of the next expected number."""
    found = re.search(NUMBER.join(map(re.escape, sentence.split("#"))), text)
    assert found, text
    for shown, value in zip(found.groups(), expected, strict=True):
        digits, _, power = shown.partition("e")
        places = len(digits.partition(".")[2]) - int(power or 0)
        assert float(shown) == pytest.approx(value, abs=0.501 * 10.0**-places)


def test_a_mean_is_read_past_a_title_decimal_commas_a_gap_and_a_total(report):
    lines = ["Messung 3", "", "Nr;Größe (cm);Notiz", "1;171,5;", "2;;krank", "3;168,2;"]
    lines += ["4; 180,1 ;", "5;175;", "6;169,9;", "Mittelwert;172,94;"]
    text = report("mean", "\r\n".join(lines).encode("cp1252"), "'größe (cm)'", mean_benchmark=170)

    test = stats.ttest_1samp([171.5, 168.2, 180.1, 175, 169.9], 170, alternative="less")
    interval = stats.ttest_1samp([171.5, 168.2, 180.1, 175, 169.9], 0).confidence_interval()
    assert "5 values of Größe (cm) (empty cells left out: 1)" in text
    assert_says(text, "estimate the mean as #.", np.mean(interval))
    assert_says(text, "it lies between # and # with probability 95%", *interval)
    assert_says(text, "exceeds 170 is #%", 100 * test.pvalue)
    assert "Caution" not in text


def test_a_code_for_no_reading_is_pointed_out(report):
    values = [*np.random.default_rng(1).normal(5, 1, 30).round(1), -999]
    text = report("mean", [["weight"], *([value] for value in values)], "'weight'")
    assert "Caution: the values are skewed or have outliers. The furthest is -999." in text


def test_a_benchmark_in_per_cent_is_questioned_when_the_cells_became_fractions(report):
    text = report("mean", b"yield\n35%\n37.2%\n36%\n39%\n33%\n", "'yield'", mean_benchmark=35)
    assert_says(text, "estimate the mean as #.", np.mean([0.35, 0.372, 0.36, 0.39, 0.33]))
    assert "Caution: the benchmark is far from the data" in text


def test_a_proportion_counts_every_spelling_and_leaves_out_the_unknown(report):
    cells = ["Yes", "no ", "Y", None, "?", True, "n", "N/A", 1, "YES", 0, "yes"]
    rows = [["Seed trial"], [], ["pot", "Germinated"], *map(list, enumerate(cells, start=1))]
    text = report("rate", rows, "'germinated'", rate_prior="Beta(2, 3)", rate_benchmark=0.3)

    belief, sceptic = stats.beta(2 + 6, 3 + 3), stats.beta(3 + 6, 7 + 3)
    assert "yes in 6 of 9 cases (unknown and left out: 3)" in text
    assert_says(text, "the true rate as #%", 100 * belief.mean())
    assert_says(text, "between #% and #%", *100 * belief.ppf([0.025, 0.975]))
    assert_says(text, "exceeds 30% is #%", 100 * belief.sf(0.3))
    assert_says(text, "would estimate #%", 100 * sceptic.mean())
    assert "Caution" not in text


def test_a_column_with_only_its_yeses_filled_in_is_questioned(report):
    text = report("rate", b"id,came\n1,y\n2,\n3,\n4,y\n", "'came'")
    assert "Caution: all the answers are alike" in text


@pytest.mark.parametrize(
    ("word", "benchmark", "message"),
    [("maybe", 0.5, r"Is \['maybe'\] yes or no"), ("no", 30, "For 30%, write 0.3")],
)
def test_a_proportion_is_not_guessed_at(report, word, benchmark, message):
    with pytest.raises(InputError, match=message):
        report("rate", f"ok\nyes\n{word}\n".encode(), "'ok'", rate_benchmark=benchmark)


@pytest.mark.parametrize(("tests_run", "family"), [(None, 6), (40, 40)])
def test_p_values_keep_their_names_across_a_gap(report, tests_run, family):
    lines = ["Sig.,compound", ".62,A", ",B", "0.002,C", '1E-05,"D, salt"', ".03,E", ".2,F", ".9,G"]
    contents = "\n".join(lines).encode("utf-8-sig")
    text = report("p", contents, "'Sig.', names='compound'", tests_run=tests_run)

    p = [0.62, 0.002, 1e-5, 0.03, 0.2, 0.9] + [1] * (family - 6)
    bh, by = (stats.false_discovery_control(p, method=method) for method in ("bh", "by"))
    assert f"Tests: {family}, with p-values from the column 'Sig.'" in text
    assert f"discoveries at the 5% level: {np.sum(bh <= 0.05)}." in text
    assert f"(Benjamini–Yekutieli) gives {np.sum(by <= 0.05)}." in text
    table = text.names["discovery_table"]
    assert table.index.tolist() == ["D, salt", "C"]
    assert table["adjusted"].tolist() == pytest.approx([bh[2], bh[1]])
    assert ("Caution: rows with no p-value: 1." in text) == (tests_run is None)


def test_p_values_without_names_are_given_none(report):
    text = report("p", b"p\n0.7\n0.001\n0.4\n", "'p'")
    assert text.names["discovery_table"].index.tolist() == [1]


def test_the_explorer_starts_at_the_readers_level(report):
    text = report("p", b"p\n0.7\n0.001\n0.4\n", "'p'", fdr_level=0.025)
    (control,) = text.explorers[-1].inputs
    assert control.start == 0.025


@pytest.mark.parametrize(
    ("kind", "contents", "column", "lesson"),
    [
        ("mean", ACCIDENTS, "'accidents'", 18),
        ("mean", ACCIDENTS, "'accidents', counts=False", 18),
        ("mean", ACCIDENTS + b"9,3\n10,\n", "'accidents'", 18),
        ("mean", b"site,crashes,years\nA,41,3.5\nB,112,8\nC,67,4\n", "'crashes'", 18),
        ("mean", PLANTS, "'weight'", 17),
        ("mean", PLANTS.replace(b"ctrl", b"1").replace(b"trt", b"2"), "'weight'", 17),
        ("mean", b"group,weight\nctrl,4.2\n,5.6\n,5.2\ntrt,6.3\n,5.1\n,5.5\n", "'weight'", 17),
        ("mean", VISITS, "'bought'", 17),
        ("rate", VISITS, "'bought'", 17),
        ("rate", b"version,visitors,bought\nA,1000,48\nB,1000,71\n", "'bought'", 17),
        ("rate", ACCIDENTS + b"9,3\n", "'accidents'", 18),
    ],
)
def test_counts_and_groups_are_sent_to_their_own_lesson(report, kind, contents, column, lesson):
    with pytest.raises(InputError, match=f"lesson {lesson}"):
        report(kind, contents, column)


def test_the_reader_may_say_that_whole_numbers_in_groups_are_one_sample_of_measurements(report):
    heights = b"class,height\na,171\na,168\na,180\nb,175\nb,170\nb,164\n"
    text = report("mean", heights, "'height', counts=False, pool=True")
    interval = stats.ttest_1samp([171, 168, 180, 175, 170, 164], 0).confidence_interval()
    assert_says(text, "it lies between # and # with probability 95%", *interval)


def test_a_column_of_similar_values_is_offered_for_comparison(report):
    text = report("mean", b"id,old,new\n1,20.5,22.1\n2,23.4,25.0\n3,,21.7\n", "'new'")
    assert re.findall(r"compare it with '(\w+)', go to lesson 17", text) == ["old"]


def test_an_interval_below_zero_is_questioned_when_no_value_is(report):
    text = report("mean", b"rain\n0\n0.2\n0\n7.5\n0.1\n", "'rain'")
    assert "Caution: the interval goes below zero" in text


def test_the_readers_own_words_replace_the_usual_ones(report):
    text = report("rate", b"test\nfail\npass\npass\npass\n", "'test', yes=['Fail'], no=['pass']")
    assert "yes in 1 of 4 cases" in text


def test_the_options_of_read_table_that_the_lesson_names_are_usable(report):
    contents = "jméno;výška\nŠárka;168,5\nJiří;180,5\nMax;174,5\n".encode("cp1250")
    text = report("mean", contents, "'výška'", "last_line=4, encoding='cp1250'")
    assert_says(text, "3 values of výška (empty cells left out: 0)")
    assert_says(text, "estimate the mean as #.", 174.5)
