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
           "# saved by numpy\n0.5 0.25 0\n1 nan 0.125\n",
           numpy_file<double>("'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)",
                              {0.5, 0.25, 0, 1, NAN, 0.125}),
           numpy_file<float>("'descr': '<f4', 'fortran_order': True, 'shape': (2, 3)",
                             {0.5, 1, 0.25, NAN, 0, 0.125}),
       }) {
    const Raster raster = read_raster(contents);
    EXPECT_EQ(raster.width, 3) << contents;
    EXPECT_THAT(raster.values, ElementsAre(0.5, 0.25, 0, 1, IsNan(), 0.125)) << contents;
    if (raster.placement) {
      EXPECT_THAT(raster.placement->first_centre, ElementsAre(105, 205));
    }
  }
}

TEST(Raster, NamesWhatIsWrong) {
  for (const auto& refusal : std::vector<std::pair<std::string, std::string>>{
           {"0.1,0.2,0.3\n0.1,0.2\n", "ragged: line 2 has 2 values, and a row needs 3"},
           {esri_grid("1 2 3 4\n5 6\n"), "ragged: line 6 has 4 values"},
           {esri_grid("1 2 3\n"), "it has 1 rows, and its header says 2"},
           {"ncols 3\nnrows 2\n1 2 3\n4 5 6\n", "its header has no cellsize"},
           {"ncols 1\nnrows 1\nxllcorner 4\nyllcorner 52\ncellsize 0.00027\n1\n", "reproject it"},
           {"ncols 5000\nnrows 2\n", "from 1 to 4096"},
           {"a,b\n0.1,0.2\n", "line 1, column 1: \"a\" is not a number"},
           {"0.1,,0.3\n", "line 1, column 2"},
           {"0,1,2\n0.1,0.2,0.3\n", "looks like headings"},
           {"", "it holds no numbers"},
           {std::string("II*\0", 4), "save it as an ESRI ASCII grid"},
           {numpy_file<double>("'descr': '<f8', 'fortran_order': False, 'shape': (2, 3)", {1}),
            "cut off"},
           {numpy_file<double>("'descr': '<f8', 'fortran_order': False, 'shape': (1,)", {1}),
            "two dimensions"},
       })
    EXPECT_THAT(complaint_of([&] { read_raster(refusal.first); }), HasSubstr(refusal.second));
}

}  // namespace
}  // namespace sortie::testing
