#include "host/study/groups.hpp"

#include <map>

namespace sortie {

std::vector<ComparisonGroup> form_groups(const Design& design) {
  std::map<std::size_t, std::vector<std::size_t>> by_baseline;
  for (std::size_t index = 0; index < design.cases(); ++index) {
    const std::size_t baseline = design.baseline_of(index);
    auto& members = by_baseline.try_emplace(baseline, 1, baseline).first->second;
    if (index != baseline) members.push_back(index);
  }
  std::vector<ComparisonGroup> groups;
  for (const auto& [baseline, members] : by_baseline) {
    for (std::size_t place = 0; place < members.size(); ++place) {
      if (place % kLargestGroup == 0) groups.emplace_back();
      groups.back().push_back(members[place]);
    }
  }
  return groups;
}

}  // namespace sortie
