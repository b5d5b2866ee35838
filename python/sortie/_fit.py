import csv
import io
import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sortie import _core
from sortie._folder import Folder, Scratch, StrPath
from sortie._gis import geojson_of, wkt_of
from sortie._values import Table, as_json, assignments, table_of

Region = StrPath | Mapping[str, Any] | ArrayLike


class Fit(Folder):
    """A fit's results. `Fit(folder)` opens those of an earlier one.

    The map is an order of priority for the search. It is never evidence that any ground is clear.
    """

    _SUMMARY = "fit.json"

    @property
    def verdict(self) -> str:
        return str(self.summary["verdict"])

    @cached_property
    def points(self) -> Table:
        """The points as given, each with its row, column and piece, or NaN if it is on no row."""
        return table_of(
            ["x", "y", "row", "column", "piece", "id"],
            [
                [
                    *each["position"],
                    each["row"],
                    each["column"],
                    _piece_of(each),
                    each.get("id") or "",
                ]
                for each in self.summary["points"]
            ],
        )

    @cached_property
    def predictions(self) -> Table:
        """Where to look next, best first. Covariances are in ground metres, east and north."""
        return table_of(
            ["x", "y", "probability", "row", "column", "var_x", "cov_xy", "var_y", "piece"],
            [
                [
                    *each["mean"],
                    each["probability"],
                    each["row"],
                    each["column"],
                    *each["covariance"][0],
                    each["covariance"][1][1],
                    _piece_of(each),
                ]
                for each in self.summary["predictions"]
            ],
        )

    @cached_property
    def density(self) -> tuple[NDArray[np.float64], tuple[float, float, float, float]] | None:
        """The mines expected in each cell, north first, and (xmin, xmax, ymin, ymax).

        Those are what matplotlib's `imshow` takes. It is None where there is no pattern.
        """
        if self.summary["pattern"] is None:
            return None
        lines = self._file("density.asc").read_text().splitlines()
        width, height, left, bottom, cell, nodata = (float(line.split()[1]) for line in lines[:6])
        counts = np.loadtxt(lines[6:], ndmin=2)
        counts[counts == nodata] = np.nan
        return counts, (left, left + width * cell, bottom, bottom + height * cell)


def fit(
    points: StrPath | Mapping[str, Any] | ArrayLike,
    *,
    out: StrPath | None = None,
    columns: tuple[str, str] | None = None,
    crs: object = None,
    where: Mapping[str, object] | None = None,
    searched: Region | None = None,
    cleared: Region | None = None,
    area: Region | None = None,
    position_error: float = 0,
    set: Mapping[str, Any] | None = None,
    self_check: bool = True,
    overwrite: bool = False,
    backend: Literal["auto", "cpu", "cuda"] = "auto",
    threads: int | None = None,
    isa: Literal["avx512", "avx2", "portable"] | None = None,
    devices: Sequence[int] = (),
) -> Fit:
    """Fits a row pattern to found mines, and maps where to look next.

    `points` is a file, an array with a row of x and y for each, a GeoDataFrame, GeoJSON, or named
    columns: a dict, a DataFrame or a structured array. A region is a file, a GeoDataFrame, GeoJSON,
    or (xmin, ymin, xmax, ymax). `where` gives the value, or a list of values, that a column must
    have. The options are those of `sortie fit`. Without `out` the results are temporary.
    """
    folder = out or Scratch()
    request = _core.FitRequest()
    request.out = Path(folder)
    request.columns = list(columns or ())
    request.crs = "" if crs is None else wkt_of(crs)
    request.where = [
        f"{column}={value}"
        for column, values in (where or {}).items()
        for value in (values if isinstance(values, list | tuple) else [values])
    ]
    request.searched = _region(searched)
    request.cleared = _region(cleared)
    request.area = _region(area)
    request.position_error = position_error
    request.set = assignments(set)
    request.self_check = self_check
    request.overwrite = overwrite
    request.processors = _core.Processors(backend, isa or "", threads, devices)
    if isinstance(points, str | os.PathLike):
        _core.fit_file(Path(points), request)
    elif text := geojson_of(points) or _csv(points):
        scratch = Scratch()
        (scratch.path / "points").write_text(text, encoding="utf-8")
        _core.fit_file(scratch.path / "points", request)
    else:
        positions = np.asarray(points, float)
        if positions.ndim != 2 or positions.shape[1] != 2:
            raise ValueError(
                f"points has the shape {positions.shape}; give a row of x and y for each"
            )
        _core.fit_positions(positions.tolist(), request)
    return Fit(folder)


def _piece_of(slot: Mapping[str, Any]) -> Any:
    """A fit of model_version 1 has one piece, and does not number it."""
    return slot.get("piece", None if slot["row"] is None else 0)


def _csv(table: Any) -> str | None:
    """Named columns go through the reader of files, which knows their usual headings."""
    if getattr(getattr(table, "index", None), "name", None) not in (
        None,
        *getattr(table, "columns", ()),
    ):
        table = table.reset_index()
    names = (
        table.keys() if hasattr(table, "keys") else getattr(table, "dtype", np.dtype(float)).names
    )
    if names is None or not all(isinstance(name, str) for name in names):
        return None
    text = io.StringIO()
    rows = zip(*(np.asarray(table[name]).tolist() for name in names), strict=True)
    csv.writer(text).writerows([names, *rows])
    return text.getvalue()


def _region(region: Any) -> str:
    if region is None or isinstance(region, str | os.PathLike):
        return os.fspath(region or "")
    return geojson_of(region) or as_json(np.asarray(region, float).ravel()).strip("[]")
