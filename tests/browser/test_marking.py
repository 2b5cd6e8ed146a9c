"""The marking page, the report and the feedback, opened from disk with no network."""

import base64
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.lab import chromium_page
from tests.classroom.homework import bayesbook, read_csv
from tests.classroom.marking.classes import (
    assign_with_open_task,
    babble,
    essay,
    standing,
    with_figure,
)
from tests.classroom.submissions import write_canvas_class

IDS = [f"s{n:02}" for n in range(30)]
UNSURE = IDS[:3]  # They answered the choice in a comment.


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """30 students with 7 of 10 so far. Ana reads the essays (1 point), and Ben the plots (2)."""
    homework = assign_with_open_task(tmp_path_factory.mktemp("class"))
    works = {}
    for n, who in enumerate(IDS):
        answers = essay(f"As $k^2 > 0$, by rule {n}. {babble(n)}")
        if who in UNSURE:
            answers[3] = f"answer3 = ...\n# I am {n}0% sure that precisions add."
        works[who] = with_figure(homework.work(who, answers), rf"See $\frac{{1}}{{{n}}}$.", n)
    download, roster = write_canvas_class(homework.root, works, title="Homework 1", points=10)
    bayesbook("grade", homework.folder, download, "--roster", roster, "--markers", "ana,ben")
    return homework


@pytest.fixture
def homework(graded, tmp_path):
    return graded.copy(tmp_path)


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as page:
        yield page.context.browser


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def visit(page, homework, name):
    page.goto((homework.results / name).as_uri())


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def fill_editor(page, words, points):
    page.fill("#editor-text", words)
    page.fill("#editor-points", points)
    press(page, "Enter")


def save(page, homework):
    with page.expect_download() as download:
        press(page, "Control+s")
    path = homework.results / download.value.suggested_filename
    download.value.save_as(path)
    return path


def student_in_view(page):
    page.check("#names")
    who = page.inner_text("#who").split(" · ")[1]
    page.uncheck("#names")
    return who


def test_two_markers_take_a_class_of_30_from_assign_to_export(homework, page):
    due = dict.fromkeys(IDS, 7.0)
    visit(page, homework, "marking-ana.html")
    expect(page.locator("#work math").first).to_be_visible()
    expect(page.locator("#question")).to_contain_text("Like signs give a positive product.")
    for n in range(30):
        assert "Doe" not in page.inner_text("body")
        keys, mark = [(["a"], 1), ([".", "5"], 0.5), (["0"], 0)][n % 3]
        due[student_in_view(page)] += mark
        press(page, *keys, "Enter")
        if n == 14:
            page.reload()
    expect(page.locator("#notice")).to_contain_text("Everything is marked")
    save(page, homework)

    visit(page, homework, "marking-ben.html")
    expect(page.get_by_alt_text("figure")).not_to_have_js_property("naturalWidth", 0)
    press(page, "+")
    fill_editor(page, r"Say why $\sigma$ shrinks.", "0.5")
    commented = [student_in_view(page)]
    press(page, "Enter")
    for n in range(1, 30):
        if n % 2:
            commented.append(student_in_view(page))
        press(page, "c" if n % 2 else "a", "Enter")
    page.get_by_label("Edit: Say why").click()
    fill_editor(page, r"Say why $\sigma$ falls.", "1,25")
    due = {who: mark + (0.75 if who in commented else 2) for who, mark in due.items()}
    save(page, homework)

    visit(page, homework, "marking.html")
    expect(page.locator("#why")).to_contain_text("precisions add")
    expect(page.locator("#like-cases li")).to_have_count(len(UNSURE) - 1)
    press(page, "1", "Shift+Enter")
    save(page, homework)

    assert "30 graded, 0 for your attention" in homework.grade()
    assert {(x["exercise"], x["marked_by"]) for x in read_csv(homework.sheet)} == {
        ("pick", "instructor"),
        ("essay (b)", "ana"),
        ("priors", "ben"),
    }
    bayesbook("export", homework.folder, "--to", "canvas", homework.root / "gradebook.csv")
    upload = read_csv(homework.results / "upload/gradebook.csv")
    assert {x["SIS User ID"]: float(x["Homework 1 (77)"]) for x in upload} == due
    with zipfile.ZipFile(homework.results / "upload/feedback-canvas.zip") as returned:
        assert sum(b"falls" in returned.read(x) for x in returned.namelist()) == len(commented)
    visit(page, homework, f"feedback/{commented[0]}.html")
    expect(page.locator(".prose", has_text="falls. (−1.25)").locator("math")).to_have_text("σ")


def test_a_regrade_outlasts_the_markers_old_sheet_and_shows_on_their_new_page(homework, page):
    visit(page, homework, "marking-ana.html")
    who = student_in_view(page)
    press(page, "a", "/")
    page.keyboard.type('=SUM(A1); -1, a "quote"')
    press(page, "Shift+Enter", "+", "1")
    old = save(page, homework).read_bytes()
    homework.grade()
    row = {"student_id": who, "exercise": "essay (b)"}
    homework.type_in(row, mark="0.5")
    homework.grade()
    (homework.results / "marking-ana (1).csv").write_bytes(old)
    assert f"({who}, essay (b)) has 1, but instructor gave 0.5" in homework.grade()
    page.reload()
    page.check("#names")
    page.fill("#find", who)
    press(page, "Enter")
    expect(page.locator("#mark")).to_have_value("0.5")
    expect(page.locator("#comment")).to_have_value('=SUM(A1); -1, a "quote"\n+1')
    expect(page.locator("#standing")).to_have_text("Marked by instructor.")


