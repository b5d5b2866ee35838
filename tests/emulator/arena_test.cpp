#include "kernels/core/arena.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "kernels/core/work_item.hpp"

namespace sortie {
namespace {

TEST(ArenaDeathTest, ReportsAnOverrunThatStaysInsideTheWorkspace) {
  std::vector<std::byte> workspace(256);
  Arena arena(workspace.data());
  volatile std::int32_t* first = arena.take<std::int32_t>(4);
  arena.take<std::int32_t>(4);
  first[3] = 1;
  EXPECT_DEATH(first[4] = 1, "use-after-poison");

  Arena::remove_guards(workspace.data(), workspace.size());
  first[4] = 2;
  EXPECT_EQ(first[4], 2);
}

TEST(KernelDeathTest, ChecksItsPreconditions) {
  enum class Metric : std::uint8_t { kOnly, kCount };
  WorkItem item{};
  item.missions = 1;
  EXPECT_DEATH(MetricRow<Metric>(item, 1), "mission < item.missions");
}

}  // namespace
}  // namespace sortie
