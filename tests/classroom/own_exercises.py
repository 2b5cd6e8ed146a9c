"""An instructor's file with every kind of part. Each answer is easy to work out by hand."""

import numpy as np

from bayesbook import Beta, Exercise

area = Exercise(
    "area",
    title="A field",
    question=r"A field is $w = <<w>>$ m by $h = <<h>>$ m.",
    numbers={"w": range(11, 60), "h": range(61, 99), "_unused": range(1000)},
    hints=["A secret hint."],
)


@area.number("Find its area.", decimals=2, mistakes={"You added $w + h$.": lambda w, h: w + h})
def square_metres(w, h):
    """Multiply the sides."""
    return w * h


coins = Exercise(
    "coins",
    title="Coins",
    question=r"Under a flat prior for $\theta$ you see <<heads>> heads and <<tails>> tails.",
    numbers={"heads": range(3, 20), "tails": range(21, 40)},
)


@coins.distribution(
    "Find the posterior.",
    exact=True,
    mistakes={"You left out the prior.": lambda heads, tails: Beta(heads, tails)},
)
def belief(heads, tails):
    return Beta(heads + 1, tails + 1)


@coins.several("Give its two parameters, doubled.", exact=True)
def doubled(belief):
    return [2 * belief.a, 2 * belief.b]


pick = Exercise("pick", title="A choice", question="Independent measurements are combined.")


@pick.choice(
    "What adds?", options={"Sds": "Not sds.", "Precisions": "", "Means": "Not means."}, ordered=True
)
def what_adds():
    return "B"


error = Exercise("error", title="A function", question=r"It is $\frac{\sigma}{\sqrt{n}}$.")


@error.function(
    "Write the standard error.",
    decimals=3,
    example={"sigma": 6, "n": 4},
    inputs={"sigma": range(1, 9), "n": range(5, 50)},
    mistakes={"Take the root of $n$.": lambda sigma, n: sigma / n},
)
def standard_error(sigma, n):
    return sigma / np.sqrt(n)


essay = Exercise("essay", title="In words", question="Take <<k>>.", numbers={"k": range(3, 30)})


@essay.number("Square it.", exact=True)
def square(k):
    return k**2


essay.written("Why is that positive?", model="Like signs give a positive product.")
