#include "host/missions/cell/trace.hpp"

#include <algorithm>
#include <tuple>

#include "host/backend/traced_mission.hpp"
#include "host/base/rounding.hpp"
#include "host/missions/cell/rule.hpp"
#include "host/missions/risk/belief.hpp"
#include "kernels/backend/cpu/solo_team.hpp"
#include "kernels/missions/cell/kernel.hpp"

namespace sortie::cell {

Json trace(const TraceRequest& request) {
  constexpr std::size_t kMostTracedLooks = 20'000;
  const Settings& scenario = request.scenario;
  const TracedMission traced(mission_kind("cell").prepare(scenario), request);
  bool object = false;
  std::vector<int> leads{0};
  SoloTeam::for_each_strip({.right = 1, .top = 1}, [&](const Strip<SoloTeam>& strip) {
    std::ignore =
        traced.kernel<Kernel>().walk(traced.item(), strip, [&](bool truth, bool looking, int lead) {
          object = truth;
          if (looking) leads.push_back(lead);
        });
  });

  const auto [lower, upper] = test_of(scenario).looking;
  Json json{{"object", object}, {"lower", probability_at(lower)}, {"upper", probability_at(upper)}};
  const std::size_t every = leads.size() / kMostTracedLooks + 1;
  for (std::size_t look = 0; look < leads.size(); ++look) {
    if (look % every != 0 && look + 1 < leads.size()) continue;
    const double nats =
        logit(scenario.number("prior")) + leads[look] * logit(scenario.number("accuracy"));
    json["look"].push_back(look);
    json["p_present"].push_back(
        to_digits(probability_at(std::clamp(nats, -kSaturationNats, kSaturationNats))));
  }
  return json;
}

}  // namespace sortie::cell
