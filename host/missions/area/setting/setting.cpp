#include "host/missions/area/setting/setting.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "host/backend/cpu.hpp"
#include "host/backend/workspace.hpp"
#include "host/base/error.hpp"
#include "host/missions/area/setting/keys.hpp"
#include "host/missions/area/setting/shapes.hpp"
#include "kernels/missions/area/sampler.hpp"

namespace sortie::area {
namespace {

int vehicles_of(const Settings& scenario, std::size_t lines) {
  const int count = scenario.whole("vehicle.count");
  if (lines == 0) return count;
  if (lines > kMostVehicles)
    throw InputError(
        "policy.waypoints has {} lines, each for a vehicle, and the limit is {}; join them up",
        lines, kMostVehicles);
  if (count != 1 && std::cmp_not_equal(count, lines))
    throw InputError(
        "vehicle.count is {}, and policy.waypoints has {} of its lines; give a line for each "
        "vehicle",
        count, lines);
  return static_cast<int>(lines);
}

Polyline starts_of(const Json& given, const Plane& plane, int vehicles) {
  if (given.is_null()) return {};
  const bool is_shared = is_one_point(given);
  if (!is_shared && std::cmp_not_equal(given.size(), vehicles))
    throw InputError("it has {} points; give one, or one for each of the {} vehicles", given.size(),
                     vehicles);
  Polyline starts;
  starts.reserve(vehicles);
  for (int vehicle = 0; vehicle < vehicles; ++vehicle)
    starts.push_back(plane.point(is_shared ? given : given[vehicle]));
  return starts;
}

Fleet fleet_of(const Settings& scenario, const Plane& plane, std::size_t lines) {
  const int count = vehicles_of(scenario, lines);
  return {.count = count,
          .speed = scenario.number("vehicle.speed"),
          .delay = scenario.number("vehicle.delay"),
          .turn_radius = scenario.number("vehicle.turn_radius"),
          .navigation_error = scenario.number("vehicle.navigation_error"),
          .starts = reading("vehicle.start",
                            [&] { return starts_of(scenario["vehicle.start"], plane, count); }),
          .budget = budget_of(scenario, count)};
}

Tabulated tabulate(const Settings& scenario, const Setting& setting) {
  constexpr double kRoundings = 0x1p-22;  // Four of a float's, as a share of a coordinate.
  constexpr double kMostSlack = 0.002;    // Of the half-width.
  const Ground& ground = *setting.ground;
  Tabulated search{.scenario = Scenario(),
                   .tables = {},
                   .shared = {.tables = {setting.ground, &ground.tables},
                              .id = std::hash<std::string>()(ground.fingerprint)}};
  Scenario& own = search.scenario;
  own.prior = ground.prior;
  own.terrain = ground.terrain;
  own.trajectories = ground.trajectories;
  if (ground.particles)
    own.trajectories.first_time = ground.particles->step_at(setting.fleet.delay);
  own.drift = setting.drift.tabulate(setting.fleet.delay, search.tables);
  setting.curve.tabulate(own.sensor, search.tables);
  own.sensor.slack =
      static_cast<float>(std::min(kRoundings * (ground.box.high - ground.box.low).maxCoeff(),
                                  kMostSlack * setting.curve.half_width()));
  own.sensor.correlation = scenario["sensor.correlation"];
  own.sensor.sideways = scenario["sensor.sideways"];
  own.undetectable = scenario.number("objects.undetectable_fraction");
  own.is_undetectable = Chance(own.undetectable);
  return search;
}

}  // namespace

double budget_of(const Settings& scenario, int vehicles) {
  return std::min(
      scenario.number("vehicle.speed") * scenario.number_or("vehicle.max_seconds", HUGE_VAL),
      scenario.number_or("vehicle.max_distance", HUGE_VAL) / vehicles);
}

Setting::Setting(const Settings& scenario)
    : ground(Ground::of(scenario)),
      curve(scenario),
      drift(scenario),
      waypoints(scenario["policy.name"] == "waypoints" ? waypoints_given(scenario, ground->plane)
                                                       : std::vector<Polyline>()),
      fleet(fleet_of(scenario, ground->plane, waypoints.size())),
      without_routes(tabulate(scenario, *this)),
      arrival(fleet.delay),
      area(ground->area) {
  if (!fleet.starts.empty())
    arrival += (fleet.starts.front() - mean_at(fleet.delay)).norm() / fleet.speed;
  if (!area.empty()) return;
  if (scenario.has("area.width")) {
    const Vec half = Vec(scenario.number("area.width"), scenario.number("area.height")) / 2;
    area = region_of({.low = mean_at(arrival) - half, .high = mean_at(arrival) + half});
    return;
  }
  // Objects at one point still need a lane.
  const Window box = box_at_arrival();
  area = region_of((box.high - box.low).minCoeff() > 0 ? box : box.padded(curve.half_width()));
}

Vec Setting::mean_at(double seconds) const {
  return ground->particles ? mean_of(ground->particles->places_at(seconds))
                           : Vec(ground->mean + drift.mean_shift(seconds));
}

Window Setting::box_at_arrival() const {
  constexpr int kSamples = 20'000;
  if (ground->particles)
    return three_sds_about(mean_at(arrival), variances_of(ground->particles->places_at(arrival)));
  const Vec shift = drift.mean_shift(arrival);
  if (!ground->sigma || !drift.has_leeway())
    return {.low = ground->box.low + shift, .high = ground->box.high + shift};
  const Polyline starts(kSamples, ground->mean);
  const Samples drifted = sample(
      without_routes, {.count = kSamples, .seconds = arrival - fleet.delay, .starts = starts});
  return three_sds_about(
      mean_at(arrival), variances_of(drifted.places) + Vec::Constant(math::square(*ground->sigma)));
}

Samples Setting::sample(const Tabulated& search, const SampleRequest& request) const {
  const std::size_t room = request.count + kMostLanes;
  std::vector<float> xs(room);
  std::vector<float> ys(room);
  Samples samples{
      .places = {}, .miss_chances = std::vector<float>(room), .times = std::vector<float>(room)};
  const std::vector starts(std::from_range,
                           request.starts | std::views::transform([&](const Vec& place) {
                             return ground->for_kernels(place);
                           }));
  const AnyKernel sampler =
      Sampler{.scenario = search.scenario,
              .count = request.count,
              .are_of_one_mission = request.are_of_one_mission,
              .starts = starts.empty() ? nullptr : starts.data(),
              .time = static_cast<float>(request.seconds),
              .xs = xs.data(),
              .ys = ys.data(),
              .miss_chances = request.searches ? samples.miss_chances.data() : nullptr,
              .times = samples.times.data()};
  const Workspace workspace(sampler.needs().workspace_bytes);
  sampler.launch(instruction_set("").isa,
                 {.key = PhiloxKey(request.seed),
                  .first_mission = request.mission,
                  .missions = 1,
                  .tables = search.tables.bytes().data(),
                  .shared_tables = search.shared.bytes().data()},
                 workspace.get(), nullptr);
  samples.places.reserve(request.count);
  for (int index = 0; index < request.count; ++index)
    samples.places.emplace_back(xs[index] == Trajectories::kFarAway
                                    ? Vec(NAN, NAN)
                                    : ground->mean + Vec(xs[index], ys[index]));
  samples.miss_chances.resize(request.count);
  samples.times.resize(request.count);
  return samples;
}

}  // namespace sortie::area
