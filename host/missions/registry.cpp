// Every kind of mission, in the order in which the manual lists them.

#include <array>

#include "host/missions/area/kind.hpp"
#include "host/missions/cell/kind.hpp"
#include "host/missions/guided/kind.hpp"
#include "host/missions/minefield/kind.hpp"
#include "host/missions/search/kind.hpp"

namespace sortie {

std::span<const MissionKind* const> mission_kinds() {
  static const std::array kinds{&search_kind(), &cell_kind(), &minefield_kind(), &guided_kind(),
                                &area_kind()};
  return kinds;
}

}  // namespace sortie
