"""GIS files in and out, made and checked by GDAL's own tools."""

import json
import subprocess
import zipfile

import geopandas as gpd
import numpy as np
import pytest
import rasterio
import rioxarray
from pyproj import Geod, Transformer

import sortie

GEOD = Geod(ellps="WGS84")


def tool(*words):
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout


def field(longitude, latitude):
    """Four rows 8 m apart on a bearing of 70°, with a mine every 5 m; and the missing one."""
    column, row = np.divmod(np.arange(32), 4)
    error = np.random.default_rng(1).normal(0, 0.05, (2, 32))
    places = (5 * (column - 3) + 8j * (row - 1) + error[0] + 1j * error[1]) * np.exp(0.349066j)
    bearings = 90 - np.angle(places, deg=True)
    x, y, _ = GEOD.fwd(np.full(32, longitude), np.full(32, latitude), bearings, np.abs(places))
    names = [f"M{index}" for index in range(32)]
    mines = gpd.GeoDataFrame({"name": names}, geometry=gpd.points_from_xy(x, y), crs=4326)
    return mines.drop(index=13), (x[13], y[13])


def quick_fit(points, **options):
    return sortie.fit(points, self_check=False, **options)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.gpkg", "-t_srs EPSG:27700"),
        ("a.shp", "-t_srs EPSG:2157"),
        ("a.shp.zip", "-t_srs EPSG:3857"),
        ("a.fgb", "-t_srs EPSG:32630 -lco SPATIAL_INDEX=NO"),
        ("a.geojson", "-t_srs EPSG:3035"),
        ("a.kml", ""),
        ("a.kmz", "-f LIBKML"),
        ("a.gpx", ""),
        ("a.csv", "-t_srs EPSG:27700 -lco GEOMETRY=AS_WKT -lco CREATE_CSVT=YES"),
        ("a.xlsx", "-dialect sqlite -sql @columns.sql"),
        ("a.ods", "-dialect sqlite -sql @columns.sql"),
    ],
)
def test_the_same_finds_give_the_same_fit(tmp_path, monkeypatch, name, options):
    monkeypatch.chdir(tmp_path)
    mines, _ = field(-5.7, 54.6)
    (tmp_path / "mines.json").write_text(mines.to_json(drop_id=True))
    (tmp_path / "columns.sql").write_text(
        "select name, st_y(geometry) lat, st_x(geometry) lon from mines"
    )
    tool("ogr2ogr", *options.split(), name, "mines.json")
    found, expected = quick_fit(name), quick_fit(mines)
    for key, truth in {"spacing": 5, "row_spacing": 8}.items():
        assert found.summary["pattern"][key] == pytest.approx(truth, abs=0.03)
        assert found.summary["pattern"][key] == pytest.approx(
            expected.summary["pattern"][key], abs=1e-3
        )
    assert found.summary["pattern"]["bearing_deg"] % 180 == pytest.approx(70, abs=0.3)
    assert found.summary["site"]["latitude"] == pytest.approx(
        expected.summary["site"]["latitude"], abs=5e-5
    )
    assert list(found.points["id"]) == list(mines["name"])


@pytest.mark.parametrize(
    ("longitude", "latitude", "crs"),
    [
        (15.6, 78.2, 4326),
        (15.6, 78.2, 3413),
        (180, -16.8, 4326),
        (180, -16.8, 3857),
        (-74, 40.7, 2263),
    ],
)
def test_every_output_is_on_the_right_spot(tmp_path, longitude, latitude, crs):
    mines, missing = field(longitude, latitude)
    found = quick_fit(mines.to_crs(crs), out=tmp_path)
    expected = quick_fit(mines).summary["expected_remaining"]
    assert found.summary["expected_remaining"] == pytest.approx(expected, rel=0.05)

    def features(name, *layer):
        text = tool("ogr2ogr", "-f", "GeoJSON", "/vsistdout/", tmp_path / name, *layer)
        return gpd.GeoDataFrame.from_features(json.loads(text), crs=4326)

    def metres_to_nearest(shapes):
        near = f"+proj=aeqd +lon_0={missing[0]} +lat_0={missing[1]} +datum=WGS84"
        return shapes.to_crs(near).distance(gpd.points_from_xy([0], [0])[0]).min()

    for shapes in features("next.gpx", "waypoints"), features("next.kml"), features("rows.geojson"):
        assert metres_to_nearest(shapes) < 0.2
    ellipses = features("next.geojson")
    assert metres_to_nearest(ellipses) < 0.01
    parts = ellipses.explode().bounds
    assert (parts.maxx - parts.minx).max() < 0.01

    def density_at(place):
        return float(
            tool("gdallocationinfo", "-valonly", "-wgs84", tmp_path / "density.tif", *place)
        )

    assert density_at(missing) > 100 * density_at(GEOD.fwd(*missing, 20, 3)[:2]) > 0


