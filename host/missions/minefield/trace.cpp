// A mission leaves its field, its fit and its map in its workspace, and the trace reads them there.

#include "host/missions/minefield/trace.hpp"

#include <cmath>

#include "host/backend/traced_mission.hpp"
#include "host/base/rounding.hpp"
#include "host/missions/minefield/describe.hpp"
#include "host/missions/minefield/prepare.hpp"
#include "kernels/backend/cpu/solo_team.hpp"
#include "kernels/missions/minefield/mission.hpp"

namespace sortie::minefield {
namespace {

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

/// `ellipses` is a forecast or a blend of them.
Json describe_ellipses(const auto& ellipses, int rows, int columns) {
  Json list = Json::array();
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      if (const Gaussian* mine = ellipses.ellipse(row, column))
        list.push_back(describe(Label::of(row, column), *mine));
    }
  }
  return list;
}

/// Where the first row's mines could lie, before any survey.
Json describe_drift(const Field& field, const MissionMemory& memory) {
  Fit truth = field.truth;
  truth.points = 0;
  const int columns = truth.pattern.columns;
  return describe_ellipses(predict(SoloTeam(), field.survey, truth, nullptr, {.columns = columns},
                                   memory.fit.drafts, memory.forecast),
                           1, columns);
}

/// The map that was scored, on cells along the axes. It is null off the field's ground.
Json describe_density(const Survey& survey, const DensityGrid& grid) {
  constexpr double kMostCellsAcross = 240;
  Window box = Window::at(grid.centre(0));
  for (const int corner : {grid.width - 1, grid.cells() - grid.width, grid.cells() - 1})
    box.take_in(grid.centre(corner));
  const double cell = std::max(grid.cell, (box.high - box.low).maxCoeff() / kMostCellsAcross);
  const Eigen::Vector2i size = ((box.high - box.low) / cell).cast<int>() + Eigen::Vector2i::Ones();
  Json rows;
  for (int y = 0; y < size.y(); ++y) {
    Json& row = rows.emplace_back();
    for (int x = 0; x < size.x(); ++x) {
      const Vec place =
          into_frame(grid.along, box.low + cell * Vec(x, y) - grid.first_centre) / grid.cell;
      const auto along = static_cast<int>(std::lrint(place.x()));
      const auto across = static_cast<int>(std::lrint(place.y()));
      const bool inside = along >= 0 && along < grid.width && across >= 0 && across < grid.height;
      row.push_back(inside ? Json(to_digits(grid.density(survey, across * grid.width + along), 2))
                           : Json());
    }
  }
  return {{"first_centre", describe(box.low)}, {"cell", cell}, {"rows", rows}};
}

MissionMemory memory_of(const TracedMission& traced) {
  return memory_in<MissionMemory>(traced.item().workspace, traced.kernel<Kernel>());
}

/// The same field, scanned in finer cells than a search needs.
Json scan_finely(const TraceRequest& request) {
  Settings scenario = request.scenario;
  scenario.set("fit", {{"blind", false}, {"heading_cells", 72}, {"turn_cells", 7}});
  constexpr double kMostSeconds = 3;  // It is about ten times the work of the mission itself.
  TracedMission traced(prepare(scenario), request, kMostSeconds);
  const MissionMemory memory = memory_of(traced);
  std::optional<StartScores> scores;
  traced.fly<Kernel::State>([&](const Kernel::State& state) {
    if (!scores) scores.emplace(memory.input->settings);
    scores->note(memory.fit.scan);
    return state.phase < Kernel::State::Phase::kFit || state.fit.stage <= FitProgress::Stage::kScan;
  });
  return scores.value().describe();
}

}  // namespace

Json trace(const TraceRequest& request) {
  TracedMission traced(prepare(request.scenario), request);
  traced.fly();
  const MissionMemory memory = memory_of(traced);
  const Field& field = *memory.field.field;
  const bool fitted = traced.item().metrics[static_cast<int>(Metric::kFitted)] == 1;
  const Fit& best = traced.kernel<Kernel>().scenario.blind ? memory.blind.rival_fits[0]
                                                           : memory.mixture.fits[kOwnComponent];
  const Fit* fit = fitted ? &best : nullptr;
  const auto& [low, high, outline] = field.survey.window;
  return {{"window", {low.x(), low.y(), high.x(), high.y()}},
          {"pattern", describe(field.truth.pattern)},
          {"fit", fitted ? describe(fit->pattern) : Json()},
          {"mines", describe_mines(field, memory.field.arc)},
          {"points", describe_points(field, fit)},
          {"ellipses", describe_ellipses(memory.ellipses, fitted ? fit->pattern.rows : 0,
                                         memory.input->settings.max_columns)},
          {"drift", describe_drift(field, memory)},
          {"density", describe_density(field.survey, memory.clearance.grid())},
          {"starts", scan_finely(request)}};
}

}  // namespace sortie::minefield
