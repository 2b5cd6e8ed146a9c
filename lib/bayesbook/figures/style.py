"""The house style: one colour and one kind of line for each role, and matplotlib's settings."""

from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import matplotlib as mpl
from cycler import cycler

from ..errors import InputError


class Colors(NamedTuple):
    """The colour of each role, from Okabe and Ito's palette for colour-blind readers."""

    prior: str = "#E69F00"
    likelihood: str = "#009E73"
    posterior: str = "#0072B2"
    predictive: str = "#56B4E9"
    approximation: str = "#CC79A7"
    truth: str = "#000000"
    data: str = "#444444"
    null: str = "#7F8C9A"
    alternative: str = "#D55E00"
    discovery: str = "#D55E00"
    neutral: str = "#A6A6A6"


COLORS = Colors()

# Dashes and width, so that the roles differ in grey too. The likelihood is broad enough to show
# from under a posterior that lies on top of it.
_LINES: dict[str, tuple[Any, float]] = {
    "prior": ("--", 1.8),
    "likelihood": ((0, (0.7, 1.1)), 3.2),
    "posterior": ("-", 2.2),
    "predictive": ((0, (6, 1.2, 1, 1.2, 1, 1.2)), 2.0),
    "approximation": ("-.", 2.0),
    "truth": ((0, (6, 3)), 1.2),
    "data": ("-", 1.2),
    "null": ((0, (2.5, 1.2)), 1.8),
    "alternative": ("-", 1.8),
    "discovery": ("-", 1.8),
    "neutral": ("-", 1.0),
}


def line_style(role: str, **changes: Any) -> dict[str, Any]:
    """The keywords that draw a line in a role: `ax.plot(x, y, **line_style("prior"))`.

    The roles are the names in `COLORS`. Further keywords are added, or replace the role's own.

    >>> line_style("posterior", lw=1)
    {'color': '#0072B2', 'linestyle': '-', 'linewidth': 1}
    """
    if role not in _LINES:
        raise InputError(f"There is no role {role!r}. Choose from: {', '.join(_LINES)}.")
    dashes, width = _LINES[role]
    full_names = {"c": "color", "ls": "linestyle", "lw": "linewidth"}
    return {"color": getattr(COLORS, role), "linestyle": dashes, "linewidth": width} | {
        full_names.get(name, name): value for name, value in changes.items()
    }


_INK = "#222222"
_FRAME = "#777777"
# A line that was given no colour must not look like a prior or a posterior.
_UNNAMED = [
    *(COLORS.data, "#882255", "#999933", "#332288", "#AA4499"),
    *("#8C510A", "#44AA99", "#EE3377", "#225522", "#9988DD"),
]
_HOUSE = {
    "font.size": 10,
    "text.color": _INK,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.titlepad": 8,
    "axes.labelcolor": _INK,
    "axes.edgecolor": _FRAME,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=_UNNAMED),
    "xtick.color": _FRAME,
    "ytick.color": _FRAME,
    "xtick.labelcolor": _INK,
    "ytick.labelcolor": _INK,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "grid.color": "#E6E6E6",
    "lines.linewidth": 1.8,
    "lines.markersize": 5,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.handlelength": 2.4,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.3,
    "legend.borderpad": 0.3,
    "image.cmap": "Blues",
}
# Built on matplotlib's defaults, so that a figure is the same whatever the user's own settings.
# The choice of font stays the user's, whose language may need another.
_LEFT_ALONE = ("backend", "font.family", "font.sans-serif", "font.serif")
_SETTINGS: dict[Any, Any] = {
    name: mpl.rcParamsDefault[name] for name in mpl.rcParamsDefault if name not in _LEFT_ALONE
} | dict(mpl.RcParams(_HOUSE))


def house_style() -> AbstractContextManager[None]:
    """Apply the house style inside the block, and put the user's settings back after it."""
    # matplotlib validates each setting that it is given, so it gets only those that differ.
    return mpl.rc_context(
        {name: value for name, value in _SETTINGS.items() if mpl.rcParams[name] != value}
    )
