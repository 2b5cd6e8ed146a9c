"""`bayesbook exercises`."""

import json

import click

from .options import json_option


@click.command()
@click.option("--lesson", type=int, metavar="N", help="List only this lesson's exercises.")
@json_option
def exercises(lesson: int | None, as_json: bool) -> None:
    """List the exercises in the bank."""
    from ..exercises import bank

    found = bank.everything() if lesson is None else bank.in_lesson(lesson)
    if as_json:
        rows = [{"id": x.id, "lesson": x.lesson, "kind": x.kind, "title": x.title} for x in found]
        click.echo(json.dumps(rows, indent=2))
        return
    width = max(len(x.id) for x in found)
    for x in found:
        optional = " (optional)" * x.optional
        click.echo(f"{x.lesson:02}  {x.id:{width}}  {x.kind:12}  {x.title}{optional}")
