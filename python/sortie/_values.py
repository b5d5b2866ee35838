"""Python's values as the library takes them, and its rows as NumPy's."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.void]
"""A structured array. `pandas.DataFrame(table)` takes it as it is."""


def as_json(value: object) -> str:
    return json.dumps(value, default=plain, allow_nan=False)


def plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range) or hasattr(value, "__array__"):
        return np.asarray(value).tolist()
    raise TypeError(f"{value!r} is not a number, text, path, list, dict or array")


def assignments(settings: Mapping[str, object] | None) -> list[str]:
    return [f"{key}={as_json(value)}" for key, value in (settings or {}).items()]


def table_of(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Table:
    """A number that is None becomes NaN. Lists, dicts and mixtures stay Python objects."""
    columns = [_column([row[index] for row in rows]) for index in range(len(names))]
    table = np.empty(
        len(rows), [(name, each.dtype) for name, each in zip(names, columns, strict=True)]
    )
    for name, column in zip(names, columns, strict=True):
        table[name] = column
    return table


def _column(values: list[Any]) -> NDArray[Any]:
    kinds = set(map(type, values))
    if kinds in ({int}, {bool}, {str}):
        return np.array(values)
    if kinds <= {int, float, type(None)}:
        return np.array(values, float)
    return np.fromiter(values, object)
