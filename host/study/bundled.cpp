#include "host/study/bundled.hpp"

#include <array>
#include <string>
#include <vector>

#include "host/base/error.hpp"
#include "host/config/settings.hpp"

namespace sortie {

std::span<const BundledStudy> bundled_studies() {
  static constexpr auto kStudies = std::to_array<BundledStudy>({
#include "bundled_studies.inc"
  });
  return kStudies;
}

const BundledStudy& bundled_study(std::string_view name, std::string_view preamble) {
  std::vector<std::string> names;
  for (const BundledStudy& study : bundled_studies()) {
    if (study.name == name) return study;
    names.emplace_back(study.name);
  }
  throw InputError("{}no bundled study is named {}; {}", preamble, name,
                   suggestion_for(name, names, "`sortie studies` lists them"));
}

}  // namespace sortie
