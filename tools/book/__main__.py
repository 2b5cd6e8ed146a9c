"""Build the book: python run.py python -m tools.book."""

from pathlib import Path

import click

from .build import ROOT, build


@click.command()
@click.argument("out", type=click.Path(path_type=Path), default=ROOT / "build" / "book")
@click.option("--address", default="", help="Where it will be published. Adds lessons for Colab.")
@click.option("--only", type=int, multiple=True, help="Make only this lesson's sliders move.")
def main(out: Path, address: str, only: tuple[int, ...]) -> None:
    """Build the book in OUT. Any warning is an error."""
    if address and not address.startswith(("https://", "http://")):
        raise click.BadParameter("It must begin with https://.", param_hint="--address")
    if not build(out, moving=only or None, address=address):
        raise SystemExit(1)
    click.echo(f"Open {out.resolve() / 'index.html'}")


if __name__ == "__main__":  # The processes that draw the frames import this file too.
    main()
