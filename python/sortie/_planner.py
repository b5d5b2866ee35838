"""Between the engine's arrays and a user's planner."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sortie._identity import checksum_of, name_of

Planner = Callable[..., Any]
Arrays = dict[str, Any]

_MAPS = ("belief", "class_belief")
_ROWS = ("position", "time", "step", "mission", "done", "busy")


class Adapter:
    """What python/planners.cpp calls."""

    def __init__(self, name: str, planner: Planner) -> None:
        if not isinstance(name, str) or not callable(planner):
            raise ValueError(
                f"planners has {name!r}: {planner!r}; give a function or a class, by name"
            )
        self._name = name
        self._planner = planner
        description = {
            "name": name_of(planner),
            "version": str(getattr(planner, "version", None) or checksum_of(planner)),
        }
        traits = ("classifies", "flies_to_its_end")
        self.description = json.dumps(
            description | {each: True for each in traits if getattr(planner, each, False)}
        )

    def _fresh(self) -> Planner:
        return self._planner() if isinstance(self._planner, type) else self._planner

    def begin_batch(self, arrays: Arrays) -> Callable[[], None]:
        plan = self._fresh()
        x, y = cell_centres(arrays["grid"], arrays["belief"].shape[1:])
        fixed = {name: arrays[name] for name in _MAPS if name in arrays} | {"x": x, "y": y}
        for each in fixed.values():
            each.flags.writeable = False
        who = f"the planner {self._name}"

        def step() -> None:
            orders = plan(fixed | {name: arrays[name].copy() for name in _ROWS})
            give_orders(arrays, orders, who)

        return step

    def draw_routes(
        self,
        chance: NDArray[np.float64],
        grid: Sequence[Sequence[float]],
        drift: Sequence[float],
        keep_outs: Sequence[Any],
        **budget: Any,
    ) -> list[Any]:
        first, across, up = np.array(grid)
        rows, columns = np.indices(chance.shape)
        prior = {
            "chance": chance,
            "x": first[0] + across[0] * columns + up[0] * rows,
            "y": first[1] + across[1] * columns + up[1] * rows,
            "drift": np.array(drift),
            "keep_outs": [np.array(each) for each in keep_outs],
        }
        budget["starts"] = np.array(budget["starts"]) if budget["starts"] else None
        budget["seconds"] = budget["distance"] / budget["speed"]
        return _routes_in(self._fresh()(prior, budget), self._name)


def adapters_for(planners: Mapping[str, Planner] | None) -> dict[str, Adapter]:
    return {name: Adapter(name, planner) for name, planner in (planners or {}).items()}


def cell_centres(
    grid: Sequence[float], shape: Sequence[int]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The x of each column, and the y of each row."""
    x, y, cell_size = grid
    rows, columns = shape
    return x + cell_size * np.arange(columns), y + cell_size * np.arange(rows)


def parts_of(orders: Any, who: str) -> Mapping[str, Any]:
    parts = orders if isinstance(orders, Mapping) else {"target": orders}
    if parts.get("target") is None or not parts.keys() <= {"target", "classify", "rest"}:
        given = f"a dict of {list(parts)}" if parts is orders else repr(orders)
        raise ValueError(
            f"{who} gave {given}; give an array of targets, "
            "or a dict of target and any of classify and rest"
        )
    return parts


def give_orders(arrays: Arrays, orders: Any, who: str) -> None:
    parts = parts_of(orders, who)
    for name in ("target", "classify", "rest"):
        wanted = arrays[name]
        if name not in parts:
            wanted.fill(False)
            continue
        if name == "classify" and "class_belief" not in arrays:
            raise ValueError(f"{who} gave classify; set classifies to True, or leave it out")
        values = np.asarray(parts[name])
        if values.shape != wanted.shape or values.dtype.kind not in "biuf":
            axes = "(missions, vehicles, 2)" if name == "target" else "(missions, vehicles)"
            raise ValueError(
                f"{who} gave {name} as {values.dtype} of shape {values.shape}; "
                f"give numbers of shape {wanted.shape}, which is {axes}"
            )
        wanted[...] = values
    if np.isfinite(arrays["target"]).all():
        return
    # The targets of finished missions and of resting vehicles are never read.
    wrong = ~np.isfinite(arrays["target"]).all(axis=2) & ~arrays["rest"] & ~arrays["done"][:, None]
    for row, vehicle in np.argwhere(wrong):
        raise ValueError(
            f"{who} gave the target {arrays['target'][row, vehicle].tolist()} "
            f"for vehicle {vehicle} of mission {arrays['mission'][row]}, "
            f"at step {arrays['step'][row]}; give a place in metres, with no NaN"
        )


def _routes_in(returned: Any, name: str) -> list[Any]:
    try:
        several = [returned] if np.ndim(returned[0]) == 1 else returned
        routes = [np.asarray(each, dtype=float) for each in several]
    except (TypeError, ValueError, LookupError):
        routes = []
    if not routes or any(route.ndim != 2 or route.shape[1] != 2 for route in routes):
        raise ValueError(
            f"the planner {name} returned {returned!r:.80}; "
            "return an array of shape (points, 2), or a list with one for each vehicle"
        )
    return [route.tolist() for route in routes]
