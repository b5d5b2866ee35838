#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/search/fleet/fleet.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::search::Kernel<sortie::CoarseBelief>);
SORTIE_DEFINE_LAUNCHER(sortie::search::Kernel<sortie::LogOdds>);
