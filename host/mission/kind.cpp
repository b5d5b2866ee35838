#include "host/mission/kind.hpp"

#include <array>
#include <type_traits>
#include <variant>

#include "host/error.hpp"

namespace sortie {
namespace {

template <class... Kernels>
auto kinds_of(std::type_identity<std::variant<Kernels...>> /*list*/) {
  return std::array{&kind_of<Kernels>()...};
}

}  // namespace

std::span<const MissionKind* const> mission_kinds() {
  static const auto kinds = kinds_of(std::type_identity<MissionKernels<>>());
  return kinds;
}

const MissionKind& mission_kind(std::string_view name) {
  std::vector<std::string> names;
  for (const MissionKind* kind : mission_kinds()) {
    if (kind->name == name) return *kind;
    names.push_back(kind->name);
  }
  throw InputError("{} is not a kind of mission; give one of {}", name, fmt::join(names, ", "));
}

}  // namespace sortie