def test_unsaved_marks_outlast_a_new_page_and_undo_and_bad_marks_change_nothing(homework, page):
    visit(page, homework, "marking-ana.html")
    first = student_in_view(page)
    press(page, "a", "Enter", "b", "Enter", "Control+z", "7", "Enter")
    expect(page.locator("#place")).to_have_text("2 of 30")
    expect(page.locator("#standing")).to_have_text("Type a number from 0 to 1.")
    homework.type_in({"student_id": first, "exercise": "essay (b)"}, mark="0")
    homework.grade()
    page.reload()
    save(page, homework)
    homework.grade()
    assert "0 from instructor and 1 from ana" in homework.marks()[first]["notes"]
    assert [row["mark"] for row in read_csv(homework.sheet) if row["mark"]] == []


def test_a_fraction_is_not_taken_for_a_mark_and_a_comment(graded, page):
    visit(page, graded, "marking-ben.html")
    press(page, "1", "/", "2", "Enter")
    expect(page.locator("#standing")).to_contain_text("not as 1/2")
    expect(page.locator("#place")).to_have_text("1 of 30")


def test_on_a_phone_an_answer_takes_two_taps_and_no_scrolling(graded, browser):
    size = {"width": 390, "height": 700}
    with browser.new_context(viewport=size, is_mobile=True, has_touch=True) as context:
        page = context.new_page()
        visit(page, graded, "marking-ben.html")
        page.locator(".model").scroll_into_view_if_needed()
        for _ in range(2):
            for name in ("Full marks", "Next to mark"):
                expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
                page.get_by_role("button", name=name).tap()
            expect(page.locator("#work .answer")).to_be_in_viewport()
        expect(page.locator("#save")).to_contain_text("2 new")


def test_a_whole_file_is_settled_on_the_page(homework, page):
    blank = homework.work("s10", dict.fromkeys(range(1, 7), "")).run_all()
    homework.grade({"doejo_LATE_5011_99999_hw1.ipynb": blank}, batch="late")
    visit(page, homework, "marking.html")
    expect(page.locator("#why")).to_contain_text("This later file scores 0")
    press(page, "b", "Enter")
    save(page, homework)
    homework.grade()
    assert (homework.marks()["s10"]["area"], standing(homework)["s10"][0]) == ("1", "attention")


def test_files_with_one_id_are_settled_one_by_one_and_a_stray_finds_its_owner(tmp_path, page):
    homework = assign_with_open_task(tmp_path)
    (roster := tmp_path / "class.csv").write_text("student_id,name\na,Al\nb,Bo\n")
    files = {"a.ipynb": homework.work("a"), "other.ipynb": homework.work("a", {3: "answer3 = 'a'"})}
    homework.grade({name: work.run_all() for name, work in files.items()}, "--roster", roster)
    visit(page, homework, "marking.html")
    expect(page.locator("#alike")).to_be_hidden()
    if "other.ipynb" not in page.inner_text("#who"):
        press(page, "ArrowRight")
    page.fill("#credit", "nobody")
    expect(page.locator("#standing")).to_have_text("That ID is not on the roster.")
    page.fill("#credit", "b")
    save(page, homework)
    homework.grade()
    assert standing(homework) == {"a": ("graded", "7"), "b": ("graded", "6")}


def test_two_tabs_share_their_marks_and_an_edited_comment_can_be_undone(graded, page):
    other = page.context.new_page()
    for tab in (page, other):
        visit(tab, graded, "marking-ben.html")
    press(page, "+")
    fill_editor(page, "No labels.", "0.5")
    expect(other.locator("#mark")).to_have_value("1.5")
    other.get_by_label("Edit: No labels.").click()
    fill_editor(other, "No labels.", "2")
    expect(page.locator("#mark")).to_have_value("0")
    press(other, "Control+z")
    expect(page.locator("#mark")).to_have_value("1.5")
    expect(page.locator("#options")).to_contain_text("No labels.−0.5")


def test_a_students_html_stays_text(homework, page):
    html = "<img src=x onerror='window.ran=1'></script><script>window.ran=1</script>"
    text = rf"{html} $\text{{{html}}}$ $\href{{javascript:ran=1}}{{x}}$ [link](javascript:ran=1)"
    work = with_figure(homework.work("<b>new</b>", essay(text) | {1: f"answer1 = {html!r}"}), text)
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>top.ran=1</script></svg>'
    output = work.cells[work.index("answer-7") + 1]["outputs"][0]
    output["data"] = {"image/svg+xml": svg, "text/html": html}
    homework.grade({"new.ipynb": work}, batch="late")
    (feedback,) = homework.results.glob("feedback/b-new-b-*.html")
    for name in ("report.html", f"feedback/{feedback.name}", "marking.html"):
        visit(page, homework, name)
        assert (
            page.locator("main script, [onerror], [href^=javascript], b:text-is('new')").count()
            == 0
        )
    page.check("#names")
    for index in range(page.locator("#group option").count()):
        page.select_option("#group", index=index)
        page.fill("#find", "<b>new</b>"[: 4 + index])
        press(page, "Enter")
        assert page.locator("main script, [onerror], [href]").count() == 0
    expect(page.locator("#work")).to_contain_text(html)
    assert base64.b64encode(svg.encode()).decode() in page.get_attribute("#work img", "src")
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (390, "dark")])
@pytest.mark.parametrize("name", ["marking-ben.html", "report.html", "feedback/s01.html"])
def test_each_page_fits_and_axe_finds_nothing_serious(graded, browser, name, width, scheme):
    size = {"width": width, "height": 800}
    with browser.new_context(viewport=size, color_scheme=scheme, bypass_csp=True) as context:
        page = context.new_page()
        visit(page, graded, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        violations = Axe().run(page).response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in serious] == []
