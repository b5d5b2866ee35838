"""GeoPandas', Shapely's, xarray's and rasterio's objects as the files that the library reads.

None of those packages is imported: each object is known by what it has.
"""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from sortie._values import plain


def geojson_of(value: Any) -> str | None:
    """GeoJSON with the object's coordinate system, or None for anything that has no shapes."""
    crs = getattr(value, "crs", None)
    value = getattr(value, "__geo_interface__", value)
    if not (isinstance(value, Mapping) and isinstance(value.get("type"), str)):
        return None
    if crs is not None:
        value = {**value, "crs": {"type": "name", "properties": {"name": wkt_of(crs)}}}
    return json.dumps(value, default=_attribute)


def raster_files(value: Any) -> dict[str, bytes] | None:
    """A raster as a .npy file and its side files, by extension, or None for anything else."""
    if isinstance(value, np.ndarray):
        return {".npy": _npy(value)}
    if hasattr(value, "read_masks"):
        return _of_rasterio(value)
    if hasattr(value, "dims") and hasattr(value, "coords"):
        return _of_xarray(value)
    return None


def _attribute(value: Any) -> object:
    """A table's cells may be dates, or anything else."""
    try:
        return plain(value)
    except TypeError:
        return str(value)


def wkt_of(crs: Any) -> str:
    return str(crs.to_wkt() if hasattr(crs, "to_wkt") else crs)


def _npy(array: Any) -> bytes:
    file = io.BytesIO()
    np.save(file, np.ma.filled(array.astype("<f8", order="C"), np.nan))
    return file.getvalue()


def _placed(array: Any, world: list[float], crs: Any) -> dict[str, bytes]:
    """`world` is as in a world file: x and y by column, x and y by row, and the first centre."""
    files = {".npy": _npy(array), ".wld": "".join(f"{float(each)!r}\n" for each in world).encode()}
    return {**files, ".prj": wkt_of(crs).encode()} if crs else files


def _of_rasterio(dataset: Any) -> dict[str, bytes]:
    if dataset.count != 1:
        raise ValueError(f"the raster has {dataset.count} bands; give one with the chances alone")
    array = dataset.read(1, masked=True).astype(float) * dataset.scales[0] + dataset.offsets[0]
    affine = dataset.transform
    if affine.is_identity:
        return {".npy": _npy(array)}
    first_centre = [affine.c + (affine.a + affine.b) / 2, affine.f + (affine.d + affine.e) / 2]
    return _placed(array, [affine.a, affine.d, affine.b, affine.e, *first_centre], dataset.crs)


def _of_xarray(array: Any) -> dict[str, bytes]:
    if hasattr(array, "data_vars"):
        raise ValueError("the raster is a Dataset; give one of its variables")
    array = array.squeeze()
    if array.ndim != 2:
        raise ValueError(f"the raster has the dimensions {array.dims}; select two of them")
    x = _axis(array, "x", "lon", "longitude", "easting")
    y = _axis(array, "y", "lat", "latitude", "northing")
    if x is None or y is None:
        return {".npy": _npy(_unpacked(array))}
    array = array.sortby(x).sortby(y, ascending=False).transpose(y, x)
    first_centre = [array[x].values[0], array[y].values[0]]
    world = [_step(array[x]), 0, 0, _step(array[y]), *first_centre]
    return _placed(_unpacked(array), world, _crs_of_xarray(array, x))


def _axis(array: Any, *names: str) -> Any:
    placed = (dim for dim in array.dims if dim in array.coords)
    return next((dim for dim in placed if str(dim).lower() in names), None)


def _step(axis: Any) -> float:
    centres = np.asarray(axis.values, float)
    step = float(centres[-1] - centres[0]) / (len(centres) - 1)
    if not np.allclose(np.diff(centres), step, rtol=0.05, atol=0):
        raise ValueError(f"the raster's {axis.name} is not evenly spaced; resample it")
    return step


def _unpacked(array: Any) -> Any:
    """xarray leaves these attributes on an array until it has applied them."""
    values = np.asarray(array.values)
    fills = [array.attrs[key] for key in ("_FillValue", "nodata") if key in array.attrs]
    scale, offset = array.attrs.get("scale_factor", 1), array.attrs.get("add_offset", 0)
    is_fill = np.isin(values, np.asarray(fills, values.dtype))
    return np.where(is_fill, np.nan, values.astype(float) * scale + offset)


def _crs_of_xarray(array: Any, x: Any) -> Any:
    """The CF conventions, which rioxarray follows, keep it on a coordinate of its own."""
    for holder in (*array.coords.values(), array):
        for key in ("crs_wkt", "spatial_ref", "crs"):
            if key in holder.attrs:
                return holder.attrs[key]
    if str(x).lower().startswith("lon"):
        return "EPSG:4326"
    unit = array[x].attrs.get("units", "m")
    if unit not in ("m", "metre", "metres", "meter", "meters"):
        raise ValueError(f"the raster's {x} is in {unit}, in no system; give it one, or metres")
    return None
