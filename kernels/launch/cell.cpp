#include "kernels/backend/define_launcher.hpp"
#include "kernels/missions/cell/kernel.hpp"

SORTIE_DEFINE_LAUNCHER(sortie::cell::Kernel);
