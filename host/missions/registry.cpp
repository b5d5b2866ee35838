// Every kind of mission, in the order in which the manual lists them.

#include <vector>

#include "host/missions/area/kind.hpp"
#include "host/missions/cell/kind.hpp"
#include "host/missions/guided/kind.hpp"
#include "host/missions/minefield/kind.hpp"
#include "host/missions/search/kind.hpp"

namespace sortie {

namespace {

std::vector<const MissionKind*>& registered_kinds() {
  static std::vector kinds{&search_kind(), &cell_kind(), &minefield_kind(), &guided_kind(),
                           &area_kind()};
  return kinds;
}

}  // namespace

std::span<const MissionKind* const> mission_kinds() { return registered_kinds(); }

void add_mission_kind(const MissionKind& kind) { registered_kinds().push_back(&kind); }

}  // namespace sortie
