from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Processors:
    def __init__(
        self, backend: str, isa: str, threads: int | None, devices: Sequence[int]
    ) -> None: ...

class RunRequest:
    out: Path
    missions: int | None
    seed: int | None
    set: list[str]
    processors: Processors
    shard: str
    max_seconds: float | None
    records: bool
    overwrite: bool
    def add_file(self, name: str, contents: bytes, /) -> None: ...

class FitRequest:
    out: Path
    columns: list[str]
    where: list[str]
    crs: str
    searched: str
    cleared: str
    area: str
    position_error: float
    set: list[str]
    processors: Processors
    self_check: bool
    overwrite: bool

class Environment:
    def __init__(
        self,
        study: str,
        is_json: bool,
        request: RunRequest,
        planners: Mapping[str, object],
        missions: int,
        rewards: Mapping[str, float],
        /,
    ) -> None: ...
    def arrays(self) -> dict[str, Any]: ...
    def metrics(self) -> list[str]: ...
    def sizes(self) -> list[int]: ...
    def most_seconds(self) -> float: ...
    def take(self, name: str, values: object, /) -> None: ...
    def begin(self, seed: int, first_mission: int, /) -> None: ...
    def step(self) -> None: ...

def version() -> str: ...
def run(
    study: str,
    is_json: bool,
    request: RunRequest,
    progress: Callable[[int, int], object] | None,
    planners: Mapping[str, object],
) -> list[str]: ...
def replay(folder: Path, case: str, mission: int, planners: Mapping[str, object], /) -> Path: ...
def report(folders: Sequence[Path], out: str | PathLike[str], /) -> Path: ...
def merge(folders: Sequence[Path], out: Path, overwrite: bool, /) -> None: ...
def answer(folder: Path, /) -> str: ...
def studies() -> dict[str, str]: ...
def fit_file(points: Path, request: FitRequest, /) -> None: ...
def fit_positions(points: Sequence[Sequence[float]], request: FitRequest, /) -> None: ...
def records(folder: Path, /) -> tuple[list[str], NDArray[np.float64]]: ...
