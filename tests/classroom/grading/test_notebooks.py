"""What students do to a notebook, graded as it was saved and with its outputs cleared."""

import copy

import pytest

from tests.classroom.homework import RIGHT, settled

AREA = RIGHT[1]
CLEAN = [1, 2, 1, 1, 1, 1]
SQUARE = "answer5a = q5.given.k ** 2\n"
BLANK = 'answer5b = r"""..."""  # your sentences, here or in a new Markdown cell'
OLD_BLANK = 'answer5b = ...  # your sentences, between """ and """'


def but(number, mark):
    return [*CLEAN[: number - 1], mark, *CLEAN[number:]]


def from_another_editor(work):
    work.notebook["metadata"] = {"kernelspec": {"name": "mine"}, "colab": {}}
    for cell in work.cells:
        cell.pop("id", None)
        del cell["metadata"]
        cell["source"] = "".join(cell["source"]).replace("\n", "\r\n")
    return work


def moved(work):
    at = work.index("question-1")
    work.cells[at:] = work.cells[at + 3 :] + work.cells[at : at + 3]
    return work


def text(work, after, source):
    return work.after(after, source, kind="markdown")


SAME_AS_CLEAN = {
    "clean": lambda w: w,
    "other-editor": from_another_editor,
    "moved": moved,
    "duplicated": lambda w: w.after("check-1", w.source("question-1"), AREA, "q1.check(answer1)"),
    "blank-copy-after": lambda w: w.after("check-1", "answer1 = ...", "q1.check(answer1)"),
    "answered-before": lambda w: w.answer({1: "answer1 = ..."}).after("question-1", AREA),
    "several-tries": lambda w: w.answer({1: "answer1 = 5"}).after(
        "check-1", AREA, "q1.check(answer1)"
    ),
    "expression": lambda w: w.answer({1: "answer1 = ..."}).set(
        "check-1", "q1.check(q1.given.w * q1.given.h)"
    ),
    "no-checks": lambda w: w.delete(*(f"check-{n}" for n in RIGHT)),
    "no-last-cell": lambda w: w.delete("recorded"),
    "reused": lambda w: w.after("recorded", "answer1 = 3; answer3 = 'A'; del answer4"),
    "global-changes": lambda w: w.answer(
        {4: "power = 0.5\ndef answer4(sigma, n):\n    return sigma / n**power"}
    ).after("check-4", "power = 2"),
    "late-helper": lambda w: w.answer(
        {4: "def answer4(sigma, n):\n    return sigma / root(n)\nroot = np.sqrt"}
    ).delete("check-4"),
    "filled-in-place": lambda w: w.after(
        "answer-2", "answer2b = []\nfor x in (answer2a.a, answer2a.b): answer2b.append(2 * x)"
    ).delete("check-2"),
    "generator": lambda w: w.after("answer-2", "answer2b = (x for x in answer2b)"),
    "prepared": lambda w: w.after("imports", "rng = np.random.default_rng(1)"),
    "timed": lambda w: w.answer({1: f"%time {AREA}"}),
    "by-a-magic": lambda w: w.answer({1: "answer1 = ...\n%xmode Plain\n" + AREA}),
    "number-id": lambda w: w.set("student-id", "STUDENT_ID = 4711"),
    "error": lambda w: w.after("check-1", "1 / 0"),
    "syntax": lambda w: w.after("check-1", "x = ("),
    "blank-as-given": lambda w: w.answer({5: SQUARE + BLANK}),
    "blank-of-format-1": lambda w: w.answer({5: SQUARE + OLD_BLANK}),
    "helpers-of-another-part": lambda w: w.answer(
        {5: f"import math\nk = q5.given.k\nanswer5a = k * k\n{BLANK}\nprint(answer5a)"}
    ),
}
# The edit, the marks, and words that must be among the reasons or in the written answer.
OTHERS = {
    "mistake": (lambda w: w.answer({1: AREA.replace("*", "+")}), but(1, 0), "You added"),
    "blank": (lambda w: w.answer({1: "answer1 = ..."}), but(1, 0), ""),
    "part-blank": (
        lambda w: w.answer({2: "# Add one.\n" + RIGHT[2].split("\n")[0] + "\nanswer2b = ..."}),
        but(2, 1),
        "",
    ),
    "carried": (lambda w: w.answer({2: RIGHT[2].replace(" + 1", "")}), but(2, 1), "follows"),
    "last-try-wrong": (
        lambda w: w.after("check-1", "answer1 = 5; q1.check(answer1)"),
        but(1, 0),
        "several values",
    ),
    "copies-example": (lambda w: w.answer({4: "answer4 = lambda s, n: 3"}), but(4, 0), "result"),
    "answer-fails": (lambda w: w.answer({1: "answer1 = 1 / 0"}), but(1, None), ""),
    "part-fails": (lambda w: w.answer({2: RIGHT[2] + " + nope"}), but(2, None), ""),
    "changed-after-check": (
        lambda w: w.answer({1: "answer1 = 5"}).after("check-1", AREA),
        but(1, None),
        "checked as “5”",
    ),
    "reused-no-check": (
        lambda w: w.delete("check-1").after("answer-2", "answer1 = 5"),
        but(1, None),
        "with no check",
    ),
    "check-edited": (lambda w: w.set("check-1", "q1.check(5)"), but(1, None), "checked as “5”"),
    "renamed": (lambda w: w.answer({1: "mine = 5\nanswer1 = ..."}), but(1, None), "mine = 5"),
    "number-in-a-comment": (lambda w: w.answer({1: "answer1 = ...  # 52"}), but(1, None), "52"),
    "part-in-a-comment": (
        lambda w: w.answer({2: RIGHT[2].split("\n")[0] + "\nanswer2b = ...\n# 8 and 50"}),
        but(2, None),
        "8 and 50",
    ),
    "number-in-text": (
        lambda w: text(w.answer({1: "answer1 = ..."}), "check-1", "It is 52."),
        but(1, None),
        "It is 52.",
    ),
    "number-after-the-end": (
        lambda w: text(
            w.answer({1: "answer1 = ...", 5: SQUARE + "answer5b = 'x'"}), "recorded", "Answer: 52"
        ),
        [None, 2, 1, 1, "written", 1],
        "Answer: 52",
    ),
    "printed-at-the-top": (
        lambda w: w.answer({1: "answer1 = ...", 5: SQUARE + "answer5b = 'x'"}).after(
            "imports", "print('The area is', 4 * 13)"
        ),
        [None, 2, 1, 1, "written", 1],
        "The area is",
    ),
    "comment-above-the-blank": (
        lambda w: w.answer({2: RIGHT[2].split("\n")[0] + "\n# 8 and 50\nanswer2b = ..."}),
        but(2, None),
        "8 and 50",
    ),
    "comment-under-another-part": (
        lambda w: w.answer({2: "answer2a = ...\nanswer2b = [1, 2]\n# (a) is Beta(4, 25)"}),
        but(2, None),
        "Beta(4, 25)",
    ),
    "comment-in-place-of-the-blank": (
        lambda w: w.answer({2: "# Beta(4, 25)\nanswer2b = [1, 2]"}).delete("check-2"),
        but(2, None),
        "Beta(4, 25)",
    ),
    "in-the-opening-cell": (
        lambda w: w.answer({1: "answer1 = ...", 5: SQUARE + "answer5b = 'x'"}).set(
            "about", w.source("about") + " The area is 52."
        ),
        [None, 2, 1, 1, "written", 1],
        "The area is 52.",
    ),
    "comment-at-the-top": (
        lambda w: w.answer({1: "answer1 = ...", 5: SQUARE + "answer5b = 'x'"}).after(
            "imports", "# The area is 52."
        ),
        [None, 2, 1, 1, "written", 1],
        "“The area is 52.”",
    ),
    "no-such-part": (
        lambda w: w.answer({1: "answer1 = ...\nanswer1a = 52"}),
        but(1, None),
        "answer1a = 52",
    ),
    "misnumbered": (
        lambda w: w.answer({3: "answer3 = ..."}).after("check-3", "answer1 = 'b'"),
        but(3, None),
        "answer1 = 'b'",
    ),
    "with-a-unit": (lambda w: w.answer({1: "answer1 = '52 cm'"}), but(1, None), "52 cm"),
    "decimal-comma": (lambda w: w.answer({1: "answer1 = 52,5"}), but(1, None), "not in the form"),
    "letter-and-reason": (lambda w: w.answer({3: "answer3 = 'B, as'"}), but(3, None), "B, as"),
    "in-a-magic": (lambda w: w.answer({1: "answer1 = ...\n%time 4 * 13"}), but(1, None), "4 * 13"),
    "no-package": (lambda w: w.answer({1: "import absent\nanswer1 = absent.x"}), but(1, None), ""),
    "unquoted": (
        lambda w: w.answer({5: SQUARE + "answer5b = It must be"}),
        but(5, None),
        "It must be",
    ),
}
WRITTEN = {
    "variable": lambda w: w.answer({5: SQUARE + 'answer5b = "Like signs."'}),
    "in-the-comment": lambda w: w.answer({5: SQUARE + "answer5b = ...  # Like signs."}),
    "after-the-comment": lambda w: w.answer({5: SQUARE + BLANK + " Like signs."}),
    "under-the-blank": lambda w: w.answer({5: SQUARE + BLANK + "\n# Like signs."}),
    "printed": lambda w: w.answer({5: SQUARE + BLANK + "\nprint('Like signs.')"}),
    "assigned-print": lambda w: w.answer({5: SQUARE + "answer5b = print('Like signs.')"}),
    "markdown": lambda w: text(w, "check-5", "Like signs."),
    "after-the-last-cell": lambda w: text(w, "recorded", "Like signs."),
    "above-the-question": lambda w: text(w, "check-4", "Like signs."),
    "far-away": lambda w: text(w, "answer-1", "Exercise 5: Like signs."),
    "in-the-opening-cell": lambda w: w.set("about", w.source("about") + "\n\nQ5: Like signs."),
    "uses-an-earlier-answer": lambda w: w.after("check-5", "print('Like signs.', answer1)"),
    "at-the-end-with-a-comment-here": lambda w: text(
        w.answer({5: "# Square it.\n" + SQUARE + BLANK}), "recorded", "Like signs."
    ),
    "labelled-under-the-last": lambda w: text(w, "check-6", "**5(b)** Like signs."),
    "in-a-list-under-the-last": lambda w: text(w, "check-6", "Words:\n\n5. Like signs."),
    "both": lambda w: text(w.answer({5: SQUARE + "answer5b = 'Below'"}), "check-5", "Like signs."),
}
LATEX = r"$\theta \neq 0$, $\frac{\alpha}{\beta}$ and $\nu$"
CASES = (
    {name: (edit, CLEAN, "") for name, edit in SAME_AS_CLEAN.items()}
    | OTHERS
    | {f"written-{name}": (x, but(5, "written"), "Like signs.") for name, x in WRITTEN.items()}
    | {
        "latex-escaped": (
            lambda w: w.answer({5: SQUARE + f"answer5b = {LATEX!r}"}),
            but(5, "written"),
            LATEX,
        ),
        "latex": (
            lambda w: w.answer({5: SQUARE + f'answer5b = """{LATEX}"""'}),
            but(5, "written"),
            LATEX,
        ),
    }
)


