"""Draws docs/pictures from real missions. It needs the sortie package, Matplotlib and Chromium."""

import subprocess
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import sortie

PICTURES = Path(__file__).resolve().parents[1] / "docs/pictures"
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#777777"


def save(figure: Any, name: str) -> None:
    figure.savefig(PICTURES / name, dpi=90, bbox_inches="tight")


def report() -> None:
    results = sortie.run("cheapest-sonar")
    options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1060,640"]
    subprocess.run(
        ["chromium", *options, f"--screenshot={PICTURES / 'report.png'}", results.report.as_uri()],
        check=True,
        capture_output=True,
    )


def row_model() -> None:
    trace = sortie.replay(sortie.run("minefield-paper", missions=4), 3).trace
    figure, axes = plt.subplots(figsize=(8, 6))
    left, bottom, right, top = trace["window"]
    axes.fill([left, right, right, left], [bottom, bottom, top, top], "#eeeeee", label="window A")
    for row in range(trace["pattern"]["rows"]):
        arc = np.array([each["intended"] for each in trace["mines"] if each["slot"][0] == row])
        axes.plot(*arc.T, ":", color=GREY, label=None if row else "noise-free arc")
    angles = np.linspace(0, 2 * np.pi)
    circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angles), np.sin(angles)])
    laid = {tuple(each["slot"]): each["laid"] for each in trace["mines"]}
    for index, each in enumerate(one for one in trace["ellipses"] if tuple(one["slot"]) in laid):
        xx, xy, yy = each["covariance"]
        outline = np.linalg.cholesky([[xx, xy], [xy, yy]]) @ circle + np.c_[each["mean"]]
        axes.plot(*outline, color=ORANGE, lw=0.8, label=None if index else "95% ellipse")
    axes.plot(*np.array(list(laid.values())).T, "k.", ms=4, label="mine")
    detected = np.array([each["place"] for each in trace["points"]])
    axes.plot(*detected.T, "o", color=BLUE, label="detected")
    axes.set(aspect="equal", xlabel="east (m)", ylabel="north (m)")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    save(figure, "row-model.png")


def search_step() -> None:
    sensor = {"range": 5, "peak_accuracy": 0.9}
    scenario = {"search_sensor": sensor, "vehicle.start": [6, 8], "decision.classify": False}
    environment = sortie.Env({"mission": "search", "scenario": scenario})
    before, _ = environment.reset(seed=1)
    after, *_ = environment.step([[12, 11]])
    figure, pair = plt.subplots(1, 2, figsize=(9, 4))
    for axes, seen, title in zip(pair, (before, after), ("before", "after"), strict=True):
        image = axes.imshow(seen["belief"], origin="lower", vmin=0, vmax=1, cmap="cividis")
        axes.add_patch(plt.Circle(seen["position"][0], sensor["range"], fill=False, color="w"))
        axes.plot(*seen["position"].T, "w^")
        axes.set(title=f"{title} a move and a look", xticks=[], yticks=[])
    figure.colorbar(image, ax=pair, label="belief in an object")
    save(figure, "search-step.png")


def one_pass() -> None:
    ranges, chances = np.array(sortie.studies()["lost-hiker"]["scenario"]["sensor"]["curve"]).T
    abeam = np.r_[-ranges[::-1], ranges]
    curve = np.r_[chances[::-1], chances]
    width, lateral = 2 * np.trapezoid(chances, ranges), 32
    figure, (ground, law) = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True, width_ratios=(2, 1))
    ground.axhspan(-ranges[-1], ranges[-1], color="#eeeeee")
    ground.annotate("", (70, 0), (-70, 0), arrowprops={"arrowstyle": "->", "color": BLUE})
    ground.plot([0, 0], [0, lateral], "--o", color=ORANGE, markevery=[1])
    for place, label in (((3, 33), "object"), ((3, 14), "lateral range"), ((-68, 3), "track")):
        ground.text(*place, label)
    ground.set(xlim=(-75, 75), xlabel="along the track (m)", ylabel="abeam (m)")
    law.fill_betweenx(abeam, curve, color=BLUE, alpha=0.3)
    law.plot(np.interp(lateral, ranges, chances), lateral, "o", color=ORANGE)
    law.text(0.08, 0, f"area = W = {width:.0f} m")
    law.set(xlim=(0, 1), xlabel="chance of detection in the pass")
    save(figure, "pass.png")


if __name__ == "__main__":
    for draw in (report, row_model, search_step, one_pass):
        draw()
