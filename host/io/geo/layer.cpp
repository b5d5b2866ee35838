#include "host/io/geo/layer.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <regex>

#include "host/base/error.hpp"
#include "host/io/gdal/open_file.hpp"

namespace sortie {
namespace {

constexpr std::size_t kMostFeatures = 200'000;

Polyline vertices_of(OGRGeometryH shape) {
  Polyline line(GDAL(OGR_G_GetPointCount)(shape));
  if (!line.empty())
    GDAL(OGR_G_GetPoints)(shape, &line[0].x(), sizeof(Vec), &line[0].y(), sizeof(Vec), nullptr, 0);
  if (!std::ranges::all_of(line, [](const Vec& vertex) { return vertex.allFinite(); }))
    throw InputError("it has a coordinate that is not a number; mend it");
  return line;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as collections are nested, which GDAL limits.
void gather(OGRGeometryH shape, Geometry& found) {
  if (shape == nullptr || GDAL(OGR_G_IsEmpty)(shape) != 0) return;
  if (GDAL(OGR_G_HasCurveGeometry)(shape, /*bLookForNonLinear=*/0) != 0) {
    const gdal::Handle straight(GDAL(OGR_G_GetLinearGeometry)(shape, 0, nullptr),
                                GDAL(OGR_G_DestroyGeometry));
    gather(straight.get(), found);
    return;
  }
  const auto part = [&](int index) { return GDAL(OGR_G_GetGeometryRef)(shape, index); };
  const int parts = GDAL(OGR_G_GetGeometryCount)(shape);
  switch (GDAL(OGR_GT_Flatten)(GDAL(OGR_G_GetGeometryType)(shape))) {
    case wkbPoint:
      found.points.push_back(vertices_of(shape).front());
      break;
    case wkbLineString:
      found.lines.push_back(vertices_of(shape));
      break;
    case wkbPolygon:
      found.polygons.push_back({.outline = vertices_of(part(0))});
      for (int hole = 1; hole < parts; ++hole)
        found.polygons.back().holes.push_back(vertices_of(part(hole)));
      break;
    default:
      for (int index = 0; index < parts; ++index) gather(part(index), found);
  }
}

Layer read_layer(OGRLayerH own, const std::string& name, bool is_sheet) {
  Layer layer{.name = name, .crs = Crs::declared_by(GDAL(OGR_L_GetSpatialRef)(own))};
  OGRFeatureDefnH definition = GDAL(OGR_L_GetLayerDefn)(own);
  const int fields = GDAL(OGR_FD_GetFieldCount)(definition);
  for (int field = 0; field < fields; ++field)
    layer.headings.emplace_back(
        GDAL(OGR_Fld_GetNameRef)(GDAL(OGR_FD_GetFieldDefn)(definition, field)));
  // A GeoPackage keeps its key apart from the other columns.
  const std::string key = GDAL(OGR_L_GetFIDColumn)(own);
  const bool has_key = !key.empty() && std::ranges::count(layer.headings, key) == 0;
  if (has_key) layer.headings.push_back(key);

  while (const gdal::Handle next{GDAL(OGR_L_GetNextFeature)(own), GDAL(OGR_F_Destroy)}) {
    if (layer.features.size() == kMostFeatures)
      throw InputError("it has over {} features or rows; save only those that you need",
                       kMostFeatures);
    const auto id = static_cast<std::size_t>(GDAL(OGR_F_GetFID)(next.get()));
    Feature& feature = layer.features.emplace_back();
    feature.number = is_sheet ? id : layer.features.size();
    reading(fmt::format("feature {}", feature.number),
            [&] { gather(GDAL(OGR_F_GetGeometryRef)(next.get()), feature.geometry); });
    for (int field = 0; field < fields; ++field)
      feature.values.emplace_back(GDAL(OGR_F_GetFieldAsString)(next.get(), field));
    if (has_key) feature.values.emplace_back(std::to_string(id));
  }
  return layer;
}

std::string names_of(const std::vector<Layer>& layers) {
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), &Layer::name);
  return fmt::format("\"{}\"", fmt::join(names, "\", \""));
}

/// All folders of a KML file have the same headings, apart from those of their schemas.
Layer merged_folders(const std::vector<Layer>& folders) {
  Layer all{.name = "", .crs = folders.front().crs, .headings = {"folder"}};
  for (const Layer& folder : folders) {
    std::vector<std::size_t> columns;
    for (const std::string& heading : folder.headings) {
      columns.push_back(std::ranges::find(all.headings, heading) - all.headings.begin());
      if (columns.back() == all.headings.size()) all.headings.push_back(heading);
    }
    for (const Feature& feature : folder.features) {
      std::vector<Json> values(all.headings.size(), "");
      values.front() = folder.name;
      for (std::size_t own = 0; own < columns.size(); ++own)
        values[columns[own]] = feature.values[own];
      all.features.push_back({feature.geometry, values, all.features.size() + 1});
    }
  }
  for (Feature& feature : all.features) feature.values.resize(all.headings.size(), "");
  return all;
}

}  // namespace

