#include "host/missions/area/trace.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/backend/cpu.hpp"
#include "host/base/rounding.hpp"
#include "host/missions/area/planner/density.hpp"
#include "host/missions/area/prepare.hpp"
#include "host/missions/area/setting/points.hpp"
#include "host/missions/area/unfound.hpp"
#include "kernels/missions/area/kernel.hpp"

namespace sortie::area {
namespace {

constexpr int kFrames = 61;

Json json_of(const Polyline& points) {
  Json list = Json::array();
  for (const Vec& point : points)
    list.push_back({std::round(point.x() * 100) / 100, std::round(point.y() * 100) / 100});
  return list;
}

Json rings_of(const Region& region) {
  Json rings = Json::array();
  for (const Polygon& polygon : region) {
    rings.push_back(json_of(polygon.outline));
    for (const Ring& hole : polygon.holes) rings.push_back(json_of(hole));
  }
  return rings;
}

/// In chances on a km², on a grid that is small enough for a page.
Json map_of(const Field& field, const Vec& shift, double total) {
  constexpr double kMostAcross = 200;
  const Cells& cells = field.cells;
  const Window whole = cells.box();
  const Cells coarse = Cells::covering(
      whole, std::min<double>(kMostAcross, 2 * std::max(cells.width, cells.height)));
  const double side = coarse.sides(0, 0);
  const int parts = static_cast<int>(std::clamp(2 * side / std::sqrt(cells.cell_area()), 1.0, 6.0));
  const Matrix<2> to_cells = cells.to_cells();
  Json rows = Json::array();
  for (int row = 0; row < coarse.height; ++row) {
    Json& values = rows.emplace_back();
    for (int column = 0; column < coarse.width; ++column) {
      double sum = 0;
      for (const auto [x, y] :
           std::views::cartesian_product(std::views::iota(0, parts), std::views::iota(0, parts)))
        sum += field.at(coarse.place_of(column + (x + 0.5) / parts, row + (y + 0.5) / parts),
                        to_cells);
      values.push_back(
          total > 0 ? to_digits(sum / (parts * parts) / total / cells.cell_area() * 1e6, 3) : 0);
    }
  }
  return {{"first", json_of({coarse.place_of(0.5, 0.5) + shift})[0]},
          {"side", side},
          {"rows", std::move(rows)}};
}

Json routes_of(const Search& search) {
  Json routes = Json::array();
  for (const Line& line : search.lines) {
    std::vector<double> times{0};
    for (double flown = 0; const Line::Step& step : line.steps)
      times.push_back(to_digits((flown += step.cost) / search.setting.fleet.speed, 7));
    routes.push_back({{"points", json_of(line.points())}, {"seconds", times}});
  }
  return routes;
}

/// When each object is found, or null, and where all are in each frame. Still ones need one frame.
Json followed(const Search& search, const Tabulated& tabulated, SampleRequest request, int frames) {
  Json found = Json::array();
  Json places = Json::array();
  for (int frame = 0; frame < frames && request.count > 0; ++frame) {
    request.searches = frame == 0;
    request.seconds = search.seconds() * frame / std::max(frames - 1, 1);
    const Samples samples = search.setting.sample(tabulated, request);
    for (const auto [shown, place] :
         std::views::zip(places.emplace_back(json_of(samples.places)), samples.places)) {
      if (!Samples::is_known(place)) shown = nullptr;
    }
    if (!request.searches) continue;
    for (const float time : samples.times)
      found.push_back(time < kNever ? Json(to_digits(time, 7)) : Json());
  }
  return {{"found_at", std::move(found)}, {"places", std::move(places)}};
}

}  // namespace

Json trace(const TraceRequest& request) {
  constexpr std::size_t kMostSketchedSteps = 50'000;
  constexpr int kMapObjects = 200'000;
  constexpr int kMostShown = 2000;
  constexpr int kCloud = 600;
  const auto shared = Search::of(request.scenario);
  const Search& search = *shared;
  const Setting& setting = search.setting;
  if (request.sketch &&
      std::ranges::fold_left(search.lines, 0UZ, [](std::size_t sum, const Line& line) {
        return sum + line.steps.size();
      }) > kMostSketchedSteps)
    throw TooLongToSketch();
  const Plane& plane = setting.ground->plane;
  const TabulatedSearch tabulated = tabulate_search(setting, search.lines);
  const Density before(setting, setting.fleet.delay);
  const Field after =
      unfound_chances(search, setting.objects_move() ? kMapObjects / 4 : kMapObjects);
  const int objects =
      static_cast<int>(cpu_worker(instruction_set(""))
                           ->rows_of(prepare(request.scenario), request.seed,
                                     {.first = request.mission,
                                      .count = 1})[static_cast<std::size_t>(Metric::kObjects)]);
  const int frames = setting.objects_move() && !request.sketch ? kFrames : 1;
  const SampleRequest own{.count = std::min(objects, kMostShown),
                          .seed = request.seed,
                          .mission = request.mission,
                          .are_of_one_mission = true};
  return {
      {"origin", plane.on_earth() ? Json{plane.origin().x(), plane.origin().y()} : Json()},
      {"seconds", search.seconds()},
      {"frames", kFrames},
      {"area", rings_of(setting.area)},
      {"keep_outs", rings_of(setting.ground->keep_outs)},
      {"routes", routes_of(search)},
      {"before", map_of(before.field(), before.shift(), 1)},
      {"after", map_of(after, Vec::Zero(), std::ranges::fold_left(after.values, 0.0, std::plus()))},
      {"objects", followed(search, tabulated, own, frames)},
      {"cloud", followed(search, tabulated,
                         {.count = request.sketch ? 0 : kCloud, .seed = request.seed}, frames)}};
}

Layer tracks(const Settings& scenario, const Json& /*trace*/) {
  const auto search = Search::of(scenario);
  const Plane& plane = search->setting.ground->plane;
  Layer layer{.name = "tracks", .crs = plane.users_crs()};
  for (const Line& line : search->lines)
    layer.features.emplace_back().geometry.lines.emplace_back(
        std::from_range, line.points() | std::views::transform([&](const Vec& place) {
                           return plane.to_user(place);
                         }));
  return layer;
}

Json illustrate(const Settings& scenario) {
  constexpr int kPoints = 300;
  const LateralRangeCurve curve(scenario);
  const double farthest = std::min(1.1 * curve.reach(), 8 * curve.half_width());
  std::vector<double> ranges;
  std::vector<double> pds;
  for (int point = 0; point <= kPoints; ++point) {
    ranges.push_back(to_digits(farthest * point / kPoints, 5));
    pds.push_back(to_digits(curve.pd_at(ranges.back()), 4));
  }
  return {{"ranges", ranges}, {"pds", pds}, {"sweep_width", curve.sweep_width()}};
}

}  // namespace sortie::area
