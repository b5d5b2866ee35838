#pragma once

#include <optional>

#include "host/config/settings.hpp"
#include "kernels/missions/minefield/selection/blind_data.hpp"

namespace sortie::fitting {

/// It rises whenever the same points would give another fit.
inline constexpr int kFitModelVersion = 3;

/// The keys of `sortie fit --set`.
const std::vector<Key>& fit_keys();

/// All but the searched ground. Throws InputError where keys contradict each other.
minefield::Knowledge knowledge_of(const Settings& settings, double position_error);

/// In metres, unless it is to be read from the positions.
std::optional<double> stated_rounding(const Settings& settings);

/// The name of a term of the noise among the keys and in fit.json, and its unit there.
struct NoiseName {
  const char* name;
  double unit;
};
inline constexpr std::array<NoiseName, minefield::Noise::kTerms> kNoiseNames{
    {{"step", 1},
     {"turn_deg", math::kDegree},
     {"placement", 1},
     {"start", 1},
     {"heading_deg", math::kDegree},
     {"gap", 1},
     {"slip", 1}}};

}  // namespace sortie::fitting
