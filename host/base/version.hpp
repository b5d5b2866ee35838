#pragma once

#include <string_view>

namespace sortie {

inline constexpr std::string_view kVersion = SORTIE_VERSION;  // From CMakeLists.txt.

}  // namespace sortie
