"""Ordinary matplotlib, pandas and seaborn code, written with no thought of `explore`."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib import patheffects
from matplotlib.patches import Circle

X = np.linspace(0.1, 5, 50)
Z = np.sin(X) * np.cos(X[:, None])
NOISE = np.random.default_rng(1).normal(size=(2, 60))
TABLE = pd.DataFrame({"x": NOISE[0], "y": NOISE[1], "group": ["a", "b", "c"] * 20})


def pyplot_calls(ax):
    plt.plot(X, np.sin(X), "o--", label="sine")
    plt.plot(X, np.cos(X), label="cosine")
    plt.title("A title")
    plt.xlabel("time")
    plt.xticks(rotation=30)
    plt.grid()
    plt.legend(ncols=2, frameon=True, title="Waves")
    plt.tight_layout()


def colour_bar(ax):
    plt.imshow(Z, origin="lower", cmap="viridis")
    plt.colorbar(label="height")


def colour_bar_and_twin(ax):
    points = ax.scatter(*NOISE, c=NOISE[0], s=40 * abs(NOISE[1]), alpha=0.6)
    twin = ax.twinx()
    twin.plot([-2, 2], [0, 1000])
    twin.set_ylabel("twin")
    plt.colorbar(points, ax=[ax, twin], pad=0.12)


def marks(ax):
    ax.bar([1, 2], [2, 3], hatch="//", facecolor="gold", edgecolor="navy", yerr=0.3, capsize=4)
    ax.fill_between(X, np.sin(X), alpha=0.3, hatch="o")
    ax.plot([3, 4, np.nan, 5, 6], [1, 2, 2, 1, 3], marker="*", ms=14, fillstyle="left")
    ax.annotate("here", (2, 3), (3, 3.5), arrowprops={"arrowstyle": "->"}, bbox={"fc": "pink"})
    stroke = [patheffects.withStroke(linewidth=3, foreground="cyan")]
    ax.text(4, 0, "outlined\ntwo lines", path_effects=stroke, weight="bold", family="serif")
    ax.text(5.6, 2, "clipped at the edge", clip_on=True, rotation=20)
    ax.set_title(r"$\frac{1}{\sqrt{2\pi}} e^{-x^2/2}$ and שלום 12 עולם 345")


def clipped_image(ax):
    image = ax.pcolormesh(X, X, Z, shading="gouraud")
    image.set_clip_path(Circle((2.5, 2.5), 2, transform=ax.transData))
    ax.clabel(ax.contour(X, X, Z, levels=3, colors="black"))


def pandas_hist(ax):
    TABLE["x"].hist(ax=ax)


def pandas_dates(ax):
    TABLE[["x", "y"]].set_index(pd.date_range("2020-01-01", periods=60)).plot(ax=ax)


def pandas_bars(ax):
    TABLE.groupby("group").mean().plot.bar(ax=ax)


def pandas_hexagons(ax):
    TABLE.plot.hexbin(x="x", y="y", gridsize=8, ax=ax)


def seaborn_histogram(ax):
    sns.histplot(TABLE, x="x", hue="group", kde=True)


def seaborn_violins(ax):
    sns.violinplot(TABLE, x="group", y="y", ax=ax)


def seaborn_heatmap(ax):
    sns.heatmap(TABLE[["x", "y"]].corr(), annot=True, ax=ax)


def legend_outside(ax):
    for power in range(8):
        ax.loglog(X, X**power, label=f"to the power of {power}")
    ax.legend(loc="upper left", bbox_to_anchor=(1.02, 1))


def pie(ax):
    ax.pie([1, 2, 3], labels=["one", "two", "three"], autopct="%.0f%%")


def subplots():
    figure, axes = plt.subplots(2, 3, sharex=True, layout="constrained")
    for power, ax in enumerate(axes.flat):
        ax.plot(X, X**power)
    figure.suptitle("Powers")


def no_figure_made():
    plt.subplot(1, 2, 1).stem(X[::5], Z[0, ::5])
    plt.subplot(1, 2, 2, projection="polar").plot(X, X)


def three_dimensions():
    plt.figure().add_subplot(projection="3d").plot_surface(X[::4], X[::4, None], Z[::4, ::4])


def dark_style():
    with plt.style.context("dark_background"):
        plt.subplots(figsize=(4, 3))[1].boxplot(NOISE.T)


def pandas_subplots():
    TABLE[["x", "y"]].plot(subplots=True)


def seaborn_grid():
    sns.relplot(TABLE, x="x", y="y", col="group", hue="group", height=2)


ON_AXES = [
    *(pyplot_calls, colour_bar, colour_bar_and_twin, marks, clipped_image, legend_outside, pie),
    *(pandas_hist, pandas_dates, pandas_bars, pandas_hexagons),
    *(seaborn_histogram, seaborn_violins, seaborn_heatmap),
]
ON_THEIR_OWN = [
    subplots,
    no_figure_made,
    three_dimensions,
    dark_style,
    pandas_subplots,
    seaborn_grid,
]


def with_own_axes(function):
    # Whole inches: hatching repeats every inch, from the top in a PNG and the bottom in our SVG.
    return lambda: function(plt.subplots(figsize=(6, 4))[1])
