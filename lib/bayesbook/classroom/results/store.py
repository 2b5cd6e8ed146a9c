"""results/store/: each write is whole or absent, so a run can be killed at any moment."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ...errors import InputError
from ...runner import Cause
from ..assignments.key import Key
from ..files import fingerprint, load, save
from ..grading.judging import Graded, judge, ungradable
from ..grading.layout import wrong_notebook
from ..grading.rerun import watcher_settings
from ..grading.run import Run
from ..notebook_file import NotebookFile, read_notebook
from ..sites import Submission
from ..sites.names import origin_of
from .records import FORMAT, Entry, State, StoredRun


class Store:
    def __init__(self, results: Path, key: Key) -> None:
        self._folder = results / "store"
        self._key = key
        self._settings = fingerprint(watcher_settings(key))
        path = self._folder / "state.json"
        self.state = load(path, State, newest_format=FORMAT) if path.exists() else State()

    def save(self) -> None:
        save(self._folder / "state.json", self.state)

    def take_in(self, submissions: Iterable[Submission], source: Path) -> None:
        """Add a batch. A file that is already here keeps its place in the order of attempts."""
        entries = {entry.id: entry for entry in self.state.entries}
        batch = 1 + max((entry.batch for entry in entries.values()), default=0)
        by_content, by_place = defaultdict(list), {}
        for entry in sorted(entries.values(), key=lambda entry: entry.batch):
            by_content[entry.content].append(entry)
            by_place[entry.place] = entry
        for submission in submissions:
            new = self._entry(submission, source, batch)
            same = [x for x in by_content[new.content] if _same_name(x.file, new.file)]
            known = max(same, key=lambda x: x.file == new.file, default=None)
            replaced = by_place.get(new.place)
            if known:
                by_content[new.content].remove(known)
                put_back = replaced and replaced.id != known.id
                new = replace(new, id=known.id, hand=known.hand) if put_back else known
            elif replaced:
                new = replace(new, hand=replaced.hand)
            entries[new.id] = new
        self.state.entries = list(entries.values())
        self.save()

    def waiting(self, cell_seconds: float) -> list[str]:
        """The notebooks that have no run yet, or whose run might now go differently."""
        contents = dict.fromkeys(x.content for x in self.state.entries if not x.problem)
        return [
            content
            for content in contents
            if not self._has_run(content, cell_seconds)
            and not wrong_notebook(self.notebook(content), self._key.draw, self._key.title)
        ]

    def notebook(self, content: str) -> NotebookFile:
        return load(self._folder / "notebooks" / f"{content}.json", NotebookFile)

    def add_run(self, content: str, cell_seconds: float, run: Run) -> None:
        save(self._run_path(content), StoredRun(self._settings, cell_seconds, run))

    def graded(self) -> dict[str, Graded]:
        """Every file, marked against the key as it is now, by its entry's id."""
        return {entry.id: self._graded(entry) for entry in self.state.entries}

    def _graded(self, entry: Entry) -> Graded:
        if entry.problem:
            return ungradable(entry.problem)
        notebook = self.notebook(entry.content)
        if problem := wrong_notebook(notebook, self._key.draw, self._key.title):
            return ungradable(problem, notebook)
        if stored := self._stored_run(entry.content):
            return judge(self._key, notebook, stored.run)
        return ungradable("It has yet to be run. Run `bayesbook grade` again.", notebook)

    def _entry(self, submission: Submission, source: Path, batch: int) -> Entry:
        content = problem = ""
        try:
            if submission.refusal:
                raise InputError(submission.refusal)
            data = submission.read()
            content = fingerprint(data)
            copy = self._folder / "notebooks" / f"{content}.json"
            notebook = None if copy.exists() else read_notebook(data)
        except ValueError as error:
            problem = str(error)
        else:
            if notebook:
                save(copy, replace(notebook, metadata={}))
        file = submission.file.encode(errors="replace").decode()
        origin = origin_of(file)
        content = content or fingerprint(problem)
        return Entry(
            id=fingerprint([file, content]),
            file=file,
            place=fingerprint(str(source if source.name == file else source / file)),
            hand=f"{origin.site} {origin.label}" if origin else file,
            sender=submission.sender,
            late=submission.late,
            attempt=submission.attempt,
            batch=batch,
            content=content,
            problem=problem,
        )

    def _run_path(self, content: str) -> Path:
        return self._folder / "runs" / f"{content}.json"

    def _stored_run(self, content: str) -> StoredRun | None:
        path = self._run_path(content)
        stored = load(path, StoredRun) if path.exists() else None
        return stored if stored and stored.settings == self._settings else None

    def _has_run(self, content: str, cell_seconds: float) -> bool:
        stored = self._stored_run(content)
        if stored is None or stored.run.lacked_something:  # It may have been installed since.
            return False
        timed_out = any(failure.cause == Cause.TIME for failure in stored.run.failures)
        return cell_seconds <= stored.cell_seconds if timed_out else stored.run.finished


def _same_name(one: str, other: str) -> bool:
    """Zipping a folder, or naming a file in it, changes only the start of a file's path."""
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")
