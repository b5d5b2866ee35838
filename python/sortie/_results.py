import csv
import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from sortie import _core
from sortie._folder import Folder, StrPath, framed
from sortie._values import Table, table_of


class Results(Folder):
    """A campaign's results. `Results(folder)` opens those of an earlier run.

    Each file is read when it is first asked for.
    """

    _SUMMARY = "summary.json"

    def __init__(self, folder: StrPath) -> None:
        super().__init__(folder)
        self.planners: dict[str, Any] = {}  # Those that flew, for a replay.

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"planners": {}}

    def __str__(self) -> str:
        """The answer and the table that `sortie run` prints."""
        return _core.answer(self._file("")).rstrip()

    @property
    def finished(self) -> bool:
        return all(case["stop_reason"] != "interrupted" for case in self.summary["cases"])

    @cached_property
    def table(self) -> Table:
        """A row for each case and metric, with the columns of summary.csv."""
        cases = self.summary["cases"]
        figures = ["n", "mean", "sd", "se", "low", "high", "reliable"]
        return table_of(
            ["case", "name", *cases[0]["parameters"], "metric", *figures],
            [
                [index, case["name"], *case["parameters"].values(), name, *_pick(metric, figures)]
                for index, case in enumerate(cases)
                for name, metric in case["metrics"].items()
            ],
        )

    @cached_property
    def comparisons(self) -> Table:
        """Each case less its baseline, by metric."""
        names = ["case", "baseline", "metric", "n", "difference", "se", "low", "high"]
        names += ["reliable", "p_value", "p_holm", "significant", "censored", "direction_holds"]
        return table_of(names, [_pick(each, names) for each in self.summary["comparisons"]])

    @cached_property
    def curves(self) -> Table:
        """curves.csv."""
        columns = [("case", "i8"), ("metric", "O"), ("x", "f8"), ("n", "i8")]
        columns += [(name, "f8") for name in ("mean", "low", "high")]
        lines = self._file("curves.csv").read_text().splitlines()[1:]
        if not lines:
            return np.empty(0, columns)
        return np.genfromtxt(
            lines, columns, delimiter=",", converters={1: str}, encoding="utf-8", ndmin=1
        )

    @cached_property
    def samples(self) -> Table:
        """samples.csv, of a study with uncertain inputs."""
        with self._file("samples.csv").open(encoding="utf-8", newline="") as file:
            names, *rows = csv.reader(file)
        return table_of(names, [[_cell(text) for text in row] for row in rows])

    @cached_property
    def records(self) -> Table:
        """A row for each mission, of a run with `records=True`. A metric that it lacks is NaN."""
        names, values = _core.records(self._file(""))
        values.view(np.int64)[:, :2] = values[:, :2].astype(np.int64)  # The case and the mission.
        columns = [(name, "i8" if index < 2 else "f8") for index, name in enumerate(names)]
        return values.reshape(-1).view(np.dtype(columns))


class Replay:
    """One mission, flown again: its `page`, its `metrics` and its `trace`."""

    def __init__(self, page: Path, results: StrPath) -> None:
        self._keep_alive = results
        self.page = page
        record = json.loads(page.with_suffix(".json").read_bytes())
        self.metrics: dict[str, float | None] = record["metrics"]
        self.trace: dict[str, Any] = record["trace"]

    def _repr_html_(self) -> str:
        return framed(self.page)


def _cell(text: str) -> object:
    try:
        return json.loads(text or "null")
    except ValueError:
        return text


def _pick(estimate: dict[str, Any], names: list[str]) -> list[Any]:
    low, high = estimate["ci95"] or (None, None)
    whole = estimate | {"low": low, "high": high}
    return [whole.get(name) for name in names]  # Earlier releases wrote fewer fields.
