#include "host/io/raster/raster.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;

template <class T>
std::string numpy_file(const std::string& description, const std::vector<T>& values) {
  std::string header = fmt::format("{{{}, }}", description);
  header.resize(117, ' ');
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n" +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

std::string esri_grid(const std::string& rest) {
  return "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n" + rest;
}

TEST(Raster, IsTheSameHoweverItWasSaved) {
  for (const std::string& contents : std::vector<std::string>{
           esri_grid("NODATA_value -9999\n0.5 0.25 0\n1 -9999 0.125\n"),
           esri_grid("nodata_value -3.4028234663852886e+38\n0.5 0.25\n0 1\n-3.4028235e38 0.125"),
           std::string(
               "\xEF\xBB\xBFNCOLS\t3\r\nNROWS\t2\r\nXLLCENTER 105\r\nYLLCENTER 205\r\nCELLSIZE "
               "10,0\r\n 0,5 0,25 0 \r\n1 nan 0,125\r\n\r\n"),
           "0.5, 0.25, 0\n1, NaN, 1.25e-1\n",
           "0,5;0,25;0;\r\n1;NA;0,125;\r\n",
           "0.5,0.25,0\n1,,0.125\n",
           ",0,1,2\n0,0.5,0.25,0\n1,1,,0.125\n",
           numpy_file<std::uint32_t>("'descr': '>f4', 'fortran_order': False, 'shape': (1, 2, 3)",
                                     {0x3f, 0x803e, 0, 0x803f, 0xc07f, 0x3e}),
           "# saved by numpy\n0.5 0.25 0\n1 nan 0.125\n",
           numpy_file<double>("'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)",
                              {0.5, 0.25, 0, 1, NAN, 0.125}),
           numpy_file<float>("'descr': '<f4', 'fortran_order': True, 'shape': (2, 3)",
                             {0.5, 1, 0.25, NAN, 0, 0.125}),
       }) {
    const Raster raster = read_raster(Source::holding(contents));
    EXPECT_EQ(raster.width, 3) << contents;
    EXPECT_THAT(raster.values, ElementsAre(0.5, 0.25, 0, 1, IsNan(), 0.125)) << contents;
    if (raster.placement) {
      EXPECT_EQ(raster.placement->first_centre, Vec(105, 205));
    }
  }
}

TEST(Raster, NamesWhatIsWrong) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"0.1,0.2,0.3\n0.1,0.2\n", "ragged: line 2 has 2 values, and a row needs 3"},
           {esri_grid("1 2 3 4\n5 6\n"), "ragged: line 6 has 4 values"},
           {esri_grid("1 2 3\n"), "it has 1 rows, and its header says 2"},
           {"ncols 3\nnrows 2\n1 2 3\n4 5 6\n", "its header has no cellsize"},
           {"ncols 1\nnrows 1\nxllcorner 4\nyllcorner 52\ncellsize 0.00027\n1\n", "set world.crs"},
           {"ncols 5000\nnrows 2\n", "from 1 to 4096"},
           {"a,b\n0.1,0.2\n", "line 1, column 1: \"a\" is not a number"},
           {esri_grid("1 2 3\n4 S 6\n"), "line 7, column 2"},
           {",10,20\n5,1,1\n6,1,1\n", "look like coordinates"},
           {"", "it holds no numbers"},
           {"<VRTDataset rasterXSize='1' rasterYSize='1'/>", "save it as GeoTIFF"},
           {numpy_file<double>("'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)", {1}),
            "cut off"},
           {numpy_file<double>("'descr': '<f8', 'fortran_order': False, 'shape': (1,)", {1}),
            "two dimensions"},
       })
    EXPECT_THAT(complaint_of([&] { read_raster(Source::holding(refusal.first)); }),
                HasSubstr(refusal.second));
}

TEST(Raster, DoubtsNumbersThatAreNotCells) {
  const auto doubt_of = [](const char* text) { return read_raster(Source::holding(text)).doubt; };
  EXPECT_THAT(doubt_of("0,1,2\n1,1,1\n"), HasSubstr("headings"));
  EXPECT_THAT(doubt_of("1,0.5\n2,0.5\n3,0.5\n"), HasSubstr("an index"));
  EXPECT_THAT(doubt_of("1,1\n,\n1,1\n"), HasSubstr("line 2 is an empty row"));
  EXPECT_THAT(doubt_of("5 9 1\n15 9 1\n25 9 1\n5 19 1\n15 19 1\n25 19 1\n"),
              HasSubstr("x, y and a value"));
  EXPECT_EQ(doubt_of("0,1,2\n1,2,3\n2,3,4\n"), "");
  EXPECT_EQ(read_raster(Source::holding(",,\n,1,\n,,\n")).values.size(), 9);
}

TEST(Raster, HasItsTrueSizeHoweverItsGridIsTurned) {
  // A polar stereographic grid's scale depends on the distance from the pole alone.
  for (const char* corner :
       {"0\nyllcorner -1300000", "919239\nyllcorner -919239", "1300000\nyllcorner 0"}) {
    const Raster raster = read_raster(
        Source::holding(fmt::format("ncols 1\nnrows 1\nxllcorner {}\ncellsize 10\n1\n", corner)),
        Crs::named("EPSG:3413"));
    EXPECT_NEAR(raster.placement.value_or(Placement()).cell_size, 10.198, 0.002) << corner;
  }
}

TEST(Raster, InDegreesBecomesSquaresWithTheSameSumAndArea) {
  std::string text = "ncols 60\nnrows 40\nxllcorner 179.97\nyllcorner 60\ncellsize 0.001\n";
  for (int cell = 0; cell < 60 * 40; ++cell) text += cell == 0 ? "0.9 " : "0.1 ";
  const Raster raster = read_raster(Source::holding(text), Crs::wgs84());
  const Placement placement = raster.placement.value_or(Placement());
  double sum = 0;
  double area = 0;
  for (const double value : raster.values) {
    sum += std::isnan(value) ? 0 : value;
    area += std::isnan(value) ? 0 : placement.cell_size * placement.cell_size;
  }
  EXPECT_NEAR(sum, 240.8, 1e-9);
  // At 60° north, a degree is 55.80 km from west to east, and 111.41 km from south to north.
  EXPECT_NEAR(area / (60 * 55.80 * 40 * 111.41), 1, 0.02);
  const Vec hot = placement.to_cells({179.9705, 60.0395}, std::nullopt).array().round();
  EXPECT_GT(raster.values.at(
                static_cast<std::size_t>((raster.height - 1 - hot.y()) * raster.width + hot.x())),
            0.3);
}

}  // namespace
}  // namespace sortie::testing
