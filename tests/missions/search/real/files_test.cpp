// Studies that name files, through the program.

#include <gmock/gmock.h>

#include "host/base/json.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class NamedFiles : public ::testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directory(folder.path() / "in");
    folder.write("in/map.asc",
                 "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 6000000\ncellsize 10\nNODATA_value "
                 "-1\n8 1 1\n0 0 -1\n");
    folder.write("in/map.csv", "0,0,nan\n8,1,1\n");
    folder.write("in/sonar.csv", "Range test\nDistance (m);hit rate;note\n6;0,9;\n0;0,9;calm\n");
  }

  /// One look, at the cell where it starts.
  void write_study(const Json& world, const Json& start) {
    const Json sensor{
        {"curve", "sonar.csv"}, {"curve_columns", {"distance", "hit rate"}}, {"pfa", 0}};
    folder.write("in/study.json",
                 Json{{"mission", "search"},
                      {"missions", 20'000},
                      {"scenario",
                       {{"world", world},
                        {"search_sensor", sensor},
                        {"decision.classify", false},
                        {"vehicle", {{"start", start}, {"max_speed", 1}, {"max_steps", 1}}}}}}
                     .dump());
  }
  void write_esri_study() {
    write_study({{"prior", {{"file", "map.asc"}, {"expected_objects", 0.5}}}},
                {500'005, 6'000'015});
  }

  Json metrics_in(const std::string& out) {
    return Json::parse(folder.read(out + "/summary.json"))["cases"][0]["metrics"];
  }

  ScratchFolder folder;
};

TEST_F(NamedFiles, ARasterThatIsHotInTheNorthWestStaysSo) {
  write_esri_study();
  output_of(folder, "run in/study.json --out esri");
  const Json metrics = metrics_in("esri");
  EXPECT_NEAR(metrics["misses"]["mean"], 0.4 * 0.1 + 0.1,
              4 * metrics["misses"]["se"].get<double>());
  EXPECT_EQ(metrics["unsearched_fraction"]["mean"], 0.8);
  const Json world = Json::parse(folder.read("esri/summary.json"))["study"]["scenario"]["world"];
  EXPECT_EQ(Json({world["width"], world["height"], world["cell_size"]}), Json({3, 2, 10}));

  write_study({{"cell_size", 10},
               {"prior", {{"file", "map.csv"}, {"expected_objects", 0.5}, {"row0", "south"}}}},
              {0, 10});
  output_of(folder, "run in/study.json --out csv");
  EXPECT_EQ(metrics_in("csv"), metrics);
}

TEST_F(NamedFiles, TravelWithTheResults) {
  write_esri_study();
  output_of(folder, "run in/study.json --out whole");
  for (const char* shard : {"0", "1"})
    output_of(folder, std::string("run in/study.json --shard ") + shard + "/2 --out " + shard);
#ifdef SORTIE_MPIRUN
  EXPECT_EQ(
      Process(folder, SORTIE_MPIRUN " -n 2 sortie run in/study.json --out ranks").finish().status,
      0);
  EXPECT_EQ(folder.read("ranks/summary.json"), folder.read("whole/summary.json"));
#endif
  std::filesystem::remove_all(folder.path() / "in");
  output_of(folder, "merge 0 1 --out merged");
  EXPECT_EQ(folder.read("merged/summary.json"), folder.read("whole/summary.json"));
  output_of(folder, "report merged");
  output_of(folder, "replay merged --mission 3");
  EXPECT_EQ(Json::parse(folder.read("merged/replay-0-3.json"))["trace"]["vehicles"][0]["y"][0],
            6'000'015);
}

TEST_F(NamedFiles, AReplayCountsTheObjectsThatWereNeverDecidedOn) {
  output_of(folder, "run paper-search --missions 1 --set vehicle.max_steps=5 --out out");
  output_of(folder, "replay out --mission 0");
  const Json replay = Json::parse(folder.read("out/replay-0-0.json"));
  EXPECT_GT(replay["metrics"]["misses"], 20);
  EXPECT_EQ(replay["trace"]["steps"]["misses"].back(), replay["metrics"]["misses"]);
}

TEST_F(NamedFiles, WithOtherContentsAreAnotherStudy) {
  write_esri_study();
  output_of(folder, "run in/study.json --out out");
  const std::string checkpoint = folder.read("out/checkpoint.bin");
  folder.write("in/again.json", Json::parse(folder.read("out/summary.json"))["study"].dump());
  EXPECT_THAT(output_of(folder, "run in/again.json --out out"), HasSubstr("Nothing was flown"));

  folder.write("in/map.asc", folder.read("in/map.asc") + "\n");
  const Finished resumed = run_program(folder, "run in/study.json --out out --missions 30000");
  EXPECT_EQ(resumed.status, 2);
  EXPECT_THAT(resumed.err, HasSubstr("map.asc (world.prior.file) had other contents"));
  EXPECT_EQ(folder.read("out/checkpoint.bin"), checkpoint);
  EXPECT_THAT(run_program(folder, "run in/again.json --out other").err,
              HasSubstr("map.asc has changed"));
}

TEST_F(NamedFiles, GiveAPathAsCsvOrGeoJson) {
  write_esri_study();
  folder.write("path.csv", "name,Easting,Northing\na,500005,6000005\nb,500020,6000005\n");
  folder.write("path.geojson",
               R"({"type": "LineString", "coordinates": [[500005, 6000005], [500020, 6000005]]})");
  for (const std::string file : {"path.csv", "path.geojson"}) {
    output_of(folder,
              "run in/study.json --missions 2 --overwrite --out out --set vehicle.max_steps=99 "
              "--set policy.name=waypoints --set policy.waypoints=" +
                  file);
    EXPECT_NEAR(metrics_in("out")["distance"]["mean"], 25, 1e-9);
  }
}

TEST_F(NamedFiles, AreRefusedWithTheirKeyAndCause) {
  const auto complaint = [&](const Json& world) {
    write_study(world, nullptr);
    const Finished run = run_program(folder, "run in/study.json --out out");
    EXPECT_EQ(run.status, 2);
    return run.err;
  };
  EXPECT_THAT(complaint({{"prior", {{"file", "map.csv"}, {"expected_objects", 1}}}}),
              HasSubstr("world.prior.row0 is missing"));
  EXPECT_THAT(complaint({{"prior", {{"file", "map.asc"}}}}),
              AllOf(HasSubstr("map.asc: row 1, column 1 is 8"), HasSubstr("expected_objects")));
  EXPECT_THAT(complaint({{"prior", {{"file", "map.asc"}, {"expected_objects", 2}}}}),
              HasSubstr("give at most 1.25"));
  EXPECT_THAT(
      complaint({{"cell_size", 1}, {"prior", {{"file", "map.asc"}, {"expected_objects", 1}}}}),
      HasSubstr("world.cell_size is 1, but the raster's is 10"));
  EXPECT_THAT(complaint({{"width", 20}, {"prior", {{"file", "map.asc"}, {"expected_objects", 1}}}}),
              HasSubstr("world.width is 20, but the raster's is 3"));
  EXPECT_THAT(complaint({{"truth", {{"file", "lost.asc"}}}}),
              HasSubstr("world.truth.file: in/lost.asc: cannot read it"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "out"));
}

}  // namespace
}  // namespace sortie::testing
