"""Times a trivial Python planner and the vector environment, on one core.

If DSSE is installed (pip install DSSE), it also times that environment on a grid of the same size.
"""

import importlib
import importlib.util
import time
from typing import Any

import numpy as np

import sortie

ONE_CELL = {"search_sensor": {"range": 1, "peak_accuracy": 0.9}}


def wander(seen: dict[str, Any]) -> Any:
    """Each step leads to another place in the south-west 20 by 20 cells."""
    return (seen["position"] + (7, 3)) % 19


def study(side: int, steps: int) -> dict[str, Any]:
    scenario = {
        "world": {"width": side, "height": side},
        "vehicle": {"max_steps": steps, "start": [0, 0]},
        "decision.classify": False,
    }
    return {"mission": "search", "scenario": scenario}


def planner_rate(missions: int = 20_000) -> float:
    start = time.perf_counter()
    results = sortie.run(
        study(20, 100),
        missions=missions,
        set={"policy.name": "wander"},
        planners={"wander": wander},
        threads=1,
        progress=False,
    )
    steps: float = results.summary["cases"][0]["metrics"]["steps"]["mean"] * missions
    return steps / (time.perf_counter() - start)


def environment_rate(side: int, missions: int, steps: int = 2000, **options: Any) -> float:
    environment = sortie.VectorEnv(
        study(side, 100 if side == 20 else steps + 1), missions, **options
    )
    # As for DSSE, the moves are drawn before the clock starts.
    targets = np.random.default_rng(1).uniform(0, 19, (100, missions, 1, 2))
    environment.reset(seed=1)
    start = time.perf_counter()
    for step in range(steps):
        environment.step(targets[step % len(targets)])
    return steps * missions / (time.perf_counter() - start)


def dsse_rate(steps: int = 5000) -> float:
    environment = importlib.import_module("DSSE").DroneSwarmSearch(
        grid_size=20, render_mode="ansi", timestep_limit=100, person_initial_position=(10, 10)
    )
    moves = np.random.default_rng(1).integers(0, 9, steps).tolist()
    options = {"drones_positions": [(10, 10)]}
    environment.reset(options=options)
    start = time.perf_counter()
    for move in moves:
        _, _, terminated, truncated, _ = environment.step({"drone0": move})
        if any(terminated.values()) or any(truncated.values()):
            environment.reset(options=options)
    return steps / (time.perf_counter() - start)


def main() -> None:
    rates = {
        "a planner, 20 by 20, with its results written": planner_rate(),
        "VectorEnv, 20 by 20, 256 missions": environment_rate(20, 256, copy=True),
        "the same, with no copies": environment_rate(20, 256, copy=False),
        "the same, like DSSE: no copies, and a look at one cell": environment_rate(
            20, 256, copy=False, set=ONE_CELL
        ),
        "VectorEnv, 20 by 20, 1 mission": environment_rate(20, 1, copy=True),
        "VectorEnv, 1000 by 1000, 64 missions, no copies": environment_rate(1000, 64, copy=False),
    }
    if importlib.util.find_spec("DSSE"):
        dsse_rate(200)  # It compiles on first use.
        rates["DSSE, 20 by 20"] = dsse_rate()
    for name, rate in rates.items():
        print(f"{rate:12,.0f} steps a second  {name}")


if __name__ == "__main__":
    main()
