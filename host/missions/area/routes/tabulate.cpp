#include "host/missions/area/routes/tabulate.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

#include "host/missions/area/routes/grid.hpp"

namespace sortie::area {
namespace {

Routes::Segment<float> for_kernels(const Ground& ground, const Segment& segment) {
  const Pair<float> from = ground.for_kernels(segment.from);
  const Pair<float> heading = pair_of<float>(segment.heading().cast<float>());
  return {.x = from.x,
          .y = from.y,
          .east = heading.x,
          .north = heading.y,
          .length = static_cast<float>(segment.length()),
          .start = static_cast<float>(segment.start),
          .seconds = static_cast<float>(segment.seconds),
          .tag = float_from_bits(only_if(segment.begins_stretch, Routes::kBeginsStretch) |
                                 only_if(segment.ends_stretch, Routes::kEndsStretch) |
                                 segment.vehicle << Routes::kVehicleShift |
                                 segment.draw << Routes::kDrawShift)};
}

/// As many of the first legs as are flown evenly to and fro.
Routes::Lanes leading_lanes(const Ground& ground, std::span<const Segment> legs) {
  const Segment& first = legs.front();
  const Segment& second = legs[std::min(legs.size() - 1, 1UZ)];
  const double tolerance = 1e-8 * first.length();
  const double aside = left(first.heading()).dot(second.from - first.to);
  const Vec onward = aside < 0 ? -left(first.heading()) : left(first.heading());
  const auto fits = [&](int number) {
    const Segment& leg = legs[number];
    const Vec shift = number * std::abs(aside) * onward;
    const bool is_back = number % 2 == 1;
    return leg.vehicle == first.vehicle &&
           leg.draw == first.draw + number * (second.draw - first.draw) &&
           (leg.from - shift - (is_back ? first.to : first.from)).norm() < tolerance &&
           (leg.to - shift - (is_back ? first.from : first.to)).norm() < tolerance &&
           std::abs(leg.start - first.start - number * (second.start - first.start)) <
               1e-8 * leg.start;
  };
  int count = 1;
  while (std::abs(aside) > 100 * tolerance && count < std::ssize(legs) && fits(count)) ++count;
  return {.first = for_kernels(ground, first),
          .onward = pair_of<float>(onward.cast<float>()),
          .spacing = count > 1 ? static_cast<float>(std::abs(aside)) : 1,
          .period = static_cast<float>(second.start - first.start),
          .count = count,
          .vehicle = first.vehicle,
          .first_draw = first.draw,
          .draws_apart = second.draw - first.draw};
}

/// False unless all legs are straight, and make up a few sets of lanes.
bool add_lanes(const Ground& ground, std::span<const Segment> legs, Tabulated& search) {
  constexpr std::size_t kMostSets =
      16;  // Every object tries every set, so with more the grid is quicker.
  if (!std::ranges::all_of(
          legs, [](const Segment& leg) { return leg.begins_stretch && leg.ends_stretch; }))
    return false;
  std::vector<Routes::Lanes> sets;
  for (; !legs.empty(); legs = legs.subspan(sets.back().count)) {
    if (sets.size() == kMostSets) return false;
    sets.push_back(leading_lanes(ground, legs));
  }
  search.scenario.routes.lanes = search.tables.add(sets);
  search.scenario.routes.lanes_count = static_cast<int>(sets.size());
  return true;
}

void add_vehicles(const Lines& lines, std::span<const Segment> segments, double speed,
                  Tabulated& search) {
  std::vector<Routes::Vehicle> vehicles;
  std::vector<std::int32_t> at_moments;
  int end = 0;
  for (const auto [vehicle, line] : std::views::enumerate(lines)) {
    const int first = end;
    while (end < std::ssize(segments) && segments[end].vehicle == vehicle) ++end;
    const double seconds = line.cost() / speed;
    const double rate = first == end ? 1 : (end - first) / seconds;
    vehicles.emplace_back(first, end, at_moments.size(), rate, seconds);
    for (int moment = 0, next = first; moment <= end - first; ++moment) {
      while (next + 1 < end && segments[next].start + segments[next].seconds <= moment / rate)
        ++next;
      at_moments.push_back(next);
    }
  }
  Routes& routes = search.scenario.routes;
  routes.vehicles = search.tables.add(vehicles);
  routes.vehicle_count = static_cast<int>(vehicles.size());
  routes.at_moments = search.tables.add(at_moments);
}

}  // namespace

TabulatedSearch tabulate_search(const Setting& setting, const Lines& lines) {
  const Ground& ground = *setting.ground;
  const std::vector<Segment> segments = segments_of(setting, lines);
  TabulatedSearch search{setting.without_routes};
  for (const Segment& segment : segments) search.seconds_looking += segment.seconds;
  Routes& routes = search.scenario.routes;
  routes.speed = static_cast<float>(setting.fleet.speed);
  routes.error = static_cast<float>(setting.fleet.navigation_error);
  routes.draws = segments.empty() ? 0 : (segments.back().draw / 4 + 1) * 4;
  add_vehicles(lines, segments, setting.fleet.speed, search);
  if (segments.empty() || (!setting.objects_move() && search.scenario.sensor.sideways &&
                           add_lanes(ground, segments, search)))
    return search;

  routes.segments = search.tables.add(
      std::vector(std::from_range, segments | std::views::transform([&](const Segment& each) {
                                     return for_kernels(ground, each);
                                   })));
  if (!setting.objects_move()) add_grid(ground, segments, search);
  return search;
}

}  // namespace sortie::area
