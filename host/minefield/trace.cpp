// A mission leaves its field, its fit and its map in its workspace, and the trace reads them there.

#include "host/minefield/trace.hpp"

#include "host/mission/lone_flight.hpp"
#include "kernels/minefield/mission.hpp"

namespace sortie::minefield {
namespace {

Json describe(const Vec& point) { return {point.x(), point.y()}; }
Json describe(Label label) { return label.is_mine() ? Json{label.row, label.column} : Json(); }

Json describe(const Pattern& pattern) {
  return {{"spacing", pattern.spacing},
          {"row_spacing", pattern.row_spacing},
          {"shift", pattern.shift},
          {"heading_deg", pattern.heading / math::kDegree},
          {"origin", describe(pattern.origin)},
          {"turn_deg", pattern.turn / math::kDegree},
          {"rows", pattern.rows},
          {"columns", pattern.columns}};
}

Json describe_mines(const Field& field, const ArcPoint* arc) {
  Json mines = Json::array();
  for (int index = 0; index < field.mine_count(); ++index) {
    const Label slot = field.slot_of(index);
    mines.push_back({{"slot", describe(slot)},
                     {"intended", describe(field.truth.pattern.slot(slot.row, slot.column, arc))},
                     {"laid", describe(field.mines[index].place)},
                     {"detected", field.mines[index].detected}});
  }
  return mines;
}

Json describe_points(const Field& field, const Fit* fit) {
  Json points = Json::array();
  for (int point = 0; point < field.survey.count; ++point) {
    points.push_back({{"place", describe(field.survey.points[point])},
                      {"true_slot", describe(field.truth.labels[point])},
                      {"fitted_slot", fit == nullptr ? Json() : describe(fit->labels[point])}});
  }
  return points;
}

/// Of the fit's own rows.
Json describe_ellipses(const BlendedEllipses& ellipses, int rows, int columns) {
  Json list = Json::array();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Gaussian* mine = ellipses.ellipse(row, column);
      if (mine == nullptr) continue;
      const Matrix<2>& covariance = mine->covariance;
      list.push_back({{"slot", {row, column}},
                      {"mean", describe(mine->mean)},
                      {"covariance", {covariance(0, 0), covariance(0, 1), covariance(1, 1)}}});
    }
  }
  return list;
}

}  // namespace

Json trace(const Plan& plan, std::uint64_t seed, std::uint64_t number) {
  const auto& kernel = std::get<Kernel>(plan.kernel);
  LoneFlight lone(plan, seed, number);
  lone.fly(plan.kernel);
  const Flight flight = lone.flight(kernel);
  Arena arena(flight.workspace);
  const MissionMemory memory(arena, kernel);
  const Field& field = *memory.field.field;
  const bool fitted = flight.metrics[static_cast<int>(Metric::kFitted)] == 1;
  const Fit* fit = fitted ? &memory.mixture.fits[kOwnComponent] : nullptr;
  const auto& [low, high] = field.survey.window;
  return {{"window", {low.x(), low.y(), high.x(), high.y()}},
          {"pattern", describe(field.truth.pattern)},
          {"fit", fitted ? describe(fit->pattern) : Json()},
          {"mines", describe_mines(field, memory.field.arc)},
          {"points", describe_points(field, fit)},
          {"ellipses", describe_ellipses(memory.ellipses, fitted ? fit->pattern.rows : 0,
                                         kernel.capacity.columns())}};
}

}  // namespace sortie::minefield
