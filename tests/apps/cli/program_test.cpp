#include "tests/support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "host/config/json_text.hpp"
#include "host/results/csv.hpp"
#include "kernels/core/work_item.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Program : public ::testing::Test {
 protected:
  std::string output_of(const std::string& arguments) {
    return testing::output_of(folder, arguments);
  }

  ScratchFolder folder;
};

TEST_F(Program, RunWritesItsFolderAndPrintsItsTable) {
  EXPECT_THAT(
      output_of("run paper-search --missions 1e2 --seed 7 --set vehicle.max_steps=400 --records"),
      AllOf(HasSubstr("peak_misses"), HasSubstr("at least 400"),
            HasSubstr("results/paper-search")));
  const auto file = [&](const std::string& name) {
    return folder.read("results/paper-search/" + name);
  };
  EXPECT_EQ(Json::parse(file("summary.json"))["study"]["seed"], 7);
  EXPECT_GT(Json::parse(file("run.json"))["missions_per_second"], 0);
  EXPECT_THAT(
      file("summary.csv"),
      StartsWith("case,name,metric,n,mean,sd,se,low,high,reliable\n0,paper-search,objects,100,"));
  EXPECT_THAT(file("curves.csv"),
              AllOf(StartsWith("case,metric,x,n,mean,low,high\n0,uncertainty,0,100,0.721"),
                    HasSubstr("0,g_given_f,400,")));
  EXPECT_THAT(file("missions.csv"),
              AllOf(StartsWith("case,mission,objects,steps,"), HasSubstr("\n0,99,")));
}

TEST_F(Program, OneMissionLeavesNoNan) {
  const auto not_a_number = ContainsRegex("[^a-z](nan|inf)[^a-z]");
  EXPECT_THAT(output_of("run paper-search --missions 1 --records --out one"), Not(not_a_number));
  for (const auto& file : std::filesystem::directory_iterator(folder.path() / "one")) {
    if (file.path().extension() == ".bin" || file.path().extension() == ".html") continue;
    EXPECT_THAT(read_text_file(file), Not(not_a_number));
  }
}

TEST_F(Program, APrintedStudyRunsLikeTheBundledOne) {
  EXPECT_THAT(output_of("studies"), HasSubstr("paper-search-wide-gate"));
  folder.write("mine.json", output_of("studies paper-cell"));
  output_of("run --set cost=0.01 mine.json --missions 1000 --out a");
  output_of("run paper-cell --set cost=0.01 --missions 1000 --out b --threads 3 --isa portable");
  EXPECT_EQ(folder.read("a/summary.json"), folder.read("b/summary.json"));
}

TEST_F(Program, ADryRunListsTheCasesAndWritesNothing) {
  EXPECT_THAT(output_of("run price-of-a-look --dry-run"),
              AllOf(HasSubstr("decision.gamma=0.05"), ContainsRegex("world.prior +0.2"),
                    ContainsRegex("about [0-9.]+ .*, in about [0-9]+ MB")));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Program, AReplayPrintsTheRowOfItsMission) {
  for (const std::string study : {"price-of-a-look", "paper-cell", "minefield-paper"}) {
    const int index = study == "price-of-a-look" ? 2 : 0;
    output_of(fmt::format("run {0} --missions 10 --records --out {0}", study));
    const Json metrics = Json::parse(
        output_of(fmt::format("replay {} --case {} --mission 7", study, index)))["metrics"];
    Csv row;
    row.cells(index, 7);
    for (const Json& value : metrics) row.cells(value.is_null() ? kAbsent : value.get<double>());
    row.end_row();
    EXPECT_THAT(folder.read(study + "/missions.csv"), HasSubstr("\n" + row.take()));
    EXPECT_EQ(Json::parse(folder.read(fmt::format("{}/replay-{}-7.json", study, index)))["metrics"],
              metrics);
  }
  EXPECT_THAT(run_program(folder, "replay paper-cell --mission 10").err, HasSubstr("from 0 to 9"));
  EXPECT_THAT(run_program(folder, "replay paper-cell --case 1 --mission 0").err,
              HasSubstr("--case is 1"));
}

