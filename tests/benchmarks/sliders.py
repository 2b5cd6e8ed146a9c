"""From a slider's event to the painted picture: `explore`, `interact`, ipympl and bqplot."""

import itertools
import random
from typing import NamedTuple

from tests.benchmarks.browser import (
    FLOOR,
    METHOD,
    backend_check,
    floor_way,
    notebooks_in_lab,
    slider_way,
)
from tests.benchmarks.slider_figures import OTHERS
from tests.benchmarks.slider_ways import FIXED, MOVING
from tests.benchmarks.timing import duration, interleaved, parser, print_table, times

FIGURES = [FIXED, MOVING, *OTHERS]
WARM_UP = 2


class Way(NamedTuple):
    function: str
    backend: str = "inline"
    figures: list[str] = FIGURES
    quiet_ms: int = 50  # how long to watch for a further change to the picture


OURS = "`explore`"
WAYS = {
    OURS: Way("with_explore"),
    "`explore`, given `interact`'s function": Way("with_explore_and_pyplot"),
    "`interact`": Way("with_interact"),
    "ipympl": Way("with_ipympl", "widget", quiet_ms=120),
    "bqplot": Way("with_bqplot", figures=[FIXED, MOVING], quiet_ms=120),
}


def cells_of(way):
    magic = "" if way.backend == "inline" else f"%matplotlib {way.backend}\n"
    return [
        f"{magic}from tests.benchmarks import slider_ways",
        *(f"slider_ways.{way.function}({figure!r})" for figure in way.figures),
        backend_check(way.backend),
    ]


def main():
    rounds = parser(__doc__, rounds=16).parse_args().rounds
    # Every move is to a new value, so that no way can show a picture that it has made before.
    values = [tenths / 10 for tenths in range(180, 421) if tenths != 300]
    random.Random(1).shuffle(values)
    notebooks = {name: cells_of(way) for name, way in WAYS.items()}
    notebooks[OURS].append(FLOOR)
    with notebooks_in_lab(notebooks) as found:
        moves = {"floor": floor_way(found[OURS][1][-1])}
        for figure, (name, way) in itertools.product(FIGURES, WAYS.items()):
            if figure in way.figures:
                cell = found[name][1][1 + way.figures.index(figure)]
                moves[name, figure] = slider_way(
                    cell, itertools.cycle(values), quiet_ms=way.quiet_ms
                )
        interleaved(moves, WARM_UP)
        took = interleaved(moves, rounds)

    def entry(name, figure):
        if (name, figure) not in took:
            return ""
        ratio = "" if name == OURS else f" ({times(took[name, figure] / took[OURS, figure])})"
        return duration(took[name, figure]) + ratio

    print_table(
        f"Slider to picture, medians of {rounds}, with each way ÷ ours",
        ["Way", *FIGURES],
        [[name, *(entry(name, figure) for figure in FIGURES)] for name in WAYS],
        f"A slider that only sets a label takes {duration(took['floor'])}. {METHOD} Each way has "
        "its own kernel, whose backend is checked. For the update, ipympl and bqplot change the "
        "data of lines that they keep, and only `explore` tints the posterior. For the others, "
        "ipympl clears its figure. `interact` draws at its default sharpness, half the screen's.",
    )


if __name__ == "__main__":
    main()
