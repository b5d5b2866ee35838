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
