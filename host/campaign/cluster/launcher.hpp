#pragma once

#include <memory>

#include "host/campaign/cluster/transport.hpp"

namespace sortie {

/// Null unless a launcher started this process among others. Throws if they cannot be joined, since
/// each would then fly the whole campaign.
std::unique_ptr<Transport> join_launched_ranks();

}  // namespace sortie
