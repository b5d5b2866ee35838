#include "tests/support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <GeographicLib/Geodesic.hpp>
#include <random>
#include <sstream>

#include "host/base/json.hpp"
#include "host/io/geo/crs.hpp"
#include "tests/layout/fields.hpp"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::Lt;

/// Rows 3 m apart, with a mine every 2 m at a heading of 30°. The mine of row 2, column 3 is
/// missing.
std::vector<Vec> straight_rows(int rows = 6, int columns = 8) {
  std::mt19937 random(1);
  std::normal_distribution error(0.0, 0.02);
  std::vector<Vec> places;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Vec place{2 * column + 0.6 * (row % 2) + error(random), 3 * row + error(random)};
      if (row != 2 || column != 3) places.push_back(from_frame(unit(30 * math::kDegree), place));
    }
  }
  return places;
}
Vec missing_mine() { return from_frame(unit(30 * math::kDegree), {6, 6}); }

/// By the geodesic, which the product does not use.
Vec at_53_north(const Vec& place) {
  Vec degrees;
  GeographicLib::Geodesic::WGS84().Direct(53, -1, std::atan2(place.x(), place.y()) / math::kDegree,
                                          place.norm(), degrees.y(), degrees.x());
  return degrees;
}

using Placing = std::function<Vec(const Vec&)>;

class FitProgram : public ::testing::Test {
 protected:
  void write_points(const std::string& heading, const std::vector<Vec>& places,
                    const Placing& placing = std::identity()) {
    std::string text = heading + "\n";
    for (const Vec& place : places)
      text += fmt::format("{},{}\n", placing(place).x(), placing(place).y());
    folder.write("points.csv", text);
  }

  Json fit(const std::string& options = "") {
    output_of(folder, "fit points.csv --out out --overwrite " + options);
    return Json::parse(folder.read("out/fit.json"));
  }

  void expect_refused(const std::string& options, const std::string& cause) {
    const Finished finished = run_program(folder, "fit points.csv --out refused " + options);
    EXPECT_EQ(finished.status, 2) << options;
    EXPECT_THAT(finished.err, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "refused"));
  }

  struct Grid {
    double sum = 0, least = 1;
    Vec peak;
    int no_data = 0;
  };
  Grid read_density() {
    std::istringstream text(folder.read("out/density.asc"));
    std::map<std::string, double> head;
    for (std::string key; head.size() < 6 && text >> key;) text >> head[key];
    Grid grid;
    double most = 0;
    int index = 0;
    for (double value = 0; text >> value; ++index) {
      grid.no_data += static_cast<int>(value < 0);
      if (value < 0) continue;
      grid.sum += value;
      grid.least = std::min(grid.least, value);
      if (value <= most) continue;
      most = value;
      const auto [row, column] = std::div(index, static_cast<int>(head["ncols"]));
      grid.peak = Vec(head["xllcorner"], head["yllcorner"]) +
                  head["cellsize"] * Vec(column + 0.5, head["nrows"] - row - 0.5);
    }
    EXPECT_EQ(index, head["ncols"] * head["nrows"]);
    return grid;
  }

  ScratchFolder folder;
};

TEST_F(FitProgram, GivesGroundMetresAndAnswersInTheUsersCoordinates) {
  const auto in = [](const std::string& name) -> Placing {
    return [name](const Vec& place) { return Crs::named(name).from_wgs84(at_53_north(place)); };
  };
  for (const auto& [heading, option, placing, metre] :
       std::vector<std::tuple<std::string, std::string, Placing, double>>{
           {"Lng,LAT", "", at_53_north, 1e-5},
           {"x,y", "", [](const Vec& place) -> Vec { return place + Vec(1.15e7, 1.6e5); }, 1},
           {"Easting (m),Northing (m)", "--crs EPSG:32630", in("EPSG:32630"), 1},
           {"a,b", "--crs epsg:3857 --columns a,b", in("EPSG:3857"), 1.7}}) {
    write_points(heading, straight_rows(), placing);
    const Json found = fit(option);
    EXPECT_EQ(found["verdict"], "pattern");
    EXPECT_NEAR(found["pattern"]["spacing"], 2, 0.01) << heading;
    EXPECT_NEAR(found["pattern"]["row_spacing"], 3, 0.01) << heading;
    EXPECT_NEAR(std::fmod(found["pattern"]["heading_deg"].get<double>(), 180), 30, 0.2) << heading;
    EXPECT_EQ(found["self_check"]["passed"], true);

    const Vec low = placing(missing_mine() - Vec(0.8, 0.4));
    const Vec high = placing(missing_mine() + Vec(0.4, 0.9));
    const Json near = fit(fmt::format("{} --no-self-check --area={},{},{},{}", option, low.x(),
                                      low.y(), high.x(), high.y()));
    const Json& first = near["predictions"][0]["mean"];
    EXPECT_LT((Vec(first[0], first[1]) - placing(missing_mine())).norm(), 0.1 * metre) << heading;
    EXPECT_LT((read_density().peak - placing(missing_mine())).norm(), 0.15 * metre) << heading;
  }
}

