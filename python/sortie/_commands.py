"""The commands that work on results folders, and the bundled studies."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sortie import _core
from sortie._folder import StrPath
from sortie._planner import Planner, adapters_for
from sortie._results import Replay, Results


def studies() -> dict[str, dict[str, Any]]:
    """The bundled studies by name, each as a dict to change and run."""
    return {name: json.loads(text) for name, text in _core.studies().items()}


def merge(shards: Iterable[StrPath], out: StrPath, *, overwrite: bool = False) -> Results:
    """Joins the results of all of a campaign's shards."""
    held = list(shards)  # Temporary results last only as long as their objects.
    if not held:
        raise ValueError("shards is empty; give the results of each shard")
    _core.merge([Path(each) for each in held], Path(out), overwrite)
    return Results(out)


def report(results: StrPath, *others: StrPath, out: StrPath | None = None) -> Path:
    """Writes a report again, or compares several results. Returns the page's path."""
    return _core.report([Path(each) for each in (results, *others)], out or "")


def replay(
    results: StrPath,
    mission: int,
    *,
    case: int | str = 0,
    planners: Mapping[str, Planner] | None = None,
) -> Replay:
    """Flies one mission again. `case` is an index or a name.

    A case that a planner of your own flew needs that planner again, unless `results` is the
    object that `run` returned.
    """
    if mission < 0:
        raise ValueError(f"mission is {mission}; give a number from 0")
    adapters = adapters_for(planners or getattr(results, "planners", None))
    return Replay(_core.replay(Path(results), str(case), mission, adapters), results)
