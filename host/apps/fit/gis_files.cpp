#include "host/apps/fit/gis_files.hpp"

#include <fmt/format.h>

#include <cmath>

#include "host/apps/fit/summary.hpp"
#include "host/base/rounding.hpp"
#include "host/results/csv.hpp"

namespace sortie::fitting {
namespace {

struct Ellipse {
  double major, minor, angle;

  explicit Ellipse(const Matrix<2>& covariance)
      : angle(std::atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2) {
    const double excess = std::hypot(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1));
    const double rim = chi_square_holding(layout::kEllipseShare);
    major = std::sqrt(rim * (covariance.trace() + excess) / 2);
    minor = std::sqrt(rim * (covariance.trace() - excess) / 2);
  }
};

/// To a millimetre.
Vec rounded(const Vec& position, bool in_degrees) {
  const double steps = in_degrees ? 1e8 : 1e3;
  return (position * steps).array().round() / steps;
}

Json fields_of(std::size_t index, const layout::Place& place, const Frame& frame,
               const Standing& standing) {
  const bool in_degrees = frame.crs().in_degrees();
  const Vec position = rounded(frame.to_user(place.mine.mean), in_degrees);
  const Ellipse ellipse(place.mine.covariance);
  return {{"rank", index + 1},
          {in_degrees ? "longitude" : "x", position.x()},
          {in_degrees ? "latitude" : "y", position.y()},
          {"probability", to_digits(place.probability, 3)},
          {"semi_major_m", to_digits(ellipse.major, 3)},
          {"semi_minor_m", to_digits(ellipse.minor, 3)},
          {"major_axis_deg", to_digits(ellipse.angle / math::kDegree, 3)},
          {"row", place.slot.row},
          {"column", place.slot.column},
          {"ground", standing.of(place)},
          {"notice", kNotice},
          {"piece", place.piece}};
}

}  // namespace

const char* Standing::of(const layout::Place& place) const {
  if (searched.contains(place.mine.mean)) return "searched";
  return confirmed_beyond ? "unsearched" : "unconfirmed";
}

std::string next_csv(const std::vector<layout::Place>& places, const Frame& frame,
                     const Standing& standing) {
  const Json example = fields_of(
      0, {.piece = 0, .slot = {}, .mine = {Vec::Zero(), Matrix<2>::Identity()}, .probability = 0},
      frame, standing);
  Csv csv;
  for (const auto& field : example.items()) csv.cells(field.key());
  csv.end_row();
  for (std::size_t index = 0; index < places.size(); ++index) {
    for (const Json& value : fields_of(index, places[index], frame, standing))
      value.is_number() ? csv.cells(value.get<double>())
                        : csv.cells(value.get_ref<const std::string&>());
    csv.end_row();
  }
  return csv.take();
}

std::string next_geojson(const std::vector<layout::Place>& places, const Frame& frame,
                         const Standing& standing) {
  constexpr int kCorners = 24;
  std::string text =
      fmt::format(R"({{"type":"FeatureCollection","description":"{}","features":[)", kNotice);
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Ellipse ellipse(places[index].mine.covariance);
    Json ring;
    for (int corner = 0; corner <= kCorners; ++corner) {
      const Vec round =
          unit(2 * math::kPi * (corner % kCorners) / kCorners) / std::cos(math::kPi / kCorners);
      const Vec offset =
          from_frame(unit(ellipse.angle), {ellipse.major * round.x(), ellipse.minor * round.y()});
      const Vec position =
          rounded(frame.to_geojson(places[index].mine.mean + offset), frame.crs().on_earth());
      ring.push_back({position.x(), position.y()});
    }
    text += fmt::format(
        R"({}{}{{"type":"Feature","properties":{},"geometry":{{"type":"Polygon","coordinates":[{}]}}}})",
        index == 0 ? "" : ",", '\n', fields_of(index, places[index], frame, standing).dump(),
        ring.dump());
  }
  return text + "\n]}\n";
}

std::string density_asc(const layout::Raster& raster) {
  std::string text = fmt::format(
      "ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\ncellsize {}\nNODATA_value -9999\n",
      raster.width, raster.height, raster.corner.x(), raster.corner.y(), raster.cell);
  for (int y = raster.height - 1; y >= 0; --y) {
    for (const float count :
         std::span(raster.counts)
             .subspan(static_cast<std::size_t>(y) * raster.width, raster.width)) {
      std::array<char, 16> digits{};
      text +=
          std::isnan(count)
              ? "-9999"
              : std::string_view(digits.data(), std::to_chars(digits.begin(), digits.end(), count,
                                                              std::chars_format::scientific, 3)
                                                    .ptr);
      text += ' ';
    }
    text.back() = '\n';
  }
  return text;
}

std::string density_notice() {
  return fmt::format(
      "<PAMDataset><Metadata><MDI key=\"NOTICE\">{}</MDI><MDI key=\"UNIT\">Expected undetected "
      "mines in a cell</MDI></Metadata></PAMDataset>\n",
      kNotice);
}

}  // namespace sortie::fitting
