#include "host/apps/fit/drawing.hpp"

#include <algorithm>
#include <cmath>

#include "host/base/rounding.hpp"
#include "host/missions/minefield/describe.hpp"

namespace sortie::fitting {
namespace {

Json describe_rings(const Region& region) {
  Json rings = Json::array();
  const auto add = [&](const Ring& ring) {
    Json& corners = rings.emplace_back();
    for (std::size_t corner = 0; corner <= ring.size(); ++corner)
      corners.push_back(minefield::describe(ring[corner % ring.size()]));
  };
  for (const Polygon& polygon : region) {
    add(polygon.outline);
    std::ranges::for_each(polygon.holes, add);
  }
  return rings;
}

/// The finds of each of a piece's rows, in order.
Json describe_rows(const layout::Survey& survey, const layout::Piece& piece) {
  Json rows;
  for (const std::span<const layout::Member> row : layout::rows_of(piece.members)) {
    Json& finds = rows.emplace_back();
    for (const layout::Member& member : row)
      finds.push_back(minefield::describe(survey.finds[member.find]));
  }
  return rows;
}

Json describe_density(const layout::Raster& raster) {
  Json rows;
  for (std::size_t index = 0; index < raster.counts.size(); ++index)
    rows[index / raster.width].push_back(
        std::isnan(raster.counts[index])
            ? Json()
            : Json(to_digits(raster.counts[index] / (raster.cell * raster.cell), 2)));
  return {{"first_centre", minefield::describe(raster.centre(0))},
          {"cell", raster.cell},
          {"rows", rows}};
}

}  // namespace

Json describe_drawing(const layout::Survey& survey, const layout::Layout& layout,
                      const std::vector<layout::Place>& places,
                      const std::optional<layout::Raster>& density) {
  Json drawing{{"searched", describe_rings(survey.searched.region())},
               {"cleared", describe_rings(survey.cleared.region())},
               {"pieces", Json::array()},
               {"strays", Json::array()},
               {"ellipses", Json::array()},
               {"density", density ? describe_density(*density) : Json()}};
  layout::Free is_stray(survey.count(), true);
  if (layout.has_rows()) {
    for (const layout::Piece& piece : layout.best().pieces) {
      drawing["pieces"].push_back(describe_rows(survey, piece));
      take(piece, is_stray);
    }
    for (const layout::Place& place : places)
      drawing["ellipses"].push_back(describe(minefield::Label{}, place.mine));
  }
  for (int find = 0; find < survey.count(); ++find) {
    if (is_stray[find]) drawing["strays"].push_back(minefield::describe(survey.finds[find]));
  }
  return drawing;
}

}  // namespace sortie::fitting
