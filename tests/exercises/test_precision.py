import pytest

from bayesbook.exercises.precision import Precision


@pytest.mark.parametrize(
    ("stated", "answer", "shown"),
    [
        ({"decimals": 3}, [0.01, -0.0001], "0.010, 0.000"),
        ({"digits": 3}, 0.01503, "0.0150"),
        ({"digits": 3}, [9.996, 31], "10.0, 31.0"),
        ({"digits": 2}, 31415.9, "31000"),
        ({"digits": 2}, 2.46e-12, "2.5e-12"),
        ({"exact": True}, [3, 0.5], "3, 0.5"),
    ],
)
def test_an_answer_is_shown_as_it_is_asked_for(stated, answer, shown):
    assert Precision(**stated).shown(answer) == shown
