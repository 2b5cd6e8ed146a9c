"""A watcher for tests, and a short way to run cells under it."""

from bayesbook.runner import Job

WATCHER = f"{__name__}:Recorder"


class Recorder:
    """Gives the cells `report`, and calls each function in their list `closing` at the end."""

    def __init__(self, namespace, settings, report):
        self.namespace, self.report = namespace, report
        self.traces = settings == "trace"
        namespace.update(report=report, settings=settings, closing=[], watcher=self)

    def after_statement(self, cell, failed):
        if self.traces:
            self.report([cell, failed])

    def closing_steps(self):
        return self.namespace["closing"]


def run(runner, *cells, **options):
    return runner.run(Job(cells, WATCHER, **options))


def causes(outcome):
    return [(failure.cell, failure.line, failure.cause) for failure in outcome.failures]
