"""Varied and awkward drawing functions, each with its controls."""

import ipywidgets
import numpy as np
from matplotlib.ticker import PercentFormatter

from bayesbook import inference as bb
from bayesbook.figures import (
    COLORS,
    line_style,
    plot_distribution,
    plot_interval,
    plot_likelihood,
    plot_update,
)

GALLERY = {}
X = np.linspace(0.1, 5, 200)


def controls(**shorthands):
    def keep(function):
        GALLERY[function.__name__] = function, shorthands
        return function

    return keep


@controls(prior_mean=(18.0, 42.0), prior_sd=(0.5, 8.0), n=(1, 50))
def trout(ax, prior_mean=30.0, prior_sd=4.0, n=12):
    """The posterior lies between the prior and the likelihood."""
    sample = bb.NormalSample.from_summary(n=n, mean=32, sigma=2)
    plot_update(ax, bb.Normal(mean=prior_mean, sd=prior_sd), sample)
    ax.set(xlim=(18, 42), ylim=(0, 1.5), xlabel="mean length (cm)")


@controls(survivors=(0, 27), a=(0.2, 5.0))
def tail(ax, survivors=20, a=2.0):
    """A shaded tail, on axes that move, under a title with live numbers."""
    post = bb.posterior(bb.Beta(a, 0.5), bb.BinomialSample(successes=survivors, trials=27))
    plot_distribution(ax, bb.Beta(a, 0.5), role="prior", label=f"Beta({a:.2f}, 0.5)")
    plot_distribution(ax, post, label="posterior")
    plot_interval(ax, post, high=2 / 3, role="null", label="H₀")
    ax.set(xlabel=r"survival rate $\pi$", ylabel="density")
    ax.set_title(rf"$P(H_0 \mid y) = {post.cdf(2 / 3):.4f}$, θ̂ = {survivors / 27:.2f}, ȳ = −1")
    ax.legend()


@controls(mean=(20.0, 50.0))
def priors(ax_flat, ax_discrete, ax_mixture, ax_drawn, mean=32.0):
    """Four kinds of prior."""
    sample = bb.NormalSample.from_summary(n=4, mean=mean, sigma=4)
    mixture = bb.Mixture([bb.Point(30), bb.Normal(mean=30, sd=6)], [1, 3])
    plot_update(ax_flat, bb.Flat(), sample)
    plot_update(ax_discrete, bb.Discrete([26, 29, 32, 35, 38]), sample)
    plot_update(ax_mixture, mixture, sample)
    plot_update(ax_drawn, bb.PiecewiseLinear([18, 24, 40, 46], [0, 1, 1, 0]), sample)
    for ax, title in (ax_flat, "Flat"), (ax_discrete, "Discrete"), (ax_drawn, "Drawn by hand"):
        ax.set(title=title, xlabel="mean length (cm)")


@controls(n=ipywidgets.FloatLogSlider(100, min=0, max=9, step=0.5, description="sample size"))
def three(ax_a, ax_b, ax_c, n=100):
    """Three narrow panels with long titles, labels and legends."""
    sample = bb.NormalSample.from_summary(n=round(n), mean=1, sigma=2)
    for ax in ax_a, ax_b, ax_c:
        plot_likelihood(ax, sample, label="the likelihood, scaled")
        plot_distribution(ax, bb.Normal(mean=0, sd=1), role="approximation", label="approximation")
        ax.set_title(f"With {n:,.0f} observations the curve is $\\sigma / \\sqrt{{n}}$ wide")
        ax.set(xlabel="a rather long label for the mean (cm)", ylabel="density")
        ax.legend()
    ax_a.set_xlim(-5, 5)
    ax_c.set(yscale="log", ylim=(1e-3, 1e5))


@controls(width=(0.5, 2.0), kind=["contourf", "imshow", "pcolormesh"], bar=True)
def surface(ax_map, ax_slice, width=1.0, kind="contourf", bar=True):
    """A surface, sometimes with a colour bar, and a slice through it."""
    x = np.linspace(-3, 3, 60)
    z = np.exp(-(x**2 / width**2 + x[:, None] ** 2) / 2) / width
    if kind == "imshow":
        drawn = ax_map.imshow(z, extent=(-3, 3, -3, 3))
    else:
        drawn = getattr(ax_map, kind)(x, x, z)
    ax_map.contour(x, x, z, levels=3, colors=COLORS.approximation)
    if bar:
        ax_map.figure.colorbar(drawn, ax=ax_map, label="density")
    ax_map.set(xlabel="μ", ylabel="log σ", title="Joint")
    ax_slice.plot(x, z[30], **line_style("posterior"))
    ax_slice.fill_between(x, z[30], alpha=0.2)


