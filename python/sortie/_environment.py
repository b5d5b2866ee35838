"""The `search` mission as Gymnasium environments."""

import json
from collections.abc import Mapping
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from sortie import _core
from sortie._folder import StrPath
from sortie._planner import Arrays, cell_centres, give_orders, parts_of
from sortie._run import request_for

_NAME = "learner"


class _Learner:
    """Stands in the study for whoever takes the steps."""

    def __init__(self, classifies: bool) -> None:
        self.description = json.dumps({"classifies": classifies})


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many missions of one `search` scenario, with a planner's observations and actions.

    `reward` is "information", "found", a metric's name, or a dict of weights for several. With
    `classifies`, an action is a dict that also says when to classify and to rest. Without `copy`,
    observations are views that the next step overwrites, and a step costs only its footprint. With
    `backend="cuda"`, they are views on the card, for `torch.from_dlpack` and its like.
    """

    def __init__(
        self,
        study: StrPath | Mapping[str, Any],
        num_envs: int = 1,
        *,
        reward: str | Mapping[str, float] = "information",
        classifies: bool = False,
        set: Mapping[str, Any] | None = None,
        copy: bool = True,
        backend: Literal["cpu", "cuda"] = "cpu",
        device: int = 0,
    ) -> None:
        if not 1 <= num_envs <= 1 << 24 or backend not in ("cpu", "cuda"):
            raise ValueError(
                f"num_envs is {num_envs}, and backend is {backend}; "
                "give from 1 to 2**24, and cpu or cuda"
            )
        self._on_gpu = backend == "cuda"
        text, is_json, request = request_for(study, {**(set or {}), "policy.name": _NAME})
        request.processors = _core.Processors(backend, "", None, [device] if self._on_gpu else [])
        weights = {reward: 1.0} if isinstance(reward, str) else dict(reward)
        self._batch = _core.Environment(
            text, is_json, request, {_NAME: _Learner(classifies)}, num_envs, weights
        )
        self._arrays: Arrays = self._batch.arrays()
        self._copies = copy and not self._on_gpu
        self._seed: int | None = None
        self._rounds = 0  # Each row has begun no more missions than this.

        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.metric_names = self._batch.metrics()
        rows, columns, vehicles = self._batch.sizes()
        self.x, self.y = cell_centres(self._arrays["grid"], (rows, columns))
        self.single_observation_space, self.single_action_space = self._spaces(vehicles, classifies)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._observed = list(self.single_observation_space.keys())

    def _spaces(self, vehicles: int, classifies: bool) -> tuple[spaces.Dict, spaces.Space[Any]]:
        half_cell = self._arrays["grid"][2] / 2
        low = np.tile([self.x[0] - half_cell, self.y[0] - half_cell], (vehicles, 1))
        high = np.tile([self.x[-1] + half_cell, self.y[-1] + half_cell], (vehicles, 1))
        places = spaces.Box(low, high, dtype=np.float64)
        beliefs = spaces.Box(0, 1, (self.y.size, self.x.size), np.float32)
        observed: dict[str, spaces.Space[Any]] = {
            "belief": beliefs,
            "position": places,
            "time": spaces.Box(0, self._batch.most_seconds(), (), np.float64),
        }
        if not classifies:
            return spaces.Dict(observed), places
        flags = spaces.MultiBinary(vehicles)
        return spaces.Dict(observed | {"class_belief": beliefs}), spaces.Dict(
            target=places, classify=flags, rest=flags
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Arrays]:
        """With a seed, it begins missions 0 and on of a study with that seed."""
        if options:
            raise ValueError(f"options has {list(options)}; reset takes none, and resets every row")
        super().reset(seed=seed)
        if seed is not None or self._seed is None:
            self._seed = int(self.np_random.integers(2**63)) if seed is None else seed
            self._rounds = 0
        elif not self._on_gpu:
            self._rounds = int(self._arrays["mission"].max()) // self.num_envs + 1
        self._batch.begin(self._seed, self._rounds * self.num_envs)
        self._rounds += 1
        return self._observation(), {"mission": self._row("mission")}

    def step(self, actions: Any) -> tuple[Arrays, Any, Any, Any, Arrays]:
        """A mission that ends has its `metrics` in the info, and its next step begins another."""
        if self._seed is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        if self._on_gpu:
            for name, values in parts_of(actions, "the action").items():
                self._batch.take(name, values)
        else:
            give_orders(self._arrays, actions, "the action")
        self._batch.step()
        self._rounds += 1
        info = {"mission": self._row("mission")}
        if self._on_gpu or self._arrays["done"].any():
            info |= {"metrics": self._row("metrics"), "_metrics": self._row("done")}
        return (
            self._observation(),
            self._row("reward"),
            self._row("completed"),
            self._row("cut_short"),
            info,
        )

    def _row(self, name: str) -> Any:
        return self._arrays[name] if self._on_gpu else self._arrays[name].copy()

    def _observation(self) -> Arrays:
        return {
            name: self._arrays[name].copy() if self._copies else self._arrays[name]
            for name in self._observed
        }


class Env(gymnasium.Env[Arrays, Any]):
    """One mission at a time, with the same options, for tools that take no vector environment."""

    def __init__(self, study: StrPath | Mapping[str, Any], **options: Any) -> None:
        self._vector = VectorEnv(study, 1, **options)
        self.observation_space = self._vector.single_observation_space
        self.action_space = self._vector.single_action_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Arrays, Arrays]:
        super().reset(seed=seed)
        observations, info = self._vector.reset(seed=seed)
        return _first(observations), {"mission": int(info["mission"][0])}

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Arrays]:
        actions = {
            name: np.asarray(each)[None] for name, each in parts_of(action, "the action").items()
        }
        observations, rewards, terminated, truncated, infos = self._vector.step(actions)
        info = {}
        if "metrics" in infos:
            info["metrics"] = dict(
                zip(self._vector.metric_names, infos["metrics"][0].tolist(), strict=True)
            )
        return (
            _first(observations),
            float(rewards[0]),
            bool(terminated[0]),
            bool(truncated[0]),
            info,
        )


def _first(observations: Arrays) -> Arrays:
    return {name: each[0, ...] for name, each in observations.items()}
