#pragma once

// The points, lines and polygons of GIS files, with their attributes.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/base/json.hpp"
#include "host/config/source.hpp"
#include "host/io/geo/crs.hpp"
#include "host/io/geo/region.hpp"

namespace sortie {

using Polyline = std::vector<Vec>;

struct Geometry {
  std::vector<Vec> points{};
  std::vector<Polyline> lines{};
  std::vector<Polygon> polygons{};
};

struct Feature {
  Geometry geometry;
  std::vector<Json> values{};  // One for each heading. Those that were read are all text.
  std::size_t number = 0;      // Its place in the layer, or its row in a sheet, from 1.
};

struct Layer {
  std::string name;
  std::optional<Crs> crs{};  // If the file names one.
  std::vector<std::string> headings{};
  std::vector<Feature> features{};
};

/// Whether it is text that is neither JSON nor XML: rows of cells, which need no GDAL.
bool is_delimited_text(std::string_view contents);
bool is_workbook(const Source& source);

/// All layers of a GIS file or sheets of a workbook, or the one that the source names.
std::vector<Layer> read_layers(const Source& source);

enum class Shape : std::uint8_t { kPoints, kLines, kPolygons };

/// The one layer that has such shapes, if there is any. A KML file's folders count as one layer,
/// with each feature's `folder`. Throws InputError where the user must choose between layers.
std::optional<Layer> layer_with(Shape shape, const Source& source);

/// Throws InputError unless it is well-known text.
Geometry read_wkt(const std::string& text);

}  // namespace sortie
