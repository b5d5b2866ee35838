#include <gmock/gmock.h>

#include "host/base/error.hpp"
#include "host/missions/search/policies.hpp"
#include "kernels/backend/cuda/gpu_team.hpp"
#include "tests/emulator/emulated_block.hpp"

namespace sortie::search {
namespace {

using AnyMission = Search<cuda::GpuTeam<testing::EmulatedSimt>, LogOdds>;

template <class Seen>
concept ShowsTheTruth = requires(const Seen& seen) { seen.world.tile({}).truth; } ||
                        requires(const Seen& seen) { seen.search_; };
template <class Seen>
concept LetsTheVehicleJump = requires(const Seen& seen) { seen.state.vehicle.jump_to({}); } ||
                             requires(const Seen& seen) { seen.vehicle().jump_to({}); };

static_assert(ShowsTheTruth<AnyMission> && !ShowsTheTruth<PolicyView<AnyMission>>);
static_assert(LetsTheVehicleJump<AnyMission> && !LetsTheVehicleJump<PolicyView<AnyMission>>);

template <class Owner>
concept HasCellWeights =
    requires(PolicyView<AnyMission> view) { view.template cell_weights<Owner>(Task::kSearch, {}); };
static_assert(HasCellWeights<Lookahead> && !HasCellWeights<Random>);

struct Counting : Policy {
  static constexpr const char* kName = "counting";
  static constexpr std::array kParameters{Parameter{.name = "patience",
                                                    .fallback = 3,
                                                    .least = 1,
                                                    .most = 9,
                                                    .unit = "steps",
                                                    .help = "How long"}};
  int count = 10;
};
using WithCounting = PolicyList<Entropy, Counting>;

TEST(PolicyParameters, BecomeCheckedKeysThatReachTheKernel) {
  const std::vector<Key> keys = parameter_keys<WithCounting>();
  Settings scenario(keys);
  PolicyParams policy;
  policy.index = 1;
  read_parameters<WithCounting>(scenario, policy);
  EXPECT_EQ(policy.parameters[0], 3);
  scenario.set("policy.patience", 7);
  read_parameters<WithCounting>(scenario, policy);
  EXPECT_EQ(policy.parameters[0], 7);
  EXPECT_THROW(scenario.set("policy.patience", 10), InputError);
}

TEST(PolicyMembers, AreKeptForEachVehicleWhileThePapersLawTakesOver) {
  std::array<PolicyState, 2> vehicles;
  const auto count_once = [&](PolicyState& vehicle) {
    int count = 0;
    WithCounting::with_own(1, vehicle, [&]<class One>(One& policy) {
      if constexpr (std::is_same_v<One, Counting>) count = ++policy.count;
    });
    return count;
  };
  for (PolicyState& vehicle : vehicles)
    WithCounting::with_own(1, vehicle, [](auto& policy) { policy = {}; });
  EXPECT_EQ(count_once(vehicles[0]), 11);
  WithCounting::with_own(WithCounting::kPapers, vehicles[0], [](auto& policy) { policy = {}; });
  EXPECT_EQ(count_once(vehicles[0]), 12);
  EXPECT_EQ(count_once(vehicles[1]), 11);
}

}  // namespace
}  // namespace sortie::search
