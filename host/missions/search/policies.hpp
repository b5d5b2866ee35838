#pragma once

// What the policies need worked out before a mission.

#include "host/missions/search/ground/terrain.hpp"
#include "host/missions/search/sensor_model.hpp"
#include "kernels/missions/search/policies/all.hpp"

namespace sortie::search {

/// Sets its index and its traits.
void choose_policy(const Settings& scenario, PolicyParams& policy);

/// Fills in the policy and the sectors, once the rest is ready.
void prepare_policy(const Settings& scenario, const Terrain& terrain,
                    const std::array<SensorPair, 2>& sensors, Params& params, Tables& tables);

inline std::string key_of(const Parameter& parameter) {
  return std::string("policy.") + parameter.name;
}

/// The parameters that the policies of a PolicyList declare, as keys of a study.
template <class List>
std::vector<Key> parameter_keys() {
  std::vector<Key> keys;
  for (int index = 0; index < std::ssize(List::kNames); ++index) {
    List::with(index, [&]<class One>(One) {
      for (const Parameter& each : One::kParameters)
        keys.push_back({key_of(each), each.fallback, number_from(each.least, each.most), each.unit,
                        each.help, with_value("policy.name", {One::kName})});
    });
  }
  return keys;
}

template <class List>
void read_parameters(const Settings& scenario, PolicyParams& policy) {
  List::with(policy.index, [&]<class One>(One) {
    for (std::size_t index = 0; const Parameter& each : One::kParameters)
      policy.parameters.at(index++) = scenario.number(key_of(each));
  });
}

}  // namespace sortie::search
