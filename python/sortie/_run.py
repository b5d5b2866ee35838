import hashlib
import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from sortie import _core
from sortie._folder import Scratch, StrPath
from sortie._gis import geojson_of, raster_files
from sortie._planner import Planner, adapters_for
from sortie._progress import ProgressBar, is_watched
from sortie._results import Results
from sortie._values import as_json, assignments


def run(
    study: StrPath | Mapping[str, Any],
    *,
    out: StrPath | None = None,
    missions: float | None = None,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    records: bool = False,
    overwrite: bool = False,
    shard: str = "0/1",
    max_seconds: float | None = None,
    backend: Literal["auto", "cpu", "cuda"] = "auto",
    threads: int | None = None,
    isa: Literal["avx512", "avx2", "portable"] | None = None,
    devices: Sequence[int] = (),
    progress: Callable[[int, int], object] | bool | None = None,
    planners: Mapping[str, Planner] | None = None,
) -> Results:
    """Flies a study: a dict, a JSON file, or the name of a bundled one.

    The options are those of `sortie run`. Without `out` the results are temporary. With it, a run
    that was stopped is carried on. `progress(flown, left)` is called about 20 times a second; by
    default, a terminal or a notebook shows a bar. `planners` holds those of your own, each of which
    `policy.name` may then choose.
    """
    folder = out or Scratch()
    text, is_json, request = request_for(study, set or {})
    request.out = Path(folder)
    request.missions = _whole("missions", missions)
    request.seed = _whole("seed", seed)
    request.records = records
    request.overwrite = overwrite
    request.shard = shard
    request.max_seconds = max_seconds
    request.processors = _core.Processors(backend, isa or "", threads, devices)
    adapters = adapters_for(planners)
    bar = ProgressBar()
    shows_bar = progress is True or (progress is None and is_watched())
    watcher = progress if callable(progress) else bar if shows_bar else None
    try:
        for warning in _core.run(text, is_json, request, watcher, adapters):
            warnings.warn(warning, RuntimeWarning, stacklevel=2)
    finally:
        bar.erase()
    results = Results(folder)
    results.planners = dict(planners or {})
    return results


def request_for(
    study: StrPath | Mapping[str, Any], changes: Mapping[str, Any]
) -> tuple[str, bool, _core.RunRequest]:
    """A study's text or its name, whether it is the text, and a request that holds its files."""
    request = _core.RunRequest()
    request.set = assignments(_with_files_named(changes, request))
    if isinstance(study, Mapping):
        return as_json(_with_files_named(study, request)), True, request
    return os.fspath(study), False, request


def _whole(name: str, number: float | None) -> int | None:
    if number is None:
        return None
    if not (0 <= number < 2**64 and number == int(number)):
        raise ValueError(f"{name} is {number}; give a whole number that is not negative")
    return int(number)


def _with_files_named(value: Any, request: _core.RunRequest, key: str = "") -> Any:
    """An object in place of a file goes to the request as one, named by its contents."""
    field = str(key).rpartition(".")[2]
    if field == "waypoints" and (shapes := geojson_of(value)):
        return _add_files(request, "path", {".geojson": shapes.encode()})
    if isinstance(value, Mapping):
        return {name: _with_files_named(each, request, name) for name, each in value.items()}
    if field not in ("file", "waypoints"):
        return value
    if isinstance(value, list | tuple):
        return [_with_files_named(each, request, key) for each in value]
    files = raster_files(value) if field == "file" else None
    return _add_files(request, "array", files) if files else value


def _add_files(request: _core.RunRequest, prefix: str, files: Mapping[str, bytes]) -> str:
    """Returns the name of the first. The others are its side files."""
    stem = f"{prefix}-{hashlib.sha256(b''.join(files.values())).hexdigest()[:16]}"
    for extension, contents in files.items():
        request.add_file(stem + extension, contents)
    return stem + next(iter(files))
