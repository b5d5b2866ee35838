"""Times Sortie beside other programs that fly the same studies, in one run and on the same cores.

A peer is a command, in which {study}, {name} and {missions} are filled in. Without any of them it
gets `{study} --missions {missions}`. --pattern finds its speed in what it prints.
"""

import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

Measure = Callable[[int], float]  # A rate, over that many missions.
PAPER = Path(__file__).parent / "search" / "paper.json"


def output_of(command: list[str]) -> str:
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        raise SystemExit(f"{shlex.join(command)} failed:\n{finished.stderr}")
    return finished.stdout


def measure_sortie(command: list[str], folder: Path, figure: str, missions: int) -> float:
    output_of([*command, "--missions", str(missions), "--out", str(folder), "--overwrite"])
    return float(json.loads((folder / "run.json").read_text())[figure])


def measure_peer(command: str, study: str, pattern: str, missions: int) -> float:
    if "{" not in command:
        command += " {study} --missions {missions}"
    values = {"study": study, "name": Path(study).stem, "missions": missions}
    output = output_of([word.format(**values) for word in shlex.split(command)])
    found = re.search(pattern, output)
    if found is None:
        raise SystemExit(f"{command} printed nothing like {pattern}:\n{output}")
    figures = found.groupdict()
    return 1000 / float(figures["ms"]) if "ms" in figures else float(figures["rate"])


def missions_to_fill(seconds: float, measure: Measure, guess: int) -> int:
    """Probes until a run is long enough, since a small one understates a GPU."""
    while (enough := max(round(measure(guess) * seconds), 1)) > 10 * guess:
        guess = enough // 4
    return enough


def compare(programs: dict[str, Measure], seconds: float, rounds: int) -> float:
    """Prints each program's rate, and returns Sortie's ratio to the fastest of the others."""
    ours = missions_to_fill(seconds, programs["sortie"], 16)
    sizes = {
        name: missions_to_fill(seconds, measure, max(ours // 50, 4))
        for name, measure in programs.items()
    }
    rates: dict[str, list[float]] = {name: [] for name in programs}
    for _ in range(rounds):  # In turn, so that a busy spell slows all of them.
        for name, measure in programs.items():
            rates[name].append(measure(sizes[name]))

    medians = {name: statistics.median(measured) for name, measured in rates.items()}
    print(f"{'a second':>12} {'least':>12} {'most':>12} {'Sortie is':>10}  program")
    for name, measured in rates.items():
        spread = f"{min(measured):12,.0f} {max(measured):12,.0f}"
        print(f"{medians[name]:12,.0f} {spread} {medians['sortie'] / medians[name]:9.1f}x  {name}")
    own = medians.pop("sortie")
    return own / max(medians.values(), default=own)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", metavar="COMMAND")
    parser.add_argument("--sortie", default="build/sortie")
    parser.add_argument("--studies", nargs="+", default=[str(PAPER)], help="default: the paper's")
    parser.add_argument("--figure", default="missions_per_second", help="of Sortie's run.json")
    parser.add_argument(
        "--pattern",
        default=r'"missions_per_second": *(?P<rate>[\d.e+]+)',
        help="with a group named rate, or ms for the milliseconds of one",
    )
    parser.add_argument("--backend", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--threads", type=int, help="confine every program to this many cores")
    parser.add_argument("--seconds", type=float, default=2, help="of each measurement")
    parser.add_argument("--rounds", type=int, default=3)
    return parser.parse_args()


def main() -> None:
    args = read_arguments()
    if args.threads:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: args.threads])
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for study in args.studies:
            print(f"\n{study}", flush=True)
            ours = [args.sortie, "run", study, "--backend", args.backend]
            programs: dict[str, Measure] = {
                "sortie": partial(measure_sortie, ours, Path(scratch), args.figure)
            }
            for peer in args.peers:
                programs[peer] = partial(measure_peer, peer, study, args.pattern)
            ratios.append(compare(programs, args.seconds, args.rounds))
    if args.peers and len(ratios) > 1:
        mean = statistics.geometric_mean(ratios)
        print(f"\nOver the fastest peer: {mean:.1f}x (geometric mean), at least {min(ratios):.1f}x")


if __name__ == "__main__":
    main()
