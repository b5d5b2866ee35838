// NumPy's .npy format, of two dimensions, or of one band and two dimensions.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <map>
#include <regex>
#include <string>

#include "host/base/error.hpp"
#include "host/io/raster/formats.hpp"

namespace sortie {
namespace {

template <class T>
double element_at(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

}  // namespace

Raster read_numpy_array(std::string_view bytes) {
  static const std::map<std::string, double (*)(const char*)> readers{
      {"f8", element_at<double>},        {"f4", element_at<float>},
      {"i8", element_at<std::int64_t>},  {"i4", element_at<std::int32_t>},
      {"i2", element_at<std::int16_t>},  {"i1", element_at<std::int8_t>},
      {"u8", element_at<std::uint64_t>}, {"u4", element_at<std::uint32_t>},
      {"u2", element_at<std::uint16_t>}, {"u1", element_at<std::uint8_t>},
      {"b1", element_at<std::uint8_t>}};
  static const std::regex description(
      R"('descr': *'[<>|](\w(\d))', *'fortran_order': *(True|False), *'shape': *\((?:1, *)?(\d{1,9}), *(\d{1,9}),? *\))");
  constexpr std::size_t kLongestHeader = 1024;
  const std::string start(bytes.substr(0, kLongestHeader));
  std::smatch header;
  if (!std::regex_search(start, header, description) || !readers.contains(header[1]))
    throw InputError(
        "it is not a plain array of two dimensions; save it with numpy.save(path, "
        "array.astype(float))");
  const bool is_version_1 = bytes[kNumpyMagic.size()] == 1;
  const double data_from = is_version_1 ? 10 + element_at<std::uint16_t>(&bytes[8])
                                        : 12 + element_at<std::uint32_t>(&bytes[8]);
  bytes.remove_prefix(std::min(static_cast<std::size_t>(data_from), bytes.size()));

  Raster raster;
  raster.set_size(std::stod(header[5]), std::stod(header[4]));
  const std::size_t size = std::stoul(header[2]);
  if (bytes.size() < size * raster.width * raster.height)
    throw InputError("it is cut off; save it again");
  const auto read = readers.at(header[1]);
  const bool by_columns = header[3] == "True";
  const bool is_big_endian = header.str(0).contains('>');
  std::array<char, sizeof(double)> element{};
  for (int row = 0; row < raster.height; ++row) {
    for (int column = 0; column < raster.width; ++column) {
      bytes.copy(element.data(), size,
                 size * (by_columns ? column * raster.height + row : row * raster.width + column));
      if (is_big_endian) std::reverse(element.data(), element.data() + size);
      raster.values.push_back(read(element.data()));
    }
  }
  return raster;
}

}  // namespace sortie