TEST_F(Program, ASearchsTraceIsOfTheMissionThatWasFlown) {
  output_of("run paper-search-wide-gate --missions 5 --out out");
  output_of("replay out --mission 3");
  const Json replay = Json::parse(folder.read("out/replay-0-3.json"));
  const Json& steps = replay["trace"]["steps"];
  EXPECT_EQ(steps["step"].back(), replay["metrics"]["steps"]);
  EXPECT_EQ(replay["trace"]["objects"]["x"].size(), replay["metrics"]["objects"]);
  EXPECT_EQ(std::ranges::max(steps["standing_misses"].get<std::vector<int>>()),
            replay["metrics"]["peak_misses"]);
}

TEST_F(Program, NamesStayTextInTables) {
  folder.write(
      "odd.json",
      R"({"mission": "cell", "missions": 5, "variants": {"=1+1": {}, "</script><b>": {}}})");
  output_of("run odd.json --out out");
  EXPECT_THAT(folder.read("out/summary.csv"),
              AllOf(HasSubstr("\n0,'=1+1,looks,"), HasSubstr("\n1,</script><b>,looks,")));
}

TEST_F(Program, RiskGivesThePapersFigures) {
  EXPECT_THAT(output_of("risk --accuracy 0.8 --cost 0.05"),
              AllOf(HasSubstr("0.2059 < p < 0.7941"), HasSubstr("risk is 0.25.")));
  const Json optimal =
      Json::parse(output_of("risk --accuracy 0.8 --cost 0.05 --rule optimal --json"));
  EXPECT_NEAR(optimal["upper"].get<double>(), 0.8652, 5e-5);
  EXPECT_NEAR(optimal["risk_at_half"].get<double>(), 0.2059, 5e-5);
}

TEST_F(Program, DescribesItself) {
  EXPECT_THAT(output_of("--version"), StartsWith("sortie "));
  EXPECT_THAT(output_of("--help"), HasSubstr("doctor"));
  EXPECT_THAT(output_of("doctor"), ContainsRegex("cpu portable +ok"));
}

TEST_F(Program, DoctorWritesOneFileOfChecksAndTimings) {
  folder.write("notes.txt", "mine");
  EXPECT_EQ(run_program(folder, "doctor --report notes.txt").status, 2);
  EXPECT_EQ(folder.read("notes.txt"), "mine");

  EXPECT_THAT(output_of("doctor --report"), HasSubstr("sortie-doctor.json"));
  const std::string text = folder.read("sortie-doctor.json");
  const Json report = Json::parse(text);
  EXPECT_EQ(report["checks"][2]["name"], "cpu portable");
  EXPECT_EQ(report["checks"][2]["state"], "ok");
  EXPECT_GT(report["timings"]["backends"][0]["results"][0]["missions_per_second"]["median"], 0);
  EXPECT_THAT(text, Not(HasSubstr(folder.path().string())));
}

TEST_F(Program, BadInputExitsWithTwoAndWritesNothing) {
  folder.write("bad.json", R"({"mission": "search", "scenario": {"world": {"widht": 3}}})");
  for (const auto& [arguments, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"run bad.json", "bad.json: world.widht is not a known key; did you mean world.width?"},
           {"run paper-serch", "did you mean paper-search?"},
           {"run paper-search --set world.height=5000", "--set: world.height is 5000"},
           {"run paper-search --missions -1", "--missions: missions is -1"},
           {"run paper-search --threads 0", "--threads"},
           {"run paper-search --out bad.json", "give another --out"},
           {"risk --accuracy 0.4 --cost 0", "accuracy is 0.4"},
           {"run paper-cell --shard 3/3", "--shard is 3/3; give I/N"},
           {"run paper-cell --max-seconds 0", "--max-seconds is 0"},
           {"run paper-cell --backend cpu --devices 0", "leave one out"},
           {"replay nowhere --mission 0", "nowhere: there is no checkpoint.bin"},
           {"merge nowhere --out results", "nowhere: there is no checkpoint.bin"},
           {"fly", "fly"},
       }) {
    const Finished finished = run_program(folder, arguments);
    EXPECT_EQ(finished.status, 2) << arguments;
    EXPECT_THAT(finished.err, HasSubstr(complaint));
    EXPECT_EQ(finished.out, "");
  }
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "results"));
}

TEST_F(Program, TheManualsKeysAreTheDeclaredOnes) {
  EXPECT_EQ(output_of("keys"), read_text_file(SORTIE_SOURCE_DIR "/docs/reference/keys.md"))
      << "Run: build/sortie keys > docs/reference/keys.md";
}

}  // namespace
}  // namespace sortie::testing
