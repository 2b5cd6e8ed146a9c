"""Twelve mixed problems for revision. None says which method to use, and only 12 needs lesson 18.

To set them for a class, run `bayesbook assign revision.toml`.

To work alone, copy the revision_*.py files into the folder of your lessons. Do not read the
others yet: they hold the solutions. Then, in a new notebook:

    from bayesbook import exercise
    from revision_exercises import PROBLEMS

    q = exercise(PROBLEMS[1])  # 1 to 12; add variant=2 for new numbers
    q

`q.check(...)`, `q.hint()` and `q.solution()` work as in a lesson.
"""

from revision_hypotheses import music, wolf
from revision_large_samples import buses, clocks
from revision_many_tests import rivers, shops
from revision_means import calves, crates, honey, swimsuit
from revision_rates import labels, power_cuts

PROBLEMS = {
    1: crates,
    2: wolf,
    3: rivers,
    4: swimsuit,
    5: labels,
    6: clocks,
    7: shops,
    8: honey,
    9: music,
    10: buses,
    11: calves,
    12: power_cuts,
}
