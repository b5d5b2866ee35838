#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/minefield/fit_kernel_body.hpp"
#include "kernels/missions/minefield/mission.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::minefield::Kernel);
#ifndef __CUDACC__
SORTIE_DEFINE_LAUNCHER(sortie::minefield::FitKernel);
#endif
