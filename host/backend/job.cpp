#include "host/backend/job.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace sortie {

std::uint64_t count_of(const Missions& missions) {
  std::uint64_t count = 0;
  for (const MissionRange& range : missions) count += range.count;
  return count;
}

std::uint64_t count_of(const std::vector<Missions>& parts) {
  std::uint64_t count = 0;
  for (const Missions& part : parts) count += count_of(part);
  return count;
}

std::vector<Missions> take_first(std::vector<Missions>& parts, std::uint64_t count) {
  std::vector<Missions> taken;
  for (Missions& part : parts) {
    if (count == 0) break;
    Missions& own = taken.emplace_back();
    for (MissionRange& range : part) {
      if (count == 0) break;
      own.push_back({.first = range.first, .count = std::min(count, range.count)});
      count -= own.back().count;
      range = {.first = own.back().end(), .count = range.count - own.back().count};
    }
    std::erase_if(part, [](const MissionRange& range) { return range.count == 0; });
  }
  std::erase_if(parts, [](const Missions& part) { return part.empty(); });
  return taken;
}

JobResult::JobResult(const Job& job) {
  cases.resize(job.cases.size());
  for (const auto [place, each] : std::views::enumerate(job.cases)) {
    std::ranges::generate_n(std::back_inserter(cases[place].parts), std::ssize(job.parts), [&] {
      return Sums{
          .tally = Tally(job.metrics(), each.plan->needs().curve_samples),
          .differences = std::vector<Distribution>(job.is_paired && place > 0 ? job.metrics() : 0)};
    });
  }
}

}  // namespace sortie
