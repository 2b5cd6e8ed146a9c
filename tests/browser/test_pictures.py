"""An explorer's SVG, as a browser paints it, against pyplot's own picture of the same code."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image, ImageFilter

from bayesbook.figures.explorer import Explorer
from tests.browser.lab import chromium_page
from tests.figures.ordinary import ON_AXES, ON_THEIR_OWN, with_own_axes

CASES = {f.__name__: f for f in ON_THEIR_OWN} | {f.__name__: with_own_axes(f) for f in ON_AXES}


@pytest.fixture(scope="module")
def page():
    with chromium_page(device_scale_factor=1.5) as page:  # 144 pixels to the inch
        yield page


def blurred(png, size):
    """Blurred, because Agg moves lines and letters to whole pixels."""
    image = Image.open(io.BytesIO(png)).convert("RGB").crop((0, 0, *size))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(4)), dtype=float)


@pytest.mark.parametrize("name", CASES)
def test_the_browser_paints_what_pyplot_draws(page, name):
    svg = Explorer(CASES[name], {}).frame().svg
    page.set_content(f'<body style="margin: 0">{svg}')
    ours = page.locator("svg").screenshot()
    left, top, width, height = page.evaluate("""() => {
        const {x, y, width, height} = document.querySelector("svg > g > path").getBBox();
        return [x, -y, width, height].map(points => points / 72);
    }""")

    CASES[name]()
    figure, theirs = plt.gcf(), io.BytesIO()
    view = figure.bbox_inches.from_bounds(left, top - height, width, height)
    assert view.padded(0.02).contains(*figure.get_tightbbox().max), "something is cut off"
    figure.savefig(theirs, dpi=144, bbox_inches=view)
    plt.close(figure)
    size = int(width * 144) - 2, int(height * 144) - 2
    assert np.abs(blurred(ours, size) - blurred(theirs.getvalue(), size)).max() < 32
