#pragma once

#include <vector>

#include "host/config/settings.hpp"

namespace sortie::search {

const std::vector<Key>& keys();

/// Two coordinates, or a place on Earth in words.
Domain place();

/// A key that is null unless it is wanted.
Key optional(std::string name, const Domain& domain, const std::string& if_null, std::string unit,
             std::string help, Condition effect = {});

/// Whether the policy flies lanes.
Condition sweeps();

}  // namespace sortie::search
