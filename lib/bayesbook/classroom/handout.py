"""A homework as it runs in the student's notebook. It knows the questions, and no answers."""

import base64
import hashlib
import json
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from types import SimpleNamespace
from typing import Any, Protocol

from ..errors import InputError
from ..exercises.display import Note, Tone, boxed, lettered, question_markdown
from ..exercises.question import Form, Question, answer_names, given_numbers
from ..exercises.reading import Reading, one_for_each_part, read_answer
from ..exercises.text import inert, show_value

FORMAT = 1
LONGEST_ID = 100
# The grader looks for these lines in saved outputs, so they belong to the format.
ID_LINE = "{} (ID: {})"
RECORDED_LINE = "{} recorded: {}"
_NO_ID = (
    "Type your student ID between the quotes of STUDENT_ID in the first code cell, "
    "then run all the cells again."
)


def tidy_id(typed: object) -> str:
    """The ID as text, or "" for whatever is not one."""
    text = str(typed) if isinstance(typed, str | Integral) else ""
    text = unicodedata.normalize("NFKC", text).strip()
    return text if text.isprintable() and len(text) <= LONGEST_ID else ""


def fold_id(student_id: str) -> str:
    """The same for every way of typing one ID."""
    return tidy_id(student_id).casefold()


def pick_variant(draw: str, exercise_id: str, student_id: str, count: int) -> int:
    digest = hashlib.sha256(f"{draw}\n{exercise_id}\n{fold_id(student_id)}".encode()).digest()
    return int.from_bytes(digest) % count


def show_points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def pack_questions(exercises: Sequence[tuple[float, Sequence[Question]]]) -> str:
    """Each exercise's points and variants, as one line of text."""
    return base64.b64encode(zlib.compress(json.dumps(exercises, default=vars).encode(), 9)).decode()


def read_form(answer: object, form: Form) -> Reading:
    """Read an answer with no unseen inputs. A function is shown by its result for the example."""
    reading = read_answer(answer, form)
    if form.kind == "function" and reading.state == "read":
        result = show_value(reading.rows[0][:12])
        return replace(reading, shown=f"a function that gives {result} for the example")
    return reading


def receipt(reading: Reading) -> str:
    """One line that says what was recorded, or "" if nothing was."""
    line = " ".join(reading.shown.split()) if reading.state == "read" else ""
    return line if len(line) <= 400 else line[:400] + "…"


class Observer(Protocol):
    def opened(self, handout: "Handout") -> None: ...

    def asked(self, question: "SetQuestion") -> None: ...

    def checked(
        self, question: "SetQuestion", answers: list[object], readings: list[Reading]
    ) -> None: ...


# The grader listens here.
observers: list[Observer] = []


class Handout:
    """The questions of one homework. `bayesbook assign` writes the cell that makes this."""

    def __init__(self, format: int, **content: Any) -> None:
        if format > FORMAT:
            raise InputError(
                "This homework was made with a newer bayesbook than yours. Upgrade bayesbook, "
                "restart the kernel and run all the cells again."
            )
        try:
            self.draw: str = content["draw"]
            self._exercises = json.loads(zlib.decompress(base64.b64decode(content["questions"])))
        except (KeyError, ValueError, zlib.error):
            raise InputError(
                "This cell has been changed. Copy it again from the notebook you were given."
            ) from None
        self.recorded: dict[tuple[str, str], str] = {}
        for observer in observers:
            observer.opened(self)

    def __len__(self) -> int:
        return len(self._exercises)

    def question(self, number: int, student_id: object) -> "SetQuestion":
        """Exercise `number`, with this student's numbers."""
        question = self.look_up(number, student_id)
        for observer in observers:
            observer.asked(question)
        return question

    def look_up(self, number: int, student_id: object) -> "SetQuestion":
        points, variants = self._exercises[number - 1]
        typed = tidy_id(student_id)
        stored = variants[pick_variant(self.draw, variants[0]["id"], typed, len(variants))]
        forms = tuple(Form(**form) for form in stored["forms"])
        return SetQuestion(self, number, points, typed, Question(**stored | {"forms": forms}))

    def answers(self, student_id: object) -> Note:
        """List the answers that the checks have recorded."""
        typed = tidy_id(student_id)
        if not typed:
            return _ask_for_id("Nothing is recorded yet.")
        found = {
            name: self.recorded.get((fold_id(typed), name))
            for number in range(1, len(self) + 1)
            for name in self.look_up(number, typed).names
        }
        count = sum(map(bool, found.values()))
        closing = f"{count} of {len(found)} recorded. Save the notebook before you hand it in."
        rows = [
            f"- `{name}`: {inert(x) if x else '**nothing recorded**'}" for name, x in found.items()
        ]
        heading = ID_LINE.format("**Your answers**", inert(typed))
        markdown = "\n\n".join([heading, "\n".join(rows), closing])
        lines = [
            RECORDED_LINE.format(name, x) if x else f"{name}: nothing recorded"
            for name, x in found.items()
        ]
        return Note(
            boxed(markdown, "success" if count == len(found) else "warning"),
            "\n".join([ID_LINE.format("Your answers", typed), *lines, closing]),
        )