def words_of(graded):
    parts = [part for marked in graded.exercises for part in marked.parts]
    said = [(x.shown, x.doubt, x.verdict.message, x.verdict.detail) for x in parts]
    return " ".join(x for texts in [*said, *(x.notes for x in graded.exercises)] for x in texts)


@pytest.fixture(scope="module")
def graded(assigned, tmp_path_factory):
    cleared = {name: edit(assigned.work("ada")) for name, (edit, _, _) in CASES.items()}
    saved = {name: copy.deepcopy(work).run_all() for name, work in cleared.items()}
    homework = assigned.copy(tmp_path_factory.mktemp("class"))
    return {
        "saved, nothing run": homework.judged(saved, can_run=False),
        "cleared, nothing run": homework.judged(cleared, can_run=False),
        "saved": homework.judged(saved),
        "cleared": homework.judged(cleared),
        "rerun": homework.judged(saved, rerun=True),
    }


@pytest.mark.parametrize("way", ["saved, nothing run", "saved", "cleared", "rerun"])
@pytest.mark.parametrize("name", CASES)
def test_a_notebook_gets_the_same_marks_every_way(graded, way, name):
    result, (_, marks, words) = graded[way][name], CASES[name]
    assert (result.problem, result.queries) == ("", ())
    assert settled(result) == marks, words_of(result)
    assert words in words_of(result)


@pytest.mark.parametrize("name", CASES)
def test_with_no_record_and_no_run_only_an_untouched_exercise_gets_a_mark(graded, name):
    marks = settled(graded["cleared, nothing run"][name])
    assert marks == [0 if name == "blank" else None, *[None] * 5]


def test_a_notebook_that_ran_to_its_end_is_not_run_again(graded):
    results = graded["saved, nothing run"]
    assert [name for name in SAME_AS_CLEAN if results[name].wants_run] == []


def test_a_failure_is_named_and_an_exercises_cells_are_the_students_own(graded):
    assert "Cell 8 failed: ZeroDivisionError" in graded["saved"]["error"].failures[0]
    assert "Cell 8 failed at “1 / 0”: ZeroDivisionError" in graded["cleared"]["error"].failures[0]
    assert graded["saved"]["blank"].exercises[0].cells == ()
    assert graded["saved"]["written-markdown"].exercises[4].cells == (17, 19)
    for name in ("written-after-the-last-cell", "number-after-the-end"):
        assert graded["saved"][name].exercises[4].cells == (17, 23)