bool is_delimited_text(std::string_view contents) {
  // UTF-16 counts, so that its reader can say what is wrong with it.
  if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) return true;
  const std::size_t first = contents.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  return !contents.substr(0, 100).contains('\0') &&
         (first == std::string_view::npos || (contents[first] != '{' && contents[first] != '<'));
}

bool is_workbook(const Source& source) {
  return !is_delimited_text(source.contents()) &&
         std::ranges::count(std::array{".xlsx", ".xlsm", ".xls", ".ods"}, source.extension()) > 0;
}

std::vector<Layer> read_layers(const Source& source) {
  const gdal::OpenFile file(source, gdal::Content::kFeatures);
  // GDAL takes all GeoJSON for degrees, but people save their own grids in it too.
  const bool names_no_system =
      file.driver() == "GeoJSON" && !boost::contains(source.contents(), "\"crs\"");
  std::vector<Layer> layers;
  std::vector<Layer> others;
  for (int index = 0; index < GDAL(GDALDatasetGetLayerCount)(file.get()); ++index) {
    OGRLayerH own = GDAL(GDALDatasetGetLayer)(file.get(), index);
    // GDAL numbers KML folders that have one name, as in "Mines (#2)".
    static const std::regex number(R"( \(#\d+\)$)");
    const std::string name = std::regex_replace(GDAL(OGR_L_GetName)(own), number, "");
    const bool repeats_lines = file.driver() == "GPX" && name.ends_with("_points");
    if (source.layer().empty() ? repeats_lines : name != source.layer()) {
      others.push_back({.name = name});
      continue;
    }
    layers.push_back(read_layer(own, name, is_workbook(source)));
    if (names_no_system) layers.back().crs.reset();
    file.check();
  }
  if (layers.empty() && !others.empty())
    throw InputError("it has no layer \"{}\"; give one of {}", source.layer(), names_of(others));
  return layers;
}

std::optional<Layer> layer_with(Shape shape, const Source& source) {
  const auto has_shape = [&](const Feature& feature) {
    const auto& [points, lines, polygons] = feature.geometry;
    return std::array{points.size(), lines.size(), polygons.size()}.at(
               static_cast<std::size_t>(shape)) > 0;
  };
  std::vector<Layer> layers = read_layers(source);
  std::erase_if(
      layers, [&](const Layer& layer) { return std::ranges::none_of(layer.features, has_shape); });
  if (layers.empty()) return std::nullopt;
  if (source.extension().starts_with(".km")) return merged_folders(layers);
  if (layers.size() > 1)
    throw InputError("it has the layers {}; name one, as in {}#{}", names_of(layers), source.path,
                     layers.front().name);
  return std::move(layers.front());
}

Geometry read_wkt(const std::string& text) {
  const gdal::Session quiet;
  gdal::Words words({text});
  OGRGeometryH shape = nullptr;
  GDAL(OGR_G_CreateFromWkt)(words.get(), nullptr, &shape);
  const gdal::Handle owner(shape, GDAL(OGR_G_DestroyGeometry));
  if (!owner)
    throw InputError("\"{:.60}\" is not a shape such as POINT (36.9 49.2); mend it", text);
  Geometry found;
  gather(shape, found);
  return found;
}

}  // namespace sortie
