"""The class report: how each exercise went, who needs attention, and likely copying."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...exercises.question import part_letters
from ..grading import likely_copies
from ..key import Key, SetExercise
from .marks import Result, part_items
from .markup import render_page, sentences
from .similar_prose import similar_groups

_BINS = 10
_MOST_MISTAKES = 4
_OUTCOMES = {
    "right": "Right",
    "carried": "Right method, after an earlier mistake",
    "partly": "Partly right",
    "mistake": "A named mistake",
    "wrong": "Wrong in another way",
    "blank": "Not answered",
    "written": "Marked by hand",
    "waiting": "Yet to be marked",
}


@dataclass(frozen=True)
class _Part:
    letter: str
    outcomes: Counter[str]
    mistakes: list[tuple[str, int]]


@dataclass(frozen=True)
class _Summary:
    exercise: SetExercise
    marks: list[float]
    unmarked: int
    parts: list[_Part]


@dataclass(frozen=True)
class _Likeness:
    students: list[Result]
    what: str
    texts: tuple[str, ...] = ()


def report_page(key: Key, results: list[Result], pages: list[str | None]) -> bytes:
    totals = [result.total for result in results if result.total is not None]
    bins = Counter(min(int(_BINS * x / (key.points or 1) + 1e-9), _BINS - 1) for x in totals)
    files = [x for x in results if x.graded.exercises and not x.is_partner]
    return render_page(
        "report.html",
        title=f"{key.title}: class report",
        key=key,
        rows=list(zip(results, pages, strict=True)),
        statuses=Counter(result.status for result in results),
        median=statistics.median(totals) if totals else None,
        bins=[bins[n] for n in range(_BINS)],
        summaries=[_summary(key, index, results) for index in range(len(key.exercises))],
        outcomes=_OUTCOMES,
        markers=_marks_by_marker(files),
        likenesses=[*_copied_numbers(key, files), *_copied_prose(key, files)],
    )


def _summary(key: Key, index: int, results: list[Result]) -> _Summary:
    exercise = key.exercises[index]
    marks = [mark for x in results if (mark := x.exercises[index].mark) is not None]
    known = [x for x in results if x.graded.exercises and x.graded.exercises[index].is_set]
    parts = []
    for number, letter in enumerate(part_letters(len(part_items(exercise)))):
        outcomes: Counter[str] = Counter()
        mistakes: Counter[str] = Counter()
        first_words: dict[int | None, str] = {}
        for result in known:
            outcome = _outcome(result, index, number)
            outcomes[outcome] += 1
            if outcome == "mistake":
                verdict = result.graded.exercises[index].parts[number].verdict
                sentence = verdict.message or "A wrong option."
                mistakes[first_words.setdefault(verdict.mistake, sentence)] += 1
        parts.append(_Part(letter, outcomes, mistakes.most_common(_MOST_MISTAKES)))
    unmarked = sum(x.exercises[index].mark is None for x in known)
    return _Summary(exercise, marks, unmarked, parts)


def _outcome(result: Result, index: int, number: int) -> str:
    settled, verdict = result.exercises[index], result.graded.exercises[index].parts[number].verdict
    if settled.how == "pending" or (settled.parts and settled.parts[number].mark is None):
        return "waiting"
    if settled.how == "instructor" or (settled.parts and settled.parts[number].by_hand):
        return "written"
    return (
        "mistake" if verdict.status == "wrong" and verdict.mistake is not None else verdict.status
    )


def _marks_by_marker(files: list[Result]) -> list[tuple[tuple[str, float, str], list[float]]]:
    """For each written part and marker, the marks given. Empty if one person gave them all."""
    marks = defaultdict(list)
    for task in (task for result in files for task in result.tasks):
        if task.kind == "written" and isinstance(mark := task.typed.mark, float):
            marks[task.subject.item, task.subject.out_of, task.ruling.marker].append(mark)
    return sorted(marks.items()) if len({marker for *_, marker in marks}) > 1 else []


def _copied_numbers(key: Key, files: list[Result]) -> Iterator[_Likeness]:
    for copy in likely_copies(key, {n: result.graded for n, result in enumerate(files)}):
        copier, source = files[copy.copier], files[copy.source]
        exercises = ", ".join(copy.exercise_ids)
        what = f"The first's typed answers to {exercises} are right for the second's numbers."
        yield _Likeness([copier, source], what)


def _copied_prose(key: Key, files: list[Result]) -> Iterator[_Likeness]:
    for index, exercise in enumerate(key.exercises):
        question = exercise.variants[0].question
        for number, item in enumerate(part_items(exercise)):
            if question.forms[number].kind != "written":
                continue
            writers = [x for x in files if x.graded.exercises[index].is_set]
            texts = [sentences(x.graded.exercises[index].parts[number].shown) for x in writers]
            for group in similar_groups(texts, f"{question.text} {question.forms[number].prompt}"):
                students = [writers[n] for n in group]
                if len({_group(x) for x in students}) > 1:
                    what = f"Their answers to {item} are nearly the same."
                    yield _Likeness(students, what, tuple(texts[n] for n in group[:2]))


def _group(result: Result) -> frozenset[str]:
    """The same for partners who each handed in their notebook."""
    graded = result.graded
    return frozenset(
        [graded.student_id, *graded.partners] if graded.partners else [result.student_id]
    )