TEST(Crs, PlacesKnownPoints) {
  EXPECT_LT((Crs::named("EPSG:32638").from_wgs84({44.4, 33.3}) - Vec(444140.54, 3684706.36)).norm(),
            0.01);
  EXPECT_LT(
      (Crs::named("EPSG:32738").to_wgs84({444140.54, 1e7 - 3684706.36}) - Vec(44.4, -33.3)).norm(),
      1e-7);
  EXPECT_LT((Crs::named("EPSG:3857").from_wgs84({180, 85.0511287798}) - Vec::Constant(20037508.34))
                .norm(),
            0.01);
}

TEST_F(FitProgram, MapsAnAreaWithHolesAndIsNeverZero) {
  write_points("x,y", straight_rows());
  folder.write(
      "area.json",
      R"({"type": "Polygon", "coordinates": [[[-20, -10], [30, -10], [30, 40], [-20, 40]], [[15, 20], [25, 20], [25, 30], [15, 30]]]})");
  const Json found = fit("--area area.json --set map.cell=0.25");
  const Grid grid = read_density();
  EXPECT_EQ(grid.no_data, 40 * 40);
  EXPECT_GT(grid.least, 0);
  EXPECT_NEAR(grid.sum / found["expected_remaining"].get<double>(), 1, 0.03);
  for (const std::string file :
       {"fit.json", "next.csv", "next.geojson", "density.asc.aux.xml", "report.html"})
    EXPECT_THAT(folder.read("out/" + file), HasSubstr("never evidence")) << file;
}

TEST_F(FitProgram, DoubtsThatAFieldGoesOnIntoSearchedGround) {
  write_points("x,y", straight_rows());
  const double unsearched = fit("--area=-20,-10,30,40")["expected_off_pattern"];
  const Json searched = fit("--area=-20,-10,30,40 --searched=-20,-10,30,40");
  EXPECT_LT(searched["expected_off_pattern"], unsearched / 10);
  const Json& gap = searched["predictions"][0];
  EXPECT_LT((Vec(gap["mean"][0], gap["mean"][1]) - missing_mine()).norm(), 0.1);
  EXPECT_THAT(gap["probability"].get<double>(), AllOf(Gt(0.3), Lt(0.9)));
  EXPECT_THAT(searched["findings"].dump(), HasSubstr("Rank 1 is the likeliest"));
}

TEST_F(FitProgram, ExpectsNoMineInGroundThatWasCleared) {
  write_points("x,y", straight_rows());
  for (const char* cleared : {"--cleared=-20,-10,30,40", "--set survey.detection_probability=1"}) {
    const Json found = fit(std::string("--area=-20,-10,30,40 --searched=-20,-10,30,40 ") + cleared);
    EXPECT_EQ(found["expected_remaining"], 0) << cleared;
    EXPECT_TRUE(found["predictions"].empty()) << cleared;
  }
  expect_refused("--cleared 9000,9000,9100,9100", "nowhere near the points");
}

