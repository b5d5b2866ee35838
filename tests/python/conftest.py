import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def shell():
    """Runs a bash script that must succeed, and returns what it printed."""

    def run(script):
        done = subprocess.run(["bash", "-euc", script], capture_output=True, text=True)
        assert done.returncode == 0, script + done.stdout + done.stderr
        return done.stdout

    return run
