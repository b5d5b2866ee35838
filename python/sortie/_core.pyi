from collections.abc import Callable, Sequence
from pathlib import Path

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

def version() -> str: ...
def run(
    study: str, is_json: bool, request: RunRequest, progress: Callable[[int, int], object] | None
) -> list[str]: ...
def fit_file(points: Path, request: FitRequest, /) -> None: ...
def fit_positions(points: Sequence[Sequence[float]], request: FitRequest, /) -> None: ...
def records(folder: Path, /) -> tuple[list[str], NDArray[np.float64]]: ...
