"""`bayesbook start`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="my-bayesbook")
@click.option("--no-launch", is_flag=True, help="Copy the lessons, but do not open JupyterLab.")
def start(folder: Path, no_launch: bool) -> None:
    """Copy the lessons to FOLDER and open them. Your work is never overwritten."""
    from ..course.delivery import deliver_lessons
    from ..course.launch import open_lab

    for line in deliver_lessons(folder):
        click.echo(line)
    click.echo(f"Your lessons are in {folder.resolve()}")
    if not no_launch:
        click.echo("Opening JupyterLab. Keep this window open; press Ctrl+C twice here to stop.")
        raise SystemExit(open_lab(folder))
