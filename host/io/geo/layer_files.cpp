#include "host/io/geo/layer_files.hpp"

#include <fmt/format.h>

#include "host/io/gdal/library.hpp"

namespace sortie {
namespace {

/// The caller owns it.
OGRGeometryH new_shape(const Geometry& geometry) {
  const auto through = [](OGRwkbGeometryType type, const Polyline& vertices) {
    OGRGeometryH shape = GDAL(OGR_G_CreateGeometry)(type);
    for (const Vec& vertex : vertices) GDAL(OGR_G_AddPoint_2D)(shape, vertex.x(), vertex.y());
    return shape;
  };
  if (!geometry.points.empty()) return through(wkbPoint, geometry.points);
  if (!geometry.lines.empty()) return through(wkbLineString, geometry.lines.front());
  OGRGeometryH polygon = GDAL(OGR_G_CreateGeometry)(wkbPolygon);
  GDAL(OGR_G_AddGeometryDirectly)(polygon, through(wkbLinearRing, geometry.polygons.at(0).outline));
  GDAL(OGR_G_CloseRings)(polygon);
  return polygon;
}

OGRFieldType type_of(const Json& value) {
  if (value.is_number_integer()) return OFTInteger;
  return value.is_number() ? OFTReal : OFTString;
}

void add_features(const Layer& layer, OGRLayerH own, const gdal::Session& session) {
  if (layer.features.empty()) return;
  for (std::size_t column = 0; column < layer.headings.size(); ++column) {
    const gdal::Handle field(GDAL(OGR_Fld_Create)(layer.headings[column].c_str(),
                                                  type_of(layer.features.front().values[column])),
                             GDAL(OGR_Fld_Destroy));
    GDAL(OGR_L_CreateField)(own, field.get(), /*bApproxOK=*/0);
  }
  for (const Feature& feature : layer.features) {
    const gdal::Handle next(GDAL(OGR_F_Create)(GDAL(OGR_L_GetLayerDefn)(own)), GDAL(OGR_F_Destroy));
    for (std::size_t column = 0; column < layer.headings.size(); ++column) {
      const Json& value = feature.values[column];
      const int field = GDAL(OGR_F_GetFieldIndex)(next.get(), layer.headings[column].c_str());
      if (value.is_number()) {
        GDAL(OGR_F_SetFieldDouble)(next.get(), field, value.get<double>());
      } else if (value.is_string()) {
        GDAL(OGR_F_SetFieldString)(next.get(), field, value.get_ref<const std::string&>().c_str());
      }
    }
    GDAL(OGR_F_SetGeometryDirectly)(next.get(), new_shape(feature.geometry));
    session.expect(GDAL(OGR_L_CreateFeature)(own, next.get()) == OGRERR_NONE);
  }
}

std::string written(const Layer& layer, const char* driver, std::vector<std::string> file_options,
                    std::vector<std::string> layer_options) {
  const gdal::Session session;
  const gdal::MemoryFolder folder;
  gdal::Handle file(
      GDAL(GDALCreate)(GDAL(GDALGetDriverByName)(driver), (folder / "file").c_str(), 0, 0, 0,
                       GDT_Unknown, gdal::Words(std::move(file_options)).get()),
      GDAL(GDALClose));
  session.expect(file != nullptr);
  gdal::Handle reference;
  if (layer.crs && layer.crs->on_earth()) {
    reference = {GDAL(OSRNewSpatialReference)(layer.crs->wkt().c_str()), GDAL(OSRRelease)};
    GDAL(OSRSetAxisMappingStrategy)(reference.get(), OAMS_TRADITIONAL_GIS_ORDER);
  }
  OGRwkbGeometryType type = wkbPoint;
  if (!layer.features.empty() && layer.features.front().geometry.points.empty())
    type = layer.features.front().geometry.lines.empty() ? wkbPolygon : wkbLineString;
  OGRLayerH own = GDAL(GDALDatasetCreateLayer)(file.get(), layer.name.c_str(), reference.get(),
                                               type, gdal::Words(std::move(layer_options)).get());
  session.expect(own != nullptr);
  add_features(layer, own, session);
  file.reset();
  return folder.files().at("file");
}

Layer with_names_alone(const Layer& layer) {
  Layer named = layer;
  named.headings = {"name", "desc"};
  for (Feature& feature : named.features) {
    const auto value_of = [&](const std::string& heading) {
      return feature.values.at(std::ranges::find(layer.headings, heading) - layer.headings.begin());
    };
    feature.values = {value_of("name"), value_of("desc")};
  }
  return named;
}

}  // namespace

std::string as_geojson(const Layer& layer, const std::string& description) {
  const Crs crs = layer.crs.value_or(Crs());
  // Both are to about a millimetre.
  if (crs.on_earth())
    return written(layer, "GeoJSON", {},
                   {"RFC7946=YES", "COORDINATE_PRECISION=8", "DESCRIPTION=" + description});
  const int decimals = 3 + std::max(0, static_cast<int>(std::log10(crs.metres_per_unit())));
  std::string text =
      written(layer, "GeoJSON", {},
              {fmt::format("COORDINATE_PRECISION={}", decimals), "DESCRIPTION=" + description});
  // GDAL reads any system here, but writes only those with an EPSG code.
  const Json grid{{"type", "name"}, {"properties", {{"name", crs.wkt()}}}};
  return text.insert(text.find("\n\"features\""), fmt::format("\n\"crs\": {},", grid.dump()));
}

std::string as_gpx(const Layer& layer) {
  return written(with_names_alone(layer), "GPX", {}, {"FORCE_GPX_TRACK=YES"});
}

std::string as_kml(const Layer& layer) {
  return written(with_names_alone(layer), "KML", {"NameField=name", "DescriptionField=desc"}, {});
}

}  // namespace sortie
