"""Times every feature through the command, on an input and on one that is ten times as large."""

import argparse
import json
import math
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# A feature writes its input, of a given size, into the working folder and returns its arguments.
Feature = Callable[[int], list[str]]


def run(mission: str, missions: int, scenario: dict[str, Any], **keys: Any) -> list[str]:
    study = {"mission": mission, "missions": missions, "scenario": scenario} | keys
    Path("study.json").write_text(json.dumps(study))
    return ["run", "study.json", "--threads", "1", "--out", "out", "--overwrite"]


def world(cells: int, policy: str, missions: int = 4, **keys: Any) -> list[str]:
    """A complete mission, so the work follows the cells."""
    side = round(math.sqrt(cells))
    scenario = {"world": {"width": side, "height": side}, "policy.name": policy}
    return run("search", missions, scenario | {"vehicle.max_speed": 4} | keys)


def area(missions: int = 1_000_000, **keys: Any) -> list[str]:
    scenario = {
        "area": {"width": 4000, "height": 4000},
        "sensor.sweep_width": 100,
        "vehicle.speed": 2,
    }
    return run("area-search", missions, scenario | keys)


def circle(points: int, radius: float) -> list[list[float]]:
    angles = (2 * math.pi * index / points for index in range(points))
    return [[2000 + radius * math.cos(each), 2000 + radius * math.sin(each)] for each in angles]


def keep_out(corners: int) -> list[str]:
    ring = circle(corners, 500)
    Path("out.geojson").write_text(
        json.dumps({"type": "Polygon", "coordinates": [[*ring, ring[0]]]})
    )
    return area(100_000, **{"area.keep_out": "out.geojson"})


def raster(cells: int) -> list[str]:
    side = round(math.sqrt(cells))
    rows = (",".join(f"{random.random():.3f}" for _ in range(side)) for _ in range(side))
    Path("prior.csv").write_text("\n".join(rows))
    prior = {"file": "prior.csv", "row0": "north", "cell_size": 4000 / side}
    return area(100_000, **{"objects.prior": prior})


def field(mission: str, mines: int, missions: int) -> list[str]:
    side = round(math.sqrt(mines))
    pattern = {"rows": side, "columns": side, "turn_deg": 0.2}
    return run(mission, missions, {"pattern": pattern, "noise.turn_deg": 0.2})


def finds(rows: int, columns: int) -> list[str]:
    lines = (
        f"{5 * column + 2.5 * (row % 2) + random.gauss(0, 0.2):.2f},"
        f"{6 * row + random.gauss(0, 0.2):.2f}\n"
        for row in range(rows)
        for column in range(columns)
        if random.random() < 0.95
    )
    Path("finds.csv").write_text("x,y\n" + "".join(lines))
    return ["fit", "finds.csv", "--out", "fit", "--overwrite"]


def sweep(mission: str, key: str, cases: int, missions: int) -> list[str]:
    values = [0.2 + 0.1 * index / cases for index in range(cases)]
    return run(mission, missions, {}, sweep={key: values})


def sensitivity(samples: int) -> list[str]:
    inputs = {"accuracy": {"uniform": [0.7, 0.9]}, "prior": {"uniform": [0.3, 0.7]}}
    question = {"metric": "risk", "samples": samples}
    return run("cell", 64 * samples, {}, uncertain=inputs, sensitivity=question)


FEATURES: dict[str, tuple[int, Feature]] = {
    "search: missions": (2000, lambda n: run("search", n, {})),
    "search: cells, entropy": (100_000, lambda n: world(n, "entropy")),
    "search: cells, lawnmower": (100_000, lambda n: world(n, "lawnmower")),
    "search: cells, most-likely": (100_000, lambda n: world(n, "most-likely", 1)),
    "search: cells, lookahead": (100_000, lambda n: world(n, "lookahead", 1)),
    "search: classifier's footprint, lookahead": (
        1000,
        lambda n: world(40_000, "lookahead", 1, **{"classify_sensor.range": math.sqrt(n)}),
    ),
    "search: vehicles": (2, lambda n: world(100_000, "entropy", **{"vehicle.count": n})),
    "search: cases": (100, lambda n: sweep("search", "decision.gamma", n, 20)),
    "cell: cases": (1000, lambda n: sweep("cell", "cost", n, 100)),
    "cell: sample points": (256, sensitivity),
    "cell: records": (200_000, lambda n: [*run("cell", n, {}), "--records"]),
    "minefield: mines": (90, lambda n: field("minefield", n, 40)),
    "guided-search: mines": (90, lambda n: field("guided-search", n, 8)),
    "area-search: objects": (2, lambda n: area(1_000_000, **{"objects.count": n})),
    "area-search: lanes": (400, lambda n: area(1_000_000, **{"sensor.sweep_width": 4000 / n})),
    "area-search: waypoints": (
        10_000,
        lambda n: area(policy={"name": "waypoints", "waypoints": circle(n, 1500)}),
    ),
    "area-search: corners of a keep-out": (1000, keep_out),
    "area-search: cells of a prior": (200_000, raster),
    "area-search: budget, optimized": (
        5000,
        lambda n: area(100_000, **{"policy.name": "optimized", "vehicle.max_seconds": n}),
    ),
    "fit: points in a block": (1000, lambda n: finds(round(math.sqrt(n)), round(math.sqrt(n)))),
    "fit: points in two rows": (100, lambda n: finds(2, n // 2)),
}


def cost(sortie: Path, arguments: list[str]) -> tuple[float, float]:
    """Seconds and megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sortie, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0 and process.stderr:
        raise SystemExit(process.stderr.read().decode())
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a part of the features' names")
    parser.add_argument("--sortie", type=Path, default="build/sortie")
    args = parser.parse_args()
    sortie = args.sortie.resolve()
    random.seed(1)
    print("| ten times the | from | seconds | ratio | MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, (size, feature) in FEATURES.items():
            if args.only not in name:
                continue
            small, large = (cost(sortie, feature(each)) for each in (size, 10 * size))
            print(
                f"| {name} | {size:,} | {small[0]:.2f} to {large[0]:.2f} "
                f"| {large[0] / small[0]:.1f} | {small[1]:.0f} to {large[1]:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
