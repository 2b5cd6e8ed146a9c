"""`explore` and `picture`: a drawing function shown in a notebook, with or without controls."""

import base64
import functools
import gc
import html
import inspect
import itertools
import time
import traceback
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ..errors import InputError
from . import headless
from .controls import make_controls
from .render import PIXELS_PER_POINT, to_png, to_svg
from .sheet import MOST_PANELS, Sheet
from .style import house_style

Drawing = TypeVar("Drawing", bound=Callable[..., object])


def explore(**controls: Any) -> Callable[[Drawing], Drawing]:
    """Show a figure that is drawn again whenever one of its controls moves.

    For example::

        @explore(sd=(0.5, 4.0), n=(1, 50))
        def narrowing(ax, sd=2.0, n=12):
            '''The curve narrows as n grows.'''
            plot_distribution(ax, Normal(mean=0, sd=sd / n**0.5))
            ax.set(xlim=(-4, 4), xlabel="mean", title=f"n = {n}")

    The function is plain matplotlib. Its leading parameters named `ax` or `ax_something` are its
    panels: up to three stand side by side, and four make a square. Its docstring is the picture's
    text alternative, and its defaults are the starting values. `ax.legend()` goes under the panel
    unless it is given a `loc`, and a title that is too long is wrapped.

    Each keyword describes a control, as for `ipywidgets.interact`:

    - `(low, high)` or `(low, high, step)`: a slider, of whole numbers if all are written so;
    - a list of values, a list of `(label, value)` pairs, or a dict: a dropdown;
    - `True` or `False`: a checkbox;
    - a widget, which starts at its own value and is labelled with its `description`;
    - `ipywidgets.fixed(value)`, or no keyword at all: no control.

    An error at the starting values is raised; a later one is shown in place of the picture. The
    function is returned with two more attributes, `.widget` and `.explorer`.
    """

    def decorate(function: Drawing) -> Drawing:
        explorer = Explorer(function, controls)
        explorer.show()
        vars(function).update(explorer=explorer, widget=explorer.widget)
        return function

    return decorate


def picture(function: Drawing) -> Drawing:
    """Show a figure that has no controls. Panels and docstring are as for `explore`.

    For example::

        @picture
        def lengths(ax):
            '''Most of the fish are between 30 and 34 cm long.'''
            ax.hist(values)
    """
    return explore()(function)


class Explorer:
    """A drawing function, its controls and its current picture.

    `controls` maps each parameter to its widget. `svg` is the picture on show, and `error` is the
    exception shown in its place, or None. With no controls, `widget` is None and `svg` is empty.
    """

    def __init__(self, function: Callable[..., object], shorthands: Mapping[str, Any]) -> None:
        self.function = function
        self.name = function.__name__
        self.alt = " ".join((function.__doc__ or "").split())
        if not self.alt:
            raise InputError(
                f"Give {self.name} a docstring that says what the picture shows. "
                "It is read aloud to people who cannot see it."
            )
        self.panels = _count_panels(function)
        self._arguments = make_controls(function, self.panels, shorthands)
        self.controls: dict[str, Any] = {}
        self.widget: Any = None
        self.svg = ""
        self.error: Exception | None = None
        self._blank: Sheet | None = None

    @property
    def values(self) -> dict[str, Any]:
        """The arguments that the function gets now."""
        return {argument.name: argument.start for argument in self._arguments} | {
            name: widget.get_interact_value() for name, widget in self.controls.items()
        }

    def draw(self) -> Sheet:
        """Call the function with the current values, on a new figure: nothing can go stale."""
        with house_style():
            sheet, self._blank = self._blank or Sheet(self.panels), None
            self.function(*sheet.panels, **self.values)
        return sheet

    def show(self) -> None:
        """Display the starting state: the widget, with a PNG for readers who have no kernel."""
        sheet = self.draw()
        if not headless.rendering:
            return
        from IPython.display import publish_display_data

        data: dict[str, Any] = {"text/plain": f"<Figure {self.name}: {self.alt}>"}
        if any(argument.kind is not None for argument in self._arguments):
            self.svg = to_svg(sheet)
            self._build_widget()
            data = self.widget._repr_mimebundle_() | data
        data["image/png"] = base64.b64encode(to_png(sheet)).decode("ascii")
        # Only the width: a page that narrows the picture then keeps its shape.
        width = round(sheet.bbox.width * PIXELS_PER_POINT)
        publish_display_data(data, {"image/png": {"alt": self.alt, "width": width}})

    def _build_widget(self) -> None:
        import ipywidgets
        from traitlets import Unicode

        _spare_the_libraries_from_collection()
        self.controls = {a.name: a.widget for a in self._arguments if a.kind is not None}
        longest = max(len(widget.description) for widget in self.controls.values())
        for widget in self.controls.values():
            widget.style.description_width = f"{longest + 2}ch"
            if widget.layout.width is None:
                wide = isinstance(widget, ipywidgets.ToggleButtons)
                widget.layout.width = "100%" if wide else f"calc({longest + 2}ch + 270px)"
                widget.layout.max_width = "98%"
            widget.observe(self._redraw, "value")
        # An Image has no alt attribute. Its tooltip becomes a title, which screen readers speak.
        self._image = ipywidgets.Image(
            value=self.svg.encode(),
            format="svg+xml",
            tooltip=self.alt,
            layout={"max_width": "100%", "align_self": "flex-start"},
        )
        # The browser's side sets that title only on a widget whose description is empty, and
        # fails on one that has none.
        self._image.add_traits(description=Unicode("").tag(sync=True))
        self._message = ipywidgets.HTML(layout={"display": "none"})
        rows = ipywidgets.Box(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        self.widget = ipywidgets.VBox([rows, self._image, self._message])

    def _redraw(self, _change: object) -> None:
        # Moves cannot pile up: the browser sends a control's latest value once this has returned.
        try:
            self.svg, self.error = to_svg(self.draw()), None
            self._image.value = self.svg.encode()
        except Exception as error:
            self.svg, self.error = "", error
            self._message.value = self._describe(error)
        self._image.layout.display = None if self.error is None else "none"
        self._message.layout.display = "none" if self.error is None else None
        # The next move's empty axes can be made while the browser paints this one. The pause
        # lets the kernel's sending thread go first.
        time.sleep(0.001)
        with house_style():
            self._blank = Sheet(self.panels)

    def _describe(self, error: Exception) -> str:
        """The error and the line of the user's function that led to it, as HTML."""
        lines = [
            f"in {self.name}: {frame.line}\n"
            for frame in traceback.extract_tb(error.__traceback__)
            if frame.name == self.name and frame.line
        ]
        text = html.escape("".join([*traceback.format_exception_only(error), *lines]))
        style = (
            "white-space: pre-wrap; line-height: 1.4; padding: 1em; color: #900; background: #fee"
        )
        return f'<pre role="alert" style="{style}">{text}</pre>'


@functools.cache
def _spare_the_libraries_from_collection() -> None:
    """Old figures set off full collections, which would stall a drag for a fifth of a second."""
    gc.freeze()


def _count_panels(function: Callable[..., object]) -> int:
    names = inspect.signature(function).parameters
    count = len(list(itertools.takewhile(lambda n: n == "ax" or n.startswith("ax_"), names)))
    if not 1 <= count <= MOST_PANELS:
        raise InputError(
            f"{function.__name__} must start with its panels, from 1 to {MOST_PANELS} of them: "
            "a parameter named ax, or several such as ax_prior, ax_posterior."
        )
    return count
