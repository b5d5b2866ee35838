// Area searches over users' files, through the program.

#include <bit>
#include <cmath>

#include "host/io/raster/raster.hpp"
#include "tests/missions/area/scenarios.hpp"
#include "tests/support/program.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

/// A classic NetCDF file of doubles, with `lon` and `lat` by trajectory and time, an hour apart.
std::string trajectories_file(const std::vector<Polyline>& tracks) {
  std::string bytes = "CDF\x01";
  const auto add = [&](auto number) {
    bytes.append_range(std::bit_cast<std::array<char, sizeof number>>(std::byteswap(number)));
  };
  const auto words = [&](auto... numbers) { (add(static_cast<std::uint32_t>(numbers)), ...); };
  const auto text = [&](const std::string& own) {
    words(own.size());
    bytes += own + std::string(-own.size() % 4, '\0');
  };
  const std::size_t times = tracks.front().size();
  const std::size_t array_bytes = 8 * times * tracks.size();
  constexpr std::size_t kHeaderBytes = 512;
  enum : std::uint8_t {
    kText = 2,
    kDouble = 6,
    kDimensions = 10,
    kVariables = 11,
    kAttributes = 12
  };
  words(0, kDimensions, 2), text("trajectory"), words(tracks.size()), text("time"), words(times);
  words(0, 0, kVariables, 3);
  text("lon"), words(2, 0, 1, 0, 0, kDouble, array_bytes, kHeaderBytes);
  text("lat"), words(2, 0, 1, 0, 0, kDouble, array_bytes, kHeaderBytes + array_bytes);
  text("time"), words(1, 1, kAttributes, 1), text("units"), words(kText),
      text("hours since 2027-01-01");
  words(kDouble, 8 * times, kHeaderBytes + 2 * array_bytes);
  bytes.resize(kHeaderBytes);
  for (const int axis : {0, 1}) {
    for (const Vec& degrees : tracks | std::views::join)
      add(std::bit_cast<std::uint64_t>(degrees(axis)));
  }
  for (std::size_t hour = 0; hour < times; ++hour)
    add(std::bit_cast<std::uint64_t>(static_cast<double>(hour)));
  return bytes;
}

class AreaFiles : public ::testing::Test {
 protected:
  void write_study(std::string_view scenario) {
    folder.write("study.json",
                 fmt::format(R"({{"mission": "area-search", "missions": 100000, "scenario": {}}})",
                             scenario));
  }

  /// To within four times the most that its standard error can be.
  void expect_success(std::string_view scenario, double expected) {
    write_study(scenario);
    output_of(folder, "run study.json --out out --overwrite");
    EXPECT_NEAR(mean("success"), expected, 4 * std::sqrt(expected * (1 - expected) / 1e5) + 1e-6);
  }

  double mean(const std::string& metric) {
    return parse_json(folder.read("out/summary.json"))["cases"][0]["metrics"][metric]["mean"];
  }

  ScratchFolder folder;
};

TEST_F(AreaFiles, LanesCoverAPolygonWithAHoleAndSkipTheHole) {
  folder.write(
      "bay.geojson",
      R"({"type": "Polygon", "coordinates": [[[0, 0], [2000, 0], [2400, 900], [1000, 1200], [0, 900], [0, 0]],
      [[500, 200], [1500, 200], [1500, 700], [500, 700], [500, 200]]]})");
  expect_success(R"({"area.file": "bay.geojson", "sensor": {"sweep_width": 50, "sideways": true}})",
                 1);
  constexpr double kArea = 2200 * 900 + 2400 * 150 - 1000 * 500;
  EXPECT_LT(mean("distance"), 1.15 * kArea / 50);
}

TEST_F(AreaFiles, GeoJsonThatNamesNoSystemIsInDegrees) {
  // At 60° N, it is 2,232 m from west to east, and 1,114 m from south to north.
  folder.write(
      "bay.geojson",
      R"({"type": "Polygon", "coordinates": [[[5, 59.995], [5.04, 59.995], [5.04, 60.005], [5, 60.005], [5, 59.995]]]})");
  expect_success(
      R"({"area.file": "bay.geojson", "sensor": {"sweep_width": 100, "sideways": true}, "policy.heading_deg": 90})",
      1);
  EXPECT_NEAR(mean("distance"), 12 * 2232 + 11 * 100, 12);
  write_study(
      R"({"area": {"width": 900, "height": 900, "keep_out": "bay.geojson"}, "sensor.sweep_width": 100})");
  EXPECT_THAT(run_program(folder, "run study.json --out mixed").err,
              HasSubstr("bay.geojson: it has a place on Earth"));
}

TEST_F(AreaFiles, TerrainScalesPdWhereThePriorPutsTheObject) {
  folder.write("prior.csv", "3,0\n0,1\n");
  folder.write("canopy.csv", "1,0.5\n0.2,1\n");
  expect_success(R"({"objects.prior": {"file": "prior.csv", "row0": "north", "cell_size": 200},
      "sensor": {"curve": [[25, 0.8]], "sideways": true, "terrain": {"file": "canopy.csv", "row0": "south", "cell_size": 200}}, "policy.spacing": 50})",
                 0.8 * (0.75 * 0.2 + 0.25 * 0.5));
}

TEST_F(AreaFiles, TheMapOfAnUnfoundObjectIsTheNextSearchsPrior) {
  const std::string half =
      R"("sensor": {"curve": [[100, 0.75]], "sideways": true}, "policy": {"name": "waypoints", "waypoints": [[0, 100], [600, 100]]}})";
  expect_success(R"({"area": {"width": 600, "height": 400}, )" + half, 0.375);
  output_of(folder, "replay out --case 0 --mission 0");
  folder.write("unfound.tif", folder.read("out/replay-0-0.tif"));
  // The half that was searched now holds a fifth.
  expect_success(R"({"objects.prior.file": "unfound.tif", )" + half, 0.2 * 0.75);
}

TEST_F(AreaFiles, ParticlesStartLateAndStayWhereTheyStrand) {
  const Vec none(NAN, NAN);
  // The vehicle passes 0.1° E along the equator after 1.55 hours.
  folder.write("drift.nc",
               trajectories_file({{{0.1, 0}, none, none, none},
                                  {none, none, {0.1, 0}, {0.1, 0}},
                                  {{0.1, -0.0155}, {0.1, -0.0055}, {0.1, 0.0045}, {0.1, 0.0145}},
                                  {{0.1, 0}, {0.1, 0.01}, {0.1, 0.02}, {0.1, 0.03}}}));
  const std::string scenario = R"({"objects.prior.particles": "drift.nc", "sensor.sweep_width": 200,
      "policy": {"name": "waypoints", "waypoints": [[0, 0], [0.15, 0]]}, "vehicle.speed": )";
  expect_success(scenario + "2}", 0.5);
  output_of(folder, "replay out --case 0 --mission 0");
  EXPECT_THAT(folder.read("out/replay-0-0.gpx"), HasSubstr(R"(lon="0.15)"));
  write_study(scenario + "1}");
  EXPECT_THAT(run_program(folder, "run study.json --out slow").err,
              HasSubstr("drift.nc ends at 10800 s"));
}

}  // namespace
}  // namespace sortie::testing
