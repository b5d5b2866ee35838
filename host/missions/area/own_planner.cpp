#include "host/missions/area/own_planner.hpp"

#include <ranges>

#include "host/base/error.hpp"
#include "host/missions/area/planner/density.hpp"

namespace sortie::area {
namespace {

RouteRequest::Place as_place(const Vec& point) { return {point.x(), point.y()}; }

RouteRequest::Polyline as_places(const Polyline& points) {
  return {std::from_range, points | std::views::transform(as_place)};
}

RouteRequest request_for(const Setting& setting) {
  const Fleet& fleet = setting.fleet;
  const Density density(setting, fleet.delay);
  const Cells cells = density.cells();
  const double seconds = fleet.budget / fleet.speed;
  RouteRequest request{
      .prior = density.chances(),
      .rows = cells.height,
      .columns = cells.width,
      .first_centre = as_place(cells.place_of(0.5, 0.5)),
      .to_next_column = as_place(cells.sides.col(0)),
      .to_next_row = as_place(cells.sides.col(1)),
      .budget = fleet.budget,
      .vehicles = fleet.count,
      .starts = as_places(fleet.starts),
      .speed = fleet.speed,
      .sweep_width = setting.curve.sweep_width(),
      .turn_radius = fleet.turn_radius,
      .drift = as_place((setting.mean_at(fleet.delay + seconds) - setting.mean_at(fleet.delay)) /
                        seconds),
      .keep_outs = {}};
  for (const Polygon& polygon : setting.ground->keep_outs)
    request.keep_outs.push_back(as_places(polygon.outline));
  return request;
}

}  // namespace

std::vector<Polyline> routes_by(const Planner& planner, const Setting& setting) {
  const double farthest = setting.ground->plane.on_earth() ? 5e5 : 1e8;
  std::vector<Polyline> routes;
  for (const RouteRequest::Polyline& places : planner.draw_routes(request_for(setting))) {
    Polyline& route = routes.emplace_back();
    for (const auto [x, y] : places) {
      if (std::isnan(x + y) || std::max(std::abs(x), std::abs(y)) > farthest)
        throw InputError(
            "the planner's route has [{}, {}]; return places in the metres of the prior's x and y",
            x, y);
      route.emplace_back(x, y);
    }
    if (route.empty() || route.size() > Line::kMostSteps)
      throw InputError("the planner's route has {} points; return from 1 to {}", route.size(),
                       Line::kMostSteps);
  }
  if (std::ssize(routes) != setting.fleet.count)
    throw InputError(
        "the planner returned {} routes, and vehicle.count is {}; return one for each vehicle",
        routes.size(), setting.fleet.count);
  return routes;
}

}  // namespace sortie::area
