#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/draws/kernel.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::DrawKernel);
