#pragma once

#include <string_view>

namespace sortie::testing {

/// Gives any bytes to one of our readers: "study", "table", "geojson", "raster", "units" or
/// "checkpoint". It may refuse them with an InputError, and must do nothing worse.
void feed_reader(std::string_view reader, std::string_view bytes);

}  // namespace sortie::testing
