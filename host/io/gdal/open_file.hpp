#pragma once

#include <cstdint>
#include <string>

#include "host/config/source.hpp"
#include "host/io/gdal/library.hpp"

namespace sortie::gdal {

enum class Content : std::uint8_t { kRaster, kFeatures, kArrays };

/// A user's file, opened by one of the drivers that follow no link to another file or a network.
class OpenFile {
 public:
  /// The source must outlive it. Throws InputError for another format, or a damaged file.
  OpenFile(const Source& source, Content content);

  [[nodiscard]] GDALDatasetH get() const { return dataset_.get(); }
  [[nodiscard]] std::string driver() const;
  /// Throws InputError if GDAL has met a fault in the file.
  void check() const;

 private:
  Session session_;
  MemoryFolder folder_;
  Handle dataset_;
};

}  // namespace sortie::gdal
