#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/area/mission.hpp"
#include "kernels/missions/area/sampler_body.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::area::Kernel);
#ifndef __CUDACC__
SORTIE_DEFINE_LAUNCHER(sortie::area::Sampler);
#endif
