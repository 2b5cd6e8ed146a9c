"""`bayesbook grade`."""

from pathlib import Path

import click

from .options import EXISTING, EXISTING_FILE, EXISTING_FOLDER, solutions_option, timeout_option


@click.command()
@click.argument("assignment", type=EXISTING_FOLDER)
@click.argument("submissions", type=EXISTING, required=False)
@click.option("--roster", type=EXISTING_FILE, help="The class list, or a downloaded gradebook.")
@timeout_option
@solutions_option
@click.option("--unconfined", is_flag=True, help="Let student code run with all your rights.")
def grade(
    assignment: Path,
    submissions: Path | None,
    roster: Path | None,
    timeout: float,
    solutions: bool,
    unconfined: bool,
) -> None:
    """Grade a folder, a zip or one notebook, and add it to the ASSIGNMENT folder's results.

    Type marks for written answers into results/marking.csv. To override a mark, add a row there
    with a student_id, an exercise and the mark. Then run this again, with or without SUBMISSIONS.
    """
    from ..classroom.results import command

    options = command.Options(roster, timeout, solutions, confined=not unconfined)
    command.grade(assignment, submissions, options, click.echo)
