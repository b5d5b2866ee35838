#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/guided/mission.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::guided::Kernel);
