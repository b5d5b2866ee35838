import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sortie

GAP = 17


@pytest.fixture
def rows():
    slots = np.array([(4 * column, 6 * row) for row in range(5) for column in range(7)], float)
    return np.delete(slots + np.random.default_rng(1).normal(0, 0.1, slots.shape), GAP, axis=0)


def test_an_array_is_fitted_and_mapped(rows):
    found = sortie.fit(rows, searched=(-2, -3, 26, 27))
    assert found.verdict == "pattern"
    assert np.hypot(found.predictions["x"] - 12, found.predictions["y"] - 12).min() < 0.3
    assert (found.points["x"] == rows[:, 0]).all()
    counts, (left, right, bottom, top) = found.density
    assert left < 0 < 24 < right and bottom < 0 < 24 < top
    assert np.nansum(counts) == pytest.approx(found.summary["expected_remaining"], rel=0.05)


def test_cleared_ground_holds_no_place(rows):
    found = sortie.fit(rows, cleared=(-2, -3, 26, 27), self_check=False)
    assert (found.points["piece"] == 0).all()
    assert np.hypot(found.predictions["x"] - 12, found.predictions["y"] - 12).min() > 12


def test_every_form_of_input_gives_the_commands_fit(root, shell):
    file, searched = root / "examples/found-mines.csv", root / "examples/searched.geojson"
    shell(f"sortie fit {file} --searched {searched} --no-self-check --out command")
    expected = json.loads(Path("command/fit.json").read_text())
    frame = pd.read_csv(file)
    positions = frame[["longitude", "latitude"]].to_numpy()
    options = {"searched": json.loads(searched.read_text()), "self_check": False}
    geojson = {"type": "MultiPoint", "coordinates": positions}
    for points in (file, frame, frame.to_dict("list"), frame.to_records(), frame.set_index("id")):
        assert sortie.fit(points, **options).summary == expected
    for point in expected["points"]:
        point["id"] = None
    assert sortie.fit(geojson, **options).summary == expected
    assert sortie.fit(positions, crs="EPSG:4326", **options).summary == expected


def test_random_points_have_no_map():
    found = sortie.fit(np.random.default_rng(2).uniform(0, 50, (30, 2)))
    assert (found.verdict, len(found.predictions), found.density) == ("none", 0, None)


def test_bad_points_are_named(rows):
    with pytest.raises(ValueError, match=r"shape \(2, 34\)"):
        sortie.fit(rows.T)
    with pytest.raises(ValueError, match="at least 6"):
        sortie.fit(rows[:3])
    rows[4, 1] = np.nan
    with pytest.raises(ValueError, match="index 4"):
        sortie.fit(rows)
    with pytest.raises(ValueError, match="line 6"):
        sortie.fit({"x": rows[:, 0], "y": rows[:, 1]})
