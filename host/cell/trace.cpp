#include "host/cell/trace.hpp"

#include <tuple>

#include "host/mission/lone_flight.hpp"

namespace sortie::cell {

Json trace(const Plan& plan, std::uint64_t seed, std::uint64_t number) {
  using Int = WatchedTeam::Int;
  const auto& kernel = std::get<Kernel>(plan.kernel);
  LoneFlight lone(plan, seed, number);
  Json json{{"object", false}, {"net_positives", Json::array()}};
  WatchedTeam::for_each_strip({.right = 1, .top = 1}, [&](const Strip<WatchedTeam>& strip) {
    std::ignore = kernel.walk(lone.flight(kernel), strip, [&](auto truth, auto looking, Int net) {
      json["object"] = any_lane(truth && strip.live);
      if (any_lane(looking)) json["net_positives"].push_back(WatchedTeam::sum(net));
    });
  });
  return json;
}

}  // namespace sortie::cell