def test_a_grid_with_no_name_is_never_taken_for_degrees(tmp_path):
    mines = field(15, 50)[0].to_crs(32633)
    quick_fit(
        {"x (ft)": mines.geometry.x / 0.3048, "y (ft)": mines.geometry.y / 0.3048}, out=tmp_path
    )
    assert sortie.Fit(tmp_path).summary["pattern"]["spacing"] == pytest.approx(5, abs=0.03)
    assert not (tmp_path / "next.gpx").exists()
    for name in "next.geojson", "rows.geojson":
        assert "ENGCRS" in tool("ogrinfo", "-so", "-al", tmp_path / name)


def test_a_layer_is_named_where_several_would_do(tmp_path):
    mines, _ = field(15, 50)
    file = tmp_path / "all.gpkg"
    mines.to_file(file, layer="mines")
    mines.to_crs(32633).buffer(6).to_file(file, layer="ground")
    assert quick_fit(file, searched=file).verdict == "pattern"
    mines[:7].to_file(file, layer="scrap")
    with pytest.raises(ValueError, match=r"all\.gpkg#mines"):
        quick_fit(file)
    assert len(quick_fit(f"{file}#scrap", where={"name": list(mines["name"][:6])}).points) == 6


def sweep(prior, **keys):
    scenario = {
        "decision.classify": False,
        "vehicle.max_speed": "36 km/h",
        "search_sensor.curve": [[0, 0.9, 0], ["0.027 km", 0.9, 0]],
        "policy.name": "lawnmower",
        "world.prior": {"file": prior, "expected_objects": 20},
    }
    return {"mission": "search", "missions": 20, "scenario": scenario | keys}


def mean(results, metric):
    return results.summary["cases"][0]["metrics"][metric]["mean"]


@pytest.fixture
def ground(tmp_path):
    """1,200 m by 800 m in New York, in UTM."""
    file = tmp_path / "utm.tif"
    corner = (500_000, 4_500_800, 501_200, 4_500_000)
    tool(
        "gdal_create",
        "-outsize",
        120,
        80,
        "-burn",
        3,
        "-a_srs",
        "EPSG:32618",
        "-a_ullr",
        *corner,
        file,
    )
    return file


def test_the_same_ground_gives_the_same_search(ground, tmp_path):
    # 800 m take 15 such lanes, with room for the ragged edge of a raster that was turned.
    one_sweep = {"policy.spacing": 56, "search_sensor.curve": [[0, 1, 0], [30, 1, 0]]}
    expected = mean(sortie.run(sweep(ground, **one_sweep)), "distance")
    tool("gdal_translate", ground, tmp_path / "grid.asc")
    priors = [tmp_path / "grid.asc", rasterio.open(ground), rioxarray.open_rasterio(ground)]
    for code in 3857, 2263, 4326:
        priors.append(tmp_path / f"{code}.tif")
        tool("gdalwarp", "-t_srs", f"EPSG:{code}", "-dstnodata", 0, ground, priors[-1])
    priors.append(rioxarray.open_rasterio(tmp_path / "3857.tif").sortby("y"))
    for prior in priors:
        found = mean(sortie.run(sweep(prior, **one_sweep)), "distance")
        assert found == pytest.approx(expected, rel=0.03), prior


def test_a_path_in_any_system_comes_back_as_tracks(ground, tmp_path):
    x, y = Transformer.from_crs(32618, 4326, always_xy=True).transform(
        [500_105, 501_005], [4_500_405] * 2
    )
    path = gpd.GeoSeries(gpd.points_from_xy(x, y), crs=4326).to_crs(2263)
    tool("gdal_translate", ground, tmp_path / "grid.asc")
    keys = {
        "policy.name": "waypoints",
        "policy.waypoints": path,
        "vehicle.start": f"{y[0]} N, {-x[0]} W",
    }
    results = sortie.run(sweep(tmp_path / "grid.asc", **keys), out=tmp_path / "out")
    assert mean(results, "distance") == pytest.approx(900, abs=0.1)

    for file in tmp_path.glob("grid.*"):
        file.unlink()
    for _ in range(2):
        tool("sortie", "replay", tmp_path / "out", "--mission", 0)
    track = gpd.read_file(tmp_path / "out/replay-0-0.gpx", layer="track_points").geometry
    assert (track.x.iloc[-1], track.y.iloc[-1]) == pytest.approx((x[1], y[1]), abs=1e-6)


def test_what_is_huge_inside_is_refused(tmp_path):
    tool("gdal_create", "-outsize", 90_000, 90_000, "-co", "SPARSE_OK=YES", tmp_path / "a.tif")
    with pytest.raises(ValueError, match="from 1 to 4096"):
        sortie.run(sweep(tmp_path / "a.tif"))
    with zipfile.ZipFile(tmp_path / "a.kmz", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("doc.kml", " " * 70_000_000)
    with pytest.raises(ValueError, match="unpacks to 66 MB"):
        sortie.fit(tmp_path / "a.kmz")
