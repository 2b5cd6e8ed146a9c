"""Write numbers, and text that is not ours, for display."""

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

MATHEMATICS = re.compile(r"(?<!\\)(\$\$?)(?:\\.|[^$\\])+\1", re.DOTALL)
# What Python makes of \alpha, \beta, \frac, \vec, \rho, \theta and \neq in a string with no r.
_LOST_ANYWHERE = re.compile(r"[\a\b\f\v\r](?=[A-Za-z])")
_LOST_IN_DISPLAYED = re.compile(r"(?<![\t\n])\t(?=[a-z])|\n(?=(?:eq|abla|otin|[lg]eq)(?![A-Za-z]))")
# A line of a displayed formula may really begin with e or u.
_LOST_IN_INLINE = re.compile(_LOST_IN_DISPLAYED.pattern + r"|\n(?=(?:e(?!\^)|u|ot|eg)(?![A-Za-z]))")
_ESCAPES = dict(zip("\a\b\f\v\r\t\n", "abfvrtn", strict=True))


def show_value(value: Any) -> str:
    """A short number in full, a long one to five significant figures, a list with commas."""
    if hasattr(value, "itertuples"):
        return _show_table(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return ", ".join(show_value(item) for item in value)
    if not isinstance(value, float) or not math.isfinite(value):
        return str(value)
    is_short = math.isclose(float(f"{value:.8g}"), value, rel_tol=1e-13)
    if value != 0 and not 1e-7 <= abs(value) < 1e15:
        return f"{value:.5g}"
    figures = 8 if is_short else max(5, len(f"{abs(value):.0f}") + 1)
    return np.format_float_positional(value + 0.0, figures, fractional=False, trim="-")


def _show_table(table: Any) -> str:
    """A DataFrame as a Markdown table, in a paragraph of its own."""
    rows = [table.columns, ["---"] * len(table.columns), *table.itertuples(index=False)]
    lines = [" | ".join(show_value(x).replace("|", r"\|") for x in row) for row in rows]
    return "\n\n" + "".join(f"| {line} |\n" for line in lines) + "\n"


def show_inputs(inputs: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_show_input(value)}" for name, value in inputs.items())


def _show_input(value: Any) -> str:
    if isinstance(value, list):
        more = ", …" if len(value) > 12 else ""
        return f"[{', '.join(map(_show_input, value[:12]))}{more}]"
    return repr(value) if isinstance(value, str) else show_value(value)


def with_backslashes(text: str) -> str:
    """Text as it was typed, where Python has read LaTeX's commands as control characters."""

    def restored(lost: re.Match[str]) -> str:
        return "\\" + _ESCAPES[lost[0]]

    def mended(formula: re.Match[str]) -> str:
        lost = _LOST_IN_INLINE if formula[1] == "$" else _LOST_IN_DISPLAYED
        return lost.sub(restored, formula[0])

    return MATHEMATICS.sub(mended, _LOST_ANYWHERE.sub(restored, text))


def inert(text: str) -> str:
    """Text that Markdown, HTML and MathJax all leave as it is."""
    escaped = "".join(c if c.isalnum() or c in " ,." else f"&#{ord(c)};" for c in text)
    return f'<span class="tex2jax_ignore mathjax_ignore">{escaped}</span>'