TEST_F(FitProgram, SaysWhenPositionsAreTooCoarse) {
  const auto rounded_to = [](double side, const Placing& placing) -> Placing {
    return [=](const Vec& place) -> Vec { return (placing(place) / side).array().round() * side; };
  };
  write_points("x,y", straight_rows(), rounded_to(5, std::identity()));
  EXPECT_EQ(fit()["verdict"], "too-coarse");
  write_points("lon,lat", straight_rows(10, 12), rounded_to(1.0 / 36'000, at_53_north));
  const Json found = fit();
  EXPECT_EQ(found["verdict"], "too-coarse");
  EXPECT_THAT(found["findings"][0]["text"].get<std::string>(), HasSubstr("rounded to 3.09 m"));
  write_points("x,y", straight_rows(1, 40), [](const Vec& place) -> Vec {
    return place + 3 * Vec(std::sin(1e3 * place.x()), std::sin(1e3 * place.y()));
  });
  EXPECT_EQ(fit("--position-error 2")["verdict"], "too-coarse");
}

TEST_F(FitProgram, TakesWholeMetresAsExactIfTold) {
  std::vector<Vec> places(30);
  for (int index = 0; index < 30; ++index) places[index] = Vec(index % 6, 2 * (index / 6));
  write_points("x,y", places);
  const Json found = fit("--set survey.rounding=0");
  EXPECT_EQ(found["verdict"], "pattern");
  EXPECT_EQ(found["finds_on_no_row"], 0);
}

TEST_F(FitProgram, NamesASettingThatNoFitAgreesWith) {
  write_points("x,y", straight_rows());
  EXPECT_TRUE(fit("--set pattern.spacing=2")["disagreements"].empty());
  EXPECT_EQ(fit("--set pattern.spacing=2 --set pattern.row_spacing=3.8")["disagreements"],
            Json::array({"pattern.row_spacing"}));
  const Json found = fit("--set pattern.spacing=2.6");
  EXPECT_EQ(found["disagreements"], Json::array({"pattern.spacing"}));
  EXPECT_NEAR(found["pattern"]["spacing"], 2, 0.01);
}

TEST_F(FitProgram, CountsTheFindsOnNoRowInItsFirstLinesAndItsSelfCheck) {
  std::vector<Vec> places = straight_rows();
  places.insert(places.end(), {{-11.3, -4.1}, {17.2, 23.9}});
  write_points("x,y", places);
  EXPECT_THAT(output_of(folder, "fit points.csv --out out --overwrite").substr(0, 120),
              HasSubstr("2 of the 49 finds are on no row"));
  const Json check = Json::parse(folder.read("out/fit.json"))["self_check"];
  // Each of the two is the outermost find on two sides.
  EXPECT_GE(check["hidden"].get<int>() - check["hit"].get<int>(), 4);
  EXPECT_GT(check["gain_bits"], 2);
  EXPECT_LT(check["cover"], 0.1);
}

TEST_F(FitProgram, NamesARemotePointAndMapsWithoutIt) {
  std::vector<Vec> places = straight_rows();
  places.emplace_back(900.5, 700.5);
  write_points("x,y", places);
  EXPECT_THAT(run_program(folder, "fit points.csv --out out").err, HasSubstr("line 49 is far"));
  EXPECT_EQ(Json::parse(folder.read("out/fit.json"))["self_check"]["passed"], true);
}

TEST_F(FitProgram, MergesRepeatsAndKeepsWhatIsKnown) {
  std::vector<Vec> places = straight_rows();
  for (const Vec& place : straight_rows()) places.emplace_back(place + Vec(0.05, 0));
  write_points("x,y", places);
  const Json found =
      fit("--set noise.placement=0.03 --set pattern.row_spacing=3 --position-error 0.04");
  EXPECT_EQ(found["merged_reports"], 47);
  EXPECT_EQ(found["points"][0]["row"], found["points"][47]["row"]);
  EXPECT_EQ(found["noise"]["placement"], 0.03);
  EXPECT_NEAR(found["pattern"]["row_spacing"], 3, 1e-12);
  EXPECT_GT(found["predictions"][0]["covariance"][0][0], 0.05 * 0.05);
}

TEST_F(FitProgram, FitsTwoHundredRowsOrColumns) {
  for (const auto& [rows, columns] : {std::pair{200, 4}, {4, 200}}) {
    write_points("x,y", straight_rows(rows, columns));
    EXPECT_EQ(fit("--no-self-check --area 0,0,5,5")["rivals"][0]["on_pattern"], 799);
  }
}

TEST_F(FitProgram, LeavesNoMapWithoutAPattern) {
  write_points("x,y", straight_rows());
  fit();
  std::mt19937 random(1);
  write_points("x,y", hard_core(20, 0, random));
  EXPECT_THAT(run_program(folder, "fit points.csv --out out").err, HasSubstr("--overwrite"));
  const Json found = fit();
  EXPECT_EQ(found["verdict"], "none");
  EXPECT_TRUE(found["predictions"].empty());
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "out/density.asc"));
  output_of(folder, "fit points.csv --out out");
}

TEST_F(FitProgram, RefusesBadInputWithItsCause) {
  write_points("x,y", straight_rows());
  expect_refused("--crs EPSG:99999", "not a known system");
  expect_refused("--searched 100,100,200,200", "47 of the 47 points lie outside");
  expect_refused("--crs EPSG:28407", "far from where EPSG:28407 is used");
  expect_refused("--columns x,x", "two different names");
  expect_refused("--area 5,5,1,9", "each max above its min");
  expect_refused("--set noise.plcement=1", "did you mean noise.placement?");
  folder.write("bow.json",
               R"({"type": "Polygon", "coordinates": [[[0, 0], [9, 9], [9, 0], [0, 9], [0, 0]]]})");
  expect_refused("--area bow.json", "--area bow.json: polygon 1 crosses itself");
  write_points("x,y", straight_rows(), at_53_north);
  expect_refused("", "give --crs EPSG:4326");
  write_points("x,y", straight_rows(1, 5));
  expect_refused("", "a fit needs at least 6");
  write_points("x,y", straight_rows(101, 100));
  expect_refused("", "the limit is 10000");
  std::vector<Vec> places = straight_rows();
  places[9].x() += 3e5;
  write_points("lon,lat", places, at_53_north);
  expect_refused("", "points.csv: line 11: ");
}

TEST_F(FitProgram, ReadsGeoJsonLikeATable) {
  write_points("lon,lat", straight_rows(), at_53_north);
  const Json from_table = fit();
  Json features;
  for (const Vec& place : straight_rows())
    features.push_back({{"type", "Feature"},
                        {"geometry",
                         {{"type", "Point"},
                          {"coordinates", {at_53_north(place).x(), at_53_north(place).y(), 12}}}}});
  folder.write("points.csv", Json{{"type", "FeatureCollection"}, {"features", features}}.dump());
  EXPECT_EQ(fit(), from_table);
  features[3]["geometry"] = nullptr;
  folder.write("points.csv", Json{{"type", "FeatureCollection"}, {"features", features}}.dump());
  EXPECT_THAT(run_program(folder, "fit points.csv --out other").err,
              HasSubstr("Feature 4 has no point"));
}

}  // namespace
}  // namespace sortie::testing
