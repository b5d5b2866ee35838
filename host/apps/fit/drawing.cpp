#include "host/apps/fit/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/rounding.hpp"
#include "host/missions/minefield/describe.hpp"

namespace sortie::fitting {
namespace {

Json describe_rings(const Region& region, const Frame& frame) {
  Json rings = Json::array();
  const auto add = [&](const Ring& ring) {
    Json& corners = rings.emplace_back();
    for (std::size_t corner = 0; corner <= ring.size(); ++corner)
      corners.push_back(minefield::describe(frame.to_map(ring[corner % ring.size()])));
  };
  for (const Polygon& polygon : region) {
    add(polygon.outline);
    std::ranges::for_each(polygon.holes, add);
  }
  return rings;
}

/// Its x, its y and its name.
Json describe_find(const Detections& detections, int find) {
  const Vec position = detections.frame.to_map(detections.points[find]);
  return {position.x(), position.y(), detections.names[find]};
}

/// The finds of each of a piece's rows, in order.
Json describe_rows(const Detections& detections, const layout::Piece& piece) {
  Json rows;
  for (const std::span<const layout::Member> row : layout::rows_of(piece.members)) {
    Json& finds = rows.emplace_back();
    for (const layout::Member& member : row)
      finds.push_back(describe_find(detections, member.find));
  }
  return rows;
}

Json describe_density(const layout::Raster& raster, const Matrix<2>& slope) {
  const double square_metres = math::square(raster.cell) / std::abs(signed_area(slope));
  Json rows;
  for (std::size_t index = 0; index < raster.counts.size(); ++index)
    rows[index / raster.width].push_back(
        std::isnan(raster.counts[index])
            ? Json()
            : Json(to_digits(raster.counts[index] / square_metres, 2)));
  return {{"first_centre", minefield::describe(raster.centre(0))},
          {"cell", raster.cell},
          {"rows", rows}};
}

}  // namespace

layout::Projection projection_of(const Frame& frame) {
  return {.from_plane = [&](const Vec& place) { return frame.to_map(place); },
          .to_plane = [&](const Vec& position) { return frame.to_plane(position); }};
}

Json describe_drawing(const layout::Survey& survey, const layout::Layout& layout,
                      const std::vector<layout::Place>& places,
                      const std::optional<layout::Raster>& density, const Detections& detections) {
  const Frame& frame = detections.frame;
  const Matrix<2> slope = frame.units_per_metre();
  Json drawing{{"aspect", slope.row(0).norm() / slope.row(1).norm()},
               {"searched", describe_rings(survey.searched.region(), frame)},
               {"cleared", describe_rings(survey.cleared.region(), frame)},
               {"pieces", Json::array()},
               {"strays", Json::array()},
               {"ellipses", Json::array()},
               {"density", density ? describe_density(*density, slope) : Json()}};
  layout::Free is_stray(survey.count(), true);
  if (layout.has_rows()) {
    for (const layout::Piece& piece : layout.best().pieces) {
      drawing["pieces"].push_back(describe_rows(detections, piece));
      take(piece, is_stray);
    }
    for (const layout::Place& place : places)
      drawing["ellipses"].push_back(describe(
          minefield::Label{}, Gaussian{frame.to_map(place.mine.mean),
                                       slope * place.mine.covariance * slope.transpose()}));
  }
  for (int find = 0; find < survey.count(); ++find) {
    if (is_stray[find]) drawing["strays"].push_back(describe_find(detections, find));
  }
  return drawing;
}

}  // namespace sortie::fitting
