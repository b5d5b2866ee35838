"""Counts how often the intervals of `uncertain`, `sensitivity`, `solve` and `rank` hold the truth.

One straight pass along a strip finds an object with the chance W·v·t/A, so the truth is known.
"""

import argparse
import statistics
from typing import Any

import sortie

AREA, SECONDS = 10_000 * 200, 1200
WIDTHS, SPEEDS = (60, 180), (3, 7)
STRIP = {
    "mission": "area-search",
    "scenario": {
        "area": {"width": 10_000, "height": 200},
        "sensor": {"sweep_width": 180, "sideways": True},
        "vehicle": {"speed": 5, "max_seconds": SECONDS},
        "policy": {"name": "waypoints", "waypoints": [[0, 100], [10_000, 100]]},
    },
}
UNCERTAIN = {"sensor.sweep_width": {"uniform": WIDTHS}, "vehicle.speed": {"uniform": SPEEDS}}
SOLVE = {
    "require": [{"metric": "success", "at_least": 0.5}],
    "solve": {"key": "vehicle.max_seconds", "between": [100, 1990]},
}


def cases(seed: int, **keys: Any) -> Any:
    return sortie.run(STRIP | keys, seed=seed, threads=1, progress=False).summary["cases"]


def holds(interval: list[float], truth: float) -> bool:
    return interval[0] <= truth <= interval[1]


def trial(seed: int) -> dict[str, float]:
    found: dict[str, float] = {}
    (case,) = cases(seed, uncertain=UNCERTAIN, sensitivity={"metric": "success", "samples": 256})
    mean = statistics.mean(WIDTHS) * statistics.mean(SPEEDS) * SECONDS / AREA
    found["uncertain: the mean"] = holds(case["metrics"]["success"]["ci95"], mean)

    # The indices of a product follow from its factors' squared coefficients of variation.
    shares = [((high - low) / (high + low)) ** 2 / 3 for low, high in (WIDTHS, SPEEDS)]
    both = shares[0] * shares[1]
    for share, indices in zip(shares, case["sensitivity"], strict=True):
        for name, part in (("first_order", share), ("total", share + both)):
            truth = part / (sum(shares) + both)
            found[f"sensitivity: {name} of {indices['key']}"] = holds(indices[name]["ci95"], truth)

    threshold = 0.5 * AREA / (180 * 5)
    solution = cases(seed, missions=20_000, **SOLVE)[0]["solution"]
    found["solve: the threshold"] = holds(solution["ci95"], threshold)
    found["solve: safe"] = solution["value"] >= threshold
    found["solve: within 1%"] = abs(solution["value"] / threshold - 1) <= 0.01
    found["solve: missions, in millions"] = solution["missions"] / 1e6

    # The routes pass along opposite edges, so the cases' luck is far from the same.
    variants = {
        f"{y}": {"policy.waypoints": [[0, y], [10_000, y]], "sensor.sweep_width": 60 + place / 100}
        for place, y in enumerate((30, 75, 125, 170))
    }
    ranked = cases(seed, missions=2000, variants=variants, rank={"by": "success"})
    found["rank: the best may be best"] = ranked[-1]["may_be_best"]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first", type=int, default=1)
    args = parser.parse_args()
    trials = [trial(seed) for seed in range(args.first, args.first + args.seeds)]
    for name in trials[0]:
        print(f"{statistics.fmean(each[name] for each in trials):.3f}  {name}")


if __name__ == "__main__":
    main()
