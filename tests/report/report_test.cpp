#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "host/report/commands.hpp"
#include "host/stats/histogram.hpp"
#include "tests/support/flying.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

TEST(Report, IsWrittenAgainFromItsFolder) {
  const ScratchFolder folder;
  output_of(folder, "run price-of-a-look --missions 30 --out out");
  const std::string first = folder.read("out/report.html");
  std::filesystem::remove(folder.path() / "out/report.html");
  output_of(folder, "report out");
  EXPECT_TRUE(folder.read("out/report.html") == first);
}

TEST(Report, NamesWhatAFolderLacks) {
  const ScratchFolder folder;
  const auto expect_refused = [&](const std::string& arguments, const std::string& cause) {
    const Finished finished = run_program(folder, "report " + arguments);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, ::testing::HasSubstr(cause));
  };
  output_of(folder, "run paper-cell --missions 30 --out out");
  expect_refused("out nowhere", "nowhere: there is no checkpoint.bin");
  folder.write("out/summary.json", folder.read("out/summary.json").substr(0, 500));
  expect_refused("out", "out: summary.json is missing or damaged");
  folder.write("out/checkpoint.bin", "");
  expect_refused("out", "out: checkpoint.bin is damaged");
}

TEST(Report, QuotesItsCommands) {
  Study study = Study::load("paper-search");
  study.set_in_scenario("vehicle.start=[1, 2]");
  EXPECT_EQ(repeating_command(study),
            "sortie run paper-search --seed 1 --missions 100000 --set 'vehicle.start=[1,2]'");
  EXPECT_EQ(repeating_command(study_from(R"({"name": "paper-search", "mission": "search"})")),
            "sortie run study.json");
  EXPECT_EQ(shell_word("it's $x"), R"('it'\''s $x')");
}

TEST(Histogram, CountsEachValueInItsOwnBar) {
  std::mt19937 random(1);
  const auto check = [&](auto law) {
    std::vector<double> values(5000);
    Distribution distribution;
    for (double& value : values) distribution.add(value = law(random));
    Histogram histogram = histogram_of(distribution);
    std::vector<std::uint64_t> counts(histogram.counts.size());
    for (const double value : values)
      ++counts.at(static_cast<std::size_t>(
          ((histogram.logarithmic ? std::log2(value) : value) - histogram.first) /
          histogram.width));
    EXPECT_EQ(histogram.counts, counts);
    EXPECT_LE(counts.size(), 50);
    return histogram;
  };
  EXPECT_EQ(check(std::poisson_distribution(3.0)).width, 1);
  EXPECT_TRUE(check(std::poisson_distribution(1e5)).whole);
  EXPECT_FALSE(check(std::normal_distribution(0.0, 1e-3)).whole);
  EXPECT_TRUE(check(std::lognormal_distribution(-40.0, 5.0)).logarithmic);
}

}  // namespace
}  // namespace sortie::testing
