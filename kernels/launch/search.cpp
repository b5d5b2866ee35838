#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/search/fleet/fleet.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::search::Kernel);
SORTIE_DEFINE_LAUNCHER(sortie::search::GeneralKernel);
