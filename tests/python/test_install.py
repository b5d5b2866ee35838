import json
import re
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def prefix(shell):
    """An installed tree that has been moved."""
    shell(f"cmake --install {Path(shutil.which('sortie')).parent} --prefix first && mv first moved")
    return Path("moved").absolute()


def test_the_program_needs_nothing_else(prefix, shell):
    assert "steps" in shell(f"{prefix}/bin/sortie run paper-search --missions 100")
    assert "Verdict: pattern" in shell(
        f"{prefix}/bin/sortie fit {prefix}/share/doc/sortie/examples/found-mines.csv"
    )
    for file in (prefix / "bin/sortie", next(prefix.rglob("libsortie.so"))):
        needed = set(re.findall(r"NEEDED +lib([a-z+_]+)", shell(f"objdump -p {file}")))
        assert needed <= {"c", "m", "stdc++", "gcc_s"}


def test_a_cmake_project_finds_the_library(prefix, shell):
    example = prefix / "share/doc/sortie/examples/cpp"
    shell(f"cmake -G Ninja -S {example} -B b -DCMAKE_PREFIX_PATH={prefix}")
    shell("cmake --build b")
    assert re.fullmatch(r"steps: .*\npattern: look at 12\.\d+, 12\.\d+\n", shell("b/example"))


def test_the_manual_page_has_every_option(prefix, shell):
    page = (prefix / "share/man/man1/sortie.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  ([a-z]+) ", shell("sortie --help"), re.M)
    assert "run" in commands
    for command in commands:
        entry = page.split(f".SS sortie {command}")[1].split(".SS")[0]
        options = set(re.findall(r"^  (--[a-z-]+)", shell(f"sortie {command} --help"), re.M))
        assert set(re.findall(r"^\.B (--[a-z-]+)", entry, re.M)) == options


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("re", "report replay"),
        ("run paper-c", "paper-cell"),
        ("run paper-cell --m", "--missions --max-seconds"),
        ("fit a.csv --backend c", "cpu cuda"),
        ("run --out paper", ""),
    ],
)
def test_the_shell_completes(prefix, shell, typed, offered):
    script = f"""source {prefix}/share/bash-completion/completions/sortie
        COMP_WORDS=(sortie {typed}) COMP_CWORD={len(typed.split())}
        _sortie || true
        echo "${{COMPREPLY[*]}}" """
    assert shell(script).strip() == offered


def test_a_mission_of_ones_own_builds_and_has_the_queues_known_wait(prefix, shell):
    example = prefix / "share/doc/sortie/examples/mission"
    shell(f"cmake -G Ninja -S {example} -B b -DCMAKE_PREFIX_PATH={prefix} && cmake --build b")
    assert "must be at most" in shell(f"b/sortie run {example}/faster-charger.json")

    # In the long run, an M/M/1 queue that is busy half of the time has a wait of one service.
    Path("long.json").write_text(
        '{"mission": "dock", "missions": 300,'
        ' "scenario": {"vehicles": 10000, "charge_time": "15 min"}}'
    )
    shell("b/sortie run long.json --out best && b/sortie run long.json --isa portable --out plain")
    assert Path("best/summary.json").read_text() == Path("plain/summary.json").read_text()
    wait = json.loads(Path("best/summary.json").read_text())["cases"][0]["metrics"]["mean_wait"]
    assert wait["mean"] == pytest.approx(900, abs=4 * wait["se"])
