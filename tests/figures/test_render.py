"""The picture: equal to a fresh one, laid out clearly, and made from public names alone."""

import ast
import io
import itertools
from pathlib import Path

import ipywidgets
import numpy as np
import pytest
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from PIL import Image

from bayesbook import figures
from bayesbook.figures import explore
from bayesbook.figures.explorer import Explorer
from tests.figures.driving import collected, drive, fresh_svg
from tests.figures.gallery import GALLERY, QUIRKS, quirks

CASES = [*(name for name in GALLERY if name != "quirks"), *QUIRKS]


def explorer_of(case):
    if case in QUIRKS:
        return Explorer(quirks, {"quirk": ipywidgets.fixed(case)})
    return Explorer(*GALLERY[case])


def panels_of(explorer, **settings):
    """The panels, once they have been drawn and laid out."""
    panels, function = [], explorer.function

    def keep(*axes, **values):
        panels.extend(axes)
        function(*axes, **values)

    explorer.function = keep
    explorer.frame(settings)
    return panels


def show(name):
    function, controls = GALLERY[name]
    with collected() as shown:
        explore(**controls)(function)
    return shown[0]


@pytest.mark.parametrize("name", GALLERY)
def test_every_move_equals_a_fresh_drawing(name):
    drive(show(name), random_settings=2)


def test_state_set_for_one_value_never_outlives_it():
    explorer = show("quirks")
    plain = explorer.svg
    for quirk in list(QUIRKS)[1:]:
        explorer.controls["quirk"].value = quirk
        assert explorer.error is None, quirk
        assert plain != explorer.svg == fresh_svg(explorer), quirk
        explorer.controls["quirk"].value = "none"
        assert explorer.svg == plain, quirk


@pytest.mark.parametrize("case", CASES)
def test_nothing_is_cut_off_at_the_edge(case):
    pixels = np.asarray(Image.open(io.BytesIO(explorer_of(case).frame(png=True).png)).convert("L"))
    assert min(edge.min() for edge in (pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1])) > 245


@pytest.mark.parametrize("case", ["trout", "priors", "three", "bars", "surface"])
def test_panels_titles_labels_and_legends_do_not_overlap(case):
    panels = panels_of(explorer_of(case))
    parts = []
    for ax in panels:
        texts = [*ax.titles, ax.xaxis.label, ax.yaxis.label]
        parts += [ax, *filter(None, [ax.get_legend()]), *(t for t in texts if t.get_text())]
    parts += [ax for ax in panels[0].figure.axes if ax.get_label() == "<colorbar>"]
    for one, other in itertools.combinations(parts, 2):
        assert not one.get_window_extent().overlaps(other.get_window_extent()), (one, other)


def test_a_panel_stays_still_while_its_ticks_change():
    places = set()
    for survivors in 0, 13, 27:
        (panel,) = panels_of(explorer_of("tail"), survivors=survivors)
        places.add(tuple(panel.bbox.extents.round()))
    assert len(places) == 1


def test_thousands_of_markers_are_pixels_and_text_is_paths():
    svg = explorer_of("simulation").frame().svg
    assert svg.count("<image") == 1
    assert svg.count("<path") < 300
    assert "<text" not in svg


def test_frames_share_the_lines_of_what_has_not_changed():
    explorer = explorer_of("trout")
    one, other = (set(explorer.frame({"prior_sd": sd}).svg.splitlines()) for sd in (2.0, 3.0))
    assert len(one - other) <= 3 < len(one) / 10  # The prior, the posterior and its tint.


def test_no_private_name_of_another_library_is_used_and_collection_is_not_frozen():
    for path in Path(figures.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            if isinstance(node, ast.ImportFrom | ast.Import):
                dotted = [getattr(node, "module", None) or "", *(a.name for a in node.names)]
                names.update(".".join(dotted).split("."))
        defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)} | {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and ast.unparse(node.value) == "self"
        }
        private = {name for name in names if name.startswith("_") and not name.endswith("__")}
        assert private <= defined, path.name
        assert "freeze" not in names, path.name
        overridden = {name for name in defined if name.startswith("_") and not name.endswith("__")}
        assert not any(hasattr(b, n) for b in (Axes, Figure, RendererBase) for n in overridden)
