#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/search/fleet/steered_body.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::search::Kernel<sortie::CoarseBelief>);
SORTIE_DEFINE_LAUNCHER(sortie::search::Kernel<sortie::LogOdds>);
SORTIE_DEFINE_LAUNCHER(sortie::search::SteeredKernel<sortie::CoarseBelief>);
SORTIE_DEFINE_LAUNCHER(sortie::search::SteeredKernel<sortie::LogOdds>);
