"""Times Sortie beside other programs that fly the same study, in one run and on the same cores.

A peer is a command. It is run as `COMMAND STUDY.json --missions N`, and prints a JSON object with
`missions_per_second`.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

Measure = Callable[[int], float]  # Missions per second, over that many missions.
PROBE_MISSIONS = 512


def output_of(command: list[str]) -> str:
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise SystemExit(f"{shlex.join(command)} failed:\n{finished.stderr}")
    return finished.stdout


def measure_sortie(command: list[str], folder: Path, missions: int) -> float:
    output_of([*command, "--missions", str(missions), "--out", str(folder), "--overwrite"])
    return float(json.loads((folder / "run.json").read_text())["missions_per_second"])


def measure_peer(command: list[str], missions: int) -> float:
    report = output_of([*command, "--missions", str(missions)])
    return float(json.loads(report)["missions_per_second"])


def missions_to_fill(seconds: float, measure: Measure) -> int:
    """Probes twice, since a small run understates a GPU."""
    missions = max(round(measure(PROBE_MISSIONS) * seconds / 4), PROBE_MISSIONS)
    return max(round(measure(missions) * seconds), PROBE_MISSIONS)


def compare(programs: dict[str, Measure], seconds: float, rounds: int) -> None:
    sizes = {name: missions_to_fill(seconds, measure) for name, measure in programs.items()}
    rates: dict[str, list[float]] = {name: [] for name in programs}
    for _ in range(rounds):  # In turn, so that a busy spell slows all of them.
        for name, measure in programs.items():
            rates[name].append(measure(sizes[name]))

    ours = statistics.median(rates["sortie"])
    print(f"{'missions/s':>12} {'least':>12} {'most':>12} {'Sortie is':>10}  program")
    for name, measured in rates.items():
        median = statistics.median(measured)
        spread = f"{min(measured):12,.0f} {max(measured):12,.0f}"
        print(f"{median:12,.0f} {spread} {ours / median:9.1f}x  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", metavar="COMMAND")
    parser.add_argument("--sortie", default="build/sortie")
    parser.add_argument("--study", type=Path, help="plain JSON (default: the paper's scenario)")
    parser.add_argument("--backend", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--threads", type=int, help="confine every program to this many cores")
    parser.add_argument("--seconds", type=float, default=2, help="of each measurement")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if args.threads:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: args.threads])

    with tempfile.TemporaryDirectory() as scratch:
        study = args.study or Path(scratch, "paper.json")
        if not args.study:
            paper = {"mission": "search", "scenario": {"vehicle": {"max_steps": 800}}}
            study.write_text(json.dumps(paper))
        ours = [args.sortie, "run", str(study), "--backend", args.backend]
        programs: dict[str, Measure] = {"sortie": partial(measure_sortie, ours, Path(scratch))}
        for peer in args.peers:
            programs[peer] = partial(measure_peer, [*shlex.split(peer), str(study)])
        compare(programs, args.seconds, args.rounds)


if __name__ == "__main__":
    main()
