"""What a drawing function shows at one setting of its controls."""

from typing import Any, NamedTuple

from matplotlib.figure import Figure


class Frame(NamedTuple):
    """`svg` is empty if nothing was drawn, and `png` unless it was asked for."""

    svg: str
    printed: str
    alt: str
    width: int  # in CSS pixels
    displayed: list[tuple[dict[str, Any], dict[str, Any]]]  # data and metadata of `display` calls
    png: bytes


def describe(figures: list[Figure]) -> str:
    """A text alternative from titles and labels, for a function that has no docstring."""
    parts = []
    for figure in figures:
        parts.append(figure.get_suptitle())
        for ax in figure.axes:
            parts += [ax.get_title("left"), ax.get_title("center"), ax.get_title("right")]
            parts.append(" against ".join(filter(None, [ax.get_ylabel(), ax.get_xlabel()])))
    return " ".join("; ".join(filter(None, parts)).split()) or "A figure."