@controls(m=(1000, 6000, 500), shift=(0.0, 4.0))
def simulation(ax_points, ax_counts, m=3000, shift=2.0):
    """Thousands of points, and their histogram."""
    z = np.random.default_rng(1).normal(size=m) + shift * (np.arange(m) % 10 == 0)
    ax_points.scatter(np.arange(m), z, s=4, color=COLORS.null, label="tests")
    ax_points.axhline(2, **line_style("truth"), label="cut-off")
    ax_counts.hist(z, bins=30, color=COLORS.null, label="all")
    ax_counts.stairs(*np.histogram(z[::10], bins=30), color=COLORS.discovery, label="real")
    ax_points.legend()
    ax_counts.legend()
    ax_counts.set(title=f"{np.sum(z > 2)} discoveries", xlabel="z", ylabel="count")


@controls(raw=(1, 900))
def bars(ax, raw=606):
    """Bars with names, and a twin axis."""
    counts = np.array([raw, raw // 5, raw // 30])
    ax.bar_label(ax.bar(["raw", "BH", "Bonferroni"], counts, color=COLORS.discovery, label="count"))
    twin = ax.twinx()
    twin.plot(counts / 3170, "o", label="share")
    twin.yaxis.set_major_formatter(PercentFormatter(1))
    twin.set_ylabel("share of genes")
    ax.legend()
    twin.legend(loc="upper right")


QUIRKS = {
    "none": lambda ax: None,
    "log scales": lambda ax: ax.set(xscale="log", yscale="log"),
    "logit scale": lambda ax: ax.set(yscale="logit", ylim=(0.01, 0.99)),
    "limits": lambda ax: ax.set(xlim=(1, 2), ylim=(-1e7, 1e7)),
    "inverted": lambda ax: (ax.invert_xaxis(), ax.invert_yaxis()),
    "ticks": lambda ax: ax.set_xticks([1, 2, 7], ["one", r"$\frac{4}{2}$", "far\naway"]),
    "no ticks": lambda ax: ax.set(yticks=[]),
    "minor ticks": lambda ax: ax.minorticks_on(),
    "rotated": lambda ax: ax.tick_params("x", labelrotation=45, colors="red", direction="in"),
    "rotated by name": lambda ax: ax.set_xticks([1, 3], ["first name", "second"], rotation=90),
    "one red label": lambda ax: ax.get_xticklabels()[2].set_color("red"),
    "rotated, then more ticks": lambda ax: (
        ax.set_xticks([1, 2], ["a", "b"], rotation=45),
        ax.set_xticks(range(8), "abcdefgh"),
    ),
    "formatter": lambda ax: ax.yaxis.set_major_formatter("{x:.6f} cm"),
    "grid": lambda ax: ax.grid(True, axis="y", linestyle=":"),
    "aspect": lambda ax: ax.set_aspect("equal"),
    "hidden spine": lambda ax: ax.spines["left"].set_visible(False),
    "moved spine": lambda ax: ax.spines["bottom"].set_position("center"),
    "label placed by hand": lambda ax: ax.yaxis.set_label_coords(-0.02, 0.5),
    "label on the right": lambda ax: (ax.yaxis.tick_right(), ax.yaxis.set_label_position("right")),
    "label on top": lambda ax: (ax.xaxis.tick_top(), ax.xaxis.set_label_position("top")),
    "colour bar underneath": lambda ax: ax.figure.colorbar(
        ax.scatter([1, 2], [1, 2], c=[0, 500]), location="bottom", label="depth", extend="both"
    ),
    "axis off": lambda ax: ax.axis("off"),
    "right and top": lambda ax: (ax.yaxis.tick_right(), ax.xaxis.tick_top()),
    "legend": lambda ax: ax.legend(),
    "legend, other colour": lambda ax: (ax.lines[0].set_color("red"), ax.legend()),
    "legend, other marker": lambda ax: (ax.lines[0].set_marker("s"), ax.legend()),
    "legend, edited": lambda ax: ax.legend().get_texts()[0].set_text("edited"),
    "legend, shaded": lambda ax: (ax.axvspan(0, 1, alpha=0.3, label="span"), ax.legend()),
    "legend, paler": lambda ax: (ax.axvspan(0, 1, alpha=0.1, label="span"), ax.legend()),
    "legend inside": lambda ax: ax.legend(loc="upper right"),
    "twin": lambda ax: ax.twinx().plot(X, 1000 * X),
    "secondary": lambda ax: ax.secondary_xaxis("top", functions=(np.sinh, np.arcsinh)),
    "inset": lambda ax: ax.inset_axes((0.6, 0.6, 0.3, 0.3)).plot(X),
    "annotation": lambda ax: ax.annotate("here", (1, 0.5), (2, 0.8), arrowprops={"width": 1}),
    "hatch": lambda ax: ax.axvspan(1, 2, hatch="//", alpha=0.3),
    "error bars": lambda ax: (ax.errorbar([1, 2], [0, 1], 0.2, label="error"), ax.legend()),
    "heading": lambda ax: ax.figure.suptitle("A heading"),
    "background": lambda ax: ax.set_facecolor("ivory"),
}


@controls(quirk=list(QUIRKS), rate=(0.2, 3.0))
def quirks(ax, quirk="none", rate=1.0):
    """State that is set for some values only."""
    ax.plot(X, np.exp(-rate * X), label="decay")
    ax.set(xlabel="time", ylabel="amount", title=f"rate {rate:.2f}")
    QUIRKS[quirk](ax)
