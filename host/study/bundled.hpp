#pragma once

#include <span>
#include <string_view>

namespace sortie {

struct BundledStudy {
  std::string_view name;
  std::string_view text;
};

/// The files of studies/, which the build puts inside the program.
std::span<const BundledStudy> bundled_studies();

/// `preamble` opens the complaint if there is none of that name.
const BundledStudy& bundled_study(std::string_view name, std::string_view preamble = "");

}  // namespace sortie