class SetQuestion:
    """One exercise of a homework. Show it to read the question; its numbers are in `given`."""

    def __init__(
        self, handout: Handout, number: int, points: float, student_id: str, question: Question
    ) -> None:
        self.handout = handout
        self.number = number
        self.student_id = student_id
        self.forms = question.forms
        self.names = answer_names(number, len(question.forms))
        self._heading = f"Exercise {number}: {question.title}"
        self._points = points
        self._question = question
        self._given = given_numbers(question)

    @property
    def given(self) -> SimpleNamespace:
        if not self.student_id:
            raise InputError(f"You have no numbers yet. {_NO_ID}")
        return self._given

    def check(self, *answers: object) -> Note:
        """Record the answers, and say whether each has the form asked for."""
        if not self.student_id:
            return _ask_for_id("Nothing is recorded yet.")
        offered = one_for_each_part(answers, len(self.forms))
        readings = [read_form(x, form) for x, form in zip(offered, self.forms, strict=True)]
        for observer in observers:
            observer.checked(self, offered, readings)
        marked, plain = [], []
        for name, reading in zip(self.names, readings, strict=True):
            if reading.state == "blank":
                marked.append("**Not answered.**")
                plain.append(f"{name}: not answered")
                continue
            shown = self.handout.recorded[fold_id(self.student_id), name] = receipt(reading)
            if shown:
                marked.append(f"**Recorded:** {inert(shown)}")
                plain.append(RECORDED_LINE.format(name, shown))
            else:
                marked.append(f"**Not in the form asked for.** {inert(reading.problem)}")
                plain.append(f"{name}: not in the form asked for. {reading.problem}")
        states = {reading.state for reading in readings}
        tone: Tone = "warning" if "unreadable" in states else "info"
        footing = f"ID: {inert(self.student_id)}. This checks an answer's form, not its value."
        return Note(
            boxed("\n\n".join([*lettered(marked), f"<small>{footing}</small>"]), tone),
            "\n".join([self._id_line, *plain]),
        )

    def hint(self) -> Note:
        """Students who ask out of habit get a sentence, and not an error that stops Run All."""
        text = "A homework has no hints or solutions. The lessons do."
        return Note(boxed(text, "info"), text)

    solution = hint

    @property
    def _id_line(self) -> str:
        return ID_LINE.format(f"Exercise {self.number}", self.student_id)

    def _note(self) -> Note:
        if not self.student_id:
            return _ask_for_id(f"{self._heading}.")
        heading = f"{self._heading} ({show_points(self._points)})"
        text = question_markdown(self._question, heading, f"q{self.number}")
        footing = f"<small>The numbers for ID: {inert(self.student_id)}</small>"
        return Note(boxed(f"{text}\n\n{footing}", "info"), f"{self._id_line}\n{text}")

    def _repr_markdown_(self) -> str:
        return self._note().markdown

    def __repr__(self) -> str:
        return self._note().text


def _ask_for_id(opening: str) -> Note:
    return Note(boxed(f"**{opening}** {_NO_ID}", "info"), f"{opening} {_NO_ID}")
